"""By default an agent has all the time that its task's brief promises."""

import json
import tomllib

import pytest

import deskproof
from deskproof.guest.trial.records import Limits


def test_run_lengthens_its_default_timeout_for_a_task_with_a_clock(tmp_path):
    trials = deskproof.run(["IR-02", "LEARN-04", "WORK-01"], "true", [0], tmp_path, jobs=1).graded.values()
    day = 6 * 1200
    assert [one.limits for one in trials] == [Limits(360), Limits(2160, by_task=True), Limits(day, by_task=True)]
    assert deskproof.run("IR-02", "true", [0], tmp_path, timeout=360).reused == 1
    assert deskproof.run("LEARN-04", "true", [0], tmp_path).reused == 1
    with pytest.raises(deskproof.DeskproofError, match=r"had a timeout of 2160 seconds.*Leave out --timeout"):
        deskproof.run("LEARN-04", "true", [0], tmp_path, timeout=360)


@pytest.mark.parametrize(("task", "pace", "seconds"), [("LEARN-01", "100", 2160), ("LEARN-01", "25", 8640)])
def test_an_exported_package_outlasts_the_last_deadline(tmp_path, task, pace, seconds):
    for kind in ("harbor", "agentenv"):
        deskproof.export(kind, tasks=[task], seeds=[0], out=tmp_path / kind, options={"pace": pace})
    name = f"{task.lower()}-0"
    assert tomllib.loads((tmp_path / f"harbor/{name}/task.toml").read_text())["agent"]["timeout_sec"] == seconds
    steps = {step["id"]: step for step in json.loads((tmp_path / f"agentenv/tasks/{name}-agent.json").read_text())}
    assert steps["prompt"]["timeout_seconds"] == seconds
    assert min(steps["desktop"]["ttl_seconds"], steps["agent"]["ttl_seconds"]) > seconds
