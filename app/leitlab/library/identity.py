"""Whose history is it? A pure function of the log and the decks (docs/reference/progress.md).

A history belongs to a text. While a card has that text, nothing else matters. Otherwise a guess
may link the text to another, and the history follows the links to the nearest text that a card has.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from leitlab.cards.model import entry_name
from leitlab.library.edits import is_another_gap, is_correction, is_numbered, text_of
from leitlab.library.model import EventId, Text, Wording, card_key


class Link(NamedTuple):
    event: EventId
    source: Wording
    target: Wording
    undone: bool
    by_hand: bool = False


class Decks(NamedTuple):
    """All that the rules need to know of the decks."""

    cards: Mapping[int, Wording]  # by key: at least those with a history's question or place
    faulty: Collection[str]  # ids of decks, which may still hold a card that seems to be missing
    edited: Mapping[Text, Wording]  # what the edit that is being indexed made of some texts
    has_history: Callable[[int, Text], bool]  # of a card, given by its key and its text


def place_of(wording: Wording) -> int:
    """The key of the card that has this id, or with no id this question, and this variant."""
    question = wording.answer if wording.variant == "reverse" else wording.question
    return card_key(wording.deck, entry_name(wording.id, question), wording.variant)


class Assignment:
    """Gives each history a card, and leaves in `guesses` and `disproved` what must be logged."""

    def __init__(self, histories: Sequence[Wording], links: Sequence[Link], decks: Decks) -> None:
        """Both are oldest first. A history that a card has to the letter may be left out."""
        self.guesses: list[tuple[Wording, Wording]] = []
        self._decks = decks
        self._cards: dict[Text, list[int]] = defaultdict(list)
        for key, card in decks.cards.items():
            self._cards[text_of(card)].append(key)
        self._home = {text: text for text in self._cards}  # the present text that each leads to
        ends = [(text_of(link.source), text_of(link.target), link.undone) for link in links]
        self._links = [(old, new) for old, new, undone in reversed(ends) if not undone]
        self._refused = {(old, new) for old, new, undone in ends if undone}
        self._given = {link.source: link.target for link in links if not link.undone}
        self._newest_first = histories[::-1]

        self._follow([(old, new) for old, new in self._links if old.deck == new.deck])
        for history in self._homeless():
            edited = decks.edited.get(text_of(history))
            if edited and (edited.deck == history.deck or history.deck not in decks.faulty):
                self._guess(history, edited)
        self._follow_all()
        self._guess_by_id()
        self._guess_by_text_elsewhere()
        self._groups = self._linked_groups()
        self.disproved = [link.event for link in links if self._is_disproved(link)]

    def card_of(self, history: Wording) -> int | None:
        """None if it is kept aside."""
        home = self._home.get(text_of(history))
        keys = self._cards[home] if home else []
        # Only where a deck has one text twice do ids and variants tell its cards apart.
        for field in ("id", "variant"):
            if len(keys) > 1:
                wanted = getattr(self._given.get(history, history), field)
                keys = [k for k in keys if getattr(self._decks.cards[k], field) == wanted] or keys
        return keys[0] if len(keys) == 1 else None

    def kept_under(self, history: Wording) -> Wording:
        """Linked histories are kept aside together, under the newest wording."""
        return self._groups.get(text_of(history), [history])[0]

    def _homeless(self) -> list[Wording]:
        return [history for history in self._newest_first if text_of(history) not in self._home]

    def _follow(self, links: list[tuple[Text, Text]]) -> None:
        home = self._home
        while links := [link for link in links if link[0] not in home]:
            placed = len(home)
            for old, new in links:
                if new in home:
                    home.setdefault(old, home[new])
            if len(home) == placed:
                return

    def _follow_all(self) -> None:
        """Backwards too, since this machine's decks may be older than the log."""
        self._follow(self._links)
        self._follow(self._links + [(new, old) for old, new in self._links])

    def _guess(self, history: Wording, card: Wording) -> None:
        if (text := text_of(history)) not in self._home:
            self._home[text] = text_of(card)
            self.guesses.append((history, card))

    def _linked_groups(self) -> dict[Text, list[Wording]]:
        """For each text that leads to no card, the histories linked with it, newest first."""
        neighbours = defaultdict(list)
        for old, new in self._links:
            if old not in self._home:
                neighbours[old].append(new)
                neighbours[new].append(old)
        groups: dict[Text, list[Wording]] = {}
        for history in self._homeless():
            group = groups.get(text_of(history), [])
            group.append(history)
            unvisited = [text_of(history)]
            while unvisited:
                if (text := unvisited.pop()) not in groups:
                    groups[text] = group
                    unvisited += neighbours.get(text, ())
        return groups

    def _each_group(self) -> Iterable[list[Wording]]:
        return {id(group): group for group in self._linked_groups().values()}.values()

    def _guess_by_id(self) -> None:
        # A card that was studied under another id has only been handed this one.
        renamed = {
            key
            for history in self._newest_first
            for key in self._cards.get(text_of(history), ())
            if self._decks.cards[key].id != history.id
        }
        for history, *_ in self._each_group():
            card = self._decks.cards.get(key := place_of(history))
            if (
                card
                and history.id
                and (not is_numbered(history.id) or is_correction(history, card))
                and key not in renamed
                and (text_of(history), text_of(card)) not in self._refused
                and not is_another_gap(history, card)
            ):
                self._guess(history, card)
        self._follow_all()

    def _guess_by_text_elsewhere(self) -> None:
        """A moved card, or a renamed deck: the one other card with the text and no history."""
        wanted = {text_of(history)[1:] for history in self._homeless()}
        taken = {home for text, home in self._home.items() if text != home}
        twins = defaultdict(list)
        for text, keys in self._cards.items():
            is_free = text[1:] in wanted and text not in taken
            if is_free and not any(self._decks.has_history(key, text) for key in keys):
                twins[text[1:]].append(self._decks.cards[keys[0]])
        claims = []
        for group in self._each_group():
            history = next((each for each in group if text_of(each)[1:] in twins), None)
            if history and history.deck not in self._decks.faulty:
                claims += [(history, card) for card in twins[text_of(history)[1:]]]
        certain = _unrivalled(claims)
        # Where several decks share a card, it went where most of its deck went.
        moves = Counter((old.deck, new.deck) for old, new in certain)
        went_to = dict(move for move, _ in reversed(moves.most_common()))
        likely = [(old, new) for old, new in claims if went_to.get(old.deck) == new.deck]
        for history, card in certain + _unrivalled(likely):
            self._guess(history, card)
        self._follow_all()

    def _is_disproved(self, link: Link) -> bool:
        """Texts that stand side by side in a deck are two cards, whatever was guessed before."""
        source, target = text_of(link.source), text_of(link.target)
        if link.undone or link.by_hand or source[1:] == target[1:]:
            return False
        old, new = self._home.get(source), self._home.get(target)
        return bool(old and new and old != new and old.deck == new.deck)


def _unrivalled(claims: list[tuple[Wording, Wording]]) -> list[tuple[Wording, Wording]]:
    uses = Counter(wording for claim in claims for wording in claim)
    return [(old, new) for old, new in claims if uses[old] == uses[new] == 1]
