"""A new version of a task grades the runs of the old one, and draws the same data from a seed."""

import json

import pytest

import deskproof
from deskproof.core.catalog import journaled_apps
from deskproof.core.task_folders import using_folders
from deskproof.tasks.catalog import built_in_ids

SENTENCE = "Don't add, change, move, send, post or delete anything else. Looking around is fine."


@pytest.mark.parametrize("task", built_in_ids())
def test_a_solution_of_version_1_still_passes_and_its_seed_still_gives_its_worlds(task, version_1, new_run):
    verdict = deskproof.check(version_1 / task)
    assert (verdict.version, verdict.verdict) == (1, "pass")
    assert [check.name for check in verdict.checks if check.expected is None or check.found is None] == []
    old, new = (json.loads((run / "task.json").read_bytes()) for run in (version_1 / task, new_run(task)))
    worlds = [name for name in old["start"] if name.partition("/")[0] in journaled_apps()]
    assert [new["start"][name] for name in worlds] == [old["start"][name] for name in worlds]
    assert {name: new["facts"][name] for name in old["facts"]} == old["facts"]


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
