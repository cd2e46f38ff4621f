"""Drives the example screen through Textual's Pilot."""

import asyncio

from leitlab.tui.app import LeitlabApp
from leitlab.tui.example import ExampleScreen


def run(steps, name="confusion-matrix", size=(80, 24), **values):
    async def main():
        async with LeitlabApp(lambda: ExampleScreen(name, values)).run_test(size=size) as pilot:
            await after(pilot)
            await steps(pilot)

    asyncio.run(main())


def lines(pilot):
    return [strip.text for strip in pilot.app.screen._compositor.render_strips()]


def text(pilot):
    return "\n".join(lines(pilot))


def find(pilot, words):
    """The column and row of the last place where `words` is shown."""
    return [(line.index(words), y) for y, line in enumerate(lines(pilot)) if words in line][-1]


def control(pilot, key):
    playing = pilot.app.screen.play
    return playing.controls[playing.index_of(key)]


async def after(pilot, *keys):
    await pilot.press(*keys)
    await pilot.pause()
    await pilot.app.workers.wait_for_complete()
    await pilot.pause()
