"""A library whose decks and clock a test controls."""

import random
from datetime import UTC, datetime, timedelta

from leitlab.leitner import Grade
from leitlab.library import Library, Selection
from leitlab.library.search import search
from leitlab.settings import load_settings
from leitlab.study.policies import Cram, Study
from leitlab.study.session import Session


def numbered(count, prefix="q", **keys):
    extra = "".join(f"  {key}: {value}\n" for key, value in keys.items())
    return "".join(f"- question: {prefix}{n}\n  answer: a{n}\n{extra}" for n in range(count))


class World:
    def __init__(self, home):
        self.home = home
        self.now = datetime(2030, 3, 1, 12, tzinfo=UTC)
        self.opened = []

    def write(self, name, text):
        path = self.home / "decks" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return path

    def remove(self, name):
        (self.home / "decks" / f"{name}.yaml").unlink()

    def configure(self, text):
        (self.home / "config.yaml").write_text(text, "utf-8")

    def wait(self, **time):
        self.now += timedelta(**time)

    def open(self):
        """A fresh launch."""
        library = Library(load_settings(), lambda: self.now)
        self.opened.append(library)
        library.refresh()
        return library

    def session(self, *decks, tags=(), cram=False):
        return Session(
            (Cram if cram else Study)(self.open(), Selection(decks, tags)), random.Random(0)
        )

    def study(self, *decks, grade=Grade.GOOD, **options):
        """Answers every card of a session, and returns their questions in order."""
        session = self.session(*decks, **options)
        asked = []
        while session.current:
            asked.append(session.current.card.question)
            session.answer(grade)
        return asked

    def item(self, question):
        return next(item for item in search(self.open(), "") if item.card.question == question)

    def boxes(self, *decks):
        items = search(self.open(), "", decks)
        return {item.card.question: item.standing.box for item in items}

    def rebuild(self):
        """Throws the caches away, so that the next launch has only the log and the decks."""
        store = self.open().store
        with store.writing():
            store.state.put("caches", None)

    def close(self):
        for library in self.opened:
            library.close()


def course(*topics, cards=2, card="answer: x", steps=1):
    """A deck of topics, each given as "id" or "id, other: keys", with cards "id 0", "id 1" ..."""
    ids = [topic.partition(",")[0] for topic in topics]
    lesson = f", lesson: [{', '.join(['{say: Look.}'] * steps)}]" if steps else ""
    lines = ["topics:"]
    lines += [
        f"- {{id: {topic}, title: About {name}{lesson}}}"
        for name, topic in zip(ids, topics, strict=True)
    ]
    # Against the topics' order, which must not come from that of the cards.
    lines += ["cards:"]
    lines += [
        f"- {{question: {name} {n}, topic: {name}, {card}}}"
        for name in reversed(ids)
        for n in range(cards)
    ]
    return "\n".join(lines) + "\n"
