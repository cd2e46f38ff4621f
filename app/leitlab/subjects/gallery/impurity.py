import math

import numpy as np

from leitlab.engine.criteria import entropy, gini_impurity, gini_purity
from leitlab.engine.working import Group, gini_working
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    CLASS_MARKS,
    Axis,
    Bar,
    Bars,
    Cell,
    Chart,
    Panel,
    Part,
    Pile,
    Piles,
    Scene,
    Series,
    Stack,
    Steps,
    Table,
)
from leitlab.subjects.wording import ENTROPY, PURITY, added, decimal, purity_sum

SUBJECT = "Decision trees"
ORDER = 1
TITLE = "Impurity"
SUMMARY = "Add animals to a box or take them out, and watch Gini and entropy."

_STORIES = {
    "pets": ("cats", "dogs", "birds", "fish"),
    "toys": ("dinosaurs", "bears", "cars", "balls"),
}
_START = (6, 2, 0, 0)
_MOST_MARKS = 12  # of a kind
_MEASURES = {
    "gini": ("Gini impurity", gini_impurity),
    "purity": ("Gini purity", gini_purity),
    "entropy": ("entropy", entropy),
}
_TRY = {
    "gini": ("Make the box as mixed as you can: get Gini up to 0.75.", "gini = 0.75"),
    "purity": ("Even the box up: get purity down to 0.25.", "purity = 0.25"),
    "entropy": ("Get exactly 2 bits. You will need all four kinds.", "entropy = 2"),
}


def build(knobs: Knobs) -> Scene:
    story = knobs.choice("story", _STORIES) if knobs.setting("story") else "pets"
    for key in (kind for kinds in _STORIES.values() for kind in kinds):
        knobs.setting(key)
    counts = {
        kind: knobs.whole(kind, range(_MOST_MARKS + 1), start, most=10**6)
        for kind, start in zip(_STORIES[story], _START, strict=True)
    }
    focus = knobs.choice("focus", _MEASURES)
    now = np.array(list(counts.values()), dtype=np.float64)
    values = {key: float(measure(now)) for key, (_, measure) in _MEASURES.items()}
    kinds = [kind for kind, count in counts.items() if count]
    panels: list[Panel] = [_box(counts)]
    if knobs.shows("meter"):
        title, top = _MEASURES[focus][0], 2 if focus == "entropy" else 1
        parts = [Part("", values[focus], "accent"), Part("", top - values[focus], "muted")]
        meter = Bar("", parts, decimal(values[focus]))
        panels.append(
            Bars(f"{title[0].upper()}{title[1:]}, 0 to {top}", [meter], top, name="meter")
        )
    if kinds:
        group = gini_working([[counts[kind] for kind in kinds]]).parent
        panels += _surprises(kinds, group) if focus == "entropy" else _pairs(kinds, group, focus)
        sentence = _sentence(group, focus)
    else:
        panels += [
            Steps("", ["undefined, as the box is empty"], name=n) for n in ("table", "working")
        ]
        sentence = "An empty box has no shares, so its Gini and its entropy are undefined."
    suggestion, goal = _TRY[focus]
    values |= {"total": now.sum(), "kinds": len(kinds)}
    return Scene(
        TITLE, [[Stack(panels), _curves(counts, focus)]], sentence, suggestion, values, goal
    )


def _box(counts: dict[str, int]) -> Piles | Bars:
    """A mark for each one, while they can be counted by eye."""
    title = f"A box of {sum(counts.values()):,}"
    present = [(tone, kind, n) for tone, (kind, n) in enumerate(counts.items()) if n]
    if max(counts.values()) > _MOST_MARKS:
        parts = [Part(f"{n:,} {kind}", n, tone) for tone, kind, n in present]
        return Bars(title, [Bar("", parts)], name="box")
    # No space within an entry, where a narrow box could part a mark from its name.
    key = "  ".join(f"{CLASS_MARKS[tone]}{kind}:{n}" for tone, kind, n in present)
    marks = [Cell("", tone) for tone, _, n in present for _ in range(n)]
    return Piles(title, [[Pile(key, marks)]], name="box")


