"""What a Harbor package's `tests/test.sh` runs. To Harbor, a verifier that leaves no reward is an error."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import msgspec

from deskproof.checkers.verdict import Verdict
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.task_folders import using_folders
from deskproof.core.whole import write_whole
from deskproof.runs.reward import Reward, Ungraded, reward


def verify(run: Path, evidence: Path, logs: Path, kind: str) -> int:
    """`run` has all but `guest/`, which is in `evidence` beside the receipt of its launch."""
    try:
        value, verdict = _graded(run, evidence, kind)
    except DeskproofError as error:
        if isinstance(error, Ungraded) and error.verdict is not None:
            _keep(error.verdict, logs)
        print(f"deskproof: {error}", file=sys.stderr)
        return 3
    _keep(verdict, logs)
    write_whole(Folder(logs), "reward.txt", f"{value}\n".encode())
    print(f"{verdict.verdict}, reward {value}")
    return 0


def _graded(run: Path, evidence: Path, kind: str) -> Reward:
    with tempfile.TemporaryDirectory(dir=run) as folder:
        # GNU tar made it, and keeps a link as a link, which the readers then refuse.
        if subprocess.run(["tar", "--no-same-owner", "-xf", evidence, "-C", folder]).returncode:
            raise Ungraded("The evidence did not arrive from the agent's container. Harbor's trial.log says why.")
        guest, receipt = Path(folder, "run/guest"), Path(folder, "receipt")
        if os.path.lexists(guest):
            guest.rename(run / "guest")
        kept = receipt.read_bytes() if receipt.exists() else None
    with using_folders([str(path.absolute()) for path in run.glob("tasks")]):
        return reward(run, kind, receipt=kept)


def _keep(verdict: Verdict, logs: Path) -> None:
    write_whole(Folder(logs), "verdict.json", msgspec.json.encode(verdict) + b"\n")


if __name__ == "__main__":
    sys.exit(verify(Path(sys.argv[1]), Path(sys.argv[2]), Path(sys.argv[3]), sys.argv[4]))
