"""How good one split is, by each criterion for classes."""

import math
from collections.abc import Sequence
from random import Random
from statistics import fmean
from typing import NamedTuple

from leitlab.engine.working import (
    ChiSquareWorking,
    chi_square_working,
    entropy_working,
    gini_working,
)
from leitlab.marking.problem import Answer, Mistake, Problem
from leitlab.subjects.problems.tree_stories import SORTINGS, Sorting
from leitlab.subjects.problems.tree_writing import (
    CALCULATOR,
    Counts,
    bullets,
    comes_to,
    gini_sum,
    leads_to,
    rounded,
    split_example,
    surprises,
    weighted,
)
from leitlab.subjects.problems.writing import draft, result, table

_UNWEIGHTED = "takes the plain mean of the children: weight each by its size."
_LEAST_GAIN = 0.1  # a smaller difference of entropies would need more digits on the way


class _Split(NamedTuple):
    story: Sorting
    feature: str
    counts: Counts

    @property
    def branches(self) -> Sequence[str]:
        return self.story.features[self.feature][: len(self.counts)]

    def problem(
        self,
        criterion: str,
        asked: str,
        answer: Answer,
        steps: tuple[str, ...],
        *mistakes: Mistake,
        **given: int,
    ) -> Problem:
        story, feature, counts = self
        rows = ((name, *row) for name, row in zip(self.branches, counts, strict=True))
        return draft(
            f"{story.opening} It splits a node of {sum(map(sum, counts))} by {feature}:\n\n"
            f"{table((feature, *story.classes[:2]), *rows)}\n\n{asked}",
            answer,
            given={"class_counts_by_child": counts, **given},
            steps=steps,
            mistakes=mistakes,
            example=split_example(criterion, story.classes, story.features, {feature: counts}),
        )


def _told(rng: Random, counts: Counts) -> _Split:
    story = rng.choice(SORTINGS)
    return _Split(story, rng.choice(list(story.features)), counts)


