import shlex
import sys

import pytest
from sampling import sample

import deskproof
from deskproof.tasks.catalog import find_task, task_ids
from deskproof.trials.timeline import timeline

TIMED = [task for task in task_ids() if find_task(task).about.timed and not find_task(task).about.kind]
SAMPLED = [*sample((task for task in TIMED if not find_task(task).about.lesson), 3), "LEARN-04"]
"""The other lessons have tests of their own, beside their programs'."""
SHORTEST = "RT-03"


@pytest.mark.parametrize(("task", "seed"), [(SHORTEST, 7), ("LIVE-01", 1)])
def test_the_shortest_task_passes_in_real_time(new_run, desktop, task, seed):
    deskproof.launch(run := new_run(task, seed), env=desktop)
    deskproof.solve(run, via="x11")
    deskproof.stop(run)
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.notes) == ("pass", ()), verdict


@pytest.mark.parametrize("task", SAMPLED)
def test_under_a_paused_clock_real_windows_journal_what_offscreen_ones_do(new_run, desktop, task):
    real, offscreen = (new_run(task, clock="paused") for _ in range(2))
    deskproof.launch(real, env=desktop)
    deskproof.solve(real, via="x11")
    deskproof.stop(real)
    deskproof.solve(offscreen)
    assert deskproof.check(real).verdict == "pass", deskproof.check(real)
    journals = sorted(offscreen.glob("guest/*/journal.jsonl"))
    assert journals
    for journal in journals:
        assert (real / journal.relative_to(offscreen)).read_text() == journal.read_text()


def test_a_run_on_the_injected_clock_says_so(new_run):
    deskproof.solve(run := new_run(SHORTEST))
    assert any("injected clock" in note for note in deskproof.check(run).notes)


def test_a_trial_gives_the_agent_a_way_to_wait_and_reports_keep_the_clocks_apart(tmp_path):
    waits = "import subprocess, sys; subprocess.run([sys.argv[1], sys.argv[2]], check=True)"
    for clock, seconds in (("paused", 600), ("realtime", 0)):
        agent = f"{shlex.quote(sys.executable)} -c {shlex.quote(waits)} {{wait}} {seconds}"
        deskproof.run([SHORTEST], agent=agent, seeds=[1], out=tmp_path / clock, options={"clock": clock})
    (run,) = (tmp_path / "paused").glob("RT-*")
    trial = deskproof.read_trial(run)
    assert (trial.ended, trial.done, trial.gui_only) == ("finished", False, True)
    assert deskproof.inspect(run / "guest/launcher.jsonl").entries[-1].t == 600_000
    assert 0 < trial.seconds < 600
    assert max(entry.t for entries in timeline(run).journals.values() for entry in entries) < 600_000
    groups = deskproof.report(tmp_path / "paused", tmp_path / "realtime").groups
    assert sorted(group.key["options"] for group in groups) == ["clock=paused", "clock=realtime"]
