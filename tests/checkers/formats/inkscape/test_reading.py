from pathlib import Path

import pytest
from msgspec.structs import replace

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.inkscape import Drawing, Shape, as_json, as_lines, limits, read, read_path
from deskproof.checkers.inkscape_changes import differences
from deskproof.fixtures import Document

SAVED = Path(__file__).parents[3] / "data" / "inkscape"
"""By the real Inkscape, with save_routes.py."""
BADGE = [
    Shape("rectangle", 61, 17, 278, 264, "#1b8838"),
    Shape("rectangle", 12, 171, 376, 37, "#d53f9b"),
    Shape("rectangle", 165, 157, 70, 220, "#9b2acb"),
    Shape("ellipse", 82, 38, 236, 222, "#bcf0e2"),
    Shape("ellipse", 204, 100, 38, 27, "#bcac34"),
]
BOX = 'width="20" height="10"'


def svg(body, root='width="200" height="100"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {root}>{body}</svg>'.encode()


def shapes(body, **root):
    return read(svg(body, **root), "a.svg").shapes


@pytest.mark.parametrize(
    "route", ["typed", "paths", "moved-in-a-group", "turned-in-a-group", "flipped-in-groups", "plain", "millimetres"]
)
def test_each_route_in_the_real_program_reads_as_the_same_badge(route):
    drawing = read_path(SAVED / f"{route}.svg")
    assert [replace(one, id="", layers=(), groups=()) for one in drawing.shapes] == BADGE
    assert list(differences(read_path(SAVED / "typed.svg"), drawing)) == []


def test_inspect_shows_layers_groups_and_a_picture():
    assert as_lines(read_path(SAVED / "moved-in-a-group.svg"))[2].split()[:9] == [
        *("rectangle", "61", "17", "278", "264", "#1b8838", "in", "Layer", "1")
    ]
    assert [one["kind"] for one in as_json(read_path(SAVED / "picture.svg"))["shapes"]] == ["image"]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<rect x="1in" y="50%" width="12pt" height="2.54cm"/>', ("rectangle", 96, 50, 16, 96)),
        (f'<g transform="scale(2)"><rect {BOX} transform="translate(3 4)"/></g>', ("rectangle", 6, 8, 40, 20)),
        (f'<rect {BOX} transform="rotate(90 10 5)"/>', ("rectangle", 5, -5, 10, 20)),
        (f'<rect {BOX} rx="50"/>', ("ellipse", 0, 0, 20, 10)),
        (f'<rect {BOX} rx="5" ry="0"/>', ("rectangle", 0, 0, 20, 10)),
        (f'<rect {BOX} ry="3"/>', ("path", 0, 0, 20, 10)),
        ('<circle r="10" transform="scale(3,1) rotate(40)"/>', ("ellipse", -30, -10, 60, 20)),
        ('<circle r="10" transform="skewX(45)"/>', ("path", -14.14, -10, 28.28, 20)),
        ('<polygon points="0,0 10,0 20,0 20,10 0,10"/>', ("rectangle", 0, 0, 20, 10)),
        ('<polygon points="10,0 20,10 10,20 0,10"/>', ("path", 0, 0, 20, 20)),
        ('<path d="M0 0H20V10z"/>', ("path", 0, 0, 20, 10)),
        ('<path d="M0 0H20V10H0V0H20V10H0z"/>', ("path", 0, 0, 20, 10)),
        ('<path d="M0 0H20V10H0z M2 2v4h4v-4z"/>', ("path", 0, 0, 20, 10)),
        ('<path d="M10 0A10 10 0 1 1 9 -4.36L0 0z"/>', ("path", -10, -10, 20, 20)),
        ('<path d="M0 0Q10 20 20 0"/>', ("path", 0, 0, 20, 10)),
        (f'<defs><rect id="a" {BOX}/></defs><use href="#a" x="5" transform="scale(2)"/>', ("rectangle", 10, 0, 40, 20)),
    ],
)
def test_an_object_goes_by_its_outline_on_the_page(body, expected):
    (one,) = shapes(body)
    assert (one.kind, one.x, one.y, one.width, one.height) == pytest.approx(expected, abs=0.011)


def test_a_view_box_is_fitted_to_the_page():
    (one,) = shapes(f"<rect {BOX}/>", root='width="200" height="100" viewBox="-5 0 50 50"')
    assert (one.x, one.y, one.width, one.height) == (60, 0, 40, 20)


