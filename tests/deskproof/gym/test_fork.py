"""`fork` and `observe`."""

import errno
import os
import re
import signal
from copy import copy

import numpy as np
import pytest

import deskproof
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.gym import env as env_module
from deskproof.tasks.catalog import named_tasks
from deskproof.trials.episode_record import read_recording


def forked(agent):
    twin = copy(agent)
    twin.env = agent.env.unwrapped.fork()
    return twin


def assert_alike(one, other):
    assert one.seen["tree"] == other.seen["tree"]
    assert np.array_equal(one.seen["screenshot"], other.seen["screenshot"])
    assert (one.result, one.info) == (other.result, other.info)


def choose_the_setting(agent):
    setting, value = re.match("Set “(.+)” to (.+) and apply", agent.seen["brief"]).groups()
    agent.click(None, re.escape(f"{setting}: {value}"))
    agent.click("button", "Later")


@pytest.mark.parametrize("can_fork", [True, False])
def test_a_copy_keeps_unsent_text_and_goes_on_as_the_original_does(env, agent, monkeypatch, can_fork):
    monkeypatch.setattr(env_module, "CAN_FORK", can_fork)
    first = agent(env, seed=7, options={"task": "MAIL-01"})
    first.do("press", keys="Ctrl+N")
    first.do("type", text="unsent")
    second = forked(first)
    with second.env:
        for kind, fields in [("type", {"text": " words"}), ("press", {"keys": "Escape"}), ("done", {})]:
            for one in (second, first):
                one.do(kind, **fields)
            assert_alike(first, second)
            assert kind != "type" or "unsent words" in second.seen["tree"]


def test_a_copy_and_its_original_each_earn_their_own_verdict_and_trial(make, agent, tmp_path):
    first = agent(make("IR-02", reward="progress", record=tmp_path), seed=7)
    choose_the_setting(first)
    second = forked(first)
    with second.env:
        second.click("button", "Apply")
        assert second.result[0] == 1
        third = forked(second)
        assert first.done() == 0
        first.env.close()
        assert second.done() == 0
    with third.env:
        assert third.done() == 0
        assert third.env.reset(seed=1)[1]["steps"] == 0
    runs = [one.info["verdict"].run for one in (first, second, third)]
    assert sorted(runs) == sorted(map(str, tmp_path.iterdir()))
    assert [deskproof.check(run).verdict for run in runs] == ["fail", "pass", "pass"]
    assert [len(read_recording(Folder(run)).actions) for run in runs] == [3, 4, 4]


def test_a_copy_of_a_timed_task_has_its_own_clock(env, agent):
    timed = next(task.id for task in named_tasks(["all"]) if task.about.apps == ("chat",) and "clock" in task.options)
    first = agent(env, seed=0, options={"task": timed})
    before = first.do("move", x=1, y=1)
    second = forked(first)
    with second.env:
        assert second.do("wait", seconds=60) != before
        assert first.do("move", x=1, y=1) == before
        second.do("move", x=1, y=1)
        first.do("wait", seconds=60)
        first.do("move", x=1, y=1)
        assert first.seen["tree"] == second.seen["tree"]
        assert (first.done(), first.info["verdict"]) == (second.done(), second.info["verdict"])


def test_the_original_outlives_a_copy_that_is_killed_or_cannot_be_made(env, agent, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    first = agent(env, seed=7)
    choose_the_setting(first)
    with monkeypatch.context() as patched:
        patched.setattr(os, "mkfifo", full)
        with pytest.raises(DeskproofError, match="No space left"):
            forked(first)
    second = forked(first)
    with second.env:
        folder = second.env._held.episode.path
        os.kill(second.env._held.offscreen._worker.pid, signal.SIGKILL)
        with pytest.raises(DeskproofError, match="is gone"):
            second.click("button", "Apply")
        assert not os.path.exists(folder)
    first.click("button", "Apply")
    assert first.done() == 1
    with pytest.raises(DeskproofError, match="No episode is running"):
        forked(first)


@pytest.mark.parametrize("part", ["screenshot", "tree"])
def test_a_part_that_is_observed_alone_is_the_same(env, make, agent, part):
    whole, alone = agent(env, seed=7, options={"task": "MAIL-01"}), agent(make("MAIL-01", observe=part), seed=7)
    row = whole.controls("item")[-1][1]
    corner = {"x": 0, "y": 0, "width": 99, "height": 99}
    for kind, fields in [("click", row), ("press", {"keys": "Ctrl+N"}), ("zoom", corner)]:
        whole.do(kind, **fields)
        alone.do(kind, **fields)
        assert alone.seen.keys() == {"brief", part}
        assert alone.seen in alone.env.observation_space
        assert np.array_equal(alone.seen[part], whole.seen[part])
    assert alone.env.unwrapped.snapshot() == env.unwrapped.snapshot()


@pytest.mark.parametrize("given", ["pixels", (), None, ["tree", 3]])
def test_observe_names_what_it_takes(make, given):
    with pytest.raises(DeskproofError, match=r"`observe` cannot be .* screenshot, tree"):
        make("IR-02", observe=given)
