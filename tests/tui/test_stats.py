import json
from datetime import datetime, timedelta

import pytest

from leitlab.leitner import Grade
from tests.tui.driving import at_home

DECK = """\
- question: Plain x[i] card?
  answer: One
- question: Shown card?
  answer: Two
  id: shown
  example: {name: confusion-matrix}
"""


@pytest.fixture
def studied(world):
    """The first card was missed on five days up to yesterday, and the second on the last four."""
    world.write("mine", DECK)
    world.now = datetime.now().astimezone() - timedelta(days=5)
    library = world.open()
    for day in range(5):
        for item in library.cards()[: day + 1]:
            library.answer(item, Grade.MISSED)
        world.wait(days=1)


async def settled(user, *keys):
    await user.press(*keys)
    await user.app.workers.wait_for_complete()
    await user.pilot.pause()


def test_home_shows_every_feature_and_an_empty_history_gets_a_welcome():
    async def script(user):
        for feature in ("study", "quiz", "examples", "add a card", "search", "statistics"):
            assert feature in user.sees
        await user.click("statistics")
        await settled(user)
        assert "Nothing to count yet" in user.sees
        await user.press("right")
        assert "needs 200 more reviews and 14 more days" in user.sees
        await user.press("right", "down", "x", "e")
        assert "No card was missed" in user.sees

    at_home(script)


def test_a_missed_card_can_be_chosen_to_open_its_example_or_edit_it(studied, set_editor):
    set_editor("deck.write_bytes(deck.read_bytes().replace(b'Shown card', b'Reworded'))")

    async def script(user):
        await settled(user, "s")
        assert "Streak: 5 days" in user.sees
        await user.click("Missed cards")
        assert "▸ Plain x[i] card?" in user.sees and "x example" not in user.sees
        await user.press("down", "x")
        assert type(user.app.screen).__name__ == "ExampleScreen"
        await settled(user, "escape", "e")
        assert "▸ Reworded?" in user.sees and "missed 3 of 3" in user.sees

    at_home(script)


def test_the_command_prints_saves_and_gives_figures(studied, leitlab, tmp_path):
    assert "missed 4 of 4" in leitlab("stats").stdout
    figures = json.loads(leitlab("stats", "mine", "--json", "--save", tmp_path / "s.svg").stdout)
    assert (figures["streak"], figures["answers"], figures["cards_per_box"][1]) == (5, 9, 2)
    assert figures["pass_rate_per_box"][1] == {"box": 1, "reviews": 7, "passed": 0, "rate": 0}
    assert [card["example"] for card in figures["missed_cards"]] == [None, "confusion-matrix"]
    assert "Answers each day" in (tmp_path / "s.svg").read_text("utf-8")
    assert leitlab("stats", "--save", tmp_path / "s.txt").exit_code == 1
    assert "no deck" in leitlab("stats", "nine").stderr


def test_the_command_works_with_no_decks_at_all(world, leitlab, tmp_path):
    assert "Nothing to count yet" in leitlab("stats").stdout
    figures = json.loads(leitlab("stats", "--json", "--save", tmp_path / "s.png").stdout)
    assert (figures["streak"], figures["pace"]["suggested"]) == (0, None)
