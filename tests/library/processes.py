"""Real copies of leitlab, studying the deck `a`."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from leitlab.library import backups


def not_on_windows(lack):
    return pytest.mark.skipif(sys.platform == "win32", reason=f"Windows {lack}")


def start(*arguments, setup="", **options):
    """`setup` is Python that runs first, in the new process."""
    program = f"{setup}\nfrom leitlab.cli import main\nmain()"
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-c", program, *arguments]
    return subprocess.Popen(command, encoding="utf-8", **(pipes | options))


def cramming(**options):
    return start("study", "a", "--plain", "--cram", **options)


def answer(process, count):
    process.stdin.write("\n3\n" * count)
    process.stdin.flush()


def wait_for_card(process, number):
    next(line for line in process.stdout if line.startswith(f"Card {number} "))


def acknowledged(output):
    """An answer is acknowledged when the next card shows."""
    return sum(line.startswith("Card ") for line in output.splitlines()) - 1


def answers_in_backup(path):
    backups.read(path, checked=True)
    return sum(event[5] == "answer" for event in backups.events_in(path))


def answers_in(path):
    with closing(sqlite3.connect(path)) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return db.execute("SELECT count(*) FROM events WHERE kind = 'answer'").fetchone()[0]
