"""File names that are safe on every system, for names that come from someone else's file."""

import os
import re
import unicodedata
from collections.abc import Iterator
from hashlib import blake2b, file_digest
from itertools import count
from pathlib import Path, PurePosixPath

from leitlab.files import file_name

MEDIA_FOLDER = "media"
MANIFEST = "leitlab-pack.json"


def files_under(folder: Path) -> Iterator[Path]:
    """In order, but for hidden ones."""
    for parent, folders, files in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(files) if not name.startswith("."))
        yield from filter(Path.is_file, paths)


def digest(text: str, size: int) -> str:
    return blake2b(text.encode("utf-8", "replace"), digest_size=size).hexdigest()


def digest_of_file(path: Path, size: int) -> str:
    with path.open("rb") as file:
        return file_digest(file, "sha256").hexdigest()[: 2 * size]


def numbered(name: str) -> Iterator[str]:
    """`name`, and then the names to try if that is taken."""
    return (f"{name}-{number}" if number > 1 else name for number in count(1))


def slug(name: str) -> str:
    """A name as one part of a path: lower case words with hyphens between them."""
    return file_name(name) or "deck"


def media_link(name: str) -> str:
    """The path, from a deck's folder, of the media file that a package calls `name`."""
    name = unicodedata.normalize("NFC", name)
    path = PurePosixPath(name)
    # A file ending in .yaml would be taken for a deck.
    usual = re.fullmatch(r"\.(?!ya?ml$)[a-z0-9]{1,8}", path.suffix.lower())
    suffix = path.suffix.lower() if usual else ""
    safe = slug(path.stem) + suffix
    if safe != name:  # names that differ must still differ
        safe = f"{slug(path.stem)}-{digest(name, 4)}{suffix}"
    return f"{MEDIA_FOLDER}/{safe}"
