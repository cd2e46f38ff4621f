"""Reads a deck's `examples` as plain data. A fault costs that example, and never a card.

Only their shape is checked here. Their formulas are read when an example is opened.
"""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from yaml import ScalarEvent

from leitlab.cards import limits, values
from leitlab.cards.deck_text import DeckText, quoted
from leitlab.cards.entries import Key
from leitlab.cards.model import Card, Deck, LessonStep, packed, unpacked
from leitlab.cards.nodes import Items, Node, Pairs, is_blank, line_of, value_at
from leitlab.cards.values import read_flag, read_text, read_texts, read_word
from leitlab.errors import Fault, suggestion

Read = Callable[[Node, str, DeckText], Any]

TONES = ("plain", "muted", "accent", "good", "bad", *"123456")
_SECTION = re.compile(r"(?im)^examples *:.*\n(?:\s*#.*\n|\s*\n)*+( +).*(?:\n(?![\w-]).*)*+")


def read_formula(node: Node, key: str, deck: DeckText) -> str | None:
    text = values.read_formula(node, key, deck)
    if text == "":
        deck.fault(node, f"{quoted(key)} is empty. Write a number or a formula.")
    return text


def read_formulas(node: Node, key: str, deck: DeckText) -> list[str]:
    """One formula, or a list of them."""
    if type(node) is not Items:
        return [read_formula(node, key, deck) or ""]
    if _is_cut(node, deck):
        return []
    return [read_formula(item, key, deck) or "" for item in node]


def _is_cut(group: Items | Pairs, deck: DeckText) -> bool:
    """Reports a formula such as max(a, b), which YAML splits where it stands in brackets."""
    plain = [node for node in group if type(node) is ScalarEvent and not node.style]
    opened = next((n for n in plain if n.value.count("(") > n.value.count(")")), None)
    if group.flow_style and opened and any(n.value.count(")") > n.value.count("(") for n in plain):
        fix = "Put the whole formula in single quotes"
        deck.fault(opened, f"YAML cuts {quoted(opened.value)} short at the comma. {fix}.")
        return True
    return False


def read_tone(node: Node, key: str, deck: DeckText) -> str:
    tone = (read_word(node, key, deck) or "").lower()
    if tone not in TONES:
        deck.fault(node, f"There is no tone {quoted(tone)}. {suggestion(tone, TONES)}")
    return tone


def _keyed(node: Node, key: str, deck: DeckText, keys: Mapping[str, Key]) -> dict[str, Any]:
    if type(node) is not Pairs:
        deck.fault(node, f"{quoted(key)} needs keys below it, from: {', '.join(keys)}.")
        return {}
    pairs = () if _is_cut(node, deck) else values.known_pairs(node, keys, deck)
    return {name: keys[name].read(value, name, deck) for name, value in pairs}


def _named(node: Node, key: str, deck: DeckText, read: Read) -> dict[str, Any]:
    if type(node) is not Pairs:
        deck.fault(node, f"{quoted(key)} needs names below it, each with a colon and its value.")
    if type(node) is not Pairs or _is_cut(node, deck):
        return {}
    found = values.named_values(node, deck, keep_case=True)
    return {name: read(value, name, deck) for name, _, value in found}


def _listed(node: Node, key: str, deck: DeckText, read: Read, most: int) -> list[Any]:
    if type(node) is not Items:
        deck.fault(node, f"'{key}' must be a list. Start each item with '- '.")
        return []
    if len(node) > most:
        deck.fault(node[most], f"'{key}' is over the limit of {most} items. Remove some.")
    return [read(item, key, deck) for item in node[:most]]


def _one_kind(
    node: Node, key: str, deck: DeckText, keys: Mapping[str, Key], kinds: Mapping[str, str]
) -> dict[str, Any]:
    """A mapping with one key that names its `kind`, and only the others that this kind takes."""
    faults = len(deck.faults)
    found = _keyed(node, key, deck, keys)
    named = [name for name in found if name in kinds]
    if len(deck.faults) > faults:
        return found
    if len(named) != 1:
        has = f"both '{named[0]}' and '{named[1]}'" if named else "no kind"
        deck.fault(node, f"This has {has}. Give it just one of: {', '.join(kinds)}.")
        return found
    kind, takes = named[0], kinds[named[0]].split()
    for name in found:
        if name != kind and name not in takes and f"{name}!" not in takes:
            deck.fault(value_at(node, [name]), f"'{name}' does not go with '{kind}'. Remove it.")
    for name in takes:
        if name.endswith("!") and name[:-1] not in found:
            deck.fault(node, f"'{kind}' needs '{name[:-1]}'. {keys[name[:-1]].description}")
    return {"kind": kind, **found}


def read_options(node: Node, key: str, deck: DeckText) -> Any:
    if type(node) is Pairs:
        return _named(node, key, deck, read_formula)
    return read_texts(node, key, deck)


