"""The small commands on whole decks: decks, new, check, forget and schema."""

import json
import shlex

import click

from leitlab.authoring.check import check_library, check_named
from leitlab.authoring.editing import forget_deck, new_deck
from leitlab.authoring.removing import remove_deck, restore_deck
from leitlab.authoring.schema import schema_text
from leitlab.cli import completion, opening
from leitlab.errors import Fault
from leitlab.library import Library
from leitlab.study.overview import overview
from leitlab.text import plural, printable


@click.command("decks")
@click.option(
    "--remove",
    metavar="DECK",
    shell_complete=completion.decks,
    help="Take a deck out of the library. Its file and its progress are kept.",
)
@click.option("--restore", metavar="DECK", help="Bring back a deck that was removed.")
@opening.json_option
def decks(remove: str | None, restore: str | None, as_json: bool) -> None:
    """List the decks, remove one, or bring it back."""
    if (remove is not None) + (restore is not None) + as_json > 1:
        raise click.UsageError("Give only one of --remove, --restore and --json.")
    library = opening.open_library()
    if remove is not None:
        opening.say(remove_deck(library, remove))
        word = shlex.quote(list(library.removed())[-1])
        opening.say(f"To bring it back: leitlab decks --restore {word}")
    elif restore is not None:
        opening.say(restore_deck(library, restore))
    else:
        _list_decks(library, as_json)


def _list_decks(library: Library, as_json: bool) -> None:
    opening.mention_faults(library)
    listed, abouts = overview(library).decks, library.abouts()
    if as_json:
        records = [
            {
                **library.decks[deck.id]._asdict(),
                **abouts[deck.id]._asdict(),
                "cards": deck.cards,
                "due": 0 if deck.why_left_out else deck.due,
                "new": 0 if deck.why_left_out else deck.new,
                "paused": deck.paused,
                "chosen": not deck.unchosen,
            }
            for deck in listed
        ]
        click.echo(json.dumps(records))
        return
    for deck in listed:
        about = abouts[deck.id].summary
        click.echo(printable(f"{deck}\n    {about}" if about else str(deck)))
    if removed := library.removed():
        opening.say(f"Removed, until you --restore them: {', '.join(removed)}")


@click.command("new")
@click.argument("name", nargs=-1, required=True, metavar="NAME")
def new(name: tuple[str, ...]) -> None:
    """Start a deck of your own, with a few cards to change."""
    library = opening.open_library()
    deck = new_deck(library, printable(" ".join(name)))
    click.echo(printable(f"Made the deck '{deck.name}' in {deck.path}"))
    word = shlex.quote(deck.id)
    opening.say(
        f"\nNext:\n  leitlab edit {word}     change its three sample cards in your editor"
        f"\n  leitlab add {word}      add a card in a form"
        f"\n  leitlab preview {word}  see the cards as you save them"
        f"\n  leitlab study {word}    study them"
    )


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...", shell_complete=completion.decks)
@click.option("--json", "as_json", is_flag=True, help="Print a list of {file, line, message}.")
def check(paths: tuple[str, ...], as_json: bool) -> None:
    """Find every fault in your decks.

    PATH is a file, a folder or a deck's id. With none, checks the whole library and config.yaml.
    """
    report = check_named(paths) if paths else check_library()
    sound = f"{plural(report.cards, 'card')} in {plural(report.decks, 'deck')}"
    for file, line, message in report.notes:
        click.echo(printable(f"{file}:{line}: Note: {message}"), err=True)
    if as_json:
        click.echo(json.dumps([fault._asdict() for fault in report.faults], indent=2))
    else:
        show_faults(report.faults, sound)
    if report.faults:
        raise SystemExit(1)


def show_faults(faults: list[Fault], sound: str) -> None:
    if faults:
        click.echo("\n".join(printable(str(fault)) for fault in faults))
        click.echo(f"{plural(len(faults), 'fault')}. {sound} can be studied.", err=True)
    else:
        click.echo(f"No faults: {sound}.")


@click.command("forget")
@click.argument("deck", shell_complete=completion.decks)
def forget(deck: str) -> None:
    """Take a deck that was named by its path out of the library.

    Its file is left alone. Name the path again, and the deck is back with its progress.
    """
    path = forget_deck(opening.open_library(), deck)
    click.echo(printable(f"Forgot {path}. The file and its progress are kept."))


@click.command("schema")
def schema() -> None:
    """Print a JSON Schema of decks, for your editor."""
    click.echo(schema_text(), nl=False)
