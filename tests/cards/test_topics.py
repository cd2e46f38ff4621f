from textwrap import dedent

import pytest

from leitlab.cards import limits
from leitlab.cards.model import CardKind
from leitlab.cards.reader import parse_deck

CARD = "cards:\n  - question: Q\n    answer: A\n    topic: a\n"


def read(text):
    return parse_deck(dedent(text).lstrip("\n"), "deck.yaml")


def lesson(steps):
    return read("topics:\n- id: a\n  lesson:\n" + "".join(f"  - {s}\n" for s in steps) + CARD)


def test_topics_are_read_with_their_needs_and_every_scalar_stays_text():
    deck = read("""
        retired: [old, 12]
        cards:
          - {question: Q, answer: no, topic: b, points: [no, 1.50], why: 010, reverse: true}
        topics:
          - id: a
            title: no
          - id: b
            needs: [a, other/c]
            extra: yes
            lesson:
              - say: 1.50
        """)
    first, second = deck.topics
    assert deck.faults == []
    assert first[:6] == (5, "a", "no", (), False, ())
    assert second[1:5] == ("b", "b", ("a", "other/c"), True)
    assert [(step.line, step.say) for step in second.lesson] == [(11, "1.50")]
    assert deck.retired == ("old", "12")
    assert [(card.topic, card.points, card.why) for card in deck.cards] == [
        ("b", ["no", "1.50"], "010"),
        ("b", None, "010"),
    ]


def test_a_step_changes_only_what_it_names_in_the_example_before():
    deck = lesson(
        [
            "say: No picture yet.",
            "{say: S, example: {name: roc, k: 1, show: [a, b], controls: [], try: T, reveal: R}}",
            "{say: S, predict: {set: {k: 2}, watch: w}}",
            "{say: S, example: {show: null, j: 'null'}}",
            "{say: S, example: roc}",
            "{say: S, example: {name: auc, j: 3}}",
            "{say: S, example: null}",
        ]
    )
    start = {"name": "roc", "k": "1", "show": "a,b", "controls": ""}
    moved = {"name": "roc", "k": "2", "controls": "", "j": "null"}
    assert deck.faults == []
    assert [step.example for step in deck.topics[0].lesson] == [
        None,
        start | {"try": "T", "reveal": "R"},
        start,
        moved,
        moved,
        {"name": "auc", "j": "3"},
        None,
    ]


def test_a_later_step_moves_a_slider_of_a_formula_by_its_own_spelling():
    first = "{say: S, example: {name: formula, given: {N: [1, 2]}, answer: 2 * N}}"
    before, after = lesson([first, "{say: S, example: {N: 2}}"]).topics[0].lesson
    assert after.example == before.example | {"N": "2"}


def test_a_challenge_needs_no_answer_and_may_draw_its_numbers():
    deck = read("""
        - question: Reach {goal_at}.
          example: {name: roc, threshold: '{start}'}
          goal: recall >= goal_at
          given: {start: [0.1, 0.2], goal_at: {from: 0.5, to: 0.9, step: 0.1}}
          where: start < goal_at
        - question: And now?
          example: roc
          predict: {set: {threshold: 0.8}, watch: recall}
        """)
    goal, prediction = deck.cards
    assert (goal.kind, prediction.kind) == (CardKind.GOAL, CardKind.PREDICTION)
    assert goal.given == {
        "given": {"start": "0.1, 0.2", "goal_at": "0.5..0.9 step 0.1"},
        "where": "start < goal_at",
    }
    assert prediction.predict == {"set": {"threshold": "0.8"}, "watch": "recall"}


def test_a_reason_for_a_choice_that_is_not_there_costs_only_that_reason():
    deck = read("""
        - question: Q
          answer: Yes
          choices: [Yes, No, Not  ever]
          why:
            No: Because.
            Not ever: Also.
            Noo: Lost.
        """)
    assert deck.cards[0].why == {"No": "Because.", "Not  ever": "Also."}
    assert [fault[1:] for fault in deck.faults] == [
        (7, "'Noo' is not among the choices. Did you mean 'No'?")
    ]


