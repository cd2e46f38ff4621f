import math

import numpy as np

from leitlab.engine.criteria import entropy, gini_impurity, gini_purity
from leitlab.engine.working import Group, gini_working
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bar, Bars, Cell, Chart, Part, Scene, Series, Stack, Steps, Table
from leitlab.subjects.wording import ENTROPY, PURITY, added, decimal, purity_sum

SUBJECT = "Decision trees"
ORDER = 1
TITLE = "Impurity"
SUMMARY = "Add animals to a box or take them out, and watch Gini and entropy."

_KINDS = {"cats": 6, "dogs": 2, "birds": 0, "fish": 0}
_MEASURES = {
    "gini": ("Gini impurity", gini_impurity),
    "purity": ("Gini purity", gini_purity),
    "entropy": ("entropy", entropy),
}
_TRY = {
    "gini": "Make the box pure, then as mixed as you can. Do birds raise the top?",
    "purity": "Take the dogs out, then even the box up. How low can purity go?",
    "entropy": "Get exactly 1 bit. Then add birds and fish: can you reach 2?",
}


def build(knobs: Knobs) -> Scene:
    counts = {kind: knobs.whole(kind, range(13), n, most=10**6) for kind, n in _KINDS.items()}
    focus = knobs.choice("focus", _MEASURES)
    parts = [Part(f"{n:,} {kind}", n, tone) for tone, (kind, n) in enumerate(counts.items()) if n]
    box = Bars(f"A box of {sum(counts.values()):,}", [Bar("", parts)])
    if not parts:
        sentence = "An empty box has no shares, so its Gini and its entropy are undefined."
        working = Steps("Working", ["undefined, as the box is empty"])
        return Scene(TITLE, [[Stack([box, working]), _curves(counts, focus)]], sentence, "Add one.")

    kinds = [kind for kind, count in counts.items() if count]
    group = gini_working([[counts[kind] for kind in kinds]]).parent
    panels = _surprises(kinds, group) if focus == "entropy" else _pairs(kinds, group, focus)
    return Scene(
        TITLE,
        [[Stack([box, *panels]), _curves(counts, focus)]],
        _sentence(group, focus),
        _TRY[focus],
    )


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
    return Table(title, ["", *kinds], rows), Steps("Gini, in both forms", [purity, impurity])


def _surprises(kinds: list[str], group: Group) -> tuple[Table, Steps]:
    rows = [
        [Cell(kind), Cell(f"{count}/{group.size}"), Cell(decimal(bits / p)), Cell(decimal(bits))]
        for kind, count, p, bits in zip(kinds, group.counts, group.shares, group.bits, strict=True)
    ]
    table = Table("The rarer, the more surprising", ["", "p", "−log₂p", "−p log₂p"], rows)
    terms = added(map(decimal, group.bits))
    return table, Steps(f"Entropy = {ENTROPY}", [f"= {terms}", f"≈ {decimal(group.entropy)} bits"])


def _curves(counts: dict[str, int], focus: str) -> Chart:
    """Each measure as cats take over the box, while the other animals keep their proportions."""
    now = np.array(list(counts.values()), dtype=np.float64)
    others = now[1:] / now[1:].sum() if now[1:].any() else np.array([1.0, 0, 0])
    shares = np.linspace(0, 1, 61)
    boxes = np.column_stack([shares, np.outer(1 - shares, others)])
    name, measure = _MEASURES[focus]
    other_name, other = _MEASURES["entropy" if focus == "gini" else "gini"]
    series = [
        Series(other_name, shares, other(boxes), "dashed", "muted"),
        Series(name, shares, measure(boxes), "line", "accent"),
    ]
    if now.any():
        series.append(Series("box", [now[0] / now.sum()], [float(measure(now))], "marker", "good"))
    top = 2 if focus != "purity" and np.count_nonzero(others) > 1 else 1
    unit = "Gini" if focus == "purity" else "Gini, or bits"
    return Chart("With fewer or more cats", Axis("share of cats", 0, 1), Axis(unit, 0, top), series)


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
