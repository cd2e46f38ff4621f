"""Whether a typed answer is right, nearly right or wrong, and which slip it shows.

An answer is right only if it says the same as the card: see `words`, `numbers` and `choices`.
"""

import re
from contextlib import suppress
from dataclasses import replace

from leitlab.formulas.precision import Tolerance
from leitlab.marking.choices import chosen, label_range
from leitlab.marking.numbers import (
    Percent,
    fixed_number,
    judge_bare,
    judge_fixed,
    judge_worked,
    percent_in,
)
from leitlab.marking.problem import RIGHT, WRONG, Answer, Finding, Numbers, Problem, Verdict
from leitlab.marking.quantities import centre_and_margin, parts_of, without_unit
from leitlab.marking.typed_numbers import Unclear, shown
from leitlab.marking.words import judge_words
from leitlab.render.card_text import plain_text
from leitlab.text import plural, shortened

ROUNDING = "exact, or as precise as 12.3 or 0.38"
YES_NO = ("Yes", "No")
_YES_NO_WORDS = {"y": "Yes", "true": "Yes", "n": "No", "false": "No"}
_QUANTITY = re.compile(r"(-?[\d.,]*\d) ?([^\W\d].*|°.*)")


def prompt(problem: Problem) -> str:
    """What to type, and the rule that it is marked by."""
    answer = problem.answer
    if problem.challenge and problem.challenge.goal:
        return "Type the settings that reach the goal on one line, as KEY=VALUE; KEY=VALUE."
    if problem.challenge:
        return "Type up, down or same."
    if problem.choices:
        return f"Choose {label_range(problem.choices)}, or type the choice."
    if isinstance(answer, Numbers):
        numbers = f"the {len(answer)} numbers{problem.unit and f' in {problem.unit}'}"
        rule = rule_of(problem) or ROUNDING
        if all(isinstance(part, int) for part in answer):
            rule = "exact"
        return f"Type {numbers}, with commas between: each {rule}."
    if isinstance(answer, tuple):
        return f"Type the {len(answer)} counts in order, with spaces between. Counts are exact."
    number = fixed_number(answer) if isinstance(answer, str) else answer
    if number is None:
        gaps = f"the {problem.gaps} gaps in order, with commas between"
        what = gaps if problem.gaps > 1 else "your answer"
        if problem.ignore_accents:
            return f"Type {what}. Spelling and capitals in symbols count, but accents do not."
        return f"Type {what}. Spelling, accents and capitals in symbols count."
    unit = " in percent" if percent_in(problem.question, number) is Percent.UNIT else ""
    unit = f" in {problem.unit}" if problem.unit else unit
    if isinstance(answer, str):
        return f"Type the exact number{unit}, with no rounding or calculation."
    if isinstance(answer, int):
        return f"Type a whole number{unit} or a calculation. Counts are exact."
    if rule := rule_of(problem):
        return f"Type a number{unit}, {rule}."
    return f"Type a number{unit} or a calculation: {ROUNDING}."


def rule_of(problem: Problem) -> str:
    """How precise an answer must be, where its author has said."""
    if problem.tolerance:
        return f"to within {problem.tolerance.text}"
    return "" if problem.places is None else f"to {plural(problem.places, 'decimal place')}"


def conditions_of(problem: Problem) -> str:
    """What the prompt says of an author's unit and precision, for a page that has no prompt."""
    rules = ", ".join(filter(None, [problem.unit and f"in {problem.unit}", rule_of(problem)]))
    return rules and f"Answer {rules}."


def right_answer(problem: Problem) -> str:
    """As Markdown, and as the working has it."""
    return problem.written or answer_text(problem.answer)


def answer_text(answer: Answer) -> str:
    """An answer as Markdown."""
    if isinstance(answer, tuple):
        return ", ".join(map(answer_text, answer))
    return shown(answer) if isinstance(answer, float) else str(answer)


