"""Image occlusion notes made by Anki's own library, judged by the pixels of their cards."""

import re
from base64 import b64decode
from contextlib import closing
from io import BytesIO
from zipfile import ZipFile

import pytest
from anki.collection import Collection, ImportAnkiPackageOptions, ImportAnkiPackageRequest
from PIL import Image

from leitlab.cards.media import media_in_text
from leitlab.exchange.file_names import media_link
from leitlab.render.masks import masked
from leitlab.study.media import MediaOpener
from tests.exchange.anki.packages import export
from tests.exchange.imported import bring, everything, items

BLUE, ASKED, OTHER, WHITE = (0, 80, 200), (255, 142, 142), (255, 235, 162), (255, 255, 255)
RECT = "rect:left=.1:top=.1:width=.2:height=.2"
ELLIPSE = "ellipse:left=.6:top=.1:rx=.1:ry=.1"
MOVED_TRIANGLE = "polygon:left=.1:top=.6:points=.5,.5 .8,.5 .5,.8"
SECOND_OF_GROUP = "rect:left=.6:top=.6:width=.2:height=.2"
INSIDE = (0.2, 0.2), (0.7, 0.2), (0.15, 0.65), (0.7, 0.7)


def gaps(*shapes, hide_all=True):
    return "".join(f"{{{{c{n}::image-occlusion:{s}{':oi=1' * hide_all}}}}}<br>" for n, s in shapes)


FOUR = (1, RECT), (2, ELLIPSE), (3, MOVED_TRIANGLE), (3, SECOND_OF_GROUP)


@pytest.fixture
def col(tmp_path):
    with closing(Collection(str(tmp_path / "collection.anki2"))) as collection:
        collection.add_image_occlusion_notetype()
        yield collection


@pytest.fixture
def occlude(col, tmp_path):
    def add(occlusions, header="", extra=""):
        picture = tmp_path / "the heart.png"
        Image.new("RGB", (400, 200), BLUE).save(picture)
        kind = col.models.by_name("Image Occlusion")["id"]
        col.add_image_occlusion_note(kind, str(picture), occlusions, header, extra, ["body"])
        return col.get_note(max(col.find_notes("")))

    return add


@pytest.fixture
def imported(col, world, tmp_path):
    return lambda version=3: bring(world, export(col, tmp_path / "deck.apkg", version))


def colours(world, text, places=INSIDE):
    [media] = media_in_text(text)
    picture = masked(world.home / "decks", media)
    pixels = [picture.getpixel((x * picture.width, y * picture.height)) for x, y in places]
    return [pytest.approx(pixel, abs=20) for pixel in pixels]


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(("hide_all", "rest"), [(True, OTHER), (False, BLUE)])
def test_each_mask_or_group_is_a_card(world, occlude, imported, version, hide_all, rest):
    occlude(gaps(*FOUR, hide_all=hide_all))
    assert not imported(version).left_out
    for item, own in zip(items(world), [{0}, {1}, {2, 3}], strict=True):
        for text, colour in (item.card.question, ASKED), (item.card.answer, BLUE):
            assert [colour if at in own else rest for at in range(4)] == colours(world, text)
        corners_outside = (0.61, 0.11), (0.35, 0.85)
        assert colours(world, item.card.question, corners_outside) == [BLUE, BLUE]


def test_a_mask_turns_about_its_corner_and_text_is_written(world, occlude, imported):
    turned = "rect:left=.5:top=.1:width=.2:height=.1:angle=2500"
    occlude(gaps((1, turned), (0, r"text:left=.1:top=.7:text=\:     心:scale=1:fs=.1")))
    imported()
    [item] = items(world)
    places = (0.475, 0.4), (0.6, 0.15), (0.14, 0.75)
    assert colours(world, item.card.question, places) == [ASKED, BLUE, WHITE]
    assert item.card.question.startswith(": 心")  # which the font cannot draw


