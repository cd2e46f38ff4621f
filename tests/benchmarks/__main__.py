"""Runs the benchmarks beside their peers. It needs Linux, and `pip install -e '.[bench]'`."""

import time
from importlib import import_module

import click

from tests.benchmarks.harness import HEADING, summary, table_line

USUAL = (
    "studying",
    "exam",
    "upkeep",
    "growth",
    "repaint",
    "pictures",
    "searching",
    "importing",
    "exporting",
    "check",
    "examples",
    "quiz",
    "metrics",
    "trees",
    "forests",
    "boosting",
    "chaid",
    "c45",
)
ON_REQUEST = ("commands",)


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(USUAL + ON_REQUEST), metavar="[NAME]...")
@click.option("--details", is_flag=True, help="First print every measurement, as it is made.")
def main(names, details):
    """Print a line for each speed goal. With NAMEs, run only those benchmarks.

    `commands` runs only when named: it times every command on up to a million cards.
    """
    rows = []
    if details:
        click.echo(HEADING)
    for name in names or USUAL:
        start = time.perf_counter()
        for row in import_module(f"tests.benchmarks.{name}").run():
            rows.append(row)
            if details:
                click.echo(table_line(row.cells()))
        click.echo(f"{name} took {time.perf_counter() - start:.0f} s", err=True)
    if goals := list(summary(rows)):
        click.echo("\n".join(["", HEADING, *map(table_line, goals)]))


if __name__ == "__main__":
    main()
