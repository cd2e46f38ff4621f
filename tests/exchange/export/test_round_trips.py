"""Decks that go to Anki more than once, and that come back."""

import json
import re
from contextlib import closing
from datetime import datetime

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest

from leitlab.leitner import Grade
from leitlab.library import card_key
from tests.exchange.anki import packages
from tests.exchange.export.decks import EVERY_KIND
from tests.exchange.export.test_package import cards
from tests.exchange.imported import events, items

TYPO = "- {question: What is the capitol of France?, answer: Paris}\n- {question: b, answer: c}\n"
FIXED = TYPO.replace("capitol", "capital")


def review(anki, search=""):
    for card in map(anki.get_card, anki.find_cards(search)):
        card.start_timer()
        anki.sched.answerCard(card, 3)


def reviews(world):
    return {item.card.question: item.standing.reviews for item in items(world)}


@pytest.fixture
def back(leitlab, anki, tmp_path):
    def run(*options, source=anki):
        result = leitlab("import", packages.export(source, tmp_path / "back.apkg"), *options)
        assert result.exit_code == 0, result.output
        return result.stdout

    return run


@pytest.fixture(params=["recorded", "unrecorded"])
def forget(request, home):
    """Version 0.1 kept no record of its exports."""
    return (home / "decks" / ".exported.json").unlink if request.param == "unrecorded" else dict


def test_reviews_land_on_the_original_cards_once(send, anki, back, world, forget):
    send(EVERY_KIND)
    forget()
    review(anki)
    assert not re.search("Left out|Worded", back())
    assert [(item.deck_id, item.standing.reviews) for item in items(world)] == [("mine", 1)] * 11
    before = events(world)
    back()
    assert events(world) == before
    assert (world.home / "decks" / "mine.yaml").read_text("utf-8") == EVERY_KIND


def test_reviews_land_on_a_bundled_deck(leitlab, anki, back, home, tmp_path, blank_figures):
    leitlab("export", "decision-trees", tmp_path / "out.apkg")
    anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(tmp_path / "out.apkg")))
    review(anki)
    assert not re.search("Left out|Worded", back())
    listed = json.loads(leitlab("cards", "--json").stdout)
    assert sum(bool(card["box"]) for card in listed) == anki.card_count()
    assert not list((home / "decks").rglob("*.yaml"))


def test_an_earlier_edition_of_a_bundled_deck_is_mentioned_once(
    leitlab, anki, back, home, tmp_path, blank_figures
):
    def reword(note, field, text):
        note[field] = text
        anki.update_note(note)

    leitlab("export", "decision-trees", tmp_path / "out.apkg")
    anki.import_anki_package(ImportAnkiPackageRequest(package_path=str(tmp_path / "out.apkg")))
    (home / "decks" / ".exported.json").unlink()  # version 0.1 kept no record
    first, second = map(anki.get_note, anki.find_notes("five year old Back:_*")[:2])
    reword(first, "Back", "As it once was.")
    reword(second, "Extra", "Details that have gone since.")
    said = back()
    assert "older or edited text for 2 notes of decision-trees" in said and "Worded" not in said
    assert not re.search("older or edited|Worded", back())
    reword(first, "Back", "My own words.")
    assert re.search(r"Worded otherwise in Anki.*\(1\)", back())


def test_an_import_that_brings_no_card_does_not_claim_to(anki, back):
    packages.add(anki, "Basic", "a", "b", deck="mine")
    assert back().startswith("Imported 1 card into 1 deck.")
    review(anki)
    said = back()
    assert said.startswith("Found 1 card in 1 deck, and none is new.") and "1 past answer" in said


def test_reviews_follow_a_card_that_was_corrected_meanwhile(send, anki, back, world, forget):
    send(TYPO)
    forget()
    review(anki, "capitol")
    world.write("mine", FIXED)
    back()
    assert reviews(world) == {"What is the capital of France?": 1, "b": 0}
    send()
    assert set(cards(anki)) == set(reviews(world))


