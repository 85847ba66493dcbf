import json
import re
from contextlib import closing

import numpy as np
import pytest

import deskproof
from deskproof.gym.env import DeskproofEnv


def boxes(observation):
    return np.array([found.split(",") for found in re.findall(r"\[([\d,]+)\]", observation["tree"])], int)


def click(observation, line):
    x, y, width, height = map(int, re.search(rf"{line} \[([\d,]+)\]", observation["tree"])[1].split(","))
    return {"kind": "click", "x": x + width // 2, "y": y + height // 2}


def played(via, scale):
    with closing(DeskproofEnv("FLOW-01", via=via, options={"scale": scale})) as env:
        observation, _ = env.reset(seed=1)
        pictures = []
        for line in ('button "Harbour Cases"', 'button "New case"'):
            action = click(observation, line)
            assert action in env.action_space
            pictures.append(observation["screenshot"])
            observation, *_ = env.step(action)
        assert observation in env.observation_space
        assert 'field "Description"' in observation["tree"]
        return observation | {"screenshot": pictures[-1]}  # The desktops shade a scaled caret differently.


def test_a_scale_multiplies_the_pixels_and_the_boxes_alike_on_both_desktops():
    usual, dense, real = played("offscreen", "100"), played("offscreen", "200"), played("x11", "200")
    assert dense["screenshot"].shape == (1800, 2880, 3)
    assert np.array_equal(boxes(dense), 2 * boxes(usual))
    assert real["tree"] == dense["tree"]
    assert np.array_equal(real["screenshot"], dense["screenshot"])


def test_a_trajectory_is_in_the_pixels_of_its_scale_and_a_snapshot_keeps_to_it(tmp_path):
    deskproof.export("trajectories", "IR-01", [1], out=tmp_path, options={"scale": "125"})
    (trajectory,) = map(json.loads, next(tmp_path.glob("*.jsonl")).read_text().splitlines())
    with closing(DeskproofEnv("IR-01", options={"scale": "125"})) as env:
        env.reset(seed=1)
        snapshot = env.snapshot()
        assert [env.step(step["action"])[1] for step in trajectory["steps"]][-1] == 1
    assert snapshot["screen"] == "1800x1125"
    with pytest.raises(deskproof.DeskproofError, match="needs scale 125"):
        DeskproofEnv("IR-01", screen="1800x1125").restore(snapshot)
