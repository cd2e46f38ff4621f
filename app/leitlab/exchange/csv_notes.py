"""Notes from a table: CSV, TSV or Anki's text export."""

import re
from collections import Counter
from collections.abc import Callable, Generator
from html import escape
from pathlib import Path
from typing import Any

from leitlab.cards.cloze import gap_numbers
from leitlab.exchange.anki import clozes
from leitlab.exchange.anki.markdown import Findings, from_html
from leitlab.exchange.anki.text_export import (
    ROLES,
    Kind,
    Options,
    kind_of_type,
    named_separator,
    split_options,
)
from leitlab.exchange.csv_cells import COLUMNS, GAP, fields_of, is_all_markdown, unguarded
from leitlab.exchange.csv_layout import DROPPED, Layout, find_layout, find_separator, is_header
from leitlab.exchange.escaping import (
    as_typed,
    as_typed_unless_markdown,
    places_with_signs,
)
from leitlab.exchange.model import Advance, Item, Note, Overrides, Remark, Skipped
from leitlab.exchange.report import brief
from leitlab.tables import Rows, read_text, split_rows
from leitlab.tables.rows import stated_separator
from leitlab.text import plural

# A lone `<b>` or `a<b` is more likely to be meant as text.
_HTML = re.compile(
    r"(?i)</(?:[abiups]|div|span|em|strong|font|su[bp]|code|pre|[uo]l|li|table|h\d|ruby)>"
    r"|<br ?/?>|<(?:img|hr) |&(?:nbsp|amp|lt|gt|quot|#\d+);|\[sound:"
)
_LONE_MARKUP = re.compile(r"</?\w+ ?/?>|&#?\w+;")
_ANKIS_MARKUP = re.compile(r"\\[(\[]|\[(?:\$|latex\]|sound:)")  # which needs no HTML
_UP_TO_ANSWER = re.compile(r"""(?is).*?<hr id=["']?answer["']? ?/?>""")
_SIDES = ("question", "answer", "cloze", "details", "")
_WITH_OWN_ANSWER = ("cloze", "problem", "goal", "predict")
_KEPT_HTML = "HTML was kept as text. --html converts it."
_CONVERTED_HTML = "Cells that look like HTML were converted. --no-html keeps them as typed."
_STEP = 2000  # rows between reports of progress


def read_table(path: Path, overrides: Overrides, advance: Advance) -> Generator[Item, None, None]:
    name, suffix = str(path), path.suffix.lower()
    options, text = split_options(read_text(path, name), name)
    for line, comment in options.comments:
        yield Skipped("a comment to Anki, unless it is put in quotes", _named(line, [comment]))
    separator = named_separator(overrides.separator) or options.separator or stated_separator(text)
    others: list[str] = []
    if not separator:
        is_tabbed = suffix == ".tsv" and "\t" in text
        separator, others = ("\t", []) if is_tabbed else find_separator(text, name)
    yield from (Remark(f"Cut at '{separator}', not '{o}'. --separator changes it.") for o in others)
    rows = split_rows(text, name, separator)
    layout = find_layout(rows, text, options, overrides, name)
    if suffix == ".txt" and not options.is_ankis and layout.keys == ["question", "answer"]:
        rows, joined = _with_answers_whole(rows, layout.start)
        if joined:
            lines = ", ".join(map(str, joined[:5])) + ", ..." * (len(joined) > 5)
            yield Remark(f"Lines with no separator continue the answer above them: {lines}.")
    with_signs = places_with_signs(rows.cells)
    has_html = any(_is_html(cell) for place in with_signs for cell in rows.cells[place])
    html = options.html if overrides.html is None else overrides.html
    if html is None and has_html:
        yield Remark(_KEPT_HTML if layout.is_ours else _CONVERTED_HTML)
    if html is None and (layout.is_ours or not has_html):
        html = False
    reader = _RowReader(layout, options._replace(html=html), _to_markdown(layout, overrides))
    for line, cells in zip(rows.lines[: max(layout.start - 1, 0)], rows.cells, strict=False):
        yield Skipped("above the header", _named(line, cells))
    must_say_first = not layout.start and not options.columns and overrides.header is None
    if options.is_export and rows.cells:  # which has no header, unless someone has added one
        must_say_first = must_say_first and is_header(rows.cells[0])
    for place in range(layout.start, len(rows.cells)):
        if not place % _STEP:
            advance(place, len(rows.cells))
        item = reader.read(rows.cells[place], rows.lines[place], place in with_signs)
        if must_say_first and isinstance(item, Note):
            first = brief(" | ".join(filter(None, rows.cells[place])))
            yield Remark(f"The first card is: {first}\nIf it names the columns, give --header.")
            must_say_first = False
        yield item
    yield from map(Remark, reader.remarks())


