"""Separators, headers, columns and the text of cells. What can be read two ways is asked."""

import csv
import io
import random

import pytest

from leitlab.exchange.escaping import as_typed
from leitlab.render.card_text import plain_text
from tests.exchange.imported import items, sides

VERBS = [("gehen", "to go; to walk"), ("laufen", "to run; to race")]
TERMS = [
    ("delta", "land at a river mouth"),
    ("fjord", "a long, narrow inlet"),
    ("atoll", "a ring of coral"),
    ("mesa", "a flat, steep hill"),
]


def joined(rows, mark):
    return "".join(f"{mark.join(row)}\n" for row in rows)


@pytest.fixture
def run(leitlab, tmp_path):
    def run(text, *options, name="cards.txt"):
        (tmp_path / name).write_bytes(text.encode())
        return leitlab("import", tmp_path / name, *options)

    return run


def shown(world):
    return [(plain_text(question), plain_text(answer)) for question, answer in sides(world)]


@pytest.mark.parametrize(
    ("rows", "mark"),
    [
        (VERBS, ","),
        ([*VERBS, ("sein", "to be; to exist; to live")], ","),
        ([("gehen", "to go, to walk"), ("laufen", "to run, to race")], ";"),
        ([("half", "0,5"), ("quarter", "0,25")], ";"),
        ([("f(a,b)", "x;y"), ("P(A|B)", "c,d")], "\t"),
        ([("1", "2"), ("3", "4")], ","),
        ([("uno", "one"), ("dos", "two")], ", "),
        ([("Q: one?", "A: 1"), ("Q: two?", "A: 2")], ","),
        (TERMS, "|"),
    ],
)
def test_punctuation_is_not_taken_for_the_separator(world, run, rows, mark):
    run(joined(rows, mark))
    assert sides(world) == rows


@pytest.mark.parametrize(
    ("rows", "mark"),
    [
        *((TERMS, mark) for mark in ("---", " - ", "::", "=", "\u2014")),
        (TERMS[1::2], "---"),
        (TERMS[::2], "---"),
        ([("x", "1,y"), ("z", "2,w")], ";"),
        ([("gehen", "to go; to walk")], ", "),
    ],
)
def test_an_unclear_separator_is_asked_for(world, run, rows, mark):
    refused = run(joined(rows, mark))
    assert refused.exit_code == 1
    assert "--separator" in refused.stderr
    assert mark.strip() in refused.stderr
    assert sides(world) == []
    run(joined(rows, mark), f"--separator={mark}")
    assert sides(world) == rows


def test_a_long_separator_is_text_inside_quotes(world, run):
    run('dash---"a---b"\n', "--separator=---")
    assert sides(world) == [("dash", "a---b")]


def test_a_header_settles_the_separator(world, run):
    run("front;back\nx;1,y\nz;2,w\n")
    assert sides(world) == [("x", "1,y"), ("z", "2,w")]


def test_the_commas_of_a_lone_cloze_are_its_own(world, run):
    run("In 1492, {{c1::Columbus}} sailed\nIn 1969, {{c1::Apollo}} landed\n")
    assert [answer for _, answer in sides(world)] == ["Columbus", "Apollo"]


@pytest.mark.parametrize("mark", "\t,")
@pytest.mark.parametrize("cell", ['"Ad hoc" means', '"a" or "b"', '"To be, or not" is by'])
def test_a_cell_may_start_with_a_quotation(world, run, mark, cell):
    run(joined([("Chile", '"San\ntiago" '), (cell, cell), ("Square", "25")], mark))
    assert shown(world) == [("Chile", "San\ntiago"), (cell, cell), ("Square", "25")]


