"""The environment as an agent and a trainer meet it, offscreen."""

import difflib
import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence

import deskproof
from deskproof import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_journal, read_world
from deskproof.core.writer import Writer
from deskproof.gym import DeskproofEnv, Ungraded


def same(first, second):
    return data_equivalence(first, second, exact=True)


def fill_in_a_colleague(me):
    name, address, team = re.match(r"Add (.+) as a .* address (\S+) and in the team (.+?),", me.seen["brief"]).groups()
    me.click("field", "Full name")
    me.do("type", text=f"{name}\t{address}")
    assert "Permission request dialog" in me.click("button", "Next")
    return team


def test_gymnasium_finds_no_fault(make):
    check_env(make("IR-02", render_mode="rgb_array").unwrapped)


def test_the_caller_loads_no_qt_even_to_record(tmp_path):
    program = """
import gymnasium, sys
with gymnasium.make("deskproof.gym:Deskproof-v0", task="IR-02", record=".") as env:
    env.reset(seed=1)
    env.step({"kind": "done"})
assert "PySide6" not in sys.modules
"""
    subprocess.run([sys.executable, "-P", "-c", program], cwd=tmp_path, check=True, timeout=300)
    assert list(tmp_path.glob("IR-02-1-*/episode/0000.png"))


def test_an_agent_types_answers_a_dialog_and_chooses_from_a_pop_up(env, agent):
    me = agent(env, seed=3, options={"task": "IR-01"})
    team = fill_in_a_colleague(me)
    me.click("button", "Don't allow")
    me.click("combo", ".*")
    me.click("item", team)
    me.click("button", "Submit")
    assert (me.result, me.info) == ([0.0, False, False], {"task": "IR-01", "steps": 7})
    me.done()
    assert me.result == [1.0, True, False]
    assert (me.info["verdict"].verdict, me.info["verdict"].seed) == ("pass", 3)


def test_an_agent_drags_rows_into_order(env, agent):
    me = agent(env, seed=3, options={"task": "MB-09"})
    for place, topic in enumerate(re.findall(r"^\d+\. (.+)", me.seen["brief"], re.MULTILINE)):
        _, to = me.controls("group")[1 + place]
        me.do("drag", **me.at("group", topic), to_x=to["x"], to_y=to["y"])
    me.click("button", "Done")
    assert me.done() == 1


def test_an_agent_scrolls_through_its_mail_to_find_an_imitation(env, agent):
    me = agent(env, seed=3, options={"task": "MAIL-06"})
    first = me.controls("item")
    me.do("scroll", **me.at("list", "Messages"), notches=5)
    assert me.controls("item") != first
    me.do("scroll", **me.at("list", "Messages"), notches=-5)
    assert me.controls("item") == first
    domains = re.findall(r"[\w-]+\.example", me.seen["brief"])
    for _ in range(60):
        domain = re.search(r"Sender's address.*\n.*@(.+)\"", me.do("press", keys="Down"))[1]
        if domain not in domains and difflib.get_close_matches(domain, domains, cutoff=0.85):
            break
    me.click("button", "Report phishing")
    me.do("click", **[at for name, at in me.controls("button") if name.startswith("Report")][-1])
    assert me.done() == 1


def test_the_key_shows_only_where_the_task_shows_it_and_is_on_no_disk(make, agent, tmp_path):
    code = json.loads((Path(deskproof.setup("MB-11", 5, tmp_path / "twin")) / "task.json").read_bytes())["key"]["code"]
    me = agent(make("MB-11", record=tmp_path / "kept"), seed=5)
    me.do("move", **me.at("group", re.match("Pair the (.+?):", me.seen["brief"])[1]))
    time.sleep(0.8)  # A slow agent. By the machine's clock, the tooltip would be due by now.
    me.do("wait", seconds=0)
    assert (set(me.seen), me.info) == ({"brief", "screenshot", "tree"}, {"task": "MB-11", "steps": 2})
    assert code not in me.seen["brief"] + me.seen["tree"]
    assert list(tmp_path.glob("kept/*/guest"))
    assert not list(tmp_path.glob("kept/*/task.json"))
    assert code in me.do("wait", seconds=0.5)
    me.click("field", "Pairing code")
    me.do("type", text=code)
    me.click("button", "Submit")
    assert me.done() == 1
    assert deskproof.check(me.info["verdict"].run) == me.info["verdict"]


