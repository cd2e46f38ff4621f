import math
from functools import lru_cache

import numpy as np

from leitlab.engine import criteria
from leitlab.engine.chi_square import chi_square, log_p_value
from leitlab.engine.criteria import TIE
from leitlab.engine.datasets import Dataset
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Axis,
    Bar,
    Bars,
    Cases,
    Cell,
    Guide,
    Lane,
    Panel,
    Part,
    Scene,
    Steps,
    Table,
)
from leitlab.subjects.columns import Task
from leitlab.subjects.gallery.split.scoring import CRITERIA, Criterion, Score
from leitlab.subjects.offers import Offer, Root, branch_bars, make_offer, root_offers
from leitlab.subjects.piles import piles_panel
from leitlab.subjects.samples import choose_handful
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import class_names
from leitlab.subjects.wording import (
    MOST_TERMS,
    chi_square_term,
)

SUBJECT = "Decision trees"
ORDER = 3
TITLE = "Choosing a split"
SUMMARY = "Rank the features by Gini, gain, gain ratio, chi-square or variance, with the working."

# With this deal, an ID of 5 or 6 values fools gain on the weather table, but not gain ratio.
_ID_SEED = 4
_DATA = (
    "weather_nominal",
    "weather",
    "cricket",
    "titanic",
    "penguins",
    "iris",
    "abalone",
    "toys",
    "toy_clues",
    "toy_weights",
)
_BEST = "(best)"
_MOST_RANKED = 5
_EVERY_ID_UP_TO = 14


def build(knobs: Knobs) -> Scene:
    key = knobs.choice("criterion", CRITERIA)
    tasks: tuple[Task, Task] = (
        ("numbers", "classes") if key == "variance" else ("classes", "numbers")
    )
    table = choose_table(knobs, _DATA, tasks[0], ("feature", "ids"), tasks[1], says_trained=False)
    if table.y.dtype.kind == "f" and key != "variance":
        knobs.notes.append(f"Only variance suits {table.target}, which is a number.")
        key = "variance"
    table = choose_handful(knobs, table)
    criterion, rows = CRITERIA[key], len(table.y)
    many = np.geomspace(2, rows, 20).round().astype(int).tolist()
    stops = sorted({0, *range(2, min(rows, _EVERY_ID_UP_TO) + 1), *many})
    knobs.on_status("Scoring the features")
    root = root_offers(table, criterion.impurity)
    ids = knobs.whole("ids", stops, 0, label="ID values")
    knobs.start_on("ids" if ids else "criterion")
    knobs.action("i", "An ID for each row", ids=rows)
    ranking = _ranking(table, key, ids)
    offers = {offer.feature: offer for offer, _ in ranking}
    feature = knobs.choice(
        "feature", [_BEST, *(offer.feature for offer in root.offers), _id_name(root)]
    )
    if feature == _id_name(root) and feature not in offers:
        knobs.notes.append("The ID needs two or more values to offer a split.")
    if not ranking:
        reason = "Every feature has only one value, so there is no split to score."
        suggestion, answer = "Give the ID some values.", "It then offers a split, by luck alone."
        return Scene(
            TITLE,
            [[Steps("No split", ["undefined"], name="working")]],
            reason,
            suggestion,
            try_answer=answer,
        )
    offer = offers.get(feature, ranking[0][0])
    panels: list[list[Panel]] = [
        [_ranked_bars(ranking, offer, criterion), branch_bars(root, offer)],
        _working(root, offer, criterion),
    ]
    if knobs.shows("spread"):
        panels[0].insert(0, _spread(root, offer))
    panels += [[_cells(root, offer, name)] for name in ("expected", "terms") if knobs.shows(name)]
    if knobs.shows("piles"):
        members = (np.flatnonzero(offer.branch_of == at) for at in range(MOST_TERMS))
        piles = zip(offer.branches, members, strict=False)
        panels.append([piles_panel(table, f"Piles by {offer.feature}", piles)])
    place = next(at for at, (each, _) in enumerate(ranking) if each is offer)
    values = {
        "score": ranking[place][1].length,
        "best": ranking[0][1].length,
        "branches": len(offer.branches),
        "id_wins": ranking[0][0].feature == _id_name(root),
    }
    sentence = _sentence(ranking, offer, criterion, table)
    return Scene(
        TITLE,
        panels,
        sentence,
        criterion.try_this,
        values | _measures(root, offer),
        try_answer=criterion.answer,
    )


def _measures(root: Root, offer: Offer) -> dict[str, float]:
    if root.data.classes is None:
        return {"variance": CRITERIA["variance"].score(offer.table).length}
    test = chi_square(offer.table)
    return {
        "gini": float(criteria.weighted_gini(offer.table)),
        "gain": float(criteria.information_gain(offer.table)),
        "gain_ratio": float(criteria.gain_ratio(offer.table)),
        "chi_square": float(test.statistic),
        "p": math.exp(log_p_value(float(test.statistic), int(test.dof))),
    }


