"""A results folder never counts the trials of two tasks that only share a name."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import deskproof

OF_RELEASE_01 = Path(__file__).parents[2] / "data/trials/IR-02-v1-7-foreground"


def run(folder, agent="true", seeds="0"):
    """In a new process, as an edit needs."""
    words = ["run", "ACME-01", "--tasks-from", "own", "--agent", agent, "--seeds", seeds, "--out", agent]
    return subprocess.run([sys.executable, "-BPm", "deskproof", *words], cwd=folder, capture_output=True, text=True)


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    subprocess.run([sys.executable, "-Pm", "deskproof", "new", "ACME-01", "--app=irtestapp", "--dir=own"], cwd=folder)
    assert [run(folder, agent).returncode for agent in ("true", "reference")] == [0, 0]
    return folder


@pytest.fixture
def edited(first, tmp_path):
    def copy(addition, name="acme_01.py"):
        with open(shutil.copytree(first, tmp_path / "copy") / "own" / name, "a") as source:
            source.write(f"\n{addition}\n")
        return tmp_path / "copy"

    return copy


@pytest.mark.parametrize("seeds", ["0", "1"])
def test_trials_of_another_brief_are_refused_whether_or_not_their_seeds_are_asked_for(edited, seeds):
    said = run(edited("Brief.text = lambda self: 'Do something else.'"), seeds=seeds)
    assert said.returncode == 2
    assert "seed 0 now gives another brief" in said.stderr


def test_trials_are_judged_again_by_an_edited_checker_and_that_is_said_once(edited):
    folder = edited("from deskproof.checkers.checks import Finding\ncheck = lambda *_: [goal('a', Finding(True, ''))]")
    said = run(folder).stdout
    assert "ACME-01 was edited" in said
    assert "1 of 1 changed" in said
    assert deskproof.read_trial(folder / "true/ACME-01-seed0-0").done
    assert "edited" not in run(folder).stdout


def test_the_references_trials_are_refused_after_any_edit(edited):
    said = run(edited("solve = lambda screen, brief: None"), "reference")
    assert (said.returncode, "perhaps in the solution" in said.stderr) == (2, True)


def test_another_file_in_the_folder_is_no_edit(edited):
    assert run(edited("", "notes.py"), "reference").stdout.startswith("Reused 1 of 1")


def test_a_folder_of_version_1_is_reported_and_gets_no_trial_of_version_2(cli, tmp_path):
    command = ("run", "IR-02", "--agent", "reference", "--seeds", "0", "--out", tmp_path)
    assert cli(*command).status == 0
    shutil.copytree(OF_RELEASE_01, tmp_path / "IR-02-seed7-0")
    said = cli(*command)
    assert (said.status, "is at version 2, and they are of version 1" in said.err) == (2, True)
    assert "more than one version of IR-02" in cli("report", tmp_path).out
    against_old = deskproof.report(tmp_path / "IR-02-seed0-0", baseline=tmp_path / "IR-02-seed7-0")
    assert "more than one version of IR-02" in against_old.notes[0]
