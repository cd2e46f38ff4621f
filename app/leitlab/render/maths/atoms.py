"""The parts of a formula, each in three forms: one line of text, a drawing, and MathML.

A drawing groups by position. The line must group by brackets, so most of the rules here say when
it needs them.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from leitlab.render.maths import boxes, mathml
from leitlab.render.maths.boxes import Box
from leitlab.render.maths.vocabulary import Kind, in_font, kind_of


class Atom(NamedTuple):
    line: str
    box: Box
    mathml: str
    start: Kind = Kind.ORDINARY  # what it is to the atom on its left
    end: Kind = Kind.ORDINARY  # and to the one on its right
    # For a drawing that is too wide: each of its lines, cut wherever it may wrap.
    pieces: tuple[tuple[Box, ...], ...] = ()


_RAISED = dict(
    zip("0123456789+-=()ijkmntxT⊤⊺∘∗′*†°", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁱʲᵏᵐⁿᵗˣᵀᵀᵀ°*′*†°", strict=True)
)
_LOWERED = dict(zip("0123456789+-=()ijkmntx", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₘₙₜₓ", strict=True))
_SCRIPTS = re.escape("".join([*_RAISED.values(), *_LOWERED.values()]))
# Small letters are a product, as in `mgh`, unless they are a differential or can be read as a word.
_WORD = r"d[a-zα-ω]|[∂Δ][^\W\d]|(?=[a-zà-ÿ]*[aeiouéè])[A-Z]?[a-zà-ÿ]{4,}|[\u3040-\u9fff]+"
_SYMBOL = rf"\d+(?:\.\d+)?|[^\W\d{_SCRIPTS}]"
_BARE_ROOT = re.compile(rf"([√∛∜])({_SYMBOL})( *)$")
_ONE_THING = rf"[A-Z]+\0?|[\d.]+|\|\w\||‖\w‖|[^\W\d]|∞|√?\0|√(?:{_SYMBOL})|{_WORD}"
_STATE = re.compile(r"\((?:aq|s|l|g)\)")
_INFIX = (Kind.SIGN, Kind.OPERATOR, Kind.RELATION)
_BEFORE_A_TERM = (*_INFIX, Kind.OPENING, Kind.COMMA, Kind.FUNCTION, Kind.LARGE)
_AFTER_A_TERM = (*_INFIX, Kind.CLOSING, Kind.COMMA, Kind.SPACE)
_LOOSER_THAN_DIVISION = (Kind.SIGN, Kind.RELATION, Kind.COMMA)
_SPACED = (*_INFIX, Kind.WORD, Kind.FUNCTION, Kind.LARGE, Kind.FRACTION)


def literal(text: str, kind: Kind = Kind.ORDINARY) -> Atom:
    return Atom(text, boxes.text(text), mathml.token(text, kind), kind, kind)


def symbol(text: str) -> Atom:
    return literal(text, kind_of(text))


def as_kind(atom: Atom, kind: Kind) -> Atom:
    markup = atom.mathml
    if kind in (Kind.WORD, Kind.FUNCTION, *_INFIX):
        markup = mathml.upright(markup)
    if kind in _INFIX and atom.start not in _INFIX:
        markup = mathml.spaced(markup)
    return atom._replace(mathml=markup, start=kind, end=kind)


NOTHING = literal("")
_EDGE = literal("", Kind.COMMA)


def joined(atoms: Sequence[Atom], *, is_part: bool = False) -> Atom:
    """Atoms side by side, with the spaces and brackets that they need.

    `is_part` says that nothing will set the row apart from its neighbours, as in `\\mathbf{...}`.
    """
    if len(atoms) < 2:
        return atoms[0] if atoms else NOTHING
    atoms = _with_bars_paired(atoms)
    solid = [_EDGE, *(atom for atom in atoms if atom.start is not Kind.SPACE), _EDGE]
    neighbours = [NOTHING, *solid[1:-1], NOTHING] if is_part else solid
    line = ""
    pieces: list[list[Box]] = [[]]
    phrases: list[list[str]] = [[""]]  # the MathML, cut at wide spaces and then as `pieces` are
    before, was_unary, place, depth = NOTHING, True, 0, 0
    for atom in atoms:
        place += atom.start is not Kind.SPACE
        is_unary = atom.start is Kind.SIGN and solid[place - 1].end in _BEFORE_A_TERM
        space = " " if not was_unary and _is_spaced(before, atom) else ""
        if atom.start not in _AFTER_A_TERM and solid[place - 1].end is Kind.WORD:
            line = line if atom.line in ("/", ".") else _with_root_closed(line)
        line += space + (_placed(neighbours, place) if atom.start is Kind.FRACTION else atom.line)
        if atom.start in (Kind.SIGN, Kind.RELATION) and not is_unary and depth <= 0:
            pieces.append([])
            phrases[-1].append("")
        phrases[-1][-1] += mathml.THIN_SPACE * _is_set_apart(before, atom)
        phrases[-1][-1] += mathml.unary(atom.mathml) if is_unary else atom.mathml
        if atom.start is Kind.SPACE and len(atom.line) > 1 and depth <= 0:
            phrases.append([""])
        is_tight = was_unary and atom.start is not Kind.FRACTION  # a minus would join the bar
        is_raised = before.end is Kind.SCRIPTED and atom.start not in _SPACED
        if (space and not is_raised) or (before.line and was_unary and not is_tight):
            pieces[-1].append(boxes.text(" "))
        pieces[-1].append(atom.box)
        depth += (atom.end is Kind.OPENING) - (atom.start is Kind.CLOSING)
        before, was_unary = atom, is_unary
    cut = tuple(boxes.beside(*piece) for piece in pieces if piece)
    start, end = (_as_edge(kind) for kind in (atoms[0].start, atoms[-1].end))
    markup = mathml.wrapping([mathml.wrapping([*map(mathml.row, each)]) for each in phrases])
    return Atom(line, boxes.beside(*cut), markup, start, end, (cut,))


def _with_root_closed(line: str) -> str:
    """A closing `√2` as `√(2)`, so that what comes next does not seem to be under the root."""
    return _BARE_ROOT.sub(r"\1(\2)\3", line)


def _is_set_apart(left: Atom, right: Atom) -> bool:
    """Whether a function's name would otherwise run into its neighbour, as in `2 sin x`."""
    if left.end in (Kind.FUNCTION, Kind.LARGE):
        return right.start is not Kind.OPENING
    return right.start is Kind.FUNCTION and bool(left.line) and left.end not in _BEFORE_A_TERM


