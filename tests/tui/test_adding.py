from leitlab.cards.model import as_typed
from leitlab.cards.reader import read_deck
from leitlab.tui.draft import Draft
from tests.tui.driving import at_home, numbered, write_deck
from tests.tui.example.driving import after


def cards(home, name="mine"):
    return read_deck(home / "decks" / f"{name}.yaml").cards


async def open_form(user):
    await user.press("a")
    assert "Add a card" in user.sees


def test_a_first_card_makes_a_deck_and_the_form_goes_on_to_the_next(home):
    async def script(user):
        await open_form(user)
        await user.press(*"*q*: #?", "tab", *"no", "tab", "tab", *"a b", "tab", "tab", "space")
        assert "card 2 of 2" in user.sees
        await user.press("ctrl+s", *"x", "down", *"y", "ctrl+s")
        assert "4 cards added" in user.sees
        await user.press("escape")
        assert "My cards" in user.sees

    at_home(script)
    first, *others = cards(home, "my-cards")
    assert (first.question, first.answer, first.tags) == ("*q*: #?", "no", ("a", "b"))
    assert [card.question for card in others] == ["no", "x", "y"]


def test_the_form_reads_tags_and_gaps_as_a_deck_does():
    draft = Draft(question="{{c1,2::a}} b", tags="a; #b c")
    assert (draft.next_gap, draft.fields()["tags"]) == (3, ["a", "b c"])


def test_gaps_make_clozes_in_a_newly_named_deck_and_faults_show_in_place(home):
    async def script(user):
        await open_form(user)
        await user.press("up", "enter", *"Geo", "enter", *"in Peru", "ctrl+g")
        assert "in [...]" in user.sees
        await user.press("backspace", "ctrl+s")
        assert "Not saved" in user.sees and "once the fault is fixed" in user.sees
        await user.press("}", "tab", "z")
        assert "The gaps are the answers" in user.sees
        await user.press("backspace", "ctrl+s")

    at_home(script)
    assert [(card.question, card.answer) for card in cards(home, "geo")] == [("in [...]", "Peru")]


def test_an_example_is_found_set_and_kept(home):
    async def script(user):
        await open_form(user)
        await user.press("q", "tab", "a")
        await user.click("None")
        await user.press(*"confusion", "enter")
        await user.app.workers.wait_for_complete()
        await user.press("right")
        await user.app.workers.wait_for_complete()
        moved.update(user.app.screen.play.values)
        await user.press("enter")
        assert "confusion-matrix" in user.sees
        await user.press("ctrl+s")

    moved = {}
    at_home(script)
    assert moved and cards(home, "my-cards")[0].example == {"name": "confusion-matrix", **moved}


def test_no_text_is_lost_by_escape_quitting_or_a_refused_save(home):
    write_deck(home, "- question: q\n  answer: a\n" + numbered(1))

    async def leaves(user):
        await open_form(user)
        await user.press("q", "ctrl+s")
        assert "Type an answer" in user.sees
        await user.press(*"kept", "ctrl+s")
        assert "already has" in user.messages[0]
        await user.press("escape")
        assert "Esc again" in user.sees
        await user.press("!", "ctrl+q")

    async def returns(user):
        await open_form(user)
        assert "kept!" in user.sees
        await user.press("2", "ctrl+s")

    at_home(leaves)
    at_home(returns)
    assert [(card.question, card.answer) for card in cards(home)[2:]] == [("q2", "kept!")]


def test_a_deck_with_topics_offers_them_and_the_topic_stays_for_the_next_card(home):
    topics = "topics:\n- {id: a, title: Adding}\n- {id: t, title: Taking away}\n"
    (home / "decks/mine.yaml").write_text(f"{topics}cards:\n- {{question: Q, answer: A}}", "utf-8")

    async def script(user):
        await open_form(user)
        await user.press("up", "enter", *"tak", "enter")
        assert "Taking away" in user.sees
        await user.press("x", "tab", "y", "ctrl+s", "z", "tab", "y", "ctrl+s")
        await user.press("up", "up", "enter", *"Other", "enter")
        assert "Topic" not in user.sees
        await user.press("w", "tab", "y", "ctrl+s")

    at_home(script)
    assert [card.topic for card in cards(home)] == ["", "t", "t"]
    assert [card.topic for card in cards(home, "other")] == [""]


def test_the_decks_own_example_is_offered_and_written_by_its_name_alone(home):
    write_deck(home, "examples:\n  zigzag: {given: {a: [1, 2, 3]}, say: 'At {a}.'}\ncards:\n")

    async def script(user):
        await open_form(user)
        await user.press("q", "tab", "a")
        await user.click("None")
        await user.press(*"zigzag", "enter")
        await after(user.pilot)
        await after(user.pilot, "right")
        assert "At 3." in user.sees
        await user.press("enter", "ctrl+s")

    at_home(script)
    assert as_typed(cards(home)[0].example) == {"name": "zigzag", "a": "3"}
    assert "declaration" not in (home / "decks" / "mine.yaml").read_text()
