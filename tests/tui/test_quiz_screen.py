from tests.tui.driving import at_home, boxes, numbered, quizzing, write_deck

DECK = """\
- {question: Say yes, answer: 'yes', accept: [], tags: [words]}
- {question: A plain one, answer: Plain reply, tags: [words]}
- question: Halve {n}.
  tags: ['[b]sums']
  problem: {given: {n: {from: 10, to: 90, step: 2}}, answer: n / 2, steps: ['Half is {answer}.']}
"""


async def miss_only_the_sum(user):
    for _ in range(3):
        if "A plain one" in user.sees:
            await user.press("space", "3")
        else:
            await user.press(*("yes" if "Say yes" in user.sees else "1"), "enter", "enter")


def test_a_quiz_ends_on_its_score_and_working_and_retries_the_misses(home):
    async def script(user):
        await miss_only_the_sum(user)
        await user.press("enter")
        for text in ("Score: 2 of 3", "[b]sums   0 of 1", "words     2 of 2", "Half is"):
            assert text in user.sees
        await user.press("r")
        assert "practice · 0 done · 1 left" in user.sees
        await user.press(*f"{user.problem.answer:g}", "enter", "enter")
        assert "Practice: 1 of 1" in user.sees
        assert "retry" not in user.sees
        assert boxes(user) == [0, 0, 0]
        await user.press("q")
        assert user.app.return_code == 0

    write_deck(home, DECK)
    quizzing(script, 3)


def test_the_worksheet_is_saved_once_and_the_next_quiz_shows_this_score(home):
    async def first(user):
        await miss_only_the_sum(user)
        await user.press("w", "w")
        await user.app.workers.wait_for_complete()
        page, text = sorted((home / "worksheets").iterdir())
        assert (page.suffix, text.suffix) == (".html", ".md")
        assert "Worksheet saved" in user.sees
        for saved in page.read_text("utf-8"), text.read_text("utf-8"):
            assert all(words in saved for words in ("Say yes", "Plain reply", "Half is"))

    async def second(user):
        await miss_only_the_sum(user)
        assert "Earlier quizzes" in user.sees

    write_deck(home, DECK)
    quizzing(first, 3)
    quizzing(second, 3)


def test_a_worksheet_that_cannot_be_saved_is_said_and_undo_goes_back_to_the_quiz(home):
    async def script(user):
        await user.press("space", "1", "w")
        assert "cannot be written" in user.messages[0]
        await user.press("u")
        assert "quiz · 0 done" in user.sees

    (home / "worksheets").touch()
    write_deck(home, numbered(1))
    quizzing(script, 1)


def test_home_starts_a_quiz_and_comes_back(world):
    async def script(user):
        await user.press("t")
        assert "quiz · 0 done · 2 left" in user.sees
        await user.press("q")
        assert "add a card" in user.sees

    world.write("mine", numbered(2))
    at_home(script)
