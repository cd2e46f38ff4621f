"""Readers for the value of a key. Each reports what is wrong, and then returns None."""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from yaml import AliasEvent, ScalarEvent

from leitlab.cards import limits
from leitlab.cards.deck_text import DeckText, quote_it, quoted
from leitlab.cards.model import SYNONYMS, split_tags
from leitlab.cards.nodes import Items, Node, Pairs, is_blank, key_name, line_of
from leitlab.errors import nearest, suggestion
from leitlab.text import shortened

TRY_KEYS = ("try", "reveal", "goal")  # an example's suggestion, and what answers it
_STRING_TAG = "tag:yaml.org,2002:str"
_OPENING_KEYS = ("question", "cloze", "id")
_OTHER_NAMES = SYNONYMS | {"q": "question", "a": "answer", "lang": "language"}
_OTHER_NAMES |= {"options": "choices", "min": "from", "max": "to"}
_OTHER_NAMES |= {"réponse": "answer", "choix": "choices", "问题": "question", "答案": "answer"}
_MEDIA_KEYS = ("image", "picture", "img", "photo", "sound", "audio")
_MACRO_KEYS = ("macros", "preamble")
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
# `"one\ntwo"` is meant as two lines, but `"\nu"` and `"\theta"` are not meant as escapes.
_SWALLOWED = re.compile(
    r"\\\\|(\\[abefrtvNLP][a-z]{2,}|\\(?:to|Pi|Pr|nu|ne|neq|neg|ni|notin|nabla|nmid)(?![a-z]))"
)
_SWALLOWED_IN_FORMULA = re.compile(r"\\\\|(\\[abefnrtvNLP][a-zA-Z]+|\\[_ ])")


def read_text(node: Node, key: str, deck: DeckText) -> str | None:
    """Text that is shown on a card, and so must be exactly what was typed."""
    is_simple = type(node) is ScalarEvent and not node.tag and not node.anchor
    if not is_simple and read_word(node, key, deck) is None:
        return None
    value: str = node.value
    if len(value) > limits.TEXT_CHARACTERS:
        message = f"This text is over the limit of {limits.TEXT_CHARACTERS:,} characters. Split it."
    elif node.style:
        if not (message := _misquoted(node, key, deck)):
            return value.strip("\n").rstrip()
    elif deck.cuts and node.end_mark.index in deck.cuts:
        fix = quote_it(key, deck.typed(node) + deck.rest_of_line(node))
        message = f"YAML cuts this text at the #. A real comment needs a line of its own. {fix}"
    else:
        return value
    deck.fault(node, message)
    return None


def _misquoted(node: Node, key: str, deck: DeckText) -> str:
    typed = deck.typed(node)
    if node.style in "|>":
        if not node.value and typed.strip()[1:].strip("+-"):
            return f"YAML reads {node.style} as the start of a block. {quote_it(key, typed)}"
        return ""
    if "\n" in typed and re.search(r"\n *- +\w+:", typed):
        deck.has_runaway_quote = True
    if node.style == '"' and key != "code" and "\\" in typed:
        pattern = _SWALLOWED_IN_FORMULA if key == "formula" else _SWALLOWED
        unfolded = re.sub(r"\\\n\s*\\ ", " ", typed)  # how YAML writers fold a long line
        if command := next(filter(None, pattern.findall(unfolded)), ""):
            return backslash_message(command, key, typed)
    return ""


def backslash_message(command: str, key: str, typed: str) -> str:
    inside = typed.strip()[1:-1].replace('\\"', '"')
    return (
        f"Inside double quotes, YAML reads the backslash of {shortened(command)} as an escape. "
        f"Use single quotes: {key}{': ' if key else ''}{quoted(inside)}"
    )


