"""The view `pairs`: AUC as the share of positive-negative pairs that the positive wins."""

from functools import lru_cache

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.curves import Ranking
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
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
    Tone,
)
from leitlab.subjects.metric_panels import (
    own_roc,
)
from leitlab.subjects.scores import (
    Scored,
    choose_scored,
)
from leitlab.subjects.wording import auc_sum, decimal, percent

_MOST_COLUMNS, _MOST_ROWS = 16, 10  # of marks, which must stand apart on a small screen
_MOST_STOPS = 50
# What becomes of a pair, by the sign of the positive's score less the negative's.
_OUTCOMES: dict[int, tuple[str, Tone]] = {1: ("won", "good"), 0: ("tied", 2), -1: ("lost", "bad")}


def pairs_view(title: str, knobs: Knobs) -> Scene:
    """Adds the control `case`: which positive, from the highest score down, is looked at."""
    data = choose_scored(knobs, resets=("case",))
    story, (negatives, positives) = data.story, data.ranking
    stops = np.unique(np.linspace(1, len(positives), _MOST_STOPS).round().astype(int)).tolist()
    label = f"{story.positive.capitalize()} no." if data.names[1] else "Positive no."
    case = knobs.whole("case", stops, default=stops[len(stops) * 4 // 5], label=label)
    name = data.names[1][-case] if data.names[1] else f"no. {case}"
    score = float(positives[-case])
    own = _tally(Ranking(negatives, positives[-case:][:1]))
    curve, auc, (_, pairs) = own_roc(data)
    marks, every = _contest(data)
    row = Series(name, [0, 1], [(case - 0.5) / len(positives)] * 2, "dashed", "plain")
    # Where a card picks the panels, no positive is singled out until it names one.
    picked = knobs.listed("show") is None or bool(knobs.setting("case"))
    chart = Chart(
        f"{story.positives.capitalize()} against {story.negatives}",
        Axis("negatives, highest at the left", 0, 1),
        Axis("positives, highest at the bottom", 0, 1),
        [*[row] * picked, curve, *marks],
        name="pairs",
    )
    bars = Bars("Share of pairs", [_bar(name, own), _bar("all", every)], high=1, name="shares")
    steps = Steps(
        "Does the positive score higher?",
        [
            f"{name.capitalize()} scores {score:.3g}. It wins {own[1]:,},",
            f"ties {own[0]:,} and loses {own[-1]:,}.",
            f"pairs = {len(positives):,}×{len(negatives):,} = {pairs:,}",
            "AUC = (won + tied/2) / pairs",
            f"    = {auc_sum(every[1], every[0], pairs)}",
            f"    = {decimal(auc)}",
        ],
        name="working",
    )
    games: list[Panel] = [_games(data, name, score)] if knobs.shows("games") else []
    return Scene(
        title,
        [
            games,
            [chart, Stack([bars, steps])],
        ],
        f"Pick one of the {story.positives} and one of the {story.negatives} at random: the "
        f"first scores higher {percent(auc)} of the time, a tie counting half. That is the AUC.",
        "Step through the positives. Which side of the curve holds the wins?",
        {"auc": auc, "pairs": pairs, "wins": own[1], "ties": own[0], "losses": own[-1]},
        try_answer="The wins lie under the curve, so its area is the share of pairs won.",
    )


def _games(data: Scored, name: str, score: float) -> Piles:
    """The negatives, by how one positive fares against each."""
    signs, piles = np.sign(score - data.ranking.negatives), []
    for sign, label in (1, "Beats"), (0, "Ties with"), (-1, "Loses to"):
        others = zip(data.names[0], signs, strict=False)
        things = [Cell(other, _OUTCOMES[sign][1]) for other, own in others if own == sign]
        piles.append(Pile(f"{label} {np.count_nonzero(signs == sign):,}", things[::-1]))
    return Piles(f"{name.capitalize()} scores {score:.3g}", [piles], name="games")


def _tally(ranking: Ranking) -> dict[int, int]:
    won, pairs = ranking.pairs_won()
    outright = int(ranking.negatives.searchsorted(ranking.positives).sum())
    tied = round(2 * (won - outright))
    return {1: outright, 0: tied, -1: pairs - outright - tied}


def _bar(label: str, tally: dict[int, int]) -> Bar:
    pairs = sum(tally.values())
    parts = [Part(name, tally[sign] / pairs, tone) for sign, (name, tone) in _OUTCOMES.items()]
    return Bar(label, parts, f"{tally[1] + tally[0] / 2:,.12g} of {pairs:,}")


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
