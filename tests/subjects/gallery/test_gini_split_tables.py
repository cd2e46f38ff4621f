import numpy as np
import pytest
from sklearn.tree import DecisionTreeClassifier

from leitlab.errors import LeitlabError
from leitlab.scene import Cases
from leitlab.subjects import open_example
from tests.subjects.gallery.scenes import opened, panels, working


def test_many_classes_are_folded_in_the_picture_but_not_in_the_score():
    random = np.random.default_rng(0)
    y = random.integers(12, size=2000)
    x = (y + random.normal(size=2000)).round(3)
    table = "x,y\n,c0\n" + "".join(f"{a},c{b}\n" for a, b in zip(x, y, strict=True))
    best = open_example("gini-split", {"data": table, "target": "y"}).controls[-1].sets
    shown = opened("gini-split", data=table, target="y", **best)
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y).tree_
    after = np.average(tree.impurity[1:], weights=tree.n_node_samples[1:])
    assert float(best["cut"]) == pytest.approx(tree.threshold[0])
    assert working(shown).endswith(f"{after:.3f}")
    (cases,) = panels(shown, Cases)
    assert cases.lanes[-1].label == "9 others"
    assert "1 with gaps left out" in cases.title


def test_a_constant_feature_is_passed_over_and_refused_by_name():
    table = "same,x,y\n1,1,a\n1,2,b\n"
    assert "x ≤ 1.5" in opened("gini-split", data=table, target="y").scene.sentence
    with pytest.raises(LeitlabError, match="two different numbers"):
        opened("gini-split", data=table, target="y", feature="same")


def test_a_table_of_categories_alone_has_nothing_to_cut():
    with pytest.raises(LeitlabError, match="nothing to cut"):
        opened("gini-split", data="coat,y\nfur,a\nscales,b\n", target="y")
