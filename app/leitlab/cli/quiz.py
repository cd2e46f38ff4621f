import json
import random
from functools import partial
from pathlib import Path

import click

from leitlab.cli import opening
from leitlab.cli.plain import run_plainly
from leitlab.cli.status_line import status_line
from leitlab.errors import LeitlabError
from leitlab.marking.worksheet import record
from leitlab.study.interview import Interview
from leitlab.study.quiz import QUESTIONS, Quiz
from leitlab.study.session import Session
from leitlab.text import plural

MOST_QUESTIONS = 10_000
WORKSHEET_ENDINGS = (".md", ".markdown", ".txt", ".html", ".htm")


@click.command("quiz")
@opening.deck_arguments
@opening.tag_option
@opening.topic_option
@click.option("--weak", is_flag=True, help="Only cards met but not yet known, or missed last time.")
@click.option("--calculations", is_flag=True, help="Only problems, which have fresh numbers.")
@click.option(
    "--interview", is_flag=True, help="A mock interview: open questions, and points to tick."
)
@click.option(
    "--count",
    type=click.IntRange(1, MOST_QUESTIONS),
    default=QUESTIONS,
    show_default=True,
    metavar="N",
    help="How many questions.",
)
@click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same quiz, whatever your boxes."
)
@opening.plain_option
@click.option(
    "--save",
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="Save a worksheet with its solutions, as .html or .md, instead of asking.",
)
@opening.json_option
def command(
    decks: tuple[str, ...],
    tags: tuple[str, ...],
    topics: tuple[str, ...],
    weak: bool,
    calculations: bool,
    interview: bool,
    count: int,
    seed: int | None,
    plain: bool,
    save: Path | None,
    as_json: bool,
) -> None:
    """Test yourself on the topics you have met, leaning toward weak cards.

    A miss on a card that is in a box counts as a miss there. Nothing else moves a card.
    """
    if save and save.suffix.lower() not in WORKSHEET_ENDINGS:
        raise LeitlabError(f"{save}: end a worksheet's name with .html, to print, or with .md.")
    if interview and calculations:
        raise click.UsageError("An interview asks open questions, so leave out --calculations.")
    if interview and (save or as_json):
        flag = "--save" if save else "--json"
        raise click.UsageError(f"An interview is answered as it is asked, so leave out {flag}.")
    library = opening.open_library()
    selection = opening.select(library, decks, tags, topics)
    make = Interview if interview else partial(Quiz, calculations=calculations, on_paper=bool(save))
    policy = make(library, selection, count, lean=seed is None, weak=weak)
    is_on_screen = not (plain or save or as_json) and opening.has_terminal()
    quiz = Session(policy, random.Random(seed), draws=not is_on_screen)
    if is_on_screen and quiz.current:
        from leitlab.tui.launch import run_study

        run_study(quiz)
        return
    opening.mention_faults(library)
    if quiz.current and not (save or as_json):
        run_plainly(quiz)
    else:
        _hand_out(quiz, policy, save, as_json)


def _hand_out(quiz: Session, policy: Quiz, save: Path | None, as_json: bool) -> None:
    ahead = [(item, attempt.problem) for item, attempt in quiz.attempts_ahead()]
    for fault in quiz.skipped:
        opening.say(str(fault))
    if not ahead:
        raise LeitlabError(policy.why_empty)
    if save:
        from leitlab.exchange.export.worksheet import save_worksheet, worksheet

        with status_line() as on_status:
            remarks = save_worksheet(
                worksheet(quiz.library, ahead, policy.subject), save, on_status
            )
        opening.say(f"Saved {plural(len(ahead), 'question')} and the solutions to {save}.")
        for remark in remarks:
            opening.say(remark)
    if as_json:
        click.echo(json.dumps([record(problem) for _, problem in ahead]))
