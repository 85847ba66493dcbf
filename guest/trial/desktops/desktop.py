"""What the recorder and the self-test ask of a desktop."""

import threading
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager
from typing import Literal, NamedTuple, Protocol

from deskproof.core.folder import Folder
from deskproof.core.layout import Size
from deskproof.guest.launcher.launch import Launched
from deskproof.guest.trial.action_recorder import Footage
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.gestures import Clocking
from deskproof.guest.trial.qt_process import QtProcess
from deskproof.guest.trial.records import Criterion, Rule, Window
from deskproof.guest.trial.user_monitor import THROUGH_QT, UserMonitor

Provocation = Literal["console", "popup", "dialog", "copy", "pointer", "activation", "workspace"]
CONSOLE_TITLE = "Python Console"
"""It makes a window count as a script console."""


class SystemMonitor(Protocol):
    """The part of the monitor that is the system's own."""

    names: tuple[Criterion | Rule, ...]
    lost: threading.Event

    def close(self) -> None: ...


class Recording(Protocol):
    def keep_screen(self) -> None: ...

    def footage(self, clocking: Clocking, end: int) -> Footage: ...


class Watch(NamedTuple):
    names: tuple[Criterion | Rule, ...]
    lost: threading.Event
    """Set when the display is gone."""


class TrialDesktop(ABC):
    can_strike = False

    def __init__(self, user: QtProcess | None) -> None:
        self.user = user
        self.notes: tuple[str, ...] = ()
        """For the record."""

    @contextmanager
    def watching(self, log: EventLog, tasks: Sequence[Launched], overlays: Sequence[str]) -> Iterator[Watch]:
        """The user's window answers for each criterion that the system's own monitor does not see better."""
        with ExitStack() as held:
            own = held.enter_context(closing(self._monitor(log, tasks, overlays)))
            left = [name for name in THROUGH_QT if name not in own.names and (self.can_strike or name != "typing_lost")]
            if not (self.user and left):
                yield Watch(own.names, own.lost)
                return
            held.enter_context(closing(UserMonitor(self.user, log, left, self._strike, self._in_front)))
            yield Watch((*own.names, *left), own.lost)

    @abstractmethod
    def screen(self) -> Size: ...

    @abstractmethod
    def settle(self, tasks: Sequence[Launched]) -> None:
        """Lets the apps deal with the input that was sent to them, where the system can tell."""

    @abstractmethod
    def seat(self, tasks: Sequence[Launched]) -> None:
        """The user's window, if any, comes to lie on a corner of the task's, with the keyboard and the pointer."""

    @abstractmethod
    def provoked(self, how: Provocation) -> AbstractContextManager[bool]:
        """Disturbs the user as another program would, until the block ends. Gives False if that cannot be done."""

    @abstractmethod
    def recording(self, guest: Folder, log: EventLog, tasks: Sequence[Launched]) -> AbstractContextManager[Recording]:
        """Its footage can be had once the block has ended."""

    def had_input(self, since: float) -> bool:
        """Whether a key or the pointer is known to have been used since that reading of `time.monotonic`."""
        return False

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _monitor(self, log: EventLog, tasks: Sequence[Launched], overlays: Sequence[str]) -> SystemMonitor: ...

    def _strike(self) -> None:
        """Presses the user's key, if it `can_strike`."""
        return

    def _in_front(self) -> Window | None:
        """The window that has the keyboard, unless that is the user's or unknown."""
        return None
