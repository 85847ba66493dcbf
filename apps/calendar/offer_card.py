"""One slot or session: what it is, how it stands, and the buttons that book and cancel it."""

from typing import NamedTuple

from PySide6.QtWidgets import QFrame, QSizePolicy

from deskproof.apps.calendar.actions_booking import Book, CancelBooking
from deskproof.apps.calendar.state import Service
from deskproof.apps.kit.controls import button
from deskproof.apps.kit.layout import Slot, column, looks, row
from deskproof.apps.kit.office.labels import Chip, Elided
from deskproof.apps.kit.store import Dispatch
from deskproof.core.language import ntr, tr

_FEW = 3


class _Standing(NamedTuple):
    words: str
    tint: str
    verb: str
    look: str = ""


class OfferCard(QFrame):
    """Its main button stays where it is, is never disabled and never cancels.

    So a second click or Enter only repeats the request. Disabling would hand the keyboard on to another button.
    """

    def __init__(self, service: Service, key: str, dispatch: Dispatch) -> None:
        super().__init__()
        offer = service.offers[key]
        self._key, self._dispatch = key, dispatch
        self._facts = (
            " · ".join((ntr("{count} seat", "{count} seats", offer.seats), offer.place))
            if service.kind == "rooms"
            else offer.place
        )
        self._shown: _Standing | None = None
        self._chip, self._cancel = Slot(), Slot()
        self._book = button("", lambda: dispatch(Book(key)))
        self._book.setFixedWidth(76 if service.kind == "rooms" else 100)
        words = column(Elided(offer.title, "strong"), Elided(self._facts, "small"), gap=2)
        buttons = row(self._book, self._cancel, None, gap=2)
        looks(self, "card").setLayout(column(words, row(self._chip, None), buttons, gap=7, margins=(10, 9, 6, 10)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_service(self, service: Service) -> None:
        offer, standing = service.offers[self._key], _standing(service, self._key)
        if standing == self._shown:
            return
        self._shown = standing
        self.setAccessibleName(f"{offer.label}, {self._facts}: {standing.words}")
        self._chip.put(Chip(standing.words, standing.tint))
        looks(self._book, standing.look).setText(standing.verb)
        self._book.setAccessibleName(f"{standing.verb}: {offer.label}")
        # A driver may list only what can be pressed.
        self._book.setAccessibleDescription(f"{self._facts}: {standing.words}")
        if offer.booked and self._cancel.content is None:
            cancel = button(tr("Cancel"), lambda: self._dispatch(CancelBooking(self._key)), "link")
            cancel.setAccessibleName(tr("Cancel: {offer}", offer=offer.label))
            self._cancel.put(cancel)
            self.setTabOrder(self._book, cancel)
        elif not offer.booked and self._cancel.content is not None:
            if self.focusWidget() is self._cancel.content:
                self.setFocus()  # Or the keyboard would pass to the next card, where Enter books.
            self._cancel.put(None)


def _standing(service: Service, key: str) -> _Standing:
    offer, rooms = service.offers[key], service.kind == "rooms"
    verb = tr("button::Book") if rooms else tr("button::Register")
    if key in service.unconfirmed:
        return _Standing(tr("No answer yet"), "warning", tr("Retry"))
    if offer.booked:
        return _Standing(tr("offer::Confirmed"), "success", tr("offer::Booked") if rooms else tr("offer::Registered"))
    if offer.barred:
        return _Standing(tr("Locked out"), "danger", verb)
    if not offer.released:
        return _Standing(tr("Not released") if rooms else tr("Not open yet"), "muted", verb)
    if offer.left <= 0:
        return _Standing(tr("offer::Taken") if rooms else tr("offer::Full"), "danger", verb)
    if rooms:
        return _Standing(tr("offer::Available"), "accent", verb, "primary")
    return _Standing(
        tr("{seats} left", seats=ntr("{count} seat", "{count} seats", offer.left)),
        "warning" if offer.left <= _FEW else "accent",
        verb,
        "primary",
    )
