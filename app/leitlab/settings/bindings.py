"""Everything that a key can do, by the id that config.yaml knows it by."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from leitlab.errors import suggestion


class Usual(NamedTuple):
    keys: str  # with spaces between them
    description: str


BINDINGS = {
    "app.palette": Usual("ctrl+p", "Find a command"),
    "app.theme": Usual("ctrl+t", "Switch between light and dark"),
    "app.quit": Usual("ctrl+c ctrl+q", "Quit"),
    "page.help": Usual("? f1", "Help"),
    "page.back": Usual("q escape", "Go back"),
    "home.study": Usual("enter space", "Study all of today's cards"),
    "home.study-deck": Usual("right l", "Study the chosen deck"),
    "home.cram": Usual("c", "Cram the chosen deck: no card moves"),
    "home.map": Usual("m", "See the map of the topics"),
    "home.quiz": Usual("t", "Test yourself: a quiz on all decks"),
    "home.quiz-deck": Usual("T", "Take a quiz on the chosen deck"),
    "home.aim": Usual("o", "Take a quiz on a topic, weak cards or calculations"),
    "home.interview": Usual("i", "Take a mock interview"),
    "home.exam": Usual("e", "Set or clear the date of an exam"),
    "home.pause": Usual("p", "Pause or resume the chosen deck"),
    "home.unsuspend": Usual("b", "Bring back the deck's suspended cards"),
    "home.remove": Usual("D", "Remove the chosen deck, keeping its progress"),
    "home.restore": Usual("u", "Bring back a deck that was removed"),
    "home.browse": Usual("/", "Search and browse the cards"),
    "home.aside": Usual("g", "List the progress kept aside"),
    "home.add": Usual("a", "Add a card of your own"),
    "home.examples": Usual("x", "Browse the live examples"),
    "home.stats": Usual("s", "See your statistics"),
    "home.reload": Usual("r", "Read the decks again"),
    "decks.down": Usual("down j", "Choose the next deck"),
    "decks.up": Usual("up k", "Choose the deck before"),
    "decks.page-down": Usual("pagedown", "A page down"),
    "decks.page-up": Usual("pageup", "A page up"),
    "decks.faults": Usual("f ctrl+f", "Show the faults in the decks"),
    "topics.open": Usual("enter space", "Go on with the topic: its lesson, its cards or a quiz"),
    "topics.learn": Usual("l", "Take its lesson, and then its cards"),
    "topics.study": Usual("right", "Study its cards"),
    "topics.quiz": Usual("t", "Take a quiz on it"),
    "topics.test-out": Usual("o", "Test out: pass, and its cards start in a higher box"),
    "topics.skip": Usual("s", "Skip its lesson"),
    "topics.undo": Usual("u ctrl+z", "Undo skipping or testing out"),
    "topics.down": Usual("down j", "Choose the next topic"),
    "topics.up": Usual("up k", "Choose the topic before"),
    "topics.page-down": Usual("pagedown", "A page down"),
    "topics.page-up": Usual("pageup", "A page up"),
    "study.space": Usual("space", "Show the answer; then, got it"),
    "study.reveal": Usual("enter", "Show the answer"),
    "study.missed": Usual("1", "Grade: missed"),
    "study.hard": Usual("2", "Grade: hard"),
    "study.good": Usual("3", "Grade: got it"),
    "study.easy": Usual("4", "Grade: easy"),
    "study.details": Usual("d", "Show or hide the details"),
    "study.example": Usual("x", "Open the card's live example, or take its controls"),
    "study.media": Usual("o ctrl+o", "Open the card's picture or sound"),
    "study.undo": Usual("u ctrl+z", "Undo"),
    "study.suspend": Usual("s ctrl+s", "Suspend the card, until Home brings it back"),
    "study.edit": Usual("e f2", "Edit the card in your editor"),
    "study.lesson": Usual("ctrl+l", "Take the lesson again, on a card that keeps being missed"),
    "study.browse": Usual("/ f3", "Search and browse the cards"),
    "marked.choose": Usual("enter space", "Answer with the choice pointed at, or those ticked"),
    "marked.tick": Usual("space", "Tick the choice pointed at, where several may be right"),
    "marked.accept": Usual(
        "enter space", "Accept the proposed grade; after a worked problem, go on"
    ),
    "marked.hint": Usual("tab", "Take a hint. A right answer then counts as hard"),
    "marked.step": Usual("tab", "Show the next step of the working"),
    "marked.by-steps": Usual("b ctrl+b f4", "Go step by step, with each middle number marked"),
    "marked.working": Usual("w", "Show all the working"),
    "marked.details": Usual("d", "Show or hide the details"),
    "marked.example": Usual("x ctrl+x", "Open the live example: a hint, before the answer"),
    "marked.another": Usual("n ctrl+n", "Another problem of this kind"),
    "marked.give-up": Usual("ctrl+g", "Give up, and see the answer"),
    "marked.down": Usual("down j", "Next choice, or scroll down"),
    "marked.up": Usual("up k", "Previous choice, or scroll up"),
    "marked.page-down": Usual("pagedown", "Scroll a page down"),
    "marked.page-up": Usual("pageup", "Scroll a page up"),
    "summary.finish": Usual("enter", "Finish"),
    "summary.more": Usual("m", "Study some more cards"),
    "summary.undo": Usual("u", "Undo"),
    "interview.tick": Usual("space", "Tick the point that is pointed at"),
    "interview.next": Usual("enter", "Go on, with the points that are ticked"),
    "results.study": Usual("l", "Start on what the interview says to study next"),
    "results.retry": Usual("r", "Retry the misses"),
    "results.save": Usual("w", "Save the questions and solutions as Markdown and HTML"),
    "results.undo": Usual("u", "Undo"),
    "scroll.down": Usual("down j", "Scroll down"),
    "scroll.up": Usual("up k", "Scroll up"),
    "scroll.page-down": Usual("pagedown", "Scroll a page down"),
    "scroll.page-up": Usual("pageup", "Scroll a page up"),
    "browser.mark": Usual("space", "Mark the card, or unmark it"),
    "browser.mark-all": Usual("a", "Mark all the results, or none"),
    "browser.edit": Usual("e", "Edit the card"),
    "browser.media": Usual("o", "Open the card's picture or sound"),
    "browser.suspend": Usual("s", "Suspend, or bring back"),
    "browser.reset": Usual("r", "Reset: make new again"),
    "browser.delete": Usual("d delete", "Delete the card from its deck"),
    "browser.move": Usual("m", "Move the card to another deck"),
    "browser.retag": Usual("t", "Add a tag, or take one off"),
    "browser.study": Usual("enter", "Study the marked cards, or all results"),
    "browser.give": Usual("g", "Give progress that was kept aside to a card"),
    "browser.give-all": Usual("G", "Give all of it to the cards with the same text"),
    "browser.undo": Usual("u ctrl+z", "Undo"),
    "browser.list": Usual("enter down", "Leave the search for the list"),
    "browser.search": Usual("/", "Change the search"),
    "cards.down": Usual("down j", "Choose the next card"),
    "cards.up": Usual("up k", "Choose the card before"),
    "cards.page-down": Usual("pagedown", "A page down"),
    "cards.page-up": Usual("pageup", "A page up"),
    "cards.first": Usual("home", "The first card"),
    "cards.last": Usual("end", "The last card"),
    "giving.give": Usual("enter", "Give the progress to the chosen card"),
    "confirm.yes": Usual("y", "Yes, do it"),
    "confirm.no": Usual("n", "No, change nothing"),
    "example.more": Usual("right l", "Move the control up"),
    "example.less": Usual("left h", "Move the control down"),
    "example.much-more": Usual("shift+right L pageup", "Move it up a long way"),
    "example.much-less": Usual("shift+left H pagedown", "Move it down a long way"),
    "example.start": Usual("home", "Move it to its start"),
    "example.end": Usual("end", "Move it to its end"),
    "example.next": Usual("down j tab", "Choose the next control"),
    "example.previous": Usual("up k shift+tab", "Choose the previous control"),
    "example.press": Usual("enter space", "Press the chosen button; on Data, open a table"),
    "example.scroll-down": Usual("J shift+down", "Scroll down"),
    "example.scroll-up": Usual("K shift+up", "Scroll up"),
    "example.unfold": Usual("U", "Unfold a large tree, or fold it again"),
    "example.open": Usual("o", "Open a table of your own"),
    "example.save": Usual("s", "Save as a picture"),
    "example.reset": Usual("r", "Reset the controls"),
    "example.reveal": Usual("a", "Show the answer to what there is to try"),
    "example.close": Usual("x", "Close the example"),
    "challenge.up": Usual("up k +", "Predict: it goes up"),
    "challenge.down": Usual("down j -", "Predict: it goes down"),
    "challenge.same": Usual("=", "Predict: it stays the same"),
    "challenge.show": Usual("g ctrl+g", "Give up, and be shown"),
    "challenge.flip": Usual("v", "See the picture before the change, or after it"),
    "challenge.page-down": Usual("pagedown", "Scroll the words down"),
    "challenge.page-up": Usual("pageup", "Scroll the words up"),
    "lesson.next": Usual("enter space", "Go on"),
    "lesson.previous": Usual("p backspace", "The step before"),
    "lesson.pass": Usual("n", "The next step, even with this one not done"),
    "lesson.skip": Usual("S", "Skip the rest of the lesson"),
    "gallery.open": Usual("enter space right l x", "Open the chosen example"),
    "gallery.next": Usual("down j", "Choose the next example"),
    "gallery.previous": Usual("up k", "Choose the previous example"),
    "gallery.last": Usual("end pagedown", "Choose the last example"),
    "gallery.first": Usual("home pageup", "Choose the first example"),
    "add.keep": Usual("enter ctrl+s", "Put it on the card, as it is now"),
    "add.press": Usual("enter space", "Change the setting"),
    "add.save": Usual("ctrl+s", "Save the card, and start the next"),
    "add.next": Usual("tab", "The next field"),
    "add.previous": Usual("shift+tab", "The field before"),
    "add.gap": Usual("ctrl+g", "Hide the question's word or selection in a gap"),
    "add.clear": Usual("ctrl+l", "Empty the form. Ctrl+Z brings a field back"),
    "add.page-down": Usual("pagedown", "Scroll the preview down"),
    "add.page-up": Usual("pageup", "Scroll the preview up"),
    "picker.down": Usual("down tab", "Choose the next one"),
    "picker.up": Usual("up shift+tab", "Choose the one before"),
    "picker.page-down": Usual("pagedown", "Ten down"),
    "picker.page-up": Usual("pageup", "Ten up"),
    "preview.onward": Usual("space enter", "Show the answer; then, the next card"),
    "preview.next": Usual("right l", "The next card"),
    "preview.previous": Usual("left h", "The card before"),
    "preview.first": Usual("home", "The first card"),
    "preview.last": Usual("end", "The last card"),
    "preview.details": Usual("d", "Show or hide the details"),
    "preview.example": Usual("x", "Open the card's live example"),
    "preview.media": Usual("o", "Open the card's picture or sound"),
    "preview.edit": Usual("e f2", "Edit the card in your editor"),
    "preview.another": Usual("n", "Draw other numbers"),
    "preview.fault": Usual("f", "Go to the next fault"),
    "stats.next": Usual("right l tab", "The next tab"),
    "stats.previous": Usual("left h shift+tab", "The tab before"),
    "stats.down": Usual("down j", "Choose the next one, or scroll down"),
    "stats.up": Usual("up k", "Choose the one before, or scroll up"),
    "stats.practise": Usual("p enter", "Practise the chosen weak topic, in a quiz"),
    "stats.example": Usual("x", "Open the chosen card's live example"),
    "stats.edit": Usual("e", "Edit the chosen card"),
    "stats.save": Usual("w", "Save the statistics as a picture"),
    "edit.mend": Usual("e f2 enter", "Open the editor at the fault"),
}

# The ids, or beginnings of ids, that are live together, besides those of EVERYWHERE.
EVERYWHERE = ("app.", "page.")
SCREENS = (
    ("home.", "decks."),
    ("topics.", "decks.faults"),
    ("study.", "scroll.", "example.reveal", "decks.faults"),
    (
        "marked.",
        "example.reveal",
        "decks.faults",
        *(f"study.{name}" for name in ("missed", "hard", "good", "easy")),
        *(f"study.{name}" for name in ("undo", "suspend", "edit", "media", "browse", "lesson")),
    ),
    (
        *("interview.", "decks.faults"),
        *(f"marked.{name}" for name in ("down", "up", "page-down", "page-up")),
        *(f"study.{name}" for name in ("undo", "suspend", "edit", "media")),
    ),
    ("summary.", "scroll.", "decks.faults"),
    ("results.", "scroll.", "decks.faults"),
    ("browser.", "cards.", "decks.faults"),
    ("giving.", "browser.list", "browser.search", "cards.", "decks.faults"),
    ("confirm.",),
    ("example.", "add.keep"),
    ("lesson.", "challenge.", "example."),
    (
        *("challenge.", "example.", "marked.accept", "marked.details", "marked.another"),
        *(f"study.{name}" for name in ("missed", "hard", "good", "easy", "undo", "edit")),
        "study.lesson",
    ),
    ("gallery.",),
    ("stats.", "decks.faults"),
    ("add.", "decks.faults"),
    ("picker.",),
    ("preview.", "scroll."),
    ("edit.", "scroll."),
)

# These are wanted while the cursor is in a field, where a letter would be text.
WHILE_TYPING = (
    *("app.quit", "page.back", "marked.hint", "marked.give-up", "browser.list", "picker."),
    *("add.save", "add.next", "add.previous", "add.gap", "add.clear"),
)

# The examples' own buttons have these.
EXAMPLE_BUTTONS = ("b", "i")


# Keys as people write and read them. Inside, a key is such as "ctrl+e", "space", "?" or "T".
Keymap = Mapping[str, tuple[str, ...]]

_MODIFIERS = {"alt": "alt", "option": "alt", "ctrl": "ctrl", "control": "ctrl", "shift": "shift"}
_NAMES = {
    **{key: key.title() for key in ("space", "enter", "tab", "backspace", "comma")},
    **{key: key.title() for key in ("home", "end", "insert", "delete")},
    "escape": "Esc",
    "pageup": "PgUp",
    "pagedown": "PgDn",
    "up": "↑",
    "down": "↓",
    "left": "←",
    "right": "→",
    **{f"f{number}": f"F{number}" for number in range(1, 13)},
}
_SPELLINGS = {
    **{key: key for key in _NAMES},
    **{name.lower(): key for key, name in _NAMES.items()},
    "return": "enter",
    "del": "delete",
    "spacebar": "space",
    ",": "comma",
    "slash": "/",
}
_SENT_AS = {"ctrl+i": "Tab", "ctrl+m": "Enter", "ctrl+h": "Backspace"}
_EDITING = {"space", "comma", "backspace", "delete", "left", "right", "home", "end"}


def keys_in(keymap: Keymap, id: str) -> tuple[str, ...]:
    return keymap.get(id, tuple(BINDINGS[id].keys.split()))


def read_key(written: str) -> str:
    """Raises ValueError with the end of a sentence that begins with the binding's id."""
    rest, held = re.sub(r"^\^(?=.)", "ctrl+", written), set()
    while match := re.fullmatch(r"(\w+) *[-+ ] *(.+)", rest):
        if match[1].lower() not in _MODIFIERS:
            break
        held.add(_MODIFIERS[match[1].lower()])
        rest = match[2]
    last = _SPELLINGS.get(re.sub("[-_ ]|arrow", "", rest.lower()), rest)
    if last not in _NAMES:
        if len(last) != 1 or not last.isprintable():
            raise ValueError(f"cannot be '{written}', which is not a key. {_fix(rest)}")
        if held and not (last.isascii() and last.isalpha()):
            raise ValueError(f"cannot be '{written}'. Write the character that it types.")
        if held == {"shift"}:
            return last.upper()
        last = last.lower() if held else last
    key = "+".join([*sorted(held), last])
    if key in _SENT_AS:
        raise ValueError(f"cannot be '{written}': terminals send that as {_SENT_AS[key]}.")
    return key


def _fix(word: str) -> str:
    first, plus, _ = word.partition("+")
    if plus:
        return suggestion(first, ["Ctrl", "Alt", "Shift"])
    return suggestion(word, [key.title() for key in _NAMES])


def key_name(key: str) -> str:
    *held, last = key.split("+") if len(key) > 1 else [key]
    return "+".join([*map(str.title, held), _NAMES.get(last, last.upper() if held else last)])


def is_typing(key: str) -> bool:
    """Whether a field takes the key for itself, as text or to move in its text."""
    last = key.removeprefix("alt+").removeprefix("shift+")
    return len(last) == 1 or last in _EDITING
