"""Which parts of a template make an entry's question, answer and details."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from leitlab.exchange.anki.collection import Template
from leitlab.exchange.anki.css import FOLDS, Sheet, sheet_of
from leitlab.exchange.anki.html_tokens import UNSEEN, without_directions
from leitlab.exchange.anki.latex import take_definitions
from leitlab.exchange.anki.markdown import Findings, from_html
from leitlab.exchange.anki.templates import SOUNDS, Parts, Slot, resolve

_DIVIDER = re.compile(r"""(?i)<hr[^<>]*\bid\s*=\s*["']?answer\b[^<>]*>""")
_SPEECH = re.compile(r"(?s)\[anki:tts\b.*?(?:\[/anki:tts\]|\Z)")
_STYLE = re.compile(r"(?is)<style\b[^<>]*>(.*?)(?:</style\s*>|\Z)")
# Words that no template holds, and that every conversion leaves alone: for a field, and its sounds.
_STAND_IN, _HEARD = "zq{}qz", "[sound:zs{}sz]"
_STAND_INS = re.compile(r"zq(\d+)qz(?:\[sound:zs\1sz\])?|\[sound:zs(\d+)sz\]")
_FIELD_AS_CLASS = re.compile(r"""class=["']?[^"'<>=]*zq\d+qz""")
_ASIDE = frozenset(("hint", "type", "tts", "tts-voices", "cloze-only"))
_FRONT_SIDE = Slot("FrontSide")


class Shape(NamedTuple):
    """All that a layout depends on, of what a note holds."""

    filled: frozenset[str]
    sounding: frozenset[str]  # the fields that hold a sound
    gapless: frozenset[str]  # the fields with no gap for this card, of which `cloze:` shows nothing
    is_styled: bool  # whether the style sheet bears on tags inside the fields
    has_folds: bool  # whether a field holds a <details>


class Side(NamedTuple):
    parts: Parts
    sheet: Sheet | None = None  # if what it hides can be told only once the fields are filled in
    has_gaps: bool = False  # whether it shows a field as a cloze


class Layout(NamedTuple):
    question: Side
    answer: Side  # without the question, where the template repeats it
    hints: Parts
    typed: Slot | None  # the field that is to be typed
    shown: frozenset[str]  # the fields that can be seen
    lost: tuple[str, ...]
    definitions: str


@lru_cache(maxsize=1024)
def lay_out(template: Template, css: str, card: int, shape: Shape) -> Layout:
    """The layout of card number `card`, for the notes of this `shape`."""
    sources = template.question, template.answer
    (front, above), (back, below) = (_parts(source, shape) for source in sources)
    front = tuple(part for part in front if part != _FRONT_SIDE)
    typed = next((slot for slot in _slots(front) if "type" in slot.filters), None)
    lost = ["scripts"] if "<script" in "".join(sources).lower() else []
    if "[anki:tts" in "".join(sources) or any("tts" in s.filters for s in _slots(front + back)):
        lost.append("text to speech")
    hints = dict.fromkeys(slot for slot in _slots(front + back) if "hint" in slot.filters)
    is_heard = "[anki:tts" in template.question or any(
        "tts" in slot.filters or slot.field in shape.sounding for slot in _slots(front)
    )
    front, back = _without_asides(front), _without_asides(back)
    question, in_question = _question(front, css, card, shape, is_heard, "scripts" in lost)
    answer, in_answer = _answer(front, back, in_question, css, card, shape)
    seen = [*in_question, *in_answer, *hints, typed]
    shown = frozenset(slot.field for slot in seen if slot and SOUNDS not in slot.filters)
    labelled = tuple(part for slot in hints for part in (label(slot.field), slot))
    return Layout(question, answer, labelled, typed, shown, tuple(lost), above + below)


def label(field: str) -> str:
    """HTML that starts a paragraph with a field's name."""
    return f"<p><b>{field.replace('&', '&amp;').replace('<', '&lt;')}:</b> "


def styles_in(html: str) -> str:
    return "\n".join(_STYLE.findall(html))


def _side(parts: Parts, sheet: Sheet | None = None) -> Side:
    return Side(parts, sheet, any("cloze" in slot.filters for slot in _slots(parts)))


def _parts(source: str, shape: Shape) -> tuple[Parts, str]:
    """What is left of a template for one card, and the LaTeX that it defines."""
    source = UNSEEN.sub(lambda found: found[0] if _STYLE.match(found[0]) else "", source)
    parts: list[str | Slot] = []
    definitions = ""
    for part in resolve(
        _SPEECH.sub("", without_directions(source)), shape.filled | {_FRONT_SIDE.field}
    ):
        if isinstance(part, str):
            html, defined = take_definitions(part)
            parts.append(html)
            definitions += defined
        elif "cloze" not in part.filters or part.field not in shape.gapless:
            parts.append(_FRONT_SIDE if part.field == _FRONT_SIDE.field else part)
    return tuple(parts), definitions


