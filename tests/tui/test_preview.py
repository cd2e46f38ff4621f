import pytest

from leitlab import bundled
from leitlab.tui.preview import PreviewScreen
from tests.tui.driving import drive, numbered

MARKED = """\
- question: Pick one
  choices: [left, right]
  answer: left
- question: Sums
  problem: precision
"""


def previewing(script, path):
    async def once_read(user):
        await reloaded(user)
        await script(user)
        assert not user.library.store.value("SELECT count(*) FROM events")

    drive(once_read, lambda library, *_: PreviewScreen(path, library), (80, 24))


async def reloaded(user):
    user.app.screen.look_at_file()
    await user.app.workers.wait_for_complete()
    await user.pilot.pause()


def test_a_save_is_followed_and_the_place_outlives_faults_and_an_empty_file(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_text(numbered(4))

    async def script(user):
        await user.press("right", "right", "space")
        for text, expected in [
            (MARKED + numbered(4).replace("Question 2", "Changed"), "Changed?"),
            (numbered(4).replace("answer: Reply 2", "anser: Reply 2"), "▶    6 │   anser"),
            ("", "no cards yet"),
            (numbered(4), "Reply 2."),
        ]:
            path.write_text(text)
            await reloaded(user)
            assert expected in user.sees

    previewing(script, path)


def test_marked_cards_examples_and_a_sound_cards_fault_are_shown(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_text(MARKED + "- question: See ![it](gone.png)\n  answer: a\n")

    async def script(user):
        assert "right" in user.sees and "The answer is" not in user.sees
        await user.press("space")
        assert "The answer is: left" in user.sees
        await user.press("space", "x")
        assert "reset" in user.sees
        await user.press("escape", "f")
        assert "[picture: it]" in user.sees and "! Line 6" in user.sees

    previewing(script, path)


def test_in_a_pipe_it_prints_and_does_not_remember_the_path(tmp_path, leitlab):
    path = tmp_path / "elsewhere.yaml"
    path.write_text(MARKED + "- question: Alone\n")
    result = leitlab("preview", path)
    assert "Answer: left" in result.stdout and "Step 1" in result.stdout
    assert result.exit_code == 1 and "elsewhere.yaml:6" in result.stderr
    assert leitlab("preview", "elsewhere").stderr.startswith("Error: There is no deck")


@pytest.mark.parametrize("is_bundled", [False, True])
def test_e_edits_the_card_in_view_but_never_a_bundled_file(
    tmp_path, home, monkeypatch, set_editor, is_bundled
):
    path = tmp_path / "shipped" / "deck.yaml"
    monkeypatch.setattr(bundled, "DECKS", path.parent if is_bundled else tmp_path / "none")
    path.parent.mkdir()
    path.write_text(numbered(3))
    set_editor("deck.write_text('- {question: At %s, answer: a}' % words[0])")

    async def script(user):
        await user.press("right", "e")
        await reloaded(user)
        assert "At +3" in user.sees

    previewing(script, path)
    assert (path.read_text() == numbered(3)) is is_bundled
    assert (home / "decks" / "deck.yaml").exists() is is_bundled
