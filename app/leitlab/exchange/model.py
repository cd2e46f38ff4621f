"""What a reader of any format hands to the importer: an iterator of notes and media files.

A reader is a generator, so it holds little at once and closes its files when it is closed. It
raises `LeitlabError` for a file that is damaged, and writes nothing outside temporary folders.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import IO, Any, NamedTuple

from leitlab.library import Past as Past

MARKDOWN = (".md", ".markdown")

Names = tuple[str, ...]  # of a deck's parents, and its own
# Called with the work done and the work in all, in any unit.
Advance = Callable[[int, int], None]


class Overrides(NamedTuple):
    """What the user says about a file. The rest is found from the file."""

    separator: str = ""  # the mark, or its name
    header: bool | None = None
    columns: str = ""  # what each holds, with commas between
    markdown: bool | None = None
    html: bool | None = None
    # The names to leave out, as typed: of Anki's fields or a table's columns, and of templates.
    without_field: tuple[str, ...] = ()
    without_template: tuple[str, ...] = ()
    with_all: bool = False  # forgets what earlier imports of an Anki package left out


class Note(NamedTuple):
    """One entry of a deck."""

    id: str  # the same in every export, and unique in the file; empty if the format has none
    deck: tuple[str, ...]  # the names of the deck and its sub-decks; empty if the file names none
    fields: dict[str, Any]  # the entry's keys, but `id`: text, lists of text, and flags
    pasts: Mapping[str, Past] = {}  # by `Card.variant`; untouched cards are left out
    media: Sequence[str] = ()  # the names of the files that its text links to, by `media_link`
    lost: Sequence[str] = ()  # what could not be shown, in a word or two: "scripts"


OWN_GUID = "leitlab"  # how the guids and the names of note types in our packages start


class OwnNote(NamedTuple):
    """A note of Anki's that some leitlab exported, though perhaps someone else's."""

    guid: str
    deck: tuple[str, ...]
    is_cloze: bool
    fields: tuple[str, ...]  # HTML
    pasts: Mapping[int, Past]  # by the card's template, or its cloze number less one


# Is shown a package's own notes, and gives the guids of those that are to make no entry.
TakeBack = Callable[[list[OwnNote]], set[str]]


class Skipped(NamedTuple):
    """A note, card or row that makes no entry at all."""

    reason: str  # in a few words, the same for all of its kind: "image occlusion"
    name: str  # by which the user can find it


class Media(NamedTuple):
    """A picture or sound. It is read before the next item is asked for.

    The importer makes the name safe, and limits how much is read.
    """

    name: str  # as in the package, and in `Note.media`
    open: Callable[[], IO[bytes]]  # its bytes, unpacked
    is_loose: bool = False  # a file of its own, so it cannot grow as one in an archive can


class Remark(NamedTuple):
    """A sentence for the report, on how the file was understood."""

    text: str


Item = Note | Skipped | Media | Remark
