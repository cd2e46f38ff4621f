"""The form: type a card, see it as its learner will, save it and go on to the next."""

import asyncio
import json
import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from rich.console import RenderableType
from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container, VerticalScroll
from textual.widgets import Static

from leitlab.authoring.deck_names import FIRST_DECK, is_bundled
from leitlab.authoring.editing import add_card
from leitlab.cards.model import Card
from leitlab.errors import LeitlabError
from leitlab.library import DeckInfo, Library
from leitlab.text import plural, printable
from leitlab.tui.draft import KINDS, PROMPTS, Draft, Parsed
from leitlab.tui.keys import bind, key_for, with_keys
from leitlab.tui.page import Page
from leitlab.tui.picker import Option, Picker, matching
from leitlab.tui.widgets.blocks import Divider, one_line
from leitlab.tui.widgets.card_view import CardView, all_at_once, extras
from leitlab.tui.widgets.form import Row, Setting, TextField
from leitlab.tui.widgets.sheet import QUIET

_KEPT = "add.draft"
_KEEP_EVERY = 2  # seconds, against a closed terminal
_SETTINGS = ("kind", "deck", "topic", "example", "reverse")


class AddScreen(Page):
    HELP = """
    Type a question and its answer, and save. An empty line starts a new paragraph. Tags and the
    reverse switch stay for the next card. If you leave, an unfinished card waits here for you.

    *Kind*, at the top, makes a card with a typed answer, with choices, or with new numbers.

    For a card with gaps, type `The capital of Peru is {{c1::Lima}}.` as the question, or press
    <add.gap> on a word or a selection. Each gap number makes a card, and no answer is needed.

    `![a map](peru.png)` names a picture beside the deck, and `[say it](lima.mp3)` a sound.
    """
    AUTO_FOCUS = "#question"
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012 (Textual's own type)
    DEFAULT_CSS = """
    AddScreen #title { padding: 1 2; height: 3; }
    AddScreen #form { height: auto; max-height: 70%; padding: 0 2; scrollbar-size-vertical: 1; }
    AddScreen.-wide #body { layout: horizontal; }
    AddScreen.-wide #form { width: 1fr; max-height: 100%; padding: 1 0 0 2; }
    AddScreen.-wide CardView { width: 1fr; }
    AddScreen.-wide Row { margin-bottom: 1; }
    AddScreen.-wide TextField.field { min-height: 3; max-height: 8; }
    AddScreen.-wide #tags { min-height: 1; }
    """
    # With priority, or the keys of a fast typist would get ahead of them.
    KEYS = (
        bind("add.save", "save", priority=True),
        bind("add.next", "app.focus_next", priority=True),
        bind("add.previous", "app.focus_previous", priority=True),
        bind("add.gap", "gap", priority=True),
        bind("add.clear", "clear", priority=True),
        bind("add.page-down", "turn(1)", priority=True),
        bind("add.page-up", "turn(-1)", priority=True),
    )

    def __init__(self, library: Library, deck_id: str | None = None) -> None:
        super().__init__()
        self.library, self.faults = library, library.faults()
        self._kept = library.preference(_KEPT)
        last, *typed = json.loads(self._kept or '[""]')
        draft = Draft(*typed) if Draft(*typed).is_begun else Draft()
        self._deck = deck_id or (last if draft.is_begun else _usual_deck(library, last))
        self._reverse, self._example, self._topic = draft.reverse, draft.example, draft.topic
        self._kind = draft.kind
        self._topics = library.topics()
        self._texts = {name: TextField(name, with_keys(prompt)) for name, prompt in PROMPTS.items()}
        self._opening, self._left_in = draft, last
        self._settings = {name: Setting(id=name) for name in _SETTINGS}
        *above, example, reverse = self._settings.values()
        *texts, formula = self._texts.values()
        self._rows = [Row(field) for field in (*above, *texts, example, reverse, formula)]
        self._title, self._preview = Static(id="title"), CardView()
        self._preview.can_focus = False
        self._added, self._is_safe = 0, True
        self._warned_of: Draft | None = None

    def compose(self) -> ComposeResult:
        yield self._title
        form = VerticalScroll(*self._rows, id="form", can_focus=False)
        yield Container(form, self._preview, id="body")

    def on_mount(self) -> None:
        for name, field in self._texts.items():
            field.insert(getattr(self._opening, name))
        where = "" if self._left_in == self._deck else " in another deck"
        resumed = with_keys(f"You left this card unsaved{where}. <add.clear> empties it.")
        self._announce(resumed if self._opening.is_begun else "")
        self._show()
        self.set_interval(_KEEP_EVERY, self._keep)

    def on_unmount(self) -> None:
        self._keep()

    @property
    def draft(self) -> Draft:
        texts: dict[str, Any] = {name: field.text for name, field in self._texts.items()}
        topic = self._topic if self._topic in self._topic_titles else ""
        return Draft(
            **texts, reverse=self._reverse, example=self._example, topic=topic, kind=self._kind
        )

    @property
    def _topic_titles(self) -> dict[str, str]:
        return {topic.id: topic.title for topic in self._topics if topic.deck == self._deck}

    @property
    def _path(self) -> Path:
        deck = self.library.decks.get(self._deck)
        if deck and not is_bundled(deck):
            return Path(deck.path)
        return self.library.settings.decks_folder / "new.yaml"

    @property
    def _deck_file(self) -> Path:
        """Unlike `_path`, where cards are saved, it may be a bundled one."""
        deck = self.library.decks.get(self._deck)
        return Path(deck.path) if deck else self._path

    @property
    def picture_folder(self) -> Path:
        return self._path.parent

    @property
    def _deck_name(self) -> str:
        deck = self.library.decks.get(self._deck)
        return one_line(deck.name if deck else self._deck)

    def _keep(self) -> None:
        """Stores the form as it stands, so that no way of leaving loses it."""
        state = json.dumps([self._deck, *self.draft])
        if state != self._kept:
            self._kept = state
            self._is_safe = self.attempt(lambda: self.library.set_preference(_KEPT, state))

    def _announce(self, news: str, style: str = "yellow") -> None:
        title = Text.assemble(("Add a card   ", "bold blue"), (news, style))
        self._title.update(title)

    def on_text_area_changed(self) -> None:
        self._show()

    def on_descendant_focus(self) -> None:
        for row in self._rows:
            row.mark_focus(self.focused)
        keys = [
            (key_for("add.save", typing=True), "save", "save"),
            (key_for("add.next", typing=True), "next field", "app.focus_next"),
        ]
        if isinstance(self.focused, Setting):
            keys.append((key_for("add.press"), "change", str(self.focused.id)))
        elif self.focused is self._texts["question"]:
            keys.append((key_for("add.gap", typing=True), "hide a word", "gap"))
        self.show_keys([*keys, (key_for("add.clear", typing=True), "empty", "clear")], typing=True)

    def _show(self) -> Parsed:
        draft = self.draft
        parsed = draft.parse(self._path, self._deck_file)
        self._show_faults(parsed.faults)
        self._show_settings(draft)
        no_answer = "Not needed: the gaps are the answers"
        self._texts["answer"].placeholder = (
            no_answer if draft.is_cloze else KINDS[draft.kind].answer
        )
        self._preview.show(*_previewed(draft, parsed))
        return parsed

    def _show_faults(self, faults: Mapping[str, str]) -> None:
        for row in self._rows:
            row.show_fault(printable(faults.get(str(row.field.id), "")))

    def _show_settings(self, draft: Draft) -> None:
        controls = dict(draft.example or {})
        name = controls.pop("name", "")
        aside = "  ".join(f"{key}={value}" for key, value in controls.items())
        switch = "[x]" if draft.reverse and not draft.is_cloze else "[ ]"
        titles = self._topic_titles
        kind = KINDS[draft.kind]
        hidden = {other.field for other in KINDS.values() if other is not kind}
        hidden |= {"accept"} if draft.is_cloze else set()
        for row in self._rows:
            row.display = bool(titles) if row.field.id == "topic" else row.field.id not in hidden
        shown = {
            "kind": (f"{kind.title} ▾", "" if draft.kind else "or typed, choices, a problem"),
            "topic": (f"{one_line(titles.get(draft.topic, 'None'))} ▾", ""),
            "deck": (f"{self._deck_name} ▾", _about_deck(self.library.decks.get(self._deck))),
            "example": (f"{name or 'None'} ▾", aside if name else "add a live example"),
            "reverse": (switch, "not with gaps" if draft.is_cloze else "also ask it backwards"),
        }
        for key, (value, note) in shown.items():
            self._settings[key].show(value, one_line(note))

    async def _catch_up(self) -> None:
        """Waits for the fields to take the keys that were typed before this one."""
        for field in self._texts.values():
            reached = asyncio.Event()
            if field.call_later(reached.set):
                await reached.wait()

    async def action_save(self) -> None:
        await self._catch_up()
        draft, parsed = self.draft, self._show()
        if faults := {**parsed.faults, **draft.missing()}:
            self._show_faults(faults)
            self._announce("Not saved yet.")
            self.set_focus(next(row.field for row in self._rows if row.field.id in faults))
            return
        try:
            is_new = self._deck not in self.library.decks
            self._deck = add_card(self.library, self._deck, draft.fields(), is_new=is_new).deck_id
        except LeitlabError as error:
            self._announce("Not saved. Your text is still here.")
            self.say_failure(error)
            return
        self._added += len(parsed.cards)
        self._example = None
        for name in self._texts.keys() - {"tags"}:
            self._texts[name].load_text("")
        self._keep()
        self.app.clear_notifications()
        self._announce(f"✓ Saved. {plural(self._added, 'card')} added so far.", "green")
        self.set_focus(self._texts["question"])

    async def action_gap(self) -> None:
        await self._catch_up()
        if self.focused is self._texts["question"]:
            self._texts["question"].make_gap(self.draft.next_gap)
        else:
            self.say("Gaps go in the question. Move to a word there first.")

    def action_clear(self) -> None:
        self._example = None
        for field in self._texts.values():
            field.clear()
        self._announce("Emptied. Ctrl+Z brings back a field's text.")
        self.set_focus(self._texts["question"])
        self._show()

    def action_turn(self, pages: int) -> None:
        self._preview.action_turn(pages)

    def action_reverse(self) -> None:
        self._reverse = not self._reverse
        self._show()

    def _choose(self, setting: str, prompt: str, options: Callable[[str], list[Option]]) -> None:
        def chosen(value: str) -> None:
            setattr(self, f"_{setting}", value)
            self.set_focus(self._texts["question"])
            self._show()
            picker.dismiss()

        picker = Picker(f"Which {setting}?", prompt, options, chosen, getattr(self, f"_{setting}"))
        self.app.push_screen(picker)

    def action_kind(self) -> None:
        kinds = [Option(name, kind.title, kind.about) for name, kind in KINDS.items()]
        self._choose("kind", "Type to search", partial(matching, kinds))

    def action_deck(self) -> None:
        options = partial(deck_options, self.library, self._deck)
        self._choose("deck", "Type to search, or to name a new deck", options)

    def action_topic(self) -> None:
        topics = [Option("", "None"), *(Option(*pair) for pair in self._topic_titles.items())]
        self._choose("topic", "Type to search", partial(matching, topics))

    def action_example(self) -> None:
        from leitlab.tui.example import example_picker  # it loads NumPy

        def keep(example: Mapping[str, str] | None) -> None:
            self._example = example
            self._show()

        self.app.push_screen(
            example_picker(self._example, self._deck_file, self._path.parent, keep)
        )

    def action_back(self) -> None:
        draft = self.draft
        self._keep()
        if draft.is_begun and draft != self._warned_of:
            self._warned_of = draft
            waits = "keeps it for later" if self._is_safe else "loses it"
            self._announce(
                with_keys(f"<add.save> saves it. <page.back> again leaves, and {waits}.")
            )
        else:
            super().action_back()


def _previewed(draft: Draft, parsed: Parsed) -> list[RenderableType]:
    if not (draft.is_begun and parsed.cards):
        waiting = "once the fault is fixed" if draft.is_begun else "as you type"
        return [Divider("Preview"), Text(f"The card shows here {waiting}.", QUIET)]
    blocks: list[RenderableType] = []
    for number, card in enumerate(parsed.cards, 1):
        count = len(parsed.cards)
        title = f"Preview: card {number} of {count}" if count > 1 else "Preview"
        blocks += ["", Divider(title), *_in_full(card)]
    return blocks[1:]


def _in_full(card: Card) -> list[RenderableType]:
    """With its choices, or one draw of a problem's numbers."""
    if card.kind.is_problem:
        from leitlab.marking.draw import draw_from_deck  # only problems need the formulas

        with suppress(LeitlabError):  # the fault is shown beside its field
            problem = draw_from_deck(card, random.Random(0))
            card = card._replace(question=problem.question, answer="\n\n".join(problem.steps))
    choices = "".join(f"\n- {choice}" for choice in card.choices or ())
    blocks = all_at_once(card._replace(question=f"{card.question}\n{choices}".rstrip()))
    return blocks + [block for block in extras(card) if block != ""]


def _about_deck(deck: DeckInfo | None) -> str:
    if deck is None:
        return "a new deck"
    return "bundled: you get your own copy" if is_bundled(deck) else ""


def _usual_deck(library: Library, last: str) -> str:
    """The one last added to, or else one of the user's own, or else a new one."""
    own = (deck.id for deck in library.decks.values() if not is_bundled(deck))
    return last if last in library.decks else next(own, FIRST_DECK)


def deck_options(library: Library, present: str, typed: str) -> list[Option]:
    """A value is a deck's id, or the name of a deck that is yet to be made."""
    decks = sorted(library.decks.values(), key=is_bundled)
    abouts = library.abouts()
    options = [Option(d.id, d.name, _about_deck(d) or abouts[d.id].summary) for d in decks]
    if present not in library.decks:
        options.insert(0, Option(present, present, _about_deck(None)))
    found = matching(options, typed)
    exact = [o for o in found if typed.casefold() in (o.value.casefold(), o.title.casefold())]
    new = [Option(typed, typed, _about_deck(None))] if typed and not exact else []
    return list(dict.fromkeys([*exact, *found, *new]))
