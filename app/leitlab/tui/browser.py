"""The browser: what can be done to the cards that a search finds."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

from rich.text import Text
from textual.app import ComposeResult

from leitlab.cards.media import media_in
from leitlab.cards.model import split_tags
from leitlab.errors import LeitlabError
from leitlab.library import Change, Item, Library
from leitlab.render.card_text import as_listed
from leitlab.status import OnStatus
from leitlab.study.media import MediaOpener
from leitlab.study.policies import Chosen
from leitlab.study.session import Session
from leitlab.text import plural, printable
from leitlab.tui.confirm import ConfirmScreen
from leitlab.tui.keys import bind, key_for
from leitlab.tui.page import Page
from leitlab.tui.picker import Option, Picker
from leitlab.tui.widgets.blocks import one_line
from leitlab.tui.widgets.card_search import CardSearch
from leitlab.tui.working import work_on

if TYPE_CHECKING:
    from leitlab.authoring.tidying import Tidied
    from leitlab.library.search import Catalogue, Finder

    _Tidy = Callable[..., Tidied]  # takes a library, items and `on_status`

_FIRST_PAGE = 100
_ON_CARDS = {"mark", "mark_all", "suspend", "reset", "edit", "study", "open_media"}
_ON_CARDS |= {"delete", "move_to", "retag"}
_ON_ASIDE = {"give", "give_all"}


def _how_to_undo() -> str:
    return f"Press {key_for('browser.undo')} to undo."


class BrowserScreen(Page):
    HELP = """
    A card must meet every term of the search: a word or part of one, a `"phrase"`, `tag:NAME`,
    `topic:NAME`, `deck:NAME`, `box:N`, `is:due`, `is:new` or `is:suspended`. A minus before a term
    turns it round. `is:aside` lists progress whose card has vanished, to give to another card.

    <browser.list> leaves the search for the list, where the keys below work. Suspending,
    resetting, deleting, moving and tagging act on the marked cards, or else on the chosen one.
    """
    AUTO_FOCUS = "LineField"
    KEYS = (
        bind("browser.mark", "mark"),
        bind("browser.mark-all", "mark_all"),
        bind("browser.edit", "edit"),
        bind("browser.media", "open_media"),
        bind("browser.suspend", "suspend"),
        bind("browser.reset", "reset"),
        bind("browser.delete", "delete"),
        bind("browser.move", "move_to"),
        bind("browser.retag", "retag"),
        bind("browser.study", "study"),
        bind("browser.give", "give"),
        bind("browser.give-all", "give_all"),
        bind("browser.undo", "undo"),
    )

    def __init__(
        self, library: Library, study_screen: Callable[[Session], Page], query: str = ""
    ) -> None:
        """The study screen opens this one too, so it is handed in."""
        super().__init__()
        self.library, self.faults = library, library.faults()
        self._study_screen = study_screen
        self._search = CardSearch(library, self._title, self._list_keys, query)
        self.cards = self._search.cards
        self._finder: Finder | None = None
        self.moved: dict[int, int] = {}  # the new keys of edited cards, for a session behind
        self._media = MediaOpener()
        self._changes: list[Change | Tidied] = []
        self._has_picked = False
        self._resets: list[Change] = []
        self._has_query = bool(query)
        self._first_keys = [] if query else library.first_keys(_FIRST_PAGE)

    def compose(self) -> ComposeResult:
        yield self._search

    def on_mount(self) -> None:
        self.cards.show_cards(self._first_keys)
        if self._has_query:
            self.cards.focus()
        self.call_after_refresh(self.run_worker, self._load)

    def on_unmount(self) -> None:
        self._finder = None  # its memory is not needed for studying
        # Nothing else brings back a box, so the way back outlasts the browser.
        if standing := [reset for reset in self._resets if reset in self._changes]:
            self.attempt(partial(self.library.remember, standing[-1]))

    async def _load(self) -> None:
        try:
            catalogue = await asyncio.to_thread(_catalogue, self.library)
        except LeitlabError as error:
            self.say_failure(error)
            return
        from leitlab.library.search import Finder

        self._finder = Finder(self.library, catalogue)
        self._search.find = partial(self._finder.keys, typing=True)
        self._search.search(self.cards.index)

    def _title(self) -> Text:
        return Text("Progress kept aside" if self._is_aside else "Cards", "bold blue")

    def _list_keys(self) -> list[tuple[str, str, str]]:
        item = self.cards.chosen
        keys = []
        if self._is_aside:
            keys = [
                (key_for("browser.give"), "give it to a card", "give"),
                (key_for("browser.give-all"), "give all, by text", "give_all"),
            ]
        elif item:
            back = item.standing.suspended and not self.cards.marked
            keys = [
                (key_for("browser.edit"), "edit", "edit"),
                (key_for("browser.suspend"), "unsuspend" if back else "suspend", "suspend"),
                (key_for("browser.delete"), "delete", "delete"),
                (key_for("browser.move"), "move", "move_to"),
                (key_for("browser.retag"), "tag", "retag"),
                (key_for("browser.mark"), "mark", "mark"),
                (key_for("browser.reset"), "reset", "reset"),
                (key_for("browser.study"), "study", "study"),
                (key_for("browser.mark-all"), "all", "mark_all"),
            ]
        return [
            *keys,
            (key_for("browser.search"), "search", "to_field"),
            (key_for("browser.undo"), "undo", "undo"),
        ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        if action in _ON_CARDS | _ON_ASIDE:
            ready = self._search.is_settled and self.cards.chosen
            return True if ready and self._is_aside == (action in _ON_ASIDE) else None
        return super().check_action(action, parameters)

    @property
    def _is_aside(self) -> bool:
        item = self.cards.chosen
        return item is not None and item.is_aside

    @property
    def _chosen(self) -> Item:
        item = self.cards.chosen
        assert item is not None  # check_action allows nothing that needs it
        return item

    @property
    def _targets(self) -> list[int]:
        return list(self.cards.marked) or [self._chosen.key]

    def action_mark(self) -> None:
        self.cards.marked ^= {self._chosen.key}
        self.cards.action_move(1)

    def action_mark_all(self) -> None:
        cards = self.cards
        cards.marked = set() if len(cards.marked) == len(cards.keys) else set(cards.keys)
        self._search.show_state()

    def action_suspend(self) -> None:
        def change(library: Library, _: OnStatus) -> tuple[Change, str]:
            if made := library.suspend(keys):
                return made, "Suspended"
            return library.unsuspend(keys), "Brought back"  # they all were already

        keys = self._targets
        self.presses.once(partial(self._work, change, lambda done: self._record(*done)))

    def action_reset(self) -> None:
        def record(made: Change) -> None:
            self._resets.append(made)
            self._record(made, "Reset")

        keys = self._targets
        reset = partial(self._work, lambda library, _: library.reset(keys), record)
        if len(keys) == 1:
            self.presses.once(reset)
            return
        effect = "They become new cards again. This can be undone."
        self.app.push_screen(ConfirmScreen(f"Reset {len(keys):,} cards?", effect, reset))

    def _record(self, made: Change, done: str) -> None:
        # The cards stay in the list even if they no longer match, so that the change is seen.
        if made:
            self._changes.append(made)
            self.say(f"{done} {plural(len(made), 'card')}. {_how_to_undo()}")
        else:
            self.say("There was nothing to change.")

    def action_delete(self) -> None:
        from leitlab.authoring.tidying import delete  # it loads YAML

        count, work = len(self._targets), partial(self._tidy, self._targets, delete)
        if count == 1:
            self.presses.once(work)
            return
        effect = "They are taken out of their decks' files. This can be undone."
        self.app.push_screen(ConfirmScreen(f"Delete {count:,} cards?", effect, work))

    def action_move_to(self) -> None:
        from leitlab.authoring.tidying import move
        from leitlab.tui.add import deck_options

        def to(deck: str) -> "_Tidy":
            return partial(move, deck=deck, is_new=deck not in self.library.decks)

        title = f"Move {plural(len(self._targets), 'card')} to which deck?"
        options = partial(deck_options, self.library, self._chosen.deck_id)
        self._pick(title, "Type to search, or to name a new deck", options, to)

    def action_retag(self) -> None:
        from leitlab.authoring.tidying import retag

        def by(value: str) -> "_Tidy":
            sign, *tags = value.split("\n")
            return partial(retag, add=tags * (sign == "+"), remove=tags * (sign == "-"))

        def read(library: Library, on_status: OnStatus) -> Callable[[str], list[Option]]:
            on_status("Reading the tags", 0, 0)
            counts = Counter(tag for item in library.items_at(keys) for tag in item.card.tags)
            return partial(_tag_options, counts, len(keys), library.tags())

        def ask(options: Callable[[str], list[Option]]) -> None:
            title = f"Change the tags of {plural(len(keys), 'card')}"
            self._pick(title, "Type a tag to add, or choose one to remove", options, by)

        keys = self._targets
        self._work(read, ask)

    def _pick(
        self,
        title: str,
        prompt: str,
        options: Callable[[str], list[Option]],
        change: Callable[[str], "_Tidy"],
    ) -> None:
        def take(value: str) -> None:
            picker.dismiss()
            self._has_picked = True
            self._tidy(keys, change(value))

        keys, picker = self._targets, Picker(title, prompt, options, take)
        self.app.push_screen(picker)

    def _tidy(self, keys: list[int], tidy: "_Tidy") -> None:
        def change(library: Library, on_status: OnStatus) -> "Tidied":
            return tidy(library, list(library.items_at(keys)), on_status=on_status)

        def record(done: "Tidied") -> None:
            if done.name:
                self._changes.append(done)
                self._resets.clear()  # this is now the last change, for the command line too
            self.say_outcome(lambda: f"{done.report} {_how_to_undo() * bool(done.name)}")
            self._edited(done.keys)

        self._work(change, record)

    def action_undo(self) -> None:
        self.presses.once(self._undo if self._changes else partial(self.say, "Nothing to undo."))

    def _undo(self) -> None:
        def undone(_: None) -> None:
            self._changes.pop()
            self.say("Undone.")
            self._search_again()

        last = self._changes[-1]
        if isinstance(last, list):
            self._work(lambda library, on_status: library.undo(last, on_status), undone)
        else:
            self._changes.pop()  # even if it is refused, or it would block those before it
            self._undo_tidying(last)

    def _undo_tidying(self, done: "Tidied") -> None:
        from leitlab.authoring.tidying import undo

        def undone(report: str) -> None:
            self.say(report)
            self._edited({new: old for old, new in done.keys.items()})

        self._work(lambda library, on_status: undo(library, done.name, on_status), undone)

    def _work(self, change: Callable[[Library, OnStatus], Any], then: Callable[..., None]) -> None:
        def work(library: Library, on_status: OnStatus) -> Any:
            result = change(library, on_status)
            on_status("Reading the cards", 0, 0)
            if finder:
                finder.catch_up(library)
            return result

        def finish(result: Any) -> None:
            then(result)
            self._search.show_state()

        finder = self._finder
        work_on(self, self.library, work, finish)

    def _search_again(self, _: None = None) -> None:
        self._search.search(self.cards.index)

    def action_open_media(self) -> None:
        item = self._chosen
        folder = self.library.folder_of(item)
        open_next = partial(self._media.open_next, media_in(item.card), folder)
        self.presses.once(partial(self.say_outcome, open_next))

    def action_edit(self) -> None:
        from leitlab.tui.editing import edit_card  # it loads YAML

        edit_card(self, self.library, self._chosen, self._edited)

    def _edited(self, moved: Mapping[int, int]) -> None:
        self.moved = {**moved, **{old: moved.get(new, new) for old, new in self.moved.items()}}
        self.faults = self.library.faults()
        self.cards.marked = {moved.get(key, key) for key in self.cards.marked}
        self._search_again()

    def action_study(self) -> None:
        # The key that chose in a picker is this one too, and may still be down.
        study = partial(self.attempt, self._study)
        self.presses.once(study) if self._has_picked else study()

    def _study(self) -> None:
        marked, self._has_picked = self.cards.marked, False
        keys = [key for key in self.cards.keys if key in marked or not marked]
        session = Session(Chosen(self.library, keys))
        if session.current:
            self.app.push_screen(self._study_screen(session), self._search_again)
        else:
            key = key_for("browser.suspend")
            self.say(f"These cards are suspended. Press {key} to bring them back.")

    def action_give(self) -> None:
        assert self._finder is not None
        source = self._chosen

        def give(target: Item) -> None:
            self._give([(source.key, target.key)])

        self.app.push_screen(GivingScreen(self.library, self._finder, source, give))

    def action_give_all(self) -> None:
        pairs = self.library.same_text_pairs(self.cards.keys)
        if not pairs:
            self.say("None of these has the very text of just one card.")
            return
        question = f"Give the progress of {plural(len(pairs), 'card')} back?"
        effect = "Each goes to the one card that has the same question and answer."
        self.app.push_screen(ConfirmScreen(question, effect, partial(self._give, pairs)))

    def _give(self, pairs: list[tuple[int, int]]) -> None:
        def record(made: Change) -> None:
            self._changes.append(made)
            self.say(f"Gave progress to {plural(len(pairs), 'card')}. {_how_to_undo()}")
            self._search_again()

        self._work(lambda library, _: library.give(pairs), record)


def _tag_options(counts: Counter[str], total: int, known: list[str], typed: str) -> list[Option]:
    """`counts` are those of `total` cards' tags. A value is + or -, and then a tag to a line."""
    on_all = {tag.casefold() for tag, cards in counts.items() if cards == total}
    wanted = typed.casefold()
    new = [tag for tag in split_tags(printable(typed)) if tag.casefold() not in on_all]
    options = [Option("\n".join(["+", *new]), f"Add {', '.join(new)}")] if new else []
    options += [
        Option(f"-\n{tag}", f"Remove {tag}", f"from {plural(cards, 'card')}")
        for tag, cards in counts.most_common()
        if wanted in tag.casefold()
    ]
    others = (tag for tag in known if wanted in tag and tag != wanted and tag not in on_all)
    return options + [Option(f"+\n{tag}", f"Add {tag}") for tag in others]


