import pytest
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier

from leitlab.scene import Chart, Table
from tests.subjects.gallery.scenes import opened, panels, working

BOXES = [(6, 2, 0, 0), (5, 5, 0, 0), (0, 3, 4, 0), (3, 3, 3, 3), (900, 70, 1, 29), (4, 0, 0, 0)]


def box(counts, focus):
    animals = dict(zip(("cats", "dogs", "birds", "fish"), counts, strict=True))
    return opened("impurity", focus=focus, **animals)


@pytest.mark.parametrize("counts", BOXES)
@pytest.mark.parametrize("focus", ["gini", "purity"])
def test_the_lit_pairs_are_scikit_learns_gini(counts, focus):
    model = DecisionTreeClassifier().fit([[0]] * 4, range(4), sample_weight=counts)
    gini = model.tree_.impurity[0]
    expected = gini if focus == "gini" else 1 - gini
    shown = box(counts, focus)
    lit = [cell.text for row in panels(shown, Table)[0].rows for cell in row if cell.lit]
    assert sum(int(text.replace(",", "")) for text in lit) == round(expected * sum(counts) ** 2)
    assert panels(shown, Chart)[0].series[-1].y == pytest.approx([expected])
    assert working(shown).endswith(f"= {gini:.3f}")


@pytest.mark.parametrize("counts", BOXES)
def test_entropy_is_scipys(counts):
    assert working(box(counts, "entropy")).endswith(f"{entropy(counts, base=2):.3f} bits")


def test_an_empty_box_is_undefined():
    assert "undefined" in box((0, 0, 0, 0), "entropy").scene.sentence
