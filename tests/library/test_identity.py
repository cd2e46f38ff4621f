"""A model in which every card has a true identity that leitlab is never told."""

import json
import random
from typing import NamedTuple

import pytest

from leitlab.leitner import Grade
from leitlab.library import boxes
from tests.library.machines import settle

# Neighbours are near twins: they share their answer, and all but one word of their question.
WORKS = [
    "Hamlet",
    "Macbeth",
    "Othello",
    "Cymbeline",
    "Pericles",
    "Coriolanus",
    "Sonnets",
    "Venus",
    "Lucrece",
    "Timon",
]
PHRASES = ("Who wrote the play", "Who wrote the paly", "Who worte the play", "Name the author of")
GAPS = (("geh", "e", ", geh", "st"), ("", "New York", " is not ", "York"), ("我", "爱", "学", "习"))
NUMBERED, NAMED, BARE = "numbered", "named", "bare"  # a deck's kind of ids


class Entry(NamedTuple):
    number: int  # its identity. The first few are clozes, whose two gaps are two cards
    spelling: int = 0
    swapped: bool = False

    def yaml(self, card_id):
        fields = {"id": card_id} if card_id else {}
        fields["tags"] = [f"n{self.number}"]  # for the test's eyes: no rule looks at tags
        if self.number < len(GAPS):
            start, one, between, two = GAPS[self.number]
            a, b = (2, 1) if self.swapped else (1, 2)
            end = ("right", "rihgt")[self.spelling % 2]
            fields["cloze"] = f"{start}{{{{c{a}::{one}}}}}{between}{{{{c{b}::{two}}}}} ({end})"
        else:
            work = WORKS[self.number - len(GAPS)]
            fields["question"] = f"{PHRASES[self.spelling]} {work}?"
            fields["answer"] = "William Shakespeare, of Stratford-upon-Avon"
        return f"- {json.dumps(fields, ensure_ascii=False)}\n"


def identity(item):
    return item.card.tags[0], item.card.answer if item.card.cloze else ""


def files(version):
    def card_id(kind, place, entry):
        return {NUMBERED: str(place), NAMED: f"card-{'x' * entry.number}y", BARE: ""}[kind]

    return {
        name: "".join(entry.yaml(card_id(kind, n, entry)) for n, entry in enumerate(entries, 1))
        for kind, (name, entries) in version.items()
    }


def edited(version, chance):
    """The decks after one edit."""
    version = {kind: (name, list(entries)) for kind, (name, entries) in version.items()}
    kind, other = chance.sample(sorted(version), 2)
    entries = version[kind][1]
    used = {entry.number for _, entries in version.values() for entry in entries}
    unused = sorted(set(range(len(GAPS) + len(WORKS))) - used)
    at = chance.randrange(len(entries))
    edit = chance.choice(
        ["typo", "typo", "reword", "swap", "move", "delete", "add", "replace", "shuffle", "rename"]
    )
    if edit == "typo" and entries[at].spelling < 3:
        entries[at] = entries[at]._replace(spelling=chance.randrange(3))
    elif edit == "reword" and kind != BARE:
        entries[at] = entries[at]._replace(spelling=chance.randrange(4))
    elif edit == "swap":
        entries[:] = [entry._replace(swapped=not entry.swapped) for entry in entries]
    elif edit == "move" and len(entries) > 2:
        version[other][1].insert(0, entries.pop(at))
    elif edit == "delete" and len(entries) > 2:
        del entries[at]
    elif edit == "add" and unused:
        entries.insert(0, Entry(chance.choice(unused)))
    elif edit == "replace" and unused and kind != NUMBERED:
        entries[at] = Entry(chance.choice(unused))
    elif edit == "shuffle":
        chance.shuffle(entries)
    elif edit == "rename":
        version[kind] = (f"{kind}-{chance.choice('abc')}", entries)
    return version


def looks_like_rewording(before, after):
    """A number passes to another card, while no card shows that the deck was renumbered.

    Nothing tells that from a card with an id being reworded, so the model leaves it out.
    """
    old, new = ([e.yaml("") for e in version[NUMBERED][1]] for version in (before, after))
    shifted = any(text in new and new.index(text) != place for place, text in enumerate(old))
    pairs = zip(before[NUMBERED][1], after[NUMBERED][1], strict=False)
    return not shifted and any(a.number != b.number for a, b in pairs)


