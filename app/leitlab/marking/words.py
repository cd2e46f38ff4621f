"""Marking words. They are right if they differ only in ways that cannot change their meaning."""

import re
import unicodedata
from difflib import SequenceMatcher
from itertools import groupby

from leitlab.cards.spans import special_spans
from leitlab.marking.difference import difference, in_words
from leitlab.marking.problem import RIGHT, WRONG, Finding, Verdict
from leitlab.render.card_text import plain_text

# What a keyboard has for each sign that it lacks.
_KEYED = str.maketrans(
    dict.fromkeys("\N{MINUS SIGN}\N{EN DASH}\N{HYPHEN}\N{NON-BREAKING HYPHEN}", "-")
    | dict.fromkeys("\N{LEFT SINGLE QUOTATION MARK}\N{RIGHT SINGLE QUOTATION MARK}\N{PRIME}", "'")
    | dict.fromkeys("\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}\N{DOT OPERATOR}", "*")
    | {"“": '"', "”": '"', "。": ".", "≤": "<=", "≥": ">=", "≠": "!=", "√": " sqrt ", "→": "->"}
    | {"\N{MICRO SIGN}": "\N{GREEK SMALL LETTER MU}", "…": "..."}
    | {"∼": "~", "∣": "|", "∖": "\\", "∗": "*"}
    | {sign: " " + unicodedata.normalize("NFKC", sign).replace("⁄", "/") for sign in "½⅓⅔¼¾⅛⅜⅝⅞"}
    | dict.fromkeys("\u00ad\u200b\u200e\u200f\u2060\ufeff", "")  # unseen, and common in pasted text
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width forms
)
_IN_A_FONT = re.compile("[ℂℊ-ℕℙ-ℝℤℨℬ-ℴ\U0001d400-\U0001d7ff]")
_SCRIPTS = {"<super>": "^", "<sub>": "_"}
# Of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic, and a vector's arrow.
# Marks that spell, as in Hindi and Japanese, and the stroke that negates a sign, are no accents.
_ACCENTS = re.compile(
    "[\u20d7\u0300-\u0337\u0339-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u064b-\u0652]"
)
# One or two letters may be a symbol: Co is not CO, nor Mg mg. These are words wherever they stand,
_SHORT_WORD = re.compile(
    r"[dgnst]o|[bm]y|i[fst]|o[fnr]|up|we|j[ae]|(?=.?[\u00e0-\u024f\u0430-\u04ff]).."
)
# and what can be pronounced is one at least where more words follow.
_SYLLABLE = re.compile("i|[aeiouy][^aeiouy]|[^aeiouy][aeiouy]")
# The article has a capital only at the start, and no vowel sound follows it. Any other A is a
# symbol, as in "A allele" and "vitamin A deficiency".
_AFTER_ARTICLE = re.compile(r"(?i)(?![aeio])[^\W\d]|eu|on[ec]")
# Longer symbols are genotypes, Roman numerals, what cannot be pronounced (Mpc, Bxe4), and units
# whose size is in their first letter.
_SYMBOL = re.compile(
    r"(?i)(?:(.)\1)+|[ivx]+|[b-df-hj-np-tv-xz]++|[^aeiouy]x.|cal|[mp](?:bit|byte|mol|ohm|bar|cal)s?"
)
_FUNCTION = "(?:sin|cos|tan|log|ln|exp)"
_CALL = re.compile(rf"({_FUNCTION}) ?\((\d+|[^\W\d_])\)(?= ?(?:[-+=)]|$|\*? ?{_FUNCTION}))")
_BARE_ROOT = re.compile(r"(?<=[√∛∜])(\d+(?:\.\d+)?|[^\W\d_])")
# A word that starts or ends in a sign, as in a command or a path: -rf, /tmp, .., a/ b and i++.
_COMMAND = re.compile(
    r"[\w/] [-/.~*&@$%+\\]++[^\s,]|^[~.]*/\w|\w[/\\] \w|\w [-/.~*&]+$| \.+ |\+\+|--"
)
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}\b)")
_LIGATURES = str.maketrans({"œ": "oe", "Œ": "Oe", "æ": "ae", "Æ": "Ae"})
_PUNCTUATION = re.compile(r"""[.,](?!\d)|[;:!?¿¡'"](?![\d=])|(?<=[^\W\d]{2})-(?=[^\W\d]{2})""")
_LONG_WORD = 8  # letters, from which on two slips are still near
_LONGEST_WORD = 100


