"""What the supervisor needs to know of one outside program. Its module here has a subclass called `Program`."""

import signal
import subprocess
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import TypeVar

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.launcher.platform import patient
from deskproof.apps.programs.hand import Hand

T = TypeVar("T")
_START_SECONDS = patient(100)


class Outside(ABC):
    process: "subprocess.Popen[bytes]"
    """Set once it is started."""
    CLOSED_WITH: tuple[int, ...] = (0, 1)
    """The exit statuses that can be brought about from the screen, negative for a signal. Any other is a death."""

    def __init__(self, executable: str, guest: Folder, document: str, home: str, hand: Hand) -> None:
        self.executable, self.guest, self.document, self.hand = executable, guest, document, hand
        self.home = home
        """An empty folder that is its HOME, with every XDG folder inside. It is deleted at the end."""
        self.env: dict[str, str] = {}
        """What `prepare` adds to its environment."""

    @abstractmethod
    def prepare(self) -> list[str]:
        """Writes its private settings, and gives its command line."""

    @abstractmethod
    def await_input(self) -> int:
        """Gives its main window, once there is proof that it takes input. That must leave the document unedited."""

    def close(self) -> None:
        """Asks it to end, without saving what the agent did not save. Whatever is left after a while is killed."""
        self.process.send_signal(signal.SIGTERM)

    @abstractmethod
    def tidy(self) -> None:
        """Removes any lock that would block a launch. It runs before the start, and once all has ended."""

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
