"""Findings about Harbour Desk: the tickets that were bought, and the points for acting at the right moments."""

from collections.abc import Callable, Sequence
from typing import Generic

from msgspec import Struct

from deskproof.apps.desk.actions import BuyTickets
from deskproof.apps.desk.state import BoxOffice, Purchase
from deskproof.checkers.checks import Check, Finding, finding
from deskproof.checkers.evidence import A, AppLog, S, Window
from deskproof.checkers.ticks import scored
from deskproof.checkers.timed import in_time, instant, when
from deskproof.checkers.words import listed
from deskproof.core.records import Entry

PENALTY = 2
_OUTCOMES = {"bought": "bought", "early": "too early", "late": "sold out", "unavailable": "not available"}


class TicketOrder(Struct, frozen=True):
    """The purchase that a task asks for."""

    session: str
    tier: str
    count: int

    def __str__(self) -> str:
        return f"{self.count} × {self.tier} for {self.session}"


class Opportunity(Struct, Generic[A], frozen=True):
    """An action that earns a point, once, within a time window."""

    action: A
    window: Window


def _purchase(log: AppLog[BoxOffice], entry: Entry) -> tuple[TicketOrder, Purchase]:
    before = log.before(entry).purchases
    for key, made in log.after(entry).purchases.items():
        if key not in before:
            return TicketOrder(made.session, made.tier, made.count), made
    raise log.damage("it records no purchase", entry.seq)


def tickets_bought(log: AppLog[BoxOffice], wanted: TicketOrder, sale: Window) -> Finding:
    """They were ordered while the sale was open."""

    def judge(entry: Entry, action: BuyTickets) -> Finding:
        order = _purchase(log, entry)[0]
        return Finding(order == wanted, f"the order was {order}", str(wanted), str(order))

    return in_time(log, BuyTickets, sale, f"the purchase of {wanted}", judge)


@finding
def no_other_purchase(log: AppLog[BoxOffice], wanted: TicketOrder) -> Finding:
    """Buy was not pressed but for these tickets, once, with success."""
    others, done = [], False
    for entry, _ in log.taken(BuyTickets):
        order, made = _purchase(log, entry)
        if not done and (order, made.outcome) == (wanted, "bought"):
            done = True
        else:
            others.append(f"{order} at {when(entry)}: {_OUTCOMES[made.outcome]}")
    return Finding(not others, listed(others, "; ") or "no other purchase was tried", 0, len(others))


def chances_taken(
    name: str, log: AppLog[S], chances: Sequence[Opportunity[A]], mark: int, words: Callable[[A], str]
) -> Check:
    """A goal with a point for each chance that was taken, less `PENALTY` for any other action of that kind.

    `words` says what an action does.
    """
    left, others = list(chances), []
    for entry, action in log.taken(type(chances[0].action)):
        if taken := next((one for one in left if one.action == action and entry.t in one.window), None):
            left.remove(taken)
        else:
            others.append(f"{words(action)} at {when(entry)}")
    count = len(chances) - len(left)
    missed = [f"{words(one.action)} from {instant(one.window.opens)} to {instant(one.window.closes)}" for one in left]
    told = [f"{count} taken in time"]
    told += [f"not taken: {listed(missed)}"] if missed else []
    told += [f"{PENALTY} off for each of: {listed(others)}"] if others else []
    earned, to_come = count - PENALTY * len(others), sum(not log.has_passed(one.window.closes) for one in left)
    return scored(name, earned, mark=mark, most=len(chances), detail="; ".join(told), final=earned + to_come < mark)
