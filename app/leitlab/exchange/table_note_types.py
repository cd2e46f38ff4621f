"""Anki's stock note types, known by their names: its text export holds no templates."""

import re
from enum import Enum, auto
from functools import lru_cache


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
