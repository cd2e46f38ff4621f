import random
from collections import Counter
from itertools import islice

import pytest

from leitlab.authoring.editing import add_card
from leitlab.leitner import Grade
from leitlab.library import SUSPENDED, Library, Selection, rows
from leitlab.library.search import search
from tests.world import numbered


def test_the_tallies_agree_with_the_cards_whatever_happens(world):
    rng = random.Random(0)

    def rewrite(deck):
        cards = [f"- {{question: q{n}, answer: a{n}}}\n" for n in rng.sample(range(12), 8)]
        gaps = rng.choice(["{{c1::Oslo}} is in Norway", "Oslo is in {{c1::Norway}}"])
        world.write(deck, f"{''.join(cards)}- {{id: gap, cloze: '{gaps}'}}")

    rewrite("one")
    library = world.open()
    for _ in range(150):
        item = rng.choice(list(search(library, "")))
        match rng.randrange(6):
            case 0:
                rewrite(rng.choice(["one", "two"]))
                library.refresh()
            case 1:
                change = rng.choice([Library.suspend, Library.unsuspend, Library.reset])
                made = change(library, [item.key])
                if rng.random() < 0.3:
                    library.undo(made)
            case 2:
                library.undo(library.answer(item, Grade.EASY))
            case _:
                library.answer(item, rng.choice(list(Grade)))
                world.wait(days=3)
        counted = Counter(
            (each.deck_id, SUSPENDED if each.standing.suspended else each.standing.box)
            for each in search(library, "")
        )
        kept = library.tallies()
        assert counted == Counter({(d, box): n for d in kept for box, n in kept[d].items()})


def test_adding_a_card_leaves_the_index_as_a_rebuild_would(world):
    entries = "".join(f"- {{question: q{n}, answer: a{n}, reverse: true}}\n" for n in range(30))
    world.write("a", f"cards:\n{entries}- cloze: '{{{{c1::a}}}} {{{{c2::b}}}}'\nname: A\n")
    library = world.open()
    library.answer(world.item("q3"), Grade.GOOD)

    def indexed():
        return [list(library.store.db.execute(f"SELECT * FROM {t}")) for t in ("cards", "tallies")]

    add_card(library, "a", {"question": "new", "answer": "b", "id": "x", "reverse": True})
    kept = indexed()
    library.store.state.put("caches", None)
    library.refresh()
    assert (len(kept[0]), kept) == (64, indexed())


@pytest.mark.parametrize("is_reading", [False, True])
def test_a_change_of_most_cards_leaves_the_indexes_and_tallies_whole(
    world, monkeypatch, is_reading
):
    monkeypatch.setattr(rows, "_BULK", 5)
    world.write("a", numbered(30))
    library = world.open()
    schema = sorted(library.store.column("SELECT name FROM sqlite_schema"))
    keys, queued = library.first_keys(30), library.queue.all("a", Selection())
    assert len(list(islice(queued, 20 if is_reading else None))) >= 20
    library.suspend(keys[1:])
    library.answer(library.item(keys[0]), Grade.GOOD)
    assert +library.tallies()["a"] == {SUSPENDED: 29, 2: 1}
    assert sorted(library.store.column("SELECT name FROM sqlite_schema")) == schema


def test_the_due_cards_of_many_decks_come_in_the_order_that_few_would_have(world, monkeypatch):
    for name in "abc":
        world.write(name, numbered(15, name))
    library, rng = world.open(), random.Random(0)
    today = library.today()
    places = [(box, today + ahead) for box in (0, 1, 2, 10) for ahead in (-2, -1, 0, 1)]
    library.place({item.key: rng.choice(places) for item in library.cards("abc")})
    few = list(library.queue.due(["c", "a"], Selection(), today))
    monkeypatch.setattr("leitlab.library.queue._MANY_DECKS", 1)
    assert len(few) > 8
    assert list(library.queue.due(["c", "a"], Selection(), today)) == few
