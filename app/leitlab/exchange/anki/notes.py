"""An Anki note and its cards as the entries of a deck."""

import re
from collections.abc import Iterable, Iterator, Set
from functools import cache, lru_cache
from html import escape, unescape
from itertools import compress
from typing import Any, NamedTuple

from leitlab.cards.cloze import gap_numbers
from leitlab.cards.limits import TEXT_CHARACTERS
from leitlab.exchange.anki import clozes, templates
from leitlab.exchange.anki.collection import CardRow, Collection, Damaged, NoteType
from leitlab.exchange.anki.css import sheet_of
from leitlab.exchange.anki.embedded_pictures import take_pictures
from leitlab.exchange.anki.history import History
from leitlab.exchange.anki.html_tokens import without_directions, without_tags
from leitlab.exchange.anki.latex import define, in_preamble, take_definitions
from leitlab.exchange.anki.layouts import Layout, Shape, Side, label, lay_out, styles_in
from leitlab.exchange.anki.markdown import Findings, from_html
from leitlab.exchange.anki.occlusion import Unusable, read_occlusion
from leitlab.exchange.anki.omissions import Without, named
from leitlab.exchange.anki.templates import Slot
from leitlab.exchange.model import Media, Note, Skipped
from leitlab.text import shortened

MOST_SIDE_CHARACTERS = 5_000_000  # of HTML
# Templates may make this many characters, beyond a multiple of the database's size.
SPARE_CHARACTERS, MOST_TEMPLATE_GROWTH = 100_000_000, 100

_SPECIAL = ("Tags", "Type", "Deck", "Subdeck", "Card", "CardID")
_SWITCH_LENGTH = 4  # a field that only a condition reads, and is as short as "true", is a switch
_NO_ANSWER = "(The back of this card is empty.)"
_DEFAULT_DECK = ("Default",)

_Gaps = tuple[tuple[str, frozenset[int]], ...]  # cloze fields, each with the numbers of its gaps


class NoteRow(NamedTuple):
    guid: str
    note_type: int
    tags: str
    fields: str


class _Kind(NamedTuple):
    """What is worked out once for a note type."""

    cue: re.Pattern[str] | None  # finds tags in the fields that its styles bear on
    cloze_fields: tuple[str, ...]
    definitions: str


class _Plan(NamedTuple):
    """What is shared by the notes of a type that have the same cards and shape."""

    # Each layout, and the places of its cards. Only the cards of a cloze share one.
    layouts: tuple[tuple[Layout, tuple[int, ...]], ...]
    unshown: tuple[str, ...]
    switches: frozenset[str]
    has_special: bool
    definitions: str


class _Page(NamedTuple):
    """A layout with a note's fields, and what turns up while it is converted."""

    layout: Layout
    values: dict[str, str]
    findings: Findings
    hidden: list[str]  # HTML


class _Draft(NamedTuple):
    fields: dict[str, Any]
    cards: dict[str, CardRow]  # by variant
    findings: Findings
    named_after: CardRow | None = None  # if not its first card


class _TooLong(Exception):
    pass


