import json

import click

from leitlab.cli import completion, opening
from leitlab.library import TopicInfo
from leitlab.study.topics import Course
from leitlab.text import printable


@click.command("topics")
@click.argument("deck", required=False, shell_complete=completion.decks)
@opening.json_option
def command(deck: str | None, as_json: bool) -> None:
    """List the topics in teaching order, and how far you are.

    \b
    A topic's id or title goes with:
      leitlab learn TOPIC
      leitlab study --topic TOPIC [--test-out]
      leitlab quiz --topic TOPIC
    """
    library = opening.open_library()
    decks = set(opening.decks_named(library, [] if deck is None else [deck]))
    course = Course(library)
    topics = [topic for topic in course.topics if not decks or topic.deck in decks]
    opening.mention_faults(library)
    if as_json:
        click.echo(json.dumps([_record(course, topic) for topic in topics]))
    elif topics:
        here = course.here()
        click.echo(printable("\n".join(_line(course, each, each is here) for each in topics)))
    else:
        opening.say("There are no topics here. Cards without one come in the order of their file.")


def _needs(topic: TopicInfo) -> list[str]:
    """As a deck writes them."""
    return [need.id if need.deck == topic.deck else need.full_name for need in topic.needs]


def _record(course: Course, topic: TopicInfo) -> dict[str, object]:
    progress = course.progress(topic.key)
    return {
        "deck": topic.deck,
        "id": topic.id,
        "title": topic.title,
        "needs": _needs(topic),
        "extra": topic.extra,
        "cards": progress.cards,
        "seen": progress.seen,
        "known": progress.known,
    }


def _line(course: Course, topic: TopicInfo, is_here: bool) -> str:
    progress = course.progress(topic.key)
    notes = [progress.counts, *["extra"] * topic.extra]
    notes += [f"needs {', '.join(_needs(topic))}"] * bool(topic.needs) + ["you are here"] * is_here
    title = " ".join(topic.title.split())
    return f"{progress.state:<9}  {title} ({topic.key.full_name}): {'; '.join(notes)}"
