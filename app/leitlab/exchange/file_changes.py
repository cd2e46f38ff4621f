"""The files that an import writes, all or none, and its media, held aside until then."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from filecmp import cmp
from pathlib import Path, PurePosixPath
from typing import Any

from leitlab.errors import LeitlabError
from leitlab.exchange.file_names import digest, digest_of_file, media_link
from leitlab.exchange.model import Media, Note
from leitlab.exchange.report import Report
from leitlab.files import write_whole

# Pictures and sounds are compressed already, so real ones hardly grow when they are unpacked.
SPARE_BYTES, MOST_GROWTH = 200_000_000, 10
_CHUNK = 1 << 20
_LONGEST_LINK = 70  # so that a deck's folder and a link fit the 260 characters that Windows allows


class FileChanges:
    def __init__(self, undo: ExitStack) -> None:
        self._undo = undo
        self.removed: list[Path] = []  # set aside until nothing can fail any more

    def write(self, path: Path, content: bytes) -> None:
        self._make_folder(path.parent)
        with self.changing(path):
            write_whole(path, content)

    def copy(self, source: Path, path: Path) -> None:
        """To a path where there is no file yet."""
        self._make_folder(path.parent)
        draft = path.with_name(".leitlab-import.tmp")  # so that a kill leaves no half of a file
        for made in (draft, path):
            self._undo.callback(made.unlink, missing_ok=True)
        shutil.copyfile(source, draft).replace(path)

    def remove(self, path: Path) -> None:
        aside = path.replace(path.with_name(f".leitlab-{os.urandom(6).hex()}.tmp"))
        self._undo.callback(aside.replace, path)
        self.removed.append(aside)

    @contextmanager
    def changing(self, path: Path) -> Iterator[None]:
        """Around a write that changes all of `path` or nothing."""
        before = path.read_bytes() if path.exists() else None
        yield
        if before is None:
            self._undo.callback(path.unlink)
        else:
            self._undo.callback(write_whole, path, before)

    def _make_folder(self, folder: Path) -> None:
        if not folder.is_dir():
            self._make_folder(folder.parent)
            folder.mkdir()
            self._undo.callback(_remove_if_empty, folder)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


@contextmanager
def all_or_nothing() -> Iterator[FileChanges]:
    try:
        with ExitStack() as undo:
            yield (changes := FileChanges(undo))
            undo.pop_all()
        for path in changes.removed:
            with suppress(OSError):
                path.unlink()
    except OSError as error:
        raise LeitlabError(
            f"{error.filename or 'A file'} could not be written: {error.strerror}. Nothing was "
            "imported. Check that the disk has room and that the folder is writable."
        ) from error


class Attachments:
    def __init__(self, source: Path, scratch: Path) -> None:
        self._source, self._scratch = source, scratch
        self._room = SPARE_BYTES + MOST_GROWTH * source.stat().st_size
        self._held: dict[str, Path] = {}
        self._links: dict[tuple[Path, str], str] = {}

    def hold(self, media: Media) -> None:
        path = self._held.setdefault(media_link(media.name), self._scratch / str(len(self._held)))
        with media.open() as packed, path.open("wb") as file:
            while chunk := packed.read(_CHUNK):
                file.write(chunk)
                self._room -= 0 if media.is_loose else len(chunk)
                if self._room < 0:
                    raise LeitlabError(
                        f"{self._source}: its media unpack to over {MOST_GROWTH} times its size, "
                        "which is past the limit. Export it again without media."
                    )

    def attach(self, note: Note, folder: Path, files: FileChanges, report: Report) -> Note:
        """Copies a note's media into its deck's folder, and links to where they went."""
        fields = note.fields
        for name in note.media:
            link = media_link(name)
            if (folder, link) not in self._links:
                self._links[folder, link] = self._copy(name, folder, files, report)
            if (moved := self._links[folder, link]) != link:
                fields = {key: _relinked(value, link, moved) for key, value in fields.items()}
        return note._replace(fields=fields)

    def _copy(self, name: str, folder: Path, files: FileChanges, report: Report) -> str:
        link = media_link(name)
        held = self._held.get(link)
        if held is None:
            if not (folder / link).exists():
                report.not_shown["media that the file does not hold"].append(name)
            return link
        if len(link) > _LONGEST_LINK and not (folder / link).exists():
            link = str(PurePosixPath(link).with_stem(digest(name, 8)))
        if (folder / link).exists() and not cmp(held, folder / link, shallow=False):
            # That file is another deck's, or the user's.
            path = PurePosixPath(link)
            link = str(path.with_stem(f"{path.stem}-{digest_of_file(held, 4)}"))
        if not (folder / link).exists():
            files.copy(held, folder / link)
            report.media += 1
        return link


def _relinked(value: Any, link: str, moved: str) -> Any:
    if not isinstance(value, str):
        return value
    return value.replace(f"]({link})", f"]({moved})").replace(f"]({link} ", f"]({moved} ")
