"""Reads the files of a guest folder into records."""

import os
from typing import Any, Generic, TypeVar

import msgspec

from deskproof.core import patch
from deskproof.core.canonical import BOM, BadJson, digest, parse
from deskproof.core.catalog import spec_of
from deskproof.core.chain import JOURNAL_LIMIT, RECOPY, Chain, read_chain
from deskproof.core.errors import Damaged, DeskproofError, TooNew
from deskproof.core.folder import MIB, Folder, Missing, StrPath
from deskproof.core.records import FORMAT, Died, Entry, Plan, Stopped, World
from deskproof.core.specs import ProgramSpec

JSON_LIMIT = 32 * MIB
PLAN = "launch.json"
LAUNCHER_JOURNAL = "launcher.jsonl"

T = TypeVar("T")


class Stored(msgspec.Struct, Generic[T], frozen=True):
    value: T
    digest: str
    """Of the canonical file, unknown fields included."""


def world_file(app: str) -> str:
    return f"{app}/world.json"


def journal_file(app: str) -> str:
    return f"{app}/journal.jsonl"


def is_stored(name: str) -> bool:
    """Whether a file of the guest folder is in one of our own JSON formats, and not a program's."""
    return name == PLAN or name.endswith("/world.json")


def read_stored(folder: Folder, name: str, kind: type[T]) -> Stored[T]:
    value, fields = _parsed(folder.read(name, JSON_LIMIT), folder.label(name), kind)
    return Stored(value, digest(fields))


def read_value(folder: Folder, name: str, kind: type[T]) -> T:
    """For a file from which no chain starts."""
    return _parsed(folder.read(name, JSON_LIMIT), folder.label(name), kind)[0]


def _parsed(data: bytes, label: str, kind: type[T]) -> tuple[T, Any]:
    data = data.removeprefix(BOM)
    try:
        fields = parse(data)
        found = fields.get("format") if isinstance(fields, dict) else None
        if isinstance(found, int) and found > FORMAT:
            raise TooNew.of(label, "format", found, FORMAT)
        value = msgspec.convert(fields, kind)
        if found != FORMAT:
            raise BadJson(f"there is no format {found}")
    except (BadJson, msgspec.ValidationError) as error:
        if not data.strip():
            raise Damaged("the file is empty", RECOPY, file=label) from None
        offset = error.offset if isinstance(error, BadJson) else None
        line = None if offset is None else data.count(b"\n", 0, offset) + 1
        raise Damaged(str(error), RECOPY, file=label, line=line) from None
    return value, fields


def read_plan(folder: Folder) -> Stored[Plan]:
    plan = read_stored(folder, PLAN, Plan)
    documents = plan.value.documents
    outside = {app for app in plan.value.apps if isinstance(spec_of(app), ProgramSpec)}
    in_place = all(name == app or "/" in name for app, name in documents.items())
    if documents.keys() != outside or not in_place:
        raise Damaged("each outside program, and no other app, needs a document", RECOPY, file=folder.label(PLAN))
    if (timing := plan.value.timing) and any(one.app not in plan.value.documents for one in timing.pickups):
        raise Damaged("a pickup names no outside program of this run", RECOPY, file=folder.label(PLAN))
    return plan


def read_world(folder: Folder, app: str) -> Stored[World]:
    return read_stored(folder, world_file(app), World)


def read_journal(folder: Folder, name: str, anchor: str) -> Chain:
    return read_chain(folder.read(name, JOURNAL_LIMIT), anchor, folder.label(name))


def read_journal_so_far(folder: Folder, name: str, anchor: str) -> Chain:
    """For those who go on to write: a journal that does not exist yet is empty."""
    try:
        return read_journal(folder, name, anchor)
    except Missing:
        return read_chain(b"", anchor, folder.label(name))


def read_app_journal_so_far(folder: Folder, app: str) -> Chain:
    return read_journal_so_far(folder, journal_file(app), read_world(folder, app).digest)


def has_input(folder: Folder) -> bool:
    journals = (read_app_journal_so_far(folder, app) for app in read_plan(folder).value.journaled)
    return any(entry.actor == "input" for journal in journals for entry in journal.entries)


def replay(state: dict[str, Any], chain: Chain) -> dict[str, Any]:
    """Applies every patch to `state`, in place."""
    for entry in chain.entries:
        try:
            patch.apply(state, entry.patch)
        except patch.BadPatch as error:
            raise chain.damage(entry.seq, str(error)) from None
    return state


def arguments(launcher: Chain, entry: Entry, kind: type[T]) -> T:
    try:
        return msgspec.convert(entry.args, kind)
    except msgspec.ValidationError as error:
        raise launcher.damage(entry.seq, f"`{entry.action}` is incomplete ({error})") from None


def deaths_in(launcher: Chain) -> list[Died]:
    return [arguments(launcher, entry, Died) for entry in launcher.entries if entry.action == "died"]


def hold_to_stops(app: str, journal: Chain, launcher: Chain, *, resuming: bool = False) -> None:
    """Any prefix of a chain is a valid chain, so only the launcher's entries can show lost lines."""
    for entry in launcher.entries:
        if entry.action != "stopped":
            continue
        stopped = arguments(launcher, entry, Stopped)
        tip, last = stopped.journals.get(app), len(journal.entries) - 1
        final = entry is launcher.entries[-1]
        if tip is None:
            if final and not resuming:
                raise Damaged("not whole when the run was stopped", stopped.problems.get(app, ""), file=journal.name)
        elif last < 0:
            raise Damaged(f"no entries, but it had {tip.seq + 1} when the run was stopped", RECOPY, file=journal.name)
        elif last < tip.seq:
            raise journal.damage(last, f"it ends at entry {last}, but reached entry {tip.seq} when the run was stopped")
        elif journal.entries[tip.seq].hash != tip.hash:
            raise journal.damage(tip.seq, "this is not the entry that stood here when the run was stopped")
        elif final and not resuming and last > tip.seq:
            raise journal.damage(tip.seq + 1, "this entry was added after the run was stopped")
    _hold_to_launches(app, journal, launcher)


def _hold_to_launches(app: str, journal: Chain, launcher: Chain) -> None:
    """An app writes its `ready` before the launcher does. With fewer, the journal was begun again or cut back."""
    launches = sum(entry.action == "ready" and entry.args.get("app") == app for entry in launcher.entries)
    recorded = len([entry for entry in journal.entries if entry.action == "ready" and entry.actor == "app"])
    if recorded < launches:
        cause = f"it records {recorded} of the {launches} launches in {launcher.name}, so entries were lost"
        raise journal.damage(-1, cause) if journal.entries else Damaged(cause, RECOPY, file=journal.name)


def guest_of(path: StrPath) -> Folder:
    """Takes a run, or a guest folder alone, which is all that the agent's machine has."""
    if os.path.lexists(os.path.join(path, PLAN)):
        return Folder(path)
    if not os.path.lexists(os.path.join(path, "guest")):
        raise DeskproofError(f"{os.fspath(path)} is not a run: it has no guest folder", "`deskproof setup` makes one.")
    return Folder(path).below("guest")
