"""A later edition of an installed deck: the author's new text, with the learner's edits in it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from leitlab.cards.model import Card, Deck, canonical
from leitlab.cards.reader import parse_deck
from leitlab.errors import LeitlabError
from leitlab.exchange.file_names import digest
from leitlab.exchange.ledger import fingerprints
from leitlab.exchange.merging import Verdict, count, verdict
from leitlab.exchange.packs.outline import (
    Outline,
    comments_in,
    outline_of,
    spelt_out,
    text_of,
    with_comments,
)
from leitlab.exchange.report import DeckReport
from leitlab.library import Wording
from leitlab.library.edits import corrections

_OURS, _THEIRS = 0, 1


class Copy(NamedTuple):
    """One side's text of a deck."""

    text: str
    deck: Deck
    outline: Outline
    marks: dict[str, str]  # of what each part says

    @classmethod
    def of(cls, text: str, deck: Deck, outline: Outline | None = None) -> "Copy":
        outline = outline or outline_of(text, deck)
        marks = {key: part.mark for key, part in outline.items() if part.mark}
        return cls(text, deck, outline, marks | fingerprints(deck.cards))


def is_card(key: str) -> bool:
    return key.startswith(("id:", "text:"))


def parts_needed(deck: Deck, keys: Collection[str]) -> set[str]:
    """The topics and examples that some parts of a deck cannot do without."""
    cards = [card for card in deck.cards if card.entry in keys]
    topics = {topic.id: topic for topic in deck.topics}
    pending = [card.topic for card in cards] + [name for name in topics if f"topic:{name}" in keys]
    examples, needed = [card.example for card in cards], set()
    while pending:
        if topic := topics.pop(pending.pop(), None):
            needed.add(f"topic:{topic.id}")
            pending += topic.needs
            examples += [step.example for step in topic.lesson]
    return needed | {f"example:{example.get('name')}" for example in examples if example}


def merged(
    ours: Copy,
    theirs: Copy,
    base: dict[str, str],
    authors_comments: Collection[str],
    withheld: Mapping[str, str] | None,
    only: Collection[str] | None,
    report: DeckReport,
) -> tuple[str, Deck]:
    """Brings `base`, the marks of what was last imported, up to date too.

    Of an older edition, `only` some parts are taken, and nothing is dropped.
    """
    sides = _Comparison(ours, theirs, base, report).sides(withheld, only)
    own = [c for c in comments_in(ours.text) if digest(c, 4) not in authors_comments]
    if not own and sides == dict.fromkeys(theirs.outline, _THEIRS):
        return theirs.text, theirs.deck
    wanted = sorted((ours, theirs)[side].marks[key] for key, side in sides.items() if is_card(key))
    outlines = [ours.outline, theirs.outline]
    for attempt in (None, _OURS, _THEIRS):
        if attempt is not None:  # an alias has lost its anchor, or means something else now
            copy = (ours, theirs)[attempt]
            outlines[attempt] = spelt_out(copy.text, copy.deck)
        outline = {key: outlines[side][key] for key, side in sides.items() if key in outlines[side]}
        text = text_of(_with_own_comments(outline, own, ours.outline))
        deck = parse_deck(text, str(report.path))
        if not deck.faults and sorted(fingerprints(deck.cards).values()) == wanted:
            return text, deck
    cause = deck.faults[0].message if deck.faults else "A card would not read as it was meant."
    raise LeitlabError(
        f"Your edits to {report.path} do not fit the new edition, so nothing was imported. {cause} "
        "Undo that edit, or install the edition beside yours with --deck NAME."
    )


