"""Reads an outside program's document from a run, and holds it against `start/` and the launcher's journal."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from hashlib import sha256
from typing import Any

from deskproof.checkers.documents import Copy, Destroyed, Saved
from deskproof.checkers.formats import SQLITE_MAGIC, Encrypted
from deskproof.checkers.formats.sqlite import database
from deskproof.core.canonical import digest, parse
from deskproof.core.catalog import program_spec
from deskproof.core.chain import Chain
from deskproof.core.documents import DOCUMENT_LIMIT, file_digest, first_difference, hold_to_pickup, hold_to_stop
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import arguments, deaths_in, is_stored
from deskproof.core.records import PickedUp, Plan, Ready, clock_face


def setup_digest(data: bytes, name: str) -> str:
    """For `task.json`, which is the same on every machine. SQLite's bytes are not, so there it is of the rows."""
    if is_stored(name):
        return digest(parse(data))
    if not data.startswith(SQLITE_MAGIC):
        return file_digest(data)
    with database(data, name) as connection:
        tables = sorted(table for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'"))
        quoted = (table.replace('"', '""') for table in tables)
        rows = [sorted(map(ascii, connection.execute(f'SELECT * FROM "{table}"'))) for table in quoted]
    return sha256(ascii([tables, rows]).encode()).hexdigest()


def read_saved(start: Folder, guest: Folder, app: str, plan: Plan, launcher: Chain) -> Saved[Any]:
    """The launcher's journal must already be known to have a `ready` for this program."""
    document = plan.documents[app]
    ready = next(entry for entry in launcher.entries if entry.action == "ready" and entry.args.get("app") == app)
    if name := first_difference(start, app, document, arguments(launcher, ready, Ready).files):
        raise Damaged(f"differed from {start.label(name)} when {app} first opened it", file=guest.label(name))
    stopped, program = hold_to_stop(guest, app, document, launcher), program_spec(app)
    read = program.reader.load()
    before = read(start, document)
    try:
        after = before if _is_untouched(start, guest, document) else read(guest, document)
        if program.as_left:
            after = program.as_left.load()(after, guest, launcher, stopped)
    except Damaged as damage:
        if stopped is None or isinstance(damage, Encrypted) or any(one.app == app for one in deaths_in(launcher)):
            raise
        when = f"It was whole when {app} opened it, and like this when the run was stopped."
        raise Destroyed.by(damage, when) from None
    left_open = stopped is None or (app in stopped.left_open and program.user_saves)
    return Saved(before, after, left_open, tuple(_copies(guest, app, plan, launcher, read)), stopped is not None)


def _is_untouched(start: Folder, guest: Folder, document: str) -> bool:
    """Only a document that is one file can be known so."""
    with suppress(Damaged):
        return "/" in document and start.read(document, DOCUMENT_LIMIT) == guest.read(document, DOCUMENT_LIMIT)
    return False


def _copies(
    guest: Folder, app: str, plan: Plan, launcher: Chain, read: Callable[[Folder, str], Any]
) -> Iterator[Copy[Any]]:
    """One for each pickup of the plan, so that they keep their numbers. Another program's are left empty."""
    made = [arguments(launcher, entry, PickedUp) for entry in launcher.entries if entry.action == "pickup"]
    last = launcher.entries[-1]
    for number, pickup in enumerate(plan.timing.pickups if plan.timing else (), 1):
        picked = next((one for one in made if one.number == number), None)
        try:
            if pickup.app == app and picked is not None:
                yield Copy(pickup.at, _copy(guest, picked, plan.documents[app], read))
            elif pickup.app == app and last.action == "stopped" and pickup.at <= last.t:
                raise launcher.damage(last.seq, f"the pickup of {clock_face(pickup.at)} is missing")
            else:
                yield Copy(pickup.at)
        except Damaged as damage:
            yield Copy(pickup.at, damage=damage)


def _copy(guest: Folder, picked: PickedUp, document: str, read: Callable[[Folder, str], Any]) -> Any:
    if picked.late:
        raise Damaged("The run's timekeeper was ended or held up then, so how the file stood is not known.")
    if document not in picked.files:
        raise Destroyed(f"{guest.label(document)} was gone.")
    folder = hold_to_pickup(guest, picked)
    try:
        return read(folder, document)
    except Damaged as damage:
        raise Destroyed.by(damage, "It was like this when it was picked up.") from None
