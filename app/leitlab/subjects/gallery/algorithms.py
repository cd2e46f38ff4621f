from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple, cast

import numpy as np

from leitlab.engine.arrays import Array
from leitlab.engine.datasets import Dataset
from leitlab.engine.metrics import accuracy_score
from leitlab.engine.sampling import train_test_split
from leitlab.engine.trees import (
    BoostedTrees,
    Tree,
    boost_trees,
    grow_tree,
    prune_by_cross_validation,
)
from leitlab.engine.trees.c45 import C45Tree
from leitlab.engine.trees.c45.costs import cost_matrix
from leitlab.engine.trees.c45.pessimistic_pruning import pessimistic_errors
from leitlab.engine.trees.chaid.significance import bin_edges
from leitlab.engine.trees.holdout_pruning import PruningChoice
from leitlab.examples.knobs import Knobs
from leitlab.scene import Bar, Bars, Cell, Panel, Part, Scene, Stack, Steps, Table
from leitlab.subjects.piles import row_name
from leitlab.subjects.samples import few_enough_rows, wrong_rows
from leitlab.subjects.training_table import choose_table
from leitlab.subjects.tree_panels import (
    MOST_COUNTS,
    class_key,
    leaf_count,
    same_answer,
    tree_panel,
    tree_values,
)
from leitlab.subjects.wording import p_text

SUBJECT = "Decision trees"
ORDER = 8
TITLE = "Five algorithms"
SUMMARY = "CART, ID3, C4.5, boosted C4.5 and CHAID on the same data, and what marks each out."

_MOST_TRIALS = 10
_FEWEST_TO_HOLD_OUT = 30
_FOLDS = 5
Model = Tree | BoostedTrees
_LISTED = 4
_HEAVIEST, _HEAVY = 7, 3  # rows whose weights are shown, and the least weight of a full bar
_BINS = 10
# The traits' own controls, which go when another trait is chosen.
_TRAIT_KEYS = ("prune", "confidence", "trials", "winnow", "cost", "alpha")
_DATA = (
    "penguins",
    "weather_nominal",
    "weather",
    "iris",
    "titanic",
    "breast_cancer",
    "hypothyroid",
    "toys",
    "toy_clues",
)


def build(knobs: Knobs) -> Scene:
    data = choose_table(knobs, _DATA)
    rows = contest(data)
    knobs.notes += rows.notes
    chosen = knobs.choice("algorithm", _ENTRANTS, resets=("focus", *_TRAIT_KEYS))
    focus = knobs.choice("focus", TRAITS[chosen], resets=_TRAIT_KEYS)
    models = {}
    for done, (key, (name, fit)) in enumerate(_ENTRANTS.items()):
        knobs.on_status(f"Growing {name}", done, len(_ENTRANTS))
        models[key] = fit(rows)
    trait = TRAITS[chosen][focus](knobs, rows)
    models[chosen] = trait.model
    title = _ENTRANTS[chosen][0]
    if isinstance(trait.model, BoostedTrees):
        title = f"Trial {len(trait.model.trees)}"
    if len(trait.tree.classes_) <= MOST_COUNTS:
        title += f": {class_key(trait.tree, data.target)}"
    panels = Stack([_results(rows, models, chosen), replace(trait.panel, name="trait")])
    row: list[Panel | Stack] = [panels, _outline(trait.tree, title, "tree")]
    if knobs.setting("rival"):
        name, fit = _ENTRANTS[knobs.choice("rival", (key for key in _ENTRANTS if key != "boosted"))]
        row.append(_outline(cast(Tree, fit(rows)), name, "rival"))
    if knobs.shows("weights"):
        row.append(_weights(data, rows, trait.tree))
    values = tree_values(trait.tree) | {"accuracy": accuracy(rows, trait.model)}
    values |= {"branches": len(trait.tree.children(0)), **trait.values}
    sentence = trait.sentence + same_answer(predictions(rows, trait.model))
    return Scene(TITLE, [row], sentence, trait.try_this, values, try_answer=trait.answer)


def _outline(tree: Tree, title: str, name: str) -> Panel:
    """The five trees differ so in size that only an outline suits them all."""
    return replace(tree_panel(tree, title, name=name), outline=True)


def _weights(data: Dataset, rows: "Contest", tree: Tree) -> Bars:
    """The rows that count most for a tree. Only boosting makes them differ."""
    weights = tree.data.weights
    heaviest = np.argsort(-weights.round(9), kind="stable")[:_HEAVIEST].tolist()
    bars = [
        Bar(
            row_name(data, rows.places[at]),
            [Part("", weights[at], "accent" if weights[at] > 1 else "muted")],
            f"{weights[at]:.3g}",
        )
        for at in heaviest
    ]
    high = max(weights.max(), _HEAVY)
    return Bars(f"How much each counts (the top {len(bars)})", bars, high, name="weights")


