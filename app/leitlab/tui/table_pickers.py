"""Opening a table of one's own: choosing the file, and answering questions on its columns."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from leitlab.examples.controls import TableQuestion
from leitlab.text import printable
from leitlab.tui.picker import Option, Picker, matching

_TABLES = (".csv", ".tsv", ".tab", ".txt")


def file_picker(start: Path, chosen: Callable[[Path], None]) -> Picker:
    def take(path: str) -> None:
        if path.endswith(os.sep):
            picker.retype(path)
        else:
            picker.dismiss()
            chosen(Path(os.path.abspath(start / path)))

    prompt = "Type a name or a path to a CSV file"
    picker = Picker("Which table?", prompt, partial(_files, start), take)
    return picker


def _files(start: Path, typed: str) -> list[Option]:
    """Lists the folder that the typed path is in, narrowed by the path's last part."""
    typed = os.path.expanduser(typed.strip("'\""))  # a dropped or copied path has quotes
    folder, begun = os.path.split(typed)
    try:
        with os.scandir(start / folder) as entries:
            found = [entry for entry in entries if begun.casefold() in entry.name.casefold()]
    except (OSError, ValueError):
        return []
    files, folders = [], []
    for entry in sorted(found, key=lambda entry: (entry.name != begun, entry.name.casefold())):
        path, name = os.path.join(folder, entry.name), entry.name
        if name.startswith(".") and not begun.startswith("."):
            continue
        if os.path.isdir(entry):
            folders.append(Option(path + os.sep, name + os.sep, "folder"))
        elif name == begun or name.lower().endswith(_TABLES):
            files.append(Option(path, name, os.path.abspath(entry)))
    up = Option(os.path.join(folder, os.pardir, ""), os.pardir + os.sep, "the folder above")
    return [*files, *folders, *([up] if os.pardir.startswith(begun) else [])]


def question_picker(
    question: TableQuestion, replied: Callable[[Mapping[str, str]], None]
) -> Picker:
    def take(index: str) -> None:
        picker.dismiss()
        replied(question.replies[int(index)].sets)

    options = [Option(str(at), *reply[:2]) for at, reply in enumerate(question.replies)]
    picker = Picker(printable(question.prompt), "Type to search", partial(matching, options), take)
    return picker
