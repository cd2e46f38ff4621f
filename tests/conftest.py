import ctypes
import shlex
import sys
from contextlib import suppress
from importlib import import_module
from types import ModuleType

import pytest
from click.testing import CliRunner

from leitlab.cli import main
from tests.world import World


class _NeedsRust(ModuleType):
    """Stands in for an extension, and skips whatever uses it."""

    def buildhash(self):
        """All that importing anki asks, so tests that open no collection can run."""
        return import_module("anki.buildinfo").buildhash

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        pytest.skip(f"Wine cannot load {self.__name__}, written in Rust", allow_module_level=True)


if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
    sys.modules.update({name: _NeedsRust(name) for name in ("anki._rsbridge", "rpds")})


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A fresh LEITLAB_HOME, so that no test can touch real progress."""
    folder = tmp_path / "home"
    (folder / "decks").mkdir(parents=True)
    monkeypatch.setenv("LEITLAB_HOME", str(folder))
    return folder


@pytest.fixture
def leitlab():
    """Runs a command in this process: `leitlab("due", "--json").stdout`."""

    def run(*arguments, input=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input, catch_exceptions=False)

    return run


@pytest.fixture
def world(home, tmp_path, monkeypatch):
    """A library without the bundled decks, on a clock that the test moves."""
    monkeypatch.setattr("leitlab.bundled.DECKS", tmp_path / "bundled")
    made = World(home)
    yield made
    made.close()


@pytest.fixture
def symlink():
    """Makes a link, or skips the test."""

    def make(link, target):
        with suppress(OSError):
            link.symlink_to(target, (link.parent / target).is_dir())
        if not link.is_symlink():
            pytest.skip("Wine makes no symbolic links, and Windows only in developer mode")

    return make


@pytest.fixture
def set_editor(tmp_path, monkeypatch):
    """Makes the editor a program called vim, which runs some Python with `words` and `deck` set."""

    def set_to(code=""):
        script = tmp_path / "my tools" / "editor.py"
        script.parent.mkdir(exist_ok=True)
        start = "import pathlib, sys; words = sys.argv[1:]; deck = pathlib.Path(words[-1])"
        script.write_text(f"{start}\n{code}", "utf-8")
        if sys.platform == "win32":
            program = script.with_name("vim.cmd")
            program.write_text(f'@"{sys.executable}" "{script}" %*\n', "oem")
        else:
            program, command = script.with_name("vim"), shlex.join([sys.executable, str(script)])
            program.write_text(f'#!/bin/sh\nexec {command} "$@"\n', "utf-8")
            program.chmod(0o755)
        monkeypatch.setenv("VISUAL", str(program))

    return set_to
