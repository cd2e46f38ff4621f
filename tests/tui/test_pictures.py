"""Pictures on the real screens, and what is said to a terminal that can draw them."""

import re
from types import SimpleNamespace

import pytest
from PIL import Image
from textual._xterm_parser import XTermParser

from leitlab.tui.preview import PreviewScreen
from leitlab.tui.terminal import Graphics, understand
from tests.tui.driving import at_home, drive, studying, write_deck

CURSOR = "\x1b[1;1R"
# As kitty 0.26 and xterm 379 reply, the second with a cell's size added.
KITTY = "\x1b_Gi=31;OK\x1b\\\x1b[6;19;8t\x1b[?62;c"
XTERM = "\x1b[6;17;8t\x1b[?1;0;1024S\x1b[?2;0;640;408S\x1b[?63;1;2;4;6;9;15;16;22;28c"
ONLY_A_PICTURE = "- {question: What is it?, answer: '![](red.png)'}\n- {question: Next, answer: a}"


@pytest.fixture(autouse=True)
def pictures(home, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("TMUX", raising=False)
    for colour in ("red", "blue"):
        Image.new("RGB", (600, 600), colour).save(home / "decks" / f"{colour}.png")


async def settled(user):
    for _ in range(3):
        await user.app.workers.wait_for_complete()
        await user.pilot.pause()


def rows_of(user, rgb):
    near = pytest.approx(rgb, abs=25)  # half blocks have few colours
    return [
        y
        for y, strip in enumerate(user.app.screen._compositor.render_strips())
        if any("▀" in text and tuple(style.color.triplet) == near for text, style, _ in strip)
    ]


def red(user):
    return rows_of(user, (255, 0, 0))


def listen(user):
    written = []
    user.app._terminal = SimpleNamespace(write=written.append)
    return written


async def reply(user, text):
    for event in XTermParser().feed(text):
        user.app.post_message(event)
    await settled(user)


@pytest.mark.parametrize(("size", "least"), [((80, 24), 10), ((140, 40), 20)])
def test_an_answer_that_is_only_a_picture_fills_the_card(home, size, least):
    write_deck(home, ONLY_A_PICTURE)

    async def script(user):
        assert user.app._painter is None
        await user.press("space")
        await settled(user)
        assert len(red(user)) >= least
        assert "What is it?" in user.sees and "more" not in user.sees
        assert "[picture" not in user.sees
        await user.press("3")
        assert not red(user)

    studying(script, size=size)


@pytest.mark.parametrize("size", [(80, 24), (140, 40), (140, 41)])
def test_the_questions_picture_gives_way_to_the_answers(home, size):
    write_deck(home, "- {question: '![q](blue.png)', answer: '![](red.png)'}")

    async def script(user):
        await settled(user)
        assert rows_of(user, (0, 0, 255)) and not red(user)
        await user.press("space")
        await settled(user)
        assert "[picture: q]" in user.sees and len(red(user)) >= 10

    studying(script, size=size)


@pytest.mark.parametrize(("size", "least"), [((80, 24), 11), ((140, 40), 22)])
def test_a_picture_that_is_uncovered_takes_the_place_of_the_masked_one(home, size, least):
    link = '![](red.png "masks: {} rect x=.1 y=.1 w=.2 h=.2")'.format
    write_deck(home, f"- {{question: 'A heart {link('ask')}', answer: '{link('show')}'}}")

    async def script(user):
        await user.press("space")
        await settled(user)
        assert len(red(user)) >= least and not rows_of(user, (255, 142, 142))
        assert "A heart" in user.sees and "[picture" not in user.sees
        assert "open the picture" in user.sees

    studying(script, size=size)


def test_a_click_on_a_choices_picture_picks_it(home):
    choices = "['![](red.png)', '![](blue.png)']"
    write_deck(home, f"- {{question: Red?, answer: '![](red.png)', choices: {choices}}}")

    async def script(user):
        await settled(user)
        user.stopwatch.now += 5
        await user.pilot.click(offset=(12, red(user)[2]))
        await settled(user)
        assert "✓" in user.sees and "✗" not in user.sees

    studying(script)


def test_the_field_for_an_answer_moves_down_under_the_picture(home):
    write_deck(home, "- {question: '![](red.png)', answer: a, accept: []}")

    async def script(user):
        await settled(user)
        assert user.app.focused.region.y > red(user)[-1] > 10

    studying(script)


def test_lessons_the_preview_and_the_browser_show_pictures(home):
    async def script(user):
        await settled(user)
        await settled(user)
        assert red(user)

    async def browse(user):
        await user.press("slash")
        await settled(user)
        await user.press(*"zebra")
        await script(user)

    write_deck(home, "- {question: 'zebra ![](red.png)', answer: a}")
    at_home(browse)
    drive(script, lambda library: PreviewScreen(home / "decks" / "mine.yaml", library), (80, 24))
    topics = "topics: [{id: t, title: T, lesson: [{say: 'Look. ![](red.png)'}]}]"
    write_deck(home, f"{topics}\ncards: [{{question: q, answer: a, topic: t}}]")

    async def learn(user):
        await script(user)
        assert "finish the lesson" in user.sees

    for size in (80, 24), (140, 40):
        studying(learn, size=size)


def test_a_picture_that_cannot_be_shown_has_a_label_and_a_message(home, leitlab):
    Image.new("RGB", (9, 9), "red").save(home / "out.png")
    (home / "decks" / "bad.png").write_text("no")
    (home / "decks" / "s.svg").write_text("<svg/>")
    links = "![a](bad.png) ![b](s.svg) ![c](none.png) ![d](../out.png)"
    write_deck(home, f"- {{question: '{links}', answer: a}}")
    causes = "is damaged", "cards cannot show", "not beside the deck", "outside the deck's"

    async def script(user):
        await settled(user)
        assert all(words in user.sees for words in ("[picture: a]", "[picture: d]", *causes))
        assert not red(user)

    studying(script)
    checked = leitlab("check", home / "decks" / "mine.yaml")
    assert checked.exit_code and all(cause in checked.output for cause in causes)
    write_deck(home, "- {question: '![a](bad.png) ![b](s.svg)', answer: a}")
    checked = leitlab("check", home / "decks" / "mine.yaml")
    assert (checked.exit_code, checked.stderr.count("mine.yaml:1: Note: The picture")) == (0, 2)


def test_masks_are_drawn_and_a_picture_with_a_faulty_one_is_not(home, leitlab):
    link = '![]({}.png "masks: ask rect x=0 y=0 w=1 h={}")'.format
    sides = link("blue", 0.5), link("red", "half")
    write_deck(home, f"- {{question: '{sides[0]}', answer: '{sides[1]}'}}")

    async def script(user):
        await settled(user)
        assert max(rows_of(user, (255, 142, 142))) < min(rows_of(user, (0, 0, 255)))
        await user.press("space")
        await settled(user)
        assert "Mask 1 of the picture" in user.sees and not red(user)

    studying(script)
    checked = leitlab("check", home / "decks" / "mine.yaml")
    assert checked.exit_code and "mine.yaml:1: Mask 1 of the picture 'red.png'" in checked.stdout


def test_replies_are_understood():
    assert understand(KITTY) == Graphics("kitty", (8, 19))
    assert understand(XTERM) == Graphics("sixel", (8, 17), 256, (640, 408))
    assert understand("\x1b[6;17;8t\x1b[?64;1;14;22c") == understand("") == Graphics()


@pytest.mark.parametrize("typed", ["3", f"{CURSOR}{KITTY}3{CURSOR}", f"{CURSOR}{XTERM}{CURSOR}3"])
def test_no_key_is_lost_and_no_reply_is_typed(home, typed):
    write_deck(home, ONLY_A_PICTURE)

    async def script(user):
        written = listen(user)
        await user.press("space")
        await settled(user)
        assert written[0].endswith("\x1b[6n")
        user.stopwatch.now += 5
        await reply(user, typed)
        assert "Next" in user.sees and "1 done" in user.sees and "show the answer" in user.sees

    studying(script)


def test_kittys_picture_goes_with_its_card_and_from_under_other_screens(home):
    write_deck(home, ONLY_A_PICTURE)

    async def script(user):
        written = listen(user)

        async def on_screen(*keys):
            await user.press(*keys)
            await settled(user)
            since_cleared = "".join(written).rpartition("a=d,d=A")[2]
            return re.findall(r"\[(\d+);(\d+)H\x1b_Ga=T", since_cleared)

        assert not await on_screen("space")
        place = [(str(red(user)[0] + 1), "3")]
        await reply(user, CURSOR + KITTY + CURSOR)
        assert await on_screen() == place and not red(user)
        assert not await on_screen("question_mark")
        assert await on_screen("escape") == place
        assert not await on_screen("3")

    studying(script)
