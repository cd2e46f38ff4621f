"""A status line on stderr, for work that turns out to be long."""

import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from leitlab.text import printable

PATIENCE = 0.3  # seconds of work before anything is said


@contextmanager
def status_line() -> Iterator[Callable[[str, int, int], None]]:
    """A terminal gets one line, rewritten and at last wiped; a log gets a line now and then."""
    due, live, said = time.monotonic() + PATIENCE, sys.stderr.isatty(), ""

    def report(message: str, done: int, total: int) -> None:
        nonlocal due, said
        line = " ".join(printable(message).split())
        if live:
            share = f" {done / total:.0%}" if done and total else ""
            line = f"{line[: shutil.get_terminal_size().columns // 2 + 10]}…{share}"
        if line != said and time.monotonic() >= due:
            click.echo(f"\r\x1b[K{line}" if live else line, err=True, nl=not live)
            due, said = due if live else time.monotonic() + PATIENCE, line

    try:
        yield report
    finally:
        if live and said:
            click.echo("\r\x1b[K", err=True, nl=False)
