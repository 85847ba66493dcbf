import re

import pytest

import deskproof
from deskproof.checkers.documents import Copy, Saved
from deskproof.checkers.evidence import Evidence
from deskproof.checkers.formats.inkscape import read, read_path
from deskproof.checkers.inkscape_changes import differences
from deskproof.fixtures import Rng
from deskproof.tasks.catalog import find_task
from deskproof.tasks.inkscape import drawing
from deskproof.tasks.lessons import badges


def test_every_badge_lies_on_its_page_and_has_a_slip_and_an_order_to_learn():
    for seed in range(200):
        design = badges.badge(Rng(seed))
        kept, right = design.kept(), next(one for one in design.parts if one.name == design.slip.name)
        assert list(kept) != [one.name for one in design.parts if one.name in kept]
        assert badges.figures({one.name: one.texts() for one in design.parts}).items() > kept.items()
        assert all(0 < one.x < 400 - one.width and 0 < one.y < 400 - one.height for one in kept.values())
        slip, meant = design.slip.figure, right.figure
        levels = zip(bytes.fromhex(slip.fill[1:]), bytes.fromhex(meant.fill[1:]), strict=True)
        assert max(meant.y - slip.y, meant.height - slip.height, *(abs(a - b) for a, b in levels)) > 8


def test_no_frame_and_no_caption_holds_the_answer():
    for seed in range(5):
        design = badges.badge(rng := Rng(seed))
        lesson = badges.recorded(rng, design).lesson("teacher")
        assert 60_000 <= lesson.length <= 120_000
        assert not [one for one in lesson.captions if re.search(r"[\d#]", one.text)]
        for t in range(0, lesson.length, 500):
            typed = {one.text for one in lesson.picture(t) if one.kind == "typed"}
            assert sum(one.figure.fill in typed for one in design.parts) <= 1
        # Nor does the finished picture: the face hides where the tail begins.
        _, face, tail, *_ = design.parts
        order, (over, under) = list(design.kept()), (face.figure, tail.figure)
        across, down = under.width / over.width, 2 * (under.y - over.y) / over.height - 1
        assert order.index(tail.name) < order.index(face.name)
        assert across**2 + down**2 < 1


@pytest.mark.parametrize(
    ("style", "status"),
    [("display:inline", "pass"), *((one, "fail") for one in ("display:none", "opacity:0.9", "mix-blend-mode:screen"))],
)
def test_a_right_badge_in_a_layer_that_does_not_show_it_fails(style, status):
    task = find_task("LEARN-03")
    scenario = task.generate(0, b"", {})
    start = scenario.worlds[1].value
    (data,) = drawing("a.svg", 400, 400, scenario.answer.value).files().values()
    end = read(data.replace(b'inkscape:groupmode="layer"', f'inkscape:groupmode="layer" style="{style}"'.encode()), "a")
    saved = Saved(start, end, pickups=(Copy(1, end), Copy(2, end)))
    (goal,) = task.module.check(scenario.key, Evidence({"inkscape": lambda: saved}, task.about.version))
    assert (goal.status, goal.points) == (status, 8 if status == "pass" else 0)


def test_the_real_program_saves_what_the_stand_in_does(new_run):
    runs = {via: new_run("LEARN-03", clock="paused", playback="once") for via in ("offscreen", "x11")}
    for via, run in runs.items():
        deskproof.solve(run, via=via)
        verdict = deskproof.check(run)
        assert (verdict.verdict, verdict.score) == ("pass", 1)
    assert list(differences(*(read_path(*run.glob("guest/documents/*")) for run in runs.values()))) == []
