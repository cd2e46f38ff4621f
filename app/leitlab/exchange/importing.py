"""Importing a file: read all of it, then write decks, media and progress, or else nothing."""

import os
from collections import Counter, defaultdict
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from leitlab import bundled
from leitlab.cards.model import Card, Deck, entry_name
from leitlab.collector import collector_paused
from leitlab.errors import LeitlabError
from leitlab.exchange import ledger, merging
from leitlab.exchange.file_changes import Attachments, FileChanges, all_or_nothing
from leitlab.exchange.file_names import MANIFEST, digest, files_under, numbered, slug
from leitlab.exchange.ledger import Record
from leitlab.exchange.model import (
    MARKDOWN,
    Advance,
    Item,
    Media,
    Names,
    Note,
    Overrides,
    OwnNote,
    Past,
    Remark,
    Skipped,
)
from leitlab.exchange.report import Report
from leitlab.library import Library, card_key
from leitlab.library.sources import SUFFIXES
from leitlab.status import OnStatus, no_status
from leitlab.text import printable

PACKAGES, TABLES = (".apkg", ".colpkg"), (".csv", ".tsv", ".txt")
_PACKS = (".zip", *SUFFIXES)

_DEEPEST = 6  # folders; deeper sub-decks share the last
# Windows allows a path 260 characters. This leaves room for the decks folder and for media.
_LONGEST_PATH = 100


@collector_paused()
def import_file(
    library: Library,
    path: Path,
    deck: str = "",
    on_status: OnStatus = no_status,
    overrides: Overrides | None = None,
) -> Report:
    """`deck` names the deck to import into, with `::` before each sub-deck."""
    if not (path.is_file() or path.is_dir()):
        raise LeitlabError(f"There is no file {path}. Check its path.")
    if not os.access(path, os.R_OK):
        raise LeitlabError(f"{path} cannot be read. Check its permissions.")
    chosen = tuple(filter(None, map(str.strip, printable(deck).split("::"))))
    advance = partial(on_status, f"Reading {path.name}")
    is_pack = _holds_a_pack(path) if path.is_dir() else path.suffix.lower() in _PACKS
    is_markdown = not is_pack and (path.is_dir() or path.suffix.lower() in MARKDOWN)
    overrides = overrides or Overrides()
    if (is_pack or is_markdown) and overrides != Overrides():
        kind = "a deck" if is_pack else "a folder" if path.is_dir() else "Markdown"
        raise LeitlabError(f"{path} is {kind}. Leave out the options for tables and for Anki.")
    with all_or_nothing() as files, TemporaryDirectory(prefix="leitlab-") as scratch:
        run = _Import(library, path, Attachments(path, Path(scratch)), files, on_status)
        if is_pack:
            _import_pack(run, Path(scratch), advance, chosen)
            return run.report
        with closing(_read(run, overrides, advance, chosen)) as items:
            notes = run.gather(items)
        library.back_up_before("import")
        with library.transaction():  # which also makes two imports at once take turns
            run.write(notes, chosen, printable(path.stem), follow=is_markdown)
            del notes  # to make room for the index
            run.index()
    return run.report


def _holds_a_pack(folder: Path) -> bool:
    """Rather than Markdown cards."""
    from leitlab.exchange.markdown.notes import any_cards_in

    paths = [path for path in files_under(folder) if path.stem.lower() != "readme"]
    if any(path.name == MANIFEST for path in paths):
        return True
    has_decks = any(path.suffix.lower() in SUFFIXES for path in paths)
    return has_decks and not any_cards_in(folder, paths)


def _import_pack(run: "_Import", scratch: Path, advance: Advance, chosen: Names) -> None:
    from leitlab.exchange.packs.contents import read_pack
    from leitlab.exchange.packs.installing import Installation

    pack = read_pack(run.source, scratch, run.report, advance)
    run.library.back_up_before("import")
    with run.library.transaction():
        run.on_status(f"Installing {run.source.name}", 0, 0)
        records = run.records()
        installation = Installation(pack, run.library, records, run.files, run.report)
        installation.run(chosen)
        run.written, run.unsaved = installation.written, installation.unsaved
        run.save(records if run.report.decks else None)
        run.index()


def _read(
    run: "_Import", overrides: Overrides, advance: Advance, chosen: Names
) -> Generator[Item, None, None]:
    path, suffix = run.source, run.source.suffix.lower()
    # Each reader takes a quarter as long to load as a small import takes in all.
    if path.is_dir() or suffix in MARKDOWN:
        from leitlab.exchange.markdown.notes import read_markdown

        return read_markdown(path, advance)
    if suffix in PACKAGES:
        if overrides._replace(without_field=(), without_template=(), with_all=False) != Overrides():
            raise LeitlabError(f"{path} is an Anki package. Leave out the options for a table.")
        from leitlab.exchange.anki.omissions import Omissions, Without
        from leitlab.exchange.anki.package import read_package

        asked = Without(overrides.without_field, overrides.without_template)
        folder = run.library.settings.decks_folder
        omissions = Omissions(folder, asked, overrides.with_all, run.unsaved.__setitem__)
        return read_package(path, advance, partial(run.take_back, chosen), omissions)
    if suffix in TABLES:
        if overrides.without_template or overrides.with_all:
            raise LeitlabError(f"{path} is a table. Leave out the options for an Anki package.")
        from leitlab.exchange.csv_notes import read_table

        return read_table(path, overrides, advance)
    raise LeitlabError(
        f"{path} is not of a kind that can be imported. Give a deck ({', '.join(_PACKS)}), "
        f"Markdown (.md) or an Anki package ({', '.join(PACKAGES)}), "
        f"or save it as a table ({', '.join(TABLES)})."
    )


