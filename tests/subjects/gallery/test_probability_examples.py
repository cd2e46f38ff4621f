"""`calibration` and `base-rate`, and the other examples' summaries, remedies and intervals."""

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn import metrics as oracle
from sklearn.calibration import calibration_curve

from leitlab.errors import LeitlabError
from leitlab.render.figure import save_scene
from leitlab.render.terminal.palette import NONE
from leitlab.render.terminal.panels import crowd
from leitlab.scene import Chart, Column, Crowd
from tests.subjects.gallery.scenes import cells, opened, panels, series

RANDOM = np.random.default_rng(0)
RISK = RANDOM.uniform(0.02, 0.98, 400).round(2)
Y = (RANDOM.random(400) < expit(logit(RISK) / 2 - 1)).astype(int)
CALLS = (RISK >= 0.5).astype(int)


def own(name, scores=RISK, **values):
    table = "y,risk\n" + "\n".join(f"{y},{risk}" for y, risk in zip(Y, scores, strict=True))
    return opened(name, data=table, target="y", score="risk", **values)


@pytest.mark.parametrize("bend", [0.2, 1, 3])
def test_a_bent_model_scores_as_in_scikit_learn(bend):
    view, bent = own("calibration", bend=bend, bins=7), expit(bend * logit(RISK))
    found = [view.scene.values[name] for name in ("log_loss", "brier", "auc")]
    scores = oracle.log_loss, oracle.brier_score_loss, oracle.roc_auc_score
    assert found == pytest.approx([score(Y, bent) for score in scores])
    points = series(panels(view, Chart)[0], "bins")
    np.testing.assert_allclose(
        [points.y / 100, points.x / 100], calibration_curve(Y, bent, n_bins=7)
    )


@pytest.mark.parametrize(
    ("bend", "verdict"), [(0.1, "too timid"), (1, "No other"), (10, "too boastful")]
)
def test_the_toys_keep_their_piles_however_they_are_bent(bend, verdict):
    view = opened("calibration", bend=bend, show="piles,sentence")
    assert [row[1] for row in cells(view)] == [f"{n} of 10" for n in (1, 3, 5, 7, 9)]
    assert verdict in view.scene.sentence


def test_pure_leaves_are_sure_and_wrong():
    sentence = opened("calibration", data="breast_cancer", model="tree").scene.sentence
    assert "sure and wrong" in sentence
    assert "an unlimited tree" in sentence


def test_scores_that_are_not_probabilities_are_refused():
    with pytest.raises(LeitlabError, match="not probabilities"):
        own("calibration", logit(RISK))


def test_precision_follows_bayes_rule_even_where_the_crowd_rounds_to_nobody():
    values = opened("base-rate", prevalence=0.001, recall=0.8, crowd=100).scene.values
    assert values["precision"] == pytest.approx(0.0008 / (0.0008 + 0.999 * 0.1))
    assert (values["tp"], values["fp"]) == (0, 10)


def test_a_table_starts_at_its_own_base_rate():
    values = own("base-rate").scene.values
    expected = oracle.precision_score(Y, CALLS, average=None)
    assert [values["npv"], values["precision"]] == pytest.approx(expected)
    shown = next(each for each in own("base-rate").controls if each.key == "prevalence")
    assert shown.value == round(Y.mean(), 3)


@pytest.mark.parametrize("width", [30, 78, 138])
@pytest.mark.parametrize("size", [0, 100, 1000, 10_000])
def test_a_crowd_fits_its_room_and_never_hides_a_small_group(size, width):
    panel = Crowd("", [Column("rare", 1, "bad"), Column("rest", size, "muted")])
    for height in crowd.down(panel, width)[:2]:
        lines = [
            "".join(it.text for it in line) for line in crowd.draw(panel, width, height, NONE).lines
        ]
        assert len(lines) <= height
        assert max(map(len, lines)) <= width
        text = "".join(lines)
        assert text.count("×") == 2  # the mark, and its key
        assert "a mark is" in text or text.count("○") == size + 1


@pytest.mark.parametrize("name", ["calibration", "base-rate"])
def test_a_table_saves_as_a_figure(name, tmp_path):
    save_scene(own(name).scene, tmp_path / "figure.svg")
    assert "precision" in (text := (tmp_path / "figure.svg").read_text("utf-8")) or "Brier" in text


def test_the_summaries_are_scikit_learns():
    values = own("confusion-matrix", focus="mcc").scene.values
    assert values["mcc"] == pytest.approx(oracle.matthews_corrcoef(Y, CALLS))
    assert values["balanced"] == pytest.approx(oracle.balanced_accuracy_score(Y, CALLS))
    micro = own("report", focus="micro").scene.values["average"]
    assert micro == pytest.approx(oracle.f1_score(Y, CALLS, average="micro"))


def test_the_interval_holds_the_auc_and_narrows_with_more_rows():
    few, every = (own("auc", focus="interval", rows=count).scene.values for count in (50, 400))
    assert every["low"] < every["auc"] < every["high"]
    assert every["auc"] == pytest.approx(oracle.roc_auc_score(Y, RISK))
    assert every["width"] < few["width"] / 1.5


def test_every_remedy_raises_recall_and_only_the_threshold_keeps_the_probabilities():
    none, *remedies = (
        opened("resampling", method=method).scene.values
        for method in ("none", "smote", "weights", "threshold")
    )
    assert all(each["recall"] > none["recall"] + 0.4 for each in remedies)
    inflation = [each["mean_probability"] / none["mean_probability"] for each in remedies]
    assert min(inflation[:2]) > 3
    assert inflation[2] == 1


@pytest.mark.parametrize(("specificity", "title"), [(0.9, "18"), (0.98, "about 11")])
def test_a_basket_of_whole_toys_says_when_it_is_rounded(specificity, title):
    view = opened("base-rate", crowd=100, specificity=specificity, show="basket")
    assert view.scene.panels()[0].title == f"In the basket: {title}"
