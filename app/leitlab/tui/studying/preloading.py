"""Loads what a coming card will need while the learner is busy with this one."""

import random
from importlib import import_module

from leitlab.cards.model import Card, CardKind


def load_for(card: Card) -> None:
    """Slow the first time, for a built-in problem above all, so it belongs in a thread."""
    import_module("leitlab.tui.marked.panel")
    if card.kind is CardKind.BUILT_IN_PROBLEM:
        from leitlab.subjects import draw_builtin

        draw_builtin(str(card.problem), random.Random())
