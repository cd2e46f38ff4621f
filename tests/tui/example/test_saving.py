import asyncio
import threading

import pytest

from leitlab.render.figure import save_scene
from leitlab.subjects import open_example
from leitlab.tui import pictures
from leitlab.tui.app import LeitlabApp
from leitlab.tui.example import ExampleScreen


@pytest.fixture(autouse=True)
def opened(monkeypatch):
    paths = []
    monkeypatch.setattr(pictures, "open_on_desktop", paths.append)
    return paths


def messages_after(*bursts, then=lambda: None):
    async def main():
        async with LeitlabApp(lambda: ExampleScreen("roc", {})).run_test() as pilot:
            for keys in ((), *bursts):
                await pilot.press(*keys)
                if keys:
                    then()
                await pilot.pause()
                await pilot.app.workers.wait_for_complete()
                await pilot.pause()
            return [note.message for note in pilot.app._notifications]

    return asyncio.run(main())


def test_s_saves_the_present_scene_to_a_new_file_says_where_and_opens_it(home, opened):
    messages = messages_after(["s"], ["end"], ["s"])
    assert opened == [home / "figures" / "roc.png", home / "figures" / "roc-2.png"]
    assert messages[-1] == f"Saved {opened[1]}"
    save_scene(open_example("roc", {}).scene, home / "wanted.png")
    assert opened[0].read_bytes() == (home / "wanted.png").read_bytes() != opened[1].read_bytes()


def test_keys_work_during_a_save_and_a_held_key_saves_once(monkeypatch, opened):
    typed = threading.Event()
    waits = []
    monkeypatch.setattr(pictures, "save_scene", lambda *_: waits.append(typed.wait(10)))
    messages_after(["s", "s", "s"], then=typed.set)
    assert (waits, len(opened)) == ([True], 1)


def test_a_failed_save_is_said(home, opened):
    (home / "figures").write_text("in the way")
    assert "cannot be written" in messages_after(["s"])[-1]
    assert opened == []
