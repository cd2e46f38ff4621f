from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from leitlab.engine.arrays import Array, Floats, Integers
from leitlab.engine.curves import Ranking, rank
from leitlab.engine.datasets import load_dataset
from leitlab.engine.logistic import fit_logistic
from leitlab.engine.made_up_rows import smote
from leitlab.engine.metrics import PRECISION, RECALL
from leitlab.engine.sampling import oversample, train_test_split, undersample
from leitlab.engine.trees import grow_tree
from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.scene import (
    Bar,
    Bars,
    Cell,
    Part,
    Pile,
    Piles,
    Scene,
    Stack,
    Steps,
    Table,
)
from leitlab.subjects.metric_panels import count_values, ranked_cases, roc_chart, roc_series
from leitlab.subjects.scores import Scored, choose_trainable, scored, weak_features
from leitlab.subjects.wording import decimal, percent, share

TITLE = "Resampling"
SUMMARY = "Even out the classes, see what that does to probabilities, and how it can leak."
SUBJECT = "Classification metrics"
ORDER = 8

_METHODS = {"none": "no resampling", "under": "undersampling", "over": "oversampling"}
_REMEDIES = {
    **_METHODS,
    "smote": "SMOTE",
    "weights": "class weights",
    "threshold": "only a moved threshold",
}
_LEAST_ROWS = 4  # of each class, so that both sides of a split get some
_RARE_TOYS = ("tyrannosaurus", "diplodocus", "stegosaurus", "triceratops")
_RARE_ROWS = (2, 5, 10, 20, 40, 75)
_DRAWS = 12


class Trial(NamedTuple):
    training: Integers  # rows, some of them perhaps many times
    test: Integers
    ranking: Ranking  # of the test rows
    made_up: tuple[int, int] = (0, 0)  # training rows of each class, beyond the real ones
    threshold: float = 0.5

    @property
    def mean_probability(self) -> float:
        return float(np.concatenate(self.ranking).mean())


def build(knobs: Knobs) -> Scene:
    focuses = ("effect", "leak", "toys", "size")
    focus = knobs.choice("focus", focuses, resets=("features", "when", "rare", "method"))
    if focus in ("toys", "size"):
        # These bring their own data. The user's is kept for when the focus comes back to it.
        for key in ("data", "target", "score", "positive", "ignore"):
            knobs.setting(key)
        return _toys(knobs) if focus == "toys" else _size(knobs)
    method = knobs.choice("method", _METHODS if focus == "leak" else _REMEDIES, default="over")
    data = choose_trainable(knobs, ("hypothyroid", "breast_cancer"))
    if data.request and knobs.setting("score").strip():
        raise knobs.refusal(
            "score", "Resampling fits its own models. Give columns to predict from."
        )
    if (fewest := int(np.bincount(data.y).min())) < _LEAST_ROWS:
        raise LeitlabError(
            f"The rarer class has too few rows to resample: {fewest}. Give {_LEAST_ROWS} or more."
        )
    return (_leak if focus == "leak" else _effect)(knobs, data, method)


def _resampled(rows: Integers, y: Array, method: str) -> Integers:
    if method == "none":
        return rows
    resample = undersample if method == "under" else oversample
    return np.asarray(resample(rows, y[rows], random_state=0)[0])


def _rows(
    y: Array, method: str, too_early: bool = False, test_size: float = 0.5
) -> tuple[Integers, Integers]:
    """The rows to train on and to test on. Resampling belongs after the split."""
    before, after = (method, "none") if too_early else ("none", method)
    rows = _resampled(np.arange(len(y)), y, before)
    training, test = train_test_split(rows, test_size=test_size, stratify=y[rows], random_state=0)
    return _resampled(training, y, after), test


@lru_cache(maxsize=12)
def logistic_trial(data: Scored, method: str) -> Trial:
    if method == "threshold":  # flags whatever is likelier than the average case
        plain = logistic_trial(data, "none")
        return plain._replace(threshold=float(f"{data.y[plain.training].mean():.3g}"))
    training, test = _rows(data.y, method if method in _METHODS else "none")
    X, y = data.X[training], data.y[training]
    model = fit_logistic(X, y, class_weight="balanced" if method == "weights" else None)
    X_test = data.X[test]
    if method == "smote":  # which measures distances, and so needs one scale and no gaps
        X, X_test = model.standardised(X), model.standardised(X_test)
        X, y = smote(X, y, random_state=0)
        model = fit_logistic(X, y)
    negatives, positives = np.bincount(y[len(training) :], minlength=2).tolist()
    return Trial(
        training, test, rank(data.y[test], model.probability(X_test)), (negatives, positives)
    )


