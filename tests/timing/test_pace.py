import os
import shlex
import sys
import time
from types import SimpleNamespace

import pytest

import deskproof
from deskproof.apps.kit.script_timer import ScriptTimer
from deskproof.core import clock, guest_folder as files
from deskproof.core.clock import Clock
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import guest_of
from deskproof.core.pickups import Pickups
from deskproof.core.turns import launcher_journal
from deskproof.runs.seeding import Salt, instance
from deskproof.tasks.catalog import find_task
from deskproof.trials.timeline import timeline


def made(task="RT-03", seed=1, **options):
    return instance(find_task(task), seed, Salt(), options)


@pytest.fixture
def machine(monkeypatch):
    """The machine's monotonic clock, which the test moves."""
    monkeypatch.setattr(clock, "_monotonic", lambda: state.ms)
    return (state := SimpleNamespace(ms=5000))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_pace_changes_only_the_plan_and_one_line_of_the_brief(language):
    lines = set()
    for split, seed in [(split, seed) for split in ("train", "test") for seed in range(5)]:
        options = {"language": language, "split": split, "look": "seeded", "seed": seed}
        full, slow = made(**options), made(pace="37", **options)
        changed = {name.rpartition("/")[2] for name, data in full.files.items() if slow.files[name] != data}
        assert changed == {"task.json", "brief.md", files.PLAN}
        assert slow.task_file.key == full.task_file.key
        *before, line, last = slow.task_file.brief.split("\n\n")
        assert "\n\n".join([*before, last]) == full.task_file.brief
        assert "37" in line
        assert line.isascii() == (language == "en")
        lines.add(line)
    assert len(lines) == 4


def test_full_pace_is_the_same_as_none():
    assert made(pace="100").files == made().files


@pytest.mark.parametrize(
    ("task", "options", "message"),
    [
        *(("RT-03", {"pace": pace}, "from 5 to 100, such as 50") for pace in ("4", "101", "50%", "050", "12.5", "")),
        ("RT-03", {"pace": 50}, 'the string "50"'),
        ("RT-03", {"pace": "50", "clock": "paused"}, "would change nothing"),
        ("RT-03", {"think": "2", "clock": "paused"}, "only Gymnasium"),
        ("IR-02", {"pace": "50"}, "no option 'pace'"),
        ("WORK-01", {"pace": "50", "clock": "realtime"}, "no option 'pace'"),
    ],
)
def test_a_pace_that_cannot_be_or_would_do_nothing_is_refused(tmp_path, task, options, message):
    with pytest.raises(deskproof.DeskproofError, match=message):
        deskproof.setup(task, 1, tmp_path / "run", options=options)


def test_every_reader_gets_the_pace_from_the_clock(tmp_path, machine):
    (launcher := Clock(Folder(tmp_path))).hold(300)
    launcher.arm(25)
    machine.ms += 1003
    assert (Clock(Folder(tmp_path)).now(), Clock(Folder(tmp_path)).real_ms(10)) == (550, 40)


@pytest.mark.parametrize("pace", [5, 33, 50, 80, 100])
@pytest.mark.parametrize("frame_ms", [25, 1000])
def test_a_window_wakes_for_real_frames_and_for_the_clocks_seconds_and_events(tmp_path, machine, pace, frame_ms):
    (running := Clock(Folder(tmp_path))).arm(pace)
    store = SimpleNamespace(fault=None, clock=running, next_event=lambda: 1234 if running.now() < 1234 else None)
    woken = []

    def sleep(ms):
        machine.ms += ms
        woken.append(running.now())

    timer = SimpleNamespace(_store=store, _window=SimpleNamespace(frame_ms=frame_ms), start=sleep)
    while running.now() < 2000:
        ScriptTimer._set(timer)
    assert {1000, 1234, 2000} <= set(woken)
    assert 0 <= len(woken) - (machine.ms - 5000) // frame_ms <= 3


def test_a_launched_app_plays_its_script_at_the_pace(ping, tools):
    began = time.monotonic()
    deskproof.launch(run := ping(pace="40"), env=os.environ | {"QT_QPA_PLATFORM": "offscreen"})
    tools.until(lambda: tools.scripted(run))
    assert time.monotonic() - began >= 2.5
    assert tools.scripted(run)[0] == (1000, "ping")


@pytest.mark.parametrize(("watched", "late"), [(-50, False), (-51, True), (None, True)])
def test_a_pickup_goes_by_real_time_in_judging_when_a_file_was_saved(new_run, tools, watched, late):
    with tools.opened(run := new_run("RT-08", pace="5")):
        plan = files.read_plan(guest := guest_of(run))
    pickups, due = Pickups(guest, plan), plan.value.timing.pickups[0].at
    if watched:
        pickups.watch(due + watched)
    os.utime(guest.path(plan.value.documents["calc"]))
    time.sleep(0.15)
    pickups.take(due, now=due + 100)  # Two real seconds after it, so that save came too late.
    assert launcher_journal(guest, plan.digest).entries[-1].args.get("late", False) == late


def test_a_trial_keeps_real_time_and_its_limit_stretches(tmp_path):
    agent = f"{shlex.quote(sys.executable)} -c 'import subprocess, sys; subprocess.run(sys.argv[1:])' {{wait}} 2"
    ((run, trial),) = deskproof.run("RT-03", agent, [1], tmp_path, timeout=1, options={"pace": "5"}).graded.items()
    assert (trial.ended, trial.limits.seconds, trial.gui_only) == ("finished", 1, True)
    stopped = deskproof.inspect(f"{run}/guest/launcher.jsonl").entries[-1].t
    assert 100 <= stopped < 1000 * trial.seconds
    assert timeline(run).record.ending.t >= 2000


def test_a_harbor_package_gives_a_slow_clock_longer(tmp_path):
    deskproof.export("harbor", tasks=["RT-03"], seeds=[1], out=tmp_path / "out", options={"pace": "25"})
    assert "timeout_sec = 7200" in (tmp_path / "out/rt-03-1/task.toml").read_text()
