"""An episode as it is kept: `episode/episode.json` in its run, beside a PNG of each screen that the agent was shown."""

from typing import Annotated, Literal

from msgspec import DecodeError, Meta, Struct, json

from deskproof.core.errors import Damaged, TooNew
from deskproof.core.folder import MIB, Folder
from deskproof.core.records import FORMAT
from deskproof.core.whole import write_whole
from deskproof.episodes.actions import HEIGHT, WIDTH, Action
from deskproof.episodes.backend import Observation
from deskproof.guest.x11.screenshot import png

FOLDER = "episode"
EPISODE_FILE = f"{FOLDER}/episode.json"
Via = Literal["offscreen", "x11"]
_LIMIT = 512 * MIB


class StoredObservation(Struct, frozen=True):
    screenshot: Annotated[str, Meta(pattern=r"^\d+\.png$")]
    tree: str


class Recording(Struct, frozen=True, omit_defaults=True):
    format: int
    via: Via
    seen: tuple[StoredObservation, ...]
    """What was shown before each action, and then after the last."""
    actions: tuple[Action, ...]
    receipt: str | None = None
    """That of the launch, if the agent destroyed evidence. Other damage came later, and is not held against it."""

    def __post_init__(self) -> None:
        if len(self.seen) != len(self.actions) + 1:
            raise ValueError("`seen` must be one longer than `actions`")


class _Format(Struct):
    format: int


def read_recording(run: Folder) -> Recording:
    data = run.read(EPISODE_FILE, _LIMIT)
    try:
        if (found := json.decode(data, type=_Format).format) > FORMAT:
            raise TooNew.of(EPISODE_FILE, "format", found, FORMAT)
        return json.decode(data, type=Recording)
    except (DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Damaged(f"not an episode ({error})", "Restore it, or move this run away.", file=EPISODE_FILE) from None


class EpisodeRecorder:
    def __init__(self, run: str) -> None:
        self._run = Folder(run)
        self._seen: list[StoredObservation] = []
        self._pixels = b""

    def saw(self, observation: Observation) -> None:
        if observation.pixels == self._pixels:
            name = self._seen[-1].screenshot
        else:
            self._pixels, name = bytes(observation.pixels), f"{len(self._seen):04}.png"
            write_whole(self._run, f"{FOLDER}/{name}", png(self._pixels, WIDTH, HEIGHT))
        self._seen.append(StoredObservation(name, observation.tree))

    def finish(self, via: Via, actions: list[Action], receipt: bytes | None) -> None:
        recording = Recording(FORMAT, via, tuple(self._seen), tuple(actions), receipt.decode() if receipt else None)
        write_whole(self._run, EPISODE_FILE, json.encode(recording) + b"\n")