@lru_cache(maxsize=24)
def _tree_trial(data: Scored, method: str, too_early: bool, noise: bool) -> Trial:
    X: Floats = np.random.default_rng(0).random((len(data.y), 3)) if noise else data.X
    training, test = _rows(data.y, method, too_early)
    tree = grow_tree(X[training], data.y[training])
    return Trial(training, test, rank(data.y[test], tree.predict_proba(X[test])[:, 1]))


def _effect(knobs: Knobs, data: Scored, method: str) -> Scene:
    knobs.notes.insert(0, f"leitlab trained each model{weak_features(data)}.")
    # Three columns fit a small screen.
    remedy = "smote" if method == "smote" else "weights"
    trials, rivals = {}, [*_METHODS] if method in _METHODS else ["none", remedy, "threshold"]
    for done, name in enumerate(rivals):
        knobs.on_status("Fitting", done, len(rivals))
        trials[name] = logistic_trial(data, name)
    chosen, story = trials[method], data.story
    truth = float(data.y[chosen.test].mean())
    bars = []
    for name, trial in trials.items():
        negatives, positives = (np.bincount(data.y[trial.training]) + trial.made_up).tolist()
        parts = [Part(story.negative, negatives, 0), Part(story.positive, positives, 1)]
        bars.append(Bar(name, parts, f"{negatives:,} + {positives:,}", lit=name == method))
    size = len(chosen.training) + sum(chosen.made_up)
    columns = {name: _measures(trial) for name, trial in trials.items()}
    rows = [
        [Cell(measure), *(Cell(columns[name][measure], lit=name == method) for name in trials)]
        for measure in columns[method]
    ]
    table = Table(f"On test rows, {percent(truth)} positive", ["", *trials], rows, name="table")
    return Scene(
        TITLE,
        [
            [Bars(f"{size:,} training rows", bars, name="rows"), table],
            [ranked_cases(story, chosen.ranking, chosen.threshold, control="")],
        ],
        f"With {_REMEDIES[method]}, the model gives a mean probability of "
        f"{percent(chosen.mean_probability)} where {percent(truth)} are truly positive. "
        f"Its AUC is {decimal(chosen.ranking.auc())}"
        + ("." if method == "none" else f", against {columns['none']['AUC']} without."),
        "Change the method. Recall moves, but is the ranking (AUC) any better?",
        {
            **count_values(chosen.ranking.counts_at(chosen.threshold)),
            "auc": chosen.ranking.auc(),
            "mean_probability": chosen.mean_probability,
            "rows": size,
            "threshold": chosen.threshold,
        },
        try_answer="Seldom by much. Resampling shifts the scores, as a new threshold would.",
    )


def _measures(trial: Trial) -> dict[str, str]:
    counts = trial.ranking.counts_at(trial.threshold)
    return {
        "recall": decimal(RECALL.of(counts)),
        "precision": decimal(PRECISION.of(counts)),
        "AUC": decimal(trial.ranking.auc()),
        "mean prob.": decimal(trial.mean_probability),
    }


def _leak(knobs: Knobs, data: Scored, method: str) -> Scene:
    noise = knobs.choice("features", ("noise", "real")) == "noise"
    knobs.notes.insert(0, f"leitlab trained each model{'' if noise else weak_features(data)}.")
    trials = []
    for too_early in False, True:
        knobs.on_status("Growing deep trees", too_early, 2)
        trials.append(_tree_trial(data, method, too_early, noise))
    honest, leaky = (decimal(trial.ranking.auc()) for trial in trials)
    seen = [_seen(data, trial) for trial in trials]
    names = ("after", "before")
    chart = roc_chart(
        f"A deep tree on {'pure noise' if noise else 'the real features'}",
        roc_series(names[0], trials[0].ranking, 0),
        roc_series(names[1], trials[1].ranking, 1),
    )
    table = Table(
        "Resample after the split, or before?",
        ["", *names],
        [
            [Cell("test AUC"), Cell(honest), Cell(leaky, lit=True)],
            [Cell("seen before"), *(Cell(percent(copies / rows)) for copies, rows in seen)],
        ],
        name="table",
    )
    lines = [
        f"{name + ':':7} {share(copies, rows)}"
        for name, (copies, rows) in zip(names, seen, strict=True)
    ]
    cause = (
        "copies of training rows get into the test, and the tree remembers them"
        if seen[1][0]
        else "no row is copied, so none is on both sides"
    )
    done = f"With {_METHODS[method]}" + ("" if method == "none" else " before the split")
    return Scene(
        TITLE,
        [[chart, Stack([table, Steps("Rare test rows also in training", lines, name="working")])]],
        f"{done}, {cause}: the AUC reads {leaky}, against an honest {honest}"
        f"{' on pure noise' if noise else ''}.",
        "Switch the method to under. Why does the gap close?",
        {"honest_auc": trials[0].ranking.auc(), "leaky_auc": trials[1].ranking.auc()},
        try_answer="Undersampling copies no row, so none can be on both sides of the split.",
    )


