"""A deck's lessons and cards as the learner will see them, read again at each save."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import SegmentLines
from rich.text import Text
from textual.app import ComposeResult

from leitlab.authoring.editor import editor_command
from leitlab.authoring.preview import (
    Preview,
    Stop,
    outline,
    read_preview,
    same_place,
    shown_attempt,
    task_of,
)
from leitlab.cards.media import Media
from leitlab.cards.model import Card, Topic
from leitlab.errors import Fault, LeitlabError
from leitlab.library import Library
from leitlab.library.sources import stamp_of
from leitlab.marking.challenge import Challenge
from leitlab.render.card_text import markdown
from leitlab.render.terminal.palette import DARK, LIGHT, NONE, Palette
from leitlab.scene import Scene
from leitlab.study.lesson import Lesson
from leitlab.study.media import MediaOpener
from leitlab.subjects import opener
from leitlab.text import plural, printable, shortened
from leitlab.tui.editing import edit_deck, hand_over
from leitlab.tui.keys import bind, key_for, offered, pair_for
from leitlab.tui.lesson import LessonScreen
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import Labelled, Progress, Spread, button, one_line
from leitlab.tui.widgets.card_view import Stage, media_shown, ways_deeper
from leitlab.tui.widgets.problem_view import ProblemView, Shown
from leitlab.tui.widgets.sheet import QUIET, Sheet

if TYPE_CHECKING:
    from leitlab.tui.example import ExampleScreen

_POLL = 0.2  # seconds
_CONTEXT = 2  # lines of the file on each side of a fault
_MOST_FAULTS = 20  # of one stop
_AROUND, _LEAST_HEIGHT = 8, 14  # lines of the screen that an example does not get, and its least


@dataclass(frozen=True)
class _Still:
    scene: Scene
    palette: Palette
    height: int

    def __rich_console__(self, _: Console, options: ConsoleOptions) -> RenderResult:
        from leitlab.render.terminal.layout import Renderer  # it loads NumPy

        lines = Renderer(options.max_width, self.height, self.palette).render(self.scene).lines
        yield SegmentLines(lines, new_lines=True)


class PreviewScreen(Page):
    HELP = """
    Each card is shown as its learner will see it, and nothing is recorded. Keep the deck open in
    your editor: when you save, the card in view changes, and any fault shows where it stands.

    A topic lists its steps, and <preview.onward> plays its lesson. On a challenge,
    <preview.example> plays that.
    """
    DEFAULT_CSS = """
    PreviewScreen #heading { height: 3; }
    PreviewScreen #foot { height: 2; }
    """
    KEYS = (
        bind("preview.onward", "onward"),
        bind("preview.next", "step(1)"),
        bind("preview.previous", "step(-1)"),
        bind("preview.first", "go(0)"),
        bind("preview.last", "go(-1)"),
        bind("preview.details", "details"),
        bind("preview.example", "example"),
        bind("preview.media", "open_media"),
        bind("preview.edit", "edit"),
        bind("preview.another", "another"),
        bind("preview.fault", "fault"),
    )

    def __init__(self, path: Path, library: Library) -> None:
        super().__init__()
        self._library = library
        self._path, self._stamp = path, ""
        self.picture_folder = path.parent
        self._reading = False
        self._sound: set[str] = set()  # so that a save need not wait for every goal to be solved
        self._preview = Preview(path.stem, ())
        self._index = self._seed = 0
        # Where the user last went. A save that breaks the whole file must not lose it.
        self._bookmark: tuple[Sequence[Stop], int] = (), 0
        self._stage = Stage.QUESTION
        self._example: Mapping[str, str] | None = None
        self._challenge: Challenge | None = None
        self._player: LessonScreen | None = None
        self._playground: ExampleScreen | None = None
        self._media = MediaOpener()
        self._heading, self._view, self._foot = Sheet(id="heading"), ProblemView(), Sheet(id="foot")
        self._view.can_focus = True

    def compose(self) -> ComposeResult:
        yield from (self._heading, self._view, self._foot)

    def on_mount(self) -> None:
        self._view.show(Text(printable(f"Reading {self._path.name} ..."), QUIET))
        self.show_keys([])
        self.look_at_file()
        self.set_interval(_POLL, self.look_at_file)

    def look_at_file(self) -> None:
        if not self._reading and (stamp := stamp_of(self._path)) != self._stamp:
            self._stamp, self._reading = stamp, True
            self.run_worker(self._read())

    async def _read(self) -> None:
        self._preview = await asyncio.to_thread(read_preview, self._path, self._sound)
        self._reading = False
        self._index = same_place(*self._bookmark, self._preview.stops)
        if not self._bookmark[0]:
            self._bookmark = self._preview.stops, self._index
        top = self._view.top
        self._show()
        self._view.move_to(top)
        if self._player and self._player.is_attached:
            _follow(self._player, self._lesson(), self._stop.faults)
        elif self._playground and self._playground.is_attached and self._example:
            self._playground.follow(self._example, self._path.parent)

    @property
    def _stop(self) -> Stop:
        return self._preview.stops[self._index] if self._preview.stops else Stop(1, None)

    def _lesson(self) -> Lesson | None:
        """What there is to play here: a topic's lesson, or a challenge as a lesson of one step."""
        if (topic := self._stop.topic) and topic.lesson:
            return Lesson(topic.title, topic.lesson, self._path.parent)
        if not self._challenge:
            return None
        lesson = Lesson(self._preview.name, (), self._path.parent)
        lesson.steps = [self._challenge]
        return lesson

    def _play(self, lesson: Lesson) -> None:
        def closed(_: object) -> None:
            self._player = None
            if player.is_done:
                self.action_step(1)

        self._player = player = LessonScreen(lesson)
        self.app.push_screen(player, closed)

    def _media_in_view(self) -> list[Media]:
        return media_shown(self._stop.card, self._stage) if self._stop.card else []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        card = self._stop.card
        possible = {
            **dict.fromkeys(("onward", "step", "go"), self._preview.stops),
            "details": card and card.details,
            "example": self._example,
            "open_media": self._media_in_view(),
            "another": card and (card.kind.is_problem or card.given),
            "fault": self._preview.faults,
        }
        if action in possible:
            return True if possible[action] else None
        return super().check_action(action, parameters)

    def _show(self) -> None:
        preview, card, faults = self._preview, self._stop.card, self._stop.faults
        self._example, self._challenge, self._foot.styles.height = None, None, 2
        self._show_heading()
        self._foot.show()
        if card:
            self._show_card(card, faults)
        elif topic := self._stop.topic:
            self._view.show(*_excerpts(faults, preview.lines), *_topic_blocks(topic))
            label = "play the lesson" if topic.lesson else "go on"
            self._foot.show(button(key_for("preview.onward"), label, "onward"))
        elif example := self._stop.example:
            self._example = example
            self._view.show(*_excerpts(faults, preview.lines), *self._still(example))
            self._foot.show(button(key_for("preview.example"), "play with it", "example"))
        elif faults:
            self._view.show(*_excerpts(faults, preview.lines))
        else:
            self._view.show(Text("This deck has no cards yet. Write one, and save the file."))
        keys = [
            (pair_for("preview.previous", "preview.next"), "cards", "step(1)"),
            (key_for("preview.fault"), "next fault", "fault"),
            (key_for("preview.edit"), "edit", "edit"),
            (key_for("preview.details"), "details", "details"),
            (key_for("preview.example"), "play" if self._challenge else "example", "example"),
            (key_for("preview.media"), "open", "open_media"),
            (key_for("preview.another"), "other numbers", "another"),
        ]
        self.show_keys(offered(self, keys))

    def _still(self, example: Mapping[str, str]) -> list[RenderableType]:
        """The example as it opens, or nothing if a fault keeps it shut."""
        try:
            scene = opener(self._path.parent)(example).scene
        except LeitlabError:
            return []
        palette = NONE if self.app.no_color else DARK if self.app.current_theme.dark else LIGHT
        return [_Still(scene, palette, max(self.size.height - _AROUND, _LEAST_HEIGHT))]

    def _show_heading(self) -> None:
        name, stops, faults, _ = self._preview
        place = f" · {self._index + 1:,} of {len(stops):,} · line {self._stop.line}" * bool(stops)
        state = Text("No faults. Save the file, and this follows.", QUIET)
        if faults:
            found, key = plural(len(faults), "fault"), key_for("preview.fault")
            state = Text(f"! {found} in this deck. Press {key}.", "yellow")
        self._heading.show(
            state,
            Spread(Text(one_line(name), "bold blue"), Text(f"preview{place}", QUIET)),
            Progress(self._index + bool(stops), len(stops)),
        )

    def _show_card(self, card: Card, faults: Sequence[Fault]) -> None:
        stage = min(self._stage, Stage.DETAILS if card.details else Stage.ANSWER)
        foot: list[RenderableType] = [_fault_line(fault) for fault in faults[:2]]
        self._example = card.example
        if not card.is_marked:
            self._view.show_card(card, stage, ways_deeper(card, stage, "preview"))
        else:
            try:
                attempt = shown_attempt(
                    card, self._seed, self._path.parent, answered=stage > Stage.QUESTION
                )
            except LeitlabError as error:
                self._view.show(Text(printable(str(error)), "yellow"))
            else:
                self._example = attempt.problem.example or card.example
                self._challenge = attempt.problem.challenge
                shown = Shown(steps=len(attempt.problem.steps), stage=stage)
                self._view.show_problem(attempt, shown, "preview")
                self._view.move_to(0)
                if attempt.mark:
                    self._view.follow("verdict")
                else:
                    foot.append(Text(printable(task_of(card) or attempt.prompt), QUIET))
        label = "show the answer" if stage is Stage.QUESTION else "next card"
        self._foot.show(*foot, button(key_for("preview.onward"), label, "onward"))
        self._foot.styles.height = len(self._foot.lines) + 1

    def action_go(self, index: int) -> None:
        self._index = index % len(self._preview.stops)
        self._bookmark = self._preview.stops, self._index
        self._media.forget()
        self._view.move_to(0)
        self._show()

    def action_step(self, by: int) -> None:
        self.action_go(self._index + by)

    def action_onward(self) -> None:
        if self._stop.card and self._stage is Stage.QUESTION:
            self._stage = Stage.ANSWER
            self._show()
        elif self._stop.topic and (lesson := self._lesson()):
            self._stage = Stage.QUESTION
            self._play(lesson)
        else:
            self._stage = Stage.QUESTION
            self.action_step(1)

    def action_fault(self) -> None:
        faulty = [at for at, stop in enumerate(self._preview.stops) if stop.faults]
        self.action_go(next((at for at in faulty if at > self._index), faulty[0]))

    def action_details(self) -> None:
        self._stage = Stage.ANSWER if self._stage is Stage.DETAILS else Stage.DETAILS
        self._show()

    def action_another(self) -> None:
        self._seed += 1
        self._show()

    def action_example(self) -> None:
        from leitlab.tui.example import card_example  # it loads NumPy

        if lesson := self._lesson():
            self._play(lesson)
        else:
            self._playground = card_example(self._example or {}, self._path.parent)
            self.app.push_screen(self._playground)

    def action_edit(self) -> None:
        self.presses.once(self._edit)

    def _edit(self) -> None:
        stop = self._stop
        line = stop.faults[0].line if stop.faults else stop.line
        held = (deck.id for deck in self._library.decks.values() if Path(deck.path) == self._path)
        try:
            if deck_id := next(held, None):
                self._path = edit_deck(self, self._library, deck_id, line)
            else:
                hand_over(self, editor_command(self._path, line))
        except LeitlabError as error:
            self.say_failure(error)
        self.look_at_file()

    def action_open_media(self) -> None:
        open_next = partial(self._media.open_next, self._media_in_view(), self._path.parent)
        self.presses.once(partial(self.say_outcome, open_next))


