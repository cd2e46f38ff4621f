"""Lines out and lines in, for all that runs with --plain."""

import shutil
import sys
from textwrap import fill

import click

from leitlab.errors import LeitlabError
from leitlab.text import printable


def show(text: str) -> None:
    """A terminal would break a long line in mid-word. A pipe gets it whole."""
    text = printable(text)
    if sys.stdout.isatty():
        width = shutil.get_terminal_size().columns
        lines = (fill(line, width) if len(line) > width else line for line in text.split("\n"))
        text = "\n".join(lines)
    click.echo(text)


def is_typed() -> bool:
    """Whether someone types the lines, and so can answer what no script would expect."""
    return sys.stdin.isatty()


def read_line() -> str | None:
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
