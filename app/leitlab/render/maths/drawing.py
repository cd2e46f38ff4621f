"""Formulas drawn in two dimensions."""

from dataclasses import dataclass
from textwrap import dedent

from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.text import Text

from leitlab.render.gap import GAP, GAP_STYLE
from leitlab.render.maths import boxes
from leitlab.render.maths.atoms import Atom
from leitlab.render.maths.boxes import Box
from leitlab.render.maths.latex import one_line, typeset
from leitlab.render.maths.macros import NO_MACROS, Macros

_INDENT = boxes.text("  ")


@dataclass(frozen=True)
class Formula:
    latex: str
    macros: Macros = NO_MACROS

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        yield self._fitted(options.max_width)

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        return Measurement.get(console, options, self._fitted(options.max_width))

    def _fitted(self, width: int) -> Text:
        formula = typeset(self.latex, self.macros)
        lines = _wrapped(formula, width) if isinstance(formula, Atom) else []
        if lines and all(line.width <= width for line in lines):
            between = "\n\n" if any(line.height > 1 for line in lines) else "\n"
            drawing = between.join("\n".join(map(str.rstrip, line.rows)) for line in lines)
            # Rich would centre each row by itself, and shear the drawing.
            text = Text(dedent(drawing).strip("\n"), justify="default", no_wrap=True)
        else:
            text = Text(one_line(self.latex, self.macros))
        text.highlight_words([GAP], GAP_STYLE)
        return text


def _wrapped(formula: Atom, width: int) -> list[Box]:
    if formula.box.width <= width:
        return [formula.box]
    lines: list[Box] = []
    for pieces in formula.pieces:
        for number, piece in enumerate(pieces):
            if number and lines[-1].width + piece.width <= width:
                lines[-1] = boxes.beside(lines[-1], piece)
            else:
                lines.append(boxes.beside(_INDENT, piece) if number else piece)
    return lines
