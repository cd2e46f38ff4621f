"""The faults that show only when a card is used: in its formulas, its files and its example."""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path
from random import Random
from typing import Any

from leitlab.cards.cloze import read_cloze
from leitlab.cards.deck_text import Finding
from leitlab.cards.entries import DRAW_KEYS, cards_of
from leitlab.cards.masks import read_shapes
from leitlab.cards.media import Media, media_file, media_in_text, pictures_in
from leitlab.cards.model import Card, canonical, unpacked
from leitlab.cards.spans import maths_in, special_spans
from leitlab.errors import Fault, LeitlabError
from leitlab.files import inside
from leitlab.subjects import draw_problem

_Keys = tuple[str, ...]  # the way from an entry to one of its values

_MARKDOWN_KEYS = ("question", "answer", "cloze", "details", "say")
_PLAIN_KEYS = frozenset([*_MARKDOWN_KEYS, "id", "tags", "code", "reverse", "accept", "topic"])
_STRAY_LATEX = re.compile(
    r"""(?x) \\[\\$] | (?P<latex>
      \\\( (?= (?:[^\\]|\\[^()])*+ \\\) )
    | \\\[ (?= [^\\^]*+ (?:\^|\\[A-Za-z]) (?:[^\\]|\\[^\[\]])*+ \\\] )  # \[a\] only escapes
    | \\(?:begin|(?:re)?newcommand|DeclareMathOperator) (?= \*?\{ )
    | \$ (?= \ [^$\n^]*\w\^[^$\n]*\ \$ )
    )"""
)
_DRAWS = 8  # of a problem, to see that its example opens on their numbers
_MOST_NAMES_COMPARED = 50_000  # a folder of imported media may hold thousands, all missing


class Inspector:
    """Tries out one deck's entries and steps. What is slow to import waits until it is needed."""

    def __init__(self, folder: Path, faultless: set[str] | None = None) -> None:
        """An example is added to `faultless` once it has passed, and is then not tried again."""
        self._folder = folder
        self._faultless = set() if faultless is None else faultless
        self._faulty: dict[str, list[Finding]] = {}
        self._listings: dict[Path, list[str]] = {}
        self._compared = 0

    def findings(self, fields: Mapping[str, Any]) -> list[Finding]:
        if "examples" in fields:
            [(name, declaration)] = fields["examples"].items()
            return self._in_declaration(name, declaration)
        texts: list[tuple[_Keys, str]] = [
            ((key,), text)
            for key in _MARKDOWN_KEYS
            if isinstance(text := fields.get(key), str)
            and ("$" in text or "\\" in text or "](" in text)
        ]
        if not texts and _PLAIN_KEYS.issuperset(fields):
            return []
        texts += _listed_texts(fields)
        examples = [example := fields.get("example")]
        if isinstance(declared := fields.get("problem"), dict):
            card = Card("", "", 0, "", "", example=example, problem=declared)
            try:
                drawn = [draw_problem(card, Random(n)) for n in range(_DRAWS if example else 1)]
            except LeitlabError:
                examples = []  # the reader has reported it
            else:
                texts += [(("problem", "steps"), step) for step in drawn[0].steps]
                texts += [(("problem", "choices"), choice) for choice in drawn[0].choices]
                examples = [example and each.example for each in drawn]  # with {names} filled in
            slips = declared.get("mistakes") or ()
            texts += [(("problem", "mistakes"), slip["why"]) for slip in slips if slip["why"]]
        texts = [(keys, shown) for keys, text in texts for shown in _as_shown(keys, text)]
        found = list(_in_maths(texts, fields.get("formula") or ""))
        for keys, text in texts:
            found += _outside_maths(keys, text)
            found += self._in_media(keys, text) if "](" in text else ()
        trials = (self._in_example(each, fields) for each in examples if each and each.get("name"))
        found += next(filter(None, trials), [])
        return list(dict.fromkeys(found))  # the sides of a cloze repeat its faults

    def _in_media(self, keys: _Keys, text: str) -> Iterator[Finding]:
        drawn = pictures_in(text)
        for media in media_in_text(text):
            try:
                path = media_file(self._folder, media)
            except LeitlabError as error:
                yield Finding(keys, f"{error}{self._similar_file(media)}", media.path)
                continue
            try:
                if media.masks:
                    read_shapes(media.masks, media.path)
            except LeitlabError as error:
                yield Finding(keys, str(error), media.path)
            if media.path in drawn:
                from leitlab.render.picture import fault_of  # most decks need no Pillow

                if fault := fault_of(path, media.path):
                    yield Finding(keys, fault, media.path, is_note=True)  # `o` may still open it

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

    def _in_example(self, example: Mapping[str, str], fields: Mapping[str, Any]) -> list[Finding]:
        from leitlab.authoring.example_trials import example_findings

        asked = {key: fields[key] for key in ("goal", "predict", *DRAW_KEYS) if key in fields}
        if None in asked.values():
            return []  # the reader has reported it
        [card] = cards_of({**asked, "example": example}, 0)
        return self._tried_once(repr(card), example_findings(card, self._folder))

    def _in_declaration(self, name: str, declaration: str) -> list[Finding]:
        from leitlab.authoring.example_trials import declaration_findings

        trial = declaration_findings(name, declaration, self._folder)
        lines = enumerate(unpacked(declaration).get("working", ()), 1)
        texts = [(("working", str(number)), line) for number, line in lines]
        return [*self._tried_once(f"{name} {declaration}", trial), *_in_maths(texts, "")]

    def _tried_once(self, name: str, trial: Iterator[Finding]) -> list[Finding]:
        if name not in self._faultless and name not in self._faulty:
            if findings := list(trial):
                self._faulty[name] = findings
            else:
                self._faultless.add(name)
        return self._faulty.get(name, [])


