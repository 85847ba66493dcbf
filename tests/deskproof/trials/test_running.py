import json
import os
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import deskproof
from deskproof.auditing.schemas import violations
from deskproof.cli import main
from deskproof.guest.trial.records import Settings
from deskproof.parallel.dispatch import Workers
from deskproof.trials.running import Batch
from deskproof.trials.timeline import timeline
from deskproof.trials.trial import find_trials


def shell(script):
    return shlex.join(["sh", "-c", script])


def test_the_reference_passes_and_the_same_command_resumes_but_refuses_other_settings(tmp_path, capsys):
    command = ["run", "ir-02", "--agent", "reference", "--out", str(tmp_path), "--set", "theme=dark", "--seeds"]
    assert main([*command, "0", "--repeat", "2", "--jobs", "2"]) == 0
    runs = [Path(run) for run in find_trials([tmp_path])]
    trials = [deskproof.read_trial(run) for run in runs]
    assert [(trial.seed, trial.repeat, trial.full_pass) for trial in trials] == [(0, 0, True), (0, 1, True)]
    assert (trials[0].agent, trials[0].claim.status, trials[0].options) == ("reference", "done", {"theme": "dark"})
    assert list(violations("trial", json.loads((runs[0] / "trial.json").read_bytes()))) == []
    assert [bool(verdict) for verdict in deskproof.check_all(tmp_path)] == [True, True]
    assert "2 trials: 2 full pass" in capsys.readouterr().out

    (runs[1] / "trial.json").write_text("{")
    assert main([*command, "0", "--repeat", "2"]) == 0
    assert "Reused 2 of 2 trials" in capsys.readouterr().out
    assert [deskproof.read_trial(run) for run in runs] == trials

    assert main([*command, "0", "--timeout", "9"]) == 2
    was, now = (f'{{"calls":null,"seconds":{seconds},"steps":null}}' for seconds in (360, 9))
    assert f"limits was {was}, not {now}" in capsys.readouterr().err


def test_an_agent_gets_its_own_environment_and_a_desktop_whose_apps_lie_far_from_any_key(tmp_path, monkeypatch):
    monkeypatch.setenv("MODEL_SETTING", "kept")
    monkeypatch.setenv("DISPLAY", ":none")
    monkeypatch.chdir(tmp_path)
    source = """
import os, sys, pathlib
from deskproof.guest.x11.client import XClient
xclient = XClient(os.environ)
files = [path.resolve() for one in xclient.windows() for path in pathlib.Path(f"/proc/{one.pid}/fd").iterdir()]
(journal,) = [path for path in files if path.name == "journal.jsonl"]
keys = [*journal.parents[2].rglob("task.json"), *pathlib.Path().rglob("task.json")]
print(os.environ["MODEL_SETTING"], xclient.root.get_geometry().width, journal.is_relative_to(os.getcwd()), keys)
print(sys.argv[1])
"""
    agent = shlex.join([sys.executable, "-P", "-c", source, "$HOME;{brief}"])
    trials = deskproof.run(["IR-02", "MB-10"], agent, [3], "out", condition="background", screen=(1000, 700))
    ((run, trial),) = trials.graded.items()
    first, _, brief = timeline(run).output.partition("\n")
    assert first == "kept 1000 False []"
    assert brief.startswith("$HOME;" + Path(run, "start/brief.md").read_text().strip())
    assert "“My notes”" in brief
    assert (trials.left_out, trial.done, trial.undisturbed) == (("MB-10",), False, True)


def test_a_model_that_is_down_is_retried_and_never_scored(tmp_path, capsys):
    out, tries = tmp_path / "out", tmp_path / "tries"
    agent = shell(f"echo >> {tries}; echo overloaded; test $(wc -l < {tries}) -ge 3 || exit 75")
    command = ["run", "IR-02", "--agent", agent, "--seeds", "0", "--out", str(out), "--retries", "1"]
    assert main(command) == 3
    assert "1 not scored" in capsys.readouterr().out
    assert (find_trials([out]), (out / "unscored/IR-02-seed0-0.log").read_text().count("overloaded")) == ([], 2)
    assert main(command) == 0
    assert [deskproof.read_trial(run).outcome for run in find_trials([out])] == ["failed"]


