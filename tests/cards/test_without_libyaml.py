"""PyYAML can be installed without its C parser, where no wheel fits and libyaml is missing."""

import subprocess
import sys

import pytest
import yaml

from leitlab.cards import nodes
from leitlab.cards.reader import parse_deck

WITHOUT = "import sys; sys.modules['yaml._yaml'] = None; from leitlab.cli import main; main()"


def test_a_card_can_be_added_and_listed(world):
    world.write("mine", "- {question: one, answer: uno}\n")
    for arguments in (["add", "mine", "-q", "two", "-a", "dos"], ["cards", "--json"]):
        done = subprocess.run([sys.executable, "-c", WITHOUT, *arguments], capture_output=True)
        assert done.returncode == 0, done.stderr
    assert b'"uno"' in done.stdout
    assert b'"dos"' in done.stdout


@pytest.mark.parametrize(
    "value", [r'"\UFFFFFFFF"', r'"\U00110000"', r'"\ud800"', "!%ed%a0%80 x", "a: b", "[" * 3000]
)
def test_a_broken_card_is_a_fault_at_its_line(monkeypatch, value):
    monkeypatch.setattr(nodes, "Loader", yaml.BaseLoader)
    deck = parse_deck(f"- question: q\n  answer: {value}\n- {{question: one, answer: uno}}\n", "d")
    assert [fault.line for fault in deck.faults] == [2]
    assert [card.answer for card in deck.cards] == ["uno"]
