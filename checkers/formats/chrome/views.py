"""A profile as `inspect` shows it."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any

from deskproof.checkers.formats.chrome.values import Profile
from deskproof.checkers.words import printable

_WIDEST = 60


def as_json(profile: Profile) -> dict[str, Any]:
    filed = list(profile.filed())
    return {
        "bookmarks": [
            {"folder": "/".join(one.folder), "title": one.title, "url": one.url} for one in filed if one.url is not None
        ],
        "bookmark_folders": ["/".join((*one.folder, one.title)) for one in filed if one.url is None],
        "history": [
            {"url": one.url, "title": one.title, "last_visit": _iso(one.last_visit)} for one in profile.history
        ],
        "downloads": [
            {"url": one.url, "file": one.file, "state": one.state, "size": one.size, "started": _iso(one.started)}
            for one in profile.downloads
        ],
        "cookies": [
            {"host": one.host, "name": one.name, "value": one.value, "undecryptable": one.value is None}
            | {"path": one.path, "partition": one.partition, "expires": _iso(one.expires)}
            for one in profile.cookies
        ],
        "open_tabs": [tab.url for tab in profile.tabs],
        "tabs": [
            {"url": tab.url, "title": tab.title, "window": tab.window, "active": tab.active, "pinned": tab.pinned}
            for tab in profile.tabs
        ],
        "preferences": profile.preferences,
    }


def as_lines(profile: Profile) -> list[str]:
    tables: dict[str, list[Sequence[str]]] = {
        "Bookmarks": [("/".join(one.folder), one.title, one.url) for one in profile.filed() if one.url is not None],
        "History": [(_iso(one.last_visit) or "", one.title, one.url) for one in profile.history],
        "Downloads": [(one.file, one.state, one.url) for one in profile.downloads],
        "Cookies": [
            (one.host, one.name, "(cannot be decrypted)" if one.value is None else one.value) for one in profile.cookies
        ],
        "Open tabs": [(f"window {tab.window + 1}", tab.title, tab.url) for tab in profile.tabs],
    }
    lines = [line for title, rows in tables.items() for line in (f"{title} ({len(rows)})", *_aligned(rows), "")]
    return [*lines, f"Preferences: {len(profile.preferences)} groups, which --json shows"]


def _aligned(rows: list[Sequence[str]]) -> Iterator[str]:
    texts = [[printable(cell) for cell in row] for row in rows]
    widths = [min(_WIDEST, max(map(len, column))) for column in zip(*texts, strict=True)]
    for row in texts:
        yield "  " + "  ".join(map(str.ljust, row, widths)).rstrip()


def _iso(time: int | None) -> str | None:
    """A time beyond what four digits can spell is given as the first or the last second that they can."""
    if time is None:
        return None
    try:
        moment = datetime(1601, 1, 1) + timedelta(microseconds=time)
    except OverflowError:
        moment = datetime.max if time > 0 else datetime.min
    return moment.isoformat(timespec="seconds") + "Z"
