"""Tags as people type them, in a deck, a table, a form or a command."""

import re


def split_tags(typed: str) -> list[str]:
    """`a b`, `#a #b`, `a, b` or `a; b`. Only commas and semicolons let a tag hold spaces."""
    words = re.split("[,;]", typed) if "," in typed or ";" in typed else typed.split()
    return list(dict.fromkeys(filter(None, (word.strip().lstrip("#") for word in words))))
