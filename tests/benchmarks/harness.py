"""Timing and reporting for the benchmarks. Each benchmark module has a `run()` that yields rows."""

import statistics
import time
from typing import NamedTuple

ENOUGH = 2000  # ms: a race that has taken this long is not repeated again
HEADING = "| Work | leitlab | Peer | Peer / leitlab | Goal | Met |\n|---|---|---|---|---|---|"


class Row(NamedTuple):
    """One measurement. The goal is `speedup` (peer / ours at least this) or `limit` (at most).

    Rows with the same `work` are cases of one goal.
    """

    work: str
    case: str
    ours: float
    peer: float | None = None
    peer_name: str = ""
    speedup: float | None = None
    limit: float | None = None
    unit: str = "ms"

    @property
    def margin(self):
        """At least 1 where the goal is met, and None where there is no goal."""
        if self.speedup is not None:
            return self.peer / self.ours / self.speedup
        return None if self.limit is None else self.limit / self.ours

    def cells(self):
        peer = ratio = goal = met = ""
        if self.peer is not None:
            peer = f"{self.peer_name} {self.shown(self.peer)}"
            ratio = f"{number(self.peer / self.ours)}x"
        if self.margin is not None:
            goal = f"{number(self.speedup)}x" if self.speedup else self.shown(self.limit)
            met = "yes" if self.margin >= 1 else "no"
        return [f"{self.work}: {self.case}", self.shown(self.ours), peer, ratio, goal, met]

    def shown(self, value):
        return f"{number(value)} {self.unit}"


def number(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def table_line(cells):
    return f"| {' | '.join(cells)} |"


def summary(rows):
    """The cells of one line for each goal: its worst case, and the range of its cases."""
    goals = {}
    for row in rows:
        if row.margin is not None:
            goals.setdefault(row.work, []).append(row)
    for cases in goals.values():
        worst, *others = sorted(cases, key=lambda row: row.margin)
        work, ours, peer, ratio, goal, met = worst.cells()
        if others:
            best, passed = others[-1], sum(row.margin >= 1 for row in cases)
            work = f"{worst.work} (worst: {worst.case})"
            met = f"{passed} of {len(cases)}"
            if worst.speedup:
                ratio += f" to {number(best.peer / best.ours)}x"
            else:
                ours += f" (best {best.shown(best.ours)})"
        yield [work, ours, peer, ratio, goal, met]


def milliseconds(work, clock=time.perf_counter):
    start = clock()
    work()
    return (clock() - start) * 1000


def race(*works, repeats=5, clock=time.perf_counter):
    """The median milliseconds of each work. They take turns, so that a busy moment hits all."""
    rounds = []
    while len(rounds) < repeats and sum(map(sum, rounds)) < ENOUGH:
        rounds.append([milliseconds(work, clock) for work in works])
    return [statistics.median(times) for times in zip(*rounds, strict=True)]


def percentile(samples, percent):
    return statistics.quantiles(samples, n=100, method="inclusive")[percent - 1]
