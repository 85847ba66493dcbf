"""Reads an outside program's document from a run, and holds it against `start/` and the launcher's journal."""

from hashlib import sha256
from importlib import import_module
from typing import Any

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.canonical import digest, parse
from deskproof.apps.journal.chain import Chain
from deskproof.apps.journal.documents import digests, file_digest, first_difference, hold_to_stop
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.guest import arguments, is_stored
from deskproof.apps.journal.records import Ready
from deskproof.checkers.documents import Destroyed, Saved


def setup_digest(data: bytes, name: str) -> str:
    """For `task.json`, which is the same on every machine. SQLite's bytes are not, so there it is of the rows."""
    if is_stored(name):
        return digest(parse(data))
    if not data.startswith(b"SQLite format 3\0"):
        return file_digest(data)
    from deskproof.checkers.formats.sqlite import database

    with database(data, name) as connection:
        tables = sorted(table for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))
        quoted = (table.replace('"', '""') for table in tables)
        rows = [sorted(map(ascii, connection.execute(f'SELECT * FROM "{table}"'))) for table in quoted]
    return sha256(ascii([tables, rows]).encode()).hexdigest()


def read_saved(start: Folder, guest: Folder, app: str, document: str, launcher: Chain) -> Saved[Any]:
    """The launcher's journal must already be known to have a `ready` for this program."""
    ready = next(entry for entry in launcher.entries if entry.action == "ready" and entry.args.get("app") == app)
    if name := first_difference(arguments(launcher, ready, Ready).files, digests(start, app, document)):
        raise Damaged(f"{guest.label(name)}: differed from {start.label(name)} when {app} first opened it.")
    stopped = hold_to_stop(guest, app, digests(guest, app, document), launcher)
    read = import_module(f"deskproof.checkers.{app}").read
    before = read(start, document)
    try:
        after = read(guest, document)
    except Damaged as damage:
        if stopped is None:
            raise
        raise Destroyed(
            f"{damage} It was whole when {app} opened it, and like this when the run was stopped."
        ) from None
    # Chrome has nothing to save: `stop` makes it write all that it holds.
    return Saved(before, after, left_open=stopped is None or (app in stopped.left_open and app != "chrome"))
