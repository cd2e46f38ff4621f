"""Key to repaint on cards and in lessons: from a key in a real terminal to the last byte."""

import sys
import tempfile
from itertools import product
from pathlib import Path

from tests.benchmarks.harness import Row, percentile
from tests.benchmarks.terminal import FRAME_OVER, LEITLAB, SIZES, running

CARDS = 100
WIDE = 136  # columns, from which an example stands beside its card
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
TYPED = """
- {{question: Explain idea {number} in a word., answer: a, accept: []}}
"""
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


def pressing(*keys):
    return lambda terminal: map(terminal.press, keys)


def flip_beside_example(terminal):
    """The answer comes in one frame, and its example in a later one."""
    terminal.type(b"\r")
    answer, example = terminal.until_each("again soon", "Layout")  # the last line of each
    terminal.settle(FRAME_OVER)
    return answer, example, terminal.press(b"3")


def measure(text, size, play, rounds):
    """Each of the times that `play` gives in a round, and last those of the peer."""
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
            times = [[*play(ours), peer.press(b"3")] for _ in range(rounds)]
    return zip(*times, strict=True)


def rows(work, case, times, plain):
    p50, p99 = ([percentile(each, percent) for each in (times, plain)] for percent in (50, 99))
    yield Row(f"Key to repaint {work}, p50", case, *p50, "a plain Static", 1 / 3)
    yield Row(f"Key to repaint {work}, p99", case, *p99, "a plain Static", limit=16)


def deck_of(card):
    return "".join(card.format(number=number) for number in range(CARDS + 1))


def cards(size, window):
    flip_and_grade = pressing(b"\r", b"3")
    for work, card in (("a card", CARD), ("a card with an example", CARD + EXAMPLE)):
        is_beside = EXAMPLE in card and size[0] >= WIDE
        play = flip_beside_example if is_beside else flip_and_grade
        flips, *examples, grades, plain = measure(deck_of(card), size, play, CARDS)
        yield from rows(work, f"flip, {window}", flips, plain)
        yield from rows(work, f"grade, save and next card, {window}", grades, plain)
        for times, percent in product(examples, (50, 99)):
            case = f"in a later frame than the answer, {window}"
            yield Row(f"Flip to the example beside, p{percent}", case, percentile(times, percent))
    _, marks, nexts, plain = measure(deck_of(TYPED), size, pressing(b"a", b"\r", b"3"), CARDS)
    yield from rows("a typed card", f"mark, {window}", marks, plain)
    yield from rows("a typed card", f"grade, save and next card, {window}", nexts, plain)


def run():
    for size in SIZES:
        window = f"{size[0]}x{size[1]}"
        yield from cards(size, window)
        steps, moves, plain = measure(LESSON, size, pressing(b"\r", b"\x1b[C"), len(STEPS) - 1)
        yield from rows("a lesson", f"next step, {window}", steps, plain)
        yield from rows("a lesson", f"move a control, {window}", moves, plain)