CONTROL_KEYS = {
    "from": Key(read_formula, "A slider's lowest value."),
    "to": Key(read_formula, "Its highest value."),
    "step": Key(read_formula, "The distance between its values."),
    "values": Key(read_texts, "The numbers that a slider stops at, as in [5, 10, 30]."),
    "options": Key(read_options, "A choice of words, or of labels that each stand for a number."),
    "label": Key(read_text, "What the control is called on screen."),
}
# What each kind takes beside its own key. It cannot do without those that end in "!".
_CONTROLS = {"from": "to! step label", "values": "label", "options": "label"}


def _control(node: Node, key: str, deck: DeckText) -> dict[str, Any]:
    if type(node) is Pairs:
        return _one_kind(node, key, deck, CONTROL_KEYS, _CONTROLS)
    if type(node) is not Items:
        return {"kind": "values", "values": [read_formula(node, key, deck)]}
    items = read_texts(node, key, deck) or []
    kind = "options" if any(item[0].isalpha() for item in items) else "values"
    return {"kind": kind, kind: items}


SOURCE_KEYS = {
    "column": Key(read_word, "The heading of a column of the example's data."),
    "is": Key(read_word, "Gives yes for each row whose cell is this text, and no for others."),
    "start": Key(read_formulas, "Where a walk starts."),
    "next": Key(read_formulas, "The formula for its next place."),
    "steps": Key(read_formula, "How many steps it takes."),
}
_SOURCES = {"column": "is", "start": "next! steps!"}


def _definition(node: Node, key: str, deck: DeckText) -> Any:
    if type(node) is Pairs:
        return _one_kind(node, key, deck, SOURCE_KEYS, _SOURCES)
    return read_formula(node, key, deck)


LAYER_KEYS = {
    "curve": Key(read_formulas, "A line at the height of a formula in x."),
    "area": Key(read_formulas, "The area under a formula in x."),
    "points": Key(read_formulas, "Dots at [xs, ys]."),
    "marker": Key(read_formulas, "One large dot at [x, y]."),
    "path": Key(read_formulas, "Joined dots at [xs, ys], with a ball on the last."),
    "segments": Key(read_formulas, "Straight lines, from [x1, y1, x2, y2]."),
    "bars": Key(read_formulas, "Bars at [xs, heights], or a formula in x at each whole x."),
    "histogram": Key(read_formula, "Bars that count a list's numbers."),
    "guide": Key(read_formula, "A line across the chart, as in x = cut, or y = 0."),
    "region": Key(read_formula, "Tints the part where a condition on x and y holds."),
    "where": Key(read_formula, "A condition: only those x, or those items, are drawn."),
    "label": Key(read_text, "Its name in the legend."),
    "name": Key(read_word, "The name by which 'show' picks it."),
    "tone": Key(read_tone, "Its colour: plain, muted, accent, good, bad, or 1 to 6."),
    "dashed": Key(read_flag, "true draws a curve in dashes."),
    "bins": Key(read_formula, "How many bars a histogram has."),
    "density": Key(read_flag, "true scales a histogram to an area of 1."),
}
_LAYERS = dict.fromkeys(
    ("curve", "area", "points", "marker", "path", "segments", "bars"), "name where label tone"
) | {
    "curve": "name where label tone dashed",
    "histogram": "name where label tone bins density",
    "guide": "name label",
    "region": "name label tone",
}
AXIS_KEYS = {
    "label": Key(read_text, "What the axis measures."),
    "from": Key(read_formula, "Its lower end. Left out, it fits what is drawn."),
    "to": Key(read_formula, "Its upper end. Left out, it fits what is drawn."),
    "whole": Key(read_flag, "true puts ticks only at whole numbers."),
}
read_axis = partial(_keyed, keys=AXIS_KEYS)
read_layers = partial(
    _listed, read=partial(_one_kind, keys=LAYER_KEYS, kinds=_LAYERS), most=limits.LAYERS
)
CHART_KEYS = {
    "name": Key(read_word, "The name by which 'show' picks it. By default chart, chart-2 ..."),
    "title": Key(read_text, "Its heading."),
    "x": Key(read_axis, "The axis across."),
    "y": Key(read_axis, "The axis up."),
    "drag": Key(read_word, "The slider that takes the x under the mouse."),
    "draw": Key(read_layers, "The list of layers."),
}
read_controls = partial(_named, read=_control)
read_starts = partial(_named, read=read_word)
read_definitions = partial(_named, read=_definition)
read_charts = partial(_listed, read=partial(_keyed, keys=CHART_KEYS), most=limits.CHARTS)
EXAMPLE_KEYS = {
    "title": Key(read_text, "The heading of the example."),
    "summary": Key(read_text, "A line about it, for the gallery."),
    "data": Key(
        read_word, "A CSV file in the deck's folder, a bundled data set, or a table in place."
    ),
    "given": Key(read_controls, "The controls: each a range, a list of numbers, or a choice."),
    "start": Key(read_starts, "Where each control stands at first."),
    "let": Key(read_definitions, "Formulas, functions, columns and walks, in order."),
    "charts": Key(read_charts, "The list of charts."),
    "working": Key(read_texts, "Lines of working. Each {formula} is filled in."),
    "say": Key(read_text, "What the numbers mean. Each {formula} is filled in."),
    "try": Key(read_text, "Something for the learner to try."),
    "goal": Key(read_word, "A condition on the values, which ticks 'try' off when it holds."),
    "reveal": Key(read_text, "The answer to 'try', shown on request."),
}


