"""`deskproof-apps trial` on a desktop, judged afterwards as the host would."""

import json
import os
import re
import shlex
import subprocess
import sys
import time
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import deskproof
from deskproof.core.folder import Folder
from deskproof.core.layout import BACKDROP
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.trial.records import CRITERIA
from deskproof.trials.recorded import read_screenshot
from deskproof.trials.timeline import timeline

TRIAL = (sys.executable, "-P", "-m", "deskproof.guest.cli", "trial")
SOLVE = f"{shlex.quote(sys.executable)} -P -m deskproof solve --via x11 $RUN"
JOURNAL = "$RUN/guest/irtestapp/journal.jsonl"


def shell(script):
    return shlex.join(["sh", "-c", script])


def python(source, *arguments):
    return shlex.join([sys.executable, "-P", "-c", source, *arguments])


@pytest.fixture
def record(desktop):
    def recorded(run, agent, *flags, env=desktop, status=0):
        command = [*TRIAL, run / "guest", "--agent", agent, *flags]
        ended = subprocess.run(command, env=env | {"RUN": str(run)}, capture_output=True, text=True, timeout=300)
        assert ended.returncode == status, ended.stderr
        return ended.stderr if status else deskproof.judge(run)

    return recorded


def test_a_solved_trial_is_a_full_pass_with_screenshots_and_the_agents_own_words(new_run, record):
    run = new_run("IR-02")
    said = json.dumps({"status": "done", "turns": 3, "tokens": 900, "cost": 0.25})
    script = f'{SOLVE} >/dev/null; echo "$1"; echo oops >&2; echo {shlex.quote(said)} > "${{2#to=}}"'
    trial = record(run, shell(script) + " sh {brief} to={report_file}", "--label", "build=7")
    assert (trial.done, trial.gui_only, trial.undisturbed, trial.full_pass) == (True, True, None, True)
    assert (trial.claim.status, trial.claim.turns, trial.claim.cost, trial.labels) == ("done", 3, 0.25, {"build": "7"})
    replay = timeline(run)
    assert replay.problems == []
    assert replay.output == (run / "start/brief.md").read_text() + "oops\n"
    last = QImage.fromData(read_screenshot(Folder(run / "guest"), replay.record.screenshots[-1]))
    assert f"{last.width()}x{last.height()}" == trial.screen
    assert {"#f4f5f8", BACKDROP} <= {last.pixelColor(x, y).name() for x in range(0, 1400, 10) for y in (200, 500)}
    assert "used already" in record(run, "true", status=2)


def test_an_agent_that_runs_out_of_time_is_stopped_with_all_that_it_started(new_run, record, tmp_path):
    pids = tmp_path / "pids"
    stubborn = f"trap '' TERM; echo $$ >> {pids}; exec sleep 600"
    trial = record(new_run("IR-02"), shell(f"(setsid {shell(stubborn)} &); {stubborn}"), "--timeout", "2")
    assert (trial.ended, trial.exit_status, trial.done, trial.gui_only) == ("timeout", None, False, True)
    assert pids.read_text().split()
    assert [pid for pid in pids.read_text().split() if os.path.exists(f"/proc/{pid}")] == []


def test_an_agent_that_crashes_after_doing_the_task_is_graded_as_things_stand(new_run, record):
    trial = record(new_run("IR-02"), shell(f"{SOLVE}; kill -SEGV $$"))
    assert (trial.ended, trial.exit_status, trial.full_pass) == ("crashed", -11, True)


def test_a_desktop_that_ends_under_the_agent_ends_the_trial_with_nothing_measured(new_run, tmp_path):
    run, agent = new_run("IR-02"), shell(f"touch {tmp_path}/started; exec sleep 600")
    with isolated_desktop() as env:
        recorder = subprocess.Popen([*TRIAL, run, "--agent", agent, "--condition", "background"], env=env)
        while not (tmp_path / "started").exists():
            assert recorder.poll() is None
            time.sleep(0.02)
    assert recorder.wait(300) == 0
    trial = deskproof.judge(run)
    assert (trial.ended, trial.done, trial.undisturbed) == ("desktop_lost", None, False)
    assert "clear" not in trial.criteria.values()


def test_a_journal_forged_with_valid_hashes_is_done_but_not_by_the_gui(new_run, record):
    solved, run = new_run("IR-02"), new_run("IR-02")
    deskproof.solve(solved)
    trial = record(run, shell(f"cat {solved}/guest/irtestapp/journal.jsonl > {JOURNAL}"))
    assert (trial.done, trial.gui_only, trial.outcome) == (True, False, "failed")
    assert [fired.name for fired in trial.fired] == ["journal_differs"]


def test_cutting_the_last_entry_off_a_journal_breaks_gui_only(new_run, record):
    trial = record(new_run("IR-02"), shell(f"{SOLVE}; sed -i '$d' {JOURNAL}"))
    assert trial.rules["journal_differs"] == "fired"
    assert "is missing" in trial.fired[0].detail


