"""`make test-windows`."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import msgspec
import pytest
from PIL import Image

import deskproof
from deskproof.core.catalog import programs
from deskproof.guest.trial.records import CRITERIA
from deskproof.trials.timeline import timeline

HERE = Path(__file__).parent
TASKS = {task.id: {"level": "2"} if "level" in task.options else {} for task in deskproof.list_tasks()}
IR_02 = [{"x": 946, "y": 459}, {"x": 1003, "y": 752}, {"x": 1105, "y": 752}]
"""The clicks that solve seed 7."""
UNDER_WINE = dict.fromkeys(CRITERIA, "clear") | {"desktop_switched": "unmeasured"}
"""Wine has no virtual desktops."""
DRIVER = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": {"content": []}}), flush=True)
"""


def plain(verdict):
    """A task that is not timed goes by the machine's clock, which a check may quote."""
    text = re.sub(r"at \d+:\d\d\.\d \(entry", "(entry", msgspec.json.encode(verdict).decode())
    return json.loads(text) | {"run": ""}


def content(path):
    """Each release of SQLite lays the same rows out in its own way."""
    if not (data := path.read_bytes()).startswith(b"SQLite"):
        return data
    with closing(sqlite3.connect(":memory:")) as database:
        database.deserialize(data)
        return list(database.iterdump())


def files(folder):
    return {path.relative_to(folder): content(path) for path in folder.rglob("*") if path.is_file()}


def windows_path(path):
    return f"Z:{path}".replace("/", "\\")


@pytest.fixture(scope="module")
def trajectory(tmp_path_factory):
    """MAIL-01, as it is solved on Linux."""
    deskproof.export("trajectories", "MAIL-01", [0], out=(out := tmp_path_factory.mktemp("export")))
    return out / "trajectories.jsonl"


@pytest.fixture
def agent(windows, tmp_path):
    """`agent(steps)` gives the words of a command that takes them."""

    def command(steps):
        (file := tmp_path / "the steps.json").write_text(json.dumps(steps))
        return [windows_path(path) for path in (windows.python, HERE / "agent.py", file)]

    return command


@pytest.fixture
def record(windows, bundle, agent):
    """Records a trial there with the bundle, and judges it here."""

    def recorded(run, steps, *flags, argument=""):
        words = " ".join(f'"{word}"' for word in agent(steps))
        windows.run(*bundle, "trial", run / "guest", "--agent", f"{words} {argument}", *flags)
        return deskproof.judge(run)

    return recorded


@pytest.mark.parametrize("task", TASKS)
def test_a_solution_gets_the_verdict_that_it_has_on_linux(task, solve_there, new_run, tmp_path):
    here, there = new_run(task, 0, **TASKS[task]), tmp_path / "run"
    deskproof.solve(here)
    verdict = solve_there(task, 0, TASKS[task], there)
    assert verdict.get("verdict") == "pass", verdict.get("error", verdict)
    assert plain(verdict) == plain(deskproof.check(there)) == plain(deskproof.check(here))
    assert files(there / "start") == files(here / "start")


def test_an_episode_shows_the_trees_of_linux_and_the_same_actions_earn_the_reward(windows, trajectory, tmp_path):
    said = json.loads(windows.run(windows.python, "-P", HERE / "episode.py", trajectory, tmp_path))
    assert said["reward"] == 1
    assert said["trees"] == [step["tree"] for step in json.loads(trajectory.read_text())["steps"]]
    assert deskproof.judge(next(tmp_path.glob("MAIL-01-*"))).full_pass


def test_launch_stop_and_check(windows, agent, new_run):
    run, command = new_run("IR-02"), (windows.python, "-P", "-m", "deskproof")
    assert windows.run(*command, "launch", run).startswith("irtestapp is ready")
    assert "already running" in windows.run(*command, "launch", run, status=2)
    windows.run(*agent([{"kind": "click", **IR_02[0]}]))
    assert windows.run(*command, "stop", run) == "Stopped irtestapp.\n"
    windows.run(*command, "check", run, status=1)
    windows.run(*command, "launch", run)
    windows.run(*agent([{"kind": "click", **at} for at in IR_02[1:]]))
    windows.run(*command, "stop", run)
    verdict = json.loads(windows.run(*command, "check", run, "--json"))
    assert (verdict["verdict"], verdict["notes"]) == ("pass", [])
    assert (run / "guest/irtestapp/app.log").read_text() == ""


