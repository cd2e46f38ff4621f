import os
from pathlib import Path

import click

from leitlab.cli import opening
from leitlab.cli.status_line import status_line
from leitlab.errors import LeitlabError
from leitlab.library.sync import Traffic, remembered_folder, sync
from leitlab.text import plural, printable


@click.command("sync")
@click.argument("folder", required=False, type=click.Path(path_type=Path))
def command(folder: Path | None) -> None:
    """Merge progress with your other machines.

    FOLDER is one that git, Syncthing, Dropbox or the like keeps in step. It is remembered, so next
    time 'leitlab sync' is enough. Decks and settings do not travel this way.
    """
    library = opening.open_library()
    if folder:
        folder = Path(os.path.abspath(os.path.expanduser(folder)))
        _make(folder)
    elif not (folder := remembered_folder(library)):
        raise click.UsageError("Name the folder the first time: leitlab sync FOLDER")
    with status_line() as on_status:
        report = sync(library, folder, on_status)
    for remark in report.remarks:
        opening.say(remark)
    click.echo(f"Received {_described(report.came)}.")
    click.echo(printable(f"Sent {_described(report.went)} to {report.own}."))
    if waiting := report.waiting:
        opening.say(
            f"Progress on {plural(waiting, 'card')} is kept until their decks are on this machine."
        )
    if not report.others:
        opening.say("No other machine has synced here yet. Run 'leitlab sync FOLDER' on each.")


def _make(folder: Path) -> None:
    if not os.path.isdir(folder):
        try:
            folder.mkdir()
        except OSError as error:
            raise LeitlabError(
                f"The folder {folder} could not be made: {error.strerror}. Name a folder that "
                "your machines share."
            ) from error
        opening.say(f"Made the folder {folder}.")


def _described(traffic: Traffic) -> str:
    answers, changes, cards = traffic
    if not (answers or changes):
        return "nothing new"
    parts = [plural(answers, "answer")] if answers else []
    if changes:
        parts.append(plural(changes, "other change" if answers else "change"))
    return " and ".join(parts) + (f" on {plural(cards, 'card')}" if cards else "")
