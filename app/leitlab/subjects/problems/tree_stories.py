"""The settings that problems on decision trees take place in."""

from typing import NamedTuple


class Sorting(NamedTuple):
    """A tree that predicts a class."""

    rows: str
    classes: tuple[str, str, str, str]  # a problem takes as many as it needs
    features: dict[str, tuple[str, str, str]]  # likewise, of each one's categories
    measures: tuple[str, str]  # features that are numbers

    @property
    def opening(self) -> str:
        return f"A tree sorts {self.rows}."


class Guessing(NamedTuple):
    """A tree that predicts a number."""

    rows: str
    target: str
    unit: str
    feature: str
    categories: tuple[str, str]
    measure: str

    @property
    def opening(self) -> str:
        return f"A tree predicts the {self.target} of {self.rows}, in {self.unit}."


_SIZES = ("small", "large", "medium")

SORTINGS = (
    Sorting(
        "toys",
        ("dinosaur", "robot", "teddy", "doll"),
        {"colour": ("green", "red", "blue"), "size": _SIZES, "feel": ("hard", "soft", "bendy")},
        ("height", "weight"),
    ),
    Sorting(
        "pets",
        ("cat", "dog", "rabbit", "ferret"),
        {"coat": ("short", "long", "curly"), "size": _SIZES, "mood": ("calm", "lively", "shy")},
        ("tail", "ears"),
    ),
    Sorting(
        "pieces of fruit",
        ("apple", "pear", "plum", "peach"),
        {"skin": ("green", "red", "yellow"), "size": _SIZES, "taste": ("sweet", "sour", "bland")},
        ("width", "sugar"),
    ),
    Sorting(
        "garden birds",
        ("robin", "finch", "wren", "sparrow"),
        {"perch": ("hedge", "roof", "fence"), "size": _SIZES, "song": ("loud", "quiet", "shrill")},
        ("beak", "wing"),
    ),
    Sorting(
        "fallen leaves",
        ("oak", "beech", "birch", "maple"),
        {"shade": ("brown", "gold", "red"), "size": _SIZES, "place": ("park", "wood", "street")},
        ("length", "stalk"),
    ),
)

GUESSINGS = (
    Guessing("dogs", "weight", "kilos", "coat", ("short", "long"), "age"),
    Guessing("pizza orders", "delay", "minutes", "day", ("weekday", "weekend"), "distance"),
    Guessing("used books", "price", "euros", "cover", ("paper", "cloth"), "condition"),
    Guessing("seedlings", "height", "centimetres", "spot", ("shady", "sunny"), "weeks"),
    Guessing("vines", "harvest", "boxes", "soil", ("sand", "clay"), "age"),
)