def _pairs(kinds: list[str], group: Group, focus: str) -> tuple[Table, Steps]:
    """Every way to pick twice. Purity is the diagonal's share, and impurity that of the rest."""
    matching = focus == "purity"
    counts = dict(zip(kinds, group.counts, strict=True))
    rows = [
        [Cell(first)]
        + [Cell(f"{a * b:,}", lit=(first == second) == matching) for second, b in counts.items()]
        for first, a in counts.items()
    ]
    title = f"Of {group.size**2:,} ways to pick twice, these {'match' if matching else 'differ'}"
    purity = f"purity = {PURITY} = {purity_sum(group.counts)} = {decimal(group.purity)}"
    impurity = f"impurity = 1 − {decimal(group.purity)} = {decimal(group.impurity)}"
    return Table(title, ["", *kinds], rows, name="table"), Steps(
        "Gini, in both forms", [purity, impurity], name="working"
    )


def _surprises(kinds: list[str], group: Group) -> tuple[Table, Steps]:
    rows = [
        [Cell(kind), Cell(f"{count}/{group.size}"), Cell(decimal(bits / p)), Cell(decimal(bits))]
        for kind, count, p, bits in zip(kinds, group.counts, group.shares, group.bits, strict=True)
    ]
    table = Table(
        "The rarer, the more surprising", ["", "p", "−log₂p", "−p log₂p"], rows, name="table"
    )
    terms = added(map(decimal, group.bits))
    return table, Steps(
        f"Entropy = {ENTROPY}", [f"= {terms}", f"≈ {decimal(group.entropy)} bits"], name="working"
    )


def _curves(counts: dict[str, int], focus: str) -> Chart:
    """Each measure as the first kind takes over, while the others keep their proportions."""
    now = np.array(list(counts.values()), dtype=np.float64)
    others = now[1:] / now[1:].sum() if now[1:].any() else np.array([1.0, 0, 0])
    shares = np.linspace(0, 1, 61)
    boxes = np.column_stack([shares, np.outer(1 - shares, others)])
    name, measure = _MEASURES[focus]
    series = [Series(name, shares, measure(boxes), "line", "accent")]
    if focus != "gini":  # Gini is met first, so the others are set beside it
        series.insert(0, Series("Gini impurity", shares, gini_impurity(boxes), "dashed", "muted"))
    if now.any():
        series.append(Series("box", [now[0] / now.sum()], [float(measure(now))], "marker", "good"))
    top = 2 if focus == "entropy" and np.count_nonzero(others) > 1 else 1
    kind, y = next(iter(counts)), Axis("bits" if focus == "entropy" else "Gini", 0, top)
    return Chart(
        f"With fewer or more {kind}", Axis(f"share of {kind}", 0, 1), y, series, name="curve"
    )


def _sentence(group: Group, focus: str) -> str:
    kinds = len(group.counts)
    if kinds == 1:
        return "The box is pure, so every pick is alike: purity is 1, impurity and entropy are 0."
    even = gini_working([[1] * kinds]).parent
    if focus == "entropy":
        return (
            f"One pick brings {decimal(group.entropy)} bits of surprise on average. The most for "
            f"{kinds} kinds is log₂{kinds} = {math.log2(kinds):.4g}, when they are even."
        )
    verb, chance, limit = (
        ("match", group.purity, f"Higher is purer; {kinds} even kinds give {even.purity:.1%}")
        if focus == "purity"
        else (
            "differ",
            group.impurity,
            f"Lower is purer; {kinds} even kinds give {even.impurity:.1%}",
        )
    )
    return f"Pick one, put it back, pick again: the two {verb} {chance:.1%} of the time. {limit}."
