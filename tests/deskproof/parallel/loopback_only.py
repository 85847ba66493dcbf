"""`python loopback_only.py MODULE ARGUMENT…` runs a module, and ends it before it names any other address."""

import os
import runpy
import sys

_ALLOWED = ("127.0.0.1", b"127.0.0.1")


def refuse_other_addresses(event, arguments):
    if event in ("socket.connect", "socket.bind", "socket.sendto"):
        host = arguments[1][0] if isinstance(arguments[1], tuple) else _ALLOWED[0]
        if (event, host) == ("socket.bind", "::1"):  # How urllib3 learns whether there is IPv6.
            return
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    if host not in _ALLOWED:
        print(f"{event} named {host!r}, which is not loopback", file=sys.stderr, flush=True)
        os._exit(99)


if __name__ == "__main__":
    sys.addaudithook(refuse_other_addresses)
    del sys.argv[0]
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
