"""Finds tasks by the names of their files, so that adding one needs no list."""

import os
from functools import cache
from importlib import import_module

from deskproof.apps.errors import DeskproofError
from deskproof.tasks.task import Task, task_id


@cache
def _modules() -> dict[str, str]:
    here = os.path.dirname(__file__)
    families = [name for name in os.listdir(here) if name != "pages" and os.path.isdir(os.path.join(here, name))]
    return {
        task_id(name[:-3]): f"{__package__}.{family}.{name[:-3]}"
        for family in sorted(families)
        for name in sorted(os.listdir(os.path.join(here, family)))
        if name.endswith(".py") and name[:-3].isidentifier() and name[-4].isdigit()
    }


def task_ids() -> list[str]:
    return list(_modules())


def find_task(name: str) -> Task:
    if module := _modules().get(task_id(name.strip())):
        return Task(import_module(module))
    from difflib import get_close_matches

    nearest = get_close_matches(name.upper(), task_ids(), cutoff=0)
    raise DeskproofError(
        f"There is no task {name!r}. The nearest are {', '.join(nearest)}; `deskproof list` shows all of this release."
    )
