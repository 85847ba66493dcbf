"""A socket between two processes of ours, which is known by a path.

Python on Windows has no Unix sockets. There it is a port on loopback, and the file holds that and a password.
"""

import secrets
import socket
import sys
from contextlib import suppress
from pathlib import Path

_LOOPBACK = "127.0.0.1"
_PASSWORD_SECONDS = 5


class LocalServer:
    def __init__(self, path: str) -> None:
        self._socket, self.address = listen(path)
        self._password = b"" if self.address == path else secrets.token_hex(16).encode()
        if self._password:
            Path(path).write_bytes(b"%d %s" % (self._socket.getsockname()[1], self._password))

    def accept(self) -> socket.socket:
        """Raises OSError once this is closed."""
        while True:
            link = self._socket.accept()[0]
            with suppress(OSError):
                link.settimeout(_PASSWORD_SECONDS)
                if not self._password or secrets.compare_digest(link.recv(len(self._password)), self._password):
                    link.settimeout(None)
                    return link
            link.close()

    def close(self) -> None:
        """Linux wakes a thread in `accept` at the shutdown, and other systems at the closing."""
        with self._socket, suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def listen(path: str) -> tuple[socket.socket, str]:
    """With no password. Also gives its address: the path, or `127.0.0.1:PORT`."""
    if sys.platform == "win32":
        server = socket.create_server((_LOOPBACK, 0), backlog=64)
        return server, f"{_LOOPBACK}:{server.getsockname()[1]}"
    return socket.create_server(path, family=socket.AF_UNIX, backlog=64), path


def connect(path: str) -> socket.socket:
    """To a `LocalServer`."""
    if sys.platform == "win32":
        port, password = Path(path).read_bytes().split()
        (link := socket.create_connection((_LOOPBACK, int(port)))).sendall(password)
        return link
    with socket.socket(socket.AF_UNIX) as link:
        link.connect(path)
        return link.dup()
