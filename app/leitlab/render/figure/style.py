"""Colours and fonts on paper, and text measured and wrapped in points.

Each tone has a colour, and a marker and a hatch that say the same in grey.
"""

from functools import cache, lru_cache
from textwrap import wrap
from typing import NamedTuple

from matplotlib.colors import to_hex, to_rgb
from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.textpath import text_to_path

from leitlab.scene import Tone
from leitlab.text import printable

INK = "#1c2330"
FAINT = "#5c6573"
RULE = "#dde1e7"
# DejaVu Sans comes with matplotlib. These fill in the scripts that it lacks, where installed.
_OTHER_SCRIPTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "PingFang SC",
    "Hiragino Sans",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Droid Sans Fallback",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
    "Nirmala UI",
    "Arial Unicode MS",
    "Segoe UI Symbol",
    "Symbola",
)
_UNDRAWN = str.maketrans("\t\ufffe\uffff", "   ")  # the last two are illegal in an SVG
_LONGEST = 2000  # characters of one text


class Look(NamedTuple):
    colour: str
    marker: str
    hatch: str
    ink: str  # the colour, dark enough for small text


# The hues follow Okabe and Ito's. Blue and orange also differ in lightness.
_CLASSES = (
    Look("#0072b2", "o", "", "#005f96"),
    Look("#e69f00", "^", "///", "#8f5b00"),
    Look("#009e73", "s", "...", "#006b4e"),
    Look("#cc79a7", "v", "\\\\\\", "#99406f"),
    Look("#56b4e9", "D", "xxx", "#1d6a94"),
    Look("#404040", "P", "|||", "#404040"),
    Look("#d55e00", "X", "---", "#a84a00"),
    Look("#6a51c7", "*", "+++", "#5239ad"),
    Look("#a39a1c", "<", "oo", "#69630c"),
    Look("#8c564b", "h", "**", "#8c564b"),
)
_NAMED = {
    "plain": Look("#4a5568", "h", "..", INK),
    "muted": Look("#98a0ac", ".", "", FAINT),
    "accent": Look("#7a2a80", "D", "\\\\\\", "#7a2a80"),
    "good": _CLASSES[0],
    "bad": Look("#ee7f2d", "X", "///", "#a84a00"),
}
ACCENT = _NAMED["accent"].colour


def look(tone: Tone) -> Look:
    return _CLASSES[tone % len(_CLASSES)] if isinstance(tone, int) else _NAMED[tone]


def tint(colour: str, strength: float) -> str:
    """From white at 0 to the colour itself at 1."""
    red, green, blue = (1 - (1 - part) * strength for part in to_rgb(colour))
    return to_hex((red, green, blue))


class Pen(NamedTuple):
    size: float = 9.5
    bold: bool = False
    colour: str = INK
    mono: bool = False

    @property
    def leading(self) -> float:
        return self.size * 1.4

    @property
    def font(self) -> FontProperties:
        weight = "bold" if self.bold else "normal"
        families = ["DejaVu Sans Mono"] * self.mono + _families()
        return FontProperties(family=families, size=self.size, weight=weight)

    def width(self, text: str) -> float:
        return max(sum(map(self._advance, line)) for line in _lines(text))

    def wrap(self, text: str, width: float, most: int = 40) -> list[str]:
        """Lines no wider than `width`. Past `most` of them, the last ends in an ellipsis."""
        lines: list[str] = []
        for rest in _lines(text) if text else ():
            while self.width(rest) > width + 0.01 and len(rest) > 1 and len(lines) <= most:
                first = wrap(rest, self._fitting(rest, width), drop_whitespace=False)[0]
                lines.append(first.rstrip())
                rest = rest[len(first) :].lstrip()
            lines.append(rest)
        return lines if len(lines) <= most else [*lines[: most - 1], lines[most - 1][:-2] + "…"]

    def height(self, text: str, width: float, most: int = 40) -> float:
        return len(self.wrap(text, width, most)) * self.leading

    def _advance(self, character: str) -> float:
        return _ems(character, self.bold, self.mono) * self.size

    def _fitting(self, text: str, width: float) -> int:
        for count, character in enumerate(text):
            width -= self._advance(character)
            if width < 0:
                return max(count, 1)
        return len(text)


def drawable(text: str) -> str:
    text = text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
    text = printable(text).translate(_UNDRAWN)
    return text if text.isascii() else "".join(map(_in_some_font, text))


@lru_cache(maxsize=4096)
def _in_some_font(character: str) -> str:
    """The character, or else its code point: as boxes, different names would look alike."""
    fonts = (get_font(fontManager.findfont(FontProperties(family=[name]))) for name in _families())
    if character.isspace() or any(font.get_char_index(ord(character)) for font in fonts):
        return character
    return f"[U+{ord(character):04X}]"


def _lines(text: str) -> list[str]:
    return drawable(text).split("\n")


@cache
def _families() -> list[str]:
    installed = set(fontManager.get_font_names())
    return ["DejaVu Sans", *(family for family in _OTHER_SCRIPTS if family in installed)]


@lru_cache(maxsize=4096)
def _ems(character: str, bold: bool, mono: bool) -> float:
    """The width of a character. Between bars, a space is measured like any other."""
    font = Pen(100, bold, mono=mono).font
    around, bars = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{character}|", "||")
    )
    return (around - bars) / 100
