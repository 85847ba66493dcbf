import json
import os
import shutil
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from Xlib import X

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.launcher.journal import running
from deskproof.guest.x11.authority import connect
from deskproof.guest.x11.client import XClient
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


@pytest.mark.parametrize(("task", "options"), [("MAIL-01", {}), ("FLOW-01", {}), ("IR-04", {"dialogs": "modal"})])
def test_the_first_app_gets_the_keyboard_from_a_manager_whose_clock_is_behind(new_run, task, options):
    """xfwm4 sometimes starts that way: the X server then ignores the focus that it gives to a new window."""
    with isolated_desktop() as env, closing(XClient(env)) as xclient:
        time.sleep(0.002)  # The server counts milliseconds.
        xclient.display.set_input_focus(xclient.display.get_input_focus().focus, X.RevertToPointerRoot, X.CurrentTime)
        xclient.display.sync()
        first = deskproof.launch(run := new_run(task, **options), env=env)[0]
        *_, newest = (window.id for window in xclient.windows() if window.pid == first.pid)
        assert (xclient.active(), xclient.display.get_input_focus().focus.id) == (newest, newest)
        assert (newest != first.window) == bool(options), "only the dialog comes before the main window"
        deskproof.stop(run)


@pytest.mark.parametrize("task", ["MAIL-01", "FLOW-02"])
def test_the_first_screenshot_is_a_settled_one(new_run, task):
    def rows():
        return [xclient.root.get_image(0, top, 1440, 20, X.ZPixmap, 0xFFFFFFFF).data for top in range(880, -1, -20)]

    with isolated_desktop() as env, closing(XClient(env)) as xclient:
        deskproof.launch(run := new_run(task), env=env)
        xclient.display.grab_server()  # Nobody paints meanwhile.
        first = rows()
        xclient.display.ungrab_server()
        xclient.display.sync()
        time.sleep(0.5)  # There is no event for nothing happening.
        assert [number for number, row in enumerate(rows()) if row != first[number]] == []
        deskproof.stop(run)


def test_an_empty_cookie_file_does_not_spoil_the_json(new_run, command, tmp_path):
    (tmp_path / "cookies").touch()
    with subprocess.Popen(["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE) as server:
        try:
            env = {"DISPLAY": f":{int(server.stdout.readline())}", "XAUTHORITY": str(tmp_path / "cookies")}
            [app] = json.loads(command("launch", run := new_run("IR-02"), "--json", env=env).stdout)
            with closing(connect(env)) as display:
                assert display.get_input_focus().focus.id == app["window"], "with no window manager too"
            deskproof.stop(run)
        finally:
            server.terminate()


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


def test_an_app_that_hangs_is_stopped(new_run, headless, monkeypatch):
    [app] = deskproof.launch(run := new_run("MB-09"), env=headless)
    os.kill(app.pid, signal.SIGSTOP)
    monkeypatch.setattr(signal, "SIGCONT", 0)  # So it stays deaf.
    monkeypatch.setattr("deskproof.guest.launcher.stop._INPUT_SECONDS", 0.05)
    assert deskproof.stop(run) == ["irtestapp"]
    assert logged(run) == ["ready", "armed", "stopped"]
    assert not is_running(run)


def test_an_app_acts_on_the_keys_that_are_waiting_for_it_before_it_is_stopped(new_run, desktop):
    [app] = deskproof.launch(run := new_run("MAIL-01"), env=desktop)
    words = "a long search " * 10 + "ends"
    os.kill(app.pid, signal.SIGSTOP)  # As when it waits for a processor.
    subprocess.run(["xdotool", "key", "ctrl+f", "type", "--delay=0", f"{words}\n"], env=desktop, check=True)
    deskproof.stop(run)
    assert words in deskproof.inspect(run).entries[-1].args.values()
    assert logged(run) == ["ready", "armed", "stopped"]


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
                screen.backend.xclient.button(1, down)
            screen.backend.xclient.await_manager()

        kill(app.pid, signal.SIGINT, wake_it)
    deskproof.stop(run)
    assert deskproof.check(run).verdict == "fail"
