"""`export`: writes tasks in a harness's format, whole or not at all.

A format is a module here with `write(request, folder, *, SETTING=DEFAULT...) -> int`. It fills the empty `folder`,
which is moved afterwards, so no file may hold its path. It returns how many tasks or episodes it wrote.
"""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from deskproof.auditing.sweep import chosen
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.whole import whole_folder
from deskproof.runs.reward import RewardKind, require_reward_kind
from deskproof.runs.seeding import Instance, Salt, instance, read_salt, require_seed
from deskproof.tasks.task import Options, Task

FORMATS = ("harbor", "cua-bench", "agentenv", "osworld", "trajectories")


class ExportRequest(NamedTuple):
    tasks: Sequence[Task]
    named: bool
    """False if the caller named no task, and so got all that take the options."""
    seeds: Sequence[int]
    salt: Salt
    options: Options
    reward: RewardKind
    on_instance: Callable[[], object] = lambda: None

    def instances(self) -> Iterator[tuple[Task, Instance]]:
        """One at a time. `seeding.write_run` turns an instance into a run folder."""
        if not self.seeds:
            raise DeskproofError("There are no seeds to export", "Give a range, such as `--seeds 0-99`.")
        for task in self.tasks:
            for seed in self.seeds:
                yield task, instance(task, seed, self.salt, self.options)
                self.on_instance()


def instance_name(made: Instance) -> str:
    """Such as `ir-02-7`: in lower case, since harnesses name images and containers after it."""
    return f"{made.task_file.task.lower()}-{made.task_file.seed}"


def export(
    format: str,
    tasks: Iterable[str | ModuleType] | str | ModuleType = (),
    seeds: Sequence[int] = (),
    *,
    out: StrPath,
    options: Mapping[str, str] | None = None,
    salt_file: StrPath | None = None,
    reward: str = "pass",
    **settings: object,
) -> int:
    """Writes into `out`, which must be new or empty, and returns how many tasks or episodes it wrote.

    With no task named, all that take the options are exported. `settings` are those of the format.
    """
    return write_export(format, export_request(tasks, seeds, options or {}, salt_file, reward), out, settings)


def export_request(
    tasks: Iterable[str | ModuleType] | str | ModuleType,
    seeds: Sequence[int],
    options: Options,
    salt_file: StrPath | None,
    reward: str,
) -> ExportRequest:
    named = [tasks] if isinstance(tasks, str | ModuleType) else list(tasks)
    for seed in (*seeds[:1], *seeds[-1:]) if isinstance(seeds, range) else seeds:
        require_seed(seed)
    distinct = {task.id: task for task in chosen(named, options)}
    seeds = seeds if isinstance(seeds, range) else list(dict.fromkeys(seeds))
    kind = require_reward_kind(reward)
    return ExportRequest(list(distinct.values()), bool(named), seeds, read_salt(salt_file), dict(options), kind)


def write_export(format: str, request: ExportRequest, out: StrPath, settings: Mapping[str, object]) -> int:
    if format not in FORMATS:
        raise DeskproofError(f"There is no format {format!r}", f"Use one of {', '.join(FORMATS)}.")
    write: Callable[..., int] = import_module(f"{__package__}.{format.replace('-', '_')}").write
    taken = [name for name, one in inspect.signature(write).parameters.items() if one.kind is one.KEYWORD_ONLY]
    for name in settings:
        if name not in taken:
            others = f"It takes {', '.join(taken)}." if taken else "Leave it out."
            raise DeskproofError(f"The format {format} has no setting {name!r}. {others}")
    with whole_folder(out) as folder:
        return write(request, folder, **settings)
