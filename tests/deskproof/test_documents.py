"""What the framework makes of an outside program's files, whichever the program."""

import os
import shutil

import pytest

import deskproof
from deskproof.core.folder import Folder
from deskproof.guest.programs.confinement.choice import LARGEST_FILE
from deskproof.screens.offscreen import shown_offscreen

# task: a file of its evidence
FILES = {"CALC-01": "documents/*.ods", "GNC-01": "documents/*", "GNC-03": "documents/*", "WEB-01": "chrome/*/Bookmarks"}
each_program = pytest.mark.parametrize("task", FILES)


def file_of(run, task, side="guest"):
    (found,) = (run / side).glob(FILES[task])
    return found


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-700])


@each_program
@pytest.mark.parametrize("side", ["guest", "start"])
@pytest.mark.parametrize("harm", [cut_short, lambda path: path.unlink()], ids=["cut short", "deleted"])
def test_a_document_harmed_after_the_stop_is_unknown(new_run, task, side, harm):
    deskproof.solve(run := new_run(task))
    harm(path := file_of(run, task, side))
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.cause) == ("unknown", "evidence")
    assert path.name in verdict.notes[0]


@each_program
def test_a_document_destroyed_before_the_stop_fails_but_is_unknown_until_then(new_run, task):
    run = new_run(task)
    with shown_offscreen(Folder(run / "guest")):
        cut_short(file_of(run, task))
        assert deskproof.check(run).verdict == "unknown"
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.score) == ("fail", 0)
    assert "when the run was stopped" in verdict.checks[0].detail


def grown(path):
    os.truncate(path, LARGEST_FILE)


def replaced_by_a_folder(path):
    path.rename(path.with_name("old"))
    path.mkdir()


BY_A_DIALOG = {
    "deleted": lambda path: path.unlink(),
    "a folder": replaced_by_a_folder,
    "a page saved over it": lambda path: path.write_bytes(b"<!doctype html>"),
    "emptied": lambda path: path.write_bytes(b""),
    "huge": grown,
    "odd names beside it": lambda path: [
        (path.parent / name).write_bytes(b"x") for name in ("é \\ \n", "x" * 255, f"{path.name}-journal", "launch.json")
    ],
}


@each_program
@pytest.mark.parametrize("harm", BY_A_DIALOG)
def test_nothing_that_a_file_dialog_does_turns_a_fail_into_unknown(new_run, task, harm):
    run = new_run(task)
    with shown_offscreen(Folder(run / "guest")):
        BY_A_DIALOG[harm](file_of(run, task))
    assert deskproof.check(run).verdict == "fail"


def test_chrome_s_tabs_renamed_to_look_encrypted_are_a_fail(new_run):
    run = new_run("WEB-03")
    with shown_offscreen(Folder(run / "guest")):
        (run / "guest/chrome/Default/Sessions").rename(run / "guest/chrome/Default/Sessions_Encrypted")
    assert deskproof.check(run).verdict == "fail"


@each_program
def test_a_solved_document_put_in_place_before_the_launch_does_not_pass(new_run, task):
    deskproof.solve(solved := new_run(task))
    run = new_run(task)
    shutil.copy(file_of(solved, task), file_of(run, task))
    deskproof.solve(run, mistake="idle")
    verdict = deskproof.check(run)
    assert verdict.verdict == "unknown"
    assert "first opened it" in verdict.notes[0]


@each_program
def test_a_solved_document_put_in_place_after_the_stop_cannot_be_launched_into_a_pass(new_run, task):
    deskproof.solve(solved := new_run(task))
    deskproof.solve(run := new_run(task), mistake="idle")
    shutil.copy(file_of(solved, task), file_of(run, task))
    with pytest.raises(deskproof.DeskproofError, match="changed since the run was stopped"):
        deskproof.solve(run, mistake="idle")
    assert deskproof.check(run).verdict == "unknown"


def test_a_text_document_keeps_its_verdict_with_other_line_ends(new_run):
    deskproof.solve(run := new_run("WEB-01"))
    for side in ("start", "guest"):
        path = file_of(run, "WEB-01", side)
        assert b"\n" in path.read_bytes()
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert deskproof.check(run).verdict == "pass"


@pytest.mark.parametrize(("task", "hinted"), [("CALC-01", True), ("GNC-01", True), ("WEB-01", False)])
def test_a_missed_goal_in_an_open_document_says_that_edits_may_be_unsaved(new_run, task, hinted):
    deskproof.solve(run := new_run(task), mistake="idle")
    checks = deskproof.check(run).checks
    assert [c.name for c in checks if "may not have been saved" in c.detail] == [
        c.name for c in checks if hinted and c.kind == "goal"
    ]


def test_the_stand_in_is_named_by_solve_and_by_the_verdict(new_run, cli):
    run = new_run("CALC-01")
    assert "calc was not started" in cli("solve", run).out
    assert "stand-in" in deskproof.check(run).notes[0]


@pytest.mark.parametrize(("task", "key"), [("CALC-01", "sheets"), ("GNC-03", "accounts"), ("WEB-01", "bookmarks")])
def test_inspect_shows_the_document_of_a_run(new_run, cli, task, key):
    run = new_run(task)
    assert cli("inspect", run, "--json").json[0][key]
    assert len(cli("inspect", run).out.splitlines()) > 10


@pytest.mark.parametrize(
    ("task", "read"), [("CALC-01", "read_workbook"), ("GNC-01", "read_book"), ("GNC-03", "read_book")]
)
def test_inspect_goes_by_content_and_names_the_cause_when_it_cannot_read(new_run, cli, tmp_path, task, read):
    source, copy = file_of(new_run(task), task), tmp_path / "file.dat"
    shutil.copy(source, copy)
    assert deskproof.inspect(copy) == getattr(deskproof, read)(source)
    for data in (source.read_bytes()[:-700], b"", b"\x89PNG\0\0"):
        copy.write_bytes(data)
        said = cli("inspect", copy)
        assert (said.status, said.out) == (2, "")
        assert "file.dat" in said.err
        assert data or said.err.endswith("is empty. Save or copy it again.\n")
