import re
from html import unescape

import pytest

from leitlab.cards.cloze import read_cloze
from leitlab.exchange.anki.package import read_package
from leitlab.exchange.model import Media, Note, Skipped
from leitlab.render.card_text import plain_text
from tests.exchange.anki.packages import add, altered, export, note_type, notes, read

BACK = "{{FrontSide}}<hr id=answer>"


def words(text):
    return re.findall(r"\w+|\.\.\.", text)


def seen_in_anki(html):
    html = re.sub(r"(?s)<style.*?</style>|\[\[type:.*?\]\]|</?(?:b|i|span)\b[^>]*>", "", html)
    return words(unescape(re.sub("<[^>]*>", " ", html)))


def sides(fields):
    if "cloze" in fields:
        extra = fields.get("details", "")
        return [
            (side.question, f"{side.filled} {extra}") for side in read_cloze(fields["cloze"])[1]
        ]
    pair = fields["question"], fields["answer"]
    return [pair, pair[::-1]] if "reverse" in fields else [pair]


@pytest.mark.parametrize("suffix", [".apkg", ".colpkg"])
@pytest.mark.parametrize("version", [1, 2, 3])
def test_every_card_reads_as_anki_renders_it(col, apkg, version, suffix):
    note_type(
        col,
        "Words",
        ["Word", "Meaning", "Reading", "Note"],
        ("{{Word}}{{#Note}} ({{text:Note}}){{/Note}}", BACK + "{{Meaning}} {{furigana:Reading}}"),
        (
            "{{^Note}}{{Meaning}} in {{Subdeck}}{{/Note}}",
            BACK + "{{kana:Reading}} {{Tags}} {{Word}}",
        ),
        ("{{kanji:Reading}}", BACK + "{{Type}}, {{Card}}, {{Deck}}"),
    )
    add(col, "Basic", "a <b>bold</b> one", "<ul><li>x</li><li>y &amp; z</li></ul>")
    add(col, "Basic (and reversed card)", "hot", "cold")
    add(col, "Basic (optional reversed card)", "up", "down")
    add(col, "Cloze", "{{c1::A {{c3::b}}}} then {{c1,4::c::hint}}", "extra")
    add(col, "Words", "Japan", "a country", "日本[にほん]", deck="Asia::East", tags=["geo"])
    add(col, "Words", "cat", "a pet", "猫[ねこ]", "<i>noun</i>")
    theirs = [
        (seen_in_anki(card.question()), seen_in_anki(card.answer().split("<hr id=answer>")[-1]))
        for card in map(col.get_card, col.find_cards(""))
    ]
    made = notes(export(col, apkg.with_suffix(suffix), version))
    ours = [
        tuple(words(plain_text(s)) for s in pair) for note in made for pair in sides(note.fields)
    ]
    assert sorted(ours) == sorted(theirs)
    assert len(ours) == 12
    assert len({note.id for note in made}) == len(made) == 9
    assert (made[4].deck, made[4].fields["tags"]) == (("Asia", "East"), ["geo"])


def test_mirrored_cards_are_one_entry_unless_one_is_gone_or_elsewhere(col, apkg):
    both, lone, apart = (add(col, "Basic (and reversed card)", f"q{n}", f"a{n}") for n in range(3))
    col.set_deck([apart.cards()[1].id], col.decks.id("Other"))
    path = altered(export(col, apkg, 2), f"DELETE FROM cards WHERE id = {lone.cards()[0].id}")
    assert [(note.id, note.fields) for note in notes(path)] == [
        (both.guid, {"question": "q0", "answer": "a0", "reverse": True}),
        (f"{lone.guid} 2", {"question": "a1", "answer": "q1"}),
        (apart.guid, {"question": "q2", "answer": "a2"}),
        (f"{apart.guid} 2", {"question": "a2", "answer": "q2"}),
    ]


def test_a_typed_answer_is_its_bare_text(col, apkg):
    note_type(col, "T", "QAX", ("{{Q}}{{type:A}}", "{{Q}}<hr id=answer>{{type:A}}<br>{{X}}"))
    add(col, "T", "Capital?", "<b>Paris</b>", "On the Seine")
    expected = {"question": "Capital?", "answer": "Paris", "accept": [], "details": "On the Seine"}
    assert notes(export(col, apkg))[0].fields == expected


def test_hints_and_fields_that_nothing_shows_go_to_the_details(col, apkg):
    front = "{{Q}}{{hint:Clue}}{{#On}}!{{/On}}<div hidden>{{Secret}}</div>"
    note_type(col, "T", ["Q", "A", "Clue", "Secret", "Source", "On"], (front, "{{Q}}!<hr>{{A}}"))
    add(col, "T", "q", "a", "c", "s", "p. 4", "y")
    details = "**Clue:** c\n\n**Secret:** s\n\n**Source:** p. 4"
    assert notes(export(col, apkg))[0].fields == {
        "question": "q!",
        "answer": "a",
        "details": details,
    }


@pytest.mark.parametrize(
    ("text", "cloze"),
    [
        (r"\({{c1::\frac{a}{b^{2}}}}\)", r"${{c1::\frac{a}{b^{2}}}}$"),
        ("{{c1::if (a) {}} b", r"{{c1::if (a) \{}} b"),
        ("{{c1::a<br>}}b", "{{c1::a}}\\\nb"),
        ("{{c1::a}} {{c2::}}b", "{{c1::a}} b"),
        ("{{c1::a}} {{c2::b", r"{{c1::a}} {\{c2::b"),
    ],
)
def test_clozes_that_anki_forgives_are_fixed(col, apkg, text, cloze):
    add(col, "Cloze", text)
    assert notes(export(col, apkg))[0].fields == {"cloze": cloze}


def test_a_gap_with_no_card_is_plain_text(col, apkg):
    add(col, "Cloze", "{{c1::a}} {{c2::b::hint}}")
    path = altered(export(col, apkg, 2), "DELETE FROM cards WHERE ord = 1")
    assert notes(path)[0].fields == {"cloze": "{{c1::a}} b"}


def test_what_cannot_be_shown_is_named(col, apkg):
    note_type(col, "T", "QA", ("{{Q}}{{tts en_US:Q}}<script>go()</script>", "{{A}}"))
    add(col, "T", "q", "a")
    add(col, "Cloze", "{{c1::image-occlusion:rect:left=.1}}", "Heart")
    add(col, "Basic", "long", "word " * 30_000)
    note, *skipped = read(export(col, apkg))
    assert note.fields == {"question": "q", "answer": "a"}
    assert note.lost == ["scripts", "text to speech"]
    no_picture = "image occlusion with no picture"
    assert skipped == [Skipped(no_picture, "Heart"), Skipped("too much text", "long")]


@pytest.mark.parametrize("version", [1, 2, 3])
def test_only_the_media_in_use_is_handed_over(col, apkg, version):
    for name in ("a cat.png", "purr.mp3", "unused.png"):
        col.media.write_data(name, name.encode())
    add(col, "Basic", '<img src="A%20cat.png">', '[sound:purr.mp3]<img src="../../gone.png">')
    files = {}
    path = export(col, apkg.with_suffix(".colpkg"), version)
    for item in read_package(path, lambda *_: None, lambda notes: set()):
        if isinstance(item, Media):
            files[item.name] = item.open().read()
        elif isinstance(item, Note):
            assert ".." not in item.fields["answer"]
    assert files == {"A cat.png": b"a cat.png", "purr.mp3": b"purr.mp3"}
