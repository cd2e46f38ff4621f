"""Anki's text export: its `#name:value` lines, and the stock note types, known by name alone."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from leitlab.tables.rows import fault

ROLES = ("guid", "notetype", "deck", "tags")

_SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
_OPTION = re.compile(
    r'(?i)"?#\s*(separator|html|columns|if matches|match scope'
    r"|(?:guid|notetype|deck|tags)(?: column)?) *:(.*)"
)
_OLD_TAGS = re.compile(r"(tags):([^\t]*)\t*")  # on the first line only
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")


class Options(NamedTuple):
    is_ankis: bool  # whether there were any such lines
    is_export: bool  # whether they include the two that Anki always writes
    separator: str
    html: bool | None
    columns: str  # their names, with the separator between them
    for_all: dict[str, str]  # by role, what holds for every row
    places: dict[str, int]  # by role, the column that holds it, counted from 0
    comments: list[tuple[int, str]]  # the `#` lines after the last option, which may be cards


def named_separator(name: str) -> str:
    return _SEPARATORS.get(name.lower(), "\t" if name == r"\t" else name)


def split_options(text: str, name: str) -> tuple[Options, str]:
    """Also the text with those lines left empty, so that the rows keep their line numbers.

    Other lines that start with `#` are comments among options, and rows in a file that has none.
    """
    found: dict[str, str] = {}
    comments: list[tuple[int, str]] = []
    end = 0
    for number, line in enumerate(_LINE.finditer(text), 1):
        if option := _OPTION.match(line[1]) or (number == 1 and _OLD_TAGS.fullmatch(line[1])):
            key, typed = option[1].lower(), option[2]
            value = typed.strip('\t ,;"')  # a spreadsheet pads these lines too
            if key == "separator":
                value = named_separator(value) or typed.lstrip(" ")[:1] or " "
            if allowed := _allowed_instead(key, value):
                raise fault(name, number, f"'#{key}' cannot be '{value[:40]}'. Write {allowed}.")
            found[key] = _without_padding(typed) if key == "columns" else value
            comments.clear()
        elif line[1].startswith("#"):
            comments.append((number, line[1]))
        elif line[1].strip("\t ,;"):
            break
        end = line.end()
    if not found:
        end, comments = 0, []
    options = Options(
        bool(found),
        "separator" in found and "html" in found,
        found.get("separator", ""),
        found["html"].lower() == "true" if "html" in found else None,
        found.get("columns", ""),
        {role: found[role] for role in ROLES if role in found},
        {role: int(found[f"{role} column"]) - 1 for role in ROLES if f"{role} column" in found},
        comments,
    )
    return options, re.sub(r"[^\r\n]+", "", text[:end]) + text[end:]


def _without_padding(columns: str) -> str:
    """A separator at the start stays: it stands for a column without a name."""
    return columns.replace('"', "").rstrip("\t ,;")


def _allowed_instead(key: str, value: str) -> str:
    if key == "separator" and (len(value) != 1 or value == '"'):
        return f"one of {', '.join(_SEPARATORS)}"
    if key == "html" and value.lower() not in ("true", "false"):
        return "true or false"
    if key.endswith(" column") and not re.fullmatch(r"[1-9][0-9]{0,3}", value):
        return "the column's number, counting from 1"
    return ""


class Kind(Enum):
    BASIC = auto()
    REVERSED = auto()
    OPTIONALLY_REVERSED = auto()
    TYPED = auto()


# As Anki names them in its most used languages, in the order of `Kind`.
_NAMES = (
    "Einfach|Einfach (und die umgekehrte Richtung)"
    "|Einfach (und wahlweise die umgekehrte Richtung)|Einfach (Antwort eintippen)",
    "Básico|Básico (y tarjeta invertida)"
    "|Básico (tarjeta invertida opcional)|Básico (teclear la respuesta)",
    "Basique|Généralités (deux sens)"
    "|Basique (carte inversée optionnelle)|Basique (saisissez la réponse)",
    "Basilare|Basilare (e carta inversa)"
    "|Basilare (carta inversa opzionale)|Basilare (digita la risposta)",
    "Basis|Basis (en omgekeerde kaart)"
    "|Basis (omgekeerde kaart optioneel)|Basisch (typ het antwoord in)",
    "Podstawowy|Podstawowy (z odwrotną kartą)"
    "|Podstawowy (z opcjonalną odwrotną kartą)|Podstawowy (wpisywanie odpowiedzi)",
    "Básico|Básico (e cartão invertido)"
    "|Básico (cartão invertido opcional)|Básico (digite a resposta)",
    "Простая|Простая (с обратной карточкой)"
    "|Простая (с обратной по выбору)|Простая (с вводом ответа)",
    "基本|基本 (表面と裏面を反転したカードも作成)|基本 (任意で反転カードを作成)|基本 (解答を入力)",
    "问答题|问答题（附翻转卡片）|问答题（可选附翻转卡片）|问答题（输入答案）",
)
_STOCK = {"basic": Kind.BASIC} | {
    name.lower(): kind
    for names in _NAMES
    for name, kind in zip(names.split("|"), Kind, strict=True)
}
# The English words also mark people's own variations, such as "Basic (and reversed card) + audio".
_WORDS = {
    "optional reversed": Kind.OPTIONALLY_REVERSED,
    "reversed": Kind.REVERSED,
    "type in": Kind.TYPED,
}
_COPY = re.compile(r"(?:\+|-[0-9a-f]{5})+$")  # what Anki adds to a name that is taken


@lru_cache(1000)
def kind_of_type(name: str) -> Kind | None:
    name = _COPY.sub("", name[:200].lower())
    return _STOCK.get(name) or next((kind for words, kind in _WORDS.items() if words in name), None)
