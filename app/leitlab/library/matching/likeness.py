"""Whether two wordings are one card before and after an edit. In doubt, they are not."""

import re
from difflib import SequenceMatcher

from leitlab.library.log import Wording

LONGEST = 2000  # characters compared; the comparison's time grows with their square
TELLING = 30  # an answer this long is not shared by two cards by chance

_WORD = re.compile(r"\w+|[^\w\s.,;:!?'\"`’\\]")  # an escape's backslash is no word
_VERDICTS = {"yes", "no", "true", "false"}
_NEGATIONS = {"not", "no", "never", "non", "t", "cannot", "without", "except"}


def words(text: str) -> list[str]:
    return _WORD.findall(text[:LONGEST].casefold())


def similarity(a: str, b: str) -> float:
    return 1.0 if a == b else SequenceMatcher(None, a[:LONGEST], b[:LONGEST]).ratio()


def distance(old: Wording, new: Wording) -> float:
    return 2 - similarity(old.question, new.question) - similarity(old.answer, new.answer)


def is_edit(old: Wording, new: Wording) -> bool:
    """Whether both the question and the answer are close enough to be the same card's.

    Letters alone would mislead: "formula of precision" and "formula of recall" share most of
    theirs. So changed words must be misspellings of each other, and numbers must stay.
    """
    if words(old.answer) == words(new.answer):
        if len(old.answer) >= TELLING:
            return similarity(old.question, new.question) >= 0.5
        says_little = set(words(old.answer)) <= _VERDICTS
        return _is_touch_up(old.question, new.question, lenient=not says_little)
    if words(old.question) == words(new.question):
        return _is_touch_up(old.answer, new.answer, lenient=True) or (
            len(old.answer) >= TELLING and similarity(old.answer, new.answer) >= 0.6
        )
    return _is_touch_up(old.question, new.question) and _is_touch_up(old.answer, new.answer)


def bears_out_id(old: Wording, new: Wording) -> bool:
    """Whether two cards with one id in different decks are one card, not both just number 1."""
    return is_edit(old, new) or (
        # A numbered id says nothing, but a chosen one that also has its question does.
        not old.id.isdecimal() and words(old.question) == words(new.question)
    )


def _is_touch_up(a: str, b: str, lenient: bool = False) -> bool:
    """Whether only spelling differs. If `lenient`, words may also have been added or dropped."""
    before, after = words(a), words(b)
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for change, i, j, k, m in matcher.get_opcodes():
        dropped, added = before[i:j], after[k:m]
        if change == "equal":
            continue
        if not all(word.isalpha() for word in dropped + added):
            return False
        if dropped and added:
            if not _is_misspelling("".join(dropped), "".join(added), lenient):
                return False
        elif not lenient or _NEGATIONS.intersection(dropped + added):
            return False
    return 3 * min(len(before), len(after)) >= max(len(before), len(after))


def _is_misspelling(a: str, b: str, lenient: bool) -> bool:
    one_letter_wrong = len(a) == len(b) > 1 and sum(x != y for x, y in zip(a, b, strict=True)) == 1
    return sorted(a) == sorted(b) or similarity(a, b) >= 0.75 or (lenient and one_letter_wrong)


def is_another_gap(old: Wording, new: Wording) -> bool:
    """Whether a cloze's number now hides other words of its text, as after renumbering."""
    if not old.variant.startswith("c") or old.answer == new.answer:
        return False
    before, after = set(words(old.answer)), set(words(new.answer))
    if before <= after or after <= before:  # the gap was only widened or narrowed
        return False
    now_shown = before <= after.union(words(new.question))
    was_shown = after <= before.union(words(old.question))
    return now_shown or was_shown
