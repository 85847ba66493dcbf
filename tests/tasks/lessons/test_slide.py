"""LEARN-02's instances, and the real Impress."""

from itertools import combinations

import pytest

import deskproof
from deskproof.checkers.impress import differences
from deskproof.tasks.catalog import find_task
from deskproof.tasks.lessons.slide_lesson import FRAME

TASK = find_task("LEARN-02")


def covers(shape, x, y):
    across, down = (2 * (x - shape.x) / shape.width - 1), (2 * (y - shape.y) / shape.height - 1)
    return across**2 + down**2 < 1 if shape.kind == "ellipse" else max(abs(across), abs(down)) < 1


def overlap(one, other):
    """In points of a grid of 2 mm."""
    grid = ((x, y) for x in range(one.x, one.x + one.width, 200) for y in range(one.y, one.y + one.height, 200))
    return sum(covers(one, *point) and covers(other, *point) for point in grid)


@pytest.mark.parametrize("split", ["train", "test"])
def test_the_slide_fits_and_just_its_two_pairs_overlap_clear_of_their_texts(split):
    for scenario in (TASK.generate(seed, b"", {"split": split}) for seed in range(15)):
        shapes = scenario.answer.value
        assert TASK.fitting(scenario, {}) == [shapes]
        assert 60_000 <= scenario.worlds[0].lesson.length <= 120_000
        assert all(0 < one.x < 28_000 - one.width and 0 < one.y < 15_750 - one.height for one in shapes)
        assert [pair for pair in combinations(shapes, 2) if overlap(*pair)] == list(scenario.key.pairs)
        for back, front in scenario.key.pairs:
            assert overlap(back, front) > 10
            assert not covers(front, back.x + back.width / 2, back.y + back.height / 2)


@pytest.mark.parametrize("seed", range(4))
def test_no_frame_and_no_caption_holds_the_answer(seed):
    scenario = TASK.generate(seed, b"", {})
    lesson, shapes = scenario.worlds[0].lesson, scenario.answer.value
    fills = {one.fill for one in shapes}
    assert not [one for one in lesson.captions if any(shape.text in one.text for shape in shapes)]
    assert not [one for one in lesson.captions if any(map(str.isdigit, one.text))]
    for picture in map(lesson.picture, range(0, lesson.length, 400)):
        assert sum(one.kind == "typed" and one.text.lower() in fills for one in picture) <= 1
        whole = {one.fill for one in picture if 0 <= one.place[0] <= FRAME.work[2] - one.place[2]}
        assert not fills <= whole


def test_the_real_program_saves_what_the_stand_in_does(new_run):
    runs = {via: new_run("LEARN-02", clock="paused", playback="once") for via in ("offscreen", "x11")}
    for via, run in runs.items():
        deskproof.solve(run, via=via)
        verdict = deskproof.check(run)
        assert (verdict.verdict, verdict.score) == ("pass", 1)
    assert list(differences(*(deskproof.inspect(*run.glob("guest/documents/*")) for run in runs.values()))) == []
