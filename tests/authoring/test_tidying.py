"""Deleting, moving and retagging cards, and removing decks."""

import json
import random
import re

import pytest
import yaml

from leitlab import bundled
from leitlab.authoring import rewrites, tidying
from leitlab.cards.deck_file import DeckFile
from leitlab.cards.reader import parse_deck
from leitlab.errors import LeitlabError
from leitlab.leitner import Grade
from tests.world import course, numbered

DECK = """\
# My deck
name: Mine
shared: &far {details: Far away}
cards:
  # Capitals
  - question: 'Peru'   # easy
    answer: Lima

  - &base
    question: Chile
    tags: &south [south, coast]  # both
    answer: &city |
      Santiago

      de Chile

  - {question: Cuba, tags: *south, answer: Havana}
  - <<: [*base, *far]
    question: Again
  - tags:
      - one  # first
      - two
    question: Tagged
    answer: *city
  -
    cloze: '{{c1::Oslo::city}} is in {{c2::Norway}}'
    tags: #north #cold
  - question: cat
    answer: gato
    reverse: true
  - id: dog
    question: dog
    answer: perro
    reverse: true
  - id: rome
    cloze: '{{c1::Rome}} is in {{c2::Italy}}, in {{c3::Europe}}'
# The end
"""
FLOW = """\
{"name": "Mine", "cards": [
  {"question": "a", "answer": "1", "tags": ["x"]},  # first
  {"tags": ["x", "y"], "question": "b",
   "answer": "2"},
  {"question": "c", "answer": "3", "reverse": true}
]}
"""
LONE = "question: a\nanswer: b\n---\n- question: c\n  answer: d"


SAVED = {  # as editors save them
    "plain": (DECK, "utf-8"),
    "windows": ("\ufeff" + DECK.replace("\n", "\r\n"), "utf-8"),
    "utf-16": ("\ufeff" + DECK.replace("\n", "\r\n").rstrip(), "utf-16-le"),
    "margin": (re.sub("(?m)^  ", "", DECK), "utf-8"),
    "wide": (re.sub("(?m)^  (- |  )", r"    \1  ", DECK).replace("\n  -\n", "\n    -\n"), "utf-8"),
    "unended": (DECK.removesuffix("\n# The end\n"), "utf-8"),
    "flow": (FLOW, "utf-8"),
    "lone": (LONE, "utf-8"),
}


def said(library):
    """With each card's progress, which is like that of no other."""
    return {
        (item.card.question, item.card.answer, item.card.details, item.standing): item
        for item in library.cards()
    }


def study_all(library):
    for item in library.cards():
        library.answer(item, Grade.GOOD)


def study_each_its_own_way(library):
    for turn in range(len(library.cards())):
        with library.transaction():
            for item in library.cards()[turn:]:
                library.answer(item, Grade.GOOD)


