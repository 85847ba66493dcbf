"""The run's one clock. It stands still until the launcher arms it, and every app reads it from one small file."""

import os
import time

import msgspec

from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.records import FULL_PACE, Pace
from deskproof.core.whole import writing

_FILE = "clock.lock"


class _Setting(msgspec.Struct, frozen=True):
    reading: int = 0
    since: int | None = None
    """The machine's monotonic clock at that reading, or null while the run's clock stands."""
    step: int = 0
    pace: Pace = FULL_PACE


def real_time(span: int, pace: int) -> int:
    """How long a span of a clock at that pace really lasts, in the same unit and rounded up."""
    return -(-span * FULL_PACE // pace)


def _monotonic() -> int:
    return time.monotonic_ns() // 1_000_000


class Clock:
    def __init__(self, guest: Folder) -> None:
        self._guest = guest
        self._setting = _Setting()

    def now(self) -> int:
        elapsed = self._elapsed()
        return self._setting.reading + elapsed * self._setting.pace // FULL_PACE

    def at_full_pace(self) -> int:
        """What it would read, had it run at real speed since it was armed."""
        elapsed = self._elapsed()
        return self._setting.reading + elapsed

    def real_ms(self, ms: int) -> int:
        """How long it takes to run on by so much."""
        self.now()
        return real_time(ms, self._setting.pace)

    def _elapsed(self) -> int:
        if self._setting.since is None:
            try:
                self._setting = msgspec.json.decode(self._guest.read(_FILE, 1 << 20), type=_Setting)
            except (Damaged, msgspec.DecodeError, UnicodeDecodeError):
                return 0
        since = self._setting.since
        return 0 if since is None else max(_monotonic() - since, 0)

    @property
    def runs(self) -> bool:
        self.now()
        return self._setting.since is not None

    @property
    def step(self) -> int:
        """How far each action moves a clock that is armed and does not run. Otherwise 0."""
        self.now()
        return self._setting.step

    def hold(self, reading: int, step: int = 0) -> None:
        self._set(_Setting(reading, None, step))

    def arm(self, pace: int = FULL_PACE) -> None:
        reading = self.now()
        if self._setting.since is None:
            self._set(_Setting(reading, _monotonic(), pace=pace))

    def _set(self, setting: _Setting) -> None:
        with writing(self._guest.label(_FILE)), open(self._guest.open(_FILE, os.O_WRONLY | os.O_CREAT), "wb") as file:
            file.write(msgspec.json.encode(setting).ljust(96))
            file.truncate()  # Only now: an app that reads meanwhile must never find it empty.
        self._setting = setting
