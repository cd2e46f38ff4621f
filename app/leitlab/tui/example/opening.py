"""Opening a table of one's own: choosing the file, and answering questions on its columns."""

import os
from collections.abc import Callable, Mapping
from pathlib import Path

from leitlab.examples.controls import Question
from leitlab.text import printable
from leitlab.tui.adding.picker import Option, Picker

_TABLES = (".csv", ".tsv", ".tab", ".txt")


class FilePicker(Picker):
    """Lists the folder that the typed path is in, narrowed by the path's last part."""

    def __init__(self, start: Path, chosen: Callable[[Path], None]) -> None:
        super().__init__("Which table?", "Type a name or a path to a CSV file", [], "")
        self._start, self._chosen = start, chosen

    def matching(self, typed: str) -> list[Option]:
        typed = os.path.expanduser(typed.strip("'\""))  # a dropped or copied path has quotes
        folder, begun = os.path.split(typed)
        try:
            with os.scandir(self._start / folder) as entries:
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

    def take(self, option: Option) -> None:
        if option.value.endswith(os.sep):
            self.retype(option.value)
        else:
            self.dismiss()
            self._chosen(Path(os.path.abspath(self._start / option.value)))


class QuestionPicker(Picker):
    def __init__(self, question: Question, replied: Callable[[Mapping[str, str]], None]) -> None:
        self._replies, self._replied = question.replies, replied
        options = [Option(str(at), *reply[:2]) for at, reply in enumerate(question.replies)]
        super().__init__(printable(question.prompt), "Type to search", options, "")

    def take(self, option: Option) -> None:
        self.dismiss()
        self._replied(self._replies[int(option.value)].sets)
