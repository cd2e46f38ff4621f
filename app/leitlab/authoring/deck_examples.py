"""Finds the examples that decks declare, for the gallery and `leitlab example DECK/NAME`."""

import os
from contextlib import suppress
from pathlib import Path
from textwrap import shorten

from leitlab.cards import limits
from leitlab.cards.model import DECLARATION, Deck, canonical, unpacked
from leitlab.cards.reader import may_have_examples, parse_without_cards, read_deck
from leitlab.errors import LeitlabError, suggestion
from leitlab.library import indexed_decks
from leitlab.library.sources import find_sources, resolve_ids
from leitlab.settings import Settings
from leitlab.subjects import Example, example_names
from leitlab.text import decoded, printable

_LONGEST_SUMMARY = 120


def deck_with_examples(path: Path) -> Deck | None:
    """Most decks have none, which a search of their text shows far sooner than reading them."""
    with suppress(OSError, UnicodeDecodeError):
        is_readable = path.is_file() and path.stat().st_size <= limits.FILE_BYTES
        if is_readable and may_have_examples(text := decoded(path.read_bytes())):
            return parse_without_cards(text, str(path))
    return None


def deck_examples(settings: Settings) -> list[Example]:
    """Those of every deck in the library, each named DECK/NAME."""
    sources = find_sources(settings, indexed_decks(settings))
    decks = {source: deck_with_examples(source.path) for source in sources}
    ids = [(source, (deck and deck.id) or source.default_id) for source, deck in decks.items()]
    return [
        example
        for deck_id, source in resolve_ids(ids)[0].items()
        if (deck := decks[source])
        for example in _listed(deck, deck_id, source.path)
    ]


def examples_in(path: Path) -> list[Example]:
    deck = deck_with_examples(path)
    return _listed(deck, deck.id or path.stem, path) if deck else []


def _listed(deck: Deck, deck_id: str, path: Path) -> list[Example]:
    examples = []
    for order, (name, declaration) in enumerate(deck.examples.items()):
        declared, subject = unpacked(declaration), deck.name or deck_id
        title = declared.get("title", "")
        title = name if "{" in title or not title else title  # it has numbers to fill in
        summary = declared.get("summary") or declared.get("fault") or f"From {subject}."
        texts = (printable(canonical(it)) for it in (f"{deck_id}/{name}", title, summary, subject))
        full_name, title, summary, subject = texts
        summary = shorten(summary, _LONGEST_SUMMARY, placeholder=" ...")
        values = {DECLARATION: declaration}
        examples.append(Example(full_name, title, summary, subject, order, values, path.parent))
    return examples


def find_example(typed: str, settings: Settings) -> Example:
    """In DECK/NAME, DECK is an id or a file, and may be left out if only one fits."""
    file, _, name = (typed, "", "") if os.path.isfile(typed) else typed.rpartition("/")
    if file and os.path.isfile(file):
        known = _listed(read_deck(Path(file)), file, Path(file))
    else:
        known = deck_examples(settings)
    found = [it for it in known if typed in (it.name, it.name.rpartition("/")[2])]
    if len(found) == 1:
        return found[0]
    if found:
        names = " or ".join(example.name for example in found)
        raise LeitlabError(f"More than one deck has an example '{name}'. Give {names}.")
    others = [example.name for example in known]
    near = [other for other in others if other.startswith((f"{file}/", f"{typed}/"))]
    hint = suggestion(typed, near or [*example_names(), *others])
    raise LeitlabError(printable(f"There is no example '{typed}'. {hint}"))
