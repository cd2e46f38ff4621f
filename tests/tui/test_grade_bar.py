import re

import pytest
from rich.console import Console

from leitlab.leitner import Grade
from leitlab.study.session import Outlook
from leitlab.tui.widgets.grade_bar import GradeBar


@pytest.mark.parametrize("width", [68, 76])
def test_the_grades_stand_apart_even_beside_an_example(width):
    bar = GradeBar(dict.fromkeys(Grade, Outlook("box 2 → 3", "back in 16 days")))
    lines = ["".join(s.text for s in line) for line in Console(width=width).render_lines(bar)]
    assert re.search("got it   +4  easy", lines[0])
    assert re.fullmatch(r"(back in 16 days +){3}back in 16 days *", lines[2])
