"""Authors' problems whose answers have units, tolerances, several numbers or words."""

import json
from random import Random

import pytest

from leitlab.cards.reader import parse_deck
from leitlab.marking.typed_numbers import Unclear
from leitlab.marking.verdicts import judge, prompt, right_answer
from leitlab.render.card_text import plain_text
from leitlab.subjects import draw_problem, opener

METRIC = """\
- question: '{story} Which metric fits?'
  problem:
    given:
      story, metric, cost:
        - ['A missed tumour kills; a scare does not.', recall, a miss]
        - [Good mail must never be binned., precision, a false alarm]
    choices: [precision, recall, accuracy, None of the above]
    answer: metric
    mistakes:
      - {answer: precision, why: 'It ignores misses, and here {cost} costs most.'}
      - {answer: recall, why: It ignores false alarms.}
    steps: ['Here {cost} costs most.', 'So: {metric}.']
"""


def deck_of(keys, given="{a: 6, b: 4}", question="Take {a} and {b}."):
    lines = "".join(f"    {line}\n" for line in keys.split("\n"))
    return f"- question: {question}\n  problem:\n    given: {given}\n{lines}"


def drawn(text, seed=0):
    deck = parse_deck(text, "d")
    assert deck.faults == []
    return draw_problem(deck.with_examples().cards[0], Random(seed))


def verdict(problem, typed):
    try:
        return judge(problem, typed).verdict.name.lower()
    except Unclear:
        return "unclear"


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        (
            "answer: [1.2, 3.4]",
            {
                "right": "1.2, 3.4|(1.2, 3.4)|[1.2,3.4]|1.2 to 3.4|1,2; 3,4|1,2 3,4|1.2-3.4|"
                "2.3 ± 1.1|2,3+/-1,1|between 1.2 and 3.4|1.2 < μ < 3.4|CI = (1.2, 3.4)|"
                "2.3 - 1.1, 2.3 + 1.1|(2.3-1.1), (2.3+1.1)|1.2 – 3.4|6/5, 17/5|1.2..3.4",
                "wrong": "3.4, 1.2|1.2, 3.5|2.3 ± 2.2|-1.2, 3.4|1.2 -3.4|1, 3",
                "unclear": "1.2|1.2, 3.4, 5|1,2,3,4|a, b|1.2,|(|±|2.3 ±|[]",
            },
        ),
        ("answer: [-a, b - a]", {"right": "-6, -2|-6 -2|-6 to -2|-4 ± 2", "wrong": "-6, -2.001"}),
        ("answer: [150.2, 150.4]", {"right": "150.2, 150.4", "nearly": "150, 150"}),
        (
            "answer: a / b\nunit: km/h",
            {
                "right": "1.5|1.5 km/h|1,5km/h|6/4 = 1.5 km / h|3/2 km/h",
                "wrong": "15 km/h",
                "unclear": "1.5 m/h|1.5 km|1.5 km/s|1.5 Km/h|150%|km/h|1.5 km/h2",
            },
        ),
        ("answer: a\nunit: m", {"right": "6m", "unclear": "6 mm|6 km|6 m2|6 m²|6 M|6 /m|6e"}),
        ("answer: a\nunit: m/s^2", {"right": "6 m/s²|6 m/s^2", "unclear": "6 m/s"}),
        ("answer: a\nunit: '%'", {"right": "6|6%|6 %", "wrong": "0.06|600%"}),
        ("answer: a\nunit: $", {"right": "$6|6 $|6", "unclear": "€6"}),
        (
            "answer: [b, a]\nunit: cm",
            {"right": "4 to 6 cm|4 cm, 6 cm|(4, 6) cm|5 ± 1 cm", "unclear": "4 m, 6 cm|4, 6 mm"},
        ),
        ("answer: a * 100\ntolerance: 2%", {"right": "588|612|6e2", "wrong": "587.9|613"}),
        ("answer: 100 / a\ntolerance: 0.00001", {"right": "100/6", "nearly": "16.7|16.667"}),
        ("answer: [b, a]\ntolerance: 0.1", {"right": "4.1, 5.9|5 ± 1.1", "wrong": "5.1 ± 1.1"}),
        ("answer: sum(i for i in 1..a * 100)", {"right": "180300", "wrong": "180000"}),
        ("let: {c: a * 1001}\nanswer: c + b", {"right": "6010", "wrong": "6006|6011"}),
        ("let: {c: 2 / 3}\nanswer: c + 0.001", {"right": "0.668|0.67"}),
        ("choices: [up, down]\nanswer: up if a > b else down", {"right": "up", "wrong": "down"}),
    ],
)
def test_an_answer_is_marked_as_people_type_it(keys, expected):
    problem = drawn(deck_of(keys))
    wanted = {typed: mark for mark, texts in expected.items() for typed in texts.split("|")}
    assert {typed: verdict(problem, typed) for typed in wanted} == wanted
    assert judge(problem, right_answer(problem)).right


