import asyncio
import os

import pytest

from leitlab.tui.app import LeitlabApp
from leitlab.tui.example import ExampleScreen
from tests.tui.example.driving import after, control, run, text

TABLE = "truth,mine,age\n" + "ill,ill,30\nill,well,41\nwell,ill,52\nwell,ill,63\nill,well,74\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "work" / "runs").mkdir(parents=True)
    (tmp_path / "work" / "runs" / "first.csv").write_text(TABLE, encoding="utf-8")
    (tmp_path / "work" / "broken.csv").write_text("a,b\n1,2\n3\n", encoding="utf-8")
    monkeypatch.chdir(tmp_path / "work")


async def answer(pilot, question, reply):
    assert question in text(pilot)
    await after(pilot, *reply, "enter")


def test_the_data_control_opens_a_file_and_asks_for_its_columns():
    async def steps(pilot):
        await after(pilot, "up", "enter")
        await answer(pilot, "Which table?", "ru")
        await answer(pilot, "first.csv", "")
        await answer(pilot, "true classes?", "")
        await answer(pilot, "predictions or scores?", "mine")
        await answer(pilot, "the positive one", "ill")
        assert "so the recall is 33.3%" in text(pilot)
        assert control(pilot, "data").value == "first.csv"
        await after(pilot, "r")
        assert control(pilot, "data").value == "toys"

    run(steps, focus="recall")


def test_leaving_a_question_or_opening_a_faulty_file_leaves_the_example_as_it_was():
    async def steps(pilot):
        await after(pilot, "o", *f"runs{os.sep}", "enter")
        assert "true classes?" in text(pilot)
        await after(pilot, "escape")
        await after(pilot, "o", *"broken", "enter")
        assert "csv:3: This row has 1 cell" in "".join(n.message for n in pilot.app._notifications)
        await after(pilot, "right")
        assert control(pilot, "data").value == "toys"
        assert control(pilot, "threshold").value > 0.5

    run(steps)


def test_a_file_given_without_its_target_is_asked_about():
    async def steps(pilot):
        await answer(pilot, "true classes?", "truth")
        await after(pilot, "r")
        assert control(pilot, "target").value == "truth"

    run(steps, "tree", data="runs/first.csv")


def test_on_a_card_any_file_opens_but_one_kept_on_a_card_must_be_beside_its_deck(tmp_path):
    deck, runs = tmp_path / "deck", tmp_path / "work" / "runs"
    deck.mkdir()

    async def opened(screen):
        async with LeitlabApp(lambda: screen).run_test() as pilot:
            await after(pilot)
            await after(pilot, "o")
            pilot.app.screen.retype(str(runs / "first.csv"))
            await after(pilot, "enter")
            if "true classes?" in text(pilot):
                await after(pilot, *"truth", "enter")
            return screen.play.values.get("data")

    assert asyncio.run(opened(ExampleScreen("tree", {}, deck))) == str(runs / "first.csv")
    assert asyncio.run(opened(ExampleScreen("tree", {}, deck, for_card=True))) is None
    assert (
        asyncio.run(opened(ExampleScreen("tree", {}, runs.parent, for_card=True)))
        == "runs/first.csv"
    )