def others_lines(text, cards, touched):
    """Every line with words on it, but for those of the touched entries and those with aliases."""
    starts = sorted({card.line for card in cards})
    lines, kept, is_touched = text.splitlines(keepends=True), [], False
    for number, line in enumerate(lines, 1):
        is_touched = number in touched if number in starts else is_touched
        is_theirs = line.strip() in ("# Capitals", "# The end") or not is_touched
        if is_theirs and re.search(r"\w", line) and not re.search("[*&{]|- +#", line):
            kept.append(line.rstrip("\r\n"))
    return kept


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_changes_touches_only_its_cards_and_is_undone_to_the_byte(world, saved, seed):
    rng, path = random.Random(f"{saved}{seed}"), world.write("mine", "")
    text, encoding = SAVED[saved]
    path.write_bytes(text.encode(encoding))
    other = world.write("other", "cards: [\n  {question: z, answer: y}\n]\n")
    library = world.open()
    study_each_its_own_way(library)
    start, made = said(library), []
    assert len({key[-1] for key in start}) == len(start)
    for _ in range(8):
        before, content = said(library), path.read_bytes()
        if made and (not before or rng.random() < 0.2):
            name, before, content = made.pop()
            tidying.undo(library, name)
            assert (said(library), path.read_bytes()) == (before, content)
            continue
        chosen = rng.sample(sorted(before), min(len(before), rng.randint(1, 3)))
        items, action = [before[key] for key in chosen], rng.randrange(4)
        entries = {(item.deck_id, item.card.entry) for item in items}
        tags = {key: item.card.tags for key, item in before.items()}
        decks = {key: item.deck_id for key, item in before.items()}
        whole = [key for key, i in before.items() if (i.deck_id, i.card.entry) in entries]
        if action == 0:
            done = tidying.delete(library, items)
            tags = {key: value for key, value in tags.items() if key not in chosen}
        elif action == 1:
            target = rng.choice(["mine", "other", "third"])
            done = tidying.move(library, items, target)
            decks |= dict.fromkeys(whole, target)
        elif action == 2:
            done = tidying.retag(library, items, ["new: one"], ["SOUTH"])
            for key in whole:
                tags[key] = (*(t for t in tags[key] if t != "south"),)
                tags[key] += ("new: one",) * ("new: one" not in tags[key])
        else:
            done = tidying.retag(library, items, [], [t for k in whole for t in tags[k]])
            tags |= dict.fromkeys(whole, ())
        made += [(done.name, before, content)] * bool(done.name)
        after = said(library)
        assert {k: (i.deck_id, i.card.tags) for k, i in after.items()} == {
            key: (decks[key], tags[key]) for key in tags
        }
        assert library.faults() == []
        assert library.aside_to_mention() == 0
        list(yaml.safe_load_all(path.read_bytes()))
        now, old = path.read_bytes().decode(encoding), parse_deck(content.decode(encoding), "")
        touched = {card.line for card in old.cards if ("mine", card.entry) in entries}
        lines = iter(now.splitlines())
        for line in others_lines(content.decode(encoding), old.cards, touched):
            assert line in lines  # and in their order
        assert now.count("\r\n") == now.count("\n") * ("\r" in text)
    after = said(library)
    world.rebuild()
    assert said(world.open()).keys() == after.keys()
    for name, *_ in reversed(made):
        tidying.undo(library, name)
    assert path.read_bytes() == text.encode(encoding)
    assert other.read_text() == "cards: [\n  {question: z, answer: y}\n]\n"
    assert said(library).keys() == start.keys()


def test_the_text_changes_no_more_than_it_must(world, leitlab):
    path = world.write("mine", DECK)
    leitlab("cards", "Havana", "--add-tag", "isle")
    assert path.read_text() == DECK.replace("*south", "[south, coast, isle]")
    leitlab("cards", "--undo")
    assert "Moved 1 card to 'andes'" in leitlab("cards", "Lima", "--move", "Andes").stderr
    entry = "  - question: 'Peru'   # easy\n    answer: Lima\n"
    assert path.read_text() == DECK.replace(entry, "")
    assert path.with_name("andes.yaml").read_text().endswith(f"name: Andes\ncards:\n{entry}")
    leitlab("cards", "--undo")
    assert not path.with_name("andes.yaml").exists()


def test_the_command_lists_the_cards_as_it_leaves_them(world, leitlab):
    world.write("mine", numbered(2))
    assert leitlab("cards", "q1", "--move", "other").stdout.split() == ["new", "other", "q1"]
    (card,) = json.loads(leitlab("cards", "q1", "--add-tag", "x", "--json").stdout)
    assert (card["deck"], card["tags"]) == ("other", ["x"])
    assert leitlab("cards", "q1", "--delete").stdout.split() == ["new", "other", "q1"]


def test_undo_never_overwrites_a_later_edit(world, leitlab):
    path = world.write("mine", numbered(3))
    leitlab("cards", "q1", "--move", "other")
    path.write_text(edited := path.read_text() + "# mine\n")
    result = leitlab("cards", "--undo")
    assert (result.exit_code, path.read_text()) == (1, edited)
    assert "has been changed since" in result.stderr
    assert "q1" in path.with_name("other.yaml").read_text()


