"""The LaTeX commands that are understood, and what they stand for.

The names of symbols are latex2mathml's. Its parser is not used, because it drops text without a
word: all after a `%`, a matrix's first cell if that is `{c}`, and what follows a brace in `\\text`.
"""

import unicodedata
from enum import Enum, auto
from functools import lru_cache


class Kind(Enum):
    """What decides the spaces and brackets around a part of a formula."""

    ORDINARY = auto()
    WORD = auto()  # \text{...}
    SCRIPTED = auto()  # n_left, which a space must end, or `n_left x` would read `n_leftx`
    FUNCTION = auto()  # \log
    LARGE = auto()  # \sum
    FRACTION = auto()
    TABLE = auto()  # with no brackets of its own
    SIGN = auto()  # + or -, which may stand before a single term
    OPERATOR = auto()  # ×
    RELATION = auto()  # =
    OPENING = auto()
    CLOSING = auto()
    BAR = auto()  # |, which may open, close or stand alone
    POSTFIX = auto()  # !
    COMMA = auto()
    SPACE = auto()


def _names(spaced: str) -> frozenset[str]:
    return frozenset(spaced.split())


_KINDS = {
    character: kind
    for kind, characters in {
        Kind.ORDINARY: "∞∂∇∅∀∃∄¬∠∡△□■◻∎⊤⊥⋮⋱⋯√∁′♯",
        Kind.SIGN: "+-−±∓",
        Kind.OPERATOR: "·*•",
        Kind.RELATION: "=<>≤≥⩽⩾≠≈≡≢∼≃≅∝≪≫∈∉⊂⊆⊃⊇∣≔≜:",
        Kind.BAR: "|‖",
        Kind.POSTFIX: "!′%°",
        Kind.COMMA: ",;",
    }.items()
    for character in characters
}
_CATEGORIES = {"Sm": Kind.OPERATOR, "Ps": Kind.OPENING, "Pe": Kind.CLOSING}

