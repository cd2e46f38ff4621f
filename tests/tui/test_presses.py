import asyncio

import pytest
from textual import events

from tests.tui.driving import at_home, boxes, numbered, studying, write_deck

# The gaps in seconds between a key and each of its repeats.
HOLDS = {
    "usual": [0.5, *[0.03] * 5],
    "short pause": [0.15, *[0.03] * 5],
    "long pause": [1, *[0.03] * 5],
    "slow repeats": [0.5, *[0.18] * 5],
    "one repeat": [0.66],
    "a stall on the line": [0.5, 0.03, 0.4, 0.001, 0.03],
}
held = pytest.mark.parametrize("repeats", HOLDS.values(), ids=HOLDS)


def suspended(user):
    return sum(
        item.standing.suspended for item in user.library.items_at(user.library.first_keys(9))
    )


@held
def test_a_held_space_grades_no_card_unseen(home, repeats):
    async def script(user):
        await user.space_after(5, *repeats)
        assert boxes(user) == [0, 0, 0]
        await user.space_after(5, *repeats)
        assert boxes(user) == [2, 0, 0]

    write_deck(home, numbered(3))
    studying(script)


@held
def test_a_held_key_suspends_one_card_and_undoes_one_answer(home, world, repeats):
    async def script(user):
        await user.space_after(5, *repeats, key="s")
        assert suspended(user) == 1
        await user.press(*["space", "3"] * 3)
        await user.space_after(5, *repeats, key="u")  # from the summary, back to the cards
        assert boxes(user) == [0, 2, 2, 0]

    write_deck(home, numbered(4))
    studying(script)


def test_a_held_key_is_known_on_every_screen(home, world):
    async def script(user):
        repeats = HOLDS["usual"][:-1]  # an odd number, so that a switch would end where it began
        await user.space_after(5, *repeats)
        assert "Question 0?" in user.sees and boxes(user) == [0, 0]
        await user.press("q")
        await user.space_after(5, *repeats, key="p")
        assert user.library.paused() == ["mine"]
        await user.press("slash")
        await user.app.workers.wait_for_complete()
        await user.press("enter")
        await user.space_after(5, *repeats, key="s")
        assert suspended(user) == 1

    write_deck(home, numbered(2))
    at_home(script)


def test_keys_that_take_turns_act_at_once_however_quick(home):
    async def script(user):
        for key in ["space", "3"] * 3:
            user.stopwatch.now += 0.05
            await user.pilot.press(key)
        assert boxes(user) == [2, 2, 2]

    write_deck(home, numbered(3))
    studying(script)


def test_space_alone_goes_through_cards_at_a_glance(home):
    async def script(user):
        await user.space_after(5, 0.75, 0.4, 0.75, 0.4, 0.75)
        assert (boxes(user), user.messages) == ([2, 2, 2], [])

    write_deck(home, numbered(3))
    studying(script)


def test_a_press_that_is_taken_for_a_repeat_says_so_once_and_the_next_one_counts(home):
    async def script(user):
        said = []
        for gap in (5, 0.4, 0.4, 0.4, 0.4, 0.4):
            user.stopwatch.now += gap
            await user.pilot.press("space")
            said += user.messages
        await user.space_after()
        assert boxes(user) == [2, 2, 0]
        assert said + user.messages == ["That was as quick as a held key. Press it again."]

    write_deck(home, numbered(3))
    studying(script)


@pytest.mark.parametrize("key", ["q", "ctrl+c"])
def test_leaving_keeps_an_answer_that_was_waiting_for_a_repeat(home, key):
    async def script(user):
        await user.press("space")
        user.stopwatch.now += 0.9
        await user.pilot.press("space")
        assert boxes(user) == [0, 0]
        await user.pilot.press(key)
        assert boxes(user) == [2, 0]

    write_deck(home, numbered(2))
    studying(script)


def test_a_click_is_never_taken_for_the_key_before_it(home):
    async def script(user):
        await user.space_after(5, *HOLDS["usual"])
        await user.click("easy")
        assert boxes(user) == [3, 0]

    write_deck(home, numbered(2))
    studying(script)


@pytest.mark.parametrize("size", [(80, 24), (20, 4)])
def test_paging_in_a_palette_that_is_not_laid_out_does_nothing(size):
    async def script(user):
        await user.press()
        user.app.post_message(events.Key("ctrl+p", None))
        for _ in range(40):
            user.app.post_message(events.Key("pageup", None))
            await asyncio.sleep(0)
        await user.app.workers.wait_for_complete()
        await user.press("pagedown", "pageup", "escape")
        assert user.app.is_running and len(user.app.screen_stack) == 1

    at_home(script, size)


@held
def test_the_enter_that_leaves_a_search_does_not_go_on_to_give_progress(home, world, repeats):
    async def script(user):
        await user.press("g")
        await user.app.workers.wait_for_complete()
        await user.press("enter", "g", "slash")
        await user.space_after(5, *repeats, key="enter")
        assert "Which card is this now?" in user.sees and boxes(user) == [0]
        await user.press("enter")
        assert boxes(user) == [2]

    world.write("mine", "- {question: Capital of Peru, answer: Lima}\n")
    world.study("mine")
    write_deck(home, numbered(1))
    at_home(script)
