"""Writes an episode down as it goes."""

import time
from contextlib import suppress
from typing import Any

from msgspec import json

from deskproof.core.clock import Clock
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.records import FORMAT
from deskproof.core.whole import write_whole
from deskproof.episodes.observation import Observation
from deskproof.trials.episode_record import EPISODE_FILE, FOLDER, Recording, StoredObservation


class EpisodeRecorder:
    def __init__(self, run: str) -> None:
        self._run = Folder(run)
        self._clock = Clock(self._run.below("guest"))
        self._seen: list[StoredObservation] = []
        self._pixels = b""
        self._began = 0.0

    def follow(self, original: "EpisodeRecorder") -> None:
        """Goes on from where the original is. Its screenshots must have been copied."""
        self._seen, self._pixels, self._began = list(original._seen), original._pixels, original._began

    def saw(self, observation: Observation) -> None:
        self._began = self._began or time.monotonic()
        t, clock = round(1000 * (time.monotonic() - self._began)), None
        with suppress(Damaged):
            clock = self._clock.now()
        if observation.pixels == self._pixels:
            name = self._seen[-1].screenshot
        else:
            self._pixels, name = bytes(observation.pixels), f"{len(self._seen):04}.png"
            write_whole(self._run, f"{FOLDER}/{name}", observation.png)
        self._seen.append(StoredObservation(name, observation.tree, t, clock))

    def finish(self, **fields: Any) -> None:
        """`fields` are the rest of a `Recording`."""
        write_whole(self._run, EPISODE_FILE, json.encode(Recording(FORMAT, seen=tuple(self._seen), **fields)) + b"\n")
