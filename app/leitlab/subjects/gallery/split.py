from functools import lru_cache

import numpy as np

from leitlab.engine.criteria import TIE
from leitlab.engine.datasets import Dataset
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Cell, Part, Scene, Steps, Table
from leitlab.subjects.inputs.columns import Task
from leitlab.subjects.inputs.datasets import choose_table
from leitlab.subjects.splits.features import class_bar, class_groups
from leitlab.subjects.splits.offers import Offer, Root, id_name, id_offer, root_offers
from leitlab.subjects.splits.working import CRITERIA, SHOWN, Criterion, Score
from leitlab.subjects.trees.panels import class_name

SUBJECT = "Decision trees"
ORDER = 3
TITLE = "Choosing a split"
SUMMARY = "Rank the features by Gini, gain, gain ratio, chi-square or variance, with the working."

_DATA = ("weather_nominal", "weather", "cricket", "titanic", "penguins", "iris", "abalone")
_BEST = "(best)"
_MOST_RANKED = 5
_EVERY_ID_UP_TO = 14

_Ranking = list[tuple[Offer, Score]]


def build(knobs: Knobs) -> Scene:
    key = knobs.choice("criterion", CRITERIA)
    tasks: tuple[Task, Task] = (
        ("numbers", "classes") if key == "variance" else ("classes", "numbers")
    )
    table = choose_table(knobs, _DATA, tasks[0], ("feature", "ids"), tasks[1], says_trained=False)
    if table.y.dtype.kind == "f" and key != "variance":
        knobs.notes.append(f"Only variance suits {table.target}, which is a number.")
        key = "variance"
    criterion, rows = CRITERIA[key], len(table.y)
    many = np.geomspace(2, rows, 20).round().astype(int).tolist()
    stops = sorted({0, *range(2, min(rows, _EVERY_ID_UP_TO) + 1), *many})
    knobs.progress("Scoring the features")
    root = root_offers(table, criterion.impurity)
    ids = knobs.whole("ids", stops, 0, label="ID values")
    knobs.start_on("ids" if ids else "criterion")
    knobs.action("i", "An ID for each row", ids=rows)
    ranking = _ranking(table, key, ids)
    offers = {offer.feature: offer for offer, _ in ranking}
    feature = knobs.choice(
        "feature", [_BEST, *(offer.feature for offer in root.offers), id_name(root)]
    )
    if feature == id_name(root) and feature not in offers:
        knobs.notes.append("The ID needs two or more values to offer a split.")
    if not ranking:
        reason = "Every feature has only one value, so there is no split to score."
        return Scene(
            TITLE, [[Steps("No split", ["undefined"])]], reason, "Give the ID some values."
        )
    offer = offers.get(feature, ranking[0][0])
    return Scene(
        TITLE,
        [
            [_ranked_bars(ranking, offer, criterion), _branch_bars(root, offer)],
            _working(root, offer, criterion),
        ],
        _sentence(ranking, offer, criterion, table),
        criterion.try_this,
    )


@lru_cache(maxsize=8)
def _ranking(table: Dataset, key: str, ids: int) -> _Ranking:
    """Best first. Of equal scores, the earlier column leads."""
    criterion = CRITERIA[key]
    root = root_offers(table, criterion.impurity)
    offers = [*root.offers, id_offer(root, ids)] if ids > 1 else root.offers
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
    return Bars(f"{name}: {criterion.better} wins{some}", bars)


def _branch_bars(root: Root, offer: Offer) -> Bars:
    count, classes = len(offer.branches), root.data.classes
    title = f"{count:,} branches of {offer.feature}" + (f" (first {SHOWN})" * (count > SHOWN))
    lines = zip(offer.branches[:SHOWN], offer.table, strict=False)
    if classes is None:
        bars = [Bar(name, [Part("rows", line[0], 0)], f"{line[0]:,.0f}") for name, line in lines]
    else:
        groups = class_groups(list(map(class_name, classes.tolist())), offer.table.sum(axis=0))
        bars = [class_bar(name, groups, line) for name, line in lines]
    return Bars(title, bars)


def _working(root: Root, offer: Offer, criterion: Criterion) -> list[Table | Steps]:
    columns, rows, lines = criterion.working(offer.table)
    if root.data.classes is None:
        before = root.data.summary(root.data.all_rows())[2]
        after = criterion.score(offer.table).length
        fall = f"reduction = {before:.4g} − {after:.4g} ≈ {max(before - after, 0):.4g}"
        lines = [f"y is {root.target}", f"variance before = {before:.4g}", *lines, fall]
    cells = [list(map(Cell, (name, *row))) for name, row in zip(offer.branches, rows, strict=False)]
    return [Table("Each branch", ["", *columns], cells), Steps("The whole split", lines)]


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
