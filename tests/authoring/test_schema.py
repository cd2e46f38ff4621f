import json

import pytest
import yaml
from jsonschema import Draft7Validator

from leitlab import bundled
from leitlab.authoring.schema import deck_schema, schema_file
from leitlab.settings import load_settings
from tests import manual
from tests.exchange.export.decks import TAUGHT

VALIDATOR = Draft7Validator(deck_schema())


def test_the_command_and_the_file_give_the_same_valid_schema(leitlab):
    printed = leitlab("schema").stdout
    Draft7Validator.check_schema(json.loads(printed))
    assert schema_file(load_settings()).read_text("utf-8") == printed
    assert '"confusion-matrix"' in printed
    assert '"gain-ratio"' in printed


def test_the_bundled_decks_and_those_in_the_docs_validate():
    texts = [path.read_text("utf-8") for path in bundled.DECKS.glob("*.yaml")]
    texts += [text for _, text in manual.decks()] + [TAUGHT]
    assert len(texts) > 5
    for text in texts:
        VALIDATOR.validate(yaml.load(text, yaml.CSafeLoader))


@pytest.mark.parametrize("answer", ["42", "no", "1.10", "null", "a, reverse: yes, tags: a b"])
def test_any_scalar_is_an_answer(answer):
    VALIDATOR.validate(yaml.safe_load(f"- {{question: q, answer: {answer}}}"))


@pytest.mark.parametrize(
    "card",
    [
        "question: q",
        "qestion: q, answer: a",
        "question: q, answer: [0, 1]",
        "question: q, answer: a, reverse: maybe",
        "question: q, answer: a, example: nothing",
        "question: q, answer: a, example: {focus: recall}",
        "question: q, answer: a, choices: [a]",
        "question: q, answer: a, problem: precision",
        "question: q, problem: nothing",
        "question: q, problem: {given: {a: {from: 1}}, answer: a}",
        "cloze: no gap",
        "question: q, goal: x > 1",
        "question: q, example: roc, predict: {set: {}, watch: auc}",
        "question: q, answer: a, given: {a: [1, 2]}",
        "cloze: '{{c1::a}}', answer: a",
    ],
)
def test_a_faulty_card_does_not_validate(card):
    assert not VALIDATOR.is_valid(yaml.safe_load(f"cards: [{{{card}}}]"))