def judge_words(typed: str, wording: str, ignore_accents: bool = False) -> Finding:
    """`wording` is Markdown."""
    fold = _without_accents if ignore_accents else str
    if _is_same(fold(typed), fold(wording)):
        return RIGHT
    near = [form for form in _forms(wording) if _is_near(typed, form)]
    if not near:
        return WRONG
    form = max(near, key=lambda form: SequenceMatcher(None, typed, form).quick_ratio())
    # Capitals are not pointed at where they would have been let pass.
    any_case = all(_is_same(text, wording) for text in (form.lower(), form.upper()))
    any_case &= not _is_same(fold(typed.lower()), fold(wording))
    stretches = difference(typed, form, lambda letter: fold(letter.lower() if any_case else letter))
    return Finding(Verdict.NEARLY, in_words(stretches), stretches)


def _forms(wording: str) -> list[str]:
    """The ways to type it: as it is shown, as its source, and its maths as bare LaTeX."""
    forms = [plain_text(wording).strip(), wording]
    if _spans(wording, "maths"):
        latex = wording.replace("$", "")
        forms += latex, re.sub(r"\\(?=[a-zA-Z])", " ", latex)
        if r"\sqrt" in latex:  # it is shown as √n, but typed as sqrt(n)
            forms.append(_BARE_ROOT.sub(r"(\1)", forms[0]))
    return list(dict.fromkeys(forms))


def _spans(wording: str, wanted: str) -> list[str]:
    return [wording[at.start : at.stop] for at, kind in special_spans(wording) if kind == wanted]


def _is_same(typed: str, wording: str) -> bool:
    line = _one_line(typed)
    for code in _spans(wording, "code"):
        if _one_line(plain_text(code) if "\n" in code.strip() else code) not in line:
            return False
    formulas = _spans(wording, "maths")
    maths = {word for latex in formulas for word in _tokens(f"{latex} {plain_text(f'${latex}$')}")}
    ours, is_bare = _tokens(typed), not any(special_spans(wording))
    for form in _forms(wording):
        if is_bare and _COMMAND.search(_one_line(form)) and _spacing(typed) != _spacing(form):
            continue
        theirs = _tokens(form)
        if maths and _closed_up(theirs) in (_closed_up(ours), _as_product(ours)):
            return True
        if len(ours) == len(theirs) and all(
            one == other or (other not in maths and _is_same_word(one, theirs, place))
            for place, (one, other) in enumerate(zip(ours, theirs, strict=True))
        ):
            return True
    return False


def _spacing(text: str) -> list[int]:
    """How many tokens stand between one space and the next."""
    return [len(_tokens(word)) for word in _one_line(text).split()]


