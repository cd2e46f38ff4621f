"""A mark for each case, or for several in a large crowd, filled in column by column."""

from math import ceil, sqrt

from leitlab.render.figure.sheet import Box, Entry, Need, Sheet, draw_legend, marked
from leitlab.scene import Crowd

_MOST_MARKS, _WIDEST_MARK = 2000, 16


def need(crowd: Crowd) -> Need:
    return Need(260, 560)


def draw(sheet: Sheet, crowd: Crowd, box: Box) -> float:
    each = ceil(crowd.size / _MOST_MARKS) or 1
    tones = crowd.marks(each)
    rows = 5 * ceil(sqrt(len(tones)) / 10) or 1
    step = min(box.width / (ceil(len(tones) / rows) or 1), _WIDEST_MARK)
    for tone in dict.fromkeys(tones):
        places = [divmod(at, rows) for at, own in enumerate(tones) if own == tone]
        x = [box.left + (column + 0.5) * step for column, _ in places]
        y = [box.top + (row + 0.5) * step for _, row in places]
        sheet.line(x, y, **{**marked(tone), "ms": 0.7 * step})
    key = [Entry(f"{group.label}: {group.count:,}", marked(group.tone)) for group in crowd.groups]
    key += [Entry(f"(a mark is {each:,})", {"linestyle": ""})] * (each > 1)
    return rows * step + draw_legend(sheet, key, box.below(rows * step))
