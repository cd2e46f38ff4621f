"""Machines that share only a folder come to show the same boxes."""

import json
import random
import shutil
from datetime import date
from itertools import permutations

import pytest

from leitlab.leitner import Grade
from leitlab.library import Past, log
from leitlab.library.sync_file import line_of, row_of
from tests.library.machines import settle
from tests.world import numbered

DAY = date(2030, 3, 1).toordinal()


@pytest.fixture
def pair(machine):
    a, b = machine("a"), machine("b")
    for one in (a, b):
        one.write("d", numbered(3))
    a.study()
    return a, b


class Life:
    """Three machines, each with its own copy of the folder, and the things that befall them."""

    WORDS = (("capital", "capitol", "capitel"), ("longest", "longets"), ("highest", "higest"))

    def __init__(self, machines, chance):
        self.machines, self.chance = machines, chance
        self.versions, self.at, self.own, self.receipts = [("d", [0, 0, 0])], {}, {}, []
        for one in machines:
            one.wait(hours=chance.randint(-60, 60))  # their clocks disagree
            self.install(one)
            self.own[one] = one.sync().own

    def install(self, one, version=None):
        self.at[one] = len(self.versions) - 1 if version is None else version
        name, spellings = self.versions[self.at[one]]
        words = [self.WORDS[n][spelling] for n, spelling in enumerate(spellings)]
        text = "".join(f"- question: The {w} one\n  answer: a{n}\n" for n, w in enumerate(words))
        one.set_decks({name: text})

    def copy(self, source, target, cut=False):
        data = self.own[source].read_bytes()
        size = self.chance.randrange(len(data)) if cut else len(data)
        (target.folder / self.own[source].name).write_bytes(data[:size])

    def edit(self, one):
        self.install(one)
        one.open()
        name, spellings = self.versions[-1][0], list(self.versions[-1][1])
        if (n := self.chance.randrange(4)) == 3:
            name = self.chance.choice("def")
        else:
            spellings[n] = self.chance.randrange(len(self.WORDS[n]))
        self.versions.append((name, spellings))
        self.install(one)

    def step(self):
        chance = self.chance
        one, other = chance.sample(self.machines, 2)
        for each in self.machines:
            each.wait(hours=5)
        step = chance.choice(["answer"] * 4 + ["sync", "copy"] * 3 + ["edit", "deck", "undo"])
        if step == "answer":
            item = chance.choice(one.open().cards())
            self.receipts.append((one, one.open().answer(item, chance.choice(list(Grade)))))
        elif step == "undo" and self.receipts:
            one, receipt = self.receipts.pop()
            one.open().undo(receipt)
        elif step == "sync":
            one.sync()
        elif step == "copy":
            self.copy(one, other, cut=chance.random() < 0.4)
        elif step == "deck":
            self.install(one, chance.randint(self.at[one], len(self.versions) - 1))
        elif step == "edit":
            self.edit(one)
        # Whatever has yet to arrive, a machine never hides an answer that was given on it.
        shown = sum(item.standing.reviews for item in one.open().cards())
        assert shown >= sum(giver is one for giver, _ in self.receipts)


@pytest.mark.parametrize("seed", [*range(25), 76, 153, 190])
def test_any_order_of_answers_edits_and_half_copies_ends_the_same_everywhere(machine, seed):
    machines = [machine(name, f"{name}-folder") for name in "abc"]
    life = Life(machines, random.Random(seed))
    for _ in range(70):
        life.step()
    for one in machines:
        life.install(one)
        one.sync()
    for source, target in permutations(machines, 2):
        life.copy(source, target)
    for one in machines:
        assert not one.sync().went.cards
    expected = machines[0].standings()
    assert len(expected) == 3
    assert sum(standing.reviews for standing in expected.values()) == len(life.receipts)
    for one in machines:
        report = one.sync()
        assert not (report.came.cards or report.went.cards or report.remarks)
        assert one.standings() == expected
        one.rebuild()
        assert one.standings() == expected


def test_a_file_cut_at_any_byte_is_said_and_picked_up_when_whole(pair):
    a, b = pair
    path = a.sync().own
    data = path.read_bytes()
    for size in range(len(data) - 1):
        path.write_bytes(data[:size])
        assert ["cut short" in remark for remark in b.sync().remarks] == [True]
    path.write_bytes(data)
    assert not b.sync().remarks
    assert b.standings() == a.standings()


@pytest.mark.parametrize(
    ("change", "said", "taken"),
    [
        (lambda data: data.replace(b"\n", b"\r\n"), "", 3),
        (lambda data: b"\xef\xbb\xbf" + data.rstrip(), "", 3),
        (lambda data: b"<<<<<<< HEAD\n%b=======\n%b>>>>>>> x\n" % (data, data), "conflict", 3),
        (lambda data: data.replace(b"answer\t3", b"answer\t1", 1), ":3: skipped 1 damaged", 2),
        (lambda data: data.replace(b"format 2", b"format 3"), "newer leitlab", 0),
        (lambda data: b"\x00\xff shopping", "left alone", 0),
    ],
)
def test_a_changed_file_does_no_harm_and_its_machine_fixes_it(pair, change, said, taken):
    a, b = pair
    path = a.sync().own
    path.write_bytes(change(path.read_bytes()))
    report = b.sync()
    assert report.came.answers == taken
    assert [said in remark for remark in report.remarks] == [True] * bool(said)
    settle(a, b)
    assert b.standings() == a.standings()
    assert (b"format 3" in path.read_bytes()) == ("newer" in said)


