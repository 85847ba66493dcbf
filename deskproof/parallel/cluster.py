"""An existing Dask cluster as the place where work is done."""

import logging
import os
import pickle
import re
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from typing import Any

from deskproof.core.errors import DeskproofError
from deskproof.core.release import RELEASE
from deskproof.parallel import hosting
from deskproof.parallel.worker import WorkerDied, decode_result

NO_WORKER_SECONDS = 300
_COUNT_SECONDS = 2
# Given anything less, such as an empty string, Dask would start a cluster of its own or pick a host.
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[\w:.%]+\]):[0-9]{1,5}")


class _Call:
    """Unpickling it makes the call. To the scheduler it is only bytes, so the scheduler needs no Deskproof."""

    def __init__(self, function: Callable[..., object], *arguments: object) -> None:
        self._call = function, arguments

    def __reduce__(self) -> tuple[Callable[..., object], tuple[object, ...]]:
        return self._call


class Cluster:
    def __init__(self, address: str, jobs: int | None) -> None:
        if not isinstance(address, str) or not _ADDRESS.fullmatch(address):
            raise DeskproofError(f"{address!r} is not the address of a Dask scheduler, such as tcp://127.0.0.1:8786.")
        try:
            import distributed
        except ImportError:
            raise DeskproofError("A cluster needs Dask", "Install it: pip install 'deskproof[dask]'") from None
        self._dask: Any = distributed
        try:
            self._client = self._dask.Client(address, set_as_default=False, name="deskproof")
        except (OSError, TypeError, ValueError, OverflowError) as error:
            raise DeskproofError(
                f"The Dask scheduler at {address} cannot be reached: {str(error).rstrip('.')}",
                "Check the address, and that `dask scheduler` runs there.",
            ) from None
        self._executor = self._client.get_executor(pure=False)
        self._address, self._jobs = address, jobs
        self._release, self._batch = RELEASE, os.urandom(16).hex()
        self._threads, self._next_count, self._last_staffed = 0, 0.0, time.monotonic()

    def room(self) -> int:
        """It follows a cluster that grows or shrinks, and raises for one that has stayed empty."""
        if (now := time.monotonic()) >= self._next_count:
            try:
                threads = sum(self._client.nthreads().values())
            except (OSError, RuntimeError, AttributeError):  # Which one depends on how far the client has closed.
                raise self._gone() from None
            # The wait starts when the workers are first missed, however long the caller was away before.
            if threads or self._threads:
                self._last_staffed = now
            self._threads, self._next_count = threads, now + _COUNT_SECONDS
            if now - self._last_staffed > NO_WORKER_SECONDS:
                raise DeskproofError(
                    f"The cluster at {self._address} has had no worker for {NO_WORKER_SECONDS} seconds",
                    f"Start one with `dask worker {self._address}`.",
                )
        return self._jobs or 2 * max(self._threads, 1)

    def submit(self, call: bytes) -> Future[bytes | WorkerDied]:
        if self._client.status != "running":
            raise self._gone()
        hosted = pickle.dumps(_Call(hosting.ask, self._release, self._batch, call))
        future: Future[bytes | WorkerDied] = self._executor.submit(pickle.loads, hosted)
        return future

    def outcome(self, future: Future[bytes | WorkerDied]) -> Any:
        try:
            return decode_result(reply) if isinstance(reply := future.result(), bytes) else reply
        except self._dask.KilledWorker:  # Dask has already moved the call on from several workers that died.
            return WorkerDied("it was lost with its Dask worker")
        except CancelledError:
            raise self._gone() from None
        except ImportError as error:
            cause = f"Deskproof cannot be loaded ({error}). Install release {self._release} on every worker."
        except (DeskproofError, OSError) as error:
            cause = str(error)
        raise DeskproofError(f"On a worker of the cluster at {self._address}: {cause}")

    def close(self) -> None:
        # A client that has lost its scheduler tries to connect again, and logs a traceback for being stopped in that.
        log, hush = logging.getLogger("distributed.client"), logging.Filter("nothing")
        log.addFilter(hush)
        try:
            self._executor.shutdown(wait=False)
            if self._client.status == "running":
                with suppress(OSError):  # Workers that cannot be told end their processes once these are idle.
                    self._client.run(hosting.end, self._batch, on_error="ignore")
            self._client.close()
        finally:
            log.removeFilter(hush)

    def _gone(self) -> DeskproofError:
        return DeskproofError(
            f"The Dask scheduler at {self._address} went away, or cancelled the work. What was given so far stands",
            "Start it again, and repeat the command.",
        )
