"""The examples tree, overfitting and pruning: their numbers, and that they show their lessons."""

import itertools
import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix
from sklearn.tree import DecisionTreeClassifier

from leitlab import scene
from leitlab.engine import load_dataset
from leitlab.engine.trees import grow_tree
from leitlab.errors import LeitlabError
from leitlab.render.terminal.palette import DARK, LIGHT, fill, glyph
from leitlab.subjects import open_example
from leitlab.subjects.samples import trial
from leitlab.subjects.tree_panels import MOST_NODES, plane_chart, tree_panel

VIEWS = {
    "tree": ("grow", "build", "parts", "follow", "limits", "importance", "holdout"),
    "overfitting": ("depth", "fresh", "equal-rows", "diagonal"),
    "pruning": ("path", "snip", "xor", "graft"),
}


def shown(name, **values):
    return open_example(name, {key: str(value) for key, value in values.items()}).scene


def panels(picture, kind):
    stacks = (getattr(panel, "panels", [panel]) for row in picture.rows for panel in row)
    return [panel for stack in stacks for panel in stack if isinstance(panel, kind)]


def leaves(panel):
    parents = {node.parent for node in panel.nodes}
    return [node for place, node in enumerate(panel.nodes) if place not in parents]


def curve(picture, label):
    charts = panels(picture, scene.Chart)
    return next(np.array(s.y) for chart in charts for s in chart.series if s.label == label)


def arrays(sample):
    return np.column_stack(list(sample.X.values())), sample.y


def oracle(X, y, **limits):
    return DecisionTreeClassifier(random_state=0, **limits).fit(X, y)


@pytest.mark.parametrize("splits", range(1, 6))
def test_growing_takes_splits_in_scikit_learns_order(splits):
    data = load_dataset("pond")
    model = oracle(data.X, data.y, max_leaf_nodes=splits + 1)
    picture = shown("tree", data="pond", splits=splits)
    assert f"gets {(model.predict(data.X) != data.y).sum()} of its 400" in picture.sentence
    (panel,) = panels(picture, scene.Tree)
    assert len(leaves(panel)) == splits + 1
    assert sum(node.lit for node in leaves(panel)) == 2


def test_each_region_has_the_class_that_the_tree_predicts_there():
    data = load_dataset("pond")
    tree = grow_tree(data.X, data.y)
    chart = plane_chart(tree, "")
    centres = [[np.mean(region.x), np.mean(region.y)] for region in chart.regions]
    assert [tree.classes_[region.tone] for region in chart.regions] == list(tree.predict(centres))
    area = sum(np.ptp(region.x) * np.ptp(region.y) for region in chart.regions)
    assert area == pytest.approx((chart.x.high - chart.x.low) * (chart.y.high - chart.y.low))


def test_a_huge_tree_is_folded_but_keeps_its_lit_node():
    random = np.random.default_rng(0)
    tree = grow_tree(random.random((2000, 2)), random.integers(0, 2, 2000))
    node = int(np.flatnonzero(tree.shape.depths == 15)[0])
    panel = tree_panel(tree, "", lit=[node])
    assert len(panel.nodes) <= MOST_NODES + 1
    assert sum(node.lit for node in panel.nodes) == 1


@pytest.mark.parametrize("part", ["root", "parent", "child", "leaf"])
def test_a_part_lights_exactly_the_nodes_of_that_name(part):
    (panel,) = panels(shown("tree", view="parts", part=part), scene.Tree)
    assert [node.lit for node in panel.nodes] == [part in node.note for node in panel.nodes]
    assert [node for node in panel.nodes if "leaf" in node.note] == leaves(panel)


