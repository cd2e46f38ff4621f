"""Databases as released versions wrote them. They are never remade: later versions migrate them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from leitlab.library import backups, recovery
from leitlab.library.log import Kind
from leitlab.library.sync import sync

VERSION_1 = Path(__file__).parents[1] / "fixtures" / "version-1"
EDITED = VERSION_1 / "edited"  # typos, rewordings, swapped gaps, a gift, an import, a renamed file


def test_a_version_1_database_gives_the_boxes_that_it_gave(world, home, leitlab):
    shutil.copytree(VERSION_1, home, dirs_exist_ok=True)
    expected = json.loads((VERSION_1 / "expected.json").read_text("utf-8"))
    cards = json.loads(leitlab("cards", "--json").stdout)
    assert {c["question"]: [c["box"], c["due"], c["reviews"]] for c in cards} == expected
    library = world.open()
    kinds = {kind for (kind,) in library.store.db.execute("SELECT kind FROM events")}
    assert kinds == set(Kind) - {Kind.LESSON}
    assert world.item("Capital of Kenya?").standing.suspended
    assert library.paused() == ["capitals"]


def standings(library):
    items = library.items_at(library.store.column("SELECT key FROM cards"))
    return {item.card.question: list(item.standing) for item in items}


@pytest.fixture
def expected(home):
    shutil.copy(EDITED / "renamed.yaml", home / "decks")
    return json.loads((EDITED / "standings.json").read_text("utf-8"))


def from_database(world):
    shutil.copy(EDITED / "progress.db", world.home)
    return world.open()


def from_damaged_database(world):
    data = (EDITED / "progress.db").read_bytes()
    (world.home / "progress.db").write_bytes(b"?" * 4096 + data[4096:])
    recovery.recover(world.home / "progress.db", print)
    return world.open()


def from_backup(world):
    recovery.restore(world.open(), backups.read(EDITED / "backup.db", checked=True), print)
    return world.open()


def from_sync_file(world):
    folder = world.home / "shared"
    shutil.copytree(EDITED, folder, ignore=shutil.ignore_patterns("*.db", "*.json", "*.yaml"))
    report = sync(library := world.open(), folder)
    assert report.remarks == []
    return library


@pytest.mark.parametrize("way", [from_database, from_damaged_database, from_backup, from_sync_file])
def test_version_1_progress_on_edited_cards_opens_whole(world, expected, way):
    library = way(world)
    assert standings(library) == expected
    if way is not from_sync_file:
        assert [score[1:] for score in library.scores(5, but=0)] == [("All decks", 7, 10)]
        assert library.store.column("SELECT name FROM preferences") == ["sync.folder", "theme"]
    world.rebuild()
    assert standings(world.open()) == expected


def test_an_upgrade_is_backed_up_first_in_the_old_format(world, expected):
    library = from_database(world)
    (backup,) = backups.found(library.settings.database)
    assert (backup.reason, backup.answers) == (
        "before upgrade",
        backups.read(EDITED / "backup.db").answers,
    )
    with closing(sqlite3.connect(backup.path)) as db:
        assert db.execute("PRAGMA user_version").fetchone() == (1,)


def test_a_typo_fixed_just_before_the_upgrade_keeps_its_progress(world, home, expected):
    deck = home / "decks" / "renamed.yaml"
    deck.write_text(deck.read_text("utf-8").replace("Highest", "Higest"), "utf-8")
    assert standings(from_database(world))["Higest mountain?"] == expected["Highest mountain?"]


def test_after_an_upgrade_the_old_sync_file_is_left_for_machines_that_have_none(world, expected):
    (old,) = EDITED.glob("leitlab-*")
    (folder := world.home / "shared").mkdir()
    shutil.copy(old, folder)
    library = from_database(world)
    library.answer(library.cards()[0], 3)
    report = sync(library, folder)
    assert (report.came.cards, report.went.answers) == (0, 1)
    assert (folder / old.name).read_bytes() == old.read_bytes()
    assert report.own.read_bytes().startswith(b"leitlab sync format 2\n")
