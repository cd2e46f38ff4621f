"""Statistics, in three tabs. A weak topic, or a card that keeps being missed, can be chosen."""

from collections.abc import Mapping
from contextlib import closing
from functools import partial

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult

from leitlab.errors import LeitlabError
from leitlab.library import Item, Library
from leitlab.status import Report
from leitlab.study import statistics_scenes as scenes
from leitlab.study.quiz import Quiz
from leitlab.study.statistics import Statistics, TopicRate, statistics
from leitlab.tui.aim import start_quiz
from leitlab.tui.editing import edit_card
from leitlab.tui.example import card_example
from leitlab.tui.keys import bind, key_for, offered, pair_for
from leitlab.tui.page import Page
from leitlab.tui.pictures import save_picture
from leitlab.tui.widgets.scene_view import SceneView
from leitlab.tui.widgets.sheet import QUIET, Sheet, clickable

_TABS = ("Activity", "Memory", "Missed cards")
_MEMORY, _MISSED = _TABS.index("Memory"), _TABS.index("Missed cards")


class StatsScreen(Page):
    HELP = """
    The calendar and the streak count every answer that was not undone. A **review** is a card's
    first due answer of a day, and it is passed unless it is graded *missed*. Cramming, quizzes,
    repeats and imported answers are not reviews.

    The forecast leaves out suspended cards and paused decks.

    A card with no topic counts under its tags, or else its deck. `<stats.practise>` starts a quiz
    on the chosen weak topic.
    """
    DEFAULT_CSS = """
    StatsScreen { align-horizontal: center; }
    StatsScreen #tabs { height: 1; max-width: 124; }
    StatsScreen SceneView { max-width: 124; }
    """
    KEYS = (
        bind("stats.next", "turn(1)"),
        bind("stats.previous", "turn(-1)"),
        bind("stats.down", "move(1)", in_palette=False),
        bind("stats.up", "move(-1)", in_palette=False),
        bind("stats.practise", "practise"),
        bind("stats.example", "example"),
        bind("stats.edit", "edit"),
        bind("stats.save", "save"),
    )

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library, self.faults = library, library.faults()
        self._tabs = Sheet(id="tabs", column=118)
        self._view = SceneView(point=lambda *_: None, nudge=lambda _, up: self.action_move(-up))
        self._stats: Statistics | None = None
        self._tab = self._chosen = self._weak = 0

    def compose(self) -> ComposeResult:
        yield from (self._tabs, self._view)

    def on_mount(self) -> None:
        self.watch(self.app, "theme", self._show, init=False)
        self._recount()

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def _recount(self, chosen_key: int | None = None) -> None:
        self._stats = None
        self._show()
        self.run_worker(partial(self._count, chosen_key), thread=True, exclusive=True)

    def _count(self, chosen_key: int | None) -> None:
        try:
            with closing(self.library.for_this_thread()) as library:
                self.call_later(self._counted, statistics(library), chosen_key)
        except LeitlabError as error:
            self.call_later(self.say_failure, error)
            self.call_later(self.action_back)

    def _counted(self, stats: Statistics, chosen_key: int | None) -> None:
        keys = [card.item.key for card in stats.missed_cards]
        self._chosen = keys.index(chosen_key) if chosen_key in keys else 0
        self._weak = min(self._weak, max(0, len(stats.weak_topics) - 1))
        self._stats = stats
        self._show()

    @property
    def _card(self) -> Item | None:
        cards = self._stats.missed_cards if self._stats and self._tab == _MISSED else []
        return cards[self._chosen].item if cards else None

    @property
    def _topic(self) -> TopicRate | None:
        topics = self._stats.weak_topics if self._stats and self._tab == _MEMORY else []
        return topics[self._weak] if topics else None

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        card = self._card
        possible = {
            "practise": self._topic,
            "example": card and card.card.example,
            "edit": card,
            "save": self._stats,
        }
        if action in possible:
            return True if possible[action] else None
        return super().check_action(action, parameters)

    def _show(self) -> None:
        if self._stats:
            memory = partial(scenes.memory, chosen=self._weak)
            tabs = scenes.activity, memory, partial(scenes.missed, chosen=self._chosen)
            self._view.scene = tabs[self._tab](self._stats)
        self._view.show(self._tab, None if self._stats else Report("Counting", 0, 1, 0))
        line = Text.assemble(("Statistics  ", "bold blue"), no_wrap=True)
        for tab, name in enumerate(_TABS):
            look = Style.parse("bold reverse blue" if tab == self._tab else QUIET)
            line.append(" ").append(f" {name} ", look + clickable(f"open({tab})"))
        self._tabs.show(line)
        keys = [(pair_for("stats.previous", "stats.next"), "tabs", "turn(1)")]
        if self._card or self._topic or self._view.hidden_lines:
            label = "choose" if self._card or self._topic else "scroll"
            keys.append((pair_for("stats.up", "stats.down"), label, "move(1)"))
        actions = [
            (key_for("stats.practise"), "practise it", "practise"),
            (key_for("stats.example"), "example", "example"),
            (key_for("stats.edit"), "edit", "edit"),
            (key_for("stats.save"), "save a picture", "save"),
        ]
        self.show_keys([*keys, *offered(self, actions)])

    def action_turn(self, step: int) -> None:
        self.action_open((self._tab + step) % len(_TABS))

    def action_open(self, tab: int) -> None:
        self._tab = tab
        self._view.move(-self._view.hidden_lines)
        self._show()

    def action_move(self, step: int) -> None:
        if self._stats and self._card:
            self._chosen = min(max(self._chosen + step, 0), len(self._stats.missed_cards) - 1)
            self._show()
        elif self._stats and self._topic and 0 <= self._weak + step < len(self._stats.weak_topics):
            self._weak += step
            self._show()
        else:
            self._view.move(step)

    def action_practise(self) -> None:
        if topic := self._topic:
            start_quiz(self, Quiz(self.library, topic.selection), self._recount)

    def action_example(self) -> None:
        if item := self._card:
            self.app.push_screen(
                card_example(item.card.example or {}, self.library.folder_of(item))
            )

    def action_edit(self) -> None:
        if item := self._card:
            edit_card(self, self.library, item, self._edited)

    def _edited(self, moved: Mapping[int, int]) -> None:
        item = self._card
        self._recount(moved.get(item.key, item.key) if item else None)

    def action_save(self) -> None:
        if self._stats:
            self.attempt(partial(save_picture, self, scenes.whole(self._stats), "statistics"))
