import pytest
from markdown_it import MarkdownIt

from leitlab.cards.reader import parse_deck, read_deck
from tests.exchange.export.decks import TAUGHT


def test_points_and_reasons_are_on_the_back_in_anki_and_challenges_are_named(send, anki):
    result = send(TAUGHT)
    explain, choose = map(anki.get_card, sorted(anki.find_cards("")))
    if "Explain" not in explain.question():
        explain, choose = choose, explain
    for card, text in [
        (explain, "=no order"),
        (explain, "Heaps &lt;b&gt;grow"),
        (choose, "That is one too many."),
    ]:
        assert text in card.answer()
        assert text not in card.question()
    assert "Left out 2 challenges" in result.output
    assert "Now x grows." in result.output
    assert "no topics or lessons" in result.output


def test_a_study_sheet_has_the_points_and_reasons(leitlab, world, tmp_path):
    world.write("mine", TAUGHT)
    result = leitlab("export", "mine", tmp_path / "out.md")
    html = MarkdownIt().render((tmp_path / "out.md").read_text("utf-8"))
    assert "Left out 2 challenges" in result.output
    for part in ("<p>2 cards</p>", "<li>12</li>", "Heaps &lt;b&gt;grow", "one too many"):
        assert part in html


def test_a_card_whose_question_makes_no_heading_is_headed_by_its_number(leitlab, world, tmp_path):
    world.write("mine", '- {question: Short, answer: a}\n- {question: "Two\\n\\nlines", answer: b}')
    leitlab("export", "mine", tmp_path / "out.md")
    lines = (tmp_path / "out.md").read_text("utf-8").splitlines()
    headings = [line.lstrip("# ") for line in lines if line.startswith("#")]
    assert headings[-2:] == ["1. Short", "Card 2"]


def test_a_deck_of_challenges_alone_makes_no_empty_package(leitlab, world, tmp_path):
    world.write("mine", "- {question: Q, example: formula, goal: years = 3}")
    result = leitlab("export", "mine", tmp_path / "out.apkg")
    assert result.exit_code == 1
    assert "is a challenge" in result.stderr
    assert not (tmp_path / "out.apkg").exists()


def test_a_table_brings_back_all_but_the_topics(leitlab, world, home, tmp_path):
    world.write("mine", TAUGHT)
    leitlab("export", "mine", tmp_path / "again.csv")
    assert leitlab("import", tmp_path / "again.csv").exit_code == 0
    again = read_deck(home / "decks/again.yaml")
    assert again.faults == []
    assert [card._replace(line=0) for card in again.cards] == [
        card._replace(line=0, topic="") for card in parse_deck(TAUGHT, "").cards
    ]


@pytest.mark.parametrize("heading", ["topic", "points", "why", "goal", "Where"])
def test_a_column_of_someones_own_table_is_not_taken_for_ours(leitlab, home, tmp_path, heading):
    (tmp_path / "own.csv").write_text(f"question,answer,{heading}\nQ,A,5\n", "utf-8")
    leitlab("import", tmp_path / "own.csv")
    [card] = read_deck(home / "decks/own.yaml").cards
    assert card.details == f"{heading}: 5"


def test_a_worksheet_has_the_reasons_among_its_solutions(leitlab, world, tmp_path):
    world.write("mine", TAUGHT)
    result = leitlab("quiz", "mine", "--count", 4, "--seed", 1, "--save", tmp_path / "out.md")
    assert result.exit_code == 0
    questions, solutions = (tmp_path / "out.md").read_text("utf-8").split("## Solutions")
    for reason in ("That is one too many.", "Twice more is more."):
        assert (questions.count(reason), solutions.count(reason)) == (0, 1)
