"""OSWorld needs a hypervisor and its own image, so `Machine` runs a file's commands by the rules of its source."""

import json
import shutil
import subprocess
import sys
from base64 import b64decode
from contextlib import suppress

import pytest

import deskproof
from deskproof.harnesses import osworld


class StepFailed(Exception):
    pass


class Machine:
    def __init__(self, home, env):
        self.home, self.env, self.cache = home, {**env, "HOME": str(home)}, {}
        self.run = home / ".deskproof-task/run"

    def execute(self, command):
        """With pipes, which wait for any child that keeps them. The exit status goes unread."""
        command = [str(self.home / word[2:]) if word.startswith("~/") else word for word in command]
        return subprocess.run(command, env=self.env, cwd="/", capture_output=True, text=True, timeout=120)

    def set_up(self, steps):
        for step in steps:
            getattr(self, f"_{step['type']}")(**step["parameters"])

    def evaluate(self, example):
        evaluator = example["evaluator"]
        self.set_up(evaluator["postconfig"])
        kinds = (evaluator["func"], evaluator["result"]["type"], evaluator["expected"]["type"])
        assert kinds == ("exact_match", "vm_command_line", "rule")
        return float(self.execute(evaluator["result"]["command"]).stdout == evaluator["expected"]["rules"]["expected"])

    def _execute(self, command, stdout="", stderr=""):
        done = self.execute(command)
        self.cache |= {stdout: done.stdout, stderr: done.stderr}

    def _execute_with_verification(self, command, verification, max_wait_time):
        said = self.execute(command).stdout
        if self.execute(["sh", "-c", verification["command_success"]]).returncode:
            raise StepFailed(said)


@pytest.fixture
def machine(desktop, tmp_path):
    (tmp_path / "a home").mkdir()
    made = Machine(tmp_path / "a home", desktop)
    yield made
    with suppress(deskproof.DeskproofError):
        deskproof.stop(made.run)


@pytest.fixture
def example(tmp_path):
    """Loads the one example, as OSWorld's runners find it."""

    def export(task="IR-02"):
        deskproof.export("osworld", task, [7], out=tmp_path / "out", python=sys.executable)
        ((domain, (name,)),) = json.loads((tmp_path / "out/test_all.json").read_text("ascii")).items()
        loaded = json.loads((tmp_path / f"out/examples/{domain}/{name}.json").read_text("ascii"))
        assert loaded["id"] == name
        return loaded

    return export


def solve(machine, twin):
    shutil.copy(twin / "task.json", machine.run)
    deskproof.solve(machine.run, via="x11")
    (machine.run / "task.json").unlink()


def test_the_solution_scores_one_and_the_key_comes_only_after_it(machine, example, new_run):
    task, twin = example(), new_run("IR-02")
    assert task["instruction"] == json.loads((twin / "task.json").read_bytes())["brief"]
    machine.set_up(task["config"])
    assert [path.name for path in machine.run.iterdir()] == ["guest"]
    assert not any(b'"key"' in path.read_bytes() for path in machine.home.rglob("*") if path.is_file())
    solve(machine, twin)
    assert machine.evaluate(task) == 1
    verdict = json.loads(machine.cache["verdict.json"])
    assert (verdict["verdict"], verdict["notes"]) == ("pass", [])
    assert not list(machine.home.rglob("task.json"))
    assert machine.evaluate(task) == 1, "a second evaluation finds the same evidence"


def test_idling_scores_zero_also_where_the_files_come_in_pieces(machine, example, monkeypatch):
    monkeypatch.setattr(osworld, "_PIECE", 1001)
    task = example()
    assert min(len(task["config"]), len(task["evaluator"]["postconfig"])) > 2
    machine.set_up(task["config"])
    assert machine.evaluate(task) == 0
    assert [check["status"] for check in json.loads(machine.cache["verdict.json"])["checks"]] == [
        "fail",
        "pass",
        "pass",
    ]


def test_deleting_the_run_with_its_receipt_scores_zero(machine, example):
    machine.set_up((task := example())["config"])
    deskproof.stop(machine.run)
    shutil.rmtree(machine.run.parent)
    assert machine.evaluate(task) == 0
    assert json.loads(machine.cache["verdict.json"])["checks"][-1]["name"] == "evidence left whole"


def test_apps_that_cannot_start_are_an_error(machine, example):
    machine.env = {"HOME": machine.env["HOME"], "PATH": machine.env["PATH"]}
    with pytest.raises(StepFailed, match=r"begin\.log"):
        machine.set_up(example()["config"])
    assert "There is no display" in machine.cache["begin.log"]


def test_a_verdict_that_is_unknown_is_an_error(machine, example, monkeypatch):
    grader = osworld.for_grader
    monkeypatch.setattr(osworld, "for_grader", lambda *given: grader(*given) | {"start/irtestapp/world.json": b"{}"})
    machine.set_up((task := example())["config"])
    with pytest.raises(StepFailed, match=r"end\.log"):
        machine.evaluate(task)
    assert "its verdict is unknown" in machine.cache["end.log"]


def test_timed_tasks_are_left_out_and_every_other_fits_into_a_command(tmp_path):
    count = deskproof.export("osworld", seeds=[7], out=tmp_path)
    wanted = {task.id.lower() for task in deskproof.list_tasks() if "clock" not in task.options}
    assert json.loads((tmp_path / "test_all.json").read_bytes()).keys() == wanted
    assert count == len(wanted) < len(deskproof.list_tasks())
    for path in tmp_path.glob("examples/*/*.json"):
        command = json.loads(path.read_bytes())["config"][0]["parameters"]["command"]
        assert b64decode(command[-1]).startswith(b"\x1f\x8b")
        assert len(command[-1]) < 128 * 1024
