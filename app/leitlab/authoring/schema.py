"""A JSON Schema of decks, made from the reader's own keys, for editors to complete and check by."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from leitlab.cards import challenges, examples, given, limits, problems, topics, values
from leitlab.cards.entries import CARD_KEYS, CLASHES, DECK_KEYS, Key
from leitlab.cards.model import SYNONYMS
from leitlab.files import write_whole
from leitlab.settings import Settings
from leitlab.subjects import example_names, kind_names

Schema = dict[str, Any]

# To leitlab every scalar is text, but an editor reads `42`, `no` and `null` as other types.
_SCALARS = ["string", "number", "boolean", "null"]
_TEXT: Schema = {"type": _SCALARS, "maxLength": limits.TEXT_CHARACTERS}
_TEXTS: Schema = {"type": "array", "items": _TEXT}
_TEXT_OR_TEXTS: Schema = {"type": [*_SCALARS, "array"], "items": _TEXT}
_LETS = {"type": ["object", "string"], "additionalProperties": _TEXT_OR_TEXTS}
_FLAG: Schema = {"enum": [True, False, "yes", "no", "on", "off"]}
_CARD: Schema = {"$ref": "#/definitions/card"}


def schema_text() -> str:
    return json.dumps(deck_schema(), indent=2) + "\n"


def schema_file(settings: Settings) -> Path:
    """Writes the schema into the data folder, where decks can point at it."""
    path = settings.data_folder / "deck.schema.json"
    settings.data_folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, schema_text().encode())
    return path


def deck_schema() -> Schema:
    cards = {"type": ["array", "null"], "items": _CARD}
    shapes = {"cards": cards, "topics": _topics(), "retired": _TEXT_OR_TEXTS}
    shapes |= {"optional": _FLAG, "new_per_day": {"type": ["integer", "null"], "minimum": 0}}
    shapes |= {"examples": _own_examples()}
    deck = _mapping(DECK_KEYS, shapes | {"ignore_accents": _FLAG})
    deck["properties"]["license"] = deck["properties"]["licence"]
    # Any other key may hold an anchor, which a schema cannot see. Text there is likelier a slip.
    deck["additionalProperties"] = {"type": ["object", "array"]}
    return {
        "$schema": "http://json-schema.org/draft-07/schema#",  # what YAML editors support
        "title": "leitlab deck",
        "anyOf": [deck | {"required": ["cards"]}, cards, _CARD],
        "if": {"type": "object", "required": ["examples"]},
        "else": _built_in_examples_only(),
        "definitions": {"card": _card()},
    }


def _mapping(descriptions: Mapping[str, str], shapes: Mapping[str, Schema]) -> Schema:
    properties = {
        name: {"description": description, **shapes.get(name, _TEXT)}
        for name, description in descriptions.items()
    }
    return {"type": "object", "properties": properties, "additionalProperties": False}


def _keyed(keys: Mapping[str, Key], example: Schema) -> Schema:
    shapes: dict[object, Schema] = {
        values.read_word: _TEXT,
        values.read_text: _TEXT,
        values.read_texts: _TEXTS,
        values.read_answer: _TEXT_OR_TEXTS | {"minItems": 1},
        values.read_language: _TEXT,
        values.read_tags: _TEXT_OR_TEXTS,
        values.read_flag: _FLAG,
        problems.read_example: example,
        given.read_variables: _given(),
        problems.read_lets: _LETS,
        challenges.read_goal: _TEXT,
        challenges.read_predict: _predict(),
        challenges.read_why: {"anyOf": [_TEXT, {"type": "object", "additionalProperties": _TEXT}]},
        problems.read_problem: _problem(),
    }
    return _mapping(
        {name: key.description for name, key in keys.items()},
        {name: shapes[key.read] for name, key in keys.items()},
    )


def _topics() -> Schema:
    step = _keyed(topics.STEP_KEYS, {"anyOf": [_example(required=[]), {"type": "null"}]})
    step |= {"required": ["say"], "not": {"required": ["goal", "predict"]}}
    lesson = {"type": ["array", "null"], "items": step, "maxItems": limits.LESSON_STEPS}
    topic = _mapping(topics.TOPIC_KEYS, {"needs": _TEXT_OR_TEXTS, "extra": _FLAG, "lesson": lesson})
    topic |= {"required": ["id"]}
    return {"type": ["array", "null"], "items": topic, "maxItems": limits.TOPICS}


def _card() -> Schema:
    card = _keyed(CARD_KEYS, _example(required=["name"]))
    card["properties"]["choices"] |= {"minItems": 2, "maxItems": limits.CHOICES}
    card["properties"]["cloze"] |= {"pattern": r"\{\{[cC]\d"}
    card["properties"] |= {name: card["properties"][key] for name, key in SYNONYMS.items()}
    questions, answers = (
        [side, *(name for name, key in SYNONYMS.items() if key == side)]
        for side in ("question", "answer")
    )
    others = [[key] for key in (*answers, "problem")] + [
        ["example", "goal"],
        ["example", "predict"],
    ]
    sides = [["cloze"], *([question, *keys] for question in questions for keys in others)]
    clashes = CLASHES | {"cloze": (*questions, *answers, "reverse")}
    beside: dict[str, Schema] = {
        name: {other: {"enum": [False, None]} for other in others}
        for name, others in clashes.items()
    }
    beside["cloze"]["accept"] = {"maxItems": 0}
    needs: Schema = {name: {"properties": others} for name, others in beside.items()}
    needs["given"] = {"anyOf": [{"required": ["goal"]}, {"required": ["predict"]}]}
    for answer in answers:  # only choices can have a list for an answer
        needs[answer] = {"anyOf": [{"required": ["choices"]}, {"properties": {answer: _TEXT}}]}
    needs["let"] = needs["where"] = ["given"]
    return card | {"anyOf": [{"required": keys} for keys in sides], "dependencies": needs}


def _example(required: list[str]) -> Schema:
    name = {"anyOf": [{"enum": list(example_names())}, {"type": "string"}]}  # or the deck's own
    described = {
        "name": "Which example. 'leitlab example' lists them, with their controls.",
        "show": "The panels to show, by name.",
        "controls": "The controls that the learner gets. [] gives none.",
        "try": "Something for the learner to try.",
        "reveal": "The answer to 'try', shown on request.",
        "goal": "A condition on the example's values, which ticks 'try' off when it holds.",
    }
    shapes = {"name": name, "show": _TEXT_OR_TEXTS, "controls": _TEXT_OR_TEXTS}
    controls = _mapping(described, shapes)
    return {"anyOf": [name, controls | {"required": required, "additionalProperties": True}]}


def _built_in_examples_only() -> Schema:
    name = {"enum": [*example_names(), None]}
    example = {"anyOf": [name, {"type": "object", "properties": {"name": name}}]}
    one = {"properties": {"example": example}}
    topics = {"items": {"properties": {"lesson": {"items": one}}}}
    return {
        "items": one,
        "properties": {"example": example, "cards": {"items": one}, "topics": topics},
    }


def _own_examples() -> Schema:
    formulas = {"type": [*_SCALARS, "array"]}
    shapes: dict[object, Schema] = {
        values.read_texts: _TEXTS,
        values.read_flag: _FLAG,
        examples.read_formula: formulas,
        examples.read_formulas: formulas,
        examples.read_options: {"type": ["array", "object"]},
        examples.read_tone: {"enum": [*examples.TONES, *range(1, 7)]},
    }

    def keyed(keys: Mapping[str, Key]) -> Schema:
        described = {name: key.description for name, key in keys.items()}
        return _mapping(described, {name: shapes.get(k.read, _TEXT) for name, k in keys.items()})

    def by_name(*options: Schema) -> Schema:
        return {"type": "object", "additionalProperties": {"anyOf": list(options)}}

    shapes[examples.read_axis] = keyed(examples.AXIS_KEYS)
    shapes[examples.read_layers] = {"type": "array", "items": keyed(examples.LAYER_KEYS)}
    shapes[examples.read_charts] = {"type": "array", "items": keyed(examples.CHART_KEYS)}
    shapes[examples.read_controls] = by_name(keyed(examples.CONTROL_KEYS), _TEXT_OR_TEXTS)
    shapes[examples.read_definitions] = by_name(keyed(examples.SOURCE_KEYS), formulas)
    shapes[examples.read_starts] = by_name(_TEXT)
    return by_name(keyed(examples.EXAMPLE_KEYS)) | {"type": ["object", "null"]}


def _predict() -> Schema:
    moves = {"type": "object", "additionalProperties": _TEXT, "minProperties": 1}
    return _mapping(challenges.PREDICT_KEYS, {"set": moves}) | {"required": ["set", "watch"]}


def _given() -> Schema:
    span = _mapping(given.RANGE_KEYS, {}) | {"required": ["from", "to"]}
    rows = {"type": "array", "items": {"type": "array", "items": _TEXT_OR_TEXTS}}
    by_name = {"type": "object", "additionalProperties": {"anyOf": [span, rows, _TEXT_OR_TEXTS]}}
    return {"anyOf": [by_name, {"type": "string", "pattern": "="}]}


def _problem() -> Schema:
    slip = _mapping(problems.MISTAKE_KEYS, {"answer": _TEXT_OR_TEXTS})
    slip |= {"required": list(problems.MISTAKE_KEYS)}
    shapes = {
        "given": _given(),
        "let": _LETS,
        "answer": _TEXT_OR_TEXTS,
        "choices": _TEXTS | {"minItems": 2, "maxItems": limits.CHOICES},
        "mistakes": {"type": "array", "items": slip, "maxItems": problems.MOST_MISTAKES},
        "steps": _TEXT_OR_TEXTS,
    }
    own = _mapping(problems.PROBLEM_KEYS, shapes)
    return {"anyOf": [{"enum": list(kind_names())}, own | {"required": ["given", "answer"]}]}
