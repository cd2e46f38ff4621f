import pytest
from sklearn.metrics import accuracy_score

from leitlab.engine.datasets import load_dataset
from leitlab.engine.trees import boost_trees
from leitlab.scene import Tree
from leitlab.subjects.gallery.algorithms import TRAITS, contest
from tests.subjects.gallery.scenes import cells, opened, panels, working


def results(**values):
    rows = cells(opened("algorithms", **values), 0)
    return {name: (int(leaves), float(right[:-1])) for name, leaves, right in rows}


def test_by_default_id3_memorises_and_boosting_wins():
    found = results()
    assert found["ID3"][0] > 10 * found["C4.5"][0]
    by_accuracy = sorted(found, key=lambda name: found[name][1])
    assert (by_accuracy[0], by_accuracy[-1]) == ("ID3", "Boosted C4.5")


@pytest.mark.parametrize(("data", "algorithm"), [("weather_nominal", "id3"), ("weather", "c45")])
def test_the_weather_tables_give_the_textbook_tree(data, algorithm):
    shown = opened("algorithms", data=data, algorithm=algorithm)
    labels = [node.label for node in panels(shown, Tree)[0].nodes]
    assert (labels[0], len(labels)) == ("outlook?", 8)


@pytest.mark.parametrize("trials", [1, 3, 10])
def test_cutting_the_trials_back_equals_boosting_afresh(trials):
    rows = contest(load_dataset("penguins"))
    model = boost_trees(rows.X, rows.y, trials=trials)
    right = round(100 * accuracy_score(rows.y_test, model.predict(rows.X_test)), 1)
    assert results(algorithm="boosted", trials=trials)["Boosted C4.5"] == (model.n_leaves, right)


def test_pruning_and_a_stricter_alpha_give_fewer_leaves():
    assert results(prune="yes")["CART"][0] < results(prune="no")["CART"][0]
    assert results(algorithm="chaid", alpha=1e-6)["CHAID"][0] < results()["CHAID"][0]


def test_pessimistic_pruning_sees_more_errors_and_fears_fewer():
    grown, pruned = cells(opened("algorithms", algorithm="c45", focus="pruning"))
    assert float(pruned[2]) > float(grown[2])
    assert float(pruned[3]) < float(grown[3])


@pytest.mark.parametrize("data", ["penguins", "titanic"])
def test_a_cost_trades_misses_for_false_alarms(data):
    even, dear = cells(opened("algorithms", algorithm="boosted", focus="costs", data=data))
    assert int(dear[1]) < int(even[1])
    assert int(dear[2]) > int(even[2])


def test_chaid_merges_and_winnowing_drops():
    assert "10 bins → 4 groups" in working(opened("algorithms", algorithm="chaid"))
    assert "dropped 4" in working(opened("algorithms", algorithm="boosted", focus="winnowing"))


@pytest.mark.parametrize(
    "table",
    [
        "x,y\n1,a\n1,b\n",
        "x,k,y\n,p,a\n2,,b\n3,q,a\n",
        "x,y\n" + "".join(f"{n % 7},{'ab'[n == 5]}\n" for n in range(40)),
    ],
)
def test_every_lesson_copes_with_an_awkward_table(table):
    for algorithm, lessons in TRAITS.items():
        for focus in lessons:
            shown = opened("algorithms", data=table, target="y", algorithm=algorithm, focus=focus)
            assert len(cells(shown, 0)) == 5
            assert "nan" not in repr(shown).lower()
