"""A new version of a task grades the runs of the old one."""

import json
import shutil

import pytest

import deskproof
from deskproof.core.task_folders import using_folders
from deskproof.tasks.catalog import built_in_ids

SENTENCE = "Don't add, change, move, send, post or delete anything else. Looking around is fine."


@pytest.mark.parametrize(
    "task", [task for task in built_in_ids() if not task.startswith(("WORK-", "DRV-", "LIVE-", "LEARN-"))]
)
def test_a_solution_of_version_1_still_passes(task, version_1):
    verdict = deskproof.check(version_1 / task)
    assert (verdict.version, verdict.verdict) == (1, "pass")
    assert [check.name for check in verdict.checks if check.expected is None or check.found is None] == []


@pytest.mark.parametrize("task", [task for task in built_in_ids() if task.startswith(("MB-", "IR-"))])
def test_a_seed_of_harbour_office_still_gives_the_world_of_version_1(task, version_1, new_run):
    old, new = (json.loads((run / "task.json").read_bytes()) for run in (version_1 / task, new_run(task)))
    assert new["start"]["irtestapp/world.json"] == old["start"]["irtestapp/world.json"]
    assert new["facts"] == old["facts"]


def test_an_old_run_whose_data_the_solution_cannot_follow_is_refused_with_the_cause(version_1, tmp_path):
    shutil.copytree(version_1 / "MAIL-01", run := tmp_path / "run", ignore=shutil.ignore_patterns("guest"))
    shutil.copytree(run / "start", run / "guest")
    with pytest.raises(deskproof.DeskproofError, match="of version 1 of MAIL-01, whose data today's solution cannot"):
        deskproof.solve(run)


@pytest.mark.parametrize("options", [{}, {"interrupt": "banner", "clock": "paused"}])
def test_a_brief_ends_with_the_sentence_behind_the_guard_of_every_task(options, tmp_path):
    assert deskproof.setup("RT-04", 1, tmp_path, options=options).brief.endswith(f"\n\n{SENTENCE}")


@pytest.fixture
def revised(tmp_path):
    """Gives a solved run of version 1 of a task, and a way to put version 2, whose Key differs, in its place."""
    source = deskproof.new_task("ACME-01", "irtestapp", tmp_path / "first")
    with using_folders([str(tmp_path / "first")]):
        deskproof.solve(old := deskproof.setup("ACME-01", 3, tmp_path / "old"))
    with open(source, encoding="utf-8") as file:
        text = file.read().replace('("irtestapp",))', '("irtestapp",), version=2)').replace("key.value", "key.choice")
    text = text.replace("    value: str\n\n\ndef generate", "    choice: str\n\n\ndef generate")

    def revise(more):
        (tmp_path / "second").mkdir()
        (tmp_path / "second/acme_01.py").write_text(text + more, encoding="utf-8")
        return using_folders([str(tmp_path / "second")])

    return old, revise


def test_an_old_key_is_migrated_and_check_is_told_the_version(revised, tmp_path):
    old, revise = revised
    more = """
def migrate_key(old, version):
    assert version == 1
    return old | {"choice": old["value"]}

first_check = check

def check(key, evidence):
    evidence.notes.append(f"version {evidence.version}")
    return first_check(key, evidence)
"""
    with revise(more):
        deskproof.solve(new := deskproof.setup("ACME-01", 3, tmp_path / "new"))
        verdicts = [deskproof.check(run) for run in (old, new)]
    assert [(one.verdict, one.notes) for one in verdicts] == [("pass", ("version 1",)), ("pass", ("version 2",))]
    assert new.brief == old.brief


def test_an_old_key_that_no_longer_fits_gets_the_fix(revised):
    old, revise = revised
    with revise(""):
        verdict = deskproof.check(old)
    assert verdict.cause == "input"
    assert verdict.notes[0].endswith("The run is of version 1: give Key's new fields defaults, or write `migrate_key`.")
