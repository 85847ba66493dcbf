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
_SIGNS = (TASK_FILE, *(f"{side}/{name}" for side in ("guest", "start") for name in ("launch.json", "brief.md")))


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
    """Links are followed last, and each folder is entered once, so a run goes by its own name and a loop ends."""
    runs, waiting, links, seen = [], [top], list[str](), set()
    while waiting or links:
        path = (waiting or links).pop()
        try:
            status = os.stat(path)
            if status.st_ino and (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            if _is_run(path):
                runs.append(path)
                continue
            with os.scandir(path) as inside:
                for entry in sorted(inside, key=lambda entry: entry.name, reverse=True):
                    if entry.name not in _LITTER and entry.is_dir():
                        (links if entry.is_symlink() else waiting).append(entry.path)
        except OSError:
            runs.append(path)  # It may hide runs, so it gets a line.
    return runs


def _is_run(path: str) -> bool:
    """A run that has lost its task.json is still one: leaving it out would flatter a pass rate."""
    return any(os.path.lexists(os.path.join(path, name)) for name in _SIGNS)
