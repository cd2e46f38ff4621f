"""The recipes of docs/internals/architecture.md, followed in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.manual import ROOT
from tests.world import numbered

# Those that hold every example, or every kind, to some rule.
TESTS = (
    "tests/subjects/test_gallery.py",
    "tests/subjects/test_open_example.py",
    "tests/subjects/problems/test_drawing.py",
    "tests/subjects/problems/test_error_rate.py",
    "tests/decks/test_bundled_decks.py",
    "tests/render/figure/test_layout.py",
)
CHOSEN = "error-rate or error_rate or every_example or every_kind or catalogue or no_faults"

# The steps for a kind of card: in which file, before what, and the text to put there.
YES_OR_NO = (
    ("cards/model.py", "PLAIN = auto()", "YES_OR_NO = auto()\n    "),
    ("cards/model.py", "@property\n    def kind(", "yes_or_no: bool | None = None\n    "),
    (
        "cards/model.py",
        "if self.choices:",
        "if self.yes_or_no:\n            return CardKind.YES_OR_NO\n        ",
    ),
    ("cards/entries.py", '"choices": Key(', '"yes_or_no": Key(read_flag, "Asks yes or no."), '),
    ("cards/entries.py", '"choices": (', '"yes_or_no": ("cloze", "reverse"), '),
    ("cards/entries.py", 'choices=get("choices")', 'yes_or_no=get("yes_or_no"), '),
    (
        "marking/draw.py",
        "case _:",
        "case CardKind.YES_OR_NO:\n"
        '            return Problem("choices", card.question, card.answer, choices=("yes", "no"))\n'
        "        ",
    ),
)
MISS_ONE_AND_GO_OVER_IT = """
from leitlab.leitner import Grade
from leitlab.library import Library, Selection
from leitlab.settings import load_settings
from leitlab.study.policies import Missed, Study
from leitlab.study.session import Session

library = Library(load_settings())
library.refresh()
session = Session(Study(library, Selection(("a",))))
session.answer(Grade.GOOD)
session.answer(Grade.MISSED)
session = Session(Missed(library, Selection(("a",))))
while session.current:
    print(session.current.card.question, *session.place)
    session.answer(Grade.GOOD)
print(session.ending().headline)
"""


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def follow_the_recipes(root):
    for folder in "app", "assets/datasets", "decks", "docs", "tests":
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("fixtures"))
    shutil.copy(ROOT / "pyproject.toml", root)
    page = (ROOT / "docs/internals/architecture.md").read_text("utf-8")
    for path, text in re.findall(r"(?s)```\w+\n# (\S+/\S+)\n(.*?)```", page):
        append(root / path, text)
    [kinds] = re.findall(r"Add `(.+)` to `_KINDS`", page)
    registry = root / "app/leitlab/subjects/__init__.py"
    source = registry.read_text("utf-8")
    registry.write_text(source.replace("_KINDS = {", f"_KINDS = {{{kinds}"), "utf-8")
    append(root / "docs/reference/problems.md", "- `error-rate`\n")
    for name, place, text in YES_OR_NO:
        path = root / "app/leitlab" / name
        before, after = path.read_text("utf-8").split(place)
        path.write_text(before + text + place + after, "utf-8")


def run_in(root, *arguments, typed=""):
    run = subprocess.run(
        [sys.executable, *arguments],
        cwd=root,
        env={**os.environ, "PYTHONPATH": str(root / "app"), "PYTHONUTF8": "1"},
        input=typed,
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    follow_the_recipes(root := tmp_path_factory.mktemp("project"))
    return root


def test_the_recipes_give_an_example_and_a_problem_that_pass_the_projects_tests(project):
    report = run_in(project, "-m", "pytest", "-rp", *TESTS, "-k", CHOSEN)
    assert [name for name in TESTS if f"PASSED {name}::" not in report] == []


def test_the_recipe_gives_a_kind_of_card_that_is_read_stored_asked_and_marked(project, world):
    world.write("a", "- {question: Is seven prime, answer: 'yes', yes_or_no: true}\n")
    said = run_in(project, "-m", "leitlab", "study", "a", "--plain", typed="yes\n\n")
    assert "Right: yes" in said
    assert "You studied 1 card and knew 1" in said
    assert '"yes_or_no"' in run_in(project, "-m", "leitlab", "schema")


def test_the_recipe_gives_a_kind_of_session(project, world):
    world.write("a", numbered(3))
    assert run_in(project, "-c", MISS_ONE_AND_GO_OVER_IT).splitlines() == [
        "q1 missed box 1",
        "You studied 1 card and knew 1 at the first try.",
    ]
