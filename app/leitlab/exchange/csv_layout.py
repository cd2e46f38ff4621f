"""How a table of cards is laid out: its separator, its header, and what each column holds.

Where the file can be read in two ways, the error names the option that settles it.
"""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from leitlab.cards.entries import TEACHING_KEYS
from leitlab.cards.model import SYNONYMS, canonical
from leitlab.errors import Fault, FaultyFile, LeitlabError, suggestion
from leitlab.exchange.anki.text_export import ROLES, Options
from leitlab.exchange.csv_cells import COLUMNS, GAP, is_exports_header
from leitlab.exchange.model import Overrides
from leitlab.exchange.report import brief
from leitlab.tables import Rows, split_rows
from leitlab.tables.rows import fault
from leitlab.tables.table import MOST_COLUMNS
from leitlab.text import printable

DROPPED = "-"  # in `--columns`

_SAMPLE_ROWS = 200
_MOST_FAULTS = 10

_TITLE_ROWS = 10

_QUESTIONS = (
    "questions word expression phrase prompt q "
    "frage vorderseite pregunta anverso recto pergunta frente domanda fronte вопрос 问题 正面 表面"
)
_ANSWERS = (
    "answers meaning translation a "
    "antwort rückseite respuesta reverso réponse verso resposta risposta retro ответ 答案 背面 裏面"
)
_MEANT = {key: key for key in (*COLUMNS, *ROLES) if key not in TEACHING_KEYS} | {
    **SYNONYMS,
    **dict.fromkeys(_QUESTIONS.split(), "question"),
    **dict.fromkeys(_ANSWERS.split(), "answer"),
    **dict.fromkeys(("extra", "back extra"), "details"),
    "text": "cloze",
    "tag": "tags",
    "note type": "notetype",
}
# These often head a column, without saying which side it is.
_LANGUAGE = re.compile(
    "(?i)english|spanish|french|german|italian|portuguese|dutch|russian|polish|latin|greek|arabic"
    "|turkish|hindi|japanese|chinese|korean|kanji|hanzi|pinyin|deutsch|español|français"
)
# One of these may be a word to learn, but two side by side are seldom a card.
_CATEGORY = re.compile(
    "(?i)(?:countr(?:y|ie)|cit(?:y|ie)|capital|state|continent|currency|flag|language|name|title"
    "|author|artist|composer|book|work|person|date|year|event|element|symbol|unit|quantity|value"
    "|concept|description|explanation|abbreviation|acronym|command|shortcut|action|function|drug"
    "|verb|noun|infinitive|past|plural|singular|character|reading|sentence|synonym|antonym)s?"
)
_LABEL = re.compile(r"[^\W\d_]+(?: [^\W\d_]+){0,2}")
# What all of a column may be, and its heading not.
_TRAITS: tuple[Callable[[str], object], ...] = (
    lambda cell: cell.endswith(("?", "\N{FULLWIDTH QUESTION MARK}")),
    lambda cell: cell[:1].islower(),
    re.compile(r"[^\W\0-\u02ff]").match,  # in another script than the Latin
)
_FEWEST_ALIKE = 5  # rows; fewer share a trait by chance
_NUMBER = re.compile(r"[-+]?\d[\d.,]*%?")

_SAMPLE_CHARACTERS = 200_000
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

_FLAG = re.compile("(?i)true|false|yes|no|on|off").fullmatch
_MAPPING = re.compile(r'\{\s*"').match


class Layout(NamedTuple):
    keys: list[str]  # for each column, a card's key, a role or DROPPED; empty for an extra column
    headings: list[str]  # empty where there is none
    start: int  # the first row under the header
    is_ours: bool  # whether the header is one that an export writes


def find_layout(rows: Rows, text: str, options: Options, overrides: Overrides, name: str) -> Layout:
    has_header = overrides.header
    if has_header is None and (options.columns or options.is_export):
        has_header = False
    start = _header_end(rows, text, name, has_header)
    header = rows.cells[start - 1] if start else []
    headings = header
    if overrides.columns:
        headings = _given_headings(overrides.columns)
    elif options.columns:
        headings = next(iter(split_rows(options.columns, name, rows.separator).cells), [])
    body = rows.cells[start:]
    width = max(len(header), len(headings), max(map(len, body), default=0))
    if width > MOST_COLUMNS:
        raise fault(name, 1, f"There are over {MOST_COLUMNS:,} columns. Give fewer.")
    if start or not options.is_ankis:  # Anki's note types differ in their number of fields
        _check_widths(rows, start, max(len(headings), len(header) or _usual_width(body)), name)
    is_ours = bool(start) and is_exports_header(header)
    headings = headings + [""] * (width - len(headings))
    named = [h if is_ours and h in COLUMNS else _key_of(h) for h in headings]
    if overrides.columns:
        named = [DROPPED if h == DROPPED else key for h, key in zip(headings, named, strict=True)]
    else:
        named = [key if _holds(key, body, place) else "" for place, key in enumerate(named)]
    for unwanted in overrides.without_field:
        for place in _places_of(unwanted, headings, name):
            named[place] = DROPPED
    keys = _keys(named, options)
    if keys[:1] == ["question"] and not _key_of(headings[0]) and not options.is_export:
        _check_unnumbered(rows, start, name)
    headings = [*("" if _key_of(h) == "details" and not is_ours else h for h in headings)]
    return Layout(keys, headings, start, is_ours)


