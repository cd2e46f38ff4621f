"""What holds for every example, and so for any that is added."""

import subprocess
import sys

import pytest

from leitlab.errors import LeitlabError
from leitlab.examples.knobs import Knobs
from leitlab.subjects import catalogue, open_example


def test_the_catalogue_describes_each_example():
    examples = {example.name: example for example in catalogue()}
    assert {"confusion-matrix", "gini-split", "roc"} <= set(examples)
    assert all(example.title and example.summary for example in examples.values())
    assert len({(example.subject, example.order) for example in catalogue()}) == len(examples)
    assert list(examples).index("roc") < list(examples).index("auc")


def test_a_cards_own_suggestion_replaces_the_scenes():
    assert open_example("roc", {"try": "Go left."}).scene.try_this == "Go left."


def test_a_choice_may_be_typed_in_any_case_and_a_slider_set_between_stops():
    view = open_example("confusion-matrix", {"focus": "F1", "threshold": "0.512"})
    assert [control.value for control in view.controls[:2]] == [0.512, "f1"]


@pytest.mark.parametrize(
    ("name", "values", "message"),
    [
        ("rock", {}, "Did you mean 'roc'"),
        ("../knobs", {}, "no example"),
        ("roc", {"treshold": "0.5"}, "Did you mean 'threshold'"),
        ("roc", {"data": "toy"}, "Did you mean 'toys'"),
        ("gini-split", {"data": "iris", "feature": "teeth"}, "Choose from: sepal_length"),
        *[("roc", {"threshold": bad}, "from 0 to 1") for bad in ("2", "-1", "nan", "half", "")],
    ],
)
def test_a_wrong_name_key_or_value_is_refused_with_the_fix(name, values, message):
    with pytest.raises(LeitlabError, match=message):
        open_example(name, values)


def test_only_what_is_asked_for_is_imported():
    program = """
import sys
from leitlab.subjects import example_names, open_example
example_names()
assert "numpy" not in sys.modules
open_example("roc", {})
assert "leitlab.engine.trees" not in sys.modules
print(*[name for name in sys.modules if ".gallery." in name])
"""
    imported = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert imported.split() == ["leitlab.subjects.gallery.roc"]


def test_a_count_may_be_past_its_slider_but_must_be_whole():
    knobs = Knobs("toy", {"cats": "250", "dogs": "2.5"})
    assert knobs.whole("cats", range(10), 3, most=1000) == 250
    assert knobs.controls()[0].stops[-2:] == [9, 250]
    with pytest.raises(LeitlabError, match="whole number from 0 to 9"):
        knobs.whole("dogs", range(10), 3)


@pytest.mark.parametrize(
    ("name", "values", "start"),
    [
        ("confusion-matrix", {"try": "Switch the focus, then the threshold."}, "focus"),
        ("report", {"try": "Step through the classes."}, "class"),
        ("auc", {"focus": "compare", "try": "Change what B uses."}, "rival"),
        ("confusion-matrix", {"try": "Stay focused."}, ""),
        ("tree", {"view": "limits", "min_samples_leaf": "5"}, "min_samples_leaf"),
    ],
)
def test_the_control_that_a_card_is_about_is_chosen_first(name, values, start):
    assert open_example(name, values).start == start


def test_controls_on_the_data_come_last_whatever_the_others_are_called():
    def keys(name, **values):
        return [control.key for control in open_example(name, values).controls]

    assert keys("cross-validation") == ["folds", "fold", "scoring", "data", "positive"]
    formula = keys("formula", given="score=1..9; bonus=1..9", answer="score + bonus")
    assert formula == ["score", "bonus", "plot"]
