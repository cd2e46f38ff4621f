"""Reading a card's picture, within limits. Pillow is slow to load, so import this late."""

import warnings
from functools import lru_cache
from pathlib import Path
from typing import IO

from PIL import Image, ImageChops, ImageFilter, ImageOps, ImageStat, UnidentifiedImageError

from leitlab.errors import LeitlabError

MOST_BYTES, MOST_PIXELS = 50_000_000, 50_000_000
_LONGEST_SIDE = 1600  # pixels that are kept
# By content, whatever the file is called. Pillow knows others, some of which start a program.
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".avif")
_PALE = 200  # of 255

# Pillow's remarks on large pictures and odd metadata would be printed over the screen.
warnings.filterwarnings("ignore", module=r"PIL\.")


def read_picture(path: Path, name: str, side: int = _LONGEST_SIDE) -> Image.Image:
    try:
        with path.open("rb") as file:
            return decode(file, name, side)
    except OSError as error:
        raise LeitlabError(f"The picture '{name}' cannot be read: {error.strerror}.") from error


def fault_of(path: Path, name: str) -> str:
    """Why the picture cannot be shown, if it cannot."""
    facts = path.stat()
    return _fault(path, name, (facts.st_mtime_ns, facts.st_size))


@lru_cache(maxsize=4096)  # the preview checks its deck at every save
def _fault(path: Path, name: str, _version: object) -> str:
    try:
        read_picture(path, name, side=16)
    except LeitlabError as error:
        return str(error)
    return ""


def decode(file: IO[bytes], name: str, side: int = _LONGEST_SIDE) -> Image.Image:
    """Upright, opaque RGB, and at most `side` long. Of an animation, the first frame."""
    named = f"The picture '{name}'"
    if file.seek(0, 2) > MOST_BYTES:
        raise LeitlabError(f"{named} is over {MOST_BYTES // 10**6} MB. Save a smaller copy.")
    file.seek(0)
    try:
        image = Image.open(file, formats=_FORMATS)
        if image.width * image.height > MOST_PIXELS:
            raise Image.DecompressionBombError
        image.draft(None, (side, side))
        ImageOps.exif_transpose(image, in_place=True)
        return _flattened(image, side)
    except Image.DecompressionBombError as error:
        most = f"{MOST_PIXELS // 10**6} million pixels"
        raise LeitlabError(f"{named} has over {most}. Save a smaller copy.") from error
    except Exception as error:  # for bad bytes, Pillow's decoders raise all kinds
        if isinstance(error, UnidentifiedImageError) and not name.lower().endswith(_SUFFIXES):
            cause = "is of a kind that cards cannot show. Save it as PNG or JPEG"
        else:
            cause = "is damaged, or is not what its name says. Save it again"
        raise LeitlabError(f"{named} {cause}.") from error


def _flattened(image: Image.Image, side: int) -> Image.Image:
    """What is transparent becomes white, or near black behind a drawing in pale ink."""
    if image.mode.startswith("I"):  # 16 bits of grey, which `convert` would clip to white
        image = image.convert("I").point(lambda level: level / 257)
    image = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if (scale := side / max(image.size)) < 1:  # `thumbnail` can leave a thin rule no pixels at all
        width, height = (max(1, round(length * scale)) for length in image.size)
        image = image.resize((width, height), reducing_gap=2)
    if image.mode == "RGB":
        return image
    alpha = image.getchannel("A")
    # Only the ink that borders on the backdrop has to stand out from it.
    border = ImageChops.subtract(alpha, alpha.filter(ImageFilter.BoxBlur(1)))
    is_pale = ImageStat.Stat(image.convert("L"), border).mean[0] > _PALE
    backdrop = Image.new("RGB", image.size, "#202020" if is_pale else "white")
    backdrop.paste(image, mask=alpha)
    return backdrop
