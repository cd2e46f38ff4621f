"""The statistics as three scenes that each fit a small terminal, and as one that joins them."""

from datetime import date

from leitlab.clock import iso_date
from leitlab.library.subdecks import in_short
from leitlab.render.card_text import as_listed
from leitlab.scene import Bar, Bars, Calendar, Column, Columns, Panel, Part, Scene, Steps
from leitlab.study.statistics import (
    LAST_REVIEWS,
    LEAST_FOR_TOPIC,
    LEAST_MISSES,
    RECENT_DAYS,
    WEAK_BELOW,
    MissedCard,
    Pace,
    Statistics,
)
from leitlab.text import plural

_DAYS_AHEAD, _TOPICS, _CARDS = 14, 8, 10
_LEAST_WEEKS, _MOST_WEEKS = 13, 53
_WELCOME = (
    "Nothing to count yet. Study a few cards, and this page will show your streak, the days "
    "ahead, how well you remember, and which cards need another look."
)


def whole(stats: Statistics) -> Scene:
    title = f"Statistics of {in_short(stats.decks) or 'all decks'}, {iso_date(stats.today)}"
    first = activity(stats)
    if not stats.answers:
        return Scene(title, first.rows, first.sentence)
    second = memory(stats)
    rows = [*first.rows, *second.rows, *missed(stats).rows]
    return Scene(title, rows, f"{first.sentence} {second.sentence}")


def activity(stats: Statistics) -> Scene:
    if not stats.answers:
        ahead = [[_forecast(stats)]] if any(stats.boxes[1:]) else []
        return Scene("", [[_boxes(stats)], *ahead], _WELCOME)
    rows: list[list[Panel]] = [[_calendar(stats), _boxes(stats)], [_forecast(stats)]]
    return Scene("", rows, _streak(stats))


def memory(stats: Statistics, chosen: int | None = None) -> Scene:
    """One of the weak topics may be chosen."""
    return Scene("", [[_pass_rates(stats), _topics(stats, chosen)]], _advice(stats.pace))


def missed(stats: Statistics, chosen: int | None = None) -> Scene:
    """The worst cards or, if one is chosen, that one among its neighbours and then in full."""
    title, cards = "Cards that keep being missed", stats.missed_cards
    if not cards:
        none = f"None. No card was missed in {LEAST_MISSES} of its last {LAST_REVIEWS} reviews."
        return Scene("", [[Steps(title, [none])]], "")
    first = (chosen or 0) // _CARDS * _CARDS
    shown = list(enumerate(cards))[first : first + _CARDS]
    if len(cards) > _CARDS:
        title += f": {first + 1} to {first + len(shown)} of the worst {len(cards)}"
    bars = [_missed_bar(card, place == chosen) for place, card in shown]
    rows: list[list[Panel]] = [[Bars(title, bars, LAST_REVIEWS)]]
    if chosen is not None:
        item = cards[chosen].item
        lines = [f"Q: {_cut(item.card.question, 140)}"]
        lines += [f"A: {_cut(item.card.answer, 140)}"] if item.card.answer else []
        rows.append([Steps(f"{_cut(item.deck_name, 50)}, box {item.standing.box}", lines)])
    return Scene("", rows, "A card that will not stick often asks too much: simplify it.")


def _cut(text: str, most: int) -> str:
    line = as_listed(text)
    return line if len(line) <= most else f"{line[: most - 1].rstrip()}…"


def _missed_bar(card: MissedCard, lit: bool) -> Bar:
    parts = [Part("", card.misses, "bad"), Part("", card.reviews - card.misses, "good")]
    note = f"missed {card.misses} of {card.reviews}"
    return Bar(_cut(card.item.card.question, 52), parts, note, lit)


def _calendar(stats: Statistics) -> Calendar:
    monday = stats.today - date.fromordinal(stats.today).weekday()
    earlier = (monday - min(stats.answers) + 6) // 7
    first = monday - 7 * (min(max(earlier + 1, _LEAST_WEEKS), _MOST_WEEKS) - 1)
    counts = [stats.answers.get(day, 0) for day in range(first, stats.today + 1)]
    return Calendar("Answers each day", first, counts)


