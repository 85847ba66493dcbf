"""Landlock: the kernel refuses to open what was not granted. It needs no privilege and no namespace.

The numbers are those of linux/landlock.h, and the same on every processor.
"""

import ctypes
import os
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from deskproof.guest.programs.confinement.access import OVERRIDE_PERMISSIONS, Access

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_PATH_RULE, _PORT_RULE = 1, 2
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 1 << 1, 1 << 2, 1 << 3
_MAKE_CHAR, _MAKE_SOCKET, _MAKE_BLOCK = 1 << 6, 1 << 9, 1 << 11
_TRUNCATE, _IOCTL, _CONNECT_UNIX = 1 << 14, 1 << 15, 1 << 16
_OF_A_FILE = _EXECUTE | _WRITE_FILE | _READ_FILE | _TRUNCATE | _IOCTL | _CONNECT_UNIX
_RIGHTS_SINCE = {1: 13, 2: 14, 3: 15, 5: 16, 9: 17}
"""How many rights on files a version of the interface knows."""
_BIND_TCP, _CONNECT_TCP, _TCP_SINCE = 1, 2, 4
_SIGNALS, _SCOPES_SINCE = 2, 6
"""Abstract sockets cannot be scoped as well: libxcb tries the display's first, and gives up if it is forbidden."""
_DEVICES = ("/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom")
_OF_THE_MACHINE = ("/proc/cpuinfo", "/proc/meminfo", "/proc/stat", "/proc/version", "/proc/filesystems", "/proc/sys/fs")
_NO_NEW_PRIVILEGES, _CAPABILITIES_VERSION = 38, 0x20080522

if sys.platform == "linux":
    _libc = ctypes.CDLL(None, use_errno=True)


def problem() -> str | None:
    """Why it does not work here."""
    try:
        version()
    except OSError as error:
        return f"the kernel does not offer it ({error.strerror})"
    return None


def version() -> int:
    return _call(_CREATE_RULESET, None, 0, 1)


@contextmanager
def restriction(access: Access) -> Iterator[Callable[[], None]]:
    """Gives what a child calls between fork and exec."""
    known = version()
    files = (1 << max(count for since, count in _RIGHTS_SINCE.items() if since <= known)) - 1
    network = _BIND_TCP | _CONNECT_TCP if known >= _TCP_SINCE else 0
    scopes = _SIGNALS if known >= _SCOPES_SINCE else 0
    handled = struct.pack("=3Q", files, network, scopes)
    ruleset = _call(_CREATE_RULESET, handled, len(handled), 0)
    try:
        for path, rights in _grants(access, files):
            _grant(ruleset, path, rights & files)
        for port in access.ports if network else ():
            _call(_ADD_RULE, ruleset, _PORT_RULE, struct.pack("=2Q", _CONNECT_TCP, port), 0)
        yield lambda: _restrict(ruleset)
    finally:
        os.close(ruleset)


def _grants(access: Access, every: int) -> Iterator[tuple[str, int]]:
    for path in (*access.readable, *filter(os.path.exists, _OF_THE_MACHINE)):
        yield path, _EXECUTE | _READ_FILE | _READ_DIR
    for path in (*access.writable, *access.shared.values()):
        yield path, every & ~(_MAKE_CHAR | _MAKE_BLOCK | _CONNECT_UNIX)
    for path in _DEVICES:
        yield path, _READ_FILE | _WRITE_FILE
    for path in access.sockets.values():
        yield path, _CONNECT_UNIX
    # A process counts its threads and open files there. No file can be read: others' command lines are there too.
    yield "/proc", _READ_DIR | (_WRITE_FILE if access.own_sandbox else 0)
    if access.socket_folder:
        yield access.socket_folder, _MAKE_SOCKET


def _grant(ruleset: int, path: str, rights: int) -> None:
    if rights := rights if os.path.isdir(path) else rights & _OF_A_FILE:
        descriptor = os.open(path, os.O_PATH)
        try:
            _call(_ADD_RULE, ruleset, _PATH_RULE, struct.pack("=Qi", rights, descriptor), 0)
        finally:
            os.close(descriptor)


def _restrict(ruleset: int) -> None:
    _checked(_libc.prctl(_NO_NEW_PRIVILEGES, *map(ctypes.c_ulong, (1, 0, 0, 0))))
    if os.geteuid() == 0:
        header, sets = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION, 0), (ctypes.c_uint32 * 6)()
        _checked(_libc.capget(header, sets))
        kept = sets[1] & sum(1 << number for number in OVERRIDE_PERMISSIONS.values())
        _checked(_libc.capset(header, (ctypes.c_uint32 * 6)(kept, kept)))  # Effective and permitted.
    _call(_RESTRICT_SELF, ruleset, 0)


def _call(*arguments: int | bytes | None) -> int:
    return _checked(_libc.syscall(*(ctypes.c_long(one) if isinstance(one, int) else one for one in arguments)))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