@pytest.mark.parametrize("answer", ["igneous\nsedimentary\nmetamorphic", "a, b\nc, d\ne, f\ng, h"])
def test_an_answer_of_several_lines_needs_no_quotes_in_a_text_file(world, run, answer):
    rows = [("Chile", "Santiago"), ("Kinds", answer), ("Square of 5", "25")]
    done = run(joined(rows, "\t") + "\nChapter 2\n")
    assert shown(world) == rows
    assert "continue the answer above them: 3, 4" in done.stdout
    assert "Chapter 2" in done.stdout


@pytest.mark.parametrize("header", [[], ["Front", "Back"], ["question", "answer"]])
def test_a_plain_cell_shows_as_typed(world, run, header):
    cells = [r"\.", r"\\host\docs", "**/*.txt and **/*.csv", "vado\nvai\nva", "^a$|^b$", "a\n# b"]
    rows = [(f"{cell} ?", cell) for cell in cells]
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    run(text.getvalue(), name="cards.csv")
    assert shown(world) == rows


def test_any_text_shows_as_typed():
    pieces = [*"*_`~#>-+|\\[]()!&<:.=1abé\n", "**", "__", "1. x", "- x", "&amp;", "```", "x y"]
    rng = random.Random(0)
    for _ in range(5000):
        text = "".join(rng.choices(pieces, k=rng.randint(1, 9))).strip()
        if "\n\n" not in text:
            assert plain_text(as_typed(text)) == text


def test_maths_is_drawn_and_markdown_needs_our_header_or_the_option(world, run):
    row = "**bold**,$x_1 * y_1$\n"
    run(row, name="a.csv")
    run(row, "--markdown", name="b.csv")
    run(f"question,answer\n{row}", name="c.csv")
    run(f"question,answer\n{row}", "--no-markdown", name="d.csv")
    typed, markdown = (r"\*\*bold\*\*", "$x_1 * y_1$"), ("**bold**", "$x_1 * y_1$")
    assert sides(world) == [typed, markdown, markdown, typed]


def test_only_our_own_tables_have_guards_to_take_off(world, run):
    run("'-ing' makes,a gerund\n")
    assert sides(world) == [("'-ing' makes", "a gerund")]


def test_an_export_of_plain_looking_markdown_comes_back_unchanged(world, leitlab, tmp_path):
    world.write("mine", "- question: 2 \\* 3 _is_\n  answer: |\n    wrapped\n    text\n")
    leitlab("export", "mine", tmp_path / "other.csv")
    leitlab("import", tmp_path / "other.csv")
    assert sides(world) == [(r"2 \* 3 _is_", "wrapped\ntext")] * 2


def test_an_exported_question_about_gaps_stays_a_question(world, leitlab, tmp_path):
    world.write("mine", "- question: What is {{c1::this}}?\n  answer: a gap\n")
    leitlab("export", "mine", tmp_path / "other.csv")
    leitlab("import", tmp_path / "other.csv")
    assert sides(world) == [("What is {{c1::this}}?", "a gap")] * 2


@pytest.mark.parametrize(
    "header", ["expression,reading,meaning,tags", "kanji,reading,meaning,tags"]
)
def test_a_vocabulary_header_is_a_header(world, run, header):
    run(f"{header}\n山,やま,mountain,nature\n")
    (card,) = (item.card for item in items(world))
    assert card[3:6] == ("山", "mountain", ("nature",))
    assert card.details == "reading: やま"


@pytest.mark.parametrize("top", ["Frage;Antwort", "Text;Translation", "Week 1\nTerm;Definition"])
def test_other_usual_headers(world, run, top):
    run(f"{top}\nuno;one\n")
    assert sides(world) == [("uno", "one")]


@pytest.mark.parametrize("above", range(3))
@pytest.mark.parametrize("top", ["", "#separator:comma\n#html:false\n"])
def test_front_and_back_can_be_a_card(world, run, top, above):
    rows = [*[("up", "down"), ("left", "right")][:above], ("front", "back"), ("in", "out")]
    run(top + joined(rows, ","), *["--no-header"] * (not top and not above))
    assert sides(world) == rows


