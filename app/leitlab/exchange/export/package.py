"""An Anki package: a zip of a collection, its media files, and a list of their names."""

import filecmp
import json
import os
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZipFile

from leitlab.cards.media import Media, media_file
from leitlab.errors import LeitlabError
from leitlab.exchange.export.collection import write_collection
from leitlab.exchange.export.job import Job
from leitlab.exchange.names import media_link
from leitlab.text import plural


def write_package(job: Job, file: IO[bytes]) -> None:
    with ZipFile(file, "w", strict_timestamps=False) as package, TemporaryDirectory() as scratch:
        media, database = _MediaFiles(job, package), Path(scratch, "collection.anki21")
        write_collection(job, database, media.pack)
        package.write(database, database.name)  # deflating would halve it, in a sixth more time
        package.writestr("media", json.dumps(media.members))
    if problems := sum(bool(entry[0].card.problem) for entry in job.entries):
        job.remarks.append(
            f"Anki cannot draw new numbers, so {plural(problems, 'problem')} went with one draw "
            "and its working."
        )


class _MediaFiles:
    """Anki keeps all media in one folder. In a package, each is named by a number."""

    def __init__(self, job: Job, package: ZipFile) -> None:
        self._job, self._package = job, package
        self._names: dict[tuple[Path, str], str | None] = {}
        self._sources: dict[str, Path] = {}  # by name
        self.members: dict[str, str] = {}

    def pack(self, folder: Path, media: Media) -> str | None:
        place = folder, media.path
        if place not in self._names:
            try:
                self._names[place] = self._add(folder, media)
            except LeitlabError as error:
                self._names[place] = None
                self._job.remarks.append(f"Left out: {error}")
        return self._names[place]

    def _add(self, folder: Path, media: Media) -> str:
        source, member = media_file(folder, media), str(len(self.members))
        if not os.access(source, os.R_OK):
            raise LeitlabError(f"'{media.path}' cannot be read. Check its permissions.")
        name = PurePosixPath(media_link(PurePosixPath(media.path).name)).name
        while name in self._sources:
            if filecmp.cmp(source, self._sources[name], shallow=False):
                return name
            name = PurePosixPath(media_link(f"./{name}")).name
        self._package.write(source, member)
        self._sources[name], self.members[member] = source, name
        return name
