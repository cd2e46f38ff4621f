"""No acknowledged answer is lost, whatever becomes of the process or the disk."""

import os
import random
import shutil
import signal
import sqlite3
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from leitlab.library import backups
from tests.library.processes import (
    acknowledged,
    answer,
    answers_in,
    answers_in_backup,
    cramming,
    not_on_windows,
    start,
    wait_for_card,
)
from tests.world import numbered

EAGER = "from leitlab.library import backups as t; t.FIRST_AFTER = t.THEN_EVERY = 0.005"


def test_repeated_kills_while_answering_and_backing_up_lose_nothing(world, home):
    world.write("a", numbered(500))
    rng, kept = random.Random(7), 0
    for _ in range(8):
        with cramming(setup=EAGER) as process:
            answer(process, 400)
            wait_for_card(process, seen := rng.randint(2, 80))
            process.kill()
            seen += acknowledged(process.stdout.read())
        before, kept = kept, answers_in(home / "progress.db")
        assert kept - before in (seen, seen + 1)
    assert all(answers_in_backup(path) <= kept for path in home.glob("backups/*.db"))
    assert not (home / "damaged").exists()


@not_on_windows("has no pseudo-terminal to hang up")
def test_closing_the_terminal_keeps_the_answers_and_a_backup(world, home):
    world.write("a", numbered(9))
    ours, theirs = os.openpty()
    take_terminal = "import fcntl, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0)"
    with cramming(setup=take_terminal, stdin=theirs, start_new_session=True) as process:
        os.write(ours, b"\n3\n" * 4)
        wait_for_card(process, 5)
        for _ in range(200):
            if backups.found(home / "progress.db"):
                break
            with suppress(subprocess.TimeoutExpired):
                process.wait(0.05)
        os.close(theirs)
        os.close(ours)
    assert process.returncode == -signal.SIGHUP
    assert answers_in(home / "progress.db") == 4
    assert backups.found(home / "progress.db")


@not_on_windows("has no limit on a file's size")
def test_a_full_disk_is_not_damage_and_keeps_what_was_acknowledged(world, home):
    world.write("a", numbered(500))
    start("due").communicate()  # indexes the bundled decks too, while there is room
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))"
    process = cramming(setup=limit)
    output, errors = process.communicate("\n3\n" * 500)
    assert process.returncode == 1
    assert "could not be saved" in errors and "Traceback" not in errors
    assert answers_in(home / "progress.db") == acknowledged(output) > 0
    assert not (home / "damaged").exists()


@not_on_windows("has no modes for folders")
def test_a_read_only_folder_is_not_damage(world, home, leitlab, monkeypatch):
    world.write("a", numbered(3))
    leitlab("study", "--plain", input="\n3\n")
    # Root ignores permissions, so the child gives it up, once it has imported what it needs.
    setup = (
        "import os, urllib.parse, encodings.utf_8_sig\n"
        "import leitlab.cli.study, leitlab.settings.config\n"
        "if os.getuid() == 0: os.setuid(65534)"
    )
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        before = Path(shutil.copy(home / "progress.db", folder)).read_bytes()
        (folder / "progress.db").chmod(0o444)
        folder.chmod(0o555)
        monkeypatch.setenv("LEITLAB_HOME", name)
        process = start("study", "--plain", setup=setup)
        _, errors = process.communicate("\n3\n")
        assert process.returncode == 1
        assert "readonly" in errors and "Traceback" not in errors
        assert {path.name: path.read_bytes() for path in folder.iterdir()} == {
            "progress.db": before
        }


def test_a_locked_database_is_not_damage(world, home, leitlab, monkeypatch):
    world.write("a", numbered(3))
    monkeypatch.setattr("leitlab.library.store.PATIENCE", 0.01)
    world.open().store.db.execute("BEGIN IMMEDIATE")
    result = leitlab("study", "--plain", input="\n3\n")
    assert result.exit_code == 1 and "locked" in result.stderr
    assert not (home / "damaged").exists()


def test_a_command_says_that_it_waits_for_another_copy_and_loses_nothing(world, home):
    world.write("a", numbered(3))
    other = world.open().store.db
    other.execute("BEGIN IMMEDIATE")
    with cramming(setup="from leitlab.library import store; store.BRIEFLY = 0") as process:
        answer(process, 1)
        next(line for line in process.stderr if "Waiting for another leitlab" in line)
        other.execute("COMMIT")
        process.communicate()
    assert answers_in(home / "progress.db") == 1


def test_a_restore_beside_an_open_copy_leaves_each_answer_somewhere(world, home, leitlab):
    world.write("a", numbered(300))
    leitlab("study", "--plain", input="\n3\n")
    (first,) = backups.found(home / "progress.db")
    with cramming() as process:
        answer(process, 200)
        wait_for_card(process, 10)
        restored = leitlab("restore", first.path)
        process.communicate("\n3\n" * 5)
    assert (restored.exit_code, process.returncode) == (0, 0)
    kept = home / "backups" / f"{restored.stdout.split()[-1]}.db"
    assert answers_in_backup(kept) - 1 + answers_in(home / "progress.db") - 1 == 205


@not_on_windows("cannot move a file that is open")
def test_an_open_copy_stops_acknowledging_once_its_file_is_set_aside(world, home, leitlab):
    world.write("a", numbered(20))
    with cramming() as process:
        answer(process, 3)
        wait_for_card(process, 4)
        db = sqlite3.connect(home / "progress.db")
        db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        db.close()
        with (home / "progress.db").open("r+b") as file:
            file.write(b"garbage" * 20)
        assert "set aside" in leitlab("due").stderr
        output, errors = process.communicate("\n3\n" * 3)
    assert "Card 5" not in output and "Traceback" not in errors
    assert answers_in(home / "progress.db") == 3


def test_copies_that_meet_the_same_damage_recover_it_once(world, home, leitlab):
    world.write("a", numbered(20))
    leitlab("study", "--plain", input="\n3\n" * 5)
    (home / "progress.db").write_bytes(b"garbage" * 999)
    processes = [start("due") for _ in range(3)]
    errors = [process.communicate()[1] for process in processes]
    assert [process.returncode for process in processes] == [0] * 3, errors
    assert len(list(home.glob("damaged/*"))) == 1
    assert answers_in(home / "progress.db") == 5
