"""Which mark separates the cells of a table of cards, where nothing states it.

Cards are full of commas and semicolons, so counting them is not enough. The separator is the mark
that the most rows have. Of several, it is the only one that does not look like punctuation. If
that leaves a doubt, the user is asked.
"""

import re
from collections import Counter

from leitlab.errors import FaultyFile
from leitlab.exchange.table_header import GAP, TITLE_ROWS, is_header
from leitlab.tables.rows import fault

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 200_000
_USUAL = "\t,;|"
_QUOTED = re.compile(r'(?<![^\t,;|\n]) *+"((?:[^"]++|"")*+)" *(?![^\t,;|\n])')
# What people choose for themselves, as Quizlet lets them. None of these is taken unasked.
_OWN = re.compile(r"[-=:<>~#@/*+_]{2,}|(?<= )[-/~](?= )|[=:\u2013\u2014\u2192\uff0c\uff1a\uff1b]")
# Punctuation has a space after it, or stands inside a number.
_UNLIKE_PUNCTUATION = {
    "\t": re.compile("\t"),
    "|": re.compile(r"\|"),
    ";": re.compile(";(?! |$)"),
    ",": re.compile(r"(?<!\d),(?! |$)|,(?![ \d]|$)|,(?=\d+,)"),
}


def find_separator(text: str, name: str) -> tuple[str, list[str]]:
    """Also the other usual marks that stand in as many rows."""
    sample = text[:_SAMPLE_CHARACTERS].replace("\r\n", "\n").replace("\r", "\n")
    # Nothing in quotes separates, but a header's names are still needed.
    sample = _QUOTED.sub(lambda cell: re.sub(r"[^\w ]+", "", cell[1]) or "x", sample)
    lines = [line for line in sample.split("\n") if line.strip(f" {_USUAL}")][:_SAMPLE_ROWS]
    for mark in _USUAL:
        if any(mark in line and is_header(line.split(mark)) for line in lines[:1]):
            return mark, []
    # A cloze needs no second cell, so its punctuation says nothing. The first line may be a title.
    rows = [line for line in lines if not GAP.search(line)]
    if not rows:
        return _between_clozes(lines), []
    for mark in _USUAL:
        if _has_titled_header(rows, mark):
            return mark, []
    rows = rows[1:] if len(rows) > 2 and not _is_tabbed(rows[0]) else rows
    counts = Counter(mark for row in rows for mark in _marks_in(row))
    if not any(mark in counts for mark in _USUAL) and max(counts.values(), default=0) < len(rows):
        return ",", []  # one column, which makes no card
    most = max(counts.values())
    leaders = [mark for mark in sorted(counts) if counts[mark] == most]
    firm = [mark for mark in leaders if _is_firm(mark, rows)]
    # Nobody punctuates with tabs. Rows without one may be the further lines of an answer.
    if "\t" in leaders or ("\t" in counts and not firm and most < len(rows)):
        return "\t", []
    if len(firm) == 1 and 2 * most >= len(rows):
        return firm[0], [mark for mark in leaders if mark in _USUAL and mark not in firm]
    if len(leaders) == 1 and leaders[0] in _USUAL and most == len(rows):
        return leaders[0], []
    raise _question(name, [mark for mark, _ in counts.most_common(3)])


def _is_tabbed(row: str) -> bool:
    return "\t" in row.strip()


def _marks_in(row: str) -> list[str]:
    usual = [mark for mark in _USUAL if mark in (row.lstrip() if mark == "\t" else row)]
    return list(dict.fromkeys([*_OWN.findall(row), *usual]))


def _is_firm(mark: str, rows: list[str]) -> bool:
    """Whether `mark` is plainly more than punctuation, in most of the rows that have it."""
    if mark not in _USUAL:
        return False
    holding = [row for row in rows if mark in row]
    return 2 * sum(bool(_UNLIKE_PUNCTUATION[mark].search(row)) for row in holding) >= len(holding)


def _has_titled_header(rows: list[str], mark: str) -> bool:
    return any(
        mark in row and is_header(row.split(mark)) and all(mark in each for each in rows[at:][:5])
        for at, row in enumerate(rows[:TITLE_ROWS])
    )


def _between_clozes(lines: list[str]) -> str:
    """Without a plain separator, each line is one cloze, commas and all."""
    present = (mark for mark in _USUAL if any(mark in line for line in lines))
    return next((mark for mark in present if _is_firm(mark, lines)), "\t")


def _question(name: str, marks: list[str]) -> FaultyFile:
    spaced = (f" {mark} " if mark in "-/~" else mark for mark in marks)
    offers = " or ".join("--separator=" + ("tab" if m == "\t" else f'"{m}"') for m in spaced)
    return fault(name, 1, f"It is not clear what separates the cells. Say which it is: {offers}.")
