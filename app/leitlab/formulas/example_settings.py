"""A problem's declarations as the text settings of the `formula` example, and back."""

import re
from collections.abc import Mapping
from typing import Any

from leitlab.errors import LeitlabError

EXAMPLE = "formula"
COMMON_KEYS = ("show", "controls", "try", "goal", "reveal")  # which every example takes
_TAKEN = ("name", "given", "where", "steps", "plot", "data", *COMMON_KEYS)


def slider_key(name: str) -> str:
    """A variable's own name, unless the example needs that for something else."""
    return f"given.{name}" if name in _TAKEN else name


def as_settings(declared: Mapping[str, Any]) -> dict[str, str]:
    settings = {
        "name": EXAMPLE,
        "given": _on_one_line(declared["given"]),
        "where": declared.get("where", ""),
        "answer": declared["answer"],
        "steps": "\n".join(" ".join(step.split()) for step in declared.get("steps", ())),
    }
    optional = {"let": _on_one_line(declared.get("let", {})), "unit": declared.get("unit", "")}
    return settings | {
        k: text for k, text in optional.items() if text and k not in declared["given"]
    }


def _on_one_line(named: Mapping[str, str]) -> str:
    return "; ".join(f"{name}={text}" for name, text in named.items())


def read_given(text: str) -> dict[str, str]:
    """What each name stands for, from `km=40..400 step 10; hours=2, 4, 5`."""
    given: dict[str, str] = {}
    for part in filter(str.strip, re.findall(r'(?:"(?:[^"\\]|\\.)*+"|[^;])+', text)):
        name, equals, values = map(str.strip, part.partition("="))
        if not equals or name in given:
            raise LeitlabError("Give each variable once, as in km=40..400 step 10; hours=2, 4, 5")
        given[name] = values
    return given
