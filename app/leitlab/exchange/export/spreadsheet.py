"""A deck as CSV or TSV: a header of key names, and a row for each entry."""

import csv
from io import TextIOWrapper
from typing import IO, Any

from leitlab.cards.entries import TEACHING_KEYS
from leitlab.cards.media import media_in
from leitlab.cards.model import DECLARATION, as_typed
from leitlab.exchange.csv_cells import COLUMNS, GAP, is_all_markdown, row_of
from leitlab.exchange.escaping import as_typed_unless_markdown
from leitlab.exchange.export.job import Entry, Job, deck_tree
from leitlab.formulas.example_settings import EXAMPLE, read_given

_LISTS = ("show", "controls")  # of an example. These say something even when empty


def write_table(job: Job, file: IO[bytes], separator: str) -> None:
    entries = [_fields(entry) for entry in job.reporting(job.entries)]
    used = {"question", "answer"}.union(*entries)
    if any(GAP.search(fields.get("question", "")) for fields in entries):
        used.add("cloze")  # without which an import would make clozes of them
    sides = (fields.get(side, "") for fields in entries for side in ("question", "answer"))
    if not is_all_markdown(used.intersection(COLUMNS)) and any(
        as_typed_unless_markdown(side) != side for side in sides
    ):
        used.add("details")  # by which an import knows that every cell is Markdown
    if not TEACHING_KEYS.isdisjoint(used.intersection(COLUMNS)):
        used.add("details")  # by which an import knows that these columns are ours
    columns = [column for column in COLUMNS if column in used]
    text = TextIOWrapper(file, "utf-8-sig", newline="")  # Excel needs the mark to read UTF-8
    writer = csv.writer(text, delimiter=separator)
    if len(job.decks) > 1:
        columns.append("deck")
        tree = deck_tree(job.library.decks)
        for fields, entry in zip(entries, job.entries, strict=True):
            fields["deck"] = "::".join(tree[entry[0].deck_id])
    writer.writerow(columns)
    writer.writerows(row_of(fields, columns) for fields in entries)
    text.detach()
    if entry := next((entry for entry in job.entries if media_in(entry[0].card)), []):
        folder = job.folder_of(entry)
        job.remarks.append(f"A table only names pictures and sounds. They stay in {folder}.")
    if any(DECLARATION in (entry[0].card.example or {}) for entry in job.entries):
        job.remarks.append("A table only names a deck's own examples. A .zip carries them whole.")


def _fields(entry: Entry) -> dict[str, Any]:
    """The keys of the entry that made these cards."""
    card = entry[0].card
    fields = {key: text for key, text in zip(card._fields, card, strict=True) if text}
    if card.kind.has_gaps:
        del fields["question"], fields["answer"]
    elif len(entry) > 1:
        fields["reverse"] = True
    if card.accept is not None:
        fields["accept"] = card.accept
    if card.right_choices:
        fields["answer"] = card.right_choices
    if card.given:
        fields |= card.given
    if card.example:
        fields["example"] = _example(as_typed(card.example))
    return fields


def _example(settings: dict[str, Any]) -> str | dict[str, Any]:
    if settings["name"] == EXAMPLE and "given" in settings:
        declared = {key: text for key, text in settings.items() if text or key in _LISTS}
        return declared | {"given": read_given(settings["given"])}
    return settings if len(settings) > 1 else str(settings["name"])
