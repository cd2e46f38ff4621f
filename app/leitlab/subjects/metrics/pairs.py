"""AUC as a contest: every positive meets every negative, and the wins fill the area under ROC."""

from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.curves import Ranking
from leitlab.examples.knobs import Knobs
from leitlab.scene import Axis, Bar, Bars, Chart, Part, Scene, Series, Stack, Steps, Tone
from leitlab.subjects.metrics.scores import Scored
from leitlab.subjects.panels import decimal, own_roc, percent

_MOST_COLUMNS, _MOST_ROWS = 16, 10  # of marks, which must stand apart on a small screen
_MOST_STOPS = 50
# What becomes of a pair, by the sign of the positive's score less the negative's.
_OUTCOMES: dict[int, tuple[str, Tone]] = {1: ("won", "good"), 0: ("tied", 2), -1: ("lost", "bad")}


def pairs_scene(title: str, knobs: Knobs, data: Scored) -> Scene:
    """Adds the control `case`: which positive, from the highest score down, is looked at."""
    story, (negatives, positives) = data.story, data.ranking
    stops = np.unique(np.linspace(1, len(positives), _MOST_STOPS).round().astype(int)).tolist()
    case = knobs.whole("case", stops, default=stops[len(stops) * 4 // 5], label="Positive no.")
    score = float(positives[-case])
    own = _tally(Ranking(negatives, positives[-case:][:1]))
    curve, auc, (won, pairs) = own_roc(data)
    marks, every = _contest(data)
    row = Series(f"no. {case}", [0, 1], [(case - 0.5) / len(positives)] * 2, "dashed", "plain")
    chart = Chart(
        f"{story.positives.capitalize()} against {story.negatives}",
        Axis("negatives, high to low (FPR)", 0, 1),
        Axis("positives, high to low (TPR)", 0, 1),
        [row, curve, *marks],
    )
    bars = Bars("Share of pairs", [_bar(f"no. {case}", own), _bar("all", every)], high=1)
    steps = Steps(
        "Does the positive score higher?",
        [
            f"No. {case} scores {score:.3g}. It wins {own[1]:,},",
            f"ties {own[0]:,} and loses {own[-1]:,}.",
            f"pairs = {len(positives):,}×{len(negatives):,} = {pairs:,}",
            "AUC = (won + tied/2) / pairs",
            f"    = ({every[1]:,} + {every[0]:,}/2) / {pairs:,}",
            f"    = {won:,.12g} / {pairs:,} = {decimal(auc)}",
        ],
    )
    return Scene(
        title,
        [[chart, Stack([bars, steps])]],
        f"Pick one of the {story.positives} and one of the {story.negatives} at random: the "
        f"first scores higher {percent(auc)} of the time, a tie counting half. That is the AUC.",
        "Step through the positives. Which side of the curve holds the wins?",
    )


def _tally(ranking: Ranking) -> dict[int, int]:
    won, pairs = ranking.pairs_won()
    outright = int(ranking.negatives.searchsorted(ranking.positives).sum())
    tied = round(2 * (won - outright))
    return {1: outright, 0: tied, -1: pairs - outright - tied}


def _bar(label: str, tally: dict[int, int]) -> Bar:
    pairs = sum(tally.values())
    parts = [Part(name, tally[sign] / pairs, tone) for sign, (name, tone) in _OUTCOMES.items()]
    return Bar(label, parts)


@lru_cache(maxsize=8)
def _contest(data: Scored) -> tuple[list[Series], dict[int, int]]:
    """A mark for each pair, or for an even spread of them, laid out so that ROC parts them."""
    ranking = data.ranking
    x, negatives = _spread(ranking.negatives, _MOST_COLUMNS)
    y, positives = _spread(ranking.positives, _MOST_ROWS)
    signs = np.sign(positives[:, None] - negatives)
    marks = []
    for sign, (name, tone) in _OUTCOMES.items():
        rows, columns = np.nonzero(signs == sign)
        if len(rows):
            marks.append(Series(name, x[columns], y[rows], "points", tone))
    return marks, _tally(ranking)


def _spread(ascending: Floats, most: int) -> tuple[Floats, Floats]:
    """Even places from 0 to 1, and the score at each, from the highest down."""
    count = min(len(ascending), most)
    places = (np.arange(count) + 0.5) / count
    return places, ascending[::-1][(places * len(ascending)).astype(np.intp)]
