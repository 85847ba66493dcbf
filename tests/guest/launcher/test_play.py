import os
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from PIL import Image
from Xlib import X
from Xlib.protocol.event import ClientMessage

import deskproof
from deskproof.core import actions as do
from deskproof.core.guest_folder import guest_of
from deskproof.core.layout import BACKDROP, USUAL_SCREEN, taskbar_button
from deskproof.core.lock import app_lock, last_owner
from deskproof.core.platform import wait_for
from deskproof.guest.launcher.deaths import note_closed
from deskproof.guest.launcher.journal import LauncherJournal
from deskproof.guest.trial.user import settle
from deskproof.guest.x11.client import XClient
from deskproof.trials.timeline import timeline


@pytest.fixture
def playing(desktop, tmp_path):
    @contextmanager
    def play(task, env=desktop):
        run = tmp_path / "run"
        line = [sys.executable, "-P", "-m", "deskproof", "play", task, "--seed", "7", "--dir", run]
        with subprocess.Popen(line, env=env, stdout=subprocess.PIPE, text=True) as process:
            try:
                assert any("Close the window" in said for said in process.stdout)
                yield run, process
            finally:
                process.kill()
                process.wait()
                deskproof.stop(run)

    return play


def press_close(run, desktop):
    """What the window manager's close button does."""
    window = last_owner(guest_of(run), app_lock("irtestapp")).window
    with closing(XClient(desktop)) as xclient:
        close = ClientMessage(
            window=window, client_type=xclient.display.get_atom("_NET_CLOSE_WINDOW"), data=(32, [0] * 5)
        )
        xclient.root.send_event(close, event_mask=X.SubstructureRedirectMask)
        xclient.await_manager()


def test_closing_the_window_gives_the_verdict(playing, desktop):
    with playing("IR-02") as (run, process):
        deskproof.solve(run, via="x11")
        press_close(run, desktop)
        assert process.wait(30) == 0
        assert "setting applied" in process.stdout.read()
        assert deskproof.check(run).notes == ()
    trial = deskproof.read_trial(run)
    assert (trial.agent, trial.outcome) == ("person", "full_pass")
    assert [type(step.action) for step in timeline(run).steps].count(do.Click) >= 3


def test_it_waits_for_a_stop_that_is_still_at_work(playing):
    with playing("IR-02") as (run, process):
        with LauncherJournal(guest := guest_of(run)):
            note_closed(guest, "irtestapp")
            os.kill(last_owner(guest, app_lock("irtestapp")).pid, signal.SIGKILL)
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(2)
        assert process.wait(60) == 1


def test_nothing_of_another_window_is_recorded_and_a_terminal_is_no_fault(playing, desktop):
    private, button = (255, 0, 255), taskbar_button(USUAL_SCREEN, 0, 1).point()
    command = ["xterm", "-bg", "#ff00ff", "-T", "Private title", "-geometry", "200x60+0+0", "-e", "cat"]
    with closing(XClient(desktop)) as xclient, subprocess.Popen(command, env=desktop) as terminal:

        def act(*words):
            subprocess.run(["xdotool", *map(str, words)], env=desktop, check=True)
            settle(xclient, [window])

        try:
            assert wait_for(xclient.windows, 60)
            (other,) = xclient.windows()
            with playing("IR-03") as (run, process):
                window = last_owner(guest_of(run), app_lock("irtestapp")).window
                act("mousemove", 840, 470, "click", 1, "type", "seen")
                act("windowactivate", "--sync", other.id)  # It now covers the task's window.
                act("mousemove", 700, 300, "click", 1, "type", "secret\n")
                act("mousemove", *button, "click", 1)
                assert wait_for(lambda: xclient.active() == window, 60)
                act("windowmove", window, 200, 50, "windowsize", window, 1000, 700)
                act("windowactivate", "--sync", other.id, "windowfocus", other.id)
                act("mousemove", 1150, 700, "key", "ctrl+u")
                deskproof.stop(run)
                assert process.wait(60) == 1
        finally:
            terminal.kill()
    found = timeline(run)
    deeds = [step.action for step in found.steps if not isinstance(step.action, do.Move | do.Wait)]
    assert deeds == [do.Click(840, 470), do.Type("seen"), do.Click(*button), do.Done()]
    assert not [step for step in found.steps if (700, 300) in do.path(step.action)]
    assert (deskproof.read_trial(run).gui_only, found.problems) == (True, [])
    assert not [path for path in run.rglob("*") if path.is_file() and b"Private title" in path.read_bytes()]
    for screenshot in found.record.screenshots:
        picture = Image.open(run / "guest" / screenshot.file)
        assert private not in {colour for _, colour in picture.getcolors(1 << 24)}
        assert bytes(picture.getpixel((20, 20))).hex() == BACKDROP[1:]
    covered = next(step.screenshot for step in found.steps if step.action == do.Click(*button))
    assert Image.open(run / "guest" / covered.file).getpixel((900, 600)) == (255, 255, 255)


def test_where_the_display_cannot_be_recorded_there_is_only_the_verdict(playing, desktop):
    with playing("IR-02", desktop | {"QT_QPA_PLATFORM": "offscreen"}) as (run, process):
        deskproof.stop(run)
        assert process.wait(30) == 1
        assert "setting applied" in process.stdout.read()
    assert not (run / "trial.json").exists()
    assert not (run / "guest/trial").exists()


@pytest.mark.parametrize(("answer", "status"), [("Save", 0), ("Discard", 1)])
def test_closing_on_an_unsaved_note_asks_and_the_answer_decides(playing, desktop, screen_of, answer, status):
    with playing("IR-03") as (run, process):
        deskproof.solve(run, via="x11", mistake="leaves_the_second_unsaved")
        press_close(run, desktop)
        with screen_of(run) as screen:
            screen.app("irtestapp").find(answer).hover()
            assert process.poll() is None
            for down in (True, False):  # A `click` would wait for an answer from the app that it ends.
                screen.backend.xclient.button(1, down)
                screen.backend.xclient.await_manager()
        assert process.wait(30) == status


def test_ctrl_c_stops_the_run(playing):
    with playing("MB-09") as (run, process):
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert deskproof.inspect(run / "guest/launcher.jsonl").entries[-1].action == "stopped"


def test_with_no_display_no_run_is_left(command, tmp_path):
    done = command("play", "MB-09", "--dir", tmp_path / "run", env={})
    assert done.returncode == 2
    assert "DISPLAY is not set" in done.stderr
    assert not (tmp_path / "run").exists()