def test_a_moved_card_is_fitted_to_its_new_deck(world, home):
    card = "{id: a, topic: t, question: '![](img/x.png)', answer: é, accept: []}"
    world.write("old/mine", f"ignore_accents: true\ntopics: [{{id: t}}]\ncards:\n- {card}\n- oops")
    (home / "decks/old/img").mkdir()
    (home / "decks/old/img/x.png").write_bytes(b"picture")
    world.write("other", "- {id: a, question: b, answer: c}")
    world.write("twin", "- {question: '![](img/x.png)', answer: é}")
    library = world.open()
    library.answer(library.cards(["old/mine"])[0], Grade.GOOD)
    report = tidying.move(library, library.cards(["old/mine"]), "other").report
    _, moved = library.cards(["other"])
    assert (moved.card.id, moved.card.topic, moved.card.ignore_accents) == ("a-2", "", True)
    assert (moved.standing.box, library.cards(["twin"])[0].standing.box) == (2, 0)
    assert (home / "decks/img/x.png").read_bytes() == b"picture"
    assert "topic" in report
    assert "new id" in report


def test_a_move_that_would_repeat_a_question_changes_nothing(world, leitlab):
    path = world.write("mine", numbered(2))
    world.write("other", "- {question: q1, answer: else}")
    assert "would ask 'q1'" in leitlab("cards", "deck:mine", "--move", "other").stderr
    assert path.read_text() == numbered(2)


@pytest.mark.parametrize("way_out", ["undo", "again"])
def test_a_crash_between_the_two_files_loses_nothing(world, monkeypatch, way_out):
    world.write("mine", numbered(2))
    library = world.open()
    study_all(library)

    def crash(files):
        rewrites._write(files[0])
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(rewrites, "_write_all", crash)
        tidying.move(library, library.cards()[:1], "other")
    library = world.open()
    if way_out == "undo":
        tidying.undo(library, library.remembered_rewrite())
    else:
        tidying.move(library, library.cards(["mine"])[:1], "other")
    found = sorted((i.card.question, i.deck_id, i.standing.box) for i in library.cards())
    assert found == [("q0", "mine" if way_out == "undo" else "other", 2), ("q1", "mine", 2)]


def test_a_file_saved_meanwhile_is_left_alone_and_so_is_the_other(world):
    path = world.write("mine", numbered(2))
    library = world.open()

    def save(message, done, total):
        path.write_text(numbered(3))

    with pytest.raises(LeitlabError, match="changed it meanwhile"):
        tidying.move(library, library.cards()[:1], "other", save)
    assert list(world.open().decks) == ["mine"]
    seen = library.cards()[:1]
    path.write_text(numbered(2).replace("a0", "reworded"))
    with pytest.raises(LeitlabError, match="Search again"):
        tidying.delete(library, seen)


def test_a_bundled_deck_is_changed_in_a_copy_and_can_be_hidden(world, home, leitlab):
    bundled.DECKS.mkdir()
    (shipped := bundled.DECKS / "ml.yaml").write_text(course("one"))
    leitlab("cards", '"one 0"', "--delete")
    assert (list(world.boxes()), shipped.read_text()) == (["one 1"], course("one"))
    leitlab("cards", "--undo")
    assert not (home / "decks/ml.yaml").exists()
    leitlab("decks", "--remove", "ml")
    assert (world.boxes(), shipped.exists()) == ({}, True)
    leitlab("decks", "--restore", "ml")
    assert len(world.boxes()) == 2


def test_a_removed_deck_comes_back_with_its_progress(world, leitlab):
    path = world.write("sub/mine", DECK)
    world.study()
    boxes = world.boxes()
    leitlab("decks", "--remove", "Mine")
    assert (world.boxes(), world.open().aside_to_mention()) == ({}, 0)
    assert "--restore" in leitlab("study", "sub/mine").stderr
    path.write_text(numbered(1))
    assert "taken the place" in leitlab("decks", "--restore", "mine").stderr
    path.unlink()
    leitlab("decks", "--restore", "mine")
    assert (world.boxes(), path.read_text()) == (boxes, DECK)


