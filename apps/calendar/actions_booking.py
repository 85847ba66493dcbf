"""The rules of the booking service: the user's requests, and what the service and rivals do in a timed run."""

from msgspec.structs import replace

from deskproof.apps.calendar.state import Offer, Service, ServiceStatus, State
from deskproof.core.language import tr
from deskproof.core.rules import Action, Refused, Rules, Scripted, changed, lookup

BOOKING = Rules()


class Book(Action, frozen=True):
    """Repeating it takes no second place, and brings the confirmation if that was missing."""

    offer: str


class CancelBooking(Action, frozen=True):
    offer: str


class ReleaseOffer(Scripted, frozen=True):
    offer: str


class RivalsBook(Scripted, frozen=True):
    """They take so many places, or all that are left."""

    offer: str
    places: int = 1


class SetService(Scripted, frozen=True):
    """Once it is up, it confirms what it took while it was slow."""

    status: ServiceStatus


def service_of(state: State) -> Service:
    if not state.service:
        raise Refused(tr("This calendar has no booking service."))
    return state.service


@BOOKING.add
def book(state: State, action: Book) -> State:
    key, offer = action.offer, _requested(state, action.offer)
    if offer.booked:
        return _put(state, key)
    if offer.barred:
        raise Refused(
            tr(
                "You are locked out of “{title}” at {time}: you requested it too early.",
                title=offer.title,
                time=offer.start[11:],
            )
        )
    if not offer.released:
        # Taken, not refused: were an early request free, pressing without looking would win every release.
        return _put(state, key, barred=True)
    if offer.left <= 0:
        if service_of(state).kind == "rooms":
            raise Refused(
                tr("“{title}” at {time} has been taken. Nothing was booked.", title=offer.title, time=offer.start[11:])
            )
        raise Refused(tr("“{title}” at {time} is full. Nothing was booked.", title=offer.title, time=offer.start[11:]))
    return _put(state, key, answered=service_of(state).status == "up", booked=True)


@BOOKING.add
def cancel_booking(state: State, action: CancelBooking) -> State:
    if not _requested(state, action.offer).booked:
        raise Refused(tr("You have no such booking."))
    return _put(state, action.offer, booked=False)


@BOOKING.add
def release_offer(state: State, action: ReleaseOffer) -> State:
    service = service_of(state)
    lookup(service.offers, action.offer, "offer")
    return replace(state, service=replace(service, offers=changed(service.offers, action.offer, released=True)))


@BOOKING.add
def rivals_book(state: State, action: RivalsBook) -> State:
    service = service_of(state)
    offer = lookup(service.offers, action.offer, "offer")
    if not offer.released or (places := min(action.places, offer.left)) <= 0:
        raise Refused(tr("There is no place to take."))
    offers = changed(service.offers, action.offer, stock=offer.stock - places)
    return replace(state, service=replace(service, offers=offers))


@BOOKING.add
def set_service(state: State, action: SetService) -> State:
    service = service_of(state)
    unconfirmed = () if action.status == "up" else service.unconfirmed
    return replace(state, service=replace(service, status=action.status, unconfirmed=unconfirmed))


def _requested(state: State, key: str) -> Offer:
    service = service_of(state)
    if service.status == "down":
        # In the past tense, since it stays on the screen after the service is back.
        raise Refused(tr("Your last request was not sent: the service was unavailable at that moment."))
    return lookup(service.offers, key, "offer")


def _put(state: State, key: str, *, answered: bool = True, **fields: bool) -> State:
    service = service_of(state)
    unconfirmed = tuple(other for other in service.unconfirmed if other != key) + (() if answered else (key,))
    offers = changed(service.offers, key, **fields)
    return replace(state, service=replace(service, offers=offers, unconfirmed=unconfirmed))
