"""The window: a title bar over the page that the world names."""

from collections.abc import Callable
from typing import Any

from PySide6.QtGui import QCloseEvent

from deskproof.apps.irtestapp import SPEC
from deskproof.apps.irtestapp.agenda_page import AgendaPage
from deskproof.apps.irtestapp.devices_page import DevicesPage
from deskproof.apps.irtestapp.invoices_page import InvoicesPage
from deskproof.apps.irtestapp.notes_page import NotesPage
from deskproof.apps.irtestapp.page import Page
from deskproof.apps.irtestapp.settings_page import SettingsPage
from deskproof.apps.irtestapp.signup_pages import OnboardingPage, WorkshopPage
from deskproof.apps.irtestapp.state import PageState
from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import column, frame, row
from deskproof.apps.kit.store import Store
from deskproof.apps.kit.window import AppWindow
from deskproof.core.language import tr

_PAGES: dict[str, Callable[[Any, Any], Page[Any]]] = {
    page.__name__.removesuffix("Page").lower(): page
    for page in (AgendaPage, DevicesPage, InvoicesPage, NotesPage, OnboardingPage, SettingsPage, WorkshopPage)
}


class Window(AppWindow[PageState]):
    def __init__(self, store: Store[PageState]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon, (880, 660))
        self._page = _PAGES[str(store.state.__struct_config__.tag)](self, store.state)
        bar = row(
            picture("sailboat", "accent_text", 22),
            label(self.product, "heading"),
            picture("chevron-right", "faint"),
            picture(self._page.icon),
            label(tr(self._page.section), "muted"),
            None,
            margins=(20, 13, 20, 13),
        )
        self.setWindowTitle(f"{tr(self._page.section)} – {self.product}")
        self.sheets.hold(frame(column(frame(bar, "top"), (self._page, 1), gap=0)))

    def show_state(self, state: PageState) -> None:
        self._page.show_state(state)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.store.fault is not None or self._page.may_close())
