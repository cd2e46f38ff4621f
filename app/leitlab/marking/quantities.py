"""Reading a typed answer that has a unit, or that is several numbers, such as an interval."""

import re
import unicodedata

from leitlab.marking.typed_numbers import LONGEST, Unclear
from leitlab.text import is_currency, plural

_PLUS_MINUS = r"±|\+ ?/ ?[-−]|\+-"
# The first of these that is there parts the numbers. So 1,2; 3,4 has decimal commas.
_SURE_MARKS = (
    r"[;\uff1b]",
    r"\.{2,3}|…|(?i:(?<![a-z])to(?![a-z]))|(?:<=?|≤) ?[^\W\d]\w* ?(?:<=?|≤)",
    r"(?i:,? and )|, |[\uff0c、]",
)
# Each of these may also stand inside a number or a calculation, so it must give the right count.
_LIKELY_MARKS = (
    r"(?<![-−–+*/^×]) (?![+*/^×%]|[-−–] )",
    ",",
    r"(?<=[\d%])[-–—]|(?<=\S) [-–—] ",
)


def without_unit(text: str, unit: str) -> str:
    """Any other unit is left in place, where it cannot be read as a number."""
    if not unit or len(text) > LONGEST:
        return text
    if is_currency(unit):
        sign = re.escape(unit)  # before or after a number: 2$5 is not 25
        return re.sub(rf"(?<!\d)(?<!\d\.){sign}|{sign}(?!\.?\d)", "", text).strip()
    spellings = {_spelling(unit), _spelling(unit).replace(" ", "")}
    for end in re.finditer(r"[\d)\]²³⁰¹⁴-⁹½¼¾] *", text):
        is_parted = end[0].endswith(" ") or not unit[0].isdigit()  # 51/s is not 5 of 1/s
        if is_parted and _spelling(text[end.end() :].removesuffix(".")) in spellings:
            return text[: end.end()].strip()
    return text


def _spelling(unit: str) -> str:
    """The same for m/s² and m / s^2. Capitals count: mW is not MW."""
    unit = unicodedata.normalize("NFKC", unit.replace("º", "°")).replace("−", "-")
    unit = " ".join(re.sub("[*·⋅]", " ", unit.replace("^", "")).split()).removesuffix(".")
    return re.sub(" ?([/°]) ?", r"\1", unit)


def centre_and_margin(text: str) -> list[str] | None:
    """The two sides of `50 ± 2`."""
    parts = _split(_bare(text), _PLUS_MINUS)
    return parts if len(parts) == 2 else None


def parts_of(text: str, count: int) -> list[str]:
    """Raises Unclear unless `text` is that many numbers or calculations."""
    text = _bare(text)
    parts = next((found for mark in _SURE_MARKS if len(found := _split(text, mark)) > 1), None)
    if parts is None:
        likely = [_split(text, mark) for mark in _LIKELY_MARKS]
        parts = next((found for found in likely if len(found) == count), likely[0])
    if len(parts) != count:
        raise Unclear(
            f"That reads as {plural(len(parts), 'number')}, and {count} are needed. "
            "Put a comma and a space between them."
        )
    return parts


def _bare(text: str) -> str:
    """Without a name before it, or the brackets round it."""
    if len(text) > LONGEST:
        raise Unclear(f"An answer may be up to {LONGEST} characters long.")
    text = " ".join(text.split()).removesuffix(".")
    text = re.sub(r"(?i)^(?:from |between |\w+ ?[=∈:] ?(?=[(\[]))", "", text)
    inside = text[1:-1]
    is_wrapped = text[:1] in "([" and text[-1:] in ")]" and min(_depths(inside)) == 0
    return inside.strip() if is_wrapped else text


def _depths(text: str) -> list[int]:
    """How many brackets are open before each character."""
    depths = [0]
    for character in text:
        depths.append(depths[-1] + (character in "([") - (character in ")]"))
    return depths


def _split(text: str, mark: str) -> list[str]:
    """At each mark outside brackets."""
    depths, parts, start = _depths(text), [], 0
    for found in re.finditer(mark, text):
        if not depths[found.start()]:
            parts.append(text[start : found.start()].strip())
            start = found.end()
    return [*parts, text[start:].strip()]
