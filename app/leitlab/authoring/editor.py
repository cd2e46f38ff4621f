"""The command that opens the user's editor at a line."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path, PureWindowsPath

from leitlab.errors import LeitlabError

_FALLBACKS = ("notepad",) if sys.platform == "win32" else ("nano", "editor", "vim", "vi")
_FIX = "Set EDITOR to your editor's command, such as nano or code"
# Editors with a window return at once unless they are told to wait.
_ARGUMENTS = {
    "+{line} {file}": "vi vim nvim nvi view vim.basic vim.tiny nano pico emacs emacsclient micro "
    "kak joe jed mg ne mcedit vis",
    "-f +{line} {file}": "gvim mvim",
    "--wait +{line} {file}": "gedit bbedit",
    "{file}:{line}": "hx helix",
    "--wait {file}:{line}": "subl sublime_text zed zeditor",
    "--wait --goto {file}:{line}": "code code-insiders codium cursor windsurf",
    "--wait --line {line} {file}": "idea pycharm charm mate",
    "--block --line {line} {file}": "kate",
    "-multiInst -nosession -n{line} {file}": "notepad++",
}


def editor_command(path: Path, line: int) -> list[str]:
    """An editor that is not known gets only the file, since it may take `+7` for another."""
    words = _editor()
    program = shutil.which(os.path.expanduser(words[0]))
    if not program:
        raise LeitlabError(f"The editor '{words[0]}' was not found. {_FIX}, or open {path}.")
    names = [_name(words[0]), _name(os.path.realpath(program))]  # `editor` is a link to one
    known = (form for name in names for form, users in _ARGUMENTS.items() if name in users.split())
    arguments = [word for word in next(known, "{file}").split() if word not in words]
    file = path.absolute()  # so that no name looks like an option
    return [program, *words[1:], *(word.format(file=file, line=line) for word in arguments)]


def run_editor(command: list[str]) -> int:
    """Waits for the editor, and gives its exit code."""
    # cmd runs a batch file such as VS Code's, and would end the command at the & of R&D.yaml.
    is_batch = sys.platform == "win32" and command[0].lower().endswith((".cmd", ".bat"))
    # Emacs's Ctrl+G is an interrupt, which would end leitlab and kill the editor with it.
    on_interrupt = signal.signal(signal.SIGINT, lambda *_: None)
    try:
        return subprocess.call(" ".join(f'"{word}"' for word in command) if is_batch else command)
    except OSError as error:
        raise LeitlabError(f"{command[0]} could not start: {error.strerror}. {_FIX}.") from error
    finally:
        signal.signal(signal.SIGINT, on_interrupt)


def _editor() -> list[str]:
    for variable in ("VISUAL", "EDITOR"):
        if not (setting := os.environ.get(variable, "").strip()):
            continue
        if shutil.which(setting):  # a path with spaces, and no quotes
            return [setting]
        try:
            words = shlex.split(setting, posix=sys.platform != "win32")
        except ValueError:
            raise LeitlabError(f"{variable} has a quote that is not closed: {setting}") from None
        return [word.strip('"') for word in words]
    return [next(filter(shutil.which, _FALLBACKS), _FALLBACKS[0])]


def _name(program: str) -> str:
    return PureWindowsPath(program).name.lower().removesuffix(".exe").removesuffix(".cmd")
