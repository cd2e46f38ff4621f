from tests.tui.driving import at_home, boxes, numbered, write_deck


def row(user, name):
    return next(line for line in user.lines[6:] if name in line)


def test_one_key_starts_studying_and_home_is_up_to_date_afterwards():
    async def script(user):
        assert "0 due, 20 new" in user.sees
        assert "Your own decks" in user.sees
        assert user.sees.index("Decision trees") < user.sees.index("Chance and spread"), "optional"
        await user.press("enter")
        assert "step 1 of" in user.sees
        await user.press("S", "space", "3", "q")
        assert "0 due, 19 new" in user.sees

    at_home(script)


def test_a_deck_is_crammed_without_moving_and_studied_alone(home):
    async def script(user):
        await user.click("Mine")
        await user.press("c", "space", "3", "enter")
        assert boxes(user) == [0]
        await user.click("Mine", times=2)
        await user.press("space", "3", "enter")
        assert boxes(user) == [2]
        assert row(user, "Mine").split()[-3:] == ["0", "0", "1"]

    write_deck(home, f"name: Mine\ncards:\n{numbered(1)}")
    at_home(script)


def test_a_deck_is_paused_and_its_suspended_cards_brought_back(home):
    async def script(user):
        await user.click("Mine")
        await user.press("right", "s", "q")
        assert "bring back 1 suspended" in user.sees
        await user.press("b", "p")
        assert "suspended" not in user.sees
        assert "paused" in row(user, "Mine")
        assert user.library.paused() == ["mine"]
        await user.press("p")
        assert user.library.paused() == []

    write_deck(home, f"name: Mine\ncards:\n{numbered(2)}")
    at_home(script)


def test_a_fault_is_noticed_opened_in_full_and_gone_once_fixed(home):
    async def script(user):
        assert "1 fault" in user.sees
        await user.press("enter", "S")
        assert "1 fault" in user.sees
        await user.press("f")
        assert "Did you mean 'tags'?" in " ".join(user.sees.split())
        write_deck(home, numbered(1))
        await user.press("escape", "escape")
        assert "1 fault" not in user.sees

    write_deck(home, numbered(1) + "  tgs: a\n")
    at_home(script)


def test_the_chosen_deck_stays_in_view_among_hundreds(home):
    async def script(user):
        assert "zz000" in user.sees and "zz199" not in user.sees
        assert user.app.focused.show_vertical_scrollbar
        await user.press(*["pagedown"] * 10)
        assert "▸ zz" in user.sees
        await user.pilot.resize_terminal(80, 24)
        await user.pilot.pause()
        assert "▸ zz" in user.sees
        assert "zz000" not in user.sees and "well known" in user.sees

    for number in range(200):
        write_deck(home, numbered(1), f"zz{number:03}")
    at_home(script, size=(140, 40))


def test_home_without_any_deck_says_so_and_ignores_the_deck_keys(monkeypatch):
    async def script(user):
        await user.press("down", "right", "c", "p", "b")
        assert "There are no decks yet." in user.sees

    monkeypatch.setattr("leitlab.library.library.find_sources", lambda *_: [])
    at_home(script)