class _Comparison:
    def __init__(self, ours: Copy, theirs: Copy, base: dict[str, str], report: DeckReport) -> None:
        self._ours, self._theirs, self._base, self._report = ours, theirs, base, report
        cards = [*ours.deck.cards, *theirs.deck.cards]
        self._questions = {card.entry: card.question for card in reversed(cards)}
        self._sizes = Counter(card.entry for card in theirs.deck.cards)
        self._only_ours = {key: m for key, m in ours.marks.items() if key not in theirs.outline}
        # A card without an id changes its entry when another that asks the same comes or goes.
        self._moved = {mark: key for key, mark in self._only_ours.items() if is_card(key)}

    def sides(
        self, withheld: Mapping[str, str] | None, only: Collection[str] | None
    ) -> dict[str, int]:
        """Whose text each part of the result has, in the result's order."""
        ours, theirs = self._ours, self._theirs
        chosen: dict[str, int | None]
        if only is None:
            conflicts = self._follow_renamed(withheld or {})
            chosen = {key: None if key in conflicts else self._side(key) for key in theirs.outline}
            stay = {*conflicts.values(), *(self._maybe_reworded() if withheld else ())}
            stay |= {k for k in self._only_ours if k not in stay and self._stays(k, withheld)}
        else:
            chosen = {key: _OURS if key in ours.outline else None for key in theirs.outline}
            chosen |= {key: self._side(key) for key in only}
            chosen |= {theirs.outline[key].section: _THEIRS for key in only}
            stay = set(self._only_ours)
        # A topic or example that one side removed is still there if the other's cards need it.
        from_us = stay | {key for key, side in chosen.items() if side == _OURS}
        stay |= parts_needed(ours.deck, from_us) & self._only_ours.keys()
        from_them = {key for key, side in chosen.items() if side == _THEIRS}
        chosen |= {
            k: _THEIRS for k in parts_needed(theirs.deck, from_them) if chosen.get(k, 0) is None
        }
        for key in self._only_ours:
            if key not in stay:
                self._report.dropped.append(self._name(key))
                del self._base[key]
        sides = {key: side for key, side in chosen.items() if side is not None}
        stay |= {ours.outline[key].section for key in stay} - {""} - sides.keys()
        return _interleaved(sides, stay, ours.outline)

    def _follow_renamed(self, withheld: Mapping[str, str]) -> dict[str, str]:
        """Finds the cards whose entry the author changed, by another id or a corrected question.

        Gives those that the learner has edited too, as the new entry and the old.
        """
        ours, theirs, base = self._ours, self._theirs, self._base
        present = set(theirs.marks.values())
        left = {
            card.entry: card
            for card in reversed(ours.deck.cards)
            if card.entry in self._only_ours
            and card.entry in base
            and present.isdisjoint((base[card.entry], ours.marks[card.entry]))
            and digest(card.entry, 6) not in withheld
        }
        came = {
            card.entry: card
            for card in reversed(theirs.deck.cards)
            if card.entry not in ours.marks
            and card.entry not in base
            and theirs.marks[card.entry] not in self._moved
        }
        conflicts = {}
        for old, new in _same_cards(left, came):
            if ours.marks[old] == base[old]:
                base[new] = base[old]
                self._moved[base[old]] = old
            else:
                conflicts[new] = old
                self._report.conflicts.append(self._name(old))
        return conflicts

    def _name(self, key: str) -> str:
        return self._questions.get(key) or "the {} '{}'".format(*key.split(":", 1))

    def _side(self, key: str) -> int | None:
        """For a part of the new edition. None if the learner has removed it."""
        if (new := self._theirs.marks.get(key)) is None:
            return _THEIRS
        mine, last, report = self._ours.marks.get(key), self._base.get(key), self._report
        if mine is None and (twin := self._moved.pop(new, "") or self._moved.pop(last or "", "")):
            mine = self._only_ours.pop(twin)
            self._base.pop(twin, None)
        found = verdict(mine, last, new)
        if is_card(key):
            count(found, report)
        elif found in (Verdict.ADDED, Verdict.UPDATED) and not key.startswith("key:"):
            report.revised.append(self._name(key))
        if found is Verdict.DELETED:
            report.deleted.append(self._name(key))
            report.cards -= self._sizes[key]
            return None
        is_edited = mine not in (None, last, new)
        if found is Verdict.CONFLICT:
            report.conflicts.append(self._name(key))
        else:
            self._base[key] = new
            report.own += [self._name(key)] * is_edited
        return _OURS if is_edited else _THEIRS

    def _maybe_reworded(self) -> set[str]:
        """The author's cards that a part cannot speak for, as it has none of their tags or topic.

        Without an id, a reworded card that was held back looks just like a dropped one.
        """
        cards = self._theirs.deck.cards
        topics, tags = {card.topic for card in cards} - {""}, {t for c in cards for t in c.tags}
        return {
            card.entry
            for card in self._ours.deck.cards
            if card.entry in self._only_ours and card.entry in self._base
            if not card.id and card.topic not in topics and tags.isdisjoint(card.tags)
        }

    def _stays(self, key: str, withheld: Mapping[str, str] | None) -> bool:
        """For a part that the new edition lacks."""
        if key not in self._base:
            self._report.own.append(self._name(key))
        elif withheld is None or (is_card(key) and digest(key, 6) not in withheld):
            if self._only_ours[key] == self._base[key]:
                return False
            self._report.kept.append(self._name(key))
        return True


def _same_cards(left: dict[str, Card], came: dict[str, Card]) -> list[tuple[str, str]]:
    """The entries of those that ask the same, or nearly."""
    was, now = (
        {canonical(card.question).casefold(): entry for entry, card in cards.items()}
        for cards in (left, came)
    )
    found = {was[question]: entry for question, entry in now.items() if question in was}
    paired = {*found, *found.values()}
    before, after = (
        [Wording("", e, "", c.question, c.answer) for e, c in cards.items() if e not in paired]
        for cards in (left, came)
    )
    return [*found.items(), *((old.id, new.id) for old, new in corrections(before, after))]


def _interleaved(sides: dict[str, int], stay: set[str], ours: Outline) -> dict[str, int]:
    """Each part that only the learner has follows the one that it followed."""
    following = defaultdict(list)
    last = next(iter(sides))
    for key in ours:
        if key in stay:
            following[last].append(key)
        elif key in sides:
            last = key
    return {each: sides.get(each, _OURS) for key in sides for each in (key, *following[key])}


def _with_own_comments(outline: Outline, comments: list[str], ours: Outline) -> Outline:
    """The learner's comments outlast the part that they were in."""
    placed = dict.fromkeys(comments, False)
    lost = defaultdict(list)
    for key, part in ours.items():
        for line in part.text.split("\n") if "#" in part.text else ():
            tails = (line[at:].rstrip() for at, sign in enumerate(line) if sign == "#")
            if comment := next((tail for tail in tails if tail in placed), None):
                placed[comment] = True
                if key not in outline or comment not in outline[key].text:
                    lost[key].append(comment)
    lost[""] = [comment for comment, is_placed in placed.items() if not is_placed]
    return with_comments(outline, lost)
