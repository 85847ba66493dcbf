"""`inspect`: what a journal holds, once its chain is verified, or what a program's file does."""

import os
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from deskproof.core import guest_folder as files
from deskproof.core.catalog import program_spec, programs
from deskproof.core.chain import Chain
from deskproof.core.documents import DOCUMENT_LIMIT
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.guest_folder import guest_of
from deskproof.core.records import Entry, Plan, World


class JournalView(Struct, frozen=True):
    """A journal's entries, and the state that they lead to."""

    entries: list[Entry]
    state: dict[str, Any]
    """After the last entry. The launcher's journal has none, so it is empty."""
    notes: tuple[str, ...] = ()


def inspect(path: StrPath) -> Any:
    """Takes a journal, the folder of an app, an outside program's document, or a run with just one of them.

    Gives a `JournalView`, or the document's value, such as a `Workbook`.
    """
    found = _target(os.fspath(path))
    return _journal(found) if found.endswith(".jsonl") else _document(found)


def _document(path: str) -> Any:
    above, name = os.path.split(os.path.realpath(path))
    folder = Folder(above, os.path.join(os.path.dirname(path), ""))
    head = b"" if os.path.isdir(path) else folder.read(name, DOCUMENT_LIMIT)
    # Several programs' files start alike. The content decides, and the name only whose refusal is the one to show.
    refusals = []
    for program in sorted(map(program_spec, programs()), key=lambda one: not path.lower().endswith(one.endings)):
        if (viewer := program.viewer.load()).may_be(path, head):
            try:
                return viewer.read_path(path)
            except Damaged as refusal:
                refusals.append(refusal)
    if refusals:
        raise refusals[0]
    if not head and not os.path.isdir(path):
        raise DeskproofError(f"{path} is empty", "Save or copy it again.")
    titles = ", ".join(program_spec(app).title for app in programs())
    raise DeskproofError(f"{path} is not a journal, a run, the folder of an app, or a document of {titles}.")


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
        raise DeskproofError("the journal is empty", "Launch or solve the run first.", file=chain.name)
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
        raise DeskproofError(f"{path} has several apps", f"Give one of {', '.join(parts)}.")
    return parts[0]
