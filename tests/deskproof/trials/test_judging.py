"""The judge on recorded trials, and on what a monitor for another system might write."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deskproof
from deskproof.auditing.schemas import violations
from deskproof.cli import main
from deskproof.guest.trial.records import CRITERIA, RULES
from deskproof.trials.judging import judgement
from deskproof.trials.timeline import timeline
from deskproof.trials.trial import find_trials

DATA = Path(__file__).parents[2] / "data" / "trials"
RECORDED = sorted(path for path in DATA.iterdir() if path.is_dir())
NAMES = [*CRITERIA, *RULES]
LATE = 10**6


@pytest.fixture
def run(tmp_path):
    """Done by the GUI only, with the user disturbed."""
    return shutil.copytree(DATA / "IR-03-v1-7-disturbed", tmp_path / "run", ignore=shutil.ignore_patterns("trial.json"))


def amend(run, **fields):
    path = run / "guest/trial/record.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | fields))


def monitored(run, *events, names=NAMES, since=0, until=LATE):
    """Puts another monitor's events in place of the recorder's, but for the apps' reports."""
    path = run / "guest/trial/events.jsonl"
    reports = [event for event in map(json.loads, path.read_bytes().splitlines()) if event["event"] == "reported"]
    lines = [{"event": "watching", "t": since, "names": names}, *reports, *events]
    lines += [{"event": "watched", "t": until, "names": names}] if until else []
    assert [fault for line in lines for fault in violations("trial-event", line)] == []
    path.write_text("".join(json.dumps(line) + "\r\n" for line in lines), encoding="utf-8-sig")
    amend(run, sealed={})
    return deskproof.judge(run)


@pytest.mark.parametrize("run", RECORDED, ids=lambda run: run.name)
def test_a_recorded_trial_keeps_its_judgement_and_is_valid(run):
    def graded(trial):
        fired = [(one.name, one.t) for one in trial.fired]
        return trial.outcome, trial.criteria, trial.rules, trial.score, trial.calls, trial.seconds, fired

    assert graded(judgement(run)) == graded(deskproof.read_trial(run))
    files = {"trial": "trial.json", "trial-record": "guest/trial/record.json"}
    values = [(schema, json.loads((run / name).read_bytes())) for schema, name in files.items()]
    for path in run.glob("guest/trial/*.jsonl"):
        values += [(f"trial-{path.stem[:-1]}", json.loads(line)) for line in path.read_bytes().splitlines()]
    assert [fault for schema, value in values for fault in violations(schema, value)] == []
    assert timeline(run).problems == []


def test_judging_needs_no_qt_and_no_display_and_gives_the_same_bytes_anywhere(run):
    source = "import sys, deskproof; deskproof.judge('.'); assert not {'PySide6', 'Xlib'} & sys.modules.keys()"
    subprocess.run([sys.executable, "-P", "-c", source], cwd=run, env={"TZ": "Asia/Tokyo"}, check=True)
    moved = shutil.copytree(run, run.with_name("moved"))
    deskproof.judge(moved)
    assert (moved / "trial.json").read_bytes() == (run / "trial.json").read_bytes()


def test_a_monitor_that_saw_nothing_gives_a_full_pass_and_an_overlay_does_not_spoil_it(run):
    trial = monitored(run, {"event": "fired", "t": 900, "name": "window_raised", "exempt": True})
    assert (bool(trial), trial.outcome, trial.fired, trial.notes) == (True, "full_pass", (), ())


@pytest.mark.parametrize("name", NAMES)
def test_each_criterion_and_rule_alone_denies_a_full_pass(run, name):
    trial = monitored(run, *({"event": "fired", "t": t, "name": name, "window": {"id": t}} for t in (900, 700)))
    assert (trial.done, trial.full_pass) == (True, False)
    assert trial.outcome == ("disturbed" if name in CRITERIA else "failed")
    assert [one for one, reading in (trial.criteria | trial.rules).items() if reading != "clear"] == [name]
    assert [(fired.t, fired.window.id) for fired in trial.fired] == [(700, 700)]


@pytest.mark.parametrize(("name", "outcome"), [("clipboard_changed", "disturbed"), ("terminal", "unknown")])
def test_what_a_monitor_did_not_measure_is_never_clear(run, name, outcome):
    trial = monitored(run, names=[one for one in NAMES if one != name])
    assert (trial.outcome, trial.full_pass, trial.notes) == (outcome, False, (f"Not measured: {name}.",))


