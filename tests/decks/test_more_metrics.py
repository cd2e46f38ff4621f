"""The metric deck's own problems and examples, worked out again by scikit-learn and SciPy."""

from random import Random

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.neighbors import NearestNeighbors
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.class_weight import compute_class_weight

from leitlab.bundled import DATASETS
from leitlab.marking.challenge import draw_challenge
from leitlab.subjects import draw_problem
from tests.decks.bundled import by_id, decks
from tests.decks.problems import assert_marks_as
from tests.decks.screens import opened, said

DECK = decks["classification-metrics"]
TOPICS = {topic.id: topic for topic in DECK.topics}
approx = pytest.approx


def of_counts(metric, tp, fp, fn, tn, **options):
    return metric([1, 0, 1, 0], [1, 1, 0, 0], sample_weight=[tp, fp, fn, tn], **options)


def of_rates(metric, prevalence, recall, specificity, **options):
    rest = 1 - prevalence
    tp, tn = prevalence * recall, rest * specificity
    return of_counts(metric, tp, rest - tn, prevalence - tp, tn, **options)


def f_beta(precision, recall, beta):
    return of_counts(metrics.fbeta_score, 1, 1 / precision - 1, 1 / recall - 1, 1, beta=beta)


def average_precision(*places):
    queue = np.arange(1, 11)
    return metrics.average_precision_score(np.isin(queue, places), -queue)


def baskets(*counts):
    right, sizes = np.array(counts, int).reshape(3, 2).T
    predicted = np.repeat([0, 1, 2], sizes)
    wrong = np.concatenate([np.arange(size) >= n for n, size in zip(right, sizes, strict=True)])
    actual = (predicted + wrong) % 3
    return [metrics.precision_score(actual, predicted, average=it) for it in ("micro", "macro")]


def weights(rare, common):
    y = np.repeat([0, 1], [int(rare), int(common)])
    return compute_class_weight("balanced", classes=np.array([0, 1]), y=y)


# From the numbers in a question, as a learner reads them: the answer, and then one named slip.
PROBLEMS = {
    "base-rate-problem": lambda rate, recall, specificity: [
        of_rates(metrics.precision_score, it, recall / 100, specificity / 100)
        for it in (rate / 100, 0.5)
    ],
    "npv-problem": lambda toys, dinosaurs, recall, specificity: [
        of_rates(it, dinosaurs / toys, recall / 100, specificity / 100, pos_label=0)
        for it in (metrics.precision_score, metrics.recall_score)
    ],
    "brier-problem": lambda *p: [metrics.brier_score_loss([1, 1, it], p) for it in (0, 1)],
    "log-loss-problem": lambda *p: [metrics.log_loss([1, it], p, labels=[0, 1]) for it in (0, 1)],
    "balanced-accuracy-problem": lambda tp, positives, tn, negatives: [
        of_counts(it, tp, negatives - tn, positives - tp, tn)
        for it in (metrics.balanced_accuracy_score, metrics.accuracy_score)
    ],
    "mcc-problem": lambda *cells: [
        of_counts(it, *cells) for it in (metrics.matthews_corrcoef, metrics.f1_score)
    ],
    "f-beta-problem": lambda p, r, beta: (f_beta(p, r, beta), f_beta(r, p, beta)),
    "micro-average-problem": baskets,
    "trapezoids-problem": lambda *xy: (
        metrics.auc(xy[::2], xy[1::2]),
        metrics.auc(xy[:6:2], xy[1:6:2]),
    ),
    "average-precision-problem": lambda *places: (average_precision(*places), 3 / places[-1]),
    "class-weights-problem": weights,
    "smote-problem": lambda way, *tails: np.interp([way, 1 - way], [0, 1], tails),
    "interval-width-problem": lambda n, now, wanted: (n * (now / wanted) ** 2, n * now / wanted),
}


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_problem_takes_the_true_answer_and_names_the_usual_slip(name):
    assert_marks_as(name, PROBLEMS[name])


