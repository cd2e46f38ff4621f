import json
import sys
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import Any

import click

from leitlab.cards.model import split_tags
from leitlab.cli import completion, opening
from leitlab.cli.status_line import status_line
from leitlab.clock import iso_date
from leitlab.library import Item, Library
from leitlab.library.search import search_keys
from leitlab.render.card_text import as_listed
from leitlab.text import plural, printable

_WAY_BACK = " 'leitlab cards --undo' takes this back."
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
@click.option("--delete", is_flag=True, help="Delete the cards that match from their decks.")
@click.option(
    "--move",
    metavar="DECK",
    shell_complete=completion.decks,
    help="Move them to a deck, which is made if it is not there.",
)
@click.option(
    "--add-tag",
    multiple=True,
    metavar="TAG",
    shell_complete=completion.tags,
    help="Give them a tag.",
)
@click.option(
    "--remove-tag",
    multiple=True,
    metavar="TAG",
    shell_complete=completion.tags,
    help="Take a tag off them.",
)
@click.option("--undo", is_flag=True, help="Take back the last of these changes. Repeat it.")
@opening.json_option
def command(query: tuple[str, ...], decks: tuple[str, ...], as_json: bool, **flags: Any) -> None:
    """List and search the cards, or change those that match.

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
    if change in _CHANGES and keys:
        _apply(library, change, keys)
    items: Iterable[Item] = library.items_at(keys)
    if change and change not in _CHANGES and keys:
        items = _tidy(library, change, list(items), flags)
    if as_json:
        click.echo(json.dumps([_record(item) for item in items]))
        return
    lines = [_line(item) for item in items]
    click.echo("".join(lines), nl=False, color=True)  # no escapes to look for
    if not lines:
        opening.say("No card matches.")


def _change_asked(query: tuple[str, ...], flags: dict[str, Any]) -> str | None:
    for word in query:
        if word.startswith("--"):
            options = [option.opts[0] for option in command.params[1:]]
            raise click.NoSuchOption(word, possibilities=get_close_matches(word, options))
    asked = [name.replace("_", "-") for name, given in flags.items() if given or given == ""]
    if len(asked) > 1 and set(asked) != {"add-tag", "remove-tag"}:
        raise click.UsageError(f"Give only one of --{asked[0]} and --{asked[1]}.")
    if asked == ["undo"]:
        if query:
            raise click.UsageError("--undo takes back a whole change, so it takes no QUERY.")
    elif asked and not "".join(query).strip():
        raise click.UsageError(f"--{asked[0]} needs a QUERY, such as deck:ID or tag:NAME.")
    return asked[0] if asked else None


def _apply(library: Library, name: str, keys: Sequence[int]) -> None:
    if name == "reset":
        _confirm("Make {:,} cards new again?", len(keys))
    change, done = _CHANGES[name]
    made, way_back = change(library, keys), ""
    if made:
        library.remember(made)
        way_back = _WAY_BACK
    opening.say(f"{done} {plural(len(made), 'card')}.{way_back}")


def _confirm(question: str, cards: int) -> None:
    if cards > 1 and sys.stdin.isatty():
        click.confirm(question.format(cards), abort=True, err=True)


def _tidy(library: Library, name: str, items: list[Item], flags: dict[str, Any]) -> list[Item]:
    """Returns the cards as they now are, or as they were if they are deleted."""
    from leitlab.authoring import tidying  # it loads YAML

    if name == "delete":
        _confirm("Delete {:,} cards?", len(items))
    with status_line() as on_status:
        if name == "delete":
            done = tidying.delete(library, items, on_status)
        elif name == "move":
            done = tidying.move(library, items, printable(flags["move"]), on_status)
        else:
            add, remove = (
                split_tags(printable(",".join([*flags[option], ""])))
                for option in ("add_tag", "remove_tag")
            )
            done = tidying.retag(library, items, add, remove, on_status)
    opening.say(done.report + _WAY_BACK * bool(done.name))
    if name == "delete":
        return items
    return [library.item(done.keys.get(item.key, item.key)) or item for item in items]


def _undo(library: Library) -> None:
    if name := library.remembered_rewrite():
        from leitlab.authoring import tidying

        with status_line() as on_status:
            report = tidying.undo(library, name, on_status)
        opening.say(report)
        return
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
    question = as_listed(item.card.question)
    if item.card.kind.is_problem:
        question += "  (new numbers each time)"
    return printable(f"{box:<6}  {due:<10}  {item.deck_id}  {question}\n")
