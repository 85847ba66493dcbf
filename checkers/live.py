"""The evidence of a run that is under way, as it would be if the run were stopped now.

The apps' states are kept in memory, and moved on by the lines that their journals gain. It is for rewards on the way,
and gives no verdict: nothing is held against `start/` or a seal, as `recorded.py` does.
"""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import msgspec

from deskproof.checkers.changes import Change, may_count
from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.evidence import Evidence, Progress, Recording
from deskproof.checkers.recorded import RunReader, typed_state
from deskproof.core import guest_folder as files, patch
from deskproof.core.chain import JOURNAL_LIMIT, read_chain
from deskproof.core.clock import Clock
from deskproof.core.documents import digests
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.records import Entry, Plan, World
from deskproof.core.schedule import Schedule, follow
from deskproof.core.state import AppState


class LiveEvidence(Evidence):
    def __init__(self, run: Folder, start: Mapping[str, bytes], written: dict[str, str], version: int) -> None:
        """`start` has the files that setup wrote, and `written` their digests, by their names within `start/`."""
        plan, guest = msgspec.json.decode(start[files.PLAN], type=Plan), run.below("guest")
        self._apps = {app: _LiveApp(guest, app, start, written) for app in plan.journaled}
        self._programs = {app: _LiveDocument(run, app, name, written) for app, name in plan.documents.items()}
        loaders: dict[str, Callable[[], Any]] = {app: one.recording for app, one in self._apps.items()}
        loaders |= {app: one.saved for app, one in self._programs.items()}
        super().__init__({app: loaders[app] for app in plan.apps}, version)
        self._stale = True

    def catch_up(self, allowed: Sequence[Change]) -> bool:
        """Whether the checks may now find something else than the last time. Raises Damaged."""
        for app, live in self._apps.items():
            if entries := live.new_entries():
                self._stale = self._stale or self._may_matter(app, entries, allowed)
        for program in self._programs.values():
            self._stale = program.has_changed() or self._stale
        if not self._stale:
            return False
        self._stale = False
        self.notes.clear()
        for log in self.logs.values():
            log.reload()
        self.documents = {app: DocumentLog(app, one.saved) for app, one in self._programs.items()}
        return True

    def _may_matter(self, app: str, entries: Iterable[Entry], allowed: Sequence[Change]) -> bool:
        """A deadline is an entry of the script. An action that changes nothing may still be one that a guard bans."""
        state, asked = self._apps[app].start, self.logs[app].asked
        return any(
            entry.actor == "script"
            or entry.action in asked
            or any(may_count(state, tuple(patch.split(step.path)), allowed) for step in entry.patch)
            for entry in entries
        )


class _LiveApp:
    def __init__(self, guest: Folder, app: str, start: Mapping[str, bytes], written: Mapping[str, str]) -> None:
        self._guest, self._app, self._clock = guest, app, Clock(guest)
        name, self._file = files.world_file(app), files.journal_file(app)
        world = msgspec.json.decode(start[name], type=World)
        self.start = typed_state(app, world.state, name)
        self._script, self._state = world.script, world.state
        self._journal, self._size = read_chain(b"", written[name], guest.label(self._file)), 0
        self._end: AppState | None = self.start
        self._schedule: Schedule | None = None

    def new_entries(self) -> list[Entry]:
        if _size(self._guest, self._file) == self._size:
            return []
        data, known = self._guest.read(self._file, JOURNAL_LIMIT), self._journal
        self._journal, self._size = read_chain(data, known.anchor, known.name, known), len(data)
        self._schedule = None
        for entry in (entries := self._journal.entries[len(known.entries) :]):
            if entry.patch:
                self._end = None
                try:
                    patch.apply(self._state, entry.patch)
                except patch.BadPatch as error:
                    raise self._journal.damage(entry.seq, str(error)) from None
        return entries

    def recording(self) -> Recording:
        if self._end is None:
            self._end = typed_state(self._app, self._state, self._journal.name)
        return Recording(self.start, self._end, self._journal.entries, self._progress() if self._script else None)

    def _progress(self) -> Progress:
        self._schedule = schedule = self._schedule or follow(self._script, self._journal)
        until = self._clock.now()
        if schedule.next:  # An app that is closed has not applied what fell due since.
            until = min(until, schedule.next[0])
        return Progress(schedule.fired, until, True, schedule.has_deadlines)


class _LiveDocument:
    def __init__(self, run: Folder, app: str, name: str, written: dict[str, str]) -> None:
        self._run, self._guest, self._app, self._name, self._written = run, run.below("guest"), app, name, written
        self._seen: object = None
        self._saved: Saved[Any] | None = None

    def has_changed(self) -> bool:
        if (now := self._files()) == self._seen:
            return False
        self._seen, self._saved = now, None
        return True

    def saved(self) -> Saved[Any]:
        if self._saved is None:
            saved = RunReader(self._run, self._written).saved(self._app)
            if self._files() != self._seen:  # Part of a file may well be readable.
                raise Damaged("it is being written", file=self._guest.label(self._name))
            self._saved = saved._replace(stopped=True)
        return self._saved

    def _files(self) -> object:
        """The launcher's journal tells of pickups."""
        return digests(self._guest, self._app, self._name), _size(self._guest, files.LAUNCHER_JOURNAL)


def _size(folder: Folder, name: str) -> int | None:
    with suppress(OSError):
        return os.lstat(folder.path(name)).st_size
    return None
