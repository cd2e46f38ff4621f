"""Problems for use outside the app: as JSON, and the words that go with them on paper."""

from leitlab.cards.model import Card, as_typed
from leitlab.marking.draw import solved
from leitlab.marking.problem import Problem
from leitlab.marking.verdicts import conditions_of


def record(problem: Problem) -> dict[str, object]:
    problem = solved(problem)
    fields: dict[str, object] = {
        "kind": problem.kind,
        "question": problem.question,
        "given": dict(problem.given),
        "answer": problem.right_choices or problem.answer,
        "steps": problem.steps,
    }
    if problem.unit:
        fields["unit"] = problem.unit
    if problem.tolerance:
        fields["tolerance"] = problem.tolerance.text
    if challenge := problem.challenge:
        asked = {"goal": challenge.goal} if challenge.goal else {"predict": challenge.predict}
        fields |= {"example": as_typed(challenge.example), **asked}
    return {**fields, "choices": problem.choices} if problem.choices else fields


def instruction(problem: Problem) -> str:
    """What a question on paper must add to its own words, as plain text."""
    if problem.choices:
        return "Choose all that are right:" if problem.right_choices else "Choose one:"
    return conditions_of(problem)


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


def list_item(bullet: str, text: str) -> str:
    return bullet + text.strip("\n").replace("\n", "\n" + " " * len(bullet))
