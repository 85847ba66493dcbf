"""`Sessions/Session_*`: a log of commands, whose replay gives the open tabs."""

import struct
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.chrome.values import Tab

MAGIC = b"SNSS"
MARKED_VERSION = 3
_PLAIN_VERSIONS = (1, MARKED_VERSION)
_MOST_PAGES = 1000
"""In the back and forward list of one tab, where Chrome keeps 50."""
_FIX = "Copy the profile again; if Chrome is running, it may have been writing."


class Command(IntEnum):
    TAB_WINDOW = 0
    TAB_PLACE = 2
    PRUNED_FROM_BACK = 5
    NAVIGATION = 6
    SELECTED_NAVIGATION = 7
    SELECTED_TAB = 8
    WINDOW_TYPE = 9
    PRUNED_FROM_FRONT = 11
    PINNED = 12
    WINDOW_BOUNDS = 14
    TAB_CLOSED = 16
    WINDOW_CLOSED = 17
    PRUNED = 24
    MARKER = 255
    """Ends the snapshot that a file begins with."""


class _Tab:
    def __init__(self) -> None:
        self.window, self.place, self.selected, self.pinned = 0, -1, -1, False
        self.pages: dict[int, tuple[str, str]] = {}

    def prune(self, first: int, count: int) -> None:
        if self.selected >= first:
            self.selected = max(first - 1, self.selected - count)
        self.pages = {
            at if at < first else at - count: page for at, page in self.pages.items() if not first <= at < first + count
        }

    def page(self) -> tuple[str, str]:
        """A page that is not restored leaves a gap, for which Chrome takes the next one, or else the last."""
        return self.pages[min((at for at in self.pages if at >= self.selected), default=max(self.pages))]


class _Session:
    def __init__(self) -> None:
        self._tabs: defaultdict[int, _Tab] = defaultdict(_Tab)
        self._windows: set[int] = set()
        self._selected: dict[int, int] = {}

    def apply(self, command: int, payload: bytes) -> None:
        def numbers(layout: str) -> tuple[int, ...]:
            return struct.unpack_from(f"<{layout}", payload)

        match command:
            case Command.TAB_WINDOW:
                window, tab = numbers("2i")
                self._tabs[tab].window = window
            case Command.TAB_PLACE:
                tab, place = numbers("2i")
                self._tabs[tab].place = place
            case Command.NAVIGATION:
                _, tab, index = numbers("3i")
                url, after = _text(payload, 12, 1, "utf-8")
                self._tabs[tab].pages[index] = url, _text(payload, after, 2, "utf-16-le")[0]
                if len(self._tabs[tab].pages) > _MOST_PAGES:
                    raise struct.error(f"a tab is past the limit of {_MOST_PAGES} pages")
            case Command.SELECTED_NAVIGATION:
                tab, index = numbers("2i")
                self._tabs[tab].selected = index
            case Command.SELECTED_TAB:
                window, place = numbers("2i")
                self._selected[window] = place
            case Command.WINDOW_TYPE:
                self._windows.add(numbers("i")[0])
            case Command.PINNED:
                tab, pinned = numbers("iB")
                self._tabs[tab].pinned = bool(pinned)
            case Command.TAB_CLOSED:
                self._tabs.pop(numbers("i")[0], None)
            case Command.WINDOW_CLOSED:
                self._windows.discard(numbers("i")[0])
            case Command.PRUNED:
                tab, first, count = numbers("3i")
                self._tabs[tab].prune(first, count)
            case Command.PRUNED_FROM_FRONT:
                tab, count = numbers("2i")
                self._tabs[tab].prune(0, count)
            case Command.PRUNED_FROM_BACK:
                tab, first = numbers("2i")
                self._tabs[tab].pages = {at: page for at, page in self._tabs[tab].pages.items() if at < first}

    def tabs(self) -> Iterator[Tab]:
        """Chrome restores only the windows that were given a type, and only the tabs that have a page."""
        by_window = defaultdict(list)
        for _, tab in sorted(self._tabs.items(), key=lambda item: (item[1].window, item[1].place, item[0])):
            if tab.pages and tab.window in self._windows:
                by_window[tab.window].append(tab)
        for number, (window, tabs) in enumerate(by_window.items()):
            active = next((tab for tab in tabs if tab.place == self._selected.get(window)), tabs[0])
            for tab in tabs:
                yield Tab(*tab.page(), active=tab is active, pinned=tab.pinned, window=number)


def is_encrypted(data: bytes) -> bool:
    """By what it holds, since a file dialog can give a plain session's folder any name."""
    return data.startswith(MAGIC) and int.from_bytes(data[4:8], "little") not in _PLAIN_VERSIONS


def read_tabs(data: bytes, name: str) -> tuple[Tab, ...]:
    if len(data) < 8 or not data.startswith(MAGIC):
        cause = "truncated, or not a session file" if data else "the file is empty"
        raise Unreadable(cause, _FIX, file=name)
    version = int.from_bytes(data[4:8], "little")
    if version not in _PLAIN_VERSIONS:
        fix = f"Only 1 and {MARKED_VERSION} can be read."
        raise Unreadable(f"version {version} is encrypted or too new", fix, file=name)
    session, whole, at = _Session(), version != MARKED_VERSION, 8
    while at < len(data):
        end = at + 2 + int.from_bytes(data[at : at + 2], "little")
        if not at + 2 < end <= len(data):
            raise Unreadable(f"truncated or damaged at byte {at}", _FIX, file=name)
        try:
            session.apply(data[at + 2], data[at + 3 : end])
        except struct.error as error:
            raise Unreadable(f"the command at byte {at} is damaged ({error})", _FIX, file=name) from None
        whole, at = whole or data[at + 2] == Command.MARKER, end
    if not whole:
        raise Unreadable("truncated before the end of its first list of tabs", _FIX, file=name)
    return tuple(session.tabs())


def _text(payload: bytes, at: int, width: int, encoding: str) -> tuple[str, int]:
    """A count of characters, and the characters padded to four bytes. Also gives where the next field starts."""
    size = struct.unpack_from("<I", payload, at)[0] * width
    if at + 4 + size > len(payload):
        raise struct.error("a text runs past its end")
    return payload[at + 4 : at + 4 + size].decode(encoding, "replace"), at + 4 + size + -size % 4
