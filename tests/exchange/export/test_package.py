"""Anki's own library imports what we export."""

import json
import re
from contextlib import closing
from datetime import datetime
from html import unescape
from pathlib import Path

import pytest
from anki.collection import (
    Collection,
    ExportAnkiPackageOptions,
    ImportAnkiPackageRequest,
)

from leitlab.leitner import Grade
from leitlab.library import Library
from tests.decks.bundled import decks, entries
from tests.exchange.export.decks import EVERY_KIND
from tests.world import numbered


def words(html):
    return " ".join(unescape(re.sub(r"(?s)<style>.*?</style>|<[^>]*>", "", html)).split())


def cards(anki):
    return {words(card.question()): card for card in map(anki.get_card, anki.find_cards(""))}


def test_each_front_defines_the_macros_that_it_uses_once(send, anki):
    define = r"$\newcommand{\R}{\mathbb{R}}$"
    send(
        f"- question: {define} Name $\\R$\n  answer: $\\R^1$\n  reverse: true\n"
        f"- cloze: In {{{{c1::$\\R$}}}} or $\\R^2$\n  details: {define} so\n"
    )
    assert [front.count(r"\newcommand{\R}") for front in cards(anki)] == [1, 1, 1]


def test_every_kind_of_card_arrives_with_its_text(send, anki):
    result = send(EVERY_KIND)
    assert "11 cards" in result.stdout
    assert "2 problems went with one draw" in result.stderr
    assert (anki.note_count(), len(anki.find_cards('"deck:Every kind"'))) == (9, 11)
    found = cards(anki)
    basic = found["What is recall, if a < b & <b>c</b>?"]
    for html in (r"\(\frac{TP}{TP + FN}\)", r"\[x^2 &lt; y\]", "<li>one</li>", "<code>  indented"):
        assert html in basic.answer()
    assert basic.note().tags == ["metrics", "two_words"]
    assert words(found["dog"].answer()) == "dogperro"
    assert r"CART makes [how many] splits, at \(\frac{a}{b^{2}}\)." in found
    last = found["CART makes binary splits, at [...]."]
    assert (last.ord, words(last.answer())[-20:]) == (2, r"\(\frac{a}{b^{2}}\).")
    typed = found["A node that is not split[[type:Typed]]"]
    assert typed.note()["Typed"] == "leaf"
    assert "terminal node" in typed.answer()
    choice = next(card for text, card in found.items() if text.startswith("Which is"))
    assert choice.question().count("<li>") == 3
    text, car = next(pair for pair in found.items() if pair[0].startswith("A car"))
    km, hours = map(int, re.findall(r"\d+", text))
    assert float(car.note()["Back"]) == km / hours
    assert f"speed = {km} / {hours}" in car.answer()
    assert "One draw" in car.answer()
    assert anki.db.scalar("SELECT count() FROM notes WHERE sfld = 'perro' AND csum") == 1
    assert anki.fix_integrity()[1]
    assert anki.card_count() == 11


def test_a_second_export_updates_the_first(send, anki):
    send(EVERY_KIND)
    ids, types = set(anki.find_notes("")), len(anki.models.all())
    edited = EVERY_KIND.replace("It is $", "Say $").replace("{{c1::binary::how many}}", "binary")
    send(edited.replace("side squared", "side squared\n    reverse: true"))
    assert (set(anki.find_notes("")), len(anki.models.all())) == (ids, types)
    assert len(anki.find_notes("Back:Say*")) == 1
    assert not anki.find_notes("how many")
    assert "side squared" in cards(anki)


def test_a_studied_card_is_the_same_note_after_a_typo_is_fixed(send, anki, world):
    send("- question: What is the capitol of France?\n  answer: Paris\n")
    world.study()
    send("- question: What is the capital of France?\n  answer: Paris\n")
    assert list(cards(anki)) == ["What is the capital of France?"]


def test_boxes_become_intervals_and_due_dates(send, anki, world):
    world.now = datetime.now().astimezone()
    names = ("new", "late", "easy", "aside", "missed")
    world.write("mine", "".join(f"- {{question: {name}, answer: a}}\n" for name in names))
    world.wait(days=-5)
    world.open().answer(world.item("late"), Grade.GOOD)
    world.wait(days=5)
    for name, grade in (("easy", Grade.EASY), ("aside", Grade.GOOD), ("missed", Grade.MISSED)):
        world.open().answer(world.item(name), grade)
    world.open().suspend(world.item("aside"))
    send()
    found, today = cards(anki), anki.sched.today
    assert (found.pop("new").queue, found["aside"].queue, found["easy"].queue) == (0, -1, 2)
    timing = {name: (card.ivl, card.due - today) for name, card in found.items()}
    assert timing == {"late": (2, -3), "easy": (4, 4), "aside": (2, 2), "missed": (1, 0)}
    anki.decks.select(found["late"].did)
    assert anki.sched.counts() == (1, 0, 2)


def test_a_fresh_export_carries_no_progress(send, anki, world):
    world.write("mine", numbered(2))
    world.session().suspend()
    world.study()
    send(options=["--fresh"])
    assert [(card.queue, card.ivl, card.reps) for card in cards(anki).values()] == [(0, 0, 0)] * 2


def test_media_goes_along_but_never_from_outside_the_folder(send, anki, home):
    for name in ("a/pic.png", "b/pic.png", "my song.mp3", "../secret.png"):
        (home / "decks" / name).parent.mkdir(exist_ok=True)
        (home / "decks" / name).write_text(name)
    result = send(
        "- question: '![one](a/pic.png) ![two](b/pic.png) ![no](../secret.png)'\n"
        "  answer: '[hear](<my song.mp3>) ![gone](gone.png)'\n"
    )
    note = anki.get_note(anki.find_notes("")[0])
    names = anki.media.files_in_str(note.mid, note["Front"] + note["Back"])
    held = {Path(anki.media.dir(), name).read_text() for name in names}
    assert held == {"a/pic.png", "b/pic.png", "my song.mp3"}
    assert "secret.png" in result.stderr
    assert "gone.png" in result.stderr


