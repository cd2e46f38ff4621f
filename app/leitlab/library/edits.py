"""What one edit of the decks made of the cards that it reworded or moved. In doubt, nothing."""

import heapq
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from operator import attrgetter
from typing import TypeVar

from leitlab.library.model import EditedCard, Text, Wording

_LONGEST = 2000  # characters compared; the comparison's time grows with their square
_COMMON = 50  # a word in more new cards than this is no clue to which of them is meant
_SHORTLIST = 4
_SAMPLE = 30  # cards of a removed deck that are looked for, to tell whether it was renamed
_WORD = re.compile(r"\w+|[^\w\s.,;:!?'\"`’\\]")  # an escape's backslash is no word
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3})(\w[^*]*)\1(?![\w*])")
_VERDICTS = {"yes", "no", "true", "false"}
_NEGATIONS = {"not", "no", "never", "non", "t", "cannot", "without", "except"}

T = TypeVar("T")


Worded = Wording | EditedCard
W = TypeVar("W", Wording, EditedCard)
Pair = tuple[EditedCard, EditedCard]


def text_of(card: Worded) -> Text:
    return Text(card.deck, card.question, card.answer)


def is_numbered(card_id: str) -> bool:
    """An id such as 7 or q7 is handed to another card whenever the deck is renumbered."""
    return card_id[-1:].isdecimal()


def edited_texts(
    left: list[EditedCard], came: list[EditedCard], removed_decks: Collection[str]
) -> dict[Text, Wording]:
    """Pairs the cards that an edit took away with those that it brought."""
    if not (left and came):
        return {}
    renamed = _renamed_decks(left, came, removed_decks)
    origin = {old._replace(deck=renamed.get(old.deck, old.deck)): text_of(old) for old in left}
    left, edited, renumbered = list(origin), {}, set[str]()

    def same(signature: Callable[[EditedCard], Hashable]) -> Iterator[Pair]:
        olds, news = _grouped(left, signature), _grouped(came, signature)
        for shared in olds.keys() & news.keys():
            if len(olds[shared]) == len(news[shared]) == 1:
                yield olds[shared][0], news[shared][0]

    def take(found: Iterable[Pair]) -> None:
        nonlocal left, came
        pairs = dict(found)
        edited.update({origin[old]: Wording(*new[:-1]) for old, new in pairs.items()})
        renumbered.update(new.deck for old, new in pairs.items() if _is_renumbered(old, new))
        taken = set(pairs.values())
        left, came = [c for c in left if c not in pairs], [c for c in came if c not in taken]

    def by_place(cards: Callable[[EditedCard, EditedCard], bool]) -> None:
        """Gaps are known by what they hide, and only then by their numbers."""
        take(pair for pair in same(attrgetter("deck", "entry", "answer")) if cards(*pair))
        places = same(attrgetter("deck", "entry", "variant"))
        take(pair for pair in places if cards(*pair) and not is_another_gap(*pair))

    def keeps_its_number(old: EditedCard, new: EditedCard) -> bool:
        shares_a_word = {*words(f"{old.question} {old.answer}")} & {
            *words(f"{new.question} {new.answer}")
        }
        return old.deck not in renumbered and bool(shares_a_word or not old.id.isdecimal())

    take(same(text_of))
    take(same(attrgetter("question", "answer")))  # moved
    kept = {text_of(old)[1:] for old in left} & {text_of(new)[1:] for new in came}
    left, came = ([c for c in cards if text_of(c)[1:] not in kept] for cards in (left, came))
    by_place(lambda old, new: not is_numbered(old.id))
    take(same(attrgetter("deck", "question", "variant")))
    take(corrections(left, came))
    by_place(keeps_its_number)
    take(  # moved to another deck and corrected at once. Two decks may well both have a card 1
        (old, new)
        for old, new in same(lambda card: (card.id, card.variant))
        if old.id and is_correction(old, new)
    )
    return edited


def _is_renumbered(old: EditedCard, new: EditedCard) -> bool:
    return old.deck == new.deck and is_numbered(old.id) and old.id != new.id


def _grouped(
    cards: Iterable[EditedCard], signature: Callable[[EditedCard], T]
) -> dict[T, list[EditedCard]]:
    groups = defaultdict(list)
    for card in cards:
        groups[signature(card)].append(card)
    return groups


