"""Watches an X display for the length of a trial, and types for the user. It follows events, and never samples."""

import os
import select
import threading
import time
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

from Xlib import X, error

from deskproof.core.errors import DeskproofError
from deskproof.core.platform import start_thread, time_limit
from deskproof.guest.trial.consoles import RULE_DETAILS, rule_broken_by
from deskproof.guest.trial.disturbances import Disturbances
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import Criterion, Rule, Watched, Watching
from deskproof.guest.trial.stacking import Stacking
from deskproof.guest.trial.user import BETWEEN_KEYS, UNSEATED
from deskproof.guest.trial.windows import Seen, Windows
from deskproof.guest.x11.client import XClient

_END_SECONDS = time_limit(30)
_STRUCTURE = (
    X.CreateNotify,
    X.DestroyNotify,
    X.MapNotify,
    X.UnmapNotify,
    X.ReparentNotify,
    X.ConfigureNotify,
    X.CirculateNotify,
)


class Monitor:
    def __init__(
        self, xclient: XClient, log: EventLog, tasks: Collection[int], user: int | None, overlays: Sequence[str]
    ) -> None:
        """`xclient` is the monitor's alone. `tasks` are the task's windows, and `user` is the user's, if any."""
        self._xclient, self._log, self._tasks = xclient, log, set(tasks)
        self.lost = threading.Event()
        """Set when the display is gone."""
        self._windows = Windows(xclient.display)
        self._told: set[tuple[int, Rule]] = set()
        self._shown: set[int] = set()
        self._tasks_closed = False
        """Once a task's window has gone, the manager may give the keyboard to an earlier terminal unasked."""
        xclient.display.grab_server()
        try:
            xclient.root.change_attributes(event_mask=X.SubstructureNotifyMask | X.PropertyChangeMask)
            xclient.display.sync()
            while xclient.display.pending_events():
                xclient.display.next_event()
            self._stacking = Stacking(xclient.root)
            self._earlier = self._consoles_already_open()
            self._user = user and Disturbances(xclient, self._windows, self._stacking, log, user, overlays)
            if self._user and not self._user.in_front():
                raise DeskproofError(UNSEATED)
        finally:
            with suppress(error.ConnectionClosedError):  # The grab has ended with the connection.
                xclient.display.ungrab_server()
                xclient.display.sync()
        self.names: tuple[Criterion | Rule, ...] = ("terminal", "developer_tools")
        self.names += self._user.measured if self._user else ()
        log.add(Watching(log.now(), self.names))
        self._ending, self._end = os.pipe()
        self._thread = start_thread(self._watch)

    def close(self) -> None:
        """Unless this finds the monitor well, nothing that it watched counts as measured."""
        os.close(self._end)
        self._thread.join(_END_SECONDS)

    def _consoles_already_open(self) -> set[int]:
        """Such as the terminal in which the trial was started."""
        managed = [window.id for window in self._xclient.windows()]
        for window in managed:
            self._windows.frame(window)
        self._shown.update(managed)
        return {window for window in managed if rule_broken_by(self._windows.meet(window), shown=True)}

    def _watch(self) -> None:
        try:
            due, ending = time.monotonic(), False
            while not ending:
                if time.monotonic() >= due:
                    due = time.monotonic() + BETWEEN_KEYS
                    self._keystroke()
                self._drain()
                waited = max(due - time.monotonic(), 0)
                ending = self._ending in select.select([self._xclient.display, self._ending], [], [], waited)[0]
            self._keystroke()  # Even the shortest trial shows that typing still arrives.
            self._xclient.display.sync()
            self._drain()
            self._log.add(Watched(self._log.now(), self.names))
        except (error.ConnectionClosedError, OSError):
            self.lost.set()
        finally:
            os.close(self._ending)

    def _keystroke(self) -> None:
        if self._user:
            self._drain()
            self._user.strike()
            self._drain()
            self._user.take_stock()

    def _drain(self) -> None:
        while self._xclient.display.pending_events():
            event = self._xclient.display.next_event()
            if event.type in _STRUCTURE and not event.send_event:
                self._structure_changed(event)
            elif event.type == X.PropertyNotify:
                self._property_changed(event)
            if self._user:
                self._user.follow(event)

    def _structure_changed(self, event: Any) -> None:
        window = event.window.id
        self._stacking.follow(event)
        if event.type == X.CreateNotify:
            self._earlier.discard(window)
            self._shown.discard(window)
            self._inspect(self._windows.meet(window))
        elif event.type == X.ReparentNotify:
            self._windows.framed(window, event.parent.id)
            self._windows.frame(window)
        elif event.type == X.MapNotify and window not in self._earlier:
            self._shown.add(window)
            self._inspect(self._windows.look(window))
        elif event.type == X.UnmapNotify:
            self._tasks_closed = self._tasks_closed or window in self._tasks
        if self._user:
            self._user.restacked()

    def _property_changed(self, event: Any) -> None:
        if event.window.id != self._xclient.root.id:
            if event.atom in self._windows.naming and event.window.id not in self._earlier:
                self._inspect(self._windows.look(event.window.id))
        elif self._earlier and not self._tasks_closed and (active := self._xclient.active()) in self._earlier:
            self._inspect(self._windows.look(active))

    def _inspect(self, seen: Seen) -> None:
        rule = rule_broken_by(seen, shown=seen.id in self._shown)
        if rule and (seen.pid or seen.id, rule) not in self._told:
            self._told.add((seen.pid or seen.id, rule))
            self._log.fire(rule, RULE_DETAILS[rule], seen.record())
