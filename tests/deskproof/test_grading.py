"""Whose fault it was: a crash of the checker or of the app is never scored against the agent."""

import pytest

import deskproof
from deskproof.checkers.checks import Finding, goal, guard
from deskproof.tasks.interruptions import ir_02

YES = Finding(True, "so it is")


def crashing(key, evidence):
    yield goal("first", Finding(False, "not done"))
    raise KeyError("s99")


@pytest.mark.parametrize(
    ("check", "message"),
    [
        (crashing, "KeyError: 's99'"),
        (lambda key, evidence: [goal("truthy", Finding("no", ""))], "True, False or None"),
    ],
)
def test_a_faulty_checker_is_a_bug_with_its_line(played, cli, monkeypatch, check, message):
    run = played()
    monkeypatch.setattr(ir_02, "check", check)
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.cause, verdict.score) == ("unknown", "bug", None)
    said = cli("check", run)
    assert said.status == 4
    assert ("test_grading.py, line " in said.out, "Traceback" in said.out) == (True, False)
    assert message in said.out


@pytest.mark.parametrize(
    ("checks", "message"),
    [
        ([], "IR-02's check has no goal, so doing nothing would pass"),
        ([guard("only", YES)], "IR-02's check has no goal"),
        ([goal("twin", YES), goal("twin", YES)], "IR-02's check gives two checks of one name"),
    ],
)
def test_checks_that_cannot_make_a_verdict_get_one_line(played, cli, monkeypatch, checks, message):
    run = played()
    monkeypatch.setattr(ir_02, "check", lambda key, evidence: checks)
    said = cli("check", run)
    _, note = said.out.splitlines()
    assert (said.status, said.err, message in note) == (4, "", True)


def test_a_checker_that_reads_damaged_evidence_outside_a_finding_is_still_only_unknown(played, monkeypatch):
    run = played()
    (run / "guest/irtestapp/journal.jsonl").unlink()
    monkeypatch.setattr(ir_02, "check", lambda key, evidence: [evidence.logs["irtestapp"].end])
    assert deskproof.check(run).cause == "evidence"


def test_check_never_calls_a_generator(played, monkeypatch):
    run = played()
    monkeypatch.delattr(ir_02, "generate")
    assert deskproof.check(run).verdict == "pass"


@pytest.mark.parametrize(
    ("mistake", "expected"),
    [("does_not_apply", ("unknown", "bug", 4)), ("restarts", ("fail", None, 1)), (None, ("pass", None, 0))],
)
def test_a_crashed_app_excuses_a_missed_goal_but_not_a_broken_guard(played, rechain, mistake, expected):
    guest = played(mistake) / "guest"
    crash = {"actor": "app", "action": "crashed", "args": {"error": "KeyError: 1"}, "patch": []}
    rechain(guest / "launcher.jsonl", guest / "launch.json", list.pop)
    rechain(guest / "irtestapp/journal.jsonl", guest / "irtestapp/world.json", lambda all: all.append(all[-1] | crash))
    deskproof.stop(guest)
    verdict = deskproof.check(guest.parent)
    assert (verdict.verdict, verdict.cause, verdict.exit_status) == expected
    assert "irtestapp met a bug of its own" in verdict.notes[0]
    assert "KeyError: 1" in verdict.notes[0]


def test_half_of_the_goals_is_a_fail_that_scores_half(played, cli):
    said = cli("check", played("leaves_the_second_unsaved", "IR-03"), "--json")
    assert (said.status, said.json[0]["verdict"], said.json[0]["score"]) == (1, "fail", 0.5)


def test_grading_one_run_leaves_nothing_behind_for_the_next(played):
    runs = [played(mistake) for mistake in (None, "idle", None)]
    assert [deskproof.check(run).score for run in runs] == [1, 0, 1]


def test_every_public_name_can_be_had_and_no_other():
    assert all(callable(getattr(deskproof, name)) for name in deskproof.__all__)
    assert deskproof.list is deskproof.list_tasks
    assert not hasattr(deskproof, "nothing")
