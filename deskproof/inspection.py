"""`inspect`: what a journal holds, once its chain is verified, or what a program's file does."""

import os
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from deskproof.apps.errors import Damaged, DeskproofError
from deskproof.apps.journal import guest as files
from deskproof.apps.journal.chain import Chain
from deskproof.apps.journal.folder import Folder, StrPath
from deskproof.apps.journal.records import Entry, Plan, World
from deskproof.apps.launcher.places import guest_of

if TYPE_CHECKING:
    from deskproof.checkers.formats.calc import Workbook
    from deskproof.checkers.formats.chrome import Profile
    from deskproof.checkers.formats.gnucash import Book


class JournalView(Struct, frozen=True):
    entries: list[Entry]
    state: dict[str, Any]
    """After the last entry. The launcher's journal has none, so it is empty."""
    notes: tuple[str, ...] = ()


def inspect(path: StrPath) -> "JournalView | Workbook | Book | Profile":
    """Takes a journal, the folder of an app, a workbook, a book, a Chrome profile, or a run with just one of them."""
    found = _target(os.fspath(path))
    if found.endswith(".jsonl"):
        return _journal(found)
    from deskproof.reading import read_any

    return read_any(found)


def _journal(path: str) -> JournalView:
    directory, name = os.path.split(path)
    folder = Folder(directory or ".", os.path.join(directory, ""))
    state: dict[str, Any] = {}
    if name == files.LAUNCHER_JOURNAL:
        anchor = files.read_stored(folder, files.PLAN, Plan).digest
    else:
        world = files.read_stored(folder, "world.json", World)
        anchor, state = world.digest, world.value.state
    chain = files.read_journal(folder, name, anchor)
    if not chain.entries:
        raise DeskproofError(f"{chain.name}: the journal is empty. Launch or solve the run first.")
    notes = [] if chain.torn_line is None else [f"{chain.name}, line {chain.torn_line}: dropped a torn last line."]
    if name == "journal.jsonl":
        notes += _losses(directory, chain)
    return JournalView(chain.entries, files.replay(state, chain), tuple(notes))


def _losses(directory: str, chain: Chain) -> Iterator[str]:
    """A note and not a refusal, since what is left of a shortened journal is worth seeing."""
    parent, app = os.path.split(os.path.abspath(directory))
    guest = Folder(parent)
    if os.path.lexists(guest.path(files.LAUNCHER_JOURNAL)):
        try:
            launcher = files.read_journal(guest, files.LAUNCHER_JOURNAL, files.read_plan(guest).digest)
            files.hold_to_stops(app, chain, launcher)
        except Damaged as damage:
            yield str(damage)


def _target(path: str) -> str:
    def holds(name: str) -> bool:
        return os.path.lexists(os.path.join(path, name))

    if not os.path.lexists(path):
        raise DeskproofError(f"{path} does not exist.")
    if holds("world.json"):
        return os.path.join(path, "journal.jsonl")
    if not (holds("guest") or holds(files.PLAN)):
        return path
    guest = guest_of(path)
    plan = files.read_plan(guest).value
    parts = [guest.path(plan.documents.get(app) or files.journal_file(app)) for app in plan.apps]
    if len(parts) > 1:
        raise DeskproofError(f"{path} has several apps. Give one of {', '.join(parts)}.")
    return parts[0]
