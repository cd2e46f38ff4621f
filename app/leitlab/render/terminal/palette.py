"""How each tone looks: a colour, and a glyph and a fill that say the same without colour."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from rich.color import Color, blend_rgb
from rich.style import Style

from leitlab.scene import CLASS_MARKS, Tone

EIGHTH_BLOCKS = " ▁▂▃▄▅▆▇█"
SHADE_BLOCKS = "░▒▓█"
_GLYPHS = {"plain": "•", "muted": "○", "accent": "◆", "good": "●", "bad": "×"}
_FILLS = {"plain": "▓", "muted": "░", "accent": "█", "good": "█", "bad": "▒"}
_CLASS_FILLS = "█▒░▓▞▚"


def glyph(tone: Tone) -> str:
    return CLASS_MARKS[tone % len(CLASS_MARKS)] if isinstance(tone, int) else _GLYPHS[tone]


def fill(tone: Tone) -> str:
    return _CLASS_FILLS[tone % len(_CLASS_FILLS)] if isinstance(tone, int) else _FILLS[tone]


@dataclass(frozen=True, eq=False)
class Palette:
    tones: Mapping[str, str]
    classes: tuple[str, ...] = ()
    paper: str | None = None  # the colour of text on a lit cell; None where there is no colour
    rule: Style | None = None  # of lines that only part one thing from another

    def colour(self, tone: Tone) -> str | None:
        if isinstance(tone, int):
            return self.classes[tone % len(self.classes)] if self.classes else None
        return self.tones.get(tone)

    def style(self, tone: Tone = "plain", bold: bool = False) -> Style:
        return _style(self.colour(tone), None, bold)

    def lit(self, tone: Tone) -> Style:
        return _style(self.paper, self.colour(tone) or self.colour("accent"), True)

    def tint(self, tone: Tone, strength: float) -> Style | None:
        """A background, from the paper's colour at 0 to the tone's at 1."""
        colour = self.colour(tone) or self.colour("good")
        return _tint(self.paper, colour, round(strength, 2)) if self.paper and colour else None


@cache
def _tint(paper: str, colour: str, strength: float) -> Style:
    under, over = (Color.parse(name).get_truecolor() for name in (paper, colour))
    return Style(bgcolor=blend_rgb(under, over, strength).hex)


@cache
def _style(colour: str | None, behind: str | None, bold: bool) -> Style:
    return Style(color=colour, bgcolor=behind, bold=bold or None)


# Good and bad are blue and orange, which stay apart in every common kind of colour blindness.
# The hues follow Okabe and Ito's, made lighter or darker to stand out from the background.
DARK = Palette(
    {"muted": "#8f98a6", "accent": "#f0e070", "good": "#56b4e9", "bad": "#f58a3c"},
    ("#56b4e9", "#f5a03c", "#3cc9a0", "#e394c0", "#b9b0ff", "#d0d0d0"),
    paper="#101216",
    rule=Style(color="#3a4354"),
)
LIGHT = Palette(
    {"muted": "#626a76", "accent": "#7a2a80", "good": "#0067a5", "bad": "#b04a00"},
    ("#0067a5", "#b04a00", "#00735a", "#a8407c", "#4b3fb0", "#404040"),
    paper="#ffffff",
    rule=Style(color="#d3cec1"),
)
NONE = Palette({})
