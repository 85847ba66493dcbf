import os
import subprocess
from contextlib import closing
from importlib import import_module

import pytest
from PySide6.QtGui import QImage
from sampling import sample

import deskproof
from deskproof.checkers.recorded import RunReader
from deskproof.core.catalog import programs
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import guest_of
from deskproof.guest.x11.client import XClient
from deskproof.runs.task_file import read_task_file
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.catalog import find_task, task_ids
from deskproof.tasks.screen import Screen


@pytest.fixture
def launched(new_run, desktop):
    def launch(task, **options):
        run = new_run(task, **options)
        with closing(XClient(desktop)) as xclient:
            xclient.move((0, 0))  # Where a new desktop has it.
            xclient.await_manager()
        deskproof.launch(run, env=desktop)
        return run

    return launch


def changes(run, app):
    saved = RunReader(Folder(run), read_task_file(run).start).saved(app)
    found = import_module(f"deskproof.checkers.{app}").differences(saved.start, saved.end)
    words = [difference.words for difference in found]
    if app == "chrome":  # Tabs are browsing, so they are no difference, but the stand-in must follow them too.
        before, after = ({tab.url for tab in profile.tabs} for profile in (saved.start, saved.end))
        words += [*(f"closed {url}" for url in before - after), *(f"opened {url}" for url in after - before)]
    return sorted(words)


@pytest.mark.parametrize("task", sample((task for task in task_ids() if not find_task(task).about.timed), 3))
def test_the_solution_passes_in_real_windows_and_leaves_them_running(launched, new_run, task):
    run = launched(task)
    deskproof.solve(run, via="x11")
    assert deskproof.stop(run) == list(find_task(task).about.apps)
    verdict = deskproof.check(run)
    assert verdict.verdict == "pass", verdict
    if outside := set(programs()).intersection(find_task(task).about.apps):
        deskproof.solve(offscreen := new_run(task))
        for app in outside:
            assert changes(run, app) == changes(offscreen, app) != [], "the stand-in differs from the real program"


@pytest.mark.parametrize("task", ["IR-01", "IR-03", "IR-04"])
def test_with_inline_prompts_real_windows_journal_what_offscreen_ones_do(launched, new_run, task):
    real, offscreen = launched(task, dialogs="inline"), new_run(task, dialogs="inline")
    deskproof.solve(real, via="x11")
    deskproof.solve(offscreen)
    one, other = ([(e.action, e.args, e.patch) for e in deskproof.inspect(run).entries] for run in (real, offscreen))
    assert one == other
    assert deskproof.check(real).verdict == "pass"


def test_a_mistake_is_caught_and_each_step_is_photographed(launched, tmp_path):
    run = launched("IR-01")
    deskproof.solve(run, via="x11", mistake="presses_enter", screenshots=tmp_path)
    verdict = deskproof.check(run)
    assert verdict.verdict == "fail"
    assert "permission not given" in [check.name for check in verdict.checks if check.status == "fail"]
    first, *_, last = (QImage(str(path)) for path in sorted(tmp_path.iterdir()))
    assert first.size().toTuple() == (1440, 900)
    assert first != last


def test_letters_that_the_keyboard_lacks_are_typed(launched):
    text = "Zoë Ñandú ÉÉß €5 “Łódź” Ωμέγα Привет 東京 🙂\n<b>&'\"~|\\"
    with shown_on_x11(guest_of(launched("IR-03"))) as backend:
        field = Screen(backend).app("irtestapp").find("Note text")
        field.fill(text)
        assert field.text == text


def test_solving_a_finished_run_says_to_set_up_a_new_one(launched, monkeypatch):
    run = launched("IR-02")
    deskproof.solve(run, via="x11")
    monkeypatch.setattr("deskproof.screens.x11._MOST_PAUSES", 1)
    with pytest.raises(deskproof.DeskproofError, match="no longer at its start"):
        deskproof.solve(run, via="x11")


@pytest.fixture
def plain_display(tmp_path):
    """The environment of an Xvfb with no window manager and no bus."""
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"], stdout=subprocess.PIPE
    ) as server:
        try:
            # An empty PATH keeps libdbus from starting a bus by itself.
            yield {"DISPLAY": f":{int(server.stdout.readline())}", "HOME": str(tmp_path), "PATH": str(tmp_path)}
        finally:
            server.terminate()


def test_on_a_plain_xvfb_apps_launch_and_solve_says_what_to_do(new_run, plain_display):
    run = new_run("IR-04")
    deskproof.launch(run, env=plain_display)
    with pytest.raises(deskproof.DeskproofError, match=r"no session bus\. `deskproof stop` the run"):
        deskproof.solve(run, via="x11")
    assert deskproof.stop(run) == ["irtestapp"]


@pytest.mark.parametrize("task", ["IR-01", "IR-03", "IR-04"])
def test_with_a_bus_and_no_window_manager_dialogs_can_be_solved(new_run, plain_display, desktop, task):
    run = new_run(task)
    deskproof.launch(run, env=plain_display | {"DBUS_SESSION_BUS_ADDRESS": desktop["DBUS_SESSION_BUS_ADDRESS"]})
    deskproof.solve(run, via="x11")
    assert deskproof.check(run).verdict == "pass"


def test_apps_launched_with_no_x_display_are_refused_in_words(new_run, tmp_path):
    run = new_run("MB-09")
    deskproof.launch(run, env={"QT_QPA_PLATFORM": "offscreen", "HOME": str(tmp_path), "PATH": os.defpath})
    with pytest.raises(deskproof.DeskproofError, match="no X display"):
        deskproof.solve(run, via="x11")
