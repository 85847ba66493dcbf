"""`check` for many runs."""

import os
from collections.abc import Iterable, Iterator

from deskproof.apps.journal.folder import StrPath
from deskproof.checkers.verdict import Verdict
from deskproof.grading import check
from deskproof.parallel import cores, ordered_map
from deskproof.runs import TASK_FILE

_RUNS_PER_WORKER = 100
"""Below this, starting a worker costs more than it saves."""
_LITTER = ("__MACOSX", ".git")


def check_all(*paths: StrPath, jobs: int = 1) -> Iterator[Verdict]:
    """A verdict for each run at or under the paths, in path order. A path with no run gets an `unknown` of its own."""
    return check_runs(find_runs(paths), jobs)


def check_runs(runs: list[str], jobs: int | None) -> Iterator[Verdict]:
    if jobs is None:
        jobs = max(min(cores(), len(runs) // _RUNS_PER_WORKER), 1)
    return ordered_map(check, runs, min(jobs, max(len(runs), 1)), chunk=32)


def find_runs(paths: Iterable[StrPath]) -> list[str]:
    found: dict[str, str] = {}
    for path in [os.fspath(path) for path in paths]:
        for run in _runs_under(path) or [path]:
            found.setdefault(os.path.abspath(run), run)
    return sorted(found.values(), key=lambda run: run.split(os.sep))


def _runs_under(top: str) -> list[str]:
    runs, waiting = [], [top]
    while waiting:
        path = waiting.pop()
        if _is_run(path):
            runs.append(path)
        elif path is top or not os.path.islink(path):
            try:
                with os.scandir(path) as inside:
                    waiting += [entry.path for entry in inside if entry.name not in _LITTER and entry.is_dir()]
            except OSError:
                runs.append(path)  # It may hide runs, so it gets a line.
    return runs


def _is_run(path: str) -> bool:
    """A run that has lost its task.json is still one: leaving it out would flatter a pass rate."""
    return any(
        os.path.lexists(os.path.join(path, name)) for name in (TASK_FILE, "guest/launch.json", "start/launch.json")
    )
