"""A card with a picture paints its text at once, and a library with none pays nothing for them."""

import statistics
import sys
from functools import partial

from matplotlib.cbook import get_sample_data
from PIL import Image

from tests.benchmarks.harness import Row, percentile
from tests.benchmarks.studying import BARE_TEXTUAL, home_of
from tests.benchmarks.terminal import LEITLAB, SIZES, launch_time, running

CARDS = 30
CURSOR, CELL = b"\x1b[1;1R", b"\x1b[6;20;10t"
# What each terminal replies, and what shows that the picture has been sent to it.
TERMINALS = {
    "half blocks": (b"", "▀"),
    "kitty": (b"\x1b_Gi=31;OK\x1b\\" + CELL, "m=0;"),
    "sixel": (CELL + b"\x1b[?63;4c", "\x1b\\"),
}


def photo_home():
    """Each answer is a photograph of 12 million pixels, in a file of its own."""
    cards = (f"- {{question: What is {n}, answer: '![]({n}.jpg)'}}\n" for n in range(CARDS + 2))
    home = home_of("".join(cards))
    (home / "config.yaml").write_text(f"new_per_day: {CARDS + 2}")
    first = home / "decks" / "0.jpg"
    Image.open(get_sample_data("grace_hopper.jpg")).resize((4000, 3000)).save(first)
    for number in range(1, CARDS + 2):
        first.with_stem(str(number)).write_bytes(first.read_bytes())
    return home


def flipping(name, size):
    reply, drawn = TERMINALS[name]
    with running(photo_home(), LEITLAB, "study", "big", size=size) as terminal:
        terminal.until("What is")
        terminal.settle()
        terminal.type(b"\r")
        terminal.until("\x1b[6n")
        terminal.type(CURSOR + reply + CURSOR)
        terminal.settle()
        times = []
        for _ in range(CARDS):
            terminal.press(b"3", silence=0.2)
            terminal.type(b"\r")
            times.append([*terminal.until_each("again soon", drawn)])
            terminal.settle(0.2)
    text, picture = zip(*times, strict=True)
    case = f"{name}, {size[0]}x{size[1]}"
    yield Row("Key to the text of a card with a picture, p99", case, percentile(text, 99), limit=16)
    yield Row("Key to the text of a card with a picture, p50", case, percentile(text, 50))
    yield Row("Key to a photograph of 12 million pixels, p50", case, percentile(picture, 50))


def launching():
    plain = home_of("- {question: What is it, answer: Words}")
    bare = partial(launch_time, plain, sys.executable, "-c", BARE_TEXTUAL, words="What is")
    ours = partial(launch_time, plain, LEITLAB, "study", "big", words="What is")
    times = map(statistics.median, zip(*[(ours(), bare()) for _ in range(9)], strict=True))
    yield Row("Launch of a library with no pictures", "one card", *times, "bare Textual", 1 / 1.3)


def run():
    yield from launching()
    for name in TERMINALS:
        yield from flipping(name, SIZES[-1])
