from pathlib import Path

import pytest
from msgspec.structs import replace

from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.formats.inkscape import Drawing, read_path
from deskproof.checkers.inkscape import Figure, drawn, no_more_than, stacked
from deskproof.checkers.inkscape_changes import differences

DISC, BAR = Figure("ellipse", 10, 20, 100, 80, "#204060"), Figure("rectangle", 0, 50, 200, 20, "#a0b0c0")


def page(*shapes):
    return Drawing(400, 400, shapes)


def ending(drawing):
    return DocumentLog("inkscape", lambda: Saved(page(), drawing))


@pytest.mark.parametrize(
    ("change", "holds"),
    [
        ({"x": 12, "height": 78, "fill": "#223e60", "groups": ("g",)}, True),
        *(({name: getattr(DISC, name) + 2.01}, False) for name in ("x", "y", "width", "height")),
        *(({"fill": fill}, False) for fill in ("#204063", "gradient", None)),
        *(({"kind": kind}, False) for kind in ("rectangle", "path", "image")),
        ({"opacity": 0.99}, False),
        ({"hidden": True}, False),
        ({"stroke": "#204060", "stroke_width": 1}, False),
        ({"effects": ("clip",)}, False),
    ],
)
def test_a_figure_is_drawn_only_within_the_tolerances(change, holds):
    assert drawn(ending(page(replace(DISC.shape(), **change))), DISC).holds is holds


def test_a_picture_of_the_result_fails():
    saved = Path(__file__).parents[1] / "data" / "inkscape"
    plate = Figure("rectangle", 61, 17, 278, 264, "#1b8838")
    assert [drawn(ending(read_path(saved / name)), plate).holds for name in ("typed.svg", "picture.svg")] == [
        True,
        False,
    ]


def test_order_and_extra_objects():
    log = ending(page(DISC.shape(), replace(BAR.shape(), hidden=True), BAR.shape()))
    assert [stacked(log, order).holds for order in ([DISC, BAR], [BAR, DISC], [DISC, DISC])] == [True, False, False]
    assert [no_more_than(log, most).holds for most in (3, 2)] == [True, False]


def test_what_counts_as_a_change():
    disc, bar = replace(DISC.shape(), id="disc"), replace(BAR.shape(), id="bar")

    def paths(end):
        return [one.path for one in differences(page(disc, bar), end)]

    assert paths(page(replace(disc, id="again", layers=("New",)), replace(bar, x=0.01))) == []
    assert paths(page(bar, replace(disc, fill=None))) == [("shapes", "disc", "fill"), ("order",)]
    assert paths(page(disc, replace(disc, id="copy"))) == [("shapes", "bar"), ("shapes", "copy")]
    assert paths(replace(page(disc, bar), width=300)) == [("page",)]
