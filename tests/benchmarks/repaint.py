"""Key to repaint on cards and in lessons: from a key in a real terminal to the last byte."""

import sys
import tempfile
from pathlib import Path

from tests.benchmarks.harness import Row, percentile
from tests.benchmarks.terminal import LEITLAB, SIZES, running

CARDS = 100
CARD = """
- question: Explain **idea {number}** to a five year old, as you would with `toys`.
  answer: |
    You point at {number} toys that you think are *dinosaurs*, one after another.
    The idea asks: of the toys you pointed at, how many **really** are dinosaurs?

    - Pointing at a teddy makes $p_{{{number}}}$ smaller.
    - Missing a dinosaur does not.
  details: The share of predicted positives that are actually positive.
"""
EXAMPLE = "  example: {{name: confusion-matrix, threshold: 0.{number:03}}}\n"
STEP = """
      - say: This is step {number}, in which the robot gets a little **fussier**.
        example: {{name: confusion-matrix, threshold: 0.{number}, show: [cases]}}
"""
STEPS = range(10, 30)
LESSON = f"""
topics:
  - id: ideas
    title: Explain
    lesson:{"".join(STEP.format(number=number) for number in STEPS)}
cards:
  - {{question: Why, answer: Because, topic: ideas}}
"""
PLAIN_STATIC = """
from textual.app import App
from textual.widgets import Static

class Plain(App):
    def compose(self):
        yield Static("Explain")

    def on_key(self, event):
        self.query_one(Static).update(f"Explain {event.time}")

Plain().run()
"""


def measure(text, size, keys, rounds):
    """The times of each key, pressed in turn, and last those of the peer."""
    with tempfile.TemporaryDirectory() as home:
        deck = Path(home, "ideas.yaml")
        deck.write_text(text)
        Path(home, "config.yaml").write_text(f"new_per_day: {CARDS + 1}")
        with (
            running(home, LEITLAB, "study", deck, size=size) as ours,
            running(home, sys.executable, "-c", PLAIN_STATIC, size=size) as peer,
        ):
            for terminal in (ours, peer):
                terminal.until("Explain")
                terminal.settle()
            times = [[*map(ours.press, keys), peer.press(b"3")] for _ in range(rounds)]
    return zip(*times, strict=True)


def rows(work, case, times, plain):
    p50, p99 = ([percentile(each, percent) for each in (times, plain)] for percent in (50, 99))
    yield Row(f"Key to repaint {work}, p50", case, *p50, "a plain Static", 1 / 3)
    yield Row(f"Key to repaint {work}, p99", case, *p99, "a plain Static", limit=16)


def run():
    for size in SIZES:
        window = f"{size[0]}x{size[1]}"
        for work, card in (("a card", CARD), ("a card with an example", CARD + EXAMPLE)):
            deck = "".join(card.format(number=number) for number in range(CARDS + 1))
            flips, grades, plain = measure(deck, size, (b"\r", b"3"), CARDS)
            yield from rows(work, f"flip, {window}", flips, plain)
            yield from rows(work, f"grade, save and next card, {window}", grades, plain)
        steps, moves, plain = measure(LESSON, size, (b"\r", b"\x1b[C"), len(STEPS) - 1)
        yield from rows("a lesson", f"next step, {window}", steps, plain)
        yield from rows("a lesson", f"move a control, {window}", moves, plain)
