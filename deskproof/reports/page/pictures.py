"""The screenshots of a page: each stored once, and within a size that a browser opens."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from hashlib import sha256
from typing import NamedTuple

from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB, Folder
from deskproof.guest.trial.records import Screenshot
from deskproof.trials.recorded import read_screenshot

BUDGET = 96 * MIB


class TrialPictures(NamedTuple):
    frames: list[tuple[int, str]]
    """The time of each picture, and the id of its element."""
    new: dict[str, str]
    """The pictures that the page does not have yet, in base64, by those ids."""
    problems: list[str]


class Pictures:
    def __init__(self, trials: int) -> None:
        self._left, self._trials = BUDGET, trials
        self._ids: dict[bytes, str] = {}

    def take(self, guest: Folder, screenshots: Sequence[Screenshot]) -> TrialPictures:
        """A trial gets an even share of what is left, and its last picture in any case."""
        share, taken = self._left // max(self._trials, 1), TrialPictures([], {}, [])
        self._trials -= 1
        for at in _spread(len(screenshots)):
            try:
                data = read_screenshot(guest, screenshots[at])
            except Damaged as damage:
                taken.problems.append(str(damage))
                continue
            if (digest := sha256(data).digest()) not in self._ids:
                if len(data) > share and taken.frames:
                    count = f"{len(taken.frames)} of {len(screenshots)}"
                    taken.problems.append(
                        f"To keep the page small it has {count} screenshots. A report on this trial alone has more."
                    )
                    break
                share, self._left = share - len(data), self._left - len(data)
                self._ids[digest] = name = f"picture-{len(self._ids) + 1}"
                taken.new[name] = b64encode(data).decode()
            taken.frames.append((screenshots[at].t, self._ids[digest]))
        taken.frames.sort(key=lambda frame: frame[0])
        return taken


def _spread(count: int) -> Iterator[int]:
    """The last, the first, and then ever finer steps between, so that any beginning covers the whole trial."""
    if count:
        yield count - 1
    yield from sorted(range(count - 1), key=lambda at: -(at & -at) if at else -count)
