import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import PureWindowsPath

import pytest

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library.search import search
from leitlab.library.store import uri
from tests.world import numbered

STUDY = [sys.executable, "-m", "leitlab", "study", "a", "--plain"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


def test_every_acknowledged_answer_survives_a_kill(world, leitlab):
    world.write("a", numbered(10))
    with subprocess.Popen(STUDY, **PIPES) as process:
        process.stdin.write("\n3\n" * 4)
        process.stdin.flush()
        next(line for line in process.stdout if line.startswith("Card 5 "))
        process.kill()
    boxes = [card["box"] for card in json.loads(leitlab("cards", "--json").stdout)]
    assert boxes == [2] * 4 + [0] * 6


def test_copies_launched_together_on_a_new_home_keep_every_answer(world, leitlab):
    world.write("a", numbered(30))
    processes = [subprocess.Popen([*STUDY, "--cram"], **PIPES) for _ in range(3)]
    for process in processes:
        process.stdin.write("\n3\n" * 30)
        process.stdin.flush()
    for process in processes:
        process.communicate()
        assert process.returncode == 0
    assert [card["reviews"] for card in json.loads(leitlab("cards", "--json").stdout)] == [3] * 30


def test_a_full_disk_is_said_and_the_card_stays(world):
    world.configure("new_per_day: 500")
    world.write("a", numbered(500))
    session = world.session()
    session.library.store.db.execute("PRAGMA max_page_count = 1")
    with pytest.raises(LeitlabError, match=r"could not be saved.*full"):
        while True:
            session.answer(Grade.GOOD)
    assert session.current.card.question == f"q{session.done}"
    assert list(world.boxes().values()).count(2) == session.done


def test_the_log_cannot_be_rewritten(world):
    world.write("a", numbered(1))
    world.study()
    for statement in ("DELETE FROM events", "UPDATE events SET grade = 1"):
        with pytest.raises(sqlite3.IntegrityError, match="append-only"):
            world.open().store.db.execute(statement)


def test_a_database_from_a_newer_version_is_refused_untouched(home, leitlab):
    path = home / "progress.db"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    result = leitlab("due")
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "newer leitlab" in result.stderr


@pytest.mark.parametrize("grade", [Grade.MISSED, Grade.EASY])
def test_a_card_answered_while_the_clock_was_a_year_ahead_is_due(world, grade):
    world.write("a", numbered(1))
    world.wait(days=365)
    world.session().answer(grade)
    world.wait(days=-365)
    assert [item.card.question for item in search(world.open(), "is:due")] == ["q0"]
    assert world.study() == ["q0"]
    assert world.study() == []
    assert world.item("q0").standing.due < world.open().today() + 9


def test_a_clock_in_the_year_2200_gets_a_message(world):
    world.write("a", numbered(1))
    world.now = world.now.replace(year=2200)
    with pytest.raises(LeitlabError, match="clock says 2200-03-01"):
        world.study()


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (r"\\server\share\my home\p.db", "file:////server/share/my%20home/p.db"),
        (r"C:\a#b\p.db", "file:///C%3A/a%23b/p.db"),
    ],
)
def test_a_windows_path_makes_an_address_with_no_authority(path, address):
    assert uri(PureWindowsPath(path)) == address


def test_an_answer_is_flushed_past_the_disks_own_cache(world):
    assert world.open().store.value("PRAGMA fullfsync") == 1


def test_too_old_an_sqlite_is_named(leitlab, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 31, 1))
    assert "needs 3.33" in leitlab("due").stderr


def test_another_name_of_a_decks_file_is_the_same_deck(world, tmp_path):
    # A hard link stands in for a name in another letter case, which not every system has.
    (tmp_path / "Other.yaml").hardlink_to(world.write("a", numbered(1)))
    library = world.open()
    assert library.find_deck(str(tmp_path / "Other.yaml")) == "a"
    assert list(library.decks) == ["a"]
