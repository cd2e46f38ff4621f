import re
import sqlite3
from datetime import timedelta
from pathlib import Path

import pytest
from anki.collection import Collection

from leitlab.errors import LeitlabError
from leitlab.leitner import CLASSIC, Grade, Schedule
from leitlab.library.imported import Past, nearest_box
from tests.exchange.anki.packages import add, export
from tests.exchange.imported import bring, events, everything, items
from tests.world import World, numbered


@pytest.fixture
def col(tmp_path):
    collection = Collection(str(tmp_path / "collection.anki2"))
    yield collection
    collection.close()


def ago(world, **time):
    return int((world.now - timedelta(**time)).timestamp() * 1000)


def take(world, *pasts):
    library = world.open()
    with library.store.writing():
        keys = [item.key for item in library.cards()]
        return library.take_in(dict(zip(keys, pasts, strict=True)), lambda *_: None)


def test_the_box_is_the_one_nearest_the_interval():
    assert [nearest_box(days, Schedule()) for days in (0, 3, 7, 30, 9999)] == [1, 2, 4, 6, 10]
    assert nearest_box(30, CLASSIC) == 5


def test_a_package_brings_progress_and_media_alike_on_two_machines(
    world, col, tmp_path, monkeypatch
):
    col.media.write_data("cat 1.png", b"cat")
    seen = add(col, "Basic", 'Who? <img src="cat 1.png">', "cat", deck="Es::Pets").cards()[0]
    col.sched.suspend_cards(add(col, "Basic", "rest", "ing", deck="Es").card_ids())
    seen.start_timer()
    col.sched.answerCard(seen, 3)
    col.sched.set_due_date([seen.id], "30!")
    path = export(col, tmp_path / "es.apkg")
    report = bring(world, path)
    resting, cat = items(world)
    assert (report.answers, report.media, resting.standing.suspended) == (1, 1, True)
    assert (cat.deck_id, cat.standing.box, cat.standing.reviews) == ("es/pets", 6, 1)
    link = cat.card.question.partition("](")[2].rstrip(")")
    assert (world.open().folder_of(cat) / link).read_bytes() == b"cat"
    before = everything(world)
    bring(world, path)
    world.rebuild()
    assert everything(world) == before
    monkeypatch.setenv("LEITLAB_HOME", str(tmp_path / "other"))
    other = World(tmp_path / "other")
    bring(other, path)
    assert events(other) == before[2]
    other.close()


def test_a_different_picture_of_the_same_name_is_not_overwritten(world, col, tmp_path):
    (mine := world.home / "decks" / "media" / "cat.png").parent.mkdir()
    mine.write_bytes(b"mine")
    col.media.write_data("cat.png", b"theirs")
    add(col, "Basic", '<img src="cat.png">', "cat")
    bring(world, export(col, tmp_path / "cats.apkg"))
    link = Path(items(world)[0].card.question.partition("](")[2].rstrip(")"))
    assert (mine.read_bytes(), (mine.parents[1] / link).read_bytes()) == (b"mine", b"theirs")


@pytest.mark.parametrize("trouble", ["disk", "media"])
def test_a_failed_import_leaves_no_trace(world, col, tmp_path, monkeypatch, trouble):
    def full(*_):
        raise sqlite3.OperationalError("disk is full")

    col.media.write_data("big.png", bytes(5_000_000))
    add(col, "Basic", '<img src="big.png">', "x", deck="A::B")
    before = everything(world)
    if trouble == "disk":
        monkeypatch.setattr("leitlab.library.imported.take_in", full)
    else:
        monkeypatch.setattr("leitlab.exchange.file_changes.SPARE_BYTES", 0)
    with pytest.raises(LeitlabError, match=trouble):
        bring(world, export(col, tmp_path / "a.apkg"))
    assert everything(world) == before


def test_answers_imported_from_today_use_up_no_limit(world):
    world.write("d", numbered(1))
    today, time = world.open().today(), ago(world, hours=1)
    take(world, Past([(time, 3, "due")], 4, today + 3, False, time))
    standing = world.item("q0").standing
    assert (standing.box, standing.due, standing.reviews) == (3, today + 3, 1)
    world.write("new", numbered(25, "n"))
    assert len(world.study()) == 20


