"""Harbour Handbook."""

from functools import cached_property

from deskproof.core.sections import Section
from deskproof.tasks.pages.sections import read_sections
from deskproof.tasks.screen import Screen, ScreenError


class HandbookPage:
    """The steps of a solution in Harbour Handbook."""

    def __init__(self, screen: Screen) -> None:
        self.window = screen.app("handbook")
        self._contents = self.window.find("Contents", "other")

    def titles(self) -> list[str]:
        """Of every page, in the order of the sidebar."""
        return list(self._chapters)

    def read(self, title: str) -> list[Section]:
        """Opens a page, and reads all of it."""
        if title not in self._chapters:
            raise ScreenError(f"the handbook has no page {title!r}")
        self._contents.find(self._chapters[title], "list").find(title).click()
        return read_sections(self.window)

    def search(self, query: str) -> list[str]:
        """The titles of the pages that have every word."""
        self.window.find("Search the handbook", "field").enter(query, self.window.find("Search", "button"))
        return [name.partition(" · ")[0] for name in self.window.find("Search results", "list").names("item")]

    @cached_property
    def _chapters(self) -> dict[str, str]:
        """Each page's chapter, by its title."""
        chapters, chapter = {}, ""
        for role, name in self._contents.outline():
            if role == "list":
                chapter = name
            elif role == "item":
                chapters[name] = chapter
        return chapters
