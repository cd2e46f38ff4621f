"""What both renderers derive from a panel's data, so that terminal and figure agree."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from leitlab.render.card_text import plain_text
from leitlab.render.ticks import span
from leitlab.scene import Bars, Calendar, Chart, Guide, Lane, Series, Steps, Tone

SHADES = 4
WEEKDAYS = ("Mon", "", "Wed", "", "Fri", "", "Sun")
_plain = lru_cache(maxsize=64)(plain_text)  # laying out asks for each line several times


def weeks(calendar: Calendar) -> list[list[int]]:
    """Each day's shade, from 0 for nothing up to SHADES for the busiest, a week to a list."""
    most = max(calendar.counts, default=0) or 1
    shades = [math.ceil(count * SHADES / most) for count in calendar.counts]
    return [shades[start : start + 7] for start in range(0, len(shades), 7)]


def months(calendar: Calendar) -> dict[int, str]:
    """The name of each month, by the week of its first Monday."""
    mondays = map(date.fromordinal, range(calendar.first, calendar.first + len(calendar.counts), 7))
    return {week: f"{monday:%b}" for week, monday in enumerate(mondays) if monday.day <= 7}


def step_lines(steps: Steps) -> Sequence[str]:
    return [_plain(line) for line in steps.lines] if steps.is_markdown else steps.lines


def count_before(lane: Lane, at: float) -> int:
    # Unlike NumPy's search, this does not copy a long list into an array first.
    return bisect_left(lane.values, at)


def side_notes(lane: Lane, at: float) -> list[str]:
    """What to write on each side of a guide: the lane's own note, or else the count there."""
    before = count_before(lane, at)
    counts = before, len(lane.values) - before
    return [note or f"{count:,}" for note, count in zip(lane.notes, counts, strict=True)]


def bar_legend(bars: Bars) -> list[tuple[str, Tone]]:
    """The label and tone of each named part, once."""
    named = ((part.label, part.tone) for bar in bars.bars for part in bar.parts if part.label)
    return list(dict.fromkeys(named))


def upright_guides(chart: Chart) -> list[Guide]:
    return [guide for guide in chart.guides if guide.axis == "x"]


def all_series(chart: Chart) -> list[Series]:
    """The chart's own series, and its level guides as dashed lines."""
    levels = (guide for guide in chart.guides if guide.axis == "y")
    lines = (Series(it.label, span(chart.x), (it.at, it.at), "dashed", "accent") for it in levels)
    return [*chart.series, *lines]


def variant(series: Series, among: Sequence[Series]) -> int:
    """Numbers the tones that share the series' style, so that each gets its own dash or marker."""
    tones = dict.fromkeys(other.tone for other in among if other.style == series.style)
    return list(tones).index(series.tone)
