"""No mistake that a built-in problem names is marked right, however it is typed.

Each kind's mistakes are written out here as a learner would calculate them. A part in [ ] is a
result on the way, which they may type in full or work out and round as the prompt allows.
"""

import re
from random import Random

import pytest

from leitlab.formulas import evaluate
from leitlab.marking.verdicts import answer_text, judge
from leitlab.subjects import draw_builtin, kind_names

SEEDS = 40


def share(top, *rest):
    return f"{top}/({'+'.join(map(str, (top, *rest)))})"


def mean(terms, weights=None):
    terms = [f"[{term}]" for term in terms]
    if weights is None:
        return f"({'+'.join(terms)})/{len(terms)}"
    return f"({'+'.join(f'{w}*{t}' for w, t in zip(weights, terms, strict=True))})/{sum(weights)}"


def purity(counts):
    return "+".join(f"({count}/{sum(counts)})^2" for count in counts)


def entropy(counts, log="log2"):
    return "".join(f"-{n}/{sum(counts)}*{log}({n}/{sum(counts)})" for n in counts if n)


def variance(values, less=0):
    squares = (f"({value}-{sum(values)}/{len(values)})^2" for value in values)
    return f"({'+'.join(squares)})/{len(values) - less}"


def rates(tn, fp, fn, tp):
    cells = [(tp, fp), (tp, fn), (tn, fp), (tn, fn), (tp + tn, fp + fn)]
    return [
        text for one, other in cells for text in (share(one, other), f"1-[{share(one, other)}]")
    ]


def always_no(positives, negatives):
    return [share(positives, negatives), f"0/{positives}", "1/2"]


def f1_from_rates(precision, recall):
    return [f"({precision}+{recall})/2", f"[{precision}*{recall}]/({precision}+{recall})"]


def by_class(y_true, scores):
    return [[s for y, s in zip(y_true, scores, strict=True) if y == side] for side in (0, 1)]


def roc_point(y_true, scores, threshold, axis):
    groups = by_class(y_true, scores)
    return rates(*(sum((s >= threshold) == up for s in each) for each in groups for up in (0, 1)))


def auc(y_true, scores):
    negatives, positives = by_class(y_true, scores)
    gaps = [high - low for high in positives for low in negatives]
    wins, ties, pairs = sum(gap > 0 for gap in gaps), gaps.count(0), len(gaps)
    return [f"1-[({wins}+0.5*{ties})/{pairs}]", f"{wins}/{pairs}", f"({wins}+{ties})/{pairs}"]


def resampling(common, rare):
    return [
        f"2*{common}",
        f"2*{rare}",
        f"1*{common}",
        f"1*{rare}",
        f"{common}-{rare}",
        f"{common}+{rare}",
    ]


def averages(f1, support):
    return [mean(f1), mean(f1, support)]


def cross_validation(tp, fp, fn, scoring):
    precisions, recalls = list(map(share, tp, fp)), list(map(share, tp, fn))
    best = [f"max({','.join(f'[{score}]' for score in each)})" for each in (precisions, recalls)]
    return [mean(precisions), mean(recalls), *best, share(sum(tp), sum(fp))]


def node(class_counts):
    counts = class_counts
    logs = [f"1*[{entropy(counts, log)}]" for log in ("ln", "log10")]
    squares = "+".join(f"[{count}/{sum(counts)}]^2" for count in counts)
    return [
        squares,
        f"1-({squares})",
        f"{max(counts)}/{sum(counts)}",
        *logs,
        f"-[{entropy(counts)}]",
    ]


def split(class_counts_by_child):
    children = class_counts_by_child
    parent, sizes = list(map(sum, zip(*children, strict=True))), list(map(sum, children))
    ginis, bits = [f"1-({purity(child)})" for child in children], list(map(entropy, children))
    gain = f"([{entropy(parent)}]-{mean(bits, sizes)})"
    return [
        mean(ginis),
        mean(map(purity, children), sizes),
        f"[1-({purity(parent)})]-{mean(ginis, sizes)}",
        mean(bits, sizes),
        f"1-{mean(bits, sizes)}",
        f"[{entropy(parent)}]-{mean(bits)}",
        f"[{entropy(parent, 'ln')}]-{mean((entropy(child, 'ln') for child in children), sizes)}",
        *(f"{gain}/[{under}]" for under in (entropy(parent), entropy(sizes, "ln"), len(sizes))),
    ]


