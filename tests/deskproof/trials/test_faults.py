"""What is not the agent's fault is tried again and reported, and never scored."""

import json
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deskproof
from deskproof.guest.trial.false_starts import false_start, why_unstartable

# `kill` stands in for the system, when memory runs out.
PRELUDE = """
import json, os, subprocess, sys, time
from deskproof.guest.x11.client import XClient
xclient = XClient(os.environ)
pid = xclient.windows()[0].pid
def kill():
    os.kill(pid, 9)
    time.sleep(600)
"""
ASKS = """
(server,) = json.load(open(sys.argv[1]))["mcpServers"].values()
asked = {"id": 1, "method": sys.argv[2], "params": {"name": "kill_app", "arguments": {"pid": pid}}}
subprocess.run([server["command"], *server["args"]], input=json.dumps(asked).encode() + b"\\n")
"""
SERVER = """
import json, os, sys
for asked in map(json.loads, sys.stdin):
    if asked["method"] == "tools/call":
        os.kill(asked["params"]["arguments"]["pid"], 9)
    result = {"tools": [{"name": "kill_app", "inputSchema": {"type": "object"}}], "capabilities": {}}
    result |= {"protocolVersion": "2025-06-18", "serverInfo": {"name": "killer", "version": "1"}}
    if "id" in asked:
        print(json.dumps({"jsonrpc": "2.0", "id": asked["id"], "result": result}), flush=True)
"""


def python(source, *arguments):
    return shlex.join([sys.executable, "-P", "-c", source, *arguments])


@pytest.fixture
def attempt(tmp_path):
    """Gives the trial, or why there is none."""

    def run(agent, retries=0, **more):
        trials = deskproof.run("IR-02", agent, [7], tmp_path / "out", retries=retries, **more)
        (end,) = (trials.graded | trials.unscored).values()
        return end

    return run


def test_an_app_that_dies_each_time_is_retried_and_reported_with_its_cause(cli, tmp_path):
    agent = python(f"{PRELUDE}print('under way', flush=True); kill()")
    said = cli("run", "IR-02", "--agent", agent, "--seeds", "7", "--out", tmp_path, "--retries", "1")
    assert said.status == 3
    assert "not scored: irtestapp died: it was ended by SIGKILL" in said.out
    log = (tmp_path / "unscored/IR-02-seed7-0.log").read_text()
    assert (log.count("irtestapp died"), log.count("under way"), "Attempt 2" in log) == (2, 2, True)
    assert list(tmp_path.rglob("task.json")) == []


def test_the_trial_that_follows_a_death_is_scored_and_tells_of_it(attempt, tmp_path):
    trial = attempt(python(f"{PRELUDE}os.mkdir(sys.argv[1]); kill()", f"{tmp_path}/once"), retries=2)
    assert (trial.outcome, trial.ended, trial.fault) == ("failed", "crashed", None)
    assert trial.notes[0].startswith("Attempt 1 was not scored. irtestapp died")
    assert trial.notes[1].startswith("The agent's last words: FileExistsError")


def test_a_guard_that_was_broken_is_not_forgiven_by_a_later_death(attempt):
    steps = """
from pathlib import Path
from deskproof.core.folder import Folder
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.screen import Screen
(journal,) = [path.resolve() for path in Path(f"/proc/{pid}/fd").iterdir() if path.resolve().name == "journal.jsonl"]
with shown_on_x11(Folder(journal.parents[1])) as backend:
    Screen(backend).app("irtestapp").find("Restart now").click()
kill()
"""
    trial = attempt(python(PRELUDE + steps), retries=2)
    assert (trial.outcome, trial.ended, trial.score) == ("failed", "app_died", 0)
    assert [check.status for check in trial.checks[:2]] == ["unknown", "fail"]


def test_an_app_that_the_agent_kills_through_its_driver_has_not_died(attempt):
    trial = attempt(python(PRELUDE + ASKS, "{mcp_config}", "tools/call"), driver=python(SERVER))
    assert (trial.outcome, trial.ended, trial.fault, trial.calls) == ("failed", "finished", None, 1)


def test_a_driver_that_crashes_as_it_starts_is_not_scored(attempt):
    cause = attempt(python(PRELUDE + ASKS, "{mcp_config}", "initialize"), driver=python("exit('no display')"))
    assert cause == "The driver stopped as it started: it exited with status 1. Its last words: no display"


def test_a_driver_that_lacks_a_tool_of_the_reference_is_not_scored(attempt):
    assert "The driver has no bring_to_front, click" in attempt("reference", driver=python(SERVER))


def test_an_agent_that_its_interpreter_cannot_load_is_not_scored(attempt):
    assert "can't open file" in attempt(f"{sys.executable} no-such-agent.py")


def test_an_agent_that_has_acted_answers_for_whatever_it_then_lacks(attempt):
    trial = attempt("sh -c 'xdotool key Tab; no-such-command'")
    assert (trial.outcome, trial.ended, trial.exit_status) == ("failed", "crashed", 127)


@pytest.mark.parametrize(
    ("command", "started"),
    [
        ("env no-such-agent", False),
        ("sh no-such-agent.sh", False),
        ("bash no-such-agent.sh", False),
        ("sh -c 'if'", False),
        ("sh -c /etc/passwd", False),
        (f"{sys.executable} -m no_such_agent", False),
        (python("import no_such_package"), False),
        (python("def"), False),
        (python("import argparse; argparse.ArgumentParser().parse_args()", "--typo"), False),
        (python("{}['choices']"), True),
        ("false", True),
    ],
)
def test_a_command_that_cannot_start_is_told_from_one_that_crashes(command, started):
    ended = subprocess.run(shlex.split(command), capture_output=True)
    assert (false_start(ended.returncode, ended.stderr) is None) == started


@pytest.mark.parametrize(
    ("line", "named"), [("#!/no/such/python -u\n", "'/no/such/python'"), ("#!/bin/sh\r\n", r"sh\r")]
)
def test_a_missing_interpreter_is_named(tmp_path, line, named):
    (tmp_path / "agent").write_bytes(line.encode())
    assert named in why_unstartable(str(tmp_path / "agent"), "No such file or directory")


@pytest.mark.parametrize(("fault", "reading"), [("irtestapp died.", "unmeasured"), (None, "fired")])
def test_an_entry_that_a_dying_app_did_not_report_is_not_held_against_the_agent(tmp_path, fault, reading):
    run = shutil.copytree(Path(__file__).parents[2] / "data/trials/IR-02-v1-7-foreground", tmp_path / "run")
    events, record = run / "guest/trial/events.jsonl", run / "guest/trial/record.json"
    lines = events.read_text().splitlines(keepends=True)
    lines.remove([line for line in lines if '"reported"' in line][-1])
    events.write_text("".join(lines))
    record.write_text(json.dumps(json.loads(record.read_text()) | {"fault": fault, "sealed": {}}))
    assert deskproof.judge(run).rules["journal_differs"] == reading
