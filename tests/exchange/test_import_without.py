"""Leaving out a field or a template of an Anki package."""

from contextlib import closing

import pytest
from anki.collection import Collection

from tests.exchange.anki.packages import add, export, note_type
from tests.exchange.imported import everything, items, sides


@pytest.fixture
def col(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as collection:
        there = "{{Word}}", "{{Meaning}}<br>{{Audio}}"
        back = "Say: {{Meaning}}", "{{Word}}"
        note_type(collection, "Words", ["Word", "Meaning", "Audio", "Source"], there, back)
        collection.media.write_data("gato.mp3", b"purr")
        add(collection, "Words", "gato", "cat", "[sound:gato.mp3]", "An advert")
        yield collection


@pytest.fixture
def run(col, leitlab, world, tmp_path):
    return lambda *options: leitlab("import", export(col, tmp_path / "deck.apkg"), *options)


def test_a_field_is_left_out_with_its_media(run, world):
    assert run("--without-field", "audio", "--without-field", "Source").exit_code == 0
    assert sides(world) == [("gato", "cat"), ("Say: cat", "gato")]
    assert not any(item.card.details for item in items(world))
    assert not (world.home / "decks" / "media").exists()


def test_later_imports_leave_out_the_same_until_told_not_to(col, run, world):
    run("--without-template", "Card 2", "--without-field", "Audio")
    add(col, "Words", "perro", "dog")
    assert "without the field 'Audio', the template 'Card 2'" in run().output
    assert sides(world) == [("gato", "cat"), ("perro", "dog")]
    run("--with-all")
    assert len(sides(world)) == 4 and "gato.mp3" in sides(world)[0][1]
    assert "without" not in run().output


def test_other_notes_of_the_same_type_come_whole(col, run, world):
    run("--without-template", "Card 2")
    col.remove_notes(col.find_notes(""))
    add(col, "Words", "perro", "dog", deck="Other")
    run()
    assert ("Say: dog", "perro") in sides(world)


@pytest.mark.parametrize(("template", "left"), [("Card 1", ("b", "a")), ("Card 2", ("a", "b"))])
def test_leaving_out_one_way_of_a_reversed_card_later_doubles_nothing(
    col, run, world, template, left
):
    col.remove_notes(col.find_notes(""))
    add(col, "Basic (and reversed card)", "a", "b")
    run()
    run("--without-template", template)
    assert sides(world).count(left) == 1
    run("--with-all")
    assert sorted(sides(world)) == [("a", "b"), ("b", "a")]


@pytest.mark.parametrize(
    ("option", "listed"),
    [("--without-field", "Word, Meaning, Audio, Source"), ("--without-template", "Card 1, Card 2")],
)
def test_a_wrong_name_lists_those_there_are(run, world, option, listed):
    before = everything(world)
    result = run(option, "Sound")
    assert result.exit_code and f"Words: {listed}" in result.output
    assert "Basic" not in result.output and everything(world) == before
