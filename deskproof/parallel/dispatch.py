"""Spreads work over this machine's cores or a Dask cluster, and gives out again what a dead worker held."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import closing, suppress
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from deskproof.core.errors import DeskproofError
from deskproof.core.task_folders import task_folders, using_folders
from deskproof.parallel.capacity import cores
from deskproof.parallel.pool import ThisMachine
from deskproof.parallel.worker import STOPPING, WorkerDied, encode_call

T = TypeVar("T")
R = TypeVar("R")
TRIES = 3
"""An item that kills this many workers, each while that worker has nothing else, is given up."""
_GLANCE_SECONDS = 1


class Workers(NamedTuple):
    """Where work is done, as the caller asked for it."""

    jobs: int | None = None
    cluster: str | None = None

    def settled(self, items: int, default: Callable[[], int]) -> "Workers":
        """On this machine, `jobs` becomes a number, and no more than there are items."""
        if self.jobs is not None and (type(self.jobs) is not int or self.jobs < 1):
            raise DeskproofError(f"The number of jobs must be at least 1, not {self.jobs!r}.")
        return self if self.cluster is not None else Workers(max(min(self.jobs or default(), items), 1))

    @property
    def alone(self) -> bool:
        return self == (1, None)


class _Chunk(NamedTuple):
    first: int
    items: list[Any]
    deaths: int = 0


def cores_for(items: int, each: int) -> int:
    """Every core, but `each` items at least to a worker: with fewer, starting it costs more than it saves."""
    return min(cores(), items // each)


def ordered_map(
    work: Callable[[T], R], items: Iterable[T], workers: Workers, lost: Callable[[T, str], R], chunk: int = 1
) -> Generator[R, None, None]:
    """With one job it all happens in this process. `lost` makes the result of an item that kills every worker."""
    if workers.alone:
        yield from map(work, items)
        return
    with closing(as_ready(work, items, workers, lost, task_folders(), chunk)) as results:
        yield from in_order(results)


def as_ready(
    work: Callable[[T], R],
    items: Iterable[T],
    workers: Workers,
    lost: Callable[[T, str], R],
    folders: tuple[str, ...],
    size: int = 1,
    lead: int = 8,
) -> Generator[tuple[int, R], None, None]:
    """Each item's number and result, once, from processes that have these folders of tasks. Closing it stops them.

    No item starts more than `lead` times the room, in chunks of `size`, ahead of the oldest that is not ready. That
    bounds what a caller holds to put results in order.
    """
    source, taken, cwd, again = iter(items), 0, "", deque[_Chunk]()
    with suppress(OSError):
        cwd = os.getcwd()
    busy: dict[Future[bytes | WorkerDied], _Chunk] = {}
    if workers.cluster is not None:
        from deskproof.parallel.cluster import Cluster  # It belongs to the extra `dask`.
    place = ThisMachine(workers.jobs or 1) if workers.cluster is None else Cluster(workers.cluster, workers.jobs)
    with closing(place):
        while True:
            room = place.room()
            oldest = min((chunk.first for chunk in (*again, *busy.values())), default=taken)
            while len(busy) < room:
                if again:
                    chunk = again.popleft()
                elif taken < oldest + lead * room * size and (fresh := list(islice(source, size))):
                    chunk, taken = _Chunk(taken, fresh), taken + len(fresh)
                else:
                    break
                busy[place.submit(encode_call(_work_on, work, chunk.items, folders, cwd))] = chunk
            if not busy:
                return
            for future in wait(busy, _GLANCE_SECONDS, FIRST_COMPLETED).done:
                chunk, outcome = busy.pop(future), place.outcome(future)
                if not isinstance(outcome, WorkerDied):
                    yield from zip(range(chunk.first, chunk.first + len(chunk.items)), outcome, strict=True)
                elif len(chunk.items) > 1:  # One at a time, so that only the item to blame is blamed.
                    again.extend(_Chunk(number, [item]) for number, item in enumerate(chunk.items, chunk.first))
                elif chunk.deaths + 1 < TRIES:
                    again.append(chunk._replace(deaths=chunk.deaths + 1))
                else:
                    cause = f"{TRIES} workers died on it; the last time, {outcome.how}."
                    yield chunk.first, lost(chunk.items[0], cause)


def in_order(numbered: Iterable[tuple[int, R]]) -> Iterator[R]:
    early: dict[int, R] = {}
    due = 0
    for number, result in numbered:
        early[number] = result
        while due in early:
            yield early.pop(due)
            due += 1


def _work_on(work: Callable[[T], R], items: list[T], folders: tuple[str, ...], cwd: str) -> list[R]:
    with suppress(OSError):  # A machine of a cluster need not have it.
        os.chdir(cwd)
    with using_folders(folders):
        return [work(item) for item in items if not STOPPING.is_set()]
