import re
from random import Random

import numpy as np

from leitlab.marking.attempt import Attempt
from leitlab.subjects import draw_problem
from tests.decks.bundled import by_id


def typed(value):
    return value if isinstance(value, str) else ", ".join(f"{it:.6g}" for it in np.ravel(value))


def assert_marks_as(name, oracle):
    """The oracle takes the numbers in the question, and gives the answer and one named slip."""
    for seed in range(15):
        right, wrong = (Attempt(by_id[name], Random(seed), draw_problem) for _ in range(2))
        question = right.problem.question.replace("−", "-")
        numbers = [float(it.replace(",", "")) for it in re.findall(r"-?\d+(?:[.,]\d+)*", question)]
        answer, slip = oracle(*numbers)
        assert right.submit(typed(answer)).right, question
        if slip is not None:
            verdict = wrong.submit(typed(slip))
            assert not verdict.right, question
            assert verdict.diagnosis, question