def test_the_prompt_and_the_answer_say_the_unit_and_the_tolerance():
    problem = drawn(deck_of("answer: a / b\nunit: km/h\ntolerance: 2%"))
    assert prompt(problem) == "Type a number in km/h, to within 2% of the answer."
    assert right_answer(problem) == "1.5 km/h"


def test_a_scenario_has_a_reason_for_each_wrong_pick_and_no_hint_tells():
    problems = {each.answer: each for each in (drawn(METRIC, seed) for seed in range(9))}
    tumour, mail = problems["recall"], problems["precision"]
    assert tumour.question == "A missed tumour kills; a scare does not. Which metric fits?"
    assert tumour.steps == ("Here a miss costs most.", "So: recall.")
    assert tumour.choices[-1] == "None of the above"
    assert judge(tumour, "precision").diagnosis == "It ignores misses, and here a miss costs most."
    assert judge(mail, "recall").diagnosis == "It ignores false alarms."
    assert [judge(mail, word).right for word in ("precision", "accuracy")] == [True, False]


def test_a_word_is_typed_where_there_are_no_choices():
    problem = drawn(METRIC.replace("    choices:", "    # choices:").replace("- [Good", "# "))
    assert judge(problem, "Recall").right
    assert judge(problem, "precision").diagnosis.startswith("It ignores misses")


def test_a_draw_in_which_a_slip_is_right_is_redrawn():
    keys = "answer: a * b\nmistakes: [{answer: a + b, why: 'You added, and got {a + b}.'}]"
    for seed in range(9):
        problem = drawn(deck_of(keys, "{a: [2, 3], b: 2}"), seed)
        assert (problem.answer, judge(problem, "5").diagnosis) == (6, "You added, and got 5.")


def test_a_slip_in_a_list_is_recognised():
    problem = drawn(deck_of("answer: [a - b, a + b]\nmistakes: [{answer: [b, a], why: No.}]"))
    assert judge(problem, "4 to 6").diagnosis == "No."


def test_a_reason_for_yes_or_no_leaves_both_to_be_drawn():
    text = deck_of("answer: a < b\nmistakes: [{answer: No, why: It is.}]", "{a: [1, 9], b: 4}")
    problems = {each.answer: each for each in (drawn(text, seed) for seed in range(9))}
    assert judge(problems["Yes"], "n").diagnosis == "It is."
    assert judge(problems["No"], "n").right


def test_where_guards_a_middle_number():
    keys = "let: {c: a / b}\nwhere: b != 0 and c > 1\nanswer: c"
    assert {drawn(deck_of(keys, "{a: 6, b: [0, 4, 9]}"), n).answer for n in range(9)} == {1.5}


@pytest.mark.parametrize(
    ("step", "shown"),
    [
        ("{a + b}, {a / 7} and {[a, b] * 2}", "10, 0.8571 and 12, 8"),
        (r"$\frac{{a + b}}{2} = {(a + b) / 2}$", r"$\frac{10}{2} = 5$"),
        ("{[[a, b], [1, 2]]}", "6, 4; 1, 2"),
        ("{a} - {b - a}", "6 - (-2)"),
        (r"$\frac{a+b}{2} + x_{a+1} + e^{-a} + {a+b}^2 + \sqrt{a*b} + {a \over b}$", None),
        (r"{a, b}, {1 + 2}, {x | x > a}, \{a + b\}, `{a + b}`, 2^{a-1}", None),
    ],
)
def test_formulas_in_braces_are_filled_and_latex_is_not(step, shown):
    assert drawn(deck_of(f"answer: a * b\nsteps: ['{step}']")).steps[0] == (shown or step)


