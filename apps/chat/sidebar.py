"""The views, channels and direct conversations."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QLayout

from deskproof.apps.chat import queries
from deskproof.apps.chat.actions_browsing import OpenConversation, ShowView
from deskproof.apps.chat.state import State
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row, scrolling
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.nav_list import NavList, Place
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, tr

_SECTIONS = {mark("Channels"): "hash", mark("Private channels"): "lock", mark("Direct messages"): "user"}


class Sidebar(QFrame):
    def __init__(self, store: Store[State]) -> None:
        super().__init__()
        self._store = store
        self._order: list[str] = []
        self._current: str | None = None
        self._views = NavList(
            tr("Views"), lambda key: store.dispatch(ShowView("threads" if key == "threads" else "mentions"))
        )
        self._lists = [NavList(tr(name), lambda key: store.dispatch(OpenConversation(key))) for name in _SECTIONS]
        sections = (column(_caption(one.accessibleName()), one, gap=2) for one in self._lists)
        firm = row(Elided(store.state.people[store.state.me].firm, "heading"), margins=(12, 6, 8, 0))
        content = frame(column(firm, self._views, *sections, None, margins=(4, 8, 4, 4)))
        self._scroller = scrolling(content, tr("Sidebar"))
        looks(self, "side").setLayout(column(self._scroller, margins=(0, 0, 1, 0)))
        self.setFixedWidth(220)

    def show_state(self, state: State, index: queries.Index) -> None:
        current = state.current if state.view in ("messages", "pins") else None
        groups = (
            queries.channels(state, private=False),
            queries.channels(state, private=True),
            queries.directs(state, index),
        )
        self._order = [key for group in groups for key in group]
        self._views.show_places(
            {"threads": Place(tr("Threads"), "messages-square"), "mentions": Place(tr("Mentions"), "at-sign")},
            state.view,
        )
        for section, icon, keys in zip(self._lists, _SECTIONS.values(), groups, strict=True):
            places = {
                key: Place(state.label_of(key).removeprefix("#"), icon, state.unread.get(key, 0), key in state.unread)
                for key in keys
            }
            section.show_places(places, current)
        if current != self._current:
            self._current = current
            QTimer.singleShot(0, self, self._reveal_current)  # A section that has grown is laid out only later.

    def step(self, by: int) -> None:
        """Opens the conversation so many places below the current one."""
        place = self._order.index(self._store.state.current) + by
        self._store.dispatch(OpenConversation(self._order[place % len(self._order)]))

    def _reveal_current(self) -> None:
        for section in self._lists:
            for index in section.selectedIndexes():
                middle = section.mapTo(self._scroller.viewport(), section.visualRect(index).center())
                self._scroller.ensureVisible(0, middle.y() + self._scroller.verticalScrollBar().value(), 0, 16)


def _caption(text: str) -> QLayout:
    return row(label(text, "section"), margins=(12, 4, 0, 0))
