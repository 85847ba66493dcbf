"""What every app's window does alike: follow the store, and show interruptions, refusals and a failed journal."""

from typing import Generic, TypeVar

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QDialog, QLabel, QWidget

from deskproof.apps.kit import icons, theme
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.cover import Cover, Layer
from deskproof.apps.kit.interruptions import Banner, CookieOverlay, PermissionSheet
from deskproof.apps.kit.keyboard import keyboard
from deskproof.apps.kit.layout import column, discard
from deskproof.apps.kit.panel import Panel, message
from deskproof.apps.kit.prompt import Dialog, Sheet
from deskproof.apps.kit.store import Store
from deskproof.apps.kit.title_bar import frame_window, paint_border
from deskproof.core.language import tr
from deskproof.core.layout import BORDER, TITLE_BAR, Size, window_box, work_area
from deskproof.core.state import AppState, Consent, Permission, Update

S = TypeVar("S", bound=AppState)


class AppWindow(QWidget, Generic[S]):
    """A subclass builds its widgets, gives them to `self.sheets.hold`, and implements `show_state`."""

    frame_ms = 1000
    """How often, in real time, `keep_time` is called while the clock runs."""

    def __init__(self, store: Store[S], product: str, icon: str, size: tuple[int, int]) -> None:
        theme.use(store.options.get("theme", "light"), store.look)
        super().__init__()
        self.store, self.product = store, tr(product)
        self.inline = store.options.get("dialogs") == "inline"
        self.sheets = Cover()
        """The whole body, for the app's own forms and prompts to cover."""
        self.banner_spot = Cover()
        """The part that an update banner covers. An app that can show one places it and fills it."""
        self._front = Cover().hold(self.sheets)
        self._interruption: Sheet | Dialog | None = None
        self._interruption_page: object = None
        self._banner: Layer | None = None
        self._toast: QLabel | None = None
        self._failed = False
        self.setWindowTitle(self.product)
        self.setWindowIcon(icons.icon(icon, "accent", 32))
        self.setAttribute(Qt.WidgetAttribute.WA_AlwaysShowToolTips)
        self._size, self._title_bar = Size(*size), frame_window(self, column(self._front), icon)
        self.resize(size[0] + 2 * BORDER, size[1] + TITLE_BAR + BORDER)

    def place(self, screen: Size, place: int, among: int, corner: QPoint | None = None) -> None:
        """As the `place`th of a run's apps, from 0. `corner` is that of the screen, where there are several."""
        corner = corner or QPoint()
        self._title_bar.work_area = QRect(*work_area(screen)).translated(corner)
        self.setGeometry(QRect(*window_box(screen, self._size, place, among)).translated(corner))

    def show_state(self, state: S) -> None:
        """Makes the widgets show `state`. It is called after every action, so skip what has not changed."""
        raise NotImplementedError

    def follow(self, state: S) -> None:
        """For a frame between this class and an app, to add to what `show_state` does."""
        self.show_state(state)

    def start(self) -> None:
        self.store.listen(self._refresh)
        self.store.announce()
        self.show()
        keyboard().attend()

    def keep_time(self) -> None:
        """In a timed run, shows what has fallen due."""
        self.store.catch_up()

    def prompt(self, panel: Panel, cover: Cover | None = None) -> Sheet | Dialog:
        """Shows a question in the way that the `dialogs` option asks for."""
        return (Sheet if self.inline else Dialog)(cover or self.sheets, panel)

    def paintEvent(self, event: QPaintEvent) -> None:
        paint_border(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_toast()

    def _refresh(self) -> None:
        if self.store.fault is not None:
            self._show_fault(self.store.fault)
            return
        if self.store.state.showing() is None:
            self._show_interruption(None)  # First, since a dialog that waited for it needs the body back.
        self.follow(self.store.state)
        self._show_interruption(self.store.state.showing())
        self._show_refusal(self.store.refusal or self.store.failure)
        self._redraw_covers()

    def _redraw_covers(self) -> None:
        for cover in (self.banner_spot, self.sheets, self._front):
            cover.redraw()

    def _show_interruption(self, showing: Permission | Update | Consent | None) -> None:
        page = (type(showing), isinstance(showing, Consent) and showing.managing)
        if page != self._interruption_page:
            self._interruption_page = page
            self._clear_interruption()
            if showing is not None:
                self._open_interruption(showing)
        elif self._interruption is not None:
            self._interruption.panel.show_state(self.store.state)

    def _open_interruption(self, showing: Permission | Update | Consent) -> None:
        dispatch = self.store.dispatch
        if isinstance(showing, Update):
            self._banner = self.banner_spot.lay(column(Banner(self.product, showing, dispatch)))
        elif isinstance(showing, Permission):
            self._interruption = self.prompt(PermissionSheet(self.product, showing, dispatch), self._front)
        else:
            self._interruption = self.prompt(CookieOverlay(showing, dispatch), self._front)

    def _clear_interruption(self) -> None:
        if self._interruption is not None:
            self._interruption.close()
        if self._banner is not None:
            self.banner_spot.lift(self._banner)
        self._interruption = self._banner = None

    def _show_refusal(self, refusal: str | None) -> None:
        if self._toast is not None:
            discard(self._toast)
            self._toast = None
        if refusal is not None:
            self._toast = label(refusal[:300], "toast", wrap=True)
            self._toast.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._toast.setParent(self)
            self._place_toast()
            self._toast.show()

    def _place_toast(self) -> None:
        if (toast := self._toast) is not None:
            width = min(toast.fontMetrics().horizontalAdvance(toast.text()) + 48, self.width() - 80)
            height = toast.heightForWidth(width)
            toast.setGeometry((self.width() - width) // 2, self.height() - height - 68, width, height)

    def _show_fault(self, fault: str) -> None:
        if self._failed:
            return
        self._failed = True
        self._clear_interruption()
        for dialog in self.findChildren(QDialog):
            dialog.hide()
            dialog.deleteLater()
        panel = Panel(tr("Journal error"))
        advice = tr("{fault} Your last action was not taken. Correct this, then launch the app again.", fault=fault)
        panel.setLayout(
            column(
                message("octagon-alert", "danger", tr("{product} has stopped", product=self.product), advice),
                margins=24,
            )
        )
        Sheet(self._front, panel)