class _Import:
    def __init__(
        self,
        library: Library,
        source: Path,
        attachments: Attachments,
        files: FileChanges,
        on_status: OnStatus,
    ) -> None:
        self.library, self.source, self.attachments = library, source, attachments
        self.files, self.on_status = files, on_status
        self.report = Report()
        self.ledger_path = library.settings.decks_folder / ledger.FILE_NAME
        self.written: dict[Path, Deck] = {}
        self.unsaved: dict[Path, bytes] = {}
        self.pasts: dict[int, Past] = {}
        self.homes: dict[Names, str] = {}  # the user's decks, back from Anki

    def take_back(self, chosen: Names, notes: list[OwnNote]) -> set[str]:
        from leitlab.exchange.export.round_trip import RoundTrip  # 20 ms, and seldom needed

        trip = RoundTrip(self.library, self.report, chosen)
        taken = trip.take(notes)
        for item, past in trip.pasts:
            self._keep_past(item.deck_id, item.card, past)
        self.homes = trip.homes
        self.unsaved |= trip.unsaved
        return taken

    def _keep_past(self, deck_id: str, card: Card, past: Past) -> None:
        self.pasts[card_key(deck_id, card.entry, card.variant)] = past

    def gather(self, items: Generator[Item, None, None]) -> list[Note]:
        notes = []
        for item in items:
            match item:
                case Note():
                    notes.append(item)
                case Media():
                    self.attachments.hold(item)
                case Skipped(reason, name):
                    self.report.left_out[reason].append(name)
                case Remark(text):
                    self.report.remarks.append(text)
        return notes

    def records(self) -> list[Record]:
        self.library.refresh()
        return _still_there(ledger.read_ledger(self.ledger_path), self.library)

    def write(self, notes: list[Note], chosen: Names, default: str, follow: bool) -> None:
        """With `follow`, a deck is known by its cards when the source has renamed it."""
        records = self.records()
        decks = _by_deck(notes, records, chosen, default)
        if follow:
            _follow_renames(decks, records, chosen)
        for names, its_notes in sorted(decks.items()):
            self._write_deck(names, its_notes, records)
        self.save(records if self.report.decks and notes else None)

    def save(self, records: list[Record] | None) -> None:
        # In this order, the next import finishes one that was killed: the ledger may be behind
        # a deck that was updated, but a new deck without a record would pass for the user's.
        if records is not None:
            self.files.write(self.ledger_path, ledger.ledger_bytes(records))
        while self.unsaved:
            self.files.write(*self.unsaved.popitem())

    def index(self) -> None:
        library = self.library
        self.on_status("Indexing the cards", 0, 0)
        library.refresh(written=self.written)
        self.written.clear()
        taken = library.take_in(self.pasts, partial(self.on_status, "Logging past answers"))
        self.report.placed, self.report.answers = taken

    def _write_deck(self, names: Names, notes: list[Note], records: list[Record]) -> None:
        named = (each for each in records if each.names == names and not each.edition)
        record, new_path = next(named, None), None
        if record is None and names in self.homes:
            record = Record(names, self.homes[names], {})
        elif record is None:
            taken = {each.deck_id for each in records}
            deck_id, new_path = _place(names, notes, self.library, taken)
            record = Record(names, deck_id, {})
        path = new_path or Path(self.library.decks[record.deck_id].path)
        advance = partial(self.on_status, f"Writing {path.name}")
        advance(0, 0)
        attach = partial(self.attachments.attach, folder=path.parent, files=self.files)
        notes = [attach(note, report=self.report) if note.media else note for note in notes]
        drafts = merging.drafts_of(notes, self.report)
        if not drafts:
            return
        if not record.notes:
            records.append(record)
        outcome = self.report.of_deck(record.deck_id, path)
        if new_path:
            self.unsaved[path], self.written[path] = merging.new_deck(
                drafts, record, outcome, advance
            )
        else:
            merging.update(drafts, record, outcome, self.files, self.source)
        merging.record_origins(drafts, record, self.source)
        for draft in drafts:
            if draft.note.pasts or draft.note.lost:
                self._note_extras(draft, record.deck_id)

    def _note_extras(self, draft: merging.Draft, deck_id: str) -> None:
        for cause in draft.note.lost:
            self.report.not_shown[cause].append(draft.name)
        cards = draft.in_deck()
        for variant, past in draft.note.pasts.items():
            if variant in cards:
                self._keep_past(deck_id, cards[variant], past)
            else:
                self.report.left_out["progress on a card that is empty or removed"].append(
                    draft.name
                )


