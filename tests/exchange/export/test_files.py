import csv
import random
import re
from urllib.parse import urljoin

import pytest
from markdown_it import MarkdownIt

from leitlab.cards.reader import parse_deck
from leitlab.cards.writer import entry_text
from leitlab.exchange.csv_cells import COLUMNS, fields_of, row_of, unguarded
from leitlab.tables.rows import read_text, split_rows
from tests.exchange.export.decks import EVERY_KIND


def cards_of(text):
    deck = parse_deck(text, "deck")
    assert not deck.faults
    return [card._replace(line=0) for card in deck.cards]


@pytest.mark.parametrize("name", ["out.csv", "out.TSV"])
def test_a_table_holds_whole_entries(leitlab, world, tmp_path, name):
    world.write("mine", EVERY_KIND)
    leitlab("export", "mine", tmp_path / name)
    header, *rows = split_rows(read_text(tmp_path / name, name), name).cells
    again = "".join(entry_text(fields_of(header, [*map(unguarded, row)])) for row in rows)
    assert cards_of(again) == cards_of(EVERY_KIND)


def test_no_cell_is_a_formula(leitlab, world, tmp_path):
    world.write("mine", EVERY_KIND)
    leitlab("export", "mine", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))
    assert rows[0][:2] == ["question", "answer"]
    assert rows[5][:2] == ["'=SUM(A1:A2)", "'-1"]


def test_any_text_comes_back_from_its_cell():
    rng = random.Random(0)

    def text():
        return "".join(rng.choices("=+-@' \t\n,;[]\"a", k=rng.randrange(4))) + rng.choice("x]'")

    for _ in range(3000):
        fields = {"question": text(), "choices": [text(), text()], "tags": [text(), text()]}
        row = row_of(fields, COLUMNS)
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in row)
        assert fields_of(COLUMNS, [*map(unguarded, row)]) == fields


def test_a_study_sheet_reads_well_in_other_programs(leitlab, world, tmp_path):
    world.write("mine", EVERY_KIND + "  - {question: '![a](pic.png)', answer: '# of 2*3*4'}\n")
    leitlab("export", "mine", tmp_path / "out.md")
    html = MarkdownIt().render((tmp_path / "out.md").read_text("utf-8"))
    assert html.count("<h2>") == 10
    for part in (
        "<h1>Every kind</h1>",
        "&lt;b&gt;c&lt;/b&gt;",
        "CART makes <strong>binary</strong> splits",
        ") Precision, or PPV</li>",
        '<img src="home/decks/pic.png"',
        "<p># of 2*3*4</p>",
    ):
        assert part in html


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("mine.yaml", ".apkg"),
        ("out.apk", "'.apkg'?"),
        ("link.csv", "is a deck"),
        ("a/b.md", "folder"),
    ],
)
def test_a_wrong_target_is_refused_and_nothing_changes(leitlab, world, symlink, name, message):
    deck = world.write("mine", EVERY_KIND)
    if name == "link.csv":
        symlink(deck.with_name(name), deck)
    before = set(deck.parent.iterdir())
    result = leitlab("export", "mine", deck.parent / name)
    assert result.exit_code == 1
    assert message in result.stderr
    assert deck.read_text("utf-8") == EVERY_KIND
    assert set(deck.parent.iterdir()) == before


def test_a_failure_half_way_keeps_the_earlier_export(leitlab, world, tmp_path):
    world.write("mine", EVERY_KIND + "  - {question: q, problem: no-such-kind}\n")
    (tmp_path / "out.md").write_text("earlier")
    result = leitlab("export", "mine", tmp_path / "out.md")
    assert result.exit_code == 1
    assert f"mine.yaml:{EVERY_KIND.count(chr(10)) + 1}: " in result.stderr
    assert (tmp_path / "out.md").read_text() == "earlier"


def test_cards_left_out_for_a_fault_are_mentioned(leitlab, world, tmp_path):
    world.write("mine", EVERY_KIND + "  - question: no answer\n")
    assert "1 fault" in leitlab("export", "mine", tmp_path / "out.csv").stderr


@pytest.mark.parametrize("command", [("export", "mine"), ("quiz", "--count", 1, "--save")])
@pytest.mark.parametrize("is_same_drive", [True, False])
def test_pictures_link_from_where_the_file_is_saved(
    leitlab, world, tmp_path, monkeypatch, command, is_same_drive
):
    def on_another_drive(path, start):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    text = "- {question: '![q](<a b.png>)', answer: '![a](c.png)', choices: ['![a](c.png)', d]}"
    folder = world.write("mine", text).parent.resolve()
    (saved := tmp_path / "print" / "out.md").parent.mkdir()
    if not is_same_drive:
        monkeypatch.setattr("os.path.relpath", on_another_drive)
    assert leitlab(*command, saved).exit_code == 0
    links = re.findall(r"\]\(<?(.*?)>?\)", saved.read_text("utf-8"))
    assert [urljoin(saved.resolve().as_uri(), link) for link in links] == [
        (folder / name).as_uri() for name in ("a b.png", "c.png", "c.png")
    ]
