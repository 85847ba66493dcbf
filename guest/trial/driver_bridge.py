"""The MCP server that an agent starts. It only joins its standard streams to the pass-through's socket."""

import os
import socket
import sys
import threading
from contextlib import suppress

from deskproof.guest.local_socket import connect

_CHUNK = 1 << 16


def main(path: str) -> int:
    try:
        link = connect(path)
    except OSError as error:
        print(f"The driver cannot be reached ({error.strerror}): its trial has ended.", file=sys.stderr)
        return 1
    with link:
        threading.Thread(target=_send, args=(link,), daemon=True).start()
        with suppress(OSError), open(sys.stdout.fileno(), "wb", closefd=False) as output:
            while data := link.recv(_CHUNK):
                output.write(data)
                output.flush()
    return 0


def _send(link: socket.socket) -> None:
    with suppress(OSError):
        while data := os.read(sys.stdin.fileno(), _CHUNK):
            link.sendall(data)
        link.shutdown(socket.SHUT_WR)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
