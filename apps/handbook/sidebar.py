"""The pages, under their chapters."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from deskproof.apps.handbook.queries import chapters
from deskproof.apps.handbook.state import Handbook
from deskproof.apps.kit.layout import column, frame, looks, row, scrolling
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.nav_list import NavList, Place
from deskproof.core.language import tr


class Sidebar(QFrame):
    def __init__(self, state: Handbook, on_open: Callable[[str], object]) -> None:
        super().__init__()
        looks(self, "side").setFixedWidth(260)
        self._lists: list[tuple[NavList, dict[str, Place]]] = []
        self._current: str | None = state.page
        box = column(gap=2, margins=(4, 2, 4, 12))
        for chapter, keys in chapters(state).items():
            view = NavList(chapter, on_open)
            self._lists.append((view, {key: Place(state.pages[key].title, "file-text") for key in keys}))
            box.addLayout(row(Elided(chapter.upper(), "section"), margins=(12, 12, 4, 2)))
            box.addWidget(view)
        box.addStretch(1)
        self._area = scrolling(frame(box), tr("handbook::Contents"))
        self.setLayout(column(self._area))

    def show_current(self, current: str | None) -> None:
        for view, places in self._lists:
            view.show_places(places, current)
            if current != self._current and current in places:
                middle = view.visualRect(view.currentIndex()).center()
                self._area.ensureVisible(0, view.y() + middle.y(), 0, 15)
        self._current = current
