import pytest

from leitlab.subjects import catalogue, open_example
from tests.tui.driving import at_home, studying, write_deck
from tests.tui.example.driving import after


@pytest.mark.parametrize("size", [(80, 24), (140, 40)])
def test_home_leads_to_every_example_and_back(home, size):
    async def script(user):
        await after(user.pilot, "x")
        top = user.sees
        await after(user.pilot, "end")
        assert ("↓ more" in top) == ("↑ more" in user.sees) == (size == (80, 24))
        for example in catalogue():
            assert example.title in top + user.sees
            assert example.subject in top + user.sees
        sentence = open_example(catalogue()[-1].name, {}).scene.sentence[:40]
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
