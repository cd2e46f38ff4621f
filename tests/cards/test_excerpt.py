from random import Random

import pytest

from leitlab.cards import deck_file, excerpt
from leitlab.cards.deck_file import DeckFile
from leitlab.cards.reader import parse_deck
from leitlab.errors import LeitlabError
from tests.cards.test_deck_file import SAVINGS

USUAL = [
    "- question: Q@\n  answer: A\n",
    "- id: c@\n  question: Q@\n  answer: A\n  reverse: true\n\n",
    "# a comment\n- cloze: '{{c1::a}} and {{c2::b}} @'\n",
    "- question: Q@\n  answer: |+\n    - question: text\n    # text\n\n",
    "-   question: Q@\n    answer: R&D is *fine*\n    tags:\n    - a\n",
    "- {question: Q@, answer: A}\n",
]
RARE = [
    "-\n  question: Q@\n  answer: A\n",
    "- question: Twin\n  answer: A@\n",
    "- question: Q@\n  answer: A\n  tags: &t [a]\n- question: R@\n  answer: A\n  tags: *t\n",
    "- qestion: Q@\n",
    "---\nauthor: Someone\n---\n",
]


def any_deck(rng):
    entries = rng.choices(USUAL, k=60) + rng.choices(RARE, k=2) * rng.randrange(3)
    rng.shuffle(entries)
    text = "".join(entry.replace("@", str(n)) for n, entry in enumerate(entries))
    if "---" not in text and rng.random() < 0.5:
        text = "cards:\n" + "".join(f"  {line}" for line in text.splitlines(True)) + "name: N\n"
    return rng.choice(list(SAVINGS.values()))(text)


def changed(path, content, seed):
    file, rng = DeckFile(path, content), Random(seed)
    lines = sorted({card.line for card in file.deck.cards})
    for line in rng.sample(lines, rng.randrange(3)):
        question = rng.choice([f"New {line}", "Twin", "Q30"])
        file.remove(line) if rng.random() < 0.5 else file.replace(line, sides(question, rng))
    if rng.random() < 0.5:
        file.append([sides(rng.choice(["New", "Twin", "Q20"]), rng)])
    try:
        return file.draft()
    except LeitlabError as error:
        return str(error)


def sides(question, rng):
    return {"question": question, "answer": rng.choice(["A", "two\nlines"])}


@pytest.mark.parametrize("seeds", [range(60), range(60, 120)])
def test_a_change_comes_out_as_it_would_from_the_whole_text(tmp_path, monkeypatch, seeds):
    cases = [(tmp_path / "deck.yaml", any_deck(Random(seed)), seed) for seed in seeds]
    quick = [changed(*case) for case in cases]
    monkeypatch.setattr(excerpt, "_SHORTEST", 10**9)
    assert quick == [changed(*case) for case in cases]


def test_the_entries_far_from_a_change_are_read_only_once(tmp_path, monkeypatch):
    text = "".join(f"- question: Q{n}\n  answer: A\n" for n in range(100))
    file, read = DeckFile(tmp_path / "deck.yaml", text.encode()), []
    for module in (excerpt, deck_file):
        monkeypatch.setattr(module, "parse_deck", lambda t, f: read.append(t) or parse_deck(t, f))
    file.remove(101)
    content, deck = file.draft()
    assert deck == parse_deck(content.decode(), "")
    assert len(deck.cards) == 99
    assert "".join(read).count("question") < 10