def _follow(player: LessonScreen, saved: Lesson | None, faults: Sequence[Fault]) -> None:
    """Shows the same step of the lesson as it was saved. If there is none, the old one stays."""
    playing, note = player.lesson, _fault_line(faults[0]).plain if faults else ""
    if saved:
        playing.title, playing.steps[:] = saved.title, saved.steps
        playing.turn(0)  # it may be shorter now
    elif not faults:
        note = "! The file no longer has this, or cannot be read. Go back to see."
    player.view.ask(playing.step, playing.folder, note)
    player.show_heading()


def _topic_blocks(topic: Topic) -> list[RenderableType]:
    blocks: list[RenderableType] = [Text(one_line(topic.title), "bold")]
    blocks += [Text(one_line(" · ".join(outline(topic))), QUIET), ""]
    for number, step in enumerate(topic.lesson, 1):
        blocks.append(Labelled(Text.assemble((f"{number:>2}  ", "bold blue")), markdown(step.say)))
        if task := task_of(step):
            blocks.append(Labelled(Text("    "), Text(one_line(task), QUIET)))
    return blocks


def _fault_line(fault: Fault) -> Text:
    return Text(printable(f"! Line {fault.line}: {fault.message}"), "yellow")


def _excerpts(faults: Sequence[Fault], lines: Sequence[str]) -> list[RenderableType]:
    blocks: list[RenderableType] = []
    for fault in faults[:_MOST_FAULTS]:
        blocks += [_fault_line(fault), ""]
        first = max(1, fault.line - _CONTEXT)
        for number, line in enumerate(lines[first - 1 : fault.line + _CONTEXT], first):
            mark, style = ("▶", "bold") if number == fault.line else (" ", QUIET)
            blocks.append(Text(printable(f"{mark} {number:>4} │ {shortened(line)}"), style))
        blocks.append("")
    return blocks
