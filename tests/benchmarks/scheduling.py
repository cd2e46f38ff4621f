"""Simulated learners under the box rule, classic Leitner, SM-2 and FSRS.

python -m tests.benchmarks.scheduling [SEED]

A learner knows 30% of the cards at first sight, answers only "got it" or "missed", and gets a
same-day repeat right. One recalls as FSRS-6 predicts, and the other with the chance 2^(-days /
half-life). Their constants, in scheduling_learners.py, are assumptions that were set before any
run.

leitlab and classic Leitner are the product's own `Library` and `Session` on a moved clock, with the
default limit of 200 reviews a day. SM-2 waits 1 and 6 days, and then multiplies by the ease. FSRS
is the `fsrs` package at 90% desired retention, with default weights, no learning steps and no fuzz.

Reviews are all answers, with first sights and repeats. Recall is the mean chance of recall each
morning before study, over the cards met so far. "Per remembered card" divides the reviews by the
sum of those chances at the end. For "at equal recall", the pace or the desired retention is swept,
and log reviews are interpolated between neighbouring settings.
"""

import statistics
import sys
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from leitlab.leitner import CLASSIC, Schedule
from tests.benchmarks.scheduling_learners import MEMORIES, Learner
from tests.benchmarks.scheduling_methods import CARDS, fsrs, leitner, sm2

YEARS = (1, 3)
STRIDE = 11  # each morning the recall of every eleventh card is read, in rotation


class Method(NamedTuple):
    study: Callable
    default: float  # its pace, or its desired retention
    sweep: tuple[float, ...]


METHODS = {
    "leitlab": Method(partial(leitner, Schedule()), 1, (0.25, 0.5, 1, 2)),
    "Classic Leitner": Method(partial(leitner, CLASSIC), 1, (1, 2, 3, 4, 5, 6, 9)),
    "SM-2": Method(sm2, 1, (0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 1, 1.4, 2, 3, 4, 6)),
    "FSRS": Method(fsrs, 0.9, (0.75, 0.8, 0.85, 0.875, 0.9, 0.92, 0.94, 0.96, 0.98)),
}


class Outcome(NamedTuple):
    reviews: int  # every answer, with first sights and repeats
    recall: float  # the mean over all mornings, and all cards met by then
    remembered: float  # how many cards would be recalled on the morning after the last day

    @property
    def per_card(self):
        return self.reviews / self.remembered


def simulate(memory, study, setting, seed):
    """The outcome after each of YEARS."""
    learner = Learner(memory, CARDS, seed)
    recalls, outcomes = [], {}
    with closing(study(learner, setting)) as days:
        for morning in range(1, 365 * max(YEARS) + 1):
            next(days)
            recalls += learner.recalls(range(morning % STRIDE, CARDS, STRIDE), morning)
            if morning / 365 in YEARS:
                remembered = sum(learner.recalls(range(CARDS), morning))
                outcome = Outcome(learner.reviews, statistics.fmean(recalls), remembered)
                outcomes[morning // 365] = outcome
    return outcomes


def reviews_at(recall, outcomes):
    """Interpolated in log reviews between neighbouring settings. None outside the sweep.

    Recall need not fall steadily along a sweep, so the cheapest crossing is taken.
    """
    crossings = [
        a.reviews * (b.reviews / a.reviews) ** ((recall - a.recall) / (b.recall - a.recall))
        for a, b in pairwise(outcomes)
        if (a.recall < recall) != (b.recall < recall)
    ]
    return min(crossings, default=None)


def comparison(sweeps, years):
    """The cells of a row for each method: at its defaults, then at leitlab's recall."""
    ours = sweeps["leitlab"][METHODS["leitlab"].default][years]
    for name, sweep in sweeps.items():
        default = sweep[METHODS[name].default][years]
        equal = reviews_at(ours.recall, [outcomes[years] for outcomes in sweep.values()])
        equal = ours.reviews if default is ours else equal
        yield (
            name,
            f"{default.reviews:,}",
            f"{default.recall:.1%}",
            f"{default.per_card:.1f} ({default.per_card / ours.per_card:.2f}x)",
            f"{equal:,.0f} ({equal / ours.reviews:.2f}x)" if equal else "outside the sweep",
        )


def paces(sweeps):
    for pace, outcomes in sweeps["leitlab"].items():
        yield pace, *(f"{outcomes[y].reviews:,} at {outcomes[y].recall:.1%}" for y in YEARS)


def print_table(header, rows):
    for row in (header, ["---"] * len(header), *rows):
        print(f"| {' | '.join(map(str, row))} |")
    print(flush=True)


def main(seed):
    for learner, memory in MEMORIES.items():
        sweeps = {}
        for name, (study, _, sweep) in METHODS.items():
            print(f"Simulating the {learner} learner under {name} ...", file=sys.stderr)
            sweeps[name] = {setting: simulate(memory, study, setting, seed) for setting in sweep}
        print(f"### {learner} learner\n")
        print_table(
            ("Years", "Method", "Reviews", "Recall", "Per remembered card", "At equal recall"),
            [(years, *row) for years in YEARS for row in comparison(sweeps, years)],
        )
        print_table(("leitlab's `pace`", *(f"Reviews by year {y}" for y in YEARS)), paces(sweeps))


if __name__ == "__main__":
    main(seed=int(sys.argv[1]) if sys.argv[1:] else 0)
