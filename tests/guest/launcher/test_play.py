import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from Xlib import X
from Xlib.protocol.event import ClientMessage

import deskproof
from deskproof.core.guest_folder import guest_of
from deskproof.core.lock import app_lock, last_owner
from deskproof.guest.x11.client import XClient


@pytest.fixture
def playing(desktop, tmp_path):
    @contextmanager
    def play(task):
        run = tmp_path / "run"
        line = [sys.executable, "-P", "-m", "deskproof", "play", task, "--seed", "7", "--dir", run]
        with subprocess.Popen(line, env=desktop, stdout=subprocess.PIPE, text=True) as process:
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
