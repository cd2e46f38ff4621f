import click

from leitlab.settings import load_settings
from leitlab.settings.bindings import BINDINGS, key_name, keys_in
from leitlab.text import printable


@click.command("keys")
def command() -> None:
    """List every key, with the id to remap it by.

    \b
    In config.yaml:
      keys:
        study.undo: [z, Ctrl+Z]
    """
    settings = load_settings()
    rows = [
        (id, ", ".join(map(key_name, keys_in(settings.keys, id))) or "none", usual.description)
        for id, usual in BINDINGS.items()
    ]
    id_width, key_width = (max(len(row[column]) for row in rows) for column in (0, 1))
    last = ""
    for id, keys, description in rows:
        screen = id.partition(".")[0]
        gap, mark = "\n" * (last not in ("", screen)), " (remapped)" * (id in settings.keys)
        click.echo(f"{gap}{id:{id_width}}  {keys:{key_width}}  {description}{mark}")
        last = screen
    click.echo(printable(f"\nRemap them under 'keys:' in {settings.config_file}"), err=True)
