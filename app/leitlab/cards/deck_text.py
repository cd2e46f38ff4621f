"""A deck's text as it was typed, for finding what YAML changed in it and for showing the fix."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from leitlab.cards.nodes import Node, line_of, value_at
from leitlab.errors import Fault
from leitlab.text import printable, shortened


def quoted(text: str) -> str:
    """`text` in YAML's single quotes, in which only the quote itself is special."""
    return "'" + shortened(" ".join(text.split())).replace("'", "''") + "'"


def quote_it(key: str, typed: str) -> str:
    """The fix for a key's text, or with no key for an item of a list."""
    return f"Put it in single quotes: {key}{': ' if key else ''}{quoted(typed)}"


class Finding(NamedTuple):
    """What is wrong with an entry in a way that reading cannot see. Its cards are kept."""

    keys: tuple[str, ...]  # the way from the entry to the value at fault
    message: str
    text: str = ""  # what to look for in that value, if it has many lines
    is_note: bool = False  # worth saying, but no fault


# Given the value of each key of an entry or a step, which is None where the value has a fault.
Inspect = Callable[[Mapping[str, Any]], Iterable[Finding]]


class DeckText:
    """The text of one file, and the faults found in it so far."""

    def __init__(
        self,
        text: str,
        file: str,
        kinds: Collection[str] | None = None,
        inspect: Inspect | None = None,
        masked: Collection[int] = (),
    ) -> None:
        self.text = text
        self.file = file
        self.kinds = kinds  # of built-in problems; known only in a thorough check
        self.inspect = inspect
        self.masked = frozenset(masked)  # the lines that were covered up, as YAML cannot read them
        self.faults: list[Fault] = []
        self.notes: list[Fault] = []
        # Where each card names its topic, by the card's line. The topics may be read later.
        self.topic_lines: dict[int, int] = {}
        # An unclosed quote is no error to YAML if one in a later card happens to close it.
        self.has_runaway_quote = False
        # The places where a comment cuts a line short.
        self.cuts: set[int] = set()
        for comment in re.finditer(r"#(?<=[ \t]#)", text) if "#" in text else ():
            cut = comment.start()
            while cut and text[cut - 1] in " \t":
                cut -= 1
            if cut and text[cut - 1] != "\n":
                self.cuts.add(cut)

    @cached_property
    def aliases(self) -> set[str]:
        return set(re.findall(r"\*([\w-]+)", self.text))

    def fault(self, node: Node, message: str) -> None:
        self.faults.append(Fault(self.file, line_of(node), printable(message)))

    def report(self, finding: Finding, node: Node) -> None:
        node = value_at(node, finding.keys)
        typed = self.typed(node)
        line = line_of(node) + typed.count("\n", 0, max(typed.find(finding.text), 0))
        found = self.notes if finding.is_note else self.faults
        found.append(Fault(self.file, line, printable(finding.message)))

    def is_masked(self, node: Node) -> bool:
        if not self.masked:
            return False
        # In block style, it ends where the next begins.
        last = line_of(node) + self.typed(node).rstrip().count("\n")
        return not self.masked.isdisjoint(range(line_of(node), last + 1))

    def typed(self, node: Node) -> str:
        return self.text[node.start_mark.index : node.end_mark.index]

    def rest_of_line(self, node: Node) -> str:
        """What was typed after `node` on its last line."""
        end = node.end_mark.index
        return self.text[end : end + 1000].partition("\n")[0]
