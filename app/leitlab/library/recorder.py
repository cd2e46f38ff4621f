"""Every change of progress: it is logged, and the caches follow in the same transaction."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence

from leitlab.leitner import Grade, How, Schedule, Standing
from leitlab.library import boxes, histories, index, log
from leitlab.library.index import Notify
from leitlab.library.log import BY_HAND, Event, Kind
from leitlab.library.model import Change, Item, Moment, Text, Wording
from leitlab.library.store import CACHES, Store
from leitlab.status import OnStatus, no_status


class Recorder:
    """Its methods run inside a transaction."""

    def __init__(self, store: Store, schedule: Schedule, now: Callable[[], Moment]) -> None:
        self._store, self._schedule, self._now = store, schedule, now

    # What the learner does

    def answer(self, item: Item, grade: Grade, how: How | None) -> Change:
        """The answer is to the text that was shown, whatever has become of the card since."""
        store, now, wording = self._store, self._now(), item.wording
        _, indexed, state = next(boxes.present(store, [item.key]), (0, None, boxes.State()))
        is_current = indexed == wording
        [key] = histories.begin(store, now, [(wording, item.key if is_current else None)])
        standing = state.standing if is_current else item.standing
        how = how or standing.timing(now.day)
        event = Event(key, Kind.ANSWER, grade, how, standing.moved_day)
        change = log.append(store, now, [event])
        if is_current:
            boxes.save_all(store, {item.key: self._after(state, event, now)})
        else:
            self.catch_up([key])
        return change

    def apply(self, events: Mapping[int, Event]) -> Change:
        """Logs each card's event, if that changes the card."""
        store, now, changed, states = self._store, self._now(), [], {}
        for card, wording, before in boxes.present(store, events):
            if (state := self._after(before, events[card], now)).standing != before.standing:
                states[card] = state
                changed.append((wording, card))
        boxes.save_all(store, states)
        keys = histories.begin(store, now, changed)
        logged = [Event(key, *events[c][1:]) for key, (_, c) in zip(keys, changed, strict=True)]
        return log.append(store, now, logged)

    def undo(self, change: Change, on_status: OnStatus = no_status) -> None:
        log.append(self._store, self._now(), log.undo_events(change))
        self.catch_up({event.key for event in change}, on_status)

    def give(self, pairs: Sequence[tuple[Item, Item]]) -> Change:
        """Joins each history that is kept aside to a card's own, never leaving it worse off."""
        store, now = self._store, self._now()
        ends = [(source.wording, target.wording) for source, target in pairs]
        change = histories.link(store, now, ends, BY_HAND)
        self.catch_up([event.key for event in change])
        own = {target.key: target.standing for _, target in pairs}
        events = [
            event
            for card, wording, state in boxes.present(store, own)
            for event in _given_back(wording, own[card], state.standing)
        ]
        change += log.append(store, now, events)
        boxes.replay(store, own, self._schedule)
        return change

    def _after(self, state: boxes.State, event: Event, now: Moment) -> boxes.State:
        logged = (0, now.day, event.kind, event.grade or 0, event.how or "", None, event.data or "")
        return boxes.state_after(state, [logged], self._schedule)

    # What comes from elsewhere: events, decks and settings

    def catch_up(self, keys: Collection[int], on_status: OnStatus = no_status) -> None:
        """After events of any kind were logged under `keys`."""
        from leitlab.library import assignment  # 3 ms, which most launches can do without

        store = self._store
        reassigned = histories.read_keys(store, keys) | assignment.assign(store, self._now(), keys)
        if reassigned:
            self._new_edition()
        boxes.replay(store, reassigned | histories.holders(store, keys), self._schedule, on_status)

    def reindex(
        self, found: index.Survey, notify: Notify, edited: Mapping[Text, Wording] = {}
    ) -> None:
        """`edited` is what is known of the edit beforehand."""
        from leitlab.library import assignment, edits

        store = self._store
        edit = index.update(store, found)
        if keys := assignment.touched_by(store, edit):
            edited = {**edits.edited_texts(edit.left, edit.came, edit.removed_decks), **edited}
        del edit  # to make room
        reassigned = assignment.assign(store, self._now(), keys, edited)
        self._new_edition()
        self._replay(reassigned, notify)

    def has_caches(self) -> bool:
        return bool(self._store.state.get("caches") == CACHES)

    def rebuild(self, survey: Callable[[], index.Survey], notify: Notify) -> index.Survey:
        """Makes every cache afresh, from the log and the decks."""
        store = self._store
        before = index.clear(store)
        histories.read_keys(store, store.column("SELECT DISTINCT card FROM events"))
        found = survey()
        self.reindex(found, notify, index.read_differently(before, found))
        store.state.put("caches", CACHES)
        store.state.put("box rule", self._rule())
        return found

    def follows_schedule(self) -> bool:
        return bool(self._store.state.get("box rule") == self._rule())

    def follow_schedule(self, notify: Notify) -> None:
        store, schedule = self._store, self._schedule
        days, on_miss = store.state.get("box rule") or ([], None)
        if (len(days), on_miss) == (schedule.boxes, schedule.on_miss):
            cards = boxes.follow_intervals(store, schedule)
        else:
            cards = store.column("SELECT DISTINCT card FROM histories WHERE card NOT NULL")
        self._replay(cards, notify)
        store.state.put("box rule", self._rule())
        self._new_edition()

    def _rule(self) -> list[object]:
        schedule = self._schedule
        return [[schedule.days(box + 1) for box in range(schedule.boxes)], schedule.on_miss]

    def _replay(self, cards: Collection[int], notify: Notify) -> None:
        if len(cards) > 10_000:
            notify(f"Replaying the history of {len(cards):,} cards ...")
        boxes.replay(self._store, cards, self._schedule)

    def _new_edition(self) -> None:
        """Tells searches that more has changed than new events show."""
        self._store.state.put("edition", self._store.state.get("edition", 0) + 1)


def _given_back(wording: Wording, own: Standing, joined: Standing) -> Iterable[Event]:
    """What gives a card back whatever the joined history took from it."""
    if joined.box < own.box:
        yield log.set_event(wording.key, own.box, own.due)
    if own.suspended and not joined.suspended:
        yield Event(wording.key, Kind.SUSPEND)
