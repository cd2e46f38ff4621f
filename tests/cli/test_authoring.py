import json
import os
import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from leitlab import bundled
from leitlab.cards.reader import read_deck
from leitlab.library import Library, TopicId
from leitlab.settings import load_settings

BUNDLED = "decision-trees"


@pytest.fixture
def decks(home):
    return home / "decks"


@pytest.fixture
def editor(tmp_path, set_editor):
    """Sets up an editor that appends some text. Calling the result gives the words that it got."""

    def set_up(text=""):
        heard = tmp_path / "heard"
        set_editor(
            f"pathlib.Path({str(heard)!r}).write_text('\\n'.join(words), 'utf-8')\n"
            f"deck.write_bytes(deck.read_bytes() + {text.encode()})"
        )
        return lambda: heard.read_text("utf-8").splitlines()

    return set_up


def cards(leitlab, deck):
    return json.loads(leitlab("cards", "--deck", deck, "--json").stdout)


def test_a_new_deck_is_sound_has_a_live_example_and_points_at_the_schema(leitlab, home, decks):
    result = leitlab("new", "Spanish", "verbs")
    path = decks / "spanish-verbs.yaml"
    assert str(path) in result.stdout
    assert "leitlab edit spanish-verbs" in result.stderr
    assert leitlab("check", path).exit_code == 0
    assert read_deck(path).name == "Spanish verbs"
    assert any(card.example for card in read_deck(path).cards)
    (schema,) = home.glob("*.schema.json")
    assert path.read_text().startswith(f"# yaml-language-server: $schema={schema.as_uri()}\n")


@pytest.mark.parametrize(
    ("name", "file"),
    [
        *[("../up", "up"), ("TCP/IP: a #1", "tcp-ip-a-#1"), ("a\\b", "a-b"), (".hidden", "hidden")],
        *[("CON", "con-deck"), ("no", "no"), ("mine.yml", "mine"), ("हिन्दी", "हिन्दी")],
        *[("語" * 300, "語" * 33), ("two\nlines", "two-lines"), ("C++", "c++")],
    ],
    ids=range(11),
)
def test_any_name_makes_one_file_in_the_decks_folder(leitlab, decks, name, file):
    assert leitlab("new", name).exit_code == 0
    assert [path.name for path in decks.iterdir()] == [f"{file}.yaml"]
    assert len(cards(leitlab, file)) == 4


@pytest.mark.parametrize("name", ["", "..", "/", "Mine", "other", "Decision Trees"])
def test_new_never_overwrites_or_hides_a_deck(leitlab, decks, name):
    (decks / "mine.yaml").write_text("id: other\n")
    assert leitlab("new", name).exit_code == 1
    assert [path.read_text() for path in decks.iterdir()] == ["id: other\n"]


def test_add_writes_every_option(leitlab, decks):
    options = (
        "-q Q -a no --details D --formula x^2 --code pass --tag a,b --tag c --id one --reverse "
        "--example confusion-matrix --set focus=precision"
    )
    result = leitlab("add", *options.split())
    assert result.stdout == f"Added 2 cards at {decks / 'my-cards.yaml'}:4\n"
    leitlab("add", *["-q", "Pick", "--choice", "1,000", "--choice", "2", "-a", "2"])
    leitlab("add", "My cards", *["-q", "Type", "-a", "leaf", "--accept", "end"])
    leitlab("add", "my cards.yaml", "--cloze", "{{c1::x}} y")
    card, reverse, picked, typed, gapped = read_deck(decks / "my-cards.yaml").cards
    assert card[3:11] == ("Q", "no", ("a", "b", "c"), "one", "", "D", "x^2", "pass")
    assert card.example == {"name": "confusion-matrix", "focus": "precision"}
    assert (reverse.question, picked.choices, typed.accept) == ("no", ["1,000", "2"], ["end"])
    assert gapped.answer == "x"


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("fresh -q R", 1, "has no answer"),
        ("fresh --cloze gapless", 1, "gap"),
        (f"{BUNDLED} -q R -a B --example rok", 1, "Did you mean 'roc'"),
        ("spanish -q R -a B --example roc --set nope=1", 1, "no control 'nope'"),
        ("spanish -q R -a B --choice C --choice D", 1, "not among the choices"),
        ("spanish -q R -a ![cat](cat.png)", 1, "cat.png"),
        ("spansh -q R -a B", 1, "Did you mean 'spanish'"),
        ("away/german.yaml -q R -a B", 1, "no deck or deck file"),
        ("spanish -q Q -a B", 1, "spanish.yaml:1 already has a card that asks this"),
        ("spanish -q R -a B --id one", 1, "the id 'one'"),
        ("-q R -a B", 1, "french, spanish"),
        ("spanish -q R -a B --set a=1", 2, "--set needs --example"),
        ("spanish", 2, "needs a terminal"),
    ],
)
def test_a_refused_card_writes_nothing(leitlab, decks, words, code, message):
    files = {"french.yaml": "", "spanish.yaml": "- {id: one, question: Q, answer: A}\n"}
    for name, text in files.items():
        (decks / name).write_text(text)
    result = leitlab("add", *words.split())
    assert (result.exit_code, message in result.stderr) == (code, True), result.stderr
    assert {path.name: path.read_text() for path in decks.iterdir()} == files


