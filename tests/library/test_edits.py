"""Progress follows a card through edits, and never goes to another card."""

import pytest

from leitlab.cards import reader
from leitlab.leitner import Grade
from leitlab.library import Wording, card_key


def card(question, answer, id=None):
    return f"- question: '{question}'\n  answer: '{answer}'\n" + (f"  id: {id}\n" if id else "")


FRANCE = card("What is the capital of France?", "Paris")
PERU = card("What is the capital of Peru?", "Lima")
LONG = "Of the toys that you pointed at, how many are dinosaurs"


def test_keys_never_change():
    assert card_key("a", "id:precision", "c1") == 2772841620848774992
    assert Wording("a", "precision", "c1", "Q", "A").key == 4336395978623526179


@pytest.mark.parametrize("rebuild", [False, True])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("What is teh capital of Italy?", "Rome"), ("What is the capital of Italy?", "Rome")),
        (("Waht is recal?", "The share fuond"), ("What is recall?", "The share found")),
        (("Capital of Italy", "Rome"), ("What is the capital of Italy?", "Rome")),
        (("Capital of Chile?", "Santiago"), ("Capital of **Chile**?", "Santiago")),
        (("Longest river?", "Nile", 1), ("Which river is longest?", "The Nile", 1)),
        (("recieve", "erhalten"), ("receive", "erhalten")),
        (("Is a wale a mammal?", "yes"), ("Is a whale a mammal?", "yes")),
        (("什么是精确绿的定义", "查准率"), ("什么是精确率的定义", "查准率")),
        (("Old words", "old", "x"), ("Quite new", "other", "x")),
        (("Same question", "old answer"), ("Same question", "another one")),
        (("An id is added", "to it"), ("An id is added", "to it", "x")),
        (("An id is renamed", "thus", "x"), ("An id is renamed", "thus", "y")),
    ],
)
def test_an_edited_card_keeps_its_progress(world, before, after, rebuild):
    world.write("a", card(*before) + FRANCE)
    world.study()
    if rebuild:
        world.rebuild()
    world.write("a", PERU + FRANCE + card(*after))
    assert list(world.boxes().values()) == [0, 2, 2]
    world.rebuild()
    assert list(world.boxes().values()) == [0, 2, 2]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("Capital of Austria?", "Vienna"), ("Capital of Australia?", "Canberra")),
        (("Capital of France?", "Paris"), ("Largest city of France?", "Paris")),
        (("Is 17 prime?", "yes"), ("Is 19 prime?", "yes")),
        (("Is a whale a mammal?", "yes"), ("Is a horse a mammal?", "yes")),
        (("Explain precision to a child", LONG), ("Explain precision simply", LONG)),
        (("Who wrote Hamlet?", LONG), ("Who wrote Macbeth?", LONG)),
        (("der Rabe", "the raven"), ("die Raben", "the ravens")),
        (("Derivative of sin x", "cos x"), ("Derivative of sinh x", "cosh x")),
        (("Past tense of walk", "walked"), ("Past tense of talk", "talked")),
        (("Currency of Slovakia?", "Euro"), ("Currency of Slovenia?", "Euro")),
        (("two", "dos", 2), ("moon", "luna", 2)),
        (("2 + 2", "4"), ("2 * 2", "4")),
        (("Formula of precision?", "TP/(TP+FP)"), ("Formula of recall?", "TP/(TP+FN)")),
        (("What is TPR?", "True positive rate"), ("What is FPR?", "False positive rate")),
        (("What is a type I error?", "FP"), ("What is a type II error?", "FN")),
    ],
)
def test_a_different_card_that_looks_alike_starts_new(world, before, after):
    world.write("a", card(*before))
    world.study()
    world.write("a", card(*after))
    assert world.boxes() == {after[0]: 0}
    world.write("a", card(*after) + card(*before[:2]))
    assert world.boxes() == {after[0]: 0, before[0]: 2}


def test_in_doubt_progress_is_kept_aside(world):
    world.write("a", card("The colour of snow", "white"))
    world.study()
    world.write("a", card("The color of snow", "white") + card("The colur of snow", "white"))
    assert set(world.boxes().values()) == {0}


def test_a_typo_can_be_fixed_and_made_again(world):
    for text in ("The capitol of Peru", "The capital of Peru", "The capitol of Peru"):
        world.write("a", card(text, "Lima"))
        world.study()
        world.wait(days=99)
    world.rebuild()
    assert world.boxes() == {"The capitol of Peru": 4}


def test_progress_survives_renaming_files_that_share_a_card(world):
    world.write("a", FRANCE + card("Only in a", "x"))
    world.write("b", FRANCE + card("Only in b", "y"))
    world.study("a")
    world.study("b", grade=Grade.EASY)
    for name in "ab":
        (world.home / "decks" / f"{name}.yaml").rename(world.home / "decks" / f"new-{name}.yml")
    assert list(world.boxes("new-a").values()) == [2, 2]
    assert list(world.boxes("new-b").values()) == [3, 3]


