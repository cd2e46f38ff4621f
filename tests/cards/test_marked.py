import json

import pytest

from leitlab.cards.reader import parse_deck

CAR = """\
- question: A car goes {km} km in {hours} hours.
  problem:
    given: {km: {from: 40, to: 400, step: 10}, hours: [2, 4, 5]}
    where: km / hours <= 130
    answer: km / hours
    steps: ["speed = {km} / {hours} = {answer}"]
"""
SIDES = "- question: q\n  answer: a\n"


def test_each_way_of_marking_is_read():
    rest = "- {question: r, answer: a, choices: [no, a]}\n- {question: s, problem: Gain_Ratio}\n"
    deck = parse_deck(f"{CAR}{SIDES}  accept: []\n{rest}- {{question: t, answer: a}}", "d")
    assert deck.faults == []
    assert [card.is_marked for card in deck.cards] == [True, True, True, True, False]
    assert (deck.cards[2].choices, deck.cards[3].problem) == (["no", "a"], "gain-ratio")


def test_problems_that_ask_the_same_are_told_apart():
    deck = parse_deck("- {question: q, problem: f1}\n- {question: q, problem: recall}", "d")
    assert len({card.entry for card in deck.cards}) == 2


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (SIDES + "  choices: [b, c]", 2, "not among the choices"),
        (SIDES + "  choices: [a, b, a]", 3, "twice"),
        (SIDES + "  choices: [a]", 3, "from 2"),
        (SIDES + "  choices: [a, b]\n  accept: []", 4, "does not go with the 'choices' on line 3"),
        (SIDES + "  accept: [b]\n  reverse: true", 4, "does not go with"),
        (SIDES + "  problem: precision", 2, "works out its own"),
        (SIDES + "  where: a < 2", 3, "under 'problem:'"),
        ("- cloze: a {{c1::b}}\n  accept: [c]", 2, "no other wordings"),
        ("- question: q\n  problem:", 2, "needs a built-in"),
        ("- question: q\n  problem: precison", 2, "Did you mean 'precision'"),
        (CAR.replace("answer: km / hours", "answer: km / hour"), 5, "Did you mean 'hours'"),
        (CAR.replace("in {hours}", "in {hour}"), 1, "Did you mean {hours}"),
        (CAR.replace("= {km}", "= {Km}"), 6, "Did you mean {km}"),
        (CAR.replace("in {hours}", "in {answer}"), 1, "give the answer away"),
        (CAR.replace("answer: km / hours", "answer: km / (hours - 4)"), 5, "with km = "),
        (CAR.replace("[2, 4, 5]", "[0, 4]"), 4, "division by zero"),
        (CAR.replace("answer: km / hours", "answer: 9**9**9"), 5, "too large"),
        (CAR.replace("<= 130", "> 999"), 4, "never holds"),
        (CAR.replace("<= 130", "> 199").replace("10}", "0.01}"), 4, "too rarely"),
        (CAR.replace(" <= 130", ""), 4, "comparison is needed"),
        (
            CAR.replace("400", "4e8")
            .replace("r: km / hours", "r: 1 / (km - 40)")
            .replace("<=", "!="),
            5,
            "km = 40",
        ),
        (CAR.replace("400", "1e30"), 3, "over the limit"),
        (CAR.replace("400", "4"), 3, "upwards"),
        (CAR.replace("step: 10", "step: 0"), 3, "upwards"),
        (CAR.replace("to: 400, ", ""), 3, "both ends"),
        (CAR.replace("[2, 4, 5]", "[]"), 3, "no values"),
        (CAR.replace("[2, 4, 5]", "[two]"), 3, "not a plain number"),
        (CAR.replace("[2, 4, 5]", "[1,000, 2,000]"), 3, "comma"),
        (CAR.replace("hours: [", "answer: ["), 3, "cannot be a variable's name"),
        (CAR.replace("where", "were"), 4, "Did you mean 'where'"),
        (CAR.replace("    answer: km / hours\n", ""), 3, "no 'answer'"),
        (CAR.replace('"', ""), 6, "put such items in single quotes"),
    ],
)
def test_check_reports_one_fault_at_its_line(leitlab, tmp_path, text, line, says):
    path = tmp_path / "deck.yaml"
    path.write_text(text, "utf-8")
    [fault] = json.loads(leitlab("check", str(path), "--json").stdout)
    assert says in fault["message"]
    assert fault["line"] == line


def test_a_problem_that_cannot_be_drawn_is_left_out_of_study():
    deck = parse_deck(CAR.replace("<= 130", "> 999") + SIDES, "d")
    assert ([card.question for card in deck.cards], len(deck.faults)) == (["q"], 1)
