"""The fields of trials that take knowledge of their tasks: the family, the apps, and whose limits they were."""

import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import PLAN, read_stored
from deskproof.core.records import Plan
from deskproof.guest.trial.records import TIMEOUT
from deskproof.tasks.catalog import find_task
from deskproof.tasks.task import Task

NOT_KNOWN = "?"
PER_TASK = "per-task"
Fields = Mapping[str, str]


class _Budget(NamedTuple):
    task: str
    steps: str


def catalog_fields(trials: Sequence[tuple[str, Fields]]) -> list[dict[str, str]]:
    """For the path and the other fields of each. A task need not be installed."""
    tasks = {name: installed(name) for name in {fields["task"] for _, fields in trials}}
    own = {_Budget(name, str(steps)) for name, task in tasks.items() if task for steps in task.budgets()}
    batches: dict[tuple[str, str], set[_Budget]] = defaultdict(set)
    for path, fields in trials:
        if fields["max_steps"].isdecimal():
            batches[_batch(path, fields)].add(_Budget(fields["task"], fields["max_steps"]))
    everywhere = set[_Budget]().union(*batches.values())
    per_task = {batch: _per_task(budgets, everywhere, own) for batch, budgets in batches.items()}
    usual = PER_TASK if any(fields["timeout"] == PER_TASK for _, fields in trials) else str(TIMEOUT)
    found = []
    for path, fields in trials:
        task, budget = tasks[fields["task"]], _Budget(fields["task"], fields["max_steps"])
        steps = PER_TASK if budget in per_task.get(_batch(path, fields), ()) else budget.steps
        found.append({"family": task.family if task else NOT_KNOWN, "app": _apps(path, task), "max_steps": steps})
        if fields["timeout"] == str(TIMEOUT) and task and not task.about.timed:  # That is such a task's own.
            found[-1]["timeout"] = usual
    return found


def installed(name: str) -> Task | None:
    with suppress(DeskproofError):
        return find_task(name)
    return None


def _apps(path: str, task: Task | None) -> str:
    """The run's own plan comes first, since another version of the task may have other apps."""
    apps = task.about.apps if task else (NOT_KNOWN,)
    with suppress(DeskproofError):
        apps = read_stored(Folder(path).below("start"), PLAN, Plan).value.apps
    return "+".join(sorted(apps))


def _batch(path: str, fields: Fields) -> tuple[str, str]:
    return os.path.dirname(os.path.abspath(path)), fields["agent"]


def _per_task(batch: set[_Budget], everywhere: set[_Budget], own: set[_Budget]) -> set[_Budget]:
    """Those of one agent's budgets in one folder that came with their tasks. A trial records only the number."""
    if _vary_by_task(everywhere) or _vary_by_task(batch):
        return batch
    if len({budget.steps for budget in batch}) == 1:  # One for all, which may happen to be some task's own.
        return batch if batch <= own else set()
    return batch & own


def _vary_by_task(budgets: set[_Budget]) -> bool:
    return len({budget.task for budget in budgets}) == len(budgets) and len({budget.steps for budget in budgets}) > 1