def test_a_number_that_the_question_hides_on_purpose_is_not_listed():
    text = deck_of("answer: a", "{a: [2, 3], b: 4}", "Share {a * b} among {b}.")
    assert drawn(text).question in ("Share 8 among 4.", "Share 12 among 4.")


def test_a_decks_own_example_opens_on_the_drawn_numbers():
    bell = "examples:\n  bell:\n    given: {cut: {from: -6, to: 6, step: 0.1}}\n"
    bell += "    charts: [{x: {from: -6, to: 6}, draw: [{curve: normpdf(x - cut)}]}]\n"
    bell += "    say: 'Cut at {cut}, or {cut * 2} doubled.'\ncards:\n"
    card = deck_of("let: {x: a / b}\nanswer: normcdf(x)") + "  example: {name: bell, cut: '{x}'}"
    scene = opener(None)(drawn(bell + card).example).scene
    assert scene.sentence == "Cut at 1.5, or 3 doubled."


def test_the_example_opens_on_a_drawn_row_and_a_long_list():
    given = "{'a, b': [[1, 5], [1, 7], [2, 9]], xs: {count: 30, from: 1, to: 99}}"
    for seed in range(6):
        problem = drawn(deck_of("answer: b * sum(xs)", given), seed)
        view = opener(None)(problem.example)
        assert view.scene.values["answer"] == problem.given["b"] * sum(problem.given["xs"])
        assert len(view.controls) == 10


def test_a_challenge_draws_pairs_and_words():
    problem = drawn("""\
- question: Get {who} to {2 * n}.
  given: {'who, n': [[Ann, 3]], xs: {count: 2, from: 1, to: 1}}
  example: {name: formula, given: {unit: {from: 0, to: 9}}, answer: 2 * unit, unit: 0}
  goal: answer = 2 * n
""")
    assert (problem.question, problem.given["xs"]) == ("Get Ann to 6.", [1, 1])
    assert [judge(problem, f"unit={n}").right for n in (3, 4)] == [True, False]


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (deck_of("let:\n  c: a\n  d: c / (b - 4)\nanswer: d"), 6, "division by zero"),
        (deck_of("let:\n  c: d\n  d: a\nanswer: c"), 5, "Move 'd' above 'c'"),
        (deck_of("let: {a: b}\nanswer: a"), 4, "in 'given' already"),
        (deck_of("let: {c: max(a, b)}\nanswer: c"), 4, "A comma cut"),
        (deck_of("let: [a]\nanswer: a"), 4, "must name each"),
        (deck_of("answer: a\nmistakes:\n- {answer: b, why: x}\n- {answer: a, why: y}"), 7, "every"),
        (deck_of("answer: a\nmistakes:\n- {answer: b}"), 6, "no 'why'"),
        (deck_of("answer: a\nmistakes:\n- {answer: [a, b], why: x}"), 6, "a list of 2"),
        (deck_of("answer: a\nmistakes:\n- answer: b\n  why: So {a / 0}"), 7, "division by zero"),
        (deck_of("answer: a\ntolerance: 0"), 5, "above 0"),
        (deck_of("answer: a < b\nunit: m"), 5, "for a number"),
        (deck_of("answer: a\nsteps:\n- One\n- Then {a + bb}"), 7, "Unknown name 'bb'"),
        (deck_of("answer: a", question="Take {a / (b - 4)}."), 1, "division by zero"),
        (deck_of("answer: a", question="Halve {2 * answer}."), 1, "give the answer away"),
        (deck_of("answer: 1..100"), 4, "1 to 20 numbers"),
        (deck_of("answer: a", "{a, b: [[1, 2]]}"), 3, "paired names need quotes"),
        (deck_of("answer: a", "\n      a, b:\n      - [1, 2]\n      - [3]"), 6, "has 1 value"),
        (deck_of("answer: a", "{'a, b': [[1, 2]], b: 1}"), 3, "given twice"),
        (deck_of("answer: a", "{a: {count: 999, from: 1, to: 9}}"), 3, "from 1 to 100"),
        (deck_of("answer: 2 * a", "{a: [5%, 10%]}"), 3, "'5%' is not a plain number"),
        (deck_of("answer: a") + "  tolerance: 1", 5, "Indent it under 'problem:'"),
        (METRIC.replace("recall, a miss", "recal, a miss"), 8, "Did you mean 'recall'"),
        (METRIC.replace("answer: recall", "answer: recal"), 11, "Did you mean 'recall'"),
    ],
)
def test_check_names_the_line_and_the_cause(leitlab, tmp_path, text, line, says):
    path = tmp_path / "deck.yaml"
    path.write_text(text, "utf-8")
    [fault] = json.loads(leitlab("check", str(path), "--json").stdout)
    assert says in fault["message"]
    assert fault["line"] == line


