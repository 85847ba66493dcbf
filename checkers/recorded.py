"""Reads an app's recording from a run, and holds it against `start/` and the launcher's journal."""

from contextlib import suppress
from typing import Any

import msgspec

from deskproof.apps.catalog import APPS, PROGRAMS, part_of
from deskproof.apps.errors import Damaged, TooNew
from deskproof.apps.journal import guest as files
from deskproof.apps.journal.canonical import BOM, known_text, parse
from deskproof.apps.journal.chain import RECOPY, Chain
from deskproof.apps.journal.documents import DOCUMENT_LIMIT
from deskproof.apps.journal.folder import Folder, Missing
from deskproof.apps.journal.records import FORMAT, Plan, World, clock_face
from deskproof.apps.kit.state import AppState
from deskproof.checkers.documents import Saved
from deskproof.checkers.evidence import Progress, Recording
from deskproof.checkers.known_world import KnownWorld

_RESTORE = "Restore it from a copy of the run."


class RunReader:
    """`digests` holds the digest of each file as setup wrote it, by its name within the guest folder."""

    def __init__(self, run: Folder, digests: dict[str, str]) -> None:
        self.notes: list[str] = []
        self._run, self._digests = run, digests
        self._launcher: Chain | None = None
        self._sides: dict[str, Folder] = {}

    def part(self, app: str) -> "Recording | Saved[Any]":
        return self.saved(app) if app in PROGRAMS else self.recording(app)

    def deaths(self) -> list[str]:
        with suppress(Damaged):  # Reading any app names it.
            return [str(one) for one in files.deaths_in(self._launcher_journal())]
        return []

    def saved(self, app: str) -> Saved[Any]:
        from deskproof.checkers.recorded_documents import read_saved, setup_digest  # Most runs have no document.

        start, launcher = self._side("start"), self._launcher_journal()
        self._require_launch(app, launcher)
        for name in self._digests:
            if name.endswith("/world.json") and name.partition("/")[0] not in APPS:
                self._unchanged(name, World)
            elif (
                not files.is_stored(name)
                and setup_digest(start.read(name, DOCUMENT_LIMIT), name) != self._digests[name]
            ):
                raise Damaged(f"{start.label(name)}: not what setup wrote. {_RESTORE}")
        if any(entry.args.get("app") == app and entry.args.get("stand_in") for entry in launcher.entries):
            self.notes.append(f"{app} was not started: `solve --via offscreen` edited its files as a stand-in.")
        if any(entry.args.get("app") == app and entry.args.get("confinement") == "none" for entry in launcher.entries):
            self.notes.append(f"{app} ran unconfined, so its dialogs could reach the answers and the user's files.")
        return read_saved(start, self._side("guest"), app, self._plan(), launcher)

    def recording(self, app: str) -> Recording:
        guest, name = self._side("guest"), files.world_file(app)
        text = self._as_setup_wrote(name)
        known = KnownWorld.of(app, text) if text else None
        world = known.value if known else self._unchanged(name, World).value
        launcher = self._launcher_journal()
        journal = self._journal(files.journal_file(app), self._digests[name])
        files.hold_to_stops(app, journal, launcher)
        self._require_launch(app, launcher)
        if known and (end := known.after(journal.entries)):
            start = world.state
        else:
            state = parse(known.text)["state"] if known else world.state
            start = _typed(app, state, guest.label(name))
            end = _typed(app, files.replay(state, journal), journal.name)
        if type(end) is not type(start):
            raise Damaged(f"{journal.name}: its patches turn the state into another kind. {RECOPY}")
        progress = self._progress(world, journal, launcher) if world.script else None
        return Recording(start, end, journal.entries, progress)

    def _progress(self, world: World, journal: Chain, launcher: Chain) -> Progress:
        from deskproof.apps.journal.script import follow, missing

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

    def _as_setup_wrote(self, name: str) -> bytes | None:
        """The canonical text of a file that is untouched on both sides. None leaves it to `_unchanged`."""
        try:
            data = self._side("start").read(name, files.JSON_LIMIT)
            same = data == self._side("guest").read(name, files.JSON_LIMIT)
        except Damaged:
            return None
        return known_text(data, self._digests.get(name)) if same else None

    def _plan(self) -> Plan:
        if text := self._as_setup_wrote(files.PLAN):
            with suppress(msgspec.DecodeError, UnicodeDecodeError, RecursionError):
                if (plan := msgspec.json.decode(text, type=Plan)).format == FORMAT:
                    return plan
        return self._unchanged(files.PLAN, Plan).value

    def _unchanged(self, name: str, kind: type[files.T]) -> files.Stored[files.T]:
        start, guest = self._side("start"), self._side("guest")
        try:
            stored = files.read_stored(start, name, kind)
        except Damaged as damage:  # `start/` was never on the guest, so it cannot be fetched from there.
            raise Damaged(f"{str(damage).removesuffix(RECOPY).rstrip()} {_RESTORE}") from None
        if stored.digest != self._digests.get(name):
            raise Damaged(f"{start.label(name)}: not what setup wrote. {_RESTORE}")
        try:
            before, after = (folder.read(name, files.JSON_LIMIT) for folder in (start, guest))
        except Missing as missing:
            raise Damaged(f"{missing} Copy it from the guest again.") from None
        how = ""
        try:
            if before == after or files.read_stored(guest, name, kind).digest == stored.digest:
                return stored
        except TooNew:  # `start/` is in this release's format, so this is damage, and spoils no other app's evidence.
            how = ", and claims a newer format, which an upgrade of Deskproof would not mend"
        except Damaged as damage:
            if not str(damage).startswith(f"{guest.label(name)}: "):  # It names its line already.
                raise
            how = f" ({str(damage).removeprefix(f'{guest.label(name)}: ').removesuffix(f'. {RECOPY}')})"
        pairs = enumerate(zip(_lines(before), _lines(after), strict=False), 1)
        line = next((number for number, (old, new) in pairs if old != new), 1)
        raise Damaged(f"{guest.label(name)}, line {line}: differs from {start.label(name)}{how}. {RECOPY}")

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
            raise Damaged(f"{missing} {advice}") from None
        if not chain.entries:
            raise Damaged(f"{chain.name}, line 1: the journal is empty: it has no `ready`. {advice}")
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


def _typed(app: str, state: dict[str, Any], name: str) -> AppState:
    try:
        typed: AppState = msgspec.convert(state, part_of(app, "state").State)
    except msgspec.ValidationError as error:
        raise Damaged(f"{name}: not a state of {app}: {error}. {RECOPY}") from None
    return typed