def _uneven(rng: Random, children: int = 2) -> _Split:
    """Children of different sizes. The first leans to one class, and the second to the other."""
    sizes = rng.sample((4, 5, 6, 8, 10, 12), children)
    firsts = [rng.randint(sizes[0] // 2, sizes[0]), rng.randint(1, sizes[1] // 2)]
    firsts += [rng.randint(0, size) for size in sizes[2:]]
    counts = [[first, size - first] for first, size in zip(firsts, sizes, strict=True)]
    return _told(rng, rng.sample(counts, children))


def gini_split(rng: Random) -> Problem | None:
    split = _uneven(rng)
    work = gini_working(split.counts)
    impurities = [child.impurity for child in work.children]
    mean, worked = weighted(work.children, impurities)
    if not leads_to(worked, work.weighted_impurity):
        return None
    return split.problem(
        "gini",
        "What is the split's **weighted Gini impurity**?",
        work.weighted_impurity,
        (
            "Find each child's impurity, 1 − Σp². Then take their mean, weighted by size.",
            f"The children's impurities:{bullets(split.branches, map(gini_sum, work.children))}",
            f"So the split scores {mean} {result(work.weighted_impurity)}",
        ),
        Mistake(fmean(impurities), _UNWEIGHTED),
        Mistake(work.weighted_purity, "is the weighted purity: the impurity is 1 minus that."),
        Mistake(work.decrease, "is how far the impurity falls, not how much is left."),
    )


def information_gain(rng: Random) -> Problem | None:
    split = _uneven(rng)
    work = entropy_working(split.counts)
    before, entropies = work.parent.entropy, [child.entropy for child in work.children]
    mean, worked = weighted(work.children, entropies)
    if work.gain < _LEAST_GAIN or not leads_to(rounded(before) - worked, work.gain):
        return None
    sums = (
        f"{surprises(child.counts)} {comes_to(child.entropy)}" if child.entropy else "pure, so 0"
        for child in work.children
    )
    return split.problem(
        "gain",
        f"What is the **information gain**, in bits? {CALCULATOR}",
        work.gain,
        (
            "Gain is the parent's entropy, −Σ p log₂ p, minus the size-weighted mean entropy of "
            "the children.",
            f"The parent has {surprises(work.parent.counts)} {comes_to(before)}.",
            f"The children's entropies:{bullets(split.branches, sums)}",
            f"So the gain is {rounded(before):g} − {mean} {result(work.gain)}",
        ),
        Mistake(1 - work.weighted_entropy, "is 1 − entropy: subtract from the parent's entropy."),
        Mistake(before - fmean(entropies), _UNWEIGHTED),
        Mistake(work.gain * math.log(2), "uses natural logarithms: bits need log₂."),
        Mistake(work.weighted_entropy, "is the entropy that is left: take it from the parent's."),
    )


def gain_ratio(rng: Random) -> Problem | None:
    split = _uneven(rng, 3)
    work = entropy_working(split.counts)
    gain, divisor = rounded(work.gain), rounded(work.split_information)
    if work.gain_ratio < _LEAST_GAIN or not leads_to(gain / divisor, work.gain_ratio):
        return None
    sizes = [child.size for child in work.children]
    return split.problem(
        "gain-ratio",
        f"Its information gain is about {gain:g} bits. What is its **gain ratio**? {CALCULATOR}",
        work.gain_ratio,
        (
            "Divide the gain by the split's own entropy: that of the children's sizes, whatever "
            "their classes.",
            f"The sizes give {surprises(sizes)} {comes_to(work.split_information)}.",
            f"So the gain ratio is {gain:g} / {divisor:g} {result(work.gain_ratio)}",
        ),
        Mistake(
            work.gain / work.parent.entropy,
            "divides by the entropy of the classes: use that of the children's sizes.",
        ),
        Mistake(work.gain_ratio / math.log(2), "uses natural logarithms: bits need log₂."),
        Mistake(work.gain / len(sizes), "divides by the number of children, not their entropy."),
    )


def _whole_expectations(rng: Random) -> tuple[_Split, ChiSquareWorking]:
    """Two children whose fair shares are whole numbers, and which are a few rows off them."""
    first, second = rng.choice(((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4)))
    scales = rng.sample(range(2, 7), 2)
    off = rng.randint(1, min(scales) * min(first, second)) * rng.choice((1, -1))
    counts = [
        [scale * first + shift, scale * second - shift]
        for scale, shift in zip(scales, (off, -off), strict=True)
    ]
    return _told(rng, counts), chi_square_working(counts)


def expected_count(rng: Random) -> Problem:
    split, work = _whole_expectations(rng)
    row, column = rng.randrange(2), rng.randrange(2)
    branch, name = split.branches[row], split.story.classes[column]
    size, total, parent = work.children[row].size, work.parent.counts[column], work.parent.size
    expected = round(work.expected[row][column])
    return split.problem(
        "chi-square",
        f"For chi-square, what is the **expected count** of {name} in the {branch} child?",
        expected,
        (
            "The expected count is what the child would hold if it had the parent's mix: its "
            "size times the parent's share of the class.",
            f"The {branch} child holds {size}, and the parent's share of {name} is "
            f"{total}/{parent}.",
            f"So the expected count is {size} × {total}/{parent} = **{expected}**",
        ),
        Mistake(split.counts[row][column], "is the count observed, not the one expected."),
        Mistake(size / 2, "is half of the child: use the parent's mix, which is not even."),
        child_index=row,
        class_index=column,
    )


def chi_square(rng: Random) -> Problem | None:
    split, work = _whole_expectations(rng)
    terms = [term for row in work.terms for term in row]
    if not leads_to(sum(map(rounded, terms)), work.statistic):
        return None
    mix = " : ".join(map(str, work.parent.counts))
    fair = (" and ".join(f"{count:g}" for count in row) for row in work.expected)
    cells = (
        " + ".join(f"({seen} − {due:g})²/{due:g}" for seen, due in zip(*rows, strict=True))
        for rows in zip(split.counts, work.expected, strict=True)
    )
    return split.problem(
        "chi-square",
        "What is the split's **chi-square** (Pearson's, with no correction)?",
        work.statistic,
        (
            "Add (O − E)²/E over all four cells. O is the count observed, and E the count that "
            "the child would have with the parent's mix.",
            f"The parent's mix is {mix}, so E is:{bullets(split.branches, fair)}",
            f"The terms:{bullets(split.branches, cells)}",
            f"So χ² is {' + '.join(f'{rounded(term):g}' for term in terms)} "
            f"{result(work.statistic)}",
        ),
        Mistake(sum(map(math.sqrt, terms)), "takes a square root of each term: there is none."),
        Mistake(sum(terms[::2]), "adds the cells of one class only: add all four."),
    )