def _as_edge(kind: Kind) -> Kind:
    """What a row is to its neighbour, given the atom at that edge."""
    return kind if kind in (Kind.WORD, Kind.SCRIPTED, Kind.FUNCTION) else Kind.ORDINARY


def _with_bars_paired(atoms: Sequence[Atom]) -> list[Atom]:
    """Tells the bars of `|x|` from that of `P(A | B)`."""
    row = list(atoms)
    unpaired: list[list[int]] = [[]]  # for each bracket that is open
    has_ket = any(atom.line.startswith("⟩") for atom in row)
    for at, atom in enumerate(row):
        if atom.start is Kind.BAR:
            bars = unpaired[-1]
            starts_a_term = not at or row[at - 1].end in _BEFORE_A_TERM
            follows_a_bar = bars[-1:] == [at - 1]
            if bars and row[bars[-1]].line == atom.line[0] and not (starts_a_term or follows_a_bar):
                opening = bars.pop()
                row[opening] = row[opening]._replace(start=Kind.ORDINARY, end=Kind.OPENING)
                end = Kind.CLOSING if atom.end is Kind.BAR else atom.end
                row[at] = atom._replace(start=Kind.CLOSING, end=end)
            elif len(atom.line) > 1:  # f|_A
                row[at] = atom._replace(start=Kind.POSTFIX)
            else:
                bars.append(at)
                if not (has_ket or starts_a_term):
                    row[at] = atom._replace(start=Kind.OPERATOR, end=Kind.BAR)
        elif atom.end is Kind.OPENING:
            unpaired.append([])
        elif atom.start is Kind.CLOSING and len(unpaired) > 1:
            unpaired.pop()
    return [as_kind(atom, Kind.OPERATOR) if atom.start is Kind.OPERATOR else atom for atom in row]


