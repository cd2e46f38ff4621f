"""The quiz screen: each question once, and then the results."""

from leitlab.tui.studying.card_screen import CardScreen


class QuizScreen(CardScreen):
    HELP = """
    Each question is asked once. Where you choose or type the answer it is marked for you, and you
    can overrule the mark. On other cards, reveal the answer and mark yourself. A miss on a card
    that is already in a box moves it down; nothing else in a quiz moves a card.
    """
