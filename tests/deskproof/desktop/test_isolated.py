import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path

import pytest

import deskproof
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.x11.authority import write_cookie
from deskproof.guest.x11.client import XClient
from deskproof.screens.atspi import Bus


class Trail:
    """A temporary folder of the test's own. Every process of a desktop has it in its environment, as TMPDIR."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.env = {"PATH": os.environ["PATH"], "TMPDIR": folder}

    def processes(self):
        found = []
        for process in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                if f"TMPDIR={self.folder}".encode() in (process / "environ").read_bytes().split(b"\0"):
                    found.append((process / "cmdline").read_text().replace("\0", " "))
        return found

    def left(self):
        return self.processes() + os.listdir(self.folder)

    def start(self, *arguments):
        line = [sys.executable, "-P", *map(str, arguments)]
        return subprocess.Popen(line, env=self.env, stderr=subprocess.PIPE, text=True, start_new_session=True)


@pytest.fixture
def trail():
    # pytest's own folders have paths too long for a socket, so the desktop would not use them.
    with tempfile.TemporaryDirectory(prefix="", dir="/tmp") as folder:
        yield Trail(folder)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()) and time.monotonic() < deadline:
        time.sleep(0.005)
    return result


def test_two_desktops_run_side_by_side_and_share_nothing(new_run, desktop):
    runs = new_run("IR-03"), new_run("IR-01")
    with isolated_desktop(1024, 768) as other:
        assert all(desktop[name] != other[name] for name in ("DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "HOME"))
        [here], [there] = deskproof.launch(runs[0], env=desktop), deskproof.launch(runs[1], env=other)
        line = [sys.executable, "-P", "-m", "deskproof", "solve", runs[0], "--via", "x11"]
        with subprocess.Popen(line) as solving:
            deskproof.solve(runs[1], via="x11")
        assert solving.returncode == 0
        with closing(Bus(other["DBUS_SESSION_BUS_ADDRESS"])) as bus, closing(XClient(other)) as xclient:
            assert {here.pid, there.pid} & set(bus.applications()) == {there.pid}
            assert xclient.root.get_geometry().width == 1024
    assert [deskproof.check(run).verdict for run in runs] == ["pass", "pass"]


def test_only_a_client_with_this_desktops_cookie_can_connect(desktop):
    def connects(env, **user):
        return subprocess.run(["xdotool", "getmouselocation"], env=env, capture_output=True, **user).returncode == 0

    bare = {name: desktop[name] for name in ("PATH", "DISPLAY")}
    assert connects(bare | {"XAUTHORITY": desktop["XAUTHORITY"]})
    assert not connects(bare)
    with isolated_desktop() as other:
        stolen = Path(other["XAUTHORITY"])
        write_cookie(str(stolen), stolen.read_bytes()[-16:], desktop["DISPLAY"].removeprefix(":"))
        assert not connects(bare | {"XAUTHORITY": str(stolen)})
    assert os.stat(desktop["XAUTHORITY"]).st_mode & 0o077 == 0
    if os.geteuid() == 0:  # Nobody else can become another user.
        assert not connects(desktop, user=65534)


@pytest.mark.parametrize("name", ["é", "a b,c=d;%"])
def test_any_character_may_be_in_tmpdir(new_run, trail, monkeypatch, name):
    (folder := trail.folder / name).mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    deskproof.solve(run := new_run("IR-02"), via="x11")
    assert deskproof.check(run).verdict == "pass"


def test_solve_starts_a_desktop_of_its_own_and_leaves_nothing(new_run, trail):
    run = new_run("IR-01")
    with trail.start("-m", "deskproof", "solve", run, "--via", "x11") as caller:
        assert eventually(lambda: any("xfwm4" in line for line in trail.processes()))
        assert (caller.stderr.read(), caller.wait()) == ("", 0)
    assert trail.left() == []
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.notes) == ("pass", ())


@pytest.mark.parametrize("moment", ["desktop.supervisor", "Xvfb", "xfwm4", "launcher.app_process", "the first action"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL], ids=["Ctrl+C", "SIGKILL"])
def test_nothing_is_left_when_the_caller_is_ended_at_any_moment(new_run, trail, number, moment):
    run = new_run("IR-03")
    journal = run / "guest/irtestapp/journal.jsonl"

    def has_come():
        if moment == "the first action":
            return journal.exists() and b"leave_note" in journal.read_bytes()
        return any(moment in line for line in trail.processes())

    with trail.start("-c", SOLVE_AND_STAY, run) as caller:
        try:
            assert eventually(has_come)
        finally:
            os.killpg(caller.pid, number)
        assert caller.wait(60) == -number
        eventually(lambda: not trail.left())
        assert trail.left() == []
        assert caller.stderr.read().count("Traceback") <= 1, "only the caller's own KeyboardInterrupt may show"
    assert deskproof.check(run).cause != "bug"


SOLVE_AND_STAY = """
import signal, sys, deskproof
signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
deskproof.solve(sys.argv[1], via="x11")
signal.pause()
"""

FORK_AND_LEAVE = """
import os
from deskproof.desktop.isolated import isolated_desktop
gate, parent_alive = os.pipe()
with isolated_desktop():
    if not os.fork():
        os.close(parent_alive)
        os._exit(len(os.read(gate, 1)))
os.close(parent_alive)
os.wait()
"""


def test_a_forked_worker_of_the_caller_does_not_keep_the_desktop_alive(trail):
    with trail.start("-c", FORK_AND_LEAVE) as caller:
        try:
            assert caller.wait(30) == 0
        finally:
            caller.kill()
    assert trail.left() == []


@pytest.mark.parametrize("program", ["Xvfb", "dbus-daemon", "xfwm4"])
def test_a_program_that_fails_is_named_with_what_it_said(trail, tmp_path, monkeypatch, program):
    (tmp_path / program).write_text("#!/bin/sh\necho out of order >&2\nexit 1\n")
    (tmp_path / program).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("TMPDIR", str(trail.folder))
    with (
        pytest.raises(deskproof.DeskproofError, match=f"(?s){program} did not come up.*out of order"),
        isolated_desktop(),
    ):
        pass
    assert trail.left() == []


def test_missing_programs_are_named_with_the_command_that_installs_them(new_run, tmp_path, monkeypatch):
    (tmp_path / "dbus-daemon").symlink_to(shutil.which("dbus-daemon"))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(deskproof.DeskproofError, match=r"needs Xvfb, xfwm4\. Run:\nsudo apt-get install xvfb xfwm4"):
        deskproof.solve(new_run("MB-09"), via="x11")