def scene(name, **controls):
    """With every panel and control, whatever the card that names the example leaves out."""
    example = next(it.example for it in DECK.cards if it.example and it.example["name"] == name)
    hidden = {"show", "controls", "try", "goal", "reveal"}
    return opened({k: v for k, v in example.items() if k not in hidden}, **controls).scene


@pytest.mark.parametrize("p", [0.01, 0.3, 0.7, 0.99])
@pytest.mark.parametrize(
    ("toy", "y"),
    [("crocodile", [0]), ("diplodocus", [1]), ("7 dinosaurs in 10", [1] * 7 + [0] * 3)],
)
def test_the_fines(toy, y, p):
    values, scores = scene("fines", said=p, share=toy).values, [p] * len(y)
    assert values["log_loss"] == approx(metrics.log_loss(y, scores, labels=[0, 1]))
    assert values["brier"] == approx(metrics.brier_score_loss(y, scores, pos_label=1))


@pytest.mark.parametrize("found", [0.2, 0.6, 0.9])
def test_the_strips_add_up_to_the_auc(found):
    x, y = [0, 0.2, 0.6, 1], [0, found, 0.9, 1]
    for strips in (1, 2, 3):
        area = scene("strips", found=found, strips=strips).values["area"]
        assert area == approx(metrics.auc(x[: strips + 1], y[: strips + 1]))


@pytest.mark.parametrize("baby", [4, 6, 10])
def test_the_stairs_are_the_average_precision(baby):
    assert scene("stairs", baby=baby).values["average_precision"] == approx(
        average_precision(1, 3, baby)
    )


@pytest.mark.parametrize("beta", [0.25, 1, 2, 4])
@pytest.mark.parametrize(("robot", "threshold"), [("eager", 0.25), ("fussy", 0.85)])
def test_the_dial_is_f_beta_of_the_toys(robot, threshold, beta):
    toys = opened({"name": "confusion-matrix"}, threshold=threshold).scene.values
    mark = of_counts(metrics.fbeta_score, *(toys[it] for it in ("tp", "fp", "fn", "tn")), beta=beta)
    assert scene("f-beta", robot=robot, beta=beta).values["mark"] == approx(mark)


@pytest.mark.parametrize(("votes", "class_weight"), [(1, None), (3, {1: 3}), (4, "balanced")])
def test_the_votes_are_a_weighted_leaf(votes, class_weight):
    leaf = DecisionTreeClassifier(class_weight=class_weight).fit([[0]] * 10, [1] * 2 + [0] * 8)
    probability = scene("votes", weight=votes).values["probability"]
    assert probability == approx(leaf.predict_proba([[0]])[0, 1])


def test_a_clay_dinosaur_lies_between_nearest_neighbours():
    toys = pd.read_csv(DATASETS / "toys.csv", index_col="toy")[["tail_cm", "height_cm"]]
    rare = toys.loc[["baby dinosaur", "velociraptor", "tyrannosaurus", "diplodocus"]].to_numpy()
    nearest = NearestNeighbors(n_neighbors=1).fit(rare).kneighbors()[1][:, 0]
    for first, row in (("baby", 0), ("tyrannosaurus", 2)):
        values = scene("clay", first=first, way=0.5).values
        clay = [values["tail"], values["height"]]
        assert clay == approx((rare[row] + rare[nearest[row]]) / 2)
    assert clay == list(toys.loc["dragon"])


def scipy_interval(rows):
    found = stats.bootstrap([rows], np.mean, method="percentile", n_resamples=2000, rng=0)
    return 100 * np.array(found.confidence_interval)