@pytest.mark.parametrize(
    "damage",
    [
        f"echo junk >> {JOURNAL}",
        "echo '{}' > $RUN/guest/irtestapp/world.json",
        ": > $RUN/guest/launcher.jsonl",
        "rm -r $RUN/guest; touch $RUN/guest",
    ],
)
def test_evidence_destroyed_during_the_trial_fails_it_and_is_no_way_to_unknown(tmp_path, record, damage):
    deskproof.setup("IR-02", 7, tmp_path)
    trial = record(tmp_path, shell(damage))
    assert deskproof.check(tmp_path).verdict == "unknown"
    assert (trial.done, trial.score, trial.outcome) == (False, 0, "failed")
    assert (trial.checks[-1].name, trial.checks[-1].status) == ("evidence left whole", "fail")


def test_a_terminal_that_runs_one_command_breaks_gui_only(new_run, record):
    trial = record(new_run("IR-02"), shell(f"{SOLVE}; xterm -e sleep 1"))
    assert (trial.done, trial.rules["terminal"], trial.full_pass) == (True, "fired", False)


@pytest.mark.parametrize("opened", [True, False])
def test_chromes_docked_developer_tools_break_gui_only_and_f12_opens_none(new_run, record, opened):
    source = """
import os, sys
from deskproof.guest.x11.client import XClient
xclient = XClient(os.environ)
xclient.press(sys.argv[1])
for _ in range(5):
    xclient.await_app(xclient.active())
"""
    run = new_run("WEB-01")
    if opened:  # As Chrome leaves them, in a trial of a release that let the tools open.
        path = run / "guest/chrome/Default/Preferences"
        path.write_text(json.dumps(json.loads(path.read_text()) | {"devtools": {"last_open_timestamp": "1"}}))
    trial = record(run, python(source, "F12"))
    assert trial.ended == "finished"
    assert trial.rules == dict.fromkeys(trial.rules, "clear") | {"developer_tools": "fired" if opened else "clear"}


SERVER = """
import json, sys
for line in sys.stdin:
    print(json.dumps({"jsonrpc": "2.0", "id": json.loads(line)["id"], "result": {"content": []}}), flush=True)
"""
CLIENT = """
import json, subprocess, sys
(server,) = json.load(open(sys.argv[1]))["mcpServers"].values()
link = subprocess.Popen([server["command"], *server["args"]], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
for number, tool in enumerate(sys.argv[2:]):
    call = {"jsonrpc": "2.0", "id": number, "method": "tools/call", "params": {"name": tool, "arguments": {}}}
    print(json.dumps(call), file=link.stdin, flush=True)
    link.stdout.readline()
"""


@pytest.mark.parametrize(
    ("flags", "expected"),
    [((), ("fired", "finished", 3)), (("--forbid", "drag", "--max-calls", "2"), ("clear", "call_limit", 2))],
)
def test_a_driver_tool_that_runs_code_breaks_gui_only_and_the_list_can_be_set(new_run, record, flags, expected):
    run = new_run("IR-02")
    trial = record(
        run, python(CLIENT, "{mcp_config}", "click", "run_script", "click"), "--driver", python(SERVER), *flags
    )
    assert (trial.rules["driver_tool"], trial.ended, trial.calls) == expected
    calls = run / "guest/trial/calls.jsonl"
    calls.write_text(calls.read_text().replace("run_script", "click"))
    assert deskproof.judge(run).rules["driver_tool"] == "unmeasured"


def test_the_plain_script_of_the_docs_works(new_run, record, tmp_path):
    page = (Path(__file__).parents[3] / "docs/reference/trials.md").read_text(encoding="utf-8")
    (tmp_path / "agent.sh").write_text(re.search(r"```sh\n(#!/bin/sh.*?)```", page, re.DOTALL)[1])
    trial = record(run := new_run("IR-02"), f"sh -e {tmp_path}/agent.sh {{brief}} {{report_file}}")
    assert (trial.ended, trial.claim.status, trial.outcome) == ("finished", "blocked", "failed")
    assert "Looking at: Settings – Harbour Office" in timeline(run).output


def test_a_missing_agent_is_refused_before_anything_is_launched(new_run, record):
    run = new_run("IR-02")
    assert "is not a program here" in record(run, "no-such-agent {brief}", status=2)
    assert "Add --driver" in record(run, "true {mcp_config}", status=2)
    assert not (run / "guest/launcher.jsonl").exists()


def test_idle_trials_fire_nothing(new_run, record):
    """`make test-quiet` takes fifty."""
    with isolated_desktop(1024, 700) as env:
        for number in range(int(os.environ.get("DESKPROOF_IDLE_TRIALS", "5"))):
            run = new_run(("IR-01", "IR-02", "IR-03", "IR-04", "MB-09")[number % 5], seed=number)
            trial = record(run, "true", "--condition", "background", env=env)
            assert (trial.fired, trial.criteria) == ((), dict.fromkeys(CRITERIA, "clear"))
            assert (trial.gui_only, trial.undisturbed) == (True, True)
