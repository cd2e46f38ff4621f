import pytest

from leitlab.cards.media import media_in_text
from leitlab.render.card_text import plain_text
from tests.tui.driving import at_home, studying, write_deck


@pytest.mark.parametrize(
    ("text", "shown", "paths"),
    [
        ("![a *map*](m/peru.PNG)", "[picture: a map]", ["m/peru.PNG"]),
        ("![](<m/a b.jpg>)", "[picture: a b.jpg]", ["m/a b.jpg"]),
        ("[hi](a%20(1).mp3) [v](é.mp4)", "[sound: hi] [video: v]", ["a (1).mp3", "é.mp4"]),
        ("`![a](b.png)` f[i](run.sh)", "![a](b.png) f[i](run.sh)", []),
        ("[a](https://example.org/b.png)", "a (https://example.org/b.png)", []),
    ],
)
def test_media_shows_as_a_label_and_all_else_as_it_was(text, shown, paths):
    assert plain_text(text) == shown
    assert [media.path for media in media_in_text(text)] == paths


def test_o_opens_only_safe_files_that_are_in_view_and_in_the_folder(home, monkeypatch):
    opened, folder = [], home / "decks"
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", lambda p: not opened.append(p.name))
    for name in ("q.png", "a.mp3", "run.sh", "s.svg", "../out.png"):
        (folder / name).touch()
    others = "![](../out.png) ![](s.svg) ![](none.png)"
    write_deck(home, f"- question: '![q](q.png)'\n  answer: '[a](a.mp3) {others}'\n")

    async def script(user):
        await user.press("o", "o")
        assert opened == ["q.png", "q.png"]
        await user.press("space", *"oooo")
        assert opened[2:] == ["a.mp3"]
        causes = ["outside", "script", "not beside"]
        assert all(c in said for c, said in zip(causes, user.messages[-3:], strict=True))

    studying(script)


def test_o_does_not_open_a_link_to_a_program(home, monkeypatch, symlink):
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", pytest.fail)
    (home / "decks" / "run.sh").touch()
    symlink(home / "decks" / "link.png", "run.sh")
    write_deck(home, "- {question: '![](link.png)', answer: a}")

    async def script(user):
        await user.press("o")
        assert "another kind" in user.messages[-1]

    studying(script)


def test_with_no_desktop_the_path_is_said(home, monkeypatch):
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", lambda path: False)
    (home / "decks" / "q.png").touch()
    write_deck(home, "- question: '![q](q.png)'\n  answer: a\n  accept: []\n")

    async def script(user):
        await user.press("ctrl+o")
        assert user.messages[0].endswith(str(home / "decks" / "q.png"))

    studying(script)


def test_the_browser_opens_the_chosen_cards_media(home, monkeypatch):
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", lambda path: True)
    (home / "decks" / "q.png").touch()
    write_deck(home, "- question: zebra\n  answer: '![q](q.png)'\n")

    async def script(user):
        await user.press("slash")
        await user.app.workers.wait_for_complete()
        await user.press(*"zebra", "enter", "o")
        assert user.messages == ["Opened q.png"]

    at_home(script)


def test_plain_mode_shows_the_label_and_opens_the_file(home, monkeypatch, leitlab):
    monkeypatch.setattr("leitlab.desktop.open_on_desktop", lambda path: True)
    (home / "decks" / "a.mp3").touch()
    write_deck(home, "- question: q\n  answer: '[say it](a.mp3)'\n")
    result = leitlab("study", "mine", input=":o\n\n:o\n")
    assert "[sound: say it]" in result.stdout
    assert "There is no picture or sound in view.\nOpened a.mp3" in result.stderr
