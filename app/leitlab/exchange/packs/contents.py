"""What a pack may hold, and reading one: a zip file, a folder, or a deck with its files beside it.

No name in a zip ever becomes a path. Its files are unpacked under numbers, and only those that a
deck uses are installed.
"""

import json
import re
import stat
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from errno import EINVAL
from functools import partial
from pathlib import Path
from posixpath import commonpath, dirname, join, normpath, relpath, splitext
from typing import NamedTuple
from unicodedata import normalize
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from leitlab.cards.examples import data_files
from leitlab.cards.media import kind_of, media_in, media_in_text
from leitlab.cards.model import Deck, as_typed, unpacked
from leitlab.cards.reader import parse_deck, readable
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.exchange.file_changes import MOST_GROWTH, SPARE_BYTES
from leitlab.exchange.file_names import MANIFEST, files_under
from leitlab.exchange.ledger import fingerprints
from leitlab.exchange.model import Advance
from leitlab.exchange.report import Report, brief
from leitlab.files import RESERVED, inside
from leitlab.library.sources import SUFFIXES
from leitlab.tables import read_text
from leitlab.text import printable

MOST_FILES, MOST_DECKS, MOST_DECK_BYTES = 50_000, 1_000, 50_000_000
LONGEST_NAME = 150  # Windows allows a path 260 characters

_DATA = (".csv", ".tsv", ".txt", ".tab", ".dat", ".data")
_NOT_PORTABLE = re.compile(r'[\0-\x1f\x7f<>:"|?*\\]|^\.|[. ]$|^$')
_LIKE_A_DECK = re.compile(r"""(?i)\b(?:cards|topics|question|cloze|front|term)["']? *:""")
_METHODS = (ZIP_STORED, ZIP_DEFLATED)
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1  # among a zip member's flags


class Manifest(NamedTuple):
    """What an export says of its pack. A pack made by hand has none."""

    whole: str  # the id of the deck that is here with all of its sub-decks
    # For each deck that is here only in part, by id: the fingerprints of the cards that were held
    # back, by the digests of their entries. So they do not pass for dropped ones.
    withheld: dict[str, dict[str, str]]
    made: float = 0  # in seconds since 1970. It orders the editions where `version` does not


class PackedDeck(NamedTuple):
    id: str
    name: str  # of its file, from the top of the pack
    text: str
    deck: Deck
    marks: dict[str, str]  # its cards' fingerprints
    files: dict[str, Path]  # by the names that it uses them under


@dataclass
class Pack:
    source: Path
    decks: list[PackedDeck] = field(default_factory=list)
    manifest: Manifest = field(default_factory=lambda: Manifest("", {}))


def folded(name: str) -> str:
    """The same for names that some file system takes for the same."""
    return normalize("NFC", name).casefold()


def name_fault(name: str) -> str:
    """Why a pack cannot hold a file of this path, if it cannot."""
    if name.startswith(("/", "../")):
        return "it is outside the deck's folder"
    for part in name.split("/"):
        if _NOT_PORTABLE.search(part) or RESERVED.fullmatch(part.split(".")[0].strip().lower()):
            return "its name is hidden, or not allowed on every system"
    return f"its path is over {LONGEST_NAME} characters" if len(name) > LONGEST_NAME else ""


def files_used(deck: Deck) -> list[str]:
    """The paths of its pictures, sounds and tables, from its folder."""
    texts = [
        text for topic in deck.topics for step in topic.lesson for text in (step.say, step.why)
    ]
    texts += _texts_in([card.problem for card in deck.cards if card.problem])
    examples = [card.example for card in deck.cards if card.example]
    examples += [step.example for topic in deck.topics for step in topic.lesson if step.example]
    texts += _texts_in([*map(as_typed, examples), *map(unpacked, deck.examples.values())])
    media = [*(each for card in deck.cards for each in media_in(card)), *media_in_text(*texts)]
    # A bundled data set's name has no extension.
    tables = [name for name in data_files(deck) if splitext(name)[1]]
    return list(dict.fromkeys(map(normpath, [*(each.path for each in media), *tables])))


