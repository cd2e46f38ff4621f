"""Packages built by Anki's own library, and read back as our cards."""

import sqlite3
import zipfile
from contextlib import closing

from anki.collection import ExportAnkiPackageOptions

from leitlab.exchange.anki.package import read_package
from leitlab.exchange.model import Note, Remark


def add(col, kind, *fields, deck="Default", tags=()):
    note = col.new_note(col.models.by_name(kind))
    note.fields[: len(fields)] = fields
    note.tags = list(tags)
    col.add_note(note, col.decks.id(deck))
    return note


def note_type(col, name, fields, *templates):
    model = col.models.new(name)
    for field in fields:
        col.models.add_field(model, col.models.new_field(field))
    for number, (question, answer) in enumerate(templates, 1):
        template = col.models.new_template(f"Card {number}") | {"qfmt": question, "afmt": answer}
        col.models.add_template(model, template)
    col.models.add(model)


def export(col, path, version=3):
    if path.suffix == ".colpkg":
        col.export_collection_package(str(path), include_media=True, legacy=version < 3)
        col.reopen()
    else:
        options = ExportAnkiPackageOptions(
            with_scheduling=True, with_media=True, legacy=version < 3
        )
        col.export_anki_package(out_path=str(path), options=options, limit=None)
    if version == 1:  # the library no longer writes it: it is version 2 under the older name
        held = members(path)
        held["collection.anki2"] = held.pop("collection.anki21")
        del held["meta"]
        pack(path, held)
    return path


def members(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def pack(path, held):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in held.items():
            archive.writestr(name, data)
    return path


def altered(path, script):
    """A package of version 2, after `script` has run on its database."""
    held, file = members(path), path.with_suffix(".db")
    file.write_bytes(held["collection.anki21"])
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)
    return pack(path, held | {"collection.anki21": file.read_bytes()})


def read(path):
    items = read_package(path, lambda done, total: None, lambda notes: set())
    return [item for item in items if not isinstance(item, Remark)]


def notes(path):
    return [item for item in read(path) if isinstance(item, Note)]
