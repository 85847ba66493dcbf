"""What the booking service offers, a row of cards for each time. Nothing moves as the stock changes."""

from itertools import groupby

from PySide6.QtWidgets import QFrame, QGridLayout

from deskproof.apps.calendar.offer_card import OfferCard
from deskproof.apps.calendar.state import Service, ServiceStatus
from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import Part, Slot, column, frame, looks, row, scrolling
from deskproof.apps.kit.office.labels import Chip, Elided
from deskproof.apps.kit.store import Dispatch
from deskproof.core.language import mark, tr

_MOST_COLUMNS = 4
_STATUS: dict[ServiceStatus, tuple[str, str, str, str]] = {
    "up": ("circle-check", "success", mark("service::Online"), mark("Availability updates by itself.")),
    "slow": ("hourglass", "warning", mark("service::Busy"), mark("Answers are delayed. A retry never books twice.")),
    "down": (
        "cloud-off",
        "danger",
        mark("service::Unavailable"),
        mark("You cannot send requests now. Others may still take places."),
    ),
}
_EARLY = {
    "rooms": mark("A request for a slot that is not released yet locks you out of it."),
    "sessions": mark("A request for a session that is not open yet locks you out of it."),
}


class BookingView(QFrame):
    def __init__(self, service: Service, dispatch: Dispatch) -> None:
        super().__init__()
        self._shown: Service | None = None
        self._status = Slot()
        self._status.setFixedHeight(24)
        self._cards: list[OfferCard] = []
        offers = service.offers
        in_order = sorted(offers, key=lambda key: (offers[key].start, offers[key].end, offers[key].title, key))
        groups = [(when, list(keys)) for when, keys in groupby(in_order, lambda key: offers[key].when)]
        columns = min(max((len(keys) for _, keys in groups), default=1), _MOST_COLUMNS)
        parts: list[Part] = []
        for when, keys in groups:
            grid = QGridLayout()
            grid.setSpacing(8)
            for number in range(columns):
                grid.setColumnStretch(number, 1)
            for number, key in enumerate(keys):
                self._cards.append(card := OfferCard(service, key, dispatch))
                grid.addWidget(card, *divmod(number, columns))
            parts += [label(when, "strong"), grid, 6]
        top = column(Elided(service.title, "heading"), Elided(tr(_EARLY[service.kind]), "small"), self._status, gap=4)
        top.setContentsMargins(16, 12, 16, 8)
        cards = scrolling(frame(column(*parts, None, gap=6, margins=(16, 12, 16, 6)), name=tr("service::Offers")))
        looks(self, "surface").setLayout(column(frame(top, "top"), (cards, 1), gap=0))
        self.setAccessibleName(tr("Booking service"))

    def show_service(self, service: Service) -> None:
        before, self._shown = self._shown, service
        if before is None or before.status != service.status:
            icon, tint, state, advice = _STATUS[service.status]
            line = row(picture(icon, tint), Chip(tr(state), tint), (Elided(tr(advice), "muted"), 1), gap=6)
            self._status.put(frame(line, name=tr("Service status: {status}", status=tr(state))))
        if before is not service:
            for card in self._cards:
                card.show_service(service)
