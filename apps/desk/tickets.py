"""The page of a ticket sale: the order to prepare, and a row for each tier."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from deskproof.apps.desk import actions as do
from deskproof.apps.desk.parts import DeskPage, Readout, Receipt, Receipts, two_rows
from deskproof.apps.desk.queries import sale_phase, session_words
from deskproof.apps.desk.state import MOST_TICKETS, BoxOffice, Purchase
from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.painting import TINTS, paint_badge, paint_ground, paint_text
from deskproof.apps.kit.office.text import dollars
from deskproof.apps.kit.segments import Segments
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, tr

_SIGNS = {
    "early": (mark("Sale not open yet"), "warning"),
    "open": (mark("On sale now"), "success"),
    "late": (mark("Sold out"), "danger"),
}
_FAILURES = {
    "early": mark("Failed: too early"),
    "late": mark("Failed: sold out"),
    "unavailable": mark("Failed: not available"),
}
_SEAT_ROWS, _SEATS_ACROSS, _SEAT = 3, 10, 12
_SEATS = _SEAT_ROWS * _SEATS_ACROSS


class _Tier(NamedTuple):
    name: str
    limit: str
    total: str
    """Or why there is none."""
    each: str
    seats: int
    """How many of those in its picture are free."""


class TicketsPanel(DeskPage[BoxOffice]):
    def __init__(self, store: Store[BoxOffice]) -> None:
        super().__init__(store)
        state, dispatch = store.state, store.dispatch
        self.title = tr("Box office")
        self.advice = tr("Buy places the order at once. Ctrl and a tier's number does the same.")
        self._sessions = Segments(
            tr("tickets::Session"), state.sessions, lambda one: dispatch(do.ChooseSession(one)), session_words
        )
        counts = [str(count) for count in range(1, MOST_TICKETS + 1)]
        self._counts = Segments(tr("Tickets"), counts, lambda one: dispatch(do.ChooseCount(int(one))))
        self._receipts = Receipts()
        self._tiers = {tier: Readout[_Tier](partial(_paint_tier, place)) for place, tier in enumerate(state.tiers)}
        rows = []
        for number, (tier, readout) in enumerate(self._tiers.items(), 1):
            press = partial(dispatch, do.BuyTickets(tier))
            buy = self.key_button(tr("tickets::Buy"), tier, f"Ctrl+{number}", press, "primary")
            rows.append((frame(row((readout, 1), buy, gap=16, margins=(12, 2, 14, 2)), "card"), 1))
        heading = column(Elided(state.show, "title"), Elided(state.venue, "muted"), gap=0)
        choices = (column(label(one.accessibleName(), "strong"), one, gap=4) for one in (self._sessions, self._counts))
        top = row(picture("ticket", "accent_text", 36), (heading, 1), gap=14), row(*choices, None, gap=20)
        tiers = frame(column(*rows, gap=6), name=tr("Tiers"))
        self.setLayout(column(*top, (row((tiers, 1), self._receipts, gap=12), 1), gap=14, margins=14))

    def show_state(self, state: BoxOffice) -> None:
        self._sessions.show_value(state.session)
        self._counts.show_value(str(state.count))
        made = sorted(state.purchases.values(), key=lambda one: one.tick)
        self._receipts.show_rows([_receipt(state, one) for one in made])

    def show_moment(self, state: BoxOffice, now: int) -> tuple[str, str]:
        for tier, readout in self._tiers.items():
            readout.show_value(shown := _tier(state, tier), shown[:4])
        words, tint = _SIGNS[sale_phase(state)]
        return tr(words), tint


def _tier(state: BoxOffice, name: str) -> _Tier:
    if (sale := state.sale) is None:
        return _Tier(name, "", tr("Price to be announced"), "", 0)
    if (offer := sale.offers.get(name)) is None:
        return _Tier(name, "", tr("Not on offer"), "", 0)
    if (left := sale.sold_out - state.tick) <= 0:
        return _Tier(name, "", tr("Sold out"), "", 0)
    return _Tier(
        name,
        tr("Up to {most} per order", most=offer.most),
        tr("{total} for {count}", total=dollars(offer.price * state.count), count=state.count),
        tr("{price} each", price=dollars(offer.price)),
        -(-_SEATS * left // (sale.sold_out - sale.opened)),
    )


def _receipt(state: BoxOffice, purchase: Purchase) -> Receipt:
    what, session = f"{purchase.count} × {purchase.tier}", session_words(purchase.session)
    if purchase.outcome != "bought" or state.sale is None:
        return Receipt(what, session, tr(_FAILURES[purchase.outcome]), "danger")
    total = dollars(purchase.count * state.sale.offers[purchase.tier].price)
    return Receipt(what, session, tr("Bought for {total}", total=total), "success")


def _paint_tier(place: int, painter: QPainter, rect: QRect, tier: _Tier) -> None:
    tint, middle = TINTS[place % len(TINTS)], rect.center().y()
    paint_badge(painter, QRect(0, middle - 15, 30, 30), str(place + 1), tint, 13)
    plan = _SEATS_ACROSS * _SEAT
    width = (rect.width() - 44 - plan) // 2
    for left, right, (large, small) in ((44, False, tier[:2]), (rect.width() - width, True, tier[2:4])):
        upper, lower = two_rows(rect, left, width, 24)
        dimmed = right and not small
        line = upper if small else upper.united(lower)
        paint_text(painter, line, large, "muted" if dimmed else "text", 14 if dimmed else 16, 600, right=right)
        paint_text(painter, lower, small, "muted", right=right)
    for seat in range(_SEATS):
        down, across = divmod(seat, _SEATS_ACROSS)
        box = QRect(44 + width + across * _SEAT, middle + (2 * down - _SEAT_ROWS) * _SEAT // 2 + 2, 9, 9)
        # 7 has no factor in common with the number of seats, so they go in a scattered order.
        paint_ground(painter, box, tint if (seat + place) * 7 % _SEATS < tier.seats else "hover", 2)
