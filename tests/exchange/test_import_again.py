import shutil
from pathlib import Path

import pytest

from leitlab.errors import LeitlabError
from tests.exchange.imported import bring_text, everything, items, sides

RELEASED = Path(__file__).parents[1] / "fixtures" / "version-1" / "import"
FIRST = "one,uno\ntwo,dos\nthree,tres\nfour,cuatro\n"


def edit(path, old, new):
    assert old in path.read_text("utf-8")
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def test_the_same_file_changes_nothing(world):
    bring_text(world, FIRST)
    before = everything(world)
    assert bring_text(world, FIRST).decks[0].unchanged == 4
    assert everything(world) == before


def test_updates_keep_the_users_comments_cards_edits_and_deletions(world):
    path = bring_text(world, FIRST).decks[0].path
    edit(path, "cards:\n", "cards:\n  - {question: mine, answer: mío}\n  # Numbers\n")
    edit(path, "dos", "my dos")
    edit(path, "tres", "my tres")
    edit(path, "  - question: four\n    answer: cuatro\n", "")
    for _ in range(2):
        deck = bring_text(world, "one,UNO\ntwo,DOS\nthree,tres\nfour,CUATRO\nfive,cinco\n").decks[0]
        assert (deck.conflicts, deck.deleted) == (["two"], ["four"])
        assert [a for _, a in sides(world)] == ["mío", "UNO", "my dos", "my tres", "cinco"]
    assert "# Numbers" in path.read_text("utf-8")


def test_a_second_row_that_asks_the_same_is_added_once(world):
    bring_text(world, "bank,banco\n")
    for text in ("bank,orilla\nbank,banco\n", "bank,banco\nbank,orilla\n", "bank,banco\n"):
        bring_text(world, text)
        assert sides(world) == [("bank", "banco"), ("bank", "orilla")]


def test_other_decks_are_neither_replaced_nor_shadowed(world, tmp_path):
    (tmp_path / "bundled").mkdir()
    (tmp_path / "bundled" / "words.yaml").write_text("- {question: one, answer: bundled}")
    world.write("words-2", "- {question: one, answer: mine}")
    for _ in range(2):
        assert bring_text(world, "one,uno\n").decks[0].id == "words-3"
    assert [answer for _, answer in sides(world)] == ["bundled", "mine", "uno"]


def test_a_renamed_deck_is_found_and_a_deleted_one_comes_back(world):
    path = bring_text(world, FIRST).decks[0].path
    moved = path.rename(path.with_stem("moved"))
    assert bring_text(world, FIRST).decks[0].path == moved
    moved.unlink()
    assert bring_text(world, FIRST).decks[0].added == 4


def test_a_note_with_an_id_stays_in_its_deck_when_the_source_moves_it(world):
    top = "#guid column:1\n#deck column:2\n"
    bring_text(world, f"{top}g,Old,one,uno\n")
    bring_text(world, f"{top}g,New,One,uno\n")
    (world.home / "decks" / ".imported.json").unlink()
    bring_text(world, f"{top}g,Old,One,uno\n")
    assert [(item.deck_id, item.card.question) for item in items(world)] == [("old", "One")]


def test_deck_names_cannot_leave_the_decks_folder(world):
    report = bring_text(world, FIRST, deck="../..::/etc::CON")
    assert report.decks[0].path == world.home / "decks" / "deck" / "etc" / "con-deck.yaml"


def test_a_failure_at_a_later_deck_takes_back_the_earlier_ones(world):
    top = "#deck column:1\n"
    path = bring_text(world, f"{top}B,one,uno\nC,two,dos\n").decks[1].path
    edit(path, "answer", "anser")
    before = everything(world)
    with pytest.raises(LeitlabError, match="anser"):
        bring_text(world, f"{top}A::New,x,y\nB,one,UNO\nC,two,DOS\n")
    assert everything(world) == before


def test_a_ledger_of_the_first_release_still_tells_whose_edit_is_whose(world):
    """The stored deck has an entry for every key that a card then had. It is never remade."""
    shutil.copytree(RELEASED / "decks", world.home / "decks", dirs_exist_ok=True)
    edit(world.home / "decks" / "words.yaml", "old mío", "my own")
    text = (RELEASED / "words.csv").read_text("utf-8").replace("old ", "new ")
    deck = bring_text(world, text).decks[0]
    assert (deck.updated, deck.conflicts) == (9, ["mine"])


def test_long_names_of_sub_decks_give_short_paths_and_keep_their_ids(world):
    top = "::".join(f"Level {n} of a course with a very long and careful name" for n in range(5))
    text = f"#deck column:1\n{top} one,one,uno\n{top} two,two,dos\n"
    first, second = bring_text(world, text).decks
    for deck in (first, second):
        assert len(str(deck.path.relative_to(world.home / "decks"))) <= 105
    assert first.id.endswith("/level-4-of-a-course-with-a-very-long-and-careful-name-one")
    assert [item.deck_id for item in items(world)] == [first.id, second.id]
    assert [deck.unchanged for deck in bring_text(world, text).decks] == [1, 1]