def _placed(solid: Sequence[Atom], place: int) -> str:
    """The line of the fraction at `place`, in brackets if its neighbours would change its sense."""
    before, fraction, after = solid[place - 1 : place + 2]
    if before.line.isdecimal() and re.fullmatch(r"\d+ / \d+", fraction.line):
        return fraction.line.replace(" ", "")  # a mixed number, and no product
    if before.end is Kind.SIGN and solid[place - 2].line in ("÷", "/"):
        before = solid[place - 2]
    is_free = (
        before.end in (*_LOOSER_THAN_DIVISION, Kind.OPENING) or before.line in ("×", "⋅", "·")
    ) and after.start in (*_LOOSER_THAN_DIVISION, Kind.CLOSING)
    return fraction.line if is_free else f"({fraction.line})"


def _is_spaced(left: Atom, right: Atom) -> bool:
    end, start = left.end, right.start
    if end in (Kind.OPENING, Kind.SPACE) or left.line.endswith(" ") or right.line.startswith(" "):
        return False
    if start in (Kind.CLOSING, Kind.COMMA, Kind.POSTFIX) or not left.line:
        return False
    if end in (*_INFIX, Kind.COMMA) or start in _INFIX:
        return True
    if "/" in (left.line, right.line) or "." in (left.line, right.line) or left.line.endswith("°"):
        return False
    if left.line == "μ" and start is Kind.WORD and len(right.line) <= 3:  # a unit
        return False
    if start is Kind.OPENING and end in (Kind.WORD, Kind.SCRIPTED, Kind.FUNCTION):
        return "^" in left.line  # f_a(x) is a value of a function, and e^a (x) a product
    return end in (*_SPACED, Kind.SCRIPTED) or start in _SPACED


def _outside_brackets(line: str) -> str:
    count = 1
    while count:
        line, count = re.subn(r"\([^()]*\)|\[[^\[\]]*\]", "\0", line)
    return line


def _as_factor(atom: Atom) -> str:
    """The atom's line, in brackets unless it can only be read as one thing."""
    line = atom.line.strip()
    name = r"(?!\d)\w+" if atom.start is atom.end is Kind.WORD and not atom.pieces else _ONE_THING
    one = rf"(?:{name})[\u0300-\u036f\u20d7]?[{_SCRIPTS}]*(?:_\w+)?!?"
    return line if re.fullmatch(one, _outside_brackets(line)) else f"({line})"


def fraction(above: Atom, below: Atom) -> Atom:
    top = above.line.strip()
    if re.search(r"[ /]|.[-+]", _outside_brackets(top)):
        top = f"({top})"
    box = boxes.fraction(above.box, below.box)
    markup = mathml.element("mfrac", above.mathml, below.mathml)
    return Atom(f"{top} / {_as_factor(below)}", box, markup, Kind.FRACTION, Kind.FRACTION)


def binomial(total: Atom, chosen: Atom) -> Atom:
    line = f"({_as_factor(total)} choose {_as_factor(chosen)})"
    markup = mathml.element("mfrac", total.mathml, chosen.mathml, attributes='linethickness="0"')
    inside = Atom(line, boxes.stack(total.box, boxes.text(""), chosen.box), markup)
    return bracketed("(", inside, ")")._replace(line=line, start=Kind.ORDINARY)


