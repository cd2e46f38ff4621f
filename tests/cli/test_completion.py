import pytest
from click.shell_completion import ShellComplete

from leitlab.cli import main
from tests.world import course


def offers(line):
    *words, begun = line.split(" ")
    items = ShellComplete(main, {}, "leitlab", "").get_completions(words, begun)
    return [item.value if item.type == "plain" else item.type for item in items]


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("stud", "study"),
        ("study --cr", "--cram"),
        ("study mi", "mine"),
        ("study ./", "file"),
        ("example confusion-m", "confusion-matrix"),
        ("example threshold-cost --set thr", "threshold="),
        ("add --example threshold-cost --set thr", "threshold="),
    ],
)
def test_words_are_completed_and_no_database_is_made(home, line, wanted):
    (home / "decks" / "mine.yaml").write_text("[]")
    assert wanted in offers(line)
    assert [path.name for path in home.iterdir()] == ["decks"]


def test_declared_ids_and_tags_come_from_the_index(home, leitlab):
    deck = "id: zoo\ncards:\n- {question: Q, answer: A, tags: [zebra]}"
    (home / "decks" / "mine.yaml").write_text(deck)
    leitlab("due")
    assert (offers("cards --deck z"), offers("quiz --tag z")) == (["zoo"], ["zebra"])


def test_broken_files_give_no_error(home):
    (home / "config.yaml").write_text("pace: [")
    (home / "progress.db").write_text("not a database")
    assert offers("study --tag ") == offers("example nothing --set ") == []
    assert (home / "progress.db").read_text() == "not a database"


def test_a_mistyped_command_gets_a_suggestion(leitlab):
    result = leitlab("stduy")
    assert result.exit_code == 2
    assert "Did you mean 'study'?" in result.stderr


def test_a_topic_is_completed_with_its_deck_only_where_it_needs_one(world, leitlab):
    world.write("a", course("roc", "recall"))
    world.write("b", course("recall"))
    leitlab("due")
    assert offers("study --topic ") == ["a/recall", "b/recall", "roc"]
    assert offers("due --topic a/ro") == ["a/roc"]
