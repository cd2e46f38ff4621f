"""Several right choices, the language of code, and other names for the sides."""

import json
from random import Random

import pytest

from leitlab.cards.reader import parse_deck
from leitlab.marking.attempt import Attempt, Unclear
from leitlab.subjects import draw_problem
from tests.tui.driving import studying, write_deck

PRIMES = """\
- question: Which are prime?
  choices: [two, four, five, None of the above]
  answer: [two, five]
  why: {four: It is even., five: Nothing divides it.}
"""


def read(text):
    deck = parse_deck(text, "d.yaml")
    return deck.cards_with_defaults(), [(fault.line, fault.message) for fault in deck.faults]


def attempt_at(text, seed=0):
    [card], faults = read(text)
    assert not faults
    return Attempt(card, Random(seed), draw_problem)


@pytest.mark.parametrize("labels", ["abcd", "1234"])
def test_of_every_set_of_choices_only_the_right_one_is_right(labels):
    for bits in range(1, 16):
        attempt = attempt_at(PRIMES, bits)
        places = [place for place in range(4) if bits >> place & 1]
        picked = {attempt.problem.choices[place] for place in places}
        mark = attempt.submit(" ".join(labels[place] for place in places))
        assert mark.right == (picked == {"two", "five"})
        assert ("Missed: “five”" in mark.diagnosis) == ("five" not in picked)
        assert ("Wrongly picked: “four”. It is even." in mark.diagnosis) == ("four" in picked)


def test_choices_may_be_typed_in_words_and_what_names_none_is_asked_again():
    assert attempt_at(PRIMES).submit("Five, two").right
    for typed in ("", ",", "a z", "1 9", "two; six"):
        with pytest.raises(Unclear):
            attempt_at(PRIMES).submit(typed)


def test_numbers_name_the_choices_that_are_those_numbers():
    card = "- {question: Odd, choices: [1, 2, 3, 13], answer: [1, 3]}"
    assert all(attempt_at(card, seed).submit("1 3").right for seed in range(8))
    assert not attempt_at(card).submit("13").right


def test_places_name_choices_that_hold_only_other_numbers():
    attempt = attempt_at(
        "- {question: q, choices: [95% of it, None, All], answer: [95% of it, All]}"
    )
    places = [attempt.problem.choices.index(right) + 1 for right in ("95% of it", "All")]
    assert attempt.submit("{} {}".format(*places)).right


def test_choices_that_speak_of_the_others_stay_last():
    card = "- {question: q, choices: [All of the above, x, y, All cats, none of these.], answer: x}"
    orders = {attempt_at(card, seed).problem.choices for seed in range(60)}
    assert {order[3:] for order in orders} == {("All of the above", "none of these.")}
    assert len(orders) == 6


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("answer: [cat, dgo]\n  choices: [cat, dog]", "Did you mean 'dog'?"),
        ("answer: [cat, cat]\n  choices: [cat, dog]", "in the answer twice"),
        ("answer: []\n  choices: [cat, dog]", "at least one right choice"),
        ("answer: [0, 1]\n  choices: [0, 1, '[0, 1]']", "answer: '[0, 1]'"),
        ("back: [0, 1]", "'[0, 1]'"),
        ("front: again\n  back: a", "'question' and 'front' mean the same"),
        ("definition:", "is empty"),
    ],
)
def test_a_fault_names_its_line_and_cause(keys, cause):
    cards, [(line, message)] = read(f"- question: q\n  {keys}\n")
    assert (cards, line) == ([], 2)
    assert cause in message


@pytest.mark.parametrize("sides", [("front", "back"), ("Term", "Definition")])
@pytest.mark.parametrize("layout", ["- {}: q\n  {}: a\n", "{}: q\n{}: a\n"])
def test_the_sides_have_other_names(sides, layout):
    assert read(layout.format(*sides)) == read("- question: q\n  answer: a\n")


def test_code_is_in_the_cards_language_or_else_the_decks():
    cards, [(line, message)] = read(
        "language: R\ncards:\n- {question: a, answer: a, code: x}\n"
        "- {question: b, answer: b, code: x, language: SQL}\n"
        "- {question: c, answer: c, code: x, language: javascrpt}\n"
    )
    assert [card.language for card in cards] == ["r", "sql", "r"]
    assert line == 5
    assert "Did you mean 'javascript'?" in message


def test_choices_are_ticked_by_key_and_mouse(home):
    async def script(user):
        await user.press("enter")
        assert "No choice is ticked yet" in user.sees
        await user.press("abcd"[user.problem.choices.index("two")], "space")
        assert "[x]" not in user.sees
        await user.press("abcd"[user.problem.choices.index("two")])
        await user.click("four")
        assert "[x] two" in user.sees
        assert "[x] four" in user.sees
        await user.click("answer")
        for words in ("Wrongly picked: “four”. It is even.", "Missed: “five”", "Nothing divides"):
            assert words in user.sees

    write_deck(home, PRIMES)
    studying(script)


def test_a_quiz_gives_the_right_choices_as_a_list(world, home, leitlab):
    write_deck(home, PRIMES)
    [problem] = json.loads(leitlab("quiz", "--json", "--seed", 1).stdout)
    assert problem["answer"] == ["two", "five"]
    typed = " ".join(str(problem["choices"].index(right) + 1) for right in problem["answer"])
    assert "Right: two; five" in leitlab("quiz", "--plain", "--seed", 1, input=f"{typed}\n").stdout
