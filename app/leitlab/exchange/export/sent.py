"""The notes that earlier packages held, and which entry each of them is now.

Anki knows a note by its guid alone, so an edited entry must go out under the guid that it had.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from leitlab.cards.model import Card
from leitlab.errors import LeitlabError
from leitlab.library import Wording
from leitlab.library import is_correction as is_respelling

# It lies among the decks, so that it goes wherever they are copied.
FILE_NAME = ".exported.json"
LAST_GAP = 500  # Anki makes no card for a higher cloze number

_GAP_MARKS = re.compile(r"\{\{[cC][\d, ]+::|\}\}")
_COMMON = 20  # a word in more new entries than this is no clue to which of them is meant
_CANDIDATES = 4

Gaps = list[tuple[int, str]]  # each number of a cloze, with what it hides


class Version(NamedTuple):
    """An entry as it is now, or as it was sent. The file holds these fields, in this order."""

    key: int  # from which the note's guid is made
    deck: str
    entry: str
    question: str  # of a cloze: its whole text
    answer: str  # of a cloze: empty
    gaps: Gaps | None


def cloze_version(key: int, deck: str, cards: list[Card]) -> Version:
    gaps = [(int(card.variant[1:]), card.answer) for card in cards]
    return Version(key, deck, cards[0].entry, _GAP_MARKS.sub("", cards[0].cloze), "", gaps)


def read_sent(path: Path) -> list[Version]:
    """The most recently sent come last."""
    try:
        columns = json.loads(path.read_bytes())
        return list(map(Version, *(columns[name] for name in Version._fields)))
    except FileNotFoundError:
        return []
    except (OSError, ValueError, TypeError, KeyError) as error:
        raise LeitlabError(
            f"{path}, the record of earlier exports, cannot be read ({error}). Restore it, or "
            "delete it: Anki may then take a card that you have edited for a new one."
        ) from error


def sent_bytes(earlier: list[Version], latest: list[Version]) -> bytes:
    replaced = {version.key for version in latest} if earlier else ()
    versions = [version for version in earlier if version.key not in replaced] + latest
    columns = dict(zip(Version._fields, zip(*versions, strict=True), strict=True))
    return json.dumps(columns, check_circular=False).encode()


# What two versions must share to be one note, the surest first. The text counts for more than the
# id, as ids may be renumbered. A card and a cloze are never one note: their types differ in Anki.
_RULES: tuple[Callable[[Version], Hashable], ...] = (
    attrgetter("deck", "entry", "question", "answer"),
    lambda version: (version.deck, version.question, version.answer, not version.gaps),
    lambda version: (version.deck, version.entry, not version.gaps),
    lambda version: (version.key, not version.gaps),
    lambda version: (version.question, version.answer, not version.gaps),
)


def pair_up(sent: list[Version], present: list[Version]) -> dict[int, Version]:
    """By its place in `present`, the version of each entry that was sent. None is used twice."""
    pairs: dict[int, Version] = {}
    left = dict(enumerate(present))
    for shared in _RULES:
        if not (sent and left):
            return pairs
        known = dict(zip(map(shared, sent), sent, strict=True))
        for place, version in left.items():
            if earlier := known.pop(shared(version), None):
                pairs[place] = earlier
        if len(pairs) == len(present):
            return pairs
        used = {version.key for version in pairs.values()}
        sent = [version for version in sent if version.key not in used]
        left = {place: version for place, version in left.items() if place not in pairs}
    likely = list(_corrections(sent, left)) if sent else []
    places, keys = Counter(place for place, _ in likely), Counter(old.key for _, old in likely)
    return pairs | {place: old for place, old in likely if places[place] == keys[old.key] == 1}


def _corrections(sent: list[Version], left: dict[int, Version]) -> Iterator[tuple[int, Version]]:
    """Each sent version is compared only with the few in its deck that share most rare words."""
    with_word = defaultdict(list)
    decks = {version.deck for version in sent}
    for place, version in left.items():
        if version.deck in decks:
            for word in _clues(version):
                with_word[version.deck, word].append(place)
    for old in sent if with_word else ():
        found = (with_word.get((old.deck, word), ()) for word in _clues(old))
        shared = Counter(place for places in found if len(places) <= _COMMON for place in places)
        for place, _ in shared.most_common(_CANDIDATES):
            if is_correction(old, left[place]):
                yield place, old


def _clues(version: Version) -> list[str]:
    """Its words, and its two ends, of which a slip in unspaced text leaves one."""
    text = f"{version.question} {version.answer}".strip()
    return list(dict.fromkeys([*text.split(), text[:3], text[-3:]]))


def is_correction(old: Version, new: Version) -> bool:
    before, after = (Wording("", "", "", each.question, each.answer) for each in (old, new))
    return bool(old.gaps) == bool(new.gaps) and is_respelling(before, after)


def renumbered(gaps: Gaps, sent: Gaps | None = None) -> Gaps:
    numbers = gap_numbers(gaps, sent)
    return [(numbers[number], hidden) for number, hidden in gaps]


def gap_numbers(gaps: Gaps, sent: Gaps | None = None) -> dict[int, int]:
    """Anki's number for each of ours. A gap keeps the one that it was sent with."""
    earlier = {number: hidden for number, hidden in sent or () if number <= LAST_GAP}
    numbers = {n: n for n, hidden in gaps if earlier.get(n) == hidden}
    free = {n: hidden for n, hidden in earlier.items() if n not in numbers}
    for number, hidden in gaps:
        if number not in numbers and (same := [n for n in free if free[n] == hidden]):
            numbers[number] = same[0]
            del free[same[0]]
    taken = set(numbers.values())
    numbers |= {n: n for n, _ in gaps if n not in numbers and n not in taken and n <= LAST_GAP}
    taken.update(numbers.values())
    unused = (n for n in range(1, LAST_GAP + 1) if n not in taken)
    return numbers | {n: next(unused) for n, _ in gaps if n not in numbers}
