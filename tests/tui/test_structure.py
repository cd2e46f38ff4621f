"""What keeps the screens easy to read, and safe from a new release of Textual."""

import ast
import importlib
import inspect
import pkgutil
import re

import pytest
from textual.dom import DOMNode
from textual.screen import Screen

import leitlab.tui
from leitlab.settings.bindings import BINDINGS
from leitlab.tui.page import Page

MODULES = [
    importlib.import_module(found.name)
    for found in pkgutil.walk_packages(leitlab.tui.__path__, "leitlab.tui.")
]
CLASSES = [
    kind
    for module in MODULES
    for _, kind in inspect.getmembers(module, inspect.isclass)
    if kind.__module__ == module.__name__ and issubclass(kind, DOMNode)
]


def is_private(name):
    return name.startswith("_") and not name.startswith("__")


def private_names(kind):
    """Those that the source of a class defines, or uses on `self`."""
    return set(re.findall(r"(?:\bself\.|\bdef |^    )(_[a-z]\w*)", inspect.getsource(kind), re.M))


def test_every_screen_is_built_on_page_alone():
    pages = [kind for kind in CLASSES if issubclass(kind, Screen) and kind is not Page]
    others = {kind.__name__ for kind in pages if kind.__bases__ != (Page,)}
    assert others == {"_Palette"}  # which is Textual's


def test_no_class_uses_or_hides_a_private_name_of_its_textual_bases():
    bases = {
        base for kind in CLASSES for base in kind.__mro__ if base.__module__.startswith("textual")
    }
    theirs = {base: private_names(base) for base in bases}
    assert "_bindings" in theirs[DOMNode]
    clashes = {
        f"{kind.__name__}.{name}"
        for kind in CLASSES
        for name in private_names(kind)
        if any(name in theirs.get(base, ()) for base in kind.__mro__)
    }
    assert clashes == set()


@pytest.mark.parametrize("module", MODULES, ids=lambda module: module.__name__)
def test_no_private_name_of_another_object_or_module_is_used(module):
    named_tuples = {"_replace", "_fields"}
    for node in ast.walk(ast.parse(inspect.getsource(module))):
        if isinstance(node, ast.Attribute) and is_private(node.attr):
            assert ast.unparse(node.value) == "self" or node.attr in named_tuples
        elif isinstance(node, ast.ImportFrom):
            names = [*node.module.split("."), *(name.name for name in node.names)]
            assert not any(map(is_private, names))


def test_every_key_in_the_table_runs_an_action_that_its_owner_has():
    bound = [(kind, binding) for kind in CLASSES for binding in vars(kind).get("KEYS", ())]
    assert {binding.id for _, binding in bound} == set(BINDINGS)
    for kind, binding in bound:
        action = binding.action.partition("(")[0]
        assert action.startswith("app.") or hasattr(kind, f"action_{action}")
