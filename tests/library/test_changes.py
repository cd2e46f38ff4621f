import pytest

from leitlab.leitner import Grade
from leitlab.library import Library, log
from leitlab.library.search import Finder
from leitlab.study.policies import Chosen
from leitlab.study.session import Session
from tests.world import numbered

OTHER = "- {question: Wholly other, answer: words}"


@pytest.mark.parametrize("change", [Library.suspend, Library.reset])
def test_a_change_survives_a_rebuild_and_can_be_undone(world, change):
    world.write("mine", numbered(2))
    world.study()
    library, before = world.open(), world.item("q0")
    made = change(library, [before.key])
    after = world.item("q0")
    assert (after.standing.box == 0) != bool(after.standing.suspended)
    assert after.standing.reviews == 1
    assert change(library, [before.key]) == []
    world.rebuild()
    assert world.item("q0") == after
    library.undo(made)
    assert world.item("q0") == before


def test_a_card_set_to_be_due_on_the_day_of_its_last_answer_can_move(world):
    world.write("mine", numbered(1))
    world.study()
    library = world.open()
    key = world.item("q0").wording.key
    with library.transaction():
        log.append(library.store, library.now(), [log.set_event(key, 5, library.today())])
        library.recorder.catch_up([key])
    assert world.study() == ["q0"]
    assert world.boxes() == {"q0": 6}


def test_progress_kept_aside_can_be_given_and_taken_back(world):
    world.write("mine", numbered(1))
    world.study()
    world.write("mine", OTHER)
    library = world.open()
    assert library.aside_to_mention() == 1
    (source,) = Finder(library).keys("is:aside")
    made = library.give([(source, world.item("Wholly other").key)])
    world.rebuild()
    assert world.boxes() == {"Wholly other": 2}
    assert library.aside_to_mention() == 0
    library.undo(made)
    assert world.boxes() == {"Wholly other": 0}
    assert next(library.items_at([source])).card.question == "q0"
    world.remove("mine")
    assert world.open().aside_to_mention() == 0


def test_a_card_that_is_given_worse_progress_keeps_its_own(world):
    world.write("mine", numbered(1) + OTHER)
    world.study(grade=Grade.EASY)
    world.wait(days=1)
    library, source = world.open(), world.item("q0")
    library.reset([source.key])
    world.write("mine", OTHER)
    own = world.item("Wholly other")
    library.give([(source.wording.key, own.key)])
    now = world.item("Wholly other").standing
    assert (now.box, now.due, now.reviews) == (3, own.standing.due, 2)


def test_in_a_session_over_chosen_cards_only_an_early_miss_moves_a_card(world):
    world.write("mine", numbered(3))
    world.study(grade=Grade.EASY)
    world.wait(days=1)
    known, missed = world.item("q2"), world.item("q0")
    session = Session(Chosen(world.open(), [known.key, missed.key]))
    assert str(session.outlook(Grade.GOOD)) == "stays in box 3, back in 3 days"
    for grade in (Grade.GOOD, Grade.MISSED, Grade.GOOD):
        session.answer(grade)
    assert session.current is None
    assert world.boxes() == {"q0": 2, "q1": 3, "q2": 3}
    assert world.item("q2").standing.due == known.standing.due


@pytest.mark.parametrize(("studied_since", "box"), [(False, 2), (True, 3)])
def test_undoing_a_reset_keeps_any_answer_given_since(world, studied_since, box):
    world.write("mine", numbered(1))
    world.study()
    world.wait(days=2)
    library = world.open()
    made = library.reset([world.item("q0").key])
    if studied_since:
        world.study()
    library.undo(made)
    assert world.boxes() == {"q0": box}
