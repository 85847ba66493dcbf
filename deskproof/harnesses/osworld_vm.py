"""What OSWorld's task files run in the VM. Those files outlive a release, so the arguments here never change.

python -m deskproof.harnesses.osworld_vm keep|begin|end DIGEST NUMBER PIECE

An archive with that SHA-256 comes in numbered pieces of base64, the last with `begin` or `end`.
"""

import os
import shutil
import sys
from base64 import b64decode
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.task_folders import using_folders
from deskproof.core.whole import write_whole
from deskproof.harnesses.unpacking import files_in
from deskproof.runs.launching import launch, stop
from deskproof.runs.reward import BadReceipt, Reward, Ungraded, forfeit, launch_receipt, reward
from deskproof.trials.transfer import unpack


def step(home: Path, verb: str, digest: str, number: int, piece: str) -> None:
    pieces, result = home / f"{digest}.pieces", home / digest
    result.unlink(missing_ok=True)
    pieces.mkdir(parents=True, exist_ok=True)
    (pieces / str(number)).write_text(piece, encoding="ascii")
    if verb == "keep":
        return
    archive = b64decode(b"".join((pieces / str(one)).read_bytes() for one in range(number + 1)))
    shutil.rmtree(pieces)
    if sha256(archive).hexdigest() != digest:
        raise DeskproofError("The task's files were damaged on their way into the VM", "Export the task again.")
    write_whole(Folder(home), digest, {"begin": _begin, "end": _end}[verb](home, archive).encode())


def _begin(home: Path, guest: bytes) -> str:
    _close(home / "run")
    shutil.rmtree(home / "run", ignore_errors=True)  # In a VM that was not reverted.
    (home / "receipt").unlink(missing_ok=True)
    unpack(files_in(guest, "The guest"), Folder(home / "run"))
    for app in launch(home / "run"):
        print(f"{app.app} is ready.")
    write_whole(Folder(home), "receipt", launch_receipt(home / "run"))
    return "ready\n"


def _end(home: Path, key: bytes) -> str:
    """Leaves the evidence where it is, and no key, since a runner may evaluate twice."""
    _close(home / "run")
    # The agent could reach `run/`, so only its guest goes beside the key. Code left there must not be loaded.
    with TemporaryDirectory(dir=home) as apart:
        run = Path(apart)
        with suppress(OSError):  # Grading finds what is missing.
            shutil.copytree(home / "run/guest", run / "guest", symlinks=True, copy_function=os.link)
        unpack(files_in(key, "The key"), Folder(run))
        try:
            with using_folders([str(path) for path in run.glob("tasks")]):
                value, verdict = _graded(run, home / "receipt")
        except Ungraded as error:
            print(msgspec.json.encode(error.verdict).decode())
            raise
    print(msgspec.json.encode(verdict).decode())
    return f"{value:.0f}\n"


def _graded(run: Path, receipt: Path) -> Reward:
    """The receipt lay within the agent's reach, and no agent starts unless `begin` has written it."""
    try:
        return reward(run, receipt=receipt.read_bytes() if receipt.is_file() else b"")
    except BadReceipt:
        return forfeit(run, "The receipt of the launch is missing or damaged.")


def _close(run: Path) -> None:
    with suppress(DeskproofError):  # There is no run, or it is damaged, which grading will find.
        stop(run)


if __name__ == "__main__":
    try:
        step(Path.home() / ".deskproof-task", sys.argv[1], sys.argv[2], int(sys.argv[3]), sys.argv[4])
    except (DeskproofError, OSError) as problem:
        sys.exit(f"deskproof: {problem}")
