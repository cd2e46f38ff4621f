import re
from io import StringIO
from random import Random

import matplotlib
import pytest
from rich.console import Console
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

from leitlab.marking.attempt import Attempt
from leitlab.render.card_text import plain_text
from leitlab.render.maths.drawing import Formula
from leitlab.subjects import draw_problem, example_names, kind_names
from tests.decks.bundled import by_id, decks, each_card, entries, example_of


def suggests(card):
    return "try" in (card.example or {})


@pytest.mark.parametrize("name", decks)
def test_a_bundled_deck_has_no_faults(name, leitlab):
    assert decks[name].cards
    assert decks[name].faults == []
    assert "No faults" in leitlab("check", name).stdout  # which also plays its challenges


def test_no_two_cards_share_an_id_or_something_to_try():
    assert len(by_id) == len(entries)
    tries = [card.example["try"] for card in entries.values() if suggests(card)]
    assert len(set(tries)) == len(tries)


def test_every_example_is_behind_some_card():
    shown = {card.example["name"] for card in entries.values() if card.example}
    known = {*example_names(), *(name for deck in decks.values() for name in deck.examples)}
    assert shown == known - {"formula"}, "but the one for authors' own formulas"


def test_every_kind_of_problem_is_on_one_card():
    kinds = [card.problem for card in entries.values() if isinstance(card.problem, str)]
    assert sorted(filter(None, kinds)) == sorted(kind_names())


@each_card()
def test_a_card_has_an_id_and_tags(card):
    assert card.id
    assert card.tags
    assert card.tags[0] not in ("eli5", "spot-the-error"), "the topic comes first"


@each_card(lambda card: card.is_marked and not (card.problem or card.kind.is_challenge))
def test_a_marked_card_takes_its_own_answers_and_no_other_choice(card):
    for typed in (card.answer, *(card.accept or ()), *(card.choices or ())):
        right = typed in (card.answer, *(card.accept or ()))
        assert Attempt(card, Random(0), draw_problem).submit(plain_text(typed)).right == right, (
            typed
        )


@each_card(lambda card: card.accept is not None)
def test_a_typed_card_takes_its_answers_as_a_learner_would_type_them(card):
    for wording in map(plain_text, (card.answer, *card.accept)):
        for typed in (
            wording.title() if wording.islower() and len(wording) > 2 else wording,
            f"{wording}.",
        ):
            assert Attempt(card, Random(0), draw_problem).submit(typed).right, typed
    assert Attempt(card, Random(0), draw_problem).submit(card.answer.lower()).right


@each_card(suggests)
def test_a_cards_example_opens_with_its_own_suggestion(card):
    view = example_of(card)
    assert view.scene.try_this == card.example["try"]
    assert len(view.scene.try_this) <= 73, "it must fit on one line of an 80-column screen"
    hotkeys = {control.hotkey for control in view.controls if hasattr(control, "hotkey")}
    assert set(re.findall(r"[Pp]ress (\w)\b", view.scene.try_this)) <= hotkeys


@each_card(lambda card: "five year old" in card.question)
def test_an_answer_for_a_five_year_old_is_short_and_has_no_symbols(card):
    assert len(card.answer.split()) <= 60
    assert not re.search(r"\b\d|[^A-Za-z0-9\s.,:;!?'\"*-]", card.answer)
    assert "eli5" in card.tags
    assert card.details, "the grown-up definition"
    assert suggests(card)


@each_card(lambda card: card.formula)
def test_a_formula_is_drawn_and_not_shown_as_its_source(card):
    console = Console(file=StringIO(), width=72)
    console.print(Formula(card.formula))
    drawing = console.file.getvalue()
    assert "=" in drawing
    assert not re.search(r"[\\{}?]", drawing)
    assert ("─" in drawing) == (r"\frac" in card.formula)


@each_card(lambda card: card.code)
def test_a_snippet_runs_against_scikit_learn(card):
    matplotlib.use("agg")
    X, y = make_classification(weights=[0.7], random_state=0)
    X_train, X_test, y_train, y_test = train_test_split(X, y, random_state=0)
    clf = LogisticRegression().fit(X_train, y_train)
    given = {"X": X, "y": y, "clf": clf, "y_pred": clf.predict(X_test)}
    splits = {"X_train": X_train, "X_test": X_test, "y_train": y_train, "y_test": y_test}
    exec(card.code, given | splits)
