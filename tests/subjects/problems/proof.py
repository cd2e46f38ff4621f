"""The properties that every built-in kind must have, tried over hundreds of seeds."""

import json
import math
import re
from random import Random

import pytest

from leitlab.marking.problem import Finding, Verdict
from leitlab.marking.verdicts import judge
from leitlab.subjects import draw_builtin, open_example

SEEDS = 200
NUMBER = re.compile(r"-?\d+(?:,\d{3})*(?:\.\d+)?")


def numbers_in(text):
    return [float(found.replace(",", "")) for found in NUMBER.findall(text.replace("−", "-"))]


def same(value, expected):
    exact = isinstance(expected, str | tuple)
    return value == (expected if exact else pytest.approx(expected))


def typings(value, rounded):
    """How a learner would type a value."""
    if isinstance(value, tuple):
        return [", ".join(map(str, value))]
    if isinstance(value, str):
        return [value]
    if not (rounded and value):
        return [str(round(value))]
    first_digit = math.floor(math.log10(abs(value)))
    fewest = 2 if abs(value) < 1 else 3
    return [f"{value:.{max(0, digits - 1 - first_digit)}f}" for digits in (fewest, 4)]


def shows_answer(problem, text):
    """Whether an example's text holds the answer: a number to three decimals, or a percentage."""
    answer = problem.answer
    if isinstance(answer, str):
        return answer in text
    if isinstance(answer, float):
        return f"{answer:.3f}" in text or f"{answer:.1%}".replace(".0%", "%") in text
    return set(answer if isinstance(answer, tuple) else [answer]) <= set(numbers_in(text))


def prove(kind, oracle, shows=shows_answer):
    """`oracle(**given)` gives the answer, and a dict of {words of a diagnosis: mistaken value}.

    `shows(problem, text)` says whether the text of the opened example agrees with the problem.
    """
    problems = [draw_builtin(kind, Random(seed)) for seed in range(SEEDS)]
    for problem in problems:
        assert problem.kind == kind
        answer, mistaken = oracle(**json.loads(json.dumps(problem.given)))
        assert same(problem.answer, answer), problem
        for text in typings(answer, isinstance(problem.answer, float)):
            assert judge(problem, text).right, problem
        check_working(problem)
        check_mistakes(problem, mistaken)
        values = dict(problem.example)
        scene = open_example(values.pop("name"), values).scene
        assert shows(problem, f"{scene.rows!r} {scene.sentence}"), problem
    assert draw_builtin(kind, Random(0)) == problems[0]
    assert len({json.dumps(problem.given) for problem in problems}) > SEEDS / 3
    assert len({problem.answer for problem in problems}) > (1 if problems[0].choices else 5)


def check_working(problem):
    *hints, last = problem.steps
    assert hints
    ending = re.search(r"\*\*([^*]+)\*\*\.?$", last)[1]
    if isinstance(problem.answer, str):
        assert ending == problem.answer
    elif isinstance(problem.answer, float):
        assert numbers_in(ending) == [pytest.approx(problem.answer, rel=0.0051)]
    else:
        counts = problem.answer if isinstance(problem.answer, tuple) else (problem.answer,)
        assert tuple(numbers_in(ending)) == counts
    assert judge(problem, ending).right, problem
    assert not any(f"**{ending}**" in hint for hint in hints)


def check_mistakes(problem, mistaken):
    assert len(problem.mistakes) == len(mistaken), problem
    for words, value in mistaken.items():
        (mistake,) = [each for each in problem.mistakes if words in each.diagnosis]
        assert same(mistake.value, value), (words, problem)
        for text in typings(value, isinstance(mistake.value, float)):
            named = f"“{text}”" if problem.choices else text
            assert judge(problem, text) == Finding(Verdict.WRONG, f"{named} {mistake.diagnosis}"), (
                problem
            )
