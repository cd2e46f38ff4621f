"""What marks each algorithm out, a trait at a time."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import NamedTuple, cast

import numpy as np

from leitlab.engine.trees import (
    Tree,
)
from leitlab.engine.trees.c45 import C45Tree
from leitlab.engine.trees.c45.pessimistic_pruning import pessimistic_errors
from leitlab.engine.trees.chaid.significance import bin_edges
from leitlab.examples.knobs import Knobs
from leitlab.scene import Cell, Steps, Table
from leitlab.subjects.gallery.algorithms.models import (
    MOST_TRIALS,
    Contest,
    Model,
    accuracy,
    boosted,
    cart,
    grown,
    most_missed,
    predictions,
)
from leitlab.subjects.samples import wrong_rows
from leitlab.subjects.tree_panels import (
    leaf_count,
)
from leitlab.subjects.wording import p_text

_LISTED = 4
_BINS = 10


class Trait(NamedTuple):
    """What marks an algorithm out, as shown with a control of its own."""

    model: Model
    tree: Tree  # the one to draw
    panel: Table | Steps
    sentence: str
    try_this: str
    answer: str
    values: Mapping[str, float] = MappingProxyType({})


def _table(title: str, columns: list[str], rows: list[list[str]], lit: int = -1) -> Table:
    cells = [[Cell(text, lit=at == lit) for text in row] for at, row in enumerate(rows)]
    return Table(title, columns, cells)


def _on(knobs: Knobs, key: str) -> bool:
    return knobs.choice(key, ("yes", "no")) == "yes"


def _cost_complexity(knobs: Knobs, rows: Contest) -> Trait:
    choice = cart(rows)
    path, step = choice.path, choice.step
    tree = choice.tree if _on(knobs, "prune") else path.whole
    steps = sorted({0, max(step - 1, 0), step, len(path) - 1})
    lines = [
        [f"{path.n_leaves[s]}", f"{path.alphas[s]:.3f}", f"{choice.errors[s]:.1%}"] for s in steps
    ]
    lit = steps.index(0 if tree is path.whole else step)
    done = f"Here it is unpruned, with {leaf_count(tree.n_leaves)}."
    if tree.n_leaves < path.whole.n_leaves:
        done = f"Here that keeps {tree.n_leaves} of {leaf_count(path.whole.n_leaves)}."
    return Trait(
        tree,
        tree,
        _table("Cut back, and cross-validated", ["leaves", "α", "error"], lines, lit),
        "CART asks only yes-or-no questions, by Gini. It grows fully, then prunes to the size "
        f"that cross-validation picks. {done}",
        "Turn pruning off and on. What do the extra leaves buy?",
        "Fewer errors on the training rows, but seldom on held-out ones.",
    )


def _root_scores(tree: Tree, title: str, columns: dict[str, str]) -> Table:
    """The root's own split, and the best of its rivals."""
    own = split.feature if (split := tree.split(0)) else -1
    ranked = sorted(tree.candidates(0), key=lambda c: (c.split.feature != own, -c.score))
    lines = [
        [
            tree.data.features[c.split.feature].name,
            *(f"{c.working[k]:.2f}" for k in columns.values()),
        ]
        for c in ranked[:_LISTED]
    ]
    return _table(title, ["", *columns], lines, 0 if split else -1)


def _gain(knobs: Knobs, rows: Contest) -> Trait:
    tree = grown(rows, "id3")
    sentence = "ID3 takes the most gain, makes a branch for every value, and never prunes."
    if split := tree.split(0):
        name = tree.data.features[split.feature].name
        numeric = ", as each number is a category to it" * (rows.X[name].dtype.kind == "f")
        sentence += f" Here {name} gets {split.n_branches:,} branches{numeric}."
    panel = _root_scores(tree, "At the root, most gain wins", {"gain": "gain"})
    return Trait(
        tree,
        tree,
        panel,
        sentence,
        "Compare weather_nominal with iris. What do numbers do to ID3?",
        "Each value gets a branch, so it learns the rows by heart.",
    )


