"""What a Harbor package holds, and its verifier outside a container. real/ runs packages in Harbor itself."""

import json
import os
import re
import runpy
import shutil
import subprocess
import sys
import tarfile
import tomllib
from pathlib import Path

import pytest

import deskproof
from deskproof.core.catalog import programs
from deskproof.core.task_folders import using_folders
from deskproof.harnesses.harbor import _toml
from deskproof.runs.reward import launch_receipt

TOP = Path(__file__).parents[2]


@pytest.fixture
def package(tmp_path):
    def export(task="IR-02", **how):
        deskproof.export("harbor", task, [7], out=tmp_path / "out", **how)
        return tmp_path / "out" / f"{task.lower()}-7"

    return export


def members(path):
    with tarfile.open(path) as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


@pytest.fixture
def verify(tmp_path):
    """Runs tests/test.sh on a run's guest, with the container's paths moved and without the packages that it lacks."""

    def run_script(package, run, receipt):
        if run is not None:
            (tmp_path / "receipt").write_bytes(receipt)
            with tarfile.open(tmp_path / "evidence.tar", "w") as archive:
                archive.add(run / "guest", "run/guest")
                archive.add(tmp_path / "receipt", "receipt")
        for folder in ("logs", "absent"):
            (tmp_path / folder).mkdir()
        needed = tomllib.loads((TOP / "pyproject.toml").read_text())["project"]["dependencies"]
        kept = runpy.run_path(str(TOP / "build/container/requirements.py"))["requirements"](TOP / "pyproject.toml")
        absent = {re.match(r"[\w-]+", one)[0] for one in needed if one not in kept}
        assert "PySide6-Essentials" in absent
        for name in (one.partition("-")[0] for one in absent):
            (tmp_path / f"absent/{name}.py").write_text("raise ImportError")
        script = (package / "tests/test.sh").read_text()
        for inside, outside in {
            "/tests/": f"{package}/tests/",
            "/opt/deskproof-python/bin/python": sys.executable,
            "/var/lib/deskproof": tmp_path,
            "/logs/verifier": tmp_path / "logs",
            "$PWD/source": f"$PWD/source:{tmp_path}/absent",
        }.items():
            assert inside in script
            script = script.replace(inside, str(outside))
        env = {"PATH": os.environ["PATH"], "TMPDIR": str(tmp_path)}
        done = subprocess.run(["sh", "-c", script], env=env, capture_output=True, text=True, timeout=120)
        return {path.name: path.read_text() for path in (tmp_path / "logs").iterdir()} | {"said": done.stderr}

    return run_script


def played(run, mistake=None):
    deskproof.solve(run, mistake=mistake)
    return run, b"".join(launch_receipt(run).splitlines(keepends=True)[:-1])


def test_the_agents_side_has_the_guest_and_nothing_else_of_the_run(package, tmp_path):
    (tmp_path / "salt").write_text("a long secret phrase")
    how = {"options": {"theme": "dark"}, "salt_file": tmp_path / "salt"}
    task, run = package(image="registry.example.com/desk:1", **how), tmp_path / "run"
    brief = deskproof.setup("IR-02", 7, run, **how).brief
    files = {path.relative_to(run).as_posix(): path.read_bytes() for path in run.rglob("*") if path.is_file()}
    assert {path.name for path in (task / "environment").rglob("*") if path.is_file()} == {"desktop", "guest.tar.gz"}
    guest = members(task / "environment/deskproof-task/guest.tar.gz")
    assert guest == {name: data for name, data in files.items() if name.startswith("guest/")}
    assert guest | members(task / "tests/key.tar.gz") == files
    assert (task / "instruction.md").read_text("utf-8").startswith(f"{brief}\n\n")
    config = tomllib.loads((task / "task.toml").read_text("utf-8"))
    assert (config["verifier"]["environment_mode"], config["agent"]["user"]) == ("separate", "agent")
    assert config["environment"]["docker_image"] == "registry.example.com/desk:1"
    stored = json.loads(files["task.json"])
    assert config["metadata"] == {name: stored[name] for name in ("task", "version", "seed", "salt_id", "options")}
    for script in ("environment/deskproof-task/desktop", "solution/solve.sh", "tests/test.sh"):
        subprocess.run(["sh", "-n", task / script], check=True)


@pytest.mark.parametrize(("clock", "command"), [("realtime", "deskproof-start"), ("paused", "deskproof-wait")])
def test_a_timed_task_tells_the_agent_of_its_clock(package, clock, command):
    task = package("RT-01", options={"clock": clock})
    assert command in (task / "instruction.md").read_text("utf-8")
    assert f"desktop begin {clock} " in (task / "task.toml").read_text("utf-8")


def test_any_title_stays_text():
    title = 'a "b" \\ {c}\n\x7f\x01 é 🙂'
    assert tomllib.loads(f"title = {_toml(title)}") == {"title": title}


def test_packages_share_one_copy_of_the_source_or_else_each_has_its_own(tmp_path, monkeypatch):
    def copies(out):
        deskproof.export("harbor", "IR-02", range(2), out=out)
        paths = list(out.glob("*/*/deskproof.tar.gz"))
        assert (len(paths), len({path.read_bytes() for path in paths})) == (4, 1)
        return len({path.stat().st_ino for path in paths})

    def refuse(*_):
        raise PermissionError

    assert copies(tmp_path / "linked") == 1
    monkeypatch.setattr(os, "link", refuse)
    assert copies(tmp_path / "copied") == 4


@pytest.mark.parametrize(
    ("mistake", "kind", "value"), [(None, "pass", 1), ("discards", "pass", 0), ("discards", "score", 0.5)]
)
def test_the_verifier_writes_the_reward_and_the_verdict(package, verify, new_run, mistake, kind, value):
    logs = verify(package("IR-03", reward=kind), *played(new_run("IR-03"), mistake))
    assert float(logs["reward.txt"]) == value
    assert json.loads(logs["verdict.json"])["verdict"] == ("fail" if mistake else "pass")


TASKS_IN = {name: [task.id for task in deskproof.list_tasks() if name in task.apps] for name in programs()}


@pytest.mark.parametrize("task", sorted({"CALC-02", "WEB-02", *(tasks[0] for tasks in TASKS_IN.values())}))
def test_the_container_has_the_libraries_that_grade_each_program(package, verify, new_run, task):
    logs = verify(package(task), *played(new_run(task)))
    assert float(logs.get("reward.txt", 0)) == 1, logs["said"]


def test_destroyed_evidence_scores_zero(package, verify, new_run):
    run, receipt = played(new_run("IR-02"))
    shutil.rmtree(run / "guest/irtestapp")
    assert float(verify(package(), run, receipt)["reward.txt"]) == 0


def test_evidence_that_never_arrived_leaves_no_reward(package, verify):
    logs = verify(package(), None, None)
    assert logs.keys() == {"said"}
    assert "did not arrive" in logs["said"]


def test_somebody_elses_task_travels_with_the_verifier(package, verify, new_run, tmp_path):
    (tmp_path / "mine").mkdir()
    shutil.copy(TOP / "tasks/interruptions/ir_02.py", tmp_path / "mine/own_01.py")
    with using_folders([str(tmp_path / "mine")]):
        task, (run, receipt) = package("OWN-01"), played(new_run("OWN-01"))
    shutil.rmtree(tmp_path / "mine")
    assert float(verify(task, run, receipt)["reward.txt"]) == 1
