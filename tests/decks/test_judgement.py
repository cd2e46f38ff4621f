"""The scenarios cannot be learnt by their surface, and the leaks are worked out and not staged."""

import csv
import re
from collections import defaultdict
from functools import cache
from random import Random

import numpy as np
import pytest
from sklearn.metrics import precision_score
from sklearn.neighbors import KNeighborsClassifier

from leitlab.bundled import DATASETS
from leitlab.subjects import draw_problem
from tests.decks.bundled import by_id
from tests.decks.screens import opened

# Each scenario, and the drawn name that stands for its setting.
SETTINGS = {
    "which-folds": "job",
    "find-the-leak": "unit",
    "which-metric": "things",
    "which-model": "things",
}


@cache
def draws(name):
    return [draw_problem(by_id[name], Random(seed)) for seed in range(180)]


@pytest.mark.parametrize(("name", "setting"), SETTINGS.items())
def test_no_setting_gives_the_answer_away_and_no_wording_has_two(name, setting):
    by_setting, by_wording = defaultdict(list), defaultdict(set)
    for problem in draws(name):
        by_setting[problem.given[setting]].append(problem.answer)
        by_wording[problem.question].add(problem.answer)
    assert {problem.answer for problem in draws(name)} == set(draws(name)[0].choices)
    assert all(max(map(each.count, each)) < 0.5 * len(each) for each in by_setting.values())
    assert all(len(answers) == 1 for answers in by_wording.values())


@pytest.mark.parametrize("name", SETTINGS)
def test_every_wrong_choice_has_its_reason_and_every_gap_is_filled(name):
    for problem in draws(name):
        reasons = {mistake.value: mistake.diagnosis for mistake in problem.mistakes}
        assert reasons.keys() == set(problem.choices) - {problem.answer}
        assert "{" not in " ".join([problem.question, *problem.steps, *reasons.values()])


def test_a_scenario_names_no_metric():
    for problem in draws("which-metric"):
        assert not re.search("|".join(problem.choices), problem.question, re.IGNORECASE)


def test_the_model_to_use_is_the_cheapest_by_the_numbers_in_the_question():
    for problem in draws("which-model"):
        _, _, positives, miss, alarm, *errors = map(int, re.findall(r"\d+", problem.question))
        costs = {
            "eager": np.dot(errors[:2], (alarm, miss)),
            "fussy": np.dot(errors[2:], (alarm, miss)),
            "nothing": positives * miss,
        }
        assert min(costs, key=costs.get) in problem.answer


def test_precision_at_k_is_scikit_learns_precision_of_the_checked_rows():
    for problem in draws("precision-at-k-problem")[:20]:
        k, found = int(problem.given["k"]), int(problem.given["found"])
        truth = [1] * found + [0] * (k - found)
        assert problem.answer == pytest.approx(precision_score(truth, [1] * k))


@pytest.mark.parametrize("twice", [0, 20, 40])
def test_the_penguins_score_is_that_of_scikit_learns_nearest_neighbour(twice):
    columns = ("bill_length_mm", "flipper_length_mm", "sex")
    with (DATASETS / "penguins.csv").open(encoding="utf-8") as file:
        rows = [[row[name] for name in columns] for row in csv.DictReader(file)]
    rows = np.array([row for row in rows if not {"", "NA"} & set(row)])
    X, y, number = rows[:, :2].astype(float) * (6**0.5, 1), rows[:, 2], np.arange(len(rows)) + 1
    test, train = 8 * np.arange(1, 41) - 1, (number % 8 != 0) | (number <= 8 * twice)
    model = KNeighborsClassifier(1, algorithm="brute").fit(X[train], y[train])
    right = opened(by_id["leak-defined"].example, twice=twice).scene.values["right"]
    assert right == pytest.approx(40 * model.score(X[test], y[test]), abs=1)  # ties may differ


def test_the_sticker_robots_scores_are_those_that_the_card_states():
    example = by_id["interview-too-good"].example
    scores = [
        opened(example, clue=clue, toys=toys).scene.values["right"]
        for toys in ("in the test", "in real use")
        for clue in ("the sticker", "the tail")
    ]
    assert list(map(int, re.findall(r"\d+", example["reveal"]))) == scores