def test_a_card_moves_to_another_deck_with_a_launch_in_between(world):
    world.write("a", FRANCE + PERU)
    world.study()
    world.write("a", FRANCE)
    world.open()
    world.write("b", PERU)
    assert list(world.boxes("b").values()) == [2]


def test_a_pasted_card_has_the_progress_only_while_the_original_is_cut(world):
    world.write("a", FRANCE)
    world.study()
    world.write("b", FRANCE)
    assert list(world.boxes("b").values()) == [0]
    world.remove("a")
    assert list(world.boxes("b").values()) == [2]
    world.wait(days=2)
    world.study()
    assert list(world.boxes("b").values()) == [3]
    world.write("a", FRANCE)
    assert [item.standing.reviews for item in world.open().cards()] == [1, 1]
    assert list(world.boxes("a").values()) == [2]


def test_one_card_id_in_two_decks_is_two_cards(world):
    world.write("a", card("Hund", "dog", id=1))
    world.study()
    world.remove("a")
    world.write("b", card("Gato", "cat", id=1))
    assert world.boxes() == {"Gato": 0}
    world.write("a", card("Hund", "dog", id=1))
    assert world.boxes() == {"Hund": 2, "Gato": 0}


def test_an_unreadable_deck_keeps_its_progress_until_it_is_fixed(world):
    world.write("a", "id: mine\ncards:\n" + FRANCE + PERU)
    world.study()
    (world.home / "decks" / "a.yaml").write_bytes(b"\xff\xff")
    world.write("b", FRANCE + PERU)
    assert list(world.boxes().values()) == [0, 0]
    assert len(world.open().faults()) == 1
    world.write("a", "id: mine\ncards:\n" + FRANCE)
    assert list(world.boxes("mine").values()) == [2]
    assert list(world.boxes("b").values()) == [0, 2]


def test_one_bad_card_costs_neither_the_others_nor_its_own_progress(world):
    world.write("a", FRANCE + PERU)
    world.study()
    world.write("a", FRANCE + PERU.replace("answer", "anwser"))
    assert list(world.boxes().values()) == [2]
    world.write("a", FRANCE + PERU)
    assert list(world.boxes().values()) == [2, 2]


@pytest.mark.parametrize("id", ["", "  id: colours\n"])
@pytest.mark.parametrize(
    ("text", "boxes"),
    [
        ("{{c1::Red}}, green and {{c3::blue}} light", [1, 3]),
        ("{{c1::Red}}, green and {{c2::blue}} light", [1, 3]),
        ("{{c3::Red}}, {{c2::green}} and {{c1::blue}} light", [3, 2, 1]),
        ("{{c1::Red}}, green and {{c3::blue}} {{c2::light}}", [1, 0, 3]),
        ("{{c1::Red}}, {{c2::green}} and {{c3::blue}} lights", [1, 2, 3]),
        ("{{c1::Red}} and {{c2::blue}} light", [1, 3]),
    ],
)
def test_each_cloze_keeps_its_own_progress(world, text, boxes, id):
    world.write("a", "- cloze: '{{c1::Red}}, {{c2::green}} and {{c3::blue}} light'\n" + id)
    library = world.open()
    for item, grade in zip(library.cards(), (2, 3, 4), strict=True):
        library.answer(item, Grade(grade))
    world.write("a", f"- cloze: '{text}'\n{id}")
    assert list(world.boxes().values()) == boxes
    world.rebuild()
    assert list(world.boxes().values()) == boxes


def test_an_answer_reaches_a_card_that_was_edited_while_it_was_shown(world):
    world.write("a", card("The capitol of Peru", "Lima"))
    world.study()
    world.wait(days=2)
    session = world.session()
    world.write("a", card("The capital of Peru", "Lima"))
    world.open()
    session.answer(Grade.GOOD)
    assert world.boxes() == {"The capital of Peru": 3}
    session.undo()
    assert world.boxes() == {"The capital of Peru": 2}


def grade_each(world, *grades):
    library = world.open()
    for item, grade in zip(library.cards(), grades, strict=True):
        library.answer(item, Grade(grade))


@pytest.mark.parametrize("id", [None, "x", 1])
def test_a_card_that_comes_back_has_its_history_and_its_stand_in_keeps_its_own(world, id):
    hamlet, macbeth = "Who wrote Hamlet?", "Who wrote Macbeth?"
    world.write("a", card(hamlet, LONG, id))
    grade_each(world, 4)
    world.wait(days=9)
    world.write("a", card(macbeth, LONG, id))
    grade_each(world, 2)
    world.write("a", card(macbeth, LONG, id) + card(hamlet, LONG))
    assert world.boxes() == {macbeth: 1, hamlet: 3}
    world.write("a", card(macbeth, LONG, id))
    assert world.boxes() == {macbeth: 1}