def _renamed_decks(
    left: list[EditedCard], came: list[EditedCard], removed: Collection[str]
) -> dict[str, str]:
    """Each removed deck's new id: that of the deck which got most of its cards."""
    renamed = {}
    by_deck = _grouped(came, lambda card: card.deck) if removed else {}
    clues = (
        {side: new.deck for new in came for side in (new.question, new.answer)} if removed else {}
    )
    for deck, olds in _grouped((c for c in left if c.deck in removed), lambda c: c.deck).items():
        sample = olds[:: len(olds) // _SAMPLE + 1]
        votes = Counter(clues.get(old.question) or clues.get(old.answer) for old in sample)
        if successor := max(filter(None, votes), key=votes.__getitem__, default=None):
            sides = {side for old in sample for side in (old.question, old.answer)}
            near = [new for new in by_deck[successor] if {new.question, new.answer} & sides]
            pairs = _shortlisted([old._replace(deck=successor) for old in sample], near)
            if 2 * len({old for old, new in pairs if is_correction(old, new)}) >= len(sample):
                renamed[deck] = successor
    return renamed


def corrections(left: list[W], came: list[W]) -> list[tuple[W, W]]:
    """Pairs of one deck that differ in spelling, each less than half as much as any rival."""
    likely: dict[tuple[W, W], float] = {
        (old, new): distance(old, new)
        for old, new in _shortlisted(left, came)
        if is_correction(old, new)
    }
    distances: dict[W, list[float]] = defaultdict(list)
    for (old, new), apart in likely.items():
        distances[old].append(apart)
        distances[new].append(apart)
    return [
        (old, new)
        for (old, new), apart in likely.items()
        if sum(other <= 2 * apart for other in distances[old] + distances[new]) == 2
    ]


def _shortlisted(left: list[W], came: list[W]) -> Iterator[tuple[W, W]]:
    """For each old card, the few new ones of its deck that share most rare words with it."""

    def clues(card: W) -> set[tuple[str, str]]:
        found = card.question, card.answer, *words(f"{card.question} {card.answer}")
        return {(card.deck, clue) for clue in found}

    decks = {old.deck for old in left}
    with_clue = defaultdict(list)
    for new in came:
        for clue in clues(new) if new.deck in decks else ():
            with_clue[clue].append(new)
    for old in left if with_clue else ():
        shared: dict[W, float] = defaultdict(float)
        for clue in sorted(clues(old)):
            if len(news := with_clue.get(clue, [])) <= _COMMON:
                for new in news:
                    shared[new] += 1 / len(news)
        for new in heapq.nlargest(_SHORTLIST, shared, key=lambda new: (shared[new], new)):
            yield old, new


def words(text: str) -> list[str]:
    return _WORD.findall(_EMPHASIS.sub(r"\2", text[:_LONGEST]).casefold())


def _similarity(a: str, b: str) -> float:
    return 1.0 if a == b else SequenceMatcher(None, a[:_LONGEST], b[:_LONGEST]).ratio()


def distance(old: Worded, new: Worded) -> float:
    return 2 - _similarity(old.question, new.question) - _similarity(old.answer, new.answer)


def is_correction(old: Worded, new: Worded) -> bool:
    """Whether only spelling differs. While one side stays, the other may gain or lose words too.

    Letters alone would mislead: "formula of precision" and "formula of recall" share most of
    theirs. So changed words must be misspellings of each other, and numbers must stay.
    """
    if words(old.answer) == words(new.answer):
        if set(words(old.answer)) <= _VERDICTS:  # which many cards share
            return _is_respelt(old.question, new.question, slip_in=5)
        return _is_respelt(old.question, new.question, slip_in=2, may_add=True)
    if words(old.question) == words(new.question):
        return _is_respelt(old.answer, new.answer, slip_in=2, may_add=True)
    return _is_respelt(old.question, new.question, 6) and _is_respelt(old.answer, new.answer, 6)


def _is_respelt(a: str, b: str, slip_in: int, may_add: bool = False) -> bool:
    """`slip_in` is the length from which a word may have a wrong, missing or extra letter."""
    before, after = words(a), words(b)
    changes = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    if {"insert", "delete"} <= {change for change, *_ in changes}:
        return False  # one word has taken the place of another
    for change, i, j, k, m in changes:
        dropped, added = before[i:j], after[k:m]
        if change == "equal":
            continue
        if not all(word.isalpha() for word in dropped + added):
            return False
        if change != "replace":
            if not may_add or _NEGATIONS.intersection(dropped + added):
                return False
        elif len(dropped) != len(added):  # a space was missing, or one too many
            if "".join(dropped) != "".join(added):
                return False
        elif not all(_is_misspelling(*two, slip_in) for two in zip(dropped, added, strict=True)):
            return False
    return 3 * min(len(before), len(after)) >= max(len(before), len(after))


def _is_misspelling(a: str, b: str, slip_in: int) -> bool:
    alike = sum(block.size for block in SequenceMatcher(None, a, b).get_matching_blocks())
    return sorted(a) == sorted(b) or slip_in <= max(len(a), len(b)) <= alike + 1


def is_another_gap(old: Worded, new: Worded) -> bool:
    """Whether a cloze's number now hides another part of its text, as after renumbering."""
    if not old.variant.startswith("c") or old.answer == new.answer:
        return False
    now_shown = new.question.count(old.answer) > old.question.count(old.answer)
    was_shown = old.question.count(new.answer) > new.question.count(new.answer)
    return now_shown or was_shown
