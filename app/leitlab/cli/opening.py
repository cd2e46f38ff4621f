"""What the commands that use the library share."""

import sys
from collections.abc import Iterable, Sequence

import click

from leitlab.authoring.copies import hidden_upgrades
from leitlab.cli import completion
from leitlab.errors import LeitlabError, suggestion
from leitlab.library import Library, Selection, opened
from leitlab.library.subdecks import alike
from leitlab.settings import load_settings
from leitlab.study.exam_date import passed_notice
from leitlab.study.topics import find_topic
from leitlab.text import plural, printable

MOST_FAULTS_SHOWN = 3

deck_arguments = click.argument(
    "decks", nargs=-1, metavar="[DECK]...", shell_complete=completion.decks
)
tag_option = click.option(
    "--tag",
    "tags",
    multiple=True,
    metavar="TAG",
    shell_complete=completion.tags,
    help="Only cards with this tag. Repeat for more.",
)
topic_option = click.option(
    "--topic",
    "topics",
    multiple=True,
    metavar="TOPIC",
    shell_complete=completion.topics,
    help="Only this topic's cards, by its id or title. Repeat for more.",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line by line, for screen readers and pipes."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


def _settings(_: click.Context, __: click.Parameter, pairs: Iterable[str]) -> dict[str, str]:
    settings = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        if not (equals and key.strip()):
            raise click.BadParameter(f"{pair!r} is not KEY=VALUE, such as threshold=0.3.")
        settings[key.strip()] = value
    return settings


set_option = click.option(
    "--set",
    "values",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_settings,
    shell_complete=completion.controls,
    help="Set a control of the example. May be repeated.",
)


def say(message: str) -> None:
    click.echo(printable(message), err=True)


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def open_library(*, backed_up: bool = True) -> Library:
    """The library, up to date, and closed when the command ends."""
    opening = opened(load_settings(), say, backed_up)
    return click.get_current_context().with_resource(opening)


def decks_named(library: Library, names: Sequence[str]) -> list[str]:
    return [deck for name in names for deck in library.find_decks(name, say)]


def select(
    library: Library, decks: Sequence[str], tags: Sequence[str] = (), topics: Sequence[str] = ()
) -> Selection:
    """What is to be studied. A parent does not bring in a paused or unchosen sub-deck."""
    chosen, left_out = [], library.left_out() if decks else set()
    for name in decks:
        family = library.find_decks(name, say)
        named = alike(library.decks.values(), name)
        chosen += [deck for deck in family if deck not in left_out or deck in named] or family
    keys = dict.fromkeys(find_topic(library, name, chosen).key for name in topics)
    selection = Selection(tuple(dict.fromkeys(chosen)), tuple(tags), tuple(keys))
    for tag in tags:
        if not library.has_tag(printable(tag)):
            known = _tags_of(library, chosen) if chosen else library.tags()
            none = "The cards that you named have no tags." if chosen else "No card has any tag."
            hint = suggestion(tag, known) if known else none
            raise LeitlabError(f"No card has the tag '{tag}'. {hint}")
    return selection


def _tags_of(library: Library, decks: Sequence[str]) -> list[str]:
    return sorted({tag for item in library.cards(decks) for tag in item.card.tags})


def exam_day(library: Library, typed: str, parameter: str) -> int:
    from leitlab.study.dates import coming_day  # `due` is run by prompts, and need not pay

    try:
        return coming_day(typed, library.today())
    except LeitlabError as error:
        raise click.BadParameter(printable(str(error)), param_hint=parameter) from error


def mention_passed_exam(library: Library) -> None:
    if notice := passed_notice(library):
        say(notice)


def mention_faults(library: Library) -> None:
    for message in hidden_upgrades(library):
        say(message)
    if faults := library.faults():
        for fault in faults[:MOST_FAULTS_SHOWN]:
            say(str(fault))
        say(
            f"Your decks have {plural(len(faults), 'fault')}. Those parts are left out and their "
            "progress is kept. 'leitlab check' lists them all."
        )
