"""The display that a program is given. Each connection to it is carried on to the real one."""

import errno
import os
import socket
import struct
from contextlib import suppress
from itertools import count
from typing import Any

from Xlib.error import DisplayError
from Xlib.support import connect

from deskproof.core.platform import start_thread
from deskproof.guest.descendants import descendants
from deskproof.guest.programs.confinement.access import Access
from deskproof.guest.programs.relay.input_queue import InputQueue
from deskproof.guest.programs.relay.link import Link
from deskproof.guest.programs.relay.window_pids import WindowPids

_FIRST_NUMBER = 1000
"""Far above those that X servers and ssh choose."""
_PLACE = "/tmp/.X11-unix/X{}"


def relay_display(access: Access, private: str, inputs: InputQueue) -> str:
    """Gives the program's DISPLAY. The threads last as long as this process. `private` is a folder for a socket."""
    real: tuple[Any, ...] = connect.get_display(os.environ["DISPLAY"])
    *address, screen = real
    pids = WindowPids()

    def carry(program: socket.socket) -> None:
        with program, suppress(OSError, DisplayError):
            pid, _, _ = struct.unpack("3i", program.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12))
            if pid not in descendants():  # The relay presents the cookie, and any user can reach an abstract socket.
                return
            with connect.get_socket(*address) as server:
                link = Link(program, server)
                with pids.of_connection(link.greet(*connect.get_auth(server, *address)), pid):
                    start_thread(link.carry_requests)
                    link.carry_answers(inputs.put)

    def accept(listener: socket.socket) -> None:
        while True:
            start_thread(carry, listener.accept()[0])

    own, abstract = _claim_number()
    # A program with a network of its own finds no abstract socket, and looks for a file.
    path = access.sockets[_PLACE.format(own)] = os.path.join(private, "display")
    for listener in (abstract, socket.create_server(path, family=socket.AF_UNIX)):
        start_thread(accept, listener)
    start_thread(inputs.deliver)
    start_thread(pids.follow)
    return f":{own}.{screen}"


def _claim_number() -> tuple[int, socket.socket]:
    numbers = count(_FIRST_NUMBER)
    while True:
        if not os.path.exists(place := _PLACE.format(number := next(numbers))):
            try:
                return number, socket.create_server(f"\0{place}", family=socket.AF_UNIX)
            except OSError as error:
                if error.errno != errno.EADDRINUSE:
                    raise
