"""A lesson's steps, and the learner's place among them. The screen and --plain both drive this."""

from collections.abc import Sequence
from pathlib import Path

from leitlab.cards.model import Card, LessonStep
from leitlab.library import Library, TopicInfo
from leitlab.marking.challenge import Challenge, as_written
from leitlab.render.card_text import with_macros
from leitlab.study.topics import keep_step, step_reached
from leitlab.subjects import opener


class Lesson:
    """It keeps nothing, as in a preview. A step that only tells is a challenge with no task."""

    def __init__(self, title: str, steps: Sequence[LessonStep], folder: Path) -> None:
        self.title, self.folder, self.at = title, folder, 0
        self.steps = [as_written(_with_macros(step), opener(folder)) for step in steps]

    @property
    def step(self) -> Challenge:
        return self.steps[self.at]

    @property
    def is_at_end(self) -> bool:
        return self.at == len(self.steps) - 1

    def turn(self, by: int) -> None:
        self.at = min(max(self.at + by, 0), len(self.steps) - 1)

    def keep_place(self) -> None:
        """For the next time."""

    def finish(self, skipped: bool = False) -> None:
        self.at = 0


def _with_macros(step: LessonStep) -> LessonStep:
    """Its two texts share their LaTeX macros, as a card's do."""
    card = with_macros(Card("", "", step.line, step.say, step.why))
    return step._replace(say=card.question, why=card.answer)


class TopicLesson(Lesson):
    """It resumes where it was left, and its end goes in the log."""

    def __init__(self, library: Library, topic: TopicInfo) -> None:
        folder = Path(library.decks[topic.deck].path).parent
        super().__init__(topic.title, library.lesson(topic.key), folder)
        self._library, self._topic = library, topic
        self.turn(step_reached(library, topic))

    def keep_place(self) -> None:
        keep_step(self._library, self._topic, self.at)

    def finish(self, skipped: bool = False) -> None:
        key = self._topic.key
        if self._library.lessons_done([key]).get(key) != "finished":  # or the log would only grow
            self._library.finish_lesson(key, skipped)
        super().finish()
        self.keep_place()