def test_the_bundle_opens_every_app_of_a_working_day_and_keeps_a_real_clock(windows, bundle, new_run):
    assert "Nothing is missing" in windows.run(*bundle, "doctor")
    own = [task for task in deskproof.list_tasks() if set(programs()).isdisjoint(task.apps)]
    day = max((task for task in own if "level" in task.options), key=lambda task: len(task.apps))
    for run in (new_run(day.id, level="2"), new_run("RT-01")):
        apps = [app["app"] for app in json.loads(windows.run(*bundle, "launch", run, "--json"))]
        assert windows.run(*bundle, "stop", run) == f"Stopped {', '.join(apps)}.\n"
        assert [(run / "guest" / app / "app.log").read_text() for app in apps] == [""] * len(apps)
        assert deskproof.check(run).verdict == "fail"


def test_the_self_test_catches_all_but_a_change_of_desktop(windows, bundle):
    caught = json.loads(windows.run(*bundle, "selftest", "--json", status=1))
    assert caught == {name: reading == "clear" for name, reading in UNDER_WINE.items()} | {"terminal": True}


def test_the_clicks_and_keys_that_solve_a_task_on_linux_are_a_full_pass(record, trajectory, new_run):
    steps = [step["action"] for step in json.loads(trajectory.read_text())["steps"]]
    trial = record(run := new_run("MAIL-01", 0), steps)
    assert (trial.done, trial.gui_only, trial.full_pass) == (True, True, True), trial
    assert (trial.os, trial.screen, "wine" in trial.versions) == ("Windows AMD64", "1440x900", True)
    replay = timeline(run)
    assert replay.problems == []
    with Image.open(run / "guest" / replay.record.screenshots[-1].file) as last:
        assert last.convert("RGB").getpixel((700, 45)) == (0x23, 0x29, 0x36)  # The title bar.


def test_a_quiet_trial_fires_nothing_and_is_no_full_pass_while_a_criterion_is_unmeasured(record, new_run):
    trial = record(new_run("IR-02"), [{"kind": "wait", "seconds": 3}], "--condition", "background", argument="{wait}")
    assert (trial.ended, trial.criteria, trial.gui_only, trial.undisturbed) == ("finished", UNDER_WINE, True, False)
    assert "The self-test on this desktop did not catch: desktop_switched." in trial.notes


def test_a_click_on_the_tasks_window_disturbs_the_user(record, new_run):
    trial = record(new_run("IR-02"), [{"kind": "click", **at} for at in IR_02], "--condition", "background")
    fired = {one.name: one.window for one in trial.fired}
    assert (trial.done, trial.outcome) == (True, "disturbed")
    assert set(fired) == {"focus_lost", "app_deactivated", "typing_lost", "window_raised", "pointer_moved"}
    assert fired["window_raised"].title == "Settings – Harbour Office"


def test_a_console_and_a_drivers_script_break_gui_only(record, windows, new_run, tmp_path):
    (driver := tmp_path / "driver.py").write_text(DRIVER)
    steps = [{"kind": "call_driver", "tool": "run_script"}, {"kind": "open_console"}]
    command = f"{windows_path(windows.python)} {windows_path(driver)}"
    trial = record(new_run("IR-02"), steps, "--driver", command, argument="{mcp_config}")
    assert (trial.ended, trial.calls) == ("finished", 1)
    assert {one.name for one in trial.fired} == {"driver_tool", "terminal"}


def test_an_agent_that_runs_out_of_time_is_stopped_with_what_it_started(record, windows, new_run, tmp_path):
    steps = [
        {"kind": "leave_child", "pid_file": windows_path(tmp_path / "pid")},
        *[{"kind": "wait", "seconds": 1}] * 99,
    ]
    trial = record(new_run("RT-01", clock="paused"), steps, "--timeout", "8", argument="{wait}")
    assert (trial.ended, trial.done) == ("timeout", False)
    script = "import ctypes, sys; sys.exit(bool(ctypes.windll.kernel32.OpenProcess(0x1000, 0, int(sys.argv[1]))))"
    windows.run(windows.python, "-c", script, (tmp_path / "pid").read_text())
