"""The part of the monitor that is the same on every system: it logs what the user's own window tells through Qt."""

import threading
from collections.abc import Callable, Collection
from contextlib import suppress

from deskproof.core.errors import DeskproofError
from deskproof.core.platform import start_thread, time_limit, wait_for
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.qt_process import QtProcess
from deskproof.guest.trial.records import Criterion, Watched, Watching, Window
from deskproof.guest.trial.user import BETWEEN_KEYS, UNSEATED

THROUGH_QT: tuple[Criterion, ...] = (
    "focus_lost",
    "typing_lost",
    "pointer_moved",
    "clipboard_changed",
    "app_deactivated",
)
_ARRIVAL_SECONDS = time_limit(3)


class UserMonitor:
    def __init__(
        self,
        user: QtProcess,
        log: EventLog,
        names: Collection[Criterion],
        strike: Callable[[], object],
        in_front: Callable[[], Window | None],
    ) -> None:
        """It logs only `names`. `strike` presses the user's key, and `in_front` says who has the keyboard."""
        self._user, self._log, self._strike, self._in_front = user, log, strike, in_front
        self._names = tuple(names)
        self._has_focus = True
        user.on_fired = self._fire
        if not user.ask("begin"):
            raise DeskproofError(UNSEATED)
        self._typed: int = user.ask("typed")
        log.add(Watching(log.now(), self._names))
        self._ending = threading.Event()
        self._thread = start_thread(self._watch)

    def close(self) -> None:
        """Unless this finds the window well, nothing that it watched counts as measured."""
        self._ending.set()
        self._thread.join()

    def _watch(self) -> None:
        with suppress(DeskproofError):
            while not self._ending.wait(BETWEEN_KEYS):
                self._keystroke()
            self._keystroke()  # Even the shortest trial shows that typing still arrives.
            if self._user.ask("finish"):
                self._log.add(Watched(self._log.now(), self._names))

    def _keystroke(self) -> None:
        if "typing_lost" not in self._names:
            return
        self._strike()
        due = self._typed + 1
        wait_for(lambda: self._user.ask("typed") >= due, _ARRIVAL_SECONDS if self._has_focus else 0.2, 0.01)
        self._typed = self._user.ask("typed")
        if self._typed < due:
            self._fire("typing_lost", "A keystroke of the user's did not arrive.")
        elif self._typed > due:
            self._fire("typing_lost", "A key that was not the user's went into the user's text.")

    def _fire(self, name: Criterion, detail: str) -> None:
        self._has_focus &= name != "focus_lost"
        if name in self._names:
            known = name not in ("pointer_moved", "clipboard_changed")
            self._log.fire(name, detail, self._in_front() if known else None)
