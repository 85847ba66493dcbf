"""The launcher's journal of a timed run has several writers, and a paused clock several movers. They take turns."""

import os
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any

from deskproof.core import guest_folder as files
from deskproof.core.chain import Chain
from deskproof.core.folder import Folder
from deskproof.core.lock import try_lock
from deskproof.core.platform import time_limit, wait_for
from deskproof.core.whole import writing
from deskproof.core.writer import Unwritable, Writer

_FILE = "turn.lock"
_SECONDS = time_limit(30)


@contextmanager
def turn(guest: Folder) -> Iterator[None]:
    with writing(guest.label(_FILE)):
        descriptor = guest.open(_FILE, os.O_RDWR | os.O_CREAT)
    try:
        if not wait_for(lambda: try_lock(descriptor), _SECONDS, 0.001):
            raise Unwritable(f"Another process has held {guest.label(_FILE)} for {_SECONDS} s", "End it.")
        yield
    finally:
        os.close(descriptor)


def launcher_journal(guest: Folder, anchor: str) -> Chain:
    return files.read_journal_so_far(guest, files.LAUNCHER_JOURNAL, anchor)


def append(
    guest: Folder, anchor: str, t: int, entries: Iterable[tuple[str, dict[str, Any]]], end: Chain | None = None
) -> Chain | None:
    """Gives the journal's `end`, with which the next call need not read it again, unless another has written since."""
    with writing(guest.label(files.LAUNCHER_JOURNAL)):
        if end is None or os.path.getsize(guest.path(files.LAUNCHER_JOURNAL)) != end.whole_bytes:
            end = launcher_journal(guest, anchor)
    with closing(Writer(guest, files.LAUNCHER_JOURNAL, end)) as writer:
        written = [writer.append(t, "app", action, args) for action, args in entries]
        return Chain(end.name, anchor, written, (), writer.size) if written else None
