import os
import sys
from pathlib import Path

import pytest

from leitlab.authoring.editor import editor_command, run_editor
from leitlab.errors import LeitlabError

EXE = ".exe" if sys.platform == "win32" else ""


@pytest.fixture
def words(tmp_path, monkeypatch):
    """The words that the editor in a setting is given to open a file at line 7."""
    for name in ("vim", "nano", "code", "hx", "odd", "notepad"):
        (tmp_path / f"{name}{EXE}").touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("VISUAL", raising=False)

    def words(setting):
        monkeypatch.setenv("EDITOR", setting)
        program, *rest = editor_command(tmp_path / "my {deck}.yaml", 7)
        return "|".join([Path(program).stem, *rest]).replace(f"{tmp_path}{os.sep}", "")

    return words


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        ("", "notepad|my {deck}.yaml" if EXE else "nano|+7|my {deck}.yaml"),
        ('vim -c "set nu"', "vim|-c|set nu|+7|my {deck}.yaml"),
        ("code", "code|--wait|--goto|my {deck}.yaml:7"),
        ("code --wait", "code|--wait|--goto|my {deck}.yaml:7"),
        ("hx", "hx|my {deck}.yaml:7"),
        ("odd $HOME", "odd|$HOME|my {deck}.yaml"),
    ],
)
def test_each_editor_is_told_the_line_in_its_own_way(words, setting, expected):
    assert words(setting) == expected


def test_a_link_to_a_known_editor_is_told_the_line(words, tmp_path, symlink):
    symlink(tmp_path / f"editor{EXE}", tmp_path / f"vim{EXE}")
    assert words("editor") == "editor|+7|my {deck}.yaml"


@pytest.mark.parametrize(("setting", "message"), [("vim 'a", "not closed"), ("''", "not found")])
def test_a_setting_that_cannot_work_is_explained(words, setting, message):
    with pytest.raises(LeitlabError, match=message):
        words(setting)


@pytest.mark.skipif(sys.platform == "win32", reason="on Windows, os.kill ends a process outright")
def test_an_interrupt_meant_for_the_editor_does_not_end_it():
    editor = "import os, signal; os.kill(os.getppid(), signal.SIGINT); raise SystemExit(3)"
    assert run_editor([sys.executable, "-c", editor]) == 3
