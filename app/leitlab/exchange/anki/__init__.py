"""Reading Anki's packages."""

from collections.abc import Generator
from pathlib import Path

from leitlab.exchange.model import Advance, Item, TakeBack


def read_package(
    path: Path, advance: Advance, take_back: TakeBack = lambda notes: set()
) -> Generator[Item, None, None]:
    """The entries of a package, with new cards in their order, and then the media that they use."""
    # Tables need only `markdown` from here, and should not wait for NumPy, zip and zstd to load.
    from leitlab.exchange.anki.package import items

    return items(path, advance, take_back)
