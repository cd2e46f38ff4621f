import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from leitlab.errors import LeitlabError
from leitlab.subjects import draw_builtin, kind_names


def test_an_unknown_kind_is_refused_with_the_nearest_name():
    with pytest.raises(LeitlabError, match="'precision'"):
        draw_builtin("precison", Random(0))


def test_naming_the_kinds_does_not_load_numpy():
    code = "import sys, leitlab.subjects as p; p.kind_names(); print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_manual_lists_every_kind():
    page = (Path(__file__).parents[3] / "docs/reference/problems.md").read_text("utf-8")
    _, listed = page.split("## Built-in problems")
    assert [kind for kind in kind_names() if f"`{kind}`" not in listed] == []
