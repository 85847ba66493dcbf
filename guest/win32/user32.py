"""The windows and the keyboard of Windows."""

import ctypes
from ctypes import byref, c_void_p as handle, sizeof
from ctypes.wintypes import DWORD, RECT
from pathlib import PureWindowsPath

from deskproof.core.layout import Box
from deskproof.guest.win32 import library

_TEXT_LIMIT = 200
_OWNER, _EXTENDED_STYLE, _TOOL_WINDOW, _CLOAKED, _KEY_UP = 4, -20, 0x80, 14, 2
_ALL_SCREENS = (76, 77, 78, 79)
_LIMITED_INFORMATION = 0x1000


def visible_windows() -> list[int]:
    """From the front. One on another virtual desktop is left out."""
    found, user = list[int](), library("user32")

    def note(window: int, _: object) -> int:
        found.append(window)
        return 1

    user.EnumWindows(ctypes.CFUNCTYPE(ctypes.c_int, handle, handle)(note), None)
    showing = (one for one in found if user.IsWindowVisible(handle(one)) and not user.IsIconic(handle(one)))
    return [one for one in showing if not is_cloaked(one)]


def is_cloaked(window: int) -> bool:
    library("dwmapi").DwmGetWindowAttribute(handle(window), _CLOAKED, byref(cloaked := DWORD()), sizeof(cloaked))
    return bool(cloaked.value)


def foreground() -> int:
    """A window's handle has 32 bits that matter."""
    return int(library("user32").GetForegroundWindow())


def owner(window: int) -> int:
    return int(library("user32").GetWindow(handle(window), _OWNER))


def is_tool(window: int) -> bool:
    """Such as a menu or a tooltip."""
    return bool(library("user32").GetWindowLongW(handle(window), _EXTENDED_STYLE) & _TOOL_WINDOW)


def box(window: int) -> Box:
    library("user32").GetWindowRect(handle(window), byref(sides := RECT()))
    return Box(sides.left, sides.top, sides.right - sides.left, sides.bottom - sides.top)


def all_screens() -> Box:
    return Box(*map(library("user32").GetSystemMetrics, _ALL_SCREENS))


def title(window: int) -> str:
    return _text("GetWindowTextW", window)


def class_name(window: int) -> str:
    return _text("GetClassNameW", window)


def pid(window: int) -> int:
    library("user32").GetWindowThreadProcessId(handle(window), byref(found := DWORD()))
    return found.value


def program(pid: int) -> str:
    """The name of a process's file, without `.exe`."""
    kernel, path = library("kernel32"), ctypes.create_unicode_buffer(1024)
    if process := handle(kernel.OpenProcess(_LIMITED_INFORMATION, False, pid)):
        kernel.QueryFullProcessImageNameW(process, 0, path, byref(DWORD(len(path))))
        kernel.CloseHandle(process)
    return PureWindowsPath(path.value).stem


def press(*keys: int) -> None:
    """A chord of virtual keys."""
    for key, flags in (*((key, 0) for key in keys), *((key, _KEY_UP) for key in reversed(keys))):
        library("user32").keybd_event(key, 0, flags, None)


def activate(window: int) -> None:
    """Windows lets the process that sent the last input choose the foreground, and an empty event counts."""
    user = library("user32")
    user.mouse_event(0, 0, 0, 0, None)
    user.SetForegroundWindow(handle(window))


def use_real_pixels() -> None:
    """As the apps do. Otherwise Windows scales every place that it gives this process."""
    library("user32").SetProcessDPIAware()


def _text(function: str, window: int) -> str:
    getattr(library("user32"), function)(handle(window), text := ctypes.create_unicode_buffer(_TEXT_LIMIT), len(text))
    return text.value.encode(errors="replace").decode()  # The limit may have cut a pair of surrogates.