def faults_of(text):
    return [(fault.line, fault.message) for fault in parse_deck(text, "d", kinds=()).faults]


@pytest.mark.parametrize(
    ("keys", "right", "others"),
    [
        ("answer: Co if a > b else CO\nchoices: [Co, CO]", "Co", ["CO"]),
        ("answer: [100.1, 100.3]", "100.2 ± 0.1", ["100 ± 0.1"]),
        ("answer: [1000, 1411]", "1205.5 ± 205.5", ["1210 ± 206"]),
        ("answer: 25\nunit: $", "$25", ["2$5", "2$.5e1"]),
        ("answer: round(1234.2, 0)", "1234", ["1230"]),
    ],
)
def test_what_only_looks_like_the_answer_is_not_right(keys, right, others):
    problem = drawn(deck_of(keys))
    assert verdict(problem, right) == "right"
    assert "right" not in [verdict(problem, typed) for typed in others]


SCENARIO = """\
- question: '{story} What is wrong?'
  problem:
    given:
      story, kind: [['A tree errs on {train}% and {test}%.', a tree]]
      train: 1..30
      test: 1..40
    let: {size: '"wide" if test - train > 8 and kind = "a tree" else "under 9%"'}
    where: test >= train
    choices: [High bias, High variance]
    answer: '"High variance" if size = "wide" else "High bias"'
    mistakes:
      - {answer: High bias, why: 'The gap is {size}.'}
      - {answer: High variance, why: 'The gap is {size}.'}
"""


def test_a_scenario_holds_numbers_and_chooses_between_phrases():
    reasons = {"High variance": "The gap is wide.", "High bias": "The gap is under 9%."}
    seen = set()
    for seed in range(20):
        problem = drawn(SCENARIO, seed)
        train, test = problem.given["train"], problem.given["test"]
        assert problem.question == f"A tree errs on {train}% and {test}%. What is wrong?"
        right = "High variance" if test - train > 8 else "High bias"
        [wrong] = set(reasons) - {right}
        assert judge(problem, right).right
        assert judge(problem, wrong).diagnosis == reasons[right]
        seen.add(right)
    assert len(seen) == 2


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ('size = "wide"', 'size = "wid"', 10, "Did you mean 'wide'"),
        ('else "High bias"', 'else "High bais"', 10, "Did you mean 'High bias'"),
        ("What is", "What of {mass} is", 1, "Unknown name {mass}"),
        ("What is", "What of {mass / 2} is", 1, "Unknown name 'mass'"),
        ("What is", "What of {test is", 1, "never closed"),
        ("{train}%", "{trian}%", 1, "Did you mean {train}"),
        ("bias, why: 'The gap is {size}", "bias, why: '{x if test > 9 else y}", 12, "under 'let'"),
        ("  problem:", "  example: formula\n  problem:", 2, "cannot plot an answer in words"),
    ],
)
def test_a_slip_in_a_scenario_is_reported_at_its_line(old, new, line, cause):
    [(found, message)] = faults_of(SCENARIO.replace(old, new))
    assert found == line
    assert cause in message


def test_braces_of_maths_code_and_sets_are_no_slip():
    text = r"${x}$ `{name}` \{x\} {1, 2} {x | x > 1} $\left{a$ is"
    assert faults_of(SCENARIO.replace("What is", text)) == []


