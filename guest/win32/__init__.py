"""Calls to Windows. The modules can be imported on any system."""

import ctypes
import sys
from functools import cache


@cache
def library(name: str) -> "ctypes.CDLL":
    """Not the process's shared one, whose functions another package may have given other types."""
    if sys.platform == "win32":
        return ctypes.WinDLL(name)
    raise OSError(f"{name} is a library of Windows")


def wine_version() -> str | None:
    """None unless this is Wine."""
    if sys.platform == "win32" and (ask := getattr(library("ntdll"), "wine_get_version", None)):
        ask.restype = ctypes.c_char_p
        return str(ask().decode())
    return None
