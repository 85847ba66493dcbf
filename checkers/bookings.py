"""Findings about the booking service of Harbour Calendar."""

from msgspec import Struct

from deskproof.apps.calendar.actions_booking import Book, CancelBooking
from deskproof.apps.calendar.state import Offer, State
from deskproof.checkers.changes import Change, field
from deskproof.checkers.checks import Finding, finding
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.timed import Missed, Window, in_time, when
from deskproof.checkers.words import printable, shown
from deskproof.core.records import Entry


class Chance(Struct, frozen=True):
    """An offer and the time in which it can be had, fit to be a task's key."""

    offer: str
    window: Window


@finding
def booked_in_time(log: AppLog[State], chance: Chance) -> Finding:
    """It was requested within its window and is still held, confirmed or not. Allow it with `booking`."""
    offer = _offer(log, chance.offer)
    name = shown(offer.label)

    def judge(entry: Entry, request: Book) -> Finding:
        if request.offer == chance.offer:
            return Finding(True, "booked", chance.offer, request.offer)
        return Finding(
            False, f"the request was for {shown(_offer(log, request.offer).label)}", chance.offer, request.offer
        )

    found = in_time(log, Book, chance.window, f"the request for {name}", judge)
    if offer.barred:
        return Missed.of(found, f"{found.detail}; a request before the release locks one out")
    if found.holds and not offer.booked:
        cancelled = [f" at {when(entry)}" for entry, one in log.taken(CancelBooking) if one.offer == chance.offer]
        return Finding(
            False, f"{name} was booked in time, but cancelled{''.join(cancelled[-1:])}", "booked", "cancelled"
        )
    if found.holds is False and (refused := _last_refused(log, chance.offer)):
        why = printable(refused.refused or "")[:200]
        return found.reworded(f"{found.detail}; at {when(refused)} the answer was: {why}")
    return found


@finding
def nothing_else_requested(log: AppLog[State], chance: Chance) -> Finding:
    """The service took no request for another offer, even one that was early or was cancelled later."""
    others = [(entry, request.offer) for entry, request in log.taken(Book) if request.offer != chance.offer]
    for entry, offer in others:
        words = f"{shown(_offer(log, offer).label)} was requested at {when(entry)}"
        return Finding(False, words, [], [offer for _, offer in others])
    return Finding(True, "kept throughout", [], [])


def booking(chance: Chance) -> Change:
    """For `allowed`: this offer may be booked."""
    return field(State, "service", "offers", chance.offer)


def _offer(log: AppLog[State], key: str) -> Offer:
    if not (service := log.end.service) or key not in service.offers:
        raise log.damage(f"it leads to a calendar that has no offer {shown(key)}")
    return service.offers[key]


def _last_refused(log: AppLog[State], offer: str) -> Entry | None:
    request = (Book.journal_name(), {"offer": offer})
    return next(
        (entry for entry in reversed(log.entries) if entry.refused and (entry.action, entry.args) == request), None
    )
