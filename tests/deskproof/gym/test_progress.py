"""The reward that is paid step by step."""

import json
from contextlib import closing

import pytest

import deskproof
from deskproof import DeskproofError
from deskproof.core.actions import as_json
from deskproof.core.folder import Folder
from deskproof.episodes import earnings
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.gym import DeskproofEnv
from deskproof.runs.task_file import read_task_file

STILL = {"kind": "wait", "seconds": 0}
ROWS = """
from deskproof.apps.irtestapp.actions import Hover, PressButton
from deskproof.checkers import Finding, added, goal, guard, never, watched
from deskproof.tasks.irtestapp import InvoicesState
from deskproof.tasks.precision import mb_10
from deskproof.tasks.protocol import variant

TASK = variant(mb_10)


def check(key, evidence):
    app = evidence.app(InvoicesState)
    rows = sorted(app.start.invoices, key=lambda row: app.start.invoices[row].name)
    for row in rows[:2]:
        yield goal(row, Finding(any(one.invoice == row for one in app.end.presses.values()), ""))
    {more}


def allowed(key):
    yield added(InvoicesState, "presses", most=2)
    {allows}
"""
TASKS = {
    "my_01": {"more": "", "allows": ""},
    "my_02": {
        "more": "yield guard('unseen', never(app, Hover, 'seen', lambda one: one.invoice == rows[2]))",
        "allows": "",
    },
    "my_03": {"more": "", "allows": "yield watched(InvoicesState, 'hovered')"},
}


@pytest.fixture(scope="module", autouse=True)
def own_tasks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tasks")
    for name, parts in TASKS.items():
        (folder / f"{name}.py").write_text(ROWS.format(**parts))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DESKPROOF_TASKS", str(folder))
        yield


@pytest.fixture(scope="module")
def env(own_tasks):
    with closing(DeskproofEnv("MY-01", reward="progress")) as shared:
        yield shared


def point_at(me, row):
    me.do("move", **sorted(one for one in me.controls("group") if one[0].startswith("INV"))[row][1])
    return me.result[0]


def press(me, row):
    point_at(me, row)
    me.click("button", "Print")
    return me.result[0]


def test_goals_are_paid_as_they_are_met_and_a_stray_change_takes_all_back(env, agent):
    me = agent(env, seed=1)
    assert [press(me, 0), press(me, 1), me.done()] == [0.5, 0.5, 0]
    me = agent(env, seed=1)
    assert [press(me, 0), press(me, 1), press(me, 2), me.done()] == [0.5, 0.5, -1, 0]


def test_looking_around_is_not_judged_and_the_key_is_not_in_the_folder(env, agent, monkeypatch):
    press(me := agent(env, seed=1), 0)
    monkeypatch.setattr(earnings, "run_checks", lambda *given: pytest.fail("It was judged."))
    assert [point_at(me, 1), point_at(me, 2)] == [0, 0]
    assert not Folder(env._held.episode.path).exists("task.json")
    assert me.info.keys() == {"task", "steps"}


def test_a_guard_against_a_mere_look_takes_back_at_once(env, agent):
    me = agent(env, seed=1, options={"task": "MY-02"})
    assert [press(me, 0), point_at(me, 1), point_at(me, 2), press(me, 1), me.done()] == [0.5, 0, -0.5, 0, 0]


def test_what_is_watched_counts_and_is_paid_again_once_it_is_undone(env, agent):
    me = agent(env, seed=1, options={"task": "MY-03"})
    assert press(me, 0) == 0
    me.do("move", x=0, y=0)
    assert [me.result[0], point_at(me, 1), me.done()] == [0.5, -0.5, 0]


def test_what_was_earned_before_a_snapshot_is_not_paid_again(env, agent):
    press(me := agent(env, seed=1), 0)
    me = agent(env, options={"snapshot": env.snapshot()})
    assert [point_at(me, 1), press(me, 1), me.done()] == [0, 0.5, 0]


@pytest.mark.parametrize("restored", [False, True])
def test_the_step_that_reaches_the_limit_is_paid_once(make, agent, restored):
    me = agent(make("MY-01", reward="progress", max_episode_steps=4 + restored), seed=1)
    if restored:  # Only Gymnasium's own count then reaches the limit.
        start = me.env.unwrapped.snapshot()
        me.do(**STILL)
        me.seen, _ = me.env.unwrapped.restore(start)
    assert [press(me, 0), press(me, 1), me.result[2], me.info["verdict"].score] == [0.5, 0.5, True, 1]


def test_damaged_evidence_pays_nothing_until_the_last_step_takes_all_back(env, agent):
    press(me := agent(env, seed=1), 0)
    with open(f"{env._held.episode.path}/guest/irtestapp/journal.jsonl", "a") as journal:
        journal.write("{}\n")
    assert [env.step(STILL)[1], me.done()] == [0, -0.5]


def test_a_timed_task_is_paid_before_its_last_deadline(env, new_run):
    with closing(OffscreenDesktop()) as desktop:
        actions = desktop.demonstrate(new_run("RT-04", clock="paused"))
    env.reset(seed=7, options={"task": "RT-04"})
    *paid, last = (env.step(action)[1] for action in (*map(as_json, actions), {"kind": "done"}))
    assert (sum(paid), last) == (pytest.approx(1), 0)
    assert len([one for one in paid if one]) > 1


def test_a_document_is_paid_when_it_is_saved_and_half_of_one_changes_nothing(tmp_path):
    deskproof.solve(run := deskproof.setup("CALC-01", 7, tmp_path))
    launcher = tmp_path / "guest/launcher.jsonl"
    launcher.write_bytes(b"".join(launcher.read_bytes().splitlines(keepends=True)[:-1]))  # It is live again.
    name = json.loads((tmp_path / "start/launch.json").read_bytes())["documents"]["calc"]
    before, after = ((tmp_path / side / name).read_bytes() for side in ("start", "guest"))
    start = {"start/launch.json": (tmp_path / "start/launch.json").read_bytes()}
    owed, paid = earnings.Earnings(Folder(run), read_task_file(run), start), []
    for data in (before, after[:500], after, after, before[:500], before):
        (tmp_path / "guest" / name).write_bytes(data)
        paid.append(owed.pay())
    assert paid == [0, 0, 1, 0, 0, -1]


def test_a_harness_that_pays_once_refuses_it(tmp_path):
    with pytest.raises(DeskproofError, match=r"pays only once.*Use score"):
        deskproof.export("harbor", ["IR-02"], [0], out=tmp_path, reward="progress")
    with pytest.raises(DeskproofError, match="pass, score, progress"):
        DeskproofEnv("IR-02", reward="dense")
