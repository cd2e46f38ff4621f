from leitlab.errors import LeitlabError
from tests.tui.driving import boxes, numbered, studying, write_deck

RICH = """
- question: What is precision?
  answer: The dinosaurs among the toys.
  details: The share of predicted positives.
  code: precision_score(y, p)
  example: {name: confusion-matrix, focus: precision}
"""


def test_space_reveals_the_answer_and_what_each_grade_will_do(home):
    async def script(user):
        assert "Question 0?" in user.sees
        assert "Reply 0." not in user.sees
        await user.press("space")
        for text in ("Reply 0.", "new → box 2", "back in 2 days", "new → box 3", "again soon"):
            assert text in user.sees
        await user.press("space")
        assert "Question 1?" in user.sees
        assert "1 done · 1 left" in user.sees
        assert boxes(user) == [2, 0]

    write_deck(home, numbered(2))
    studying(script)


def test_grades_wait_for_the_answer_and_undo_goes_back_from_the_summary_to_the_start(home):
    async def script(user):
        await user.press("3")
        assert boxes(user) == [0, 0, 0]
        await user.press("space", "2", "s", "space", "4")
        assert boxes(user) == [1, 0, 3]
        assert "You studied 2 cards" in user.sees
        assert "Come back tomorrow" in user.sees
        for number in (2, 1, 0):
            await user.press("u")
            assert f"Question {number}?" in user.sees
        assert boxes(user) == [0, 0, 0]
        await user.press("u")
        assert user.messages == ["Nothing to undo."]

    write_deck(home, numbered(3))
    studying(script)


def test_details_come_on_a_key_and_the_example_returns_to_the_same_place(home):
    async def script(user):
        await user.press("space")
        assert "precision_score" not in user.sees
        await user.press("d")
        before = user.sees
        assert "predicted positives" in before
        assert "precision_score(y, p)" in before
        await user.press("x")
        assert type(user.app.screen).__name__ == "ExampleScreen"
        await user.press("escape")
        assert user.sees == before

    write_deck(home, RICH)
    studying(script)


def test_code_without_details_comes_with_the_answer(home):
    async def script(user):
        await user.press("space")
        assert "print(1)" in user.sees

    write_deck(home, "- {question: Q, answer: A, code: print(1)}")
    studying(script)


def test_a_cloze_is_filled_in_on_reveal(home):
    async def script(user):
        assert "binary" not in user.sees
        await user.press("space")
        assert "CART makes binary splits" in user.sees

    write_deck(home, "- cloze: CART makes {{c1::binary}} splits")
    studying(script)


def test_users_text_is_never_markup(home):
    async def script(user):
        await user.press("space")
        for text in ("[red]Deck[/b]", "x[i] and [/b]", "[@click=app.quit]中文"):
            assert text in user.sees

    cards = "[{question: 'x[i] and [/b]', answer: '[@click=app.quit]中文'}]"
    write_deck(home, f"name: '[red]Deck[/b]'\ncards: {cards}")
    studying(script)


def test_a_long_card_scrolls_and_says_so_until_the_window_is_large_enough(home):
    async def script(user):
        await user.press("space")
        assert "Line 0." in user.sees
        assert "↓ more" in user.sees
        await user.press("pagedown", "j", "down")
        assert "Line 11." in user.sees
        assert "↑ more" in user.sees
        assert "↓ more" not in user.sees
        await user.pilot.resize_terminal(140, 50)
        await user.pilot.pause()
        assert "Long?" in user.sees
        assert "Line 11." in user.sees
        assert " more" not in user.sees

    paragraphs = "".join(f"    Line {number}.\n\n" for number in range(12))
    write_deck(home, f"- question: Long?\n  answer: |\n{paragraphs}")
    studying(script)


def test_a_failed_write_is_said_and_the_card_stays(home):
    def full_disk(*_):
        raise LeitlabError("The disk [/b] is full.")

    async def script(user):
        user.library.answer = full_disk
        await user.press("space", "3")
        assert user.messages == ["The disk [/b] is full."]
        assert "Reply 0." in user.sees

    write_deck(home, numbered(2))
    studying(script)


def test_the_mouse_is_enough_to_study_ten_more_and_leave(home):
    async def script(user):
        await user.click("show the answer", times=2)
        assert boxes(user)[0] == 0
        await user.click("easy")
        assert boxes(user)[0] == 3
        await user.click("study 10 more")
        assert "1 done · 10 left" in user.sees
        await user.click("quit")
        assert user.app.return_code == 0

    (home / "config.yaml").write_text("new_per_day: 1")
    write_deck(home, numbered(15))
    studying(script)


def test_an_empty_session_opens_on_the_summary_and_one_key_leaves(home):
    async def script(user):
        assert "Nothing to study right now." in user.sees
        await user.press("q")
        assert user.app.return_code == 0

    (home / "config.yaml").write_text("new_per_day: 0")
    write_deck(home, numbered(1))
    studying(script)


def test_an_example_that_cannot_open_is_said_and_the_card_stays(home):
    async def script(user):
        await user.press("space", "x")
        assert "Did you mean 'roc'?" in user.sees
        await user.press("escape")
        assert "The reply." in user.sees

    write_deck(home, "- {question: Q, answer: The reply., example: {name: rocc}}")
    studying(script)


def test_a_tiny_window_still_works(home):
    async def script(user):
        await user.press("d", "down", "question_mark", "q", "3")
        assert boxes(user) == [2]

    write_deck(home, RICH)
    studying(script, size=(12, 5))


def test_on_a_tall_screen_the_grades_stay_near_a_short_card_and_make_way_for_a_long_one(home):
    def row(user, text):
        return next(y for y, line in enumerate(user.lines) if text in line)

    async def script(user):
        await user.press("space")
        assert row(user, "got it") < 20
        await user.click("got it")
        await user.press("space")
        assert row(user, "got it") == row(user, "Line 9.") + 2

    lines = "".join(f"    Line {number}.\n\n" for number in range(10))
    write_deck(home, f"{numbered(1)}- question: Long?\n  answer: |\n{lines}")
    studying(script, size=(140, 40))