def root(inside: Atom, degree: Atom | None) -> Atom:
    index = degree.line if degree else ""
    sign = {"": "√", "3": "∛", "4": "∜"}.get(index)
    is_flat = sign and inside.box.height == 1
    box = boxes.root(inside.box, sign or "√", "" if is_flat else index)
    markup = mathml.element("msqrt", inside.mathml)
    if degree:
        markup = mathml.element("mroot", inside.mathml, degree.mathml)
    under = inside.line if re.fullmatch(_SYMBOL, inside.line) else f"({inside.line})"
    if degree and not sign:
        return Atom(f"{under}^(1 / {_as_factor(degree)})", box, markup, end=Kind.SCRIPTED)
    return Atom(f"{sign}{under}", box, markup, end=Kind.WORD)


def bracketed(left: str, inside: Atom, right: str) -> Atom:
    line = inside.line
    if inside.start is Kind.TABLE and left:
        line = left + line[1:-1] + (right or {"{": "}", "[": "]", "(": ")"}.get(left, ""))
    elif left and right:
        line = left + line + right
    else:  # a bar of evaluation, or a brace on one side, belongs to all that it stands beside
        is_loose = (" " if left or right else " / ") in _outside_brackets(line)
        is_half = left in ("(", "[") or right in (")", "]")  # its partner is on another line
        line = left + (f"({line})" if is_loose and not is_half else line) + right
    box = boxes.beside(
        boxes.bracket(left, inside.box), inside.box, boxes.bracket(right, inside.box)
    )
    markup = mathml.fenced(left, inside.mathml, right)
    return Atom(line, box, markup, Kind.OPENING if left in ("(", "[") else Kind.ORDINARY)


def accented(inside: Atom, name: str, mark: str, wide: str) -> Atom:
    """One letter takes the combining `mark`. More take a row: its filling and then its end."""
    letter, rest = inside.line[:1], inside.line[1:]
    markup = mathml.accented(inside.mathml, name, wide[-1], is_wide=bool(rest))
    if inside.box.height == 1 and letter and re.fullmatch(r"[\u0300-\u036f\u20d7]*", rest):
        if name == "vec":  # common terminal fonts lack its arrow, and bold says the same
            letter = in_font(letter, "BOLD")
        return literal(unicodedata.normalize("NFC", letter + rest + mark))._replace(mathml=markup)
    row = boxes.text(wide[0] * (inside.box.width - 1) + wide[1] if wide[1:] else wide)
    above, below = (None, row) if name.startswith("under") else (row, None)
    return Atom(f"{name}({inside.line})", boxes.stack(above, inside.box, below), markup, Kind.WORD)


def cancelled(inside: Atom) -> Atom:
    rows = tuple(re.sub(r"\S", "\\g<0>\u0338", row) for row in inside.box.rows)
    box, markup = inside.box._replace(rows=rows), mathml.row(inside.mathml, style="cancelled")
    return Atom(f"cancel({inside.line})", box, markup, Kind.WORD, Kind.WORD)


def framed(inside: Atom) -> Atom:
    markup = mathml.row(inside.mathml, style="framed")
    return Atom(f"[ {inside.line} ]", boxes.framed(inside.box), markup)


def braced(inside: Atom, label: Atom, *, is_under: bool) -> Atom:
    brace = boxes.brace(inside.box.width, "╰┬╯" if is_under else "╭┴╮")
    box = boxes.stack(None, inside.box, brace) if is_under else boxes.stack(brace, inside.box, None)
    signs = (mathml.stretched("⏟"), "") if is_under else ("", mathml.stretched("⏞"))
    markup = mathml.scripts(inside.mathml, *signs, stacked=True)
    whole = Atom(_as_factor(inside), box, markup, Kind.WORD, Kind.WORD)
    return labelled(whole, NOTHING, label) if is_under else labelled(whole, label, NOTHING)


def labelled(base: Atom, above: Atom, below: Atom) -> Atom:
    """On one line, what is written over or under `base` follows it in brackets."""
    text = "; ".join(label.line for label in (above, below) if label.line)
    if not text:
        return base
    over, under = (label.box if label.line else None for label in (above, below))
    line = f"({base.line})" if " " in _outside_brackets(base.line) else base.line
    kind = Kind.WORD if base.start is Kind.FRACTION else base.start
    markup = mathml.scripts(base.mathml, _markup(below), _markup(above), stacked=True)
    return Atom(f"{line}[{text}]", boxes.stack(over, base.box, under), markup, kind, kind)