def _cells(root: Root, offer: Offer, name: str) -> Panel:
    """Chi-square a cell at a time: the "expected" counts, or the "terms" that they lead to."""
    if root.data.classes is None:
        return Steps("Chi-square", ["undefined, as it needs classes"], name=name)
    test, rows = chi_square(offer.table), []
    for at, branch in enumerate(offer.branches[:MOST_TERMS]):
        cells = zip(offer.table[at, :MOST_TERMS], test.expected[at], test.terms[at], strict=False)
        texts = (
            f"{seen:,.0f}, fair share {fair:.3g}"
            if name == "expected"
            else f"{chi_square_term(f'{seen:.0f}', f'{fair:.3g}')} = {term:.2f}"
            for seen, fair, term in cells
        )
        rows.append([Cell(branch), *(Cell(text, tone) for tone, text in enumerate(texts))])
    title = f"Piles by {offer.feature}"
    if name == "terms":
        title = f"χ² of {offer.feature}: these add up to {test.statistic:.2f}"
    return Table(
        title, ["", *class_names(root.data.classes, root.target)[:MOST_TERMS]], rows, name=name
    )


def _spread(root: Root, offer: Offer) -> Cases:
    """Each branch's targets along one axis: the tighter its cluster, the lower its variance."""
    y = root.data.y.astype(np.float64)
    lanes = [
        Lane(name, np.sort(y[offer.branch_of == at]), (at, at))
        for at, name in enumerate(offer.branches[:MOST_TERMS])
    ]
    axis, mean = Axis(root.target, y.min(), y.max()), Guide(f"mean {y.mean():.3g}", y.mean())
    return Cases(f"Piles by {offer.feature}", axis, lanes, mean, name="spread")


def _id_name(root: Root) -> str:
    name = "ID"
    while any(feature.name == name for feature in root.data.features):
        name += "′"
    return name


def _id_offer(root: Root, values: int) -> Offer:
    """A feature that means nothing: the rows are shuffled, and dealt the numbers in turn."""
    dealt = np.random.default_rng(_ID_SEED).permutation(len(root.data.y)) % values
    return make_offer(
        root.data, _id_name(root), [f"#{number + 1}" for number in range(values)], dealt
    )


_Ranking = list[tuple[Offer, Score]]


@lru_cache(maxsize=8)
def _ranking(table: Dataset, key: str, ids: int) -> _Ranking:
    """Best first. Of equal scores, the earlier column leads."""
    criterion = CRITERIA[key]
    root = root_offers(table, criterion.impurity)
    offers = [*root.offers, _id_offer(root, ids)] if ids > 1 else root.offers
    scored = [(offer, criterion.score(offer.table)) for offer in offers]
    return sorted(scored, key=lambda pair: -float(f"{pair[1].merit:.11g}"))


def _ranked_bars(ranking: _Ranking, chosen: Offer, criterion: Criterion) -> Bars:
    shown = ranking[:_MOST_RANKED]
    if not any(offer is chosen for offer, _ in shown):
        shown[-1] = next(pair for pair in ranking if pair[0] is chosen)
    bars = [
        Bar(
            offer.feature,
            [Part("", score.length, "accent" if offer is chosen else "muted")],
            score.text,
            offer is chosen,
        )
        for offer, score in shown
    ]
    some = f" ({len(shown)} of {len(ranking)})" if len(shown) < len(ranking) else ""
    name = criterion.name[0].upper() + criterion.name[1:]
    return Bars(f"{name}: {criterion.better} wins{some}", bars, name="ranking")


def _working(root: Root, offer: Offer, criterion: Criterion) -> list[Panel]:
    columns, rows, lines = criterion.working(offer.table)
    if root.data.classes is None:
        before = root.data.summary(root.data.all_rows())[2]
        after = criterion.score(offer.table).length
        fall = f"reduction = {before:.4g} − {after:.4g} ≈ {max(before - after, 0):.4g}"
        lines = [f"y is {root.target}", f"variance before = {before:.4g}", *lines, fall]
    cells = [list(map(Cell, (name, *row))) for name, row in zip(offer.branches, rows, strict=False)]
    return [
        Table("Each branch", ["", *columns], cells, name="table"),
        Steps("The whole split", lines, name="working"),
    ]


def _sentence(ranking: _Ranking, chosen: Offer, criterion: Criterion, table: Dataset) -> str:
    best, top = ranking[0]
    level = [o.feature for o, s in ranking[1:] if top.merit - s.merit <= TIE * abs(top.merit)]
    sentence = f"By {criterion.name}, ask about {best.feature} first ({top.text})"
    if level:
        sentence += f", level with {level[0]}"
    places = {offer.feature: (place, score) for place, (offer, score) in enumerate(ranking, 1)}
    made_up = next((name for name in places if name not in table.feature_names), None)
    if best.feature == made_up:
        return f"{sentence}. It is fooled: the ID is random, so all that it gains is luck."
    if other := made_up if chosen is best else chosen.feature:
        place, score = places[other]
        return f"{sentence}; {other} is number {place} of {len(ranking)} ({score.text})."
    return f"{sentence}: no other feature scores better."
