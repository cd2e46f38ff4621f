"""`leitlab stats`: progress as text, JSON or a picture."""

import json
import shlex
from pathlib import Path

import click

from leitlab.cli import opening
from leitlab.cli.printing import print_scene
from leitlab.cli.status_line import status_line
from leitlab.library import Selection
from leitlab.render.figure import format_of, save_scene
from leitlab.text import printable


@click.command("stats")
@opening.deck_arguments
@opening.json_option
@click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Save them as a picture: .png, .svg or .pdf.",
)
def command(decks: tuple[str, ...], as_json: bool, save: Path | None) -> None:
    """Show your statistics: streak, forecast and weak spots."""
    from leitlab.study import statistics, statistics_scenes  # NumPy would slow --help

    if save:
        format_of(save)
    library = opening.open_library()
    deck_ids = opening.decks_named(library, decks)
    opening.mention_faults(library)
    stats = statistics.statistics(library, deck_ids)
    if save:
        with status_line() as on_status:
            on_status("Drawing the picture", 0, 1)
            save_scene(statistics_scenes.whole(stats), save)
        opening.say(f"Saved {save}")
    if as_json:
        click.echo(json.dumps(statistics.as_json(stats)))
    elif not save:
        print_scene(statistics_scenes.whole(stats))
        if stats.weak_topics:
            click.echo(f"To practise the weakest topic: {_quiz_on(stats.weak_topics[0].selection)}")


def _quiz_on(selection: Selection) -> str:
    words = ["leitlab", "quiz", *selection.decks]
    words += [word for tag in selection.tags for word in ("--tag", tag)]
    words += [word for key in selection.topics if key.id for word in ("--topic", key.full_name)]
    return printable(shlex.join(words))
