"""How mixed one node is."""

import math
from itertools import pairwise
from random import Random

from leitlab.engine.working import Group, gini_working
from leitlab.marking.problem import Mistake, Problem
from leitlab.subjects.problems.tree_stories import SORTINGS
from leitlab.subjects.problems.tree_writing import (
    CALCULATOR,
    comes_to,
    leads_to,
    rounded,
    squared_shares,
    surprises,
)
from leitlab.subjects.problems.writing import draft, example, result, table

_ANIMALS = ("cats", "dogs", "birds")  # the controls of the example `impurity`


def _node(rng: Random, focus: str) -> tuple[str, Group, dict[str, str]]:
    """The story of a node with two or three classes, its numbers, and its example."""
    story, size = rng.choice(SORTINGS), rng.choice((8, 10, 12, 15, 16, 20))
    edges = [0, *sorted(rng.sample(range(1, size), rng.randint(1, 2))), size]
    counts = [high - low for low, high in pairwise(edges)]
    classes = story.classes[: len(counts)]
    told = f"{story.opening} One node holds these {size}:\n\n{table(classes, counts)}"
    parts = ", ".join(map(" for ".join, zip(_ANIMALS, classes, strict=False)))
    controls = {**dict(zip(_ANIMALS, counts, strict=False)), "try": f"This is your node: {parts}."}
    return told, gini_working([counts]).parent, example("impurity", focus=focus, **controls)


def gini(rng: Random) -> Problem | None:
    told, node, shown = _node(rng, "gini")
    purity = rounded(node.purity)
    if not leads_to(1 - purity, node.impurity):
        return None
    return draft(
        f"{told}\n\nWhat is its **Gini impurity**?",
        node.impurity,
        given={"class_counts": list(node.counts)},
        steps=(
            "Gini impurity is the chance that two random picks differ: 1 − Σp², where p is each "
            "class's share.",
            f"The picks match with chance {squared_shares(node.counts)} {comes_to(node.purity)}.",
            f"So the impurity is 1 − {purity:g} {result(node.impurity)}",
        ),
        mistakes=(Mistake(node.purity, "is the purity, Σp²: the impurity is 1 minus that."),),
        example=shown,
    )


def gini_purity(rng: Random) -> Problem | None:
    told, node, shown = _node(rng, "purity")
    if not leads_to(node.purity, node.purity):
        return None
    matches = " + ".join(str(count**2) for count in node.counts)
    return draft(
        f"{told}\n\nWhat is its **Gini purity**, the form in which higher is purer?",
        node.purity,
        given={"class_counts": list(node.counts)},
        steps=(
            "Purity is the chance that two random picks match, the first being put back: Σp², "
            "where p is each class's share.",
            f"Here that is {squared_shares(node.counts)}.",
            f"So the purity is ({matches}) / {node.size**2} {result(node.purity)}",
        ),
        mistakes=(
            Mistake(node.impurity, "is the impurity: purity is Σp² itself, not 1 minus it."),
            Mistake(max(node.shares), "is the largest share: square every share, and add."),
        ),
        example=shown,
    )


def entropy(rng: Random) -> Problem | None:
    told, node, shown = _node(rng, "entropy")
    terms = list(map(rounded, node.bits))
    if not leads_to(sum(terms), node.entropy):
        return None
    return draft(
        f"{told}\n\nWhat is its **entropy**, in bits? {CALCULATOR}",
        node.entropy,
        given={"class_counts": list(node.counts)},
        steps=(
            "Entropy is the average surprise of a pick: −Σ p log₂ p, where p is each class's "
            "share.",
            f"Here that is {surprises(node.counts)}.",
            f"So the entropy is {' + '.join(f'{term:g}' for term in terms)} {result(node.entropy)}",
        ),
        mistakes=(
            Mistake(node.entropy * math.log(2), "uses natural logarithms: bits need log₂."),
            Mistake(node.entropy * math.log10(2), "uses logarithms to base 10: bits need log₂."),
            Mistake(-node.entropy, "has lost the minus sign: entropy is never below 0."),
        ),
        example=shown,
    )
