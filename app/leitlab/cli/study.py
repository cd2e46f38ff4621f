import click

from leitlab.cli import opening
from leitlab.study.policies import Cram, Exam, Study
from leitlab.study.session import Policy, Session
from leitlab.study.topics import find_topic


@click.command("study")
@opening.deck_arguments
@opening.tag_option
@opening.topic_option
@click.option("--cram", is_flag=True, help="Go through every card, due or not. No card moves.")
@click.option(
    "--exam",
    metavar="DATE",
    help="Study today's share for an exam on DATE, such as '15 March'. `exam` remembers one.",
)
@click.option(
    "--test-out",
    is_flag=True,
    help="Answer a few questions on one --topic. If you pass, its cards start in a higher box.",
)
@opening.plain_option
def command(
    decks: tuple[str, ...],
    tags: tuple[str, ...],
    topics: tuple[str, ...],
    cram: bool,
    exam: str | None,
    test_out: bool,
    plain: bool,
) -> None:
    """Study what is due, then some new cards.

    DECK is a deck's id, or the path of a deck file, which is then remembered.
    """
    if cram and exam is not None:
        raise click.UsageError(
            "--exam does not go with --cram: it moves cards through the boxes, and cramming "
            "moves none. Choose one."
        )
    if test_out and (len(topics) != 1 or tags or cram or exam is not None):
        raise click.UsageError("--test-out takes one --topic, and no --tag, --cram or --exam.")
    library = opening.open_library()
    day = None if exam is None else opening.exam_day(library, exam, "--exam")
    selection = opening.select(library, decks, tags, topics)
    policy: Policy
    if test_out:
        from leitlab.study.placement import PlacementTest  # it loads the marking

        policy = PlacementTest(library, find_topic(library, topics[0], selection.decks))
    elif day is None:
        policy = (Cram if cram else Study)(library, selection)
    else:
        policy = Exam(library, selection, day)
    run_session(policy, plain)


def run_session(policy: Policy, plain: bool) -> None:
    if plain or not opening.has_terminal():
        from leitlab.cli.plain import run_plainly

        opening.mention_faults(policy.library)
        opening.mention_passed_exam(policy.library)
        run_plainly(Session(policy))
    else:
        from leitlab.tui.launch import run_study

        run_study(Session(policy, draws=False))