def test_following_a_row_shrinks_its_box_and_ends_at_its_class():
    areas = []
    for asked in range(5):
        picture = shown("tree", view="follow", asked=asked)
        (chart,) = panels(picture, scene.Chart)
        areas.append(sum(np.ptp(box.x) * np.ptp(box.y) for box in chart.regions if box.lit))
    assert (np.diff(areas) < 0).all()
    assert "the answer is dinosaur" in picture.sentence


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("max_depth", 2),
        ("min_samples_split", 60),
        ("min_samples_leaf", 20),
        ("min_samples_leaf", 0.1),
        ("max_leaf_nodes", 4),
    ],
)
def test_a_limit_gives_scikit_learns_tree_and_is_named_as_the_cause(key, value):
    data = load_dataset("iris")
    model = oracle(data.X, data.y, **{key: value})
    sentence = shown("tree", view="limits", **{"max_depth": "none", key: value}).sentence
    mixed = ((model.tree_.children_left < 0) & (model.tree_.impurity > 0)).sum()
    assert f"{model.get_n_leaves()} leaves and depth {model.get_depth()};" in sentence
    assert re.findall(r"(\w+) stopped (\d+)", sentence) == [(key, str(mixed))]


def test_equal_rows_are_not_blamed_on_a_limit():
    assert "no limit" in shown("tree", view="limits", data="titanic", max_depth="none").sentence


def test_a_bad_limit_is_refused_with_what_to_give():
    with pytest.raises(LeitlabError, match=r"min_samples_leaf cannot be '2\.5'\. Give a whole"):
        shown("tree", view="limits", min_samples_leaf=2.5)


def test_importances_are_scikit_learns():
    data = load_dataset("wine")
    expected = oracle(data.X, data.y, max_depth=2).feature_importances_
    (bars,) = panels(shown("tree", view="importance"), scene.Bars)
    for bar in bars.bars[:3]:
        assert bar.parts[0].value == pytest.approx(expected[data.feature_names.index(bar.label)])


def test_the_confusion_matrix_is_of_held_out_rows():
    tried = trial(load_dataset("pond"))
    X, y = arrays(tried.held)
    expected = confusion_matrix(y, oracle(*arrays(tried.training), max_depth=2).predict(X))
    (table,) = panels(shown("tree", view="holdout", data="pond"), scene.Table)
    assert [[int(cell.text) for cell in row[1:]] for row in table.rows] == expected.tolist()


def test_errors_by_depth_are_scikit_learns():
    tried, picture = trial(load_dataset("pond")), shown("overfitting", data="pond")
    for depth in (1, 2, 3):  # deeper, equally good splits let the two differ
        model = oracle(*arrays(tried.training), max_depth=depth)
        for label, rows in ("training", tried.training), ("validation", tried.held):
            assert curve(picture, label)[depth] == pytest.approx(
                100 - 100 * model.score(*arrays(rows))
            )


def test_training_error_falls_to_zero_while_validation_error_turns_up():
    picture = shown("overfitting")
    training, test = curve(picture, "training"), curve(picture, "validation")
    assert (np.diff(training) <= 0).all()
    assert training[-1] == 0
    assert min(test[0], test[-1]) > 1.5 * test.min()
    assert "overfits" in picture.sentence
    assert "underfits" in shown("overfitting", depth=1).sentence


def test_deep_trees_change_more_with_the_sample_than_those_of_the_right_depth():
    def differing(**values):
        pictures = (
            shown("overfitting", view="fresh", data="pond", sample=n, **values) for n in range(1, 6)
        )
        return sum(int(re.search(r"(\d+) / 400", picture.sentence)[1]) for picture in pictures)

    assert differing() > differing(depth=4) > 0


def test_equal_rows_keep_training_error_above_zero():
    X, y = arrays(trial(load_dataset("titanic")).training)
    X = np.unique(X.astype(str), axis=0, return_inverse=True)[1].reshape(-1, 1)
    floor = (oracle(X, y).predict(X) != y).sum()
    assert f"no limit {floor} of" in shown("overfitting", view="equal-rows").sentence
    assert "reaches 0" in shown("overfitting", view="equal-rows", data="pond").sentence