def test_importing_again_never_rolls_back_what_was_done_here(world):
    world.write("d", numbered(1))
    today, time = world.open().today(), ago(world, days=9)
    past = Past([(time, 3, "due")], 8, today, True, time)
    take(world, past)
    world.open().unsuspend(world.open().suspended_in())
    world.open().answer(world.item("q0"), Grade.GOOD)
    standing = world.item("q0").standing
    assert (standing.box, standing.suspended) == (5, False)
    world.wait(days=2)
    assert take(world, past._replace(due=today + 1, changed=ago(world, hours=5))).cards == 0
    assert world.item("q0").standing == standing
    later = [*past.reviews, (ago(world, days=1), 1, "due")]
    assert take(world, past._replace(reviews=later, interval=1)).answers == 1
    assert world.item("q0").standing.box == 1


def test_thousands_of_cards_changed_in_one_second_all_keep_their_change(world):
    world.write("d", numbered(5000))
    take(world, *[Past([], 16, 800_000, True, ago(world, days=1))] * 5000)
    world.rebuild()
    assert {(item.standing.box, item.standing.suspended) for item in items(world)} == {(5, True)}


def test_a_picture_with_a_long_name_gets_a_short_path(world, col, tmp_path):
    name = col.media.write_data("a-long-name-" * 8 + "a.png", b"picture")
    add(col, "Basic", f'<img src="{name}">', "answer")
    export(col, tmp_path / "deck.apkg")
    bring(world, tmp_path / "deck.apkg")
    (picture,) = (world.home / "decks").rglob("*.png")
    assert len(picture.name) < 30
    assert items(world)[0].card.question == f"![picture](media/{picture.name})"


@pytest.fixture
def studied(world, col, tmp_path):
    """A package whose first cards were answered in Anki, and the deck that it made."""
    add(col, "Cloze", "{{c1::Rome}} is in {{c2::Italy}}", deck="geo")
    add(col, "Basic (and reversed card)", "Hund", "dog", deck="geo")
    for card in map(col.get_card, col.find_cards("card:1")):
        card.start_timer()
        col.sched.answerCard(card, 4)
    package = export(col, tmp_path / "geo.apkg")
    return package, bring(world, package).decks[0].path


def answered(world):
    return [(item.deck_id, item.card.answer) for item in items(world) if item.standing.reviews]


def test_ankis_answers_go_to_the_text_that_it_asked(world, studied):
    package, deck = studied
    swaps = {"c1": "c2", "c2": "c1", "Hund": "dog", "dog": "Hund"}
    text = re.sub(
        r"c[12](?=::)|(?<=: )(Hund|dog)$",
        lambda m: swaps[m[0]],
        deck.read_text("utf-8"),
        flags=re.M,
    )
    deck.write_text(text, "utf-8")
    assert bring(world, package).answers == 0
    assert answered(world) == [("geo", "Rome"), ("geo", "dog")]


def test_a_deck_whose_id_was_changed_is_found_by_its_notes(world, studied):
    package, deck = studied
    deck.write_text(deck.read_text("utf-8").replace(": geo\n", ": places\n"), "utf-8")
    (outcome,) = bring(world, package).decks
    assert (outcome.id, outcome.unchanged) == ("places", 2)
    assert answered(world) == [("places", "Rome"), ("places", "dog")]


def test_answers_are_not_imported_again_for_the_gap_that_took_their_number(world):
    studied = Past([(ago(world, days=3), 3, "due")], 8, world.open().today() + 5, False, 0)
    for text in ("{{c1::Rome}} is in {{c2::Italy}}", "{{c2::Rome}} is in {{c1::Italy}}"):
        world.write("a", f"- {{id: note, cloze: '{text}'}}")
        take(world, studied, Past([], None, 0, False, 0))
        assert world.boxes() == {"[...] is in Italy": 4, "Rome is in [...]": 0}
