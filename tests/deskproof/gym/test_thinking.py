"""A thinking time that is charged for each step."""

from pathlib import Path

import pytest

import deskproof
from deskproof.core.folder import Folder
from deskproof.gym import DeskproofEnv
from deskproof.trials.episode_record import read_recording

WAIT, DONE = {"kind": "wait", "seconds": 1}, {"kind": "done"}


def readings(verdict):
    return [seen.clock for seen in read_recording(Folder(verdict.run)).seen]


def test_each_step_pays_before_it_lands_and_so_do_forks_and_restored_snapshots(make, agent, tmp_path):
    env = make("RT-03", options={"think": "3.0", "pace": "50"}, record=tmp_path / "slow")
    me = agent(env, seed=1)
    assert "the clock moves on by 1.5 s" in me.seen["brief"]
    assert "real speed" not in me.seen["brief"]
    me.do("no such action")
    me.click(None, "Bookings.*")
    snapshot = env.unwrapped.snapshot()
    with env.unwrapped.fork() as twin:
        other = make("RT-03", record=tmp_path / "slow").unwrapped
        other.restore(snapshot)
        verdicts = [[one.step(action) for action in (WAIT, DONE)][-1][-1]["verdict"] for one in (env, twin, other)]
    for verdict in verdicts:
        assert verdict.options == {"clock": "paused", "think": "3", "pace": "50"}
        assert readings(verdict) == [0, 1500, 3500, 6000, 7500]
        assert [entry.t for entry in deskproof.inspect(verdict.run).entries if entry.actor == "input"] == [3000]
        assert deskproof.check(Path(verdict.run)) == verdict
    other.reset(seed=1)
    assert readings(other.step(DONE)[-1]["verdict"]) == [0, 0]
    groups = deskproof.report(tmp_path).groups
    assert [(one.key["options"], one.n) for one in groups] == [("clock=paused", 1), ("clock=paused pace=50 think=3", 3)]


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        ("RT-03", {"pace": "50"}, "would change nothing"),
        ("RT-03", {"pace": "50", "think": "0"}, "would change nothing"),
        ("RT-03", {"pace": "3", "think": "1"}, "from 5 to 100"),
        ("RT-03", {"think": "1", "clock": "realtime"}, "already charges"),
        *(("RT-03", {"think": think}, "from 0 to 600") for think in ("-1", "nan", "601", "0.0001", "2s", 2)),
        ("IR-02", {"think": "1"}, "no deadlines"),
        ("WORK-01", {"think": "1"}, "no deadlines"),
    ],
)
def test_what_would_mislead_is_refused(task, options, message):
    with pytest.raises(deskproof.DeskproofError, match=message):
        DeskproofEnv(task, via="x11", options=options)
