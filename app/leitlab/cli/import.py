from pathlib import Path
from typing import Any

import click

from leitlab.cli import opening
from leitlab.cli.status_line import status_line
from leitlab.errors import LeitlabError
from leitlab.exchange.importing import import_file
from leitlab.exchange.model import Overrides
from leitlab.exchange.report import MOST_NAMED
from leitlab.text import printable


def _checked_separator(_context: click.Context, _option: click.Parameter, mark: str) -> str:
    if '"' in mark or "\n" in mark or "\r" in mark:
        raise click.BadParameter("It cannot hold a double quote or a line break.")
    return mark


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--deck", default="", metavar="NAME", help="The deck's name, if not the file's own.")
@click.option(
    "--separator",
    default="",
    metavar="MARK",
    callback=_checked_separator,
    help="What stands between a table's cells: comma, semicolon, tab, pipe, space or any text.",
)
@click.option("--header/--no-header", default=None, help="Whether a row names the columns.")
@click.option(
    "--columns",
    default="",
    metavar="NAMES",
    help="What each column holds, from the left, as in question,-,answer,tags. A '-' drops one.",
)
@click.option(
    "--markdown/--no-markdown", default=None, help="Whether cells are Markdown, or show as typed."
)
@click.option("--html/--no-html", default=None, help="Whether cells are HTML, to be converted.")
@click.option(
    "--without-field",
    multiple=True,
    metavar="NAME",
    help="Leave out this field of Anki's, or this column. It may be repeated.",
)
@click.option(
    "--without-template",
    multiple=True,
    metavar="NAME",
    help="Leave out the cards of this template of Anki's. It may be repeated.",
)
@click.option("--with-all", is_flag=True, help="Forget what earlier imports from Anki left out.")
@click.option("--verbose", "-v", is_flag=True, help="Name everything that was left out.")
def command(file: Path, deck: str, verbose: bool, **overrides: Any) -> None:
    """Bring in a deck, Markdown cards, an Anki package or a table.

    FILE is .zip, .yaml, .md, a folder, .apkg, .colpkg, .csv, .tsv or .txt. Importing
    it again updates its decks, and keeps your edits and your progress.
    """
    library = opening.open_library()
    with status_line() as on_status:
        report = import_file(library, file, deck, on_status, Overrides(**overrides))
    lines = list(report.lines(None if verbose else MOST_NAMED))
    if report.decks:
        click.echo(printable("\n".join(lines)))
    elif report.owned:
        click.echo(printable("\n".join([*report.owned, "Nothing was imported."])))
    elif report.left_out:
        raise LeitlabError("\n".join([f"No card could be made from {file}.", *lines[1:]]))
    else:
        click.echo(printable(f"{file} holds no notes, so nothing was imported."))
