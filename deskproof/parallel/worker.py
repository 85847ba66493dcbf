"""Both ends of a worker process. It makes one call at a time, and ends when its input does, however its parent ended.

It is no process of `multiprocessing`, which would run the caller's script again, and which a Dask worker or a vector
environment may not start.
"""

import os
import pickle
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import ExitStack, suppress
from queue import SimpleQueue
from typing import IO, Any, NamedTuple

from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.platform import ended_by, start_thread

STOPPING = threading.Event()
"""Set in a worker when its caller has gone or given up. Long work watches it, and has some seconds to clear up."""
CAN_FORK = sys.platform == "linux"
"""Windows has no such call, and the libraries of macOS do not survive it."""
_GRACE_SECONDS = 15
_READY = b"deskproof worker ready\n"
_START = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"


class WorkerDied(NamedTuple):
    how: str


def encode_call(function: Callable[..., object], *arguments: object) -> bytes:
    """Calls and results travel as bytes, so that whatever passes them on loads none of their code."""
    return pickle.dumps((function, arguments))


def decode_result(reply: bytes) -> Any:
    """Raises what the call raised: a DeskproofError as such, and anything else as a bug with its traceback."""
    result, error = pickle.loads(reply)
    if error is not None:
        raise error
    return result


class Worker(subprocess.Popen[bytes]):
    def __init__(self) -> None:
        command, pipe = [sys.executable, "-P", "-c", _START, *map(str, sys.path)], subprocess.PIPE
        # In a session of its own, so that Ctrl+C reaches the caller alone.
        super().__init__(command, stdin=pipe, stdout=pipe, start_new_session=True)
        self._started = False

    def ask(self, call: bytes) -> bytes | WorkerDied:
        self.send(call)
        return self.receive()

    def send(self, call: bytes) -> None:
        """If the worker is gone, `receive` says so."""
        assert self.stdin
        with suppress(OSError, ValueError):  # The second is a pipe that `dismiss` has closed.
            _send(self.stdin, call)

    def receive(self) -> bytes | WorkerDied:
        """The reply to the oldest call that has had none."""
        assert self.stdout
        with suppress(OSError, ValueError):
            # Python's start-up may print, before the worker can keep its output for replies.
            self._started = self._started or any(line.endswith(_READY) for line in self.stdout)
            if reply := _receive(self.stdout):
                return reply
        if (status := self.end()) > 0 and not self._started:  # No call is to blame, and every one would fail alike.
            raise DeskproofError(f"A worker process could not start: {sys.executable} ended with status {status}.")
        return WorkerDied(ended_by(status))

    def dismiss(self) -> None:
        assert self.stdin
        with suppress(OSError):
            self.stdin.close()

    def end(self) -> int:
        self.dismiss()
        with self:
            with suppress(subprocess.TimeoutExpired):
                self.wait(_GRACE_SECONDS + 1)
            self.kill()
        return self.returncode


class ForkedWorker:
    """A copy of a worker. It is no child of ours, so only its pipe tells whether it lives."""

    def __init__(self, fork: Callable[[str], int]) -> None:
        """`fork` has the original call `fork_worker` with that folder, and gives the result."""
        with tempfile.TemporaryDirectory(prefix="deskproof-pipes-") as pipes, ExitStack() as opened:
            calls, replies = _pipes_in(pipes)
            os.mkfifo(calls)
            os.mkfifo(replies)
            # While they are open both ways, nobody waits to open one end.
            with open(calls, "r+b", buffering=0), open(replies, "r+b", buffering=0):
                self._calls = opened.enter_context(open(calls, "wb"))
                self._replies = opened.enter_context(open(replies, "rb"))
                self.pid = fork(pipes)
            opened.pop_all()

    def send(self, call: bytes) -> None:
        with suppress(OSError, ValueError):
            _send(self._calls, call)

    def receive(self) -> bytes | WorkerDied:
        with suppress(OSError, ValueError):
            if reply := _receive(self._replies):
                return reply
        return WorkerDied("it was a fork, and ended or was killed")

    def poll(self) -> int | None:
        """None while it lives. Its status is not known."""
        return 0 if self._has_ended(0) else None

    def kill(self) -> None:
        if not self._has_ended(0):
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)

    def end(self) -> None:
        with suppress(OSError):
            self._calls.close()
        self._has_ended(_GRACE_SECONDS + 1)
        self._replies.close()

    def _has_ended(self, within: int) -> bool:
        (watch := select.poll()).register(self._replies, select.POLLHUP)
        return bool(watch.poll(1000 * within))


class _Forked(BaseException):
    """Takes a copy out of the call that made it. Its arguments are the descriptors of its own pipes."""


def fork_worker(pipes: str, prepare: Callable[[], None]) -> int:
    """Within a call. Gives the copy's process id. The copy calls `prepare`, and then serves a `ForkedWorker`."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # Nobody here waits for a copy, which would stay as a zombie.
    calls, replies = _pipes_in(pipes)
    with open(calls, "rb", buffering=0) as reading, open(replies, "wb", buffering=0) as writing:
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # Our thread only awaits a call.
            if pid := os.fork():
                return pid
        try:
            prepare()
            raise _Forked(os.dup(reading.fileno()), os.dup(writing.fileno()))
        except Exception:  # noqa: BLE001  It must never answer in the original's place.
            traceback.print_exc()
            os._exit(1)


def _pipes_in(folder: str) -> tuple[str, str]:
    return os.path.join(folder, "calls"), os.path.join(folder, "replies")


def serve() -> None:
    # What a task prints must not pass for a reply, and what it starts must not take a call.
    calls, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is the caller's. SIG_IGN would pass on to an agent.
    with suppress(BrokenPipeError):
        os.write(replies, _READY)
        while True:
            try:
                _answer(open(calls, "rb", closefd=False), open(replies, "wb", closefd=False))  # noqa: SIM115
                break
            except _Forked as forked:
                os.close(calls)
                os.close(replies)
                calls, replies = forked.args
    sys.stdout.flush()
    os._exit(0)  # Qt's teardown can only add delay.


def _answer(calls: IO[bytes], replies: IO[bytes]) -> None:
    waiting: SimpleQueue[bytes | None] = SimpleQueue()

    def listen() -> None:
        while call := _receive(calls):
            waiting.put(call)
        STOPPING.set()
        waiting.put(None)
        time.sleep(_GRACE_SECONDS)
        os._exit(1)

    start_thread(listen)
    while call := waiting.get():
        _send(replies, _reply(call))


def _reply(call: bytes) -> bytes:
    try:
        function, arguments = pickle.loads(call)
        return pickle.dumps((function(*arguments), None))
    except DeskproofError as error:
        return pickle.dumps((None, error if isinstance(error, TaskError) else DeskproofError.like(error)))
    except Exception:  # noqa: BLE001  The caller raises it, with this traceback.
        return pickle.dumps((None, RuntimeError(f"A worker process met a bug:\n{traceback.format_exc()}")))


def _send(pipe: IO[bytes], message: bytes) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes | None:
    """None if the other end closed before a whole message came."""
    with suppress(EOFError, pickle.UnpicklingError):
        return bytes(pickle.load(pipe))
    return None