STOP = '<stop style="stop-color:#102030"/>'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ('<g fill="red"><rect {}/></g>', {"fill": "#ff0000"}),
        ('<rect {} fill="red" style="fill:rgb(0%,0%,100%)"/>', {"fill": "#0000ff"}),
        ('<g color="#0f0" fill="currentColor"><rect {} fill="inherit"/></g>', {"fill": "#00ff00"}),
        ('<rect {} id="a" class="b"/><style>#a{{fill:red}} rect.b,p{{fill:blue}}</style>', {"fill": "#ff0000"}),
        ('<style>*{{fill:red !important}}</style><rect {} style="fill:blue"/>', {"fill": "#ff0000"}),
        ('<g opacity=".5"><g opacity="50%"><rect {} fill-opacity=".5"/></g></g>', {"opacity": 0.125}),
        ('<g display="none"><rect {} display="inline"/></g>', {"hidden": True}),
        ('<g visibility="hidden"><rect {} visibility="visible"/></g>', {"hidden": False}),
        ('<rect {} stroke="red" transform="scale(3)"/>', {"stroke": "#ff0000", "stroke_width": 3}),
        ('<rect {} stroke="red" stroke-width="0"/>', {"stroke": None}),
        ('<g clip-path="url(#c)"><rect {} style="filter:url(#f)"/></g>', {"effects": ("clip", "filter")}),
        ('<rect {} style="mix-blend-mode:normal;filter:none"/>', {"effects": ()}),
        (
            f'<linearGradient id="a">{STOP}</linearGradient><linearGradient id="b" href="#a"/>'
            '<rect {} fill="url(#b)"/>',
            {"fill": "#102030"},
        ),
        (f'<linearGradient id="a">{STOP}<stop/></linearGradient><rect {{}} fill="url(#a)"/>', {"fill": "gradient"}),
        ('<linearGradient id="a" href="#a"/><rect {} fill="url(#a)"/>', {"fill": None}),
    ],
)
def test_styles_cascade(body, expected):
    (one,) = shapes(body.format(BOX))
    assert {name: getattr(one, name) for name in expected} == expected


def test_what_has_no_extent_or_is_only_defined_is_no_object():
    assert (
        shapes(f'<g/><path/><path d="M1 1z"/><rect width="0" height="5"/><text> </text><mask><rect {BOX}/></mask>')
        == ()
    )


@pytest.mark.parametrize(
    ("style", "boxes"),
    [
        ("stroke:red;stroke-width:600;stroke-linecap:round", [(5, 6, 0, 0)]),
        ("marker-start:url(#m)", [(5, 6, 0, 0)]),
        ("stroke:red", []),
        ("stroke-linecap:round", []),
    ],
)
@pytest.mark.parametrize("data", ["m 5,6 v 0", "m 5,6 z"])
def test_a_path_of_no_length_is_an_object_if_it_has_a_cap_or_a_marker(data, style, boxes):
    assert [(one.x, one.y, one.width, one.height) for one in shapes(f'<path d="{data}" style="{style}"/>')] == boxes


def test_a_file_that_it_refers_to_is_never_opened(tmp_path):
    (other := tmp_path / "other.svg").write_bytes(svg(f'<linearGradient id="a">{STOP}</linearGradient>'))
    found = shapes(f'<image {BOX} href="{other}"/><rect {BOX} fill="url({other}#a)"/>')
    assert [(one.kind, one.fill) for one in found] == [("image", None), ("rectangle", None)]


def test_what_is_written_reads_back():
    written = (
        Shape("ellipse", 1.5, 2, 31, 40, "#010203", 0.5, "#040506", 2, id="a", layers=("Back",), groups=("A & B",)),
        Shape("path", 0, 0, 20, 10, None, hidden=True, outline="M 0,0 L 20,0 L 20,10", layers=("Front",)),
        Shape("text", 5, 50, 0, 0, "#000000", text="One <\nTwo", font_size=20, layers=("Front",)),
    )
    drawing = Drawing(300, 200.5, written, ("Empty", "Back", "Front", "Spare"))
    assert read(Document("inkscape", "a.svg", drawing).files()["a.svg"], "a.svg") == drawing


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (svg(f"<rect {BOX}/>")[:-3], "truncated"),
        (b"\x1f\x8b\x08", "compressed SVG"),
        (b"\x89PNG\r\n", "PNG"),
        (b"<svg/>", "not SVG"),
        (b"<!DOCTYPE svg>" + svg(""), "DOCTYPE"),
        (b" " * (limits.MOST_BYTES + 1), "16 MiB"),
        (svg('<use href="other.svg#a"/>'), "another file"),
        (svg('<g id="a"><use href="#a"/></g>'), "100 levels"),
        (svg('<style>@import "other.css";</style>'), "@import"),
        (svg("<style>g rect{fill:red}</style>"), "selector “g rect”"),
        (svg(f"<style>{'a{}' * 201}</style>"), "200 selectors"),
        (svg(f'<g style="fill:{"(" * 5000}"/>'), "nesting"),
        (svg("<script/>"), "“script”"),
        (svg("<svg/>"), "viewport"),
        (svg('<rect width="wide" height="1"/>'), "not a length"),
        (svg('<rect width="1e999" height="1"/>'), "damaged"),
        (svg(f'<rect {BOX} transform="scale(1e300)"/>'), "from the page"),
        (svg(f'<rect {BOX} transform="twist(3)"/>'), "not a transform"),
        (svg(f'<rect {BOX} fill="reddish"/>'), "not a colour"),
        (svg('<path d="M0 0 C1"/>'), "not path data"),
        (svg("", 'viewBox="0 0 0 5"'), "not a viewBox"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_rest_is_refused_by_name(data, cause):
    with pytest.raises(Unreadable, match=rf"(?s)a\.svg.*{cause}"):
        read(data, "a.svg")


def test_clones_of_clones_are_paid_for(monkeypatch):
    monkeypatch.setattr(limits, "MOST_ELEMENTS", 500)
    doubled = "".join(f'<g id="g{n + 1}"><use href="#g{n}"/><use href="#g{n}"/></g>' for n in range(30))
    with pytest.raises(Unreadable, match="500 elements"):
        shapes(f'<g id="g0"/>{doubled}')
