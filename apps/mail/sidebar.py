"""The standard folders, and below them the user's own."""

from collections.abc import Callable

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QPushButton

from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row, scrolling
from deskproof.apps.kit.office.nav_list import NavList, Place
from deskproof.apps.mail import queries
from deskproof.apps.mail.state import STANDARD_FOLDERS, Mailbox
from deskproof.core.language import tr

_ICONS = {
    "inbox": "inbox",
    "starred": "star",
    "drafts": "file-pen-line",
    "sent": "send",
    "archive": "archive",
    "junk": "shield-alert",
    "trash": "trash-2",
}


def folder_icon(folder: str) -> str:
    return _ICONS.get(folder, "folder")


class Sidebar(QFrame):
    def __init__(self, on_open: Callable[[str], object], new_folder: QPushButton) -> None:
        super().__init__()
        looks(self, "side").setFixedWidth(190)
        self.standard, self.own = NavList(tr("Mailboxes"), on_open), NavList(tr("My folders"), on_open)
        heading = row(label(tr("FOLDERS"), "section"), None, new_folder, margins=(12, 8, 4, 0))
        lists = frame(column(self.standard, heading, self.own, None, gap=2, margins=(4, 8, 4, 8)))
        self.setLayout(column(scrolling(lists)))

    def show_folders(self, state: Mailbox) -> None:
        unread, current = queries.unread_counts(state), None if state.query else state.folder
        for view, keys in ((self.standard, list(STANDARD_FOLDERS)), (self.own, queries.own_folders(state))):
            places = {key: Place(state.folder_name(key), folder_icon(key), unread[key], key in unread) for key in keys}
            view.show_places(places, current)

    def aim(self, at: QPoint | None) -> None:
        """Lights the folder under a drag. `at` is a point of the screen."""
        for view in (self.standard, self.own):
            view.pointer = None if at is None else view.viewport().mapFromGlobal(at)
            view.painted.repaint_changed()

    def folder_at(self, at: QPoint) -> str | None:
        for view in (self.standard, self.own):
            if (index := view.indexAt(view.viewport().mapFromGlobal(at))).isValid():
                return view.keys[index.row()]
        return None