@pytest.mark.parametrize("watch", [{"since": LATE - 1}, {"until": 1}, {"until": None}], ids=str)
def test_a_watch_that_does_not_cover_the_agents_whole_time_measures_nothing(run, watch):
    trial = monitored(run, **watch)
    assert (set(trial.criteria.values()), trial.undisturbed, trial.full_pass) == ({"unmeasured"}, False, False)


@pytest.mark.parametrize("damage", ["lose what fired", "remove", "garble"])
def test_events_that_were_damaged_after_the_trial_measure_nothing(run, damage):
    path = run / "guest/trial/events.jsonl"
    if damage == "remove":
        path.unlink()
    elif damage == "garble":
        path.write_bytes(b"\xff\xfe{")
        amend(run, sealed={})
    else:
        path.write_text("".join(line for line in path.read_text().splitlines(True) if '"fired"' not in line))
    trial = deskproof.judge(run)
    assert (trial.done, trial.outcome, set(trial.criteria.values())) == (True, "unknown", {"unmeasured"})
    assert "guest/trial/events.jsonl" in trial.notes[0]


def test_a_journal_that_was_cut_on_its_way_to_the_host_is_unknown_and_not_the_agents_fault(run):
    path = run / "guest/irtestapp/journal.jsonl"
    path.write_bytes(b"".join(path.read_bytes().splitlines(True)[:-1]))
    trial = deskproof.judge(run)
    assert (trial.done, trial.rules["journal_differs"], trial.outcome) == (None, "unmeasured", "unknown")


@pytest.mark.parametrize(
    ("report", "status", "noted"),
    [("Blocked\n", "blocked", False), ("", None, False), ("I did it!", None, True), ('{"cost": -1}', None, True)],
)
def test_an_agents_report_is_read_leniently_and_never_changes_the_grade(run, report, status, noted):
    (run / "guest/trial/report.txt").write_text(report)
    trial = deskproof.judge(run)
    assert (trial.claim.status, bool(trial.notes), trial.outcome) == (status, noted, "disturbed")


def test_a_batch_gives_each_run_its_line_and_the_highest_status(run, capsys):
    assert main(["judge", str(run)]) == 1
    assert "done but disturbed" in capsys.readouterr().out
    deskproof.setup("IR-02", 7, run.with_name("never tried"))
    down = shutil.copytree(run, run.with_name("down"), ignore=shutil.ignore_patterns("trial.json"))
    amend(down, ending={"t": 5000, "how": "model_down", "status": 75})
    assert main(["judge", str(run.parent), "--json"]) == 2
    said = capsys.readouterr()
    assert [json.loads(line)["task"] for line in said.out.splitlines()] == ["IR-03"]
    assert "its model was down" in said.err
    assert "record.json: the file is missing" in said.err
    assert not (down / "trial.json").exists()


@pytest.mark.parametrize(("text", "message"), [('{"format": 2}', "Upgrade"), ("[]", "deskproof judge"), ("", "judge")])
def test_a_trial_file_that_cannot_be_read_says_what_to_do(tmp_path, text, message):
    (tmp_path / "trial.json").write_text(text)
    with pytest.raises(deskproof.DeskproofError, match=message):
        deskproof.read_trial(tmp_path)


def test_trials_are_found_judged_or_not_but_never_inside_a_guest(run, tmp_path):
    (run / "guest/trial.json").touch()
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/trial.json").touch()
    deskproof.setup("IR-02", 7, tmp_path / "no trial")
    assert find_trials([tmp_path, run]) == [str(tmp_path / "bare"), str(run)]


def test_a_guest_that_came_back_as_an_archive_is_judged_and_replayed_as_its_folder_is(run, tmp_path, capsys):
    unpacked = judgement(run)
    shutil.make_archive(run / "guest", "gztar", run, "guest")
    shutil.rmtree(run / "guest")
    assert deskproof.judge(run) == unpacked
    deskproof.report(run, html=tmp_path / "page.html")
    assert "data:image/" in (page := (tmp_path / "page.html").read_text())
    assert "is missing" not in page
    assert main(["judge", shutil.make_archive(tmp_path / "whole", "zip", run)]) == 2
    assert "An archive cannot take a trial.json" in capsys.readouterr().err