def read_examples(node: Node, deck: DeckText) -> dict[str, str]:
    """Each example's declaration, by its name. That of a faulty one only says what is wrong."""
    if type(node) is not Pairs:
        if not is_blank(node):
            deck.fault(node, "'examples' is not a list. Write each one's name, and its keys below.")
        return {}
    found = {}
    for name, place, value in values.named_values(node, deck, keep_case=True):
        faults = len(deck.faults)
        declared = _read_example(name, place, value, deck)
        if deck.is_masked(value):
            declared = _broken(line_of(place))
        elif len(deck.faults) > faults:
            declared = {"fault": f"Line {deck.faults[faults].line}: {deck.faults[faults].message}"}
        found[name] = packed(declared)
        if deck.inspect and "fault" not in declared:
            for finding in deck.inspect({"examples": {name: found[name]}}):
                deck.report(finding, value if finding.keys else place)
    return found


def _read_example(name: str, place: Node, node: Node, deck: DeckText) -> dict[str, Any]:
    if not re.fullmatch(r"\w[\w-]*", name) or name.lower() == "formula":
        fix = "Use letters, digits and -, and not 'formula', which is built in"
        deck.fault(place, f"{quoted(name)} cannot be an example's name. {fix}.")
    faults = len(deck.faults)
    declared = _keyed(node, name, deck, EXAMPLE_KEYS)
    if len(repr(declared)) > limits.EXAMPLE_CHARACTERS:
        fix = "Split it, or move its table to a file"
        deck.fault(
            place, f"This is over the limit of {limits.EXAMPLE_CHARACTERS:,} characters. {fix}."
        )
    if len(deck.faults) == faults and not any(map(declared.get, ("charts", "working", "say"))):
        deck.fault(place, "This example shows nothing. Add 'charts', 'working' or 'say'.")
    return declared


def within_copies_limit(deck: Deck, text: str, file: str) -> Deck:
    """Each card and step is stored with a copy of its example, so these count as aliases do."""
    uses = Counter(source.example.get("name") for source in _openers(deck) if source.example)
    copied = {name: uses[name] * len(declaration) for name, declaration in deck.examples.items()}
    most = limits.ALIAS_CHARACTERS + 10 * len(text)
    excess, examples, faults = sum(copied.values()) - most, dict(deck.examples), list(deck.faults)
    lines = example_lines(text) if excess > 0 else {}
    for name in sorted(copied, key=copied.__getitem__, reverse=True):
        if excess <= 0:
            break
        message = (
            f"Copies of it for {uses[name]:,} cards and steps are over this deck's limit of "
            f"{most:,} characters. Move its table to a file, or split the deck."
        )
        faults.append(Fault(file, lines.get(name, 1), message))
        examples[name] = packed({"fault": message})
        excess -= copied[name]
    return deck._replace(examples=examples, faults=sorted(faults))


def _openers(deck: Deck) -> list[Card | LessonStep]:
    return [*deck.cards, *(step for topic in deck.topics for step in topic.lesson)]


def _broken(line: int) -> dict[str, Any]:
    return {"fault": f"Its YAML is broken, below line {line}. 'leitlab check' says how."}


def lost_examples(text: str) -> dict[str, str]:
    """The examples in YAML too broken to read, so that their cards can say what is wrong."""
    return {name: packed(_broken(line)) for name, line in example_lines(text).items()}


def example_lines(text: str) -> dict[str, int]:
    """Where each example starts, by the look of the text, which YAML may be unable to read."""
    if not (section := _SECTION.search(text)):
        return {}
    lines = enumerate(section[0].split("\n"), text.count("\n", 0, section.start()) + 1)
    start = re.compile(rf"{section[1]}([\w-]+) *:")
    return {found[1]: number for number, line in lines if (found := start.match(line))}


def data_files(deck: Deck) -> list[str]:
    """Whatever a deck names as `data`: files, as typed, and bundled data sets."""
    sources = _openers(deck)
    settings = [
        *map(unpacked, deck.examples.values()),
        *(source.example for source in sources if source.example),
        *(source.predict["set"] for source in sources if source.predict),
    ]
    names = (each.get("data", "").strip() for each in settings)
    return list(dict.fromkeys(name for name in names if name and "\n" not in name))
