"""A company's handbook. The user cannot change it."""

from typing import ClassVar

from deskproof.core.office import OfficeState
from deskproof.core.sections import Section
from deskproof.core.state import Record


class Page(Record, frozen=True):
    title: str
    """No other page has it."""
    chapter: str
    sections: tuple[Section, ...]


class Handbook(OfficeState, frozen=True, kw_only=True):
    app: ClassVar[str] = "handbook"
    browsing: ClassVar[tuple[str, ...]] = ("page", "query")

    pages: dict[str, Page]
    """The ids are `p1`, `p2` and so on, in reading order."""
    page: str = "p1"
    query: str = ""
    """While there is one, its results show in place of the page."""
