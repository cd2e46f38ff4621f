from pathlib import Path

import click

from leitlab.cli import opening
from leitlab.errors import LeitlabError
from leitlab.library import backups
from leitlab.library.recovery import restore
from leitlab.settings import load_settings
from leitlab.text import plural, printable


@click.command("restore")
@click.argument("backup", required=False)
def command(backup: str | None) -> None:
    """List the backups of your progress, or go back to one.

    BACKUP is a name from the list, or a path. The present progress is backed up first, so a
    restore can be taken back. Decks are not changed.
    """
    database = load_settings().database
    if backup is None:
        _list(database)
        return
    chosen = backups.read(_path_of(backup, database), checked=True)
    library = opening.open_library(backed_up=False)
    kept, resets = restore(library, chosen, opening.say)
    click.echo(f"Restored {plural(chosen.answers, 'answer')}, as of {chosen.made:%Y-%m-%d %H:%M}.")
    if resets:
        click.echo(
            f"The reset of {plural(resets, 'card')} since then is undone, for every machine."
        )
    click.echo(f"To take this back: leitlab restore {kept.path.stem}")


def _list(database: Path) -> None:
    found = backups.found(database, opening.say)
    if not found:
        opening.say("There are no backups yet. They are made by themselves, as you study.")
        return
    width = max(len(each.path.stem) for each in found)
    click.echo(f"{'Backup':{width}}  {'Made':20}  {'Answers':>9}  Why")
    for each in found:
        counts = f"{each.made:%a %d %b %Y %H:%M}  {each.answers:8,}"
        click.echo(printable(f"{each.path.stem:{width}}  {counts}  {each.reason}"))
    opening.say(f"'leitlab restore BACKUP' goes back to one. They are in {found[0].path.parent}")


def _path_of(name: str, database: Path) -> Path:
    if path := backups.path_of(name, database):
        return path
    raise LeitlabError(f"There is no backup '{name}'. 'leitlab restore' lists them.")
