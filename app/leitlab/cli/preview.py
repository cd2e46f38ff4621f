import os
from contextlib import suppress
from pathlib import Path

import click

from leitlab.authoring.preview import outline, read_preview, shown_attempt, task_of
from leitlab.cards.model import Card, Topic
from leitlab.cli import completion, opening
from leitlab.cli.example import print_view
from leitlab.cli.lines import show
from leitlab.cli.plain import details_of, show_question, show_reasons, show_working
from leitlab.errors import LeitlabError
from leitlab.marking.draw import solved
from leitlab.marking.verdicts import right_answer
from leitlab.render.card_text import plain_text, with_macros
from leitlab.subjects import opener


@click.command("preview")
@click.argument("deck", shell_complete=completion.decks)
@opening.plain_option
def command(deck: str, plain: bool) -> None:
    """Step through a deck as its learner will see it. It reloads when you save the file.

    DECK is a deck's id, or the path of a deck file, which is not remembered. No progress is
    recorded. In a pipe, every topic and card is printed, and a fault makes the exit code 1.
    """
    library = opening.open_library()
    if deck not in library.decks and os.path.isfile(deck):
        path = Path(deck)
    else:
        path = Path(library.decks[library.find_deck(deck)].path)
    if plain or not opening.has_terminal():
        _print(path)
    else:
        from leitlab.tui.launch import run_preview

        run_preview(path, library)


def _print(path: Path) -> None:
    preview = read_preview(path)
    show(preview.name)
    for stop in preview.stops:
        if stop.topic:
            _print_topic(stop.topic)
        elif stop.example:
            show(f"\nLine {stop.line}\nExample: {stop.example['name']}")
            with suppress(LeitlabError):  # its fault follows
                print_view(opener(path.parent)(stop.example))
        elif stop.card:
            show(f"\nLine {stop.line}")
            try:
                _print_card(stop.card, path.parent)
            except LeitlabError as error:
                opening.say(f"{path}:{stop.line}: {error}")
        for fault in stop.faults:
            opening.say(str(fault))
    if preview.faults:
        raise SystemExit(1)


def _print_topic(topic: Topic) -> None:
    show("\n".join([f"\nLine {topic.line}", f"Topic: {topic.title}", *outline(topic)]))
    for number, step in enumerate(topic.lesson, 1):
        lines = [
            f"Step {number}: {plain_text(step.say)}",
            f"Example: {step.example['name']}" if step.example else "",
            task_of(step),
            step.why and f"Why: {plain_text(step.why)}",
        ]
        show("\n  ".join(filter(None, lines)))


def _print_card(card: Card, folder: Path) -> None:
    attempt = shown_attempt(card, card.line, folder, answered=False)
    problem = solved(attempt.problem)
    show_question(problem)
    if task := task_of(card):
        show(task)
    show(f"Answer: {plain_text(with_macros(card).filled or right_answer(problem))}")
    show_working(problem.steps)
    show_reasons(with_macros(attempt.card))
    if details := details_of(card):
        show(f"Details: {details}")
    if example := problem.example or card.example:
        show(f"Example: {example['name']}")