def _texts_in(value: object) -> Iterable[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(item)


def found_files(
    deck: Deck, find: Callable[[str], Path | None]
) -> tuple[dict[str, Path], dict[str, str]]:
    """The files that go with a deck, and why each of the others cannot."""
    found, causes = {}, {}
    for name in files_used(deck):
        if cause := name_fault(name):
            causes[name] = cause
        elif not _is_attachment(name):
            causes[name] = "it is not a picture, sound, video or table"
        elif path := find(name):
            found[name] = path
        else:
            causes[name] = "it is not beside the deck"
    return found, causes


def _is_attachment(name: str) -> bool:
    return bool(kind_of(name)) or name.lower().endswith(_DATA)


def beside(deck_file: Path, name: str) -> Path | None:
    path = inside(deck_file.parent, name)
    return path if path and path.is_file() and _is_attachment(path.name) else None


def read_pack(source: Path, scratch: Path, report: Report, advance: Advance) -> Pack:
    pack = Pack(source)
    if source.suffix.lower() in SUFFIXES:
        name = printable(source.name)
        _add_deck(pack, name, source, str(source), partial(beside, source), report)
        with suppress(FileNotFoundError):  # it may be from a pack that was unzipped
            pack.manifest = _manifest(source.with_name(MANIFEST).read_bytes(), source)
            pack.manifest = pack.manifest._replace(whole="")
        return pack
    names, held = (
        _listed(source) if source.is_dir() else _unzipped(source, scratch, report, advance)
    )
    texts = {name: held[folded(name)] for name in names if name.lower().endswith(SUFFIXES)}
    for name, path in list(texts.items()):
        if not _LIKE_A_DECK.search(read_text(path, f"{source}/{name}")):
            report.left_out["not a deck"].append(name)
            del texts[name]
    if not texts:
        raise LeitlabError(f"{source} holds no deck, which is a .yaml file with cards.")
    # Zipping a folder wraps everything in it.
    top = commonpath(list(map(dirname, texts)))
    for name in names:
        if name.split("/")[-1] == MANIFEST and f"{top}/".startswith(name.removesuffix(MANIFEST)):
            pack.manifest, top = _manifest(held[folded(name)].read_bytes(), source), dirname(name)

    def find(folder: str, name: str) -> Path | None:
        return held.get(folded(join(folder, name)))

    for name, path in sorted(texts.items(), key=lambda each: splitext(each[0])[0].split("/")):
        within = relpath(f"/{name}", f"/{top}")
        _add_deck(pack, within, path, f"{source}/{name}", partial(find, dirname(name)), report)
    # A file is installed once for each way in which a deck spells its name.
    copies = {join(dirname(d.name), n): path for d in pack.decks for n, path in d.files.items()}
    sizes = {name: path.stat().st_size for name, path in copies.items()}
    if source.is_file() and (cause := size_fault(sizes, source.stat().st_size)):
        raise LeitlabError(f"{source} was not imported, because {cause}.")
    return pack


def _add_deck(
    pack: Pack,
    name: str,
    path: Path,
    shown: str,
    find: Callable[[str], Path | None],
    report: Report,
) -> None:
    text = readable(read_text(path, shown))
    deck = parse_deck(text, shown)
    if deck.faults:
        raise FaultyFile(deck.faults)
    if not (deck.cards or deck.topics):
        report.left_out["a deck with no cards"].append(name)
        return
    deck_id = deck.id or normalize("NFC", splitext(name)[0])
    if other := next((each for each in pack.decks if each.id == deck_id), None):
        raise LeitlabError(f"{shown} has the id of {other.name}, '{deck_id}'. Remove one of them.")
    files, causes = found_files(deck, find)
    for missing, cause in causes.items():
        report.not_shown[cause].append(missing)
    pack.decks.append(PackedDeck(deck_id, name, text, deck, fingerprints(deck.cards), files))


def _manifest(content: bytes, source: Path) -> Manifest:
    try:
        saved = json.loads(content)
        withheld = {
            deck: {entry: str(mark) for entry, mark in cards.items()}
            for deck, cards in saved["withheld"].items()
        }
        return Manifest(str(saved["whole"]), withheld, float(saved.get("made", 0)))
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError, OverflowError):
        raise LeitlabError(f"{source}: its {MANIFEST} is damaged. Ask for a new copy.") from None


