"""Reads an app's recording from a run, and holds it against `start/` and the launcher's journal."""

from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Progress, Recording
from deskproof.checkers.recorded_documents import read_saved, setup_digest
from deskproof.core import guest_folder as files
from deskproof.core.canonical import BOM, known_text
from deskproof.core.catalog import app_spec, is_program
from deskproof.core.chain import RECOPY, Chain
from deskproof.core.documents import DOCUMENT_LIMIT
from deskproof.core.errors import Damaged, TooNew
from deskproof.core.folder import Folder, Missing
from deskproof.core.records import FORMAT, Plan, World, clock_face
from deskproof.core.schedule import follow, missing
from deskproof.core.state import AppState

_RESTORE = "Restore it from a copy of the run."
_Stored = TypeVar("_Stored", Plan, World)


class RunReader:
    """`digests` holds the digest of each file as setup wrote it, by its name within the guest folder."""

    def __init__(self, run: Folder, digests: dict[str, str]) -> None:
        self.notes: list[str] = []
        self._run, self._digests = run, digests
        self._launcher: Chain | None = None
        self._known_plan: Plan | None = None
        self._sides: dict[str, Folder] = {}
        self._held_to_setup = False

    def part(self, app: str) -> Recording | Saved[Any]:
        return self.saved(app) if is_program(app) else self.recording(app)

    def deaths(self) -> list[str]:
        with suppress(Damaged):  # Reading any app names it.
            return [str(one) for one in files.deaths_in(self._launcher_journal())]
        return []

    def saved(self, app: str) -> Saved[Any]:
        start, launcher = self._side("start"), self._launcher_journal()
        self._require_launch(app, launcher)
        self._require_setup()
        if any(entry.args.get("app") == app and entry.args.get("stand_in") for entry in launcher.entries):
            self.notes.append(f"{app} was not started: `solve --via offscreen` edited its files as a stand-in.")
        if any(entry.args.get("app") == app and entry.args.get("confinement") == "none" for entry in launcher.entries):
            self.notes.append(f"{app} ran unconfined, so its dialogs could reach the answers and the user's files.")
        return read_saved(start, self._side("guest"), app, self._plan(), launcher)

    def recording(self, app: str) -> Recording:
        guest, name = self._side("guest"), files.world_file(app)
        world = self._as_at_setup(name, World)
        launcher = self._launcher_journal()
        journal = self._journal(files.journal_file(app), self._digests[name])
        files.hold_to_stops(app, journal, launcher)
        self._require_launch(app, launcher)
        start = typed_state(app, world.state, guest.label(name))
        end = typed_state(app, files.replay(world.state, journal), journal.name)
        if type(end) is not type(start):
            raise Damaged("its patches turn the state into another kind", RECOPY, file=journal.name)
        progress = self._progress(world, journal, launcher) if world.script else None
        return Recording(start, end, journal.entries, progress)

    def _require_setup(self) -> None:
        """Of all the files that are not an app's world, whichever program they belong to."""
        start, apps = self._side("start"), self._plan().apps
        for name, written in () if self._held_to_setup else self._digests.items():
            if name.endswith("/world.json") and name.partition("/")[0] not in apps:
                self._unchanged(name, World)
            elif not files.is_stored(name) and setup_digest(start.read(name, DOCUMENT_LIMIT), name) != written:
                raise Damaged("not what setup wrote", _RESTORE, file=start.label(name))
        self._held_to_setup = True

    def _progress(self, world: World, journal: Chain, launcher: Chain) -> Progress:
        schedule, last = follow(world.script, journal), launcher.entries[-1]
        stopped, until = last.action == "stopped", max(last.t, journal.entries[-1].t)
        if schedule.next and schedule.next[0] <= until:
            if stopped and not any(entry.action == "crashed" for entry in journal.entries):
                raise journal.damage(-1, f"{missing(schedule)} after this entry")
            until = schedule.next[0]  # The app is closed, and its relaunch will go on from here.
        if any(entry.action == "armed" and entry.args.get("injected") for entry in launcher.entries):
            self.notes.append("The run was played offscreen on an injected clock, not in real time.")
        for entry in launcher.entries:
            if entry.action == "armed" and entry.args.get("resumed"):
                at = clock_face(entry.t)
                self.notes.append(f"The clock stood still at {at}, while nothing of the run was running.")
        return Progress(schedule.fired, until, stopped, schedule.has_deadlines)

    def _side(self, name: str) -> Folder:
        if name not in self._sides:
            self._sides[name] = self._run.below(name)
        return self._sides[name]

    def _plan(self) -> Plan:
        self._known_plan = self._known_plan or self._as_at_setup(files.PLAN, Plan)
        return self._known_plan

    def _as_at_setup(self, name: str, kind: type[_Stored]) -> _Stored:
        """A file that is untouched on both sides is known by its digest, and needs none of the reader's care."""
        with suppress(Damaged, msgspec.DecodeError):
            data, copy = (self._side(side).read(name, files.JSON_LIMIT) for side in ("start", "guest"))
            text = known_text(data, self._digests.get(name)) if data == copy else None
            if text and (value := msgspec.json.decode(text, type=kind)).format == FORMAT:
                return value
        return self._unchanged(name, kind)

    def _unchanged(self, name: str, kind: type[_Stored]) -> _Stored:
        start, guest = self._side("start"), self._side("guest")
        try:
            stored = files.read_stored(start, name, kind)
        except Damaged as damage:  # `start/` was never on the guest, so it cannot be fetched from there.
            raise damage.but(fix=_RESTORE) from None
        if stored.digest != self._digests.get(name):
            raise Damaged("not what setup wrote", _RESTORE, file=start.label(name))
        try:
            before, after = (folder.read(name, files.JSON_LIMIT) for folder in (start, guest))
        except Missing as missing:
            raise missing.but(fix="Copy it from the guest again.") from None
        how = ""
        try:
            if before == after or files.read_stored(guest, name, kind).digest == stored.digest:
                return stored.value
        except TooNew:  # `start/` is in this release's format, so this is damage, and spoils no other app's evidence.
            how = ", and claims a newer format, which an upgrade of Deskproof would not mend"
        except Damaged as damage:
            if damage.line:
                raise
            how = f" ({damage.cause})"
        pairs = enumerate(zip(_lines(before), _lines(after), strict=False), 1)
        line = next((number for number, (old, new) in pairs if old != new), 1)
        raise Damaged(f"differs from {start.label(name)}{how}", RECOPY, file=guest.label(name), line=line)

    def _launcher_journal(self) -> Chain:
        if self._launcher is None:
            self._plan()
            self._launcher = self._journal(files.LAUNCHER_JOURNAL, self._digests[files.PLAN])
            if self._launcher.entries[-1].action != "stopped":
                self.notes.append(
                    f"{self._launcher.name}: the run was not stopped, so lost last lines of a journal cannot be seen. "
                    "`deskproof stop` seals it."
                )
        return self._launcher

    def _journal(self, name: str, anchor: str) -> Chain:
        advice = "Launch or solve the run first, or copy the file from the guest again."
        try:
            chain = files.read_journal(self._side("guest"), name, anchor)
        except Missing as missing:
            raise missing.but(fix=advice) from None
        if not chain.entries:
            raise Damaged("the journal is empty: it has no `ready`", advice, file=chain.name, line=1)
        if chain.torn_line is not None:
            self.notes.append(f"{chain.name}, line {chain.torn_line}: dropped a torn last line, which never showed.")
        return chain

    @staticmethod
    def _require_launch(app: str, launcher: Chain) -> None:
        ready = False
        for entry in launcher.entries:
            ready = ready or (entry.action == "ready" and entry.args.get("app") == app)
            if ready and entry.action == "armed":
                return
        raise launcher.damage(len(launcher.entries) - 1, f"it ends before {app} was ready and the clock was armed")


def _lines(data: bytes) -> list[bytes]:
    return [line.strip() for line in data.removeprefix(BOM).split(b"\n")]


def typed_state(app: str, state: dict[str, Any], name: str) -> AppState:
    try:
        typed: AppState = msgspec.convert(state, app_spec(app).state.load())
    except msgspec.ValidationError as error:
        raise Damaged(f"not a state of {app}: {error}", RECOPY, file=name) from None
    return typed