def _catalogue(library: Library) -> "Catalogue":
    from leitlab.library.search import Catalogue  # NumPy would hold up the first paint

    return Catalogue(library)


class GivingScreen(Page):
    """Chooses the card that is to have some progress that was kept aside."""

    HELP = """
    Choose the card that this progress belongs to. The closest cards come first, and you can search
    for another. A card keeps its own answers too, and never ends in a lower box than it is in.
    """
    AUTO_FOCUS = "CardList"
    KEYS = (bind("giving.give", "give"),)

    def __init__(
        self, library: Library, finder: "Finder", aside: Item, give: Callable[[Item], None]
    ) -> None:
        super().__init__()
        self._search = CardSearch(library, self._title, self._list_keys)
        self._search.find = partial(self._find, finder)
        self._aside, self._give = aside, give
        self._closest = finder.closest(aside.wording)

    def compose(self) -> ComposeResult:
        yield self._search

    def on_mount(self) -> None:
        self._search.search()

    def _title(self) -> Text:
        question = one_line(as_listed(self._aside.card.question))
        return Text.assemble(("Which card is this now?  ", "bold blue"), question)

    def _list_keys(self) -> list[tuple[str, str, str]]:
        return [
            (key_for("giving.give"), "give it the progress", "give"),
            (key_for("browser.search"), "search", "to_field"),
        ]

    def _find(self, finder: "Finder", query: str) -> list[int]:
        found = dict.fromkeys(finder.keys(f"-is:aside {query}", typing=True))
        return list(dict.fromkeys(key for key in self._closest if key in found) | found)

    def action_give(self) -> None:
        self.presses.once(self._give_to_chosen)  # Enter also leaves the search for the list

    def _give_to_chosen(self) -> None:
        if self.is_active and self._search.is_settled and (item := self._search.cards.chosen):
            self.dismiss()
            self._give(item)