@pytest.mark.parametrize(
    "top", ["Spanish,English", "word,palabra", "Country,Size", "Verbs, week 1\nfront,back"]
)
def test_what_may_be_a_header_is_asked_about(world, run, top):
    rows = [("Peru", "34"), ("Chile", "20"), ("Cuba", "11")]
    text = f"{top}\n{joined(rows, ',')}"
    assert "--header or --no-header" in run(text).stderr
    run(text, "--header")
    assert sides(world) == rows
    run(text, "--no-header", "--deck", "other")
    assert len(sides(world)) == 3 + len(text.splitlines())


CAPITALS = [("Peru", "Lima"), ("Chile", "Santiago"), ("Cuba", "Havana"), ("Mali", "Bamako")]
CAPITALS += [("Togo", "Lomé")]
ANIMALS = [("dog", "狗"), ("cat", "猫"), ("horse", "马"), ("fish", "鱼"), ("bird", "鸟")]
RIDDLES = [(f"Which city rules {country}?", city) for country, city in CAPITALS]


@pytest.mark.parametrize(
    ("top", "rows"),
    [
        ("Country,Capital", CAPITALS),
        ("countries,capitals", CAPITALS),
        ("Riddle,Solution", RIDDLES),
        ("Animal,动物", ANIMALS),
        ("mine,theirs", ANIMALS),
    ],
)
def test_unknown_headings_are_asked_about_if_they_stand_out(world, run, top, rows):
    text = f"{top}\n{joined(rows, ',')}"
    assert "--header or --no-header" in run(text).stderr
    assert not sides(world)
    run(text, "--header")
    assert sides(world) == rows


@pytest.mark.parametrize(
    "rows",
    [
        CAPITALS,
        ANIMALS,
        RIDDLES,
        [("country", "国"), *ANIMALS],
        [("Name Peru's.", "Lima"), *RIDDLES],
    ],
)
def test_a_first_row_like_the_others_is_a_card(world, run, rows):
    assert "The first card is" in run(joined(rows, ",")).stdout
    assert sides(world) == rows


def test_numbered_rows_are_asked_about_and_columns_settle_it(world, run):
    text = "1,one,uno,n,x\n2,two,dos,n,y\n3,three,tres,n,z\n"
    assert "--columns" in run(text).stderr
    run(text, "--columns=-,answer,question,tags,Source")
    card = items(world)[0].card
    assert (*card[3:6], card.details) == ("uno", "one", ("n",), "Source: x")


@pytest.mark.parametrize(
    ("option", "said"),
    [
        ("--columns=qestion,answer", "must name a question"),
        ("--columns=expression,meaning", "from the left"),
        ("--columns=question,answer,back", "the answer twice"),
        ('--separator="', "double quote"),
    ],
)
def test_a_wrong_option_is_refused(world, run, option, said):
    assert said in run("uno,one\n", option).stderr
    assert sides(world) == []


@pytest.mark.parametrize("heading", ["Example", "example", "Problem", "Reverse", "Text"])
def test_a_column_is_one_of_our_keys_only_if_it_holds_such_values(world, run, heading):
    run(f"question,answer,{heading}\ndog,perro,el perro\n")
    (card,) = (item.card for item in items(world))
    assert (card.answer, card.details, card.example) == ("perro", f"{heading}: el perro", None)


def test_problems_with_answers_are_questions(world, run):
    run("Problem,Answer\n2 + 2,4\n")
    assert sides(world) == [("2 + 2", "4")]


def test_converted_html_is_mentioned_and_can_be_kept(world, run):
    rows = [("A break?", "<br>"), ("AT&T", "&amp; means and"), ("join", "$a$b")]
    assert "--no-html" in run(joined(rows, ",")).stdout
    assert shown(world) == [rows[0], ("AT&T", "& means and"), rows[2]]
    run(joined(rows, ","), "--no-html")
    assert shown(world) == rows
