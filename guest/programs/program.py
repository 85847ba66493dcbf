"""What the supervisor needs to know of one outside program."""

import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import TypeVar

from Xlib.error import ConnectionClosedError

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.platform import time_limit
from deskproof.guest.descendants import descendants
from deskproof.guest.programs.confinement.access import Access
from deskproof.guest.programs.idle import await_idle
from deskproof.guest.programs.installed import Installation
from deskproof.guest.x11.client import NoAnswer, Window, XClient

T = TypeVar("T")
_START_SECONDS = time_limit(100)
_BUSY_SECONDS = time_limit(40)


class Program(ABC):
    INSTALLATION: Installation
    process: "subprocess.Popen[bytes]"
    """Set once it is started. It may be a wrapper around the program."""
    pid = 0
    """Of the process that shows the main window, once there is one."""
    CLOSED_WITH = (0, 1)
    """The exit statuses that can be brought about from the screen. Any other is a death."""
    HEARS_RELEASES = True
    """Whether all of its text fields tell GTK's input method when a key is let go."""

    def __init__(
        self, executable: str, guest: Folder, document: str, scratch: str, xclient: XClient, now: float
    ) -> None:
        self.executable, self.guest, self.document, self.xclient = executable, guest, document, xclient
        self.now = now
        """The Unix time that the program's clock starts at."""
        self.home, self.temporary, self.fixed = (os.path.join(scratch, name) for name in ("home", "tmp", "etc"))
        """Empty folders: its HOME, its TMPDIR, and one that it can only read. They are deleted at the end."""
        for folder in (self.home, self.temporary, self.fixed):
            os.mkdir(folder, 0o700)
        self.env: dict[str, str] = {}
        """What `prepare` adds to its environment."""
        self.services = ExitStack()
        """What `prepare` starts beside it. That is closed once all of its processes have ended."""
        self.access = Access(writable=[self.home, self.temporary])
        self.access.readable.append(self.fixed)

    @classmethod
    def extras(cls, executable: str) -> Iterable[tuple[str, bool, str]]:
        """Each further system package that it needs, whether that is there, and the advice if it is not."""
        return ()

    @abstractmethod
    def prepare(self) -> list[str]:
        """Writes its private settings, and gives its command line."""

    @abstractmethod
    def await_input(self) -> int:
        """Gives its main window, once there is proof that it takes input. That must leave the document unedited."""

    def close(self) -> None:
        """Asks it to end, without saving what the agent did not save. Whatever is left after a while is killed."""
        self.send(signal.SIGTERM)

    @abstractmethod
    def tidy(self) -> None:
        """Removes any lock that would block a launch. It runs before the start, and once all has ended."""

    def share(self, folder: str, place: str) -> str:
        """Lets the program use a folder of the guest. Gives its path for the program, which is `place` within HOME."""
        path = os.path.join(self.home, place)
        os.makedirs(os.path.dirname(path), exist_ok=True)
        self.access.shared[path] = os.path.abspath(self.guest.below(folder).root)
        return path

    def share_document(self) -> str:
        """With the rest of its folder, since a program saves by writing a new file and renaming it."""
        folder, _, name = self.document.rpartition("/")
        with suppress(OSError):  # A program may show when it was last changed.
            os.utime(self.guest.path(self.document), (self.now, self.now), follow_symlinks=False)
        return os.path.join(self.share(folder, "Documents"), name)

    def windows(self) -> list[Window]:
        windows = self.xclient.windows()
        ours = descendants() if windows else set()
        return [window for window in windows if window.pid in ours]

    def take_keyboard(self, window: int) -> None:
        """Returns when the window has it, and is painted."""

        def has_it() -> bool:
            if self.xclient.active() != window:
                self.xclient.activate(window)
                self.xclient.await_manager()
            return self.xclient.active() == window

        self.until(has_it, "take the keyboard")
        self.finish_input()

    def finish_input(self) -> None:
        """Waits until it has done what the input so far asks for. It may have closed, or hang."""
        if self.pid:
            deadline = time.monotonic() + _BUSY_SECONDS
            with suppress(ConnectionClosedError, OSError):
                with suppress(NoAnswer):
                    for window in self.windows()[:1]:
                        self.xclient.await_app(window.id, _BUSY_SECONDS)
                with suppress(NoAnswer):
                    await_idle(self.xclient.await_manager, deadline - time.monotonic())

    def send(self, number: int) -> None:
        """To the program itself: bubblewrap passes no signal on, and takes the program with it when it ends."""
        with suppress(ProcessLookupError):
            os.kill(self.pid if self.pid in descendants() else self.process.pid, number)

    def until(self, look: Callable[[], T | None], what: str) -> T:
        """Looks until there is something to see. `what` completes "it did not …"."""
        deadline = time.monotonic() + _START_SECONDS
        while not (found := look()):
            if self.process.poll() is not None:
                raise DeskproofError(f"It ended with status {self.process.returncode}, and did not {what}.")
            if time.monotonic() > deadline:
                raise DeskproofError(f"It did not {what} within {_START_SECONDS} s.")
            time.sleep(0.02)
        return found
