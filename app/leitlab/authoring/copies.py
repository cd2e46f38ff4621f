"""The user's own copy of a bundled deck, which takes that deck's place."""

import zlib
from contextlib import suppress
from pathlib import Path

from leitlab import bundled
from leitlab.errors import LeitlabError
from leitlab.library import Library
from leitlab.library.sources import sources_under


def note_original(library: Library, deck_id: str, original: bytes) -> None:
    """Remembers which version of the bundled deck the user knows their copy to hide."""
    library.set_preference(f"original.{deck_id}", _version(original))


def hidden_upgrades(library: Library) -> list[str]:
    """A message for each bundled deck that has changed behind a copy. Each is given only once."""
    messages = []
    for source in sources_under(bundled.DECKS):
        deck = library.decks.get(source.default_id)
        if deck is None or Path(deck.path).is_relative_to(bundled.DECKS):
            continue
        original, known = source.path.read_bytes(), library.preference(f"original.{deck.id}")
        if known == _version(original):
            continue
        with suppress(LeitlabError):  # progress that cannot be written is reported when it matters
            note_original(library, deck.id, original)
        if Path(deck.path).read_bytes() != original:
            # Of a copy made by hand, or by leitlab 0.1, the original is not known.
            state = "is newer than" if known else "differs from"
            messages.append(
                f"The bundled deck '{deck.id}' {state} your copy, which hides it. To go back to "
                f"the bundled one, with your progress, move {deck.path} out of your decks."
            )
    return messages


def _version(content: bytes) -> str:
    return f"{zlib.crc32(content):08x}"
