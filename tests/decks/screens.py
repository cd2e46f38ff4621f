"""What a lesson's step or a card puts before the learner."""

import re
from random import Random

from leitlab.cards.model import LessonStep
from leitlab.marking.challenge import draw_challenge
from leitlab.render.terminal.layout import Renderer
from leitlab.render.terminal.palette import NONE
from leitlab.subjects import draw_problem, open_example


def opened(example, **changes):
    values = {**example, **{key: str(value) for key, value in changes.items()}}
    return open_example(values.pop("name"), values)


def drawn(example, height=13):
    lines = Renderer(76, height, NONE).render(opened(example).scene).lines
    return ["".join(segment.text for segment in line) for line in lines]


def on_screen(source):
    """All that a step or a card puts before the learner, but for its code."""
    example = source.example
    if source.goal or source.predict:
        example = draw_challenge(source, Random(0), opened).example_after
    elif example and getattr(source, "problem", None):
        example = draw_problem(source, Random(0)).example
    if isinstance(source, LessonStep):
        words = [source.say, source.why]
    else:
        words = [source.question, source.answer, source.filled, source.details, source.formula]
        words += [source.why, source.choices, source.points]
    if example:
        view = opened(example)
        words += [*drawn(example), view.scene.try_answer, *(it.label for it in view.controls)]
    return " ".join(" ".join(map(str, words)).split())


def said(source):
    text = source.say if isinstance(source, LessonStep) else source.question
    return " ".join(f"{text} {source.why} {' '.join(source.example.values())}".split())


def used_too_early(deck, topic, taught):
    """The terms on a topic's screens that no step before them, or needed topic, has taught."""
    topics = {each.id: each for each in deck.topics}

    def needed(name):
        own = [need for need in topics[name].needs if need in topics]
        return {each for need in own for each in (need, *needed(need))}

    cards = {card.id: card for card in deck.cards if card.topic == topic}
    screens = [on_screen(source) for source in [*topics[topic].lesson, *cards.values()]]
    early = []
    for term, (teacher, step) in taught.items():
        uses = re.compile(rf"\b(?:{term})", re.IGNORECASE if term.islower() else 0).search
        if teacher == topic:
            assert uses(screens[step - 1]), term
        if teacher not in needed(topic):
            before = screens[: step - 1] if teacher == topic else screens
            early += [(term, screen[:60]) for screen in before if uses(screen)]
    return early
