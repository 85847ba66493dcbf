"""Both ends of a process that `launch` starts. It is told a name and a folder, and answers `ready WINDOW PID`."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress

from deskproof.core.errors import GUEST_COMMAND, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.platform import APART, child_command, time_limit

READY_SECONDS = time_limit(120)
APP_PROCESS = "deskproof.guest.launcher.app_process"
SUPERVISOR = "deskproof.guest.programs.supervisor"


class Child(subprocess.Popen[bytes]):
    def __init__(self, module: str, env: Mapping[str, str]) -> None:
        self.name, self._supervises, pipe = "", module == SUPERVISOR, subprocess.PIPE
        try:
            super().__init__(
                child_command(module),
                stdin=pipe,
                stdout=pipe,
                stderr=subprocess.STDOUT,
                env=env,
                **APART,
            )
        except OSError as error:
            raise DeskproofError(f"An app's process cannot be started: {error}.") from None

    def assign(self, name: str, guest: str) -> None:
        """The folder is not on its command line, which a confined program may be able to read."""
        assert self.stdin
        self.name = name
        with suppress(BrokenPipeError), self.stdin:  # If it has ended, its output says why.
            self.stdin.write(os.fsencode(f"{self.name}\0{os.path.abspath(guest)}"))

    def await_window(self) -> tuple[int, int]:
        """Gives the id of the process that shows the window, and that of the window."""
        assert self.stdout
        said, deadline = b"", threading.Timer(READY_SECONDS, self.kill)
        if not self._supervises:  # A supervisor keeps its own.
            deadline.start()
        try:
            for line in self.stdout:
                if line.startswith(b"ready "):
                    window, pid = map(int, line.split()[1:])
                    return pid or self.pid, window
                said += line
        finally:
            deadline.cancel()
            self.stdout.close()
        cause = said.decode(errors="replace").strip()[-2000:] or f"It was ended, or took more than {READY_SECONDS} s."
        fix = f"`{GUEST_COMMAND} doctor` checks this machine."
        raise DeskproofError(f"{self.name} did not open its window. {cause}\n", fix)

    def end(self) -> None:
        """A supervisor is asked and never killed, since it must end its program first."""
        with self:
            self.terminate() if self._supervises else self.kill()


_early: list[Child] = []


def start_early() -> None:
    """For an executable that is to `launch`: the first app loads Qt on another core while this loads its commands.

    If nobody takes that process, it ends when this one does.
    """
    with suppress(DeskproofError):  # `launch` tries again, and says why.
        _early.append(Child(APP_PROCESS, os.environ))


def first_app() -> Child:
    return _early.pop() if _early else Child(APP_PROCESS, os.environ)


def assignment() -> tuple[str, Folder]:
    """In the child. It ends here if the launcher is gone."""
    name, _, guest = os.fsdecode(sys.stdin.buffer.read()).partition("\0")
    return (name, Folder(guest)) if guest else sys.exit(0)


def announce_window(window: int, log: int | None = None, pid: int = 0) -> None:
    """In the child, whose later output goes to `log`. Raises BrokenPipeError if the launcher is gone."""
    log = os.open(os.devnull, os.O_WRONLY) if log is None else log
    os.dup2(log, 2)
    os.write(1, b"\nready %d %d\n" % (window, pid))
    os.dup2(log, 1)
