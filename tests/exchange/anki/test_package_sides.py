"""What each side of an imported card shows, with Anki's own rendering as the oracle."""

import random
import re
from base64 import b64encode
from html import unescape

import pytest

from leitlab.cards.entries import cards_of
from leitlab.cards.reader import parse_deck
from leitlab.cards.writer import entry_text
from leitlab.exchange.model import Media, Skipped
from leitlab.render.card_text import plain_text
from tests.exchange.anki.packages import add, export, notes, read

BACK = "{{FrontSide}}<hr id=answer>"
HIDE = ".x { display: none }"


@pytest.fixture
def imported(col, apkg):
    """The entries of a note whose type has the fields A, B and C."""

    def imported(front, back, *fields, version=3, **settings):
        model = col.models.new("T") | settings
        model["type"] = int("cloze:" in front)
        for name in "ABC":
            col.models.add_field(model, col.models.new_field(name))
        template = col.models.new_template("Card") | {"qfmt": front, "afmt": back}
        col.models.add_template(model, template)
        col.models.add(model)
        add(col, "T", *fields)
        return notes(export(col, apkg, version))

    return imported


def cards(made):
    found = [card for note in made for card in cards_of(note.fields, 0)]
    return sorted(found, key=lambda card: card.variant)


def words(text):
    return re.findall(r"\w+(?:::\w+)*|\.\.\.|[\\{}<%\ufffd]", text)


def seen_in_anki(html):
    html = re.sub(r"(?s)<style.*?</style>|<!--.*?-->|</?(?:b|code|span)\b[^>]*>", "", html)
    return words(unescape(re.sub("<[^>]*>", " ", html)))


def assert_as_in_anki(col, made):
    theirs = sorted(map(col.get_card, col.find_cards("")), key=lambda card: card.ord)
    assert [
        (words(plain_text(card.question)), words(plain_text(f"{back}\n\n{card.details}")))
        for card in cards(made)
        for back in [card.filled or card.answer]
    ] == [(seen_in_anki(card.question()), seen_in_anki(card.answer())) for card in theirs]


@pytest.mark.parametrize("version", [2, 3])
def test_a_field_that_the_style_sheet_hides_is_not_on_the_front(imported, version):
    front = "{{A}}<div class=x>{{B}} {{C}}</div>"
    (note,) = imported(front, BACK + "{{B}}", "q", "a", "c", css=HIDE, version=version)
    assert note.fields == {"question": "q", "answer": "a", "details": "**C:** c"}


@pytest.mark.parametrize(
    ("css", "is_hidden"),
    [
        ("#i { visibility: hidden }", True),
        ("P, .card1 #qa > DIV span.x { DISPLAY : none !important } #i { display: block }", True),
        ("/* } */ @import url(a); @media screen { i + [id='i'] { opacity: 0 } }", True),
        (".x:not(:hover) { color: transparent }", True),
        (".x { color: #000; background: #000 } .x:hover { color: #fff }", True),
        (".x { font-size: 0px }", True),
        (".x { filter: blur(4px) }", True),
        (".x { display: none } .x { display: inline }", False),
        ("div .x { display: inline } .x { display: none }", False),
        (".mobile .x, .card2 .x, #qa > .x, .x::before, .x.y { display: none }", False),
        ("@media print { .x { display: none } } /* .x { display: none } */", False),
        ("@keyframes x { from { opacity: 0 } } .x { opacity: 0; animation: x 1s }", False),
        (".x { opacity: 0.5; font-size: 0.8em; background-color: transparent }", False),
        (".card { visibility: hidden }", False),
    ],
)
def test_rules_apply_as_in_a_browser(imported, css, is_hidden):
    front = "{{A}}<div><i></i><span class=x id=i>{{C}}</span></div>"
    (note,) = imported(front, "{{B}}", "q", "a", "c", css=css)
    assert note.fields["question"] == ("q" if is_hidden else "q\\\nc")


