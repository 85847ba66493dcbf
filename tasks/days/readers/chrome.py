"""Reading the sites of a day. One class will do, since Chrome's page object works on a stand-in too."""

from functools import cached_property

from deskproof.core.sections import Section
from deskproof.guest.portal.state import Page
from deskproof.tasks.days.web import PORTAL, Trail
from deskproof.tasks.pages.chrome import ChromePage
from deskproof.tasks.screen import Screen


class WebReader:
    """It follows links from the portal's front page, in the first tab. No page changes, so it reads each once."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._pages: dict[Trail, Page] = {}

    @cached_property
    def chrome(self) -> ChromePage:
        return ChromePage(self._screen)

    def read(self, trail: Trail) -> list[Section]:
        return [
            Section(one.heading, one.paragraphs, one.columns, tuple(row.cells for row in one.rows))
            for one in self._page(trail).sections
        ]

    def links(self, trail: Trail) -> list[str]:
        """The titles of the pages that this one lists."""
        return [row.cells[0] for row in self._page(trail).rows() if row.to]

    def address(self, trail: Trail) -> str:
        """Raises KeyError if no link leads there."""
        return {row.cells[0]: row.to for row in self._page(trail[:-1] or (PORTAL,)).rows() if row.to}[trail[-1]]

    def _page(self, trail: Trail) -> Page:
        if trail not in self._pages:
            is_home = trail == (PORTAL,)
            self._pages[trail] = self.chrome.select_tab(0) if is_home else self.chrome.open(self.address(trail))
        return self._pages[trail]