def _ratio(knobs: Knobs, rows: Contest) -> Trait:
    tree = grown(rows, "c45")
    return Trait(
        tree,
        tree,
        _root_scores(
            tree,
            "At the root",
            {"gain": "gain", "ratio": "gain_ratio"},
        ),
        "C4.5 takes the best gain ratio among splits of at least average gain. A number gets one "
        "threshold, and pays a charge from its gain for having tried many.",
        "Switch to id3. What does it do with the same numbers?",
        "It takes each number for a category, and gives it a branch.",
    )


def _gaps(knobs: Knobs, rows: Contest) -> Trait:
    tree = grown(rows, "c45")
    children = tree.children(0)
    shares = tree.weight[children] / tree.weight[0]
    lines = [
        f"{weight:.1f}/{tree.weight[0]:.0f} = {share:.2f} to {tree.condition(child)}"
        for child, weight, share in zip(
            children[:_LISTED], tree.weight[children], shares, strict=False
        )
    ]
    gaps = int(np.isnan(tree.data.X).any(axis=1).sum())
    return Trait(
        tree,
        tree,
        Steps("A row with a gap at the root goes", lines or ["nowhere: the root is a leaf"]),
        "C4.5 sends a row with a gap down every branch in fractions, by the branches' sizes, so "
        f"counts need not be whole. Training rows with a gap here: {gaps:,}.",
        "Find counts that are not whole. What do they hold?",
        "Parts of the rows that had a gap at a question above them.",
    )


def _pessimism(knobs: Knobs, rows: Contest) -> Trait:
    confidence = knobs.slider("confidence", (0.001, 0.01, 0.05, 0.1, 0.25, 0.5), 0.25)
    pruned, whole = grown(rows, "c45", confidence=confidence), grown(rows, "c45", prune=False)
    lines = []
    for name, tree in (("grown", whole), ("pruned", pruned)):
        leaves = tree.shape.n_children == 0
        sizes, wrong = tree.weight[leaves], wrong_rows(tree)[leaves]
        feared = sum(
            pessimistic_errors(n, e, confidence) for n, e in zip(sizes, wrong, strict=True)
        )
        lines.append([name, f"{tree.n_leaves}", f"{wrong.sum():.1f}", f"{feared:.1f}"])
    return Trait(
        pruned,
        pruned,
        _table("Errors on the training rows", ["", "leaves", "seen", "feared"], lines, 1),
        "C4.5 prunes with no held-out rows: it fears more errors than it saw, most of all in small "
        "leaves, and cuts what does not pay. "
        f"It keeps {pruned.n_leaves} of {leaf_count(whole.n_leaves)}.",
        "Lower the confidence. What happens to the tree?",
        "It fears more errors in small leaves, so it prunes as much or more.",
    )


def _boosting(knobs: Knobs, rows: Contest) -> Trait:
    model = boosted(rows, knobs.whole("trials", range(1, MOST_TRIALS + 1), MOST_TRIALS), False, 1)
    count = len(model.trees)
    shown = sorted({1, min(2, count), max(count - 1, 1), count})
    scores = [accuracy(rows, boosted(rows, trial, False, 1)) for trial in shown]
    lines = [
        [f"{n}", f"{model.errors[n - 1]:.1%}", f"{model.votes[n - 1]:.0%}", f"{score:.1%}"]
        for n, score in zip(shown, scores, strict=True)
    ]
    return Trait(
        model,
        model.trees[-1],
        _table(
            "Each tree, and all so far",
            ["trial", "its error", "its say", "vote right"],
            lines,
            len(shown) - 1,
        ),
        "Boosting, from C5.0: rows that a tree got wrong weigh more in the next, and all "
        f"vote. The first gets {scores[0]:.1%} right; a vote of {count} gets {scores[-1]:.1%}.",
        "Step through the trials. Why does each tree ask other questions?",
        "The rows that the last one missed weigh more, so other splits win.",
    )