def test_a_fault_before_the_agent_starts_is_not_scored(tmp_path):
    (agent := tmp_path / "agent").write_bytes(b"\0 not a program")
    agent.chmod(0o755)
    trials = deskproof.run("IR-02", str(agent), [0], tmp_path / "out", retries=0)
    assert trials.graded == {}
    assert list(trials.unscored.values()) == [f"The agent {agent} cannot be started: Exec format error."]


def test_cancelling_a_run_ends_the_agent_and_leaves_no_trial(tmp_path):
    out, said = tmp_path / "out", tmp_path / "pid"
    agent = shell(f"echo $$ > {said}.new; mv {said}.new {said}; exec sleep 600")
    command = [sys.executable, "-P", "-m", "deskproof", "run", "IR-02", "--agent", agent, "--seeds", "0-3"]
    with subprocess.Popen([*command, "--out", out]) as running:
        while not said.exists():
            assert running.poll() is None
            time.sleep(0.02)
        running.send_signal(signal.SIGTERM)
        assert running.wait(120) == 130
    assert not Path("/proc", said.read_text().strip()).exists()
    assert sorted(path.name for path in out.iterdir()) == ["run.lock", "settings.json", "sources.json"]


def test_the_cdb_suite_is_the_mb_ir_and_cdb_tasks_and_the_background_leaves_three_out():
    batch = Batch(["cdb"], [0], 1, Settings(agent="true", condition="background"), (1440, 900), {}, None, Workers())
    wanted = {task.id for task in deskproof.list_tasks() if task.id.split("-")[0] in ("MB", "IR", "CDB")}
    assert {one.task.id for one in batch.planned} == wanted - {"MB-09", "MB-10", "MB-11"}
    assert batch.left_out == ("MB-09", "MB-10", "MB-11")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--agent", "true"], "nothing to run"),
        (["IR-99", "--agent", "true"], "There is no task 'IR-99'"),
        (["IR-02", "--agent", "no-such-agent"], "not a program here"),
        (["IR-02", "--agent", "true 'unclosed"], "no closing quotation"),
        (["IR-02", "--agent", " "], "command is empty"),
        (["IR-02", "--agent", "true", "--driver", "no-such-driver"], "The driver no-such-driver"),
        (["IR-02", "--agent", "true", "--max-calls", "3"], "needs a driver"),
        (["IR-02", "--agent", "true", "--screen", "10x10"], "from 480"),
        (["IR-02", "--agent", "true", "--set", "theme=pink"], "theme cannot be"),
        (["IR-02", "--agent", "true", "--label", "a=1", "--label", "a=2"], "given twice"),
    ],
)
def test_a_wrong_call_is_refused_before_anything_is_written(tmp_path, capsys, arguments, message):
    assert main(["run", *arguments, "--seeds", "0", "--out", str(tmp_path / "out")]) == 2
    assert message in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_folder_of_other_files_is_not_used(tmp_path):
    (tmp_path / "thesis.txt").touch()
    with pytest.raises(deskproof.DeskproofError, match="holds other files"):
        deskproof.run("IR-02", "true", [0], tmp_path)


def test_a_trial_whose_worker_is_killed_is_run_again_and_still_comes_in_its_place(tmp_path):
    out, said = tmp_path / "out", tmp_path / "pid"
    agent = shell(f"if mkdir {tmp_path}/first; then echo $$ > {said}.new; mv {said}.new {said}; exec sleep 600; fi")
    command = [sys.executable, "-P", "-m", "deskproof", "run", "IR-02", "--agent", agent, "--seeds", "0-1", "--json"]
    with subprocess.Popen([*command, "--jobs", "1", "--out", out], stdout=subprocess.PIPE) as running:
        # The second trial is already waiting, so it ends before the first is tried again.
        while not said.exists():
            assert running.poll() is None
            time.sleep(0.02)
        (worker,) = "".join(path.read_text() for path in Path(f"/proc/{running.pid}/task").glob("*/children")).split()
        os.kill(int(worker), signal.SIGKILL)
        trials = [json.loads(line) for line in running.stdout]
    assert (running.returncode, [(one["seed"], one["ended"]) for one in trials]) == (
        0,
        [(0, "finished"), (1, "finished")],
    )
    assert not Path("/proc", said.read_text().strip()).exists()
