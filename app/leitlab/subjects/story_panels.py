"""Simple panels on a classifier, in its story's words. Each appears only if `show` names it."""

from collections.abc import Callable, Sequence

from leitlab.engine.counts import Counts
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Cell, Panel, Part, Pile, Piles, Tone
from leitlab.subjects.metric_panels import CELL_TONES, PLAIN_CELLS, RATES, ROWS, SUMMARIES, is_plain
from leitlab.subjects.scores import Scored, Story
from leitlab.subjects.wording import decimal, percent

NOTE_WIDTH = 37  # a bar's note is padded to this, so that the bar keeps its length as it moves
_KEY = "● a right guess, × a wrong one"
_TERMS = {
    "tn": "true negatives",
    "fp": "false positives",
    "fn": "false negatives",
    "tp": "true positives",
}
_SHARES = {
    "accuracy": "{top} right of {bottom} {cases}",
    "precision": "{top} right of {bottom} {flagged}",
    "recall": "{top} found of {bottom} {positives}",
    "specificity": "{top} left alone of {bottom} {negatives}",
    "npv": "{top} right of {bottom} left alone",
    "fpr": "{top} flagged of {bottom} {negatives}",
}


def sorted_cases(knobs: Knobs, data: Scored, threshold: float, lit: Counts) -> list[list[Panel]]:
    """The rows of `basket`, the cases by what the model says, and `piles`, by the four cells."""
    counts, plain, rows = data.ranking.counts_at(threshold), is_plain(knobs), list[list[Panel]]()
    things = _things(data, counts)
    if knobs.shows("basket"):
        sides = {"Left in the box": ("fn", "tn"), "In the basket": ("tp", "fp")}
        piles = [
            Pile(
                f"{label}: {sum(getattr(counts, cell) for cell in cells):,}",
                [thing for cell in cells for thing in things[cell]],
                all(getattr(lit, cell) for cell in cells),
            )
            for label, cells in sides.items()
        ]
        rows.append([Piles(f"The robot's guesses: {_KEY}", [piles], name="basket")])
    if knobs.shows("piles"):

        def pile(cell: str) -> Pile:
            name = PLAIN_CELLS[cell] if plain else f"{cell.upper()}, {_TERMS[cell]}"
            label = f"{name[0].upper()}{name[1:]}: {getattr(counts, cell):,}"
            return Pile(label, things[cell], bool(getattr(lit, cell)))

        rows.append([Piles("", [list(map(pile, cells)) for cells in ROWS], name="piles")])
    return rows


def queue(knobs: Knobs, data: Scored, threshold: float) -> list[Panel]:
    """`queue`: the flagged cases in the order in which a falling threshold lets them in."""
    if not knobs.shows("queue"):
        return []
    tones: tuple[Tone, Tone] = "bad", "good"
    flagged = [
        (score, Cell(name, tone))
        for scores, names, tone in zip(data.ranking, data.names, tones, strict=True)
        for score, name in zip(scores, names, strict=False)
        if score >= threshold
    ]
    things = [thing for _, thing in sorted(flagged, key=lambda pair: -pair[0])]
    counts = data.ranking.counts_at(threshold)
    basket = Pile(f"In the basket: {counts.tp + counts.fp:,}", things)
    return [Piles(f"● {data.story.positive}, × {data.story.negative}", [[basket]], name="queue")]


def _things(data: Scored, counts: Counts) -> dict[str, list[Cell]]:
    """The named cases in each cell, from the highest score down."""
    things = {}
    for names, (below, above) in zip(data.names, ROWS, strict=True):
        cut = getattr(counts, below)
        for cell, own in (below, names[:cut]), (above, names[cut:]):
            things[cell] = [Cell(name, CELL_TONES[cell]) for name in reversed(own)]
    return things


def meters(
    knobs: Knobs,
    story: Story,
    counts: Counts,
    usual: Sequence[str] = (),
    written: Callable[[int], str] = "{:,}".format,
) -> list[Panel]:
    """One panel, with a bar for each of `accuracy`, `precision`, `recall` and so on.

    The `usual` ones appear where `show` picks no panels. `written` gives a count as text.
    """
    shown = [name for name in (*RATES, *SUMMARIES) if knobs.shows(name)]
    if knobs.listed("show") is None:
        shown = [*usual]
    flagged = "in the basket" if story.cases == "toys" else "flagged"
    bars = []
    for name in shown:
        if name in SUMMARIES:
            label, of = SUMMARIES[name]
            value = of(counts.both_ways())
            bars.append(meter(label, abs(value), decimal(value), "bad" if value < 0 else "good"))
            continue
        metric = RATES[name]
        value, (top, bottom) = metric.of(counts), metric.fraction(counts)
        if name not in _SHARES:
            note = decimal(value)
        elif bottom:
            words = {"top": written(top), "bottom": written(bottom), "flagged": flagged}
            note = f"{percent(value)}: " + _SHARES[name].format(**story._asdict(), **words)
        else:
            note = f"undefined: {'all' if name == 'npv' else 'none'} {flagged}"
        bars.append(meter(metric.name, value, note, "bad" if name == "fpr" else "good"))
    return [Bars("", bars, high=1, name=shown[0])] if shown else []


def meter(label: str, share: float, note: str, tone: Tone = "good") -> Bar:
    """A share of a whole, with the rest of the whole drawn too."""
    return Bar(label, [Part("", share, tone), Part("", 1 - share, "muted")], note.ljust(NOTE_WIDTH))