def judge(problem: Problem, text: str) -> Finding:
    """Raises Unclear if `text` is no answer to this kind of problem."""
    text, answer = text.strip(), problem.answer
    if not text:
        raise Unclear(prompt(problem))
    if problem.challenge and problem.challenge.goal:
        return RIGHT if problem.challenge.is_reached_by(text) else WRONG
    if problem.challenge:
        try:
            guess = chosen(
                "the same" if text.lower() in ("same", "=") else text, problem.choices, ""
            )
        except Unclear:
            raise Unclear(prompt(problem)) from None
        return RIGHT if guess == answer else WRONG
    if problem.choices:
        if problem.choices == YES_NO:
            text = _YES_NO_WORDS.get(text.lower(), text)
        choice = chosen(text, problem.choices, problem.question)
        return _compare(problem, choice, plain_text(choice))
    if isinstance(answer, Numbers):
        return _judge_list(problem, answer, text)
    if isinstance(answer, tuple):
        return _judge_counts(problem, answer, text)
    if isinstance(answer, str):
        return _judge_text(problem, answer, text)
    return judge_worked(text, answer, problem)


def _judge_text(problem: Problem, answer: str, text: str) -> Finding:
    finding = _judge_wordings(problem, (answer, *problem.accept), text)
    if finding.right:
        return finding
    if problem.gaps > 1:
        return _judge_gaps(problem, answer, text) or finding
    for slip in problem.mistakes:
        if judge_words(text, str(slip.value)).right:
            return Finding(Verdict.WRONG, slip.said_of(f"“{text}”"))
    return finding


def _compare(problem: Problem, given: Answer, text: str) -> Finding:
    if given == problem.answer:
        return RIGHT
    named = f"“{text}”" if isinstance(given, str) else text  # words would run into the diagnosis
    slips = (slip.said_of(named) for slip in problem.mistakes if slip.value == given)
    return Finding(Verdict.WRONG, next(slips, ""))


def _judge_list(problem: Problem, answer: tuple[float, ...], text: str) -> Finding:
    findings = _judge_parts(problem, answer, text)
    worst = min(findings, key=lambda finding: finding.verdict)
    if worst.right:
        return RIGHT
    for slip in problem.mistakes:
        assert isinstance(slip.value, tuple)
        if all(finding.right for finding in _judge_parts(problem, slip.value, text)):
            return Finding(Verdict.WRONG, slip.said_of(text))
    if all(finding.right for finding in _judge_parts(problem, answer[::-1], text)):
        return Finding(Verdict.WRONG, "Those are the right numbers, in the opposite order.")
    agreeing = sum(finding.right for finding in findings)
    if worst.diagnosis or not agreeing:
        return worst
    return Finding(Verdict.WRONG, f"You have {agreeing} of the {len(answer)} numbers right.")


def _judge_parts(problem: Problem, answer: tuple[float, ...], text: str) -> list[Finding]:
    """Each number is marked as if it were the whole answer."""
    text = without_unit(text, problem.unit)
    alone = replace(problem, mistakes=())
    if len(answer) == 2 and (sides := centre_and_margin(text)):
        return _judge_margin(alone, answer, *(without_unit(side, problem.unit) for side in sides))
    parts = parts_of(text, len(answer))
    findings = [judge_worked(*pair, alone) for pair in zip(parts, answer, strict=True)]
    if len(set(parts)) == 1 < len(set(answer)) and all(each.right for each in findings):
        return [Finding(Verdict.NEARLY, "Keep enough digits to tell the numbers apart.")]
    return findings


