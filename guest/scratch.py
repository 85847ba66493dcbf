"""A temporary folder whose path suits sockets."""

import re
import sys
import tempfile

_SUITABLE = re.compile(r"[-/.\w]{1,29}", re.ASCII)
"""A socket's name has about 100 bytes, and a program may put its own two folders further down. AT-SPI writes the path
into a D-Bus address with no escapes, where any other character is an error or a separator."""


def socket_folder() -> "tempfile.TemporaryDirectory[str]":
    parent = None if sys.platform == "win32" or _SUITABLE.fullmatch(tempfile.gettempdir()) else "/tmp"
    return tempfile.TemporaryDirectory(prefix="deskproof-", dir=parent, ignore_cleanup_errors=True)
