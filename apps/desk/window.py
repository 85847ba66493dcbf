"""The window of Harbour Desk: the page that its world has, below a sign that says whether trading is open."""

from typing import Any

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from deskproof.apps.desk import SPEC
from deskproof.apps.desk.market import MarketPanel
from deskproof.apps.desk.parts import DeskPage, Readout
from deskproof.apps.desk.state import BoxOffice, Market, OrderFlow, State
from deskproof.apps.desk.strategies import StrategiesPanel
from deskproof.apps.desk.tickets import TicketsPanel
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.office.live_window import LiveWindow
from deskproof.apps.kit.office.painting import paint_badge
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark

_PAGES: dict[type[State], type[DeskPage[Any]]] = {
    BoxOffice: TicketsPanel,
    Market: MarketPanel,
    OrderFlow: StrategiesPanel,
}


class Window(LiveWindow[State]):
    def __init__(self, store: Store[State]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._page = page = _PAGES[type(store.state)](store)
        self._sign = Readout(_paint_sign)
        self._sign.setFixedSize(230, 26)
        self.furnish({mark("menu::Desk"): page.commands}, [label(page.title, "heading"), None, self._sign], page)
        self.status.setText(page.advice)
        page.setFocus()  # Or a stray Enter would press the first button, and no order can be taken back.

    def show_state(self, state: State) -> None:
        self._page.show_state(state)

    def show_moment(self, state: State, now: int) -> None:
        self._sign.show_value(sign := self._page.show_moment(state, now), sign[:1])


def _paint_sign(painter: QPainter, rect: QRect, sign: tuple[str, str]) -> None:
    paint_badge(painter, rect, *sign, 13)
