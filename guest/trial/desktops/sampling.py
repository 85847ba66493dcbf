"""The system's part of the monitor where there is no X11: it reads the list of windows fifty times a second."""

import threading
from collections.abc import Collection, Sequence

from deskproof.core.errors import DeskproofError
from deskproof.core.platform import start_thread
from deskproof.guest.trial.consoles import RULE_DETAILS, rule_broken_by
from deskproof.guest.trial.desktops.back_end import BackEnd, Shown
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import Criterion, Rule, Watched, Watching

_GLANCE = 0.02


class SamplingMonitor:
    def __init__(
        self, back_end: BackEnd, log: EventLog, tasks: Collection[int], user: int | None, overlays: Sequence[str]
    ) -> None:
        """`tasks` and `user` are the ids of processes."""
        self._back_end, self._log, self._tasks, self._overlays = back_end, log, set(tasks), tuple(overlays)
        self.lost = threading.Event()
        shown, self._copies = back_end.windows(), back_end.copies()
        self._user = next((one.seen.id for one in shown if user and one.seen.pid == user), None)
        self._above = {one.seen.id for one in self._in_front(shown) or ()}
        consoles = [one for one in shown if rule_broken_by(one.seen, shown=True)]
        if tasks and any(one.active for one in consoles):
            raise DeskproofError("A terminal kept the keyboard from the task's windows", "Try a fresh copy.")
        self._earlier = {one.seen.id for one in consoles}
        """Such as the terminal in which the trial was started."""
        self._told: set[tuple[int, Rule]] = set()
        self._away = self._tasks_closed = False
        self.names: tuple[Criterion | Rule, ...] = ("terminal", "developer_tools") if back_end.present else ()
        if self._user:
            self.names += ("window_raised", "desktop_switched", "dialog_on_user_app")
            self.names += () if self._copies is None else ("clipboard_changed",)
        log.add(Watching(log.now(), self.names))
        self._ending = threading.Event()
        self._thread = start_thread(self._watch)

    def close(self) -> None:
        self._ending.set()
        self._thread.join()

    def _watch(self) -> None:
        ending = not self.names
        while not ending:
            ending = self._ending.wait(_GLANCE)
            self._inspect(shown := self._back_end.windows())
            if self._user:
                self._follow_user(shown)
        self._log.add(Watched(self._log.now(), self.names))

    def _inspect(self, shown: Sequence[Shown]) -> None:
        # Once a task's window has gone, the system may give the keyboard to an earlier terminal unasked.
        self._tasks_closed |= not self._tasks <= {one.seen.pid for one in shown}
        for seen, _, active in shown:
            excused = seen.id in self._earlier and (self._tasks_closed or not active)
            if not excused and (rule := rule_broken_by(seen, shown=True)) and (seen.id, rule) not in self._told:
                self._told.add((seen.id, rule))
                self._log.fire(rule, RULE_DETAILS[rule], seen.record())

    def _follow_user(self, shown: Sequence[Shown]) -> None:
        if (copies := self._back_end.copies()) != self._copies:
            self._copies = copies
            self._log.fire("clipboard_changed", "The clipboard was replaced.")
        was_away, in_front = self._away, self._in_front(shown)
        self._away = in_front is None
        if in_front is None:
            if not was_away:
                self._log.fire("desktop_switched", "The user's window was no longer on the workspace that showed.")
            return
        before, self._above = self._above, {one.seen.id for one in in_front}
        for seen, box, _ in (one for one in in_front if one.seen.id not in before):
            exempt = seen.is_named(self._overlays)
            self._log.fire("window_raised", "A window came in front of the user's.", seen.record(), exempt=exempt)
            if seen.owner == self._user or (seen.dialog and box.overlaps(shown[len(in_front)].box)):
                self._log.fire("dialog_on_user_app", "A dialog lay on the user's window.", seen.record(), exempt=exempt)

    def _in_front(self, shown: Sequence[Shown]) -> Sequence[Shown] | None:
        """Of the user's window. None if that does not show."""
        return next((shown[:place] for place, one in enumerate(shown) if one.seen.id == self._user), None)