def _is_html(cell: str) -> bool:
    """A cell that is all one tag or entity, such as `<br>`, is about HTML."""
    return bool(_HTML.search(cell)) and not _LONE_MARKUP.fullmatch(cell)


def _named(line: int, cells: list[str]) -> str:
    return f"line {line}: {' | '.join(filter(None, cells))}"


def _with_answers_whole(rows: Rows, start: int) -> tuple[Rows, list[int]]:
    """Quizlet writes an answer of several lines without quotes. Also returns the joined lines."""
    if min(map(len, rows.cells), default=2) > 1:
        return rows, []
    whole, joined = Rows([], [], rows.separator), []
    further: dict[int, list[str]] = {}
    next_line = 0  # of the last answer
    for cells, line in zip(rows.cells, rows.lines, strict=True):
        if len(cells) == 1 and line == next_line and not GAP.search(cells[0]):
            further.setdefault(len(whole.cells) - 1, []).extend(cells)
            joined.append(line)
        else:
            whole.cells.append(cells)
            whole.lines.append(line)
            if len(cells) == 1 or len(whole.cells) <= start:
                continue
        next_line = line + 1 + "".join(cells).count("\n")
    for place, lines in further.items():
        whole.cells[place][1] = "\n".join([whole.cells[place][1], *lines]).strip()
    return whole, joined


def _to_markdown(layout: Layout, overrides: Overrides) -> Callable[[str], str] | None:
    """What a cell without HTML needs, to be a card's text."""
    if overrides.markdown is None and layout.is_ours:
        return None if is_all_markdown(layout.headings) else as_typed_unless_markdown
    return None if overrides.markdown else as_typed


def _markdown(html: str, found: Findings) -> str:
    if not GAP.search(html):
        return from_html(html, found)
    return clozes.fitted(from_html(clozes.with_hints_marked(html), found), gap_numbers(html))[0]


