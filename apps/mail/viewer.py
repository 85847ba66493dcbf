"""An attachment: its tile, and the viewer that shows it."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QFrame, QWidget

from deskproof.apps.kit.controls import TextArea, button, label, picture
from deskproof.apps.kit.layout import Slot, column, frame, row, scrolling
from deskproof.apps.kit.office.labels import Elided, empty_state
from deskproof.apps.kit.office.sections import sections_view
from deskproof.apps.kit.panel import Panel
from deskproof.apps.kit.store import Dispatch
from deskproof.apps.mail import actions as do
from deskproof.apps.mail.queries import file_size
from deskproof.apps.mail.state import File, Mailbox, Previewing
from deskproof.core.language import tr
from deskproof.core.sections import Section

_LARGEST = QSize(960, 1400)


def _heading(file: File, look: str) -> tuple[QFrame, ...]:
    icon = ("file-spreadsheet", "success") if file.name.endswith((".xlsx", ".csv")) else ("file-text", "accent_text")
    return picture(*icon, 20), Elided(file.name, look), label(file_size(file.size), "small")


def tile(file: File, verb: str, name: str, on_press: Callable[[], object]) -> QFrame:
    """Its one button shows the verb, and has a name such as `Preview Budget.xlsx`."""
    act = button(verb, on_press, "link")
    act.setAccessibleName(name)
    return frame(row(*_heading(file, ""), None, act, margins=(10, 3, 4, 3)), "card")


class PreviewPanel(Panel):
    def __init__(self, state: Mailbox, form: Previewing, dispatch: Dispatch) -> None:
        super().__init__(tr("Attachment preview"), 620)
        file = state.files[form.file]
        self._dispatch, self._body, self._paged = dispatch, Slot(), bool(file.pages)
        self.on_escape = lambda: dispatch(do.CloseForm())
        self.default = button(tr("button::Close"), self.on_escape, "primary")
        if self._paged:
            self.setMaximumWidth(_LARGEST.width())
        heading = row(*_heading(file, "heading"), None)
        self.setLayout(column(heading, (self._body, 1), row(None, self.default), gap=12, margins=20))
        self.show_state(state)

    def show_state(self, state: Mailbox) -> None:
        assert isinstance(state.form, Previewing)
        file = state.files[state.form.file]
        before = self._body.content
        self._body.keep(file, lambda: self._contents(file))
        if self._body.content is not before and self.default and self.default.hasFocus():
            self.take_focus()  # The check has ended, and Page Down should scroll.
        if isinstance(self._body.content, _Pages):
            self._body.content.show_page(state.form.page or 1)

    def sizeHint(self) -> QSize:
        """A document takes all the room that the window has."""
        return _LARGEST if self._paged else super().sizeHint()

    def _contents(self, file: File) -> QWidget:
        if file.scanning:
            contents: QWidget = empty_state(
                "shield-check", tr("Checking this file for viruses…"), tr("It opens by itself.")
            )
        elif file.pages:
            self.first = pages = _Pages(file.pages, lambda page: self._dispatch(do.TurnPage(page)))
            return pages
        else:
            contents = TextArea(tr("file::Contents"), file.text)
            contents.setReadOnly(True)
        if not self._paged:
            contents.setFixedHeight(340)
        return contents


class _Pages(QWidget):
    """One page at a time. The others are in no widget, and so in no accessibility tree."""

    def __init__(self, pages: Sequence[Sequence[Section]], turn: Callable[[int], object]) -> None:
        super().__init__()
        self._pages, self._page = pages, 0
        self._back = button(tr("Previous page"), lambda: turn(self._page - 1), "flat", "chevron-left")
        self._on = button(tr("Next page"), lambda: turn(self._page + 1), "flat", "chevron-right")
        self._place, self._paper = label("", "strong"), Slot()
        self._area = scrolling(frame(column(self._paper, margins=(18, 14, 18, 14))), tr("viewer::Document"))
        self._area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocusProxy(self._area)
        pager = row(None, self._back, self._place, self._on, None, gap=16)
        self.setLayout(column(pager, (frame(column(self._area), "well"), 1)))

    def show_page(self, page: int) -> None:
        if page == self._page:
            return
        if self._page:
            self._area.setFocus()  # The button that was pressed may be disabled now, and Page Down should scroll.
        self._page = page
        self._place.setText(tr("Page {page} of {count}", page=page, count=len(self._pages)))
        self._back.setEnabled(page > 1)
        self._on.setEnabled(page < len(self._pages))
        self._paper.put(frame(column(sections_view(self._pages[page - 1]), None, margins=(40, 34, 40, 40)), "paper"))
        self._area.verticalScrollBar().setValue(0)
