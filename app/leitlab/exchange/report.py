"""What an import did, and what it could not do."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from leitlab.cards.model import About
from leitlab.text import plural

MOST_NAMED = 5
_NAME_WIDTH = 70


@dataclass
class DeckReport:
    id: str
    path: Path
    cards: int = 0
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    conflicts: list[str] = field(default_factory=list)  # changed both here and in the source
    deleted: list[str] = field(default_factory=list)  # here, and so not brought back
    kept: list[str] = field(default_factory=list)  # though they have left the source
    reworded: list[str] = field(default_factory=list)  # in Anki, since they were exported
    # These come only from a pack.
    own: list[str] = field(default_factory=list)  # the user's edits and additions
    dropped: list[str] = field(default_factory=list)  # by the author
    revised: list[str] = field(default_factory=list)  # what is new or changed, but for cards
    about: About = field(default_factory=About)

    @property
    def entries(self) -> int:
        return self.added + self.updated + self.unchanged + len(self.conflicts)


@dataclass
class Report:
    decks: list[DeckReport] = field(default_factory=list)
    answers: int = 0
    placed: int = 0  # cards whose progress came along
    media: int = 0
    remarks: list[str] = field(default_factory=list)
    owned: list[str] = field(default_factory=list)  # a sentence for each deck that was here before
    # Each of these lists names by their cause.
    left_out: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    not_shown: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def of_deck(self, deck_id: str, path: str | Path) -> DeckReport:
        """Its line, which is added if it has none yet."""
        for deck in reversed(self.decks):
            if deck.id == deck_id:
                return deck
        self.decks.append(DeckReport(deck_id, Path(path)))
        return self.decks[-1]

    def lines(self, most: int | None = MOST_NAMED) -> Iterator[str]:
        """Names at most `most` of a kind, but every conflict."""
        entries, cards = sum(d.entries for d in self.decks), sum(d.cards for d in self.decks)
        # Not "notes": one of Anki's can make several entries.
        sizes = plural(cards, "card") + (f" ({entries:,} entries)" if 1 < entries < cards else "")
        decks = plural(len(self.decks), "deck")
        if entries and not any(deck.added or deck.updated for deck in self.decks):
            yield f"Found {sizes} in {decks}, and none is new."
        else:
            yield f"Imported {sizes} into {decks}."
        for deck in self.decks:
            counts = {"new": deck.added, "updated": deck.updated, "unchanged": deck.unchanged}
            counts |= {"in conflict": len(deck.conflicts), "dropped": len(deck.dropped)}
            said = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
            yield f"  {deck.id}: {said or 'nothing new'}, in {deck.path}"
            credits = deck.about._replace(description="").summary
            told = (*deck.about.description.split("\n"), credits)
            yield from (f"    {line}" for line in told if line)
        if self.placed:
            answers = plural(self.answers, "past answer")
            yield f"The progress of {plural(self.placed, 'card')} came along, with {answers}."
        if self.media:
            yield f"Copied {plural(self.media, 'media file')}."
        yield from self.owned + self.remarks
        for deck in self.decks:
            heading = f"Changed both in {deck.id} and in the file; your version is kept"
            yield from _listed(heading, deck.conflicts, None)
            yield from _listed(f"Your own edits to {deck.id}, which are kept", deck.own, most)
            yield from _listed(f"Also new or changed in {deck.id}", deck.revised, most)
            heading = f"Dropped or moved from {deck.id} by its author; no progress is lost"
            yield from _listed(heading, deck.dropped, most)
            heading = f"Deleted or moved from {deck.id}, and not brought back"
            yield from _listed(heading, deck.deleted, most)
            yield from _listed(f"No longer in the file, but kept in {deck.id}", deck.kept, most)
            heading = f"Worded otherwise in Anki; {deck.id} keeps yours, and --deck imports a copy"
            yield from _listed(heading, deck.reworded, most)
        for cause, names in self.left_out.items():
            yield from _listed(f"Left out: {cause.rstrip('.')}", names, most)
        for cause, names in self.not_shown.items():
            yield from _listed(f"Cannot be shown: {cause}", names, most)


def brief(name: str) -> str:
    line = " ".join(name.split())
    return line if len(line) <= _NAME_WIDTH else f"{line[: _NAME_WIDTH - 1]}…"


def _listed(heading: str, names: list[str], most: int | None) -> Iterator[str]:
    if names:
        yield f"\n{heading} ({len(names):,})"
        yield from (f"  {brief(name)}" for name in names[:most])
        if most and len(names) > most:
            yield f"  and {len(names) - most:,} more, which --verbose lists"
