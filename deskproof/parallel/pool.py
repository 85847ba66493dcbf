"""The worker processes that one batch has on one machine. Threads give them calls: our own, or a Dask worker's.

So a Dask worker of eight threads uses eight cores, Qt gets a main thread, and a crash costs Dask no worker.
"""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from deskproof.parallel.worker import Worker, WorkerDied, decode_result


class WorkerPool:
    """It grows to as many processes as there are threads that ask at once."""

    def __init__(self) -> None:
        self._lock, self._closed = threading.Lock(), False
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()

    def ask(self, call: bytes) -> bytes | WorkerDied:
        with self._lock:
            if self._closed:
                return WorkerDied("it was dismissed")
            while self._idle and self._idle[-1].poll() is not None:  # Or its death would count against this call.
                self._idle.pop().end()
            worker = self._idle.pop() if self._idle else Worker()
            self._busy.add(worker)
        reply = worker.ask(call)
        with self._lock:
            self._busy.remove(worker)
            if isinstance(reply, bytes) and not self._closed:
                self._idle.append(worker)
                return reply
        worker.end()
        return reply if isinstance(reply, WorkerDied) else WorkerDied("it was dismissed")

    def close(self) -> None:
        """Waits for the idle. A busy worker is told to stop, and the thread that asked it waits for it."""
        with self._lock:
            self._closed, idle, self._idle = True, self._idle, []
            everyone = [*idle, *self._busy]
        for worker in everyone:
            worker.dismiss()
        for worker in idle:
            worker.end()


class ThisMachine:
    """With the interface of `Cluster`."""

    def __init__(self, jobs: int) -> None:
        self._jobs, self._pool, self._threads = jobs, WorkerPool(), ThreadPoolExecutor(jobs)

    def room(self) -> int:
        """Twice the workers, so that each has its next call while the caller is busy with a result."""
        return 2 * self._jobs

    def submit(self, call: bytes) -> Future[bytes | WorkerDied]:
        return self._threads.submit(self._pool.ask, call)

    def outcome(self, future: Future[bytes | WorkerDied]) -> Any:
        return decode_result(reply) if isinstance(reply := future.result(), bytes) else reply

    def close(self) -> None:
        self._pool.close()
        self._threads.shutdown(cancel_futures=True)
