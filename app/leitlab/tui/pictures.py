"""Saving the scene on screen as a picture, off the UI thread."""

from pathlib import Path

from leitlab.desktop import open_on_desktop
from leitlab.errors import LeitlabError
from leitlab.files import new_file
from leitlab.render.figure import save_scene
from leitlab.scene import Scene
from leitlab.settings import default_settings
from leitlab.text import printable
from leitlab.tui.page import Page

_GROUP = "saving"


def save_picture(page: Page, scene: Scene, name: str) -> None:
    """The app owns the work, so leaving the page does not stop it. A held key saves once."""
    if not scene.rows:
        raise LeitlabError("There is no picture to save.")
    app = page.app
    if any(worker.group == _GROUP and not worker.is_finished for worker in app.workers):
        return

    def work() -> None:
        # Unlike a widget's, the app's `notify` may be called from any thread.
        try:
            message = f"Saved {_save(scene, name)}"
        except LeitlabError as error:
            app.notify(printable(str(error)), severity="error", markup=False, timeout=12)
        else:
            app.notify(printable(message), markup=False, timeout=8)

    page.say("Saving the picture…")
    app.run_worker(work, group=_GROUP, thread=True)


def _save(scene: Scene, name: str) -> Path:
    with new_file(default_settings().figures_folder / f"{name}.png") as path:
        save_scene(scene, path)
    open_on_desktop(path)
    return path
