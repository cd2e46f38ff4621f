import pytest

from leitlab.authoring.deck_examples import deck_examples
from leitlab.subjects import catalogue, open_example
from tests.tui.driving import at_home, studying, write_deck
from tests.tui.example.driving import after


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_home_leads_to_every_example_and_back(home, size):
    write_deck(
        home,
        "name: Mine\nexamples: {line: {title: My line, given: {a: [1, 2]}, say: Flat}}\ncards: []",
    )

    async def script(user):
        await after(user.pilot, "x")
        await user.app.workers.wait_for_complete()
        seen, listed = user.sees, [*catalogue(), *deck_examples(user.library.settings)]
        assert "↓ more" in seen or size != (80, 24)
        for _ in range(0, len(listed), 10):
            await after(user.pilot, *["down"] * 10)
            seen += user.sees
        assert "↑ more" in user.sees or size != (80, 24)
        assert {"Mine", "My line"} <= {listed_text for it in listed for listed_text in it[1:4]}
        for example in listed:
            assert example.title in seen
            assert example.subject in seen
        last = listed[-1]
        sentence = open_example(last.name, last.values, last.folder).scene.sentence[:40]
        assert (sentence in user.sees) == (size == (140, 40))
        await after(user.pilot, "enter")
        await after(user.pilot)
        assert sentence in user.sees
        assert "r reset" in user.sees
        await after(user.pilot, "q", "q")
        assert "x  examples" in user.sees

    at_home(script, size)


@pytest.mark.parametrize(("data", "opens"), [("cases.csv", True), ("../cases.csv", False)])
def test_a_card_reads_a_table_only_from_its_decks_folder(home, data, opens):
    for folder in (home, home / "decks"):
        (folder / "cases.csv").write_text("risk,ill\n0.1,0\n0.4,1\n0.3,0\n0.9,1\n")
    example = f"{{name: roc, data: {data}, target: ill, score: risk}}"
    write_deck(home, f"- question: Q\n  answer: A\n  example: {example}\n")

    async def script(user):
        await after(user.pilot, "x")
        await after(user.pilot)
        assert ("AUC 1.000" in user.sees) == opens
        assert ("cannot be shown" in user.sees) != opens

    studying(script)
