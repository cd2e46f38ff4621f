import random
from contextlib import closing

import pytest

from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from leitlab.library import Selection, TopicId, TopicInfo
from leitlab.library.topics import teaching_order
from leitlab.study.overview import overview
from leitlab.study.policies import Exam, Learn, Study
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
from leitlab.study.topics import Course, find_topic
from tests.world import World, course, numbered


def order(world):
    return [topic.id for topic in Course(world.open()).topics]


def go_through(session, most=1000):
    """The lessons, in capitals, and the questions."""
    met = []
    while (session.lesson or session.current) and len(met) < most:
        if session.lesson:
            met.append(session.lesson.id.upper())
            session.library.finish_lesson(session.lesson.key)
            session.leave_lesson()
        else:
            met.append(session.current.card.question)
            session.answer(Grade.GOOD)
    return met


def test_the_decks_core_paths_take_turns_and_extras_follow(world):
    world.write("a", course("a1", "ax, extra: true", "a2", "a3"))
    world.write("b", course("bx, extra: true", "b1"))
    assert order(world) == ["a1", "b1", "a2", "a3", "ax", "bx"]


def test_what_a_topic_needs_comes_first_even_from_another_deck_or_the_extras(world):
    world.write("a", course("a1, needs: [b/b2, ax]", "a2", "ax, extra: true"))
    world.write("b", course("b1", "b2, needs: [b1]"))
    assert order(world) == ["ax", "b1", "b2", "a1", "a2"]


def test_a_deck_that_builds_on_another_waits_and_holds_no_third_deck_back(world):
    world.write("a", course("a1", "a2", "a3", "a4"))
    world.write("b", course("b1, needs: [c/c3]", "b2"))
    world.write("c", course("c1", "c2, needs: [c1]", "c3, needs: [c2]"))
    assert order(world) == ["a1", "c1", "a2", "c2", "a3", "c3", "a4", "b1", "b2"]


def test_the_order_follows_an_edit_or_removal_of_another_deck(world):
    world.write("a", course("a1", "a2"))
    world.write("b", course("b1"))
    assert order(world) == ["a1", "b1", "a2"]
    world.write("b", course("b1, needs: [a/a2]", "b2"))
    assert order(world) == ["a1", "a2", "b1", "b2"]
    world.remove("a")
    assert order(world) == ["b1", "b2"]


def test_any_needs_give_each_topic_once_and_those_without_a_circle_are_kept():
    rng = random.Random(0)
    for trial in range(300):
        keys = [TopicId(rng.choice("abc"), str(n)) for n in range(12)]
        has_circles = trial % 2
        topics = []
        for n, key in enumerate(keys):
            pool = [*(keys if has_circles else keys[:n]), TopicId("gone", "x")]
            needs = tuple(rng.choices(pool, k=rng.randrange(4)))
            topics.append(TopicInfo(*key, "", needs, rng.random() < 0.3, 1, 1))
        rng.shuffle(topics)
        ordered = teaching_order(topics)
        assert sorted(ordered) == sorted(topics)
        place = {topic.key: n for n, topic in enumerate(ordered)}
        assert has_circles or all(
            place.get(need, -1) < place[topic.key] for topic in topics for need in topic.needs
        )


def test_a_long_chain_of_needs_is_ordered():
    topics = [
        TopicInfo("a", str(n), "", (TopicId("a", str(n + 1)),), False, 1, 1) for n in range(5000)
    ]
    assert teaching_order(topics) == topics[::-1]


def test_circles_and_missing_needs_block_no_card(world):
    world.write("a", course("p, needs: [q]", "q, needs: [p]", "r, needs: [gone/x]", cards=1))
    assert sorted(world.study()) == ["p 0", "q 0", "r 0"]


def test_new_cards_come_a_topic_at_a_time_after_its_lesson_and_reviews_mixed(world):
    world.write("a", course("p") + "- {question: loose, answer: x}\n")
    world.write("b", course("q"))
    assert go_through(world.session()) == ["P", "p 0", "p 1", "Q", "q 0", "q 1", "loose"]
    world.wait(days=2)
    assert [question[-1] for question in go_through(world.session())] == list("0011e")


def test_a_deck_without_topics_keeps_the_turns_that_it_had(world):
    def turns_of_mine():
        session = world.session()
        asked = []
        while session.current:
            asked.append(session.current.deck_id == "mine")
            session.answer(Grade.GOOD)
        while session.undo():
            pass
        return asked

    world.write("mine", numbered(30))
    world.write("a", numbered(30, "a"))
    world.write("z", numbered(30, "z"))
    before = turns_of_mine()
    world.write("a", course("p", "q", cards=15))
    world.write("z", course("r", "s", cards=15))
    assert turns_of_mine() == before == [False, True, False] * 6 + [False, True]


def test_a_day_holds_three_lessons_and_its_count_stays_true_at_every_step(world):
    world.write("a", course(*"pqrst"))
    met = []
    for new_left, lessons_left in zip(
        (6, 6, 5, 4, 4, 3, 2, 2, 1, 0), (3, 2, 2, 2, 1, 1, 1, 0, 0, 0), strict=True
    ):
        today = overview(world.open())
        assert (today.new, len(today.lessons)) == (new_left, lessons_left)
        step = go_through(world.session(), most=1)
        assert today.starts_with_lesson == "".join(step).isupper()
        met += step
    assert met == ["P", "p 0", "p 1", "Q", "q 0", "q 1", "R", "r 0", "r 1"]
    assert today.comeback == "Come back tomorrow, for 4 new cards."
    session = world.session()
    session.go_on()
    assert go_through(session, most=2) == ["S", "s 0"]