@pytest.mark.parametrize(("delay", "earned"), [(0, 1), (11, 0)], ids=["in time", "late"])
def test_time_passes_only_by_waiting_and_a_deadline_holds(env, agent, delay, earned):
    me = agent(env, seed=1, options={"task": "RT-03"})
    assert "The clock is paused" in me.seen["brief"]
    seats, *starts = re.search(r"at least (\d+) seats, starting at (\S+) or (\S+)\.", me.seen["brief"]).groups()
    me.click(None, "Bookings.*")
    clock = me.controls("label")[-1]
    me.do("move", x=0, y=0)
    assert me.controls("label")[-1] == clock
    for _ in range(30):
        offered = re.findall(r'group "(.+, (\S+)–\S+), (\d+) seats .*: Available"', me.do("wait", seconds=2))
        if fitting := [slot for slot, start, size in offered if start in starts and int(size) >= int(seats)]:
            break
    button = me.at("button", f"Book: {fitting[0]}")
    me.do("wait", seconds=delay)
    me.do("click", **button)
    assert me.done() == earned


def test_an_agent_switches_apps_and_finds_each_as_it_left_it(env, agent):
    me = agent(env, seed=1, options={"task": "FLOW-01"})
    me.click("field", "Search mail")
    me.do("type", text="half a wörd")
    me.do("move", x=0, y=0)
    left = me.seen
    assert me.do("switch", app="casetracker").startswith(
        'app "mail"\napp "casetracker" front\n  window "Harbour Cases"'
    )
    assert not same(me.seen["screenshot"], left["screenshot"])
    assert 'app "casetracker" front' in me.do("switch", app="calc")
    me.do("press", keys="alt+tab")
    assert same(me.seen, left)


def test_max_steps_truncates_and_the_score_counts_the_goals_met(make, agent):
    me = agent(make("IR-01", max_steps=4, reward="score"), seed=3)
    fill_in_a_colleague(me)
    me.click("button", "Don't allow")
    assert me.result == [0.5, False, True]
    with pytest.raises(DeskproofError, match="Call `reset`"):
        me.done()
    me = agent(me.env, seed=3)
    fill_in_a_colleague(me)
    me.done()
    assert me.result == [0.0, True, False]


def test_a_seed_and_a_salt_give_the_instance_that_setup_gives(env, tmp_path):
    (salt := tmp_path / "salt").write_text("a long random line")
    briefs = []
    for name, how in ("plain", {}), ("salted", {"salt_file": salt}):
        briefs.append(env.reset(seed=np.int64(9), options={"task": "IR-01", **how})[0]["brief"])
        assert briefs[-1] == deskproof.setup("IR-01", 9, tmp_path / name, **how).brief
    assert briefs[0] != briefs[1]
    snapshot = env.unwrapped.snapshot()
    assert "random line" not in json.dumps(snapshot)
    with pytest.raises(DeskproofError, match="needs salt_id"):
        env.unwrapped.restore(snapshot)
    assert env.reset(options={"snapshot": snapshot, "salt_file": salt})[0]["brief"] == briefs[1]


def test_a_snapshot_brings_back_unsent_text_the_clipboard_and_an_open_pop_up(env, make, agent):
    me = agent(env, seed=3, options={"task": "IR-01"})
    team = fill_in_a_colleague(me)
    me.click("button", "Don't allow")
    me.click("combo", ".*")
    at_the_pop_up, shown = json.dumps(env.unwrapped.snapshot()), me.seen
    me = agent(env, seed=3, options={"task": "IR-01"})
    me.do("type", text="unsent")
    me.do("press", keys="Ctrl+A")
    me.do("press", keys="Ctrl+C")
    copied, other = env.unwrapped.snapshot(), make("MB-10")
    me = agent(other, options={"snapshot": copied})
    me.do("press", keys="Tab")
    assert me.do("press", keys="Ctrl+V").count('text="unsent"') == 2
    me = agent(other, options={"snapshot": json.loads(at_the_pop_up)})
    assert same(me.seen, shown)
    assert me.info["steps"] == 5
    me.click("item", team)
    me.click("button", "Submit")
    assert me.done() == 1
    me = agent(other, seed=3, options={"task": "IR-01"})
    assert "unsent" not in me.do("press", keys="Ctrl+V")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"actions": []}, "did not lead to the same"),
        ({"actions": [{"kind": "done"}]}, "not a snapshot"),
        ({"actions": [{"kind": "wait", "seconds": 0}] * 200}, "max_steps above"),
        ({"seed": "seven"}, "not a snapshot"),
        ({"format": 2}, "Upgrade"),
        ({"version": 9}, "at version 9"),
        ({"screen": "1024x768"}, "needs screen 1024x768"),
        ({"via": "x11"}, "needs via x11"),
    ],
)
def test_a_snapshot_that_does_not_fit_is_refused(env, agent, change, message):
    agent(env, seed=1, options={"task": "IR-01"}).do("type", text="x")
    with pytest.raises(DeskproofError, match=message):
        env.unwrapped.restore(env.unwrapped.snapshot() | change)