def test_a_diagonal_takes_many_boxes_or_one_better_feature():
    picture = shown("overfitting", view="diagonal")
    assert len(panels(picture, scene.Chart)[0].regions) == 8
    assert panels(picture, scene.Steps)[-1].lines[-1] == "validation: 0% wrong"


def test_the_last_steps_of_the_path_are_scikit_learns():
    tried, picture = trial(load_dataset("pond")), shown("pruning", data="pond")
    X, y = arrays(tried.training)
    alphas = np.unique(oracle(X, y).cost_complexity_pruning_path(X, y).ccp_alphas.round(12))
    last = len(curve(picture, "training")) - 1
    for back in range(3):
        model = oracle(X, y, ccp_alpha=alphas[-1 - back] + 1e-9)
        for label, rows in ("training", tried.training), ("validation", tried.held):
            wrong = 100 - 100 * model.score(*arrays(rows))
            assert curve(picture, label)[last - back] == pytest.approx(wrong)
        step = shown("pruning", data="pond", step=last - back)
        assert f"keeps {model.get_n_leaves()} of" in step.sentence
        assert panels(step, scene.Steps)[0].lines[0].endswith(f"= {alphas[-1 - back]:.3g}")


@pytest.mark.parametrize("judge", ["holdout", "cross-validation"])
def test_the_best_step_beats_the_whole_tree_and_mutes_what_it_cuts(judge):
    picture = shown("pruning", data="pond", judge=judge)
    step, kept = map(int, re.match(r"Step (\d+) keeps (\d+)", picture.sentence).groups())
    assert (
        curve(shown("pruning", data="pond"), "validation")[step]
        < curve(shown("pruning", data="pond"), "validation")[0] - 5
    )
    (panel,) = panels(picture, scene.Tree)
    assert sum(node.tone != "muted" for node in panel.nodes) == 2 * kept - 1


@pytest.mark.parametrize(("price", "expected"), [(0, [4, 4]), (10, [1, 4]), (25, [1, 1])])
def test_only_pruning_solves_xor_at_a_modest_price(price, expected):
    trees = panels(shown("pruning", view="xor", price=price), scene.Tree)
    X = np.array([[0, 0], [0, 1], [1, 0], [1, 1]] * 30)
    y = X[:, 0] ^ X[:, 1]
    limits = ("min_impurity_decrease", "ccp_alpha")
    assert [oracle(X, y, **{key: price / 120}).get_n_leaves() for key in limits] == expected
    assert [len(leaves(tree)) for tree in trees] == expected


def test_a_graft_changes_only_the_lit_section():
    before, after = (
        panels(shown("pruning", view="graft", data="pond", levels=levels), scene.Tree)[0]
        for levels in (0, 2)
    )
    rest = [[(n.label, n.note) for n in tree.nodes if not n.lit] for tree in (before, after)]
    assert rest[0] == rest[1]
    assert len(after.nodes) == len(before.nodes) + 6


@pytest.mark.parametrize("name", VIEWS)
def test_values_left_from_other_views_are_no_error(name):
    values = {}
    for view in VIEWS[name]:
        controls = open_example(name, {"view": view}).controls
        values |= {c.key: str(c.value) for c in controls if hasattr(c, "value") and c.key != "data"}
    for view in VIEWS[name]:
        assert shown(name, **{**values, "view": view}).sentence


@pytest.mark.parametrize(
    "rows",
    [
        [f"{n % 7 or ''},{n % 5}.5,{'uv'[n % 3 == 0]}" for n in range(30)],
        [f"{'rgb'[n % 3]},{['', 'big', 'small'][n % 4 % 3]},{n % 2}" for n in range(30)],
        [f"1,{n % 2},{'uv'[n // 2 % 2]}" for n in range(8)],
        [f"{n},{n * 7 % 11},c{n % 12}" for n in range(60)],
        ["1,1,u", "2,2,v", "3,1,u", "4,2,v"],
    ],
    ids=["gaps", "categories", "no signal", "many classes", "four rows"],
)
def test_every_view_takes_a_users_table(rows):
    table = "\n".join(["a,b,y", *rows])
    for name, views in VIEWS.items():
        for view in views:
            assert "nan" not in repr(shown(name, view=view, data=table, target="y"))
    assert shown("pruning", judge="cross-validation", data=table, target="y").sentence


