import click

from leitlab.cli import completion, opening
from leitlab.cli.study import run_session
from leitlab.study.policies import Learn
from leitlab.study.topics import Course, find_topic


@click.command("learn")
@click.argument("topic", required=False, shell_complete=completion.topics)
@opening.plain_option
def command(topic: str | None, plain: bool) -> None:
    """Take the next lesson, or TOPIC's, and then its cards.

    'leitlab topics' lists the topics.
    """
    library = opening.open_library()
    course = Course(library)
    chosen = course.next_lesson() if topic is None else find_topic(library, topic)
    if chosen is None:
        opening.mention_faults(library)
        click.echo(
            "No lesson is waiting. 'leitlab learn TOPIC' takes one again, and 'leitlab topics' "
            "lists them."
            if any(each.steps for each in course.topics)
            else "Your decks have no lessons. 'leitlab study' asks their cards."
        )
        return
    run_session(Learn(library, chosen), plain)
