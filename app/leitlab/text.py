"""Small helpers for text that people read."""

import codecs
import re
import unicodedata

# The marks that reorder the rest of a line. They are usual around Hebrew and Arabic, and unseen.
REORDERING = "\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
# With them, the C0 and C1 controls but for tab and newline.
_CONTROLS = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f{REORDERING}\ud800-\udfff]")
_LONGEST_SHOWN = 200


def decoded(data: bytes) -> str:
    is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_utf16 else "utf-8")


def printable(text: str) -> str:
    """`text` with no character that could steer a terminal. A control becomes a visible mark."""
    return _CONTROLS.sub(_stand_in, text)


def _stand_in(control: re.Match[str]) -> str:
    return "" if control[0] in REORDERING else "\N{REPLACEMENT CHARACTER}"


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:40]} ... {text[-20:]}"


def number(value: float, digits: int = 3) -> str:
    """So many significant digits, or every digit of a whole part that is short enough to read."""
    return f"{value:,.0f}" if 10 ** (digits - 1) <= abs(value) < 1e12 else f"{value:.{digits}g}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_raised_powers(unit: str) -> str:
    """m/s^2 as m/s²."""
    raised = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
    return re.sub(r"\^(-?\d+)(?!\.?\d)", lambda power: power[1].translate(raised), unit)


def with_unit(number: str, unit: str) -> str:
    if is_currency(unit):
        return f"-{unit}{number[1:]}" if number.startswith("-") else unit + number
    return f"{number}{'' if unit in ('', '%', '°') else ' '}{unit}"


def is_currency(unit: str) -> bool:
    return len(unit) == 1 and unicodedata.category(unit) == "Sc"
