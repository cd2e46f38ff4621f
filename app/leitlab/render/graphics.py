"""A picture as a terminal takes it: in kitty's protocol, as sixels, or as coloured half blocks."""

import re
from base64 import b64encode
from functools import lru_cache
from io import BytesIO
from itertools import groupby

from PIL import Image
from rich.color import Color
from rich.segment import Segment
from rich.style import Style

_KITTY_CHUNK = 4096
_ROUGH_COLOURS = 24  # few, so that neighbouring cells share a style and are quick to paint
_RUN = re.compile(rb"(.)\1{3,}")


def kitty(image: Image.Image) -> str:
    """Draws at the cursor. The terminal is told to leave the cursor there, and not to reply."""
    png = BytesIO()
    image.save(png, "PNG", compress_level=1)
    data = b64encode(png.getvalue()).decode()
    return "".join(
        f"\x1b_G{'' if at else 'a=T,f=100,C=1,'}q=2,m={int(at + _KITTY_CHUNK < len(data))};"
        f"{data[at : at + _KITTY_CHUNK]}\x1b\\"
        for at in range(0, len(data), _KITTY_CHUNK)
    )


def sixel(image: Image.Image, colours: int) -> str:
    """Bands of six rows. Each colour in a band is a line of characters, with a bit for each row."""
    import numpy as np

    indexed = _with_palette(image, colours)
    pixels = np.asarray(indexed)
    palette = np.reshape(indexed.getpalette() or [], (-1, 3))
    percents = np.rint(palette[: int(pixels.max()) + 1] / 2.55).astype(int)
    registers = "".join(f"#{at};2;{r};{g};{b}" for at, (r, g, b) in enumerate(percents))
    columns, bands = np.arange(image.width), []
    for top in range(0, image.height, 6):
        band = pixels[top : top + 6]
        lines = np.full((len(percents), image.width), ord("?"), np.uint8)
        for bit, row in enumerate(band):
            lines[row, columns] += 1 << bit
        used = np.unique(band)
        bands.append(b"$".join(b"#%d%b" % (c, _packed(lines[c].tobytes())) for c in used))
    body = b"-".join(bands).decode()
    return f'\x1bP0;1q"1;1;{image.width};{image.height}{registers}{body}\x1b\\'


def _packed(line: bytes) -> bytes:
    return _RUN.sub(lambda run: b"!%d%b" % (len(run[0]), run[1]), line.rstrip(b"?"))


def half_blocks(image: Image.Image, columns: int, rows: int) -> list[list[Segment]]:
    """Two pixels to a cell."""
    small = image.resize((columns, 2 * rows), Image.Resampling.BOX)
    data = _with_palette(small, _ROUGH_COLOURS).convert("RGB").tobytes()
    pixels = [data[at : at + 3] for at in range(0, len(data), 3)]
    lines = [pixels[at : at + columns] for at in range(0, len(pixels), columns)]
    return [
        [
            Segment("▀" * len(list(run)), _cell_style(*pair))
            for pair, run in groupby(zip(upper, lower, strict=True))
        ]
        for upper, lower in zip(lines[::2], lines[1::2], strict=True)
    ]


@lru_cache(maxsize=_ROUGH_COLOURS**2)
def _cell_style(upper: bytes, lower: bytes) -> Style:
    return Style.from_color(Color.from_rgb(*upper), Color.from_rgb(*lower))


def _with_palette(image: Image.Image, colours: int) -> Image.Image:
    # Unlike the median cut, the octree keeps a colour that few pixels have, such as a thin line's.
    return image.quantize(colours, Image.Quantize.FASTOCTREE)
