"""Reads an .apkg or a .colpkg from start to end."""

import sqlite3
from collections.abc import Generator, Iterator
from contextlib import closing
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

from leitlab.exchange.anki import collection, limits
from leitlab.exchange.anki.archive import Archive, damaged, too_large
from leitlab.exchange.anki.collection import CardRow, Collection, Damaged
from leitlab.exchange.anki.history import History
from leitlab.exchange.anki.notes import Converter, NoteRow
from leitlab.exchange.model import (
    OWN_GUID,
    Advance,
    Item,
    Media,
    Note,
    OwnNote,
    Remark,
    Skipped,
    TakeBack,
)
from leitlab.text import plural, printable, shortened

_NOTES_A_STEP = 500


def items(path: Path, advance: Advance, take_back: TakeBack) -> Generator[Item, None, None]:
    with path.open("rb") as file, TemporaryDirectory(prefix="leitlab-") as folder:
        archive = Archive(path, file)
        members = archive.media()
        unpacked = Path(folder, "collection")
        archive.unpack_database(unpacked)
        used: set[str] = set()
        try:
            with closing(collection.connect(unpacked)) as database:
                for item in _entries(path, database, unpacked.stat().st_size, advance, take_back):
                    if isinstance(item, Note):
                        used.update(item.media)
                    yield item
        except (Damaged, sqlite3.Error, UnicodeDecodeError) as error:
            raise damaged(path, shortened(printable(str(error)))) from error
        # On Windows and macOS, Anki finds a file however its name is capitalised.
        in_any_case = {name.casefold(): member for name, member in members.items()}
        for name in sorted(used):
            composed = normalize("NFC", name)
            if member := members.get(composed) or in_any_case.get(composed.casefold()):
                yield Media(name, partial(archive.open_media, member))


def _entries(
    path: Path, database: sqlite3.Connection, size: int, advance: Advance, take_back: TakeBack
) -> Iterator[Item]:
    contents = collection.read_collection(database)
    total = collection.count(database, "cards")
    if total > limits.CARDS:
        raise too_large(path, f"it has over {limits.CARDS:,} cards")
    reviews = collection.count(database, "revlog")
    if reviews > limits.REVIEWS:
        raise too_large(path, f"it has over {limits.REVIEWS:,} reviews")
    characters = limits.TEMPLATE_CHARACTERS + limits.TEMPLATE_GROWTH * size
    history = History(database, contents)
    converter = Converter(contents, history, characters)
    own_types = {key for key, kind in contents.note_types.items() if kind.name.startswith(OWN_GUID)}
    own: list[tuple[NoteRow, list[CardRow]]] = []
    guids: set[str] = set()
    done = 0
    for key, group in groupby(collection.card_rows(database), itemgetter(0)):
        rows = list(group)
        note = NoteRow._make(rows[0][1:5])
        if not note.guid or note.guid in guids:  # tools that make packages let these through
            note = note._replace(guid=f"{note.guid}{key}")
        guids.add(note.guid)
        cards = [CardRow._make(row[5:]) for row in rows]
        if note.note_type in own_types or note.guid.startswith(OWN_GUID):
            own.append((note, cards))
        else:
            yield from converter.entries(note, cards)
        done += len(rows)
        if done > total:
            raise Damaged("two notes have the same id")
        if len(guids) % _NOTES_A_STEP == 0:
            advance(done, total)
    taken = take_back([_own_note(*each, contents, history) for each in own]) if own else ()
    for number, (note, cards) in enumerate(own, 1):
        if note.guid not in taken:
            yield from converter.entries(note, cards)
        if number % _NOTES_A_STEP == 0:
            advance(number, len(own))
    yield from [Skipped("a missing note", "a card with no text")] * (total - done)
    advance(total, total)
    if total:
        yield Remark(
            f"The package holds {plural(len(guids), 'note')}, {plural(total, 'card')} and "
            f"{plural(reviews, 'review')}."
        )


def _own_note(
    note: NoteRow, cards: list[CardRow], contents: Collection, history: History
) -> OwnNote:
    kind = contents.note_types.get(note.note_type)
    return OwnNote(
        note.guid,
        contents.decks.get(cards[0].deck, ()),
        bool(kind and kind.is_cloze),
        tuple(note.fields.split("\x1f")),
        {card.ord: past for card in cards if (past := history.past(card))},
    )