@pytest.mark.parametrize("is_name_taken", [False, True])
def test_adding_to_a_bundled_deck_copies_it_with_its_progress(leitlab, decks, is_name_taken):
    original = (bundled.DECKS / f"{BUNDLED}.yaml").read_bytes()
    if is_name_taken:
        (decks / f"{BUNDLED}.yaml").write_text("id: other\n")
    leitlab("study", BUNDLED, "--plain", input="\n3\n:q\n")
    before = cards(leitlab, BUNDLED)
    assert before[0]["box"] == 2
    assert leitlab("add", BUNDLED, "-q", "Q", "-a", "A").exit_code == 0
    assert cards(leitlab, BUNDLED)[:-1] == before
    assert len(list(decks.iterdir())) == 1 + is_name_taken
    assert (bundled.DECKS / f"{BUNDLED}.yaml").read_bytes() == original


@pytest.mark.parametrize("deck", ["fresh", BUNDLED])
def test_adds_at_once_lose_nothing(leitlab, decks, deck):
    command = [sys.executable, "-m", "leitlab", "add", deck, "-a", "A", "-q"]
    runs = [subprocess.Popen([*command, f"Q{n}"]) for n in range(4)]
    assert [run.wait() for run in runs] == [0] * 4
    assert {card["question"] for card in cards(leitlab, deck)[-4:]} == {"Q0", "Q1", "Q2", "Q3"}
    assert len(list(decks.iterdir())) == 1


MINE = "- question: Red fox\n  answer: A\n- id: two\n  cloze: Red {{c1::hen}} {{c2::egg}}\n"


@pytest.mark.parametrize(
    ("words", "line"),
    [("", 1), ("mine", 1), ("mine two", 3), ("two", 3), ("two:c2", 3), ("mine red hen", 3)],
)
def test_edit_opens_at_the_cards_line(leitlab, decks, editor, words, line):
    (decks / "mine.yaml").write_text(MINE)
    heard = editor()
    assert leitlab("edit", *words.split()).stdout == "No faults: 3 cards.\n"
    assert heard() == [f"+{line}", str(decks / "mine.yaml")]


@pytest.mark.parametrize(
    ("words", "message"),
    [("mine red", "2 cards match"), ("mine owl", "No card of 'mine'"), ("minne", "mean 'mine'")],
)
def test_edit_says_when_the_card_is_in_doubt(leitlab, decks, editor, words, message):
    (decks / "mine.yaml").write_text(MINE)
    editor()
    assert message in leitlab("edit", *words.split()).stderr


def test_edit_reports_a_fault_and_next_opens_at_it(leitlab, decks, editor):
    (decks / "mine.yaml").write_text(MINE)
    editor("- qestion: Q\n  answer: A\n")
    result = leitlab("edit")
    assert (result.exit_code, "mine.yaml:5: Unknown key" in result.stdout) == (1, True)
    heard = editor()
    leitlab("edit")
    assert heard()[0] == "+5"


