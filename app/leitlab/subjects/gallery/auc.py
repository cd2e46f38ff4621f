from collections.abc import Sequence
from functools import cache, lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.curves import Ranking, rank
from leitlab.engine.metrics import ACCURACY
from leitlab.examples.knobs import Knobs
from leitlab.examples.sources import read_table
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cell,
    Chart,
    Guide,
    Panel,
    Part,
    Pile,
    Piles,
    Scene,
    Series,
    Stack,
    Steps,
    Table,
    Tone,
)
from leitlab.subjects.auc_interval import interval
from leitlab.subjects.metric_panels import (
    count_values,
    is_plain,
    own_roc,
    ranked_cases,
    roc_chart,
    roc_point,
    roc_series,
)
from leitlab.subjects.model_columns import Output, outputs
from leitlab.subjects.scores import (
    Request,
    Scored,
    Story,
    choose_scored,
    held_out_ranking,
    scored_rows,
)
from leitlab.subjects.story_panels import meters
from leitlab.subjects.training_table import note_made_up
from leitlab.subjects.wording import auc_sum, decimal, percent
from leitlab.text import plural

TITLE = "Area under the ROC curve"
SUMMARY = "AUC as pairs ranked rightly; two models side by side, and curves that cross."
SUBJECT = "Classification metrics"
ORDER = 6

_MOST_COLUMNS, _MOST_ROWS = 16, 10  # of marks, which must stand apart on a small screen
_MOST_STOPS = 50
# What becomes of a pair, by the sign of the positive's score less the negative's.
_OUTCOMES: dict[int, tuple[str, Tone]] = {1: ("won", "good"), 0: ("tied", 2), -1: ("lost", "bad")}
_RATES = (0, 0.01, 0.02, *(step / 20 for step in range(1, 21)))
_FOCUSES = ("pairs", "compare", "crossing", "perfect", "chance", "interval")
_COIN = "a coin"
_MADE_UP = Story("positive", "negative", "made-up cases", "positives", "negatives")


def build(knobs: Knobs) -> Scene:
    first = "compare" if knobs.setting("rival") else "pairs"
    resets = ("case", "rival", "fpr", "threshold", "rows")
    focus = knobs.choice("focus", _FOCUSES, first, resets)
    if focus == "interval":
        return interval(TITLE, knobs)
    if focus == "pairs":
        return _pairs(knobs, choose_scored(knobs, resets=("case",)))
    if focus == "compare":
        return _compare(knobs)
    # The other views are made up. The data is kept for when the focus comes back to it.
    for key in ("data", "target", "predicted", "score", "positive", "ignore"):
        knobs.setting(key)
    note_made_up(knobs)
    if focus == "crossing":
        return _rivals(f"{TITLE}: two made-up models", knobs, _crossing())
    return _extreme(knobs, perfect=focus == "perfect")


def _pairs(knobs: Knobs, data: Scored) -> Scene:
    """Adds the control `case`: which positive, from the highest score down, is looked at."""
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
        TITLE,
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


class Rival(NamedTuple):
    curve: Series
    fpr: Floats
    tpr: Floats
    auc: float
    won: float
    pairs: int

    def found_at(self, fpr: float) -> float:
        """The curve's height: at the top of a step, and straight across a run of tied scores."""
        last = int(self.fpr.searchsorted(fpr, side="right")) - 1
        return float(np.interp(fpr, self.fpr[last : last + 2], self.tpr[last : last + 2]))


def rival(name: str, ranking: Ranking, tone: Tone) -> Rival:
    fpr, tpr, _ = ranking.roc()
    return Rival(roc_series(name, ranking, tone), fpr, tpr, ranking.auc(), *ranking.pairs_won())


def _rivals(
    title: str, knobs: Knobs, models: tuple[Rival, Rival], names: Sequence[str] = ("A", "B")
) -> Scene:
    """Adds the control `fpr`."""
    fpr = knobs.slider("fpr", _RATES, default=0.05, label="FPR allowed")
    areas, found = [model.auc for model in models], [model.found_at(fpr) for model in models]
    points = Series("", [fpr, fpr], found, "marker", "accent")
    chart = roc_chart(
        "Two models on the same cases",
        *(model.curve for model in models),
        points,
        guide=Guide(f"{fpr:g}", fpr),
    )
    rows = [
        [Cell(name), *(Cell(decimal(value), lit=value > min(values)) for value in values)]
        for name, values in (("AUC", areas), (f"TPR at FPR {fpr:g}", found))
    ]
    table = Table("Which is better?", ["", *names], rows, name="table")
    lines = [f"{m.curve.label}: {m.won:,.12g} / {m.pairs:,} = {decimal(m.auc)}" for m in models]
    steps = Steps("AUC = pairs ranked rightly / pairs", lines, name="working")
    return Scene(
        title,
        [[chart, Stack([table, steps])]],
        _sentence(names, areas, found, fpr),
        "Allow more false alarms. Does the same model stay ahead all the way?",
        {"auc_a": areas[0], "auc_b": areas[1], "tpr_a": found[0], "tpr_b": found[1]},
        try_answer="Only if the curves never cross. Where they do, the lead changes hands.",
    )


