import pytest

from leitlab.leitner import Grade
from tests.tui.driving import at_home, boxes
from tests.world import course, numbered


@pytest.fixture(autouse=True)
def decks(world):
    topics = ("piles", "recall, needs: [piles]", "roc", "f1, needs: [piles], extra: true")
    world.write("mine", course(*topics, cards=5, card="answer: x, accept: []"))


def row(user, topic):
    return " ".join(next(line for line in user.lines if f"About {topic}" in line).split())


def test_home_names_the_lesson_that_its_one_key_starts():
    async def script(user):
        assert "start the lesson: About piles" in user.sees
        assert "0 due, 15 new, with 2 more lessons" in user.sees
        await user.press("m", "s", "q")
        assert "study today's cards: 0 due, 15 new" in user.sees
        assert "with lessons: About recall · About roc" in user.sees
        await user.press("enter")
        assert "piles 0" in user.sees

    at_home(script)


def test_without_topics_home_offers_no_map(world):
    async def script(user):
        await user.press("m")
        assert "map" not in user.sees.split()
        assert "quiz" in next(line for line in user.lines if "add a card" in line)

    world.write("mine", numbered(1))
    at_home(script)


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_the_map_shows_states_needs_and_the_place_without_colour(world, size):
    async def script(user):
        await user.press("m")
        assert row(user, "piles") == "╭─ ● About piles known ■■■■■■■■"
        assert row(user, "recall") == "╰▸ ◐ About recall ◂ you are here learning □·······"
        assert row(user, "roc") == "○ About roc not begun ········"
        await user.press("down", "down")
        assert row(user, "f1").startswith("╰▸")
        assert row(user, "roc").startswith("│")
        assert "Needs     ● About piles" in user.sees
        await user.press("up")
        assert row(user, "roc").startswith("▸")

    library = world.open()
    keys = {item.card.question: item.key for item in library.cards()}
    library.place({keys[f"piles {n}"]: (3, 10**6) for n in range(5)} | {keys["recall 0"]: (1, 1)})
    at_home(script, size)


def test_any_topic_is_studied_and_quizzed_from_the_map():
    async def script(user):
        await user.press("m", "down", "down", "t")
        assert "quiz" in user.sees
        assert user.app.screen.session.current.card.topic == "roc"
        await user.press("escape", "s", "right", "x", "enter", "enter", "escape")
        assert "learning" in row(user, "roc")
        assert "(skipped); 5 cards, 1 seen, 0 known" in user.sees

    at_home(script)


def test_testing_out_and_skipping_are_undone_on_the_map():
    async def script(user):
        await user.press("m", "o", *["x", "enter", "enter"] * 5)
        assert "You tested out: 5 of 5 right." in user.sees
        await user.press("q")
        assert "known" in row(user, "piles")
        assert "you are here" in row(user, "recall")
        await user.press("down", "s", "u", "u")
        assert set(boxes(user)) == {0}
        assert "4 not begun" in user.sees

    at_home(script)


def test_homes_key_and_the_map_open_a_lesson_and_then_its_cards():
    async def script(user):
        await user.press("enter")
        assert "Look." in user.sees
        await user.press("enter")
        assert "piles 0" in user.sees
        await user.press("escape", "m", "down", "down", "enter")
        assert "About roc" in user.sees and "Look." in user.sees
        await user.press("enter")
        assert "roc 0" in user.sees
        await user.press("escape")
        assert "(finished)" in user.sees
        await user.press("l")
        assert "Look." in user.sees

    at_home(script)


@pytest.mark.parametrize("way_out", ["enter", "escape"])
def test_a_card_that_keeps_being_missed_offers_its_lesson_and_waits_for_it(world, way_out):
    async def script(user):
        await user.press("enter", "enter")
        for _ in range(3):
            assert "keeps slipping" not in user.sees
            await user.press("space", "1")
        assert "keeps slipping" in user.sees
        await user.press("space", "ctrl+l")
        assert "Look." in user.sees
        await user.press(way_out)
        assert "Lima" in user.sees

    world.write("mine", course("piles", cards=1, card="answer: Lima"))
    at_home(script)


def test_a_topic_with_nothing_due_offers_a_quiz(world):
    async def script(user):
        for item in user.library.cards(["mine"]):
            user.library.answer(item, Grade.GOOD)
        await user.press("m")
        assert "take a quiz on it" in user.sees
        await user.press("enter")
        assert user.app.screen.session.policy.is_quiz and "piles" in user.sees

    at_home(script)


def test_a_brief_message_goes_at_the_next_key():
    async def script(user):
        await user.press("m", "s", "u")
        assert user.messages == ["Undone."]
        await user.press("escape")
        assert user.messages == []

    at_home(script)
