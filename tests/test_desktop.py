import os
import subprocess
import sys

import pytest

from leitlab.desktop import open_on_desktop

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux has xdg-open")


def test_the_viewer_gets_the_whole_path_and_none_of_the_terminal(tmp_path):
    viewer = tmp_path / "xdg-open"
    viewer.write_text(f'#!/bin/sh\necho noise; echo noise >&2; echo "$1" > "{tmp_path}/seen"\n')
    viewer.chmod(0o755)
    os.mkfifo(tmp_path / "seen")
    program = "import pathlib, leitlab.desktop as d; print(d.open_on_desktop(pathlib.Path('-a b')))"
    environment = {**os.environ, "PATH": str(tmp_path), "DISPLAY": ":0"}
    ran = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True
    )
    assert (ran.stdout, ran.stderr) == (b"True\n", b"")
    assert (tmp_path / "seen").read_text() == f"{tmp_path}/-a b\n"


@pytest.mark.parametrize("display", ["", ":0"])
def test_with_no_desktop_or_no_viewer_nothing_opens(tmp_path, monkeypatch, display):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert not open_on_desktop(tmp_path / "a.png")
