from math import nan
from random import Random

import pytest

from leitlab.cards.model import Card
from leitlab.examples.knobs import Knobs
from leitlab.examples.view import view_of
from leitlab.formulas.conditions import holds
from leitlab.leitner import Grade
from leitlab.marking.attempt import Attempt, Unclear
from leitlab.marking.challenge import ChallengeError, check_challenge, draw_challenge
from leitlab.marking.draw import challenge_problem
from leitlab.marking.worksheet import record
from leitlab.scene import Scene, Steps


def box(knobs):
    wide = knobs.whole("wide", range(41), 2)
    high = knobs.whole("high", range(41), 3)
    deep = (
        knobs.whole("deep", range(1, 41), 1)
        if knobs.choice("form", ("flat", "solid")) != "flat"
        else 1
    )
    values = {"size": wide * high * deep, "ratio": wide / high if high else nan}
    return Scene("A box", [], "", values=values)


def open_box(example):
    return view_of(box, Knobs("box", {key: text for key, text in example.items() if key != "name"}))


def card(example=(), **keys):
    return Card("id:c", "", 1, "Try {n}.", "", example={"name": "box", **dict(example)}, **keys)


def attempt(card, seed=0):
    return Attempt(
        card, Random(seed), lambda card, rng: challenge_problem(draw_challenge(card, rng, open_box))
    )


@pytest.mark.parametrize(
    ("condition", "expected"),
    [
        ("third = 1/3 and sum = 0.3", True),
        ("sum > 0.3 or third = 0.3333", False),
        ("0.3 <= sum < third", True),
        ("not 0 < sum < 0.2", True),
        ("none = none or none != 1 or not none > 0 or 1 / (sum - sum) > 0", False),
        ("none > 0 or sum > 0", True),
        ("not (none > 0 and sum > 1)", True),
    ],
)
def test_a_condition_ignores_float_noise_and_never_holds_of_the_undefined(condition, expected):
    assert holds(condition, {"third": 1 - 2 / 3, "sum": 0.1 + 0.2, "none": nan}) is expected


@pytest.mark.parametrize("goal", ["size = 48 and ratio = 3", "size >= 60000", "wide = 37"])
def test_a_solution_reaches_the_goal_and_can_be_typed(goal):
    challenge = draw_challenge(card(goal=goal), Random(0), open_box)
    assert holds(goal, open_box(challenge.solution.example).scene.values)
    answer = record(challenge_problem(challenge))["answer"]
    assert attempt(card(goal=goal)).submit(answer).grade is Grade.GOOD


def test_only_the_learners_controls_count():
    narrow = card({"controls": "wide"}, goal="size = 10")
    with pytest.raises(ChallengeError, match="cannot be reached"):
        check_challenge(narrow, open_box)
    with pytest.raises(Unclear, match="no control 'high'"):
        attempt(narrow).submit("wide=2 high=5")


def test_a_drawn_start_is_fresh_and_never_at_the_goal():
    drawn = card({"wide": "{n}"}, goal="wide > limit", given={"given": {"n": "1..9", "limit": "3"}})
    starts = {attempt(drawn, seed).problem.question for seed in range(40)}
    assert starts == {"Try 1.", "Try 2.", "Try 3."}
    with pytest.raises(ChallengeError, match="already holds"):
        attempt(card(goal="size = 6"))


def test_giving_up_gives_a_solution_and_a_miss():
    mark = attempt(card({"controls": "wide"}, goal="size = 30")).give_up()
    assert (mark.problem.answer, mark.grade) == ("wide=10", Grade.MISSED)


@pytest.mark.parametrize(
    ("sets", "answer"),
    [({"wide": "5"}, "up"), ({"high": "5"}, "down"), ({"wide": "6", "high": "9"}, "same")],
)
def test_the_example_gives_a_predictions_answer(sets, answer):
    asked = card(predict={"set": sets, "watch": "ratio"})
    assert [typed for typed in ("up", "down", "same") if attempt(asked).submit(typed).right] == [
        answer
    ]


def test_a_prediction_of_an_unknown_or_undefined_value_is_refused():
    with pytest.raises(ChallengeError, match="Did you mean 'ratio'"):
        attempt(card(predict={"set": {"wide": "5"}, "watch": "ration"}))
    with pytest.raises(ChallengeError, match="undefined after"):
        attempt(card(predict={"set": {"high": "0"}, "watch": "ratio"}))


@pytest.mark.parametrize(
    ("name", "asked", "said"),
    [("auc", "its **AUC**", "AUC"), ("r2", "R²", "R²"), ("p", "P(A)", "p"), ("rho", "it", "rho")],
)
def test_a_verdict_spells_a_value_as_the_question_does(name, asked, said):
    def open_scene(example):
        scene = Scene("", [], "", values={name: 1})
        return view_of(lambda knobs: scene, Knobs("box", {}))

    source = card(predict={"set": {}, "watch": name})._replace(question=f"What of {asked}?")
    assert str(draw_challenge(source, Random(0), open_scene).outcome).startswith(f"{said} stays")


@pytest.mark.parametrize(
    ("before", "after", "written", "said"),
    [
        (0.5, 0.1552, "{:.1%}", "from 50.0% to 15.5%"),
        (0.5, 0.1552, "{:.3f}", "from 0.5 to 0.155"),
        (0.501, 0.502, "{:.0%}", "from 0.501 to 0.502"),
        (1, 0, "{:.0%}", "from 1 to 0"),
    ],
)
@pytest.mark.parametrize("in_sentence", [False, True])
def test_a_verdict_gives_percentages_where_the_picture_does(
    before, after, written, said, in_sentence
):
    def build(knobs):
        share = (before, after)[knobs.whole("at", range(2), 0)]
        text = written.format(share)
        step, sentence = ("", text) if in_sentence else (text, "")
        return Scene("", [[Steps("", [step])]], sentence, values={"share": share})

    def opened(example):
        return view_of(build, Knobs("box", {"at": example.get("at", "0")}))

    asked = card(predict={"set": {"at": "1"}, "watch": "share"})
    assert said in str(draw_challenge(asked, Random(0), opened).outcome)


def test_a_verdict_calls_the_value_what_its_author_does():
    asked = card(predict={"set": {"wide": "4"}, "watch": "size", "called": "The floor"})
    said = str(draw_challenge(asked, Random(0), open_box).outcome)
    assert said == "The floor goes up, from 6 to 12."