def _still_there(records: list[Record], library: Library) -> list[Record]:
    """Without those whose deck was deleted, even if another deck has taken its id since."""
    faulty = {fault.file for fault in library.faults()}
    unclaimed = sorted(library.decks.keys() - {record.deck_id for record in records})
    found = []
    for record in records:
        deck = library.decks.get(record.deck_id)
        entries = library.entries(record.deck_id)  # the user may have removed every card
        if deck and record.edition:
            root, folder = library.settings.decks_folder, Path(deck.path).parent
            if folder.is_relative_to(root / record.edition.folder):
                found.append(record)
            # Its folder was moved. A deck with no folder of its own is the author's, or bundled.
            elif root in folder.parents and 2 * len(record.notes.keys() & entries) > len(entries):
                moved = replace(record.edition, folder=folder.relative_to(root).as_posix())
                found.append(replace(record, edition=moved))
        elif deck and (deck.path in faulty or not entries or record.notes.keys() & entries):
            found.append(record)
        elif new_id := next((d for d in unclaimed if _was_renamed_to(record, d, library)), None):
            found.append(replace(record, deck_id=new_id))
            unclaimed.remove(new_id)
    return found


def _was_renamed_to(record: Record, deck_id: str, library: Library) -> bool:
    """Whether that deck has most of the notes. Questions and simple ids alone may be chance."""
    deck = library.decks[deck_id]
    if Path(deck.path).is_relative_to(bundled.DECKS):
        return False
    shared = record.notes.keys() & library.entries(deck_id)
    if record.edition:
        folder = library.settings.decks_folder / record.edition.folder
        return Path(deck.path).is_relative_to(folder) and 2 * len(shared) > len(record.notes)
    if deck.name != " / ".join(record.names):
        shared = {e for e in shared if e.startswith("id:") and not ledger.is_hand_written(e[3:])}
    return 2 * len(shared) > len(record.notes)


def _by_deck(
    notes: list[Note], records: list[Record], chosen: Names, default: str
) -> dict[Names, list[Note]]:
    """A note that came in before stays in its deck, unless a different one is `chosen`."""
    homes = {
        entry: record.names
        for record in records
        if record.names[: len(chosen)] == chosen and not record.edition
        for entry in record.notes
    }
    # The chosen name takes the place of a sole top deck, and goes above several.
    dropped = 1 if chosen and len({note.deck[:1] for note in notes}) == 1 else 0
    decks = defaultdict(list)
    for note in notes:
        home = homes.get(entry_name(note.id)) if homes and note.id else None
        decks[home or chosen + note.deck[dropped:] or (default,)].append(note)
    return decks


def _follow_renames(decks: dict[Names, list[Note]], records: list[Record], chosen: Names) -> None:
    """Gives a new deck's notes to an earlier deck, if they include most of its own."""
    homes = {
        entry: record
        for record in records
        if record.names not in decks
        and record.names[: len(chosen)] == chosen
        and not record.edition
        for entry in record.notes
    }
    sizes = {record.names: len(record.notes) for record in records if not record.edition}
    for names in sorted(decks.keys() - sizes.keys()) if homes else ():
        drafts = merging.drafts_of(decks[names], Report())
        shared = Counter(homes[draft.entry].names for draft in drafts if draft.entry in homes)
        for earlier, number in shared.most_common(1):
            if 2 * number > sizes[earlier] and earlier not in decks:
                decks[earlier] = decks.pop(names)


def _place(
    names: Names, notes: list[Note], library: Library, taken: set[str]
) -> tuple[str, Path | None]:
    """The id for a deck that has no record, and its path unless it exists already.

    A deck that did not come from this source is never chosen.
    """
    parts = [*names[:_DEEPEST], " ".join(names[_DEEPEST:])] if len(names) > _DEEPEST else names
    wanted = "/".join(map(slug, parts))
    folder = library.settings.decks_folder
    for deck_id in numbered(wanted):
        stems = _short_path(deck_id), deck_id  # earlier versions always took the whole id
        paths = [folder / f"{stem}{suffix}" for stem in stems for suffix in SUFFIXES]
        if deck_id in taken:
            continue
        if deck := library.decks.get(deck_id):
            # An import whose record is lost is known by its notes' ids.
            ids = {entry_name(note.id) for note in notes if note.id}
            if Path(deck.path) in paths and not ids.isdisjoint(library.entries(deck_id)):
                return deck_id, None
        elif not any(map(os.path.lexists, paths)):
            break
    return deck_id, paths[0]


def _short_path(deck_id: str) -> str:
    """The file declares its id, so its path is free to be shorter."""
    if len(deck_id) <= _LONGEST_PATH:
        return deck_id
    *folders, name = deck_id.split("/")
    return "/".join([*(slug(each[:10]) for each in folders), f"{name[:24]}-{digest(deck_id, 4)}"])
