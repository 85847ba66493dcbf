"""What a Chrome profile holds. Times are Chrome's own: microseconds since 1601 began, in UTC."""

from collections.abc import Iterator
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec import Struct

from deskproof.guest.portal.forms import Submission
from deskproof.guest.portal.state import Consent

BAR, OTHER, MOBILE = "Bookmarks bar", "Other bookmarks", "Mobile bookmarks"
"""The title of the bookmarks bar, as the first part of a folder's path."""
ROOTS = {"bookmark_bar": BAR, "other": OTHER, "synced": MOBILE}
"""Their keys in the file, and their names in English."""

DownloadState = Literal["in progress", "complete", "cancelled", "interrupted", "removed"]
"""`removed` only in a run: it was complete, and its file has gone from the folder of downloads."""


class Bookmark(Struct, frozen=True):
    title: str
    url: str


class BookmarkFolder(Struct, frozen=True):
    title: str
    children: "tuple[Bookmark | BookmarkFolder, ...]" = ()


class Filed(NamedTuple):
    """A bookmark, or a folder if `url` is None, with the titles of the folders that it lies in."""

    folder: tuple[str, ...]
    title: str
    url: str | None


class Visited(Struct, frozen=True):
    """A page that the history lists."""

    url: str
    title: str
    last_visit: int
    earlier_visits: tuple[int, ...] = ()
    """Oldest first."""

    @property
    def visits(self) -> tuple[int, ...]:
        return *self.earlier_visits, self.last_visit


class Download(Struct, frozen=True):
    url: str
    """Where any redirects ended."""
    file: str
    """Without its folder."""
    size: int
    started: int
    state: DownloadState = "complete"
    folder: str = "Downloads"
    """The name of the one that it was saved in."""


class SavedFile(NamedTuple):
    name: str
    """Within a run's folder of downloads."""
    sources: tuple[str, ...] = ()
    """The addresses at which the portal serves this very content."""


class Cookie(Struct, frozen=True):
    host: str
    """With a leading dot if subdomains get it too."""
    name: str
    value: str | None
    """None if it cannot be decrypted."""
    created: int
    expires: int | None
    """None for a session cookie."""
    path: str = "/"
    partition: str = ""
    """The top-level site that a partitioned cookie is kept for."""


class Tab(Struct, frozen=True):
    url: str
    title: str
    active: bool = False
    """It is the one that its window shows."""
    pinned: bool = False
    window: int = 0
    """Windows count from 0, in the order in which they were opened."""


class Profile(Struct, frozen=True):
    """What Chrome keeps: bookmarks, history, downloads, cookies, preferences and tabs."""

    app: ClassVar[str] = "chrome"

    bookmarks: tuple[BookmarkFolder, ...] = ()
    """The roots. In each, those of a signed-in account come before the device's own."""
    history: tuple[Visited, ...] = ()
    """Newest first."""
    downloads: tuple[Download, ...] = ()
    """Oldest first."""
    cookies: tuple[Cookie, ...] = ()
    """By host, name, path and partition."""
    preferences: dict[str, Any] = {}
    tabs: tuple[Tab, ...] = ()
    """By window, from left to right."""
    session: str | None = None
    """The name of the file that the tabs come from."""
    unlisted_files: tuple[SavedFile, ...] = ()
    """In a run: the files in its folder of downloads that `downloads` does not have."""
    consents: tuple[Consent, ...] = ()
    """In a run: what the portal's sites were told about cookies, in order."""
    submissions: tuple[Submission, ...] = ()
    """In a run: the forms that the portal's sites have taken, in order."""

    def filed(self) -> Iterator[Filed]:
        """All that lies below the roots, in the order of the tree."""
        for root in self.bookmarks:
            yield from _filed(root, (root.title,))

    def preference(self, name: str) -> Any:
        """By its dotted name. None if it was never set."""
        value: Any = self.preferences
        for part in name.split("."):
            value = value.get(part) if isinstance(value, dict) else None
        return value


def host_of(url: str) -> str:
    """Empty for an address that has none. Chrome stores addresses in their canonical form."""
    authority = url.partition("://")[2].partition("/")[0].rpartition("@")[2]
    return authority if authority.endswith("]") else authority.rsplit(":", 1)[0]


def _filed(folder: BookmarkFolder, path: tuple[str, ...]) -> Iterator[Filed]:
    for child in folder.children:
        if isinstance(child, Bookmark):
            yield Filed(path, child.title, child.url)
        else:
            yield Filed(path, child.title, None)
            yield from _filed(child, (*path, child.title))
