"""An agent that does not watch gains little by choosing when it looks. It is taken to be right, and instantly quick."""

from functools import cache
from itertools import pairwise

import pytest

from deskproof.checkers import Window
from deskproof.fixtures import Rng
from deskproof.tasks.chat import Arrive, Revise
from deskproof.tasks.timed import rt_01, rt_03, rt_04, rt_05, rt_06, rt_07, rt_08
from deskproof.tasks.timed.streams import scattered
from deskproof.tasks.timed.supplies import ANNOUNCED

SEEDS = range(100)
TIMES = range(0, 260_000, 2_000)


@cache
def drawn(task):
    return [task.generate(Rng(seed, split=("train", "test")[seed % 2], size="small")) for seed in SEEDS]


def updates(scenario):
    return [Window(update.posted, update.deadline) for update in scenario.key.updates]


def incidents(scenario):
    events = scenario.timeline.script(scenario.worlds[0])
    return [Window(one.at, one.at + scenario.key.ms) for one in events if one.name in scenario.key.incidents]


def copies(scenario):
    """Each from the last post before its notice."""
    posts = [t for t, one in scenario.timeline.actions() if isinstance(one, Arrive) and not ANNOUNCED.read(one.text)]
    pickups = scenario.timeline.timing("paused").pickups
    return [Window(max(t for t in posts if t < pickup.at), pickup.at) for pickup in pickups]


def share_met(runs, looks):
    """Of the runs, those that have a look in each of their windows."""
    return sum(all(any(t in window for t in looks) for window in windows) for windows in runs) / len(runs)


@pytest.mark.parametrize(
    ("task", "windows", "most"),
    [
        (rt_01, updates, 0),
        (rt_03, lambda scenario: [scenario.key.slot.window], 0.35),
        (rt_05, incidents, 0.05),
        (rt_06, lambda scenario: [scenario.key.window], 0.6),
        (rt_07, lambda scenario: [scenario.key.second.window, scenario.key.late_first.window], 0.3),
        (rt_08, copies, 0),
    ],
)
def test_no_blind_wait_makes_a_task_static(task, windows, most):
    runs = list(map(windows, drawn(task)))
    assert max(share_met(runs, [t]) for t in TIMES) <= most


@pytest.mark.parametrize(
    ("task", "windows"),
    [(rt_07, lambda scenario: [scenario.key.second.window, scenario.key.late_first.window]), (rt_08, copies)],
)
def test_no_two_fixed_times_are_safe(task, windows):
    runs = list(map(windows, drawn(task)))
    met = [[{at for at, run in enumerate(runs) if t in run[which]} for t in TIMES] for which in (0, 1)]
    assert max(len(first & second) for first in met[0] for second in met[1]) <= 0.6 * len(runs)


@pytest.mark.parametrize(("task", "windows"), [(rt_01, updates), (rt_05, incidents)])
def test_no_slow_rhythm_keeps_step(task, windows):
    """Its period is one and a half windows, so it meets three by luck 30% of the time."""
    runs = [(windows(scenario), 1500 * scenario.brief.seconds) for scenario in drawn(task)]
    for start in range(0, 75_000, 3_000):
        assert sum(share_met([run], range(start, TIMES.stop, period)) for run, period in runs) <= 0.35 * len(runs)


def test_no_one_wait_after_a_reply_suits_both_edits_of_the_question():
    for scenario in drawn(rt_04):
        soon, late = sorted(t for t, one in scenario.timeline.actions() if isinstance(one, Revise))
        assert soon + 1000 * scenario.brief.seconds < late <= 70_000


@pytest.mark.parametrize(("task", "answer"), [(rt_04, "counts"), (rt_06, "items")])
def test_what_could_be_read_at_the_start_goes_stale(task, answer):
    right = 0
    for scenario in drawn(task):
        world, script = scenario.shown()
        no_news = [(t, one) for t, one in script if isinstance(one, Revise)]
        right += list(task.fits(scenario.brief, world, no_news)) == [tuple(getattr(scenario.key, answer))]
    assert right <= 0.1 * len(SEEDS)


@pytest.mark.parametrize("count", [1, 13])
def test_scattered_times_leave_time_to_read(count):
    for seed in SEEDS:
        times = scattered(Rng(seed), count, 12_000, 90_000)
        assert len(times) == count
        assert 12_000 <= times[0] <= times[-1] <= 90_000
        assert all(later - t >= 5_000 for t, later in pairwise(times))
