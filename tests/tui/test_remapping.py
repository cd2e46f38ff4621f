from leitlab.tui.add import AddScreen
from leitlab.tui.keys import shortcuts
from tests.tui.driving import at_home, boxes, drive, numbered, studying, write_deck

TYPED = "- question: Capital of Peru?\n  answer: Lima\n  accept: [Lima city]\n"


def remap(home, *lines):
    (home / "config.yaml").write_text("keys:\n" + "".join(f"  {line}\n" for line in lines))


def test_a_remapped_key_works_and_is_shown_and_the_old_one_is_gone(home):
    write_deck(home, numbered(3))
    remap(home, "study.space: .", "study.easy: y", "study.undo: z", "scroll.down: F6")

    async def script(user):
        await user.press("space")
        assert " .  show the answer" in user.sees
        assert "z undo" in user.lines[-1]
        await user.press(".", "4")
        assert " y  easy" in user.sees
        assert " 3 .  got it" in user.sees
        await user.press("y")
        assert boxes(user) == [3, 0, 0]
        offered = {c.title: c.help for c in user.app.get_system_commands(user.app.screen)}
        assert offered["Undo"] == "z"
        assert "F6" in [shortcut.keys for shortcut in shortcuts(user.app.screen)]

    studying(script)


def test_a_key_taken_from_other_actions_does_only_what_the_user_chose(home):
    write_deck(home, numbered(3))
    remap(home, "study.easy: [d, 3, s]")

    async def script(user):
        await user.press("space", "3")
        assert boxes(user) == [3, 0, 0]
        await user.press("?")
        assert "Grade: easy" in user.sees
        assert "Grade: got it" not in user.sees

    studying(script)


def test_a_held_remapped_key_never_grades(home):
    write_deck(home, numbered(3))
    remap(home, "study.space: g")

    async def script(user):
        await user.space_after(5, 0.5, *[0.03] * 8, key="g")
        assert "Reply 0." in user.sees
        assert boxes(user) == [0, 0, 0]

    studying(script)


def test_letters_stay_text_in_an_answer_and_a_ctrl_key_is_taken_from_the_field(home):
    write_deck(home, TYPED)
    remap(home, "app.quit: [_, Ctrl+Q]", "marked.give-up: [-, Ctrl+E]", "study.undo: z")

    async def script(user):
        assert "^E give up" in user.lines[-1]
        assert "undo" not in user.lines[-1]
        await user.press("_", "-", "z")
        assert "_-z" in user.sees
        await user.press("ctrl+e")
        assert user.app.screen.session.attempt.mark

    studying(script)


def test_signs_stay_text_in_the_form(home):
    remap(home, "add.save: [/, F5]", "add.gap: F6")

    async def script(user):
        assert "F6 hides a word" in user.sees
        assert "F5 save" in user.lines[-1]
        await user.press("a", "/", "tab", "b")
        assert user.app.screen.draft.question == "a/"
        await user.press("f5")
        assert "Saved." in user.sees

    drive(script, AddScreen, (80, 24))


def test_help_names_the_remapped_key(home):
    remap(home, "home.add: F7", "page.help: F8")

    async def script(user):
        await user.press("f8")
        assert "Press F7 to add" in " ".join(user.sees.split())

    at_home(script)