FUNCTIONS = _names(
    "arccos arcsin arctan arccot arg cos cosh cot coth csc csch deg dim exp hom ker lg ln log sec "
    "sech sin sinh tan tanh det gcd Pr"
)
FUNCTIONS_WITH_LIMITS = _names("inf lim liminf limsup max min sup")
# Symbols that latex2mathml lacks, or for which it picks a character that few fonts have.
_RENAMED = (
    "|=‖ cdot=⋅ setminus=∖ ast=∗ AA=Å ohm=Ω celsius=°C micro=µ hbar=ℏ S=§ P=¶ implies=⇒ "
    "impliedby=⇐ iff=⇔ longmapsto=↦ square=□ Box=□ longrightarrow=→ longleftarrow=← "
    "longleftrightarrow=↔ blacksquare=■ Longrightarrow=⇒ Longleftarrow=⇐ Longleftrightarrow=⇔ "
    "qed=∎ sim=∼ lang=⟨ rang=⟩ coloneqq=:= coloneq=:= eqqcolon==: bullet=• textdegree=° "
    "LaTeX=LaTeX TeX=TeX varnothing=∅ backslash=\\ infin=∞ grad=∇ cross=× exist=∃ empty=∅ "
    "hdots=… dag=† ddag=‡ rarr=→ larr=← lparen=( rparen=)"
)
# Loading latex2mathml takes 20 ms, for which a first card with only these need not wait.
_COMMON = (
    "alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ kappa=κ "
    "lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω "
    "Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Pi=Π Sigma=Σ Phi=Φ Psi=Ψ Omega=Ω le=≤ leq=≤ ge=≥ geq=≥ "
    "ne=≠ neq=≠ approx=≈ equiv=≡ propto=∝ times=× div=÷ pm=± circ=∘ in=∈ notin=∉ subset=⊂ "
    "subseteq=⊆ cup=∪ cap=∩ emptyset=∅ forall=∀ exists=∃ neg=¬ land=∧ lor=∨ to=→ rightarrow=→ "
    "Rightarrow=⇒ Leftrightarrow=⇔ mapsto=↦ rightleftharpoons=⇌ sum=∑ prod=∏ int=∫ infty=∞ "
    "partial=∂ nabla=∇ ell=ℓ top=⊤ perp=⟂ mid=∣ dots=… ldots=… cdots=⋯ langle=⟨ rangle=⟩"
)
_SYMBOLS = {
    **{sign: sign for sign in "{}%#&_$"},
    **dict.fromkeys([*" \n,:;>", "space", "thinspace", "medspace", "thickspace", "enspace"], " "),
    "quad": "  ",
    "qquad": "    ",
    **dict(pair.split("=", 1) for pair in f"{_RENAMED} {_COMMON}".split()),
}
IGNORED = _names(
    "! / displaystyle textstyle scriptstyle scriptscriptstyle nonumber notag strut mathstrut "
    "negthinspace relax allowbreak hfill tiny scriptsize footnotesize small normalsize large "
    "Large LARGE huge Huge limits nolimits"
)
UNSEEN = ("vphantom", "vspace", "label", "color")  # with their arguments
SIZES = frozenset(size + side for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm"))
TEXTS = _names("text textrm textnormal textup textbf textit textsf texttt textsc emph mbox hbox")
# Each font's name in Unicode. Those with none differ only in looks.
FONTS = {
    **dict.fromkeys(["mathrm", "mathit", "mathsf", "mathtt", "mathnormal"], ""),
    **dict.fromkeys(["mathbf", "boldsymbol", "bm", "pmb", "bold", "symbf"], "BOLD"),
    **dict.fromkeys(["mathbb", "Bbb", "mathbbm", "mathds"], "DOUBLE-STRUCK"),
    "mathcal": "SCRIPT",
    "mathscr": "SCRIPT",
    "mathfrak": "FRAKTUR",
}
SWITCHES = {"rm": "", "it": "", "sf": "", "tt": "", "bf": "BOLD", "cal": "SCRIPT"}
CLASSES = {"mathord": Kind.ORDINARY, "mathbin": Kind.OPERATOR, "mathrel": Kind.RELATION}
CLASSES |= {"mathopen": Kind.OPENING, "mathclose": Kind.CLOSING, "mathpunct": Kind.COMMA}
ARROWS = {"xrightarrow": "→", "xleftarrow": "←", "xleftrightarrow": "↔", "xmapsto": "↦"}
ARROWS |= {"xRightarrow": "⇒", "xLeftarrow": "⇐", "xLeftrightarrow": "⇔", "xlongequal": "="}
ARROWS |= {"xrightleftharpoons": "⇌", "xrightleftarrows": "⇄", "xhookrightarrow": "↪"}
# The combining mark for one letter, and the row for several.
ACCENTS = {
    "bar": ("\u0304", "__"),
    "overline": ("\u0304", "__"),
    "underline": ("\u0332", "‾‾"),
    "hat": ("\u0302", "^"),
    "tilde": ("\u0303", "~"),
    "check": ("\u030c", "ˇ"),
    "dot": ("\u0307", "."),
    "ddot": ("\u0308", ".."),
    "breve": ("\u0306", "˘"),
    "acute": ("\u0301", "´"),
    "grave": ("\u0300", "`"),
    "mathring": ("\u030a", "°"),
    "vec": ("\u20d7", "─→"),
    "overparen": ("\u0311", "⌒"),
    "dddot": ("\u20db", "…"),
}
TEXT_ACCENTS = {"'": "\u0301", "`": "\u0300", "^": "\u0302", '"': "\u0308", "~": "\u0303"}
# An environment's brackets and columns.
TABLES = {
    **dict.fromkeys(["matrix", "smallmatrix", "array", "subarray", "tabular"], ("", "c", "")),
    "pmatrix": ("(", "c", ")"),
    "bmatrix": ("[", "c", "]"),
    "Bmatrix": ("{", "c", "}"),
    "vmatrix": ("|", "c", "|"),
    "Vmatrix": ("‖", "c", "‖"),
    "psmallmatrix": ("(", "c", ")"),
    "cases": ("{", "l", ""),
    "dcases": ("{", "l", ""),
    "rcases": ("", "l", "}"),
}
EQUATIONS = _names(
    "align aligned alignat alignedat flalign eqnarray equation displaymath gather gathered split "
    "multline"
)
# Commands that are short for others. A card's own definitions replace them.
SHORTHANDS = {
    **{letter: rf"\mathbb{{{letter}}}" for letter in "NZQRC"},
    **{f"var{name}": f"\\{name}" for name in ("Gamma", "Delta", "Theta", "Lambda", "Xi", "Pi")},
    **{f"var{name}": f"\\{name}" for name in ("Sigma", "Upsilon", "Phi", "Psi", "Omega")},
    **{name: rf"\operatorname{{{name}}}" for name in ("tr", "Tr", "rank", "sgn", "erf", "lcm")},
    **{f"arg{name}": rf"\operatorname*{{arg\,{name}}}" for name in ("max", "min")},
    **dict.fromkeys(["dfrac", "tfrac", "cfrac", "nicefrac", "sfrac"], r"\frac{#1}{#2}"),
    **dict.fromkeys(["dbinom", "tbinom"], r"\binom{#1}{#2}"),
    **dict.fromkeys(["bcancel", "xcancel", "sout"], r"\cancel{#1}"),
    **dict.fromkeys(["phantom", "hphantom", "hspace"], r"\vphantom{#1}\ "),
    **dict.fromkeys(["smash", "mathclap", "mathllap", "mathrlap", "ensuremath"], "{#1}"),
    **dict.fromkeys(["textcolor", "class", "cssId", "style"], "{#2}"),
    **dict.fromkeys(["cr", "newline"], r"\\"),
    "widehat": r"\hat{#1}",
    "widetilde": r"\tilde{#1}",
    "overrightarrow": r"\vec{#1}",
    "stackrel": r"\overset{#1}{#2}",
    "cancelto": r"\overset{#1}{\cancel{#2}}",
    "colorbox": r"\text{#2}",
    "fbox": r"\boxed{\text{#1}}",
    "tag": r"\qquad\text{(#1)}",
    "substack": r"\begin{smallmatrix}#1\end{smallmatrix}",
    "colon": r"\mathpunct{:}",
    "bmod": r"\mathbin{mod}",
    "mod": r"\mathrel{mod}",
    "pmod": r"\ (\operatorname{mod}\ #1)",
    "abs": r"\left|#1\right|",
    "norm": r"\left\|#1\right\|",
    "bra": r"\left\langle#1\right|",
    "ket": r"\left|#1\right\rangle",
    "expval": r"\left\langle#1\right\rangle",
    "dd": r"\mathrm{d}",
    "vb": r"\mathbf{#1}",
    "SI": r"\pu{#1 #2}",
    "si": r"\pu{#1}",
    "num": r"\pu{#1}",
}
_WIDE = ("over", "under", "wide", "cuberoot", "fourthroot")
# Unicode had these letters before it had the rest of their alphabets, and named them otherwise.
_OLDER_FONT_NAMES = {"FRAKTUR": "BLACK-LETTER"}


@lru_cache(maxsize=1024)
def kind_of(text: str) -> Kind:
    if not text.strip():
        return Kind.SPACE
    if kind := _KINDS.get(text[0]):
        return kind
    name = unicodedata.name(text[0], "")
    if "N-ARY" in name or "INTEGRAL" in name:
        return Kind.LARGE
    if "ARROW" in name or "HARPOON" in name:
        return Kind.RELATION
    return _CATEGORIES.get(unicodedata.category(text[0]), Kind.ORDINARY)


def symbol_named(name: str) -> str | None:
    if name in _SYMBOLS:
        return _SYMBOLS[name]
    from latex2mathml.symbols_parser import convert_symbol

    code = convert_symbol(f"\\{name}")
    if not code and name.istitle():  # \Alpha, which TeX leaves to the letter A
        code = convert_symbol(f"\\up{name}")
    character = chr(int(code, 16)) if code else None
    # It also lists accents and wide brackets, which mean nothing without their arguments.
    if not character or unicodedata.category(character)[0] in "MC" or name.startswith(_WIDE):
        return None
    return character


def symbol_names() -> list[str]:
    from latex2mathml.symbols_parser import SYMBOLS

    return [*_SYMBOLS, *(name[1:] for name in SYMBOLS if name[1:].isalpha())]


def in_font(character: str, font: str) -> str:
    """`R` as ℝ, or as itself if the font lacks it."""
    if not font or len(character) > 1:
        return character
    words = unicodedata.name(character, "").split()
    letter = " ".join(word for word in words if word not in ("LATIN", "GREEK", "LETTER", "LUNATE"))
    for name in (f"MATHEMATICAL {font}", _OLDER_FONT_NAMES.get(font, font)):
        try:
            return unicodedata.lookup(f"{name} {letter}")
        except KeyError:
            continue
    return character
