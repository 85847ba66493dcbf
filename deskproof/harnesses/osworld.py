"""OSWorld: one JSON file an instance, which holds the run itself and needs no change to OSWorld.

OSWorld ignores a command's exit status. Only a failed `execute_with_verification` raises, so one follows each step.
"""

import json
from base64 import b64encode
from hashlib import sha256
from pathlib import PurePosixPath
from typing import Any

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.layout import read_scale
from deskproof.core.whole import write_whole
from deskproof.harnesses.packing import ExportRequest, for_agent, for_grader, instance_name, packed
from deskproof.runs.seeding import Instance
from deskproof.tasks.task import Task

Step = dict[str, Any]

# Linux takes 128 KiB in one argument.
_PIECE = 100_000
_TIMED = "OSWorld's runners wait a minute between setting a task up and showing it, and cannot move a paused clock"


def write(request: ExportRequest, folder: Folder, *, python: str = "/opt/deskproof/bin/python") -> int:
    if not (isinstance(python, str) and python.isprintable() and PurePosixPath(python).is_absolute()):
        raise DeskproofError(f"{python!r} is not a path in the VM", "Give one such as /opt/deskproof/bin/python.")
    if request.reward != "pass":
        raise DeskproofError(
            "OSWorld's `exact_match` gives only 0 or 1", "Leave `--reward` out; verdict.json has the score."
        )
    if read_scale(request.options) != 100:
        raise DeskproofError(
            "OSWorld's VM has a screen of its own, which a scale cannot multiply", "Leave `scale` out."
        )
    tasks = [task for task in request.tasks if not task.about.timed]
    if not tasks or (request.named and len(tasks) < len(request.tasks)):
        timed = ", ".join(task.id for task in request.tasks if task.about.timed)
        raise DeskproofError(f"{_TIMED}, so it takes no timed task", f"Leave out {timed}.")
    index: dict[str, list[str]] = {}
    for task, made in request._replace(tasks=tasks).instances():
        domain, name = task.id.lower(), instance_name(made)
        _save(folder, f"examples/{domain}/{name}.json", _example(task, made, python))
        index.setdefault(domain, []).append(name)
    _save(folder, "test_all.json", index)
    return sum(map(len, index.values()))


def _example(task: Task, made: Instance, python: str) -> dict[str, Any]:
    guest, key = packed(for_agent(made)), packed(for_grader(task, made))
    # Each step leaves its result under a name that comes from its input, so the agent cannot plant the last.
    ready, graded = (f".deskproof-task/{sha256(data).hexdigest()}" for data in (guest, key))
    return {
        "id": instance_name(made),
        "snapshot": "deskproof",
        "instruction": made.task_file.brief,
        "source": "deskproof",
        "related_apps": list(task.about.apps),
        "config": _steps(python, "begin", guest, ready, "launch.txt"),
        "evaluator": {
            "postconfig": _steps(python, "end", key, graded, "verdict.json"),
            "func": "exact_match",
            "result": {"type": "vm_command_line", "command": ["cat", f"~/{graded}"]},
            "expected": {"type": "rule", "rules": {"expected": "1\n"}},
        },
    }


def _steps(python: str, verb: str, archive: bytes, result: str, output: str) -> list[Step]:
    text, module = b64encode(archive).decode(), [python, "-P", "-m", "deskproof.harnesses.osworld_vm"]
    *earlier, last = (text[at : at + _PIECE] for at in range(0, len(text), _PIECE))
    name = PurePosixPath(result).name
    steps: list[Step] = [
        {"type": "execute", "parameters": {"command": [*module, "keep", name, str(number), piece]}}
        for number, piece in enumerate(earlier)
    ]
    command = [*module, verb, name, str(len(earlier)), last]
    steps.append({"type": "execute", "parameters": {"command": command, "stdout": output, "stderr": f"{verb}.log"}})
    advice = (
        f"Deskproof's `{verb}` step left no result. See {verb}.log in OSWorld's cache; without one, is it installed?"
    )
    verification = {"command_success": f'test -f "$HOME/{result}"'}
    wanted = {"command": ["echo", advice], "verification": verification, "max_wait_time": 10}
    return [*steps, {"type": "execute_with_verification", "parameters": wanted}]


def _save(folder: Folder, name: str, value: object) -> None:
    # In ASCII, since OSWorld's scripts do not all name an encoding.
    write_whole(folder, name, f"{json.dumps(value, indent=2)}\n".encode())
