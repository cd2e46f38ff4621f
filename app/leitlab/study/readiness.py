"""How ready the learner is for the remembered exam, topic by topic."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from leitlab.library import Library, TopicId
from leitlab.library.subdecks import in_short
from leitlab.study.exam_date import ExamDate
from leitlab.study.topics import Course, known_box


class Readiness(NamedTuple):
    title: str
    cards: int  # not counting the suspended
    seen: int
    known: int

    @property
    def percent(self) -> int:
        """Rounded down, so that 100 means every card."""
        return 100 * self.known // max(1, self.cards)


def readiness(
    library: Library, decks: list[str], left_out: Container[TopicId] = ()
) -> list[Readiness]:
    """The decks' topics in teaching order, and then each deck's cards that have no topic."""
    course, tallies, known = Course(library), library.tallies(), known_box(library)
    rest = {deck: tallies[deck].copy() for deck in decks}
    rows, taught = [], set()

    def row(title: str, held: Counter[int]) -> Readiness:
        counts = (sum(n for box, n in held.items() if box >= least) for least in (0, 1, known))
        return Readiness(title, *counts)

    for topic in course.topics:
        if topic.deck in rest:
            held = Counter(dict(enumerate(course.progress(topic.key).boxes)))
            if topic.key not in left_out:
                rows.append(row(topic.title, held))
            rest[topic.deck] -= held
            taught.add(topic.deck)
    for deck, held in rest.items():
        name = library.decks[deck].name
        rows.append(row(f"The rest of {name}" if deck in taught else name, held))
    return [each for each in rows if each.cards]


def overall(rows: list[Readiness]) -> Readiness:
    cards, seen = sum(row.cards for row in rows), sum(row.seen for row in rows)
    return Readiness("In all", cards, seen, sum(row.known for row in rows))


def subject(library: Library, exam: ExamDate) -> str:
    """The exam's decks, in a few words."""
    names = (library.decks[deck].name if deck in library.decks else deck for deck in exam.decks)
    return in_short(names) or "all decks"
