import asyncio
from threading import Event

import pytest

from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Slider, View
from leitlab.scene import Node, Scene, Tree
from leitlab.tui.app import LeitlabApp
from leitlab.tui.example import ExampleScreen
from leitlab.tui.widgets import builder
from tests.tui.example.driving import after, run, text


class Fit:
    """An example whose work goes on until it is let go. Size 7 is refused."""

    def __init__(self):
        self.go, self.given_up, self.started, self.finished = Event(), Event(), [], []
        self.go.set()

    def __call__(self, name, values, folder, progress, asks):
        size = int(float(values.get("count", 0)))
        self.started.append(size)
        try:
            while not self.go.wait(0.005):
                progress("Growing trees", 3, 10)
        except Exception:
            self.given_up.set()
            raise
        if size == 7:
            raise LeitlabError("Seven is refused.")
        self.finished.append(size)
        nodes = [Node((at - 1) // 2 if at else None, "", f"node {at}.") for at in range(99)]
        controls = [
            Slider("count", "Size", size, range(5000)),
            Action("d", "Double", {"count": str(size * 2)}),
        ]
        return View(Scene(f"Made for {size}.", [[Tree("", nodes)]], ""), controls)


@pytest.fixture
def fit(monkeypatch):
    fit = Fit()
    monkeypatch.setattr(builder, "open_example", fit)
    yield fit
    fit.go.set()


async def until(pilot, happened):
    async with asyncio.timeout(20):
        while not happened():
            await pilot.pause()


def test_a_control_moves_at_once_and_only_the_newest_scene_is_finished(fit):
    async def steps(pilot):
        fit.go.clear()
        await pilot.press("right", "right", "right")
        await until(pilot, lambda: fit.started[-1] == 3 and "3 of 10" in text(pilot))
        assert "─ 3 " in text(pilot)
        assert "Made for 0." in text(pilot)
        fit.go.set()
        await after(pilot)
        assert "Made for 3." in text(pilot)
        assert "Growing trees" not in text(pilot)
        assert fit.finished == [0, 3]

    run(steps)


def test_a_button_acts_on_the_scene_that_is_on_its_way(fit):
    async def steps(pilot):
        fit.go.clear()
        await pilot.press("right", "right", "d")
        fit.go.set()
        await after(pilot)
        assert "Made for 4." in text(pilot)

    run(steps)


def test_a_refused_move_is_taken_back(fit):
    async def steps(pilot):
        await after(pilot, "right")
        assert [note.message for note in pilot.app._notifications] == ["Seven is refused."]
        await after(pilot, "left")
        assert "Made for 5." in text(pilot)

    run(steps, count="6")


def test_a_slow_opening_shows_progress_and_quitting_gives_it_up(fit):
    async def main():
        async with LeitlabApp(lambda: ExampleScreen("slow", {})).run_test() as pilot:
            await until(pilot, lambda: "Growing trees" in text(pilot))
            await pilot.press("q")

    fit.go.clear()
    asyncio.run(main())
    assert fit.given_up.wait(20)
    assert not fit.finished


def test_a_folded_tree_unfolds_and_scrolls_to_its_last_node(fit):
    async def steps(pilot):
        opened = text(pilot)
        assert "of 99 nodes folded" in opened
        assert "U unfold" in opened
        await after(pilot, "U")
        pilot.app.focused.action_move_scene(200)
        await after(pilot)
        assert "node 62." in text(pilot)
        await after(pilot, "U")
        assert text(pilot) == opened

    run(steps)


def test_a_fit_shows_its_progress_from_its_first_step(fit, monkeypatch):
    monkeypatch.setattr(builder, "_BRIEF", 1000)

    async def steps(pilot):
        fit.go.clear()
        await pilot.press("right")
        await until(pilot, lambda: "3 of 10" in text(pilot))
        fit.go.set()

    run(steps)


def test_a_control_shows_at_once_that_its_scene_is_on_the_way(fit, monkeypatch):
    monkeypatch.setattr(builder, "_BRIEF", 1000)

    async def steps(pilot):
        fit.go.clear()
        await pilot.press("right")
        assert "…Size" in text(pilot)
        fit.go.set()
        await after(pilot)
        assert "▸Size" in text(pilot)

    run(steps)