def _question(
    front: Parts, css: str, card: int, shape: Shape, is_heard: bool, has_script: bool
) -> tuple[Side, frozenset[Slot]]:
    html = _with_stand_ins(front)
    can_fold = shape.has_folds or "<details" in html.lower()
    sheet = sheet_of(FOLDS * can_fold + css + styles_in(html), card)
    parts, seen = _simplified(_pruned(front, sheet, shape))
    if shape.is_styled or shape.has_folds or _class_matters(html, sheet):
        return _side(front, sheet), seen
    # If what is asked is hidden, a script or a click must undo that.
    gapped = [slot for slot in _slots(front) if "cloze" in slot.filters]
    if gapped and seen.isdisjoint(gapped):
        parts, seen = _simplified(tuple(part for slot in gapped for part in (slot, "<p>")))
    elif not seen and not is_heard:
        parts, seen = _simplified(_pruned(front, sheet_of(""), shape))
        if not seen and has_script:
            parts, seen = _simplified(tuple(_slots(front))[:1])
    return _side(parts), seen


def _answer(
    front: Parts, back: Parts, asked: frozenset[Slot], css: str, card: int, shape: Shape
) -> tuple[Side, frozenset[Slot]]:
    gapped = {slot.field for slot in _slots(front) if "cloze" in slot.filters}
    whole = tuple(p for part in back for p in (front if part == _FRONT_SIDE else [part]))
    html = _with_stand_ins(whole)
    css += styles_in(html)
    sheet = sheet_of(css, card)
    if not gapped and (shape.is_styled or _class_matters(html, sheet)):
        return _side(whole, sheet), _simplified(_pruned(whole, sheet, shape))[1]
    # The front is repeated only if the back's style uncovers something in it.
    covered = set(_slots(front)) - asked - set(_slots(back))
    if covered and covered & _simplified(_pruned(whole, sheet_of(FOLDS + css, card), shape))[1]:
        back = whole
    back = tuple(part for part in back if part != _FRONT_SIDE)
    for styles in (sheet, sheet_of("")):  # if all is hidden, a script or a click must undo that
        parts = _after_question(_pruned(back, styles, shape), asked, gapped)
        parts, seen = _simplified(tuple(part for part in parts if not _is_gapped(part, gapped)))
        if seen or gapped:
            break
    return _side(parts), seen


def _slots(parts: Parts) -> Iterator[Slot]:
    return (part for part in parts if isinstance(part, Slot))


def _is_gapped(part: str | Slot, gapped: set[str]) -> bool:
    return isinstance(part, Slot) and "cloze" in part.filters and part.field in gapped


def _without_asides(parts: Parts) -> Parts:
    return tuple(part for part in parts if isinstance(part, str) or _ASIDE.isdisjoint(part.filters))


def _after_question(back: Parts, asked: frozenset[Slot], gapped: set[str]) -> Parts:
    """What follows the cloze or the dividing rule, unless something new comes before it."""
    for index, part in enumerate(back):
        if isinstance(part, str):
            if divider := _DIVIDER.search(part):
                return (part[divider.end() :], *back[index + 1 :])
        elif _is_gapped(part, gapped):
            return _after_question(back[index + 1 :], asked, gapped)
        elif part not in asked:
            break
    return back


def _with_stand_ins(parts: Parts, sounding: frozenset[str] = frozenset()) -> str:
    return "".join(
        part
        if isinstance(part, str)
        else _STAND_IN.format(index) + _HEARD.format(index) * (part.field in sounding)
        for index, part in enumerate(parts)
    )


def _class_matters(html: str, sheet: Sheet) -> bool:
    return bool(sheet.hiding and _FIELD_AS_CLASS.search(html))


def _pruned(parts: Parts, sheet: Sheet, shape: Shape) -> Parts:
    """`parts` without what `sheet` hides. Of a hidden field, the sounds are left."""
    html = UNSEEN.sub("", sheet.split(_with_stand_ins(parts, shape.sounding))[0])
    pruned: list[str | Slot] = []
    copied = 0
    for stand_in in _STAND_INS.finditer(html):
        index = int(stand_in[1] or stand_in[2])
        if index < len(parts) and isinstance(slot := parts[index], Slot):
            pruned.append(html[copied : stand_in.start()])
            pruned.append(slot if stand_in[1] else Slot(slot.field, (SOUNDS,)))
            copied = stand_in.end()
    return tuple(filter(None, [*pruned, html[copied:]]))


def _simplified(parts: Parts) -> tuple[Parts, frozenset[Slot]]:
    """`parts` without HTML that changes nothing, and the slots that can be seen in them."""
    findings = Findings()
    text = from_html(_with_stand_ins(parts), findings)
    seen = set(re.findall(_STAND_IN.format(r"\d+"), text))
    slots = [p for i, p in enumerate(parts) if isinstance(p, Slot) and _STAND_IN.format(i) in seen]
    is_bare = (not text or text in seen) and not findings.lost
    return tuple(slots) if is_bare else parts, frozenset(slots)
