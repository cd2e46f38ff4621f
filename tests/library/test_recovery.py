import errno
import json
import random
import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from leitlab.errors import LeitlabError
from leitlab.library import recovery
from leitlab.tui.app import LeitlabApp
from leitlab.tui.page import Page
from tests.library.processes import (
    answer,
    answers_in,
    answers_in_backup,
    cramming,
    not_on_windows,
    wait_for_card,
)
from tests.world import numbered

PAGE = 4096


@pytest.fixture
def database(world, home, leitlab):
    """300 answers, of which the only backup has 100."""
    world.configure("new_per_day: 500")
    world.write("a", numbered(400))
    leitlab("study", "--plain", input="\n3\n" * 100)
    session = world.session()
    for _ in range(200):
        session.answer(3)
    session.library.close()
    return home / "progress.db"


def spoil(database, page):
    with database.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(b"\xa5" * PAGE)


def root_of(database, name):
    with closing(sqlite3.connect(database)) as db:
        query = "SELECT rootpage FROM sqlite_schema WHERE name = ?"
        return db.execute(query, (name,)).fetchone()[0]


def studied(leitlab):
    return sum(card["reviews"] for card in json.loads(leitlab("cards", "--json").stdout))


@pytest.mark.parametrize(
    ("harm", "least"),
    [
        (lambda old: random.Random(0).randbytes(len(old)), 100),
        (lambda old: b"", 100),
        (lambda old: old[:50], 100),
        (lambda old: old[: -3 * PAGE - 100], 200),
        (lambda old: b"?" * PAGE + old[PAGE:], 300),
    ],
    ids=["garbage", "emptied", "a stump", "truncated", "first page"],
)
def test_a_damaged_file_is_set_aside_and_recovered(database, home, leitlab, harm, least):
    database.write_bytes(damaged := harm(database.read_bytes()))
    result = leitlab("due")
    assert result.exit_code == 0
    assert [path.read_bytes() for path in home.glob("damaged/*/progress.db")] == [damaged]
    assert least <= studied(leitlab) <= 300
    assert f"Recovered {studied(leitlab)} answers: 100 from the backup" in result.stderr


@pytest.mark.parametrize("cache", ["cards", "cards_in_queue", "files"])
def test_damage_to_a_cache_loses_nothing(database, leitlab, cache):
    sound = leitlab("cards", "--json").stdout
    spoil(database, root_of(database, cache))
    result = leitlab("cards", "--json")
    leitlab("due")
    assert (result.exit_code, result.stdout) == (0, sound)
    assert answers_in(database) == 300


def test_any_one_bad_page_costs_no_more_than_it_held(database, home, leitlab):
    sound, top = database.read_bytes(), root_of(database, "events")
    for page in range(1, len(sound) // PAGE + 1, 3):
        database.write_bytes(sound)
        spoil(database, page)
        assert leitlab("due").exit_code == 0
        recovery.recover(database, print)
        held = sound[(page - 1) * PAGE : page * PAGE].count(b"answer")
        assert answers_in(database) >= (100 if page == top else 300 - held)


@pytest.mark.parametrize("content", [b"", b"garbage" * 1000], ids=["emptied", "garbage"])
def test_the_wal_is_set_aside_too_and_read(world, home, leitlab, content):
    world.write("a", numbered(20))
    with cramming() as process:
        answer(process, 5)
        wait_for_card(process, 6)
        process.kill()
    shutil.rmtree(home / "backups", ignore_errors=True)
    wal = (home / "progress.db-wal").read_bytes()
    (home / "progress.db").write_bytes(content)
    leitlab("due")
    assert studied(leitlab) == 5
    if not content:
        assert [path.read_bytes() for path in home.glob("damaged/*/*-wal")] == [wal]


def test_a_file_that_cannot_be_opened_is_not_written_to_from_its_wal(database, home, leitlab):
    with cramming() as process:
        answer(process, 1)
        wait_for_card(process, 2)
        process.kill()
    database.write_bytes(b"garbage" * 1000)
    wal = (home / "progress.db-wal").read_bytes()
    leitlab("due")
    (folder,) = home.glob("damaged/*")
    assert (folder / "progress.db").read_bytes() == b"garbage" * 1000
    assert (folder / "progress.db-wal").read_bytes() == wal


def test_a_recovery_that_is_cut_short_is_taken_up_again(database, leitlab, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    spoil(database, 1)
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", full)
        result = leitlab("due")
    assert result.exit_code == 1 and "No space left" in result.stderr
    assert studied(leitlab) == 300


def test_a_damaged_backup_is_passed_over(database, home, leitlab):
    leitlab("study", "--plain", input="\n3\n")
    newest = max(home.glob("backups/*.db"), key=answers_in_backup)
    shutil.copy(newest, home / "backups" / "cut.db")
    spoil(home / "backups" / "cut.db", 3)
    database.write_bytes(b"")
    assert studied(leitlab) == 301


@pytest.mark.parametrize("in_worker", [False, True])
def test_damage_met_on_a_screen_is_handed_to_the_command(database, world, capfd, in_worker):
    library = world.open()
    spoil(database, root_of(database, "events_by_card"))

    class Reading(Page):
        async def read(self):
            library.store.value("SELECT count(DISTINCT card) FROM events")

        async def on_mount(self):
            self.run_worker(self.read) if in_worker else await self.read()

    with pytest.raises(sqlite3.DatabaseError, match="malformed"):
        LeitlabApp(Reading, library).run(headless=True)
    assert "Traceback" not in "".join(capfd.readouterr())


def test_damage_met_while_answering_stops_the_session_and_is_fixed(database, leitlab):
    spoil(database, root_of(database, "events_by_card"))
    result = leitlab("study", "--plain", input="\n3\n")
    assert result.exit_code == 1
    assert "No progress was lost" in result.stderr and "Run it again" in result.stderr
    assert studied(leitlab) == 300


@not_on_windows("cannot move a file that is open")
def test_an_answer_is_refused_once_another_copy_has_recovered_the_file(database, world, leitlab):
    session = world.session()
    spoil(database, root_of(database, "cards_by_day"))
    recovery.recover(database, print)
    with pytest.raises(LeitlabError, match="not saved"):
        session.answer(3)
    assert studied(leitlab) == 300


def test_any_os_error_ends_in_a_message(leitlab, monkeypatch):
    def refuse(*_):
        raise PermissionError(errno.EACCES, "Permission denied", "decks")

    monkeypatch.setattr("leitlab.library.library.find_sources", refuse)
    result = leitlab("due")
    assert result.exit_code == 1 and "decks: Permission denied" in result.stderr


def test_damage_that_only_a_backup_meets_is_recovered_once_the_file_is_closed(database, leitlab):
    with closing(sqlite3.connect(database)) as db:
        (key,) = db.execute("SELECT card FROM events WHERE kind = 'answer' LIMIT 1").fetchone()
    # Freed pages are used again, so the oldest answer, which the backup has, may lie anywhere.
    oldest = re.escape(key.to_bytes(8, signed=True)) + b".{,24}answer\x03due"
    data, leaf = database.read_bytes(), 13  # the table's top page may still hold its old rows
    pages = (found.start() // PAGE for found in re.finditer(oldest, data, re.DOTALL))
    spoil(database, next(page for page in pages if data[page * PAGE] == leaf) + 1)
    result = leitlab("study", "--plain", "--cram", input="\n3\n")
    assert result.exit_code == 0 and "set aside" in result.stderr
    assert answers_in(database) == 301
