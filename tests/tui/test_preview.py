import pytest

from leitlab import bundled
from leitlab.tui.preview import PreviewScreen
from tests.tui.driving import drive, numbered
from tests.tui.example.driving import after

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


LESSON = """\
topics:
  - id: doubling
    title: Twice as much
    lesson:
      - say: First words.
        example: {name: formula, given: {x: {from: 0, to: 9}}, answer: 2 * x, x: 0}
      - say: Second words.
        goal: answer = 2
cards:
  - question: Two and two?
    choices: [Four, Five]
    answer: Four
    points: [It is even]
    why: {Five: One too many.}
  - question: Reach {aim}.
    example: {name: formula, given: {x: {from: 0, to: 9}}, answer: 2 * x, x: 0}
    given: {aim: [2]}
    goal: answer = aim
    why: Half of {aim} does it.
"""


async def settled(user):
    await user.pilot.pause()
    await user.app.workers.wait_for_complete()
    await user.pilot.pause()


def test_a_lesson_is_played_and_follows_saves_at_the_same_step(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_text(LESSON, "utf-8")

    async def script(user):
        preview = user.app.screen
        assert "Twice as much" in user.sees and "Goal: answer = 2" in user.sees
        await user.press("space", "space")
        for text, expected in [
            (LESSON.replace("Second words", "Better words"), "Better words"),
            (LESSON.replace("answer = 2", "answer = 99"), "cannot be reached"),
            ("", "no longer has this"),
            (LESSON, "Second words"),
        ]:
            path.write_text(text, "utf-8")
            preview.look_at_file()
            await settled(user)
            assert expected in user.sees and "step 2 of 2" in user.sees
        await user.press("right")
        await settled(user)
        assert "✓" in user.sees
        await user.press("space")
        await settled(user)
        assert "Two and two?" in user.sees

    previewing(script, path)


def test_points_and_every_reason_show_and_a_challenge_is_played(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_text(LESSON, "utf-8")

    async def script(user):
        await user.press("right")
        assert "One too many." not in user.sees
        await user.press("space")
        assert "One too many." in user.sees and "It is even" in user.sees
        await user.press("space", "x")
        await settled(user)
        assert "Reach 2." in user.sees and "Half of" not in user.sees
        await user.press("right")
        await settled(user)
        assert "Half of 2 does it." in user.sees

    previewing(script, path)


def test_in_a_pipe_lessons_reasons_and_solutions_are_printed(tmp_path, leitlab):
    (tmp_path / "deck.yaml").write_text(LESSON, "utf-8")
    printed = leitlab("preview", tmp_path / "deck.yaml").stdout
    for part in ("Step 2: Second words.", "One too many.", "It is even", "x=1", "Half of 2"):
        assert part in printed
    assert "{aim}" not in printed


def test_an_example_is_shown_as_it_is_written_and_follows_saves_while_it_is_played(tmp_path):
    path = tmp_path / "deck.yaml"
    text = "examples:\n  it:\n    given: {a: [1, 2, 3]}\n    say: Twice is {2 * a}.\n"
    path.write_text(text)

    async def script(user):
        preview = user.app.screen
        assert "Twice is 4." in user.sees
        path.write_text(text.replace("2 * a", "2 * b + a"))
        await reloaded(user)
        assert "Line 4" in user.sees and "Unknown name 'b'" in user.sees
        await user.press("x")
        path.write_text(text.replace("Twice is {2", "Thrice is {3"))
        preview.look_at_file()
        await user.app.workers.wait_for_complete()
        await after(user.pilot)
        await after(user.pilot, "right")
        assert "Thrice is 9." in user.sees

    previewing(script, path)
