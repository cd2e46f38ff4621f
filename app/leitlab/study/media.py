"""Opening a card's pictures, sounds and videos in the desktop's viewer."""

from collections.abc import Sequence
from pathlib import Path

from leitlab import desktop
from leitlab.cards.media import Media, media_file
from leitlab.files import write_whole
from leitlab.settings import default_settings


class MediaOpener:
    """Each call opens the first file in view that has not been opened, and then goes round."""

    def __init__(self) -> None:
        self._opened: set[Media] = set()

    def forget(self) -> None:
        self._opened.clear()

    def open_next(self, in_view: Sequence[Media], folder: Path) -> str:
        """What to tell the learner. Raises LeitlabError for a file that is not to be had."""
        if not in_view:
            return "There is no picture or sound in view."
        if self._opened.issuperset(in_view):
            self.forget()
        media, *others = (media for media in in_view if media not in self._opened)
        self._opened.add(media)
        path = media_file(folder, media)
        if media.masks:
            path = _with_masks(folder, media)
        if path.suffix.lower() == ".svg":
            said = f"An SVG picture can hold a script, so it is left to you to open: {path}"
        elif desktop.open_on_desktop(path):
            said = f"Opened {path.name}"
        else:
            said = f"There is no desktop here to open it on. The {media.kind} is {path}"
        return said + (f"\nAgain opens the next {others[0].kind}." if others else "")


def _with_masks(folder: Path, media: Media) -> Path:
    """A copy to open, which replaces the last one. The picture's own file shows every answer."""
    from leitlab.render.masks import masked_webp  # Pillow is slow to load

    path = default_settings().data_folder / "masked.webp"
    write_whole(path, masked_webp(folder, media))
    return path
