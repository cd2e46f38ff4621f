import random
from collections import Counter

from leitlab.leitner import Grade
from leitlab.library import SUSPENDED, Library
from leitlab.library.search import search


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