def read_word(node: Node, key: str, deck: DeckText) -> str | None:
    """A name or a setting, which a comment may follow."""
    if type(node) is ScalarEvent:
        if node.tag and node.tag != _STRING_TAG:
            cause = "YAML drops a first word that starts with !"
        elif node.anchor and node.anchor not in deck.aliases:
            cause = "YAML drops a first word that starts with &"
        else:
            value: str = node.value
            return value.strip()
    elif type(node) is AliasEvent:
        cause = f"YAML reads *{node.anchor} as an alias, and no &{node.anchor} comes before it"
    elif node.flow_style:
        cause = f"YAML reads {'[ ] as a list' if type(node) is Items else '{ } as keys'}, not text"
    else:
        found = "a list" if type(node) is Items else "keys and values"
        fix = f"Write '{key}: |' above these lines" if key else quote_it("", deck.typed(node))
        deck.fault(node, f"YAML reads this as {found}, not as text. {fix}.")
        return None
    deck.fault(node, f"{cause}. {quote_it(key, deck.typed(node))}")
    return None


def read_formula(node: Node, key: str, deck: DeckText) -> str | None:
    """A YAML list of formulas is the formula of that list, even if YAML cut one at its comma."""
    if type(node) is not Items:
        return read_word(node, key, deck)
    return f"[{', '.join(read_formula(item, '', deck) or '' for item in node)}]"


def read_flag(node: Node, key: str, deck: DeckText) -> bool | None:
    word = read_word(node, key, deck)
    if word and word.lower() not in _FLAGS:
        deck.fault(node, f"'{key}' must be true or false, not {quoted(word)}.")
    return _FLAGS.get((word or "").lower())


def read_language(node: Node, key: str, deck: DeckText) -> str | None:
    word = read_word(node, key, deck)
    if not word:
        return word
    if word.lower() in _languages():
        return word.lower()
    meant = nearest(word[:40], _languages())
    hint = f"Did you mean '{meant}'?" if meant else "Name one such as r, sql or cpp, or else text."
    deck.fault(node, f"'{key}' is that of the code, and {quoted(word)} is not a known one. {hint}")
    return None


@cache
def _languages() -> dict[str, None]:
    from pygments.lexers import get_all_lexers  # few decks name a language

    return {name: None for _, names, _, _ in get_all_lexers(plugins=False) for name in names}


def read_answer(node: Node, key: str, deck: DeckText) -> str | Items | None:
    """A list is left unread: beside choices it names the right ones, and elsewhere it is a slip."""
    return node if type(node) is Items else read_text(node, key, deck)


def read_texts(node: Node, key: str, deck: DeckText) -> list[str] | None:
    """A list of card text."""
    if type(node) is not Items:
        deck.fault(node, f"'{key}' must be a list, as in {key}: [one, two]")
        return None
    if node.flow_style and splits_a_number(node, deck):
        items = re.split(r",\s+", deck.typed(node).strip("[] \n"))
        fixed = ", ".join(item if item[:1] in "'\"" else quoted(item) for item in items)
        deck.fault(
            node,
            "YAML splits this list at every comma, even inside a number. Put each item in single "
            f"quotes: {key}: [{shortened(fixed)}]",
        )
        return None
    return [text for item in node if (text := read_text(item, "", deck))]


def splits_a_number(items: Items, deck: DeckText) -> bool:
    """Whether `1,000` was cut. `[1,2,3]` is a list, but `[0,5, 1,5]` holds decimal commas."""
    spaced = re.search(r",\s", deck.typed(items))
    cut = re.compile(r"\d,\d" if spaced else r"\d,\d{3}(?!\d)")
    return any(cut.match(deck.text, item.end_mark.index - 1) for item in items)


def read_tags(node: Node, key: str, deck: DeckText) -> tuple[str, ...] | None:
    """`[a, b]`, `a, b`, `a b` or `#a #b`."""
    if type(node) is Items:
        items = [read_word(item, "", deck) for item in node]
        return tuple(dict.fromkeys(filter(None, items)))
    typed = read_word(node, key, deck)
    if typed is None:
        return None
    tags = split_tags(typed)
    if node.end_mark.index in deck.cuts:  # to YAML, `#a #b` is a comment
        after = deck.rest_of_line(node).replace(",", " ").split()
        if all(re.match("#[^#]", word) for word in after):
            tags += split_tags(" ".join(after))
    return tuple(dict.fromkeys(tags))


