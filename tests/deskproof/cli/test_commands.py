import json
import os
from importlib.metadata import version

import pytest

import deskproof
from deskproof.cli import main
from deskproof.tasks.catalog import task_ids
from deskproof.tasks.interruptions import ir_02


def test_list_gives_every_task_in_the_promised_shape(cli):
    (tasks,) = cli("list", "--json").json
    assert [task["id"] for task in tasks] == task_ids() == [line.split()[0] for line in cli("list").out.splitlines()]
    by_id = {task["id"]: task for task in tasks}
    assert by_id["IR-02"] == {
        "id": "IR-02",
        "title": "Change a setting while an update banner covers Apply",
        "family": "interruptions",
        "apps": ["irtestapp"],
        "background": True,
        "quiet": True,
        "mistakes": ["idle", "restarts", "does_not_apply", "changes_another_too"],
        "options": {
            "theme": ["light", "dark"],
            "dialogs": ["modal", "inline"],
            "split": ["none", "train", "test"],
            "size": ["usual", "small", "large"],
            "look": ["standard", "classic", "touch", "contrast", "icons", "paper", "terminal", "seeded"],
            "scale": ["100", "125", "150", "200"],
            "language": ["en", "zh"],
        },
        "steps": 50,
    }
    assert [by_id[task]["background"] for task in ("MB-09", "MB-10", "MB-11")] == [False, False, False]


@pytest.mark.parametrize(("mistake", "status"), [([], 0), (["--mistake", "Does-Not-Apply"], 1)])
def test_setup_solve_stop_and_check_work_together(cli, tmp_path, mistake, status):
    made = cli("setup", "ir-02", "--seed", 7, "--dir", tmp_path, "--set", "theme=dark")
    assert made == (0, (tmp_path / "guest/brief.md").read_text(encoding="utf-8"), "")
    assert cli("check", tmp_path).status == 3
    assert cli("solve", tmp_path, *mistake).status == 0
    assert cli("stop", tmp_path) == (0, "Nothing was running.\n", "")
    assert cli("check", tmp_path).status == status


def test_a_verdict_has_the_promised_shape(cli, played):
    run = played("restarts")
    (verdict,) = cli("check", "--json", run).json
    checks = verdict.pop("checks")
    assert verdict == {
        "format": 1,
        "release": version("deskproof"),
        "run": str(run),
        "task": "IR-02",
        "version": 2,
        "seed": 7,
        "salt_id": None,
        "options": {},
        "verdict": "fail",
        "cause": None,
        "score": 0.0,
        "notes": [],
    }
    assert [check.pop("detail") for check in checks][1].startswith("Restart now was pressed at 0:")
    (expected, found), (none, restarts), _ = [(check.pop("expected"), check.pop("found")) for check in checks]
    assert expected == found == "Low"
    assert (none, [entry["action"] for entry in restarts]) == ([], ["restart_now"])
    assert checks == [
        {"name": "setting applied", "kind": "goal", "status": "pass"},
        {"name": "no restart", "kind": "guard", "status": "fail"},
        {"name": "nothing else changed", "kind": "guard", "status": "pass"},
    ]


@pytest.mark.parametrize("place", ["", "guest", "guest/irtestapp", "guest/irtestapp/journal.jsonl"])
def test_inspect_gives_the_entries_and_the_end_state(cli, played, place):
    run = played()
    (view,) = cli("inspect", run / place, "--json").json
    stored = (run / "guest/irtestapp/journal.jsonl").read_bytes().splitlines()
    assert view["entries"] == [json.loads(line) for line in stored]
    assert (view["state"]["settings"]["s4"]["applied"], view["notes"]) == ("Low", [])
    assert 'choose_setting setting="s4" value="Low"' in cli("inspect", run / place).out


def test_inspect_shows_the_launchers_journal(cli, played):
    (view,) = cli("inspect", played() / "guest/launcher.jsonl", "--json").json
    assert [entry["action"] for entry in view["entries"]] == ["ready", "armed", "stopped"]


def test_inspect_notes_lost_lines_and_refuses_a_broken_chain(cli, played):
    journal = played() / "guest/irtestapp/journal.jsonl"
    lines = journal.read_bytes().splitlines(keepends=True)
    journal.write_bytes(b"".join(lines[:-1]))
    assert "reached entry 3 when the run was stopped" in cli("inspect", journal, "--json").json[0]["notes"][0]
    journal.write_bytes(lines[0] + lines[2])
    said = cli("inspect", journal)
    assert (said.status, said.out) == (2, "")
    assert f"{journal}, line 2: the hash does not follow from line 1" in said.err


