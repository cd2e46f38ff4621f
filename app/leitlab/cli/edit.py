import click

from leitlab.authoring.check import deck_faults
from leitlab.authoring.editing import edit_deck
from leitlab.authoring.editor import editor_command, run_editor
from leitlab.authoring.finding import find_target
from leitlab.cli import completing, opening
from leitlab.cli.check import show_faults
from leitlab.text import plural


@click.command("edit")
@click.argument("words", nargs=-1, metavar="[DECK] [CARD]", shell_complete=completing.decks)
def command(words: tuple[str, ...]) -> None:
    """Open a deck in your editor, and check it afterwards.

    The editor is $VISUAL or $EDITOR.

    CARD is a card's id, or a search as in 'leitlab cards'. With none, the deck opens at its first
    fault, or else at the top. Changing a bundled deck makes your own copy, with its progress.
    """
    library = opening.open_library()
    deck_id, path, line = find_target(library, words)
    if not deck_id:
        _run(editor_command(path, line))
    elif (own := edit_deck(library, deck_id, line, _run)) != path:
        opening.say(f"Made your own copy of '{deck_id}', with its progress, in {own}")
        path = own
    library.refresh(opening.say)
    deck = deck_faults(path)
    show_faults(deck.faults, plural(len(deck.cards), "card"))
    if deck.faults:
        raise SystemExit(1)


def _run(editor: list[str]) -> None:
    if status := run_editor(editor):
        opening.say(f"The editor ended with exit code {status}.")