def read_setting(node: Node, key: str, deck: DeckText) -> str:
    """The value of one of an example's keys, as text."""
    if key in ("show", "controls") and type(node) is Items:
        return ",".join(read_tags(node, key, deck) or ())
    return (read_text if key in ("try", "reveal") else read_word)(node, key, deck) or ""


def is_cut_off(pairs: Pairs, value: Node) -> bool:
    """Whether the key of `value` is only what followed a comma inside { }."""
    return pairs.flow_style and is_blank(value)


class UnknownKey(NamedTuple):
    message: str
    meant: str | None = None  # the known key that the message suggests


def unknown_key(name: str, known: Collection[str], was_cut_off: bool = False) -> UnknownKey:
    meant = None
    if was_cut_off and name.isdecimal():
        message = f"A comma cut {quoted(name)} off the number before it. Write 0.5 for 0,5."
    elif was_cut_off:
        message = f"A comma cut {quoted(name)} off the text before it. Put that text in quotes."
    elif not name:
        message = "A key must be a plain word. If this line is text, put it in single quotes."
    elif name in _MEDIA_KEYS:
        hint = "A picture or a sound goes in the question or the answer, as in ![a map](peru.png)"
        message = f"Unknown key {quoted(name)}. {hint}"
    elif name in _MACRO_KEYS:
        hint = r"Define a macro on each card that uses it, as in $\newcommand{\R}{\mathbb{R}}$"
        message = f"Unknown key {quoted(name)}. {hint}"
    else:
        word = _OTHER_NAMES.get(name, name[:40])
        meant = nearest(word, known)
        message = f"Unknown key {quoted(name)}. {suggestion(word, known, len(known))}"
    return UnknownKey(message, meant)


def named_values(
    pairs: Pairs, deck: DeckText, keep_case: bool = False, synonyms: Mapping[str, str] = {}
) -> Iterator[tuple[str, Node, Node]]:
    """The name, key and value of each pair, with repeats reported and `<<` merged in."""
    found: dict[str, Node] = {}
    pending = [pairs]
    is_next_card = False  # after a forgotten `-`, the other keys repeat too
    for mapping in pending:
        for key, value in mapping.items():
            name = key_name(key)
            if keep_case and name:
                name = key.value.strip()
            name = synonyms.get(name, name)
            if name == "<<":
                for merged in value if type(value) is Items else [value]:
                    if type(merged) is Pairs:
                        pending.append(merged)
                    else:
                        deck.fault(key, "'<<' needs the alias of an earlier mapping: <<: *name")
            elif name not in found:
                found[name] = key
                yield name, key, value
            elif mapping is pairs and not is_next_card:
                fix = "Remove one"
                if name in _OPENING_KEYS:
                    fix = "If a new card starts here, put '- ' before its first key"
                lines = f"line {line_of(found[name])} and line {line_of(key)}"
                first, again = (quoted(key_name(each)) for each in (found[name], key))
                cause = f"{first} and {again} mean the same"
                if first == again:
                    cause = f"{quoted(key_name(key) if synonyms else name)} is given twice"
                deck.fault(key, f"{cause}, on {lines}. {fix}.")
                is_next_card = name in _OPENING_KEYS


def known_pairs(pairs: Pairs, keys: Collection[str], deck: DeckText) -> Iterator[tuple[str, Node]]:
    """The name and value of each pair that has one of the `keys`. Any other is a fault."""
    for name, key, value in named_values(pairs, deck):
        if name in keys:
            yield name, value
        else:
            deck.fault(key, unknown_key(name, keys, is_cut_off(pairs, value)).message)


def known_values(pairs: Pairs, keys: Collection[str], deck: DeckText) -> dict[str, Node] | None:
    """The value of each key, or None if one is unknown or repeated."""
    faults = len(deck.faults)
    parts = dict(known_pairs(pairs, keys, deck))
    return parts if len(deck.faults) == faults else None