def _seen(data: Scored, trial: Trial) -> tuple[int, int]:
    """How many test rows of the rarer class were also trained on, and of how many."""
    rare = trial.test[data.y[trial.test] == np.bincount(data.y).argmin()]
    return int(np.isin(rare, trial.training).sum()), len(rare)


def _toys(knobs: Knobs) -> Scene:
    """A toy box with few dinosaurs, small enough to see each copy."""
    method = knobs.choice("method", _METHODS, default="over")
    too_early = (
        knobs.choice("when", ("after hiding", "before hiding"), label="Resample") == "before hiding"
    )
    toys = load_dataset("toys")
    kept = (toys.y != "dinosaur") | np.isin(toys.columns["toy"], _RARE_TOYS)
    names, y = toys.columns["toy"][kept], toys.y[kept] == "dinosaur"
    training, test = _rows(y, method, too_early, test_size=0.25)
    rare, common = training[y[training]], training[~y[training]]
    twins = np.isin(test, training)

    def pile(label: str, rows: Integers) -> Pile:
        times = Counter(names[np.sort(rows)].tolist())
        things = [Cell(name + f" ×{count}" * (count > 1)) for name, count in times.items()]
        return Pile(f"{label}: {len(rows)}", things)

    hidden = [
        Cell(f"{names[row]} (seen!)", "bad") if twin else Cell(str(names[row]))
        for row, twin in zip(test, twins, strict=True)
    ]
    return Scene(
        TITLE,
        [
            [
                Piles(
                    "Training toys",
                    [[pile("Other toys", common), pile("Dinosaurs", rare)]],
                    name="training",
                )
            ],
            [Piles("", [[Pile(f"Hidden for the test: {len(test)}", hidden)]], name="test")],
        ],
        f"With {_METHODS[method]}, the robot practises on {len(rare)} dinosaurs and {len(common)} "
        f"other toys. It has seen {twins.sum() or 'none'} of the {len(test)} test toys.",
        "Find a way to get a toy into both the training and the test.",
        {
            "dinosaurs": len(rare),
            "others": len(common),
            "different": len({*rare.tolist()}),
            "twins": twins.sum(),
        },
        try_goal="twins > 0",
    )


def _size(knobs: Knobs) -> Scene:
    """What undersampling costs, by how many rare rows there are."""
    rare = knobs.whole("rare", _RARE_ROWS, default=2, label="Rare rows")
    bars = []
    for done, count in enumerate(_RARE_ROWS):
        knobs.on_status("Fitting", done, len(_RARE_ROWS))
        whole, under = _mean_auc(count, "none"), _mean_auc(count, "under")
        note = f"{decimal(whole - under)}, from {decimal(whole)}"
        bars.append(
            Bar(f"{count} rare rows", [Part("", whole - under, "bad")], note, count == rare)
        )
    whole, under = _mean_auc(rare, "none"), _mean_auc(rare, "under")
    return Scene(
        TITLE,
        [[Bars("Test AUC that is lost by undersampling", bars, name="loss")]],
        f"With {rare} hypothyroid patients to learn from, undersampling keeps only {rare} of the "
        f"others. Each AUC is the mean of {_DRAWS} draws of a model that leitlab trained"
        f"{weak_features(scored('hypothyroid'))}.",
        "Add rare rows until undersampling costs less than 0.05 of AUC.",
        {"auc": under, "loss": whole - under},
        try_goal="loss < 0.05",
    )


@lru_cache(maxsize=32)
def _mean_auc(rare: int, method: str) -> float:
    data = scored("hypothyroid")
    training, test = _rows(data.y, "none")
    ill, well, areas = training[data.y[training]], training[~data.y[training]], []
    for draw in range(_DRAWS):
        rng = np.random.default_rng(draw)
        few = rng.permutation(ill)[:rare]
        rows = np.concatenate([few, rng.permutation(well)[:rare] if method == "under" else well])
        model = fit_logistic(data.X[rows], data.y[rows])
        areas.append(rank(data.y[test], model.probability(data.X[test])).auc())
    return float(np.mean(areas))
