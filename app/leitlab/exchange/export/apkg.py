"""An Anki package: a zip of a collection's database, its media files, and a list of their names."""

import filecmp
import json
import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import lru_cache, partial
from hashlib import sha256
from importlib.resources import files
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from leitlab.cards.media import Media, media_file
from leitlab.errors import LeitlabError
from leitlab.exchange.export.figures import Figure, drawings, example_of, with_masks
from leitlab.exchange.export.guids import (
    Gaps,
    Identities,
    Parts,
    Version,
    cards_in,
    guid_of,
    renumbered,
    sent_bytes,
)
from leitlab.exchange.export.job import Entry, Job, fixed_draw
from leitlab.exchange.export.note_fields import fields_of
from leitlab.exchange.export.note_types import CARD, CLOZE, FIELDS, card_type, note_types
from leitlab.exchange.file_names import media_link
from leitlab.files import write_whole
from leitlab.library import Item, card_key
from leitlab.text import plural, printable

_CREATED = datetime(2000, 1, 1, 12, tzinfo=UTC)  # Anki counts due days from here
_FIRST_DAY = _CREATED.toordinal()
_NEW, _REVIEW, _SUSPENDED = 0, 2, -1
_EASE = 2500  # what Anki starts a card with
# Anki reads an id as the time of creation, in milliseconds. These fall between 2017 and 2022.
_MIDDLE_ID = 1_570_000_000_000
# Every deck must have a preset. Anki keeps its own of this id, so these are only its defaults.
_PRESET = {
    "id": 1,
    "name": "Default",
    "mod": 0,
    "usn": 0,
    "dyn": False,
    "maxTaken": 60,
    "timer": 0,
    "autoplay": True,
    "replayq": True,
    "new": {"delays": [1, 10], "ints": [1, 4, 0], "initialFactor": _EASE, "order": 1, "perDay": 20},
    "rev": {"ease4": 1.3, "ivlFct": 1, "maxIvl": 36500, "perDay": 200},
    "lapse": {"delays": [10], "leechAction": 1, "leechFails": 8, "minInt": 1, "mult": 0},
}
_Row = tuple[Any, ...]
PackFrom = Callable[[Path, Media], str | None]  # as `Pack`, given the deck's folder


def write_package(job: Job, file: IO[bytes]) -> None:
    with ZipFile(file, "w", strict_timestamps=False) as package, TemporaryDirectory() as scratch:
        media, database = _MediaFiles(job, package), Path(scratch, "collection.anki21")
        _write_collection(job, database, media.pack, media.pack_figures())
        package.write(database, database.name, ZIP_DEFLATED, compresslevel=1)
        package.writestr("media", json.dumps(media.members))
    if problems := sum(bool(entry[0].card.problem) for entry in job.entries):
        job.remarks.append(
            f"Anki cannot draw new numbers, so {plural(problems, 'problem')} went with one draw "
            "and its working."
        )


class _MediaFiles:
    """Anki keeps all media in one folder. In a package, each is named by a number."""

    def __init__(self, job: Job, package: ZipFile) -> None:
        self._job, self._package = job, package
        self._names: dict[tuple[Path, str, str], str | None] = {}
        self._sources: dict[str, Path] = {}  # by name
        self._drawn: set[str] = set()  # names
        self.members: dict[str, str] = {}

    def pack(self, folder: Path, media: Media) -> str | None:
        place = folder, media.path, media.masks
        if place not in self._names:
            try:
                self._names[place] = self._add(folder, media)
            except LeitlabError as error:
                self._names[place] = None
                self._job.remarks.append(f"Left out: {error}")
        return self._names[place]

    def pack_figures(self) -> dict[int, str]:
        """By the key of an entry's first card, the name of the picture of its example."""
        job, wanted, names = self._job, dict[int, Figure](), dict[Figure, str]()
        for entry in job.entries:
            card = entry[0].card
            if example := example_of(card, fixed_draw(entry[0])) if card.problem else card.example:
                wanted[entry[0].key] = Figure.of(example, job.folder_of(entry))
        for figure, (png, _) in drawings(wanted.values(), "png", job.on_status, job.remarks):
            # An import knows these by their names, and leaves them out.
            names[figure] = self._add_drawn("leitlab-example", png, "png")
        return {key: names[figure] for key, figure in wanted.items() if figure in names}

    def _add_drawn(self, stem: str, data: bytes, ending: str) -> str:
        name, member = f"{stem}-{sha256(data).hexdigest()[:16]}.{ending}", str(len(self.members))
        if name not in self._drawn:
            self._drawn.add(name)
            self._package.writestr(member, data)
            self.members[member] = name
        return name

    def _add(self, folder: Path, media: Media) -> str:
        if media.masks:
            return self._add_drawn("masked", with_masks(folder, media), "webp")
        source, member = media_file(folder, media), str(len(self.members))
        if not os.access(source, os.R_OK):
            raise LeitlabError(f"'{media.path}' cannot be read. Check its permissions.")
        name = PurePosixPath(media_link(PurePosixPath(media.path).name)).name
        while name in self._sources:
            if filecmp.cmp(source, self._sources[name], shallow=False):
                return name
            name = PurePosixPath(media_link(f"./{name}")).name
        self._package.write(source, member)
        self._sources[name], self.members[member] = source, name
        return name


