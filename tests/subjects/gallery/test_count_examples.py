import numpy as np
import pytest
from sklearn import metrics

from leitlab.scene import Bars, Chart, Table
from leitlab.subjects.wording import percent
from tests.subjects.gallery.scenes import opened, panels, rows, series


def outcomes(tn, fp, fn, tp):
    return np.repeat([0, 0, 1, 1], [tn, fp, fn, tp]), np.repeat([0, 1, 0, 1], [tn, fp, fn, tp])


def test_the_textbook_layout_puts_the_positives_first():
    assert list(rows(opened("confusion-matrix")).values()) == [["TN 8", "FP 4"], ["FN 2", "TP 6"]]
    view = opened("confusion-matrix", layout="textbook")
    assert rows(view) == {"dinosaur": ["TP 6", "FN 2"], "other": ["FP 4", "TN 8"]}
    assert list(rows(view)) == panels(view, Table)[0].columns[1:] == ["dinosaur", "other"]


@pytest.mark.parametrize(
    ("positives", "negatives", "verdict"),
    [(10, 9990, "beats"), (100, 800, "ties with"), (5000, 5000, "loses to")],
)
def test_always_no_wins_only_while_positives_are_rare(positives, negatives, verdict):
    view = opened("accuracy-paradox", positives=positives, negatives=negatives)
    y, model = outcomes(negatives * 9 // 10, negatives // 10, positives // 5, positives * 4 // 5)
    expected = [100 * metrics.accuracy_score(y, guess) for guess in (model, 0 * y)]
    shown = [float(text[:-1]) for text in rows(view)["accuracy"]]
    assert shown == pytest.approx(expected, abs=0.05)
    assert f"it {verdict} a model" in view.scene.sentence
    (chart,) = panels(view, Chart)
    share = 100 * y.mean()
    lines = [series(chart, name) for name in ("model", "always no")]
    assert [np.interp(share, line.x, line.y) for line in lines] == pytest.approx(expected)


@pytest.mark.parametrize(
    ("share", "text"),
    [(0.999, "99.9%"), (0.99999, "99.999%"), (0.0004, "0.04%"), (1, "100%"), (0.5, "50%")],
)
def test_a_percentage_is_never_rounded_to_none_or_all(share, text):
    assert percent(share) == text


@pytest.mark.parametrize("seed", range(5))
def test_f1_is_scikit_learns_and_never_above_the_plain_mean(seed):
    tn, fp, fn, tp = np.random.default_rng(seed).integers(1, 3000, 4)
    view = opened("f1", tp=tp, fp=fp, fn=fn, tn=tn)
    bars = {bar.label: bar.parts[0].value for bar in panels(view, Bars)[0].bars}
    expected = metrics.precision_recall_fscore_support(*outcomes(tn, fp, fn, tp), average="binary")
    assert [bars["precision"], bars["recall"], bars["F1"]] == pytest.approx(expected[:3])
    (chart,) = panels(view, Chart)
    curve = series(chart, "F1")
    assert np.interp(bars["precision"], curve.x, curve.y) == pytest.approx(bars["F1"], abs=1e-3)
    assert all(np.array(curve.y) <= np.array(series(chart, "plain mean").y) + 1e-12)


def test_f1_opens_far_below_the_plain_mean_and_ignores_true_negatives():
    said = opened("f1").scene.sentence
    assert "The plain mean is 0.500, but F1 is 0.180" in said
    assert opened("f1", tn=0).scene.sentence == said


def test_empty_counts_are_undefined_with_the_reason():
    assert "F1 is 0. The precision is undefined, because" in opened("f1", tp=0, fp=0).scene.sentence
    assert "F1 is undefined, because" in opened("f1", tp=0, fp=0, fn=0).scene.sentence
    assert "no cases" in opened("accuracy-paradox", positives=0, negatives=0).scene.sentence
