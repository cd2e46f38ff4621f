"""Aiming a quiz: at the weak cards, at calculations or at one topic, or as an interview."""

from collections.abc import Callable
from functools import partial

from leitlab.library import Library, Selection
from leitlab.study.interview import Interview
from leitlab.study.quiz import Quiz
from leitlab.study.session import Session
from leitlab.study.topics import Course
from leitlab.tui.page import Page
from leitlab.tui.picker import Option, Picker, matching
from leitlab.tui.study import StudyScreen


def aim_picker(library: Library) -> Picker:
    """It stays under the quiz, so that another can follow."""
    quiz, course = partial(Quiz, library), Course(library)
    options = [
        Option("weak", "Weak cards", "Met but not yet known, or missed last time"),
        Option("calculations", "Calculations only", "With fresh numbers"),
        Option("interview", "Mock interview", "Open questions across the topics"),
    ]
    quizzes: dict[str, Callable[[], Quiz]] = {
        "weak": partial(quiz, Selection(), weak=True),
        "calculations": partial(quiz, Selection(), calculations=True),
        "interview": partial(Interview, library, Selection()),
    }
    for topic in sorted(course.topics, key=lambda each: not course.progress(each.key).seen):
        if (progress := course.progress(topic.key)).cards:
            name, deck = topic.key.full_name, library.decks[topic.deck].name
            options.append(Option(name, topic.title, f"{progress.state} · {deck}"))
            quizzes[name] = partial(quiz, Selection(topics=(topic.key,)))

    def start(value: str) -> None:
        start_quiz(picker, quizzes[value]())

    prompt = "Type to narrow the list"
    picker = Picker("A quiz on what?", prompt, partial(matching, options), start)
    return picker


def start_quiz(page: Page, quiz: Quiz, after: Callable[[], None] = lambda: None) -> None:
    """Or says why it has no questions."""
    session = Session(quiz)
    if session.current:
        page.app.push_screen(StudyScreen(session), lambda _: after())
    else:
        page.say(quiz.why_empty)
