"""Work spread over processes, with results in the order of the input."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

from deskproof.apps.errors import DeskproofError

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def ordered_map(work: Callable[[T], R], items: Iterable[T], jobs: int, chunk: int = 1) -> Iterator[R]:
    """Only a few chunks are in flight, so memory stays flat. With one job it all happens in this process."""
    if jobs < 1:
        raise DeskproofError(f"The number of jobs must be at least 1, not {jobs}.")
    if jobs == 1:
        yield from map(work, items)
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from multiprocessing import get_context

    source = iter(items)
    pending: deque[Future[list[R]]] = deque()
    # Spawned, since a fork of a process that has Qt or threads can hang.
    pool = ProcessPoolExecutor(jobs, get_context("spawn"), initializer=_serve_parent)
    try:
        while batch := list(islice(source, chunk)):
            pending.append(pool.submit(_each, work, batch))
            if len(pending) > 4 * jobs:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _each(work: Callable[[T], R], batch: list[T]) -> list[R]:
    return [work(item) for item in batch]


def _serve_parent() -> None:
    """Ctrl+C is the parent's to handle, and a worker ends when its parent does, however that ends."""
    import signal
    from multiprocessing import parent_process
    from threading import Thread

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()
