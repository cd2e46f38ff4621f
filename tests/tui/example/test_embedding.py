from rich.text import Text

from leitlab.tui.keys import bind
from leitlab.tui.page import Page
from leitlab.tui.widgets.live_example import LiveExample
from leitlab.tui.widgets.sheet import Sheet
from tests.tui.driving import drive
from tests.tui.example.driving import after


class Beside(Page):
    DEFAULT_CSS = "Beside { layout: horizontal; } Beside #words { width: 40; }"
    KEYS = (bind("summary.finish", "finish"),)  # Enter, which an example has too

    def __init__(self, library):
        super().__init__()
        self.words = Sheet(id="words")
        self.live = LiveExample("confusion-matrix", {}, None, self.drawn)

    def compose(self):
        yield from (self.words, self.live)

    def drawn(self):
        self.words.show(Text(f"Moved: {len(self.live.play.values)}"))
        self.show_keys(self.live.bar_keys())

    def action_finish(self):
        self.words.show("Finished")


def test_a_page_can_hold_a_live_example_beside_its_own_text_and_keys():
    async def script(user):
        await after(user.pilot)
        assert "Moved: 0" in user.sees and "Confusion matrix" in user.sees
        await after(user.pilot, "right")
        assert "Moved: 1" in user.sees
        await user.click("r reset")
        await after(user.pilot)
        assert "Moved: 0" in user.sees
        await after(user.pilot, "enter")
        assert "Finished" in user.sees

    drive(script, Beside, (140, 40))