def _write_collection(job: Job, path: Path, pack: PackFrom, figures: dict[int, str]) -> None:
    changed = job.library.export_time()
    identities = Identities(job.library)
    names = {deck.id: printable("::".join(identities.tree[deck.id])) for deck in job.decks}
    ids = {name: _anki_id(card_key(deck, "", "")) for deck, name in names.items()}
    rows = _Rows(job, {deck: ids[name] for deck, name in names.items()}, pack, figures)
    latest = rows.fill(identities)
    decks = {1: _deck(1, "Default")} | {key: _deck(key, name) for name, key in ids.items()}
    try:
        _save(path, changed, decks, rows)
    except sqlite3.OperationalError as error:
        raise LeitlabError(
            f"The package cannot be made in {path.parent}: {error}. Free some space there, or "
            "set TMPDIR to another folder."
        ) from None
    if latest:
        _remember(job, identities, latest)


def _remember(job: Job, identities: Identities, latest: list[Version]) -> None:
    """Before the package is in place, so that no note goes out without a record."""
    if latest == identities.sent[-len(latest) :]:
        return
    try:
        with suppress(OSError):  # the write then names the cause
            identities.path.parent.mkdir(parents=True, exist_ok=True)
        write_whole(identities.path, sent_bytes(identities.sent, latest))
    except LeitlabError:
        job.remarks.append(
            f"{identities.path} cannot be written, so Anki may take a card that you edit for a "
            "new one. Make that folder writable, and export again."
        )


def _save(path: Path, changed: int, decks: dict[int, Any], rows: "_Rows") -> None:
    with closing(sqlite3.connect(path)) as db:
        # A scratch file, so nothing is at stake. Large pages are quicker to fill.
        db.executescript(
            "PRAGMA page_size = 32768; PRAGMA journal_mode = OFF; PRAGMA synchronous = 0"
        )
        db.executescript(files(__package__).joinpath("collection.sql").read_text("utf-8"))
        db.execute(
            "INSERT INTO col VALUES (1, ?1, ?2, ?2, 11, 0, 0, 0, ?3, ?4, ?5, ?6, '{}')",
            (
                int(_CREATED.timestamp()),
                changed * 1000,
                json.dumps({"schedVer": 2, "creationOffset": 0}),
                json.dumps(note_types(rows.sizes)),
                json.dumps(decks),
                json.dumps({1: _PRESET}),
            ),
        )
        db.executemany(
            f"INSERT INTO notes (id, guid, mid, tags, flds, mod) VALUES (?, ?, ?, ?, ?, {changed})",
            rows.notes,
        )
        db.executemany(
            "INSERT INTO cards (id, nid, ord, type, queue, due, ivl, reps, did, factor, mod)"
            f" VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, {_EASE}, {changed})",
            rows.cards,
        )
        db.commit()


