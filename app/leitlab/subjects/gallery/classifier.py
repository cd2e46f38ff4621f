from functools import lru_cache
from random import Random

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.curves import rank
from leitlab.engine.datasets import load_dataset
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bars, Cases, Cell, Guide, Lane, Panel, Pile, Piles, Scene, Table
from leitlab.subjects.scores import names_by
from leitlab.subjects.story_panels import meter
from leitlab.subjects.wording import percent

TITLE = "A classifier"
SUMMARY = "A robot learns a rule for dinosaurs from some toys, and is tested on the others."
SUBJECT = "Classification metrics"
ORDER = 0

_FEATURES = {"tail": "tail_cm", "height": "height_cm", "teeth": "teeth"}
_UNITS = {"tail": "tail, cm", "height": "height, cm", "teeth": "teeth"}
_CUTS = range(24)
_IN_TABLE = ("tyrannosaurus", "crocodile", "baby dinosaur", "teddy bear")


def build(knobs: Knobs) -> Scene:
    toys = load_dataset("toys")
    y, names = toys.y == "dinosaur", toys.columns["toy"]
    memorises = knobs.choice("robot", ("rule", "memory")) == "memory"
    cut = knobs.whole("cut", _CUTS, default=12, label="Line")
    feature = knobs.choice("feature", _FEATURES)
    hidden = knobs.whole("hidden", range(0, 9, 2), default=6, label="Toys hidden")
    training, test = _dealt(hidden, knobs.whole("deal", range(1, 21), default=5))
    x = toys.columns[_FEATURES[feature]]
    best = max(_CUTS, key=lambda cut: np.count_nonzero(((x >= cut) == y)[training]))
    knobs.action("b", "learn", cut=best, robot="rule")
    # Memory knows the label of each training toy, and takes any other for no dinosaur.
    guesses = y & np.isin(np.arange(len(y)), training) if memorises else x >= cut
    right = guesses == y
    sets = {"training": training, "test": test} if hidden else {"all": training}
    tallies = {name: (int(right[rows].sum()), len(rows)) for name, rows in sets.items()}
    shares = {name: top / bottom for name, (top, bottom) in tallies.items()}
    said = {name: f"{top} right of {bottom} toys" for name, (top, bottom) in tallies.items()}
    bars = [
        meter(f"{name} accuracy".removeprefix("all "), share, f"{percent(share)}: {said[name]}")
        for name, share in shares.items()
    ]
    rows: list[list[Panel]] = [
        [_box(names, y)] if knobs.shows("box") else [],
        [_table()] if knobs.shows("table") else [],
        [
            _guesses(names, right, sets)
            if memorises
            else _cases(feature, x, y, training, cut, hidden)
        ],
        [_guesses(names, right, sets)] if knobs.shows("sets") and not memorises else [],
        [Bars("", bars, high=1, name="accuracy")],
    ]
    knobs.shows("cases")  # which memory has no use for
    how = (
        "remembers each training toy, and calls every other toy no dinosaur"
        if memorises
        else f"says “Dinosaur!” when {feature} is {cut} or more"
    )
    own = next(iter(sets))
    return Scene(
        TITLE,
        rows,
        f"The robot {how}. It gets {said[own]}"
        + (f" in training, and {said['test']} that it has never seen." if hidden else "."),
        "Move the line to where the robot gets the most training toys right.",
        {
            "right": tallies[own][0],
            "best": int(((x >= best) == y)[training].sum()),
            "accuracy": shares[own],
            "test_accuracy": shares.get("test", np.nan),
        },
        try_goal="right >= best",
    )


@lru_cache(maxsize=8)
def _dealt(hidden: int, deal: int) -> tuple[Integers, Integers]:
    """The training rows and the test rows. Half of those hidden are dinosaurs."""
    y, rng = load_dataset("toys").y == "dinosaur", Random(deal)
    shuffled = sorted(range(len(y)), key=lambda _: rng.random())
    test = [
        row
        for kind in (True, False)
        for row in [r for r in shuffled if y[r] == kind][: hidden // 2]
    ]
    return np.setdiff1d(shuffled, test), np.array(sorted(test), np.intp)


def _box(names: Array, y: Array) -> Piles:
    kinds = {"Other toys": names[~y].tolist(), "Dinosaurs": names[y].tolist()}
    piles = [Pile(f"{kind}: {len(own)}", list(map(Cell, own))) for kind, own in kinds.items()]
    return Piles("Your toy box", [piles], name="box")


def _table() -> Table:
    toys = load_dataset("toys")
    rows = [
        [
            Cell(name),
            *(Cell(f"{toys.columns[column][row]:g}") for column in _FEATURES.values()),
            Cell(str(toys.y[row]), "accent"),
        ]
        for row, name in enumerate(toys.columns["toy"].tolist())
        if name in _IN_TABLE
    ]
    return Table("Four of the toys", ["", *_UNITS.values(), "label"], rows, name="table")


def _cases(feature: str, x: Floats, y: Array, rows: Integers, cut: int, hidden: int) -> Cases:
    ranking = rank(y[rows], x[rows])
    counts, names = ranking.counts_at(cut), names_by(x, y, rows)
    lanes = [
        Lane(
            "other",
            ranking.negatives,
            ("good", "bad"),
            (f"right {counts.tn}", f"wrong {counts.fp}"),
            names[0],
        ),
        Lane(
            "dinosaur",
            ranking.positives,
            ("bad", "good"),
            (f"wrong {counts.fn}", f"right {counts.tp}"),
            names[1],
        ),
    ]
    toys = f"{len(rows)} {'training ' * bool(hidden)}toys"
    title = f"{toys}: {counts.tp + counts.tn} guessed right (●), {counts.fp + counts.fn} wrong (×)"
    axis = Axis(_UNITS[feature], _CUTS[0], _CUTS[-1], whole=True)
    return Cases(title, axis, lanes, Guide(f"“Dinosaur!” from {cut}", cut), "cut", name="cases")


def _guesses(names: Array, right: Array, sets: dict[str, Integers]) -> Piles:
    piles = [
        Pile(
            f"{name.capitalize()} toys: {len(rows)}",
            [Cell(str(names[row]), "good" if right[row] else "bad") for row in rows],
        )
        for name, rows in sets.items()
    ]
    return Piles("● a right guess, × a wrong one", [piles], name="sets")
