import math

import pytest

from leitlab.examples.controls import ControlError
from leitlab.subjects import open_example


def opened(**values):
    return open_example("confusion-matrix", values)


def test_show_keeps_only_the_named_panels_and_drops_the_words():
    scene = opened(show="matrix, Cases").scene
    assert [panel.name for panel in scene.panels()] == ["cases", "matrix"]
    assert (scene.sentence, scene.try_this) == ("", "")
    assert opened(show="cases,sentence").scene.sentence


def test_a_hidden_control_keeps_its_value_and_is_out_of_the_mouses_reach():
    view = opened(threshold="0.8", controls="focus")
    assert [control.key for control in view.controls] == ["focus"]
    assert view.scene.values["threshold"] == 0.8
    assert view.scene.panels()[0].control == ""
    assert opened(controls="threshold").scene.panels()[0].control == "threshold"
    assert opened(controls="").controls == []


@pytest.mark.parametrize(
    ("key", "typed", "meant"), [("show", "matrx", "matrix"), ("controls", "treshold", "threshold")]
)
def test_an_unknown_name_is_refused_with_the_nearest(key, typed, meant):
    with pytest.raises(ControlError, match=meant) as refusal:
        opened(**{key: typed})
    assert refusal.value.key == key


def test_values_hold_the_counts_and_nan_for_what_is_undefined():
    values = opened(threshold="1").scene.values
    assert (values["tp"], values["fn"], values["recall"]) == (0, 8, 0)
    assert math.isnan(values["precision"])


def test_a_cards_suggestion_brings_its_own_goal_or_answer():
    scene = opened(**{"try": "Find them all.", "goal": "recall = 1"}).scene
    assert (scene.try_this, scene.try_goal, scene.try_answer) == (
        "Find them all.",
        "recall = 1",
        "",
    )
