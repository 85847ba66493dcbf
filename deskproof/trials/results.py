"""The folder of `deskproof run`: the settings that all its trials share, and a run folder for each."""

import os
from contextlib import suppress
from itertools import filterfalse
from typing import Self

import msgspec
from msgspec import Struct

from deskproof.core.canonical import pretty
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import MIB, Folder, Missing, StrPath, is_partial
from deskproof.core.guest_folder import read_stored
from deskproof.core.lock import Lock
from deskproof.core.whole import whole_folder, write_whole
from deskproof.core.writer import Unwritable
from deskproof.guest.trial.driver_records import DRIVER_OUTPUT
from deskproof.guest.trial.records import OUTPUT, Settings
from deskproof.runs.seeding import Instance
from deskproof.trials.judging import judge
from deskproof.trials.recorded import FILE_LIMIT
from deskproof.trials.transfer import Files, unpack
from deskproof.trials.trial import NotScored

SETTINGS_FILE = "settings.json"
_LOCK = "run.lock"
_UNSCORED = "unscored"
_KEPT_OF_A_LOG = 64 * MIB


class SharedSettings(Struct, frozen=True):
    """`settings.json`: what must be the same for trials to be counted together."""

    format: int
    settings: Settings
    screen: str
    options: dict[str, str]
    salt_id: str | None


class Results:
    def __init__(self, path: StrPath, shared: SharedSettings) -> None:
        self.folder = Folder(path, os.path.join(path, ""))
        try:
            os.makedirs(path, exist_ok=True)
            found = set(filterfalse(is_partial, os.listdir(path))) - {_LOCK, ".DS_Store"}
        except OSError as error:
            cause = "a file is in the way" if isinstance(error, FileExistsError) else error.strerror
            raise DeskproofError(f"The folder {self.folder.root} cannot be used: {cause}.") from None
        if found and SETTINGS_FILE not in found:
            raise DeskproofError(
                f"{self.folder.root} holds other files", "Give a new or empty folder, or one to resume."
            )
        self._lock = Lock(self.folder, _LOCK, f"Another `deskproof run` is writing to {self.folder.root}. Wait for it.")
        try:
            self._hold_to(shared)
        except DeskproofError:
            self._lock.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._lock.close()

    def keep(self, name: str, made: Instance, guest: Files) -> None:
        """The run appears whole and judged, or not at all. Until now its key was on no disk.

        Raises NotScored where a fault that is not the agent's left it open. What the agent had lost by then, it keeps.
        """
        with whole_folder(self.folder.path(name)) as run:
            unpack({name: data for name, data in made.files.items() if not name.startswith("guest/")}, run)
            unpack({"guest": "folder"}, run)
            unpack(guest, run.below("guest"))
            try:
                trial = judge(run.root)
            except Unwritable:
                raise
            except DeskproofError:  # It is kept, or damage would buy another attempt. Reading it names the damage.
                return
            if trial.fault and trial.outcome == "unknown" and not trial.fired:
                raise NotScored(f"{trial.fault}\n{_last_words(run.below('guest'))}")

    def keep_unscored(self, name: str, text: str) -> None:
        log, earlier = f"{_UNSCORED}/{name}.log", b""
        with suppress(Missing):
            earlier = self.folder.read(log, FILE_LIMIT)
        write_whole(self.folder, log, (earlier[-_KEPT_OF_A_LOG:], f"{text.rstrip()}\n\n".encode(errors="replace")))

    def _hold_to(self, shared: SharedSettings) -> None:
        if not os.path.lexists(self.folder.path(SETTINGS_FILE)):
            write_whole(self.folder, SETTINGS_FILE, pretty(shared))
            return
        try:
            before, now = _flat(read_stored(self.folder, SETTINGS_FILE, SharedSettings).value), _flat(shared)
        except Damaged as damage:
            raise damage.but(fix="Without it the trials here cannot be resumed; give another folder.") from None
        if differences := [f"{name} was {before[name]}, not {now[name]}" for name in now if before[name] != now[name]]:
            raise DeskproofError(
                f"The trials in {self.folder.root} were run with other settings: {'; '.join(differences)}",
                "Use the same settings to resume, or give another folder.",
            )


def _last_words(guest: Folder) -> str:
    """The ends of what the agent, the driver and the apps printed."""
    parts = []
    for name in (OUTPUT, DRIVER_OUTPUT, *(f"{app}/app.log" for app in sorted(os.listdir(guest.root)))):
        with suppress(Damaged):
            if text := guest.read(name, FILE_LIMIT)[-MIB:].decode(errors="replace").strip():
                parts.append(f"--- {name}\n{text}")
    return "\n".join(parts)


def _flat(shared: SharedSettings) -> dict[str, str]:
    fields = msgspec.to_builtins(shared, order="sorted")
    fields |= fields.pop("settings")
    fields["limits"].pop("by_task", None)  # It matters only to timed tasks, whose trials are each held to it.
    return {name: msgspec.json.encode(value).decode() for name, value in fields.items()}
