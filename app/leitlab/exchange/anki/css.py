"""What a style sheet hides. Of CSS, only what decides whether text can be seen is read."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from leitlab.exchange.anki.collection import Damaged
from leitlab.exchange.anki.html_tokens import SOUND, TAG, UNSEEN, VOID, attributes

MOST_STYLE_RULES = 2000  # of a note type, that bear on what is hidden
# A closed <details> shows only its summary.
FOLDS = """
    details:not([open]), details:not([open]) details > summary { visibility: hidden }
    details:not([open]) > summary { visibility: visible }
"""

_ZERO = r"0*\.?0+[a-z%]*"
_HIDING = {
    "display": "none",
    "opacity": _ZERO,
    "filter": rf"blur\((?!{_ZERO}\)).*",
    "visibility": "hidden|collapse",
    "font-size": _ZERO,
    "color": rf"transparent|#\w{{3}}0|#\w{{6}}00|(?:rgb|hsl)a\(.*,\s*{_ZERO}\s*\)",
}
_INHERITED = frozenset(("visibility", "font-size", "color"))  # and so can be undone further in
_DECLARATION = re.compile(r"(?<![\w-])([\w-]++)\s*:([^;!]*)(!\s*important)?")
_FOR_A_DESKTOP = re.compile(r"@(?:layer|supports|media\b(?!.*(?:print|max-|dark|none|coarse)))")
_FEATURE = re.compile(r":not\(([^()]*)\)|\[[^\[\]]*\]|::?[\w-]+(?:\([^()]*\))?|[.#]?[\w-]+")
_COMPOUND = re.compile(r"([>+~]?)\s*((?:\[[^\[\]]*\]|\([^()]*\)|[^\s>+~])++)")
_NOT_YET = (":hover", ":focus", ":active", ":checked", ":target")
_MARKUP = re.compile(f"{UNSEEN.pattern}|{TAG}")
_SOUND = re.compile(SOUND)
_ENDED_BY_THE_NEXT = frozenset(("p", "li", "td", "th", "tr", "dt", "dd"))
_INLINE_HIDING = re.compile(r"(?i)display\s*:\s*none|hidden")


class _Compound(NamedTuple):
    """A part of a selector. Features are spelt as in CSS: `div`, `.hint`, `#qa`, `[open]`."""

    combinator: str  # empty for a descendant
    has: frozenset[str]
    lacks: frozenset[str]


class _Declaration(NamedTuple):
    name: str
    hides: bool
    is_important: bool


class _Rule(NamedTuple):
    selector: tuple[_Compound, ...]
    specificity: tuple[int, int, int]
    declarations: tuple[_Declaration, ...]


class _Context(NamedTuple):
    """The inside of an element, as far as it has been read."""

    awaited: frozenset[tuple[int, int]]  # each rule that is partly matched, and its next compound
    hidden_by: frozenset[str]  # properties


class Sheet:
    def __init__(self, css: str = "", card: int = 1) -> None:
        rules = list(_rules(css))
        hiding = {d.name for rule in rules for d in rule.declarations if d.hides}
        rules = [rule for rule in rules if any(d.name in hiding for d in rule.declarations)]
        if len(rules) > MOST_STYLE_RULES:
            raise Damaged(f"a note type has over {MOST_STYLE_RULES:,} rules on what is hidden")
        self._rules = rules
        self._enter = lru_cache(maxsize=1024)(self._entered)
        self.hiding = hiding  # the properties by which any rule hides
        self._root = _Context(frozenset(), frozenset())
        # Anki's page around a card. Only a script could undo what hides all of it.
        for tag, source in (("html", ""), ("body", f'class="card card{card}"'), ("div", "id=qa")):
            self._root = self._enter(self._root, tag, source)[0]._replace(hidden_by=frozenset())

    def cue(self, templates: str) -> re.Pattern[str] | None:
        """Finds a tag in any note of which a rule may hide or show more than in its `templates`."""
        tags, names = set(), set()
        known = {"card", "qa", *re.findall(r"[\w-]+", " ".join(re.findall("<[^<>]*>", templates)))}
        for rule in self._rules:
            if not any(d.hides or d.name in self.hiding & _INHERITED for d in rule.declarations):
                continue
            if any(f[0] == ":" and f != ":root" for part in rule.selector for f in part.has):
                continue
            # A name that no template has must be in the note for the rule to match.
            new = {name for part in rule.selector for name in _names(part)} - known
            needed = {name for name in new if not re.fullmatch(r"card\d+", name)}
            if needed := needed or _names(rule.selector[-1]):
                names.add(re.escape(min(needed)))
            else:
                tags.add(min(rule.selector[-1].has, default=r"\w+"))
        cues = [rf"(?i:{'|'.join(tags)})\b"] if tags else []
        cues += [rf"[^<>]*?(?<![\w-])(?:{'|'.join(names)})(?![\w-])"] if names else []
        return re.compile(f"<(?:{'|'.join(cues)})") if cues else None

    def split(self, html: str) -> tuple[str, list[str]]:
        """The HTML that is seen or heard, and each stretch that is hidden."""
        shown: list[str] = []
        hidden: list[list[str]] = [[]]
        for piece, tag, is_hidden in self._pieces(html):
            if not is_hidden or tag in ("audio", "source"):
                shown.append(piece)
                hidden += [[]] if hidden[-1] else []
            else:
                hidden[-1].append(piece)
                shown += [] if tag else [sound[0] for sound in _SOUND.finditer(piece)]
        return "".join(shown), ["".join(pieces) for pieces in hidden if pieces]

    def _pieces(self, html: str) -> Iterator[tuple[str, str, bool]]:
        """Each tag or text, the tag's name, and whether it is hidden."""
        tags, contexts, still_open = [""], [self._root], Counter[str]()

        def close(tag: str) -> _Context:
            while (last := tags.pop()) != tag:
                still_open[last] -= 1
                contexts.pop()
            still_open[tag] -= 1
            return contexts.pop()

        position = 0
        for match in _MARKUP.finditer(html):
            if match.start() > position:
                yield html[position : match.start()], "", bool(contexts[-1].hidden_by)
            position, tag = match.end(), (match["name"] or "").lower()
            if not tag:  # a comment, a script or a style
                yield match[0], "", False
            elif tag[0] == "/":
                context = close(tag[1:]) if still_open[tag[1:]] else contexts[-1]
                yield match[0], tag, bool(context.hidden_by)
            else:
                if tag == tags[-1] and tag in _ENDED_BY_THE_NEXT:
                    close(tag)
                context, contexts[-1] = self._enter(contexts[-1], tag, match["tag"])
                yield match[0], tag, bool(context.hidden_by)
                if tag not in VOID and not match["tag"].endswith("/"):
                    tags.append(tag)
                    contexts.append(context)
                    still_open[tag] += 1
        yield html[position:], "", bool(contexts[-1].hidden_by)

    def _entered(self, parent: _Context, tag: str, source: str) -> tuple[_Context, _Context]:
        """The inside of an element, and that of its parent after it."""
        found = attributes(source)
        features = _features(tag, found)
        matched, begun = [], set()
        for index, place in {*parent.awaited, *((index, 0) for index in range(len(self._rules)))}:
            selector = self._rules[index].selector
            if selector[place].has <= features and selector[place].lacks.isdisjoint(features):
                if place + 1 < len(selector):
                    begun.add((index, place + 1))
                else:
                    matched.append(index)
        matched.sort(key=lambda index: (self._rules[index].specificity, index))
        declared = [_Declaration("display", True, False)] if "hidden" in found else []
        declared += [each for index in matched for each in self._rules[index].declarations]
        declared += _declarations(found.get("style", ""))
        wins = {d.name: d.hides for d in sorted(declared, key=lambda d: d.is_important)}
        undone = {name for name in _INHERITED if wins.get(name) is False}
        hidden_by = parent.hidden_by - undone | {name for name, hides in wins.items() if hides}

        def after(awaited: set[tuple[int, int]], *combinators: str) -> frozenset[tuple[int, int]]:
            rules = self._rules
            return frozenset((i, n) for i, n in awaited if rules[i].selector[n][0] in combinators)

        earlier = set(parent.awaited)
        inside = after(earlier, "") | after(begun, "", ">")
        beside = after(earlier, "", ">", "~") | after(begun, "+", "~")
        return _Context(inside, hidden_by), parent._replace(awaited=beside)


