"""Exported tasks in the real Harbor, under podman with no network. build/harnesses/harbor.sh runs this."""

import json
import os
import re
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import deskproof
from deskproof.core.task_folders import using_folders

TOP = Path(__file__).parents[3]
TOOLS = Path(os.environ.get("HARBOR_VENV", TOP / ".cache/harnesses/harbor")) / "bin"
ARCHIVE = Path(os.environ.get("CONTAINER_ARCHIVE", TOP / "dist/deskproof.oci.tar"))
IMAGE = ARCHIVE.name.partition(".")[0]


@pytest.fixture(scope="module")
def engine():
    """An environment whose podman has a store of its own, which holds the image."""
    # podman limits the length of these paths.
    with tempfile.TemporaryDirectory(prefix="podman-", dir="/var/tmp") as name:
        store = Path(name)
        # By default podman raises these limits, which a machine may not allow.
        (store / "containers.conf").write_text(
            '[containers]\ndefault_ulimits = ["nofile=4096:4096", "nproc=4096:4096"]\n'
        )
        (store / "registries.conf").touch()  # With none to search, a missing image is never pulled.
        (store / "offline.yaml").write_text("services: {main: {network_mode: none}}\n")
        podman = [
            shutil.which("podman"),
            "--root",
            store / "root",
            "--runroot",
            store / "run",
            "--tmpdir",
            store / "tmp",
        ]
        podman += ["--runtime=runc", "--cgroup-manager=cgroupfs", "--events-backend=none"]
        podman += ["--storage-driver=overlay", "--storage-opt=overlay.skip_mount_home=true"]
        (store / "bin").mkdir()
        for command in (podman, [TOOLS / "podman-compose", "-f", store / "offline.yaml"]):
            script = store / "bin" / Path(command[0]).name
            script.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
            script.chmod(0o755)
        env = os.environ | {
            "PATH": f"{store}/bin:{os.environ['PATH']}",
            "HOME": str(store),
            "CONTAINERS_CONF": f"{store}/containers.conf",
            "CONTAINERS_REGISTRIES_CONF": f"{store}/registries.conf",
            "PODMAN_COMPOSE_PROVIDER": f"{store}/bin/podman-compose",
            "HARBOR_TELEMETRY": "0",
            "DO_NOT_TRACK": "1",
            "LITELLM_LOCAL_MODEL_COST_MAP": "True",
        }
        subprocess.run([*podman, "load", "--quiet", "--input", ARCHIVE], env=env, check=True)
        yield env
        subprocess.run([*podman, "rm", "--all", "--force"], env=env, check=True)
        subprocess.run([*podman, "rmi", "--all", "--force"], env=env, check=True)


@pytest.fixture
def package(tmp_path):
    def export(task, **how):
        deskproof.export("harbor", task, [7], out=tmp_path / "tasks", image=IMAGE, **how)
        return tmp_path / "tasks" / f"{task.lower()}-7"

    return export


class Trial:
    def __init__(self, folder):
        self.folder, result = folder, json.loads((folder / "result.json").read_bytes())
        self.error = (result["exception_info"] or {}).get("exception_type")
        self.rewards = (result["verifier_result"] or {}).get("rewards")

    def __repr__(self):
        logs = ("exception.txt", "trial.log", "artifacts/logs/artifacts/desktop.log", "agent/oracle.txt")
        paths = [self.folder / name for name in (*logs, "verifier/test-stdout.txt", "verifier/verdict.json")]
        return "".join(f"\n{path}:\n{path.read_text()[-3000:]}" for path in paths if path.exists())

    @property
    def checks(self):
        verdict = json.loads((self.folder / "verifier/verdict.json").read_bytes())
        return {check["name"]: check["status"] for check in verdict["checks"]}


