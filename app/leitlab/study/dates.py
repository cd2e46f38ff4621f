"""A coming date, as people type it."""

import calendar
import re
from contextlib import suppress
from datetime import date

from leitlab.errors import LeitlabError

JUST_GONE = 31  # days: a date without a year that is this recent is a slip, not next year's
LEAP_GAP = 8  # the most years from one 29 February to the next

_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {"a": 1} | {word: count for count, word in enumerate(_WORDS, 1)}

Reading = tuple[int | None, int, int]  # year, month, day


def coming_day(typed: str, today: int) -> int:
    """The day that `typed` names, which is `today` or later."""
    weekday, readings = _read(typed, today)
    if not readings:
        raise LeitlabError(
            f"'{typed}' is not a date that leitlab can read. "
            f"Write it like {date.fromordinal(today + 30)}, '15 March' or tomorrow."
        )
    days = sorted({day for reading in readings if (day := _on_calendar(reading, today))})
    if not days:
        raise LeitlabError(f"The calendar has no '{typed}'. Check the day and the month.")
    if len(days) > 1:
        raise LeitlabError(
            f"'{typed}' could be {_spelt(days[0])} or {_spelt(days[1])}. "
            f"Write {days[0]} or {days[1]}."
        )
    if weekday not in (None, days[0].weekday()):
        raise LeitlabError(f"{_spelt(days[0])} is a {days[0]:%A}. Check the date.")
    if days[0].toordinal() < today:
        raise LeitlabError(f"{_spelt(days[0])} has passed. Give a date to come, with its year.")
    return days[0].toordinal()


def looks_like_date(typed: str, today: int) -> bool:
    """It may still be past, doubtful, or not on the calendar."""
    return bool(_read(typed, today)[1])


def _read(typed: str, today: int) -> tuple[int | None, list[Reading]]:
    """The weekday that comes before the date, if any, and each way to take the rest."""
    text = " ".join(typed.casefold().replace(",", " ").split()).removeprefix("on ")
    if (ahead := _days_ahead(text, today)) is not None:
        day = date.fromordinal(today + ahead)
        return None, [(day.year, day.month, day.day)]
    first, _, rest = text.partition(" ")
    if (weekday := _weekday(first)) is not None:
        text = rest
    return weekday, _in_figures(text) or _in_words(text)


def _spelt(day: date) -> str:
    return f"{day.day} {day:%B} {day.year}"


def _days_ahead(text: str, today: int) -> int | None:
    if match := re.fullmatch(rf"(?:in )?(\d{{1,3}}|{'|'.join(_COUNTS)}) (day|week)s?", text):
        return (_COUNTS.get(match[1]) or int(match[1])) * (7 if match[2] == "week" else 1)
    if (weekday := _weekday(text)) is not None:
        return (weekday - date.fromordinal(today).weekday()) % 7 or 7
    return {"today": 0, "tomorrow": 1}.get(text)


def _weekday(word: str) -> int | None:
    return next((at for at, name in enumerate(calendar.day_name) if _stands_for(word, name)), None)


def _stands_for(word: str, name: str) -> bool:
    return len(word) >= 3 and name.casefold().startswith(word)


def _in_figures(text: str) -> list[Reading]:
    if match := re.fullmatch(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)", text):
        return [(int(match[1]), int(match[2]), int(match[3]))]
    # With dots the day comes first. With slashes and dashes, that depends on the country.
    dotted = re.fullmatch(r"(\d\d?)\. ?(\d\d?)(?:\. ?(\d{4}|\d\d)?)?", text)
    match = dotted or re.fullmatch(r"(\d\d?)[-/](\d\d?)(?:[-/](\d{4}))?", text)
    if not match:
        return []
    first, second = int(match[1]), int(match[2])
    year = int(f"20{match[3]}"[-4:]) if match[3] else None  # 27 is 2027
    return [(year, second, first)] if dotted else [(year, second, first), (year, first, second)]


def _in_words(text: str) -> list[Reading]:
    words = " ".join(
        re.findall(r"\d+|[^\W\d]+", re.sub(r"(?<=\d)(st|nd|rd|th)\b|\bof\b", "", text))
    )
    day, month, year = r"(?P<day>\d\d?)", r"(?P<month>[a-z]+)", r"(?: (?P<year>\d{4}))?"
    match = re.fullmatch(f"{day} {month}{year}", words)
    match = match or re.fullmatch(f"{month} {day}{year}", words)
    return [
        (int(match["year"]) if match["year"] else None, number, int(match["day"]))
        for number, name in enumerate(calendar.month_name)
        if match and _stands_for(match["month"], name)
    ]


def _on_calendar(reading: Reading, today: int) -> date | None:
    year, month, day = reading
    earliest = date.fromordinal(today - JUST_GONE)
    for tried in range(earliest.year, earliest.year + LEAP_GAP + 1) if year is None else [year]:
        with suppress(ValueError):
            if (found := date(tried, month, day)) >= earliest or year:
                return found
    return None
