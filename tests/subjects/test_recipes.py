"""The recipes for an example and for a kind of problem, followed in a copy of the project."""

import os
import re
import shutil
import subprocess
import sys

from tests.manual import ROOT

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


def append(path, text):
    with path.open("a", encoding="utf-8") as file:
        file.write(text)


def follow_the_recipes(root):
    for folder in "app", "assets/datasets", "decks", "docs", "tests":
        shutil.copytree(ROOT / folder, root / folder, ignore=shutil.ignore_patterns("fixtures"))
    shutil.copy(ROOT / "pyproject.toml", root)
    page = (ROOT / "docs/architecture.md").read_text("utf-8")
    for path, text in re.findall(r"(?s)```\w+\n# (\S+/\S+)\n(.*?)```", page):
        append(root / path, text)
    [kinds] = re.findall(r"Add `(.+)` to `_KINDS`", page)
    registry = root / "app/leitlab/subjects/__init__.py"
    source = registry.read_text("utf-8")
    registry.write_text(source.replace("_KINDS = {", f"_KINDS = {{{kinds}"), "utf-8")
    append(root / "docs/problems.md", "| `error-rate` | The share of wrong calls |\n")


def test_the_recipes_give_an_example_and_a_problem_that_pass_the_projects_tests(tmp_path):
    follow_the_recipes(root := tmp_path / "project")
    run = subprocess.run(
        [sys.executable, "-m", "pytest", "-rp", *TESTS, "-k", CHOSEN],
        cwd=root,
        env={**os.environ, "PYTHONPATH": str(root / "app"), "PYTHONUTF8": "1"},
        capture_output=True,
        encoding="utf-8",
    )
    assert run.returncode == 0, run.stdout + run.stderr
    assert [name for name in TESTS if f"PASSED {name}::" not in run.stdout] == []
