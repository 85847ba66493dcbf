"""`list`: the built-in tasks, and then those of folders and packages."""

from importlib.resources import files

from msgspec import Struct, json

from deskproof.tasks.catalog import find_task, task_ids


class TaskInfo(Struct, frozen=True):
    """A task, as `list_tasks` describes it."""

    id: str
    title: str
    family: str
    apps: tuple[str, ...]
    background: bool
    quiet: bool
    """Whether its solution has been proved a full pass in the background, by accessibility actions alone."""
    mistakes: tuple[str, ...]
    options: dict[str, tuple[str, ...]]
    """The values of each option, the default first. `pace` also takes every whole number between its values."""
    steps: int
    """How many a model gets."""


def list_tasks() -> list[TaskInfo]:
    """Every task: the built-in ones, and those of your folders and packages."""
    proved = json.decode(files("deskproof.tasks").joinpath("quiet.json").read_bytes(), type=dict[str, int])
    return [
        TaskInfo(
            id=task.id,
            title=task.title,
            family=task.family,
            apps=task.about.apps,
            background=task.about.background,
            quiet=proved.get(task.id) == task.about.version,
            mistakes=tuple(task.mistakes({})),
            options=task.options,
            steps=task.about.steps,
        )
        for task in map(find_task, task_ids())
    ]
