"""A working day as an agent meets it."""

import json

import gymnasium
import pytest

import deskproof
from deskproof.runs.seeding import Salt, instance
from deskproof.tasks.catalog import find_task


def test_the_budget_of_steps_follows_from_the_instance():
    budgets = [instance(find_task("WORK-01"), 0, Salt(), {"level": level}).steps for level in "135"]
    assert budgets == sorted(set(budgets))
    assert set(budgets) <= set(find_task("WORK-01").budgets())


def test_the_solutions_clicks_earn_the_score_goal_by_goal(tmp_path):
    options = {"level": "2", "size": "small", "errands": "get-signature,bank-change"}
    deskproof.export("trajectories", "WORK-01", [4], out=tmp_path / "out", options=options)
    actions = [step["action"] for step in json.loads((tmp_path / "out/trajectories.jsonl").read_bytes())["steps"]]
    with gymnasium.make("deskproof.gym:Deskproof-v0", task="WORK-01", options=options, reward="progress") as env:
        env.reset(seed=4)
        *steps, (_, last, _, _, info) = [env.step(action) for action in actions]
    paid = [reward for _, reward, *_ in steps if reward]
    assert info["verdict"]
    assert len(paid) == sum(check.kind == "goal" for check in info["verdict"].checks) > 2
    assert sum(paid) + last == pytest.approx(1)
    assert 2 * len(actions) <= instance(find_task("WORK-01"), 4, Salt(), options).steps
