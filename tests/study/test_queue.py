from datetime import datetime
from zoneinfo import ZoneInfo

from leitlab.leitner import Grade
from leitlab.study.overview import overview
from tests.world import numbered


def test_a_card_that_is_always_known_returns_at_doubling_intervals(world):
    world.write("a", numbered(1))
    days = []
    for day in range(32):
        days += [day] * len(world.study())
        world.wait(days=1)
    assert days == [0, 2, 6, 14, 30]


def test_decks_take_turns_at_new_cards_within_one_limit(world):
    world.configure("new_per_day: 5")
    world.write("a", numbered(9, "a"))
    world.write("b", numbered(2, "b"))
    assert world.study() == ["a0", "b0", "a1", "b1", "a2"]
    assert world.study("a") == []


def test_due_cards_come_lowest_box_first_and_before_new_ones(world):
    world.configure("new_per_day: 3")
    world.write("a", numbered(4))
    session = world.session()
    for grade in (Grade.EASY, Grade.HARD, Grade.GOOD):
        session.answer(grade)
    world.wait(days=9)
    assert world.study() == ["q1", "q2", "q0", "q3"]


def test_no_new_cards_come_while_due_cards_are_left_over(world):
    world.configure("new_per_day: 3\nreviews_per_day: 2")
    world.write("a", numbered(20))
    world.study(grade=Grade.EASY)
    world.wait(days=4)
    assert world.study() == ["q0", "q1"]
    assert world.study() == []
    session = world.session()
    session.go_on()
    assert (session.current.card.question, session.left) == ("q2", 10)


def test_a_missed_card_waits_after_quitting_and_uses_up_no_limit(world):
    world.configure("new_per_day: 2\nreviews_per_day: 0")
    world.write("a", numbered(5))
    world.session().answer(Grade.MISSED)
    assert world.study() == ["q0", "q1"]
    assert world.boxes()["q0"] == 1
    assert world.study() == []


def test_cards_from_one_entry_come_on_different_days(world):
    world.write("a", "- question: Hund\n  answer: dog\n  reverse: true\n")
    assert world.study(grade=Grade.HARD) == ["Hund"]
    assert world.study() == []
    world.wait(days=1)
    assert world.study() == ["Hund"]
    world.wait(days=1)
    assert world.study() == ["dog"]


def test_a_paused_deck_is_left_out_unless_it_is_named(world):
    world.write("a", numbered(1, "a"))
    world.write("b", numbered(1, "b"))
    world.open().set_paused("a", True)
    assert world.study() == ["b0"]
    assert world.study("a") == ["a0"]


def test_a_tag_matches_whole_and_in_any_case(world):
    world.write("a", numbered(1, "a", tags="[ROC]") + numbered(1, "b", tags="[rocks]"))
    assert world.study(tags=("roc",)) == ["a0"]


def test_the_study_day_turns_at_four_in_the_morning(world):
    world.write("a", numbered(1))
    world.now = world.now.replace(hour=23, minute=50)
    world.study(grade=Grade.HARD)
    world.wait(hours=4, minutes=9)
    assert world.study() == []
    world.wait(minutes=1)
    assert world.study() == ["q0"]


def test_summer_time_does_not_move_the_start_of_the_day(world):
    berlin = ZoneInfo("Europe/Berlin")
    world.now = datetime(2030, 3, 31, 3, 59, tzinfo=berlin)  # the clocks went forward at 02:00
    before = world.open().today()
    world.now = datetime(2030, 3, 31, 4, 0, tzinfo=berlin)
    assert world.open().today() == before + 1


def test_flying_west_does_not_reopen_yesterday(world):
    world.configure("new_per_day: 1")
    world.write("a", numbered(3))
    world.now = datetime(2030, 3, 2, 8, tzinfo=ZoneInfo("Asia/Tokyo"))
    world.study()
    due = world.item("q0").standing.due
    world.now = world.now.astimezone(ZoneInfo("America/Los_Angeles"))
    assert world.study() == []
    world.rebuild()
    assert world.item("q0").standing.due == due


def test_a_new_schedule_is_applied_to_the_whole_history_and_can_be_taken_back(world):
    world.write("a", numbered(1))
    for _ in range(4):
        world.study(grade=Grade.EASY)
        world.wait(days=300)
    world.configure("schedule: classic")
    assert world.boxes() == {"q0": 5}
    world.configure("")
    assert world.boxes() == {"q0": 9}


def test_the_overview_counts_boxes_and_says_when_to_come_back(world):
    world.write("a", numbered(3))
    world.session().suspend()
    assert overview(world.open()).comeback == "Still waiting today: 2 new cards."
    world.study()
    seen = overview(world.open())
    assert (seen.decks[0].boxes[:4], seen.decks[0].suspended) == ([0, 0, 2, 0], 1)
    assert seen.comeback == "Come back in 2 days, on Sunday 2030-03-03, for 2 reviews."
