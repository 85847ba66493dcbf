"""Harbor: one task folder an instance. Both of its containers are the project's image as it is, so nothing is built."""

import json
import os
import re
import sys
from contextlib import suppress
from functools import cache
from pathlib import Path

from deskproof import apps, checkers, core, fixtures, guest, tasks
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.layout import USUAL_SCREEN, Size, read_screen
from deskproof.core.whole import write_whole
from deskproof.harnesses.packing import ExportRequest, agent_seconds, for_agent, for_grader, instance_name, packed
from deskproof.runs.seeding import Instance
from deskproof.tasks.task import Task

_HERE = Path(__file__).parent
_IMAGE = re.compile(r"[A-Za-z0-9][A-Za-z0-9._:/@-]{0,511}")

_DESKTOP = """\
The apps are on the X display `:0`, of {} × {} pixels. Do the task in their windows. From a shell,
`scrot --overwrite FILE.png` takes a screenshot, and `xdotool` moves the pointer and types."""
_CLOCKS = {
    "none": "",
    "realtime": " This task runs against the clock. `deskproof-start` opens the apps and starts it: run that first.",
    "paused": " The clock moves only as you act, and when you run `deskproof-wait SECONDS`.",
}
_SOLVE = """\
#!/bin/sh
# The oracle runs as the agent does, and the reference solution needs the apps' own user.
exec sudo /opt/deskproof-task/desktop solve
"""
_TEST = """\
#!/bin/sh
# Harbor runs this in a container of its own, which the agent never had.
set -eu
cd "$(mktemp -d)"
mkdir source run
tar -xzf /tests/deskproof.tar.gz -C source
tar -xzf /tests/key.tar.gz -C run
PYTHONPATH=$PWD/source exec /opt/deskproof-python/bin/python -P -m deskproof.harnesses.harbor_verifier \\
    run /var/lib/deskproof/evidence.tar /logs/verifier {reward}
"""
_CONFIG = """\
schema_version = "1.4"
artifacts = ["/var/lib/deskproof/evidence.tar"]

[task]
name = {name}
description = {title}
keywords = ["deskproof", "computer-use"]

[metadata]
{metadata}

[environment]
docker_image = {image}
workdir = "/home/agent"

[environment.env]
DISPLAY = ":0"
XAUTHORITY = "/home/agent/.Xauthority"
AT_SPI_BUS_ADDRESS = "unix:path=/run/deskproof-at-spi"

# Harbor has no step for setting a task up. It runs this once, as root, before the agent.
[environment.healthcheck]
command = "sh deskproof-task/desktop begin {clock} {screen} >/logs/artifacts/desktop.log 2>&1"
timeout_sec = 600
retries = 1

[agent]
user = "agent"
timeout_sec = {seconds}

[verifier]
environment_mode = "separate"
timeout_sec = 600

[[verifier.collect]]
command = "/opt/deskproof-task/desktop end"
user = "root"
timeout_sec = 600
"""


def write(request: ExportRequest, folder: Folder, *, image: str = "deskproof", screen: object = USUAL_SCREEN) -> int:
    size = read_screen(screen, request.options)
    if not (isinstance(image, str) and _IMAGE.fullmatch(image)):
        raise DeskproofError(
            f"{image!r} is not the name of an image", "Give one such as registry.example.com/deskproof:1."
        )
    if image.startswith("localhost/"):
        raise DeskproofError(
            "After each trial, podman-compose deletes an image whose name begins with localhost/",
            f"Give {image.removeprefix('localhost/')}, by which podman finds the same one.",
        )
    source, count = _HardLinked(_source()), 0
    desktop = (_HERE / "harbor_desktop.sh").read_text(encoding="utf-8").encode()
    for task, made in request.instances():
        package, key = folder.below(instance_name(made)), packed(for_grader(task, made))
        clock = made.task_file.options.get("clock", "realtime") if task.about.timed else "none"
        files = {
            "instruction.md": f"{made.task_file.brief}\n\n{_DESKTOP.format(*size)}{_CLOCKS[clock]}\n".encode(),
            "task.toml": _config(task, made, image, clock, size).encode(),
            "environment/deskproof-task/desktop": desktop,
            "environment/deskproof-task/guest.tar.gz": packed(for_agent(made)),
            "solution/solve.sh": _SOLVE.encode(),
            "solution/key.tar.gz": key,
            "tests/test.sh": _TEST.format(reward=request.reward).encode(),
            "tests/key.tar.gz": key,
        }
        for name, data in files.items():
            write_whole(package, name, data, executable=data.startswith(b"#!"))
        source.put(package, "solution/deskproof.tar.gz")
        source.put(package, "tests/deskproof.tar.gz")
        count += 1
    return count


def _config(task: Task, made: Instance, image: str, clock: str, screen: Size) -> str:
    file = made.task_file
    facts = {"task": file.task, "version": file.version, "seed": file.seed, "salt_id": file.salt_id}
    facts |= {f"options.{name}": value for name, value in sorted(file.options.items())}
    return _CONFIG.format(
        name=_toml(f"deskproof/{instance_name(made)}"),
        title=_toml(task.title),
        metadata="\n".join(f"{name} = {_toml(value)}" for name, value in facts.items() if value is not None),
        image=_toml(image),
        clock=clock,
        seconds=agent_seconds(made),
        screen=screen,
    )


def _toml(value: object) -> str:
    """TOML's strings are JSON's, but for DEL and for escaped surrogate pairs."""
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")


@cache
def _source() -> bytes:
    """This release, so that a package is graded as it was written, and the agent's image holds no checker."""
    files = {}
    for part in (sys.modules["deskproof"], core, apps, guest, checkers, fixtures, tasks):
        top = Path(str(part.__file__)).parent
        for path in top.rglob("*"):
            inside = path.relative_to(top)
            if path.is_file() and not any(name.startswith((".", "__pycache__")) for name in inside.parts):
                files[f"{part.__name__.replace('.', '/')}/{inside.as_posix()}"] = path.read_bytes()
    return packed(files)


class _HardLinked:
    """A file that every package needs, stored once where the file system has hard links."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._first: str | None = None

    def put(self, folder: Folder, name: str) -> None:
        if self._first is not None:
            with suppress(OSError):  # No links here, or as many as one file may have.
                os.link(self._first, folder.path(name))
                return
        write_whole(folder, name, self._data)
        self._first = folder.path(name)
