"""A moment of an episode as the way to it. Windows hold more than journals, so only a replay brings it all back."""

from collections.abc import Mapping
from typing import Any

import msgspec

from deskproof.core.actions import Action, as_json, ending, read_action
from deskproof.core.errors import DeskproofError, TooNew
from deskproof.core.layout import USUAL_SCREEN, read_size
from deskproof.core.records import FORMAT, Count
from deskproof.core.release import RELEASE
from deskproof.episodes.episode import Episode
from deskproof.trials.episode_record import Via

_FIRST_RELEASE = "0.1.0"
"""Its snapshots name none."""


class Snapshot(msgspec.Struct, frozen=True):
    format: int
    task: str
    version: int
    seed: Count
    salt_id: str | None
    options: dict[str, str]
    via: Via
    actions: list[dict[str, Any]]
    digest: str
    release: str = _FIRST_RELEASE
    screen: str = str(USUAL_SCREEN)

    def why_it_differs(self) -> str:
        """For a replay that ends at another digest."""
        found = "Its actions did not lead to the same windows and journals"
        if self.release == RELEASE:
            return f"{found}. Restore it unedited, with the release of Qt that took it."
        why = ", whose desktop had no frames and no taskbar" if self.release == _FIRST_RELEASE else ""
        return f"{found}, since it was taken by Deskproof {self.release}{why}. Restore it with that release."

    def steps(self) -> list[Action]:
        actions = [read_action(action, read_size(self.screen)) for action in self.actions]
        if any(map(ending, actions)):
            raise DeskproofError("That is not a snapshot: it goes on to `done`", "Give what `snapshot()` returned.")
        return actions


def snapshot_of(episode: Episode) -> dict[str, Any]:
    file = episode.file
    if file.options.get("clock") == "realtime":
        raise DeskproofError("An episode in real time does not repeat, so it has no snapshot", "Use clock=paused.")
    actions = [as_json(action) for action in episode.actions]
    made_from = file.task, file.version, file.seed, file.salt_id, file.options, episode.via
    taken = Snapshot(FORMAT, *made_from, actions, episode.digest(), RELEASE, str(episode.screen))
    fields: dict[str, Any] = msgspec.to_builtins(taken)
    return fields


def read_snapshot(given: object) -> Snapshot:
    if isinstance(given, Mapping) and isinstance(found := given.get("format"), int) and found > FORMAT:
        # A vector environment makes the error anew from its message alone.
        raise TooNew.of("the snapshot", "format", found, FORMAT)
    try:
        return msgspec.convert(given, Snapshot)
    except msgspec.ValidationError as error:
        raise DeskproofError(f"That is not a snapshot: {error}", "Give what `snapshot()` returned.") from None
