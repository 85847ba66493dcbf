"""LEARN-04's instances, and the edges of its two moments."""

import subprocess
import sys

import pytest

import deskproof
from deskproof.apps.casetracker.actions import EditCases
from deskproof.auditing.variations import Replay
from deskproof.checkers import Evidence
from deskproof.fixtures.lessons import typed_in
from deskproof.tasks.catalog import find_task
from deskproof.tasks.lessons import triage_lesson as film

TASK = find_task("LEARN-04")


@pytest.mark.parametrize("split", ["train", "test"])
def test_one_rule_fits_and_no_frame_or_caption_gives_it_away(split):
    for scenario in (TASK.generate(seed, b"", {"split": split}) for seed in range(15)):
        lesson, values = scenario.worlds[0].lesson, {one for given in scenario.key.cases.values() for one in given}
        assert TASK.fitting(scenario, {}) == [scenario.key.cases]
        assert (len(scenario.key.cases), len(values)) == (20, 7)
        assert 60_000 <= lesson.length <= 120_000
        assert not [one for one in lesson.captions for value in values if value in one.text]
        for t in {one.since for one in lesson.things}:
            assert sum(one.kind == "typed" and one.text in values for one in lesson.picture(t)) <= 2
        assert len({owner for _, (owner,) in typed_in(scenario.worlds[0], [film.OWNER])} - values - {""}) == 1


@pytest.mark.parametrize(
    ("moment", "after", "status", "points"),
    [("first", 0, "pass", 40), ("first", 1, "pass", 20), ("last", 0, "pass", 20), ("last", 1, "fail", 0)],
)
def test_work_counts_until_the_last_millisecond_of_each_moment(moment, after, status, points):
    scenario = TASK.generate(7, b"", {})
    tracker, t = scenario.worlds[1], 1000 * getattr(scenario.key.due, moment) + after
    ids = {name: key for key, name in tracker.staff().items()}
    edits = [(t, EditCases((key,), None, one.priority, ids[one.owner])) for key, one in scenario.key.cases.items()]
    played = Replay(tracker, scenario.timeline.script(tracker), ()).take(edits, t).recording()
    (check,) = TASK.parts.check(scenario.key, Evidence({"casetracker": lambda: played}, 1))
    assert (check.status, check.points) == (status, points)


def test_playback_changes_no_world_and_checking_loads_no_pillow(new_run):
    runs = [new_run("LEARN-04", playback=playback) for playback in ("seekable", "once")]
    one, other = (TASK.generate(7, b"", {"playback": playback}) for playback in ("seekable", "once"))
    assert (one.worlds, one.key) == (other.worlds, other.key)
    assert ["only once" in (run / "guest/brief.md").read_text() for run in runs] == [False, True]
    deskproof.solve(runs[1])
    code = "import deskproof, sys; assert deskproof.check(sys.argv[1]).score == 1; assert 'PIL' not in sys.modules"
    subprocess.run([sys.executable, "-P", "-c", code, runs[1]], check=True)
