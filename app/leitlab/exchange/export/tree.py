"""Where each deck stands in a tree of decks such as Anki's."""

from functools import cache

from leitlab.exchange.ledger import Record
from leitlab.exchange.names import slug
from leitlab.library import DeckInfo, subdecks

Names = tuple[str, ...]


def deck_tree(decks: dict[str, DeckInfo], imported: list[Record]) -> dict[str, Names]:
    """By id, the names of a deck's parents and its own. Folders nest, and so does "A / B"."""
    sources = {record.deck_id: record.names for record in imported}

    @cache
    def names_of(deck_id: str) -> Names:
        folder, _, stem = deck_id.rpartition("/")
        name = decks[deck_id].name if deck_id in decks else deck_id
        # An imported deck goes back where it was, unless it has been renamed.
        if name == " / ".join(sources.get(deck_id, ())):
            return sources[deck_id]
        own = [level for level in subdecks.levels(stem if name == deck_id else name) if level]
        above = names_of(folder) if folder else ()
        if len(own) > 1:  # "Spanish / Verbs", in the folder spanish, names that parent itself
            for depth, pair in enumerate(zip(above, folder.split("/"), strict=False)):
                if slug(own[0]) in map(slug, pair):
                    return *above[: depth + 1], *own[1:]
        return *above, *(own or [name])

    return {deck_id: names_of(deck_id) for deck_id in decks}