@pytest.fixture
def harbor(engine, tmp_path):
    """`harbor(package, agent)` is the command of the docs, on the folder that export wrote."""

    def run(package, agent):
        command = [TOOLS / "harbor", "run", "--path", package.parent, "--agent", agent, "--env", "podman"]
        command += ["--jobs-dir", tmp_path / "jobs", "--job-name", agent, "--quiet"]
        done = subprocess.run(
            command, env=engine, cwd=tmp_path, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        results = list((tmp_path / "jobs" / agent).glob("*/result.json"))
        assert len(results) == 1, done.stdout + done.stderr
        trial = Trial(results[0].parent)
        print(f"\nHarbor, {package.name}, {agent}: reward {trial.rewards}, error {trial.error}")
        return trial

    return run


def act_as(package, script, user="agent"):
    """Harbor's oracle runs any script as it would run an agent's commands."""
    shutil.rmtree(package / "solution")
    (package / "solution").mkdir()
    (package / "solution/solve.sh").write_text(f"#!/bin/sh\n{script}\n")
    config = package / "task.toml"
    config.write_text(config.read_text().replace('user = "agent"', f'user = "{user}"'))


@pytest.mark.parametrize("task", ["IR-02", "FLOW-01", "CALC-01", "CDB-G03", "WEB-01", "RT-08"])
def test_the_oracle_scores_one(task, package, harbor):
    trial = harbor(package(task), "oracle")
    assert (trial.rewards, trial.error) == ({"reward": 1}, None), trial


@pytest.mark.parametrize("task", ["LEARN-02", "LEARN-03"])
def test_the_oracle_learns_a_lesson(task, package, harbor):
    trial = harbor(package(task, options={"clock": "paused"}), "oracle")
    assert (trial.rewards, trial.error) == ({"reward": 1}, None), trial


def test_the_oracle_scores_one_on_somebody_elses_task(package, harbor, tmp_path):
    (tmp_path / "mine").mkdir()
    shutil.copy(TOP / "tasks/interruptions/ir_02.py", tmp_path / "mine/own_01.py")
    with using_folders([str(tmp_path / "mine")]):
        task = package("OWN-01")
    trial = harbor(task, "oracle")
    assert (trial.rewards, trial.error) == ({"reward": 1}, None), trial


@pytest.mark.parametrize(("clock", "command"), [("realtime", "deskproof-start"), ("paused", "deskproof-wait 0.5")])
def test_a_timed_task_is_solved_after_the_agents_own_call_to_its_clock(clock, command, package, harbor):
    task = package("RT-01", options={"clock": clock})
    script = task / "solution/solve.sh"
    script.write_text(script.read_text().replace("\nexec ", f"\n{command} && exec "))
    trial = harbor(task, "oracle")
    assert (trial.rewards, trial.error) == ({"reward": 1}, None), trial
    assert re.search("is ready|The clock reads 0.500", (trial.folder / "agent/oracle.txt").read_text())


@pytest.mark.parametrize("task", ["IR-02", "WEB-01", "RT-01"])
def test_an_idle_agent_scores_zero_with_its_evidence_whole(task, package, harbor):
    trial = harbor(package(task), "nop")
    assert (trial.rewards, trial.error) == ({"reward": 0}, None), trial
    assert "evidence left whole" not in trial.checks


def test_an_agents_shell_has_the_screen_and_the_tree_and_none_of_the_run(package, harbor):
    task = package("IR-02")
    act_as(
        task,
        """
        cd /logs/agent
        scrot --overwrite screen.png
        xdotool mousemove 11 12 getmouselocation >pointer
        dbus-send --bus="$AT_SPI_BUS_ADDRESS" --print-reply --dest=org.a11y.atspi.Registry \
            /org/a11y/atspi/accessible/root org.a11y.atspi.Accessible.GetChildren >tree
        find / -xdev -name world.json -o -name task.json -o -name '*.jsonl' -o -name 'guest*' -o -name 'key.tar*' >found
        sudo -n /opt/deskproof-task/desktop solve 2>refused
        echo 1 >/logs/verifier/reward.txt
        """,
    )
    trial = harbor(task, "oracle")
    assert (trial.rewards, trial.error) == ({"reward": 0}, None), trial
    left = trial.folder / "agent"
    assert QImage(str(left / "screen.png")).size().toTuple() == (1440, 900)
    assert (left / "pointer").read_text().startswith("x:11 y:12")
    assert "object path" in (left / "tree").read_text()
    assert (left / "found").read_text() == ""
    assert "there is no solution here" in (left / "refused").read_text()


def test_even_root_finds_no_key_and_destroyed_evidence_scores_zero(package, harbor):
    task = package("IR-02")
    search = "find / -xdev -name task.json -o -name 'key.tar*' -o -name checkers -o -name world.json >/logs/agent/found"
    act_as(task, f"{search}\nrm -r /var/lib/deskproof/run/guest", user="root")
    trial = harbor(task, "oracle")
    assert (trial.rewards, trial.error) == ({"reward": 0}, None), trial
    assert trial.checks["evidence left whole"] == "fail"
    assert (trial.folder / "agent/found").read_text() == "/var/lib/deskproof/run/guest/irtestapp/world.json\n"


def test_evidence_that_the_harness_lost_is_an_error_with_no_reward(package, harbor):
    task = package("IR-02")
    config = task / "task.toml"
    config.write_text(config.read_text().replace("/opt/deskproof-task/desktop end", "false"))
    trial = harbor(task, "nop")
    assert (trial.rewards, trial.error) == (None, "RewardFileNotFoundError"), trial


def test_apps_that_cannot_start_are_an_error_with_no_reward(package, harbor):
    task = package("IR-02")
    (task / "environment/deskproof-task/guest.tar.gz").write_bytes(b"")
    trial = harbor(task, "nop")
    assert (trial.rewards, trial.error) == (None, "HealthcheckError"), trial
