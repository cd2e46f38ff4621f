"""The parts import one another in one direction only, and launching imports little."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import leitlab
import leitlab.library

PACKAGE = Path(leitlab.__file__).parent
ROWS = [  # a part imports only parts on later rows
    ["__main__"],
    ["cli"],
    ["tui"],
    ["study", "authoring"],
    ["exchange"],
    ["subjects"],
    ["marking"],
    ["examples", "render", "library"],
    ["engine", "cards", "scene", "settings"],
    ["leitner", "clock", "bundled", "tables", "formulas", "files", "desktop"],
    ["errors", "text", "collector", "status", "__init__"],
]
RANK = {part: rank for rank, row in enumerate(ROWS) for part in row}


def imports_of(path):
    """The full name of all that a file imports, including imports inside functions."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{name.name}" for name in node.names)


def imports():
    """Each (part, what it imports)."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        yield from ((part, name) for name in imports_of(path))


def test_a_part_imports_only_lower_parts():
    used = {(part, name.split(".")[1]) for part, name in imports() if name.startswith("leitlab.")}
    assert ("study", "library") in used
    assert {(a, b) for a, b in used if a != b and RANK[a] >= RANK[b]} == set()


def test_no_modules_import_one_another_in_a_circle():
    """Imports inside functions, and those for type checking, count too."""
    paths = {
        ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
            ".__init__"
        ): path
        for path in PACKAGE.rglob("*.py")
    }
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports_of(path)}
        & set(paths)
        for module, path in paths.items()
    }
    assert "leitlab.tui.editing" in graph["leitlab.tui.study"]
    TopologicalSorter(graph).prepare()  # its error names the circle


def test_the_library_is_used_through_its_interface():
    public = {"backups", "edits", "recovery", "search", "sources", "statistics", "subdecks", "sync"}
    used = {
        name.split(".")[2]
        for part, name in imports()
        if part != "library" and name.startswith("leitlab.library.")
    }
    assert used - public - {*leitlab.library.__all__} == set()
    outside = [path for path in PACKAGE.rglob("*.py") if PACKAGE / "library" not in path.parents]
    reaching = r"\.(store|recorder)\b"
    assert [path for path in outside if re.search(reaching, path.read_text("utf-8"))] == []


def test_the_subjects_are_used_through_their_registry():
    outside = {name for part, name in imports() if part != "subjects"}
    used = {name.split(".")[2] for name in outside if name.startswith("leitlab.subjects.")}
    assert "open_example" in used
    inside = {path.stem for path in (PACKAGE / "subjects").iterdir()}
    assert used & inside == set()


def test_only_the_tui_imports_textual():
    assert {part for part, name in imports() if name.startswith("textual")} == {"tui"}


def test_the_engine_needs_only_numpy():
    used = {name.split(".")[0] for part, name in imports() if part == "engine"}
    assert used - sys.stdlib_module_names == {"leitlab", "numpy"}


@pytest.mark.parametrize(
    ("then", "unwanted"),
    [
        ("", {"leitlab.library.recovery", "textual", "rich", "numpy", "matplotlib", "yaml"}),
        ("import leitlab.cli.study, leitlab.tui.launch", {"numpy", "matplotlib", "yaml"}),
    ],
)
def test_a_launch_with_unchanged_decks_imports_nothing_heavy(leitlab, then, unwanted):
    leitlab("due")
    script = (
        "import sys; from leitlab.cli import main; main(['due'], standalone_mode=False)\n"
        f"{then}\nprint(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "sqlite3" in loaded
    assert unwanted.isdisjoint(loaded)


def test_the_list_of_commands_imports_none_of_them():
    script = (
        "import sys; from leitlab.cli import main; main(['--help'], standalone_mode=False)\n"
        "print(*sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "Open a live example." in said
    assert {"leitlab.cli.example", "numpy", "yaml"}.isdisjoint(said.split())


@pytest.mark.parametrize("keys", ["accept: []", "choices: [Oslo, Bern]"])
def test_a_typed_or_choice_card_is_marked_without_loading_the_subject(leitlab, home, keys):
    card = f"- {{question: 'The capital of Norway?', answer: Oslo, {keys}}}\n"
    (home / "decks" / "capitals.yaml").write_text(card, "utf-8")
    leitlab("due")
    script = (
        "import sys; from leitlab.cli import main\n"
        "main(['study', 'capitals', '--plain'], standalone_mode=False)\nprint(*sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", script], input="Oslo\n", text=True)
    assert "Right: Oslo" in said
    assert re.findall(r"numpy|leitlab\.(?:subjects\.|engine|examples)", said) == []
