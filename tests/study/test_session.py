import random

from leitlab.leitner import Grade
from leitlab.library.search import search
from tests.world import numbered


def standings(library):
    return {item.key: item.standing for item in search(library, "")}


def test_a_missed_card_returns_a_few_cards_later(world):
    world.write("a", numbered(12))
    session = world.session()
    session.answer(Grade.MISSED)
    others = 0
    while session.current.card.question != "q0":
        session.answer(Grade.GOOD)
        others += 1
    assert 3 <= others <= 5
    assert str(session.outlook(Grade.EASY)) == "stays in box 1, back tomorrow"


def test_the_outlook_says_what_each_grade_will_do(world):
    world.write("a", numbered(1))
    world.study(grade=Grade.EASY)
    world.wait(days=4)
    session = world.session()
    assert [str(session.outlook(grade)) for grade in Grade] == [
        "box 3 → 2, again soon",
        "stays in box 3, back in 4 days",
        "box 3 → 4, back in 8 days",
        "box 3 → 5, back in 16 days",
    ]


def test_undo_retraces_any_session_exactly(world):
    rng = random.Random(1)
    world.write("a", numbered(30))
    for _ in range(4):
        session = world.session()
        trail = []
        while session.current:
            trail.append((session.current, session.done, session.left, standings(session.library)))
            session.suspend() if rng.random() < 0.1 else session.answer(rng.choice(list(Grade)))
        for state in reversed(trail):
            assert session.undo()
            assert (session.current, session.done, session.left) == state[:3]
            assert standings(session.library) == state[3]
        assert not session.undo()
        world.study(grade=Grade.HARD)
        world.wait(days=1)


def test_the_cache_always_equals_a_replay_of_the_log(world):
    rng = random.Random(2)
    world.write("a", numbered(25, reverse="true"))
    for _ in range(15):
        session = world.session(cram=rng.random() < 0.2)
        for _ in range(rng.randrange(40)):
            if not session.current or rng.random() < 0.15:
                session.undo()
            else:
                session.answer(rng.choice(list(Grade)))
        world.wait(hours=rng.randrange(-5, 60))
    cached = standings(world.open())
    assert len({standing.box for standing in cached.values()}) > 3
    world.rebuild()
    assert standings(world.open()) == cached


def test_cramming_shows_every_card_and_moves_none(world):
    world.configure("new_per_day: 2")
    world.write("a", numbered(4))
    world.study()
    before = world.boxes()
    assert sorted(world.study(cram=True, grade=Grade.EASY)) == ["q0", "q1", "q2", "q3"]
    world.session(cram=True).answer(Grade.MISSED)
    assert world.boxes() == before
    assert world.study() == []


def test_a_suspended_card_stays_away_until_it_is_brought_back(world):
    world.write("a", numbered(2))
    world.session().suspend()
    assert world.study() == ["q1"]
    library = world.open()
    assert len(library.unsuspend(library.suspended_in())) == 1
    assert world.study() == ["q0"]


def test_two_copies_share_the_work_and_lose_no_answer(world):
    world.write("a", numbered(3))
    one, two = world.session(), world.session()
    one.answer(Grade.GOOD)
    one.answer(Grade.GOOD)
    two.answer(Grade.GOOD)
    assert two.current.card.question == "q2"
    standing = world.item("q0").standing
    assert (standing.box, standing.reviews) == (2, 2)


def test_a_session_left_open_overnight_takes_up_the_new_day(world):
    world.configure("new_per_day: 2")
    world.write("a", numbered(5))
    session = world.session()
    session.answer(Grade.HARD)
    world.wait(days=1)
    session.answer(Grade.GOOD)
    assert (session.current.card.question, session.left) == ("q0", 2)


def test_the_summary_counts_first_tries(world):
    world.configure("new_per_day: 2")
    world.write("a", numbered(5))
    session = world.session()
    for grade in (Grade.MISSED, Grade.GOOD, Grade.GOOD):
        session.answer(grade)
    summary = session.ending()
    assert summary.headline == "You studied 2 cards and knew 1 at the first try."
    assert summary.comeback == "Come back tomorrow, for 1 review and 2 new cards."
    assert (summary.moved_up, summary.moved_down, summary.more) == (1, 0, 3)
