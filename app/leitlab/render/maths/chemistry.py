r"""The notations of mhchem, as plain LaTeX: `\ce` for reactions, and `\pu` for quantities."""

import re

from leitlab.render.maths.macros import NotUnderstood

_ARROWS = {
    "->": "xrightarrow",
    "<-": "xleftarrow",
    "<->": "xleftrightarrow",
    "<=>": "xrightleftharpoons",
    "<-->": "xrightleftarrows",
}
_SIGNS = {"+": "+", "-": "-", "=": "=", "<": "<", ">": ">", "*": "·", ".": "·"}
_SIGNS |= dict.fromkeys(["^", "(^)"], r"\ \mathord↑") | dict.fromkeys(["v", "(v)"], r"\ \mathord↓")
_BONDS = {"-": "-", "=": "=", "#": "≡", "*": "·", ".": "·"}
_GROUP = r"\{(?:[^{}]|\{[^{}]*\})*\}"
_LABEL = r"(?:\[((?:[^\[\]]|\[[^\[\]]*\])*)\])?"
_ARROW = "<-->|<->|<=>(?!>)|->|<-"
_WORD = re.compile(rf"({_ARROW}){_LABEL}{_LABEL}|(?:\$[^$]*\$|{_GROUP}|\\.|(?!{_ARROW})\S)+")
_STATE = r"\((?:aq|s|l|g)\)"
_PART = re.compile(
    rf"""_\{{(?P<state>{_STATE})\}}
      | _?(?P<below>(?<=[A-Za-z)\]}}_])\d+(?:\.\d+(?![\d.]*[A-Z]))?|(?<=_)(?:{_GROUP}|[a-z]|-\d+))
      | \^(?P<above>{_GROUP}|\d*[+-]|\d+|[IVX]+|[.*][+-]?)
      | (?P<charge>(?<=.)[+-])(?=$|{_STATE}|[\])/,])
      | \$(?P<maths>[^$]*)\$
      | (?P<command>\\[A-Za-z]+(?:{_GROUP})*|\\.)
      | (?P<words>{_GROUP})
      | (?P<bond>[-=\#*.])
      | (?P<plus>\+)
      | (?P<text>^\d+[./]\d+|\d+|[^\W\d_]|[()\[\],/:;'°%·])""",
    re.VERBOSE,
)
_FORMS = {"below": "_{%s}", "charge": "^{%s}", "maths": "{%s}"}
_FORMS |= {"words": r"\text%s", "command": "{%s}"}
_PREFIXES = "pico=p nano=n micro=μ milli=m centi=c deci=d kilo=k mega=M giga=G tera=T"
_UNITS = (
    "meter=m metre=m second=s gram=g kilogram=kg ampere=A kelvin=K mole=mol candela=cd hertz=Hz "
    "newton=N pascal=Pa joule=J watt=W coulomb=C volt=V farad=F ohm=Ω tesla=T henry=H liter=L "
    "litre=L minute=min hour=h electronvolt=eV celsius=°C degreeCelsius=°C radian=rad"
)
_NAMED = dict(pair.split("=") for pair in f"{_PREFIXES} {_UNITS}".split())
_NAMED_UNIT = re.compile(
    rf"(\\per\s*)?(?:\\(square|cubic)\s*)?(?:\\({re.sub('=. ?', '|', _PREFIXES)[:-1]})\s*)?"
    r"\\([A-Za-z]+)(?:\s*\\(squared|cubed))?"
)
_POWERS = {"": 1, "square": 2, "squared": 2, "cubic": 3, "cubed": 3}
_ADVICE = r"\ce takes formulas, + and arrows, as in \ce{H+ + OH- -> H2O}."


def reaction(source: str) -> str:
    latex = ""
    follows_a_species = False
    for word in _WORD.finditer(source):
        if word[1]:
            above, below = reaction(word[2] or ""), reaction(word[3] or "")
            latex += rf"\{_ARROWS[word[1]]}[{{{below}}}]{{{above}}}"
        elif word[0] in _SIGNS:
            latex += _SIGNS[word[0]]
        else:
            latex += r"\ " * follows_a_species + _species(word[0])
        follows_a_species = not word[1] and word[0] not in _SIGNS
    return latex


def _species(word: str) -> str:
    """`SO4^2-` as `SO_{4}^{2-}`."""
    latex, at = "{}" * word.startswith(("^", "_")), 0
    while at < len(word):
        if not (part := _PART.match(word, at)):
            raise NotUnderstood(_ADVICE, r"\ce")
        at, kind = part.end(), part.lastgroup or ""
        if kind == "bond":
            latex += rf"\mathord{_BONDS[part[kind]]}"
        elif kind == "above":  # a dot there marks a radical
            latex += "^{" + re.sub(r"(?<!\d)\.", "•", part[kind]) + "}"
        else:
            latex += _FORMS.get(kind, "%s") % part[kind]
    return latex


def _named_unit(unit: re.Match[str]) -> str:
    r"""siunitx's `\per\second\squared` as `s^{-2}`."""
    per, before, prefix, name, after = unit.groups("")
    if name not in _NAMED:
        return unit[0]
    power = _POWERS[before or after] * (-1 if per else 1)
    return f" {_NAMED.get(prefix, '')}{_NAMED[name]}" + f"^{{{power}}}" * (power != 1)


def quantity(source: str) -> str:
    """`1.2e3 kJ mol-1` as `1.2 × 10^{3} kJ mol^{-1}`."""
    source = _NAMED_UNIT.sub(_named_unit, source)
    source = re.sub(r"(?<=\d)[eE]\+?(-?\d+)", r"×10^{\1}", source.strip())
    source = re.sub(r"(?<=[A-Za-z])\^?(-?\d+)", r"^{\1}", source)
    source = re.sub(r"(?<=[A-Za-z}])[.*](?=[A-Za-z])", r"\\mathord·", source)
    return re.sub(r"(?<!\\)\s+", r"\\ ", source.replace("//", "/"))
