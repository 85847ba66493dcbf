"""A job of Windows holds this process and all that it starts, however far that goes."""

import ctypes
from ctypes import byref, c_void_p as handle, sizeof
from functools import cache

from deskproof.core.errors import DeskproofError
from deskproof.guest.win32 import library

_PROCESS_IDS, _EXTENDED_LIMITS, _KILL_ON_CLOSE = 3, 9, 0x2000
_THIS_PROCESS = handle(-1)


class _Limits(ctypes.Structure):
    _fields_ = (("times", ctypes.c_int64 * 2), ("flags", ctypes.c_uint32), ("rest", ctypes.c_size_t * 15))


class _Members(ctypes.Structure):
    _fields_ = (("assigned", ctypes.c_uint32), ("listed", ctypes.c_uint32), ("ids", ctypes.c_size_t * 4096))


@cache
def join() -> handle:
    """If this process is killed, Windows ends the others."""
    kernel, limits = library("kernel32"), _Limits(flags=_KILL_ON_CLOSE)
    job = handle(kernel.CreateJobObjectW(None, None))
    limited = kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, byref(limits), sizeof(limits))
    if not (limited and kernel.AssignProcessToJobObject(job, _THIS_PROCESS)):
        raise DeskproofError("Windows refused a job for the trial's processes", "Use 64-bit Python on Windows 10.")
    return job


def members() -> set[int]:
    library("kernel32").QueryInformationJobObject(join(), _PROCESS_IDS, byref(found := _Members()), sizeof(found), None)
    return set(found.ids[: found.listed])
