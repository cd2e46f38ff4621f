"""Home: the decks, their boxes, and what is due.

The other screens are imported when they open: each would add 10 ms or more to the launch.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from rich.style import Style
from rich.text import Text
from textual.app import ComposeResult

from leitlab.library import Census, Library, Selection
from leitlab.study.overview import DeckOverview, Overview, overview
from leitlab.study.policies import Cram, Study
from leitlab.study.session import Policy, Session
from leitlab.study.topics import step_reached
from leitlab.text import plural, printable
from leitlab.tui.keys import bind, key_for, pair_for
from leitlab.tui.page import Page
from leitlab.tui.widgets.blocks import Spread, button, fault_notice, one_line
from leitlab.tui.widgets.box_chart import BoxChart, box_strip
from leitlab.tui.widgets.exam_panel import ExamPanel
from leitlab.tui.widgets.row_list import RowList
from leitlab.tui.widgets.sheet import QUIET, Sheet, clickable

_STRIP = 22
_NUMBER = 8
_LEAST_NAME = 16
_SHORT = 20  # lines
_GREETING = (
    Text.assemble(("leitlab", "bold blue"), "  flashcards that can show their work"),
    Text("A card that you know moves up a box, and waits longer to come back.", QUIET),
)
_ON_A_DECK = {"study_deck", "cram_deck", "quiz", "quiz_deck", "aim", "interview", "pause", "remove"}
_FEATURES = {
    "map": "map",
    "quiz": "quiz",
    "examples": "examples",
    "add": "add a card",
    "browse": "search",
    "stats": "statistics",
}


class DeckList(RowList):
    KEYS = (
        bind("decks.down", "move(1)", in_palette=False),
        bind("decks.up", "move(-1)", in_palette=False),
        bind("decks.page-down", "turn(1)", in_palette=False),
        bind("decks.page-up", "turn(-1)", in_palette=False),
    )

    _decks: Sequence[DeckOverview] = ()

    @property
    def chosen(self) -> DeckOverview | None:
        return self._decks[self.index] if self._decks else None

    def show_decks(self, decks: Sequence[DeckOverview]) -> None:
        chosen = self.chosen.id if self.chosen else None
        self._decks = decks
        self.styles.max_height = len(decks) + 1
        index = next((index for index, deck in enumerate(decks) if deck.id == chosen), 0)
        self.show_rows(len(decks), index)

    @property
    def _has_strips(self) -> bool:
        return self.column_width >= _LEAST_NAME + _STRIP + 3 * _NUMBER

    def heading(self) -> Spread:
        names = "".join(name.rjust(_NUMBER) for name in ("due", "new", "cards"))
        strip = "new → well known".ljust(_STRIP) if self._has_strips else ""
        return Spread(Text("  deck", QUIET), Text(strip + names, QUIET))

    def row(self, index: int) -> Spread:
        return _row(self._decks[index], chosen=index == self.index, has_strip=self._has_strips)


def _row(deck: DeckOverview, *, chosen: bool, has_strip: bool) -> Spread:
    style = "bold blue" if chosen else QUIET if deck.why_left_out else ""
    name = Text(f"{'▸' if chosen else ' '} {one_line(deck.name)}", style)
    figures = box_strip(deck.boxes, _STRIP) if has_strip else Text()
    if deck.why_left_out:
        figures.append(deck.why_left_out.rjust(2 * _NUMBER), "yellow" if deck.paused else QUIET)
    else:
        for count, colour in ((deck.due, "bold green"), (deck.new, "bold blue")):
            figures.append(f"{count:>{_NUMBER},}", colour if count else QUIET)
    figures.append(f"{deck.cards:>{_NUMBER},}", QUIET)
    return Spread(name, figures)


class HomeScreen(Page):
    HELP = """
    Every card sits in a box. Know it, and it moves up a box and waits about twice as long before it
    comes back. Miss it, and it moves down. So your time goes to the cards that need it.

    Press `<home.add>` to add cards in a form, or write a YAML file in your decks folder, as small
    as this:

    ```yaml
    - question: What is the capital of Peru?
      answer: Lima
    ```
    """
    DEFAULT_CSS = """
    HomeScreen { align-vertical: middle; }
    HomeScreen #welcome { height: 8; }
    HomeScreen #chart { height: 25%; max-height: 12; }
    HomeScreen #folder { height: 3; }
    """
    KEYS = (
        bind("home.study", "study"),
        # Not "s": pressed twice, it would suspend the first card.
        bind("home.study-deck", "study_deck"),
        bind("home.cram", "cram_deck"),
        bind("home.map", "map"),
        bind("home.quiz", "quiz"),
        bind("home.quiz-deck", "quiz_deck"),
        bind("home.aim", "aim"),
        bind("home.interview", "interview"),
        bind("home.exam", "exam"),
        bind("home.pause", "pause"),
        bind("home.unsuspend", "unsuspend"),
        bind("home.remove", "remove"),
        bind("home.restore", "restore"),
        bind("home.browse", "browse"),
        bind("home.aside", "browse('is:aside')"),
        bind("home.add", "add"),
        bind("home.examples", "examples"),
        bind("home.stats", "stats"),
        bind("home.reload", "reload"),
    )

    def __init__(self, library: Library, census: Mapping[str, Census] | None = None) -> None:
        """`census` is the exam's, if that has just been counted."""
        super().__init__()
        self._census = census
        self.library, self.faults = library, library.faults()
        self._welcome = Sheet(id="welcome")
        self._welcome_parts: Sequence[Text] = ()
        self._decks = DeckList()
        self._has_topics = False
        self._exam = ExamPanel()
        self._chart = Sheet(id="chart")

    def compose(self) -> ComposeResult:
        folder = Sheet(id="folder")
        where = Text.assemble(
            ("Your own decks are YAML files in ", QUIET),
            printable(_short(self.library.settings.decks_folder)),
            overflow="fold",
        )
        folder.show("", where)
        yield from (self._welcome, self._decks, self._exam, self._chart, folder)

    def on_mount(self) -> None:
        self._show_library()

    def on_resize(self) -> None:
        self._fit()
        self.call_after_refresh(self._show_deck)

    def on_row_list_moved(self) -> None:
        self._show_deck()

    def on_row_list_opened(self) -> None:
        self.action_study_deck()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        deck = self._decks.chosen
        if action in _ON_A_DECK:
            return True if deck else None
        if action == "restore":
            return True if self.library.removed() else None
        if action == "map":
            return self._has_topics
        if action == "unsuspend":
            return True if deck and deck.suspended else None
        return super().check_action(action, parameters)

    @property
    def _deck(self) -> DeckOverview:
        assert self._decks.chosen is not None  # check_action allows nothing that needs it
        return self._decks.chosen

    def _show_library(self) -> None:
        today, self._census = overview(self.library, self._census), None
        self.faults, self._has_topics = self.library.faults(), today.has_topics
        self._abouts = self.library.abouts()
        self._welcome_parts = (
            fault_notice(self.faults),
            *_GREETING,
            _aside_notice(self.library.aside_to_mention()),
            *_what_is_next(self.library, today),
            Text("  ").join(
                button(key_for(f"home.{action}"), label, action)
                for action, label in _FEATURES.items()
                if action != "map" or today.has_topics
            ),
        )
        self._decks.show_decks(sorted(today.decks, key=lambda deck: deck.unchosen))
        self._exam.show_exam(self.library, today.exam)
        self._fit()
        self._show_deck()

    def _fit(self) -> None:
        """In a short window, the greeting, the folder and the chart give way to the decks."""
        height, welcome = self.app.size.height, self._welcome_parts
        if height < _SHORT:
            welcome = [line for line in welcome if line and line not in _GREETING]
        self._welcome.styles.height = len(welcome) + 1
        self._welcome.show(*welcome)
        # Beside the decks' rows: two gaps, their heading and the keys.
        above = len(welcome) + min(self._decks.count, max(height // 4, 1)) + 4
        spare = self._exam.fit(height - above) - min(height // 4, 12)  # less the chart's
        self.query_one("#folder").display = spare >= 2
        if self._chart.display != (spare >= 0):
            self._chart.display = not self._chart.display
            self.call_after_refresh(self._show_deck)

    def _show_deck(self) -> None:
        deck = self._decks.chosen
        restore = [(key_for("home.restore"), "bring back a deck", "restore")]
        restore *= bool(self.library.removed())
        if deck is None:
            self._chart.show(Text("There are no decks yet."))
            self.show_keys([*restore, (key_for("home.reload"), "read the decks again", "reload")])
            return
        what = "optional" if deck.unchosen else "cards in each box"
        title = Text.assemble((one_line(deck.name), "bold"), (f"  {what}", QUIET))
        aside = Text()
        if deck.suspended:
            aside = button(
                key_for("home.unsuspend"),
                f"bring back {deck.suspended:,} suspended",
                "unsuspend",
                "yellow",
            )
        about = Text(printable(self._abouts[deck.id].summary))
        if deck.unchosen:
            start = button(key_for("home.study-deck"), "start it", "study_deck", "green")
            note = "  It joins your daily cards with your first answer or lesson."
            self._chart.show(Spread(title, aside), start + Text(note, QUIET), about)
        else:
            about.style, about.no_wrap, about.overflow = QUIET, True, "ellipsis"
            notes = [about] if about and self._chart.size.height > 4 else []
            chart = BoxChart(deck.boxes, max(3, self._chart.size.height - 1 - len(notes)))
            self._chart.show(Spread(title, aside), *notes, chart)
        self.show_keys(
            [
                (pair_for("decks.up", "decks.down"), "choose", "move(1)"),
                (key_for("home.study-deck"), "study", "study_deck"),
                (key_for("home.cram"), "cram", "cram_deck"),
                (key_for("home.pause"), "resume" if deck.paused else "pause", "pause"),
                (key_for("home.aim"), "quiz on…", "aim"),
                (key_for("home.exam"), "exam", "exam"),
                (key_for("home.quiz-deck"), "quiz deck", "quiz_deck"),
                (key_for("home.interview"), "interview", "interview"),
                (key_for("home.remove"), "remove", "remove"),
                *restore,
            ]
        )

    def _start(self, policy: Callable[[Library, Selection], Policy], *deck_ids: str) -> None:
        from leitlab.tui.study import StudyScreen

        def start() -> None:
            session = Session(policy(self.library, Selection(decks=deck_ids)))
            self.app.push_screen(StudyScreen(session), lambda _: self.action_reload())

        self.attempt(start)

    def action_study(self) -> None:
        self._start(Study)

    def action_study_deck(self) -> None:
        self._start(Study, self._deck.id)

    def action_cram_deck(self) -> None:
        self._start(Cram, self._deck.id)

    def action_quiz(self, *deck_ids: str) -> None:
        from leitlab.study.quiz import Quiz

        self._start(Quiz, *deck_ids)

    def action_quiz_deck(self) -> None:
        self.action_quiz(self._deck.id)

    def action_aim(self) -> None:
        from leitlab.tui.aim import aim_picker

        self.app.push_screen(aim_picker(self.library), lambda _: self.action_reload())

    def action_interview(self) -> None:
        from leitlab.study.interview import Interview
        from leitlab.tui.aim import start_quiz

        start_quiz(self, Interview(self.library, Selection()), self.action_reload)

    def action_exam(self) -> None:
        from leitlab.tui.exam import ExamSetter

        self.app.push_screen(ExamSetter(self.library).picker, lambda _: self.action_reload())

    def action_pause(self) -> None:
        self.presses.once(self._pause)

    def _pause(self) -> None:
        self.attempt(partial(self.library.set_paused, self._deck.id, not self._deck.paused))
        self._show_library()

    def action_unsuspend(self) -> None:
        deck = self._deck
        if self.attempt(partial(self.library.unsuspend, self.library.suspended_in([deck.id]))):
            self.say(f"Brought back {plural(deck.suspended, 'card')}.")
        self._show_library()

    def action_remove(self) -> None:
        from leitlab.authoring.removing import remove_deck
        from leitlab.tui.confirm import ConfirmScreen

        deck = self._deck
        remove = partial(self._change_decks, remove_deck, deck.id)
        question = f"Remove {one_line(deck.name)}, with its {plural(deck.cards, 'card')}?"
        effect = (
            f"Its file and its progress are kept, and {key_for('home.restore')} brings it back."
        )
        self.app.push_screen(ConfirmScreen(question, effect, remove))

    def action_restore(self) -> None:
        from leitlab.authoring.removing import restore_deck
        from leitlab.tui.picker import Option, Picker, matching

        def restore(deck_id: str) -> None:
            picker.dismiss()
            self._change_decks(restore_deck, deck_id)

        removed = [Option(key, deck.name, key) for key, deck in self.library.removed().items()]
        options = partial(matching, removed[::-1])
        picker = Picker("Bring back which deck?", "Type to narrow the list", options, restore)
        self.app.push_screen(picker)

    def _change_decks(self, change: Callable[[Library, str], str], deck_id: str) -> None:
        from leitlab.tui.working import work_on

        def show(report: str) -> None:
            self.say_outcome(lambda: report)
            self._show_library()

        work_on(self, self.library, lambda library, _: change(library, deck_id), show)

    def action_browse(self, query: str = "") -> None:
        from leitlab.tui.browser import BrowserScreen
        from leitlab.tui.study import StudyScreen

        self.app.push_screen(
            BrowserScreen(self.library, StudyScreen, query), lambda _: self.action_reload()
        )

    def action_add(self) -> None:
        from leitlab.authoring.deck_names import is_bundled
        from leitlab.tui.add import AddScreen

        # A bundled deck is the chosen one until the user moves, so it says nothing of their wish.
        deck = self._decks.chosen
        own = deck.id if deck and not is_bundled(self.library.decks[deck.id]) else None
        self.app.push_screen(AddScreen(self.library, own), lambda _: self.action_reload())

    def action_map(self) -> None:
        from leitlab.tui.topics import MapScreen

        self.app.push_screen(MapScreen(self.library), lambda _: self.action_reload())

    def action_examples(self) -> None:
        from leitlab.tui.gallery import GalleryScreen

        self.app.push_screen(GalleryScreen(self.library.settings))

    def action_stats(self) -> None:
        from leitlab.tui.stats import StatsScreen

        self.app.push_screen(StatsScreen(self.library), lambda _: self.action_reload())

    def action_reload(self) -> None:
        self.attempt(self.library.refresh)
        self._show_library()


def _what_is_next(library: Library, today: Overview) -> list[Text]:
    """What the one key does, and what comes after that."""
    if not (today.due or today.new):
        return [Text.assemble(("All done for today. ", "bold green"), today.comeback), Text()]
    key, titles = key_for("home.study"), [one_line(topic.title) for topic in today.lessons]
    cards = f"today's cards: {today.due:,} due, {today.new:,} new"
    if today.starts_with_lesson:
        verb = "go on with" if step_reached(library, today.lessons[0]) else "start"
        label, after = f"{verb} the lesson: {titles[0]}", f"then {cards}"
        after += f", with {plural(len(titles) - 1, 'more lesson')}" if titles[1:] else ""
    else:
        label, after = f"study {cards}", ""
        if titles:
            after = f"with {'a lesson' if len(titles) == 1 else 'lessons'}: {' · '.join(titles)}"
    lines = [button(key, label, "study", "green"), Text(" " * (len(key) + 3) + after, QUIET)]
    for line in lines:
        line.no_wrap, line.overflow = True, "ellipsis"
    return [*lines, Text()] if after else lines


def _aside_notice(count: int) -> Text:
    if not count:
        return Text()
    notice = f"The progress of {plural(count, 'changed or removed card')} is kept aside."
    notice += f" Press {key_for('home.aside')}."
    return Text(notice, Style(color="magenta") + clickable("browse('is:aside')"), no_wrap=True)


def _short(folder: Path) -> str:
    home = Path.home()
    return str("~" / folder.relative_to(home) if folder.is_relative_to(home) else folder)
