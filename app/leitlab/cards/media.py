"""The pictures, sounds and videos that a card's text names, and where their files are."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from leitlab.cards.masks import masks_in
from leitlab.cards.model import Card
from leitlab.cards.spans import special_spans
from leitlab.errors import LeitlabError
from leitlab.files import inside

_SUFFIXES = {
    "picture": "png jpg jpeg gif webp avif bmp tif tiff ico heic svg",
    "sound": "mp3 wav ogg oga opus flac m4a aac spx aif aiff wma",
    "video": "mp4 m4v webm mkv mov avi mpg mpeg ogv 3gp flv wmv",
}
_KINDS = {f".{suffix}": kind for kind, names in _SUFFIXES.items() for suffix in names.split()}
_ADDRESS = re.compile(r"[A-Za-z][A-Za-z0-9+.-]+:")
_LINK = re.compile(
    r"(?<!\\)\[(?P<label>(?:[^][\\]|\\.|\[[^][]*+\])*+)\]"
    r"\(\s*+(?:<(?P<spaced>[^<>\n]*+)>|(?P<path>(?:[^\s()\\]|\\.|\([^\s()]*+\))++))"
    r"""(?:\s++(?P<title>"[^"]*+"|'[^']*+'))?\s*+\)"""
)
_ESCAPE = re.compile(r"\\([!-/:-@[-`{-~])")


class Media(NamedTuple):
    kind: str  # "picture", "sound" or "video"
    label: str
    path: str  # relative to the deck's folder
    masks: str = ""  # that are drawn over a picture, as `cards.masks` reads them


def kind_of(path: str) -> str | None:
    """None for a web address, and for any other kind of file."""
    return None if _ADDRESS.match(path) else _KINDS.get(os.path.splitext(path)[1].lower())


def media_in(card: Card) -> list[Media]:
    texts = card.question, *(card.choices or ()), card.filled, card.answer, card.details
    return media_in_text(*texts, *card.feedback_texts)


def media_in_text(*texts: str) -> list[Media]:
    """Each once, in the order of reading. What stands in code or maths is only text."""
    found: dict[tuple[str, str], Media] = {}
    for text in texts:
        for _, media in _links(text):
            found.setdefault((media.path, media.masks), media)
    return list(found.values())


def pictures_in(text: str) -> set[str]:
    """The paths of those that are to be drawn, and not only linked to."""
    links = ((link.start(), media) for link, media in _links(text) if media.kind == "picture")
    return {media.path for start, media in links if text[start - 1 : start] == "!"}


def label_of(media: Media) -> str:
    """What stands for it in text: `[picture: a map]`."""
    label = media.label.strip() or media.path.rpartition("/")[2]
    return f"[{label}]" if label == media.kind else f"[{media.kind}: {label}]"


def with_labels(text: str) -> str:
    """`text` with a label in the place of each link to media."""
    parts, done = list[str](), 0
    for link, media in _links(text):
        parts += text[done : link.start()].removesuffix("!"), label_of(media)
        done = link.end()
    return "".join(parts) + text[done:]


def question_with_answer(card: Card) -> str:
    """What stays of the question once the answer shows: no masked picture that it uncovers."""
    question, shown = card.question, pictures_in(card.answer)
    for link, media in reversed(list(_links(question))):
        if media.masks and media.path in shown:
            before = question[: link.start()].removesuffix("!").removesuffix("\\\n")
            question = before + question[link.end() :]
    return question


def linked_from(saved_in: Path, text: str, folder: Path, drawn: Callable[[Media], str]) -> str:
    """`text`, of a deck in `folder`, with links to media that work from a file in `saved_in`.

    A picture's own file lacks its masks, so `drawn` gives the address of one that has any.
    """

    def address(path: str) -> str:
        file = Path(os.path.realpath(folder), path)
        try:
            return quote(Path(os.path.relpath(file, os.path.realpath(saved_in))).as_posix())
        except ValueError:  # on Windows, no relative path leads to another drive
            return file.as_uri()

    for link, media in reversed(list(_links(text))):
        if media.masks:
            (start, end), new = (link.end("label"), link.end()), f"]({drawn(media)})"
        else:
            (start, end), new = (
                link.span("spaced" if link["spaced"] else "path"),
                address(media.path),
            )
        text = text[:start] + new + text[end:]
    return text


def _links(text: str) -> Iterator[tuple[re.Match[str], Media]]:
    if "](" not in text:
        return
    literal = {place for span, _ in special_spans(text) for place in span}
    for link in _LINK.finditer(text):
        path = unquote(_ESCAPE.sub(r"\1", link["spaced"] or link["path"] or ""))
        if link.start() not in literal and (kind := kind_of(path)):
            yield link, Media(kind, link["label"], path, masks_in((link["title"] or "")[1:-1]))


def media_file(folder: Path, media: Media) -> Path:
    """The real file, which is in `folder` and is a picture, sound or video. Or a LeitlabError."""
    named = f"The {media.kind} '{media.path}'"
    path = None if "\0" in media.path else inside(folder, media.path)
    if path is None:
        raise LeitlabError(f"{named} is outside the deck's folder. Copy the file there.")
    if not os.path.isfile(path):
        raise LeitlabError(f"{named} is not beside the deck. Check its name and folder.")
    if not kind_of(path.name):
        raise LeitlabError(f"{named} is a link to another kind of file. Put the real one there.")
    return path
