"""A sample of `make test-quiet`, and what ties `quiet` in the list of tasks to it."""

import runpy
from pathlib import Path

import pytest

import deskproof

SWEEP = runpy.run_path(str(Path(__file__).with_name("quiet.py")))


def test_the_tasks_listed_as_quiet_are_just_those_that_the_sweep_covers():
    quiet = [task.id for task in deskproof.list_tasks() if task.quiet]
    assert quiet == SWEEP["covered"]() != [], "Run `make test-quiet`, and commit tasks/quiet.json."


def test_the_reference_with_no_driver_is_a_full_pass_in_the_background_and_sends_no_input(tmp_path):
    assert SWEEP["fault_of"]("MAIL-03", 0, tmp_path) is None
    assert (tmp_path / "MAIL-03-seed0-0/guest/trial/actions.jsonl").read_text() == ""


@pytest.mark.parametrize("task", ["CAL-02", "CASE-04", "CHAT-03"])
def test_a_solution_that_drags_or_hovers_has_a_route_through_accessibility_actions(new_run, desktop, task):
    deskproof.launch(run := new_run(task, dialogs="inline"), env=desktop)
    deskproof.solve(run, via="atspi")
    assert deskproof.check(run).verdict == "pass"


def test_an_outside_program_is_refused_before_it_starts(new_run):
    with pytest.raises(deskproof.DeskproofError, match=r"steps in calc need the keyboard\. Use `--via x11`"):
        deskproof.solve(new_run("CALC-01"), via="atspi")