def test_edit_copies_a_bundled_deck_only_if_it_is_changed(leitlab, decks, editor, monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor")
    assert "Set EDITOR" in leitlab("edit", BUNDLED).stderr
    editor()
    assert leitlab("edit", BUNDLED).stderr == ""
    assert list(decks.iterdir()) == []
    heard = editor("# Mine.\n")
    assert "your own copy" in leitlab("edit", BUNDLED, "decision-tree").stderr
    line, file = heard()
    assert file == str(decks / f"{BUNDLED}.yaml")
    lines = (decks / file).read_text("utf-8").splitlines()
    assert lines[int(line) - 1] == "  - id: decision-tree"


def test_a_copy_of_unknown_age_is_mentioned_once_if_it_differs(leitlab, decks):
    (decks / f"{BUNDLED}.yaml").write_text(MINE)
    shutil.copy(bundled.DECKS / "classification-metrics.yaml", decks)
    [message] = leitlab("due").stderr.splitlines()
    assert f"'{BUNDLED}' differs from your copy" in message
    assert leitlab("due").stderr == ""


def test_a_file_name_is_no_command_to_the_editors_shell(leitlab, decks, editor):
    (decks / "R&D.yaml").write_text(MINE)
    heard = editor()
    leitlab("edit", "R&D")
    assert heard() == ["+1", str(decks / "R&D.yaml")]


def test_a_deck_named_by_path_is_forgotten_and_comes_back_with_its_progress(tmp_path, leitlab):
    path = tmp_path / "lent.yaml"
    path.write_text("- {question: Q, answer: A}")
    leitlab("study", path, "--plain", input="\n3\n")
    for name in ("lent", path):
        assert "Forgot" in leitlab("forget", name).stdout
        assert "There is no deck" in leitlab("due", "lent").stderr
        assert json.loads(leitlab("cards", "--deck", path, "--json").stdout)[0]["reviews"] == 1
    assert "nothing to forget" in leitlab("forget", BUNDLED).stderr


@pytest.mark.parametrize("text", ["", "# soon\n", "name: Soon\ncards:\n"])
def test_check_speaks_of_a_deck_with_no_cards(decks, leitlab, text):
    (decks / "soon.yaml").write_text(text)
    result = leitlab("check", "soon")
    assert result.exit_code == 1 and "soon.yaml:1: This deck has no cards" in result.stdout


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_is_utf_8_whatever_the_locale(decks, monkeypatch, encoding):
    (decks / "water.yaml").write_text("- {question: 水 → é, answer: A}", "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", encoding)
    command = [sys.executable, "-m", "leitlab", "cards", "--deck", "water"]
    assert "水 → é" in subprocess.check_output(command, encoding="utf-8")


def test_a_cards_text_is_never_expanded_as_a_shell_would(decks, tmp_path):
    (tmp_path / "notes.txt").touch()
    texts = {"-q": r"$$\pi r^2$$", "-a": "~", "--details": "*.txt", "--code": "~/%PATH%"}
    words = [word for pair in texts.items() for word in pair]
    subprocess.run([sys.executable, "-m", "leitlab", "add", *words], cwd=tmp_path, check=True)
    [card] = read_deck(decks / "my-cards.yaml").cards
    assert [card.question, card.answer, card.details, card.code] == list(texts.values())


def test_a_path_may_start_from_the_home_folder_in_any_shell(leitlab, tmp_path, monkeypatch):
    (tmp_path / "lent.yaml").write_text(MINE)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert "3 cards" in leitlab("check", "~/lent.yaml").stdout


@pytest.mark.parametrize(("encoding", "box"), [("utf-8", 2), ("utf-8-sig", 2), ("cp850", 0)])
def test_a_piped_answer_is_utf_8_whatever_the_locale(leitlab, decks, monkeypatch, encoding, box):
    (decks / "es.yaml").write_text("- {question: girl, answer: niña, accept: []}", "utf-8")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    command = [sys.executable, "-m", "leitlab", "study", "es"]
    ran = subprocess.run(command, input="niña\r\n\r\n".encode(encoding), capture_output=True)
    assert cards(leitlab, "es")[0]["box"] == box
    assert (b"is not UTF-8" in ran.stderr) == (box == 0)


@pytest.mark.parametrize(("words", "code"), [("cards boosting", 0), ("check", 1)])
def test_a_closed_pipe_ends_a_command_quietly(words, code):
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "leitlab", *words.split()]
    with open(writing, "wb") as pipe:
        ended = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (ended.returncode, ended.stderr) == (code, b"")