@pytest.mark.parametrize("feature", ["{}", "v{}"], ids=["plane", "bars"])
def test_no_two_names_in_a_legend_share_a_look(feature):
    lines = (f"{row},{feature.format(row % 7)},k{row // 10}\n" for row in range(120))
    values = {"data": "x,z,kind\n" + "".join(lines), "target": "kind"}
    picture = open_example("tree", values).scene.rows[0][1]
    parts = getattr(picture, "series", None) or [p for bar in picture.bars for p in bar.parts]
    tones = {part.label: part.tone for part in parts}
    assert "7 others" in tones
    for look in (glyph, fill, DARK.colour, LIGHT.colour):
        assert len(set(map(look, tones.values()))) == len(tones)


def test_a_gap_of_one_row_is_not_called_overfitting():
    picture = shown("overfitting", data="breast_cancer", depth=5)
    assert picture.values["validation_wrong"] == picture.values["fewest_wrong"] + 1
    assert "could be luck" in picture.sentence


def test_a_tree_with_one_answer_says_so():
    assert "says other for every row" in shown("overfitting", depth=0).sentence
    assert "for every row" not in shown("overfitting", depth=2).sentence


def test_counts_carry_their_classes_marks_and_a_bare_yes_its_column():
    (panel,) = panels(shown("tree", data="weather", splits=0), scene.Tree)
    assert (panel.title, panel.nodes[0].note) == ("● play: no  ▲ play: yes", "●5 ▲9")


def test_piles_and_mistakes_name_the_toys():
    picture = shown("tree", splits=1, show="piles,mistakes")
    ((short, long),) = panels(picture, scene.Piles)[0].rows
    assert [toy.text for toy in short.things if toy.tone == 0] == ["baby dinosaur"]
    assert [toy.text for toy in long.things if toy.tone] == ["crocodile", "dragon", "kangaroo"]
    assert "called other: baby dinosaur" in panels(picture, scene.Steps)[0].lines


def test_a_tree_built_by_hand_is_scored_by_its_own_questions_against_scikit_learns():
    data = load_dataset("toys")
    menu = open_example("tree", {"view": "build"}).controls[1].options[1:]

    def answers(question):
        feature, cut = question.split(" ≤ ")
        return data.columns[feature] <= float(cut)

    for first, left, right in itertools.islice(itertools.product(menu, repeat=3), 0, None, 17):
        leaf = np.where(answers(first), answers(left), 2 + answers(right))[:, None]
        values = shown("tree", view="build", first=first, left=left, right=right).values
        assert values["wrong"] == (oracle(leaf, data.y).predict(leaf) != data.y).sum()
    cart = oracle(data.X, data.y, max_depth=2)
    assert values["cart_wrong"] == (cart.predict(data.X) != data.y).sum()


@pytest.mark.parametrize("sample", [0, 7, 8])
def test_the_best_snips_are_the_best_of_all_ways_to_snip(sample):
    ways = [
        shown("pruning", view="snip", sample=sample, **dict(zip("abcde", way, strict=True))).values
        for way in itertools.product(["keep", "snip"], repeat=5)
    ]
    best = min((way["validation_wrong"], way["leaves"]) for way in ways)
    assert best == (ways[0]["fewest_wrong"], ways[0]["best_leaves"])


def test_a_handful_leaves_out_other_toys_each_time_and_keeps_the_classes_shares():
    pictures = [shown("tree", splits=0, handful=seed, show="tree,piles") for seed in (1, 2)]
    assert [panels(each, scene.Tree)[0].nodes[0].note for each in pictures] == ["●6 ▲9"] * 2
    assert panels(pictures[0], scene.Piles) != panels(pictures[1], scene.Piles)