class Converter:
    def __init__(
        self, collection: Collection, history: History, database_bytes: int, without: Without
    ) -> None:
        self._without = without
        self._collection = collection
        self._history = history
        self._characters_left = SPARE_CHARACTERS + MOST_TEMPLATE_GROWTH * database_bytes
        self._kind, self._left_out = cache(self._study_kind), cache(self._places_left_out)
        self._plan = lru_cache(maxsize=4096)(self._make_plan)

    def entries(self, note: NoteRow, cards: list[CardRow]) -> Iterable[Note | Skipped | Media]:
        """Every card is in one of the entries, or is skipped on its own, or was not wanted."""
        kind = self._collection.note_types.get(note.note_type)
        if kind is None or not kind.templates:
            return _skipped("a missing note type", note, cards)
        emptied, dropped = self._left_out(note.note_type)
        if kind.is_cloze and dropped:
            return ()
        if emptied:
            texts = enumerate(note.fields.split("\x1f"))
            note = note._replace(fields="\x1f".join(t * (at not in emptied) for at, t in texts))
        if "::image-occlusion:" in note.fields:
            return self._occlusions(kind, note, cards)
        if kind.name.startswith("Image Occlusion"):
            return _skipped("the image occlusion add-on's masks, which are SVG", note, cards)
        html, pictures = take_pictures(note.fields)
        if pictures:
            note = note._replace(fields=html)
        try:
            drafts, left = self._drafts(kind, note, cards)
        except _TooLong:
            return _skipped("too much text", note, cards)
        if dropped:  # only now, so that what is kept has the id and the text that it would have had
            drafts = [kept for draft in drafts if (kept := _without_cards(draft, dropped))]
            left = [card for card in left if card.ord not in dropped]
        made = [self._entry(note, draft, kind.is_cloze and draft is drafts[0]) for draft in drafts]
        skipped = _skipped("nothing to show on the front", note, left) if left else ()
        return [*made, *skipped, *pictures]

    def _places_left_out(self, note_type: int) -> tuple[set[int], set[int]]:
        """Of its fields, and of its templates."""
        kind, (fields, cards) = self._collection.note_types[note_type], self._without
        return named(kind.fields, fields), named([each.name for each in kind.templates], cards)

    def _occlusions(
        self, kind: NoteType, note: NoteRow, cards: list[CardRow]
    ) -> Iterator[Note | Skipped]:
        try:
            occlusion = read_occlusion(kind, note.fields)
        except Unusable as reason:
            yield from _skipped(str(reason), note, cards)
            return
        for card in cards:
            try:
                fields = occlusion.fields(card.ord + 1)
            except Unusable as reason:
                yield from _skipped(str(reason), note, [card])
            else:
                self._spend(sum(map(len, fields.values())))
                yield self._entry(note, _Draft(fields, {"": card}, occlusion.findings), False)

    def _drafts(
        self, kind: NoteType, note: NoteRow, cards: list[CardRow]
    ) -> tuple[list[_Draft], list[CardRow]]:
        """The entries, and the cards that are in none."""
        plan = self._plan_for(kind, note, cards)
        html, definitions = take_definitions(without_directions(note.fields))
        values = dict(zip(kind.fields, html.split("\x1f"), strict=False))
        drafts: list[_Draft] = []
        for layout, places in plan.layouts:
            own = [cards[place] for place in places]
            known = self._special(kind, note, own[0]) | values if plan.has_special else values
            page = _Page(layout, known, Findings([], list(layout.lost)), [])
            if kind.is_cloze:
                fields, variants = self._cloze(page, own)
            else:
                fields, variants = self._sides(page), {"": own[0]}
            if not fields or (drafts and _joins_as_reverse(drafts, fields, own[0], page)):
                continue
            has_unshown = plan.unshown and (kind.is_cloze or not drafts)
            if has_unshown or layout.hints or page.hidden:
                self._add_details(fields, page, self._unshown(plan, values) if has_unshown else [])
            drafts.append(_Draft(fields, variants, page.findings))
        definitions = plan.definitions + definitions
        for draft in drafts if definitions else ():
            define(draft.fields, definitions)
        placed = [card for draft in drafts for card in draft.cards.values()]
        return drafts, [] if len(placed) == len(cards) else sorted(set(cards) - set(placed))

    def _study_kind(self, note_type: int) -> _Kind:
        kind = self._collection.note_types[note_type]
        sources = [side for template in kind.templates for side in template[1:]]
        sheet = sheet_of(kind.css + "\n".join(map(styles_in, sources)))
        gapped = {name for source in sources for name in templates.cloze_fields(source)}
        return _Kind(
            sheet.cue("".join(sources)), tuple(sorted(gapped)), in_preamble(kind.latex_header)
        )

    def _plan_for(self, kind: NoteType, note: NoteRow, cards: list[CardRow]) -> _Plan:
        cue, cloze_fields, _ = self._kind(note.note_type)
        texts = note.fields.split("\x1f")
        sounding: tuple[str, ...] = ()
        if "[sound:" in note.fields:
            sounding = tuple(compress(kind.fields, ["[sound:" in text for text in texts]))
        gaps: _Gaps = ()
        if len(cloze_fields) > 1:
            pairs = zip(kind.fields, texts, strict=False)
            gaps = tuple((n, frozenset(gap_numbers(t))) for n, t in pairs if n in cloze_fields)
        return self._plan(
            note.note_type,
            tuple([card.ord for card in cards]),
            tuple(compress(kind.fields, map(templates.is_filled, texts))),
            bool(note.tags.strip()),
            sounding,
            gaps,
            bool(cue and cue.search(note.fields)),
            "<details" in note.fields,
        )

    def _make_plan(
        self,
        note_type: int,
        ords: tuple[int, ...],
        filled: tuple[str, ...],
        has_tags: bool,
        sounding: tuple[str, ...],
        gaps: _Gaps,
        is_styled: bool,
        has_folds: bool,
    ) -> _Plan:
        kind = self._collection.note_types[note_type]
        names = {*filled, *(name for name in _SPECIAL if name not in kind.fields)}
        if not has_tags and "Tags" not in filled:
            names.discard("Tags")
        groups: dict[tuple[Layout, int], list[int]] = {}
        switches: set[str] = set()
        for index, place in enumerate(ords):
            is_gone = place < 0 or not (kind.is_cloze or place < len(kind.templates))
            if is_gone or place in ords[index - 1 : index]:
                continue
            template, number = kind.templates[0 if kind.is_cloze else place], place + 1
            source = template.question + template.answer
            self._spend(len(source) + len(kind.css))
            # A card's number is left out where nothing reads it, so that cards share a layout.
            own = {f"c{number}"} - {*kind.fields} if f"c{number}" in source else set()
            styled_as = number if f".card{number}" in kind.css + source else 0
            gapless = frozenset(name for name, numbers in gaps if number not in numbers)
            shape = Shape(
                frozenset(names | own), frozenset(sounding), gapless, is_styled, has_folds
            )
            layout = lay_out(template, kind.css, styled_as, shape)
            is_shared = kind.is_cloze and layout.question.has_gaps
            groups.setdefault((layout, -1 if is_shared else index), []).append(index)
            switches |= templates.conditions(template.question)
            switches |= templates.conditions(template.answer)
        layouts = [layout for layout, _ in groups]
        definitions = [layout.definitions for layout in layouts]
        shown = {name for layout in layouts for name in layout.shown}
        slots = [p for x in layouts for p in x.question.parts + x.answer.parts + x.hints]
        used = {slot.field for slot in slots if isinstance(slot, Slot)} | shown
        return _Plan(
            tuple((layout, tuple(places)) for (layout, _), places in groups.items()),
            tuple(name for name in filled if name not in shown),
            frozenset(switches),
            not used <= set(filled),
            self._kind(note_type).definitions + "".join(dict.fromkeys(definitions)),
        )

    def _unshown(self, plan: _Plan, values: dict[str, str]) -> list[str]:
        return [
            n for n in plan.unshown if n not in plan.switches or len(values[n]) > _SWITCH_LENGTH
        ]

    def _special(self, kind: NoteType, note: NoteRow, card: CardRow) -> dict[str, str]:
        deck = self._collection.decks.get(card.deck, _DEFAULT_DECK)
        template = kind.templates[0 if kind.is_cloze else card.ord]
        texts = note.tags.strip(), kind.name, "::".join(deck), deck[-1], template.name, str(card.id)
        return {f"c{card.ord + 1}": "1", **dict(zip(_SPECIAL, map(escape, texts), strict=True))}

    def _cloze(
        self, page: _Page, cards: list[CardRow]
    ) -> tuple[dict[str, Any], dict[str, CardRow]]:
        by_number = {card.ord + 1: card for card in cards}
        question, answer = page.layout[:2]
        if not question.has_gaps:  # its number comes from a field that this front does not show
            is_live = cards[0].ord + 1 in gap_numbers("".join(page.values.values()))
            return self._sides(page) if is_live else {}, {"": cards[0]}
        text, numbers = self._gapped(question, page, by_number.keys())
        if question.sheet and len(numbers) < len(by_number):  # a gap that is asked must be seen
            text, numbers = self._gapped(Side(question.parts), page, by_number.keys())
        fields: dict[str, Any] = {"cloze": text} if numbers else {}
        if numbers and page.layout.typed and "cloze" in page.layout.typed.filters:
            fields |= _typing(page.layout.typed, [])
        if numbers and (extra := self._text(answer, page)):
            fields["details"] = extra
        return fields, {f"c{number}": by_number[number] for number in sorted(numbers)}

    def _sides(self, page: _Page) -> dict[str, Any]:
        layout = page.layout
        question = self._text(layout.question, page)
        if not question and layout.question.sheet:  # a script or a click must undo the hiding
            question = self._text(Side(layout.question.parts), page)
        if not question:
            return {}
        answer = self._text(layout.answer, page)
        if answer.startswith(question):
            answer = _without_start(answer, question)
        if not layout.typed:
            return {"question": question, "answer": answer or _NO_ANSWER}
        whole = self._text(Side((Slot(layout.typed.field),)), page)
        typed = _plain(page.values[layout.typed.field])
        if not typed:
            return {"question": question, "answer": whole or answer or _NO_ANSWER}
        written = from_html(escape(typed))
        fields: dict[str, Any] = {"question": question, "answer": written}
        fields |= _typing(layout.typed, [typed] * (typed != written))
        details = [whole] if "](" in whole and whole not in answer else []
        details += [answer] if answer not in ("", written) else []
        return fields | {"details": "\n\n".join(details)} if details else fields

    def _add_details(self, fields: dict[str, Any], page: _Page, unshown: list[str]) -> None:
        """The hints, the fields that no card shows, and what is hidden inside the other fields."""
        parts = list(page.layout.hints)
        said = "\n".join(text for text in fields.values() if isinstance(text, str))
        for name in unshown:
            html = page.values[name]
            is_heard = "[sound:" in html and from_html(html) in said
            parts += [label(name), Slot(name)] if templates.is_filled(html) and not is_heard else []
        others = "\x1f".join(html for name, html in page.values.items() if name not in unshown)
        for html in dict.fromkeys(page.hidden):
            if html in others and (text := from_html(html)) and text not in said:
                parts += ["<p>", html]
        details = fields.get("details"), self._text(Side(tuple(parts)), page)
        if any(details):
            fields["details"] = "\n\n".join(filter(None, details))

    def _text(self, side: Side, page: _Page) -> str:
        """With any gaps filled in."""
        if side.has_gaps:
            return self._gapped(side, page, frozenset())[0]
        return self._markdown(self._html(side, page), page) if side.parts else ""

    def _gapped(self, side: Side, page: _Page, numbers: Set[int]) -> tuple[str, Set[int]]:
        html = clozes.with_hints_marked(self._html(side, page))
        return clozes.fitted(self._markdown(html, page), numbers)

    def _html(self, side: Side, page: _Page) -> str:
        parts, values = side.parts, page.values
        if len(parts) == 1 and isinstance(parts[0], Slot) and parts[0].filters in ((), ("cloze",)):
            html = values[parts[0].field]
        else:
            size = sum([len(p if isinstance(p, str) else values[p.field]) for p in parts])
            if size > MOST_SIDE_CHARACTERS:
                raise _TooLong
            html = templates.fill(parts, values)
        self._spend(len(html))
        if len(html) > MOST_SIDE_CHARACTERS:
            raise _TooLong
        if side.sheet:
            html, hidden = side.sheet.split(html)
            page.hidden.extend(hidden)
        return html

    def _markdown(self, html: str, page: _Page) -> str:
        if len(text := from_html(html, page.findings)) > TEXT_CHARACTERS:
            raise _TooLong
        return text

    def _spend(self, characters: int) -> None:
        self._characters_left -= characters
        if self._characters_left < 0:
            raise Damaged(f"its templates make its notes over {MOST_TEMPLATE_GROWTH} times longer")

    def _entry(self, note: NoteRow, draft: _Draft, is_first_cloze: bool) -> Note:
        fields, cards, findings, named_after = draft
        first = named_after or next(iter(cards.values()))
        if tags := note.tags.split():
            fields["tags"] = tags
        pasts = {v: past for v, card in cards.items() if (past := self._history.past(card))}
        return Note(
            note.guid if is_first_cloze or not first.ord else f"{note.guid} {first.ord + 1}",
            self._collection.decks.get(first.deck, _DEFAULT_DECK),
            fields,
            pasts,
            findings.media and list(dict.fromkeys(findings.media)),
            findings.lost and list(dict.fromkeys(findings.lost)),
        )


