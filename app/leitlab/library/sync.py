"""Merging progress between machines, through a folder that something else keeps in step.

A sync takes in every file of the folder, then writes what the folder lacks to this machine's own.
"""

import json
import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from leitlab.collector import collector_paused
from leitlab.errors import LeitlabError
from leitlab.library import histories, log, sync_file
from leitlab.library.library import Library
from leitlab.library.log import RANDOM_BITS, Kind
from leitlab.library.store import AMONG, Store
from leitlab.library.sync_file import COLUMNS, FORMAT, Mark, Row
from leitlab.status import OnStatus, no_status

PREFIX = "leitlab-"  # a conflict copy keeps the start of its file's name

_INSERT = f"INSERT OR IGNORE INTO events ({COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)"
_FIND = "SELECT arrival, kind, grade, data FROM events WHERE card = ? AND id = ?"
_BATCH = 10_000


class Traffic(NamedTuple):
    """What came, or went."""

    answers: int
    changes: int
    cards: int


class Report(NamedTuple):
    own: Path
    others: int  # files
    came: Traffic
    went: Traffic
    waiting: int  # cards whose progress came, but which are not in this machine's decks
    remarks: list[str]


def remembered_folder(library: Library) -> Path | None:
    folder = library.preference("sync.folder")
    return Path(folder) if folder else None


@collector_paused()
def sync(library: Library, folder: Path, on_status: OnStatus = no_status) -> Report:
    library.store.widen_cache()
    library.back_up_before("sync")
    with library.store.writing():  # which also keeps two syncs of one home apart
        try:
            return _Sync(library, folder, on_status).run()
        except OSError as error:
            raise LeitlabError(
                f"Could not sync through {folder}: {error.strerror}. Your progress is unchanged. "
                "Check that the folder is there, can be written to and has room."
            ) from error


def _new_name() -> str:
    return f"{PREFIX}{os.urandom(6).hex()}.txt"


class _Sync:
    def __init__(self, library: Library, folder: Path, on_status: OnStatus) -> None:
        self.library, self.folder, self.on_status = library, folder, on_status
        self.store = store = library.store
        self.union, self.went = _Union(store), _Tally()
        self.remarks: list[str] = []
        self.marks = {name: Mark(*mark) for name, mark in store.sync_state.get("marks", {}).items()}
        self.sent: int = store.sync_state.get("sent", 0)  # the folder has every arrival up to this
        # A copy of the database is another file, and so takes another name.
        self.place = [os.path.realpath(store.path), store.path.stat().st_ino]
        is_same = store.sync_state.get("place") == self.place
        self.name: str = store.sync_state.get("name") if is_same else _new_name()

    def run(self) -> Report:
        store, names = self.store, self._list()
        before = log.last_arrival(store)
        with log.merging(store):
            there = self._take_in(names)
            merged = log.last_arrival(store)
            self.union.settle()
        if self.union.came.keys:
            self.library.recorder.catch_up(self.union.came.keys, self.on_status)
        last = log.last_arrival(store)
        self._send(
            chain(_logged(store, self.sent, before, there), _logged(store, merged, last, set()))
        )
        for name, value in (
            ("place", self.place),
            ("name", self.name),
            ("marks", self.marks),
            ("sent", last),
        ):
            store.sync_state.put(name, value)
        store.preferences.put("sync.folder", str(self.folder))
        for name, mark in self.marks.items():
            self.remarks += mark.remarks(self.folder / name)
        others = sum(name != self.name and mark.format > 0 for name, mark in self.marks.items())
        came, went = self._traffic(self.union.came), self._traffic(self.went)
        return Report(self.folder / self.name, others, came, went, self._waiting(), self.remarks)

    def _list(self) -> list[str]:
        """The names of the sync files. Any other file is mentioned once."""
        names = sorted(p.name for p in self.folder.iterdir() if p.is_file() and p.name[0] != ".")
        strangers = [name for name in names if not name.startswith(PREFIX)]
        if new := sorted(set(strangers) - set(self.store.sync_state.get("strangers", []))):
            more = f" and {len(new) - 3:,} more" if len(new) > 3 else ""
            self.remarks.append(f"Not sync files, so left alone: {', '.join(new[:3])}{more}.")
        self.store.sync_state.put("strangers", strangers)
        return [name for name in names if name.startswith(PREFIX)]

    def _check_own(self, names: list[str]) -> set[int] | None:
        """If our file must be written again, returns the arrivals of the events that it keeps."""
        written, own = self.marks.get(self.name, Mark()), Mark()
        if self.name in names:
            self._read(self.name)
            own = self.marks[self.name]
        is_intact = own.size > 0 and own._replace(stamp=written.stamp) == written
        if not is_intact or not self.marks.keys() <= set(names):
            # Events may have left the folder, so all of it is compared with all of the log.
            self.marks, self.sent = {}, 0
        if is_intact:
            return None
        if self.union.came.keys or own.format != FORMAT:
            self.remarks.append(
                f"{self.name} holds more than this machine wrote, as after a restore. That file "
                "stays as it is, and this machine begins a new one."
            )
            self.name = _new_name()
            return None
        if written.size:
            self.remarks.append(f"{self.name} was missing or changed, and is written again.")
        kept = self._read(self.name) if self.name in names else set()
        self.marks = {}
        return kept

    def _take_in(self, names: list[str]) -> set[int]:
        """Reads what is new, and returns the arrivals of events that need not be sent."""
        kept, there = self._check_own(names), set()
        for name in names:
            if name != self.name or kept is None:
                try:
                    there |= self._read(name)
                except OSError as error:
                    self.remarks.append(
                        f"{self.folder / name} could not be read: {error.strerror}. "
                        "Sync again when it can be."
                    )
        return there - (kept or set())

    def _read(self, name: str) -> set[int]:
        path, known = self.folder / name, set()
        size = path.stat().st_size

        def take(rows: list[Row], done: int) -> None:
            known.update(self.union.take(rows))
            self.on_status(f"Reading {name}", done, size)

        self.marks[name] = sync_file.read(path, self.marks.get(name, Mark()), take)
        return known

    def _traffic(self, tally: "_Tally") -> Traffic:
        answers, texts = tally.kinds[Kind.ANSWER], tally.kinds[Kind.TEXT]
        changes = tally.kinds.total() - answers - texts
        cards = len(histories.holders(self.store, tally.keys))
        return Traffic(answers, changes if answers or changes else texts, cards)

    def _waiting(self) -> int:
        cards = json.dumps(list(histories.holders(self.store, self.union.came.keys)))
        return int(
            self.store.value(f"SELECT count(*) FROM cards WHERE key {AMONG} AND +aside", cards)
        )

    def _send(self, batches: Iterator[list[Row]]) -> None:
        total = log.last_arrival(self.store) - self.sent

        def counted(first: list[Row]) -> Iterator[list[Row]]:
            for rows in chain([first], batches):
                self.went.add(rows)
                self.on_status(f"Writing {self.name}", self.went.kinds.total(), total)
                yield rows

        mark, first = self.marks.get(self.name, Mark()), next(batches, [])
        if first or not mark.size:
            self.marks[self.name] = sync_file.write(self.folder / self.name, mark, counted(first))


