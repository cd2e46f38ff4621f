import subprocess
import sys

import pytest
from PIL import Image

from leitlab.authoring.check import deck_faults

CARD = "- question: q\n  answer: a\n"
PROBLEM = "- question: '{n}?'\n  problem:\n    given: {n: [3, 4]}\n    answer: n + 1\n"


@pytest.fixture
def check(tmp_path):
    Image.new("RGB", (1, 1)).save(tmp_path / "cat.png")
    (tmp_path / "ragged.csv").write_text("a,b\n1,2\n1,2,3\n")

    def run(text):
        (tmp_path / "deck.yaml").write_text(text, "utf-8")
        return deck_faults(tmp_path / "deck.yaml")

    return run


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (CARD + "  example: confusion-matrx", 3, "Did you mean 'confusion-matrix'?"),
        (CARD + "  example:\n    name: confusion-matrix\n    focas: recall", 5, "'focus'?"),
        (CARD + "  example:\n    name: confusion-matrix\n    focus: recal", 5, "'recall'?"),
        (CARD + "  example:\n    name: tree\n    data: gone.csv", 5, "no such file beside"),
        (CARD + "  example:\n    name: tree\n    data: ../a.csv", 5, "its deck's folder"),
        (CARD + "  example:\n    name: tree\n    data: ragged.csv", 5, "ragged.csv:3"),
        (CARD + r"  formula: \farc{a}{b}", 3, r"\farc. Did you mean \frac?"),
        (CARD + r"  formula: \frac{a}{b", 3, "ends too soon"),
        (CARD + "  formula: a^b^c", 3, "^ cannot stand there"),
        (CARD + "  details: |\n    Fine $x$.\n\n    Not $\\alhpa$.", 6, r"\alpha?"),
        (CARD + "  choices:\n    - a\n    - $\\xyzzy$", 5, r"\xyzzy"),
        ("- id: a\n  cloze: A ${{c1::\\xyzzy}}$", 2, r"\xyzzy"),
        (PROBLEM + "    steps:\n      - one\n      - $\\xyzzy {n}$", 7, r"\xyzzy"),
        (CARD + "  details: |\n    See\n    ![it](Catt.png)", 5, "Did you mean 'cat.png'?"),
        (CARD + "  details: Hear [it](../a.mp3)", 3, "outside the deck's folder"),
        (CARD + "- question: q\n  answer: b", 3, "line 1 asks the same"),
        (CARD + CARD + "  id: other", 3, "line 1 asks the same"),
    ],
)
def test_a_fault_of_use_is_found_at_its_line_and_the_card_is_kept(check, text, line, message):
    deck = check(text)
    [fault] = deck.faults
    assert fault.line == line
    assert message in fault.message
    assert deck.cards


@pytest.mark.parametrize(
    "text",
    [
        CARD + "  details: '![a](cat.png), `![b](no.png)`, ![c](https://example.org/c.png)'",
        CARD + r"  details: $5 and \what $10",
        PROBLEM + "  example: {name: cross-validation, folds: '{n}'}\n" + PROBLEM + "  id: b",
        PROBLEM + "  example: formula",
        "- {question: q, answer: a, choices: [a, b]}\n- {question: q, answer: c, choices: [c, d]}",
        "- cloze: A {{c1::b}} c\n- cloze: A b {{c1::c}}",
        "- cloze: A $x = {{c1::\\frac{a}{b}}}$",
    ],
)
def test_what_works_is_no_fault(check, text):
    assert check(text).faults == []


def test_each_card_with_the_same_faulty_example_is_named(check):
    text = "".join(f"- {{question: q{n}, answer: a, example: nothing}}\n" for n in range(3))
    assert [fault.line for fault in check(text).faults] == [1, 2, 3]


def test_checking_plain_cards_loads_no_numpy(home):
    (home / "decks/a.yaml").write_text(CARD)
    script = (
        "import sys; from leitlab.cli import main\n"
        "main(['check', sys.argv[1]], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, home / "decks"], text=True)
    assert "No faults" in loaded
    assert "numpy" not in loaded.split()
