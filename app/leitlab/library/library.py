"""The library: every deck that can be found, and the progress on its cards."""

import json
import os
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from leitlab.cards.model import About, Deck, LessonStep, entry_name
from leitlab.clock import Clock, study_day, system_clock
from leitlab.collector import collector_paused
from leitlab.errors import Fault, FaultyFile, LeitlabError, suggestion
from leitlab.leitner import Grade, How
from leitlab.library import (
    backups,
    boxes,
    histories,
    imported,
    index,
    log,
    migration,
    subdecks,
    topics,
)
from leitlab.library.index import Notify
from leitlab.library.log import Event, Kind
from leitlab.library.model import (
    SUSPENDED,
    Change,
    DeckInfo,
    EventId,
    Item,
    Moment,
    QuizScore,
    RemovedDeck,
    TopicId,
    TopicInfo,
    Wording,
)
from leitlab.library.queue import Queue
from leitlab.library.recorder import Recorder
from leitlab.library.rows import ITEM, item_from, tag_filter
from leitlab.library.sources import file_identity, find_sources, missing_folders
from leitlab.library.store import AMONG, VERSION, Store, read_only
from leitlab.settings import Settings
from leitlab.status import OnStatus, no_status
from leitlab.text import printable

_CLOCK_SLIP = 3 * 3600 * 1000  # ms: a clock set back by less than this is still on the same day
_MANY = 20  # cards: a reset of so many is backed up first
UNDOABLE = 20  # changes that a later run can take back
_TAGS = "SELECT DISTINCT tags FROM cards WHERE NOT aside"


def _silent(message: str) -> None:
    """For work that nobody watches."""


