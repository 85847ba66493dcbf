"""`inspect`: what a journal holds, once its chain is verified."""

import os
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from deskproof.apps.errors import Damaged, DeskproofError
from deskproof.apps.journal import guest as files
from deskproof.apps.journal.chain import Chain
from deskproof.apps.journal.folder import Folder, StrPath
from deskproof.apps.journal.records import Entry, Plan, World
from deskproof.places import guest_of


class JournalView(Struct, frozen=True):
    entries: list[Entry]
    state: dict[str, Any]
    """After the last entry. The launcher's journal has none, so it is empty."""
    notes: tuple[str, ...] = ()


def inspect(path: StrPath) -> JournalView:
    """Takes a journal, the folder of an app, or a run that has one app."""
    directory, name = os.path.split(_journal_at(os.fspath(path)))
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


def _journal_at(path: str) -> str:
    if not os.path.lexists(path):
        raise DeskproofError(f"{path} does not exist.")
    if not os.path.isdir(path):
        if not path.endswith(".jsonl"):
            raise DeskproofError(f"{path} is not a journal. Give a .jsonl file of a run, or the run's folder.")
        return path
    if os.path.lexists(os.path.join(path, "world.json")):
        return os.path.join(path, "journal.jsonl")
    guest = guest_of(path)
    journals = [guest.below(app).path("journal.jsonl") for app in files.read_plan(guest).value.apps]
    if len(journals) > 1:
        raise DeskproofError(f"{path} has several journals. Give one of {', '.join(journals)}.")
    return journals[0]
