"""The frame of an office app: menu bar, toolbar, body and status line, and the form that lies over them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from PySide6.QtWidgets import QLabel, QLayout, QPushButton, QWidget

from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import Part, column, frame, row
from deskproof.apps.kit.menu import Command, tool_button
from deskproof.apps.kit.office.labels import Elided
from deskproof.apps.kit.office.menu_bar import MenuBar, Menus
from deskproof.apps.kit.office.toolbar import Toolbar
from deskproof.apps.kit.panel import Panel
from deskproof.apps.kit.prompt import Dialog, Sheet
from deskproof.apps.kit.store import Store
from deskproof.apps.kit.window import AppWindow
from deskproof.core.dates import time_after
from deskproof.core.language import tr
from deskproof.core.layout import USUAL_WINDOW
from deskproof.core.office import OfficeState
from deskproof.core.state import Consent, Permission

S = TypeVar("S", bound=OfficeState)

SMALLEST = (940, 620)


class OfficeWindow(AppWindow[S]):
    """A subclass makes its widgets and commands, calls `furnish`, and implements `show_state`."""

    def __init__(self, store: Store[S], product: str, icon: str) -> None:
        super().__init__(store, product, icon, USUAL_WINDOW)
        self.sheets.setMinimumSize(*SMALLEST)
        self.status = Elided("", "small")
        self._time: QLabel | None = None
        self._tools: list[tuple[QPushButton, Command]] = []
        self._forms: dict[str, tuple[object, Sheet | Dialog]] = {}

    def tool(self, command: Command, look: str = "flat", *, icon_only: bool = False) -> QPushButton:
        """A button that lasts as long as the window, and is enabled whenever its command is."""
        self._tools.append((result := tool_button(command, look, icon_only=icon_only), command))
        return result

    def furnish(self, menus: Menus, toolbar: Sequence[Part], body: QWidget | QLayout) -> None:
        """An update banner covers the toolbar."""
        state = self.store.state
        tools = Toolbar(toolbar, self._tools)
        tools.setAccessibleName(tr("Toolbar"))
        account = label(state.people[state.me].address, "small")
        self._time = label(self._time_of_day()) if self.store.timed else None
        right = [account] if self._time is None else [account, self._time]
        status = frame(row((self.status, 1), *right, margins=(14, 6, 14, 5)), "bottom", tr("Status line"))
        self.sheets.hold(frame(column(MenuBar(menus), self.banner_spot.hold(tools), (body, 1), status, gap=0)))

    def show_form(self, key: object, build: Callable[[], Panel]) -> None:
        """Call it from `show_state`. The form stays, with what was typed, while `key` is the same; None closes it."""
        self._keep("form", key, lambda: Sheet(self.sheets, build()))

    def show_question(self, key: object, build: Callable[[], Panel]) -> None:
        """As `show_form`, for a question that may lie over a form. It is a real dialog unless `dialogs=inline`."""
        # Two modal dialogs would block each other, so it waits for an interruption that came with it.
        waits = isinstance(self.store.state.showing(), Permission | Consent)
        self._keep("question", None if waits else key, lambda: self.prompt(build()))

    def follow(self, state: S) -> None:
        super().follow(state)
        for tool, command in self._tools:
            tool.setEnabled(command.enabled())

    def keep_time(self) -> None:
        super().keep_time()
        if self._time is not None and self._time.text() != (shown := self._time_of_day()):
            self._time.setText(shown)
            self._redraw_covers()  # The time must not stand still behind a form.

    def _time_of_day(self) -> str:
        return time_after(self.store.opened_at, self.store.clock.now())

    def _keep(self, layer: str, key: object, show: Callable[[], Sheet | Dialog]) -> None:
        if layer in self._forms and self._forms[layer][0] != key:
            self._forms.pop(layer)[1].close()
        if key is not None and layer not in self._forms:
            self._forms[layer] = key, show()
        if layer in self._forms:
            self._forms[layer][1].panel.show_state(self.store.state)
