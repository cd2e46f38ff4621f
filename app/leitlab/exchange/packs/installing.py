"""Installs a pack in a folder of its own, or updates the decks that an earlier edition installed.

Names and ids are common property, so a deck is known again mainly by its cards.
"""

import json
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from leitlab import bundled
from leitlab.cards.model import Card, Deck, canonical
from leitlab.cards.reader import parse_deck, read_deck, readable
from leitlab.errors import FaultyFile, LeitlabError
from leitlab.exchange.file_changes import FileChanges
from leitlab.exchange.file_names import digest, digest_of_file, numbered, slug
from leitlab.exchange.ledger import Edition, Record, fingerprints
from leitlab.exchange.model import Names
from leitlab.exchange.packs.contents import Pack, PackedDeck, files_used, folded, name_fault
from leitlab.exchange.packs.editions import Copy, is_card, merged, parts_needed
from leitlab.exchange.packs.outline import comments_in, outline_of, text_of, with_key
from leitlab.exchange.report import DeckReport, Report
from leitlab.files import inside
from leitlab.library import Library
from leitlab.tables import read_text

_BESIDE = "Nothing was imported. To install it beside that one, give --deck NAME."


class Installation:
    def __init__(
        self,
        pack: Pack,
        library: Library,
        records: list[Record],
        files: FileChanges,
        report: Report,
    ) -> None:
        self.pack, self.library, self.records = pack, library, records
        self.files, self.report = files, report
        self.root = library.settings.decks_folder
        self.written: dict[Path, Deck] = {}
        self.unsaved: dict[Path, bytes] = {}  # new decks, which must follow the ledger
        self._earlier: dict[str, Record] = {}  # by the id in the pack
        self._unused: list[Path] = []  # files that an earlier edition brought
        self._is_older = False  # than what is installed

    def run(self, chosen: Names) -> None:
        self._find_earlier(chosen)
        new = [packed for packed in self.pack.decks if packed.id not in self._earlier]
        if not chosen and (owned := [each for each in new if self._is_owned(each)]):
            self.pack.decks = [packed for packed in self.pack.decks if packed not in owned]
        ids = self._ids(chosen)
        folder = self._folder(ids)
        for packed in self.pack.decks:
            self._install(packed, ids, folder, chosen)
        if not self._is_older:
            self._drop_sub_decks(ids)
        self._remove_unused()

    # Which deck is it?

    def _find_earlier(self, chosen: Names) -> None:
        free = [
            record
            for record in self.records
            if record.edition and (not chosen or _is_called(record, chosen))
        ]
        installed: dict[str, Deck] = {}
        # Decks that kept their ids choose first, lest a sibling with like cards take their place.
        for by_id in (True, False):
            for packed in self.pack.decks:
                for record in sorted(free, key=lambda record: bool(record.names)):
                    assert record.edition
                    if packed.id in self._earlier or by_id != (record.edition.id == packed.id):
                        continue
                    if record.deck_id not in installed:
                        installed[record.deck_id] = read_deck(self._path(record.deck_id))
                    deck = installed[record.deck_id]
                    if self._is_edition(packed, record.edition, record.notes, deck):
                        self._earlier[packed.id] = record
                        free.remove(record)

    def _is_edition(
        self, packed: PackedDeck, old: Edition, notes: dict[str, str], present: Deck
    ) -> bool:
        """A wrong yes would replace a deck, and a wrong no only puts a second beside it."""
        deck, marks = packed.deck, self._all_marks(packed)
        new_author, old_author = _words(deck.about.author), _words(old.author)
        if new_author and old_author and new_author.isdisjoint(old_author):
            return False
        declare_ids = bool(deck.id) and old.declares_id
        if declare_ids and new_author & old_author and (deck.id, deck.name) == (old.id, old.name):
            return True
        held = {*old.withheld.values()}  # two parts of a deck may have no card in common
        if 2 * len(held & marks) > max(len(held), len(marks) - len(notes)):
            return True
        same = {entry for entry, mark in notes.items() if mark in marks}
        sides = {side for card in deck.cards for side in _sides(card)}
        alike = {card.entry for card in present.cards if not sides.isdisjoint(_sides(card))}
        shared = len(same | (alike & notes.keys()))
        if packed.id != old.id and not (deck.name and deck.name == old.name):
            most = max(len(notes), len(marks) if deck.name and old.name else 0)
            return not declare_ids and 2 * shared > most
        if not (notes and marks):  # a part of a pack may hold only a lesson
            return any(f"topic:{topic.id}" in old.parts for topic in deck.topics)
        is_later = bool(same) and _order(deck.about.version) > _order(old.version) > []
        return is_later or 2 * shared > len(notes) or 2 * len(same) >= min(len(notes), len(marks))

    def _all_marks(self, packed: PackedDeck) -> set[str]:
        withheld = self.pack.manifest.withheld.get(packed.id, {})
        return {*packed.marks.values(), *withheld.values()}

    def _is_owned(self, packed: PackedDeck) -> bool:
        """Whether the library has this very deck, and not from a pack. Raises if it differs."""
        installed = {record.deck_id for record in self.records if record.edition}
        for info in self.library.decks.values():
            is_alike = info.id == packed.id or info.name == packed.deck.name
            if info.id in installed or not is_alike:
                continue
            text, deck = _read(path := Path(info.path))
            marks = fingerprints(deck.cards)
            is_bundled = path.is_relative_to(bundled.DECKS)
            if not self._is_edition(packed, _edition(info.id, deck), marks, deck):
                continue
            is_part = packed.id in self.pack.manifest.withheld
            if text == packed.text or (is_part and self._all_marks(packed) == {*marks.values()}):
                where = "it comes with leitlab" if is_bundled else f"it is {path}"
                self.report.owned.append(f"You already have {info.id}: {where}.")
                return True
            if not is_bundled:  # someone's edition of a bundled deck is installed beside it
                raise LeitlabError(
                    f"{self.pack.source} holds another edition of your own deck {path}, which an "
                    f"import never overwrites. {_BESIDE}"
                )
        return False

    # Where does it go?

    def _path(self, deck_id: str) -> Path:
        return Path(self.library.decks[deck_id].path)

    def _ids(self, chosen: Names) -> dict[str, str]:
        """Each deck's id here, by its id in the pack. Sub-decks stay with their parent."""
        ids = {packed_id: record.deck_id for packed_id, record in self._earlier.items()}
        taken = set(map(folded, self.library.decks))
        tops = dict.fromkeys(packed.id.split("/")[0] for packed in self.pack.decks)
        for top in tops:
            family = [each.id for each in self.pack.decks if each.id.split("/")[0] == top]
            rests = [each.removeprefix(top) for each in family if each not in ids]
            wanted = "/".join([*map(slug, chosen), *[top] * (len(tops) > 1 or not chosen)])
            for known in family:
                if known in ids and ids[known].endswith(rest := known.removeprefix(top)):
                    wanted = ids[known].removesuffix(rest)
            start = next(
                each
                for each in numbered(wanted)
                if taken.isdisjoint(folded(each + rest) for rest in rests)
            )
            if start != wanted:
                self.report.remarks.append(f"Another deck is '{wanted}', so this is '{start}'.")
            ids |= {top + rest: start + rest for rest in rests}
            taken |= {folded(start + rest) for rest in rests}
        return ids

    def _folder(self, ids: dict[str, str]) -> str:
        for record in self._earlier.values():
            assert record.edition
            return record.edition.folder
        tops = {deck_id.split("/")[0] for deck_id in ids.values()}
        wanted = slug(tops.pop() if len(tops) == 1 else self.pack.source.stem)[:40]
        return next(each for each in numbered(wanted) if not os.path.lexists(self.root / each))

    def _new_path(self, packed: PackedDeck, folder: str) -> Path:
        name = PurePosixPath(f"{slug(packed.id)}.yaml" if name_fault(packed.name) else packed.name)
        paths = (self.root / folder / name.with_stem(stem) for stem in numbered(name.stem))
        return next(p for p in paths if not os.path.lexists(p) and p not in self.unsaved)

    # Writing

    def _install(self, packed: PackedDeck, ids: dict[str, str], folder: str, chosen: Names) -> None:
        record = self._earlier.get(packed.id)
        path = self._path(record.deck_id) if record else self._new_path(packed, folder)
        old = record.edition if record else None
        names = record.names if record else chosen
        theirs = _as_installed(packed, ids, names, path)
        files = {name: _file_mark(source) for name, source in packed.files.items()}
        mark = digest(packed.text + json.dumps(files), 6)
        withheld = self.pack.manifest.withheld.get(packed.id)
        outcome = self.report.of_deck(ids[packed.id], path)
        outcome.about, outcome.cards = packed.deck.about, len(packed.deck.cards)
        edition = _edition(packed.id, packed.deck, folder)
        edition = replace(edition, made=self.pack.manifest.made, withheld=withheld or {})
        if record and old:
            marks, only = record.notes | old.parts, None
            if cause := _why_older(edition, mark, old, path):
                only = _held_back(theirs, marks, old)
                if not only and (withheld is None or len(self.pack.decks) == 1):
                    raise LeitlabError(f"{self.pack.source} {cause}. {_BESIDE}")
                edition, self._is_older = replace(old, parts={}), True
                files = {name: each for name, each in files.items() if name not in old.files}
            else:
                edition = replace(
                    edition,
                    seen=[*(each for each in old.seen if each != mark), mark],
                    comments=old.comments,
                    files=old.files,
                    made=max(edition.made, old.made * (mark == old.seen[-1])),
                )
            deck = self._update(path, theirs, marks, old, withheld, only, outcome)
            self.records.remove(record)
        else:
            marks, deck = theirs.marks, theirs.deck
            outcome.added = len(packed.marks)
            self.unsaved[path], self.written[path] = theirs.text.encode(), deck.with_examples()
            edition.seen.append(mark)
        comments = {digest(comment, 4) for comment in comments_in(theirs.text)}
        edition.comments[:] = sorted(comments.union(edition.comments))
        edition.parts.update({key: each for key, each in marks.items() if not is_card(key)})
        notes = {key: each for key, each in marks.items() if is_card(key)}
        self.records.append(Record(names, ids[packed.id], notes, edition=edition))
        self._copy_files(packed, files, edition, outcome)
        if old:
            self._let_go(edition.files.keys() - files_used(deck), edition, path)

    def _update(
        self,
        path: Path,
        theirs: Copy,
        marks: dict[str, str],
        old: Edition,
        withheld: dict[str, str] | None,
        only: list[str] | None,
        outcome: DeckReport,
    ) -> Deck:
        text, deck = _read(path)
        if deck.faults:  # a card with a fault would pass for a deleted one
            raise FaultyFile(deck.faults)
        ours = Copy.of(text, deck)
        text, deck = merged(ours, theirs, marks, set(old.comments), withheld, only, outcome)
        if text != ours.text:
            if readable(read_text(path, str(path))) != ours.text:
                raise LeitlabError(f"Another program has changed {path} meanwhile. Try again.")
            self.files.write(path, text.encode())
            self.written[path] = deck.with_examples()
        return deck

    def _copy_files(
        self, packed: PackedDeck, marks: dict[str, str], edition: Edition, outcome: DeckReport
    ) -> None:
        folder = outcome.path.parent
        for name in marks:
            if (path := inside(folder, name)) is None:
                raise LeitlabError(
                    f"{folder / name} is a link out of the deck's folder. Remove it."
                )
            ours = _file_mark(path) if path.exists() else None
            if ours != marks[name] and (ours is None or ours in self._brought(path)):
                if ours:
                    self.files.remove(path)
                self.files.copy(packed.files[name], path)
                self.report.media += 1
            elif ours != marks[name] and edition.files.get(name) != marks[name]:
                outcome.conflicts.append(f"the file '{name}'")
                continue
            elif ours != marks[name]:
                outcome.own.append(f"the file '{name}'")
            edition.files[name] = marks[name]

    def _brought(self, path: Path) -> Iterator[str]:
        """The mark of a file as it came, for each installed deck that uses it."""
        paths = {deck.id: deck.path for deck in self.report.decks}
        for record in self.records:
            if record.edition and record.edition.files:
                deck = paths.get(record.deck_id) or self._path(record.deck_id)
                folder = os.path.realpath(deck.parent) + os.sep
                name = str(path).removeprefix(folder).replace(os.sep, "/")
                if name in record.edition.files:
                    yield record.edition.files[name]

    def _let_go(self, names: set[str], edition: Edition, deck_path: Path) -> None:
        for name in names:
            mark, path = edition.files.pop(name), inside(deck_path.parent, name)
            if path and path.is_file() and _file_mark(path) == mark:
                self._unused.append(path)

    def _drop_sub_decks(self, ids: dict[str, str]) -> None:
        """Those that the author has dropped. One that the learner has edited stays."""
        whole = self.pack.manifest.whole
        folders = {each.edition.folder for each in self._earlier.values() if each.edition}
        for record in list(self.records) if whole else ():
            old = record.edition
            if not old or old.folder not in folders or record.deck_id in ids.values():
                continue
            if not old.id.startswith(f"{whole}/"):
                continue
            text, deck = _read(path := self._path(record.deck_id))
            is_as_it_came = (
                not deck.faults
                and Copy.of(text, deck).marks == record.notes | old.parts
                and all(digest(comment, 4) in old.comments for comment in comments_in(text))
            )
            if is_as_it_came:
                self._let_go(set(old.files), old, path)
                self.files.remove(path)
                self.records.remove(record)
            fate = "was removed" if is_as_it_came else "is kept, because you have edited it"
            self.report.remarks.append(f"{record.deck_id} is no longer in the pack, and {fate}.")

    def _remove_unused(self) -> None:
        """Any deck in a folder above a file may use it, the learner's own too."""
        unused = set(self._unused)
        for deck_path in {*self.written, *map(self._path, self.library.decks)}:
            folder = os.path.realpath(deck_path.parent)
            if any(path.is_relative_to(folder) for path in unused):
                deck = self.written.get(deck_path) or read_deck(deck_path)
                if deck.faults and deck_path.exists():
                    unused = {path for path in unused if not path.is_relative_to(folder)}
                unused -= {Path(folder, name) for name in files_used(deck)}
        for path in unused:
            self.files.remove(path)