def _given_headings(columns: str) -> list[str]:
    headings = [heading.strip() for heading in printable(columns).split(",")]
    keys = Counter(map(_key_of, headings))
    for key, count in keys.items():
        if count > 1 and key not in ("", "details"):
            raise LeitlabError(f"--columns names the {key} twice. Call one of them 'details'.")
    # Names that a header may have, such as `meaning`, would look as if they picked its columns.
    spelt = set(map(str.lower, headings))
    has_question = not spelt.isdisjoint(("question", "front"))
    if "cloze" not in keys and not (has_question and keys.keys() & {"answer", "problem"}):
        raise LeitlabError(
            "--columns must name a question and an answer, or a cloze. Say what each column "
            f"holds, from the left, as in --columns question,{DROPPED},answer,tags."
        )
    return headings


def _places_of(wanted: str, headings: list[str], name: str) -> list[int]:
    folded = [canonical(heading).casefold() for heading in headings]
    if places := [at for at, h in enumerate(folded) if h and h == canonical(wanted).casefold()]:
        return places
    hint = f"Its columns have no names: drop one with '{DROPPED}' in --columns."
    if any(headings):
        hint = suggestion(wanted, [*filter(None, headings)])
    raise LeitlabError(f"{name} has no column '{brief(wanted)}'. {hint}")


def _holds(key: str, body: list[list[str]], place: int) -> bool:
    """Whether a column holds what its heading means to us. Most `Example` columns are sentences."""
    if key not in ("cloze", "reverse", "example", "problem"):
        return True
    cells = [row[place] for row in body if any(row[place : place + 1])]
    if key in ("cloze", "reverse"):
        return not cells or any(map(GAP.search if key == "cloze" else _FLAG, cells))
    from leitlab.subjects import example_names, kind_names  # a tenth of a small import's time

    names = example_names() if key == "example" else kind_names()
    return not cells or any(_MAPPING(cell) or cell in names for cell in cells)


def _keys(named: list[str], options: Options) -> list[str]:
    roles = {place: role for role, place in options.places.items()}
    keys: list[str] = []
    for place, key in enumerate(named):
        is_taken = key in keys or key in options.places
        keys.append(key if key == DROPPED else roles.get(place) or ("" if is_taken else key))
    if "cloze" in keys and "answer" in keys and "question" not in keys:
        keys[keys.index("cloze")] = "question"  # as in `Text,Translation`. Gaps still make a cloze
    if "cloze" not in keys:
        for side in ("question", "answer"):
            if side not in keys and "" in keys and not (side == "answer" and "problem" in keys):
                keys[keys.index("")] = side
    return keys


def _usual_width(body: list[list[str]]) -> int:
    """That of the first row, unless most rows are narrower. Titles and lone clozes do not count."""
    widths = [len(cells) for cells in body[:_SAMPLE_ROWS] if len(cells) > 1]
    return min(widths[0], Counter(widths).most_common(1)[0][0]) if widths else 2


def _check_widths(rows: Rows, start: int, width: int, name: str) -> None:
    mark = "tab" if rows.separator == "\t" else f"'{rows.separator}'"
    faults = [
        Fault(
            name,
            line,
            f"This row has {len(cells)} cells, but the table has {width} columns. Put a cell that "
            f"holds a {mark} in double quotes, name every column with --columns, or give another "
            "--separator.",
        )
        for cells, line in zip(rows.cells[start:], rows.lines[start:], strict=True)
        if len(cells) > width and any(cells[width:])
    ]
    if faults:
        raise FaultyFile(faults[:_MOST_FAULTS])


def _check_unnumbered(rows: Rows, start: int, name: str) -> None:
    top = rows.cells[start : start + _SAMPLE_ROWS]
    firsts = [cells[0].rstrip(".") if any(cells[2:]) else "" for cells in top]
    if len(top) > 2 and any(firsts == [str(n + base) for n in range(len(top))] for base in (0, 1)):
        raise fault(
            name,
            rows.lines[start],
            "The first column may number the rows, or hold the questions. Say which, with "
            f"--columns={DROPPED},question,answer or --columns=question,answer.",
        )