@pytest.mark.parametrize(
    "fields",
    [
        (2**63, 1, 1, DAY, "suspend", None, None, None, None),
        (1, 2**63 - 1, 1, DAY, "suspend", None, None, None, None),
        (1, 1, 1, 0, "suspend", None, None, None, None),
        (1, 1, 1, DAY, "party", None, None, None, None),
        (1, 1, 1, DAY, "answer", 5, "due", None, None),
        (1, 1, 1, DAY, "set", 1, None, None, "9999999"),
        (1, 1, 1, DAY, "link", None, None, 1, None),
        (1, 1, 1, DAY, "undo", None, None, None, None),
        (1, 1, 1, DAY, "text", None, None, None, "[1, 2, 3, 4, 5]"),
        (1, 1, 1, DAY, "text", None, None, None, "[" * 9999),
        (1, 1, 1, DAY, "text", None, None, None, json.dumps(["\ud800"] * 5)),
    ],
)
def test_a_right_checksum_does_not_excuse_a_bad_event(fields):
    assert row_of(line_of(fields).strip()) is None


def test_a_deleted_file_is_written_again(pair):
    a, b = pair
    a.sync().own.unlink()
    settle(a, b)
    assert set(b.boxes().values()) == {2}


def test_what_only_a_retired_machines_file_held_is_written_by_another(pair, machine):
    a, b = pair
    path = a.sync().own
    b.sync()
    b.answer("q0")
    b.sync()
    path.unlink()
    assert b.sync().went.answers == 3
    assert machine("c").sync().came.answers == 4


def test_an_undo_may_come_before_its_answer(pair):
    a, b = pair
    a.open().undo(a.answer("q0"))
    path = a.sync().own
    title, *lines, undo, end = path.read_bytes().splitlines(keepends=True)
    path.write_bytes(title + undo + end)
    assert b.sync().came[:2] == (0, 1)
    (b.folder / f"{path.stem} (conflicted copy).txt").write_bytes(b"".join([title, *lines, end]))
    b.sync()
    assert b.standings() == a.standings()


def test_a_copied_home_writes_a_file_of_its_own(pair, machine, tmp_path):
    a, _ = pair
    path = a.sync().own
    shutil.copytree(a.home, tmp_path / "twin")
    assert machine("twin").sync().own != path == a.sync().own


def test_a_restored_backup_gets_its_later_answers_back(pair, machine):
    a, b = pair
    a.sync()
    a.open().store.db.backup(b.open().store.db)
    a.answer("q0")
    path, expected = a.sync().own, a.standings()
    data = path.read_bytes()
    b.library.store.db.backup(a.library.store.db)
    assert a.sync().own != path
    assert (a.standings(), path.read_bytes()) == (expected, data)


@pytest.mark.parametrize("rebuild", [False, True])
def test_progress_waits_for_its_deck_and_goes_back_to_it_from_a_copy(pair, machine, rebuild):
    a, late = pair[0], machine("late")
    settle(a, late)
    assert late.boxes() == {}
    late.write("copy", numbered(3))
    assert set(late.boxes().values()) == {2}
    settle(late, a)
    if rebuild:
        late.rebuild()
    late.write("d", numbered(3))
    assert set(late.boxes("d").values()) == set(a.boxes().values()) == {2}
    assert set(late.boxes("copy").values()) == {0}


def test_the_old_deck_keeps_its_boxes_when_the_link_comes_first(pair):
    a, b = pair
    a.set_decks({"renamed": numbered(3)})
    settle(a, b)
    assert b.boxes() == {"q0": 2, "q1": 2, "q2": 2}


@pytest.mark.parametrize("log_first", [False, True])
def test_clozes_renumbered_on_both_machines_are_swapped_once(machine, log_first):
    a, b = machine("a"), machine("b")
    for one in (a, b):
        one.write("d", "- cloze: '{{c1::Red}} and {{c2::blue}}'")
    for item, grade in zip(a.open().cards(), (2, 4), strict=True):
        a.library.answer(item, Grade(grade))
    settle(a, b)
    for one in (a, b):
        one.write("d", "- cloze: '{{c2::Red}} and {{c1::blue}}'")
        one.open()
        b.wait(hours=1)
        if log_first:
            settle(a, b)
    settle(a, b)
    assert list(a.boxes().values()) == list(b.boxes().values()) == [3, 1]


