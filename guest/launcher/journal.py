"""The launcher's own journal, held under its lock for the length of one `launch`, `advance` or `stop`."""

import os
from collections.abc import Iterable
from contextlib import nullcontext, suppress
from typing import Self

from deskproof.apps.kit.store import play_out
from deskproof.core import guest_folder as files
from deskproof.core.chain import RECOPY, Chain
from deskproof.core.clock import Clock
from deskproof.core.documents import digests, hold_to_stop
from deskproof.core.errors import GUEST_COMMAND, Damaged, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import LAUNCHER, TIMEKEEPER, Lock, app_lock, is_held, last_owner
from deskproof.core.patch import plain
from deskproof.core.pickups import Pickups
from deskproof.core.records import Died, Digests, Ready, Stopped, Tip
from deskproof.core.turns import append, launcher_journal, turn
from deskproof.guest.launcher.deaths import unrecorded_deaths


def running(guest: Folder, apps: Iterable[str]) -> list[str]:
    return [app for app in apps if is_held(guest, app_lock(app))]


class LauncherJournal:
    def __init__(self, guest: Folder) -> None:
        self._guest = guest
        self._plan = files.read_plan(guest)
        self.apps, self.documents = self._plan.value.apps, self._plan.value.documents
        self.journaled, self.timing = self._plan.value.journaled, self._plan.value.timing
        self._opened: dict[str, Digests] = {}
        self._died: list[Died] = []
        self._resumed = False
        self._clock = Clock(guest)
        self._lock = Lock(guest, LAUNCHER, "Another `launch` or `stop` is at work on this run. Wait for it.")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def prepare(self) -> None:
        """Refuses to build on damaged journals, and sets the clock if nothing of the run is running."""
        own = self._own()
        journals = [self._journal(app) for app in self.journaled]
        for app, journal in zip(self.journaled, journals, strict=True):
            files.hold_to_stops(app, journal, own, resuming=True)
            self._refuse_loss(app, journal)
        busy, self._died = running(self._guest, self.apps), unrecorded_deaths(self._guest, self.apps, own)
        self._opened = {app: self._to_open(app, own) for app in self.documents if app not in busy}
        self._set_clock([own, *journals], under_way=bool(busy) or self.keeps_time())

    def keeps_time(self) -> bool:
        """Whether the timekeeper runs. While it does, so does the clock, though every app be closed."""
        return self.timing is not None and is_held(self._guest, TIMEKEEPER)

    def go_on(self) -> None:
        """Makes sure of a paused clock's reading, in a run that is under way."""
        own = self._own()
        if not own.entries or own.entries[-1].action == "stopped":
            cause = "This run is stopped" if own.entries else "This run has not begun"
            raise DeskproofError(cause, f"`{GUEST_COMMAND} launch` it.")
        self._set_clock([own, *map(self._journal, self.journaled)], under_way=bool(running(self._guest, self.apps)))

    def arm(
        self, started: Iterable[str], *, stand_ins: bool = False, injected: bool = False, held: bool = False
    ) -> None:
        """`injected` gives a real-time run a clock that moves as a paused one does. With `held`, the clock of a run
        that is not timed stands too, and the caller moves it.
        """
        ready = [self._ready(app, stand_in=stand_ins and app in self.documents) for app in started]
        injected = injected and self.timing is not None and self.timing.clock == "realtime"
        armed = {name: True for name, holds in (("injected", injected), ("resumed", self._resumed)) if holds}
        entries = [*(("died", plain(one)) for one in self._died), *(("ready", plain(one)) for one in ready)]
        with turn(self._guest) if self.timing else nullcontext():
            append(self._guest, self._plan.digest, self._clock.now(), [*entries, ("armed", armed)])
            if self.timing and (injected or self.timing.clock == "paused"):
                self._clock.hold(self._clock.now(), self.timing.step)
            elif not held:
                self._clock.arm(self._plan.value.pace)

    def seal(self, was_running: bool, left_open: Iterable[str] = (), at: int | None = None) -> None:
        """Records where each journal ends. A stopped run is never sealed again: that would bless later edits.

        `at` is when the agent's time ended, if closing the programs took a while.
        """
        own = self._own()
        if not own.entries or own.entries[-1].action == "stopped":
            return
        ended = list(left_open)
        died = unrecorded_deaths(self._guest, (app for app in self.apps if app not in ended), own)
        ended += [one.app for one in died]
        tips: dict[str, Tip] = {}
        problems: dict[str, str] = {}
        # With nothing running, the clock's file may come from another boot or another machine.
        now = (self._clock.now() if at is None else at) if was_running else 0
        if self.timing:
            now = self._play_out(own, now)
        for app in self.journaled:
            try:
                journal = self._journal(app)
            except Damaged as error:
                problems[app] = str(error)
                continue
            if (owner := last_owner(self._guest, app_lock(app))).failed:
                problems[app] = owner.fault or "The app could not write to it."
            elif not journal.entries:
                problems[app] = "It was missing or empty."
            else:
                last = journal.entries[-1]
                tips[app], now = Tip(last.seq, last.hash), max(now, last.t)
        documents = {app: digests(self._guest, app, name) for app, name in self.documents.items()}
        stopped = Stopped(tips, problems, documents, tuple(app for app in ended if app in documents))
        entries = [*(("died", plain(one)) for one in died), ("stopped", plain(stopped))]
        append(self._guest, self._plan.digest, now, entries)
        with suppress(Damaged):
            self._clock.hold(now)

    def _ready(self, app: str, *, stand_in: bool) -> Ready:
        confinement = None if stand_in else last_owner(self._guest, app_lock(app)).confinement
        return Ready(app, self._opened.get(app, {}), stand_in, confinement)

    def _set_clock(self, chains: list[Chain], *, under_way: bool) -> None:
        """`chains` starts with the launcher's own."""
        clock = self.timing.clock if self.timing else None
        if not under_way:
            self._clock.hold(self._reached(chains))
            self._resumed = clock == "realtime" and bool(chains[0].entries)
        elif self.timing and clock == "paused" and not self._clock.step:  # Its file was lost.
            self._clock.hold(self._reached(chains), self.timing.step)
        elif clock == "realtime" and not self._clock.runs:
            # To go on from the last entry would give the agent back the time since then.
            raise DeskproofError(
                "This run is under way, but the file of its clock was lost", f"`{GUEST_COMMAND} stop` it."
            )

    def _reached(self, chains: Iterable[Chain]) -> int:
        """The greatest time recorded. Under a paused clock, an action's step belongs to it."""
        step = self.timing.step if self.timing and self.timing.clock == "paused" else 0
        return max((one.t + step * (one.actor == "input") for chain in chains for one in chain.entries), default=0)

    def _play_out(self, own: Chain, now: int) -> int:
        """Applies what fell due while an app was closed, or just as it was ended. Gives the run's last reading."""
        whole = {}
        for app in self.journaled:
            with suppress(Damaged):
                whole[app] = self._journal(app)
        now = max(now, self._reached([own, *whole.values()]))
        for app, journal in whole.items():
            if journal.entries and not last_owner(self._guest, app_lock(app)).failed:
                with suppress(DeskproofError):  # `check` names the event that is missing.
                    play_out(self._guest, app, now)
        assert self.timing is not None
        with suppress(DeskproofError):
            pickups = Pickups(self._guest, self._plan)
            if self.timing.clock == "paused" or self._clock.step:
                pickups.pass_over(now, now)
            else:
                pickups.take(now, max(now, self._clock.now()))
        return now

    def _to_open(self, app: str, own: Chain) -> Digests:
        """Opening a document that was edited after `stop` would pass those edits off as made in the window."""
        name = self.documents[app]
        if not os.path.exists(self._guest.path(name)):
            raise Damaged(f"missing, so {app} has nothing to open", "Set up a new run.", file=self._guest.label(name))
        hold_to_stop(self._guest, app, name, own)
        return digests(self._guest, app, name)

    def _refuse_loss(self, app: str, journal: Chain) -> None:
        """Resuming from a journal that was cut short under the app could wipe out a broken guard."""
        reached = last_owner(self._guest, app_lock(app)).reached
        if reached and all(entry.hash != reached for entry in journal.entries):
            raise Damaged(f"entries were lost while {app} was writing it", RECOPY, file=journal.name)

    def _own(self) -> Chain:
        return launcher_journal(self._guest, self._plan.digest)

    def _journal(self, app: str) -> Chain:
        return files.read_app_journal_so_far(self._guest, app)
