import os
from pathlib import Path

import click

from leitlab.cli import completion
from leitlab.cli.opening import open_library, say, select, tag_option, topic_option
from leitlab.cli.status_line import status_line
from leitlab.collector import collector_paused
from leitlab.exchange.exporting import export_decks
from leitlab.text import plural, printable


@click.command("export")
@click.argument("deck", shell_complete=completion.decks)
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--fresh", is_flag=True, help="Leave your progress out, to give the deck to others.")
@tag_option
@topic_option
@collector_paused()  # it would take a fifth of the time, on a large deck
def command(
    deck: str, file: Path, fresh: bool, tags: tuple[str, ...], topics: tuple[str, ...]
) -> None:
    """Write a deck and its sub-decks to hand out, or for Anki, a spreadsheet or reading.

    FILE's extension gives the format: .zip (for leitlab, with no progress), .apkg (with progress
    and media), .csv, .tsv, .md, or .html (to print).
    """
    library = open_library(backed_up=False)  # it changes no progress
    only = select(library, [deck], tags, topics) if tags or topics else None
    with status_line() as on_status:
        job = export_decks(library, library.find_decks(deck, say), file, on_status, fresh, only)
    cards = plural(sum(map(len, job.entries)), "card")
    click.echo(printable(f"Exported {cards} of {job.name} to {file}."))
    for remark in job.remarks:
        say(remark)
    sources = {os.path.realpath(deck.path) for deck in job.decks}
    if faults := [fault for fault in library.faults() if os.path.realpath(fault.file) in sources]:
        say(
            f"The deck has {plural(len(faults), 'fault')}, and those parts were left out. "
            "'leitlab check' lists them."
        )
