from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from leitlab.engine.arrays import Floats
from leitlab.engine.trees import (
    Tree,
    grow_on_leaf,
    prune_by_cross_validation,
    prune_on_holdout,
    prune_reduced_error,
)
from leitlab.engine.trees.cost_complexity import PruningPath
from leitlab.engine.trees.holdout_pruning import PruningChoice, holdout, node_errors
from leitlab.examples.knobs import Knobs, Progress
from leitlab.scene import Axis, Chart, Guide, Panel, Scene, Series, Stack, Steps
from leitlab.subjects.samples import (
    Trial,
    choose_sample,
    error_rate,
    grown,
    to_depth,
    training_wrong,
    trial,
    wrong_rows,
    xor_rows,
)
from leitlab.subjects.training_table import choose_table, note_made_up
from leitlab.subjects.tree_panels import (
    counts,
    error_axis,
    error_bars,
    leaf_count,
    one_answer,
    picture,
    tree_panel,
    tree_values,
)
from leitlab.subjects.wording import net_gain, percent, signed
from leitlab.text import plural

SUBJECT = "Decision trees"
ORDER = 7
TITLE = "Pruning"
SUMMARY = "Cut a large tree back a branch at a time, see why that beats stopping early, and graft."

_DATA = ("toy_shop", "pond", "breast_cancer", "titanic", "wine", "penguins", "iris", "toys")
_FOLDS = 5
_BRANCHES = "abcde"  # of the tree to snip by hand
_KEYS = ("step", "judge", "price", "corner", "leaf", "levels", "sample", *_BRANCHES)
_CORNER = 30  # the most rows at each corner of XOR; its useful splits each remove as many


def build(knobs: Knobs) -> Scene:
    views = {"path": _path, "snip": _snip, "xor": _xor, "graft": _graft}
    view = knobs.choice("view", views)
    for key in (*_KEYS, "data", "target", "ignore"):
        knobs.setting(key)
    return views[view](knobs)


def _choose_trial(knobs: Knobs) -> Trial:
    data = choose_table(knobs, _DATA, resets=("step", "leaf", *_BRANCHES))
    knobs.on_status("Growing the tree")
    return trial(data, choose_sample(knobs))


@lru_cache(maxsize=16)
def _judged(tried: Trial, judge: str, on_status: Progress) -> PruningChoice:
    if judge == "holdout":
        return prune_on_holdout(tried.tree, tried.held.X, tried.held.y)
    return prune_by_cross_validation(
        tried.training.X,
        tried.training.y,
        criterion="gini",
        cv=min(_FOLDS, len(tried.training.y)),
        progress=partial(on_status, "Cross-validating"),
    )


def _path(knobs: Knobs) -> Scene:
    tried = _choose_trial(knobs)
    judge = knobs.choice("judge", ("holdout", "cross-validation"))
    choice = _judged(tried, judge, knobs.on_status)
    path, best, errors = choice.path, choice.step, 100 * choice.errors
    step = knobs.whole("step", range(len(path)), best)
    knobs.action("b", "Best step", step=best)
    steps = np.arange(len(path), dtype=np.float64)
    training = 100 * _training_wrong(path) / len(tried.training.y)
    name = "validation" if judge == "holdout" else "cross-validated"
    chart = Chart(
        "Error as the tree is cut back",
        Axis("step", 0, max(len(path) - 1, 1), whole=True),
        error_axis(max(errors.max(), training.max())),
        [
            Series("training", steps, training, "dashed", "plain"),
            Series(name, steps, errors, "line", "accent"),
            Series("", [best], [errors[best]], "marker", "good"),
        ],
        [Guide(f"step {step}", step)],
        control="step",
        name="curves",
    )
    lowest = percent(choice.errors[best])
    verdict = (
        "no step does better"
        if step == best
        else f"step {best} gets {lowest} with {leaf_count(path.n_leaves[best])}"
    )
    before, cut, gone = _last_cut(path, step)
    heading = f"{leaf_count(path.n_leaves[step])}{'; the latest cut is lit' if step else ''}"
    notes = {node: f"cut, {counts(before, node)}" for node in cut}
    panel = tree_panel(before, heading, lit=cut, muted=gone, notes=notes)
    panel = replace(panel, outline=True)  # what is cut away stays in view, however deep it lies
    return Scene(
        TITLE,
        [[panel, Stack([chart, _alpha_working(path, step)])]],
        f"Step {step} keeps {path.n_leaves[step]:,} of {leaf_count(path.n_leaves[0])}, with a "
        f"{name} error of {percent(choice.errors[step])}; {verdict}.{one_answer(path.tree(step))}",
        "Go on cutting, weakest branch first, until it hurts.",
        {
            "leaves": path.n_leaves[step],
            "alpha": path.alphas[step],
            "training_error": training[step] / 100,
            "error": choice.errors[step],
            "best_error": choice.errors[best],
            "best_step": best,
        },
        try_goal="step > best_step",
    )


