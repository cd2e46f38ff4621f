"""Worksheets and study sheets as HTML, and the pictures of examples in a package."""

import json
import re
from base64 import b64decode
from html.parser import HTMLParser
from zipfile import ZipFile

import pytest

from leitlab.cards.reader import read_deck

DOUBLING = "{name: formula, given: {x: {from: 0, to: 9}}, answer: 2 * x, x: 3"
COURSE = f"""\
name: Sums
author: Ada
language: r
topics:
  - {{id: later, title: Doubling, needs: [first]}}
  - {{id: first, title: Counting}}
cards:
  - {{question: Loose, answer: End, code: 'f <- function(x) x'}}
  - {{question: Twice, answer: '$\\frac{{a}}{{b}}$', topic: later, example: {DOUBLING}}}}}
  - {{question: Again, answer: Same, topic: later, example: {DOUBLING}, try: Move x.}}}}
  - question: Which are odd?
    topic: first
    choices: [one, two, three]
    answer: [one, three]
    why: {{two: It halves.}}
"""
HOSTILE = [
    "<script>alert(1)</script><img src=x onerror=alert(1)>",
    "[a](javascript:alert(1)) [b](java%73cript:x.png) <javascript:alert(1)>",
    '[c](https://example.org/"onclick="x "t\\" onclick=\\"x") ![d](https://example.org/d.png)',
    '![" onerror="x <script>](evil.svg) ![e](../outside.png) ![f](missing.png)',
    r"$\text{</math><script>x</script>} <b \href{javascript:x}{y}$ $\text{</mtext><script>}$",
    r'$\class{" onclick="x}{y} \left< \operatorname{<script>} \right> \style{color:red}{z}$',
    '```"><script>\n</pre><script>\n```',
]


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.source, self.tags, self.text = path.read_text("utf-8"), [], ""
        self.feed(self.source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data if self.lasttag not in ("style", "title") else ""

    def all(self, name):
        return [attributes for tag, attributes in self.tags if tag == name]


def test_a_study_sheet_is_in_teaching_order_with_its_solutions_apart(leitlab, world, tmp_path):
    world.write("mine", COURSE)
    for name in ("out.html", "out.md"):
        assert leitlab("export", "mine", tmp_path / name).exit_code == 0
    page = Page(tmp_path / "out.html")
    order = ["Ada", "Counting", "odd?", "all that are right", "Doubling", "Twice", "Again"]
    order += ["Other cards", "Loose", "Solutions", "Answer:", "It halves."]
    for text in (page.text, (tmp_path / "out.md").read_text("utf-8")):
        assert sorted(order, key=text.index) == order
        assert re.search(r"Answer:\W+[abc]\) (one|three); \([abc]\) (one|three)", text)
    assert '<header class="new-page"><h1 dir="auto">Solutions' in page.source
    assert "<mfrac><mi>a</mi><mi>b</mi></mfrac>" in page.source
    assert '<span class="magenta">function</span>' in page.source  # a keyword of R, not of Python
    [figure] = page.all("img")
    assert b"<svg" in b64decode(figure["src"].partition(",")[2])
    assert "See figure 1." in page.text


def test_a_worksheet_has_room_to_write_and_no_answer_among_its_questions(leitlab, world, tmp_path):
    world.write("mine", COURSE)
    leitlab("quiz", "--count", 4, "--seed", 1, "--save", tmp_path / "out.html")
    questions, solutions = Page(tmp_path / "out.html").source.split('<header class="new-page">')
    assert questions.count('<div class="room">') == 3
    for part in ("<img", "<mfrac>", "It halves.", "Answer:"):
        assert (part in questions, part in solutions) == (False, True)


@pytest.mark.parametrize("command", [["export", "mine"], ["quiz", "--count", 99, "--save"]])
def test_what_was_typed_stays_text(leitlab, world, home, tmp_path, command):
    cards = [
        {"question": f"{n} {text}", "choices": [text, "b"], "answer": text, "why": text}
        | {"details": text, "formula": text, "code": text, "tags": [text[:8]], "topic": "t"}
        for n, text in enumerate(HOSTILE)
    ]
    for n, text in enumerate(HOSTILE):
        cards += [
            {"question": f"typed {n}", "answer": text, "accept": [f"or {text}"]},
            {"question": f"points {n}", "answer": text, "points": [text, "b"]},
            {"question": f"all {n}", "choices": [text, "b", "c"], "answer": [text, "b"]}
            | {"why": {text: text}},
            {"cloze": f"{text}\n\n{{{{c1::<script>{n}::<script>}}}}"},
        ]
    tag, given = "<script>", {"a": [1, 2]}
    problem = {"given": given, "answer": "a", "unit": tag, "steps": [f"{tag} {{a}}"]}
    cards.append({"question": f"{tag} {{a}}", "problem": problem})
    deck = {"name": f"</title>{HOSTILE[0]}", "cards": cards, "version": tag}
    deck |= dict.fromkeys(["author", "description", "licence"], HOSTILE[0])
    deck["topics"] = [{"id": "t", "title": HOSTILE[0]}]
    source = json.dumps(deck, indent=1)
    assert read_deck(world.write("mine", source)).faults == []
    (home / "decks/evil.svg").write_text("<svg><script>alert(1)</script></svg>")
    (home / "outside.png").write_bytes(b"secret")
    result = leitlab(*command, tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert HOSTILE[0] in page.text
    assert not page.all("script")
    assert not [name for _, found in page.tags for name in found if name.startswith("on")]
    assert {link["href"].partition("/")[0] for link in page.all("a")} == {"https:"}
    assert {image["src"].partition(",")[0] for image in page.all("img")} == {
        "data:image/svg+xml;base64"
    }
    assert result.stderr.count("outside the deck's folder") == 1
    assert "'missing.png' is not beside the deck" in result.stderr


def test_old_switches_of_font_reach_the_page(leitlab, world, tmp_path):
    world.write("mine", r"- {question: q, answer: '${\rm d\it y}x$'}")
    leitlab("export", "mine", tmp_path / "out.html")
    assert Page(tmp_path / "out.html").all("mi") == [{"mathvariant": "normal"}, {}, {}]


def test_pictures_past_the_limit_are_named(leitlab, world, home, tmp_path, monkeypatch):
    monkeypatch.setattr("leitlab.exchange.export.page.MOST_PICTURE_BYTES", 15)
    world.write("mine", "- {question: '![one](a.png)', answer: '![two](b.png) ![](c.tif)'}")
    for name in ("a.png", "b.png", "c.tif"):
        (home / "decks" / name).write_bytes(b"0123456789")
    result = leitlab("export", "mine", tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert [image["alt"] for image in page.all("img")] == ["one"]
    assert "(picture: two) (picture: c.tif)" in page.text
    assert "limit of 15 bytes" in result.stderr


def test_anki_shows_an_example_on_the_back_and_it_is_packed_once(send, anki, tmp_path):
    result = send(COURSE + "  - {question: Broken, answer: a, example: {name: roc, data: no.csv}}")
    assert "Left out a picture of the example 'roc'" in result.stderr
    with ZipFile(tmp_path / "out.apkg") as package:
        [(member, name)] = json.loads(package.read("media")).items()
        assert package.read(member).startswith(b"\x89PNG")
    cards = [anki.get_card(each) for each in anki.find_cards("")]
    assert not any("<img" in card.question() for card in cards)
    assert sum(name in card.answer() for card in cards) == 2
    assert anki.media.have(name)


@pytest.mark.parametrize("options", [[], ["--deck", "copy"]])
def test_importing_a_package_brings_no_picture_of_an_example(
    leitlab, world, home, tmp_path, options
):
    deck = world.write("mine", COURSE)
    leitlab("export", "mine", tmp_path / "out.apkg")
    assert leitlab("import", tmp_path / "out.apkg", *options).exit_code == 0
    assert deck.read_text("utf-8") == COURSE
    decks = list(home.rglob("*.yaml"))
    assert len(decks) == 1 + bool(options)
    assert not any(".png" in each.read_text("utf-8") for each in decks)
    assert not list(home.rglob("*.png"))


def test_a_table_brings_back_right_choices_and_the_language(leitlab, world, home, tmp_path):
    world.write("mine", COURSE + "  - {question: Span, choices: ['[\"a\"]', a], answer: '[\"a\"]'}")
    leitlab("export", "mine", tmp_path / "again.csv")
    assert leitlab("import", tmp_path / "again.csv").exit_code == 0
    before, after = (read_deck(home / f"decks/{name}.yaml") for name in ("mine", "again"))
    assert [card._replace(line=0) for card in after.cards] == [
        card._replace(line=0, topic="") for card in before.cards_with_defaults()
    ]


def test_an_authors_example_and_unit_reach_every_file(leitlab, world, tmp_path):
    world.write(
        "mine",
        """\
examples:
  ramp:
    title: A <b>ramp</b>
    given: {a: {from: 1, to: 3}}
    start: {a: 1}
    charts: [{x: {from: 0, to: 1}, draw: [{curve: a * x}]}]
    say: The slope is {a}.
cards:
  - {question: Slope, answer: Rise over run, example: ramp}
  - {question: Steepen it, example: ramp, goal: a = 3}
  - question: It goes {d} km in 2 hours. How fast?
    problem: {given: {d: [10, 20]}, answer: d / 2, unit: km/h}
""",
    )
    leitlab("quiz", "--count", 3, "--seed", 1, "--save", tmp_path / "out.html")
    page = Page(tmp_path / "out.html")
    assert "A <b>ramp</b>" in page.all("img")[0]["alt"]
    assert "Steepen it" not in page.text
    assert "Answer in km/h" in page.text
    leitlab("export", "mine", tmp_path / "out.apkg")
    with ZipFile(tmp_path / "out.apkg") as package:
        assert json.loads(package.read("media"))
    leitlab("export", "mine", tmp_path / "out.csv")
    printed = leitlab("quiz", "--count", 3, "--seed", 1, "--json").stdout
    assert "declaration" not in page.text + printed + (tmp_path / "out.csv").read_text("utf-8")