def _boxes(stats: Statistics) -> Columns:
    columns = [
        Column(str(box or "new"), count, "good" if box else "muted")
        for box, count in enumerate(stats.boxes)
    ]
    aside = f" ({stats.suspended:,} suspended)" if stats.suspended else ""
    return Columns(f"Cards in each box{aside}", columns)


def _forecast(stats: Statistics) -> Columns:
    columns = [Column("late", stats.overdue, "bad"), Column("today", stats.forecast[0], "accent")]
    columns += [
        Column(f"{date.fromordinal(stats.today + ahead):%a}", stats.forecast[ahead], "good")
        for ahead in range(1, _DAYS_AHEAD)
    ]
    total = stats.overdue + sum(stats.forecast)
    return Columns(f"Cards falling due: {total:,} within {len(stats.forecast)} days", columns)


def _streak(stats: Statistics) -> str:
    so_far = f"{plural(sum(stats.answers.values()), 'answer')} in all."
    if not stats.streak:
        longest = plural(stats.longest_streak, "day")
        return f"Study today to start a new streak (longest: {longest}). {so_far}"
    streak = f"Streak: {plural(stats.streak, 'day')} (longest: {stats.longest_streak:,})."
    return f"{streak} {'' if stats.today in stats.answers else 'Study today to keep it. '}{so_far}"


def _rate_bar(label: str, reviews: int, passed: int, lit: bool = False) -> Bar:
    rate = passed / reviews
    parts = [Part("passed", rate, "good"), Part("missed", 1 - rate, "bad")]
    return Bar(label, parts, f"{rate:.0%} of {reviews:,}", lit)


def _pass_rates(stats: Statistics) -> Panel:
    title = "Pass rate in each box"
    bars = [
        _rate_bar(f"box {box}" if box else "new", reviews, passed)
        for box, reviews, passed in stats.pass_rates
        if reviews
    ]
    return Bars(title, bars) if bars else Steps(title, ["No due card has been answered here yet."])


def _topics(stats: Statistics, chosen: int | None) -> Panel:
    title = f"Weak topics, last {RECENT_DAYS} days"
    first = (chosen or 0) // _TOPICS * _TOPICS
    if bars := [
        _rate_bar(_cut(topic.name, 24), topic.reviews, topic.passed, place == chosen)
        for place, topic in enumerate(stats.weak_topics[first : first + _TOPICS], first)
    ]:
        return Bars(title, bars)
    if stats.topics:
        return Steps(title, [f"None is under {WEAK_BELOW:.0%}."])
    meanwhile = "Meanwhile, a quiz on weak cards practises what you miss: see “quiz on…” on Home."
    return Steps(title, [f"No topic has {LEAST_FOR_TOPIC} reviews yet. {meanwhile}"])


def _advice(pace: Pace) -> str:
    basis = f"from box 2 up in the last {RECENT_DAYS} days"
    if pace.suggested is None:
        needs = ((pace.reviews_needed, "more review"), (pace.days_needed, "more day"))
        needed = " and ".join(plural(count, noun) for count, noun in needs if count)
        return (
            f"A suggested pace needs {needed}. It rests on reviews {basis}: "
            f"{pace.reviews:,} so far, on {plural(pace.days, 'day')}."
        )
    passed = (
        f"You passed {pace.passed / pace.reviews:.0%} of {pace.reviews:,} reviews {basis}; "
        f"the aim is {pace.target_rate:.0%}."
    )
    if pace.suggested == pace.current:
        return f"{passed} Keep your pace of {pace.current:g}."
    gain = "have fewer reviews" if pace.suggested > pace.current else "forget less"
    return (
        f'{passed} To {gain}, put "pace: {pace.suggested:g}" in config.yaml (now {pace.current:g}).'
    )
