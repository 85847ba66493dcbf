"""Files as one archive, with the same bytes every time."""

import gzip
import io
import tarfile
from collections.abc import Mapping

from deskproof.runs.seeding import Instance
from deskproof.tasks.catalog import source_of
from deskproof.tasks.source_files import source_files
from deskproof.tasks.task import Task


def packed(files: Mapping[str, bytes]) -> bytes:
    """A .tar.gz with no times and no owners."""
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
