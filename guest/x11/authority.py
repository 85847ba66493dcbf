"""The cookie without which an X server refuses a client: the file that holds it, and a connection that presents it."""

import os
import socket
import struct
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from Xlib import xauth
from Xlib.display import Display
from Xlib.error import ConnectionClosedError, DisplayError

NO_DISPLAY = (DisplayError, ConnectionClosedError, OSError)
"""What a display raises that cannot be reached, or has gone."""
_THIS_HOST, _ANY_HOST = 256, 65535
_connecting = threading.Lock()
# python-xlib warns of an empty cookie file on standard output, which may be carrying JSON.
vars(xauth)["print"] = lambda *_: None


def write_cookie(path: str, cookie: bytes, display_number: str) -> None:
    """python-xlib reads only the entry that names this host. The other outlasts a change of that name."""
    with open(path, "wb", opener=partial(os.open, mode=0o600)) as file:
        for family, host in ((_THIS_HOST, socket.gethostname().encode()), (_ANY_HOST, b"")):
            fields = (host, display_number.encode(), b"MIT-MAGIC-COOKIE-1", cookie)
            file.write(struct.pack(">H", family) + b"".join(struct.pack(">H", len(one)) + one for one in fields))


def connect(env: Mapping[str, str]) -> Any:
    """A python-xlib `Display` for the DISPLAY and XAUTHORITY of `env`."""
    # python-xlib takes the file's name from os.environ alone, which other threads are handing to their children.
    with _connecting:
        reader = xauth.Xauthority
        vars(xauth)["Xauthority"] = partial(reader, env.get("XAUTHORITY") or None)
        try:
            display = Display(env.get("DISPLAY", ""))
        finally:
            vars(xauth)["Xauthority"] = reader
    _hang_up_when_interrupted(display)
    return display


def _hang_up_when_interrupted(display: Any) -> None:
    """python-xlib would take the abandoned exchange for another thread's, and wait for it at every later request."""
    exchange = display.display.send_and_recv

    def send_and_recv(**until: object) -> None:
        try:
            exchange(**until)
        except KeyboardInterrupt:
            hang_up(display)
            raise

    display.display.send_and_recv = send_and_recv


def hang_up(display: Any) -> None:
    """Closes a connection without waiting for the server, or for another thread that is using it."""
    with suppress(OSError):
        display.display.socket.shutdown(socket.SHUT_RDWR)
    display.display.close_internal("client")
