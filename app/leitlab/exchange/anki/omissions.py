"""The fields and templates that the user leaves out of a package, now and at later imports."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.errors import LeitlabError
from leitlab.exchange.anki.collection import NoteType
from leitlab.exchange.ledger import read_record

# It lies among the decks, so that it goes wherever they are copied.
_FILE_NAME = ".left-out.json"


class Without(NamedTuple):
    """Names, in any case."""

    fields: Sequence[str] = ()
    templates: Sequence[str] = ()

    def remark(self) -> str:
        names = [f"the field '{name}'" for name in self.fields]
        names += [f"the template '{name}'" for name in self.templates]
        return f"Imported without {', '.join(names)}, as it will be until you give --with-all."


def named(names: Iterable[str], left_out: Sequence[str]) -> set[int]:
    """The places of the `names` that are left out."""
    folded = set(map(str.casefold, left_out))
    return {place for place, name in enumerate(names) if name.casefold() in folded}


class Omissions(NamedTuple):
    decks_folder: Path
    asked: Without
    with_all: bool  # whether to forget what was left out before
    save: Callable[[Path, bytes], None]  # writes a file if the import goes through

    def exist(self) -> bool:
        return any(self.asked) or (self.decks_folder / _FILE_NAME).exists()

    def settle(self, guids: set[str], kinds: Iterable[NoteType]) -> Without:
        """What is asked for, and what was before for any of these notes."""
        _check(self.asked, list(kinds))
        path = self.decks_folder / _FILE_NAME
        fields, templates = self.asked
        others, known = [], set(guids)
        if_deleted = "every field and template is then imported"
        earlier = read_record(path, _records, "what imports leave out", if_deleted)
        for notes, without in earlier:
            if guids.isdisjoint(notes):
                others.append((notes, without))
            elif not self.with_all:
                fields, templates = [*fields, *without.fields], [*templates, *without.templates]
                known.update(notes)
        without = Without(_each_once(fields), _each_once(templates))
        records = [*others, (sorted(known), without)] if any(without) else others
        if records != earlier:
            self.save(path, json.dumps(records).encode())
        return without


def _each_once(names: Sequence[str]) -> list[str]:
    return sorted({name.casefold(): name for name in names}.values())


def _check(asked: Without, kinds: list[NoteType]) -> None:
    fields = {kind.name: kind.fields for kind in kinds}
    templates = {kind.name: [template.name for template in kind.templates] for kind in kinds}
    _check_names("field", asked.fields, fields)
    _check_names("template", asked.templates, templates)


def _check_names(what: str, asked: Sequence[str], present: Mapping[str, Sequence[str]]) -> None:
    for name in asked:
        if not any(named(names, [name]) for names in present.values()):
            lines = [f"\n  {kind}: {', '.join(names)}" for kind, names in sorted(present.items())]
            raise LeitlabError(
                f"The package has no {what} '{name}'. Its {what}s, by note type:{''.join(lines)}"
            )


def _records(saved: Any) -> list[tuple[list[str], Without]]:
    return [
        (list(map(str, notes)), Without(list(map(str, fields)), list(map(str, templates))))
        for notes, (fields, templates) in saved
    ]
