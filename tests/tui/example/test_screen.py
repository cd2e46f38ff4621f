import asyncio

import pytest
from textual import events

from leitlab.subjects import example_names
from leitlab.tui.app import LeitlabApp
from leitlab.tui.example import ExampleScreen
from leitlab.tui.page import Page
from leitlab.tui.widgets import builder
from leitlab.tui.widgets.scene_view import SceneView
from tests.tui.example.driving import after, control, find, run, text


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
@pytest.mark.parametrize("name", example_names())
def test_an_example_opens_whole_without_scrolling(name, size):
    async def steps(pilot):
        scene = pilot.app.screen.play.view.scene
        assert scene.title in text(pilot)
        assert " ".join(scene.sentence.split()) in " ".join(text(pilot).split())
        assert pilot.app.screen.query_one(SceneView).hidden_lines == 0

    run(steps, name, size)


def test_keys_move_a_slider_and_r_goes_back_to_how_it_was_opened():
    async def steps(pilot):
        opened = text(pilot)
        moves = {"right": 0.31, "h": 0.3, "pageup": 0.4, "shift+left": 0.3, "end": 1, "l": 1}
        for key, value in {**moves, "home": 0}.items():
            await after(pilot, key)
            assert control(pilot, "threshold").value == value
        assert "TN 0" in text(pilot)
        await after(pilot, "r")
        assert text(pilot) == opened

    run(steps, data="breast_cancer", threshold="0.3")


def test_a_choice_resets_what_depends_on_it_and_a_hotkey_presses_its_button():
    async def steps(pilot):
        await after(pilot, "b")
        assert control(pilot, "cut").value == 2.45
        await after(pilot, "tab", "right")
        assert control(pilot, "data").value == "penguins"
        assert control(pilot, "feature").value.startswith("bill")

    run(steps, "gini-split", data="iris", feature="petal_length")


def test_the_mouse_drags_on_a_chart_and_on_a_slider():
    async def steps(pilot):
        row = find(pilot, "┃")[1]
        await pilot.mouse_down(offset=(find(pilot, "0.2 ")[0] + 1, row))
        await pilot.pause()
        assert control(pilot, "threshold").value == pytest.approx(0.2, abs=0.011)
        await pilot.hover(offset=(79, 0))
        await pilot.mouse_up(offset=(79, 0))
        await pilot.hover(offset=(30, row))
        await pilot.pause()
        assert control(pilot, "threshold").value == 1
        await pilot.click(offset=find(pilot, "━"))
        await pilot.pause()
        assert control(pilot, "threshold").value == 0

    run(steps, data="breast_cancer")


def test_the_mouse_works_choices_buttons_and_the_wheel():
    async def steps(pilot):
        first, opened = control(pilot, "feature"), control(pilot, "cut")
        await pilot.click(offset=find(pilot, "Best cut"))
        await after(pilot)
        best = control(pilot, "cut")
        assert best.value != opened.value
        await pilot._post_mouse_events([events.MouseScrollUp], offset=find(pilot, "┃"))
        await pilot.pause()
        assert control(pilot, "cut").value == best.stops[best.stops.index(best.value) + 1]
        column, row = find(pilot, "Feature ‹")
        await pilot.click(offset=(column + len("Feature "), row))
        await pilot.pause()
        assert control(pilot, "feature").value == first.options[-1]

    run(steps, "gini-split", (140, 40), data="iris")


def test_a_burst_of_keys_loses_none_and_is_worked_out_only_a_few_times(monkeypatch):
    async def steps(pilot):
        opened, open_example = [], builder.open_example
        monkeypatch.setattr(
            builder, "open_example", lambda *a: opened.append(a) or open_example(*a)
        )
        for _ in range(40):
            pilot.app.post_message(events.Key("right", None))
        await after(pilot)
        assert control(pilot, "threshold").value == 0.9
        assert len(opened) <= 4

    run(steps, data="breast_cancer")


def test_a_small_screen_scrolls_and_a_resize_lays_it_out_afresh():
    async def steps(pilot):
        opened = text(pilot)
        await pilot.resize_terminal(44, 14)
        await pilot.pause()
        assert "Try:" not in text(pilot)
        await after(pilot, *"J" * 12)
        assert "Try:" in text(pilot)
        for size in [(9, 4), (1, 1), (80, 24)]:
            await pilot.resize_terminal(*size)
            await after(pilot, "right", "r")
        assert text(pilot) == opened

    run(steps)


def test_a_change_of_theme_changes_the_ink():
    async def steps(pilot):
        place = find(pilot, "Confusion matrix")
        dark = pilot.app.screen.get_style_at(*place)
        await after(pilot, "ctrl+t")
        light = pilot.app.screen.get_style_at(*place)
        assert sum(dark.color.triplet) > sum(dark.bgcolor.triplet)
        assert sum(light.color.triplet) < sum(light.bgcolor.triplet)

    run(steps)


def test_a_bad_example_is_a_message_and_x_goes_back():
    async def main():
        async with LeitlabApp(Page).run_test() as pilot:
            first = pilot.app.screen
            await pilot.app.push_screen(ExampleScreen("roc", {"treshold": "[b]"}))
            await after(pilot, "right", "down", "r", "home", "enter")
            assert "Did you mean 'threshold'?" in " ".join(text(pilot).split())
            await after(pilot, "x")
            assert pilot.app.screen is first

    asyncio.run(main())
