"""What macOS adds to Qt. It lets a program press keys and read titles only where its privacy settings allow that."""

import ctypes
import plistlib
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import c_bool, c_char_p, c_long, c_uint16, c_uint32, c_uint64, c_void_p
from functools import cache
from typing import Any

from deskproof.guest.trial.desktops.back_end import BackEnd, Shown
from deskproof.guest.trial.stacking import Box
from deskproof.guest.trial.windows import Seen

_ON_SCREEN, _NO_DESKTOP, _BINARY_PLIST = 1, 16, 200
_F18, _LEFT, _RIGHT = 0x4F, 0x7B, 0x7C
_CONTROL_AND_FN = 0x840000
_ORDINARY_LAYER, _MODAL_LAYER, _MENU_BAR_LAYERS = 0, 8, (24, 25)
_SLIDE_SECONDS = 1


class MacOS(BackEnd):
    present = True

    def windows(self) -> list[Shown]:
        found: list[Shown] = []
        # The menu bar is made anew for each app that comes to the front.
        listed = [one for one in _window_list() if one["kCGWindowLayer"] not in _MENU_BAR_LAYERS]
        for place, one in enumerate(listed):
            box = Box(*(round(one["kCGWindowBounds"][side]) for side in ("X", "Y", "Width", "Height")))
            if box.width * box.height > 1 and one.get("kCGWindowAlpha", 1):
                pid, layer = one["kCGWindowOwnerPID"], one["kCGWindowLayer"]
                seen = Seen(one["kCGWindowNumber"], one.get("kCGWindowName", ""), (), pid)
                seen.process = one.get("kCGWindowOwnerName", "")
                takes_keys = layer in (_ORDINARY_LAYER, _MODAL_LAYER)
                seen.dialog = takes_keys and any(behind["kCGWindowOwnerPID"] == pid for behind in listed[place + 1 :])
                found.append(Shown(seen, box, takes_keys and not any(before.active for before in found)))
        return found

    def strike(self) -> None:
        _press(_F18)

    def copies(self) -> int:
        """Qt looks at the clipboard only when its app comes to the front."""
        kind = _call("objc_getClass", c_void_p, c_char_p(b"NSPasteboard"))
        board = _call("objc_msgSend", c_void_p, c_void_p(kind), _selector(b"generalPasteboard"))
        return int(_call("objc_msgSend", c_long, c_void_p(board), _selector(b"changeCount")))

    @contextmanager
    def on_another_workspace(self, user: int) -> Iterator[bool]:
        """It needs a Space to the right of this one."""
        before = {one.seen.id for one in self.windows()}
        _press(_RIGHT, _CONTROL_AND_FN)
        try:
            yield True
        finally:
            time.sleep(_SLIDE_SECONDS)  # Nothing tells when the Spaces have stopped sliding.
            if before - {one.seen.id for one in self.windows()}:
                _press(_LEFT, _CONTROL_AND_FN)
                time.sleep(_SLIDE_SECONDS)


def _window_list() -> list[dict[str, Any]]:
    windows = c_void_p(_call("CGWindowListCopyWindowInfo", c_void_p, c_uint32(_ON_SCREEN | _NO_DESKTOP), c_uint32(0)))
    if not windows:
        return []
    null = c_void_p()
    data = c_void_p(_call("CFPropertyListCreateData", c_void_p, null, windows, c_long(_BINARY_PLIST), c_long(0), null))
    packed = ctypes.string_at(_call("CFDataGetBytePtr", c_void_p, data), _call("CFDataGetLength", c_long, data))
    for made in (data, windows):
        _call("CFRelease", None, made)
    return list(plistlib.loads(packed))


def _press(key: int, flags: int = 0) -> None:
    for down in (True, False):
        event = c_void_p(_call("CGEventCreateKeyboardEvent", c_void_p, c_void_p(), c_uint16(key), c_bool(down)))
        _call("CGEventSetFlags", None, event, c_uint64(flags))
        _call("CGEventPost", None, c_uint32(0), event)
        _call("CFRelease", None, event)


def _selector(name: bytes) -> c_void_p:
    return c_void_p(_call("sel_registerName", c_void_p, c_char_p(name)))


def _call(name: str, result: Any, *arguments: Any) -> Any:
    return ctypes.CFUNCTYPE(result, *map(type, arguments))((name, _app_kit()))(*arguments)


@cache
def _app_kit() -> ctypes.CDLL:
    """Through it, the libraries that it rests on are found too."""
    return ctypes.CDLL("/System/Library/Frameworks/AppKit.framework/AppKit")
