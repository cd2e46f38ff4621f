"""A sheet as one printable HTML file, which runs nothing and fetches nothing."""

from base64 import b64encode
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from leitlab.cards.masks import masks_in
from leitlab.cards.media import Media, kind_of, media_file
from leitlab.errors import LeitlabError
from leitlab.exchange.export.figures import Drawing, Figure, drawings, with_masks
from leitlab.exchange.export.sheet import Block, Part, Role, Room, Section, Sheet
from leitlab.render.html import PAGE_RULES, escaped, html_inside, maths_html
from leitlab.render.markdown import parsed
from leitlab.render.maths.macros import NO_MACROS
from leitlab.status import OnStatus
from leitlab.text import printable

MOST_PICTURE_BYTES = 200_000_000

# The browser enforces what the page is written to do anyway.
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
# What browsers show. Inside an <img>, an SVG can neither run a script nor fetch a file.
_TYPES = {"svg": "svg+xml", "jpg": "jpeg", "ico": "x-icon"}
_TYPES |= {name: name for name in ("png", "jpeg", "gif", "webp", "avif", "bmp")}
_NAME_LINE = '<p class="name"><span>Name</span><span>Date</span></p>'


def page(sheet: Sheet, on_status: OnStatus, remarks: list[str]) -> str:
    figures = (part for each in sheet.sections for part in each.parts if isinstance(part, Figure))
    writer = _Writer(dict(drawings(figures, "svg", on_status, remarks)), remarks)
    body = [_NAME_LINE] if sheet.is_handed_in else []
    for done, section in enumerate(sheet.sections):
        on_status("Laying out the page", done, len(sheet.sections))
        body.append(writer.section(section))
    style = files(__package__).joinpath("page.css").read_text("utf-8")
    return "\n".join(
        [
            '<!doctype html>\n<html>\n<head>\n<meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escaped(sheet.title)}</title>\n<style>\n{style}</style>\n</head>\n<body>",
            *body,
            "</body>\n</html>\n",
        ]
    )


class _Writer:
    def __init__(self, drawn: dict[Figure, Drawing], remarks: list[str]) -> None:
        self._drawn, self._remarks = drawn, remarks
        self._rules = {**PAGE_RULES, "link": self._link, "image": self._link}
        self._folder = Path()
        self._figure_numbers: dict[bytes, int] = {}
        self._picture_bytes = 0

    def section(self, section: Section) -> str:
        self._folder = section.folder
        is_question = section.title == "Question"  # whose reader should not have to turn back
        body = "\n".join(self._part(part, repeat=is_question) for part in section.parts)
        if section.number:
            number = f'<span class="number">{section.number}</span>'
            return f'<section class="{section.title.lower() or "card"}">{number}{body}</section>'
        heading = f'<h{section.level} dir="auto">{escaped(section.title)}</h{section.level}>'
        style = ' class="new-page"' * section.starts_page
        return f"<header{style}>{heading}{body}</header>"

    def _part(self, part: Part, *, repeat: bool) -> str:
        match part:
            case Room(lines):
                return f'<div class="room">{"<hr>" * lines}</div>'
            case Figure():
                return self._figure(self._drawn[part], repeat) if part in self._drawn else ""
            case Block(role, texts):
                return self._block(role, texts)

    def _block(self, role: Role, texts: Sequence[str]) -> str:
        if role is Role.FORMULA:
            return maths_html(texts[0], NO_MACROS, is_display=True)
        if role in (Role.CHOICES, Role.STEPS):
            items = "".join(f'<li dir="auto">{self._markdown(text)}</li>' for text in texts)
            return f'<ol class="{role}">{items}</ol>'
        label = "<b>Answer:</b> " * (role is Role.ANSWER)
        return "".join(
            f'<div class="{role}" dir="auto">{label}{self._markdown(text)}</div>' for text in texts
        )

    def _markdown(self, text: str) -> str:
        try:
            return html_inside(parsed(printable(text)), self._rules)
        except RecursionError:  # emphasis nested hundreds deep
            return escaped(text)

    def _figure(self, drawing: Drawing, repeat: bool) -> str:
        numbers = self._figure_numbers
        if drawing.data in numbers and not repeat:
            return f'<div class="note">See figure {numbers[drawing.data]}.</div>'
        number = numbers.setdefault(drawing.data, len(numbers) + 1)
        image = _image(drawing.data, "svg", escaped(drawing.description))
        return f"<figure>{image}<figcaption>Figure {number}</figcaption></figure>"

    def _link(self, node: SyntaxTreeNode) -> str:
        address = str(node.attrs.get("src") or node.attrs.get("href", ""))
        label, path = html_inside(node, self._rules), unquote(address)
        if address.lower().startswith(("http://", "https://", "mailto:")):
            return f'<a href="{escaped(address)}">{label or escaped(address)}</a>'
        kind = kind_of(path) or "file"
        if kind == "picture":
            words = "".join(each.content for each in node.walk() if not each.children)
            try:
                return self._picture(Media(kind, words, path, masks_in(node.attrs.get("title"))))
            except LeitlabError as error:
                if (remark := f"Left out: {error}") not in self._remarks:
                    self._remarks.append(remark)
        return f"({kind}: {label or escaped(path)})"

    def _picture(self, media: Media) -> str:
        file = media_file(self._folder, media)
        ending = "webp" if media.masks else file.suffix[1:].lower()
        if ending not in _TYPES:
            raise LeitlabError(f"Browsers do not show '{media.path}'. Save it as a PNG.")
        try:
            if self._picture_bytes + file.stat().st_size > MOST_PICTURE_BYTES:
                raise LeitlabError(
                    f"'{media.path}' would take the page's pictures over the limit of "
                    f"{MOST_PICTURE_BYTES:,} bytes. Make them smaller, or take fewer cards."
                )
            data = with_masks(self._folder, media) if media.masks else file.read_bytes()
        except OSError as error:
            raise LeitlabError(f"'{media.path}' cannot be read: {error.strerror}.") from None
        self._picture_bytes += len(data)
        return _image(data, ending, escaped(media.label))


def _image(data: bytes, ending: str, alt: str) -> str:
    return f'<img src="data:image/{_TYPES[ending]};base64,{b64encode(data).decode()}" alt="{alt}">'
