"""Tidying cards in the browser and decks on Home, and the form's other kinds of card."""

from threading import Event

from leitlab import bundled
from leitlab.authoring import rewrites
from leitlab.cards.reader import read_deck
from leitlab.tui import working
from leitlab.tui.add import AddScreen
from tests.tui.driving import at_home, numbered, write_deck
from tests.tui.example.driving import after
from tests.tui.test_browser import browse, studied


def listed(user):
    return [(item.deck_id, item.card.tags, item.standing.box) for item in user.library.cards()]


def test_cards_are_tagged_moved_and_deleted_and_each_is_undone(world, home):
    studied(home, numbered(3))
    before = (home / "decks/mine.yaml").read_bytes()

    async def script(user):
        await browse(user)
        await user.press("enter", "a", "t", *"x y", "enter", "t", "x", "enter", "a")
        assert listed(user) == [("mine", ("y",), 2)] * 3
        await user.press("m", *"New", "enter")
        assert listed(user)[-1] == ("new", ("y",), 2)
        await user.press("a", "d")
        assert "Delete 3 cards?" in user.sees
        await user.press("y")
        assert "No card matches" in user.sees
        await user.press(*"uuuu")
        assert "3 cards" in user.sees
        assert listed(user) == [("mine", (), 2)] * 3

    at_home(script)
    assert (home / "decks/mine.yaml").read_bytes() == before


def test_a_long_change_shows_progress_and_takes_no_keys(world, home, monkeypatch):
    write_deck(home, numbered(3))
    go_on, rewrite = Event(), rewrites.rewrite
    monkeypatch.setattr(working, "BRIEF", 0)
    monkeypatch.setattr(rewrites, "rewrite", lambda *given: go_on.wait(30) and rewrite(*given))

    async def until(user, text):
        for _ in range(500):
            if text in user.sees:
                return
            await user.pilot.pause(0.02)
        raise AssertionError(user.sees)

    async def script(user):
        await browse(user)
        await user.press("enter", "m", *"New", "enter")
        await until(user, "Changing mine.yaml")
        await user.press("d", "escape")
        go_on.set()
        await until(user, "Moved 1 card")
        assert [deck for deck, *_ in listed(user)] == ["mine", "mine", "new"]

    at_home(script)


def test_a_held_key_deletes_one_card_and_a_held_enter_only_picks(world, home):
    write_deck(home, numbered(5))

    async def script(user):
        await browse(user)
        await user.press("enter")
        await user.space_after(5, 0.5, 0.03, 0.03, key="d")
        assert len(listed(user)) == 4
        await user.press("t", "x")
        await user.space_after(5, 0.5, 0.03, 0.03, key="enter")
        assert "4 cards" in user.sees

    at_home(script)


def test_a_deck_is_removed_from_home_and_brought_back(world, home):
    studied(home, numbered(2))

    async def script(user):
        await user.press("D", "y")
        assert "There are no decks" in user.sees
        await user.press("u", "enter")
        assert listed(user) == [("mine", (), 2)] * 2

    at_home(script)


def test_home_says_how_an_optional_deck_is_chosen(world, home):
    write_deck(home, f"optional: true\ndescription: Odds.\ncards:\n{numbered(2)}")

    async def script(user):
        assert "joins your daily cards" in user.sees
        assert "Odds." in user.sees
        await user.press("right", "space", "3", "escape", "escape")
        assert user.library.unchosen() == set()

    at_home(script)


def test_the_form_makes_what_the_command_makes(world, home, leitlab):
    async def script(user):
        async def kind(name):
            await user.press("up", "up", "enter", *name, "enter")

        await user.press("a")
        await kind("choi")
        await user.press("q", "tab", "2", "ctrl+s")
        assert "at least one wrong choice" in user.sees
        await user.press("4", "shift+tab", "enter", "3", "ctrl+s")
        await kind("typed")
        await user.press("t", "tab", "a", "tab", "b", *["tab"] * 4, *"x^2", "ctrl+s")
        await kind("problem")
        await user.press(*"{a}?", "tab", *"2*b", "tab", *"a=1..9", "ctrl+s")
        assert "Not saved" in user.sees
        await user.click("2*b")
        await user.press("end", "backspace", "a", "ctrl+s")

    at_home(script)
    leitlab("add", "cli", "-qq", "-a2", "-a3", "--choice", 2, "--choice", 3, "--choice", 4)
    leitlab("add", "cli", "-qt", "-aa", "--typed", "--accept", "b", "--formula", "x^2")
    leitlab("add", "cli", "-q", "{a}?", "-a", "2*a", "--given", "a=1..9")
    form, command = (read_deck(home / f"decks/{name}.yaml").cards for name in ("my-cards", "cli"))
    assert [card.kind.name for card in form] == ["CHOICES", "TYPED", "OWN_PROBLEM"]
    assert list(form[0].right_choices) == ["2", "3"]
    assert [repr(card[3:]) for card in form] == [repr(card[3:]) for card in command]


def test_the_map_keeps_an_optional_decks_topics_off_the_core_path(world, home):
    deck = "topics: [{{id: {0}, title: {0}}}]\ncards: [{{topic: {0}, question: {0}, answer: a}}]\n"
    write_deck(home, "optional: true\n" + deck.format("Spare"), "a")
    write_deck(home, deck.format("Main"), "b")

    async def script(user):
        await user.press("m", "down")
        places = [user.sees.index(it) for it in ("core path", "Main", "Optional decks", "Spare")]
        assert places == sorted(places)
        assert "Its deck is optional" in user.sees

    at_home(script)


def test_the_form_offers_a_bundled_decks_own_example(world, home):
    bundled.DECKS.mkdir()
    example = "examples:\n  zigzag: {given: {a: [1, 2]}, say: 'At {a}.'}\n"
    (bundled.DECKS / "ml.yaml").write_text(f"{example}cards:\n{numbered(1)}")

    async def script(user):
        await user.app.push_screen(AddScreen(user.library, "ml"))
        await user.press("q", "tab", "a")
        await user.click("None")
        await user.press(*"zigzag", "enter")
        await after(user.pilot)
        await user.press("enter", "ctrl+s")

    at_home(script)
    assert read_deck(home / "decks/ml.yaml").cards[-1].example["name"] == "zigzag"
