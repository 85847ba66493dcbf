"""On Windows: takes the actions of a trajectory in an offscreen episode, and prints what it saw and earned."""

import json
import sys
from pathlib import Path

import gymnasium
from PIL import Image

trajectory = json.loads(Path(sys.argv[1]).read_bytes())
with gymnasium.make("deskproof.gym:Deskproof-v0", task=trajectory["task"], record=sys.argv[2]) as env:
    seen, _ = env.reset(seed=trajectory["seed"])
    Image.fromarray(seen["screenshot"]).save(Path(sys.argv[2], "first.png"))
    trees = []
    for step in trajectory["steps"]:
        trees.append(seen["tree"])
        seen, reward, *_ = env.step(step["action"])
print(json.dumps({"reward": reward, "trees": trees}))