def test_choices_and_filled_texts_are_bounded():
    choices = [f"{{sum(i * a for i in 1..9000) + {n}}}" for n in range(20)]
    [(_, message)] = faults_of(deck_of(f"answer: a\nchoices: {json.dumps(['6', *choices])}"))
    assert "over the limit" in message
    [(_, message)] = faults_of(deck_of(f"let: {{xs: 1..9000}}\nanswer: a\nsteps: '{'{xs}' * 9}'"))
    assert "over the limit" in message


def test_a_slips_reason_has_the_cards_macros():
    keys = "answer: a\nmistakes: [{answer: b, why: 'Use $\\p$.'}]"
    problem = drawn(deck_of(keys, question="'$\\newcommand{\\p}{\\alpha}$ Take {a} and {b}.'"))
    assert judge(problem, "4").diagnosis == "Use α."


CHALLENGE = """\
- question: Reach {target}, which is about {third}.
  example: {name: formula, given: {n: 0..20}, answer: n, n: 0}
  given: {k: [4]}
  let: {target: 2 * k, third: k / 3}
  goal: answer = target
"""


def test_a_challenge_takes_let():
    problem = drawn(CHALLENGE)
    assert problem.question == "Reach 8, which is about 1.333."
    assert [judge(problem, f"n={n}").right for n in (4, 8)] == [False, True]
    [(line, message)] = faults_of(CHALLENGE.replace("2 * k", "2 * q"))
    assert (line, message[:16]) == (4, "Unknown name 'q'")


def test_a_cloze_of_several_gaps_is_marked_gap_by_gap():
    problem = drawn("- cloze: A {{c1::parabola}} is longest at {{c1::45}}.\n  accept: []")
    assert "2 gaps in order, with commas" in prompt(problem)
    typed = ["parabola; 45", "parabola,45", "45, parabola", "parabola, 4.5", "parabola, x"]
    assert [verdict(problem, each) for each in typed] == ["right"] * 2 + ["wrong"] * 3
    assert judge(problem, "parabola, 30").diagnosis == "Gap 2 is wrong."


def test_a_units_powers_are_shown_raised_and_typed_either_way():
    problem = drawn(deck_of("answer: a\nunit: kg m^-3"))
    assert right_answer(problem) == "6 kg m⁻³"
    typed = ["6 kg m^-3", "6 kg m⁻³", "6 kg m^3"]
    assert [verdict(problem, each) for each in typed] == ["right", "right", "unclear"]


def test_several_right_choices_without_brackets_are_told_to_have_them():
    [(_, message)] = faults_of("- question: Q\n  choices: [Up, Down, Left]\n  answer: Up, Down")
    assert "square brackets" in message


@pytest.mark.parametrize(
    ("keys", "hints"),
    [
        ("answer: a / b", ["a / b, where a = 6, b = 4"]),
        ("let: {c: a + 1}\nanswer: c * b", ["c = 6 + 1 = 7", "c × b, where b = 4"]),
        ("answer: b", ["b"]),
        ("answer: [b, a]", ["[b, a]"]),
    ],
)
def test_a_hint_says_what_its_names_stand_for_unless_that_is_the_answer(keys, hints):
    assert list(drawn(deck_of(keys)).steps[:-1]) == hints


def test_the_formula_example_writes_a_unit_as_the_problem_does():
    problem = drawn(deck_of("answer: a / b\nunit: m/s^2", given="{a: [6], b: [4, 4.5]}"))
    scene = opener(None)(problem.example).scene
    assert scene.sentence.startswith(f"The answer is {problem.written}.")
    assert problem.written.endswith(" m/s²")


def test_macros_reach_a_problems_choices():
    text = r"""
- question: $\newcommand{\R}{\mathbb{R}}$ Where is {x}?
  problem:
    given: {x: [1, 2]}
    choices: ['$\R$', '$\R^2$']
    answer: '"$\R$"'
    mistakes: [{answer: '"$\R^2$"', why: That is a plane.}]
"""
    problem = drawn(text)
    letters = {plain_text(choice): "ab"[at] for at, choice in enumerate(problem.choices)}
    assert letters.keys() == {"ℝ", "ℝ²"}
    assert plain_text(right_answer(problem)) == "ℝ"
    assert judge(problem, letters["ℝ"]).right
    assert judge(problem, letters["ℝ²"]).diagnosis == "That is a plane."
