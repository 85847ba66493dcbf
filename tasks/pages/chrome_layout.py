"""How far down Chrome draws each part of a page, in pixels. It follows the portal's style sheet.

Every figure is for the narrowest window and a wide font, so a part may come into view sooner, but not later.
"""

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from deskproof.checkers.formats.chrome.values import Visited
from deskproof.core.layout import SMALLEST_SCREEN, USUAL_WINDOW, window_box
from deskproof.guest.portal.state import Page, Section

SMALLEST_WINDOW = window_box(SMALLEST_SCREEN, USUAL_WINDOW, 0, 4)
BARS = 130
"""What the tabs, the toolbar, the bookmarks bar and the frame take of the window's height."""
HISTORY_BARS, _HISTORY_CARD, _HISTORY_ROW = 110, 110, 52
SETTINGS_DEPTH = 540
"""Where the buttons of the cookie settings end."""

_MENU, _LINE, _FACTS_LINE, _FRAME, _GAP = 56, 24, 52, 17, 14
_LETTERS, _TITLE_LETTERS, _HEADING_LETTERS = 98, 48, 72
"""How many fit on a line."""
_LABEL_LETTERS, _CONTROL, _HINT, _BUTTONS = 24, 36, 24, 62
_DAY = 24 * 60 * 60 * 1_000_000


class Depths(NamedTuple):
    rows: list[int]
    """Where each row ends, over all of the page's tables."""
    end: int


def depths(page: Page) -> Depths:
    y = _MENU + 30 + 34 * _lines(page.heading, _TITLE_LETTERS) + _LINE * _lines(page.summary, _LETTERS) + 16
    if page.facts:
        strip = " ".join("x" * (max(len(label), len(value) * 9 // 8) + 5) for label, value in page.facts)
        y += _FACTS_LINE * _lines(strip, _LETTERS) + 2 * _FRAME + _GAP - 8
    rows = []
    for section in page.sections:
        y += _FRAME + 27 * _lines(section.heading, _HEADING_LETTERS) + 8
        y += sum(_LINE * _lines(text, _LETTERS) + 6 for text in section.paragraphs)
        if section.rows:
            widths = _widths(section)
            y += _row_height(section.columns, widths)
            rows += [y := y + _row_height(row.cells, widths) for row in section.rows]
        y += _FRAME + _GAP
    if page.form:
        y += _FRAME + 27 * _lines(page.form.name, _HEADING_LETTERS) + 8 + _BUTTONS + _FRAME + _GAP
        for one in page.form.fields:
            label = 6 + _LINE * _lines(f"{one.label} required", _LABEL_LETTERS)
            y += 16 + max(label, _CONTROL + _HINT * bool(one.hint))
    return Depths(rows, y - _FRAME - _GAP)


def history_depth(found: Sequence[Visited]) -> int:
    """A page is listed once for each day on which it was visited, and each day may get a card with a heading."""
    days = [day for page in found for day in {time // _DAY for time in page.visits}]
    return len(set(days)) * _HISTORY_CARD + len(days) * _HISTORY_ROW


def page_down(opening: int) -> int:
    """How far that key scrolls a view of this height."""
    return opening * 7 // 8


def _widths(section: Section) -> list[int]:
    """In letters. Each column gets its longest word, and a share of the rest by what more it could use."""
    table = [section.columns, *(row.cells for row in section.rows)]
    columns = [[cells[at] for cells in table if at < len(cells)] for at in range(max(map(len, table)))]
    most = [max(map(len, column)) for column in columns]
    least = [max((len(word) for text in column for word in text.split()), default=0) for column in columns]
    spare = max(_LETTERS - 2 * len(columns) - sum(least), 0)
    wanted = max(sum(most) - sum(least), spare, 1)
    return [max(low + (high - low) * spare // wanted, 1) for low, high in zip(least, most, strict=True)]


def _row_height(cells: Sequence[str], widths: Sequence[int]) -> int:
    return 13 + _LINE * max(map(_lines, cells, widths), default=1)


def _lines(text: str, letters: int) -> int:
    return 1 if len(text) <= letters else len(wrap(text, letters))
