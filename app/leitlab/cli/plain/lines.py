"""Reading and printing lines."""

import shutil
import sys
from collections.abc import Sequence

import click

from leitlab.errors import LeitlabError
from leitlab.marking.choices import labellings
from leitlab.marking.difference import rows
from leitlab.marking.problem import Problem, Stretch
from leitlab.render.card_text import plain_text
from leitlab.text import printable


def show(text: str) -> None:
    click.echo(printable(text))


def read() -> str | None:
    """The next line, or None at the end of the input."""
    line = sys.stdin.readline()
    if not line:
        return None
    if "\N{REPLACEMENT CHARACTER}" in line:  # marking it would count a right answer as a miss
        raise LeitlabError(
            f"The line '{line.strip()}' is not UTF-8, so it was not marked. Send the answers as "
            "UTF-8; in cmd, run 'chcp 65001' first."
        )
    return line.strip()


def as_command(line: str) -> str:
    """A command is put in lower case, and an answer is left as it was typed."""
    return line.lower() if len(line) == 2 and line.startswith(":") else line


def show_question(problem: Problem) -> None:
    show(f"Question: {plain_text(problem.question)}")
    for label, choice in zip(labellings(problem.choices)[0], problem.choices, strict=True):
        show(f"  {label}) {plain_text(choice)}")


def show_difference(stretches: Sequence[Stretch]) -> None:
    for label, row in rows(stretches, shutil.get_terminal_size().columns):
        show(label + row)


def show_working(steps: Sequence[str]) -> None:
    for number, step in enumerate(steps, 1):
        show(f"Step {number}: {plain_text(step)}")
