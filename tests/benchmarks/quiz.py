"""Drawing a built-in problem of each kind, and marking an answer to it.

NumPy and the kind's module are loaded first, as the app does in the background.
"""

from functools import partial
from random import Random

from leitlab.marking.verdicts import answer_text, judge
from leitlab.subjects import draw_builtin, kind_names
from tests.benchmarks.harness import Row, milliseconds, percentile

SEEDS = range(10_000, 10_500)


def draw_and_mark(kind, seed):
    problem = draw_builtin(kind, Random(seed))
    typed = problem.mistakes[0].value if problem.mistakes else problem.answer
    judge(problem, answer_text(typed))


def run():
    for kind in kind_names():
        draw_and_mark(kind, 0)
        times = [milliseconds(partial(draw_and_mark, kind, seed)) for seed in SEEDS]
        yield Row("Draw and mark a problem, p99", kind, percentile(times, 99), limit=5)