@lru_cache(maxsize=64)
def sheet_of(css: str, card: int = 1) -> Sheet:
    return Sheet(css, card)


def without_hidden(html: str) -> str:
    """`html` without what its own `style` and `hidden` attributes hide."""
    return sheet_of("").split(html)[0] if "<" in html and _INLINE_HIDING.search(html) else html


def _features(tag: str, found: dict[str, str]) -> set[str]:
    features = {tag, f"#{found.get('id')}", ":root" * (tag == "html")}
    features.update(f".{name}" for name in found.get("class", "").split())
    for name, value in found.items():
        features.update((f"[{name}]", f"[{name}={value}]"))
    return features


def _names(compound: _Compound) -> set[str]:
    """Of its classes, ids and attributes."""
    return {re.split(r"[\]=]", f[1:])[0] for f in compound.has if f[0] in ".#["}


def _rules(css: str) -> Iterator[_Rule]:
    css = re.sub(r"(?s)/\*.*?(?:\*/|\Z)|<!--|-->|</?style>", "", css)
    blocks: list[tuple[str, bool]] = [("", True)]  # each open one's head, and whether it applies
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", css):
        head, applies = blocks[-1]
        if brace == "{":
            inner = text.rpartition(";")[2].strip()
            applies = applies and head[:1] in ("", "@")  # nested rules are not read
            blocks.append(
                (inner, applies and (inner[:1] != "@" or bool(_FOR_A_DESKTOP.match(inner))))
            )
        elif len(blocks) > 1:
            blocks.pop()
            if applies and head[:1] != "@" and (declarations := tuple(_declarations(text))):
                for selector in filter(None, map(_selector, re.split(r",(?![^(),]*\))", head))):
                    signs = [f[0] for part in selector for f in (*part.has, *part.lacks)]
                    ids, classes = signs.count("#"), sum(sign in ".[:" for sign in signs)
                    yield _Rule(selector, (ids, classes, len(signs) - ids - classes), declarations)


