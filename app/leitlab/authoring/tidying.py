"""Deleting, moving and retagging cards in their decks' files, and undoing that."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from leitlab.authoring import deck_names, rewrites
from leitlab.authoring.editing import deck_top, own_copy, taking_turns
from leitlab.authoring.inspector import duplicate_questions
from leitlab.authoring.rewrites import Rewrite
from leitlab.cards.cloze import with_gaps_as
from leitlab.cards.deck_file import DeckFile
from leitlab.cards.examples import data_files
from leitlab.cards.media import media_in
from leitlab.cards.model import Card, Deck, canonical, entry_name
from leitlab.collector import collector_paused
from leitlab.errors import LeitlabError
from leitlab.files import inside
from leitlab.library import Item, Library, Wording, card_key
from leitlab.library.sources import is_slow, source_at
from leitlab.status import OnStatus, no_status
from leitlab.text import plural, shortened


class Tidied(NamedTuple):
    report: str
    name: str = ""  # by which it is undone; empty if nothing changed
    keys: Mapping[int, int] = {}  # the new key of each card that moved


class _Entry(NamedTuple):
    cards: list[Card]  # all that it makes
    chosen: list[Card]


class _Source(NamedTuple):
    deck_id: str
    file: DeckFile
    entries: dict[int, _Entry]  # by line


class _Job:
    """The files of one change, none of which is written until all have been worked out."""

    def __init__(self, library: Library, on_status: OnStatus) -> None:
        self.library, self._on_status = library, on_status
        self._new: set[Path] = set()
        self.attachments: dict[Path, bytes] = {}

    def open(self, deck_id: str) -> DeckFile:
        deck = self.library.decks[deck_id]
        if is_slow(path := Path(deck.path)):
            self._on_status(f"Reading {path.name}", 0, 0)
        return (
            self.create(*own_copy(self.library, deck_id))
            if deck_names.is_bundled(deck)
            else DeckFile(path)
        )

    def create(self, path: Path, content: bytes) -> DeckFile:
        self._new.add(path)
        return DeckFile(path, content)

    def sources(self, items: Iterable[Item]) -> list[_Source]:
        by_deck = defaultdict(list)
        for item in items:
            if item.is_aside:
                raise LeitlabError("Progress that is kept aside has no card to change.")
            by_deck[item.deck_id].append(item.card)
        return [self._source(deck_id, cards) for deck_id, cards in by_deck.items()]

    def _source(self, deck_id: str, seen: list[Card]) -> _Source:
        stale = LeitlabError(f"The deck '{deck_id}' has changed meanwhile. Search again.")
        if deck_id not in self.library.decks:
            raise stale
        file = self.open(deck_id)
        wanted = {(card.entry, card.variant, card.question, card.answer) for card in seen}
        names = {card.entry for card in seen}
        entries: dict[int, _Entry] = defaultdict(lambda: _Entry([], []))
        for card in file.deck.cards:
            if card.entry in names:
                entries[card.line].cards.append(card)
                if (card.entry, card.variant, card.question, card.answer) in wanted:
                    entries[card.line].chosen.append(card)
        if sum(len(entry.chosen) for entry in entries.values()) != len(wanted):
            raise stale
        return _Source(deck_id, file, dict(entries))

    def save(
        self, files: Sequence[DeckFile], report: str, moves: Mapping[int, Wording] = {}
    ) -> Tidied:
        if not files:
            return Tidied(report)
        changes = [Rewrite(path, None, data) for path, data in self.attachments.items()]
        written = {}
        for done, file in enumerate(files):
            self._on_status(f"Changing {file.path.name}", done, len(files))
            content, written[file.path] = file.draft()
            before = None if file.path in self._new else file.content
            changes.append(Rewrite(file.path, before, content))
        self.library.refresh()  # so that the index has just the texts that are found unchanged
        self.library.foresee_moves(moves)
        name = rewrites.rewrite(self.library, changes, report)
        self._on_status("Indexing the cards", 0, 0)
        earlier = {file.path: file.deck for file in files if file.path not in self._new}
        self.library.refresh(written=written, earlier=earlier)
        return Tidied(report, name)


@contextmanager
def _job(library: Library, on_status: OnStatus) -> Iterator[_Job]:
    with taking_turns(library), collector_paused():
        try:
            yield _Job(library, on_status)
        except OSError as error:
            raise LeitlabError(
                f"{error.filename}: {error.strerror}. Nothing was changed."
            ) from error


def undo(library: Library, name: str, on_status: OnStatus = no_status) -> str:
    """Returns a sentence on what was undone."""
    with _job(library, on_status), library.deleting():
        report = rewrites.undo(library, name)
        on_status("Indexing the cards", 0, 0)
        library.refresh()
    return f"Undid this: {report}" if report else "That change can no longer be undone."


def delete(library: Library, items: Sequence[Item], on_status: OnStatus = no_status) -> Tidied:
    """One gap of a cloze, or one way round of a pair, goes alone."""
    with _job(library, on_status) as job, library.deleting():
        sources = job.sources(items)
        for _, file, entries in sources:
            for line, (cards, chosen) in entries.items():
                if left := [card for card in cards if card not in chosen]:
                    file.change(line, *_making_only(left))
                else:
                    file.remove(line)
        files = [source.file for source in sources]
        return job.save(files, f"Deleted {plural(len(items), 'card')}.")


def _making_only(cards: list[Card]) -> tuple[dict[str, Any], list[Card]]:
    """The keys that leave an entry with just these of its cards, and the cards as they then are."""
    first, variants = cards[0], {card.variant for card in cards}

    def marks(numbers: list[int], hint: str) -> tuple[str, str]:
        left = ",".join(str(number) for number in numbers if f"c{number}" in variants)
        return (f"{{{{c{left}::", f"::{hint}}}}}" if hint else "}}") if left else ("", "")

    if first.cloze:
        cloze = with_gaps_as(first.cloze, marks)
        return {"cloze": cloze}, [card._replace(cloze=cloze) for card in cards]
    if not first.variant:
        return {"reverse": False}, cards
    swapped = {"question": first.question, "answer": first.answer, "reverse": False, "points": []}
    return swapped, [first._replace(variant="")]


def retag(
    library: Library,
    items: Sequence[Item],
    add: Sequence[str],
    remove: Sequence[str],
    on_status: OnStatus = no_status,
) -> Tidied:
    """The cards of one entry share their tags. Letter case does not count, as in a search."""
    unwanted = {tag.casefold() for tag in remove}

    def tags_of(card: Card) -> tuple[str, ...]:
        tags = [tag for tag in card.tags if tag.casefold() not in unwanted]
        for tag in add:
            tags += [tag] * (tag.casefold() not in map(str.casefold, tags))
        return tuple(tags)

    changed = 0
    with _job(library, on_status) as job:
        sources = job.sources(item for item in items if tags_of(item.card) != item.card.tags)
        for _, file, entries in sources:
            for line, (cards, _) in entries.items():
                tags = tags_of(cards[0])
                file.change(line, {"tags": tags}, (card._replace(tags=tags) for card in cards))
                changed += len(cards)
        files = [source.file for source in sources]
        return job.save(files, f"Retagged {plural(changed, 'card')}.")


def move(
    library: Library,
    items: Sequence[Item],
    deck: str,
    on_status: OnStatus = no_status,
    *,
    is_new: bool = False,
) -> Tidied:
    """To the deck with this id, name or path, or else to a new one. An entry moves whole.

    The cards are written to their new deck before they leave the old, so a crash loses none.
    """
    with _job(library, on_status) as job:
        deck_id = None if is_new else deck_names.existing_deck(library, deck)
        if deck_id is None:
            path = deck_names.new_path(library, deck)
            deck_id = source_at(path, library.settings.decks_folder).default_id
            file = job.create(path, f"{deck_top(library, deck)}cards:\n".encode())
        else:
            file = job.open(deck_id)
        sources = job.sources(item for item in items if item.deck_id != deck_id)
        target = _Target(job, deck_id, file)
        for source in sources:
            target.take(source)
        target.refuse_repeats()
        files = [file, *(source.file for source in sources)] if sources else []
        moved = f"Moved {plural(len(target.moves), 'card')} to '{deck_id}'."
        name = job.save(files, moved, target.moves).name
    notes = {
        "The topic of {} was dropped, since that deck does not have it.": target.without_topic,
        "{} got a new id, since the old was taken.": target.renamed,
        "{} went along, as gaps or reverses of the same entries.": target.along,
    }
    said = [note.format(plural(cards, "card")) for note, cards in notes.items() if cards]
    return Tidied(" ".join([moved, *said]), name, target.keys)


class _Target:
    """The deck that cards are moving to."""

    def __init__(self, job: _Job, deck_id: str, file: DeckFile) -> None:
        self._job, self._deck_id, self._file = job, deck_id, file
        deck = file.deck
        gone = (*deck.retired, *job.library.ids_aside(deck_id))
        self._ids = {canonical(name) for name in (*(card.id for card in deck.cards), *gone)}
        self._topics = {topic.id for topic in deck.topics}
        self._present = {(card.entry, card.variant): card for card in deck.cards}
        self._examples = dict(deck.examples)
        self._came: list[list[Card]] = []
        self.moves: dict[int, Wording] = {}  # by the cards' old keys
        self.keys: dict[int, int] = {}
        self.without_topic = self.renamed = self.along = 0

    def take(self, source: _Source) -> None:
        changes, arriving = {}, []
        for line, (cards, chosen) in source.entries.items():
            keys = self._differences(cards[0], source.file.deck)
            new = [card._replace(**keys) for card in cards] if keys else cards
            if not all(map(self._is_here, new)):  # as it is when a move was cut short
                if cards[0].id and (name := self._free_id(cards[0].id)) != cards[0].id:
                    keys["id"], new = name, [card._replace(id=name) for card in new]
                changes[line] = keys
                arriving.append(new)
            source.file.remove(line)
            for old, card in zip(cards, new, strict=True):
                wording = Wording(self._deck_id, card.id, card.variant, card.question, card.answer)
                key = card_key(source.deck_id, old.entry, old.variant)
                entry = entry_name(card.id) if card.id else card.entry
                self.moves[key] = wording
                self.keys[key] = card_key(self._deck_id, entry, card.variant)
            self.without_topic += len(cards) * ("topic" in keys)
            self.renamed += len(cards) * ("id" in keys)
            self.along += len(cards) - len(chosen)
        for text, cards in zip(source.file.copy(changes), arriving, strict=True):
            self._file.paste(text, cards)
        came = [card for cards in arriving for card in cards]
        opened = {card.example.get("name", "") for card in came if card.example}
        own = {name: text for name, text in source.file.deck.examples.items() if name in opened}
        for name in sorted(opened):
            self._bring_example(name, source.file)
        used = data_files(Deck("", "", came, [], examples=own))
        used += [media.path for card in came for media in media_in(card)]
        for name in dict.fromkeys(used):
            self._bring_file(name, Path(self._job.library.decks[source.deck_id].path).parent)
        self._came += arriving

    def _differences(self, card: Card, old: Deck) -> dict[str, Any]:
        """The keys to change, so that the card is asked here as it was in its old deck."""
        keys: dict[str, Any] = {}
        if card.topic and card.topic not in self._topics:
            keys["topic"] = ""
        is_left_to_deck = card.accept is not None and card.ignore_accents is None
        if is_left_to_deck and old.ignore_accents != self._file.deck.ignore_accents:
            keys["ignore_accents"] = old.ignore_accents
        if card.code and not card.language and old.language != self._file.deck.language:
            keys["language"] = old.language or "python"
        return keys

    def _is_here(self, card: Card) -> bool:
        twin = self._present.get((card.entry, card.variant))
        return twin is not None and twin[3:] == card[3:]

    def _free_id(self, wanted: str) -> str:
        names = (f"{wanted}-{number}" if number > 1 else wanted for number in count(1))
        name = next(name for name in names if canonical(name) not in self._ids)
        self._ids.add(canonical(name))
        return name

    def _bring_example(self, name: str, source: DeckFile) -> None:
        declared = source.deck.examples.get(name)
        if declared and name not in self._examples:
            self._file.append_document(source.copy_example(name))
            self._examples[name] = declared
        if declared != self._examples.get(name):
            raise LeitlabError(
                f"Nothing was moved. A card opens the example '{name}', and '{self._deck_id}' has "
                "another of that name. Rename one of them."
            )

    def _bring_file(self, name: str, folder: Path) -> None:
        """A deck reads only within its own folder. The original stays, for other cards."""
        old = None if "\0" in name else inside(folder, name)
        if not (old and old.is_file()) or (new := inside(self._file.path.parent, name)) == old:
            return
        content = old.read_bytes()
        if new and not new.exists():
            there = self._job.attachments.setdefault(new, content)
        else:
            there = new.read_bytes() if new else b""
        if there != content:
            raise LeitlabError(
                f"Nothing was moved. A card uses {old}, and '{name}' means another file in "
                f"{self._file.path.parent}. Rename one of them."
            )

    def refuse_repeats(self) -> None:
        # Each arrival is numbered as if it stood on a line below the deck's own cards.
        own = self._file.deck.cards
        first = max((card.line for card in own), default=0) + 1
        came = [c._replace(line=n) for n, cards in enumerate(self._came, first) for c in cards]
        for fault in duplicate_questions([*own, *came], ""):
            if fault.line >= first:
                question = shortened(canonical(self._came[fault.line - first][0].question))
                raise LeitlabError(
                    f"Nothing was moved, because two cards of '{self._deck_id}' would ask "
                    f"'{question}'. Delete one, or reword it."
                )