@pytest.mark.parametrize("shift", [0, 1])
def test_one_package_imported_on_both_counts_once_even_with_other_due_days(pair, shift):
    for one, due in zip(pair, (DAY, DAY + shift), strict=True):
        one.set_decks({"anki": numbered(1, "anki")})
        past = Past([(10**12, 3, "due")], 8, due, False, 10**12)
        key = one.item("anki0").key
        with one.library.store.writing():
            one.library.take_in({key: past}, lambda *_: None)
    settle(*pair)
    logged = log.last_arrival(pair[0].library.store)
    settle(*pair)
    assert log.last_arrival(pair[0].library.store) == logged
    for one in pair:
        standing = one.item("anki0").standing
        assert (standing.reviews, standing.due) == (1, DAY + shift)


def test_the_command_remembers_its_folder_and_says_what_went(world, leitlab, tmp_path):
    assert leitlab("sync").exit_code == 2
    world.write("d", numbered(2))
    world.study()
    folder = tmp_path / "shared"
    assert "Sent 2 answers on 2 cards" in leitlab("sync", folder).stdout
    (folder / "notes.txt").write_text("mine")
    result = leitlab("sync")
    assert "Sent nothing new" in result.stdout
    assert "notes.txt" in result.stderr
    shutil.rmtree(folder)
    assert "Check that the folder is there" in leitlab("sync").stderr


def test_a_restore_works_after_answers_on_a_deck_that_another_machine_has_corrected(machine):
    a, b = machine("a"), machine("b")
    for one in (a, b):
        one.write("d", "- {question: The capitol of Peru, answer: Lima}")
    a.study()
    a.write("d", "- {question: The capital of Peru, answer: Lima}")
    settle(a, b)
    b.wait(days=2)
    b.study()
    b.restore(b.back_up())
    settle(b, a)
    assert [*a.boxes().values(), *b.boxes().values()] == [3, 3]


def test_a_restore_keeps_up_with_typos_fixed_since_the_backup(machine):
    a = machine("a")
    a.write("d", "- {question: The capitol of Peru, answer: Lima}")
    a.study()
    backup = a.back_up()
    a.write("d", "- {question: The capital of Peru, answer: Lima}")
    a.wait(days=2)
    a.study()
    a.restore(backup)
    assert a.boxes() == {"The capital of Peru": 2}


def test_an_answer_under_old_cloze_numbers_counts_for_the_gap_that_was_asked(machine):
    a, b = machine("a"), machine("b")
    old, new = "{{c1::Red}} and {{c2::blue}}", "{{c2::Red}} and {{c1::blue}}"
    for one, text in ((a, old), (b, old), (a, new)):
        one.write("d", f"- cloze: '{text}'")
        one.open()
    settle(a, b)
    b.answer("[...] and blue", Grade.EASY)
    settle(b, a)
    assert a.boxes() == b.boxes() == {"[...] and blue": 3, "Red and [...]": 0}


def test_a_card_keeps_its_box_when_a_machine_that_lacks_it_has_its_twin(machine):
    a, b = machine("a"), machine("b")
    a.set_decks({"d": numbered(2), "other": "- {question: q1, answer: a1}"})
    b.set_decks({"d": numbered(1), "other": "- {question: q1, answer: a1}"})
    a.study("d")
    settle(a, b)
    b.restore(b.back_up())
    settle(b, a)
    assert (a.boxes("d"), a.boxes("other")) == ({"q0": 2, "q1": 2}, {"q1": 0})


@pytest.mark.parametrize(("days", "grade", "box"), [(1, 3, 3), (1, 1, 2), (4, 3, 4)])
def test_a_due_card_answered_on_two_machines_moves_as_it_would_on_one(pair, days, grade, box):
    a, b = pair
    settle(a, b)
    a.wait(days=2)
    a.answer("q0")
    b.wait(days=2 + days)
    b.answer("q0", Grade(grade))
    a.now = b.now
    settle(a, b)
    assert a.boxes()["q0"] == b.boxes()["q0"] == box


def test_a_gift_survives_a_machine_that_still_has_both_cards(pair):
    a, b = pair
    source = a.item("q0").wording.key
    new = "- {question: Quite new, answer: words}\n"
    b.write("d", numbered(3) + new)
    a.write("d", new)
    a.open().give([(source, a.item("Quite new").key)])
    settle(a, b)
    b.write("d", new)
    settle(b, a)
    assert a.boxes() == b.boxes() == {"Quite new": 2}


@pytest.mark.parametrize("before", ["nothing", "another restore", "an undo"])
def test_a_restore_takes_back_for_good_a_reset_that_was_synced(pair, before):
    a, b = pair
    backup = a.back_up()
    reset = a.library.reset([item.key for item in a.library.cards()])
    settle(a, b)
    if before == "another restore":
        a.restore(backup)
    elif before == "an undo":
        a.library.undo(reset)
    assert a.restore(backup).resets == (3 if before == "nothing" else 0)
    settle(a, b)
    assert set(a.boxes().values()) == set(b.boxes().values()) == {2}


def test_a_new_host_name_begins_no_new_file(pair, monkeypatch):
    own = pair[0].sync().own
    monkeypatch.setattr("socket.gethostname", lambda: "another.local")
    monkeypatch.setattr("platform.node", lambda: "another.local")
    assert pair[0].sync().own == own
