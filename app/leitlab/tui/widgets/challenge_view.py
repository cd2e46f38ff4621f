"""A sentence over a live picture, and the goal or prediction that the sentence sets, if any."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from threading import Thread

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from leitlab.cards.media import pictures_in
from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Control
from leitlab.marking.challenge import DIRECTIONS, Challenge
from leitlab.marking.challenge_moves import Example, changes, value_of
from leitlab.render.card_text import markdown
from leitlab.text import printable
from leitlab.tui.keys import bind, key_for, offered, pair_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import button
from leitlab.tui.widgets.card_view import CardView, prose
from leitlab.tui.widgets.live_example import LiveExample
from leitlab.tui.widgets.sheet import MARGIN, Sheet

ROOMY = 32  # lines of a window that has some to spare
_GUESS_KEYS = ("challenge.up", "challenge.down", "challenge.same")
_BOLD, _TERM = Style(bold=True), Style(color="yellow", italic=True)
_POLL = 0.01  # seconds


@dataclass(frozen=True)
class _Prominent:
    """All in bold, and so in colour where it was bold already, as a new term is."""

    body: RenderableType

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for text, style, _ in console.render(self.body, options):
            yield Segment(text, style + _TERM if style and style.bold else _BOLD + style)


@lru_cache(maxsize=32)
def _sentence(text: str) -> RenderableType:
    return _Prominent(markdown(text))


class _Words(CardView, can_focus=False):
    LEAST_UNDER_QUESTION = 2  # all that is kept for a verdict and a short reason

    def __init__(self, column: int, on_resize: Callable[[], None]) -> None:
        super().__init__(column=column)
        self._resized = on_resize

    def on_resize(self) -> None:
        self._resized()


class ChallengeView(Widget):
    """A lesson and a card each subclass this, for the foot and for what an answer counts for."""

    DEFAULT_CSS = """
    ChallengeView { height: 1fr; layout: vertical; align-horizontal: center; }
    ChallengeView _Words { height: 7; background: $surface; }
    ChallengeView LiveExample { max-height: 32; }
    ChallengeView #foot { height: 1; }
    """
    KEYS = (
        *(bind(key, f"guess({index})") for index, key in enumerate(_GUESS_KEYS)),
        bind("challenge.show", "show_me"),
        bind("challenge.flip", "flip"),
        bind("challenge.page-down", "read(1)", in_palette=False),
        bind("challenge.page-up", "read(-1)", in_palette=False),
    )

    def __init__(self, page: Page, challenge: Challenge, folder: Path, column: int) -> None:
        """The words and the picture share a `column` of at most that width."""
        super().__init__()
        self.page, self.challenge, self.folder = page, challenge, folder
        self.series: Sequence[Challenge] = ()  # a picture keeps its place through these
        self.live = LiveExample("", {}, folder, self._drawn, keeps_to_folder=True, bare=True)
        self.live.is_awaited = bool(challenge.example)
        self.foot, self._words = Sheet(id="foot", column=column), _Words(column, self._fit)
        for part in (self._words, self.live, self.foot):
            part.styles.max_width = column + 2 * MARGIN
        self._verdict: Text | None = None
        self._note = self._how = ""
        self._reached_at = ""  # the controls at which the goal held, once it has
        self._is_searching = self._shows_before = self._has_painted = False
        self._reserved: tuple[object, int] = None, 0

    def compose(self) -> ComposeResult:
        yield from (self._words, self.live, self.foot)

    def on_mount(self) -> None:
        self.page.set_focus(self.live, scroll_visible=False)
        self.show()
        self.page.after_paint(self._open_first)

    def _open_first(self) -> None:
        """The words are painted before NumPy is loaded for the picture."""
        self._has_painted = True
        if self._verdict is None:
            self.live.load(self.challenge.example, self.folder)

    def ask(self, challenge: Challenge, folder: Path, note: str = "") -> None:
        self.challenge, self.folder, self._note, self._reached_at = challenge, folder, note, ""
        self._verdict, self._is_searching, self._shows_before = None, False, False
        self._words.move_to(0)
        if self._has_painted:
            self.live.load(challenge.example, folder)
        if self.is_mounted:
            self.page.set_focus(self.live, scroll_visible=False)
            self.show()

    @property
    def picture_folder(self) -> Path:
        return self.folder

    @property
    def is_open(self) -> bool:
        """Whether there is a task, and it is still to be done."""
        return bool(self.challenge.goal or self.challenge.predict) and self._verdict is None

    @property
    def wants_a_press(self) -> bool:
        """On the way to a goal, the key that goes on presses a chosen button instead."""
        play = self.live.play
        return self.is_open and not play.locked and isinstance(play.present(), Action)

    def answered(self, answer: str | None) -> None:
        """Called with a guess, or the settings that reached the goal; None if it was shown."""

    def show_foot(self) -> None:
        raise NotImplementedError

    def own_keys(self) -> list[tuple[str, str, str]]:
        raise NotImplementedError

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        predicts = bool(self.challenge.predict)
        return {
            "guess": self.is_open and predicts,
            "show_me": self.is_open and not self._is_searching,
            "flip": predicts and not self.is_open,
            "read": self._words.line_count > self._words.room,
        }.get(action, True)

    def afterword(self) -> list[RenderableType]:
        """What follows the verdict and its reason."""
        return []

    def show(self) -> None:
        self.live.play.locked = self._is_searching or bool(self.check_action("guess", ()))
        news: list[RenderableType] = []
        if self._verdict is not None:
            news = [self._verdict, *([prose(self.challenge.why)] if self.challenge.why else [])]
        elif self.is_open:
            news = [self._prompt()]
        if self._note:
            news.append(Text(self._note, "yellow"))
        rest = [] if self.is_open else self.afterword()
        self._words.show_under(
            _sentence(self.challenge.text), *([""] if news else []), *news, *rest
        )
        self._fit()
        if self._note or not self.is_open:
            for block in reversed(news):  # as much of the news as fits, from its start
                self._words.scroll_to_block(block, alone=True)
        self.show_foot()
        self._show_keys()

    def remind(self) -> None:
        """For one who tries to go on too soon."""
        lead = "Have a guess first." if self.challenge.predict else "Not there yet."
        self._note = f"{lead} If you are stuck, {key_for('challenge.show')} shows you."
        self.show()

    def _prompt(self) -> RenderableType:
        if self.challenge.predict:
            return Text("    ").join(
                button(key_for(key), DIRECTIONS[index], f"guess({index})")
                for index, key in enumerate(_GUESS_KEYS)
            )
        if self._is_searching:
            return Text("Looking for a way…", "blue")
        return Text.assemble(("☐ Your turn.", "bold blue"), f" {self._how}")

    def _how_to_move(self) -> str:
        controls = self.live.play.controls
        if all(isinstance(control, Action) for control in controls):
            return "Each button shows its key." if controls else ""
        move = pair_for("example.less", "example.more")
        choose = pair_for("example.previous", "example.next")
        if len(controls) > 1:
            return f"{choose} chooses a control, and {move} moves it."
        return f"Move the control with {move}. This ticks when you get there."

    def _fit(self) -> None:
        """Gives the words the same lines before and after an answer, and at every step."""
        words, height = self._words, self.page.size.height
        if not words.size.width:
            return
        is_roomy = height >= ROOMY
        series = (self.series if is_roomy else self._same_picture()) or [self.challenge]
        if self._reserved[0] != (key := (words.column_width, is_roomy, tuple(series))):
            self._reserved = key, max(self._lines_for(each, is_roomy) for each in series)
        whole = max(height - (10 if is_roomy else 6), 1)  # less the heading, the foot and the keys
        most = max(height // 4, 5) if self.challenge.example else whole
        if words.size.height != (wanted := min(self._reserved[1], most) + 2):
            words.styles.height = wanted

    def _same_picture(self) -> list[Challenge]:
        """The steps around this one that show its picture: all that a small window allows for."""
        runs = (list(steps) for _, steps in groupby(self.series, _picture_of))
        return next((run for run in runs if self.challenge in run), [])

    def _lines_for(self, challenge: Challenge, is_roomy: bool) -> int:
        def lines(*blocks: RenderableType) -> int:
            return sum(len(self._words.draw(block)) for block in blocks)

        if pictures_in(challenge.text) or pictures_in(challenge.why):
            return self.page.size.height
        text = lines(_sentence(challenge.text))
        if not (challenge.goal or challenge.predict):
            return text
        air = 1 + lines(*self.afterword()) if is_roomy else 0
        return text + 1 + max(lines(prose(challenge.why)), 1) + air

    def _show_keys(self) -> None:
        keys = [key for key in self.live.bar_keys() if key[2] not in ("save", "open")]
        later = [key for key in keys if key[2] in ("reset", "step(1, True)")]
        mine = (
            (pair_for("challenge.page-up", "challenge.page-down"), "read", "read(1)"),
            (key_for("challenge.flip"), "after" if self._shows_before else "before", "flip"),
            (key_for("challenge.show"), "show me", "show_me"),
        )
        first = [key for key in keys if key not in later]
        self.page.show_keys([*first, *offered(self, mine), *self.own_keys(), *later])

    def _drawn(self) -> None:
        if not self.display:
            return
        challenge, play = self.challenge, self.live.play
        if self.is_open and challenge.goal and play.is_settled and not self._is_searching:
            self._trying(self._look_for_goal)
            if self._how != (how := self._how_to_move()):
                self._how = how
                self.show()
        elif self._reached_at and play.is_settled:
            self._trying(self._follow_goal)
        self._show_keys()

    def _look_for_goal(self) -> None:
        view = self.live.play.view
        if self.challenge.holds(view.scene):
            settings = changes(self.challenge.example, self.live.play.values)
            self._reached_at = _where(view.controls, self.challenge.example, self.live.play.values)
            self._settle(settings, _verdict("✓", "green", "You did it."))

    def _follow_goal(self) -> None:
        """The tick stays if the learner goes past the goal, but must not belie the picture."""
        is_past = not self.challenge.holds(self.live.play.view.scene)
        since = f"That was {self._reached_at}, and you have moved on since." * is_past
        if self._verdict != (verdict := _verdict("✓", "green", "You did it.", since)):
            self._verdict = verdict
            self.show()

    def _trying(self, work: Callable[[], None]) -> None:
        """A faulty step says what is wrong with it, and can be left."""
        try:
            work()
        except LeitlabError as error:
            self._settle(None, _verdict("!", "yellow", "This cannot be checked.", str(error)))

    def _settle(self, answer: str | None, verdict: Text) -> None:
        self._verdict, self._note, self._is_searching = verdict, "", False
        self.answered(answer)
        self.show()

    def action_guess(self, index: int) -> None:
        self._trying(lambda: self._reveal(DIRECTIONS[index]))

    def _reveal(self, guess: str | None) -> None:
        outcome = self.challenge.outcome
        if guess == outcome.direction:
            lead = "✓", "green", "Right."
        else:
            lead = ("✗", "red", "Not quite.") if guess else ("→", "blue", "")
        verdict = _verdict(*lead, f"{outcome.change}. {outcome}")
        # One line is kept for it. The controls show the change too, so that gives way.
        if not outcome.change or verdict.cell_len > self._words.column_width:
            verdict = _verdict(*lead, str(outcome))
        self.live.load(self.challenge.example_after, self.folder)
        self._settle(guess, verdict)

    def action_flip(self) -> None:
        self._shows_before, challenge = not self._shows_before, self.challenge
        self.live.load(
            challenge.example if self._shows_before else challenge.example_after, self.folder
        )

    def action_show_me(self) -> None:
        if self.challenge.predict:
            self._trying(lambda: self._reveal(None))
            return
        self._is_searching, self._note = True, ""
        self.show()
        self.run_worker(self._search(self.challenge))

    async def _search(self, challenge: Challenge) -> None:
        # A daemon, or quitting would wait for it.
        search = Thread(target=_solve, args=[challenge], daemon=True)
        search.start()
        while search.is_alive():
            await asyncio.sleep(_POLL)
        if self.challenge is challenge and self._is_searching:
            self._trying(self._show_solution)

    def _show_solution(self) -> None:
        if solution := self.challenge.solution:
            self.live.load(solution.example, self.folder)
            self._settle(None, _verdict("→", "blue", "One way:", f"{solution.in_words}."))
        else:
            self._settle(None, _verdict("!", "yellow", "No way to do this was found."))

    def action_read(self, pages: int) -> None:
        self._words.action_turn(pages)


def _picture_of(step: Challenge) -> tuple[str, str]:
    """Its example and its first panel. Later panels come and go beside or under that."""
    return step.example.get("name", ""), step.example.get("show", "").partition(",")[0]


def _where(controls: Sequence[Control], start: Example, now: Example) -> str:
    moved = [
        f"with “{control.label}” at {value_of(control)}"
        for control in controls
        if not isinstance(control, Action) and start.get(control.key) != now.get(control.key)
    ]
    return moved[0] if len(moved) == 1 else "a moment ago"


def _solve(challenge: Challenge) -> None:
    with suppress(LeitlabError):  # it is raised again where it can be shown
        _ = challenge.solution


def _verdict(sign: str, colour: str, headline: str, rest: str = "") -> Text:
    lead = (f" {sign} ", f"bold reverse {colour}")
    return Text.assemble(lead, (f" {headline}".rstrip(), f"bold {colour}"), f" {printable(rest)}")
