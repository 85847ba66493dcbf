"""Tells the recorder of a trial of each entry that an app writes. It is imported only during a trial."""

import socket
from contextlib import suppress

from deskproof.core.records import Entry

_LOOPBACK = "127.0.0.1"


class Reporter:
    def __init__(self, address: str, app: str) -> None:
        """`address` is the path of a Unix socket, or `127.0.0.1:PORT` for Windows, where Python has none."""
        host, _, port = address.rpartition(":")
        by_port = host == _LOOPBACK and port.isdecimal()
        self._app, self._socket = app, socket.socket(socket.AF_INET if by_port else socket.AF_UNIX)
        with suppress(OSError):  # An app works on without a recorder, and its entries then count as not reported.
            self._socket.connect((host, int(port)) if by_port else address)

    def tell(self, entry: Entry) -> None:
        with suppress(OSError):
            self._socket.sendall(f"{self._app} {entry.t} {entry.seq} {entry.hash}\n".encode())

    def close(self) -> None:
        self._socket.close()
