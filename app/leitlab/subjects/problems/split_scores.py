"""Problems on how mixed a node is, and on how good a split is by each criterion."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import NamedTuple

from leitlab.engine.working import (
    ChiSquareWorking,
    GiniWorking,
    Group,
    chi_square_working,
    entropy_working,
    gini_working,
)
from leitlab.marking.problem import Answer, Checkpoint, Mistake, Problem
from leitlab.subjects.problems.stories import SORTINGS, Sorting
from leitlab.subjects.problems.writing import (
    bullets,
    comes_to,
    csv,
    draft,
    equals,
    example,
    leads_to,
    on_the_way,
    repeated,
    result,
    rounded,
    table,
    to_try,
    weighted,
)
from leitlab.subjects.wording import (
    CHI_SQUARE_TERM,
    ENTROPY,
    GINI,
    PURITY,
    added,
    chi_square_term,
    entropy_sum,
    gini_sum,
    purity_sum,
)
from leitlab.text import number

_ANIMALS = ("cats", "dogs", "birds")  # the controls of the example `impurity`
_UNWEIGHTED = "takes the plain mean of the children: weight each by its size."
_LEAST_GAIN = 0.1  # a smaller difference of entropies would need more digits on the way
_CLEAR_LEAD = 0.015  # between two scores, so that rounding on paper cannot change their order
_LEAST_EXPECTED = 5  # under it, chi-square is not to be trusted
_NATURAL = "uses natural logarithms: bits need log₂."
_Counts = Sequence[Sequence[int]]  # a row for each child, and a column for each class
_CALCULATOR = "Use a calculator: log₂ x = log x / log 2."


def _node(rng: Random, focus: str) -> tuple[str, Group, dict[str, str]]:
    """The story of a node with two or three classes, its numbers, and its example."""
    story, size = rng.choice(SORTINGS), rng.choice((8, 10, 12, 15, 16, 20))
    edges = [0, *sorted(rng.sample(range(1, size), rng.randint(1, 2))), size]
    counts = [high - low for low, high in pairwise(edges)]
    classes = story.classes[: len(counts)]
    told = f"{story.opening} One node holds these {size}:\n\n{table(classes, counts)}"
    parts = ", ".join(map(" for ".join, zip(_ANIMALS, classes, strict=False)))
    shown = example(
        "impurity",
        focus=focus,
        controls=",".join(_ANIMALS),
        **dict(zip(_ANIMALS, counts, strict=False)),
        **to_try(
            f"This is your node, with {parts}. When is it most mixed?",
            "When every class has the same count.",
        ),
    )
    return told, gini_working([counts]).parent, shown


def _impurity_of(step: int, name: str, group: Group) -> Checkpoint:
    slip = Mistake(group.purity, "is its purity: the impurity is 1 minus that.")
    return on_the_way(step, f"the {name} child's impurity", group.impurity, slip)


def _in_bits(step: int, name: str, bits: float, *mistakes: Mistake) -> Checkpoint:
    return on_the_way(
        step,
        name,
        bits,
        *mistakes,
        Mistake(bits * math.log(2), _NATURAL),
        Mistake(bits * math.log10(2), "uses logarithms to base 10: bits need log₂."),
        Mistake(-bits, "has lost the minus sign."),
    )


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
            f"Gini impurity is the chance that two random picks differ: {GINI}, where p is each "
            "class's share.",
            f"The picks match with chance {purity_sum(node.counts)} {comes_to(node.purity)}.",
            f"So the impurity is 1 − {purity:g} {result(node.impurity)}",
        ),
        mistakes=(Mistake(node.purity, f"is the purity, {PURITY}: the impurity is 1 minus that."),),
        checkpoints=(on_the_way(1, "the chance that two picks match", node.purity),),
        example=shown,
    )


def gini_purity(rng: Random) -> Problem | None:
    told, node, shown = _node(rng, "purity")
    if not leads_to(node.purity, node.purity):
        return None
    matches = added(count**2 for count in node.counts)
    return draft(
        f"{told}\n\nWhat is its **Gini purity**, the form in which higher is purer?",
        node.purity,
        given={"class_counts": list(node.counts)},
        steps=(
            f"Purity is the chance that two random picks match, the first being put back: "
            f"{PURITY}, where p is each class's share.",
            f"Here that is {purity_sum(node.counts)}.",
            f"So the purity is ({matches}) / {node.size**2} {result(node.purity)}",
        ),
        mistakes=(
            Mistake(node.impurity, f"is the impurity: purity is {PURITY} itself, not 1 minus it."),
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
        f"{told}\n\nWhat is its **entropy**, in bits? {_CALCULATOR}",
        node.entropy,
        given={"class_counts": list(node.counts)},
        steps=(
            f"Entropy is the average surprise of a pick: {ENTROPY}, where p is each class's share.",
            f"Here that is {entropy_sum(node.counts)}.",
            f"So the entropy is {added(f'{term:g}' for term in terms)} {result(node.entropy)}",
        ),
        mistakes=(
            Mistake(node.entropy * math.log(2), _NATURAL),
            Mistake(node.entropy * math.log10(2), "uses logarithms to base 10: bits need log₂."),
            Mistake(-node.entropy, "has lost the minus sign: entropy is never below 0."),
        ),
        checkpoints=tuple(
            _in_bits(1, f"−p log₂p for the class with {count}", bits)
            for count, bits in dict(zip(node.counts, node.bits, strict=True)).items()
        ),
        example=shown,
    )


class _Split(NamedTuple):
    story: Sorting
    feature: str
    counts: _Counts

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
        checkpoints: Sequence[Checkpoint] = (),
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
            checkpoints=tuple(checkpoints),
            example=_split_example(criterion, story.classes, story.features, {feature: counts}),
        )


def _told(rng: Random, counts: _Counts) -> _Split:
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
            f"Find each child's impurity, {GINI}. Then take their mean, weighted by size.",
            f"The children's impurities:{bullets(split.branches, map(_child_gini, work.children))}",
            f"So the split scores {mean} {result(work.weighted_impurity)}",
        ),
        Mistake(fmean(impurities), _UNWEIGHTED),
        Mistake(work.weighted_purity, "is the weighted purity: the impurity is 1 minus that."),
        Mistake(work.decrease, "is how far the impurity falls, not how much is left."),
        checkpoints=[
            _impurity_of(1, *each) for each in zip(split.branches, work.children, strict=True)
        ],
    )


def information_gain(rng: Random) -> Problem | None:
    split = _uneven(rng)
    work = entropy_working(split.counts)
    before, entropies = work.parent.entropy, [child.entropy for child in work.children]
    mean, worked = weighted(work.children, entropies)
    if work.gain < _LEAST_GAIN or not leads_to(rounded(before) - worked, work.gain):
        return None
    sums = (
        f"{entropy_sum(child.counts)} {comes_to(child.entropy)}" if child.entropy else "pure, so 0"
        for child in work.children
    )
    return split.problem(
        "gain",
        f"What is the **information gain**, in bits? {_CALCULATOR}",
        work.gain,
        (
            f"Gain is the parent's entropy, {ENTROPY}, minus the size-weighted mean entropy of "
            "the children.",
            f"The parent has {entropy_sum(work.parent.counts)} {comes_to(before)}.",
            f"The children's entropies:{bullets(split.branches, sums)}",
            f"So the gain is {rounded(before):g} − {mean} {result(work.gain)}",
        ),
        Mistake(1 - work.weighted_entropy, "is 1 − entropy: subtract from the parent's entropy."),
        Mistake(before - fmean(entropies), _UNWEIGHTED),
        Mistake(work.gain * math.log(2), _NATURAL),
        Mistake(work.weighted_entropy, "is the entropy that is left: take it from the parent's."),
        checkpoints=[
            _in_bits(1, "the parent's entropy", before),
            *(
                _in_bits(2, f"the {name} child's entropy", bits)
                for name, bits in zip(split.branches, entropies, strict=True)
            ),
            on_the_way(
                3,
                "the children's weighted mean",
                work.weighted_entropy,
                Mistake(fmean(entropies), _UNWEIGHTED),
            ),
        ],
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
        f"Its information gain is about {gain:g} bits. What is its **gain ratio**? {_CALCULATOR}",
        work.gain_ratio,
        (
            "Divide the gain by the split's own entropy: that of the children's sizes, whatever "
            "their classes.",
            f"The sizes give {entropy_sum(sizes)} {comes_to(work.split_information)}.",
            f"So the gain ratio is {gain:g} / {divisor:g} {result(work.gain_ratio)}",
        ),
        Mistake(
            work.gain / work.parent.entropy,
            "divides by the entropy of the classes: use that of the children's sizes.",
        ),
        Mistake(work.gain_ratio / math.log(2), _NATURAL),
        Mistake(work.gain / len(sizes), "divides by the number of children, not their entropy."),
        checkpoints=[
            on_the_way(1, "the three children's sizes", tuple(map(sum, split.counts))),
            _in_bits(
                1,
                "the split's own entropy",
                work.split_information,
                Mistake(work.parent.entropy, "is that of the classes: use the children's sizes."),
            ),
        ],
    )


def _whole_expectations(rng: Random) -> tuple[_Split, ChiSquareWorking]:
    """Two children whose fair shares are whole numbers, and which are a few rows off them."""
    first, second = rng.choice(((1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4)))
    least = math.ceil(_LEAST_EXPECTED / min(first, second))
    scales = rng.sample(range(least, least + 6), 2)
    off = rng.randint(1, _LEAST_EXPECTED) * rng.choice((1, -1))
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
        added(chi_square_term(seen, f"{due:g}") for seen, due in zip(*rows, strict=True))
        for rows in zip(split.counts, work.expected, strict=True)
    )
    return split.problem(
        "chi-square",
        "What is the split's **chi-square** (Pearson's, with no correction)?",
        work.statistic,
        (
            f"Add {CHI_SQUARE_TERM} over all four cells. O is the count observed, and E the count "
            "that the child would have with the parent's mix.",
            f"The parent's mix is {mix}, so E is:{bullets(split.branches, fair)}",
            f"The terms:{bullets(split.branches, cells)}",
            f"So χ² is {added(f'{rounded(term):g}' for term in terms)} {result(work.statistic)}",
        ),
        Mistake(sum(map(math.sqrt, terms)), "takes a square root of each term: there is none."),
        Mistake(sum(terms[::2]), "adds the cells of one class only: add all four."),
        checkpoints=[
            on_the_way(
                1,
                "the four expected counts, a row at a time",
                tuple(round(count) for row in work.expected for count in row),
            ),
            *(
                on_the_way(
                    2,
                    f"the sum of the {name} child's two terms",
                    sum(row),
                    Mistake(
                        sum(map(math.sqrt, row)), "takes a square root of each: there is none."
                    ),
                )
                for name, row in zip(split.branches, work.terms, strict=True)
            ),
        ],
    )


def best_split(rng: Random) -> Problem | None:
    story, size = rng.choice(SORTINGS), rng.choice((10, 12))
    first = rng.randint(4, size - 4)
    splits = {name: _parted(rng, first, size - first) for name in story.features}
    works = {name: gini_working(counts) for name, counts in splits.items()}
    scores = {name: work.weighted_impurity for name, work in works.items()}
    means = {
        name: weighted(work.children, [child.impurity for child in work.children])
        for name, work in works.items()
    }
    best, middle, worst = sorted(scores, key=scores.__getitem__)
    lead = min(scores[middle] - scores[best], scores[worst] - scores[middle])
    if lead < _CLEAR_LEAD or not scores[best]:  # a perfect split needs no working
        return None
    if not all(leads_to(means[name][1], scores[name]) for name in scores):
        return None
    rows = [(name, *(f"●{a} ▲{b}" for a, b in counts)) for name, counts in splits.items()]
    impurities = (
        " and ".join(f"{rounded(child.impurity):g}" for child in work.children)
        for work in works.values()
    )
    sums = (f"{means[name][0]} {equals(score)}" for name, score in scores.items())
    return draft(
        f"{story.opening} A node of {size} can be split in three ways. ● is "
        f"{story.classes[0]}, and ▲ is {story.classes[1]}.\n\n"
        f"{table(('split by', 'one child', 'the other'), *rows)}\n\n"
        "Which is the **best split** by Gini?",
        best,
        given={"class_counts_by_feature_and_child": splits},
        steps=(
            f"Find each child's impurity, {GINI}, and weight the two by size. The lowest wins.",
            f"The children's impurities:{bullets(works, impurities)}",
            f"Weighted by size:{bullets(works, sums)}\n\nSo the best is **{best}**",
        ),
        choices=tuple(splits),
        mistakes=tuple(Mistake(name, _why_not(name, works, worst)) for name in (middle, worst)),
        checkpoints=tuple(
            on_the_way(
                1,
                f"the weighted impurity by {name}",
                work.weighted_impurity,
                Mistake(fmean(child.impurity for child in work.children), _UNWEIGHTED),
                Mistake(work.weighted_purity, "is the purity: the impurity is 1 minus that."),
            )
            for name, work in works.items()
        ),
        example=_split_example("gini", story.classes, story.features, splits),
    )


def _parted(rng: Random, first: int, second: int) -> list[list[int]]:
    """A node with these counts of two classes, dealt into two children of at least two rows."""
    size = rng.randint(2, first + second - 2)
    left = rng.randint(max(0, size - second), min(first, size))
    return [[left, size - left], [first - left, second - size + left]]


def _why_not(name: str, works: dict[str, GiniWorking], worst: str) -> str:
    plain = {key: fmean(child.impurity for child in work.children) for key, work in works.items()}
    if rounded(plain[name]) == rounded(min(plain.values())):
        return "is lowest on the plain mean of the children: weight each by its size."
    if name == worst:
        return "has the highest impurity: highest wins only for purity."
    return f"leaves {number(works[name].weighted_impurity)}, and another split leaves less."


def _split_example(
    criterion: str,
    classes: Sequence[str],
    categories: Mapping[str, Sequence[str]],
    splits: Mapping[str, _Counts],
) -> dict[str, str]:
    """Rows, a class at a time, that each feature parts into these counts."""
    columns = {}
    for feature, counts in splits.items():
        by_class = list(zip(*counts, strict=True))
        columns[feature] = [
            value for each in by_class for value in repeated(categories[feature], each)
        ]
    data = csv(**columns, kind=repeated(classes, map(sum, by_class)))
    is_contest = len(splits) > 1
    return example(
        "split",
        criterion=criterion,
        data=data,
        target="kind",
        show=f"{'ranking,' * is_contest}branches,table,working,sentence",
        controls="feature" if is_contest else "criterion",
    )


def _child_gini(group: Group) -> str:
    if not group.impurity:
        return "pure, so 0"
    return f"{gini_sum(group.counts)} {comes_to(group.impurity)}"
