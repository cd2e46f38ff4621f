"""Importing a file: read all of it, then write decks, media and progress, or else nothing."""

from collections.abc import Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from leitlab.cards.model import Card, Deck
from leitlab.collector import collector_paused
from leitlab.errors import LeitlabError
from leitlab.exchange import ids, ledger, merging, placing
from leitlab.exchange.attachments import Attachments
from leitlab.exchange.drafts import Draft, drafts_of
from leitlab.exchange.model import (
    Advance,
    Item,
    Media,
    Note,
    Overrides,
    OwnNote,
    Past,
    Remark,
    Skipped,
    TakeBack,
)
from leitlab.exchange.report import Report
from leitlab.exchange.undoing import FileChanges, all_or_nothing
from leitlab.library import Library, card_key
from leitlab.progress import Progress, unheard
from leitlab.text import printable

PACKAGES, TABLES = (".apkg", ".colpkg"), (".csv", ".tsv", ".txt")


@collector_paused()
def import_file(
    library: Library,
    path: Path,
    deck: str = "",
    progress: Progress = unheard,
    overrides: Overrides | None = None,
) -> Report:
    """`deck` names the deck to import into, with `::` before each sub-deck."""
    chosen = tuple(filter(None, map(str.strip, printable(deck).split("::"))))
    advance = partial(progress, f"Reading {path.name}")
    with all_or_nothing() as files, TemporaryDirectory(prefix="leitlab-") as scratch:
        run = _Import(library, path, Attachments(path, Path(scratch)), files, progress)
        items = _read(path, overrides or Overrides(), advance, partial(run.take_back, chosen))
        with closing(items):
            notes = run.gather(items)
        library.back_up_before("import")
        with library.transaction():  # which also makes two imports at once take turns
            run.write(notes, chosen, printable(path.stem))
            del notes  # to make room for the index
            run.index()
    return run.report


def _read(
    path: Path, overrides: Overrides, advance: Advance, take_back: TakeBack
) -> Generator[Item, None, None]:
    suffix = path.suffix.lower()
    if not path.is_file():
        raise LeitlabError(f"There is no file {path}. Check its path.")
    if suffix in PACKAGES:
        if overrides != Overrides():
            raise LeitlabError(f"{path} is an Anki package. Leave out the options for a table.")
        from leitlab.exchange.anki import read_package

        return read_package(path, advance, take_back)
    if suffix in TABLES:
        from leitlab.exchange.table import read_table

        return read_table(path, overrides, advance)
    raise LeitlabError(
        f"{path} is not of a kind that can be imported. Give an Anki package "
        f"({', '.join(PACKAGES)}), or save it as a table ({', '.join(TABLES)})."
    )


class _Import:
    def __init__(
        self,
        library: Library,
        source: Path,
        attachments: Attachments,
        files: FileChanges,
        progress: Progress,
    ) -> None:
        self.library, self.source, self.attachments = library, source, attachments
        self.files, self.progress = files, progress
        self.report = Report()
        self.written: dict[Path, Deck] = {}
        self.unsaved: dict[Path, bytes] = {}
        self.pasts: dict[int, Past] = {}
        self.homes: dict[placing.Names, str] = {}  # the user's decks, back from Anki

    def take_back(self, chosen: placing.Names, notes: list[OwnNote]) -> set[str]:
        from leitlab.exchange.export.returning import Returning  # few packages need it

        returning = Returning(self.library, self.report, chosen)
        taken = returning.take(notes)
        for item, past in returning.pasts:
            self._keep_past(item.deck_id, item.card, past)
        self.homes = returning.homes
        self.unsaved |= returning.unsaved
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

    def write(self, notes: list[Note], chosen: placing.Names, default: str) -> None:
        library = self.library
        library.refresh()
        ledger_path = library.settings.decks_folder / ledger.FILE_NAME
        records = placing.still_there(ledger.read_ledger(ledger_path), library)
        for names, its_notes in sorted(placing.by_deck(notes, records, chosen, default).items()):
            self._write_deck(names, its_notes, records)
        # In this order, the next import finishes one that was killed: the ledger may be behind
        # a deck that was updated, but a new deck without a record would pass for the user's.
        if self.report.decks and notes:
            self.files.write(ledger_path, ledger.ledger_bytes(records))
        while self.unsaved:
            self.files.write(*self.unsaved.popitem())

    def index(self) -> None:
        library = self.library
        self.progress("Indexing the cards", 0, 0)
        library.refresh(written=self.written)
        self.written.clear()
        taken = library.take_in(self.pasts, partial(self.progress, "Logging past answers"))
        self.report.placed, self.report.answers = taken

    def _write_deck(
        self, names: placing.Names, notes: list[Note], records: list[ledger.Record]
    ) -> None:
        record, new_path = next((each for each in records if each.names == names), None), None
        if record is None and names in self.homes:
            record = ledger.Record(names, self.homes[names], {})
        elif record is None:
            taken = {each.deck_id for each in records}
            deck_id, new_path = placing.place(names, notes, self.library, taken)
            record = ledger.Record(names, deck_id, {})
        path = new_path or Path(self.library.decks[record.deck_id].path)
        advance = partial(self.progress, f"Writing {path.name}")
        advance(0, 0)
        attach = partial(self.attachments.attach, folder=path.parent, files=self.files)
        notes = [attach(note, report=self.report) if note.media else note for note in notes]
        drafts = drafts_of(notes, self.report)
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
        ids.record_origins(drafts, record, self.source)
        for draft in drafts:
            if draft.note.pasts or draft.note.lost:
                self._note_extras(draft, record.deck_id)

    def _note_extras(self, draft: Draft, deck_id: str) -> None:
        for cause in draft.note.lost:
            self.report.not_shown[cause].append(draft.name)
        cards = {card.variant: card for card in draft.cards}
        for variant, past in draft.note.pasts.items():
            if variant in cards:
                self._keep_past(deck_id, cards[variant], past)
            else:
                self.report.left_out["progress on a card that is empty"].append(draft.name)
