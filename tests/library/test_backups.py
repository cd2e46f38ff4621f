import sqlite3
from contextlib import closing
from datetime import datetime, timedelta

import pytest

from leitlab.library import backups
from tests.library.processes import answers_in
from tests.world import numbered


@pytest.fixture
def study(world, leitlab):
    world.write("a", numbered(200))
    return lambda count: leitlab("study", "--plain", "--cram", input="\n3\n" * count)


@pytest.fixture
def found(home):
    return lambda: backups.found(home / "progress.db")


def change(path, statement, *parameters):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("PRAGMA synchronous = OFF")
        return db.execute(statement, parameters).fetchall()


def back_date(backup, days):
    made = datetime.fromisoformat("2020-12-31T12:00+00:00") - timedelta(days)
    change(backup.path, "UPDATE about SET made = ?", made.isoformat())


def test_a_backup_is_made_only_of_something_new_and_has_no_caches(study, found, leitlab):
    study(0)
    assert found() == []
    study(2)
    (backup,) = found()
    study(0)
    leitlab("due")
    assert found() == [backup] and backup.answers == 2
    tables = change(backup.path, "SELECT name FROM sqlite_schema")
    assert sorted(tables) == [("about",), ("batches",), ("preferences",), ("quiz_scores",)]


def test_a_backup_holds_every_event_as_it_is(study, world, home, monkeypatch):
    monkeypatch.setattr(backups, "_BATCH", 3)
    study(4)
    world.wait(days=-9999)
    world.study()
    made = backups.make(home / "progress.db", "by hand")
    events = world.open().store.db.execute("SELECT * FROM events").fetchall()
    assert list(map(tuple, backups.events_in(made.path))) == events


def test_a_large_log_is_not_copied_while_the_user_waits(study, found, monkeypatch):
    monkeypatch.setattr(backups, "CHEAP", 3)
    monkeypatch.setattr("leitlab.library.backups.FIRST_AFTER", 600)
    study(5)
    assert found() == []


def test_rotation_keeps_days_weeks_and_months(study, found, home):
    study(1)
    (first,) = found()
    for days in range(190):
        copy = first._replace(path=first.path.with_stem(str(days)))
        copy.path.write_bytes(first.path.read_bytes())
        back_date(copy, days)
    first.path.unlink()
    backups.rotate(home / "progress.db")
    assert " ".join(f"{each.made:%m-%d}" for each in found()) == (
        "12-31 12-30 12-29 12-28 12-27 12-26 12-25 12-20 12-13 11-30 10-31 09-30 08-31 07-31"
    )


def test_starting_afresh_rotates_no_earlier_progress_away(study, found, home):
    study(2)
    (home / "progress.db").unlink()
    assert "leitlab restore" in study(5).stderr
    study(1)
    assert [each.answers for each in found()] == [6, 2]


def test_imports_and_large_resets_are_backed_up_first(world, study, found, leitlab, tmp_path):
    world.configure("new_per_day: 30")
    world.study()
    (tmp_path / "t.csv").write_text("question,answer\nx,y\n")
    leitlab("import", tmp_path / "t.csv")
    leitlab("cards", "deck:a", "--reset")
    assert {"before import", "before reset"} <= {each.reason for each in found()}


def test_a_restore_can_be_taken_back(world, found, leitlab):
    world.write("a", numbered(9))
    leitlab("study", "--plain", input="\n3\n" * 2)
    early, name = leitlab("cards", "--json").stdout, found()[0].path.stem
    back_date(found()[0], 0)
    leitlab("study", "--plain", input="\n4\n" * 3)
    late = leitlab("cards", "--json").stdout
    assert f"{name}  Thu 31 Dec 2020 12:00         2  automatic" in leitlab("restore").stdout
    take_back = leitlab("restore", name).stdout.split()[-1]
    assert leitlab("cards", "--json").stdout == early != late
    leitlab("restore", take_back)
    assert leitlab("cards", "--json").stdout == late
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        world.open().store.db.execute("DELETE FROM events")


def test_a_restore_forgets_no_sync_folder(study, found, leitlab, tmp_path):
    study(1)
    early = found()[0].path.rename(tmp_path / "early.db")
    study(1)
    leitlab("sync", tmp_path / "shared")
    leitlab("restore", early)
    assert "Received 1 answer" in leitlab("sync").stdout


def test_a_sync_brings_back_what_a_recovery_lost(study, found, leitlab, home, tmp_path):
    (shared := tmp_path / "shared").mkdir()
    study(2)
    early = found()[0].path.read_bytes()
    study(3)
    leitlab("sync", shared)
    assert "before sync" in {each.reason for each in found()}
    for each in found():
        each.path.write_bytes(early)
    (home / "progress.db").write_bytes(b"")
    assert "Recovered 2 answers" in leitlab("sync", shared).stderr
    assert answers_in(home / "progress.db") == 5


def test_a_backup_from_a_newer_version_is_refused_and_kept(study, found, leitlab):
    study(1)
    path = found()[0].path
    change(path, "PRAGMA user_version = 99")
    before = path.read_bytes()
    study(1)
    result = leitlab("restore", path)
    assert (result.exit_code, path.read_bytes()) == (1, before)
    assert "newer leitlab" in result.stderr


@pytest.mark.parametrize("content", [b"", b"question,answer\n" * 99, None])
def test_what_is_not_a_backup_changes_nothing(study, found, leitlab, tmp_path, content):
    study(1)
    if content is not None:
        (tmp_path / "x.db").write_bytes(content)
    result = leitlab("restore", tmp_path / "x.db")
    assert result.exit_code == 1 and "backup" in result.stderr
    assert len(found()) == 1
