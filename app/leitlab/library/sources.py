"""Which deck files there are, and which of them holds each deck id."""

import os
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from leitlab import bundled
from leitlab.errors import Fault
from leitlab.settings import Settings
from leitlab.text import printable

SUFFIXES = (".yaml", ".yml")
SLOW_BYTES = 1_000_000  # reading a larger deck is announced


class Source(NamedTuple):
    path: Path
    default_id: str  # the deck's id, unless the file declares one
    bundled: bool = False


def source_at(path: Path, folder: Path) -> Source:
    # macOS spells accented file names decomposed, and ids must be the same on every machine.
    name = "/".join((*path.parts[len(folder.parts) : -1], path.stem))
    return Source(path, printable(unicodedata.normalize("NFC", name)))


def sources_under(folder: Path) -> list[Source]:
    """Every deck file in and below `folder`, but for hidden ones such as editors' lock files."""
    found = []
    walked = set()
    for parent, folders, files in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in walked:  # a link that leads in a circle
            folders.clear()
            continue
        walked.add(real)
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        here = Path(parent)
        found += [
            source_at(here / name, folder)
            for name in sorted(files)
            if name.lower().endswith(SUFFIXES) and not name.startswith(".")
        ]
    return sorted(found, key=lambda source: source.default_id.split("/"))  # sub-decks follow theirs


def find_sources(settings: Settings, remembered: Iterable[Path] = ()) -> list[Source]:
    """The library's files: the user's, then the bundled ones, each once."""
    sources = [
        source
        for folder in (settings.decks_folder, *settings.folders)
        for source in sources_under(folder)
        if source.path != settings.config_file
    ]
    sources += [source_at(path, path.parent) for path in remembered if os.path.exists(path)]
    sources += [source._replace(bundled=True) for source in sources_under(bundled.DECKS)]
    by_file: dict[object, Source] = {}
    for source in sources:
        by_file.setdefault(file_identity(source.path), source)
    return list(by_file.values())


def file_identity(path: Path | str) -> object:
    """The same for every name of a file: through links, and in any case where case is ignored."""
    try:
        stat = os.stat(path)
    except OSError:
        return os.path.realpath(path)
    return (stat.st_dev, stat.st_ino) if stat.st_ino else os.path.realpath(path)


def stamp_of(path: Path) -> str:
    """What changes whenever the file does."""
    try:
        stat = os.stat(path)
    except OSError as error:
        return str(error.errno)
    return f"{stat.st_size} {stat.st_mtime_ns} {stat.st_ctime_ns}"


def is_slow(path: Path) -> bool:
    return os.path.isfile(path) and path.stat().st_size > SLOW_BYTES


def missing_folders(settings: Settings) -> list[Fault]:
    return [
        Fault(str(settings.config_file), 1, f"'folders' names {folder}, which is not a folder.")
        for folder in settings.folders
        if not os.path.isdir(folder)
    ]


def resolve_ids(claims: Sequence[tuple[Source, str]]) -> tuple[dict[str, Source], list[Fault]]:
    """The file that holds each id, and the clashes. A user's deck replaces a bundled one."""
    holders: dict[str, Source] = {}
    clashes = []
    for source, deck_id in sorted(claims, key=lambda claim: claim[0].bundled):
        holder = holders.setdefault(deck_id, source)
        if holder != source and holder.bundled == source.bundled:
            message = (
                f"The deck id '{deck_id}' is also that of {holder.path}, so this file is left out. "
                "Rename one file, or give it an 'id:' of its own."
            )
            clashes.append(Fault(str(source.path), 1, message))
    return holders, clashes
