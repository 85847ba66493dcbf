import json
import os
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from Xlib import X

import deskproof
from deskproof.apps.launcher.logbook import running
from deskproof.apps.launcher.places import guest_of
from deskproof.apps.launcher.xauthority import connect
from deskproof.screens.offscreen import shown_offscreen


def is_running(run):
    return running(guest_of(run), ["irtestapp"]) == ["irtestapp"]


def logged(run):
    return [entry.action for entry in deskproof.inspect(run / "guest/launcher.jsonl").entries]


def test_the_command_returns_the_process_and_its_window_once_that_is_showing(new_run, command, desktop):
    run = new_run("IR-04")
    done = command("launch", run, "--json", env=desktop)
    assert (done.returncode, done.stderr) == (0, "")
    [app] = json.loads(done.stdout)
    assert (list(app), app["app"]) == (["app", "pid", "window"], "irtestapp")
    assert b"launch" in Path(f"/proc/{app['pid']}/cmdline").read_bytes(), "it did not fork"
    with closing(connect(desktop)) as display:
        window = display.create_resource_object("window", app["window"])
        assert window.get_attributes().map_state == X.IsViewable
        assert list(window.get_full_property(display.get_atom("_NET_WM_PID"), X.AnyPropertyType).value) == [app["pid"]]
    assert logged(run) == ["ready", "armed"]

    deskproof.solve(run, via="x11")
    assert command("stop", run, env=desktop).stdout == "Stopped irtestapp.\n"
    assert deskproof.check(run).verdict == "pass"
    assert (run / "guest/irtestapp/app.log").read_text() == ""


def test_a_guest_folder_alone_is_launched_and_graded_when_it_is_back(new_run, desktop, command, screen_of, tmp_path):
    run = new_run("IR-02")
    guest = shutil.move(run / "guest", tmp_path / "a guest's földer")
    try:
        assert command("launch", guest.name, env=desktop).returncode == 0
        with screen_of(guest) as screen:
            screen.app("irtestapp").find("Restart now").click()
    finally:
        deskproof.stop(guest)
    shutil.copytree(guest, run / "guest")
    assert {check.name: check.status for check in deskproof.check(run).checks}["no restart"] == "fail"


def test_a_second_launch_is_refused_and_harms_nothing(new_run, command, headless):
    run = new_run("MB-09")
    deskproof.launch(run, env=headless)
    second = command("launch", run, env=headless)
    assert (second.returncode, second.stdout) == (2, "")
    assert "irtestapp is already running" in second.stderr
    with pytest.raises(deskproof.DeskproofError, match="already running"):
        deskproof.solve(run)
    assert is_running(run)
    assert logged(run) == ["ready", "armed"]
    assert len(deskproof.inspect(run).entries) == 1


def test_of_several_launches_at_once_just_one_succeeds(new_run, command, headless):
    run = new_run("MB-09")
    with ThreadPoolExecutor() as pool:
        statuses = pool.map(lambda _: command("launch", run, env=headless).returncode, range(3))
    assert sorted(statuses) == [0, 2, 2]
    assert len(deskproof.inspect(run).entries) == 1


def test_with_no_display_launch_says_what_to_do_and_records_nothing(new_run, command):
    run = new_run("MB-09")
    done = command("launch", run, env={})
    assert done.returncode == 2
    assert "DISPLAY is not set" in done.stderr
    assert "solve --via x11" in done.stderr
    assert list(run.rglob("*.jsonl")) == []


def test_an_app_that_cannot_open_its_window_is_reported_in_its_own_words(new_run, command, headless):
    run = new_run("MB-09")
    done = command("launch", run, env=headless | {"QT_QPA_PLATFORM": "nonesuch"})
    assert done.returncode == 2
    assert all(words in done.stderr for words in ("did not open its window", "nonesuch", "deskproof doctor"))
    assert not is_running(run)
    assert deskproof.check(run).verdict == "unknown"


def test_launching_what_is_not_a_run_says_so(command, headless, tmp_path):
    done = command("launch", tmp_path, env=headless)
    assert done.returncode == 2
    assert "is not a run" in done.stderr


def test_stopping_twice_changes_nothing_more(new_run, headless):
    run = new_run("MB-09")
    deskproof.launch(run, env=headless)
    assert deskproof.stop(run) == ["irtestapp"]
    assert deskproof.stop(run) == []
    assert logged(run) == ["ready", "armed", "stopped"]


def test_stopping_a_run_that_was_never_launched_records_nothing(new_run):
    run = new_run("MB-09")
    assert deskproof.stop(run) == []
    assert list(run.rglob("*.jsonl")) == []


def test_a_suspended_app_is_stopped(new_run, headless):
    run = new_run("MB-09")
    [app] = deskproof.launch(run, env=headless)
    os.kill(app.pid, signal.SIGSTOP)
    assert deskproof.stop(run) == ["irtestapp"]
    assert not is_running(run)


def test_stopping_a_copy_leaves_the_original_running(new_run, headless, tmp_path):
    run = new_run("MB-09")
    deskproof.launch(run, env=headless)
    assert deskproof.stop(shutil.copytree(run, tmp_path / "copy")) == []
    assert is_running(run)


def test_stop_does_not_end_a_program_that_is_solving_offscreen(new_run, command):
    run = new_run("MB-09")
    with shown_offscreen(guest_of(run)):
        done = command("stop", run, env={})
    assert done.returncode == 2
    assert "Wait for it" in done.stderr


def test_an_interrupt_signal_to_the_app_is_not_recorded_as_a_bug(new_run, desktop, screen_of, kill):
    run = new_run("IR-02")
    [app] = deskproof.launch(run, env=desktop)
    with screen_of(run) as screen:
        later = screen.app("irtestapp").find("Later")
        later.hover()

        def wake_it():  # Python sees a signal only when it next runs.
            for down in (True, False):
                screen.backend.hand.button(1, down)
            screen.backend.hand.await_manager()

        kill(app.pid, signal.SIGINT, wake_it)
    deskproof.stop(run)
    assert deskproof.check(run).verdict == "fail"
