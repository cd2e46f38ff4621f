"""Writes decks as a pack, an Anki package, a table or a study sheet."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from leitlab.errors import Fault, FaultyFile, LeitlabError, suggestion
from leitlab.exchange.export.job import Job, UndrawnProblem, entries_of
from leitlab.exchange.report import MOST_NAMED, brief
from leitlab.files import replacing
from leitlab.leitner import NEW
from leitlab.library import Item, Library, Selection
from leitlab.library.sources import SUFFIXES
from leitlab.status import OnStatus
from leitlab.text import plural

_SHEETS = (".md", ".html")
_FORMATS = (".zip", ".apkg", ".csv", ".tsv", *_SHEETS)


def export_decks(
    library: Library,
    deck_ids: list[str],
    path: Path,
    on_status: OnStatus,
    fresh: bool = False,
    only: Selection | None = None,
) -> Job:
    """Writes all of `path`, in the format of its extension, or else leaves it as it was.

    If `fresh`, every card goes out as new. `only` narrows the cards by its tags and topics.
    """
    suffix = path.suffix.lower()
    if suffix not in _FORMATS:
        hint = suggestion("" if suffix in SUFFIXES else suffix, _FORMATS)  # .yaml is like .html
        raise LeitlabError(f"{path}: the extension must name a format to export to. {hint}")
    real = os.path.realpath(path)
    decks = (os.path.realpath(deck.path) for deck in library.decks.values())
    if real.lower().endswith(SUFFIXES) or real in decks:
        raise LeitlabError(f"{path} is a deck, or a link to one. Export to another name.")
    entries = entries_of(library, deck_ids)
    if only:
        entries = [entry for entry in entries if _is_chosen(entry[0], only)]
        if not entries and (only.tags or suffix != ".zip"):
            raise LeitlabError("No card of that deck has such a tag or topic. Choose others.")
    if fresh:
        entries = [[item._replace(standing=NEW) for item in entry] for entry in entries]
    job = Job(library, [library.decks[deck] for deck in deck_ids], entries, path, on_status)
    if suffix == ".zip" and (entries or library.topics_in_order(deck_ids)):
        from leitlab.exchange.packs.packing import write_pack

        with replacing(path) as file:
            write_pack(job, file, only.topics if only else None)
        return job
    if not job.entries:
        raise LeitlabError(f"The deck '{job.name}' has no cards. Add one, or run 'leitlab check'.")
    if suffix in (".apkg", *_SHEETS):
        job = _without_challenges(job)
    if any(topic.deck in deck_ids for topic in library.topics()):
        lacks = "lessons" if suffix in _SHEETS else "topics or lessons"
        job.remarks.append(f"The file holds no {lacks}, only cards.")
    try:
        with replacing(path) as file:
            _writer(suffix)(job, file)
    except UndrawnProblem as error:
        deck = library.decks[error.item.deck_id]
        raise FaultyFile([Fault(deck.path, error.item.card.line, error.cause)]) from None
    return job


def _is_chosen(item: Item, only: Selection) -> bool:
    # `a::b` is under `a`, as in Anki.
    tags = (f"{tag}::".casefold() for tag in item.card.tags)
    starts = tuple(f"{tag}::".casefold() for tag in only.tags)
    has_tag = not starts or any(tag.startswith(starts) for tag in tags)
    return has_tag and (not only.topics or (item.deck_id, item.card.topic) in only.topics)


def _without_challenges(job: Job) -> Job:
    """They ask about a live example, which only leitlab can show."""
    cards = (entry[0].card for entry in job.entries)
    left_out = [card for card in cards if card.goal or card.predict]
    if not left_out:
        return job
    if len(left_out) == len(job.entries):
        raise LeitlabError(
            f"Every card of '{job.name}' is a challenge, which needs its live example. "
            "Export it as .zip, .csv or .tsv."
        )
    names = "".join(f"\n  {brief(card.question)}" for card in left_out[:MOST_NAMED])
    more = f"\n  and {len(left_out) - MOST_NAMED:,} more" * (len(left_out) > MOST_NAMED)
    count = plural(len(left_out), "challenge")
    job.remarks.append(f"Left out {count}, which only a live example can ask:{names}{more}")
    return replace(job, entries=[e for e in job.entries if not e[0].card.kind.is_challenge])


def _writer(suffix: str) -> Callable[[Job, IO[bytes]], None]:
    """Loading all three would make a usual export a third slower."""
    if suffix == ".apkg":
        from leitlab.exchange.export.apkg import write_package

        return write_package
    if suffix in _SHEETS:
        from leitlab.exchange.export.study_sheet import write_sheet

        return write_sheet
    from leitlab.exchange.export.spreadsheet import write_table

    return partial(write_table, separator="\t" if suffix == ".tsv" else ",")
