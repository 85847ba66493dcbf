"""Holds the trials that a results folder has to the tasks as they are now, so that no two kinds are counted as one."""

import inspect
import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256

from msgspec import Struct

from deskproof.core.canonical import pretty
from deskproof.core.documents import file_digest
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_value
from deskproof.core.records import FORMAT
from deskproof.core.whole import write_whole
from deskproof.runs.task_file import TaskFile, read_task_file
from deskproof.tasks.task import Task
from deskproof.trials.judging import judge
from deskproof.trials.trial import Trial, read_trial

SOURCES_FILE = "sources.json"


class _Sources(Struct, frozen=True):
    format: int
    digests: dict[str, str]
    """Of each task's source, by its id, as it was when its trials were last judged."""


def hold_to_tasks(
    results: Folder, tasks: Sequence[Task], made_now: Callable[[Task, int], TaskFile], *, by_reference: bool
) -> list[str]:
    """Refuses trials that cannot be counted with new ones. Gives what there is to tell of an edit that allows it."""
    before: dict[str, str] = {}
    with suppress(Damaged):  # Release 0.1 wrote none.
        before = read_value(results, SOURCES_FILE, _Sources).digests
    now, names, edited = {task.id: _source_digest(task) for task in tasks}, sorted(os.listdir(results.root)), {}
    for task in tasks:
        runs = [results.path(name) for name in names if re.fullmatch(rf"{re.escape(task.id)}-seed\d+-\d+", name)]
        for run in runs:
            _hold_to_instance(run, task, made_now)
        if runs and before.get(task.id) != now[task.id]:
            if by_reference and task.id in before:
                raise _refusal(results.root, task, "was edited, perhaps in the solution that they played")
            edited[task.id] = runs
    notes = list(_judged_again(edited, before))
    if before | now != before:
        write_whole(results, SOURCES_FILE, pretty(_Sources(FORMAT, before | now)))
    return notes


def recorded(run: str) -> Trial:
    """A recorded trial is never run again, or a bad result could be rolled anew by damaging its file."""
    with suppress(Damaged):
        return read_trial(run)
    return _judged(run)


def _hold_to_instance(run: str, task: Task, made_now: Callable[[Task, int], TaskFile]) -> None:
    trial, results = recorded(run), os.path.dirname(run)
    if trial.version != task.about.version:
        raise _refusal(results, task, f"is at version {task.about.version}, and they are of version {trial.version}")
    try:
        then = read_task_file(run)
    except DeskproofError:  # Only trial.json was kept.
        return
    now = made_now(task, trial.seed)
    if parts := [name for name in ("brief", "key", "start") if getattr(then, name) != getattr(now, name)]:
        raise _refusal(results, task, f"has changed: seed {trial.seed} now gives another {' and '.join(parts)}")


def _judged_again(edited: dict[str, list[str]], before: dict[str, str]) -> Iterator[str]:
    """The agent met the same instances, so only the checker can have changed for them."""
    for task, runs in edited.items():
        changed = sum(recorded(run).outcome != _judged(run).outcome for run in runs)
        yield (
            f"{task} {'was' if task in before else 'may have been'} edited since its trials were run. Its instances "
            f"are the same, so they were judged again, and {changed} of {len(runs)} changed."
        )


def _judged(run: str) -> Trial:
    try:
        return judge(run)
    except DeskproofError as error:
        raise DeskproofError(f"{run} cannot be judged: {error} Remove it to run that trial again.") from None


def _refusal(results: str, task: Task, how: str) -> DeskproofError:
    return DeskproofError(
        f"The trials of {task.id} in {results} cannot be resumed. The task {how}",
        f"Give another folder, or remove {os.path.join(results, task.id)}-seed*.",
    )


def _source_digest(task: Task) -> str:
    """Of its file, and of those beside it from which it imports. Other tasks in its folder do not count."""
    top, found, waiting = os.path.dirname(inspect.getfile(task.module)), {}, [task.module]
    while waiting:
        module = waiting.pop()
        path = getattr(module, "__file__", None) or ""
        if path.startswith(top + os.sep) and path not in found:
            with open(path, "rb") as file:
                found[path] = file_digest(file.read())
            waiting += filter(None, map(inspect.getmodule, vars(module).values()))
    return sha256(" ".join(sorted(found.values())).encode()).hexdigest()
