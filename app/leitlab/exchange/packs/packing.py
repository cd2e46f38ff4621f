"""Writes a pack: each deck's own text, the files that it uses, and nothing else."""

import json
import shutil
import time
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from posixpath import commonprefix, dirname, join
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from leitlab import bundled
from leitlab.cards.deck_file import DeckFile
from leitlab.cards.media import kind_of
from leitlab.cards.model import Deck
from leitlab.cards.reader import parse_deck, readable
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.exchange.export.job import Job
from leitlab.exchange.file_names import MANIFEST, digest, slug
from leitlab.exchange.ledger import fingerprints
from leitlab.exchange.packs.contents import (
    Manifest,
    beside,
    folded,
    found_files,
    name_fault,
    size_fault,
)
from leitlab.exchange.packs.editions import parts_needed
from leitlab.exchange.packs.outline import outline_of, spelt_out, text_of, with_key
from leitlab.library import TopicId
from leitlab.text import decoded


def write_pack(job: Job, file: IO[bytes], topics: Iterable[TopicId] | None) -> None:
    """Unless `topics` is None, it holds only those, the job's entries, and what they need."""
    decks = {info.id: DeckFile(Path(info.path)).deck for info in job.decks}
    if faults := [fault for deck in decks.values() for fault in deck.faults]:
        raise FaultyFile(faults)
    kept = None if topics is None else _kept_parts(job, decks, topics)
    contents: dict[str, bytes | Path] = {}
    manifest = Manifest(_whole(job) if kept is None else "", {}, time.time())
    for info in job.decks:
        deck, path = decks[info.id], Path(info.path)
        if kept is not None and not kept[info.id]:
            continue
        content = path.read_bytes()
        if kept is not None:
            marks = fingerprints(deck.cards).items()
            withheld = {digest(e, 6): mark for e, mark in marks if e not in kept[info.id]}
            manifest.withheld[info.id] = withheld
            content, deck = _cut_down(content, deck, kept[info.id])
        name = f"{info.id}.yaml"  # the path gives the id, where the deck declares none
        if name_fault(name) or folded(name) in map(folded, contents):
            name = f"{slug(info.id)[:50]}-{digest(info.id, 4)}.yaml"
            outline = outline_of(readable(decoded(content)), deck)
            content = text_of(with_key(outline, "id", info.id)).encode()
        contents[name] = content
        files, causes = found_files(deck, partial(beside, path))
        job.remarks.extend(f"Left out '{name}': {cause}." for name, cause in causes.items())
        for link, source in files.items():
            if contents.setdefault(join(dirname(name), link), source) != source:
                raise LeitlabError(f"Two of the decks each have their own '{link}'. Rename one.")
        _mention_outside_needs(job, info.id, deck)
    contents[MANIFEST] = json.dumps(manifest._asdict()).encode()
    _zip(contents, job, file)


def _whole(job: Job) -> str:
    """The id that the decks lie under, unless some of its sub-decks are not among them."""
    ids = {deck.id for deck in job.decks}
    top = "/".join(commonprefix([each.split("/") for each in ids])) or job.decks[0].id
    return top if ids >= {each for each in job.library.decks if each.startswith(f"{top}/")} else ""


def _kept_parts(job: Job, decks: dict[str, Deck], topics: Iterable[TopicId]) -> dict[str, set[str]]:
    kept: dict[str, set[str]] = {deck_id: set() for deck_id in decks}
    for item, *_ in job.entries:
        kept[item.deck_id].add(item.card.entry)
    wanted = set(topics)
    while True:  # a topic may need one of another deck, which needs others in turn
        for deck_id, deck in decks.items():
            kept[deck_id] |= {f"topic:{topic.id}" for topic in wanted if topic.deck == deck_id}
            kept[deck_id] |= parts_needed(deck, kept[deck_id])
        needs = {
            TopicId.named(need, deck_id)
            for deck_id, deck in decks.items()
            for topic in deck.topics
            if f"topic:{topic.id}" in kept[deck_id]
            for need in topic.needs
        }
        if needs <= wanted:
            return kept
        wanted |= needs


def _cut_down(content: bytes, deck: Deck, kept: set[str]) -> tuple[bytes, Deck]:
    """Spelt out, since a comment or an anchor may give away a card that is held back."""
    whole = spelt_out(readable(decoded(content)), deck)
    outline = {key: part for key, part in whole.items() if key in kept or not part.section}
    sections = {part.section for part in outline.values()}
    for key in {"key:cards", "key:topics", "key:examples"} - sections:
        outline.pop(key, None)
    text = text_of(outline)
    if (left := parse_deck(text, "the part that was chosen")).faults:
        raise FaultyFile(left.faults)
    return text.encode(), left


def _mention_outside_needs(job: Job, deck_id: str, deck: Deck) -> None:
    needed = {TopicId.named(need, deck_id).deck for topic in deck.topics for need in topic.needs}
    for other in sorted(needed - {info.id for info in job.decks}):
        info = job.library.decks.get(other)
        if not (info and Path(info.path).is_relative_to(bundled.DECKS)):
            job.remarks.append(f"{deck_id} needs topics of '{other}'. Hand that deck out too.")


def _zip(contents: dict[str, bytes | Path], job: Job, file: IO[bytes]) -> None:
    spellings: dict[str, str] = {}
    with ZipFile(file, "w") as archive:
        for number, (name, content) in enumerate(contents.items()):
            job.on_status(f"Packing {job.name}", number, len(contents))
            if cause := name_fault(name):
                raise LeitlabError(f"'{name}' cannot be packed: {cause}. Rename it.")
            if (other := spellings.setdefault(folded(name), name)) != name:
                raise LeitlabError(
                    f"'{other}' and '{name}' are one file on some systems. Rename one."
                )
            member = ZipInfo(name)  # with no owner
            member.external_attr = 0o644 << 16
            member.compress_type = ZIP_STORED if kind_of(name) else ZIP_DEFLATED
            if isinstance(content, bytes):
                archive.writestr(member, content)
                continue
            member.file_size = content.stat().st_size
            with content.open("rb") as source, archive.open(member, "w") as packed:
                shutil.copyfileobj(source, packed)
        sizes = {member.filename: member.file_size for member in archive.filelist}
    if cause := size_fault(sizes, file.tell()):
        raise LeitlabError(f"No one could import this pack, because {cause}. Export less of it.")
