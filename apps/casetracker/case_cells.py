"""What each cell of the table shows, in paint and in words."""

from PySide6.QtCore import QRect
from PySide6.QtGui import QPainter

from deskproof.apps.casetracker.marks import PRIORITY_ICONS, STATUS_TINTS, paint_labels
from deskproof.apps.casetracker.state import COLUMNS, NOBODY, State
from deskproof.apps.kit.office.painting import paint_avatar, paint_chip, paint_icon, paint_text
from deskproof.core.dates import short_day
from deskproof.core.language import mark, tr
from deskproof.core.text import with_commas

HEADINGS = (mark("Select"), *COLUMNS)
ROW_HEIGHT = 50
_ROOM_FOR_AVATAR = 150


def cell_names(state: State, key: str) -> tuple[str, ...]:
    """In the order of HEADINGS."""
    case = state.cases[key]
    reporter = state.people[case.reporter]
    title = (
        case.title,
        tr("Pinned") if case.pinned else "",
        tr("Labels: {labels}", labels=with_commas(case.labels)) if case.labels else "",
    )
    return (
        tr("Select {case}", case=key),
        tr("{case}, filed {day}", case=key, day=short_day(case.filed)),
        " · ".join(filter(None, title)),
        tr(case.status),
        tr(case.priority),
        state.owner_name(case.owner),
        f"{reporter.name}, {reporter.firm}",
    )


def paint_cell(painter: QPainter, rect: QRect, state: State, key: str, heading: str, *, selected: bool) -> None:
    case, x, middle = state.cases[key], rect.x(), rect.center().y()
    upper, lower = QRect(x, middle - 20, rect.width(), 20), QRect(x, middle + 1, rect.width(), 20)
    match heading:
        case "Select":
            paint_icon(painter, x, middle, *(("square-check", "accent_text") if selected else ("square", "faint")))
        case "Case":
            paint_text(painter, upper, key, "accent_text")
            paint_text(painter, lower, short_day(case.filed), "muted", 12)
        case "Title":
            line = upper if case.labels else rect
            if case.pinned:
                paint_icon(painter, x, line.center().y(), "pin", "accent_text")
            paint_text(painter, line.adjusted(20 * case.pinned, 0, 0, 0), case.title)
            paint_labels(painter, lower, case.labels)
        case "Status":
            paint_chip(painter, x, middle, tr(case.status), STATUS_TINTS[case.status])
        case "Priority":
            paint_icon(painter, x, middle, *PRIORITY_ICONS[case.priority])
            paint_text(painter, rect.adjusted(20, 0, 0, 0), tr(case.priority))
        case "Owner":
            name = state.owner_name(case.owner)
            if case.owner != NOBODY and rect.width() >= _ROOM_FOR_AVATAR:
                paint_avatar(painter, QRect(x, middle - 13, 26, 26), name)
                rect = rect.adjusted(32, 0, 0, 0)
            paint_text(painter, rect, name, "muted" if case.owner == NOBODY else "text")
        case "Reporter":
            paint_text(painter, upper, state.people[case.reporter].name)
            paint_text(painter, lower, state.people[case.reporter].firm, "muted", 12)