def _without_cards(draft: _Draft, dropped: set[int]) -> _Draft | None:
    """Of an entry that goes both ways, one way may be left."""
    kept = {variant: card for variant, card in draft.cards.items() if card.ord not in dropped}
    if not kept or kept == draft.cards:
        return draft if kept else None
    fields = {key: value for key, value in draft.fields.items() if key != "reverse"}
    if "reverse" in kept:
        fields |= {"question": fields["answer"], "answer": fields["question"]}
    [card] = kept.values()
    return draft._replace(fields=fields, cards={"": card}, named_after=draft.cards[""])


def _typing(slot: Slot, accept: list[str]) -> dict[str, Any]:
    return {"accept": accept} | ({"ignore_accents": True} if "nc" in slot.filters else {})


def _joins_as_reverse(
    drafts: list[_Draft], fields: dict[str, Any], card: CardRow, page: _Page
) -> bool:
    """Adds `card` to the entry that it is the mirror of, if there is one in the same deck."""
    if "accept" in fields or "cloze" in fields or page.layout.hints:
        return False
    for other, cards, findings, _ in drafts:
        if cards.keys() != {""} or "accept" in other or cards[""].deck != card.deck:
            continue
        extra = _after(other["answer"], fields["question"])
        if extra is not None and extra == _after(fields["answer"], other["question"]):
            if extra:
                other["answer"] = fields["question"]
                other["details"] = "\n\n".join(filter(None, [extra, other.get("details")]))
            other["reverse"] = True
            cards["reverse"] = card
            findings.lost += page.layout.lost
            return True
    return False


