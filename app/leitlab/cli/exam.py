"""`leitlab exam`: the date that `study`, `due` and Home follow."""

import click

from leitlab.cli import completion, opening
from leitlab.library import Library, Selection
from leitlab.study.dates import looks_like_date
from leitlab.study.exam import countdown, exam_share
from leitlab.study.exam_date import ExamDate, coming_exam, set_exam
from leitlab.study.queue import Day
from leitlab.study.readiness import overall, readiness, subject
from leitlab.text import plural, printable

_LONGEST_DATE = 6  # words, as in "on Monday 15th of March 2027"


@click.command("exam")
@click.argument("words", nargs=-1, metavar="[DATE] [DECK]...", shell_complete=completion.decks)
@click.option("--clear", is_flag=True, help="Forget the date.")
def command(words: tuple[str, ...], clear: bool) -> None:
    """Set, show or clear the date of an exam.

    Until then `study`, `due` and Home follow its plan, and other decks get only their reviews.
    Extra topics are planned as far as there is time for them.
    DATE is like 2027-03-15, 15 March, friday or in 2 weeks. With no DECK, it covers all.
    """
    if clear and words:
        raise click.UsageError("--clear takes no date and no deck: there is one exam at a time.")
    library = opening.open_library()
    if clear:
        had = coming_exam(library, library.today())
        set_exam(library, None)
        click.echo("The exam is cleared." if had else "No exam was set.")
        return
    if words:
        end = _end_of_date(words, library.today())
        day = opening.exam_day(library, " ".join(words[:end]), "DATE")
        set_exam(library, ExamDate(day, opening.select(library, words[end:]).decks))
    opening.mention_faults(library)
    opening.mention_passed_exam(library)
    _show(library)


def _end_of_date(words: tuple[str, ...], today: int) -> int:
    """A date needs no quotes, so it takes as many words as have the form of one."""
    ends = range(min(len(words), _LONGEST_DATE), 0, -1)
    return next((end for end in ends if looks_like_date(" ".join(words[:end]), today)), 1)


def _show(library: Library) -> None:
    today = Day(library, library.today())
    if today.exam is None:
        click.echo("No exam is set. Set one like this: leitlab exam in 2 weeks [DECK...]")
        return
    click.echo(countdown(today.exam.day, today.day))
    click.echo(printable(f"It covers {subject(library, today.exam)}."))
    share = exam_share(today, Selection())
    for deck in today.exam.decks:
        if share is None or deck not in share.decks:
            why = "is paused: resume it on Home" if deck in library.decks else "is gone"
            opening.say(f"The plan leaves out '{deck}', which {why}.")
    if share:
        click.echo(f"{share.rate()}\n{share.waiting()}\n\nready    known     seen    cards")
        rows = readiness(library, share.decks, share.left_out)
        for row in [*rows, overall(rows)]:
            counts = "".join(f"{count:>9,}" for count in (row.known, row.seen, row.cards))
            click.echo(printable(f"{row.percent:>4}%{counts}  {' '.join(row.title.split())}"))
        if share.left_out:
            click.echo(f"\n{share.omission()}")
            for key, count in share.left_out.items():
                title = " ".join(today.course.by_key[key].title.split())
                cards = plural(count.cards, "card")
                click.echo(printable(f"  {title} ({key.full_name}): {cards}"))
            click.echo(
                "Start one to take it in: leitlab learn TOPIC\n"
                "More fit if you raise new_per_day in config.yaml."
            )
