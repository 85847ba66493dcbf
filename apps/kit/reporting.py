"""Tells the recorder of a trial of each entry that an app writes. It is imported only during a trial."""

import socket
from contextlib import suppress

from deskproof.apps.journal.records import Entry


class Reporter:
    def __init__(self, path: str, app: str) -> None:
        self._app, self._socket = app, socket.socket(socket.AF_UNIX)
        with suppress(OSError):  # An app works on without a recorder, and its entries then count as not reported.
            self._socket.connect(path)

    def tell(self, entry: Entry) -> None:
        with suppress(OSError):
            self._socket.sendall(f"{self._app} {entry.t} {entry.seq} {entry.hash}\n".encode())

    def close(self) -> None:
        self._socket.close()
