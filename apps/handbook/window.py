"""The window of Harbour Handbook: the contents, and one page."""

from PySide6.QtWidgets import QWidget

from deskproof.apps.handbook import SPEC, actions as do
from deskproof.apps.handbook.panes import page_pane, results_pane
from deskproof.apps.handbook.queries import reading_order
from deskproof.apps.handbook.sidebar import Sidebar
from deskproof.apps.handbook.state import Handbook
from deskproof.apps.kit.layout import Slot, column, frame, with_sidebar
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.labels import empty_state
from deskproof.apps.kit.office.search_box import SearchBox
from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, ntr, tr


class Window(OfficeWindow[Handbook]):
    def __init__(self, store: Store[Handbook]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._order = reading_order(store.state)
        self._search = SearchBox(tr("Search the handbook"), lambda query: store.dispatch(do.Search(query)))
        self._sidebar = Sidebar(store.state, self._open)
        self._pane = Slot()
        find = Command(tr("Search the handbook"), self._search.begin, "search", "Ctrl+F")
        turns = [
            self._turn(tr("Previous page"), "chevron-left", "Alt+Left", -1),
            self._turn(tr("Next page"), "chevron-right", "Alt+Right", 1),
        ]
        self.furnish(
            {mark("menu::Edit"): [find], mark("menu::Go"): turns},
            [*map(self.tool, turns), None, (self._search, 8)],
            with_sidebar(self._sidebar, (frame(column(self._pane), "surface"), 1)),
        )
        self.status.setText(tr("{pages} · Read only", pages=ntr("{count} page", "{count} pages", len(self._order))))
        self._search.setFocus()

    def show_state(self, state: Handbook) -> None:
        self._sidebar.show_current(None if state.query else state.page)
        self._search.show_query(state.query)
        self._pane.keep((state.page, state.query), lambda: self._content(state))

    def _content(self, state: Handbook) -> QWidget:
        if state.query:
            return results_pane(state, self._open)
        if state.page in state.pages:
            return page_pane(state.pages[state.page])
        return empty_state("book-open", tr("No page is open"))

    def _open(self, key: str) -> None:
        self.store.dispatch(do.OpenPage(key))

    def _turn(self, name: str, icon: str, keys: str, step: int) -> Command:
        neighbours = dict(zip(self._order[::step], self._order[::step][1:], strict=False))
        return Command(
            name,
            lambda: self._open(neighbours[self.store.state.page]),
            icon,
            keys,
            enabled=lambda: not self.store.state.query and self.store.state.page in neighbours,
        )
