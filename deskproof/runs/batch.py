"""`check` for many runs."""

import gc
import os
import stat
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing

from msgspec.structs import replace

from deskproof.checkers.verdict import Verdict
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath, is_partial
from deskproof.parallel.dispatch import Workers, cores_for, ordered_map
from deskproof.runs.grading import check, storable
from deskproof.runs.task_file import LITTER, SIGNS, is_archive

_RUNS_PER_WORKER = 100
_CHUNK = 64
_OBJECTS_BETWEEN_COLLECTIONS = 50_000


def check_all(*paths: StrPath, jobs: int | None = None, cluster: str | None = None) -> Iterator[Verdict]:
    """A verdict for each run at or under the paths, in path order. A path with no run gets an `unknown` of its own."""
    return check_runs(find_runs(paths, archives=True), Workers(jobs, cluster))


def check_runs(runs: list[str], workers: Workers) -> Generator[Verdict, None, None]:
    workers = workers.settled(len(runs), lambda: cores_for(len(runs), _RUNS_PER_WORKER))
    chunk = max(min(len(runs) // (8 * (workers.jobs or 4)), _CHUNK), 1)
    if workers.cluster is None:
        return ordered_map(check if workers.alone else _check_in_worker, runs, workers, _lost, chunk)
    return _held_to_this_machine(runs, ordered_map(_check_in_worker, map(_absolute, runs), workers, _lost, chunk))


def collect_garbage_seldom() -> None:
    """For a process of our own. Grading makes many short-lived records and hardly a cycle among them."""
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _check_in_worker(run: str) -> Verdict:
    collect_garbage_seldom()
    return check(run)


def _absolute(path: str) -> str:
    """Not `abspath`, which reads `link/..` otherwise than the system does."""
    return path and os.path.join(os.getcwd(), path)


def _held_to_this_machine(runs: list[str], verdicts: Generator[Verdict, None, None]) -> Generator[Verdict, None, None]:
    """A worker that lacks the files or the task would call every run unreadable, and that is no grade."""
    with closing(verdicts):
        for run, verdict in zip(runs, verdicts, strict=True):
            if verdict.cause != "input":
                yield replace(verdict, run=storable(run))
            elif (own := check(run)).cause == "input":
                yield own
            else:
                raise DeskproofError(
                    f"A worker of the cluster cannot read a run that this machine can: {' '.join(verdict.notes)}",
                    "Every worker needs the runs, and any folder of tasks, at the same paths as here.",
                )


def _lost(run: str, cause: str) -> Verdict:
    note = f"It could not be graded: {cause} If it was not for want of memory, this is a bug in Deskproof."
    return Verdict(run=storable(run), cause="bug", notes=(note,))


def find_runs(paths: Iterable[StrPath], *, archives: bool = False) -> list[str]:
    """With `archives`, each one outside a run counts as a run. What it holds is not known until it is graded."""
    found: dict[str, str] = {}
    for path in [os.fspath(path) for path in paths]:
        for run in _runs_under(path, archives) or [path]:
            found.setdefault(os.path.abspath(run), run)
    # No name holds a NUL, so this sorts by each part of a path in turn.
    return sorted(found.values(), key=lambda run: run.replace(os.sep, "\0"))


def _runs_under(top: str, archives: bool) -> list[str]:
    """Links are followed last, and each folder is entered once, so a run goes by its own name and a loop ends."""
    runs, waiting, links, seen = [], [top], list[str](), set()
    files: set[str] = set()
    while waiting or links:
        path = (waiting or links).pop()
        try:
            status = os.stat(path)
            if not stat.S_ISDIR(status.st_mode):
                if (real := os.path.realpath(path)) not in files:  # Not by inode: runs may be hard links of each other.
                    files.add(real)
                    runs.append(path)
                continue
            if status.st_ino and (status.st_dev, status.st_ino) in seen:
                continue
            seen.add((status.st_dev, status.st_ino))
            if any(map(Folder(path).exists, SIGNS)):
                runs.append(path)
                continue
            with os.scandir(path) as inside:
                for entry in sorted(inside, key=lambda entry: entry.name, reverse=True):
                    packed = archives and is_archive(entry.name) and not entry.name.startswith("._")
                    if packed or (entry.name not in LITTER and not is_partial(entry.name) and entry.is_dir()):
                        (links if entry.is_symlink() else waiting).append(entry.path)
        except OSError:
            runs.append(path)  # It may hide runs, so it gets a line.
    return runs