@dataclass(frozen=True, eq=False)
class Contest:
    """The rows that all five algorithms are trained on, and those that they are judged on."""

    X: dict[str, Array]
    y: Array
    X_test: dict[str, Array]
    y_test: Array
    places: list[int]  # of the training rows in the table
    held_out: bool  # a tiny table is judged on its training rows
    notes: tuple[str, ...]


@lru_cache(maxsize=8)
def contest(data: Dataset) -> Contest:
    names, (rows, notes) = data.feature_names, few_enough_rows(data)
    training = test = rows
    if held_out := len(rows) >= _FEWEST_TO_HOLD_OUT:
        training, test = train_test_split(
            rows, test_size=0.3, stratify=data.y[rows], random_state=1
        )
    X, X_test = ({name: data.columns[name][part] for name in names} for part in (training, test))
    return Contest(
        X, data.y[training], X_test, data.y[test], training.tolist(), held_out, tuple(notes)
    )


@lru_cache(maxsize=64)
def predictions(rows: Contest, model: Model) -> Array:
    return model.predict(rows.X_test)


def accuracy(rows: Contest, model: Model) -> float:
    return accuracy_score(rows.y_test, predictions(rows, model))


@lru_cache(maxsize=8)
def cart(rows: Contest) -> PruningChoice:
    return prune_by_cross_validation(rows.X, rows.y, cv=min(_FOLDS, len(rows.y)))


@lru_cache(maxsize=64)
def grown(rows: Contest, algorithm: str, **options: float) -> Tree:
    return grow_tree(rows.X, rows.y, algorithm, **options)  # type: ignore[arg-type]


@lru_cache(maxsize=8)
def _all_trials(rows: Contest, winnow: bool) -> BoostedTrees:
    return boost_trees(rows.X, rows.y, trials=_MOST_TRIALS, winnow=winnow)


@lru_cache(maxsize=8)
def _most_missed(rows: Contest) -> str:
    """The class with most to gain from a higher cost."""
    wrong = predictions(rows, _all_trials(rows, False)) != rows.y_test
    return str(max(np.unique(rows.y), key=lambda label: (rows.y_test[wrong] == label).sum()))


@lru_cache(maxsize=64)
def boosted(rows: Contest, trials: int, winnow: bool, cost: int) -> BoostedTrees:
    """Missing `_most_missed` costs `cost`. Trials do not look ahead, so one run serves all."""
    whole, costly = _all_trials(rows, winnow), _most_missed(rows)
    tree_weights, classes = whole.tree_weights[:trials], whole.classes_
    costs = cost_matrix({(costly, other): cost for other in classes if other != costly}, classes)
    trees, errors = whole.trees[:trials], whole.errors[:trials]
    return replace(whole, trees=trees, errors=errors, tree_weights=tree_weights, costs=costs)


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
    model = boosted(rows, knobs.whole("trials", range(1, _MOST_TRIALS + 1), _MOST_TRIALS), False, 1)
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
    model = boosted(rows, _MOST_TRIALS, _on(knobs, "winnow"), 1)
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
    cost, costly = knobs.whole("cost", (1, 2, 3, 5, 10, 20, 50), 20), _most_missed(rows)
    lines = []
    for price in sorted({1, cost}):
        model = boosted(rows, _MOST_TRIALS, False, price)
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


_ENTRANTS: dict[str, tuple[str, Callable[[Contest], Model]]] = {
    "cart": ("CART", lambda rows: cart(rows).tree),
    "id3": ("ID3", lambda rows: grown(rows, "id3")),
    "c45": ("C4.5", lambda rows: grown(rows, "c45")),
    "boosted": ("Boosted C4.5", lambda rows: boosted(rows, _MOST_TRIALS, False, 1)),
    "chaid": ("CHAID", lambda rows: grown(rows, "chaid")),
}


def _results(rows: Contest, models: dict[str, Model], chosen: str) -> Table:
    cells = [
        [
            Cell(text, lit=key == chosen)
            for text in (_ENTRANTS[key][0], f"{model.n_leaves:,}", f"{accuracy(rows, model):.1%}")
        ]
        for key, model in models.items()
    ]
    judges = "held-out rows" if rows.held_out else "training rows (none to spare)"
    return Table(
        f"On {len(rows.y_test):,} {judges}", ["", "leaves", "accuracy"], cells, name="results"
    )