class _RowReader:
    def __init__(
        self, layout: Layout, options: Options, to_markdown: Callable[[str], str] | None
    ) -> None:
        self._keys, self._headings, self._is_guarded = layout.keys, layout.headings, layout.is_ours
        self._html, self._is_export = options.html, options.is_export
        self._for_all = options.for_all
        self._to_markdown = to_markdown
        self._roles = {key: at for at, key in enumerate(layout.keys) if key in ROLES}
        self._roles.pop("tags", None)  # which is a card's key too
        self._ordered_keys = [key for key in COLUMNS if key in layout.keys]
        self._order = [layout.keys.index(key) for key in self._ordered_keys]
        self._lists = [key for key in ("choices", "accept") if key in layout.keys]
        self._sides = [at for at, key in enumerate(layout.keys) if key in _SIDES]
        self._extras = [at for at, key in enumerate(layout.keys) if not key]
        self._finds_gaps = not layout.is_ours or "cloze" not in layout.keys
        self._kept: set[int] = set()  # the extra columns that held anything
        self._unknown_types: Counter[str] = Counter()

    def read(self, row: list[str], line: int, has_signs: bool) -> Note | Skipped:
        cells = list(map(unguarded, row)) if self._is_guarded else row.copy()
        cells += [""] * (len(self._keys) - len(row))
        found = self._convert(cells) if has_signs or self._html else None
        fields = fields_of(self._ordered_keys, [cells[at] for at in self._order])
        if self._lists and self._to_markdown:
            fields |= {k: [*map(self._to_markdown, fields[k])] for k in self._lists if k in fields}
        roles = self._for_all
        if self._roles:
            roles = roles | {role: cells[at] for role, at in self._roles.items() if cells[at]}
        if "tags" in roles:
            fields["tags"] = list(dict.fromkeys([*fields.get("tags", ()), *roles["tags"].split()]))
        question = fields.get("question", "")
        if "{{" in question and self._finds_gaps and GAP.search(question):
            fields = {"cloze": fields.pop("question"), **fields}
            _add_details(fields, fields.pop("answer", ""))
        if "notetype" in roles:
            if "image-occlusion:" in fields.get("cloze", ""):
                return Skipped("image occlusion", _named(line, row))
            self._apply_type(roles["notetype"], fields, cells)
        for at in self._extras:
            if cells[at]:
                label = f"{as_typed(self._headings[at])}: " if self._headings[at] else ""
                _add_details(fields, label + cells[at])
                self._kept.add(at)
        if "cloze" not in fields and "question" not in fields:
            return Skipped("no question", _named(line, row))
        if "answer" not in fields and fields.keys().isdisjoint(_WITH_OWN_ANSWER):
            cause = "no answer" if len(row) > 1 else "no answer, or another --separator"
            return Skipped(cause, _named(line, row))
        deck = tuple(roles["deck"].split("::")) if "deck" in roles else ()
        note = Note(roles.get("guid", ""), deck, fields)
        if found and (found.media or found.lost):
            return note._replace(media=found.media, lost=sorted(set(found.lost)))
        return note

    def remarks(self) -> Generator[str, None, None]:
        if self._kept:
            kept = ", ".join(
                f"'{self._headings[at]}'" if self._headings[at] else f"column {at + 1}"
                for at in sorted(self._kept)
            )
            yield (
                f"Kept in each card's details: {kept}. "
                f"--columns gives a column another use, or drops it with '{DROPPED}'."
            )
        for name, count in self._unknown_types.items():
            yield (
                f"The note type '{brief(name)}' ({plural(count, 'note')}) is not known, so it got "
                "no reverse, typed or further cards. Export a package (.apkg) to keep those."
            )

    def _convert(self, cells: list[str]) -> Findings | None:
        found = None
        for at in self._sides:
            cell = cells[at]
            if self._html or (self._html is None and _is_html(cell)):
                # An export of cards repeats the question above the answer.
                question = "<hr" in cell and _UP_TO_ANSWER.match(cell)
                found = found or Findings()
                cells[at] = _markdown(cell[question.end() if question else 0 :], found)
            elif self._is_export and _ANKIS_MARKUP.search(cell):
                found = found or Findings()
                cells[at] = _markdown(escape(cell, quote=False).replace("\n", "<br>"), found)
            elif self._to_markdown:
                cells[at] = self._to_markdown(cell)
        return found

    def _apply_type(self, name: str, fields: dict[str, Any], cells: list[str]) -> None:
        if "cloze" in fields:
            return
        match kind_of_type(name):
            case Kind.OPTIONALLY_REVERSED if self._extras and cells[self._extras[0]]:
                fields["reverse"], cells[self._extras[0]] = True, ""
            case Kind.REVERSED:
                fields["reverse"] = True
            case Kind.TYPED:
                fields["accept"] = []
            case None:
                self._unknown_types[name] += 1


def _add_details(fields: dict[str, Any], text: str) -> None:
    if text:
        fields["details"] = f"{fields['details']}\n\n{text}" if "details" in fields else text
