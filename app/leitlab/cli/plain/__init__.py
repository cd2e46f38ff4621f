"""A study session or a quiz line by line, for screen readers and pipes."""

from typing import TYPE_CHECKING

from leitlab.cli.opening import say
from leitlab.cli.plain.card import HELP, MarkedCard, SelfGradedCard
from leitlab.cli.plain.endings import show_result, show_summary
from leitlab.cli.plain.lines import as_command, read, show
from leitlab.library import Item
from leitlab.study.session import Session

if TYPE_CHECKING:
    from leitlab.study.quiz import Quiz


def run_plainly(session: "Session | Quiz") -> None:
    if session.current:
        show(HELP)
        if isinstance(session, Session) and session.briefing:
            show(f"\n{session.briefing}")
    told = 0
    going: Session | Quiz | None = session
    while going:
        for fault in going.skipped[told:]:
            say(str(fault))
        told = len(going.skipped)
        if not going.current:
            going = _close(going)
        elif not _ask(going, going.current):
            _sum_up(going)
            return


def _ask(session: "Session | Quiz", item: Item) -> bool:
    """Shows one card until it is dealt with. False if the learner stops."""
    turn = f"{session.done + 1} of {session.done + session.left}"
    show(f"\nCard {turn}, {item.deck_name}, {', '.join(session.place)}")
    attempt = session.attempt
    card = MarkedCard(session, item, attempt) if attempt else SelfGradedCard(session, item)
    card.ask()
    while (line := read()) is not None:
        if isinstance(card, MarkedCard) and card.takes_as_answer(line):
            continue
        line = as_command(line)
        if line == ":q":
            break
        if line == ":s":
            session.suspend()
            show("Suspended.")
        elif line == ":u":
            _undo(session)
        elif grade := card.take(line):
            session.answer(grade)
        else:
            continue
        return True
    return False


def _undo(session: "Session | Quiz") -> None:
    show("Undone." if session.undo() else "There is nothing to undo.")


def _sum_up(session: "Session | Quiz") -> dict[str, str]:
    """Returns what can be offered next, by its command."""
    if isinstance(session, Session):
        summary = session.summary()
        show_summary(summary)
        return {":m": f"adds {summary.more} more"} if summary.more else {}
    result = session.result()
    show_result(result)
    return {":r": "retries the misses"} if result.misses else {}


def _close(session: "Session | Quiz") -> "Session | Quiz | None":
    """Sums up, and offers to go back or on. Returns what to go on with."""
    offers = ({":u": "undoes"} if session.done else {}) | _sum_up(session)
    if not offers:
        return None
    show(f"{', '.join(f'{key} {does}' for key, does in offers.items())}; Enter finishes.")
    line = as_command(read() or "")
    if line not in offers:
        return None
    if line == ":u":
        _undo(session)
    elif isinstance(session, Session):
        session.more()
    else:
        return session.retry()
    return session
