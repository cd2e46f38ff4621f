"""`leitlab example`: open, print, save or list the live examples."""

import json
import math
import shutil
import sys
from collections.abc import Mapping
from contextlib import closing
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import click

from leitlab.cli import completion
from leitlab.cli.opening import has_terminal, set_option
from leitlab.cli.printing import print_scene
from leitlab.cli.status_line import status_line
from leitlab.errors import LeitlabError
from leitlab.examples.controls import Action, Control, TableQuestion, View
from leitlab.library import Library
from leitlab.marking.challenge_moves import setting
from leitlab.render.figure import format_of, save_scene
from leitlab.scene import Panel, Stack
from leitlab.settings import load_settings
from leitlab.subjects import Example, catalogue, example_names, open_example
from leitlab.text import printable


@click.command("example")
@click.argument("name", required=False, shell_complete=completion.examples)
@set_option
@click.option(
    "--data",
    metavar="CSV",
    shell_complete=completion.files,
    help="Use your own table. The same as --set data=CSV.",
)
@click.option("--print", "as_text", is_flag=True, help="Print the example instead of opening it.")
@click.option("--json", "as_json", is_flag=True, help="Print its scene and controls as JSON.")
@click.option(
    "--save",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE",
    help="Save it as a picture: .png, .svg or .pdf.",
)
def command(
    name: str | None,
    values: dict[str, str],
    data: str | None,
    as_text: bool,
    as_json: bool,
    save: Path | None,
) -> None:
    """Open a live example. With no NAME, browse them, or in a pipe list them.

    A deck's own example is DECK/NAME, where DECK is the deck's id or its file.
    """
    if as_text and as_json:
        raise click.UsageError("Give --print or --json, not both.")
    if data is not None and values.setdefault("data", data) != data:
        raise click.UsageError("Give --data or --set data=..., not both.")
    if name is None:
        if values or save:
            raise click.UsageError("--set, --data and --save need the NAME of an example.")
        if as_text or as_json or not has_terminal():
            _list(as_json)
        else:
            _open(None, {}, None)
        return
    folder = None
    if name not in example_names():
        from leitlab.authoring.deck_examples import find_example

        own = find_example(name, load_settings())
        name, values, folder = own.name, {**values, **own.values}, own.folder
    try:
        view = _worked_out(name, values, folder, save)  # a fault is said here, not on a screen
    except TableQuestion:
        if as_text or as_json or save or not has_terminal():
            raise
        _open(name, values, folder)  # which asks it
        return
    if as_json:
        _echo_json({"name": name, "scene": view.scene, "controls": view.controls})
    elif as_text or not (save or has_terminal()):
        print_view(view)
    elif not save:
        _open(name, values, folder)


def _open(name: str | None, values: Mapping[str, str], folder: Path | None) -> None:
    from leitlab.tui.launch import run_examples

    # For the theme and the keys alone, so the decks are not read.
    with closing(Library(load_settings())) as library:
        sys.exit(run_examples(name, values, library, folder))


def _worked_out(
    name: str, values: Mapping[str, str], folder: Path | None, save: Path | None
) -> View:
    """Saves before anything is printed, so a reader that leaves early cannot stop it."""
    if save:
        format_of(save)
    with status_line() as on_status:
        view = open_example(name, values, folder, on_status)
        if save:
            on_status("Drawing the picture", 0, 1)
            save_scene(view.scene, save)
    if save:
        click.echo(printable(f"Saved {save}"), err=True)
    return view


def _list(as_json: bool) -> None:
    from leitlab.authoring.deck_examples import deck_examples

    examples = [*catalogue(), *deck_examples(load_settings())]
    if as_json:
        _echo_json(list(map(_described, examples)))
        return
    table = click.HelpFormatter(max_width=shutil.get_terminal_size().columns)
    table.write_dl([(example.name, example.summary) for example in examples])
    click.echo(table.getvalue().rstrip())


def _described(example: Example) -> dict[str, object]:
    fields = example._asdict()
    values, folder = fields.pop("values"), fields.pop("folder")
    try:
        return fields | {"controls": open_example(example.name, values, folder).controls}
    except LeitlabError as error:  # one deck's fault must not hide the other examples
        return fields | {"controls": [], "fault": str(error)}


def print_view(view: View) -> None:
    settings = (setting(each) for each in view.controls if not isinstance(each, Action))
    print_scene(view.scene, "  ".join(settings))


def _echo_json(value: object) -> None:
    click.echo(json.dumps(_plain(value), allow_nan=False))


def _plain(value: Any) -> Any:
    """`value` in JSON's own types. A number that is undefined or infinite is null."""
    if is_dataclass(value):
        named = {f.name: _plain(getattr(value, f.name)) for f in fields(value) if f.repr}
        kind = (
            {"kind": type(value).__name__.lower()}
            if isinstance(value, Panel | Stack | Control)
            else {}
        )
        return kind | named
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if hasattr(value, "tolist"):  # from NumPy
        value = value.tolist()
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
