"""The digests of an outside program's document, which show whether it was changed outside the program."""

from hashlib import sha256

from deskproof.core.canonical import BOM
from deskproof.core.catalog import program_spec
from deskproof.core.chain import RECOPY, Chain
from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB, Folder, Missing
from deskproof.core.guest_folder import LAUNCHER_JOURNAL, arguments
from deskproof.core.records import Digests, PickedUp, Stopped, pickup_folder

DOCUMENT_LIMIT = 512 * MIB
UNREADABLE = "unreadable"


def digests(folder: Folder, app: str, document: str, recorded: Digests | None = None) -> Digests:
    """By name within the folder. A file that is not there has no entry."""
    own = program_spec(app).digests
    return own.load()(folder, document, recorded) if own else digests_of(folder, {document: document})


def digests_of(folder: Folder, names: dict[str, str]) -> Digests:
    found = {}
    for key, name in names.items():
        try:
            found[key] = file_digest(folder.read(name, DOCUMENT_LIMIT))
        except Missing:
            continue
        except Damaged:
            found[key] = UNREADABLE
    return found


def file_digest(data: bytes) -> str:
    """Text, which is what git takes to be so, is the same with a BOM or with CRLF."""
    is_text = b"\0" not in data[:8000]
    return sha256(data.removeprefix(BOM).replace(b"\r\n", b"\n") if is_text else data).hexdigest()


def first_difference(folder: Folder, app: str, document: str, recorded: Digests) -> str | None:
    """The name of a file that is not as it was recorded."""
    found = digests(folder, app, document, recorded)
    return min((name for name, _ in recorded.items() ^ found.items()), default=None)


def hold_to_stop(guest: Folder, app: str, document: str, launcher: Chain) -> Stopped | None:
    """While `stopped` is the launcher's last entry, the files must be as it recorded them. Gives that entry's args."""
    if not launcher.entries or launcher.entries[-1].action != "stopped":
        return None
    stopped = arguments(launcher, launcher.entries[-1], Stopped)
    if name := first_difference(guest, app, document, stopped.documents.get(app, {})):
        raise Damaged("missing or changed since the run was stopped", RECOPY, file=guest.label(name))
    return stopped


def hold_to_pickup(guest: Folder, picked: PickedUp) -> Folder:
    """The copy must be as it was made. Gives the folder that holds it."""
    folder = guest
    for part in pickup_folder(picked.number).split("/"):
        folder = folder.below(part)
    for name, digest in picked.files.items():
        if not name.startswith("documents/") or ".." in name.split("/") or "\\" in name:
            raise Damaged("a pickup names no document", RECOPY, file=guest.label(LAUNCHER_JOURNAL))
        if file_digest(folder.read(name, DOCUMENT_LIMIT)) != digest:
            raise Damaged("changed since it was picked up", RECOPY, file=folder.label(name))
    return folder
