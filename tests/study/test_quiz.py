import json
import random
from collections import Counter

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Selection, TopicId
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
from tests.study.test_exam_date import COURSE
from tests.world import numbered

DOUBLE = "- question: Double {n}\n  problem: {given: {n: {from: 1, to: 9999}}, answer: 2 * n}\n"


def problems(session):
    return [attempt.problem for _, attempt in session.attempts_ahead()]


def quiz(world, count=10, seed=0, lean=True, **selection):
    return Session(Quiz(world.open(), Selection(**selection), count, lean), random.Random(seed))


def take(quiz, grade):
    asked = []
    while quiz.current:
        asked.append((quiz.attempt.problem if quiz.attempt else quiz.current.card).question)
        quiz.answer(grade)
    return asked


def test_only_a_miss_on_a_boxed_card_moves_it(world):
    world.write("old", numbered(1, "old"))
    world.study(grade=Grade.EASY)
    world.write("new", numbered(1, "new"))
    world.wait(days=9)
    take(quiz(world), Grade.EASY)
    assert world.boxes() == {"old0": 3, "new0": 0}
    take(quiz(world), Grade.MISSED)
    world.rebuild()
    assert world.boxes() == {"old0": 2, "new0": 0}


def test_weak_cards_are_asked_more_often(world):
    world.configure("new_per_day: 100")
    world.write("strong", numbered(20, "s"))
    for _ in range(4):
        world.study(grade=Grade.EASY)
        world.wait(days=600)
    world.write("weak", numbered(20, "w"))
    world.study("weak", grade=Grade.HARD)
    library = world.open()
    quizzes = (Session(Quiz(library, Selection(), 5), random.Random(seed)) for seed in range(200))
    asked = Counter(problem.question for each in quizzes for problem in problems(each))
    strong = sum(times for question, times in asked.items() if question[0] == "s")
    assert 50 < strong < 200
    assert min(asked[f"w{n}"] for n in range(20)) > 15


def test_siblings_and_suspended_cards_are_left_out(world):
    world.write("a", numbered(1) + "- cloze: '{{c1::x}} {{c2::y}} {{c3::z}}'\n")
    world.open().suspend(world.item("q0"))
    drawn = [[p.answer for p in problems(quiz(world, seed=seed))] for seed in range(20)]
    assert {tuple(answers) for answers in drawn} == {("x",), ("y",), ("z",)}


def test_only_problems_recur_and_with_fresh_numbers(world):
    world.write("a", numbered(2) + DOUBLE)
    made = quiz(world, 6)
    listed = [problem.question for problem in problems(made)]
    assert len(set(listed)) == 6
    assert take(made, Grade.GOOD) == listed


def test_a_retry_is_practice_with_fresh_numbers(world):
    world.write("a", DOUBLE)
    world.study(grade=Grade.EASY)
    world.wait(days=1)
    first = quiz(world, 1)
    asked = take(first, Grade.MISSED)
    world.wait(days=1)
    first.go_on()
    assert take(first, Grade.MISSED) != asked
    assert first.ending().headline == "Practice: 0 of 1 (0%)"
    assert world.boxes() == {"Double {n}": 2}
    assert len(quiz(world).ending().earlier) == 1


def test_scores_go_by_topic_follow_undo_and_are_kept(world):
    world.write("a", numbered(2, tags="[trees, x]") + numbered(1, "plain"))
    made = quiz(world)
    while made.current:
        made.answer(Grade.MISSED if made.current.card.question == "q0" else Grade.HARD)
    assert made.ending().topics == [("trees", 1, 2), ("a", 1, 1)]
    assert made.ending().earlier == []
    world.rebuild()
    assert [score[1:] for score in quiz(world).ending().earlier] == [("All decks", 2, 3)]
    while made.undo():
        pass
    assert quiz(world).ending().earlier == []


def test_a_problem_that_cannot_be_drawn_is_skipped_with_a_note(world, monkeypatch):
    def unlucky(card, rng):  # the reader's trial draws let such a card through only by chance
        raise LeitlabError("No numbers were found.")

    monkeypatch.setattr("leitlab.marking.own.draw_own", unlucky)
    world.write("a", DOUBLE + numbered(1))
    for made in (quiz(world), world.session()):
        assert take(made, Grade.GOOD) == ["q0"]
        assert [fault.line for fault in made.skipped] == [1]


def asked(made):
    return {item.card.question.rstrip("0123456789") for item, _ in made.attempts_ahead()}


def test_a_quiz_keeps_to_the_topics_that_were_met_unless_seeded_or_aimed(world):
    world.write("a", COURSE + numbered(1, "loose"))
    world.write("b", numbered(1, "b"))
    everything = asked(quiz(world, 99))
    assert {"first", "second", "loose", "b"} < everything
    world.open().answer(world.item("b0"), Grade.GOOD)
    assert asked(quiz(world, 99)) == {"loose", "b"}
    assert "second" in asked(quiz(world, 99, decks=("a",)))
    world.open().answer(world.item("first0"), Grade.GOOD)
    assert asked(quiz(world, 99)) == {"first", "loose", "b"}
    assert len(asked(quiz(world, 99, lean=False))) == len(everything)
    assert asked(quiz(world, 99, topics=(TopicId("a", "second"),))) == {"second"}


def test_a_quiz_can_be_aimed_at_weak_cards_or_calculations(world, leitlab):
    world.write("a", numbered(5) + DOUBLE)
    assert "no weak cards" in leitlab("quiz", "--weak").stderr
    library = world.open()
    for question, grade in (("q0", Grade.EASY), ("q1", Grade.GOOD), ("q2", Grade.MISSED)):
        library.answer(world.item(question), grade)
    library.place({world.item("q3").key: (9, library.today())})
    library.answer(world.item("q3"), Grade.MISSED)
    weak = json.loads(leitlab("quiz", "--weak", "--json").stdout)
    assert sorted(each["question"] for each in weak) == ["q1", "q2", "q3"]
    sums = json.loads(leitlab("quiz", "--calculations", "--json").stdout)
    assert [each["kind"] for each in sums] == ["own"] * 10


def test_scores_go_by_a_decks_own_topics_where_it_has_them(world):
    world.write("a", COURSE + "  tags: [x]\n" + numbered(1, "loose", tags="[x]"))
    made = quiz(world, 99)
    take(made, Grade.GOOD)
    assert made.ending().topics == [("Aside", 1, 1), ("First", 4, 4), ("Second", 4, 4), ("x", 1, 1)]
