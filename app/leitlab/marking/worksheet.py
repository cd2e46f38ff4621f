"""Problems for use outside the app: as a worksheet in Markdown, or as JSON."""

import shlex
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from textwrap import indent

from leitlab.cards.media import linked_from
from leitlab.cards.model import Card, listed
from leitlab.marking.choices import labellings
from leitlab.marking.draw import solved
from leitlab.marking.problem import Problem
from leitlab.marking.verdicts import ROUNDING, right_answer
from leitlab.render.card_text import with_macros
from leitlab.text import printable


def record(problem: Problem) -> dict[str, object]:
    problem = solved(problem)
    fields: dict[str, object] = {
        "kind": problem.kind,
        "question": problem.question,
        "given": dict(problem.given),
        "answer": problem.right_choices or problem.answer,
        "steps": problem.steps,
    }
    if challenge := problem.challenge:
        asked = {"goal": challenge.goal} if challenge.goal else {"predict": challenge.predict}
        fields |= {"example": challenge.example, **asked}
    return {**fields, "choices": problem.choices} if problem.choices else fields


def for_saving(problem: Problem, card: Card, folder: Path, saved_in: Path) -> Problem:
    """A problem of a deck in `folder`, with links to media that work from a file in `saved_in`."""
    linked = partial(linked_from, saved_in, folder=folder)
    return replace(
        problem,
        question=linked(problem.question),
        answer=linked(problem.answer) if isinstance(problem.answer, str) else problem.answer,
        written=linked(problem.written),
        steps=tuple(map(linked, problem.steps)),
        choices=tuple(map(linked, problem.choices)),
        right_choices=tuple(map(linked, problem.right_choices)),
        feedback=tuple(map(linked, feedback_blocks(with_macros(card)))),
    )


def worksheet(problems: Sequence[Problem], subject: str) -> str:
    """All the questions, and after them all the solutions."""
    blocks = [f"# Worksheet: {subject}"]
    if any(isinstance(problem.answer, float) for problem in problems):
        blocks.append(f"Each answer must be {ROUNDING}. Counts are exact.")
    blocks.append("## Questions")
    for number, problem in enumerate(problems, 1):
        choices = "\n".join(list_item("- ", choice) for choice in _labelled(problem).values())
        blocks += [f"### Question {number}", problem.question, _opening(problem)]
        blocks += [how_to_choose(problem), choices] if choices else []
    blocks += ["---", "## Solutions"]
    for number, problem in enumerate(problems, 1):
        answer = right_answer(solved(problem))
        right = problem.right_choices or [answer]
        answer = listed([c for text, c in _labelled(problem).items() if text in right] or [answer])
        steps = "\n".join(list_item(f"{n}. ", step) for n, step in enumerate(problem.steps, 1))
        blocks += [
            f"### Solution {number}",
            steps,
            answer_block(answer.strip("\n")),
            *problem.feedback,
        ]
    return printable("\n\n".join(block.strip("\n") for block in blocks if block) + "\n")


def _opening(problem: Problem) -> str:
    """A challenge cannot be answered without its picture."""
    if not problem.challenge:
        return ""
    settings = dict(problem.challenge.example)
    name = settings.pop("name")
    options = "".join(f" --set {shlex.quote(f'{key}={text}')}" for key, text in settings.items())
    return "Start from:\n\n" + indent(f"leitlab example {name}{options}", "    ")


def how_to_choose(problem: Problem) -> str:
    return "Choose all that are right:" if problem.right_choices else "Choose one:"


def _labelled(problem: Problem) -> dict[str, str]:
    labels = labellings(problem.choices)[0]
    return {text: f"({label}) {text}" for label, text in zip(labels, problem.choices, strict=True)}


def feedback_blocks(card: Card) -> list[str]:
    """A card's points and reasons in Markdown, to go under its answer."""
    blocks = []
    if card.points:
        points = "\n".join(list_item("- ", point) for point in card.points)
        blocks += ["A right answer says:", points]
    if card.kind.is_challenge:  # its reason is in its working, with the numbers filled in
        return blocks
    if isinstance(card.why, str):
        return [*blocks, card.why] if card.why else blocks
    reasons = (list_item("- ", f"{choice}\n\n{reason}") for choice, reason in card.why.items())
    return [*blocks, "About the choices:", "\n".join(reasons)] if card.why else blocks


def answer_block(answer: str) -> str:
    gap = "\n\n" if "\n" in answer else " "  # a list or a table must start its own line
    return f"**Answer:**{gap}{answer}"


def list_item(bullet: str, text: str) -> str:
    return bullet + text.strip("\n").replace("\n", "\n" + " " * len(bullet))
