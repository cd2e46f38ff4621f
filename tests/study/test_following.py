"""A session goes on with the right cards after an edit gives their keys to others."""

import pytest

from leitlab.leitner import Grade
from leitlab.study.following import new_keys, placed


def deck(*words):
    return "".join(
        f"- id: n{number}\n  question: {word}?\n  answer: {word}!\n"
        for number, word in enumerate(words)
    )


def edit(world, session, text):
    """Whether the card in view is still the current one."""
    before = placed(session.library, "a")
    world.write("a", text)
    session.library.refresh()
    return session.follow(new_keys(session.library, "a", before))


def finish(session):
    asked = []
    while session.current:
        asked.append(session.current.card.answer)
        session.answer(Grade.GOOD)
    return asked


@pytest.mark.parametrize("cram", [False, True])
def test_renumbered_cards_are_each_asked_once(world, cram):
    world.write("a", deck("oak", "elm", "fir"))
    session = world.session(cram=cram)
    session.answer(Grade.GOOD)
    assert edit(world, session, deck("yew", "oak", "elm", "fir"))
    assert finish(session) == ["elm!", "fir!"]
    assert session.ending().grades.total() == 3


@pytest.mark.parametrize("cram", [False, True])
def test_a_removed_card_does_not_stand_for_the_one_that_took_its_id(world, cram):
    world.write("a", deck("oak", "elm", "fir"))
    session = world.session(cram=cram)
    assert not edit(world, session, deck("elm", "fir"))
    assert finish(session) == ["elm!", "fir!"]


def test_undo_after_renumbering_takes_back_the_answer_to_the_same_text(world):
    world.write("a", deck("oak", "elm"))
    session = world.session()
    session.answer(Grade.GOOD)
    edit(world, session, deck("elm", "oak"))
    assert world.boxes() == {"elm?": 0, "oak?": 2}
    session.undo()
    assert world.boxes() == {"elm?": 0, "oak?": 0}
    assert finish(session) == ["oak!", "elm!"]


def test_swapped_cloze_numbers_keep_the_gap_in_view(world):
    text = "- cloze: '{{c%d::Oslo}} is in {{c%d::Norway}}'\n"
    world.write("a", text % (1, 2))
    session = world.session(cram=True)
    assert edit(world, session, text % (2, 1))
    assert finish(session) == ["Oslo", "Norway"]
