"""Taking a deck out of the library, and bringing it back. No file is deleted, and no progress."""

import os
from pathlib import Path

from leitlab.authoring.editing import taking_turns
from leitlab.errors import LeitlabError, suggestion
from leitlab.exchange.ledger import FILE_NAME, ledger_bytes, read_ledger
from leitlab.files import new_file, write_whole
from leitlab.library import Library, RemovedDeck

_BIN = ".removed"  # in the decks folder, which is not searched below a dot


def remove_deck(library: Library, name: str) -> str:
    """A file of the decks folder is put aside, and any other only hidden. Returns a sentence."""
    with taking_turns(library):
        deck = library.decks[library.find_deck(name)]
        path, folder, kept = Path(deck.path), library.settings.decks_folder, ""
        earlier = {key: other for key, other in library.removed().items() if key != deck.id}
        if path.is_relative_to(folder):
            with new_file(folder / _BIN / path.relative_to(folder)) as place:
                kept = str(place)
                # The next import drops the record of a deck that is gone.
                _copy_record(deck.id, folder / FILE_NAME, Path(kept + FILE_NAME))
                _rename(path, place)
        library.set_removed({**earlier, deck.id: RemovedDeck(deck.name, deck.path, kept)})
        with library.deleting():
            library.refresh()
    where = f"Its file is now {kept}, and its" if kept else "Its file is left alone, and its"
    return f"Removed '{deck.name}'. {where} progress is kept."


def restore_deck(library: Library, name: str) -> str:
    """`name` is a removed deck's id or name. Returns a sentence."""
    with taking_turns(library):
        removed = library.removed()
        ids = {deck.name.casefold(): key for key, deck in removed.items()}
        deck_id = name if name in removed else ids.get(name.casefold())
        if deck_id is None:
            hint = suggestion(name, removed) if removed else "None has been removed."
            raise LeitlabError(f"There is no removed deck '{name}'. {hint}")
        deck = removed.pop(deck_id)
        if deck.kept and os.path.lexists(deck.kept):
            if deck_id in library.decks or os.path.lexists(deck.path):
                raise LeitlabError(
                    f"Another deck has taken the place of '{deck_id}', so it stays in {deck.kept}. "
                    "Rename the other deck, or move this file into your decks under a new name."
                )
            _rename(Path(deck.kept), Path(deck.path))
            record = Path(deck.kept + FILE_NAME)
            _copy_record(deck_id, record, library.settings.decks_folder / FILE_NAME)
            record.unlink(missing_ok=True)
        library.set_removed(removed)
        library.refresh()
    if deck_id not in library.decks:
        raise LeitlabError(f"'{deck.name}' cannot come back: {deck.kept or deck.path} is gone.")
    return f"'{deck.name}' is back, with its progress."


def _copy_record(deck_id: str, source: Path, target: Path) -> None:
    """From one ledger of imports to another. It tells a deleted card from one that is new."""
    if own := [record for record in read_ledger(source) if record.deck_id == deck_id]:
        others = [record for record in read_ledger(target) if record.deck_id != deck_id]
        write_whole(target, ledger_bytes(others + own))


def _rename(path: Path, new: Path) -> None:
    try:
        new.parent.mkdir(parents=True, exist_ok=True)
        path.replace(new)
    except OSError as error:
        raise LeitlabError(f"{path} cannot be moved to {new} ({error.strerror}).") from error