@pytest.mark.parametrize(
    "text",
    ["<script>x()</script>", "[sound:a.mp3]", "$5 and $10", "2*3*4", "[a](javascript:b)", "树 🌳"],
)
def test_text_stays_text(send, anki, text):
    send(f"- question: '{text}'\n  answer: a\n")
    assert list(cards(anki)) == [text]


@pytest.mark.parametrize(
    ("cloze", "questions"),
    [
        ("{{c1::a {{c2::**b**}}}} c", {"[...] c", "a [...] c"}),
        ("{{C1, 2::a}} {{c2::b}}", {"[...] b", "[...] [...]"}),
        ("`std::{{c1::f({a})}}` x", {"std::[...] x"}),
        ("$x = {{c1::y^{2}}}$", {r"\(x = [...]\)"}),
    ],
)
def test_anki_finds_the_same_gaps(send, anki, cloze, questions):
    send(f"- cloze: '{cloze}'\n")
    assert set(cards(anki)) == questions


def test_the_bundled_decks_arrive_whole(leitlab, anki, tmp_path, blank_figures):
    for deck in decks:
        path = str(tmp_path / f"{deck}.apkg")
        leitlab("export", deck, path)
        anki.import_anki_package(ImportAnkiPackageRequest(package_path=path))
    challenges = sum(card.kind.is_challenge for card in entries.values())  # they need the app
    assert anki.card_count() == len(json.loads(leitlab("cards", "--json").stdout)) - challenges
    assert not anki.get_empty_cards().notes


def test_a_note_that_came_from_anki_keeps_its_guid_and_deck(leitlab, send, anki, tmp_path):
    path = str(tmp_path / "theirs.apkg")
    with closing(Collection(str(tmp_path / "theirs.anki2"))) as theirs:
        note = theirs.new_note(theirs.models.by_name("Basic"))
        note.fields, note.guid = ["perro", "dog"], "Ee(Qq!i*fz"
        theirs.add_note(note, theirs.decks.id("Spanish::Animals"))
        theirs.export_anki_package(out_path=path, options=ExportAnkiPackageOptions(), limit=None)
    leitlab("import", path)
    send(deck="spanish/animals")
    card = cards(anki)["perro"]
    assert (card.note().guid, anki.decks.name(card.did)) == (note.guid, "Spanish::Animals")


def test_two_decks_with_the_same_ids_stay_apart(leitlab, send, anki, tmp_path):
    for name in ("one", "two"):
        (tmp_path / f"{name}.csv").write_text(f"id,question,answer\ncard-1,{name},a\n")
        leitlab("import", tmp_path / f"{name}.csv", "--deck", name)
        send(deck=name)
    assert set(cards(anki)) == {"one", "two"}


def test_a_note_is_not_doubled_in_the_collection_that_it_came_from(leitlab, send, anki, tmp_path):
    note, path = anki.new_note(anki.models.by_name("Basic")), str(tmp_path / "theirs.apkg")
    note.fields, note.guid = ["perro", "dog"], "f%3Xq]81zB"
    anki.add_note(note, anki.decks.id("Spanish"))
    anki.export_anki_package(out_path=path, options=ExportAnkiPackageOptions(), limit=None)
    leitlab("import", path)
    send(deck="spanish")
    assert [anki.get_note(found).fields for found in anki.find_notes("")] == [["perro", "dog"]]


def test_new_cards_come_in_the_order_of_the_deck(send, anki):
    send(numbered(20))
    in_turn = sorted(cards(anki).items(), key=lambda pair: pair[1].due)
    assert [question for question, _ in in_turn] == [f"q{n}" for n in range(20)]


def test_sub_decks_go_along_each_with_its_own_media(send, anki, world):
    for deck, picture in (("top/a/x", b"1"), ("top/b/x", b"2"), ("top/c/x", b"1")):
        text = f"name: {deck.replace('/', '::')}\ncards:\n- {{question: '![](p.png)', answer: a}}"
        world.write(deck, text).with_name("p.png").write_bytes(picture)
    send(deck="top")
    shown = []
    for part in "abc":
        (card,) = map(anki.get_card, anki.find_cards(f"deck:top::{part}::x"))
        shown.append(Path(anki.media.dir(), re.search('src="(.*?)"', card.question())[1]))
    assert [path.read_bytes() for path in shown] == [b"1", b"2", b"1"]
    assert shown[0] == shown[2]


def test_trouble_with_the_progress_is_not_blamed_on_the_scratch_folder(
    leitlab, world, tmp_path, monkeypatch
):
    world.write("mine", numbered(1))
    monkeypatch.setattr(Library, "original_keys", lambda library: library.store.value("NO SQL"))
    result = leitlab("export", "mine", tmp_path / "out.apkg")
    assert result.exit_code == 1 and "TMPDIR" not in result.stderr


def test_a_reverse_with_details_comes_back_as_one_entry(leitlab, world, tmp_path):
    world.write("mine", "- {question: perro, answer: dog, reverse: true, details: A pet}")
    leitlab("export", "mine", tmp_path / "out.apkg")
    result = leitlab("import", tmp_path / "out.apkg", "--deck", "back")
    assert "The package holds 1 note, 2 cards and 0 reviews." in result.stdout
    back = (item.card for item in world.open().cards(["back"]))
    assert [(card.variant, card.answer, card.details) for card in back] == [
        ("", "dog", "A pet"),
        ("reverse", "perro", "A pet"),
    ]
