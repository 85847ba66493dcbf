"""The caller's end of the worker that shows an environment's windows offscreen, one run after another.

Qt has one pointer, keyboard focus, clipboard, palette and stack of pop-ups in a process. So each environment has
a process of its own, and nothing of one can reach another. It is started when it is first needed.

`open`, `perform` and `begin_stop` do not wait for the worker. The next call that does raises their errors.
"""

import mmap
import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from deskproof.core.actions import Action
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.layout import USUAL_SCREEN, Size
from deskproof.core.whole import writing
from deskproof.episodes.observation import WHOLE, Observation, Parts
from deskproof.guest.needs import require_qt
from deskproof.parallel.worker import ForkedWorker, Worker, WorkerDied, decode_result, encode_call

_Call = tuple[str, *tuple[object, ...]]
"""A method of the worker's end, and its arguments."""


class OffscreenDesktop:
    def __init__(self, screen: Size = USUAL_SCREEN) -> None:
        self.screen = screen
        self._worker: Worker | ForkedWorker | None = None
        self._unsent: list[_Call] = []
        self._unanswered = 0
        self._held = ExitStack()

    def open(self, guest: Folder) -> None:
        if self._worker is not None and self._worker.poll() is not None:  # Between two episodes, so nothing was lost.
            self.close()
        self._tell("open", os.path.abspath(guest.root))

    def perform(self, action: Action) -> None:
        self._unsent.append(("perform", action))  # With the next call, since each reply wakes a process.

    def see(self, parts: Parts = WHOLE) -> Observation:
        tree = self._ask("see", *parts)
        return Observation(bytearray(self._picture if parts.screenshot else b""), self.screen, tree)

    def open_fork(self, original: "OffscreenDesktop", guest: Folder) -> None:
        """Goes on from where the original is, in `guest`, which is a copy of the folder that it has open."""

        def fork(pipes: str) -> int:
            if isinstance(pid := original._ask("fork", pipes, picture, os.path.abspath(guest.root)), OSError):
                raise pid
            return int(pid)

        self.close()
        try:
            picture = self._share_picture(original._picture)
            self._hold(ForkedWorker(fork))
        except BaseException:
            self.close()
            raise
        self._ask("ready")  # Until then, it also holds the original's locks.

    def deaths(self) -> list[str]:
        return []  # The apps end only with their worker, and then nothing can be asked.

    def begin_stop(self) -> None:
        if self._worker is not None:
            self._tell("stop")

    def stop(self) -> None:
        """Ends the apps and seals the journals. The worker stays for the next run."""
        if self._worker is not None:
            self._ask("stop")

    def demonstrate(self, run: str, mistake: str | None = None) -> tuple[Action, ...]:
        """Plays the solution of a run that is at its start, or a mistake, and gives the actions that it took."""
        return tuple(self._ask("demonstrate", os.path.abspath(run), mistake))

    def close(self) -> None:
        self._worker, self._unsent, self._unanswered = None, [], 0
        self._held.close()

    def _tell(self, method: str, *arguments: object) -> Worker | ForkedWorker:
        with self._or_closed():
            calls, self._unsent = (*self._unsent, (method, *arguments)), []
            (worker := self._worker or self._start()).send(encode_call(_in_worker, *calls))
            self._unanswered += 1
        return worker

    def _ask(self, method: str, *arguments: object) -> Any:
        with self._or_closed():
            worker = self._tell(method, *arguments)
            while self._unanswered:
                if isinstance(reply := worker.receive(), WorkerDied):
                    fix = "A reset starts another; `deskproof doctor` checks this machine."
                    raise DeskproofError(f"The process that shows the windows is gone: {reply.how}", fix)
                self._unanswered -= 1
                result = decode_result(reply)
        return result

    @contextmanager
    def _or_closed(self) -> Iterator[None]:
        try:
            yield
        except BaseException:  # After Ctrl+C too: the reply that is still to come would be taken for the next one.
            self.close()
            raise

    def _start(self) -> Worker:
        picture = self._share_picture(bytes(3 * self.screen.width * self.screen.height))
        self._hold(worker := Worker())
        self._ask("begin", picture, self.screen)
        return worker

    def _share_picture(self, pixels: bytes | mmap.mmap) -> str:
        number, path = tempfile.mkstemp(prefix="deskproof-screen-")
        self._held.callback(Path(path).unlink, missing_ok=True)
        with writing(path), open(number, "r+b") as file:
            file.write(pixels)  # On a full disk, a sparse file would fail later, and with SIGBUS.
            file.flush()
            self._picture = self._held.enter_context(mmap.mmap(number, len(pixels)))
        return path

    def _hold(self, worker: Worker | ForkedWorker) -> None:
        self._worker = worker
        self._held.callback(worker.end)
        self._held.callback(worker.kill)  # The apps hold nothing back from their journals.


def _in_worker(*calls: _Call) -> object:
    """Gives the result of the last. The import is here, so that the caller loads no Qt."""
    try:
        from deskproof.episodes.offscreen_backend import WORKER_END
    except ImportError:
        require_qt()
        raise
    return [getattr(WORKER_END, method)(*arguments) for method, *arguments in calls][-1]
