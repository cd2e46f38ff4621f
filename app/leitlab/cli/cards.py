import json
import sys
from collections.abc import Sequence
from difflib import get_close_matches

import click

from leitlab.cli import completion, opening
from leitlab.cli.status_line import status_line
from leitlab.clock import iso_date
from leitlab.library import Item, Library
from leitlab.library.search import search_keys
from leitlab.render.card_text import without_macros
from leitlab.text import plural, printable

_CHANGES = {
    "suspend": (Library.suspend, "Suspended"),
    "unsuspend": (Library.unsuspend, "Brought back"),
    "reset": (Library.reset, "Reset"),
}


# A negated term looks like a run of short options, so this command has none.
@click.command(
    "cards", context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]}
)
@click.argument("query", nargs=-1)
@click.option(
    "--deck",
    "decks",
    multiple=True,
    metavar="DECK",
    shell_complete=completion.decks,
    help="Only this deck's cards.",
)
@click.option("--suspend", is_flag=True, help="Suspend the cards that match.")
@click.option("--unsuspend", is_flag=True, help="Bring back the cards that match.")
@click.option("--reset", is_flag=True, help="Make the cards that match new again.")
@click.option("--undo", is_flag=True, help="Take back the last of these three changes.")
@opening.json_option
def command(query: tuple[str, ...], decks: tuple[str, ...], as_json: bool, **flags: bool) -> None:
    """List, search, suspend or reset the cards.

    A card must meet every term of QUERY: a word, a "phrase", tag:NAME, topic:ID, deck:ID, box:N,
    is:due, is:new or is:suspended. A minus before a term turns it round. is:aside lists the
    progress whose card has vanished.
    """
    if query == ("-h",):
        click.echo(click.get_current_context().get_help())
        return
    text = printable(" ".join(query))
    change = _change_asked(query, flags)
    library = opening.open_library()
    if change == "undo":
        _undo(library)
        return
    deck_ids = opening.decks_named(library, decks)
    keys = search_keys(library, text, deck_ids)
    opening.mention_faults(library)
    if change and keys:
        _apply(library, change, keys)
    items = library.items_at(keys)
    if as_json:
        click.echo(json.dumps([_record(item) for item in items]))
        return
    lines = [_line(item) for item in items]
    click.echo("".join(lines), nl=False, color=True)  # no escapes to look for
    if not lines:
        opening.say("No card matches.")


def _change_asked(query: tuple[str, ...], flags: dict[str, bool]) -> str | None:
    for word in query:
        if word.startswith("--"):
            options = [option.opts[0] for option in command.params[1:]]
            raise click.NoSuchOption(word, possibilities=get_close_matches(word, options))
    asked = [name for name, given in flags.items() if given]
    if len(asked) > 1:
        raise click.UsageError("Give only one of --suspend, --unsuspend, --reset and --undo.")
    if asked == ["undo"]:
        if query:
            raise click.UsageError("--undo takes back a whole change, so it takes no QUERY.")
    elif asked and not "".join(query).strip():
        raise click.UsageError(f"--{asked[0]} needs a QUERY, such as deck:ID or tag:NAME.")
    return asked[0] if asked else None


def _apply(library: Library, name: str, keys: Sequence[int]) -> None:
    if name == "reset" and len(keys) > 1 and sys.stdin.isatty():
        click.confirm(f"Make {len(keys):,} cards new again?", abort=True, err=True)
    change, done = _CHANGES[name]
    made, way_back = change(library, keys), ""
    if made:
        library.remember(made)
        way_back = " 'leitlab cards --undo' takes this back."
    opening.say(f"{done} {plural(len(made), 'card')}.{way_back}")


def _undo(library: Library) -> None:
    with status_line() as on_status:
        count = len(library.undo_remembered(on_status))
    opening.say(f"Undid the change to {plural(count, 'card')}." if count else "Nothing to undo.")


def _record(item: Item) -> dict[str, object]:
    card, standing = item.card, item.standing
    name = (
        ":".join(filter(None, (card.id, card.variant))) if card.id else f"{item.key % 2**64:016x}"
    )
    record: dict[str, object] = {
        "deck": item.deck_id,
        "id": name,
        "question": card.question,
        "answer": card.answer,
        "tags": card.tags,
        "topic": card.topic or None,
        "box": standing.box,
        "due": iso_date(standing.due) if standing.box else None,
        "reviews": standing.reviews,
        "suspended": bool(standing.suspended),
    }
    return {**record, "problem": card.problem} if card.kind.is_problem else record


def _line(item: Item) -> str:
    standing = item.standing
    box = f"box {standing.box}" if standing.box else "new"
    due = "suspended" if standing.suspended else iso_date(standing.due) if standing.box else ""
    question = " ".join(without_macros(item.card.question).split())
    if item.card.kind.is_problem:
        question += "  (new numbers each time)"
    return printable(f"{box:<6}  {due:<10}  {item.deck_id}  {question}\n")