def _judge_margin(
    problem: Problem, ends: tuple[float, ...], centre: str, margin: str
) -> list[Finding]:
    """An interval that is typed as `centre ± margin`."""
    if problem.tolerance or problem.places or int in map(type, ends):  # rules for the ends
        typed = (f"({centre}) {sign} ({margin})" for sign in "-+")
        return [judge_worked(*pair, problem) for pair in zip(typed, ends, strict=True)]
    middle, half = (ends[0] + ends[1]) / 2, (ends[1] - ends[0]) / 2
    findings = [judge_worked(centre, middle, problem), judge_worked(margin, half, problem)]
    # 100 is a fair rounding of 100.2, but 100 ± 0.1 is another interval than 100.2 ± 0.1.
    narrow = replace(problem, tolerance=Tolerance("a tenth of the margin", abs(half) / 10, False))
    if all(each.right for each in findings) and not judge_worked(centre, middle, narrow).right:
        return [Finding(Verdict.NEARLY, "So narrow a margin needs more digits in the centre.")]
    return findings


def _judge_counts(problem: Problem, answer: tuple[float, ...], text: str) -> Finding:
    parts = re.findall(r"[^\s,;/|\[\]()]+", text)
    if odd := next((part for part in parts if not re.fullmatch(r"\d{1,18}", part)), None):
        raise Unclear(f"'{shortened(odd)}' is not a count. Type {len(answer)} whole numbers.")
    if len(parts) != len(answer):
        raise Unclear(f"That is {plural(len(parts), 'count')}, and {len(answer)} are needed.")
    counts = tuple(map(int, parts))
    finding = _compare(problem, counts, answer_text(counts))
    agreeing = sum(given == true for given, true in zip(counts, answer, strict=True))
    if finding.right or finding.diagnosis or not agreeing:
        return finding
    return Finding(Verdict.WRONG, f"You have {agreeing} of the {len(answer)} counts right.")


def _judge_gaps(problem: Problem, answer: str, text: str) -> Finding | None:
    """Gap by gap. None if they cannot be told apart, or the whole text shows a slip better."""
    hidden, typed = answer.split(", "), re.split(";" if ";" in text else ",", text)
    if not len(hidden) == len(typed) == problem.gaps:
        return None
    verdicts = []
    for wording, part in zip(hidden, typed, strict=True):
        try:
            verdicts.append(_judge_wordings(problem, (wording,), part.strip()).verdict)
        except Unclear:
            verdicts.append(Verdict.WRONG)
    if min(verdicts) is Verdict.RIGHT:
        return RIGHT
    if min(verdicts) is Verdict.NEARLY or max(verdicts) is Verdict.WRONG:
        return None
    return Finding(Verdict.WRONG, f"Gap {verdicts.index(Verdict.WRONG) + 1} is wrong.")


def _judge_wordings(problem: Problem, wordings: tuple[str, ...], text: str) -> Finding:
    """The best that any wording gives. Of several that are near, the nearest."""
    findings, unclear = [], None
    for wording in wordings:
        number = fixed_number(wording)
        if number is None and _is_same_quantity(text, wording):
            return RIGHT
        if number is None:
            findings.append(judge_words(text, wording, problem.ignore_accents))
        elif text in (wording, plain_text(wording).strip()):  # even 1,000
            return RIGHT
        else:
            try:
                findings.append(judge_bare(text, number, problem.question))
            except Unclear as error:
                unclear = error
    best = max(findings, key=_closeness, default=WRONG)
    # "ate" is a wrong word where 8 or eight would do, but 4+4 is still no answer.
    if unclear and best.verdict is Verdict.WRONG and (not findings or re.match(r"\W*\d", text)):
        raise unclear
    return best


def _is_same_quantity(text: str, wording: str) -> bool:
    """Whether they are the same number of the same unit, as 3,5 kg and 3.5 kg are."""
    typed, written = (_QUANTITY.fullmatch(each) for each in (text, wording))
    if not (typed and written and (number := fixed_number(written[1]))):
        return False
    with suppress(Unclear):
        return judge_fixed(typed[1], number, "").right and judge_words(typed[2], written[2]).right
    return False


def _closeness(finding: Finding) -> tuple[Verdict, int]:
    changed = (len(part.typed + part.right) for part in finding.difference if part.differs)
    return finding.verdict, -sum(changed)
