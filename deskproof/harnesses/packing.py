"""What every format is asked for, and the parts of an instance that go into a package."""

import gzip
import io
import tarfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from deskproof.core.clock import real_time
from deskproof.core.errors import DeskproofError
from deskproof.guest.trial.records import Limits
from deskproof.runs.reward import RewardKind
from deskproof.runs.seeding import Instance, Salt, instance
from deskproof.tasks.catalog import source_of
from deskproof.tasks.pacing import read_pace
from deskproof.tasks.source_files import source_files
from deskproof.tasks.task import Options, Task


class ExportRequest(NamedTuple):
    tasks: Sequence[Task]
    named: bool
    """False if the caller named no task, and so got all that take the options."""
    seeds: Sequence[int]
    salt: Salt
    options: Options
    reward: RewardKind
    on_instance: Callable[[], object] = lambda: None

    def instances(self, *, can_wait: bool = True) -> Iterator[tuple[Task, Instance]]:
        """One at a time. `seeding.write_run` turns an instance into a run folder.

        For a harness whose agents cannot wait on a paused clock, one that is paused by default runs.
        """
        if not self.seeds:
            raise DeskproofError("There are no seeds to export", "Give a range, such as `--seeds 0-99`.")
        for task in self.tasks:
            running = {"clock": "realtime"} if not can_wait and "clock" in task.settled({}) else {}
            for seed in self.seeds:
                yield task, instance(task, seed, self.salt, running | dict(self.options))
                self.on_instance()


def agent_seconds(made: Instance) -> int:
    """In real time: half an hour, or more if the task's steps or its deadlines need that."""
    timing = line.timing("realtime") if (line := made.scenario.timeline) else None
    usual = Limits.asked(None, None).for_task(timing).seconds or 0
    return real_time(max(1800, made.seconds, usual), read_pace(made.task_file.options))


def instance_name(made: Instance) -> str:
    """Such as `ir-02-7`: in lower case, since harnesses name images and containers after it."""
    return f"{made.task_file.task.lower()}-{made.task_file.seed}"


def packed(files: Mapping[str, bytes]) -> bytes:
    """A .tar.gz with no times and no owners, so that it has the same bytes every time."""
    stream = io.BytesIO()
    with tarfile.open(fileobj=stream, mode="w") as archive:
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(name)
            member.size = len(data)
            archive.addfile(member, io.BytesIO(data))
    return gzip.compress(stream.getvalue(), mtime=0)


def for_agent(made: Instance) -> dict[str, bytes]:
    """`guest/`, which holds no key and no seed."""
    return {name: data for name, data in made.files.items() if name.startswith("guest/")}


def for_grader(task: Task, made: Instance) -> dict[str, bytes]:
    """The rest of the run, and in `tasks/` the source of a task that is not built in."""
    rest = {name: data for name, data in made.files.items() if not name.startswith("guest/")}
    return rest | task_files(task)


def task_files(task: Task) -> dict[str, bytes]:
    """A built-in task needs none."""
    source = source_of(task.id)
    return {f"tasks/{name}": data for name, data in source_files(source).items()} if source else {}
