"""What has been typed in the form, and the cards that it would make."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.authoring.check import text_faults
from leitlab.cards.cloze import gap_numbers
from leitlab.cards.model import Card, split_tags
from leitlab.cards.writer import entry_text
from leitlab.tui.keys import key_for


class Reading(NamedTuple):
    cards: Sequence[Card]
    faults: Mapping[str, str]  # by the field that has it


class Draft(NamedTuple):
    question: str = ""
    answer: str = ""
    details: str = ""
    tags: str = ""
    reverse: bool = False
    example: Mapping[str, str] | None = None

    @property
    def is_cloze(self) -> bool:
        return bool(gap_numbers(self.question))

    @property
    def is_begun(self) -> bool:
        """Tags and the reverse switch stay from card to card, so they do not count."""
        return bool((self.question + self.answer + self.details).strip() or self.example)

    @property
    def next_gap(self) -> int:
        return max(gap_numbers(self.question), default=0) + 1

    def fields(self) -> dict[str, Any]:
        question = self.question.strip()
        sides: dict[str, Any] = {"question": question, "answer": self.answer.strip()}
        example = self.example or {}
        return {
            **({"cloze": question} if self.is_cloze else {**sides, "reverse": self.reverse}),
            "details": self.details.strip(),
            "example": example["name"] if len(example) == 1 else dict(example),
            "tags": split_tags(self.tags),
        }

    def missing(self) -> dict[str, str]:
        if not self.question.strip():
            return {"question": "Type a question."}
        if not (self.is_cloze or self.answer.strip()):
            gap = key_for("add.gap", typing=True)
            return {"answer": f"Type an answer, or hide a word of the question with {gap}."}
        return {}

    def read(self, deck: Path) -> Reading:
        """As the deck's own reader takes it, with dots for a side that is still to be typed."""
        filled = self._replace(
            question=self.question.strip() or "…", answer=self.answer.strip() or "…"
        )
        fields = filled.fields()
        text = entry_text(fields)
        found, faults = text_faults(text, deck), {}
        lines = text.split("\n")
        for fault in found.faults:
            keys = [line[2:].partition(":")[0] for line in reversed(lines[: fault.line])]
            field = next((key for key in keys if key in self._fields), "question")
            faults[field] = fault.message
        if self.is_cloze and self.answer.strip():
            faults["answer"] = "The gaps are the answers. Move this text to Details, or delete it."
        return Reading(found.cards, faults)
