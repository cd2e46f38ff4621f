"""Scenes on standard output."""

import shutil

import click

from leitlab.scene import Scene


def print_scene(scene: Scene, footnote: str = "") -> None:
    from leitlab.render.terminal.layout import Renderer
    from leitlab.render.terminal.lines import paragraph
    from leitlab.render.terminal.palette import NONE

    # A terminal does not say whether it is light or dark, and every scene reads without colour.
    width, height = shutil.get_terminal_size()
    lines = Renderer(width, max(height - 4, 30), NONE, unfolded=True).render(scene).lines
    for line in [*lines, *([[], *paragraph(footnote, width)] if footnote else [])]:
        click.echo("".join(segment.text for segment in line).rstrip())
