"""The faults that show only when a card is used: in its formulas, its files and its example."""

import os
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Any

from leitlab.cards.cloze import read_cloze
from leitlab.cards.entries import canonical
from leitlab.cards.media import Media, media_file, media_in_text
from leitlab.cards.model import Card
from leitlab.cards.source import Finding
from leitlab.cards.spans import special_spans
from leitlab.errors import Fault, FaultyFile, LeitlabError
from leitlab.files import inside
from leitlab.quiz.draw import draw_problem

_MARKDOWN_KEYS = ("question", "answer", "cloze", "details")
_PLAIN_KEYS = frozenset([*_MARKDOWN_KEYS, "id", "tags", "code", "reverse", "accept"])
_MOST_NAMES_COMPARED = 50_000  # a folder of imported media may hold thousands, all missing


class Inspector:
    """Tries out the entries of one deck. What is slow to import waits for a card that needs it."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._refusals: dict[frozenset[tuple[str, str]], Finding | None] = {}
        self._listings: dict[Path, list[str]] = {}
        self._compared = 0

    def findings(self, fields: Mapping[str, Any]) -> list[Finding]:
        found: list[Finding] = []
        for key in _MARKDOWN_KEYS:
            if (text := fields.get(key)) and ("$" in text or "](" in text):
                found += self._in_markdown((key,), text)
        if not _PLAIN_KEYS.issuperset(fields):
            found += self._in_extras(fields)
        return found

    def _in_extras(self, fields: Mapping[str, Any]) -> Iterator[Finding]:
        for choice in fields.get("choices") or ():
            yield from self._in_markdown(("choices",), choice)
        if formula := fields.get("formula"):
            yield from _in_formula(("formula",), formula)
        example = fields.get("example")
        if isinstance(declared := fields.get("problem"), dict):
            card = Card("", "", 0, "", "", example=example, problem=declared)
            try:
                problem = draw_problem(card, Random(0))
            except LeitlabError:
                return  # the reader has reported it
            for step in problem.steps:
                yield from self._in_markdown(("problem", "steps"), step)
            example = example and problem.example  # with its {names} filled in
        if example and example.get("name"):
            yield from self._in_example(example)

    def _in_markdown(self, keys: tuple[str, ...], text: str) -> Iterator[Finding]:
        if keys == ("cloze",):
            try:
                text = read_cloze(text)[0]
            except LeitlabError:
                return  # the reader has reported it
        for span, kind in special_spans(text):
            if kind == "maths":
                yield from _in_formula(keys, text[span.start : span.stop])
        for media in media_in_text(text):
            try:
                media_file(self._folder, media)
            except LeitlabError as error:
                yield Finding(keys, f"{error}{self._similar_file(media)}", media.path)

    def _similar_file(self, media: Media) -> str:
        folder, name = os.path.split(media.path)
        place = None if "\0" in folder else inside(self._folder, folder)
        if place is None or self._compared > _MOST_NAMES_COMPARED:
            return ""
        if place not in self._listings:
            self._listings[place] = next(os.walk(place), ("", [], []))[2]
        others = {other.casefold(): other for other in self._listings[place] if other != name}
        self._compared += len(others)
        close = get_close_matches(name[:255].casefold(), others, 1, 0.75)
        return f" Did you mean '{Path(folder, others[close[0]]).as_posix()}'?" if close else ""

    def _in_example(self, example: Mapping[str, str]) -> Iterator[Finding]:
        from leitlab.examples import open_example
        from leitlab.examples.controls import ControlError

        controls = {key: text for key, text in example.items() if key not in ("name", "try")}
        setting = frozenset([("name", example["name"]), *controls.items()])
        if setting not in self._refusals:
            self._refusals[setting] = None
            try:
                open_example(example["name"], controls, self._folder)
            except LeitlabError as error:
                key = "data" if isinstance(error, FaultyFile) else "name"
                if isinstance(error, ControlError) and error.key in controls:
                    key = error.key
                self._refusals[setting] = Finding(("example", key), " ".join(str(error).split()))
        if finding := self._refusals[setting]:
            yield finding


def _in_formula(keys: tuple[str, ...], latex: str) -> Iterator[Finding]:
    from leitlab.render.maths.latex import obstacle

    if found := obstacle(latex):
        token, cause = found
        near = token if token[1:2].isalpha() else latex.strip().partition("\n")[0]
        yield Finding(keys, f"This formula cannot be drawn: {cause}", near)


def duplicate_questions(cards: Sequence[Card], file: str) -> list[Fault]:
    """Cards that a learner could not tell apart. Problems differ by their numbers."""
    first_lines: dict[object, int] = {}
    faults: dict[int, Fault] = {}
    for card in cards:
        if card.problem or card.variant == "reverse":
            continue
        question = canonical(card.question)
        asked = (question, frozenset(card.choices)) if card.choices else question
        if (first := first_lines.setdefault(asked, card.line)) != card.line:
            message = (
                f"The card on line {first} asks the same question. Remove one, or reword it so "
                "that they can be told apart."
            )
            faults.setdefault(card.line, Fault(file, card.line, message))
    return list(faults.values())
