"""The keys of a marked card. Each has a form that is not printable, for use while typing."""

from leitlab.marking.attempt import Attempt
from leitlab.tui.keys import bind, key_for
from leitlab.tui.marked.view import Shown
from leitlab.tui.widgets.card_view import Stage, media_shown

KEYS = [
    bind("marked.choose", "choose"),
    bind("marked.accept", "accept"),
    bind("marked.hint", "hint"),
    bind("marked.step", "step"),
    bind("marked.working", "working"),
    bind("marked.details", "details"),
    bind("marked.example", "example"),
    bind("marked.another", "another"),
    bind("marked.give-up", "give_up"),
    bind("marked.down", "move(1)", in_palette=False),
    bind("marked.up", "move(-1)", in_palette=False),
    bind("marked.page-down", "turn(1)", in_palette=False),
    bind("marked.page-up", "turn(-1)", in_palette=False),
]


def offered(attempt: Attempt, shown: Shown) -> dict[str, bool]:
    """Which actions can be taken just now."""
    card, problem, asking = attempt.card, attempt.problem, attempt.mark is None
    choosing = asking and bool(problem.choices)
    unworked = not asking and shown.steps < len(problem.steps)
    return {
        "choose": choosing,
        "pick": choosing,
        "hint": attempt.can_hint,
        "give_up": asking,
        "accept": not asking,
        "step": unworked,
        "working": unworked,
        "details": not asking and bool(card.details),
        "example": bool(problem.example or card.example),
        "another": card.kind.is_problem,
    }


def in_the_bar(attempt: Attempt, shown: Shown, typing: bool) -> list[tuple[str, str, str]]:
    keys = (
        (key_for("marked.hint", typing), "hint", "hint"),
        (key_for("marked.example", typing), "example", "example"),
        (key_for("marked.give-up", typing), "give up", "give_up"),
        (key_for("marked.another", typing), "another", "another"),
    )
    can = offered(attempt, shown)
    asking = attempt.mark is None  # a letter is then text, or may name a choice
    media = media_shown(attempt.card, Stage.QUESTION if asking else Stage.DETAILS)
    return [
        *([(key_for("study.media", asking), "open", "open_media")] if media else []),
        *((key, label, action) for key, label, action in keys if can[action]),
        (key_for("study.undo", typing), "undo", "undo"),
        (key_for("study.suspend", typing), "suspend", "suspend"),
        (key_for("study.edit", asking), "edit", "edit"),
    ]