def _selector(text: str) -> tuple[_Compound, ...]:
    """Empty if it cannot be judged. A pseudo-class is a feature that no element has."""
    compounds = []
    for combinator, compound in _COMPOUND.findall(text):
        has, lacks = set(), set()
        for feature in _FEATURE.finditer(re.sub("[\"']", "", compound)):
            if not feature[1]:
                has.add(feature[0].lower() if feature[0][0].isalpha() else feature[0])
            elif feature[1] in _NOT_YET or re.fullmatch(r"[.#]?[\w-]+|\[[^*^$~|]*\]", feature[1]):
                lacks.add(feature[1])
            else:
                return ()
        compounds.append(_Compound(combinator, frozenset(has), frozenset(lacks)))
    return tuple(compounds)


def _declarations(block: str) -> Iterator[_Declaration]:
    found = _DECLARATION.findall(block.lower())
    values = {name: value.strip() for name, value, _ in found}
    # Text that fades in, or is painted by its background, is seen after all.
    is_drawn = any("animation" in name or name.endswith("background-clip") for name in values)
    background = values.get("background-color") or values.get("background")
    for name, _, important in found:
        if name in _HIDING and values[name] != "inherit":
            hides = bool(re.fullmatch(_HIDING[name], values[name]))
            hides |= name == "color" and values[name] == background
            yield _Declaration(name, hides and (name == "display" or not is_drawn), bool(important))