class _Rows:
    """The notes and the cards."""

    def __init__(
        self, job: Job, deck_ids: dict[str, int], pack: PackFrom, figures: dict[int, str]
    ) -> None:
        self._job, self._deck_ids, self._figures = job, deck_ids, figures
        decks, schedule = job.library.decks.values(), job.library.settings.schedule
        self._packs = {deck.id: partial(pack, Path(deck.path).parent) for deck in decks}
        self._intervals = [schedule.days(box + 1) for box in range(schedule.boxes)]
        self._today = job.library.today()
        # Anki knows a note by its guid, and changes any id that is taken.
        self._ids = count(min(deck_ids.values()))
        self.notes: list[_Row] = []
        self.cards: list[_Row] = []
        self.sizes: set[int] = set()  # how many entries the rejoined notes hold

    def fill(self, identities: Identities) -> list[Version]:
        """Returns what must be remembered of the notes that get their guids from us."""
        own: list[Entry] = []
        imported: list[Entry] = []
        for entry in self._job.entries:
            (imported if identities.has_guid(entry[0].card) else own).append(entry)
        guids = {entry[0].card.id.partition(" ")[0] for entry in imported}
        if guids:
            self._job.remarks.append(
                f"{plural(len(guids), 'note')} came from Anki. A collection that still has such "
                "a note keeps its own text and schedule for it."
            )
        rejoined, latest = identities.rejoined(guids, imported), identities.to_send(own)
        if rejoined:
            items = (item for parts in rejoined.values() for item in cards_in(parts).values())
            joined = {(item.deck_id, item.card.entry) for item in items}
            imported = [e for e in imported if (e[0].deck_id, e[0].card.entry) not in joined]
        for entry, version in zip(self._job.reporting(own), latest, strict=True):
            self._add(guid_of(version.key), entry, version.gaps)
        for entry in self._job.reporting(imported):
            card, gaps = entry[0].card, None
            if card.cloze:
                gaps = renumbered([(int(item.card.variant[1:]), "") for item in entry])
            self._add(card.id, entry, gaps)
        for guid, parts in rejoined.items():
            self._add_rejoined(guid, parts)
        return latest

    def _add(self, guid: str, entry: Entry, gaps: Gaps | None) -> None:
        """`gaps` has Anki's number for each card of a cloze."""
        first = entry[0]
        note_id = next(self._ids)
        if gaps:
            numbers = {int(i.card.variant[1:]): n for i, (n, _) in zip(entry, gaps, strict=True)}
            note_type, fields = CLOZE, self._fields(entry, numbers)
        else:
            note_type, fields = CARD, self._fields(entry, {})
        self.notes.append((note_id, guid, note_type, _tags(first.card.tags), "\x1f".join(fields)))
        for index, item in enumerate(entry):
            self._add_card(note_id, gaps[index][0] - 1 if gaps else index, item)

    def _add_rejoined(self, guid: str, parts: Parts) -> None:
        """The note has all its fields, as in Anki, even if some of its cards are in other decks."""
        note_id, fields, tags = next(self._ids), list[str](), list[str]()
        for part in parts:
            fields += self._fields(part, {}) if part else [""] * len(FIELDS)
        for template, item in cards_in(parts).items():
            if item.deck_id in self._deck_ids:
                tags += item.card.tags
                self._add_card(note_id, template, item)
        self.sizes.add(len(parts))
        all_tags = _tags(tuple(dict.fromkeys(tags)))
        self.notes.append((note_id, guid, card_type(len(parts)), all_tags, "\x1f".join(fields)))

    def _fields(self, entry: Entry, numbers: dict[int, int]) -> tuple[str, ...]:
        first = entry[0]
        figure = self._figures.get(first.key, "")
        return fields_of(entry, self._packs[first.deck_id], numbers, figure)

    def _add_card(self, note_id: int, template: int, item: Item) -> None:
        card, deck, standing = item.card, item.deck_id, item.standing
        kind, due, interval = _NEW, card.line, 0  # new cards come in the order of their lines
        if standing.box:
            day = self._today if standing.missed_day == self._today else standing.due
            kind, due, interval = _REVIEW, day - _FIRST_DAY, self._intervals[standing.box - 1]
        queue = _SUSPENDED if standing.suspended else kind
        card_id, reviews, deck_id = next(self._ids), standing.reviews, self._deck_ids[deck]
        self.cards.append(
            (card_id, note_id, template, kind, queue, due, interval, reviews, deck_id)
        )


def _anki_id(key: int) -> int:
    return _MIDDLE_ID + (key >> 34) * 128


@lru_cache(maxsize=4096)
def _tags(tags: tuple[str, ...]) -> str:
    """In Anki, a space ends a tag."""
    return printable("".join(f" {'_'.join(tag.split())}" for tag in tags)) + " "


def _deck(deck_id: int, name: str) -> dict[str, Any]:
    counts = {f"{kind}Today": [0, 0] for kind in ("new", "rev", "lrn", "time")}
    usual = {"mod": 0, "usn": -1, "desc": "", "dyn": 0, "conf": 1, "collapsed": False}
    return {"id": deck_id, "name": name, **counts, **usual}
