"""One connection of a program, joined to one of ours with the X server."""

import os
import socket
import struct
import threading
from collections.abc import Callable
from contextlib import suppress

from Xlib import X

from deskproof.guest.programs.relay import events

_CHUNK, _MOST_FILES = 1 << 18, 16
_ACCEPTED = 1


class Link:
    def __init__(self, program: socket.socket, server: socket.socket) -> None:
        self._program, self._server = program, server
        self._writing = threading.Lock()
        self._sequence = b"\0\0"

    def greet(self, scheme: bytes, cookie: bytes) -> int:
        """Opens the connection with our cookie. Gives the first of the ids that the program may use."""
        opening = _read(self._program, 12)
        _read(self._program, sum(length + -length % 4 for length in struct.unpack_from("=HH", opening, 6)))
        padded = b"".join(one + bytes(-len(one) % 4) for one in (scheme, cookie))
        self._server.sendall(opening[:6] + struct.pack("=HH2x", len(scheme), len(cookie)) + padded)
        answer = _read(self._server, 8)
        answer += _read(self._server, 4 * struct.unpack_from("=H", answer, 6)[0])
        self._program.sendall(answer)
        if answer[0] != _ACCEPTED:
            raise ConnectionRefusedError
        return int(struct.unpack_from("=I", answer, 12)[0])

    def carry_requests(self) -> None:
        with suppress(OSError):
            while (received := socket.recv_fds(self._program, _CHUNK, _MOST_FILES))[0]:
                _write(self._server, *received[:2])
        with suppress(OSError):
            self._server.shutdown(socket.SHUT_WR)

    def carry_answers(self, divert: "Callable[[Link, bytes], bool]") -> None:
        """Until either side has closed. `divert` may take a message, to `send` it later."""
        unread, files = bytearray(), []
        try:
            while (received := socket.recv_fds(self._server, _CHUNK, _MOST_FILES))[0]:
                unread += received[0]
                files += received[1]
                while len(unread) >= events.HEAD and len(unread) >= (size := events.size(unread)):
                    message = bytes(unread[:size])
                    del unread[:size]
                    with self._writing:
                        if message[0] != X.KeymapNotify:  # The only message with no sequence number.
                            self._sequence = message[2:4]
                        if not divert(self, message):
                            _write(self._program, message, files)
                            files = []
        finally:
            self._program.shutdown(socket.SHUT_RDWR)

    def send(self, event: bytes) -> None:
        """With the newest sequence number, since a client takes a step back for 65,535 steps ahead."""
        with self._writing, suppress(OSError):
            self._program.sendall(event[:2] + self._sequence + event[4:])


def _read(source: socket.socket, size: int) -> bytes:
    if len(data := source.recv(size, socket.MSG_WAITALL) if size else b"") < size:
        raise ConnectionResetError
    return data


def _write(target: socket.socket, data: bytes, files: list[int]) -> None:
    """The files are pictures in shared memory."""
    try:
        written = socket.send_fds(target, [data], files) if files else 0
        target.sendall(data[written:])
    finally:
        for file in files:
            os.close(file)