CAPITALS = "id,question,answer\n1,Capital of Chile?,Santiago\n2,Is it long?,yes\n"
OTHERS = "id,question,answer\n1,Capital of Peru?,Lima\n2,Is it wide?,yes\n"


@pytest.mark.parametrize("column", ["id", "guid"])
@pytest.mark.parametrize("name", ["b.csv", "elsewhere/a.csv"])
def test_another_file_with_the_same_ids_replaces_nothing(world, tmp_path, name, column):
    (tmp_path / "elsewhere").mkdir()
    bring_text(world, CAPITALS.replace("id", column, 1), "a.csv", "both")
    before = everything(world)
    with pytest.raises(LeitlabError, match=r"1 is 'Capital of Chile\?' there"):
        bring_text(world, OTHERS.replace("id", column, 1), name, "both")
    assert everything(world) == before
    bring_text(world, OTHERS.replace("id", column, 1), name, "other")
    assert len(items(world)) == 4


def test_one_shared_id_among_a_files_own_is_refused_too(world):
    bring_text(world, CAPITALS, "a.csv", "both")
    second = "id,question,answer\n3,three,tres\n4,four,cuatro\n"
    bring_text(world, second, "b.csv", "both")
    with pytest.raises(LeitlabError, match="other cards"):
        bring_text(world, f"{second}1,one,uno\n", "b.csv", "both")


def test_a_file_may_reword_its_own_notes_and_a_new_version_may_have_another_name(world):
    bring_text(world, CAPITALS, "a.csv", "both")
    reworded = CAPITALS.replace("Is it long?,yes", "How long is it?,4300 km")
    assert bring_text(world, reworded, "a.csv", "both").decks[0].updated == 1
    newer = reworded.replace("Capital", "The capital").replace("4300", "4270")
    assert bring_text(world, newer, "a (1).csv", "both").decks[0].updated == 2


@pytest.mark.parametrize("size", [1, 3, 9])
@pytest.mark.parametrize("column", ["id", "guid"])
def test_a_file_that_was_saved_over_with_other_cards_replaces_nothing(world, size, column):
    def numbered(word):
        rows = (f"card00{n},{word} {n}?,{n}\n" for n in range(size))
        return f"{column},question,answer\n" + "".join(rows)

    bring_text(world, numbered("Day"))
    with pytest.raises(LeitlabError, match="other cards"):
        bring_text(world, numbered("Month"))


def test_a_corrected_question_keeps_its_box_and_a_replaced_one_is_named(world):
    bring_text(world, f"{FIRST}hosre,caballo\n")
    world.study("words")
    deck = bring_text(world, f"{FIRST}horse,caballo\n".replace("two,dos", "pair,dos")).decks[0]
    assert (deck.updated, deck.added, deck.kept) == (1, 1, ["two"])
    boxes = {item.card.question: item.standing.box for item in items(world)}
    assert [question for question, box in boxes.items() if not box] == ["pair"]
    assert "hosre" not in boxes


def test_a_short_file_that_asks_one_question_again_is_no_new_version(world):
    bring_text(world, FIRST, "a.csv", "both")
    bring_text(world, "one,se\n", "b.csv", "both")
    assert {("one", "uno"), ("one", "se")} <= set(sides(world))


def test_a_cell_that_was_once_read_as_markdown_is_corrected_in_place(world, leitlab, tmp_path):
    (path := tmp_path / "words.csv").write_text('"*a* is\nwhat?",first\n', "utf-8")
    leitlab("import", path, "--markdown")
    world.study("words")
    (box,) = world.boxes("words").values()
    assert "1 updated" in leitlab("import", path).stdout
    assert "1 unchanged" in leitlab("import", path).stdout
    # The matching of edited cards must take added backslashes for no change of wording.
    assert world.boxes("words") == {"\\*a\\* is\\\nwhat?": box}


def test_another_files_answer_to_the_same_question_is_another_card(world):
    first, second = "bank,banco\none,uno\n", "bank,orilla\nriver,río\n"
    bring_text(world, first, "a.csv", "both")
    world.study("both")
    for text, name in [(second, "b.csv"), (first, "a.csv"), (second, "b.csv")]:
        assert not bring_text(world, text, name, "both").decks[0].deleted
        studied = [(item.card.answer, item.standing.box > 0) for item in items(world)]
        assert studied == [("banco", True), ("uno", True), ("orilla", False), ("río", False)]


def test_a_new_version_under_another_name_corrects_answers(world):
    bring_text(world, FIRST, "a.csv", "both")
    deck = bring_text(world, FIRST.replace("uno", "un"), "a (1).csv", "both").decks[0]
    assert (deck.added, deck.updated) == (0, 1)