def arrow(sign: str, above: Atom, below: Atom) -> Atom:
    """An arrow that is as long as its labels."""
    if not (above.line or below.line):
        return literal(sign, Kind.RELATION)
    shaft = "─" * (max(above.box.width, below.box.width) + 1)
    long = {"→": f"{shaft}→", "←": f"←{shaft}", "↔": f"←{shaft[1:]}→"}.get(sign, sign)
    base = Atom(sign, boxes.text(long), mathml.stretched(sign), Kind.RELATION, Kind.RELATION)
    return labelled(base, above, below)


def _markup(script: Atom | None) -> str:
    return script.mathml if script and script.line else ""


def scripted(base: Atom, below: Atom | None, above: Atom | None, *, stacked: bool) -> Atom:
    """`base` with a subscript, a superscript or both: as limits if `stacked`."""
    has_limits = stacked and not base.line.startswith((*"∫∬∭∮",))
    markup = mathml.scripts(base.mathml, _markup(below), _markup(above), stacked=has_limits)
    if (
        base.start is Kind.FRACTION
        or base.line.startswith((*"√∛∜",))
        or (base.end is Kind.WORD and _BARE_ROOT.search(base.line))
        or _is_scripted_twice(base.line, below, above)
    ):
        base = bracketed("(", base, ")")
    if below and _STATE.fullmatch(below.line):  # it follows an ion's charge
        return joined([scripted(base, None, above, stacked=False), below])
    under, over = _small(below, _LOWERED), _small(above, _RAISED)
    lower = _marked("_", below) if under is None else under
    upper = _marked("^", above) if over is None else over
    line = base.line + (lower + upper if base.line and upper != "°" else upper + lower)
    is_small = under is not None and over is not None
    if stacked:
        box = boxes.stack(_compact(above), base.box, _compact(below))
    elif is_small and base.box.height == 1:
        box = boxes.beside(base.box, boxes.text(line[len(base.line) :]))
    else:
        box = boxes.scripts(base.box, _compact(below), _compact(above))
    end = base.end
    if stacked and end is Kind.FUNCTION:
        end = Kind.LARGE
    elif not is_small and end not in (*_SPACED, Kind.COMMA):
        end = Kind.SCRIPTED
    return Atom(line, box, markup, base.start, end)


def _is_scripted_twice(base: str, below: Atom | None, above: Atom | None) -> bool:
    """Whether the scripts would run together, as in `{x^2}^3`."""
    ending = _outside_brackets(base)
    is_raised = re.search(r"[⁰¹²³⁴-ⁿⁱʲᵏᵐᵗˣᵀ]$|\^[\w\0]+$", ending)
    return bool((above and is_raised) or (below and re.search(r"[₀-ₜᵢⱼ]$|[_^][\w\0]+$", ending)))


def _small(script: Atom | None, letters: dict[str, str]) -> str | None:
    """The script in Unicode's small letters, if it has them all."""
    text = script.line.replace(" ", "") if script else ""
    return "".join(map(letters.__getitem__, text)) if set(text) <= letters.keys() else None


def _marked(mark: str, script: Atom | None) -> str:
    text = script.line if script else ""
    if script and script.start is Kind.TABLE:
        return f"{mark}({text[1:-1]})"
    is_word = text.isalnum() and not re.search(f"[{_SCRIPTS}]", text)
    return mark + (text if len(text) == 1 or (is_word and mark == "_") else f"({text})")


def _compact(script: Atom | None) -> Box | None:
    if not script or not script.line:
        return None
    if script.start is Kind.TABLE:
        return script.box
    return boxes.text(re.sub(r" ([-+=<>≤≥≠→∈×/]) ", r"\1", script.line))


