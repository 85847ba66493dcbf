"""Working days on the isolated desktop. CI takes a short one; `make test-days` takes each role at level 3."""

import os

import pytest

import deskproof
from deskproof.tasks.catalog import named_tasks

EVERY = [(task.id, "3") for task in named_tasks(["work"])]


@pytest.mark.parametrize(("task", "level"), EVERY if os.environ.get("DESKPROOF_EVERY_DAY") else [("WORK-01", "2")])
def test_a_day_passes_in_real_windows_and_programs(new_run, desktop, task, level):
    deskproof.launch(run := new_run(task, level=level), env=desktop)
    deskproof.solve(run, via="x11")
    deskproof.stop(run)
    verdict = deskproof.check(run)
    assert verdict, [check for check in verdict.checks if check.status != "pass"]
    assert not any("stand-in" in note for note in verdict.notes)
