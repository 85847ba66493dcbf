"""What lies beside the sidebar: a page, or the results of a search."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from deskproof.apps.handbook.queries import results
from deskproof.apps.handbook.state import Handbook, Page
from deskproof.apps.kit.layout import column, frame, row, rule, scrolling
from deskproof.apps.kit.office.labels import Elided, paragraph
from deskproof.apps.kit.office.painting import paint_icon, paint_text
from deskproof.apps.kit.office.record_list import RecordList
from deskproof.apps.kit.office.sections import sections_view
from deskproof.core.language import ntr, tr


def page_pane(page: Page) -> QWidget:
    trail = Elided(tr("Handbook  ›  {chapter}", chapter=page.chapter), "small")
    parts = trail, paragraph(page.title, "title"), 4, rule(), 8, sections_view(page.sections), None
    text = frame(column(*parts, gap=6, margins=(32, 22, 32, 32)))
    text.setMaximumWidth(980)
    area = scrolling(text, tr("handbook::Page"))
    area.setAlignment(Qt.AlignmentFlag.AlignHCenter)
    area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return area


def results_pane(state: Handbook, on_open: Callable[[str], object]) -> QWidget:
    excerpts = results(state)

    def paint(painter: QPainter, rect: QRect, key: str) -> None:
        line = QRect(rect.x() + 36, rect.y() + 7, rect.width() - 44, 20)
        paint_icon(painter, rect.x() + 10, line.center().y() + 1, "file-text", "muted")
        paint_text(painter, line, state.pages[key].title, "accent_text", weight=600)
        paint_text(painter, line.translated(0, 20), excerpts[key], "muted")

    view = RecordList(tr("Search results"), 56, paint, empty=tr("No page fits your search."))
    view.show_rows({key: f"{state.pages[key].title} · {excerpt}" for key, excerpt in excerpts.items()})
    view.on_select = lambda keys: keys and on_open(keys[0])
    heading = row(
        Elided(tr("{pages} found", pages=ntr("{count} page", "{count} pages", len(excerpts))), "title"),
        margins=(12, 0, 0, 0),
    )
    return frame(column(heading, view, gap=12, margins=(20, 22, 20, 0)))
