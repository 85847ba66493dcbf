import json
import re
from contextlib import ExitStack

import gymnasium
import pytest

LINE = re.compile(r' +(?P<role>[a-z ]+) (?P<name>"(?:[^"\\]|\\.)*") \[(?P<box>[\d,]+)\](?P<rest>.*)')


class Agent:
    """Knows nothing but its observations, and has nothing but `step`."""

    def __init__(self, env, **reset):
        self.env = env
        self.seen, self.info = env.reset(**reset)

    def do(self, kind, **fields):
        self.seen, *self.result, self.info = self.env.step({"kind": kind, **fields})
        return self.seen.get("tree")

    def controls(self, role=None):
        lines = filter(None, map(LINE.fullmatch, self.seen["tree"].splitlines()))
        found = [(line["role"], json.loads(line["name"]), *map(int, line["box"].split(","))) for line in lines]
        return [(name, {"x": x + w // 2, "y": y + h // 2}) for kind, name, x, y, w, h in found if role in (None, kind)]

    def at(self, role, name):
        return next(point for found, point in self.controls(role) if re.fullmatch(name, found))

    def click(self, role, name):
        return self.do("click", **self.at(role, name))

    def done(self):
        self.do("done")
        return self.result[0]


@pytest.fixture
def agent():
    return Agent


@pytest.fixture
def make():
    with ExitStack() as held:
        yield lambda task, **how: held.enter_context(gymnasium.make("deskproof.gym:Deskproof-v0", task=task, **how))


@pytest.fixture(scope="module")
def env():
    """One worker for many tests, which choose their task at `reset`."""
    with gymnasium.make("deskproof.gym:Deskproof-v0", task="IR-02") as shared:
        yield shared