@pytest.mark.parametrize(
    ("topics", "line", "cause"),
    [
        ("- id: aa", 6, "has no topic 'a'. Did you mean 'aa'?"),
        ("- id: a\n- id: a", 3, "The topic 'a' is on line"),
        ("- id: a\n- title: T", 3, "has no id"),
        ("- id: a\n- id: x/y", 3, "cannot hold a /"),
        ("- id: a\n- b", 3, "Start each topic with '- id: '"),
        ("- id: a\n  needs: [bee]\n- id: be", 3, "no topic 'bee'. Did you mean 'be'?"),
        ("- id: a\n  needs: a", 3, "'a' needs itself"),
        ("- id: a\n  needs: b\n- id: b\n  needs: a", 5, "b needs a, which needs b"),
        ("- id: a\n  titel: T", 3, "Did you mean 'title'?"),
        ("- id: a\n  title: Top #1", 3, "cuts this text at the #"),
        ("- id: a\n  title: One: two", 3, "title: 'One: two'"),
        ("- id: a\n  lesson: Read it.", 3, "Start each step with '- say: '"),
        ("- id: a\n  lesson:\n  - example: roc", 4, "says nothing"),
        ("- id: a\n  lesson:\n  - say: So: this", 4, "say: 'So: this'"),
        ('- id: a\n  lesson:\n  - say: "$\\theta$"', 4, "as an escape"),
        ("- id: a\n  lesson:\n  - say: S\n   goal: x", 5, "out of place"),
        ("- id: a\n  lesson:\n  - say: S\n    goal: x > 1", 5, "'goal' needs an example"),
        ("- id: a\n  lesson:\n  - say: S\n    example: {k: 1}", 5, "has no name"),
        ("- id: a\n  lesson:\n  - say: S\n    show: [a]", 5, "inside 'example:'"),
        (
            "- id: a\n  lesson:\n  - say: S\n    example: roc\n    predict: {set: {}, watch: w}",
            6,
            "sets no control",
        ),
        (
            "- id: a\n  lesson:\n  - say: S\n    example: {name: roc\n  - say: T\n    goal: x > 1",
            5,
            "never closed",
        ),
    ],
)
@pytest.mark.parametrize("is_after_cards", [False, True])
def test_a_faulty_topic_is_reported_once_and_costs_no_card(topics, line, cause, is_after_cards):
    text = f"topics:\n{topics}\n"
    deck = read(CARD + text if is_after_cards else text + CARD)
    if is_after_cards:
        line = 4 if "has no topic 'a'" in cause else line + 4
    assert [card.question for card in deck.cards] == ["Q"]
    assert deck.cards[0].topic in ["", *(topic.id for topic in deck.topics)]
    assert [fault.line for fault in deck.faults] == [line]
    assert cause in deck.faults[0].message


def test_a_faulty_step_is_left_out_and_the_others_stay():
    deck = lesson(["say: One", "say: Two #2", "say: So: three", "say: Four"])
    assert [step.say for step in deck.topics[0].lesson] == ["One", "Four"]


def test_no_circle_is_left_in_the_longest_chain_of_needs():
    count = limits.TOPICS
    deck = read(
        "topics:\n"
        + "".join(f"- {{id: t{n}, needs: t{(n + 1) % count}}}\n" for n in range(count + 1))
    )
    assert [topic.id for topic in deck.topics if not topic.needs] == [f"t{count - 1}"]
    circle, limit = deck.faults
    assert "circle" in circle.message
    assert len(circle.message) < 250
    assert "limit of 1,000" in limit.message


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("goal: x > 1", "needs an example"),
        ("example: roc, goal: ''", "goal is empty"),
        ("example: roc, goal: x > 1, choices: [a, b]", "'choices' does not go with the 'goal'"),
        ("example: roc, predict: {watch: w}", "sets no control"),
        ("example: roc, predict: {set: {k: 1}}", "watches no value"),
        ("example: roc, goal: x > 1, where: x > 1", "needs a 'given'"),
        ("example: roc, goal: x > k, given: {k: [1, 2]}, where: k > 2", "never holds"),
        ("answer: A, given: {k: [1, 2]}", "belongs to a problem or a challenge"),
        ("answer: A, example: roc, show: [a]", "Indent it under 'example:'"),
        ("answer: A, points: one", "must be a list"),
        ("answer: A, why: {a: b}", "a reason for each choice"),
    ],
)
def test_a_faulty_card_is_told_the_cause(keys, cause):
    (fault,) = read(f"- {{question: Q, {keys}}}").faults
    assert cause in fault.message


@pytest.mark.parametrize("key", ["topic: [a, b]", "topics: a", "topic: b"])
def test_a_card_that_names_its_topic_wrongly_is_studied_with_none(key):
    deck = read(f"topics: [{{id: a}}]\ncards:\n- question: Q\n  answer: A\n  {key}\n")
    assert [card.topic for card in deck.cards] == [""]
    assert [fault.line for fault in deck.faults] == [5]


@pytest.mark.parametrize("start", ["topics: []\n  - id: a", "topics:\n id: a"])
def test_topics_that_yaml_cannot_get_past_cost_no_card(start):
    deck = read(f"name: N\n{start}\n    title: T\n    lesson:\n      - say: S\n{CARD}")
    assert (deck.name, len(deck.cards)) == ("N", 1)
    assert deck.faults
    assert all(2 <= fault.line <= 6 for fault in deck.faults)
