"""What marks each tree algorithm out. A lesson adds its own control, and shows what it does."""

from collections.abc import Callable
from typing import NamedTuple, cast

import numpy as np

from leitlab.engine.trees import Tree
from leitlab.engine.trees.c45 import C45Tree
from leitlab.engine.trees.c45.pessimistic_pruning import pessimistic_errors
from leitlab.engine.trees.chaid.significance import bin_edges
from leitlab.examples.knobs import Knobs
from leitlab.scene import Cell, Steps, Table
from leitlab.subjects.splits.working import p_text
from leitlab.subjects.trees import contest
from leitlab.subjects.trees.contest import MOST_TRIALS, Contest, Model, accuracy, boosted, grown
from leitlab.subjects.trees.samples import wrong_rows

_LISTED = 4
_BINS = 10


class Lesson(NamedTuple):
    model: Model
    tree: Tree  # the one to draw
    panel: Table | Steps
    sentence: str
    try_this: str


def _table(title: str, columns: list[str], rows: list[list[str]], lit: int = -1) -> Table:
    cells = [[Cell(text, lit=at == lit) for text in row] for at, row in enumerate(rows)]
    return Table(title, columns, cells)


def _on(knobs: Knobs, key: str) -> bool:
    return knobs.choice(key, ("yes", "no")) == "yes"