@lru_cache(maxsize=8)
def _small_tree(tried: Trial) -> tuple[Tree, Floats, Tree]:
    """A tree to snip, each node's validation errors as a leaf, and the best that snips can do."""
    tree, held = grown(tried.training, max_leaf_nodes=len(_BRANCHES) + 1), tried.held
    errors = node_errors(tree, holdout(tree, held.X, held.y))
    return tree, errors, prune_reduced_error(tree, held.X, held.y)


def _snip(knobs: Knobs) -> Scene:
    tried = _choose_trial(knobs)
    whole, errors, best = _small_tree(tried)
    keys = dict(zip((n for n in whole.walk() if whole.children(n)), _BRANCHES, strict=False))
    cut = [node for node, key in keys.items() if knobs.choice(key, ("keep", "snip")) == "snip"]
    knobs.start_on(_BRANCHES[0])
    gone = {below for node in cut for below in whole.walk(node) if below != node}
    leaves = [n for n in whole.walk() if n not in gone and (n in cut or n not in keys)]
    notes = dict.fromkeys(whole.walk(), "") | {
        leaf: f"{errors[leaf]:,.0f} wrong" + (f", at {keys[leaf].upper()}" if leaf in cut else "")
        for leaf in leaves
    }
    panel = tree_panel(whole, "Wrong on validation rows", muted=gone, notes=notes)
    nodes = [
        replace(drawn, label=f"{keys[node].upper()}: {drawn.label}")
        if node in keys and node not in leaves
        else drawn
        for node, drawn in zip(whole.walk(), panel.nodes, strict=True)
    ]
    tree, rows = whole.collapse(cut), len(tried.held.y)
    wrong, fewest = round(errors[leaves].sum()), round(error_rate(best, tried.held) * rows)
    bars = error_bars((training_wrong(tree), len(tried.training.y)), (wrong, rows))
    side: list[Panel] = [replace(bars, title=f"{leaf_count(tree.n_leaves)}: wrong answers")]
    return Scene(
        TITLE,
        [[replace(panel, nodes=nodes, outline=True), Stack([*side, picture(tree)])]],
        f"With {leaf_count(tree.n_leaves)}, the tree gets {wrong:,} of {rows:,} validation rows "
        f"wrong. The best snips leave {best.n_leaves}, and {fewest:,} wrong.{one_answer(tree)}",
        "Snip it to the smallest tree that gets the fewest validation rows wrong.",
        {
            "leaves": tree.n_leaves,
            "training_wrong": training_wrong(tree),
            "validation_wrong": wrong,
            "fewest_wrong": fewest,
            "best_leaves": best.n_leaves,
        },
        try_goal="validation_wrong = fewest_wrong and leaves = best_leaves",
    )


@lru_cache(maxsize=8)
def _training_wrong(path: PruningPath) -> Floats:
    """At each step. Cutting a split gives back the errors that it fixed."""
    tree, wrong = path.whole, wrong_rows(path.whole)
    fixed = wrong - np.bincount(tree.shape.parents[1:], wrong[1:], tree.n_nodes)
    # A leaf is cut at step 0 and has no children, so its own errors start the sum.
    return np.bincount(path.cut_at, fixed, len(path)).cumsum()


def _last_cut(path: PruningPath, step: int) -> tuple[Tree, list[int], set[int]]:
    """The tree of the step before, the nodes of it that this step makes leaves, and what goes."""
    if not step:
        return path.whole, [], set()
    before = path.tree(step - 1)
    # A node is there until its parent is cut, and those that are there keep their order.
    lasts = np.append(len(path), path.cut_at[path.whole.shape.parents[1:]])
    there = lasts >= step
    cut = (path.cut_at[there] == step) & (lasts[there] > step)
    return before, np.flatnonzero(cut).tolist(), set(np.flatnonzero(lasts[there] == step).tolist())