@pytest.mark.parametrize("id", ["", "  id: x\n"])
@pytest.mark.parametrize("also", ["", " again"])
@pytest.mark.parametrize(
    "text",
    ["geh{{cA::e}}, geh{{cB::st}}", "我{{cA::爱}}学{{cB::习}}", "{{cA::New York}} or {{cB::York}}"],
)
def test_swapped_gaps_keep_their_own_boxes(world, text, also, id):
    world.write("a", f"- cloze: '{text.translate(str.maketrans('AB', '12'))} x'\n{id}")
    grade_each(world, 2, 4)
    world.write("a", f"- cloze: '{text.translate(str.maketrans('AB', '21'))} x{also}'\n{id}")
    assert list(world.boxes().values()) == [3, 1]


def renumbered(*words):
    return "".join(card(f"Who wrote {word}?", LONG, n) for n, word in enumerate(words, 1))


@pytest.mark.parametrize(
    ("words", "boxes"),
    [
        (("Venus", "Hamlet", "Macbeth", "Othello"), [0, 1, 2, 3]),
        (("Venus", "Hamlte", "Macbeth", "Othello"), [0, 1, 2, 3]),
        (("Macbeth", "Othello"), [2, 3]),
        (("Venus", "Othello"), [0, 3]),
    ],
)
def test_boxes_stay_with_their_texts_when_ids_are_renumbered(world, words, boxes):
    world.write("a", renumbered("Hamlet", "Macbeth", "Othello"))
    grade_each(world, 2, 3, 4)
    world.write("a", renumbered(*words))
    assert list(world.boxes().values()) == boxes
    world.rebuild()
    assert list(world.boxes().values()) == boxes


def test_a_typo_fixed_in_an_edit_that_breaks_the_deck_at_first_keeps_its_progress(world):
    world.write("a", card("The capitol of Peru", "Lima") + FRANCE)
    world.study()
    world.write("a", "- question: [")
    assert world.boxes() == {}
    world.write("a", card("The capital of Peru", "Lima") + FRANCE)
    assert list(world.boxes().values()) == [2, 2]


def test_a_near_twin_added_in_a_later_edit_starts_new(world):
    world.write("a", card("el gato", "the cat") + FRANCE)
    world.study()
    world.write("a", FRANCE)
    world.open()
    world.write("a", card("el gata", "the cat") + FRANCE)
    assert list(world.boxes().values()) == [0, 2]


def test_a_deck_that_replaces_another_with_the_same_questions_starts_new(world):
    moon, *others = ("moon", "lune", "luna"), ("dog", "chien", "perro"), ("cat", "chat", "gato")
    world.write("french", "".join(card(english, fr) for english, fr, _ in (moon, *others)))
    world.study()
    world.remove("french")
    world.write("spanish", "".join(card(english, es) for english, _, es in (moon, *others)))
    assert set(world.boxes().values()) == {0}


def test_a_card_with_an_id_may_be_moved_and_corrected_at_once(world):
    world.write("a", card("The capitol of Peru", "Lima", "peru") + FRANCE)
    world.study()
    world.write("a", FRANCE)
    world.write("b", card("The capital of Peru", "Lima", "peru"))
    assert list(world.boxes().values()) == [2, 2]


def test_a_deleted_cards_progress_does_not_go_to_another_with_its_question(world):
    world.write("a", card("bank", "Ufer") + card("bank", "Geldinstitut"))
    world.open().answer(world.item("bank"), Grade.EASY)
    world.write("a", card("bank", "Geldinstitut"))
    assert world.boxes() == {"bank": 0}


def test_a_correction_outweighs_a_number(world):
    world.write("a", card("red colr", "rojo", 1))
    world.study()
    world.write("a", card("green color", "verde", 1) + card("red color", "rojo", 2))
    assert list(world.boxes().values()) == [0, 2]


def test_a_deck_that_is_archived_keeps_its_progress_from_a_new_one_with_its_ids(world):
    world.write("a", FRANCE + card("one", "uno", "x"))
    world.study()
    world.write("old", FRANCE + card("one", "uno", "x"))
    world.write("a", card("sun", "sol", "x"))
    assert list(world.boxes().values()) == [0, 2, 2]


def test_progress_can_be_given_to_one_of_two_cards_that_read_the_same(world):
    world.write("a", card("Same", "text", "x") + card("Same", "text", "y"))
    source = world.item("Same")
    world.open().answer(source, Grade.EASY)
    world.write("a", card("Same", "text", "z") + card("Same", "text", "y"))
    library = world.open()
    library.give([(source.wording.key, library.cards()[0].key)])
    assert [item.standing.box for item in library.cards()] == [3, 0]


def test_a_card_that_a_new_version_reads_differently_keeps_its_progress(world, monkeypatch):
    world.write("a", card("Old reading", "of it"))
    world.study()
    world.rebuild()
    read = reader.read_deck

    def read_anew(path):
        [old] = (deck := read(path)).cards
        return deck._replace(cards=[old._replace(entry="text:New", question="New", answer="way")])

    monkeypatch.setattr(reader, "read_deck", read_anew)
    assert world.boxes() == {"New": 2}
