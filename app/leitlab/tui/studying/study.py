"""The study screen: today's cards, and then the summary."""

from leitlab.tui.keys import bind
from leitlab.tui.studying.card_screen import CardScreen


class StudyScreen(CardScreen):
    HELP = """
    Think of the answer, reveal it, and say how it went. Some cards have you choose or type the
    answer, and propose the grade. A card that you know moves up a box and waits longer before it
    comes back. A card that you miss moves down and returns a few cards later. Every answer is saved
    at once, so you can leave at any time.
    """
    KEYS = (bind("study.browse", "browse"),)

    def show_card(self, note: str) -> None:
        briefing, self.session.briefing = self.session.briefing, ""
        super().show_card(note or briefing)

    def action_browse(self) -> None:
        from leitlab.tui.browser import BrowserScreen

        browser = BrowserScreen(self.library, StudyScreen)
        self.app.push_screen(browser, lambda _: self.cards_edited(browser.moved))
