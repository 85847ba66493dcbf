"""The caller's end of a worker, which is started when it is first needed and then serves one run after another."""

import mmap
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack, suppress

from msgspec import json

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.whole import writing
from deskproof.apps.launcher.deaths import ended_by
from deskproof.episodes.actions import Action
from deskproof.episodes.stage import PICTURE_BYTES, Sight
from deskproof.episodes.worker import Answer, Order


class OffscreenStage:
    def __init__(self) -> None:
        self._worker: _Worker | None = None

    def open(self, guest: Folder) -> None:
        if self._worker is not None and self._worker.has_ended():  # Between two episodes, so nothing was lost.
            self.close()
        self._ask(Order("open", os.fsencode(os.path.abspath(guest.root))))

    def act(self, action: Action) -> None:
        self._ask(Order("act", action=action))

    def see(self) -> Sight:
        tree = self._ask(Order("see")).tree
        assert self._worker
        return Sight(bytearray(self._worker.picture), tree)

    def deaths(self) -> list[str]:
        return []  # The apps end only with their worker, and then nothing can be asked.

    def stop(self) -> None:
        if self._worker is not None:
            self._ask(Order("stop"))

    def demonstrate(self, run: str) -> tuple[Action, ...]:
        """Plays the solution of a run that is at its start, and gives the actions that it took."""
        return self._ask(Order("demonstrate", os.fsencode(os.path.abspath(run)))).actions

    def close(self) -> None:
        if (worker := self._worker) is not None:
            self._worker = None
            worker.end()

    def _ask(self, order: Order) -> Answer:
        self._worker = self._worker or _Worker()
        try:
            return self._worker.ask(order)
        except BaseException:  # After Ctrl+C too: the answer that is still to come would be taken for the next one.
            self.close()
            raise


class _Worker:
    def __init__(self) -> None:
        with ExitStack() as held:
            number, path = tempfile.mkstemp(prefix="deskproof-screen-")
            held.callback(_remove, path)
            with writing(path), open(number, "r+b") as file:
                file.write(bytes(PICTURE_BYTES))  # On a full disk, a sparse file would fail later, and with SIGBUS.
                file.flush()
                self.picture = held.enter_context(mmap.mmap(number, PICTURE_BYTES))
            command = [sys.executable, "-P", "-m", "deskproof.episodes.worker", path]
            pipe = subprocess.PIPE
            # In a session of its own, Ctrl+C does not reach it.
            self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, start_new_session=True)
            self._held = held.pop_all()

    def has_ended(self) -> bool:
        return self._process.poll() is not None

    def ask(self, order: Order) -> Answer:
        orders, answers = self._process.stdin, self._process.stdout
        assert orders
        assert answers
        with suppress(BrokenPipeError):
            orders.write(json.encode(order) + b"\n")
            orders.flush()
        if not (line := answers.readline()).endswith(b"\n"):
            raise DeskproofError(
                f"The process that shows the windows is gone: {ended_by(self._process.wait())}. "
                "A reset starts another; `deskproof doctor` checks this machine."
            )
        answer = json.decode(line, type=Answer)
        if answer.bug is not None:
            raise RuntimeError(f"The process that shows the windows met a bug:\n{answer.bug}")
        if answer.error is not None:
            raise DeskproofError(answer.error)
        return answer

    def end(self) -> None:
        with self._held, suppress(BrokenPipeError), self._process:
            self._process.kill()  # The apps hold nothing back from their journals.


def _remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.remove(path)