@pytest.mark.parametrize(
    ("front", "back", "css", "fields", "expected"),
    [
        (
            "{{A}}<details><summary>Hint</summary>{{C}}</details>",
            BACK + "<details>{{B}}</details>",
            "",
            ["q", "a", "c"],
            ["q\\\nHint", "a", "**C:** c"],
        ),
        ("{{A}}", BACK + "{{B}}", "", ["q<details>c</details>", "a"], ["q", "a", "c"]),
        ("{{A}}", "{{B}}", "", ["q<details open>c</details>", "a"], ["q\\\nc", "a"]),
        ("{{A}}", BACK + "{{B}}", HIDE, ["q <i class=x>c</i>", "a"], ["q", "a", "*c*"]),
        (
            "{{#B}}<style>" + HIDE + "</style>{{/B}}{{A}}<p class=x>{{B}}",
            "{{B}}",
            "",
            ["q", "a"],
            ["q", "a"],
        ),
        (
            "{{A}}<p class=x>{{B}}</p>",
            "<div class=back>{{FrontSide}}</div>",
            HIDE + ".back .x { display: block }",
            ["q", "a"],
            ["q", "a"],
        ),
        (
            "<div class=front>{{A}}</div>",
            "{{A}}",
            ".front b { visibility: hidden }",
            ["der <b>Hund</b> bellt"],
            ["der bellt", "der **Hund** bellt"],
        ),
        (
            "<div class=front>{{A}}</div>",
            "{{A}}<br>{{B}}",
            ".front { visibility: hidden } .front b { visibility: visible }",
            ["der <b>Hund</b>", "dog"],
            ["**Hund**", "der **Hund**\\\ndog"],
        ),
        ("{{A}}<p class='{{C}}'>{{B}}", "{{B}} {{C}}", HIDE, ["q", "a", "x"], ["q", "a x"]),
        ("<p hidden>{{A}} {{B}}</p><script>show()</script>", "{{B}}", "", "qa", ["q", "a"]),
        ("<p class=x>{{A}}<script>show()</script>", "<p class=x>{{B}}", HIDE, "qa", ["q", "a"]),
    ],
)
def test_what_a_front_hides_is_kept_for_later(imported, front, back, css, fields, expected):
    (note,) = imported(front, back, *fields, css=css)
    assert list(note.fields.values()) == expected


@pytest.mark.parametrize("hiding", ["class=x", "hidden", "style='display:none'"])
def test_a_sound_in_a_hidden_element_stays_on_its_side(imported, hiding):
    front = f"<div {hiding}>{{{{A}}}} {{{{B}}}}</div>"
    (note,) = imported(front, "{{B}}", "[sound:a.mp3]", "word", css=HIDE)
    assert note.fields == {"question": "[sound](media/a.mp3)", "answer": "word"}
    assert note.media == ["a.mp3"]


@pytest.mark.parametrize(
    ("front", "text", "cloze"),
    [
        ("{{cloze:A}}", "a <details>{{c1::b}}</details>", "a\\\n{{c1::b}}"),
        ("Title<div hidden>{{cloze:A}}</div><script>go()</script>", "{{c1::b}}", "{{c1::b}}"),
    ],
)
def test_a_gap_that_is_asked_is_never_hidden(imported, front, text, cloze):
    assert imported(front, "{{cloze:A}}", text)[0].fields == {"cloze": cloze}


@pytest.mark.parametrize(
    ("front", "back", "fields", "entries"),
    [
        (
            "{{#c1}}{{B}}{{/c1}} {{^c1}}later{{/c1}} {{cloze:A}}",
            "{{#c1}}{{B}}{{/c1}} {{^c1}}later{{/c1}} {{cloze:A}} {{#c3}}{{C}}{{/c3}}",
            ["{{c1::a}} {{c2::b}} {{c3::c}} {{c4::d}}", "b is second", "more"],
            3,
        ),
        (
            "{{cloze:A}}<br>{{cloze:B}}",
            "{{cloze:A}}<br>{{cloze:B}} {{C}}",
            ["{{c1::a}} {{c3::c::hint}} one", "{{c2::b}} {{c3::d}} two", "more"],
            3,
        ),
        ("{{cloze:A}}", "{{cloze:A}} {{cloze:B}}", ["{{c1::a}} {{c2::b}}", "{{c2::c}} d"], 2),
        ("{{cloze:A}}", "{{cloze:A}} {{B}}", ["{{c1::a}} {{c2::b}}", "more"], 1),
        ("{{A}} {{#c1}}first{{/c1}}", "{{B}}", ["q", "a"], 1),
        (" {{=<% %>=}}<%A%> {{B}} <%#B%>x<%/B%>", "{{=<% %>=}}<% text:B %>", ["q", "a"], 1),
        ("{{text:A}}", "{{B}}", ["<style>p { top: 0 }</style>q<!-- r > s -->", "a"], 1),
        ("{{A}}", "{{B}}", ["\u202bשלום\u202c", "&#x2067;a&#8297;"], 1),
    ],
)
def test_each_card_shows_what_anki_shows(col, imported, front, back, fields, entries):
    made = imported(front, back, *fields)
    assert_as_in_anki(col, made)
    assert len({note.id for note in made}) == len(made) == entries


@pytest.mark.parametrize(
    "text",
    [
        "{{c1::a:<!-- -->:b}}",
        "{{c1::a&#58;&#58;b::hint}} c::d",
        "<code>{{c1::a:<b></b>:b}} {{c2::c::hint}} d::e</code>",
        "<pre>x\n{{c1::a&#58;:b&#58;:c}}</pre>",
        "{{c1::<code>a&#58;:b</code>::hint}}",
        "{{c1::a&#58;::hint}}",
        "{{c1::a {{c2::b&#58;:c::inner}}::outer}}",
        "<div>{{c1::a</div>}}<ul><li>b</li></ul>",
    ],
)
def test_a_gap_hides_what_it_hides_in_anki(col, imported, text):
    assert_as_in_anki(col, imported("{{cloze:A}}", "{{cloze:A}}", text))