def _read(path: Path) -> tuple[str, Deck]:
    text = readable(read_text(path, str(path)))
    return text, parse_deck(text, str(path))


def _edition(deck_id: str, deck: Deck, folder: str = "") -> Edition:
    return Edition(deck_id, bool(deck.id), deck.name, deck.about.author, deck.about.version, folder)


def _why_older(new: Edition, mark: str, old: Edition, path: Path) -> str:
    """Empty unless it is. Without versions or dates to go by, one that was replaced is older."""
    new_order, old_order = _order(new.version), _order(old.version)
    if new_order and old_order and new_order != old_order:
        cause = f"is version {new.version}, and {path} is already at {old.version}"
        return cause if new_order < old_order else ""
    is_older = new.made < old.made if new.made and old.made else mark in old.seen
    return f"is out of date: {path} is a later edition" if is_older and mark != old.seen[-1] else ""


def _held_back(older: Copy, base: dict[str, str], latest: Edition) -> list[str]:
    """The parts of an older edition that the latest held back, and that are new or still right."""
    cards = [
        entry
        for entry, mark in older.marks.items()
        if (current := latest.withheld.get(digest(entry, 6)))
        and (entry not in base or mark in (current, base[entry]))
    ]
    return [*cards, *sorted(parts_needed(older.deck, cards) & older.marks.keys() - base.keys())]


