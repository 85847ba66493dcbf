from contextlib import closing
from types import SimpleNamespace

import pytest

import deskproof
from deskproof.apps.irtestapp.actions import Done
from deskproof.apps.kit.store import Store
from deskproof.core import clock
from deskproof.core.guest_folder import guest_of
from deskproof.guest.launcher.journal import LauncherJournal


@pytest.fixture
def machine(monkeypatch):
    """The machine's monotonic clock, which moves only when the test moves it."""
    now = SimpleNamespace(ms=5_000_000)
    monkeypatch.setattr(clock, "_monotonic", lambda: now.ms)
    return now


def use(run, machine, *waits):
    """A launch that takes 900 ms, then an action after each wait. The app ends with no stop."""
    guest = guest_of(run)
    with LauncherJournal(guest) as launcher:
        launcher.prepare()
        with closing(Store(guest, "irtestapp")) as store:
            machine.ms += 900
            store.dispatch(Done())
            launcher.arm(launcher.apps)
            for wait in waits:
                machine.ms += wait
                store.dispatch(Done())


def times(path):
    return [entry.t for entry in deskproof.inspect(path).entries]


def test_the_clock_reads_zero_until_it_is_armed(new_run, machine):
    run = new_run("MB-09")
    use(run, machine, 250, 100)
    assert times(run) == [0, 0, 250, 350]
    assert times(run / "guest/launcher.jsonl") == [0, 0]


@pytest.mark.parametrize("stopped", [True, False])
@pytest.mark.parametrize("pause", [3_600_000, -4_000_000], ids=["an hour later", "after a reboot"])
def test_a_launch_resumes_from_the_greatest_time_recorded(new_run, machine, stopped, pause):
    run = new_run("MB-09")
    use(run, machine, 250)
    machine.ms += pause
    if stopped:
        deskproof.stop(run)
    use(run, machine, 40)
    assert times(run) == [0, 0, 250, 250, 250, 290]


def test_the_time_of_a_stop_counts_as_recorded(new_run, machine):
    run = new_run("MB-09")
    use(run, machine, 250)
    machine.ms += 1000
    with LauncherJournal(guest_of(run)) as launcher:
        launcher.seal(was_running=True)
    use(run, machine, 40)
    assert times(run)[-3:] == [1250, 1250, 1290]


def test_recorded_time_never_goes_back(new_run, machine):
    run = new_run("MB-09")
    use(run, machine, 250, -200)
    assert times(run) == [0, 0, 250, 250]


@pytest.mark.parametrize("content", [b"", b"\xff" * 200, b'{"reading": 99999, "since": 1}' + b" " * 99 + b"x"])
def test_what_the_clock_file_held_before_a_launch_does_not_matter(new_run, machine, content):
    run = new_run("MB-09")
    (run / "guest/clock.lock").write_bytes(content)
    use(run, machine, 250)
    assert times(run) == [0, 0, 250]