class Library:
    """It serves one thread. `store` and `recorder` are for this package only."""

    def __init__(self, settings: Settings, clock: Clock = system_clock) -> None:
        self.settings = settings
        self.clock = clock
        self.store = Store(settings.database)
        self.recorder = Recorder(self.store, settings.schedule, self.now)
        self.queue = Queue(self.store, settings.schedule.boxes)
        self.decks: dict[str, DeckInfo] = {}
        self._names: dict[str, str] = {}
        self._faults: list[Fault] = []

    def for_this_thread(self) -> "Library":
        """The same library on a connection of its own, which the caller closes."""
        other = Library(self.settings, self.clock)
        other.take_decks_of(self)
        return other

    def take_decks_of(self, other: "Library") -> None:
        self.decks, self._names, self._faults = other.decks, other._names, other._faults

    def check_writable(self) -> None:
        """A new connection could not tell that the file has been replaced since launch."""
        with self.store.writing():
            pass

    def close(self, damaged: bool = False) -> None:
        self.store.close_untouched() if damaged else self.store.close()

    def on_long_wait(self, notify: Notify | None) -> None:
        """What to call before a long wait for another leitlab. With None, the write fails."""
        self.store.on_wait = notify

    def transaction(self) -> AbstractContextManager[None]:
        """All that is changed inside is on the disk when it ends, or else none of it."""
        return self.store.writing()

    def now(self) -> Moment:
        now = self.clock()
        if not 0 < (time := int(now.timestamp() * 1000)) < log.LATEST:
            raise LeitlabError(
                f"This computer's clock says {now:%Y-%m-%d}, and leitlab keeps dates from 1970 to "
                "2096. Set the clock, and try again."
            )
        moment = Moment(time, study_day(now, self.settings.day_starts_at))
        last = log.last_moment(self.store)
        # Flying west, or setting the clock back a little, must not reopen yesterday.
        if last and last.day == moment.day + 1 and last.time < moment.time + _CLOCK_SLIP:
            return moment._replace(day=last.day)
        return moment

    def today(self) -> int:
        return self.now().day

    # The decks

    @collector_paused()
    def refresh(
        self,
        notify: Notify = _silent,
        written: Mapping[Path, Deck] = {},
        earlier: Mapping[Path, Deck] = {},
    ) -> None:
        """Indexes the decks that have changed. Those in `written` need not be read.

        `earlier` has what some of them held at the last refresh, so that less need be compared.
        """
        store, recorder = self.store, self.recorder
        if store.version < VERSION:
            self._migrate(notify)
        sources = find_sources(self.settings, self.remembered_paths())
        if removed := self.removed():
            hidden = {deck.path for deck in removed.values() if not deck.kept}
            sources = [
                source
                for source in sources
                if not (
                    source.default_id in removed if source.bundled else str(source.path) in hidden
                )
            ]
        survey = partial(index.survey, store, sources, notify, written, earlier)
        if not recorder.has_caches():
            with store.writing():
                found = recorder.rebuild(survey, notify)
        elif (found := survey()).changed:
            with store.writing():
                recorder.reindex(found, notify)
        if not recorder.follows_schedule():
            with store.writing():
                recorder.follow_schedule(notify)
        self.decks = {
            f.deck: DeckInfo(f.deck, f.name, f.path, bool(f.optional), f.new_per_day)
            for f in found.files
            if f.holds
        }
        self._names = {deck.id: deck.name for deck in self.decks.values()}
        self._faults = missing_folders(self.settings) + found.faults

    def _migrate(self, notify: Notify) -> None:
        with self.store.writing():
            if self.store.version < VERSION:  # another copy may have been quicker
                if not backups.is_cheap(self.store.path):
                    notify("Backing up your progress, to upgrade its format ...")
                backups.make(self.store.path, "before upgrade")
                migration.migrate(self.store, self.now())

    def faults(self) -> list[Fault]:
        return self._faults

    def folder_of(self, item: Item) -> Path:
        """The only folder that a card may read files from."""
        return Path(self.decks[item.deck_id].path).parent

    def find_deck(self, name: str, notify: Notify = _silent) -> str:
        """The id of the deck that `name` means: its id, its name, or a path to remember."""
        if name in self.decks:
            return name
        if os.path.isfile(name):
            return self._deck_at(Path(os.path.abspath(name)), notify)
        alike = subdecks.alike(self.decks.values(), name)
        if len(alike) != 1:
            hint = suggestion(name, alike or self.decks)
            if name in self.removed():
                hint = "It was removed: 'leitlab decks --restore' brings it back."
            raise LeitlabError(f"There is no deck or deck file '{name}'. {hint}")
        return alike[0]

    def find_decks(self, name: str, notify: Notify = _silent) -> list[str]:
        """That deck and its sub-decks. A parent needs no file, and a path means one file only."""
        if name not in self.decks and os.path.isfile(name):
            return [self.find_deck(name, notify)]
        try:
            top = self.decks[self.find_deck(name)]
        except LeitlabError:
            if found := subdecks.under(self._names.items(), name, name):
                return found
            raise
        return list(dict.fromkeys([top.id, *subdecks.under(self._names.items(), *top[:2])]))

    def _deck_at(self, path: Path, notify: Notify) -> str:
        def held() -> Iterator[str]:
            file, name = file_identity(path), printable(str(path))
            decks = self.decks.values()
            return (d.id for d in decks if d.path == name or file_identity(d.path) == file)

        if deck_id := next(held(), None):
            return deck_id
        removed = self.removed()
        self.set_removed({k: d for k, d in removed.items() if d.kept or d.path != str(path)})
        remembered = self.remembered_paths()
        self.remember_paths([*remembered, path])
        self.refresh(notify)
        deck_id = next(held(), None)
        faults = [fault for fault in self._faults if os.path.abspath(fault.file) == str(path)]
        if deck_id and (self.first_keys(1, [deck_id]) or not faults):
            return deck_id
        self.remember_paths(remembered)  # a slip of the hand must not nag for ever
        raise FaultyFile(faults or [Fault(str(path), 1, "Another deck has this file's id.")])

    def remembered_paths(self) -> list[Path]:
        """The decks that were once named by their paths."""
        return [Path(path) for path in self.preference("paths", [])]

    def remember_paths(self, paths: Iterable[Path]) -> None:
        self.set_preference("paths", [str(path) for path in paths])

    def removed(self) -> dict[str, RemovedDeck]:
        """By their ids, the latest last."""
        return {deck: RemovedDeck(*rest) for deck, *rest in self.preference("removed", [])}

    def set_removed(self, decks: Mapping[str, RemovedDeck]) -> None:
        self.set_preference("removed", [[deck, *rest] for deck, rest in decks.items()])

    def abouts(self) -> Mapping[str, About]:
        """What each deck says of itself, for any deck id."""
        rows = self.store.db.execute("SELECT deck, about FROM files WHERE holds AND about != ''")
        return defaultdict(About, {deck: About(*json.loads(about)) for deck, about in rows})

    def unchosen(self) -> set[str]:
        """The optional decks with no card in a box and no lesson done, as the log has it."""
        waiting = {deck.id for deck in self.decks.values() if deck.optional}
        waiting -= set(self.store.column("SELECT deck FROM tallies WHERE box AND cards"))
        query = f"SELECT deck, id FROM topics WHERE steps AND deck {AMONG}"
        lessons = self.store.db.execute(query, (json.dumps(list(waiting)),))
        return waiting - {topic.deck for topic in self.lessons_done(map(TopicId._make, lessons))}

    def left_out(self) -> set[str]:
        """The decks that are studied only when they are named."""
        return self.unchosen().union(self.paused())

    def paused(self) -> list[str]:
        return list(self.preference("paused", []))

    def set_paused(self, deck_id: str, paused: bool) -> None:
        with self.store.writing():
            others = [other for other in self.paused() if other != deck_id]
            self.set_preference("paused", [*others, deck_id] if paused else others)

    # The cards

    def _items(self, condition: str, *parameters: object) -> Iterator[Item]:
        rows = self.store.db.execute(f"SELECT {ITEM} FROM cards WHERE {condition}", parameters)
        return (item_from(row, self._names) for row in rows)

    def cards(self, decks: Iterable[str] | None = None) -> list[Item]:
        """Those of some decks, or of all, deck by deck and in the order of their lines."""
        by_deck: dict[str, list[Item]] = {d: [] for d in (self.decks if decks is None else decks)}
        # The inner query lets the table be read in its own order.
        among = f"key IN (SELECT key FROM cards WHERE aside = 0 AND deck {AMONG})"
        for item in self._items(f"{among} ORDER BY position", json.dumps(list(by_deck))):
            by_deck[item.deck_id].append(item)
        return [item for items in by_deck.values() for item in items]

    def entries(self, deck_id: str) -> list[str]:
        """The `entry` of each of the deck's cards."""
        return self.store.column("SELECT entry FROM cards WHERE aside = 0 AND deck = ?", deck_id)

    def item(self, key: int) -> Item | None:
        return next(self._items("key = ? AND NOT aside", key), None)

    def items_at(self, keys: Iterable[int]) -> Iterator[Item]:
        """The cards with these keys, in this order, even those that are only kept aside."""
        return (item for key in keys for item in self._items("key = ?", key))

    def named(self, deck_id: str, name: str) -> list[Item]:
        """The cards with this id, as written in the deck or as `leitlab cards --json` gives it."""
        names = "entry, entry || ':' || variant, printf('id:%016x', key)"
        return list(
            self._items(f"aside = 0 AND deck = ? AND ? IN ({names})", deck_id, entry_name(name))
        )

    def first_keys(self, count: int, decks: Iterable[str] = ()) -> list[int]:
        """How the list of some decks' cards, or of all, begins."""
        query = (
            "SELECT key FROM cards WHERE aside = 0 AND deck = ? AND position < ? ORDER BY position"
        )
        keys = (key for d in decks or self.decks for key in self.store.column(query, d, count))
        return list(islice(keys, count))

    def last_grades(self, key: int, count: int) -> list[Grade]:
        """Of a card's last few answers, the oldest first."""
        events = boxes.events_of(self.store, [key])[key]
        return [Grade(event[3]) for event in events if event[2] == Kind.ANSWER][-count:]

    def tags(self) -> list[str]:
        return _tags(self.store.column(_TAGS))

    def has_tag(self, tag: str) -> bool:
        tagged, parameters = tag_filter([tag])
        return bool(
            self.store.value(f"SELECT 1 FROM cards WHERE NOT aside AND {tagged}", *parameters)
        )

    def tallies(self) -> Mapping[str, Counter[int]]:
        """How many cards each box holds, for any deck id. New cards are in box 0."""
        found: dict[str, Counter[int]] = defaultdict(Counter)
        for deck_id, suspended, box, cards in self.store.db.execute("SELECT * FROM tallies"):
            found[deck_id][SUSPENDED if suspended else box] += cards
        return found

    # The topics

    def topics(self) -> list[TopicInfo]:
        """Deck by deck, in the order of their files."""
        return topics.of_decks(self.store, self.decks)

    def topics_in_order(self, decks: Iterable[str] | None = None) -> list[TopicInfo]:
        """Those of some decks, or of all, as they are taught."""
        return topics.in_order(self.store, self.decks if decks is None else decks)

    def decks_with_topics(self) -> set[str]:
        return set(self.store.column("SELECT DISTINCT deck FROM topics"))

    def lesson(self, topic: TopicId) -> list[LessonStep]:
        return topics.lesson(self.store, topic)

    def topic_boxes(self) -> Mapping[TopicId, Counter[int]]:
        """As `tallies`, for any topic."""
        return topics.boxes(self.store)

    def lessons_done(self, among: Iterable[TopicId] | None = None) -> dict[TopicId, str]:
        """Each is "finished" or "skipped"."""
        return topics.lessons_done(self.store, among)

    def finish_lesson(self, topic: TopicId, skipped: bool = False) -> Change:
        with self.store.writing():
            return log.append(self.store, self.now(), [topics.lesson_event(topic, skipped)])

    # Changing progress. Each change is on the disk when its method returns.

    def answer(self, item: Item, grade: Grade, how: How | None = None) -> Change:
        """Unless `how` says otherwise, the answer is due or early by the day."""
        with self.store.writing():
            return self.recorder.answer(item, grade, how)

    def suspend(self, keys: Iterable[int]) -> Change:
        """Like the next two, it logs one event for each card that it changes."""
        return self._apply(keys, Event(0, Kind.SUSPEND))

    def unsuspend(self, keys: Iterable[int]) -> Change:
        return self._apply(keys, Event(0, Kind.UNSUSPEND))

    def reset(self, keys: Sequence[int]) -> Change:
        """Makes cards new again. Their past answers stay in the log."""
        if len(keys) >= _MANY:
            self.back_up_before("reset")
        return self._apply(keys, log.set_event(0, box=0, due=0))

    def place(self, places: Mapping[int, tuple[int, int]]) -> Change:
        """Puts each card in a box, with a due day."""
        with self.store.writing():
            events = {key: log.set_event(0, *place) for key, place in places.items()}
            return self.recorder.apply(events)

    def _apply(self, keys: Iterable[int], event: Event) -> Change:
        with self.store.writing(), collector_paused():
            return self.recorder.apply(dict.fromkeys(keys, event))

    def suspended_in(self, decks: Iterable[str] = ()) -> list[int]:
        """The keys of the suspended cards of some decks, or of all."""
        query = f"SELECT key FROM cards WHERE aside = 0 AND deck {AMONG} AND suspended = 1"
        return self.store.column(query, json.dumps(list(decks or self.decks)))

    def undo(self, change: Change, on_status: OnStatus = no_status) -> None:
        with self.store.writing(), collector_paused():
            self.recorder.undo(change, on_status)

    def remember(self, change: Change | str) -> None:
        """For a later run to undo. A change to the decks' files is given by its name."""
        with self.store.writing():
            # A change's ids are consecutive.
            kept = change if isinstance(change, str) else [change[0].id, change[-1].id]
            self._set_remembered([*self._remembered(), kept])

    def _remembered(self) -> list[Any]:
        last = self.store.state.get("last change")
        return [*self.store.state.get("earlier changes", []), last] if last else []

    def _set_remembered(self, changes: list[Any]) -> None:
        self.store.state.put("earlier changes", changes[-UNDOABLE:-1])
        self.store.state.put("last change", changes[-1] if changes else None)

    def remembered_rewrite(self) -> str | None:
        """The name of the last change, if it was to the decks' files."""
        name = self.store.state.get("last change")
        return name if isinstance(name, str) else None

    def forget_rewrite(self, name: str) -> None:
        with self.store.writing():
            self._set_remembered([kept for kept in self._remembered() if kept != name])

    def undo_remembered(self, on_status: OnStatus = no_status) -> Change:
        with self.store.writing():
            *earlier, ids = self._remembered() or [[0, 0]]
            if isinstance(ids, str):  # another leitlab has tidied cards this very moment
                return []
            self._set_remembered(earlier)
            rows = self.store.db.execute(
                "SELECT card, id FROM events WHERE id BETWEEN ? AND ?", ids
            )
            change = list(map(EventId._make, rows))
            self.undo(change, on_status)
        return change

    def take_in(
        self, pasts: Mapping[int, imported.Past], advance: Callable[[int, int], None]
    ) -> imported.Taken:
        """Logs progress from another program, given by the cards' keys."""
        with self.store.writing():
            return imported.take_in(self.store, self.settings, pasts, advance)

    def foresee_moves(self, moves: Mapping[int, Wording]) -> None:
        """Logs where these cards will go. A history follows once its card has left."""
        with self.store.writing():
            query = f"SELECT DISTINCT card FROM histories WHERE card {AMONG}"
            studied = self.items_at(self.store.column(query, json.dumps(list(moves))))
            histories.link(self.store, self.now(), [(i.wording, moves[i.key]) for i in studied])

    def back_up_before(self, change: str) -> None:
        backups.before(self.store.path, change)

    # Progress that has lost its card

    def key_now(self, wording: Wording) -> int | None:
        """The card that has the history of a wording, if that was ever studied."""
        return next(iter(histories.holders(self.store, [wording.key])), None)

    def original_keys(self) -> dict[int, int]:
        """The key that each studied card first had, where an edit gave it another.

        No two cards get the same, and none gets one that is in use.
        """
        from leitlab.library.assignment import first_places

        now_at = {first: key for key, first in first_places(self.store).items()}
        return {key: first for first, key in now_at.items() if not self.item(first)}

    def aside_to_mention(self) -> int:
        """Leaves out faulty decks, which may be fixed, and removed ones that have left no copy."""
        counts = (
            "SELECT deck, count(*) FROM cards WHERE aside = 1"
            " AND (deck, id) NOT IN (SELECT * FROM retired) AND key NOT IN"
            " (SELECT each.value FROM state, json_each(state.value) AS each WHERE name = 'deleted')"
            " GROUP BY deck"
        )
        faulty, copied = (
            self.store.state.get(name, []) for name in ("faulty decks", "copied decks")
        )
        return sum(
            count
            for deck, count in self.store.db.execute(counts)
            if deck not in faulty and (deck in self.decks or deck in copied)
        )

    @contextmanager
    def deleting(self) -> Iterator[None]:
        """Progress that loses its card inside is kept aside with no mention."""
        query = "SELECT key FROM cards WHERE aside = 1"
        mentioned = set(self.store.column(query)).difference(self.store.state.get("deleted", []))
        yield
        with self.store.writing():
            self.store.state.put("deleted", sorted(set(self.store.column(query)) - mentioned))

    def ids_aside(self, deck_id: str) -> list[str]:
        """A card that took one of these ids would be given another's progress."""
        return self.store.column("SELECT id FROM cards WHERE aside = 1 AND deck = ?", deck_id)

    def same_text_pairs(self, keys: Iterable[int]) -> list[tuple[int, int]]:
        """Those of `keys` that are kept aside, each with the one card that has its very text."""
        aside = list(self._items(f"key {AMONG} AND +aside", json.dumps(list(keys))))
        questions = json.dumps([item.card.question for item in aside])
        by_text = defaultdict(list)
        for item in (*aside, *self._items(f"question {AMONG} AND NOT aside", questions)):
            by_text[item.card.question, item.card.answer].append(item)
        pairs = (items for items in by_text.values() if len(items) == 2)
        return [(old.key, new.key) for old, new in pairs if not new.is_aside]

    def give(self, pairs: Sequence[tuple[int, int]]) -> Change:
        """Joins the progress that is kept aside under each first key to the second's card."""
        with self.store.writing(), collector_paused():
            found = [tuple(self.items_at(pair)) for pair in pairs]
            if any([item.is_aside for item in items] != [True, False] for items in found):
                raise LeitlabError("The decks have changed meanwhile. Search again.")
            return self.recorder.give([(source, target) for source, target in found])

    # This machine's own records

    def preference(self, name: str, default: Any = None) -> Any:
        return self.store.preferences.get(name, default)

    def set_preference(self, name: str, value: object) -> None:
        with self.store.writing():
            self.store.preferences.put(name, value)

    def keep_score(self, quiz_id: int, score: QuizScore) -> None:
        """`quiz_id` rises with time. A quiz's later score replaces its earlier one."""
        with self.store.writing():
            self.store.db.execute(
                "REPLACE INTO quiz_scores VALUES (?, ?, ?, ?, ?)", (quiz_id, *score)
            )

    def scores(self, most: int, but: int) -> list[QuizScore]:
        """The last few, newest first, without that of the quiz `but`."""
        query = "SELECT * FROM quiz_scores WHERE id != ? AND asked ORDER BY id DESC LIMIT ?"
        return [QuizScore(*row[1:]) for row in self.store.db.execute(query, (but, most))]

    def export_time(self) -> int:
        """Seconds since 1970, and later than any given before, so that Anki takes each update."""
        with self.store.writing():
            seconds: int = max(self.now().time // 1000, self.store.state.get("exported", 0) + 1)
            self.store.state.put("exported", seconds)
        return seconds


def _tags(lists: Iterable[str]) -> list[str]:
    return sorted({tag for tags in lists for tag in tags.split("\n") if tag})


# For those who must neither wait for the database nor change it. Failing that, they get nothing.


def _peek(settings: Settings, query: str) -> list[Any]:
    try:
        with closing(read_only(settings.database, patience=0.1)) as db:
            return db.execute(query).fetchall()
    except sqlite3.Error:
        return []


def indexed_decks(settings: Settings) -> dict[Path, str]:
    """Each deck file's id, as of the last launch."""
    return {Path(path): deck for path, deck in _peek(settings, "SELECT path, deck FROM files")}


def indexed_tags(settings: Settings) -> list[str]:
    return _tags(tags for (tags,) in _peek(settings, _TAGS))


def indexed_topics(settings: Settings) -> list[TopicId]:
    return list(map(TopicId._make, _peek(settings, "SELECT deck, id FROM topics")))


def remembered_paths(settings: Settings) -> list[Path]:
    """The decks that were once named by path. Creates no database where there is none."""
    if not settings.database.exists():
        return []
    with closing(Library(settings)) as library:
        return library.remembered_paths()