def _cost_complexity(knobs: Knobs, rows: Contest) -> Lesson:
    choice = contest.cart(rows)
    path, step = choice.path, choice.step
    tree = choice.tree if _on(knobs, "prune") else path.whole
    steps = sorted({0, max(step - 1, 0), step, len(path) - 1})
    lines = [
        [f"{path.n_leaves[s]}", f"{path.alphas[s]:.3f}", f"{choice.errors[s]:.1%}"] for s in steps
    ]
    lit = steps.index(0 if tree is path.whole else step)
    return Lesson(
        tree,
        tree,
        _table("Cut back, and cross-validated", ["leaves", "α", "error"], lines, lit),
        "CART asks only yes-or-no questions, by Gini. It grows fully, then prunes to the size "
        f"that cross-validation picks. Leaves: {path.whole.n_leaves} to {choice.tree.n_leaves}.",
        "Turn pruning off and on. What do the extra leaves buy?",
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


def _gain(knobs: Knobs, rows: Contest) -> Lesson:
    tree = grown(rows, "id3")
    sentence = "ID3 takes the most gain, makes a branch for every value, and never prunes."
    if split := tree.split(0):
        name = tree.data.features[split.feature].name
        numeric = ", as each number is a category to it" * (rows.X[name].dtype.kind == "f")
        sentence += f" Here {name} gets {split.n_branches:,} branches{numeric}."
    panel = _root_scores(tree, "At the root, most gain wins", {"gain": "gain"})
    return Lesson(tree, tree, panel, sentence, "Compare weather_nominal with data full of numbers.")


def _ratio(knobs: Knobs, rows: Contest) -> Lesson:
    tree = grown(rows, "c45")
    return Lesson(
        tree,
        tree,
        _root_scores(tree, "At the root, net of charge", {"gain": "gain", "ratio": "gain_ratio"}),
        "C4.5 takes the best gain ratio among splits of at least average gain. A number gets one "
        "threshold, and pays a charge from its gain for having tried many.",
        "Switch to id3, and see what it does with the same numbers.",
    )


def _gaps(knobs: Knobs, rows: Contest) -> Lesson:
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
    return Lesson(
        tree,
        tree,
        Steps("A row with a gap at the root goes", lines or ["nowhere: the root is a leaf"]),
        "C4.5 sends a row with a gap down every branch in fractions, by the branches' sizes, so "
        f"counts need not be whole. Training rows with a gap here: {gaps:,}.",
        "Find counts that are not whole. The hypothyroid data has many gaps.",
    )


def _pessimism(knobs: Knobs, rows: Contest) -> Lesson:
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
    return Lesson(
        pruned,
        pruned,
        _table("Errors on the training rows", ["", "leaves", "seen", "feared"], lines, 1),
        "C4.5 prunes with no held-out rows: it fears more errors than it saw, most of all in small "
        f"leaves, and cuts what does not pay. Leaves: {whole.n_leaves} to {pruned.n_leaves}.",
        "Lower the confidence, to make it gloomier.",
    )


def _boosting(knobs: Knobs, rows: Contest) -> Lesson:
    model = boosted(rows, knobs.whole("trials", range(1, MOST_TRIALS + 1), MOST_TRIALS), False, 1)
    count = len(model.trees)
    shown = sorted({1, min(2, count), max(count - 1, 1), count})
    scores = [accuracy(rows, boosted(rows, trial, False, 1)) for trial in shown]
    lines = [
        [f"{n}", f"{model.errors[n - 1]:.1%}", f"{model.votes[n - 1]:.0%}", f"{score:.1%}"]
        for n, score in zip(shown, scores, strict=True)
    ]
    return Lesson(
        model,
        model.trees[-1],
        _table(
            "Each tree, and all so far", ["trial", "error", "vote", "right"], lines, len(shown) - 1
        ),
        "Boosting, from C5.0: rows that a tree got wrong weigh more in the next, and all "
        f"vote. The first gets {scores[0]:.1%} right; a vote of {count} gets {scores[-1]:.1%}.",
        "Step through the trials, and watch each tree ask other questions.",
    )


def _winnowing(knobs: Knobs, rows: Contest) -> Lesson:
    model = boosted(rows, MOST_TRIALS, _on(knobs, "winnow"), 1)
    dropped = cast(C45Tree, model.trees[0]).ignored
    kept = [name for name in rows.X if name not in dropped]
    lines = [
        f"{verb} {len(names)}: {', '.join([*names[:3], *['…'] * (len(names) > 3)]) or 'none'}"
        for verb, names in (("dropped", dropped), ("kept", kept))
    ]
    return Lesson(
        model,
        model.trees[-1],
        Steps("Features", lines),
        "Winnowing, from C5.0, first drops the features that a trial tree does not miss. "
        f"Here the trees may use {len(kept)} of {len(rows.X)}.",
        "Turn it off and on, also with breast_cancer and its 30 features.",
    )


def _costs(knobs: Knobs, rows: Contest) -> Lesson:
    cost, dear = knobs.whole("cost", (1, 2, 3, 5, 10, 20, 50), 20), contest.most_missed(rows)
    lines = []
    for price in sorted({1, cost}):
        model = boosted(rows, MOST_TRIALS, False, price)
        said, real = contest.predictions(rows, model) == dear, rows.y_test == dear
        lines.append([f"{price}", f"{(real & ~said).sum():,}", f"{(said & ~real).sum():,}"])
    return Lesson(
        model,
        model.trees[-1],
        _table(f"Finding “{dear}”", ["cost", "missed", "false alarms"], lines, len(lines) - 1),
        f"Costs, from C5.0: missing “{dear}” costs {cost} and any other mistake 1, and the vote "
        "picks the answer that is cheapest on average.",
        "Raise the cost, also on titanic. What is the price of fewer misses?",
    )


def _merging(knobs: Knobs, rows: Contest) -> Lesson:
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
    return Lesson(
        tree,
        tree,
        Steps("The best test at the root", lines),
        "CHAID merges values that do not differ, splits many ways on the smallest adjusted p, and "
        f"stops when none is at most {alpha:g}. It never prunes.",
        "Lower alpha: more groups merge, and growth stops sooner.",
    )


LESSONS: dict[str, dict[str, Callable[[Knobs, Contest], Lesson]]] = {
    "cart": {"pruning": _cost_complexity},
    "id3": {"gain": _gain},
    "c45": {"gain-ratio": _ratio, "gaps": _gaps, "pruning": _pessimism},
    "boosted": {"boosting": _boosting, "winnowing": _winnowing, "costs": _costs},
    "chaid": {"merging": _merging},
}
# The lessons' own controls, which go when another lesson is chosen.
LESSON_KEYS = ("prune", "confidence", "trials", "winnow", "cost", "alpha")
