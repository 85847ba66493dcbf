import shutil
from pathlib import Path
from typing import NamedTuple

import pytest

import deskproof
from deskproof.core.task_folders import using_folders
from deskproof.tasks.interruptions import ir_02

# IR-02, but for a checker that does what a file beside its folder says. It never harms a process that is not named.
TRAP = """

_check = check


def check(key, evidence):
    import os, pathlib

    order = pathlib.Path(__file__).parents[1] / "order"
    if order.exists():
        verb, *pids = order.read_text().split()
        if verb.endswith("once"):
            order.unlink()
        if str(os.getppid()) in pids:
            os.kill(os.getppid() if verb.startswith("parent") else os.getpid(), 9)
            os._exit(1)
    return _check(key, evidence)
"""


class Trapped(NamedTuple):
    runs: Path
    tasks: Path
    order: Path
    """`self`, `self-once`, `parent` or `parent-once`, then the pids of the parents under which the checker kills."""


@pytest.fixture
def trapped(played, tmp_path):
    """Forty runs that pass and fail by turns, and among them `20-own`, of a task from a folder."""
    (tasks := tmp_path / "tasks").mkdir()
    (tasks / "own_01.py").write_text(Path(ir_02.__file__).read_text() + TRAP)
    with using_folders([str(tasks)]):
        deskproof.solve(deskproof.setup("OWN-01", 1, tmp_path / "runs/20-own"))
    originals = played(), played("restarts")
    for number in range(40):
        shutil.copytree(originals[number % 2], tmp_path / f"runs/{number:02}")
    with using_folders([]):
        yield Trapped(tmp_path / "runs", tasks, tmp_path / "order")