def _alpha_working(path: PruningPath, step: int) -> Steps:
    title = "Price α = Gini added / leaves cut"
    if not step:
        return Steps(title, ["0: leaves are free, so all stay"], name="working")
    added = path.impurities[step] - path.impurities[step - 1]
    leaves = path.n_leaves[step - 1] - path.n_leaves[step]
    return Steps(title, [f"= {added:.3g} / {leaves} = {path.alphas[step]:.3g}"], name="working")


def _xor(knobs: Knobs) -> Scene:
    note_made_up(knobs)
    price = knobs.whole("price", range(_CORNER + 1), 10, label="Price of a split")
    sample = xor_rows(knobs.whole("corner", range(1, _CORNER + 1), _CORNER, label="Rows a case"))
    whole, rows = grown(sample), len(sample.y)
    early = grown(sample, min_impurity_decrease=price / rows)
    late = grown(sample, ccp_alpha=price / rows)
    gains = whole.impurity_removed[whole.shape.n_children > 0]
    net = [signed(gain - price) for gain in gains]
    total = signed((gains - price).sum())
    lines = [
        f"first split: {net_gain(gains[0], price)};  "
        f"each of the next two: {net_gain(gains[1], price)}",
        f"Early stopping sees only {net[0]}. Pruning sees {' '.join(net)} = {total}.",
    ]
    panels = [
        tree_panel(tree, f"{title}: {error_rate(tree, sample):.0%} wrong", name=name)
        for title, name, tree in (
            ("Stop early", "early", early),
            ("Grow, then prune", "late", late),
        )
    ]
    if early.n_leaves == late.n_leaves:
        reason = "the three splits together do not pay" if price else "splits are free"
    else:
        reason = "only pruning sees that the useless first split opens the way to perfect ones"
    return Scene(
        TITLE,
        [panels, [Steps("Gain = rows × Gini removed − price", lines, name="working")]],
        f"Stopping early gives {leaf_count(early.n_leaves)} and pruning {late.n_leaves}, "
        f"since {reason}.",
        "Raise the price until pruning gives up too.",
        {
            "early_leaves": early.n_leaves,
            "late_leaves": late.n_leaves,
            "first_gain": gains[0] - price,
        },
        try_goal="late_leaves = 1",
    )


@lru_cache(maxsize=16)
def _grafted(tried: Trial, leaf: int, levels: int) -> tuple[Tree, list[Steps]]:
    stock = to_depth(tried.tree, 2)
    tree = grow_on_leaf(stock, leaf, max_depth=levels)
    lines = [
        f"{name}: {percent(error_rate(stock, rows))} → {percent(error_rate(tree, rows))}"
        for name, rows in (("training", tried.training), ("validation", tried.held))
    ]
    return tree, [Steps("Error before → after", lines, name="errors")]


def _graft(knobs: Knobs) -> Scene:
    tried = _choose_trial(knobs)
    stock = to_depth(tried.tree, 2)
    leaves = [node for node in stock.walk() if not stock.children(node)]
    worst = int(wrong_rows(stock)[leaves].argmax())
    leaf = leaves[knobs.whole("leaf", range(1, len(leaves) + 1), worst + 1) - 1]
    tree, working = _grafted(tried, leaf, knobs.whole("levels", range(5), 2))
    # Grafting numbers the nodes afresh, so the leaf is found again by the turns that led to it.
    joint = 0
    for node in stock.lineage(leaf)[1:]:
        joint = tree.children(joint)[node - stock.children(stock.shape.parents[node]).start]
    added = tree.n_leaves - stock.n_leaves
    notes = {joint: f"graft, {counts(tree, joint)}"} if added else {}
    title = "The grafted section is lit" if added else "The leaf to graft on is lit"
    panel = tree_panel(tree, title, lit=list(tree.walk(joint)), notes=notes)
    rows = plural(stock.size[leaf], "row")
    panel = replace(panel, outline=True)
    return Scene(
        TITLE,
        [[Stack([panel, *working]), picture(tree, lit=[joint])]],
        f"Grafting is the opposite of pruning: here it adds {plural(added, 'split')} in place of "
        f"a leaf of {rows}, and the rest of the tree stays as it was."
        if added
        else f"Nothing is grafted on this leaf of {rows}, so the tree is as it was.",
        "Graft on another leaf. Does a graft always help on validation rows?",
        tree_values(tree) | {"error": error_rate(tree, tried.held)},
        try_answer="No. It never adds training errors, but it can overfit like any other growth.",
    )