def test_more_lessons_come_with_a_raised_limit_or_when_the_topics_are_named(world):
    world.write("a", course(*"pqrst"))
    library = world.open()
    named = Selection(topics=tuple(topic.key for topic in library.topics()))
    assert Session(Study(library, named)).left == 10
    world.configure("new_per_day: 100")
    assert world.session().left == 10


def test_topics_without_lessons_are_not_held_back(world):
    world.write("a", course(*"pqrst", steps=0))
    assert len(go_through(world.session())) == 10


def test_topics_begun_before_they_had_lessons_bring_none(world):
    world.write("a", "".join(f"- {{question: {name} 0, answer: x}}\n" for name in "pqrs"))
    world.study()
    world.wait(days=1)
    world.write("a", course(*"pqrst"))
    assert go_through(world.session()) == ["p 1", "q 1", "r 1", "s 1", "T", "t 0", "t 1"]


def test_a_lesson_that_was_left_comes_again_and_one_that_was_skipped_does_not(world):
    world.write("a", course("p"))
    assert world.session().lesson.id == world.session().lesson.id == "p"
    world.open().finish_lesson(TopicId("a", "p"), skipped=True)
    assert go_through(world.session()) == ["p 0", "p 1"]


def test_a_topic_that_is_only_a_lesson_comes_with_the_next(world):
    welcome = "topics:\n- {id: hello, title: Hello, lesson: [{say: Hi.}]}\n"
    world.write("a", course("p", "q", cards=1).replace("topics:\n", welcome))
    assert [topic.id for topic in overview(world.open()).lessons] == ["hello", "p", "q"]
    assert go_through(world.session()) == ["HELLO", "P", "p 0", "Q", "q 0"]


def test_an_exam_gives_lessons_and_cramming_and_quizzes_do_not(world):
    world.write("a", course("p"))
    library = world.open()
    assert Session(Exam(library, Selection(), library.today() + 1)).lesson.id == "p"
    assert Session(Quiz(library, Selection())).lesson is None
    assert world.session(cram=True).lesson is None


def test_learning_a_topic_gives_its_lesson_again_and_its_cards_beyond_the_limit(world):
    world.configure("new_per_day: 1")
    world.write("a", course("p", "q", cards=3))
    assert go_through(world.session()) == ["P", "p 0"]
    library = world.open()
    assert Course(library).next_lesson().id == "q"
    assert go_through(Session(Learn(library, find_topic(library, "p")))) == ["P", "p 1", "p 2"]


def test_a_topic_goes_from_not_begun_through_learning_to_known_and_back(world):
    def progress():
        return Course(world.open()).progress(TopicId("a", "p"))[:4]

    world.write("a", course("p"))
    assert progress() == ("not begun", 2, 0, 0)
    go_through(world.session(), most=1)
    assert progress() == ("learning", 2, 0, 0)
    world.study()
    assert progress() == ("learning", 2, 2, 0)
    world.wait(days=2)
    world.study()
    assert progress() == ("known", 2, 2, 2)
    world.wait(days=4)
    world.session().answer(Grade.MISSED)
    assert progress() == ("learning", 2, 2, 1)


def test_a_card_that_keeps_being_missed_offers_its_lesson_until_it_is_known(world):
    world.write("a", course("p", cards=1))
    session = world.session()
    go_through(session, most=1)
    for _ in range(3):
        assert session.offer is None
        session.answer(Grade.MISSED)
    assert (session.offer.id, session.lesson) == ("p", None)
    assert Session(Quiz(world.open(), Selection())).offer is None
    session.answer(Grade.GOOD)
    offers = []
    for _ in range(4):
        world.wait(days=30)
        offers.append(world.session().offer is not None)
        world.study()
    assert offers == [True, True, True, False]


def test_a_topic_is_found_by_id_deck_or_title_and_a_slip_gets_a_suggestion(world):
    world.write("sub/a", course("recall", "both"))
    world.write("b", course("both"))
    library = world.open()
    for name in ("recall", "Recall", "sub/a/recall", "about  RECALL"):
        assert find_topic(library, name).key == ("sub/a", "recall")
    assert find_topic(library, "both", ["b"]).deck == "b"
    with pytest.raises(LeitlabError, match="b/both, sub/a/both"):
        find_topic(library, "both")
    with pytest.raises(LeitlabError, match="Did you mean 'recall'"):
        find_topic(library, "recal")


def test_a_beginner_meets_what_matters_most_first_and_the_whole_core_in_three_weeks(home):
    met = {}
    with closing(World(home)) as world:
        for day in range(1, 22):
            lessons = [each.lower() for each in go_through(world.session()) if each.isupper()]
            assert len(lessons) <= 3
            met |= dict.fromkeys(lessons, day)
            world.wait(days=1)
        topics = [it for it in Course(world.open()).topics if it.deck != "chance-and-spread"]
    assert max(met["overfitting"], met["auc"]) <= 7 < met["forest"] <= 14
    core = {topic.id for topic in topics if not topic.extra}
    assert set(list(met)[: len(core)]) == core, "no extra comes before a core topic"
    assert len(met) > len(core), "an extra has begun, so the core's cards have been met"
    assert not core & {"gain-ratio", "chi-square", "adding"}


def test_learning_a_topic_keeps_a_new_card_from_the_day_of_its_due_sibling(world):
    world.write("a", "topics: [{id: p}]\ncards: [{topic: p, cloze: '{{c1::x}} {{c2::y}}'}]")
    world.study("a")
    world.wait(days=5)
    library = world.open()
    assert Session(Learn(library, find_topic(library, "p"))).left == 1
