"""An app that dies is no fault of the agent's. One that the agent ends is."""

import os
import shutil
import signal
import subprocess
import time

import pytest

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.launcher.journal import running
from deskproof.runs.reward import Ungraded, launch_receipt, reward


def until(holds):
    deadline = time.monotonic() + 60
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def graded_once_it_has_ended(run, app):
    until(lambda: not running(guest_of(run), [app.app]))
    deskproof.stop(run)
    return deskproof.check(run)


@pytest.mark.parametrize("task", ["IR-02", "CALC-01", "GNC-01", "WEB-03"])
def test_a_goal_that_is_missed_after_a_death_is_unknown_and_has_no_reward(new_run, desktop, task):
    [app] = deskproof.launch(run := new_run(task), env=desktop)
    receipt = launch_receipt(run)
    os.kill(app.pid, signal.SIGKILL)
    verdict = graded_once_it_has_ended(run, app)
    assert (verdict.verdict, verdict.cause, verdict.exit_status) == ("unknown", "died", 3)
    with pytest.raises(Ungraded, match=f"{app.app} died: it was"):
        reward(run, receipt=receipt)


@pytest.mark.parametrize(("mistake", "grade"), [(None, "pass"), ("restarts", "fail")])
def test_a_death_changes_no_grade_that_was_settled_before_it(new_run, headless, mistake, grade):
    deskproof.solve(run := new_run("IR-02"), mistake=mistake)
    [app] = deskproof.launch(run, env=headless)
    os.kill(app.pid, signal.SIGSEGV)
    verdict = graded_once_it_has_ended(run, app)
    assert (verdict.verdict, verdict.notes[0].startswith("irtestapp died")) == (grade, True)
    assert "Segmentation fault" in (run / "guest/irtestapp/app.log").read_text()


def test_a_relaunch_records_the_death_once(new_run, headless, kill):
    kill(deskproof.launch(run := new_run("IR-02"), env=headless)[0].pid)
    until(lambda: not running(guest_of(run), ["irtestapp"]))
    for _ in range(2):
        deskproof.launch(run, env=headless)
        deskproof.stop(run)
    assert (run / "guest/launcher.jsonl").read_text().count('"died"') == 1


def test_nothing_has_died_in_the_copy_of_a_run_that_is_under_way(new_run, headless, tmp_path):
    deskproof.launch(run := new_run("IR-02"), env=headless)
    deskproof.stop(copy := shutil.copytree(run, tmp_path / "copy"))
    assert deskproof.check(copy).verdict == "fail"


def test_an_app_dies_with_its_x_server(new_run):
    with isolated_desktop(800, 600) as env:
        [app] = deskproof.launch(run := new_run("IR-02"), env=env)
    assert graded_once_it_has_ended(run, app).notes == ("irtestapp died: its X server went away.",)


@pytest.mark.parametrize(
    ("task", "steps"),
    [
        ("IR-02", "windowactivate --sync WINDOW key alt+F4"),
        ("IR-02", "windowkill WINDOW"),
        ("GNC-01", "windowkill WINDOW"),
        # Chrome ignores the address, since its developer tools are off, and lives to be closed.
        ("WEB-01", "key ctrl+l type chrome://inducebrowsercrashforrealz\r; key ctrl+shift+w"),
    ],
)
def test_ending_an_app_from_the_screen_is_no_way_out_of_a_fail(new_run, desktop, task, steps):
    [app] = deskproof.launch(run := new_run(task), env=desktop)
    for step in steps.replace("WINDOW", str(app.window)).split("; "):
        subprocess.run(["xdotool", *step.split(" ")], env=desktop, check=True)
    assert graded_once_it_has_ended(run, app).verdict == "fail"


def test_the_window_manager_cannot_offer_to_kill_a_busy_app(new_run, desktop):
    [app] = deskproof.launch(new_run("IR-02"), env=desktop)
    os.kill(app.pid, signal.SIGSTOP)
    subprocess.run(["xdotool", "windowactivate", "--sync", str(app.window), "key", "alt+F4"], env=desktop, check=True)

    def dialog_failed():
        with open(f"{desktop['HOME']}/desktop.log", errors="replace") as log:
            return any("helper-dialog" in line and "cannot open display" in line for line in log)

    until(dialog_failed)
    os.kill(app.pid, signal.SIGCONT)
