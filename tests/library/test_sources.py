import pytest

from leitlab.errors import LeitlabError
from tests.world import numbered


def test_decks_are_found_in_subfolders_and_configured_folders(world):
    world.write("lang/german", numbered(1))
    world.write(".#lock", "not: [a deck")
    (world.home / "Notes.YML").write_text(numbered(1))
    world.configure("folders: [., nowhere]")
    library = world.open()
    assert list(library.decks) == ["lang/german", "Notes"]
    assert ["nowhere" in fault.message for fault in library.faults()] == [True]


def test_a_link_that_leads_in_a_circle_is_followed_once(world, symlink):
    world.write("a", numbered(1))
    symlink(world.home / "decks" / "circle", world.home / "decks")
    assert list(world.open().decks) == ["a"]


def test_a_users_deck_replaces_the_bundled_one_and_keeps_its_progress(world, tmp_path):
    (tmp_path / "bundled").mkdir()
    (tmp_path / "bundled" / "a.yaml").write_text(numbered(1))
    world.study()
    world.write("a", numbered(2))
    assert (world.boxes(), world.open().faults()) == ({"q0": 2, "q1": 0}, [])
    world.remove("a")
    assert world.boxes() == {"q0": 2}


def test_a_clash_of_ids_names_both_files(world):
    first = world.write("a", numbered(1))
    second = world.write("b", "id: a\ncards:\n" + numbered(2))
    [fault] = world.open().faults()
    assert str(first) in str(fault)
    assert str(second) in str(fault)


def test_a_deck_named_by_path_is_remembered(world, tmp_path):
    path = tmp_path / "far.yaml"
    path.write_text(numbered(1))
    assert world.open().find_deck(str(path)) == "far"
    assert world.study() == ["q0"]


def test_a_path_that_is_no_deck_is_refused_and_forgotten(world, tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Just some words.")
    with pytest.raises(LeitlabError, match=r"notes\.txt:1:"):
        world.open().find_deck(str(path))
    assert world.open().faults() == []


def test_a_deck_is_read_again_only_when_it_has_changed(world, monkeypatch):
    world.write("a", numbered(1))
    world.open()
    with monkeypatch.context() as patch:
        patch.delattr("leitlab.cards.reader.read_deck")
        assert world.boxes() == {"q0": 0}
    world.write("a", numbered(1, "z"))
    assert world.boxes() == {"z0": 0}
