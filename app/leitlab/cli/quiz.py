import json
import random
from pathlib import Path

import click

from leitlab.cli import opening
from leitlab.cli.plain import run_plainly
from leitlab.errors import LeitlabError
from leitlab.files import write_whole
from leitlab.marking.worksheet import record, worksheet
from leitlab.study.quiz import QUESTIONS, Quiz, for_worksheet
from leitlab.study.session import Session
from leitlab.text import plural

MOST_QUESTIONS = 10_000
WORKSHEET_ENDINGS = (".md", ".markdown", ".txt")


@click.command("quiz")
@opening.deck_arguments
@opening.tag_option
@opening.topic_option
@click.option("--weak", is_flag=True, help="Only cards met but not yet known, or missed last time.")
@click.option("--calculations", is_flag=True, help="Only problems, which have fresh numbers.")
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
    metavar="FILE.md",
    help="Save a worksheet with its solutions, instead of asking.",
)
@opening.json_option
def command(
    decks: tuple[str, ...],
    tags: tuple[str, ...],
    topics: tuple[str, ...],
    weak: bool,
    calculations: bool,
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
        raise LeitlabError(f"{save}: a worksheet is Markdown. Give it a name that ends in .md.")
    library = opening.open_library()
    selection = opening.select(library, decks, tags, topics)
    policy = Quiz(
        library, selection, count, lean=seed is None, weak=weak, calculations=calculations
    )
    quiz = Session(policy, random.Random(seed))
    if not (plain or save or as_json) and quiz.current and opening.has_terminal():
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
        problems = [for_worksheet(quiz.library, *each, save.parent) for each in ahead]
        write_whole(save, worksheet(problems, policy.subject).encode())
        opening.say(f"Saved {plural(len(problems), 'question')} and the solutions to {save}.")
    if as_json:
        click.echo(json.dumps([record(problem) for _, problem in ahead]))