@pytest.mark.parametrize("moved", ["q1", "deck:words"])
def test_importing_again_brings_back_no_deleted_card_and_doubles_no_moved_one(
    world, leitlab, tmp_path, moved
):
    (table := tmp_path / "words.csv").write_text("front,back\nq0,a\nq1,b\nq2,c\n")
    leitlab("import", table)
    leitlab("cards", "q0", "--delete")
    leitlab("cards", moved, "--move", "other")
    leitlab("decks", "--remove", "words")
    (unrelated := tmp_path / "more.csv").write_text("front,back\nz,y\n")
    leitlab("import", unrelated)
    leitlab("decks", "--remove", "more")
    leitlab("decks", "--restore", "words")
    assert leitlab("import", table).exit_code == 0
    assert sorted(c["question"] for c in json.loads(leitlab("cards", "--json").stdout)) == [
        "q1",
        "q2",
    ]


def test_the_authors_names_for_the_sides_stay(world):
    path = world.write("mine", "- front: cat\n  back: gato\n  reverse: true\n")
    library = world.open()
    tidying.delete(library, library.cards()[:1])
    assert path.read_text() == "- front: gato\n  back: cat\n"
    file = DeckFile(path)
    file.replace(1, {"question": "perro", "answer": "dog"})
    file.save()
    assert path.read_text() == "- front: perro\n  back: dog\n"


def test_a_card_takes_along_its_decks_own_example_with_its_data_and_language(world, home, leitlab):
    example = """\
examples:
  heights:  # of the class
    data: class.csv
    let: {height: {column: height}}
    charts:
      - draw:
          - histogram: height
    say: Look.
"""
    card = "- {question: q, answer: a, code: x <- 1, example: heights}"
    world.write("old/mine", f"language: r\n{example}cards:\n{card}")
    (home / "decks/old/class.csv").write_text("height\n1\n2\n")
    world.write("rival", example.replace("Look", "See"))
    library = world.open()
    [before] = library.cards()
    with pytest.raises(LeitlabError, match="another of that name"):
        tidying.move(library, [before], "rival")
    tidying.move(library, [before], "other")
    [after] = library.cards(["other"])
    assert (after.card[3:], library.faults()) == (before.card[3:], [])
    assert example in (home / "decks/other.yaml").read_text()
    assert (home / "decks/class.csv").exists()
    added = leitlab("add", "other", "-q", "more", "-a", "b", "--example", "heights")
    assert added.exit_code == 0, added.stderr
    assert world.item("more").card.example == before.card.example


def test_a_moved_card_does_not_inherit_from_a_deleted_one_with_its_id(world, leitlab):
    world.write("mine", "- {id: cat, question: Who purrs, answer: The cat}")
    world.study()
    world.write("other", "- {id: cat, question: What joins files, answer: The cat command}")
    leitlab("cards", "purrs", "--delete")
    leitlab("cards", "joins", "--move", "mine")
    assert world.boxes() == {"What joins files": 0}


def test_comments_and_hashtags_survive_a_move_to_a_deck_in_brackets(world, leitlab):
    entry = "- question: 'a'  # mine\n  answer: b\n  tags: #x #y\n"
    world.write("mine", entry)
    other = world.write("other", "cards: [{question: z, answer: y}]")
    leitlab("cards", "tag:x", "--move", "other")
    assert other.read_text().endswith(entry)
    assert world.item("a").card.tags == ("x", "y")


def test_undo_goes_back_one_change_at_a_time_and_names_each(world, leitlab):
    path = world.write("mine", numbered(3))
    leitlab("cards", "q0", "--add-tag", "x")
    leitlab("cards", "q1", "--suspend")
    leitlab("cards", "q2", "--delete")
    assert [leitlab("cards", "--undo").stderr.strip() for _ in range(4)] == [
        "Undid this: Deleted 1 card.",
        "Undid the change to 1 card.",
        "Undid this: Retagged 1 card.",
        "Nothing to undo.",
    ]
    assert (path.read_text(), world.item("q1").standing.suspended) == (numbered(3), 0)


def test_a_card_given_in_options_is_refused_with_no_line_number(leitlab):
    refusal = leitlab("add", "mine", "-q", "a", "-a", "b", "--typed", "--reverse").stderr
    assert "'reverse' does not go with the 'accept'." in refusal