def _listed_texts(fields: Mapping[str, Any]) -> Iterator[tuple[_Keys, str]]:
    for key in ("choices", "points"):
        yield from (((key,), text) for text in fields.get(key) or ())
    if isinstance(why := fields.get("why"), dict):
        yield from ((("why", choice), reason) for choice, reason in why.items())
    elif why:
        yield ("why",), why


def _as_shown(keys: _Keys, text: str) -> list[str]:
    """A cloze is shown in several ways, and a gap can cut a formula where it cannot be cut."""
    if keys != ("cloze",):
        return [text]
    try:
        plain, sides = read_cloze(text)
    except LeitlabError:
        return []  # the reader has reported it
    return [
        plain,
        *(shown for side in sides for shown in (side.question, side.filled, side.answer)),
    ]


def _outside_maths(keys: _Keys, text: str) -> Iterator[Finding]:
    """Other programs' ways to mark maths, which a card shows as source."""
    strays = [match for match in _STRAY_LATEX.finditer(text) if match["latex"]]
    inside = {place for span, _ in special_spans(text) for place in span} if strays else set()
    # A formula's own dollars stand just outside it.
    if stray := next((m for m in strays if inside.isdisjoint((m.start() - 1, *m.span()))), None):
        yield Finding(
            keys,
            f"The LaTeX at {stray[0]} is not drawn. Write maths as $x^2$ or $$x^2$$, with no "
            "space inside the dollars, and LaTeX that is to be read in backticks.",
            stray[0],
        )


def _in_maths(texts: Sequence[tuple[_Keys, str]], formula: str) -> Iterator[Finding]:
    if not formula and not any("$" in text for _, text in texts):
        return
    from leitlab.render.maths.latex import obstacle
    from leitlab.render.maths.macros import SharedMacros, without_definitions

    shared = SharedMacros([text for _, text in texts], formula)
    tried: list[tuple[_Keys, str, tuple[str, str] | None]] = [
        (("formula",), formula, obstacle(shared.in_formula(formula)))
    ]
    for keys, text in texts:
        seen, macros = without_definitions(shared.in_text(text))
        tried += [(keys, latex, obstacle(latex, macros)) for _, latex in maths_in(seen)]
    for keys, latex, found in tried:
        if found:
            token, cause = found
            near = token if token[1:2].isalpha() else latex.strip().partition("\n")[0]
            if keys == ("cloze",):  # the same in each of its sides
                near = token
            yield Finding(keys, f"This formula cannot be drawn: {cause}", near)


def duplicate_questions(cards: Sequence[Card], file: str) -> list[Fault]:
    """Cards that a learner could not tell apart.

    Problems differ by their numbers, and challenges by their examples.
    """
    first_lines: dict[object, int] = {}
    faults: dict[int, Fault] = {}
    for card in cards:
        kind = card.kind
        if kind.is_problem or kind.is_challenge or card.variant == "reverse":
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
