import os
import shutil

import pytest

import deskproof


@pytest.fixture
def runs(played, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, mistake in {"a/1": None, "a/2": "restarts", "a-b": None, "c/deep/3": None}.items():
        played(mistake, to=tmp_path / "runs" / name)
    return tmp_path / "runs"


def lines(said):
    return [(line["run"], line["cause"] or line["verdict"]) for line in said.json]


ALL = [("runs/a/1", "pass"), ("runs/a/2", "fail"), ("runs/a-b", "pass"), ("runs/c/deep/3", "pass")]


def test_each_run_under_the_paths_gets_one_line_in_path_order(cli, runs):
    said = cli("check", "runs/c", "--json", "runs", runs / "a/1")
    assert (said.status, lines(said), said.err) == (1, ALL, "")
    assert cli("check", "runs").out.endswith("4 runs: 3 pass, 1 fail, 0 unknown\n")
    assert [(verdict.run, verdict.verdict) for verdict in deskproof.check_all("runs")] == ALL


def test_a_bad_run_gets_its_line_and_the_highest_status_is_the_batchs(cli, runs):
    (runs / "a/1/task.json").unlink()
    assert cli("check", "runs").status == 2
    shutil.rmtree(runs / "a-b/guest")
    said = cli("check", "runs", "--json")
    assert (said.status, lines(said)) == (3, [("runs/a/1", "input"), ALL[1], ("runs/a-b", "evidence"), ALL[3]])


@pytest.mark.parametrize("left", ["guest", "start"])
def test_what_is_left_of_a_run_is_still_counted(cli, runs, left):
    for name in ("task.json", "guest/launch.json", "start/launch.json"):
        (runs / "a/2" / name).unlink()
    shutil.rmtree(runs / "a/2" / {"guest": "start", "start": "guest"}[left])
    assert lines(cli("check", "runs/a", "--json")) == [ALL[0], ("runs/a/2", "input")]


@pytest.mark.parametrize("path", ["empty", "nowhere", "runs/a/1/task.json"])
def test_a_path_with_no_run_is_not_a_success(cli, runs, path):
    os.mkdir("empty")
    said = cli("check", path, "--json")
    assert (said.status, lines(said)) == (2, [(path, "input")])


def test_litter_a_loop_of_links_and_files_planted_in_a_guest_add_no_runs(cli, runs, played):
    (runs / ".DS_Store").touch()
    (runs / "c/loop").symlink_to(runs)
    (runs / "__MACOSX/a-b/guest").mkdir(parents=True)
    played(to=runs / "a/2/guest/planted")
    assert lines(cli("check", "runs", "--json")) == ALL


def test_a_folder_of_links_to_runs_is_graded(cli, runs):
    os.mkdir("chosen")
    os.symlink(runs / "a/2", "chosen/run")
    os.symlink(runs / "c", "chosen/more")
    assert lines(cli("check", "chosen", "--json")) == [("chosen/more/deep/3", "pass"), ("chosen/run", "fail")]


def test_a_path_that_is_not_utf_8_still_gets_its_verdict(cli, runs):
    os.rename("runs/a-b", os.fsdecode(b"runs/a-\xff"))
    assert lines(cli("check", "runs", "--json"))[2] == ("runs/a-\\udcff", "pass")


def test_more_jobs_give_the_same_output(cli, runs):
    for number in range(70):
        shutil.copytree(runs / "a" / "12"[number % 2], runs / f"more/{number}")
    assert cli("check", "runs", "--json", "--jobs", 2) == cli("check", "runs", "--json", "--jobs", 1)