def test_the_header_the_extra_and_the_comments_are_kept(col, world, occlude, imported):
    note = occlude(gaps((1, RECT)), "The <b>heart</b>", "It pumps.")
    note["Comments"] = "From a lecture"
    col.update_note(note)
    imported()
    card = items(world)[0].card
    assert card.question.startswith("The **heart**\n\n![")
    assert card.answer.endswith("\n\nIt pumps.")
    assert (card.details, card.tags) == ("**Comments:** From a lecture", ("body",))


def test_history_stays_with_a_mask_that_is_moved(col, world, occlude, imported):
    note = occlude(gaps((1, RECT), (2, ELLIPSE)))
    card = note.cards()[1]
    card.start_timer()
    col.sched.answerCard(card, 4)
    imported()
    assert [item.standing.reviews for item in items(world)] == [0, 1]
    before = everything(world)
    imported()
    assert everything(world) == before
    note["Occlusion"] = gaps((1, RECT), (2, SECOND_OF_GROUP))
    col.update_note(note)
    imported()
    assert [item.standing.reviews for item in items(world)] == [0, 1]
    assert colours(world, items(world)[1].card.question) == [OTHER, BLUE, BLUE, ASKED]
    assert len(list((world.home / "decks/media").iterdir())) == 1


def test_exporting_back_doubles_nothing(col, world, occlude, imported, leitlab, tmp_path):
    note = occlude(gaps(*FOUR))
    imported()
    back = tmp_path / "back.apkg"
    assert leitlab("export", items(world)[0].deck_id, back).exit_code == 0
    options = ImportAnkiPackageOptions(with_scheduling=True)
    col.import_anki_package(ImportAnkiPackageRequest(package_path=str(back), options=options))
    assert (col.note_count(), col.card_count()) == (1, 3)
    assert col.get_note(note.id).fields == note.fields
    bring(world, back)
    imported()
    assert len(items(world)) == 3


def is_masked(file):
    with Image.open(file) as picture:
        return picture.getpixel((80, 40)) == pytest.approx(ASKED, abs=20)


def test_other_programs_get_the_picture_with_its_masks(
    world, occlude, imported, leitlab, tmp_path, monkeypatch
):
    occlude(gaps((1, RECT)))
    imported()
    [item], opened = items(world), []
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", opened.append)
    MediaOpener().open_next(media_in_text(item.card.question), world.home / "decks")
    assert is_masked(*opened)
    for sheet in tmp_path / "out.md", tmp_path / "out.html":
        leitlab("export", item.deck_id, sheet)
        found = re.findall(r"webp;base64,([\w+/=]+)", sheet.read_text("utf-8"))
        assert [is_masked(BytesIO(b64decode(data))) for data in found] == [True, False]
    leitlab("export", item.deck_id, tmp_path / "out.apkg")
    with ZipFile(tmp_path / "out.apkg") as package:
        assert {is_masked(package.open(member)) for member in "01"} == {True, False}


def test_masks_follow_a_picture_whose_name_is_taken(col, world, occlude, imported):
    occlude(gaps((1, RECT)))
    taken = world.home / "decks" / media_link("the heart.png")
    taken.parent.mkdir(parents=True)
    Image.new("RGB", (400, 200), WHITE).save(taken)
    imported()
    assert colours(world, items(world)[0].card.question) == [ASKED, BLUE, BLUE, BLUE]


@pytest.mark.parametrize(
    "shape", ["rect:left=nan:width=.1:height=.1", "rect:left=.1", "polygon:points=.1", "star:a=1"]
)
def test_a_card_whose_mask_would_hide_nothing_is_named(world, occlude, imported, shape):
    occlude(gaps((1, RECT), (2, shape), hide_all=False), "Heart")
    assert imported().left_out == {"image occlusion with a damaged mask": ["Heart (card 2)"]}
    assert len(items(world)) == 1
