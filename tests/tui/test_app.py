import subprocess
import sys

import pytest
from textual.events import Resize
from textual.geometry import Size

from leitlab.tui.home import HomeScreen
from leitlab.tui.study import StudyScreen
from leitlab.tui.summary import SummaryScreen
from tests.tui.driving import at_home, boxes, numbered, studying, write_deck


@pytest.fixture(autouse=True)
def deck(home):
    write_deck(home, numbered(2))


@pytest.mark.parametrize("key", ["q", "escape", "ctrl+c", "ctrl+q"])
def test_keys_that_quit(key):
    async def script(user):
        await user.press(key)
        assert user.app.return_code == 0

    studying(script)


def test_help_explains_the_page_and_lists_its_keys():
    async def script(user):
        await user.press("question_mark")
        words = " ".join(user.sees.split())
        for text in ("Think of the answer", "1 Grade: missed", "q, Esc Go back", "Ctrl+P"):
            assert text in words
        await user.press("question_mark")
        assert "Question 0?" in user.sees

    studying(script, size=(100, 40))


def test_the_palette_offers_only_what_can_be_done_and_does_it():
    async def script(user):
        offered = [command.title for command in user.app.get_system_commands(user.app.screen)]
        assert "Show the answer" in offered
        assert "Grade: easy" not in offered
        await user.press("space", "ctrl+p", *"easy")
        await user.app.workers.wait_for_complete()
        await user.press("enter")
        assert boxes(user) == [3, 0]

    studying(script)


def test_the_theme_is_remembered():
    async def switch(user):
        assert user.app.screen.styles.background.brightness < 0.2
        await user.press("ctrl+t")

    async def look(user):
        assert user.app.screen.styles.background.brightness > 0.8

    at_home(switch)
    at_home(look)


def test_no_color_leaves_only_greys(monkeypatch):
    async def script(user):
        await user.press("space")
        strips = user.app.screen._compositor.render_strips()
        styles = [segment.style for strip in strips for segment in strip]
        colours = {c.triplet for style in styles for c in (style.color, style.bgcolor) if c}
        assert len(colours) > 2
        assert all(red == green == blue for red, green, blue in colours)

    monkeypatch.setenv("NO_COLOR", "1")
    studying(script)


def test_a_narrow_key_bar_drops_whole_keys_and_keeps_help():
    async def script(user):
        assert " ".join(user.lines[-1].split()) == "↑↓ choose → study c cram ? help q quit"

    at_home(script, size=(54, 20))


@pytest.mark.parametrize("page", [HomeScreen, StudyScreen, SummaryScreen])
def test_every_binding_has_its_own_id(page):
    ids = [binding.id for binding in page.KEYS]
    assert all(ids)
    assert len(set(ids)) == len(ids)


def test_the_first_screens_import_nothing_heavy():
    program = (
        "import sys, leitlab.tui.app, leitlab.tui.home, leitlab.tui.study\n"
        "print(*{'numpy', 'matplotlib', 'yaml', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == ""


def test_a_size_that_is_out_of_date_is_not_laid_out():
    async def script(user):
        user.app.screen.post_message(Resize(Size(80, 25), Size(80, 25)))
        await user.pilot.pause()
        assert len(user.lines) == 24
        await user.pilot.resize_terminal(100, 30)
        await user.pilot.pause()
        assert len(user.lines) == 30

    at_home(script)
