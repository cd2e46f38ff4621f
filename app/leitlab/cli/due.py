import json

import click

from leitlab.cli import opening
from leitlab.study.exam import counts
from leitlab.study.queue import Day


@click.command("due")
@opening.deck_arguments
@opening.tag_option
@opening.topic_option
@opening.json_option
def command(
    decks: tuple[str, ...], tags: tuple[str, ...], topics: tuple[str, ...], as_json: bool
) -> None:
    """Count the cards that `study` would show today."""
    library = opening.open_library(backed_up=False)
    selection = opening.select(library, decks, tags, topics)
    opening.mention_faults(library)
    opening.mention_passed_exam(library)
    due, new = counts(Day(library, library.today()), selection)
    click.echo(json.dumps({"due": due, "new": new}) if as_json else f"{due} due, {new} new")
