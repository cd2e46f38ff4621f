"""Pictures that a field holds itself, as `data:` addresses or as drawings, turned into files."""

import re
from base64 import b64decode
from functools import partial
from html import unescape
from io import BytesIO
from urllib.parse import unquote_to_bytes

from leitlab.cards.media import kind_of
from leitlab.exchange.file_names import digest
from leitlab.exchange.model import Media

_PICTURE = re.compile(
    r"""(?is)\bsrc=(?P<quote>["'])data:image/(?P<kind>[a-z]++)(?P<options>[^,"'<>]{0,100}+),"""
    r"""(?P<data>(?:(?!(?P=quote)|src=)[^\x1f])*+)(?P=quote)"""
    r"|<svg\b(?P<drawing>(?:(?!</?svg\b)[^\x1f])*+)</svg>"
)


def take_pictures(html: str) -> tuple[str, list[Media]]:
    """`html` with a file's name in place of each picture, and those files."""
    if "data:image/" not in html and "<svg" not in html:
        return html, []
    files: list[Media] = []

    def as_file(found: re.Match[str]) -> str:
        name = f"picture-{digest(found[0], 8)}.{(found['kind'] or 'svg').lower()}"
        try:
            data = _bytes(found)
        except ValueError:  # it stays, and is named among what cannot be shown
            return found[0]
        if not kind_of(name):
            return found[0]
        files.append(Media(name, partial(BytesIO, data)))
        return f'src="{name}"' if found["kind"] else f'<img src="{name}">'

    return _PICTURE.sub(as_file, html), files


def _bytes(found: re.Match[str]) -> bytes:
    if found["kind"]:
        data = unquote_to_bytes(unescape(found["data"]))
        return b64decode(data) if "base64" in found["options"] else data
    if "{{c" in found["drawing"]:
        raise ValueError("a file cannot hide a gap")
    # A page implies the namespace and knows more entities; a file does not.
    namespace = "" if "xmlns=" in found["drawing"] else ' xmlns="http://www.w3.org/2000/svg"'
    return f"<svg{namespace}{found['drawing']}</svg>".replace("&nbsp;", "&#160;").encode()
