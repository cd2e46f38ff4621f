import pytest

from tests.tui.driving import boxes, numbered, quizzing, studying, write_deck

_REPLACE = """
text = deck.read_bytes().decode().replace("\\r", "")
for old, new in {}:
    text = text.replace(old, new)
deck.write_bytes(text.encode())
"""


@pytest.fixture
def editor(set_editor):
    """Makes the editor a program that makes the replacements last given."""
    return lambda *changes: set_editor(_REPLACE.format(changes))


def test_a_reworded_new_card_comes_back_at_its_stage_and_later_edited_cards_stay(home, editor):
    write_deck(home, numbered(4))

    async def script(user):
        await user.press("space", "3", "space")
        editor(
            ("Question 0?", "Question 0, fixed?"),
            ("- question: Question 1?", "# A note.\n- question: Quite another thing?"),
            ("Question 3?\n  answer: Reply 3.", "All new?\n  answer: Yes."),
        )
        await user.press("e")
        assert "Quite another thing?" in user.sees and "Reply 1." in user.sees
        assert "1 done · 3 left" in user.sees
        await user.press("u")
        assert "Question 0, fixed?" in user.sees
        await user.press(*["space", "3"] * 3)
        assert "All new?" in user.sees
        assert boxes(user) == [2, 2, 2, 0]

    studying(script)


def test_a_card_written_above_the_edited_one_does_not_take_its_place(home, editor):
    write_deck(home, numbered(2))

    async def script(user):
        editor(("- question: Question 0?", "- question: Added?\n  answer: A.\n- question: Mine?"))
        await user.press("e")
        assert "Mine?" in user.sees

    studying(script)


def test_deleting_the_card_goes_on_to_the_next_unrevealed(home, editor):
    write_deck(home, numbered(2))

    async def script(user):
        editor((numbered(1), ""))
        await user.press("space", "e")
        assert "Question 1?" in user.sees and "Reply" not in user.sees
        editor(("- question: Question 1?\n  answer: Reply 1.\n", ""))
        await user.press("e")
        assert "Nothing to study" in user.sees

    studying(script)


def test_a_broken_edit_is_shown_and_fixing_it_loses_no_card(home, editor):
    write_deck(home, numbered(3))

    async def script(user):
        editor(("question:", "qestion:"))
        await user.press("space", "e")
        assert "That edit left 3 faults" in user.sees and "Did you mean" in user.sees
        editor(("qestion: Question", "question: Fixed"))
        await user.press("e")
        assert "Fixed 0?" in user.sees and "Reply 0." in user.sees and "3 left" in user.sees

    studying(script)


def test_an_edit_that_names_no_real_example_is_said(home, editor):
    write_deck(home, numbered(1))

    async def script(user):
        editor(("Reply 0.", "Reply 0.\n  example: rok"))
        await user.press("e")
        assert "Did you mean 'roc'" in user.sees

    studying(script)


def test_a_fault_left_as_it_is_leaves_the_other_cards(home, editor):
    write_deck(home, numbered(2))

    async def script(user):
        editor(("answer: Reply 0.", "anser: Reply 0."))
        await user.press("e", "escape")
        assert "Question 1?" in user.sees and "1 fault" in user.sees

    studying(script)


def test_a_quiz_keeps_typed_text_and_marks_the_answer_by_the_fixed_card(home, editor):
    write_deck(home, "- question: The end node?\n  answer: leaf\n  accept: []\n")

    async def script(user):
        editor()
        await user.press(*"ti", "f2", "p", "enter")
        assert "Wrong" in user.sees
        editor(("[]", "[tip]"), ("The end node?", "What ends a branch?"))
        await user.press("e")
        assert "What ends a branch?" in user.sees and "Right" in user.sees

    quizzing(script, 1)


def test_a_missing_editor_is_said_and_the_card_stays(home, monkeypatch):
    write_deck(home, numbered(1))
    monkeypatch.setenv("VISUAL", "no-such-editor")

    async def script(user):
        await user.press("space", "e")
        assert "was not found" in user.messages[0] and "Reply 0." in user.sees

    studying(script)


def test_editing_a_bundled_card_makes_a_copy_and_keeps_the_progress(home, editor, monkeypatch):
    (shipped := home.parent / "shipped").mkdir()
    (shipped / "mine.yaml").write_text(numbered(2))
    monkeypatch.setattr("leitlab.bundled.DECKS", shipped)

    async def script(user):
        editor(("Question 1?", "My own?"))
        await user.press("space", "3", "e")
        assert "My own?" in user.sees and "your own copy" in user.messages[0]
        assert boxes(user) == [2, 0]

    studying(script)
    assert (shipped / "mine.yaml").read_text() == numbered(2)


def test_a_bundled_deck_is_copied_only_by_a_change_and_its_upgrade_is_said_once(
    home, set_editor, editor, monkeypatch
):
    (shipped := home.parent / "shipped").mkdir()
    (shipped / "mine.yaml").write_text(numbered(2))
    monkeypatch.setattr("leitlab.bundled.DECKS", shipped)
    said = []

    async def edit(user):
        set_editor()
        await user.press("space", "3", "e")
        assert (list((home / "decks").iterdir()), user.messages) == ([], [])
        assert "Question 1?" in user.sees and boxes(user) == [2, 0]
        editor(("Question 1?", "My own?"))
        await user.press("e")

    async def listen(user):
        said.append(["is newer than your copy" in message for message in user.messages])

    studying(edit)
    studying(listen)
    (shipped / "mine.yaml").write_text(numbered(3))
    studying(listen)
    studying(listen)
    assert said == [[], [True], []]


def test_a_fault_made_in_another_deck_does_not_move_the_editor_in_this_one(home, monkeypatch):
    write_deck(home, numbered(1))
    lines = []

    def edit(library, deck_id, line, run):
        lines.append(line)
        write_deck(home, numbered(9) + "- qestion: Lost?\n", "other")
        return home / "decks" / "mine.yaml"

    async def script(user):
        await user.press("e")
        assert "That edit left" in user.sees
        await user.press("e")
        assert lines == [1, 1]

    monkeypatch.setattr("leitlab.authoring.editing.edit_deck", edit)
    studying(script)
