"""Reads an .apkg or a .colpkg: a zip of a database and media. No name in it is used as a path."""

import io
import json
import sqlite3
import sys
import zlib
from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from leitlab.errors import LeitlabError
from leitlab.exchange.anki import collection, protobuf
from leitlab.exchange.anki.collection import CardRow, Collection, Damaged
from leitlab.exchange.anki.history import History
from leitlab.exchange.anki.notes import Converter, NoteRow
from leitlab.exchange.anki.omissions import Omissions, Without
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

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MOST_CARDS, MOST_REVIEWS = 2_000_000, 20_000_000
MOST_DATABASE_BYTES = 1_000_000_000  # unpacked
MOST_MEDIA_LIST_BYTES = 64_000_000
# A collection may unpack to this many bytes, beyond a multiple of its packed size.
SPARE_BYTES, MOST_GROWTH = 100_000_000, 1000

# By version. Later versions also hold the first name, as a stub that says "please update".
_DATABASES = {1: "collection.anki2", 2: "collection.anki21", 3: "collection.anki21b"}
_CHUNK = 1 << 20
_NOTES_A_STEP = 500
# What the zip, zstd, JSON and protobuf readers raise for bytes that make no sense.
_DAMAGE = (BadZipFile, zlib.error, zstd.ZstdError, EOFError, OSError)
_NONSENSE = (ValueError, RuntimeError)


def read_package(
    path: Path, advance: Advance, take_back: TakeBack, omissions: Omissions | None = None
) -> Generator[Item, None, None]:
    """The entries of a package, with new cards in their order, and then the media that they use."""
    with path.open("rb") as file, TemporaryDirectory(prefix="leitlab-") as folder:
        archive = _Archive(path, file)
        unpacked = Path(folder, "collection")
        archive.unpack_database(unpacked)
        used: set[str] = set()
        try:
            with closing(collection.connect(unpacked)) as database:
                size = unpacked.stat().st_size
                for item in _entries(path, database, size, advance, take_back, omissions):
                    if isinstance(item, Note):
                        used.update(item.media)
                    yield item
        except (Damaged, sqlite3.Error, UnicodeDecodeError) as error:
            raise _damaged(path, shortened(printable(str(error)))) from error
        for name in sorted(used):
            if member := archive.member(name):
                yield Media(name, partial(archive.open_media, member))


def _entries(
    path: Path,
    database: sqlite3.Connection,
    size: int,
    advance: Advance,
    take_back: TakeBack,
    omissions: Omissions | None,
) -> Iterator[Item]:
    contents = collection.read_collection(database)
    total = collection.count(database, "cards")
    if total > MOST_CARDS:
        raise _too_large(path, f"it has over {MOST_CARDS:,} cards")
    reviews = collection.count(database, "revlog")
    if reviews > MOST_REVIEWS:
        raise _too_large(path, f"it has over {MOST_REVIEWS:,} reviews")
    without = _left_out(database, contents, omissions)
    yield from [Remark(without.remark())] * any(without)
    history = History(database, contents)
    converter = Converter(contents, history, size, without)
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


def _left_out(
    database: sqlite3.Connection, contents: Collection, omissions: Omissions | None
) -> Without:
    if not (omissions and omissions.exist()):
        return Without()
    types = dict(database.execute("SELECT guid, mid FROM notes"))
    used = set(types.values())
    kinds = [kind for key, kind in contents.note_types.items() if key in used]
    return omissions.settle(set(filter(None, types)), kinds)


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


def _damaged(path: Path, cause: object) -> LeitlabError:
    return LeitlabError(
        f"{path} is damaged, or is not an Anki package ({cause}). "
        "Download it again, or run Tools > Check Database in Anki and export it again."
    )


def _too_large(path: Path, cause: str) -> LeitlabError:
    return LeitlabError(f"{path} is too large: {cause}. Export fewer decks at a time from Anki.")


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        yield
    except _DAMAGE + _NONSENSE as error:
        raise _damaged(path, error) from error


class _Member(io.RawIOBase):
    """A file in the zip, unpacked as it is read. Damage is a `LeitlabError`."""

    def __init__(self, path: Path, archive: ZipFile, name: str, is_zstd: bool) -> None:
        self._path = path
        with _reading(path):
            # These are the methods that Anki writes, and whose output zipfile can limit.
            if archive.getinfo(name).compress_type not in (ZIP_STORED, ZIP_DEFLATED):
                raise ValueError("it is packed in a way that Anki never uses")
            packed = archive.open(name)
            self._stream = zstd.ZstdFile(packed) if is_zstd else packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with _reading(self._path):
            data = self._stream.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


class _Archive:
    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self.path = path
        with _reading(path):
            self._zip = ZipFile(file)
            self._names = set(self._zip.namelist())
            self._version = self._read_version()
        self._members = self._media()
        self._in_any_case = {name.casefold(): member for name, member in self._members.items()}

    def unpack_database(self, target: Path) -> None:
        name = _DATABASES[self._version]
        if name not in self._names:
            raise _damaged(self.path, f"it holds no {name}")
        with target.open("wb") as file:
            for chunk in self._chunks(name, MOST_DATABASE_BYTES, self._version == 3):
                if not file.tell() and not chunk.startswith(b"SQLite format 3\0"):
                    raise _damaged(self.path, f"{name} is not a database")
                file.write(chunk)

    def member(self, name: str) -> str | None:
        """On Windows and macOS, Anki finds a file however its name is capitalised."""
        composed = normalize("NFC", name)
        return self._members.get(composed) or self._in_any_case.get(composed.casefold())

    def _media(self) -> dict[str, str]:
        """The member that holds each media file, by the file's name."""
        if "media" not in self._names:
            return {}
        data = b"".join(self._chunks("media", MOST_MEDIA_LIST_BYTES, self._version == 3))
        with _reading(self.path):
            names = dict(_listed_media(data)) if self._version == 3 else json.loads(data or "{}")
            if not isinstance(names, dict) or not all(isinstance(n, str) for n in names.values()):
                raise ValueError("its list of media is not one of names")
        return {normalize("NFC", name): key for key, name in names.items() if key in self._names}

    def open_media(self, member: str) -> IO[bytes]:
        return io.BufferedReader(_Member(self.path, self._zip, member, self._version == 3))

    def _read_version(self) -> int:
        held = max((v for v, name in _DATABASES.items() if name in self._names), default=1)
        if "meta" not in self._names:
            return held
        version = dict(protobuf.fields(b"".join(self._chunks("meta", _CHUNK, False)))).get(1, held)
        if not isinstance(version, int) or version not in _DATABASES:
            raise LeitlabError(
                f"{self.path} is in a newer format than leitlab knows. In Anki, export it again "
                "with 'Support older Anki versions'."
            )
        return max(version, held)

    def _chunks(self, name: str, most: int, is_zstd: bool) -> Iterator[bytes]:
        size = 0
        most = min(most, SPARE_BYTES + MOST_GROWTH * self.path.stat().st_size)
        with _Member(self.path, self._zip, name, is_zstd) as member:
            while chunk := member.read(_CHUNK):
                size += len(chunk)
                if max(size, self._zip.getinfo(name).file_size) > most:
                    raise _too_large(self.path, f"'{name}' unpacks to over {most // 10**6:,} MB")
                yield chunk


def _listed_media(data: bytes) -> Iterator[tuple[str, str]]:
    for index, (_, entry) in enumerate(protobuf.fields(data)):
        if not isinstance(entry, bytes) or not (name := protobuf.text(entry, 1)):
            raise ValueError("a media file has no name")
        yield str(index), name