def expected_count(class_counts_by_child, child_index, class_index):
    child = class_counts_by_child[child_index]
    return [f"{sum(child)}*{child[class_index]}/{sum(child)}", f"{sum(child)}*0.5"]


def chi_square(class_counts_by_child):
    totals = list(map(sum, zip(*class_counts_by_child, strict=True)))
    terms = [
        f"({seen}-{due:g})^2/{due:g}"
        for child in class_counts_by_child
        for seen, total in zip(child, totals, strict=True)
        for due in [sum(child) * total / sum(totals)]
    ]
    return ["+".join(f"[sqrt({term})]" for term in terms), f"[{terms[0]}]+[{terms[2]}]"]


def variance_reduction(values_by_child):
    children = values_by_child
    parent, sizes = children[0] + children[1], list(map(len, children))
    return [
        f"[{variance(parent)}]-{mean(map(variance, children))}",
        f"[{variance(parent, 1)}]-{mean((variance(child, 1) for child in children), sizes)}",
        mean(map(variance, children), sizes),
    ]


def sse(cut, leaf_predictions, feature_values, actual):
    pairs = zip(feature_values, actual, strict=True)
    misses = [f"({y}-{leaf_predictions[x > cut]})" for x, y in pairs]
    squares = [f"{miss}^2" for miss in misses]
    return [mean(squares), "+".join(f"abs{miss}" for miss in misses), f"({'+'.join(misses)})^2"]


CALCULATIONS = {
    **dict.fromkeys(("accuracy", "precision", "recall", "specificity", "fpr", "f1"), rates),
    **dict.fromkeys(("undersampling", "oversampling"), resampling),
    **dict.fromkeys(("macro-average", "weighted-average"), averages),
    **dict.fromkeys(("gini", "gini-purity", "entropy"), node),
    **dict.fromkeys(("gini-split", "information-gain", "gain-ratio"), split),
    "always-no-accuracy": always_no,
    "f1-from-rates": f1_from_rates,
    "roc-point": roc_point,
    "auc": auc,
    "cross-validation": cross_validation,
    "expected-count": expected_count,
    "chi-square": chi_square,
    "variance-reduction": variance_reduction,
    "sse": sse,
}


def with_parts(calculation, digits=None):
    def part(found):
        if not digits:
            return f"({found[1]})"
        value = evaluate(found[1])
        return f"({value:.{max(digits, 2 if abs(value) < 1 else 3)}g})"

    return re.sub(r"\[(.*?)\]", part, calculation)


def typings(problem, value):
    if isinstance(value, str | tuple):
        return [answer_text(value)]
    numbers = [f"{value:#.{digits}g}" for digits in (3, 4, 8)]
    if abs(value) < 1:
        numbers += [f"{value:#.2g}", f"{100 * value:#.3g}%"]
    ways = [
        way
        for way in CALCULATIONS[problem.kind](**problem.given)
        if evaluate(with_parts(way)) == pytest.approx(value, abs=1e-9)
    ]
    assert ways, f"no calculation here gives {value}"
    calculations = (with_parts(way, digits) for way in ways for digits in (None, 2, 3, 4))
    return {*numbers, *(text for text in calculations if len(text) <= 200)}


@pytest.mark.parametrize("kind", kind_names())
def test_no_named_mistake_is_right_as_a_number_or_as_its_calculation(kind):
    tried = 0
    for seed in range(SEEDS):
        problem = draw_builtin(kind, Random(seed))
        for mistake in problem.mistakes:
            for text in typings(problem, mistake.value):
                assert not judge(problem, text).right, (seed, text, mistake)
                tried += 1
    assert tried


@pytest.mark.parametrize("kind", CALCULATIONS)
def test_the_last_sum_of_the_working_is_right_as_a_calculation(kind):
    for seed in range(SEEDS):
        problem = draw_builtin(kind, Random(seed))
        last = re.search(r"([-−+×/()\d., ]+) [=≈] \*\*", problem.steps[-1])[1]
        last = re.sub(r"(?<=\d),(?=\d{3})", "", last)
        assert judge(problem, last).right, (seed, last)
