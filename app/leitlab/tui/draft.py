"""A card as it stands in the form: what is typed, what it lacks, and the entry that it makes."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.authoring.check import text_faults
from leitlab.cards.cloze import gap_numbers
from leitlab.cards.model import Card, split_tags
from leitlab.cards.writer import entry_text
from leitlab.tui.keys import key_for

PROMPTS = {
    "question": "A question, or a sentence in which <add.gap> hides a word",
    "answer": "The answer. Markdown and $maths$ work",
    "wrong": "The wrong choices, one to a line",
    "accept": "Optional: other right wordings, one to a line",
    "given": "Each number's values, as in km=40..400 step 10; hours=2,4,5",
    "details": "Optional: more, for those who ask",
    "tags": "Optional: words to find the card by",
    "formula": "Optional: LaTeX to show with the answer",
}


class _Kind(NamedTuple):
    title: str
    about: str
    field: str  # the row that only this kind has
    answer: str  # the prompt of the answer's field


KINDS = {
    "": _Kind(
        "Turn it over", "You see the answer, and grade yourself", "reverse", PROMPTS["answer"]
    ),
    "typed": _Kind("Typed answer", "You type it, and it is marked", "accept", "The answer to type"),
    "choices": _Kind(
        "Choices",
        "You pick the right one, or several",
        "wrong",
        "The right choice, or several: one to a line",
    ),
    "problem": _Kind(
        "Formula problem",
        "New numbers each time, for each {name} in the question",
        "given",
        "A formula, such as km / hours",
    ),
}


class Parsed(NamedTuple):
    cards: Sequence[Card]
    faults: Mapping[str, str]  # by the field that has it


class Draft(NamedTuple):
    question: str = ""
    answer: str = ""
    details: str = ""
    tags: str = ""
    reverse: bool = False
    example: Mapping[str, str] | None = None
    topic: str = ""
    kind: str = ""
    wrong: str = ""
    accept: str = ""
    given: str = ""
    formula: str = ""

    @property
    def is_cloze(self) -> bool:
        return self.kind in ("", "typed") and bool(gap_numbers(self.question))

    @property
    def is_begun(self) -> bool:
        """The kind, topic, tags and reverse switch stay from card to card, so they do not count."""
        return bool(self.example) or any(getattr(self, n).strip() for n in PROMPTS if n != "tags")

    @property
    def next_gap(self) -> int:
        return max(gap_numbers(self.question), default=0) + 1

    def fields(self) -> dict[str, Any]:
        example = self.example or {}
        return {
            "topic": self.topic,
            **self._sides(),
            "details": self.details.strip(),
            "formula": self.formula.strip(),
            "example": example["name"] if len(example) == 1 else dict(example),
            "tags": split_tags(self.tags),
        }

    def _sides(self) -> dict[str, Any]:
        question, answer = self.question.strip(), self.answer.strip()
        if self.is_cloze:
            return {"cloze": question, "accept": [] if self.kind == "typed" else None}
        if self.kind == "problem":
            numbers = "; ".join(_lines(self.given))
            return {"question": question, "problem": {"given": numbers, "answer": answer}}
        if self.kind == "choices":
            right = _lines(answer)
            choices = right + _lines(self.wrong)
            return {
                "question": question,
                "choices": choices,
                "answer": right if right[1:] else answer,
            }
        asked = {"accept": _lines(self.accept)} if self.kind else {"reverse": self.reverse}
        return {"question": question, "answer": answer, **asked}

    def missing(self) -> dict[str, str]:
        if not self.question.strip():
            return {"question": "Type a question."}
        if self.kind == "problem" and not self.given.strip():
            return {"given": "Name each number of the question, and give its values."}
        if self.kind in ("choices", "problem") and not self.answer.strip():
            return {"answer": f"{KINDS[self.kind].answer}."}
        if self.kind == "choices" and len(_lines(f"{self.answer}\n{self.wrong}")) < 2:
            return {"wrong": "Type at least one wrong choice."}
        if not (self.is_cloze or self.answer.strip()):
            gap = key_for("add.gap", typing=True)
            return {"answer": f"Type an answer, or hide a word of the question with {gap}."}
        return {}

    def parse(self, path: Path, deck_file: Path | None = None) -> Parsed:
        """As the deck's own reader takes it, with dots for a side that is still to be typed."""
        filled = self._replace(
            question=self.question.strip() or "…", answer=self.answer.strip() or "…", topic=""
        )
        if self.kind in ("choices", "problem") and self.missing():
            filled = filled._replace(kind="")
        fields = filled.fields()
        text = entry_text(fields)
        found, faults = text_faults(text, path, deck_file), {}
        lines = text.split("\n")
        for fault in found.faults:
            keys = [line[2:].partition(":")[0] for line in reversed(lines[: fault.line])]
            keys = [{"choices": "wrong", "problem": "given"}.get(key, key) for key in keys]
            field = next((key for key in keys if key in self._fields), "question")
            faults[field] = fault.message
        if self.is_cloze and self.answer.strip():
            faults["answer"] = "The gaps are the answers. Move this text to Details, or delete it."
        return Parsed(found.cards, faults)


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n") if line.strip()]
