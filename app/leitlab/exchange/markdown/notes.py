"""Notes from a Markdown file or a folder of them, with the pictures that they show."""

import os
import re
from collections.abc import Generator, Iterator
from functools import cached_property, partial
from io import FileIO
from pathlib import Path
from urllib.parse import unquote

from leitlab.cards.cloze import gap_numbers
from leitlab.cards.media import kind_of
from leitlab.errors import LeitlabError
from leitlab.exchange.file_names import files_under, media_link
from leitlab.exchange.markdown import hashcards, obsidian
from leitlab.exchange.markdown.syntax import Written, masked, split_front_matter
from leitlab.exchange.model import MARKDOWN, Advance, Item, Media, Names, Note, Remark, Skipped
from leitlab.files import inside
from leitlab.tables import read_text
from leitlab.text import plural, printable

_LINK = re.compile(
    r"(?P<embed>!?)\[\[(?P<target>[^][|\n]++)(?:\|(?P<alias>[^][\n]*+))?\]\]"
    r"|!\[(?P<label>[^][\n]*+)\]\( *+<?(?P<path>(?:[^()<>\"\n]|\([^()\n]*+\))++)>?"
    r"(?: *+\"[^\"\n]*+\")?\)"
)
_SIZE = re.compile(r"(?:^|\|)\d+(?:x\d+)?$")
_HOW = "Write cards as 'Q:' and 'A:' lines, 'C:' with [gaps], 'question::answer' or ==gaps==."


def read_markdown(source: Path, advance: Advance) -> Generator[Item, None, None]:
    source = Path(os.path.abspath(source))
    collection = _Collection(source)
    paths = [source]
    if source.is_dir():
        paths = [path for path in files_under(source) if path.suffix.lower() in MARKDOWN]
    found: list[tuple[Path, list[Written]]] = []
    untagged: list[tuple[Path, list[Written]]] = []
    for number, path in enumerate(paths):
        advance(number, len(paths))
        is_meant, cards = collection.cards_in(path)
        if cards:
            (found if is_meant else untagged).append((path, cards))
    # Among notes that are meant as cards, the `::` and highlights of the others are something else.
    if found and untagged:
        tag = f"#{collection.style.tags[0]}" if collection.style.tags else "deck's"
        yield Remark(f"Passed over {plural(len(untagged), 'note')} with no {tag} tag.")
    if not (found or untagged):
        raise LeitlabError(f"{source} holds no cards in Markdown. {_HOW}")
    for path, cards in found or untagged:
        for card in cards:
            yield collection.note(card, path)
    for name, path in collection.media.items():
        yield Media(name, partial(FileIO, path), is_loose=True)


def any_cards_in(folder: Path, paths: list[Path]) -> bool:
    collection = _Collection(Path(os.path.abspath(folder)))
    notes = (Path(os.path.abspath(path)) for path in paths if path.suffix.lower() in MARKDOWN)
    return any(collection.cards_in(note)[1] for note in notes)


class _Collection:
    """A vault of Obsidian's, a collection of hashcards', or else the folder at hand."""

    def __init__(self, source: Path) -> None:
        self._source = source
        folder = source if source.is_dir() else source.parent
        signs = (".obsidian", "hashcards.db")
        marked = (f for f in (folder, *folder.parents) if any(os.path.exists(f / s) for s in signs))
        self._root = next(marked, folder)
        self.style = obsidian.read_style(self._root)
        self.media: dict[str, Path] = {}
        macros = self._root / "macros.tex"
        self._macros = hashcards.read_macros(
            read_text(macros, str(macros)) if macros.is_file() else ""
        )

    def cards_in(self, path: Path) -> tuple[bool, list[Written]]:
        """Whether the file says that it holds cards, and those cards, each with its deck."""
        front, lines = split_front_matter(read_text(path, str(path)))
        own = self._names(path)
        deck = obsidian.first_deck(front, lines, self.style)
        if deck is None and hashcards.has_cards(lines):
            name = hashcards.deck_name(front, str(path))
            own = (*own[:-1][:1], name) if name else own
            cards = hashcards.cards_in(lines, self._macros)
            return True, [card._replace(deck=own, has_wikilinks=False) for card in cards]
        cards = obsidian.cards_in(lines, self.style, deck or ())
        is_meant = deck is not None or self.style.by_folder
        return is_meant, [card._replace(deck=card.deck or own) for card in cards]

    def _names(self, path: Path) -> Names:
        names = path.relative_to(self._source.parent).with_suffix("").parts
        return tuple(map(printable, names))

    def note(self, card: Written, path: Path) -> Note | Skipped:
        if card.fault:
            text = next((side for side in card.fields.values() if side), "")
            return Skipped(card.fault, f"{path.name}:{card.line}: {text}")
        media: list[str] = []
        lost: list[str] = []
        linked = partial(self._linked, path, card.has_wikilinks, media, lost)
        fields = {key: linked(v) if isinstance(v, str) else v for key, v in card.fields.items()}
        variants = ["", "reverse"][: 1 + ("reverse" in fields)]
        if "cloze" in fields and card.pasts:
            variants = [f"c{number}" for number in sorted(gap_numbers(fields["cloze"]))]
        pasts = {v: past for v, past in zip(variants, card.pasts, strict=False) if past}
        return Note("", card.deck, fields, pasts, media, lost)

    def _linked(
        self, note: Path, has_wikilinks: bool, media: list[str], lost: list[str], text: str
    ) -> str:
        """With links to where the pictures will be. A link to another note becomes its words."""
        if "[" not in text:
            return text
        plain = masked(text)

        def rewritten(link: re.Match[str]) -> str:
            if plain[link.start()] != text[link.start()]:  # it is in code or maths
                return link[0]
            if link["target"] and not (has_wikilinks or link["embed"]):
                return link[0]
            target = (link["target"] or unquote(link["path"])).strip().rstrip("\\")
            label = _SIZE.sub("", link["alias"] or link["label"] or "")
            if kind_of(target):
                media.append(name := self._held(target, note))
                sign = "!" * (kind_of(target) == "picture")
                return f"{sign}[{label}]({media_link(name)})"
            if link["embed"]:
                lost.append("another note or file, shown inside the card")
            return label or target.replace("#", " > ") if link["target"] else link[0]

        return _LINK.sub(rewritten, text)

    def _held(self, target: str, note: Path) -> str:
        """The name for a picture. Only files in the collection are read."""
        name = target.replace("\\", "/").split("/")[-1]
        places = [note.parent / target, self._root / target.removeprefix("@").lstrip("/")]
        for place in self._then_by_name(places, name) if "\0" not in target else ():
            path = inside(self._root, str(place))
            if path and os.path.isfile(path) and kind_of(path.name) and os.access(path, os.R_OK):
                if self.media.setdefault(name, path) != path:
                    name = path.relative_to(self._root.resolve()).as_posix()
                self.media[name] = path
                return name
        return f"./{name}" if name in self.media else target

    def _then_by_name(self, places: list[Path], name: str) -> Iterator[Path]:
        """Obsidian finds a file wherever it is in the vault."""
        yield from places
        if path := self._by_name.get(name.casefold()):
            yield path

    @cached_property
    def _by_name(self) -> dict[str, Path]:
        return {path.name.casefold(): path for path in files_under(self._root)}
