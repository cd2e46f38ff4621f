"""Whether a table of cards has a header, and what its names mean."""

import re

from leitlab.cards.cloze import OPENING
from leitlab.exchange.columns import COLUMNS
from leitlab.exchange.report import brief
from leitlab.exchange.table_options import ROLES
from leitlab.tables import Rows
from leitlab.tables.rows import fault

GAP = re.compile(f"{OPENING}::")
TITLE_ROWS = 10

_QUESTIONS = (
    "front questions term word expression phrase prompt q "
    "frage vorderseite pregunta anverso recto pergunta frente domanda fronte вопрос 问题 正面 表面"
)
_ANSWERS = (
    "back answers definition meaning translation a "
    "antwort rückseite respuesta reverso réponse verso resposta risposta retro ответ 答案 背面 裏面"
)
_MEANT = {key: key for key in (*COLUMNS, *ROLES)} | {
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
_NUMBER = re.compile(r"[-+]?\d[\d.,]*%?")


def meant(heading: str) -> str:
    """The card's key or the role that `heading` names, if any."""
    return _MEANT.get(" ".join(heading.lower().split()).strip("*: "), "")


def is_header(cells: list[str]) -> bool:
    """Whether these can only be names, if they are a table's first row."""
    if _names_sides(cells):
        return True
    named = [cell for cell in cells if cell]
    keys = {meant(cell) for cell in named if len(cell) > 1} - {""}
    return len(keys) > 1 or ("cloze" in keys and len(named) == 1)


def header_end(rows: Rows, text: str, name: str, has_header: bool | None) -> int:
    """How many rows stand above the first card: none, or the header and any title."""
    cells = rows.cells
    if has_header is False or not cells:
        return 0
    if is_header(cells[0]):
        return 1
    for at, row in enumerate(cells[:TITLE_ROWS]):
        are_titles = all(_width(each) == 1 and not GAP.search(each[0]) for each in cells[:at])
        if are_titles and _width(row) > 1:
            if has_header and not any(map(_names_sides, cells[at:TITLE_ROWS])):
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
    keys = set(map(meant, cells))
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
    """Whether the first row has a usual heading, or words above a column of numbers."""
    first, below = cells[0], cells[1:50]
    if any(len(cell) > 1 and (meant(cell) or _LANGUAGE.fullmatch(cell)) for cell in first):
        return bool(below)
    return len(below) > 2 and any(
        cell[:1].isalpha() and all(_NUMBER.fullmatch("".join(row[at : at + 1])) for row in below)
        for at, cell in enumerate(first)
    )