def _words(author: str) -> set[str]:
    return set(re.findall(r"\w\w+", folded(author)))


def _sides(card: Card) -> list[tuple[str, ...]]:
    """A card is still the same if it asks the same, or has its id and its answer."""
    return [(canonical(card.question),), (card.entry, canonical(card.answer or card.question))]


def _is_called(record: Record, chosen: Names) -> bool:
    return record.names == chosen or f"{record.deck_id}/".startswith(
        "/".join(map(slug, chosen)) + "/"
    )


def _order(version: str) -> list[float]:
    """1.10 follows 1.9, and 2 follows 2-beta. Empty for a version such as "Spring 2027"."""
    found = re.fullmatch(
        r"(?i)v?(\d{1,9}(?:[-.]\d{1,9})*)([-. ]?(?:alpha|beta|rc|draft).*)?", version
    )
    if not found:
        return []
    numbers = list(map(int, re.split("[-.]", found[1])))
    return [*numbers, *[0] * (9 - len(numbers)), -bool(found[2])]


def _file_mark(path: Path) -> str:
    return digest_of_file(path, 8)


def _as_installed(packed: PackedDeck, ids: dict[str, str], chosen: Names, path: Path) -> Copy:
    """It declares its id here, which its path would not give, and needs decks by theirs."""
    deck, deck_id = packed.deck, ids[packed.id]
    before = outline = outline_of(packed.text, deck)
    if chosen and deck_id.count("/") < len(chosen):
        outline = with_key(outline, "name", " / ".join(chosen))
    if deck.id != deck_id:
        outline = with_key(outline, "id", deck_id)
    for topic in deck.topics:
        for need in topic.needs:
            other, _, name = need.rpartition("/")
            if ids.get(other, other) != other and (part := outline.get(f"topic:{topic.id}")):
                pattern = rf"(?<![\w/-]){re.escape(need)}(?![\w/-])"
                text = f"{ids[other]}/{name}".join(re.split(pattern, part.text))
                outline = outline | {f"topic:{topic.id}": part._replace(text=text)}
    if outline is before:
        return Copy.of(packed.text, deck, outline)
    text = text_of(outline)
    if (deck := parse_deck(text, str(path))).faults:
        raise FaultyFile(deck.faults)
    return Copy.of(text, deck)
