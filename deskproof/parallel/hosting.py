"""What runs in a Dask worker: it keeps a pool for each batch, and passes calls to it."""

import threading

from deskproof.core.errors import DeskproofError
from deskproof.core.platform import start_thread
from deskproof.core.release import RELEASE
from deskproof.parallel.pool import WorkerPool
from deskproof.parallel.worker import WorkerDied

_IDLE_SECONDS = 60
"""A caller that was killed never says that its batch is over."""


class _Hosted:
    def __init__(self) -> None:
        self.pool, self.asking = WorkerPool(), 0
        self.timer: threading.Timer | None = None


_LOCK = threading.Lock()
_BATCHES: dict[str, _Hosted] = {}


def ask(release: str, batch: str, call: bytes) -> bytes | WorkerDied:
    """Every release keeps this name and the first argument, so that a mismatch is told and not stumbled on."""
    with _LOCK:
        if batch not in _BATCHES:
            if release != RELEASE:
                raise DeskproofError(f"Deskproof is {RELEASE} there and {release} here", "Install one release on all.")
            _BATCHES[batch] = _Hosted()
        hosted = _BATCHES[batch]
        hosted.asking += 1
        if hosted.timer:
            hosted.timer.cancel()
    try:
        return hosted.pool.ask(call)
    finally:
        with _LOCK:
            hosted.asking -= 1
            if not hosted.asking and batch in _BATCHES:
                hosted.timer = threading.Timer(_IDLE_SECONDS, end, (batch, False))
                hosted.timer.daemon = True
                hosted.timer.start()


def end(batch: str, even_if_busy: bool = True) -> None:
    """Does not wait, since Dask calls it on the worker's event loop."""
    with _LOCK:
        if (hosted := _BATCHES.get(batch)) is None or (hosted.asking and not even_if_busy):
            return
        del _BATCHES[batch]
        if hosted.timer:
            hosted.timer.cancel()
    start_thread(hosted.pool.close)