TOPICS = "topics:\n  - id: sums\n    title: Adding up\n    lesson:\n      - say: Look.\n"
ONE_CARD = "cards:\n  - question: One\n    answer: A\n    topic: sums\n"


@pytest.mark.parametrize("text", [TOPICS, TOPICS + ONE_CARD, ONE_CARD + TOPICS])
@pytest.mark.parametrize("topic", ["sums", "adding UP", "mine/sums"])
def test_a_card_is_added_to_a_topic_and_the_lessons_stay(leitlab, world, text, topic):
    path = world.write("mine", text)
    assert leitlab("add", "mine", "-q", "Two", "-a", "B", "--topic", topic).exit_code == 0
    deck = read_deck(path)
    assert deck.faults == []
    assert (deck.cards[-1].question, deck.cards[-1].topic) == ("Two", "sums")
    assert TOPICS in path.read_text("utf-8")


def test_a_card_is_not_added_to_a_topic_that_is_not_there(leitlab, world):
    path = world.write("mine", TOPICS)
    result = leitlab("add", "mine", "-q", "Two", "-a", "B", "--topic", "sum")
    assert result.exit_code == 1
    assert "Did you mean 'sums'?" in result.stderr
    assert path.read_text("utf-8") == TOPICS


def test_adding_to_a_bundled_decks_topic_keeps_its_lessons_and_their_progress(leitlab, decks):
    before = read_deck(bundled.DECKS / f"{BUNDLED}.yaml")
    topic = TopicId(BUNDLED, before.topics[0].id)
    library = Library(load_settings())
    with closing(library):
        library.refresh()
        library.finish_lesson(topic)
        assert leitlab("add", BUNDLED, "-q", "Mine", "-a", "A", "--topic", topic.id).exit_code == 0
        library.refresh()
        assert library.lessons_done() == {topic: "finished"}
    copy = read_deck(decks / f"{BUNDLED}.yaml")
    assert (copy.topics, copy.cards[-1].topic, copy.faults) == (before.topics, topic.id, [])


def test_check_counts_a_card_that_is_studied_in_spite_of_its_fault(leitlab, decks):
    (decks / "mine.yaml").write_text(
        "- question: Double {a} of {mass}.\n  problem: {given: {a: [1, 2]}, answer: 2 * a}\n"
    )
    assert len(cards(leitlab, "mine")) == 1
    assert "1 fault. 1 card in 1 deck can be studied." in leitlab("check", "mine").stderr


def test_a_misspelt_tag_is_matched_with_those_of_the_named_deck(leitlab, decks, tmp_path):
    (decks / "mine.yaml").write_text("- {question: Q, answer: A, tags: [week1]}\n")
    said = leitlab("export", "mine", tmp_path / "a.zip", "--tag", "recal").stderr
    assert "week1" in said
    assert "recall" not in said


def test_a_name_under_a_decks_id_makes_a_sub_deck_that_goes_out_with_it(leitlab, decks, tmp_path):
    (decks / "course.yaml").write_text("- {question: One, answer: A}\n- {question: Two, answer: B}")
    assert leitlab("cards", "deck:course", "Two", "--move", "course/2").exit_code == 0
    assert leitlab("new", "course/Last week").exit_code == 0
    assert {path.name for path in (decks / "course").iterdir()} == {"2.yaml", "last-week.yaml"}
    assert read_deck(decks / "course" / "last-week.yaml").name == "course / Last week"
    assert "already a deck" in leitlab("new", "course/last-week").stderr
    assert "Exported 6 cards" in leitlab("export", "course", tmp_path / "all.zip").stdout


def test_macros_for_a_whole_deck_are_sent_to_the_cards(leitlab, decks):
    (decks / "mine.yaml").write_text("macros: x\ncards: [{question: Q, answer: A}]\n")
    assert "Define a macro on each card" in leitlab("check", "mine").stdout
