"""Loads what a coming card will need while the learner is busy with this one."""

import random
from importlib import import_module

from leitlab.cards.model import Card


def load_for(card: Card) -> None:
    """Slow the first time, for a built-in problem above all, so it belongs in a thread."""
    import_module("leitlab.tui.marked.panel")
    if isinstance(card.problem, str):
        from leitlab.subjects import draw_builtin

        draw_builtin(card.problem, random.Random())