def _closed_up(tokens: list[str]) -> str:
    """x y is xy, but 2 1/2 is not 21/2."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(tokens))


def _as_product(tokens: list[str]) -> str:
    """2*x as 2x."""
    return re.sub(r"(?<=[\w)])\*(?=[^\W\d]|\()", "", _closed_up(tokens))


def _is_same_word(typed: str, words: list[str], place: int) -> bool:
    """Whether it differs from the word at `place` only by capitals that mean nothing."""
    word, next_word = words[place], "".join(words[place + 1 : place + 2])
    if typed.lower() != word.lower():
        return False
    if _is_ordinary(word):
        return typed.isupper() or typed[1:] == word[1:]
    if word.lower() == "a":
        return place == 0 and bool(_AFTER_ARTICLE.match(next_word))
    goes_on = next_word.isalpha() or next_word == "'"
    is_word = _SHORT_WORD.fullmatch(word.lower()) or (goes_on and _SYLLABLE.fullmatch(word.lower()))
    return bool(is_word) and typed[1:] == word[1:] == word[1:].lower()


def _is_ordinary(word: str) -> bool:
    """As opposed to a symbol, an abbreviation or a number, in which every detail counts."""
    return (
        len(word) > 2
        and word[0].isalpha()
        and word[1:] == word[1:].lower()
        and not _SYMBOL.fullmatch(word)
    )


def _is_near(typed: str, form: str) -> bool:
    """Capitals, accents, spaces, punctuation and spelling may be off. Digits and signs may not."""
    ours, theirs = _rough_tokens(typed), _rough_tokens(form)
    if ours and _closed_up(ours).casefold() == _closed_up(theirs).casefold():
        return True
    return 0 < len(ours) == len(theirs) and all(
        one.casefold() == other.casefold()
        or (_is_ordinary(other) and _is_misspelt(one.casefold(), other.casefold()))
        for one, other in zip(ours, theirs, strict=True)
    )


def _rough_tokens(text: str) -> list[str]:
    """Without what people often leave out, though it may matter: O2- is either O²⁻ or O₂⁻."""
    text = _with_scripts_keyed(_keyed(_without_accents(text))).translate(_LIGATURES)
    text = re.sub(r"\^\((\d[-+−])\)", r" \1", text)
    return _tokens(_PUNCTUATION.sub(" ", _THOUSANDS.sub("", text)))


def _is_misspelt(typed: str, word: str) -> bool:
    """By a slip or two, or by another ending, as in leaves for leaf."""
    stem = _same_start(typed, word)
    shorter, longer = sorted((len(typed) - stem, len(word) - stem))
    if stem >= 3 and shorter <= 1 and longer <= 3:
        return True
    slips = 1 if len(word) < _LONG_WORD else 2
    return len(word) <= _LONGEST_WORD and _is_within(typed, word, slips)


def _is_within(typed: str, word: str, slips: int) -> bool:
    """A slip is a letter that is wrong, extra or missing, or two that are swapped."""
    same = _same_start(typed, word)
    typed, word = typed[same:], word[same:]
    if typed == word or not slips:
        return typed == word
    rests = [(typed[1:], word[1:]), (typed[1:], word), (typed, word[1:])]
    if typed[:2] == word[1::-1]:
        rests.append((typed[2:], word[2:]))
    return any(_is_within(*rest, slips - 1) for rest in rests)


def _same_start(one: str, other: str) -> int:
    """How many letters they start alike with."""
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def _keyed(text: str) -> str:
    # No keyboard has the bold or double letters of maths.
    text = _IN_A_FONT.sub(lambda letter: unicodedata.normalize("NFKC", letter[0]), text)
    return unicodedata.normalize("NFC", text).translate(_KEYED)


def _one_line(text: str) -> str:
    return " ".join(_keyed(text).split())


def _tokens(text: str) -> list[str]:
    """Words, numbers and signs, without the spaces between them or a closing full stop."""
    text = re.sub(r"(?<=[^\s.])\.$", "", _one_line(_with_scripts_keyed(text)))
    # x^2, x^{2} and x^(2) are one thing, and so are H_2O and H2O.
    text = re.sub(r"([_^]) ?\{([^{}]*)\}", r"\1(\2)", text)
    text = re.sub(r"\^ ?(\d*[-+]$|-?\d+(?:\.\d+)?|-?[^\W\d_])", r"^(\1)", text)
    text = re.sub(r"\^\(([-+])\)", r"\1", text)  # an ion's charge
    text = re.sub(r"_(\d+|[^\W\d_]+)", r"_(\1)", text)
    text = re.sub(r"(?<=[^\d_])_\((\d+)\)", r" \1 ", text)
    text = _CALL.sub(r"\1 \2 ", text)  # sin(x) is sin x
    tokens: list[str] = []
    for kind, run in groupby(text, _kind):
        characters = "".join(run)
        if kind != "space":
            tokens += characters if kind == "sign" else [characters]
    return tokens


def _kind(character: str) -> str:
    if unicodedata.category(character)[0] in "LM":
        return "letter"
    return "digit" if character.isdecimal() else "space" if character == " " else "sign"


def _with_scripts_keyed(text: str) -> str:
    """Raised and lowered characters as they are typed: x² as x^(2)."""
    runs = groupby(text, lambda c: _SCRIPTS.get(unicodedata.decomposition(c).partition(" ")[0]))
    return "".join(
        f"{sign}({unicodedata.normalize('NFKC', ''.join(run))})" if sign else "".join(run)
        for sign, run in runs
    )