def _after(answer: str, side: str) -> str | None:
    """The lines of `answer` that follow `side`, or None if it does not begin with that."""
    if answer == side:
        return ""
    rest = _without_start(answer, side) if answer.startswith(side) else answer
    return None if rest == answer else rest


def _without_start(answer: str, question: str) -> str:
    """The back of a card, without the lines at its top that repeat the front."""
    rest = answer[len(question) :]
    if not rest.startswith(("\n", "\\\n")):
        return answer
    return rest.removeprefix("\\").lstrip("\n").removeprefix("---\n\n")


def _plain(html: str) -> str:
    return " ".join(unescape(re.sub(r"\[sound:[^\[\]]*\]", "", without_tags(html))).split())


def _skipped(reason: str, note: NoteRow, cards: list[CardRow]) -> list[Note | Skipped]:
    """A note is named by its first text, or else by its picture."""
    texts = (_plain(text[:2000]) for text in note.fields.split("\x1f") if "occlusion:" not in text)
    pictures = re.findall(r"""<img src=["']?([^"'<>]+)""", note.fields[:20_000])
    name = next(filter(None, texts), pictures[0] if pictures else note.guid)
    numbers = [f" (card {card.ord + 1})" if card.ord or len(cards) > 1 else "" for card in cards]
    return [Skipped(reason, shortened(name) + number) for number in numbers]
