import random
import re
from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from leitlab.errors import LeitlabError
from leitlab.render.graphics import kitty, sixel
from leitlab.render.picture import decode


def saved(image, kind="PNG", **options):
    file = BytesIO()
    image.save(file, kind, **options)
    return file


def speckled(width, height):
    colours = random.Random(0).choices(
        [b"\xff\0\0", b"\0\0\xff", b"\xff\xff\xff"], k=width * height
    )
    image = Image.frombytes("RGB", (width, height), b"".join(colours))
    image.paste("black", (3, 0, 20, height))
    return image


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "AVIF"])
def test_each_kind_is_read_whatever_its_name(kind):
    image = decode(saved(Image.new("RGB", (30, 20), "red"), kind), "a.png")
    assert (image.size, image.getpixel((5, 5))) == ((30, 20), pytest.approx((255, 0, 0), abs=5))


def test_a_photograph_is_turned_upright():
    lying, exif = Image.new("RGB", (40, 20)), Image.Exif()
    lying.paste("white", (0, 0, 20, 20))
    exif[274] = 6  # its left side is the top
    image = decode(saved(lying, "JPEG", exif=exif), "a.jpg").convert("L")
    assert image.size == (20, 40)
    assert image.getpixel((10, 5)) > 200 > image.getpixel((10, 35))


@pytest.mark.parametrize(("ink", "fill"), [("black", None), ("white", None), ("black", "white")])
def test_ink_stands_out_from_what_was_transparent(ink, fill):
    drawing = Image.new("RGBA", (50, 50))
    ImageDraw.Draw(drawing).rectangle((10, 10, 40, 40), fill, ink, 2)
    image = decode(saved(drawing), "a.png").convert("L")
    assert abs(image.getpixel((10, 10)) - image.getpixel((0, 0))) > 200


def test_a_long_thin_rule_is_still_a_picture():
    assert decode(saved(Image.new("RGBA", (5000, 1))), "a.png").size == (1600, 1)


def test_sixteen_bits_of_grey_are_not_all_white():
    assert decode(saved(Image.new("I;16", (4, 4), 128 * 257)), "a.png").getpixel((0, 0))[0] == 128


@pytest.mark.parametrize(
    ("make", "name", "cause"),
    [
        (lambda: saved(Image.new("1", (8000, 8000))), "a.png", "over 50 million pixels"),
        (lambda: BytesIO(bytes(50_000_001)), "a.png", "over 50 MB"),
        (lambda: BytesIO(saved(speckled(50, 50)).getvalue()[:200]), "a.png", "damaged"),
        (lambda: saved(speckled(50, 50), "EPS"), "a.png", "not what its name says"),
        (lambda: BytesIO(b"<svg/>"), "a.svg", "Save it as PNG"),
    ],
)
def test_what_cannot_be_shown_says_why(make, name, cause):
    with pytest.raises(LeitlabError, match=f"'{name}'.*{cause}"):
        decode(make(), name)


def test_sixels_read_back_as_the_picture():
    image = speckled(31, 14)
    body = re.fullmatch(r'\x1bP0;1q"1;1;31;14(.*)\x1b\\', sixel(image, 16))[1]
    palette, drawn, x, top = {}, Image.new("RGB", image.size, "green"), 0, 0
    for register, rgb, count, sign in re.findall(r"#(\d+)(?:;2;([\d;]+))?|(?:!(\d+))?(.)", body):
        if register:
            if rgb:
                palette[register] = tuple(round(2.55 * int(part)) for part in rgb.split(";"))
            colour = palette[register]
        elif sign in "$-":
            x, top = 0, top + 6 * (sign == "-")
        else:
            start, x = x, x + int(count or 1)
            for column in range(start, x):
                for bit in (bit for bit in range(6) if ord(sign) - 63 >> bit & 1):
                    drawn.putpixel((column, top + bit), colour)
    assert drawn.tobytes() == image.tobytes()


def test_kittys_chunks_join_to_the_picture():
    image = speckled(200, 100)
    more, chunks = zip(*re.findall(r"m=(\d);(.*?)\x1b\\", kitty(image)), strict=True)
    assert re.fullmatch("1+0", "".join(more)) and max(map(len, chunks)) == 4096
    assert Image.open(BytesIO(b64decode("".join(chunks)))).tobytes() == image.tobytes()
