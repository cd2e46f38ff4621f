import csv
import io
import random

import pytest

from leitlab.cards.reader import read_deck
from leitlab.errors import LeitlabError
from leitlab.exchange.csv_cells import COLUMNS, row_of
from leitlab.render.card_text import plain_text
from tests.exchange.imported import bring_text, everything, items, sides

CARDS = [("Odds of 25%?", "1:3"), ("# of leaves?", "8"), ("Half?", "0,5")]
CLEAN = 'Odds of 25%?,1:3\n# of leaves?,8\nHalf?,"0,5"\n'
TABS = "".join(f"{question}\t{answer}\n" for question, answer in CARDS)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        TABS,
        TABS.replace("\t", ";"),
        TABS.encode("utf-16"),
        "\ufeffFront,Back\r\n" + CLEAN.replace("\n", "\r\n"),
        "My cards,\n\n Question , Answer \n,\n" + CLEAN,
        "#separator:Pipe\n#html:false\n" + TABS.replace("\t", "|"),
        "#separator:tab\t\n\n#columns:Front\tBack\n" + TABS,
        "answer;question\n" + "".join(f"{a};{q}\n" for q, a in CARDS),
    ],
)
def test_tables_as_people_save_them_give_the_same_cards(world, text):
    bring_text(world, text)
    assert sides(world) == CARDS


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("a1,b\nc,d\ne,f,g\n", "csv:3: This row has 3 cells"),
        ("one,two, or so\nc,d\ne,f\n", "csv:1: This row has 3 cells"),
        ('x,y\n"a" b,c\nd,"e\nf,"g"\n', "csv:3: A cell opens with a quote"),
        ('#html:true\nx,y\nc,"d\ne,f\n', "csv:3: A cell opens with a quote"),
        ("#deck column:first\nx,y\n", "csv:1: '#deck column' cannot be 'first'"),
        (b"x,y\ncaf\xe9,z\n", "csv:2: This is not Unicode"),
    ],
)
def test_a_damaged_table_is_refused_at_its_line_and_changes_nothing(world, text, said):
    before = everything(world)
    with pytest.raises(LeitlabError, match=said):
        bring_text(world, text)
    assert everything(world) == before


def test_extra_columns_are_kept_and_unusable_rows_are_named(world):
    report = bring_text(world, "front,back,tags,Source\nx,y,one two,p. 4\nlone,\nx,y,,\nx,z\n")
    first, twin = (item.card for item in items(world))
    assert (first.tags, first.details, twin.answer) == (("one", "two"), "Source: p. 4", "z")
    assert sorted(report.left_out.values()) == [["line 3: lone"], ["x"]]
    (remark,) = report.remarks
    assert remark.startswith("Kept in each card's details: 'Source'. --columns")


def test_ankis_headers_give_decks_ids_tags_and_kinds_of_note(world):
    text = (
        "#separator:tab\n#html:true\n#tags:all\n#guid column:1\n#notetype column:2\n"
        "#deck column:3\n#tags column:6\n"
        "g1\tBasic (and reversed card)\tEs::Verbs\t<b>ser</b>\tto be\tverb\n"
        "g2\tCloze\tEs\tYo {{c1::soy}}\tof ser\t\n"
        'g3\tBasic (type in the answer)\tEs\tone\t"one<hr id=""answer"">uno"\t\n'
    )
    bring_text(world, text, "export.txt")
    cloze, typed, verb, reverse = items(world)
    assert (cloze.deck_id, cloze.card.answer, cloze.card.details) == ("es", "soy", "of ser")
    assert (typed.card.answer, typed.card.is_marked) == ("uno", True)
    assert (verb.deck_id, verb.card.id, verb.card.tags) == ("es/verbs", "g1", ("verb", "all"))
    assert reverse.card.answer == "**ser**"


def table_of(entries):
    text = io.StringIO()
    csv.writer(text).writerows([COLUMNS, *(row_of(fields, COLUMNS) for fields in entries)])
    return text.getvalue()


def test_our_own_columns_come_back_unchanged(world):
    entries = [
        {"question": "=1+1", "answer": "<b>2</b>", "id": "sum"},
        {"question": "Pick", "answer": "a", "choices": ["a", "b"]},
    ]
    bring_text(world, table_of(entries))
    assert sides(world) == [("=1+1", "<b>2</b>"), ("Pick", "a")]
    assert items(world)[1].card.choices == ["a", "b"]


def test_the_index_holds_just_what_a_fresh_read_of_the_deck_gives(world):
    rng = random.Random(0)
    pieces = [*"ab \n#:'\"\\\t\xa0\x1b\u2028é-[", "no", "{{c1::x}}", "{{c2::y", "1.10", "\n\n"]

    def text():
        return "".join(rng.choices(pieces, k=rng.randint(1, 4)))

    def entry():
        extras = {"details": text(), "tags": [text(), text()], "id": text(), "reverse": True}
        extras |= {"accept": [text()], "code": text()}
        fields = {"question": text(), "answer": text()}
        fields = fields if rng.random() < 0.7 else {"cloze": text() + "{{c3::z}}"}
        return fields | dict(rng.sample(list(extras.items()), rng.randint(0, 2)))

    report = bring_text(world, table_of(entry() for _ in range(3000)))
    indexed, deck = items(world), read_deck(report.decks[0].path)
    assert len(indexed) > 1500
    assert deck.faults == []
    world.rebuild()
    assert items(world) == indexed


def test_the_command_reports_what_came_in_and_fails_when_nothing_did(leitlab, tmp_path):
    (path := tmp_path / "My Words.TSV").write_text("uno\tone, 1\n", "utf-8")
    assert "my-words: 1 new" in leitlab("import", path).stdout
    path.write_text("uno\ndos\n", "utf-8")
    failed = leitlab("import", path)
    assert failed.exit_code == 1
    assert "no answer, or another --separator (2)" in failed.stderr
    assert "There is no file" in leitlab("import", tmp_path / "absent.apkg").stderr


def test_colons_that_html_spells_start_no_hint_in_a_table_either(world):
    bring_text(world, "#separator:tab\n#html:true\nCall {{c1::a&#58;&#58;b::name}}\t\n")
    ((question, answer),) = sides(world)
    assert (question, plain_text(answer)) == ("Call [name]", "a::b")


@pytest.mark.parametrize("hidden", ["if (x) {", "} else {", "a } b", r"\{ x", "{a} b {"])
@pytest.mark.parametrize("tag", ["code", "pre", "span"])
def test_a_gap_may_hide_a_lone_brace(world, tag, hidden):
    bring_text(world, f"#separator:tab\n#html:true\n<{tag}>do {{{{c1::{hidden}}}}} it</{tag}>\t\n")
    ((question, answer),) = sides(world)
    assert (plain_text(question).strip(), plain_text(answer).strip()) == ("do [...] it", hidden)
