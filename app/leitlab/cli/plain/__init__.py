"""A study session or a quiz line by line, for screen readers and pipes."""

from leitlab.cli.opening import say
from leitlab.cli.plain.card import HELP, MarkedCard, SelfGradedCard
from leitlab.cli.plain.endings import show_result, show_summary
from leitlab.cli.plain.lines import as_command, read, show
from leitlab.library import Item
from leitlab.study.endings import Result, Summary
from leitlab.study.session import Session


def run_plainly(session: Session) -> None:
    if session.current:
        show(HELP)
        if session.briefing:
            show(f"\n{session.briefing}")
    told = 0
    while True:
        for fault in session.skipped[told:]:
            say(str(fault))
        told = len(session.skipped)
        if not session.current:
            if not _close(session):
                return
        elif not _ask(session, session.current):
            _sum_up(session)
            return


def _ask(session: Session, item: Item) -> bool:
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


def _undo(session: Session) -> None:
    show("Undone." if session.undo() else "There is nothing to undo.")


def _sum_up(session: Session) -> dict[str, str]:
    """Returns what can be offered next, by its command."""
    match session.ending():
        case Summary() as summary:
            show_summary(summary)
            return {":m": f"adds {summary.more} more"} if summary.more else {}
        case Result() as result:
            show_result(result)
            return {":r": "retries the misses"} if result.misses else {}


def _close(session: Session) -> bool:
    """Sums up, and offers to go back or on. False if the learner finishes."""
    offers = ({":u": "undoes"} if session.done else {}) | _sum_up(session)
    if not offers:
        return False
    show(f"{', '.join(f'{key} {does}' for key, does in offers.items())}; Enter finishes.")
    line = as_command(read() or "")
    if line not in offers:
        return False
    if line == ":u":
        _undo(session)
    else:
        session.go_on()
    return True