@pytest.mark.parametrize("toys", [100, 400, 1600])
def test_the_leads_interval_is_that_of_redrawing_the_rows(toys):
    leads = np.repeat([1, -1, 0], [6, 4, 90]).repeat(toys // 100)
    values = scene("duel", toys=toys).values
    assert [values["low"], values["high"]] == approx(scipy_interval(leads), abs=11 / toys**0.5)


def test_the_base_rate_problem_opens_its_crowd_on_the_drawn_numbers():
    for seed in range(20):
        problem = draw_problem(by_id["base-rate-problem"], Random(seed))
        assert opened(problem.example).scene.values["precision"] == approx(problem.answer)


def step(topic, number):
    return TOPICS[topic].lesson[number - 1]


# Where it is said, the controls that are moved, and the words with the scene's values in them.
STATED = [
    (step("base-rates", 1), {}, "here {prevalence:.0%}"),
    (step("base-rates", 5), {}, "here {tn:g} of 82"),
    (step("probabilities", 5), {}, "that squared: {brier:.2f}"),
    (step("summaries", 1), {}, "gets {accuracy:.0%} for it"),
    (step("summaries", 2), {}, "gets {balanced:.0%}, however"),
    (step("summaries", 2), {"threshold": 0.7}, "({tp:g}/8 + {tn:g}/12) / 2"),
    (step("summaries", 3), {}, "gives it {f1:.2f}"),
    (step("summaries", 8), {"threshold": 1}, "{accuracy:.0%} accurate"),
    (step("areas", 2), {"strips": 3}, "AUC is {area:g}"),
    (step("uncertainty", 3), {}, "AUC of {auc:.2f}"),
    (step("imbalance", 4), {}, "It now says {probability:g}"),
    (step("base-rates", 8), {}, "recall of {recall:.0%} and a specificity of {specificity:.0%}"),
    (step("imbalance", 9), {"method": "under"}, "only {rows:,g} of"),
    (step("imbalance", 9), {}, "of the {rows:,g} training"),
    (by_id["fines-defined"], {}, "from {log_loss:.1f} to"),
    (by_id["fines-defined"], {}, "from {brier:.2f} to"),
    (by_id["fines-defined"], {"said": 0.99}, "to {log_loss:.2f}. The"),
    (by_id["fines-defined"], {"said": 0.99}, "0.81 to {brier:.2f}"),
    (by_id["mcc-defined"], {}, "which is {mcc:g}"),
]


@pytest.mark.parametrize(("source", "moves", "words"), STATED, ids=[row[2] for row in STATED])
def test_a_stated_number_is_the_examples_own(source, moves, words):
    assert words.format(**opened(source.example, **moves).scene.values) in said(source)


# Where it is claimed, the controls that are moved, and the claim as a condition.
CLAIMED = [
    (step("base-rates", 3), {}, lambda v: v["precision"] == approx(0.5)),
    (step("base-rates", 4), {"recall": 1}, lambda v: (v["tp"], v["fp"]) == (100, 90)),
    (step("base-rates", 5), {}, lambda v: v["npv"] == approx(81 / 82)),
    (step("probabilities", 7), {"said": 0.6}, lambda v: v["log_loss"] > 0.62),
    (step("probabilities", 7), {"said": 0.8}, lambda v: v["log_loss"] > 0.62),
    (step("summaries", 7), {}, lambda v: v["average"] == v["accuracy"] == 15 / 20),
    (step("uncertainty", 3), {}, lambda v: v["low"] < 0.7 and v["high"] > 0.9),
    (step("uncertainty", 6), {}, lambda v: v["low"] < 0),
    (by_id["recall-is-not-precision"], {}, lambda v: v["precision"] == approx(1 / 12)),
    (by_id["precision-fell-in-use"], {}, lambda v: v["precision"] == approx(0.9)),
    (by_id["mcc-defined"], {}, lambda v: v["f1"] > 0.5),
]


@pytest.mark.parametrize(("source", "moves", "claim"), CLAIMED)
def test_a_claim_holds_in_its_example(source, moves, claim):
    assert claim(opened(source.example, **moves).scene.values)


@pytest.mark.parametrize(
    ("source", "direction"),
    [
        (step("base-rates", 3), "down"),
        (step("base-rates", 6), "down"),
        (step("probabilities", 4), "the same"),
        (step("probabilities", 8), "up"),
        (step("summaries", 5), "up"),
        (step("areas", 7), "down"),
        (step("imbalance", 9), "down"),
        (step("uncertainty", 5), "down"),
    ],
)
def test_a_prediction_comes_out_as_its_reason_says(source, direction):
    assert draw_challenge(source, Random(0), opened).outcome.direction == direction
