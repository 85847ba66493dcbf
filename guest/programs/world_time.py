"""Has a program show the world's date and time, through libfaketime."""

import time
from datetime import UTC, datetime

from deskproof.core.errors import DeskproofError
from deskproof.guest.programs.confinement.access import existing

MISSING = "Outside programs need libfaketime to show a task's date. Run `sudo apt-get install libfaketime`."
_PLACES = ("/usr/lib/*/faketime", "/usr/lib*/faketime", "/usr/lib*", "/usr/local/lib/faketime")


def library() -> str | None:
    """The one for programs with threads, if there are two."""
    names = ("libfaketimeMT.so.1", "libfaketime.so.1")
    return next(iter(existing(*(f"{place}/{name}" for name in names for place in _PLACES))), None)


def unix_seconds(moment: str) -> int:
    """Programs run in UTC."""
    return int(datetime.fromisoformat(moment).replace(tzinfo=UTC).timestamp())


def clock_at(seconds: float) -> dict[str, str]:
    """The variables that set a program's clock to this Unix time, from where it runs on."""
    if (path := library()) is None:
        raise DeskproofError(MISSING)
    # An offset is the same for every process, whenever it starts. With the times of files moved too, every cache of
    # fonts would seem out of date.
    return {"LD_PRELOAD": path, "FAKETIME": f"{round(seconds - time.time()):+d}", "NO_FAKE_STAT": "1"}
