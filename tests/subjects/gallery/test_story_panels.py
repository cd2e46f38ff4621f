"""The simple panels, and what the metric examples say at their extremes."""

import numpy as np
import pytest
from sklearn import metrics

from leitlab.engine import load_dataset
from leitlab.examples.controls import ControlError
from leitlab.subjects import open_example

toys = load_dataset("toys")
names, is_dinosaur, scores = toys.columns["toy"], toys.y == "dinosaur", toys.columns["score"]


def scene(name, **values):
    return open_example(name, {key: str(value) for key, value in values.items()}).scene


@pytest.mark.parametrize("threshold", [0, 0.4, 0.5, 0.75, 1])
def test_each_toy_is_in_its_own_pile_and_the_values_are_scikit_learns(threshold):
    shown, flagged = (
        scene("confusion-matrix", show="piles", threshold=threshold),
        scores >= threshold,
    )
    for actual, row in enumerate(shown.panels()[0].rows):
        for predicted, pile in enumerate(row):
            own = names[(is_dinosaur == actual) & (flagged == predicted)]
            assert sorted(thing.text for thing in pile.things) == sorted(own)
    assert shown.values["recall"] == metrics.recall_score(is_dinosaur, flagged)
    assert shown.values["f1"] == pytest.approx(metrics.f1_score(is_dinosaur, flagged))


def test_each_name_stands_at_its_own_toys_score():
    lanes = scene("confusion-matrix").panels()[0].lanes
    placed = {name: at for lane in lanes for name, at in zip(lane.names, lane.values, strict=True)}
    assert placed == dict(zip(names, scores, strict=True))


def test_the_cells_have_plain_names_until_the_terms_are_wanted():
    def notes(**values):
        return scene("confusion-matrix", **values).panels()[0].lanes[1].notes

    assert notes(show="cases") == ("missed 2", "found 6")
    assert (
        notes()
        == notes(show="cases,matrix")
        == notes(show="cases", words="Terms")
        == ("FN 2", "TP 6")
    )
    with pytest.raises(ControlError, match="plain or terms"):
        notes(words="easy")


def test_the_path_ends_at_the_counts_of_the_threshold():
    end = scene("roc", show="path", threshold=0.6).panels()[0].series[-1]
    flagged = scores >= 0.6
    assert [*end.x, *end.y] == [(flagged & ~is_dinosaur).sum(), (flagged & is_dinosaur).sum()]


@pytest.mark.parametrize("deal", range(1, 21))
def test_the_learnt_line_is_the_best_on_the_training_toys_alone(deal):
    view = open_example("classifier", {"deal": str(deal), "show": "sets"})
    training, test = ([it.text for it in pile.things] for pile in view.scene.panels()[0].rows[0])
    assert sorted(training + test) == sorted(names)
    rows = np.isin(names, training)
    tails, labels = toys.columns["tail_cm"][rows], is_dinosaur[rows]
    best = max(metrics.accuracy_score(labels, tails >= cut) for cut in range(30))
    assert scene("classifier", deal=deal, **view.controls[-1].sets).values["accuracy"] == best


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("accuracy-paradox", {"positives": 0}, "nothing to find"),
        ("f1", {"tp": 1000, "fp": 1, "fn": 5}, "both round to 0.997"),
        ("precision-recall", {"data": "toys", "threshold": 0.9}, "only 12 negatives were tested"),
        ("roc", {"data": "hypothyroid"}, "3 weak features"),
        ("report", {"data": "y,y_pred\na,a\nb,a\nb,a", "target": "y"}, "predicts a for every row"),
    ],
)
def test_a_sentence_at_an_extreme_says_what_is_so(name, values, words):
    assert words in scene(name, **values).sentence
