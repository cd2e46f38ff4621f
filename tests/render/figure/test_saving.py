import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import pytest

from leitlab.errors import LeitlabError
from leitlab.render.figure import save_scene
from tests.render.figure.scenes import ODD, alone, binary_tree, crowd, worded


@pytest.mark.parametrize(
    ("name", "start"), [("a.PNG", b"\x89PNG"), ("a.svg", b"<?xml"), ("a.pdf", b"%PDF")]
)
def test_any_text_is_saved_without_a_warning(tmp_path, recwarn, caplog, name, start):
    save_scene(worded(ODD), tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert (recwarn.list, caplog.records) == ([], [])


def test_an_svg_is_well_formed_whatever_its_text(tmp_path):
    save_scene(worded("--> <a> & \x00 \uffff"), tmp_path / "a.svg")
    assert ElementTree.parse(tmp_path / "a.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize("name", ["a.svg", "a.pdf"])
def test_a_hundred_thousand_points_make_a_small_file(tmp_path, name):
    save_scene(crowd(100_000), tmp_path / name)
    assert (tmp_path / name).stat().st_size < 2_000_000


def test_the_users_matplotlib_settings_change_nothing(tmp_path):
    scene = alone(binary_tree(3))
    save_scene(scene, tmp_path / "a.svg")
    with matplotlib.rc_context({"text.usetex": True, "figure.facecolor": "black"}):
        save_scene(scene, tmp_path / "b.svg")
    assert (tmp_path / "a.svg").read_bytes() == (tmp_path / "b.svg").read_bytes()


def test_an_unknown_extension_is_refused(tmp_path):
    with pytest.raises(LeitlabError, match=r"a\.gif.*\.png, \.svg or \.pdf"):
        save_scene(alone(), tmp_path / "a.gif")


def test_saving_loads_no_pyplot_and_no_textual(tmp_path):
    program = """
import sys
from leitlab.cli import main
main(["example", "roc", "--save", "a.png"], standalone_mode=False)
assert not {"matplotlib.pyplot", "tkinter", "textual"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True, cwd=tmp_path)
    assert (tmp_path / "a.png").exists()


def test_characters_that_no_font_has_still_differ(tmp_path):
    for name, unassigned in ("a.png", "\U000e0200"), ("b.png", "\U000e0201"):
        save_scene(worded(unassigned), tmp_path / name)
    assert (tmp_path / "a.png").read_bytes() != (tmp_path / "b.png").read_bytes()