def _listed(folder: Path) -> tuple[list[str], dict[str, Path]]:
    """As `_unzipped`, for a pack that was unzipped already, as some browsers do unasked."""
    held: dict[str, Path] = {}
    names = []
    for path in files_under(folder):
        name = path.relative_to(folder).as_posix()
        real = inside(folder, name)
        if real and real.suffix == path.suffix and not name_fault(name):
            if held.setdefault(folded(name), real) != real:
                raise LeitlabError(f"{path} differs from another file only in case. Rename one.")
            names.append(name)
    return names, held


def _unzipped(
    source: Path, scratch: Path, report: Report, advance: Advance
) -> tuple[list[str], dict[str, Path]]:
    """The names of the files that a deck could use, and by its folded name, where each now is."""
    held: dict[str, Path] = {}
    try:
        with ZipFile(source) as archive:
            members = _members(archive, source, report)
            for number, (name, member) in enumerate(members.items()):
                advance(number, len(members))
                path = held[folded(name)] = scratch / str(number)
                with archive.open(member) as packed, path.open("wb") as file:
                    # zipfile gives no more than the stated size, which was checked.
                    file.writelines(iter(partial(packed.read, 1 << 20), b""))
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OSError) as error:
        if isinstance(error, OSError) and error.errno != EINVAL:  # which a bad offset gives
            raise
        raise LeitlabError(
            f"{source} is not a zip file, or is damaged or cut short. Get a new copy."
        ) from None
    return list(members), held


def _members(archive: ZipFile, source: Path, report: Report) -> dict[str, ZipInfo]:
    def refusal(cause: str) -> LeitlabError:
        return LeitlabError(printable(f"{source} was not imported, because {cause}."))

    if len(archive.filelist) > MOST_FILES:
        raise refusal(f"it holds over {MOST_FILES:,} files, which is the limit")
    members: dict[str, ZipInfo] = {}
    spellings: dict[str, str] = {}
    for member in archive.filelist:
        name = _name_of(member)
        parts = [part for part in name.split("/") if part not in ("", ".")]
        if name.startswith("/") or ".." in parts or re.match("[A-Za-z]:", name):
            raise refusal(f"'{brief(name)}' leads out of its folder")
        if name.endswith("/") or any(part[0] == "." or part == "__MACOSX" for part in parts):
            continue
        name = "/".join(parts)
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG):
            raise refusal(f"'{brief(name)}' is a link or a device. Zip the file itself")
        if not (_is_attachment(name) or name.lower().endswith((*SUFFIXES, MANIFEST))):
            report.left_out["not a deck, picture, sound, video or table"].append(name)
        elif cause := name_fault(name):
            raise refusal(f"of '{brief(name)}': {cause}")
        elif folded(name) in spellings:
            other = spellings[folded(name)]
            raise refusal(f"'{other}' and '{name}' are one file on some systems. Rename one")
        # Other methods of compression unpack without bound, whatever size is stated.
        elif member.flag_bits & _ENCRYPTED or member.compress_type not in _METHODS:
            raise refusal("it has a password or a rare compression. Unzip it, and zip it plainly")
        else:
            members[name], spellings[folded(name)] = member, name
    sizes = {name: member.file_size for name, member in members.items()}
    if cause := size_fault(sizes, source.stat().st_size):
        raise refusal(cause)
    return members


def size_fault(sizes: dict[str, int], packed: int) -> str:
    """Which limit a zip of `packed` bytes is past, given the size of each file in it."""
    decks = [size for name, size in sizes.items() if name.lower().endswith((*SUFFIXES, MANIFEST))]
    if sum(sizes.values()) > SPARE_BYTES + MOST_GROWTH * packed:
        return f"it unpacks to over {MOST_GROWTH} times its size, which is the limit"
    if len(sizes) > MOST_FILES or len(decks) > MOST_DECKS:
        return f"it is past the limit of {MOST_DECKS:,} decks or {MOST_FILES:,} files"
    if sum(decks) > MOST_DECK_BYTES:
        return f"its decks are over {MOST_DECK_BYTES // 10**6} MB, which is the limit"
    return ""


def _name_of(member: ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so
            name = name.encode("cp437").decode()
    return name.replace("\\", "/")
