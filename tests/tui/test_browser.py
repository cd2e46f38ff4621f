import json
import sys
from contextlib import nullcontext

from textual import events

from leitlab.leitner import Grade
from tests.tui.driving import at_home, boxes, numbered, open_library, studying, write_deck


async def browse(user, query="", key="/"):
    await user.press(key)
    await user.app.workers.wait_for_complete()
    await user.press(*query)


def studied(home, text):
    write_deck(home, text)
    library = open_library()
    for item in list(library.cards(["mine"])):
        library.answer(item, Grade.GOOD)
    library.close()


def test_typing_narrows_the_list_and_a_begun_filter_is_no_error(world, home):
    write_deck(home, numbered(12) + "- {question: 'x[i] and [/b]', answer: odd}")

    async def script(user):
        await browse(user, "is:")
        assert "13 cards" in user.sees
        await user.press(*"n odd")
        assert "1 card " in user.sees
        assert user.sees.count("x[i] and [/b]") == 2
        await user.press(*" box:x")
        assert "takes a number" in user.sees

    at_home(script)


def test_resetting_several_cards_is_confirmed_and_can_be_undone(world, home):
    studied(home, numbered(3))

    async def script(user):
        await browse(user)
        await user.press("enter", "a", "r")
        assert "Reset 3 cards?" in user.sees
        await user.press("n")
        assert boxes(user) == [2, 2, 2]
        await user.press("r", "y", "j")
        assert boxes(user) == [0, 0, 0]
        await user.press("u", "k")
        assert boxes(user) == [2, 2, 2]

    at_home(script)


def test_a_reset_can_be_taken_back_after_leaving(world, home, leitlab):
    studied(home, numbered(3))

    async def script(user):
        await browse(user)
        await user.press("enter", "r", "j", "r", "u", "j", "s")
        assert boxes(user) == [0, 2, 2]

    at_home(script)
    assert "1 card" in leitlab("cards", "--undo").stderr
    assert [card["box"] for card in json.loads(leitlab("cards", "--json").stdout)] == [2, 2, 2]


def test_the_marked_cards_are_studied(world, home):
    write_deck(home, numbered(3))

    async def script(user):
        await browse(user)
        await user.press("down", "down", "space", "enter", "enter", "3")
        assert boxes(user) == [0, 2, 0]
        await user.press("escape")
        assert "in 2 days" in user.sees

    at_home(script)


def test_study_goes_on_without_a_card_that_the_browser_suspended(world, home):
    write_deck(home, numbered(2))

    async def script(user):
        await browse(user)
        await user.press("enter", "s")
        assert "unsuspend" in user.lines[-1]
        await user.press("escape")
        assert "Question 1?" in user.sees
        assert "1 left" in user.sees

    studying(script)


def test_an_edited_card_shows_its_new_text(world, home, monkeypatch):
    write_deck(home, numbered(2))
    editor = home / "editor.py"
    editor.write_text(
        f"import pathlib\ndeck = pathlib.Path({str(home / 'decks' / 'mine.yaml')!r})\n"
        "deck.write_text(deck.read_text().replace('Question 0', 'Questions 0'))"
    )
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" "{editor}"')
    monkeypatch.setattr("textual.app.App.suspend", lambda app: nullcontext())

    async def script(user):
        await browse(user)
        await user.press("enter", "e")
        await user.app.workers.wait_for_complete()
        assert user.sees.count("Questions 0?") == 2

    at_home(script)


def test_home_leads_to_progress_kept_aside_and_the_closest_card_comes_first(world, home):
    studied(home, "- {question: Capital of Peru, answer: Lima}")
    write_deck(home, numbered(3) + "- {question: Where is Peru governed from, answer: From Lima}")

    async def script(user):
        assert "1 changed or removed card is kept aside" in user.sees
        await browse(user, key="g")
        assert "Capital of Peru" in user.sees
        await user.press("g", "enter")
        assert boxes(user) == [0, 0, 0, 2]
        await user.press("u")
        assert boxes(user) == [0, 0, 0, 0]
        assert "Capital of Peru" in user.sees

    at_home(script)


def test_a_deck_that_was_copied_and_then_deleted_gets_all_its_progress_back(world, home):
    studied(home, numbered(3))
    world.write("copy", numbered(3))
    world.study("copy", grade=2)
    world.remove("mine")

    async def script(user):
        assert "3 changed or removed cards" in user.sees
        await browse(user, key="g")
        await user.press("enter", "G")
        assert "Give the progress of 3 cards back?" in user.sees
        await user.press("y")
        assert list(world.boxes().values()) == [2, 2, 2]
        await user.press("u")
        assert list(world.boxes().values()) == [1, 1, 1]

    at_home(script)


def test_a_screen_says_at_once_that_another_copy_is_busy(world, home, monkeypatch):
    monkeypatch.setattr("leitlab.library.store.BRIEFLY", 0)
    write_deck(home, numbered(1))

    async def script(user):
        other = world.open().store.db
        other.execute("BEGIN IMMEDIATE")
        await user.press("enter", "3")
        assert "another leitlab" in " ".join(note.message for note in user.app._notifications)
        other.execute("COMMIT")
        await user.press("3")
        assert boxes(user) == [2]

    studying(script)


def test_the_wheel_scrolls_the_list_and_a_new_search_starts_at_its_top(world, home):
    write_deck(home, numbered(60))

    async def script(user):
        await browse(user)
        await user.press("enter", "end")
        assert "▸  Question 59?" in user.sees
        cards = user.app.focused
        cards.post_message(events.MouseScrollUp(cards, 9, 3, 0, 0, 0, False, False, False))
        await user.pilot.wait_for_scheduled_animations()
        assert "▸" not in user.sees
        await user.click("Question 50?")
        assert "▸  Question 50?" in user.sees
        await user.press("/", "1")
        assert "▸  Question 1?" in user.sees

    at_home(script)
