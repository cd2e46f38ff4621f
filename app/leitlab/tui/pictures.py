"""Saving the scene on screen as a picture, off the UI thread."""

from functools import partial

from leitlab.desktop import open_on_desktop
from leitlab.errors import LeitlabError
from leitlab.files import new_file
from leitlab.render.figure import save_scene
from leitlab.scene import Scene
from leitlab.settings import default_settings
from leitlab.tui.page import Page

_GROUP = "saving"


def save_picture(page: Page, scene: Scene, name: str) -> None:
    """A held key saves once."""
    if not scene.rows:
        raise LeitlabError("There is no picture to save.")
    if not any(worker.group == _GROUP and not worker.is_finished for worker in page.app.workers):
        page.say("Saving the picture…")
        page.say_outcome_later(partial(_save, scene, name), _GROUP)


def _save(scene: Scene, name: str) -> str:
    with new_file(default_settings().figures_folder / f"{name}.png") as path:
        save_scene(scene, path)
    open_on_desktop(path)
    return f"Saved {path}"