def _key_of(heading: str) -> str:
    """The card's key or the role that `heading` names, if any."""
    return _MEANT.get(" ".join(heading.lower().split()).strip("*: "), "")


def is_header(cells: list[str]) -> bool:
    """Whether these can only be names, if they are a table's first row."""
    if _names_sides(cells):
        return True
    named = [cell for cell in cells if cell]
    keys = {_key_of(cell) for cell in named if len(cell) > 1} - {""}
    return len(keys) > 1 or ("cloze" in keys and len(named) == 1)


def _header_end(rows: Rows, text: str, name: str, has_header: bool | None) -> int:
    """How many rows stand above the first card: none, or the header and any title."""
    cells = rows.cells
    if has_header is False or not cells:
        return 0
    if is_header(cells[0]):
        return 1
    for at, row in enumerate(cells[:_TITLE_ROWS]):
        are_titles = all(_width(each) == 1 and not GAP.search(each[0]) for each in cells[:at])
        if are_titles and _width(row) > 1:
            if has_header and not any(map(_names_sides, cells[at:_TITLE_ROWS])):
                return at + 1
            if is_header(row):
                return at + 1
        if _names_sides(row):
            if has_header:
                return at + 1
            if not _follows_titles(rows, at, text):
                return 0  # `front,back` is a good card among opposites
        elif has_header or not (are_titles and _width(row) > 1 and _may_be_names(cells[at:])):
            continue
        raise fault(
            name,
            rows.lines[at],
            f"'{brief(' | '.join(filter(None, row)))}' may name the columns, or be a card. "
            "Say which, with --header or --no-header.",
        )
    return int(bool(has_header))


def _names_sides(cells: list[str]) -> bool:
    keys = set(map(_key_of, cells))
    return "question" in keys and not keys.isdisjoint(("answer", "problem"))


def _width(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _follows_titles(rows: Rows, at: int, text: str) -> bool:
    """Whether the rows above are unlike this one: set apart, narrower, or cut at punctuation."""
    row, above, mark = rows.cells[at], rows.cells[:at], rows.separator
    top = text[:10_000]
    is_prose = f"{mark} ".join(filter(None, above[0])) in top and mark.join(row) in top
    is_set_apart = rows.lines[at] - rows.lines[at - 1] > "".join(above[-1]).count("\n") + 1
    return is_set_apart or is_prose or max(map(_width, above)) < _width(row)


def _may_be_names(cells: list[list[str]]) -> bool:
    """Whether the first row has usual headings, or words that are unlike the cells under them."""
    first, below = cells[0], cells[1:50]
    is_usual = any(len(cell) > 1 and (_key_of(cell) or _LANGUAGE.fullmatch(cell)) for cell in first)
    if is_usual or sum(bool(_CATEGORY.fullmatch(cell)) for cell in first) > 1:
        return bool(below)
    are_labels = len(below) >= _FEWEST_ALIKE and all(map(_LABEL.fullmatch, filter(None, first)))
    for at, top in enumerate(first):
        column = ["".join(row[at : at + 1]) for row in below]
        if len(below) > 2 and top[:1].isalpha() and all(map(_NUMBER.fullmatch, column)):
            return True
        if are_labels and top and any(not has(top) and all(map(has, column)) for has in _TRAITS):
            return True
    return False


def find_separator(text: str, name: str) -> tuple[str, list[str]]:
    """The mark that most rows have, and the other usual marks that stand in as many.

    Cards are full of commas and semicolons, so counting is not enough. Of several such marks, the
    separator is the only one that does not look like punctuation.
    """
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
    raise _unclear_separator(name, [mark for mark, _ in counts.most_common(3)])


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
        for at, row in enumerate(rows[:_TITLE_ROWS])
    )


def _between_clozes(lines: list[str]) -> str:
    """Without a plain separator, each line is one cloze, commas and all."""
    present = (mark for mark in _USUAL if any(mark in line for line in lines))
    return next((mark for mark in present if _is_firm(mark, lines)), "\t")


def _unclear_separator(name: str, marks: list[str]) -> FaultyFile:
    spaced = (f" {mark} " if mark in "-/~" else mark for mark in marks)
    offers = " or ".join("--separator=" + ("tab" if m == "\t" else f'"{m}"') for m in spaced)
    return fault(name, 1, f"It is not clear what separates the cells. Say which it is: {offers}.")
