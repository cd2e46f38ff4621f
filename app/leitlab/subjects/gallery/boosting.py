from dataclasses import replace
from functools import lru_cache, partial
from math import exp, nan
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.datasets import Dataset
from leitlab.engine.trees import BoostedTrees, Tree, boost_trees
from leitlab.examples.knobs import Knobs, Progress
from leitlab.scene import Bar, Bars, Chart, Panel, Part, Scene, Series, Stack, Steps
from leitlab.subjects.piles import has_names, listed, mistakes_panel, row_name
from leitlab.subjects.samples import Sample, all_rows, half_rows, halves
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import answer, curves_chart, error_axis, question
from leitlab.subjects.wording import percent
from leitlab.text import number, plural

SUBJECT = "Forests and boosting"
ORDER = 3
TITLE = "AdaBoost"
SUMMARY = "The rows that a tree misses grow heavier, so the next tree attends to them. All vote."

_DATA = ("toys", "toy_shop", "pond", "breast_cancer", "penguins")
_MOST_ROUNDS = 50
_BARS_A_COLUMN = 10
_LATEST_VOTES = 5
_MOST_LISTED = 4


class _Fit(NamedTuple):
    data: Dataset
    model: BoostedTrees
    rows: Integers  # the training rows' places in the table
    weights: Floats  # at the start, and after each round
    missed: Array  # by the latest tree; at the start, none
    answers: Array  # the vote's class for each training row, as a place, after each round
    training: Floats  # the share that the vote gets wrong, from round 0, where there is no vote
    validation: Floats  # NaN for the named toys, which are too few to hold any out


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, _DATA)
    rounds = knobs.whole("rounds", range(_MOST_ROUNDS + 1), 1)
    fit = _fit(data, knobs.whole("depth", range(1, 4), 1), knobs.on_status)
    if rounds > len(fit.model.trees):
        rounds = len(fit.model.trees)
        why = "the next was no better than guessing" if fit.model.errors[-1] else "it missed none"
        knobs.notes.append(f"Boosting stopped at tree {rounds}: {why}.")
    # All of it does not fit a small screen. A card that picks the panels may pick any.
    view = knobs.choice("view", ("weights", "vote", "all"), "all" if knobs.listed("show") else "")
    rows = [_weights(fit, rounds)] if view != "vote" else []
    if view != "weights":
        rows.append([Stack([_votes(fit, rounds), _working(fit, rounds)]), _curves(fit, rounds)])
    if knobs.shows("mistakes"):
        rows.append([_mistakes(fit, rounds)])
    advice = "Add rounds until the vote has its fewest training mistakes."
    values = _values(fit, rounds)
    return Scene(TITLE, rows, _sentence(fit, rounds), advice, values, "wrong = fewest_wrong")


@lru_cache(maxsize=6)
def _fit(data: Dataset, depth: int, on_status: Progress) -> _Fit:
    named = has_names(data)
    report = partial(on_status, "Growing the trees")
    report(0, _MOST_ROUNDS)
    training, held = (all_rows(data), None) if named else halves(all_rows(data))
    model = boost_trees(
        training.X,
        training.y,
        "cart",
        trials=_MOST_ROUNDS,
        criterion="gini",
        max_depth=depth,
        progress=report,
    )

    def answers(sample: Sample) -> Array:
        return np.array([votes.argmax(axis=1) for votes in model.staged_votes(sample.X)])

    def errors(sample: Sample, places: Array) -> Floats:
        return np.array([nan, *(np.mean(model.classes_[line] != sample.y) for line in places)])

    own = answers(training)
    return _Fit(
        data,
        model,
        np.arange(len(data.y)) if named else half_rows(data.y)[0],
        model.row_weights,
        np.vstack([np.zeros(len(training.y), dtype=np.bool_), model.missed]),
        own,
        errors(training, own),
        errors(held, answers(held)) if held else np.full(len(own) + 1, nan),
    )


def _values(fit: _Fit, rounds: int) -> dict[str, float]:
    weights, missed = fit.weights[rounds], fit.missed[rounds]
    wrong = np.rint(fit.training * len(fit.rows))
    return {
        "wrong": wrong[rounds],
        "fewest_wrong": wrong[1:].min(),
        "missed": int(missed.sum()),
        "tree_error": fit.model.errors[rounds - 1] if rounds else nan,
        "say": fit.model.tree_weights[rounds - 1] if rounds else nan,
        "heaviest": weights.max(),
        "missed_share": weights[missed].sum(),
        "training_error": fit.training[rounds],
        "validation_error": fit.validation[rounds],
        "best_error": fit.validation[1:].min(),
    }


