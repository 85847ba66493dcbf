"""Copies a document as it was saved at a fixed moment of the run. The caller holds the turn."""

import os
import time
from collections.abc import Callable
from typing import NamedTuple

from deskproof.core import guest_folder as files
from deskproof.core.clock import real_time
from deskproof.core.documents import DOCUMENT_LIMIT, file_digest
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.patch import plain
from deskproof.core.records import PickedUp, Pickup, Plan, pickup_folder
from deskproof.core.turns import append, launcher_journal
from deskproof.core.whole import write_whole

_NEAR = 1000
"""Real milliseconds within which a look at the file still tells how it stood at the pickup."""


class _Version(NamedTuple):
    data: bytes | None = None
    """None if the file was gone or unreadable."""
    changed: int | None = None
    """The system's time of its last change, in nanoseconds. Unlike the time of modification, no program can set it."""


class Pickups:
    def __init__(self, guest: Folder, plan: files.Stored[Plan]) -> None:
        self._guest, self._plan = guest, plan
        planned = plan.value.timing.pickups if plan.value.timing else ()
        taken = (
            sum(entry.action == "pickup" for entry in launcher_journal(guest, plan.digest).entries) if planned else 0
        )
        self._left = list(enumerate(planned, 1))[taken:]
        self._seen: dict[str, tuple[int, _Version]] = {}

    @property
    def next(self) -> int | None:
        return self._left[0][1].at if self._left else None

    def watch(self, now: int) -> None:
        """Under a running clock, nobody wakes on the very millisecond. So keep the file as it was just before."""
        for app in {pickup.app for _, pickup in self._left if now <= pickup.at}:
            self._seen[app] = now, self._version(app)

    def take(self, through: int, now: int) -> None:
        """Takes those up to and including `through`, under a clock that runs and reads `now`."""
        self._take(through, lambda pickup: self._as_it_was(pickup, now))

    def pass_over(self, reading: int, through: int) -> None:
        """The same for a clock that has stood at `reading`. An earlier pickup was due then, and its record is lost."""
        self._take(through, lambda pickup: self._version(pickup.app) if pickup.at >= reading else None)

    def _take(self, through: int, look: Callable[[Pickup], _Version | None]) -> None:
        while self._left and self._left[0][1].at <= through:
            number, pickup = self._left.pop(0)
            version = look(pickup)
            digests = {}
            if version is not None and version.data is not None:
                name = self._plan.value.documents[pickup.app]
                write_whole(self._guest, f"{pickup_folder(number)}/{name}", version.data)
                digests[name] = file_digest(version.data)
            picked = PickedUp(number, pickup.app, digests, late=version is None)
            append(self._guest, self._plan.digest, pickup.at, [("pickup", plain(picked))])

    def _as_it_was(self, pickup: Pickup, now: int) -> _Version | None:
        """None where a later save cannot be ruled out."""
        pace = self._plan.value.pace
        due = time.time_ns() - real_time((now - pickup.at - 1) * 1_000_000, pace)
        version, seen = self._version(pickup.app), self._seen.get(pickup.app)
        # Only one who has watched knows that the run's clock has not stood still since then.
        if (
            version.changed is not None
            and version.changed < due
            and (seen or real_time(now - pickup.at, pace) <= _NEAR)
        ):
            return version
        return seen[1] if seen and real_time(pickup.at - seen[0], pace) <= _NEAR else None

    def _version(self, app: str) -> _Version:
        name = self._plan.value.documents[app]
        try:
            while True:
                changed = os.stat(self._guest.path(name)).st_ctime_ns
                if app in self._seen and self._seen[app][1].changed == changed:
                    return self._seen[app][1]
                data = self._guest.read(name, DOCUMENT_LIMIT)
                if os.stat(self._guest.path(name)).st_ctime_ns == changed:
                    return _Version(data, changed)
        except (OSError, Damaged):
            return _Version()
