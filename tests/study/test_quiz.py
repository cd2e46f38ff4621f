import random
from collections import Counter

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Selection
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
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