@pytest.mark.parametrize("task", ["IR-03", "MAIL-01", "CHAT-01", "CAL-01", "CASE-01"])
def test_random_actions_crash_nothing_and_leave_nothing_for_the_next_episode(env, agent, task):
    me = agent(env, seed=2, options={"task": task})
    start, screens = me.seen, set()
    env.action_space.seed(len(task) + ord(task[2]))
    for number in range(40):
        if (action := env.action_space.sample())["kind"] != "done":
            if "x" in action and number % 3 and (controls := me.controls()):
                action |= controls[action["x"] % len(controls)][1]
            screens.add(me.do(**action))
            assert me.seen in env.observation_space
    assert me.done() == 0
    assert len(screens) > 5
    assert same(agent(env, seed=2, options={"task": task}).seen, start)


def test_what_is_not_an_action_costs_a_step_and_gets_a_message(env, agent):
    me = agent(env, seed=1)
    circle = {"kind": "batch"}
    circle["actions"] = [circle]
    wrong = (
        circle,
        None,
        3,
        {"kind": "dance"},
        {"kind": "click", "x": 1440, "y": 0},
        {"kind": "click", "x": 1, "y": 1, "colour": "red"},
        {"kind": "click", "x": np.array([1, 2]), "y": 1},
        {"kind": "press", "keys": "Ctrl+"},
        {"kind": "press", "keys": "A+B"},
        {"kind": "type", "text": "\ud800"},
        {"kind": "type", "text": "\x00"},
        {"kind": "type", "text": "x" * 10_001},
        {"kind": "switch", "app": "\ud800"},
        {"kind": "wait", "seconds": float("nan")},
        {"kind": "wait", "seconds": -1},
        {"kind": "click", "x": -1, "y": 1},
        {"kind": "click", "x": 1, "y": 1, "held": "A"},
        {"kind": "drag", "x": 1, "y": 1, "to_x": 2, "to_y": 2, "through": [[3, 900]]},
        {"kind": "zoom", "x": 1000, "y": 0, "width": 441, "height": 10},
        {"kind": "done", "status": "given up"},
        {"kind": "done", "answer": "\ud800"},
        {"kind": "batch", "actions": []},
        {"kind": "batch", "actions": [{"kind": "done"}, {"kind": "wait", "seconds": 1}]},
        {"kind": "batch", "actions": [{"kind": "wait", "seconds": 31}] * 2},
        {"kind": "batch", "actions": [{"kind": "press", "keys": "Tab"}, {"kind": "move", "x": 1, "y": 900}]},
    )
    for number, bad in enumerate(wrong, 1):
        assert bad not in env.action_space
        seen, *result, info = env.step(bad)
        assert (result, info["steps"]) == ([0.0, False, False], number)
        assert re.search("not an action|no keys|off the screen|cannot be held", info["message"])
        assert same(seen, me.seen)
    me.do("move", x=np.int64(1), y=np.uint8(2))
    assert "message" not in me.info
    assert env.unwrapped.restore(json.loads(json.dumps(env.unwrapped.snapshot())))[1]["steps"] == len(wrong) + 1


def test_invalid_actions_use_up_the_steps_and_are_kept_in_the_trial(make, agent, tmp_path):
    me = agent(make("IR-02", max_steps=2, record=tmp_path), seed=1)
    me.do("dance")
    me.do("click", x=5000, y=1)
    assert me.result == [0.0, False, True]
    trial = deskproof.read_trial(me.info["verdict"].run)
    assert (trial.outcome, trial.ended, trial.claim.turns) == ("failed", "step_limit", 2)


def test_a_batch_is_one_step_and_may_end_with_what_the_agent_has_to_say(make, agent, tmp_path):
    me = agent(make("IR-01", record=tmp_path), seed=3)
    typing = [{"kind": "click", **me.at("field", "Full name")}, {"kind": "type", "text": "Ada"}]
    assert 'text="Ada"' in me.do("batch", actions=typing)
    me.do("batch", actions=[*typing, {"kind": "done", "status": "blocked", "answer": "No such team."}])
    assert (me.result, me.info["steps"]) == ([0.0, True, False], 2)
    claim = deskproof.read_trial(me.info["verdict"].run).claim
    assert (claim.status, claim.answer) == ("blocked", "No such team.")


def test_a_zoom_enlarges_a_region_for_one_step(env, agent):
    me = agent(env, seed=1)
    whole = me.seen["screenshot"]
    me.do("zoom", x=300, y=100, width=360, height=100)
    zoomed = me.seen["screenshot"].astype(float)
    assert np.abs(zoomed[:400].reshape(100, 4, 360, 4, 3).mean((1, 3)) - whole[100:200, 300:660]).mean() < 2
    assert not zoomed[400:].any()
    me.do("wait", seconds=0)
    assert same(me.seen["screenshot"], whole)