def test_no_block_at_the_edge_of_a_gap_leaves_a_backslash(col, apkg):
    edges = ["", "", "<br>", "<div>", "</div>", "<p>", "<ul><li>", "</li><li>", "</li></ul>"]
    rng = random.Random(3)
    for _ in range(300):
        a, b, c, d = rng.choices(edges, k=4)
        start, hint = rng.choice(["", "<ul><li>", "<blockquote>"]), rng.choice(["", "::hint"])
        add(col, "Cloze", f"{start}one {a}{{{{c1::{b}two{c}{hint}}}}}{d} three")
    for card in cards(notes(export(col, apkg))):
        assert words(plain_text(card.question)) in (
            ["one", gap, "three"] for gap in ("...", "hint")
        )
        assert words(plain_text(card.filled)) == ["one", "two", "three"], card.cloze
        assert words(card.answer) == ["two"]


def test_direction_marks_are_no_part_of_a_typed_answer(imported):
    (note,) = imported("{{A}}{{type:B}}", "{{type:B}}", "peace", "\u202bשלום\u202c&rlm;")
    assert note.fields == {"question": "peace", "answer": "שלום", "accept": []}


def test_typing_without_accents_is_carried_over(imported):
    (note,) = imported("{{A}}{{type:nc:B}}", "{{type:nc:B}}", "girl", "niña")
    assert (note.fields["accept"], note.fields["ignore_accents"]) == ([], True)


def test_a_typed_cloze_is_typed(imported):
    front = "{{cloze:A}}{{type:cloze:A}}"
    (note,) = imported(front, front, "{{c1::a}} {{c2::b}} {{c1::c}}")
    deck = parse_deck(entry_text(note.fields), "")
    assert [(card.answer, card.is_marked) for card in deck.cards] == [("a, c", True), ("b", True)]
    assert not note.lost


REALS = r"\newcommand{\R}{\mathbb{R}}"


@pytest.mark.parametrize(
    ("front", "back", "fields", "settings"),
    [
        ("{{A}}", "{{B}}", [rf"\({REALS}\)<br>q<br>r", r"\(\R\)"], {}),
        ("{{A}}", "{{B}}", [rf"q<br>\[{REALS}\] <br>r", r"\(\R\)"], {}),
        ("{{A}}", "{{B}}", ["q<br>r", rf"<div>\({REALS}\)</div>\(\R\)"], {}),
        ("{{A}}", "{{B}}", [rf"\({REALS}\)q<br>r", rf"\({REALS} \R\)"], {}),
        (rf"<div hidden>\({REALS}\)</div>{{{{A}}}}", BACK + "{{B}}", ["q<br>r", r"\(\R\)"], {}),
        ("{{A}}", rf"\({REALS}\){BACK}{{{{B}}}}", ["q<br>r", r"\(\R\)"], {}),
        ("<p hidden>{{C}}</p>{{A}}", "{{B}}", ["q<br>r", r"\(\R\)", rf"\({REALS}\)"], {}),
        ("{{A}}", "{{B}}", ["q<br>r", r"[$]\R[/$]"], {"latexPre": f"% mine\n{REALS}"}),
    ],
)
def test_definitions_arrive_above_the_question(imported, front, back, fields, settings):
    (note,) = imported(front, back, *fields, **settings)
    assert note.fields == {"question": f"${REALS}$\n\nq\\\nr", "answer": r"$\R$"}
    assert plain_text(note.fields["question"]) == "q\nr"


def test_definitions_go_on_each_side_that_is_asked_and_only_where_they_are_used(col, apkg):
    add(col, "Basic (and reversed card)", rf"\({REALS}\)<br># of reals", r"\(\R\)")
    add(col, "Cloze", rf"\({REALS}\) {{{{c1::\(\R\)}}}}")
    add(col, "Basic", rf"\({REALS}\) q", rf"<code>\({REALS[:-1]}\)</code>".replace("\\R", "\\Q"))
    both, cloze, unused = notes(export(col, apkg))
    assert [plain_text(card.question) for card in cards([both])] == ["# of reals", "ℝ"]
    assert plain_text(cards([cloze])[0].filled) == "ℝ"
    assert unused.fields["question"] == "q"
    assert "newcommand" in plain_text(unused.fields["answer"])


def test_pictures_held_in_a_field_become_files(col, apkg):
    picture = f'<img src="data:image/png;base64,{b64encode(b"pixels").decode()}">'
    add(col, "Basic", picture, '<svg><circle r="1"/></svg>')
    items = read(export(col, apkg))
    files = {item.name: item.open().read() for item in items if isinstance(item, Media)}
    (note,) = (item for item in items if not isinstance(item, Media | Skipped))
    drawing = b'<svg xmlns="http://www.w3.org/2000/svg"><circle r="1"/></svg>'
    assert ([files[name] for name in note.media], note.lost) == ([b"pixels", drawing], [])