def _weights(fit: _Fit, rounds: int) -> list[Panel | Stack]:
    """The heaviest rows in the table's order, so that a toy keeps its place as it grows."""
    before, after = fit.weights[max(rounds - 1, 0)], fit.weights[rounds]
    count = min(2 * _BARS_A_COLUMN, len(after))
    shown = np.sort(np.argpartition(-after, count - 1)[:count])
    bars = []
    for at in shown[fit.rows[shown].argsort()].tolist():
        kept = min(before[at], after[at])
        parts = [
            Part("", kept, "accent"),
            Part("just gained" * bool(rounds), after[at] - kept, "bad"),
        ]
        note = f"{percent(after[at]):>5} {'✗' if fit.missed[rounds, at] else ' '}"
        bars.append(Bar(row_name(fit.data, fit.rows[at]), parts, note))
    what = "Weights" if count == len(after) else "Heaviest rows"
    titles = (f"{what} after round {rounds}", f"… where ✗ marks a miss of tree {rounds}")
    half = (count + 1) // 2
    return [
        Bars(title, column, fit.weights.max(), name="weights")
        for title, column in zip(
            titles if rounds else ("Weights at the start", "… are all the same"),
            (bars[:half], bars[half:]),
            strict=True,
        )
    ]


def _rule(tree: Tree) -> str:
    leaves = np.flatnonzero(tree.shape.n_children == 0).tolist()
    said = [answer(tree, leaf) for leaf in leaves]
    if len(set(said)) == 1:
        return f"always {said[0]}"
    asked = question(tree, 0)
    return f"{said[0]} if {asked.removesuffix('?')}" if len(said) == 2 else f"{asked} …"


def _votes(fit: _Fit, rounds: int) -> Panel:
    trees, says = fit.model.trees, fit.model.tree_weights
    if not rounds:
        return Steps("Each tree's say", ["There is no tree yet."], name="votes")
    bars = [
        Bar(
            f"{at + 1}: {_rule(trees[at])}",
            [Part("", says[at], "good")],
            f"{says[at]:.2f}",
            lit=at + 1 == rounds,
        )
        for at in range(rounds)[-_LATEST_VOTES:]
    ]
    title = "Each tree's say" if len(bars) == rounds else "The latest trees' say"
    return Bars(f"{title} in the vote", bars, says.max(), name="votes")


def _mistakes(fit: _Fit, rounds: int) -> Steps:
    if not rounds:
        return Steps("Mistakes", ["There is no vote yet."], name="mistakes")
    columns = {name: column[fit.rows] for name, column in fit.data.columns.items()}
    answers = fit.model.classes_[fit.answers[rounds - 1]]
    return mistakes_panel(replace(fit.data, columns=columns), answers)


def _working(fit: _Fit, rounds: int) -> Steps:
    if not rounds:
        lines = [f"weight = 1 / {len(fit.rows):,} = {percent(fit.weights[0, 0])}"]
        return Steps("At the start", lines, name="working")
    error, say = fit.model.errors[rounds - 1], fit.model.tree_weights[rounds - 1]
    lines = [f"error = weight missed = {number(error)}"]
    if error and fit.model.beats_guessing:
        others = len(fit.model.classes_) - 1
        odds = f"{others} × " * (others > 1) + f"{number(1 - error)} / {number(error)}"
        lines.append(f"say = ln({odds}) = {say:.2f}")
        lines.append(f"missed × {number(exp(say))}, then rescale to 100%")
    else:
        lines.append("No better than guessing." if error else "No row grows heavier.")
    return Steps(f"Tree {rounds}", lines, name="working")


def _curves(fit: _Fit, rounds: int) -> Chart:
    x = np.arange(len(fit.training), dtype=np.float64)
    named = has_names(fit.data)
    series = [Series("training", x, 100 * fit.training, "line" if named else "dashed")]
    if not named:
        series.append(Series("validation", x, 100 * fit.validation, "line", "accent"))
    y = error_axis(100 * np.nanmax([fit.training, fit.validation]))
    return curves_chart("The vote's error", "rounds", rounds, y, series)


def _sentence(fit: _Fit, rounds: int) -> str:
    named, count = has_names(fit.data), len(fit.rows)
    noun = "toy" if named else "training row"
    if not rounds:
        return f"Before the first tree, every {noun} weighs the same."
    missed = fit.rows[fit.missed[rounds]]
    who = plural(len(missed), noun)
    if named and 0 < len(missed) <= _MOST_LISTED:
        who = listed(fit.data, missed)
    tree = f"Tree {rounds} misses {who}"
    if len(missed) and fit.model.beats_guessing:
        tree += f", so {'it grows' if len(missed) == 1 else 'they grow'} heavier"
    voters = "Alone, it" if rounds == 1 else f"The vote of {rounds} trees"
    vote = f"{voters} gets {fit.training[rounds] * count:,.0f} of {count:,} wrong"
    held = "" if named else f", and {percent(fit.validation[rounds])} of the validation rows"
    return f"{tree}. {vote}{held}."
