"""`leitlab exam`: the date that `study`, `due` and Home follow."""

import click

from leitlab.cli import opening
from leitlab.library import Library, Selection
from leitlab.study.exam import countdown, exam_share
from leitlab.study.exam_date import ExamDate, coming_exam, set_exam
from leitlab.study.queue import Day
from leitlab.study.readiness import overall, readiness, subject
from leitlab.text import printable


@click.command("exam")
@click.argument("date", required=False)
@opening.deck_arguments
@click.option("--clear", is_flag=True, help="Forget the date.")
def command(date: str | None, decks: tuple[str, ...], clear: bool) -> None:
    """Set, show or clear the date of an exam.

    Until then `study`, `due` and Home follow its plan, and other decks get only their reviews.
    DATE is like 2027-03-15, '15 March', friday or 'in 2 weeks'. With no DECK, it covers all.
    """
    if clear and date is not None:
        raise click.UsageError("--clear takes no date and no deck: there is one exam at a time.")
    library = opening.open_library()
    if clear:
        had = coming_exam(library, library.today())
        set_exam(library, None)
        click.echo("The exam is cleared." if had else "No exam was set.")
        return
    if date is not None:
        day = opening.exam_day(library, date, "DATE")
        set_exam(library, ExamDate(day, opening.select(library, decks).decks))
    opening.mention_faults(library)
    opening.mention_passed_exam(library)
    _show(library)


def _show(library: Library) -> None:
    today = Day(library, library.today())
    if today.exam is None:
        click.echo("No exam is set. Set one like this: leitlab exam 'in 2 weeks' [DECK...]")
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
        rows = readiness(library, share.decks)
        for row in [*rows, overall(rows)]:
            counts = "".join(f"{count:>9,}" for count in (row.known, row.seen, row.cards))
            click.echo(printable(f"{row.percent:>4}%{counts}  {' '.join(row.title.split())}"))
