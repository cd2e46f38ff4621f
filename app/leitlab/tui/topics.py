"""The map: the topics in teaching order, how far each has come, and the ways into it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from textwrap import shorten

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.text import Text
from textual.app import ComposeResult

from leitlab.library import Change, Library, Selection, TopicInfo
from leitlab.study.placement import PlacementTest
from leitlab.study.policies import Learn, Study
from leitlab.study.queue import Day
from leitlab.study.quiz import Quiz
from leitlab.study.session import Policy, Session
from leitlab.study.topics import Course, State, step_reached
from leitlab.text import plural
from leitlab.tui.keys import bind, key_for, offered
from leitlab.tui.page import Page
from leitlab.tui.study import StudyScreen
from leitlab.tui.widgets.blocks import Divider, Spread, button, fault_notice, one_line
from leitlab.tui.widgets.box_chart import BoxChart, known_bar
from leitlab.tui.widgets.row_list import RowList
from leitlab.tui.widgets.sheet import QUIET, Sheet

_MARKS = {
    State.KNOWN: ("●", "green"),
    State.LEARNING: ("◐", "yellow"),
    State.NOT_BEGUN: ("○", QUIET),
}
_BAR, _STATE, _LABEL = 8, 10, 10  # cells
_OPTIONAL = "Its deck is optional: starting on it adds the deck to your daily cards."
_HERE = "◂ you are here"
_AROUND_THE_LIST = 12  # lines: the heading, the chosen topic, the margins and the key bar
_CHART_LINES = range(6, 11)


def _mark(state: State) -> Text:
    return Text.assemble(_MARKS[state], " ")


class TopicList(RowList):
    """A line in the margin joins the chosen topic to what it needs, and to what needs it."""

    KEYS = (
        bind("topics.down", "move(1)", in_palette=False),
        bind("topics.up", "move(-1)", in_palette=False),
        bind("topics.page-down", "turn(1)", in_palette=False),
        bind("topics.page-up", "turn(-1)", in_palette=False),
    )

    _rows: Sequence[TopicInfo | None] = ()  # None is the line on which another part begins
    _parts: Sequence[str] = ()  # the part that each row is in
    _joined: Sequence[int] = ()

    @property
    def chosen(self) -> TopicInfo | None:
        return self._rows[self.index] if self._rows else None

    def show_topics(self, course: Course, deck_names: dict[str, str], unchosen: set[str]) -> None:
        self._course, self._here, topics = course, course.here(), course.topics
        self._deck_names = deck_names if len({topic.deck for topic in topics}) > 1 else {}
        self._title_width = max((cell_len(one_line(topic.title)) for topic in topics), default=0)
        taken = [topic for topic in topics if topic.deck not in unchosen]
        core = max((place + 1 for place, topic in enumerate(taken) if not topic.extra), default=0)
        parts = {
            "The core path": taken[:core],
            "Extras": taken[core:],
            "Optional decks": [topic for topic in topics if topic.deck in unchosen],
        }
        chosen = self.chosen or self._here
        rows = [(row, name) for name, part in parts.items() if part for row in (None, *part)][1:]
        self._rows, self._parts = [row for row, _ in rows], [name for _, name in rows]
        keys = [topic and topic.key for topic in self._rows]
        self.styles.max_height = len(keys) + 1
        self.index = keys.index(chosen.key) if chosen and chosen.key in keys else 0
        self.show_rows(len(keys), self.index)

    def action_move(self, rows: int) -> None:
        if 0 <= self.index + rows < self.count and self._rows[self.index + rows] is None:
            rows += 1 if rows > 0 else -1
        super().action_move(rows)
        chosen = self.chosen
        self._joined = [
            index
            for index, topic in enumerate(self._rows)
            if topic and chosen
            if topic is chosen or topic.key in chosen.needs or chosen.key in topic.needs
        ]

    def heading(self) -> Spread:
        key = Text.assemble(("■", "green"), " known  ", ("□", "yellow"), " seen", style=QUIET)
        part = "".join(self._parts[self.scroll_offset.y :][:1])
        return Spread(Text(f"   {part}", QUIET), key)

    def row(self, index: int) -> RenderableType:
        line, topic = Text.assemble((self._margin(index), "blue")), self._rows[index]
        if topic is None:
            return line.append(self._parts[index], QUIET)
        progress = self._course.progress(topic.key)
        line += _mark(progress.state)
        title = one_line(topic.title)
        line.append(title, "bold blue" if index == self.index else "")
        line.append(" " * (self._title_width - cell_len(title) + 2))
        if topic is self._here:
            line.truncate(
                max(1, self.column_width - _BAR - _STATE - len(_HERE) - 1), overflow="ellipsis"
            )
            line.append(_HERE, "bold green")
        else:
            name = one_line(self._deck_names.get(topic.deck, ""))
            room = self.column_width - _BAR - _STATE - line.cell_len - 2
            words = shorten(name, max(room, 1), placeholder="").removesuffix(" and")
            line.append(words or name, QUIET)
        line.rstrip()
        state = (f"{progress.state:<{_STATE}}", _MARKS[progress.state][1])
        bar = known_bar(progress.known, progress.seen, sum(progress.boxes), _BAR)
        return Spread(line, Text.assemble(state, bar))

    def _margin(self, index: int) -> str:
        first, last = self._joined[0], self._joined[-1]
        if index not in self._joined:
            return "│  " if first < index < last else "   "
        corner = " " if first == last else "╭" if index == first else "╰" if index == last else "├"
        return f"{corner}{'▸' if index == self.index else '─'} "


class MapScreen(Page):
    HELP = """
    New cards come a topic at a time, from the top, each topic after its lesson. You can go anywhere
    from here. The line in the margin joins the chosen topic to those that it builds on, above, and
    those that build on it, below.

    A topic is *known* once you have seen all its cards, and four in five are in box 3 or higher.
    If you know it already, test out: answer a few questions, and its cards start in box 3.
    """
    DEFAULT_CSS = """
    MapScreen { align-vertical: middle; }
    MapScreen #heading { height: 3; }
    MapScreen #topic { height: 7; }
    MapScreen #chart { display: none; }
    """
    KEYS = (
        bind("topics.open", "open"),
        bind("topics.learn", "learn"),
        bind("topics.study", "study"),
        bind("topics.quiz", "quiz"),
        bind("topics.test-out", "test_out"),
        bind("topics.skip", "skip"),
        bind("topics.undo", "undo"),
    )

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self._course = Course(library)
        self._heading, self._list = Sheet(id="heading"), TopicList()
        self._details, self._chart = Sheet(id="topic"), Sheet(id="chart")
        self._changes: list[Change] = []

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._list, self._details, self._chart)

    def on_mount(self) -> None:
        self._show_course()

    def on_resize(self) -> None:
        self._show_topic()

    def on_row_list_moved(self) -> None:
        self._show_topic()

    def on_row_list_opened(self) -> None:
        self.action_open()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        topic, course = self._list.chosen, self._course
        possible: dict[str, Callable[[], object]] = {
            "open": lambda: topic,
            "learn": lambda: topic and topic.steps,
            "study": lambda: topic and any(course.progress(topic.key).boxes),
            "quiz": lambda: topic and any(course.progress(topic.key).boxes),
            "test_out": lambda: topic and course.progress(topic.key).boxes[0],
            "skip": lambda: topic and course.awaits_lesson(topic),
            "undo": lambda: self._changes,
        }
        if action in possible:
            return True if possible[action]() else None
        return super().check_action(action, parameters)

    @property
    def _topic(self) -> TopicInfo:
        assert self._list.chosen is not None  # check_action allows nothing that needs it
        return self._list.chosen

    def _show_course(self) -> None:
        self._course = course = Course(self.library)
        self.faults = self.library.faults()
        states = Counter(course.progress(topic.key).state for topic in course.topics)
        counts = Text("   ").join(_mark(state) + f"{states[state]:,} {state}" for state in _MARKS)
        self._heading.show(fault_notice(self.faults), Spread(Text("The map", "bold blue"), counts))
        names = {deck.id: deck.name for deck in self.library.decks.values()}
        self._list.show_topics(course, names, self.library.unchosen())
        self._show_topic()

    def _show_topic(self) -> None:
        topic, course = self._list.chosen, self._course
        if topic is None:
            self._details.show(Text("There are no topics here."))
            self.show_keys([])
            return
        progress = course.progress(topic.key)
        needed = [course.by_key[key] for key in topic.needs if key in course.by_key]
        following = [other for other in course.topics if topic.key in other.needs]
        self._details.show(
            # A title may tell a story, where the id is the field's own word.
            Divider(one_line(f"{topic.title} ({topic.id})")),
            _Fact("Has", [Text(f"{self._lesson_words(topic)}; {progress.counts}")]),
            _Fact("Needs", self._listed(needed), lines=2),
            _Fact("Leads to", self._listed(following)),
            Text(_OPTIONAL * (topic.deck in self.library.unchosen()), QUIET),
            button(key_for("topics.open"), self._way_in(topic)[0], "open", "green"),
        )
        spare = min(self.size.height - _AROUND_THE_LIST - self._list.count - 1, _CHART_LINES[-1])
        self._chart.display = spare in _CHART_LINES
        if self._chart.display:
            self._chart.styles.height = spare
            self._chart.show(BoxChart(progress.boxes, spare - 1))
        keys = [
            (key_for("topics.undo"), "undo", "undo"),
            (key_for("topics.learn"), "lesson", "learn"),
            (key_for("topics.study"), "study", "study"),
            (key_for("topics.quiz"), "quiz", "quiz"),
            (key_for("topics.test-out"), "test out", "test_out"),
            (key_for("topics.skip"), "skip", "skip"),
        ]
        self.show_keys(offered(self, keys))

    def _lesson_words(self, topic: TopicInfo) -> str:
        if not topic.steps:
            return "no lesson"
        done = self._course.lessons_done.get(topic.key)
        return f"a lesson of {plural(topic.steps, 'step')}" + (f" ({done})" if done else "")

    def _listed(self, topics: Sequence[TopicInfo]) -> list[Text]:
        marked = [_mark(self._course.progress(t.key).state) + one_line(t.title) for t in topics]
        return marked or [Text("no other topic", QUIET)]

    def _opens_lesson(self, topic: TopicInfo) -> bool:
        has_only_a_lesson = topic.steps and not any(self._course.progress(topic.key).boxes)
        return bool(has_only_a_lesson) or self._course.awaits_lesson(topic)

    def _way_in(self, topic: TopicInfo) -> tuple[str, Callable[[], None]]:
        """What the one key does, in words and as an action."""
        if self._opens_lesson(topic):
            step = step_reached(self.library, topic)
            words = f"go on with its lesson, at step {step + 1}" if step else "start its lesson"
            return words, self.action_learn
        today, selection = Day(self.library, self.library.today()), Selection(topics=(topic.key,))
        is_waiting = today.missed(selection) or any(today.beyond_limits(selection))
        if is_waiting or not self.check_action("quiz", ()):
            return "study its cards", self.action_study
        return "take a quiz on it: no card is due", self.action_quiz

    def _start(self, make_policy: Callable[[], Policy]) -> None:
        def start() -> None:
            policy = make_policy()
            self.app.push_screen(StudyScreen(Session(policy)), lambda _: self._after(policy))

        self.presses.once(partial(self.attempt, start))

    def _after(self, policy: Policy) -> None:
        if isinstance(policy, PlacementTest) and policy.placed:
            self._changes.append(policy.placed)
        self._show_course()

    def action_open(self) -> None:
        self._way_in(self._topic)[1]()

    def action_learn(self) -> None:
        self._start(partial(Learn, self.library, self._topic))

    def action_study(self) -> None:
        self._start(partial(Study, self.library, Selection(topics=(self._topic.key,))))

    def action_quiz(self) -> None:
        self._start(partial(Quiz, self.library, Selection(topics=(self._topic.key,))))

    def action_test_out(self) -> None:
        self._start(partial(PlacementTest, self.library, self._topic))

    def action_skip(self) -> None:
        self.presses.once(partial(self.attempt, self._skip))

    def _skip(self) -> None:
        self._changes.append(self.library.finish_lesson(self._topic.key, skipped=True))
        self.say("Skipped the lesson. Its cards will come without it.")
        self._show_course()

    def action_undo(self) -> None:
        self.presses.once(partial(self.attempt, self._undo))

    def _undo(self) -> None:
        self.library.undo(self._changes[-1])
        self._changes.pop()
        self.say("Undone.")
        self._show_course()


@dataclass(frozen=True)
class _Fact:
    label: str
    parts: Sequence[Text]  # none is broken between lines
    lines: int = 1  # at most

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        lines = [Text.assemble((f"{self.label:<{_LABEL}}", QUIET), self.parts[0])]
        for part in self.parts[1:]:
            longer = Text.assemble(lines[-1], "   ", part)
            if longer.cell_len > options.max_width and len(lines) < self.lines:
                lines.append(Text.assemble(" " * _LABEL, part))
            else:
                lines[-1] = longer
        for line in lines:
            line.truncate(options.max_width, overflow="ellipsis")
            yield line