@dataclass
class _Tally:
    """Events that came, or went."""

    kinds: Counter[str] = field(default_factory=Counter)
    keys: set[int] = field(default_factory=set)

    def add(self, rows: list[Row]) -> None:
        self.kinds.update([row[4] for row in rows])
        self.keys.update([row[0] for row in rows])


class _Union:
    """Of this machine's log with events from elsewhere. It lives inside one transaction."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.came = _Tally()
        self._disputed: list[Row] = []

    def take(self, rows: list[Row]) -> set[int]:
        """Logs the events that are new, and returns the arrivals of the others."""
        before = log.last_arrival(self.store)
        if self.store.db.executemany(_INSERT, rows).rowcount == len(rows):
            self.came.add(rows)
            return set()
        found = {self._compare(row): row for row in rows}
        self.came.add([row for arrival, row in found.items() if arrival > before])
        return {arrival for arrival in found if arrival <= before}

    def _compare(self, row: Row) -> int:
        arrival, kind, box, due = self.store.db.execute(_FIND, row[:2]).fetchone()
        if kind == row[4] == Kind.SET and (box, due) != (row[5], row[8]):
            box, due = max((box, due), (row[5], row[8]))
            later = row[1] + (1 << RANDOM_BITS)
            self._disputed.append((row[0], later, row[2], row[3], kind, box, None, None, due))
        return int(arrival)

    def settle(self) -> None:
        """One package imported in two time zones can give one event two due days.

        Neither can leave its log, so every machine logs the same one of them a moment later.
        """
        while self._disputed:
            self.take([self._disputed.pop()])


def _logged(store: Store, after: int, until: int, but: set[int]) -> Iterator[list[Row]]:
    """The events of a span of arrivals, in batches."""
    query = f"SELECT arrival, {COLUMNS} FROM events WHERE arrival > ? AND arrival <= ?"
    cursor = store.db.execute(query, (after, until))
    while rows := cursor.fetchmany(_BATCH):
        if batch := [row[1:] for row in rows if row[0] not in but]:
            yield batch