def _leader(names: Sequence[str], values: list[float]) -> str:
    first, second = values
    return names[0] if first > second else names[1] if second > first else ""


def _sentence(names: Sequence[str], areas: list[float], found: list[float], fpr: float) -> str:
    overall, here = _leader(names, areas), _leader(names, found)
    link = "and" if overall == here else "but"
    return (
        f"{overall or 'Neither'} has the larger AUC, {link} with {percent(fpr)} of the negatives "
        f"flagged, {here or 'neither'} finds more of the positives: "
        f"{names[0]} {percent(found[0])}, {names[1]} {percent(found[1])}."
    )


def _compare(knobs: Knobs) -> Scene:
    typed = knobs.setting("rival").strip()
    data = choose_scored(knobs, ("breast_cancer", "hypothyroid", "toys", "fawcett"), rival=typed)
    request = data.request
    if not (request and request.output):
        feature = knobs.choice("rival", (*data.story.features, _COIN), label="B uses")
        return _rivals(TITLE, knobs, _compared(data, feature))
    own = request.output.column
    possible, evident, _ = outputs(knobs, read_table(request.source), request.target)
    columns = {output.column: output for output in possible}
    alike = (column for column, key in evident if column != own and key == request.output.key)
    name = knobs.choice("rival", (*columns, _COIN), next(alike, _COIN), label="Rival")
    if name not in columns:
        knobs.notes.insert(0, f"A is {own}, and B is {name}.")
        return _rivals(TITLE, knobs, _compared(data, _COIN))
    models, rows = _two_columns(request, request.output, columns[name])
    if lost := len(data.y) - rows:
        knobs.notes.append(f"Left out of both: {plural(lost, 'row')} with no {name}.")
    return _rivals(TITLE, knobs, models, (own, name))


@lru_cache(maxsize=4)
def _two_columns(request: Request, a: Output, b: Output) -> tuple[tuple[Rival, Rival], int]:
    """The models on the rows that both of them score, and how many those are."""
    y, (first, second), _ = scored_rows(request, [a, b])
    return (rival(a.column, rank(y, first), 0), rival(b.column, rank(y, second), 1)), len(y)


@lru_cache(maxsize=16)
def _compared(data: Scored, feature: str) -> tuple[Rival, Rival]:
    """The data's own model, and one that sees a single feature or nothing at all."""
    if feature == _COIN:
        other = Ranking(*map(np.zeros_like, data.ranking))
    else:
        other = held_out_ranking(data.X[:, [data.story.features.index(feature)]], data.y)
    return rival("A", data.ranking, 0), rival("B", other, 1)


@cache
def _crossing() -> tuple[Rival, Rival]:
    """A is fairly sure of every positive. B is very sure of half, and lost on the rest."""
    bell = np.array([NormalDist().inv_cdf((step + 0.5) / 200) for step in range(200)])
    steady, erratic = Ranking(bell, 0.55 * bell + 1.15), Ranking(bell, 2.6 * bell + 1.7)
    return rival("A", steady, 0), rival("B", erratic, 1)


def _extreme(knobs: Knobs, perfect: bool) -> Scene:
    threshold = knobs.slider("threshold", [step / 20 for step in range(21)], default=0.5)
    if perfect:
        ranking = Ranking(np.arange(1, 5).repeat(2) / 20, np.arange(6, 10).repeat(2) / 20)
        order = "Every positive outscores every negative"
        try_this = "Find a threshold that gets every case right. Is 0.5 one?"
        goal, answer = "accuracy = 1", ""
    else:
        ranking = Ranking(np.arange(2, 19, 2) / 20, np.arange(2, 19, 2) / 20)
        order = "Both classes get the very same scores"
        try_this = "Move the threshold. Can you get the point off the diagonal?"
        goal, answer = "", "No. Every threshold flags the same share of both classes."
    counts = ranking.counts_at(threshold)
    won, pairs = ranking.pairs_won()
    auc = decimal(ranking.auc())
    chart = roc_chart(f"AUC {auc}", roc_series("ROC", ranking), roc_point(threshold, counts))
    steps = Steps("Pairs ranked rightly", [f"AUC = {won:g} / {pairs} = {auc}"], name="working")
    cases = ranked_cases(_MADE_UP, ranking, threshold, plain=is_plain(knobs))
    return Scene(
        TITLE,
        [[chart, Stack([cases, steps])], meters(knobs, _MADE_UP, counts)],
        f"{order}, so the AUC is {ranking.auc():g}. It judges only the order: "
        f"at a threshold of {threshold:g}, the accuracy is {percent(ACCURACY.of(counts))}.",
        try_this,
        {**count_values(counts), "auc": ranking.auc()},
        goal,
        answer,
    )