class Life:
    def __init__(self, machines, seed, jumps):
        self.machines, self.chance, self.jumps = machines, random.Random(seed), jumps
        numbers = self.chance.sample(range(len(GAPS) + len(WORKS)), 9)
        kinds = enumerate((NUMBERED, NAMED, BARE))
        self.versions = [{kind: (kind, [*map(Entry, numbers[n::3])]) for n, kind in kinds}]
        self.at = dict.fromkeys(machines, 0)
        self.given_to = {}  # each answer's id, and the identity of its card
        self.kept = {one: set() for one in machines}  # the answers that each must have
        self.backups, self.deleted = {}, set()
        for one in machines:
            one.set_decks(files(self.versions[0]))

    def install(self, one, at):
        if not looks_like_rewording(self.versions[self.at[one]], self.versions[at]):
            self.at[one] = at
            one.set_decks(files(self.versions[at]))
            one.open()

    def update(self, one):
        for at in range(self.at[one] + 1, len(self.versions)):
            self.install(one, at)
        while self.at[one] != len(self.versions) - 1:  # it was left on a side track
            self.install(one, self.chance.randrange(len(self.versions)))

    def edit(self, one):
        self.update(one)
        version = edited(self.versions[-1], self.chance)
        if not looks_like_rewording(self.versions[-1], version):
            self.deleted |= self.numbers(self.versions[-1]) - self.numbers(version)
            self.versions.append(version)
            self.update(one)

    def numbers(self, version):
        return {f"n{entry.number}" for _, entries in version.values() for entry in entries}

    def step(self):
        chance, one = self.chance, self.chance.choice(self.machines)
        for each in self.machines:
            each.wait(hours=7)
        steps = ["answer"] * 5 + ["edit"] * 3 + ["sync", "sync", "update", "rebuild"]
        match chance.choice(steps + ["checkout", "checkout", "back up", "restore"] * self.jumps):
            case "answer":
                item = chance.choice(one.open().cards())
                [answer] = one.library.answer(item, chance.choice(list(Grade)))
                self.given_to[answer.id] = identity(item)
                self.kept[one].add(answer.id)
            case "edit":
                self.edit(one)
            case "sync":
                one.sync()
            case "update":
                self.update(one)
            case "checkout":
                self.install(one, chance.randrange(len(self.versions)))
            case "back up":
                self.backups[one] = one.back_up(), set(self.kept[one])
            case "restore" if one in self.backups:
                one.restore(self.backups[one][0])
                self.kept[one] = set(self.backups[one][1])
            case "rebuild":
                before = one.standings()
                one.rebuild()
                assert one.standings() == before
        self.check(one)

    def counted(self, one):
        """Each card, or progress kept aside, with the ids of the answers that count for it."""
        library = one.open()
        events = boxes.events_of(library.store, list(one.standings()))
        for item in library.items_at(events):
            answers = [event[0] for event in events[item.key] if event[2] == "answer"]
            assert item.standing.reviews == len(answers)
            yield item, answers

    def check(self, one):
        counted = []
        for item, answers in self.counted(one):
            counted += answers
            if not item.is_aside:
                assert {self.given_to[answer] for answer in answers} <= {identity(item)}
        logged = one.library.store.column("SELECT id FROM events WHERE kind = 'answer'")
        assert sorted(counted) == sorted(logged)
        assert self.kept[one] <= set(logged)


def live(machine, seed, jumps):
    life = Life([machine(name) for name in "abc"], seed, jumps)
    for _ in range(90):
        life.step()
    for one in life.machines:
        life.update(one)
    settle(*life.machines)
    newcomer = machine("new")
    newcomer.set_decks(files(life.versions[-1]))
    assert not newcomer.sync().went.cards
    for one in life.machines:
        life.check(one)
        assert one.standings() == newcomer.standings()
    return life, newcomer


@pytest.mark.parametrize("seed", range(12))
def test_no_answer_is_lost_or_counts_for_another_card_whatever_happens(machine, seed):
    live(machine, seed, jumps=True)


@pytest.mark.parametrize("seed", [*range(11), 62])
def test_edits_seen_one_at_a_time_leave_aside_only_the_progress_of_deleted_cards(machine, seed):
    life, newcomer = live(machine, seed, jumps=False)
    aside = [answers for item, answers in life.counted(newcomer) if item.is_aside]
    assert {life.given_to[answer][0] for answers in aside for answer in answers} <= life.deleted