def _winnowing(knobs: Knobs, rows: Contest) -> Trait:
    model = boosted(rows, MOST_TRIALS, _on(knobs, "winnow"), 1)
    dropped = cast(C45Tree, model.trees[0]).ignored
    kept = [name for name in rows.X if name not in dropped]
    lines = [
        f"{verb} {len(names)}: {', '.join([*names[:3], *['…'] * (len(names) > 3)]) or 'none'}"
        for verb, names in (("dropped", dropped), ("kept", kept))
    ]
    return Trait(
        model,
        model.trees[-1],
        Steps("Features", lines),
        "Winnowing, from C5.0, first drops the features that a trial tree does not miss. "
        f"Here the trees may use {len(kept)} of {len(rows.X)}.",
        "Turn it off and on. Is a feature that it drops always useless?",
        "No: a good one goes too, if the others can stand in for it.",
    )


def _costs(knobs: Knobs, rows: Contest) -> Trait:
    cost, costly = knobs.whole("cost", (1, 2, 3, 5, 10, 20, 50), 20), most_missed(rows)
    lines = []
    for price in sorted({1, cost}):
        model = boosted(rows, MOST_TRIALS, False, price)
        said, real = predictions(rows, model) == costly, rows.y_test == costly
        lines.append([f"{price}", f"{(real & ~said).sum():,}", f"{(said & ~real).sum():,}"])
    return Trait(
        model,
        model.trees[-1],
        _table(f"Finding “{costly}”", ["cost", "missed", "false alarms"], lines, len(lines) - 1),
        f"Costs, from C5.0: missing “{costly}” costs {cost} and any other mistake 1, and the vote "
        "picks the answer that is cheapest on average.",
        "Raise the cost, also on titanic. What is the price of fewer misses?",
        "More false alarms.",
        {"missed": (real & ~said).sum(), "false_alarms": (said & ~real).sum()},
    )


def _merging(knobs: Knobs, rows: Contest) -> Trait:
    alpha = knobs.slider("alpha", (1e-6, 0.001, 0.01, 0.05, 0.1, 0.25, 0.5, 1), 0.05)
    tree = grown(rows, "chaid", alpha_merge=alpha, alpha_split=alpha, bins=_BINS)
    lines = ["No feature offers a split."]
    if candidates := tree.candidates(0):
        split, _, _, working = max(candidates, key=lambda candidate: candidate.score)
        name, categories, _ = tree.data.features[split.feature]
        column = tree.data.X[:, split.feature]
        known = column[~np.isnan(column)]
        start = (
            f"{len(categories)} categories"
            if categories
            else f"{len(bin_edges(known, _BINS)) + 1} bins"
        )
        p = p_text(working["log_p"])
        adjusted = min(working["log_p"] + working["log_multiplier"], 0)
        lines = [
            f"{name}: {start} → {split.n_branches} groups",
            f"χ² {working['chi_square']:.1f}, freedom {working['dof']}, p {p}",
            f"Bonferroni: p × {working['multiplier']:.6g} ≈ {p_text(adjusted)}",
            f"at most {alpha:g}, so split" if tree.split(0) else f"above {alpha:g}, so stop",
        ]
    return Trait(
        tree,
        tree,
        Steps("The best test at the root", lines),
        "CHAID merges values that do not differ, splits many ways on the smallest adjusted p, and "
        f"stops when none is at most {alpha:g}. It never prunes.",
        "Lower alpha. What happens to the tree?",
        "It needs stronger evidence, so more groups merge and growth stops sooner.",
    )


TRAITS: dict[str, dict[str, Callable[[Knobs, Contest], Trait]]] = {
    "cart": {"pruning": _cost_complexity},
    "id3": {"gain": _gain},
    "c45": {"gain-ratio": _ratio, "gaps": _gaps, "pruning": _pessimism},
    "boosted": {"boosting": _boosting, "winnowing": _winnowing, "costs": _costs},
    "chaid": {"merging": _merging},
}