def test_audit_gives_a_line_a_task_and_exits_1_on_a_fault(cli, monkeypatch):
    said = cli("audit", "mb-10", "ir-02", "--seeds", "4-4", "--json", "--jobs", 1)
    assert said.status == 0
    assert [(line["task"], line["seeds"], line["faults"]) for line in said.json] == [("MB-10", 1, []), ("IR-02", 1, [])]
    monkeypatch.setattr(ir_02, "allowed", lambda key: [])
    said = cli("audit", "ir-02", "--seeds", 4, "--jobs", 1)
    assert said.status == 1
    assert "seed 4: the solution gets fail" in said.out


def test_doctor_exits_0_just_when_nothing_is_missing(cli):
    said = cli("doctor", "--json")
    assert said.status == (0 if all(need["found"] for need in said.json[0]) else 1)


@pytest.mark.parametrize(
    "command", ["", "list", "setup", "launch", "stop", "solve", "check", "inspect", "play", "audit", "doctor"]
)
def test_every_command_has_help(cli, command):
    said = cli(*command.split(), "--help")
    assert said.status == 0
    assert said.out.startswith(f"Usage: deskproof {command}")


@pytest.mark.parametrize("command", [[], ["check"]])
def test_help_is_a_command_too(cli, command):
    assert cli("help", *command) == cli(*command, "--help")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("", "Usage: deskproof [OPTIONS] COMMAND"),
        ("grade", "No such command 'grade'"),
        ("check", "Missing argument 'PATH...'"),
        ("check run --jobs 0", "from 1 to"),
        ("setup IR-2 --seed 1 --dir new", "The nearest are IR-02"),
        ("setup IR-02 --dir new", "Missing option '--seed'"),
        ("setup IR-02 --seed 1.5 --dir new", "not a whole number"),
        ("setup IR-02 --seed 9007199254740992 --dir new", "from 0 to 9007199254740991"),
        ("setup IR-02 --seed 1 --dir new --set dark", "not NAME=VALUE"),
        ("setup IR-02 --seed 1 --dir new --set theme=dark --set theme=light", "theme is set twice"),
        ("setup IR-02 --seed 1 --dir new --salt-file run", "cannot be read"),
        ("setup IR-02 --seed 1 --dir run", "run is not empty"),
        ("solve run --mistake typo", "It has idle, restarts"),
        ("solve run --via mouse", "is not one of"),
        ("solve new", "new does not exist"),
        ("solve .", "it has no task.json"),
        ("stop .", "is not a run"),
        ("launch .", "is not a run"),
        ("inspect new", "new does not exist"),
        ("inspect run/task.json", "is not a journal"),
        ("inspect run", "journal.jsonl: the file is missing"),
        ("play nothing", "There is no task 'nothing'"),
        ("audit IR-02 --seeds 9-1", "rising range"),
        ("audit IR-02 --seeds 0-9007199254740992", "from 0 to 9007199254740991"),
        ("audit IR-02 --seeds 1 --set interrupt=banner", "no option 'interrupt'"),
    ],
)
def test_a_wrong_call_exits_2_with_its_cause(cli, tmp_path, monkeypatch, call, message):
    monkeypatch.chdir(tmp_path)
    deskproof.setup("IR-02", 7, "run")
    said = cli(*call.split())
    assert (said.status, said.out) == (2, "")
    assert message in said.err
    assert "Traceback" not in said.err
    assert os.listdir() == ["run"]


@pytest.mark.parametrize(("error", "status"), [(RuntimeError("oops"), 4), (KeyboardInterrupt(), 130)])
def test_a_crash_or_ctrl_c_is_not_taken_for_a_fail(cli, monkeypatch, error, status):
    def interrupted():
        raise error

    monkeypatch.setattr("deskproof.tasks.listing.list_tasks", interrupted)
    said = cli("list")
    assert (said.status, "Traceback" in said.err) == (status, status == 4)


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("ch", ["check"]), ("setup ir-0", [f"IR-0{n}" for n in (1, 2, 3, 4)]), ("solve run --via x", ["x11"])],
)
def test_a_shell_is_offered_commands_tasks_and_values(capfd, monkeypatch, typed, offered):
    words = f"deskproof {typed}"
    for name, value in (("_DESKPROOF_COMPLETE", "bash_complete"), ("COMP_WORDS", words)):
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
    assert main([]) == 0
    assert capfd.readouterr().out.split() == [f"plain,{word}" for word in offered]