def test_what_was_added_edited_or_removed_on_either_side_is_not_lost(send, anki, back, world):
    send(TYPO)
    packages.add(anki, "Basic", "added", "there", deck="mine")
    note = cards(anki)["b"].note()
    note["Back"] = "edited"
    anki.update_note(note)
    world.write("mine", "- {question: b, answer: c}\n")
    said = back()
    assert "Deleted or moved from mine" in said and "Worded otherwise in Anki" in said
    held = [(item.deck_id, item.card.answer) for item in items(world)]
    assert held == [("mine", "c"), ("mine", "there")]
    send()
    assert anki.note_count() == 3


def test_a_right_answer_in_anki_does_not_demote_a_card_that_went_as_new(send, anki, back, world):
    world.now = datetime.now().astimezone()
    world.wait(days=-1)
    world.write("mine", TYPO)
    world.study(grade=Grade.EASY)
    send(options=["--fresh"])
    review(anki)
    back()
    assert [(i.standing.box, i.standing.reviews) for i in items(world)] == [(3, 2)] * 2


def test_another_deck_with_the_same_ids_is_not_taken_for_ours(send, anki, back, world, home):
    send("- {id: 1, question: perro, answer: dog}")
    review(anki)
    (home / "decks" / ".exported.json").unlink()
    world.write("mine", "- {id: 1, question: gato, answer: cat}")
    back()
    assert reviews(world) == {"gato": 0, "perro": 1}


@pytest.mark.parametrize(
    ("before", "after", "notes"),
    [
        (TYPO, FIXED, 2),
        ("- cloze: The capitol is {{c1::Paris}}", "- cloze: The capital is {{c1::Paris}}", 1),
        ("- {question: q, answer: a}", "- {id: x, question: q, answer: a}", 1),
        (
            "- {question: Who wrote Hamlet?, answer: Shakespeare}",
            "- {question: Who wrote Macbeth?, answer: Shakespeare}",
            2,
        ),
    ],
)
def test_an_unstudied_card_stays_one_note_through_a_correction(send, anki, before, after, notes):
    for text in (before, after, after):
        send(text)
    assert anki.note_count() == notes


def test_notes_stay_with_their_text_when_ids_shift_and_decks_are_renamed(send, anki, world):
    send("- {id: 1, question: a, answer: x}")
    first = cards(anki)["a"]
    assert first.note().guid == f"leitlab{card_key('mine', 'id:1', '') % 2**64:016x}"  # as in 0.1
    text = "- {id: 1, question: b, answer: y}\n- {id: 2, question: a, answer: x}"
    send(text)
    world.remove("mine")
    send(text, "renamed")
    assert (anki.note_count(), cards(anki)["a"].id) == (2, first.id)
    send(text, "copy")
    assert anki.note_count() == 4


def test_a_gap_keeps_its_card_whatever_its_number(send, anki, back, world):
    send("- cloze: '{{c1::a}} {{c70000::b}} {{c501::c}}'")
    before = {question: card.id for question, card in cards(anki).items()}
    assert set(before) == {"[...] b c", "a [...] c", "a b [...]"}
    send("- cloze: '{{c2::a}} {{c9::b}} {{c1::c}}'")
    assert {question: card.id for question, card in cards(anki).items()} == before
    review(anki, f"cid:{before['a [...] c']}")
    back()
    assert reviews(world) == {"[...] b c": 0, "a [...] c": 1, "a b [...]": 0}


@pytest.mark.parametrize("is_cloze", [False, True])
def test_a_note_that_became_several_entries_goes_back_as_one(
    send, anki, back, world, tmp_path, is_cloze
):
    if is_cloze:
        kind = anki.models.by_name("Cloze")
        kind["tmpls"][0]["qfmt"] += "{{#c2}}Second{{/c2}}"
        anki.models.update_dict(kind)
        packages.add(anki, "Cloze", "{{c1::a}} {{c2::b}} {{c3::c}}", deck="mine")
    else:
        sides = ("{{A}}", "{{B}}"), ("Say {{B}}", "{{A}}"), ("{{B}}", "{{A}}")
        packages.note_type(anki, "Three", ["A", "B"], *sides)
        packages.add(anki, "Three", "a", "b", deck="mine")
    back()
    text = (world.home / "decks" / "mine.yaml").read_text("utf-8")
    send()
    assert (anki.note_count(), anki.card_count()) == (1, 3)
    with closing(Collection(str(tmp_path / "other.anki2"))) as other:
        send(to=other)
        assert set(cards(other)) == set(reviews(world))
        review(other)
        back(source=other)
    assert list(reviews(world).values()) == [1, 1, 1]
    assert (world.home / "decks" / "mine.yaml").read_text("utf-8") == text


