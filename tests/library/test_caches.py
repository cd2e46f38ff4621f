"""Whatever spares itself a rebuild of the caches must leave them just as a rebuild would."""

import random
import re

import pytest

from leitlab.authoring import tidying
from leitlab.authoring.editing import add_card
from leitlab.errors import LeitlabError
from leitlab.leitner import Grade, How
from leitlab.library import Library, boxes, index, rows
from leitlab.library.imported import Past

DAY = 86_400_000  # ms
ENTRIES = (
    "- question: Q@\n  answer: A@\n",
    "- id: c@\n  question: Q@\n  answer: A@\n  reverse: true\n",
    "- cloze: '{{c1::a}} and {{c2::b}} @'\n  tags: [x]\n",
    "- question: Twin\n  answer: A@\n",
)


def reopened(world):
    if world.library:
        world.library.close()
    world.library = None
    return world.open()


def caches(library):
    tables = ("cards", "answers", "tallies WHERE cards", "topics", "sqlite_schema")
    columns = {"sqlite_schema": "name, sql"}
    query = library.store.db.execute
    return {t: set(query(f"SELECT {columns.get(t, '*')} FROM {t}")) for t in tables}


def studied(world, rng):
    for deck in "ab":
        entries = rng.choices(ENTRIES, (9, 3, 3, 1), k=25)
        text = "".join(entry.replace("@", f"{deck}{n}") for n, entry in enumerate(entries))
        world.write(deck, text)
    library = world.open()
    for item in library.cards()[::2]:
        library.answer(item, Grade.GOOD)
    return library


def act(world, rng, step):
    library = world.open()
    today, now = library.now().day, library.now().time
    items = rng.sample(library.cards(), rng.choice([1, 1, 2, 6]))
    keys = [item.key for item in items]
    match rng.randrange(11):
        case 0:
            fields = {"question": rng.choice(["Twin", f"New {step}"]), "answer": f"B{step}"}
            add_card(library, rng.choice("ab"), fields | rng.choice([{}, {"reverse": True}]))
        case 1:
            tidying.delete(library, items[:2])
        case 2:
            tidying.retag(library, items, [f"t{step}"], ["x"])
        case 3:
            tidying.move(library, items, rng.choice("ab"))
        case 4:
            if name := library.remembered_rewrite():
                tidying.undo(library, name)
        case 5:
            world.configure(f"pace: {rng.choice([0.3, 1, 1.5, 4])}")
            reopened(world)
        case 6:
            reviews = [(now - ago * DAY, rng.randint(1, 4), "due") for ago in (9, 4, 1)]
            past = Past(reviews[: rng.randrange(4)], rng.choice([None, 0, 9]), today + 2, False, 0)
            library.take_in(dict.fromkeys(keys, past), lambda done, total: None)
        case 7:
            change = rng.choice([Library.suspend, Library.unsuspend, Library.reset])(library, keys)
            library.undo(change[: rng.randrange(2)])
        case 8:
            library.place({key: (rng.randrange(5), today + rng.randrange(3)) for key in keys})
        case _:
            for item in items:
                library.answer(item, rng.choice(list(Grade)), rng.choice([None, None, *How]))
    world.wait(days=rng.choice([0, 1, 3]), minutes=1)


@pytest.mark.parametrize("seed", range(3))
def test_edits_imports_and_changes_of_pace_leave_what_a_rebuild_would(machine, monkeypatch, seed):
    world, rng = machine("one"), random.Random(seed)
    monkeypatch.setattr(rows, "_BULK", 4)
    studied(world, rng)
    for step in range(1, 61):
        try:
            act(world, rng, step)
        except LeitlabError as error:
            assert re.search("Twin|asks this|has been changed since", str(error))
        if step % 6 == 0:
            kept = caches(world.open())
            world.rebuild()
            assert caches(world.open()) == kept


@pytest.mark.parametrize(
    "where", [(rows, "count_boxes"), (index, "count_boxes"), (boxes, "replay")]
)
def test_a_crash_in_the_middle_of_bulk_work_is_made_good_at_the_next_launch(
    machine, monkeypatch, where
):
    def crash(*arguments):
        raise SystemExit

    world = machine("one")
    monkeypatch.setattr(rows, "_BULK", 4)
    library = studied(world, random.Random(0))
    before = sorted((item.card.answer, item.standing) for item in library.cards())
    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(*where, crash)
        tidying.move(library, library.cards("a"), "c")
    library = reopened(world)
    assert sorted((item.card.answer, item.standing) for item in library.cards("bc")) == before
    kept = caches(library)
    world.rebuild()
    assert caches(world.open()) == kept
