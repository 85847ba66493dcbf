"""What each step in Chrome does to the profile, as pure functions. They know one window."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.formats.chrome.values import (
    Bookmark,
    BookmarkFolder,
    Cookie,
    Download,
    Profile,
    SavedFile,
    Tab,
    Visited,
)
from deskproof.core.rules import Refused
from deskproof.guest.portal.forms import Form
from deskproof.guest.portal.state import Consent, consent_cookies

_SECOND = 1_000_000
_YEAR = 365 * 24 * 60 * 60 * _SECOND
_ORIGIN = 13_400_000_000 * _SECOND
"""In 2025: the time of a step in a profile that has no history."""


class OpenTab(Struct, frozen=True):
    """At the end of the strip, and in front."""

    url: str
    title: str
    beside: bool = False
    """From a link, it opens just after the tab in front."""

    def __call__(self, profile: Profile) -> Profile:
        place = _front(profile) + 1 if self.beside else len(profile.tabs)
        tabs = _with_active([*profile.tabs[:place], Tab(self.url, self.title), *profile.tabs[place:]], place)
        return Navigate(self.url, self.title)(replace(profile, tabs=tabs))


class Navigate(Struct, frozen=True):
    """The tab in front goes to another page."""

    url: str
    title: str

    def __call__(self, profile: Profile) -> Profile:
        tabs = tuple(replace(tab, url=self.url, title=self.title) if tab.active else tab for tab in profile.tabs)
        if not self.url.startswith("http:"):
            return replace(profile, tabs=tabs)
        others = (page for page in profile.history if page.url != self.url)
        earlier = next((page.visits for page in profile.history if page.url == self.url), ())
        return replace(profile, tabs=tabs, history=(Visited(self.url, self.title, _now(profile), earlier), *others))


class SelectTab(Struct, frozen=True):
    place: int

    def __call__(self, profile: Profile) -> Profile:
        if not 0 <= self.place < len(profile.tabs):
            raise Refused("There is no such tab.")
        return replace(profile, tabs=_with_active(profile.tabs, self.place))


class CloseTab(Struct, frozen=True):
    """The one in front. Its right neighbour comes forward, or else its left one."""

    def __call__(self, profile: Profile) -> Profile:
        if len(profile.tabs) < 2:
            raise Refused("Closing the last tab would end Chrome.")
        place = _front(profile)
        left = profile.tabs[:place] + profile.tabs[place + 1 :]
        return replace(profile, tabs=_with_active(left, min(place, len(left) - 1)))


class CloseBrowser(Struct, frozen=True):
    def __call__(self, profile: Profile) -> Profile:
        return replace(profile, tabs=())


class AddBookmark(Struct, frozen=True):
    folder: tuple[str, ...]
    """From a root down."""
    item: Bookmark | BookmarkFolder

    def __call__(self, profile: Profile) -> Profile:
        return _with_children(profile, self.folder, (*_children(profile, self.folder), self.item))


class RemoveBookmark(Struct, frozen=True):
    """The last of that title in the folder."""

    folder: tuple[str, ...]
    title: str

    def __call__(self, profile: Profile) -> Profile:
        children = _children(profile, self.folder)
        if not (places := [at for at, child in enumerate(children) if child.title == self.title]):
            raise Refused("There is no such bookmark.")
        return _with_children(profile, self.folder, children[: places[-1]] + children[places[-1] + 1 :])


class SetCookies(Struct, frozen=True):
    host: str
    values: dict[str, str | None]
    """None deletes one."""

    def __call__(self, profile: Profile) -> Profile:
        now = _now(profile)
        cookies = [one for one in profile.cookies if one.host != self.host or one.name not in self.values]
        cookies += [Cookie(self.host, name, value, now, now + _YEAR) for name, value in self.values.items() if value]
        return replace(profile, cookies=tuple(sorted(cookies, key=lambda one: (one.host, one.name))))


class AnswerBanner(Struct, frozen=True):
    host: str
    accepted: tuple[str, ...]
    """The kinds of optional cookie."""

    def __call__(self, profile: Profile) -> Profile:
        told = replace(profile, consents=(*profile.consents, Consent.of(self.host, self.accepted)))
        return SetCookies(self.host, consent_cookies(self.accepted))(told)


class Submit(Struct, frozen=True):
    """Sends a form, and again if it fails once."""

    host: str
    form: Form
    entered: dict[str, str]
    """By label."""

    def __call__(self, profile: Profile) -> Profile:
        return replace(profile, submissions=(*profile.submissions, self.form.submission(self.host, self.entered)))

    def __repr__(self) -> str:
        return f"Submit({self.host!r}, {self.form.name!r}, {self.entered!r})"


class SaveFile(Struct, frozen=True):
    url: str
    size: int

    def __call__(self, profile: Profile) -> Profile:
        name = self.url.rpartition("/")[2]
        stem, dot, ending = name.rpartition(".")
        copies = sum(one.url.endswith(f"/{name}") for one in profile.downloads)
        saved = Download(self.url, f"{stem} ({copies}){dot}{ending}" if copies else name, self.size, _now(profile))
        return replace(profile, downloads=(*profile.downloads, saved))


class ClearDownloads(Struct, frozen=True):
    """Empties Chrome's list, which leaves the files."""

    def __call__(self, profile: Profile) -> Profile:
        files = (SavedFile(one.file, (one.url,)) for one in profile.downloads if one.state == "complete")
        return replace(profile, downloads=(), unlisted_files=(*profile.unlisted_files, *files))


class Forget(Struct, frozen=True):
    """Removes pages from the history."""

    urls: tuple[str, ...]

    def __call__(self, profile: Profile) -> Profile:
        return replace(profile, history=tuple(page for page in profile.history if page.url not in self.urls))


class SetPreference(Struct, frozen=True):
    name: str
    """With no dots."""
    value: Any

    def __call__(self, profile: Profile) -> Profile:
        return replace(profile, preferences=profile.preferences | {self.name: self.value})


def _now(profile: Profile) -> int:
    return max((page.last_visit for page in profile.history), default=_ORIGIN) + _SECOND


def _front(profile: Profile) -> int:
    return next(at for at, tab in enumerate(profile.tabs) if tab.active)


def _with_active(tabs: Sequence[Tab], place: int) -> tuple[Tab, ...]:
    return tuple(replace(tab, active=at == place) for at, tab in enumerate(tabs))


def _folder(among: Sequence[Bookmark | BookmarkFolder], title: str) -> BookmarkFolder:
    for one in among:
        if isinstance(one, BookmarkFolder) and one.title == title:
            return one
    raise Refused(f"There is no folder {title!r}.")


def _children(profile: Profile, path: Sequence[str]) -> tuple[Bookmark | BookmarkFolder, ...]:
    children: tuple[Bookmark | BookmarkFolder, ...] = profile.bookmarks
    for title in path:
        children = _folder(children, title).children
    return children


def _with_children(profile: Profile, path: Sequence[str], children: Sequence[Bookmark | BookmarkFolder]) -> Profile:
    if not path:
        return replace(profile, bookmarks=tuple(children))
    siblings = _children(profile, path[:-1])
    old = _folder(siblings, path[-1])
    new = replace(old, children=tuple(children))
    return _with_children(profile, path[:-1], [new if one is old else one for one in siblings])