def test_decks_nested_by_folder_or_by_name_make_the_same_tree(send, anki, world):
    names = {"es/a": "", "es/b/c": "TCP/IP", "es/d": "Español / D", "e": "Español / D / E"}
    for deck, name in {"es": "Español", **names}.items():
        top = f"name: {name}\n" if name else ""
        world.write(deck, f"{top}cards:\n- {{question: {deck}, answer: a}}")
    send(deck="es")
    assert {question: anki.decks.name(card.did) for question, card in cards(anki).items()} == {
        "es": "Español",
        "es/a": "Español::a",
        "es/b/c": "Español::b::TCP/IP",
        "es/d": "Español::D",
        "e": "Español::D::E",
    }


def test_imported_notes_come_back_from_another_collection_unchanged(
    send, anki, back, world, tmp_path
):
    anki.media.write_data("a b.png", b"picture")
    packages.add(anki, "Basic", '<b>a</b><br><img src="a b.png">', "<ul><li>b</ul>", deck="mine")
    packages.add(anki, "Basic (type in the answer)", "c", "2*3 <i>d</i> [e]", deck="mine")
    packages.add(anki, "Basic (and reversed card)", "f", r"\(x^2\)", deck="mine")
    packages.add(anki, "Cloze", "{{c1::g::hint}} {{c3::h}}", "extra", deck="mine")
    back()
    text = (world.home / "decks" / "mine.yaml").read_text("utf-8")
    with closing(Collection(str(tmp_path / "other.anki2"))) as other:
        send(to=other)
        review(other)
        back(source=other)
    assert (world.home / "decks" / "mine.yaml").read_text("utf-8") == text
    assert list(reviews(world).values()) == [1] * 6


def test_an_edit_here_is_not_blamed_on_anki_and_answers_with_no_card_are_named(
    send, anki, back, world
):
    send(TYPO)
    review(anki)
    world.write("mine", FIXED.splitlines()[0])
    said = back()
    assert "Worded otherwise" not in said
    assert "progress on cards that your deck no longer has" in said


def test_notes_find_their_cards_after_ids_shift_and_the_deck_is_renamed(send, anki, back, world):
    def numbered(*words):
        rows = (f"- {{id: q{n}, question: {w}, answer: {w}!}}\n" for n, w in enumerate(words))
        return "".join(rows)

    send(numbered("Hamlet", "Faust"))
    send(text := numbered("Ulysses", "Hamlet", "Faust"))
    review(anki)
    back()
    world.remove("mine")
    world.write("renamed", text)
    assert "Worded otherwise" not in back()
    assert [item.standing.reviews for item in items(world)] == [1, 1, 1]


def test_a_table_names_the_same_tree(leitlab, world, tmp_path):
    world.write("es", "name: Español\ncards:\n- {question: a, answer: b}")
    world.write("es/verbs", "name: Verbs\ncards:\n- {question: c, answer: d}")
    leitlab("export", "es", tmp_path / "out.csv")
    assert "c,d,Español::Verbs" in (tmp_path / "out.csv").read_text("utf-8")


def test_an_export_says_that_anki_keeps_its_own_notes(send, anki, back, world, leitlab, tmp_path):
    packages.add(anki, "Basic", "Peru", "Lima", deck="mine")
    back()
    deck = world.home / "decks" / "mine.yaml"
    deck.write_text(deck.read_text("utf-8").replace("Lima", "Lima, by the sea"), "utf-8")
    assert "1 note came from Anki" in leitlab("export", "mine", tmp_path / "again.apkg").stderr
    send()
    assert anki.db.list("SELECT flds FROM notes") == ["Peru\x1fLima"]


@pytest.mark.parametrize("name", [".imported.json", ".exported.json"])
def test_a_damaged_record_is_named(world, leitlab, tmp_path, name):
    world.write("mine", "- {question: Peru, answer: Lima}\n")
    (world.home / "decks" / name).write_text("[{", "utf-8")
    assert f"{name}, the record of" in leitlab("export", "mine", tmp_path / "a.apkg").stderr