def table(rows: Sequence[Sequence[Atom]], columns: str, rules: set[int], *, is_small: bool) -> Atom:
    """A matrix or an array. `columns` is as an array declares them; its last letter repeats."""
    cells = _filled(rows)
    count = len(cells[0])
    aligns = columns.replace("|", "") or "c"
    walls = re.split("[lcr]", columns) + [""] * count
    gaps = [" │ " if wall else "  " for wall in walls[: count + 1]]
    gaps[0], gaps[-1] = gaps[0].lstrip(), gaps[-1].rstrip()
    lines = []
    for row in rows:
        line = row[0].line.strip()
        for wall, cell in zip(walls[1:], row[1:], strict=False):
            line = (f"{line} | " if wall else f"{line.removesuffix(',')}, ") + cell.line.strip()
        lines.append(line.removesuffix(","))
    styles = [
        align
        + " wall-left" * bool(walls[at])
        + " wall-right" * (at + 1 == count and bool(walls[count]))
        for at, align in enumerate(aligns.ljust(count, aligns[-1])[:count])
    ]
    markup = mathml.table(_markups(rows), styles, rules, "small" if is_small else "matrix")
    # A minus sign hangs to the left of its column, and two rows leave a line for the middle.
    widths = [[cell.width for cell in column] for column in zip(*cells, strict=True)]
    aligns = "".join(
        "r" if align == "c" and max(column) - min(column) == 1 else align
        for align, column in zip(aligns.ljust(count, aligns[-1]), widths, strict=False)
    )
    box = boxes.grid(cells, aligns, gaps, rules, is_airy=len(rows) == 2 and not is_small)
    return Atom(f"[{'; '.join(lines)}]", box, markup, Kind.TABLE, Kind.TABLE)


def equations(rows: Sequence[Sequence[Atom]]) -> Atom:
    """Lines of working, whose columns meet in pairs."""
    if len(rows) == len(rows[0]) == 1:
        return rows[0][0]
    cells = _filled(rows)
    count = len(cells[0])
    gaps = ["", *([" ", "   "] * count)[: count - 1], ""]
    box = boxes.grid(cells, "rl" * count if count > 1 else "l", gaps, set(), is_airy=False)
    line = ""
    pieces = []
    for row in rows:
        text = _equation(row)
        carries_on = (Kind.RELATION,) if row[0].line.strip() else (Kind.RELATION, Kind.SIGN)
        # A third column holds a remark or another equation, which the next row does not continue.
        goes_on = (kind_of(text[:1]) in carries_on and count < 3) or line.endswith((",", ";"))
        line += text if not line else f" {text}" if goes_on else f"; {text}"
        cut = [(boxes.text(" "), *(cell.pieces or [[cell.box]])[0]) for cell in row if cell.line]
        is_whole = all(len(cell.pieces) < 2 for cell in row)
        pieces.append(sum(cut, ()) if is_whole else tuple(cell.box for cell in row))
    styles = ("rl" * count)[:count] if count > 1 else "l"
    markup = mathml.table(_markups(rows), styles, set(), "equations")
    return Atom(line, box, markup, Kind.WORD, Kind.WORD, tuple(pieces))


def _markups(rows: Sequence[Sequence[Atom]]) -> list[list[str]]:
    return [[cell.mathml for cell in row] for row in rows]


def _equation(row: Sequence[Atom]) -> str:
    line = ""
    for number, cell in enumerate(row):
        if text := cell.line.strip():
            is_new_pair = number % 2 == 0 or not row[number - 1].line
            is_open = kind_of(line[-1:]) in (*_INFIX, Kind.COMMA, Kind.SPACE)
            is_open = is_open or kind_of(text[0]) is Kind.RELATION
            line += f", {text}" if is_new_pair and not is_open else f" {text}"
    return line.strip()


def _filled(rows: Sequence[Sequence[Atom]]) -> list[list[Box]]:
    columns = zip_longest(*rows, fillvalue=NOTHING)
    return [[cell.box for cell in row] for row in zip(*columns, strict=True)]
