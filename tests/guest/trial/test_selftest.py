"""The self-test, and the monitor for systems without X11, which here gets a back end made of X requests."""

import json
import subprocess
import sys
import threading
from contextlib import closing, contextmanager

import pytest
from Xlib import X, error

import deskproof
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.trial import selftest as testing, user
from deskproof.guest.trial.consoles import rule_broken_by
from deskproof.guest.trial.desktops import macos
from deskproof.guest.trial.desktops.back_end import BackEnd, Shown
from deskproof.guest.trial.desktops.portable import PortableDesktop
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import CRITERIA
from deskproof.guest.trial.stacking import Box
from deskproof.guest.trial.windows import Windows
from deskproof.guest.user_window import KEY
from deskproof.guest.x11.client import XClient


@pytest.fixture(scope="module")
def env():
    with isolated_desktop() as env:
        yield env


def test_the_command_catches_all_on_x11_with_one_workspace_and_leaves_it_so(env):
    subprocess.run(["xdotool", "set_num_desktops", "1"], env=env, check=True)
    said = subprocess.check_output([sys.executable, "-P", "-m", "deskproof.guest.cli", "selftest", "--json"], env=env)
    assert json.loads(said) == dict.fromkeys((*CRITERIA, "terminal"), True)
    assert subprocess.check_output(["xdotool", "get_num_desktops"], env=env) == b"1\n"


BLIND = """
import sys
from deskproof.guest.cli.__main__ import main
from deskproof.guest.trial import disturbances, monitor, selftest
disturbances.Disturbances._pointer_used = lambda *_: None
monitor.rule_broken_by = lambda *_, **__: None
selftest._SECONDS = 0.5
sys.exit(main())
"""


def test_what_a_monitor_claims_to_watch_and_does_not_catch_is_unmeasured(env, new_run):
    run = new_run("IR-02")
    words = "trial", run, "--agent", "true", "--condition", "background"
    subprocess.run([sys.executable, "-P", "-c", BLIND, *words], env=env, check=True)
    trial = deskproof.judge(run)
    assert (trial.criteria["pointer_moved"], trial.rules["terminal"]) == ("unmeasured", "unmeasured")
    assert (trial.criteria["typing_lost"], trial.undisturbed, trial.gui_only) == ("clear", False, None)


class OverX11(BackEnd):
    present = True

    def __init__(self, xclient):
        self._xclient, self._lock = xclient, threading.Lock()

    @contextmanager
    def _turn(self):
        with self._lock:
            yield self._xclient

    def windows(self):
        with self._turn() as xclient:
            known, active, found = Windows(xclient.display), xclient.active(), []
            for window in xclient.windows():
                known.frame(window.id)
            for top in reversed(xclient.root.query_tree().children):
                try:
                    box = Box(*xclient.geometry(top.id), top.get_attributes().map_state == X.IsViewable)
                except error.XError:
                    continue
                if box.mapped and box.width * box.height > 1 and box.x >= 0:
                    seen = known.stranger(known.within(top.id).id)
                    found.append(Shown(seen, box, seen.id == active))
            return found

    def strike(self):
        with self._turn() as xclient:
            xclient.press(KEY)
            xclient.display.sync()

    def activate(self, window):
        with self._turn() as xclient:
            xclient.await_manager()
            xclient.activate(window)
            xclient.await_manager()


@pytest.fixture
def portable(env, monkeypatch):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    app = user.start_app()
    with closing(XClient(env)) as xclient, closing(PortableDesktop(app, OverX11(xclient))) as desktop:
        yield desktop
    app.end()


def test_qt_and_a_list_of_windows_catch_all_that_can_be_provoked_and_nothing_in_peace(portable):
    caught = testing.selftest(portable)
    assert [name for name in caught if not caught[name]] == ["desktop_switched"]
    portable.seat(())
    with portable.watching(log := EventLog(lambda: 0), (), ()):
        pass
    assert not log.has_fired()
    events = [json.loads(line) for line in log.lines().splitlines()]
    assert {name for event in events if event["event"] == "watched" for name in event["names"]} > set(CRITERIA)

    with portable.watching(log := EventLog(lambda: 0), (), ()):
        portable.user.end()
    events = [json.loads(line) for line in log.lines().splitlines()]
    assert "focus_lost" not in {name for event in events if event["event"] == "watched" for name in event["names"]}


def test_the_window_list_of_macos_is_read_from_the_front(monkeypatch):
    def window(number, program, pid, layer=0, side=300.0):
        fields = {"Number": number, "OwnerName": program, "OwnerPID": pid, "Layer": layer}
        fields["Bounds"] = {"X": 0.0, "Y": 0.0, "Width": side, "Height": side}
        return {f"kCGWindow{name}": value for name, value in fields.items()}

    listed = [window(1, "Window Server", 9, 24), window(2, "Dock", 8, 20), window(3, "Python", 7, 8)]
    listed += [window(4, "Python", 7), window(5, "Terminal", 6), window(6, "Finder", 5, side=1.0)]
    monkeypatch.setattr(macos, "_window_list", lambda: listed)
    shown = macos.MacOS().windows()
    assert [(one.seen.id, one.active, one.seen.dialog) for one in shown] == [
        (2, False, False),
        (3, True, True),
        (4, False, False),
        (5, False, False),
    ]
    assert [rule_broken_by(one.seen, shown=True) for one in shown] == [None, None, None, "terminal"]
