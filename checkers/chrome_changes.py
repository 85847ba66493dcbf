"""What counts as a change to a Chrome profile.

Open tabs, new visits and an answer to a cookie banner are browsing. Times are not compared: `launch` may move them.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from deskproof.checkers.documents import Difference
from deskproof.checkers.formats.chrome.settings import settings
from deskproof.checkers.formats.chrome.values import Cookie, Filed, Profile, SavedFile, Tab, Visited, host_of
from deskproof.checkers.words import shown
from deskproof.guest.portal.state import CONSENT, OPTIONAL, page_of

OF_CONSENT = (CONSENT, *OPTIONAL.values())
"""The cookies that an answer to a banner sets."""


def differences(start: Profile, end: Profile) -> Iterator[Difference]:
    for part in (_bookmarks, _bookmark_order, _history, _downloads, _unlisted_files, _cookies, _settings):
        yield from part(start, end)


def marks(profile: Profile) -> Counter[Filed]:
    return Counter(profile.filed())


def _bookmarks(start: Profile, end: Profile) -> Iterator[Difference]:
    """One that was renamed or moved counts as removed and added."""
    before, after = marks(start), marks(end)
    for changed, verb in ((before - after, "removed"), (after - before, "added")):
        for one in changed.elements():
            place = ("folders", "/".join((*one.folder, one.title))) if one.url is None else (one.url,)
            yield Difference(("bookmarks", *place), f"{bookmark_named(one)} was {verb}", added=verb == "added")


def _bookmark_order(start: Profile, end: Profile) -> Iterator[Difference]:
    counts = marks(start), marks(end)
    orders: list[dict[tuple[str, ...], list[Filed]]] = [defaultdict(list), defaultdict(list)]
    for profile, order in zip((start, end), orders, strict=True):
        for one in profile.filed():
            if counts[0][one] == counts[1][one]:
                order[one.folder].append(one)
    for folder, members in orders[0].items():
        if members != orders[1][folder]:
            yield Difference(
                ("bookmarks", "order", "/".join(folder)), f"the bookmarks in {folder_named(folder)} were reordered"
            )


def _history(start: Profile, end: Profile) -> Iterator[Difference]:
    kept = {page.url for page in end.history}
    for page in (page for page in start.history if page.url not in kept):
        yield Difference(("history", host_of(page.url), page.url), f"{page_named(page)} was removed from the history")


def _downloads(start: Profile, end: Profile) -> Iterator[Difference]:
    before, after = (Counter((page_of(one.url), one.file) for one in profile.downloads) for profile in (start, end))
    for url, file in (before - after).elements():
        yield Difference(("downloads", url), f"{shown(file)} was removed from the list of downloads")
    for url, file in (after - before).elements():
        yield Difference(("downloads", url), f"{shown(file)} was downloaded from {shown(url)}", added=True)


def new_files(start: Profile, end: Profile) -> list[SavedFile]:
    """Those that Chrome's list does not show: taking a download off it leaves the file."""
    known = {*(one.name for one in start.unlisted_files), *(one.file for one in start.downloads)}
    return [file for file in end.unlisted_files if file.name not in known]


def _unlisted_files(start: Profile, end: Profile) -> Iterator[Difference]:
    for name, sources in new_files(start, end):
        words = f"{shown(name)} was saved in the folder of downloads, though Chrome's list does not show it"
        yield Difference(("downloads", next(iter(sources), name)), words, added=True)


def _cookies(start: Profile, end: Profile) -> Iterator[Difference]:
    """Chrome itself discards session cookies when its last window closes."""
    before, after = ({(c.host, c.name, c.path, c.partition): c for c in profile.cookies} for profile in (start, end))
    for key in sorted(before.keys() | after.keys()):
        old, new = before.get(key), after.get(key)
        path, what = ("cookies", *key[:2]), f"the cookie {shown(key[1])} of {shown(key[0])}"
        if new and not old and new.name not in OF_CONSENT:
            yield Difference(path, f"{what} was set to {cookie_value(new)}", added=True)
        elif old and not new and old.expires is not None:
            yield Difference(path, f"{what} was deleted")
        elif old and new and old.value != new.value:
            yield Difference(path, f"{what} changed from {cookie_value(old)} to {cookie_value(new)}")


def _settings(start: Profile, end: Profile) -> Iterator[Difference]:
    before, after = settings(start), settings(end)
    for name in sorted(before.keys() | after.keys()):
        if (old := before.get(name)) != (new := after.get(name)):
            words = f"the setting {shown(name)} changed from {_setting(old)} to {_setting(new)}"
            yield Difference(("preferences", name), words)


def _setting(value: Any) -> str:
    return "its default" if value is None else shown(value if isinstance(value, int | str) else str(value))


def cookie_value(cookie: Cookie) -> str:
    return "a value that cannot be decrypted" if cookie.value is None else shown(cookie.value)


def page_named(page: Tab | Visited) -> str:
    return f"{shown(page.title)} at {shown(page.url)}" if page.title else shown(page.url)


def folder_named(folder: Sequence[str]) -> str:
    return shown(" › ".join(folder))


def bookmark_named(one: Filed) -> str:
    what = (
        f"the folder {shown(one.title)}" if one.url is None else f"the bookmark {shown(one.title)} of {shown(one.url)}"
    )
    return f"{what} in {folder_named(one.folder)}"
