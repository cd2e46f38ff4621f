"""The smallest changes that take an entry out of a deck's text, or change some of its keys."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence

from yaml import AliasEvent

from leitlab.cards.nodes import card_key_name
from leitlab.cards.splices import Layout, Page, Place, Span, Splice, comments_in, flow_text
from leitlab.cards.writer import Fields, given, inline_text, pair_text

_COMMA = re.compile(r"((?:\s|#[^\r\n]*+)*+),[ \t]*")
_HASHTAGS = re.compile(r"(?:[ \t,]*#[^\s#]++)++(?=[ \t]*(?:[\r\n]|\Z))")
_ANCHOR = re.compile(r"&\S+[ \t]*")


def removing(page: Page, layout: Layout, entry: Span) -> Splice:
    """The comments on the entry's own lines go with it, and those around it stay."""
    opening = layout.lists[entry.start.line + 1]
    if opening and opening.flow_style:
        return _with_comma(page, page.at(entry.start), page.at(entry.end))
    first, after = entry.start.line, _line_after(page, entry)
    while opening and not page.lines[first].lstrip().startswith("-"):
        first -= 1
    above = page.lines[first - 1].strip() if first else ""
    if not above or above.endswith(":"):  # so that one empty line stays between the neighbours
        while page.lines[after].isspace():
            after += 1
    return Splice(page.at(Place(first, 0)), page.at(Place(after, 0)), "")


def _with_comma(page: Page, start: int, end: int) -> Splice:
    comma = _COMMA.match(page.text, end)
    return Splice(start, comma.end(), comma[1].lstrip(" ")) if comma else Splice(start, end, "")


def _line_after(page: Page, span: Span) -> int:
    line = page.line_after(span.end)
    while page.lines[line - 1].isspace():  # to the parser, these are part of a block of text
        line -= 1
    return line


def lifted(page: Page, layout: Layout, entry: Span) -> str:
    """The entry as it was typed, as an item of a list at the margin that needs no other."""
    opening, start = layout.lists[entry.start.line + 1], page.at(entry.start)
    is_inline = opening and opening.flow_style
    end = page.at(entry.end if is_inline else Place(_line_after(page, entry), 0))
    splices = list(_standing_alone(page, layout, entry)) if layout.anchors else []
    first, *rest = re.split(r"\r\n?|\n", page.changed(splices, start, end).rstrip())
    margin = re.compile(f" {{0,{entry.start.column}}}")
    lines = [line and f"  {margin.sub('', line, count=1)}" for line in rest]
    return "\n".join([f"- {first}".rstrip(), *lines, ""])


def lifted_example(page: Page, layout: Layout, name: str) -> str:
    """The declaration of one of the deck's examples, as a document that needs no other."""
    key, value = layout.examples[name]
    start = page.at(Place(key.start.line, 0))
    if value.is_flow or page.text[start : page.at(key.start)].strip():
        return f"---\nexamples:\n  {flow_text(key, layout)}: {flow_text(value, layout)}\n"
    end = page.at(Place(_line_after(page, value), 0))
    text = page.changed(list(_standing_alone(page, layout, value)), start, end)
    return f"---\nexamples:\n{text.rstrip()}\n"


def _standing_alone(page: Page, layout: Layout, span: Span) -> Iterator[Splice]:
    if type(span.first) is AliasEvent:
        yield Splice(page.at(span.start), page.at(span.end), flow_text(span, layout))
    elif span.first.anchor:
        yield from _without_anchor(page, span)
    for part in span.parts:
        yield from _standing_alone(page, layout, part)


def _without_anchor(page: Page, span: Span) -> Iterator[Splice]:
    if found := _ANCHOR.search(page.text, page.at(span.start), page.at(span.end)):
        yield Splice(*found.span(), "")


def setting(page: Page, entry: Span, changes: Fields) -> list[Splice]:
    """Gives some keys new values, and takes out those whose new value is empty."""
    keys, values = entry.parts[::2], entry.parts[1::2]
    names = [card_key_name(key.first) for key in keys]
    # A key that `<<` brings can only be overridden.
    left = dict(changes) if "<<" in names else given(changes)
    margin, splices = " " * keys[0].start.column, []

    def after_colon(value: object) -> str:
        return f": {inline_text(value)}" if entry.is_flow else pair_text("", value, margin)

    for index, (name, key, value) in enumerate(zip(names, keys, values, strict=True)):
        if name not in changes:
            continue
        start, end = page.at(key.start), page.at(value.end)
        comments = comments_in(page, page.at(key.end), end, value)
        end = start + len(page.text[start:end].rstrip())
        if name == "tags" and not value.parts and (hashtags := _HASHTAGS.match(page.text, end)):
            end = hashtags.end()
            comments = []
        if name in left:
            kept = "".join(f"\n{margin}{comment}" for comment in comments)
            kept += f"\n{margin}" * bool(kept and entry.is_flow)
            splices.append(page.splice(page.at(key.end), end, after_colon(left.pop(name)) + kept))
        elif entry.is_flow and index == len(keys) - 1:
            splices.append(Splice(page.text.rindex(",", 0, start), end, ""))
        elif entry.is_flow:
            splices.append(_with_comma(page, start, end))
        else:
            line_end = page.at(Place(_line_after(page, value), 0))
            comments += filter(None, [page.text[end:line_end].strip()])
            kept = "".join(f"{margin}{comment}\n" for comment in comments)
            if index:
                splices.append(page.splice(start - len(margin), line_end, kept))
            else:  # the next line comes up beside the dash
                below = page.lines[_line_after(page, value)]
                indent = len(below) - len(below.lstrip(" ")) if not kept else 0
                splices.append(page.splice(start, line_end + indent, kept.lstrip()))
    if left and entry.is_flow:
        end = page.at(values[-1].end)
        splices.append(Splice(end, end, "".join(f", {k}{after_colon(left[k])}" for k in left)))
    elif left:
        pairs = "".join(f"{margin}{name}{after_colon(value)}\n" for name, value in left.items())
        splices.append(page.insertion(_line_after(page, entry), pairs))
    return splices


def keeping_aliases(
    page: Page, layout: Layout, splices: Sequence[Splice], changed: Iterable[Span]
) -> Iterator[Splice]:
    """Writes out each alias of what is removed or changed, so that other cards stay as they are."""
    if not layout.aliases:
        return
    cuts = sorted(splice[:2] for splice in splices if splice.end > splice.start)

    def is_cut(span: Span) -> bool:
        index = bisect_left(cuts, (page.at(span.end),))
        return bool(index) and cuts[index - 1][1] > page.at(span.start)

    entries = {id(entry) for entry in changed}
    unused = {}
    used = set()
    for alias, target in layout.aliases.values():
        is_lost = is_cut(target) or id(target) in entries
        if is_cut(alias):
            if not is_lost and target.first is target.last and target.start in layout.in_cards:
                unused[target.start] = target
        elif is_lost:
            yield Splice(page.at(alias.start), page.at(alias.end), flow_text(target, layout))
        else:
            used.add(target.start)
    # To the reader, an anchor on a text that nothing uses is a first word that YAML has dropped.
    for start in unused.keys() - used:
        yield from _without_anchor(page, unused[start])