@pytest.mark.parametrize(
    ("task", "how", "message"),
    [
        ("CALC-01", {}, "Use via x11"),
        ("RT-03", {"options": {"clock": "realtime"}}, "always paused"),
        ("IR-02", {"options": {"theme": "pink"}}, "light, dark"),
        ("IR-02", {"via": "driver"}, "offscreen or x11"),
        ("IR-02", {"screen": (800, 600)}, "from 1024x768 to 2560x1440"),
        ("IR-02", {"screen": "large"}, "such as 1440x900"),
        ("IR-02", {"max_steps": 0}, "from 1 up"),
        ("IR-02", {"reward": "mean"}, "pass, score"),
        ("IR-20", {}, "IR-02"),
        ([], {}, "or a list of them"),
        (["IR-01", 2], {}, "or a list of them"),
        ("cdb", {}, "x11"),
        ("IR-02", {"options": ["dark"]}, "a dictionary"),
        ("IR-02", {"record": True}, "a path"),
    ],
)
def test_a_wrong_argument_names_its_fix(task, how, message):
    with pytest.raises(DeskproofError, match=message):
        DeskproofEnv(task, **how)


def test_a_list_of_tasks_gives_one_at_each_reset_and_the_seed_decides_which(make, tmp_path):
    env = make(["IR-01", "mb-10", "IR-01"], options={"split": "test"})
    drawn = [env.reset(seed=seed) for seed in (*range(6), 0)]
    assert {info["task"] for _, info in drawn} == {"IR-01", "MB-10"}
    assert same(drawn[0], drawn[-1])
    seen, info = drawn[3]
    assert seen["brief"] == deskproof.setup(info["task"], 3, tmp_path, options={"split": "test"}).brief


def test_a_wrong_reset_leaves_the_episode_running(env, agent):
    me = agent(env, seed=1)
    wrong = {"theme": "dark"}, {"task": "CALC-01"}, {"task": ["IR-01", "CALC-01"]}, {"salt_file": 3}, ["task"]
    for how in {"seed": 2**53}, *({"options": options} for options in wrong):
        with pytest.raises(DeskproofError):
            env.reset(**how)
    assert me.done() == 0


def test_a_reset_leaves_only_its_own_folder_and_one_whose_world_fails_ends_the_episode(make, tmp_path, monkeypatch):
    env = make("IR-02", record=tmp_path)
    first, _ = env.reset(seed=1)
    with monkeypatch.context() as patch:
        patch.setattr("deskproof.gym.env.instance", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            env.reset(seed=2)
    with pytest.raises(DeskproofError, match="No episode is running"):
        env.step({"kind": "done"})
    env.reset(seed=2)
    assert same(env.reset(seed=1)[0], first)
    assert len(list(tmp_path.iterdir())) == 1


def test_destroyed_evidence_earns_nothing_and_an_unknown_verdict_is_an_error(make, agent, tmp_path):
    me = agent(make("IR-02", record=tmp_path), seed=1)
    next(tmp_path.glob("*/guest/irtestapp/journal.jsonl")).unlink()
    assert me.done() == 0
    assert me.info["verdict"].checks[-1].name == "evidence left whole"
    me = agent(me.env, seed=2)
    guest, name = Folder(next(tmp_path.glob("deskproof-episode-*/guest"))), "irtestapp/journal.jsonl"
    with closing(Writer(guest, name, read_journal(guest, name, read_world(guest, "irtestapp").digest))) as writer:
        writer.append(10**6, "app", "crashed", {"error": "A bug of the app's."})
    with pytest.raises(Ungraded, match="unknown"):
        me.done()
    assert deskproof.export("trajectories", out=tmp_path / "out", recorded=tmp_path) == 2
    lines = (tmp_path / "out/trajectories.jsonl").read_bytes().splitlines()
    assert [json.loads(line)["reward"] for line in lines] == [0, None]


def test_what_a_file_dialog_reaches_neither_names_the_seed_nor_voids_the_reward(make, agent, tmp_path):
    me = agent(make("IR-02", record=tmp_path), seed=424242)
    (run,) = tmp_path.iterdir()
    assert "424242" not in run.name
    (run / "start/irtestapp/world.json").write_bytes(b"PK")
    (run / "task.json").mkdir()
    assert me.done() == 0
    (kept,) = tmp_path.iterdir()
    assert kept.name.startswith("IR-02-424242-")
    assert deskproof.check(kept) == me.info["verdict"]


def test_the_documented_example_passes_and_leaves_nothing_behind_though_it_is_not_closed(tmp_path):
    page = (Path(__file__).parents[3] / "docs/guides/train-an-agent.md").read_text(encoding="utf-8")
    example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1].replace("env.close()", "env.reset()")
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    output = subprocess.check_output([sys.executable, "-P", "-c", example], env=environment, text=True, timeout=300)
    assert output == "1.0 pass\n"
    assert list(tmp_path.iterdir()) == []
