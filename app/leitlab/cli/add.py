from typing import Any

import click

from leitlab.authoring import deck_names
from leitlab.authoring.editing import add_card
from leitlab.cards.model import split_tags
from leitlab.cards.writer import given
from leitlab.cli import completion, opening
from leitlab.text import plural, printable

_ORDER = (
    *("id", "topic", "question", "cloze", "choices", "answer", "accept", "problem", "reverse"),
    *("details", "formula", "code", "example", "tags"),
)


@click.command("add")
@click.argument("deck", required=False, shell_complete=completion.decks)
@click.option("--question", "-q", help="The front, in Markdown.")
@click.option(
    "--answer",
    "-a",
    multiple=True,
    help="The back, in Markdown. Repeat it for several right choices.",
)
@click.option("--cloze", help="Text with gaps, such as 'Oslo is in {{c1::Norway}}'.")
@click.option("--details", help="More, shown on request.")
@click.option("--formula", metavar="LATEX", help="A formula, shown with the answer.")
@click.option("--code", help="Code, shown and never run.")
@click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="TAG",
    shell_complete=completion.tags,
    help="A tag. Repeat for more.",
)
@click.option(
    "--topic",
    metavar="TOPIC",
    shell_complete=completion.topics,
    help="One of the deck's topics, by its id or title.",
)
@click.option(
    "--example",
    metavar="NAME",
    shell_complete=completion.examples,
    help="A live example. 'leitlab example' lists them.",
)
@opening.set_option
@click.option("--choice", "choices", multiple=True, help="A choice. Give each, and the answer too.")
@click.option("--typed", is_flag=True, help="Have the answer, or the gaps, typed and marked.")
@click.option("--accept", multiple=True, help="Another right wording. The answer is then typed.")
@click.option("--problem", metavar="KIND", help="A built-in problem, with new numbers each time.")
@click.option(
    "--given",
    metavar="VALUES",
    help="New numbers each time, as in 'km=40..400; h=2,4'. The answer is then a formula.",
)
@click.option("--reverse", is_flag=True, help="Also ask the other way round.")
@click.option("--id", metavar="ID", help="A name for the card, unique in the deck.")
def command(deck: str | None, values: dict[str, str], **options: Any) -> None:
    """Add a card to a deck, from options or else in a form.

    A DECK that is not there yet is made. It can be left out until you have two of your own.
    """
    if values and not options["example"]:
        raise click.UsageError("--set needs --example, the name of the example that it sets.")
    if options["example"]:
        options["example"] = {"name": options["example"], **values}
    answers = options["answer"]
    if answers[1:] and not options["choices"]:
        raise click.UsageError("Several --answer need --choice. For another wording, use --accept.")
    options["answer"] = list(answers) if answers[1:] else "".join(answers)
    if options["given"]:
        if options["problem"] or not answers:
            raise click.UsageError("--given needs a formula as its --answer, and no --problem.")
        options["problem"] = {"given": options["given"], "answer": options["answer"]}
        options["answer"] = ""
    options["accept"] = options["accept"] or ([] if options["typed"] else None)
    options["tags"] = split_tags("".join(f"{tag}," for tag in options["tags"]))
    fields = given({key: options[key] for key in _ORDER})
    if not opening.has_terminal() and not fields:
        raise click.UsageError(
            "Give --question and --answer, or --cloze. The form needs a terminal."
        )
    library = opening.open_library()
    if not fields:
        from leitlab.tui.launch import run_add

        run_add(library, deck and (deck_names.existing_deck(library, deck) or deck))
        return
    deck = deck or deck_names.only_own_deck(library) or deck_names.FIRST_DECK
    added = add_card(library, deck, fields, say=opening.say)
    if added.is_new_file:
        opening.say(f"Made your own deck '{added.deck_id}'.")
    click.echo(printable(f"Added {plural(added.cards, 'card')} at {added.path}:{added.line}"))
