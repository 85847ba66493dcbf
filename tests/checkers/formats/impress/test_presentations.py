"""The files in tests/data/impress/ were saved by the real Impress, through make_routes.py."""

import subprocess
from pathlib import Path
from zipfile import ZipFile

import pytest
from hypothesis import given, strategies as st
from msgspec.structs import replace

import deskproof
from deskproof.checkers.documents import DocumentLog, Saved
from deskproof.checkers.formats import Unreadable, impress
from deskproof.checkers.formats.impress.odf_styles import SPACES
from deskproof.checkers.impress import differences, has_shape, in_front, no_more_shapes
from deskproof.cli import main
from deskproof.fixtures.impress.writer import odp
from deskproof.fixtures.markup import archive
from deskproof.guest.needs import installation
from deskproof.tasks.impress import ELLIPSE, RECTANGLE, TEXT_BOX, Deck, Slide, shape

DATA = Path(__file__).parents[3] / "data"
CARD, TAG = shape(RECTANGLE, (3, 2, 8, 5), "#f7b267", "Goals"), shape(ELLIPSE, (6, 6, 5, 3), "#7ad3e0", "Risks")
SLIDE = Deck((Slide((CARD, TAG)),))
ROUTES = ["typed.odp", "cut-and-pasted.odp", "nudged.odp", "group-stretched.odp", "ungrouped.odp", "typed.fodp"]
ROUTES += ["typed.pptx", "group-stretched.pptx"]
BOX = 'svg:x="1cm" svg:y="20mm" svg:width="4cm" svg:height="1in"'


def saved(name):
    return impress.read_path(DATA / "impress" / name)


def log(deck):
    return DocumentLog("impress", lambda: Saved(Deck((Slide(),)), deck))


def flat(shapes, styles="", slides=1, master=""):
    spaces = " ".join(f'xmlns:{name}="{space}"' for name, space in SPACES.items())
    return (
        f"<office:document {spaces}><office:styles>{styles}</office:styles><office:master-styles><style:master-page "
        f'style:name="m">{master}</style:master-page></office:master-styles><office:body><office:presentation>'
        f"{f'<draw:page>{shapes}</draw:page>' * slides}</office:presentation></office:body></office:document>"
    ).encode()


def shapes_in(data):
    return impress.read(data, "a").slides[0].shapes


def parts_of(name):
    with ZipFile(DATA / "impress" / name) as packed:
        return {part: packed.read(part) for part in packed.namelist()}


def pptx(shapes, layout=""):
    def tree(root, inner):
        return f"<{root} xmlns='x'><cSld><spTree>{inner}</spTree></cSld></{root}>"

    parts = parts_of("typed.pptx")
    layouts = {name: tree("sldLayout", layout) for name in parts if name.startswith("ppt/slideLayouts/slide")}
    theme = (
        "<theme><themeElements><clrScheme><dk1><sysClr val='windowText' lastClr='000000'/></dk1><accent1>"
        "<srgbClr val='4472C4'/></accent1></clrScheme></themeElements></theme>"
    )
    return archive(parts | layouts | {"ppt/slides/slide1.xml": tree("sld", shapes), "ppt/theme/theme1.xml": theme})


@pytest.mark.parametrize("name", ROUTES)
def test_every_route_to_one_slide_reads_as_the_same_values_and_passes(name):
    deck = saved(name)
    # A .pptx has no automatic colour of text, so Impress writes the black that shows.
    inks = ("#000000",) if name.endswith(".pptx") else ("",)
    assert list(differences(Deck((Slide(tuple(replace(one, inks=inks) for one in (CARD, TAG))),)), deck)) == []
    assert [one.groups for one in deck.slides[0].shapes] == [(1,) if name.startswith("group") else ()] * 2
    assert (in_front(log(deck), 1, TAG, CARD).holds, in_front(log(deck), 1, CARD, TAG).holds) == (True, False)


@pytest.mark.parametrize("name", ["picture.odp", "picture.pptx", "curves.odp", "turned.odp", "upside-down.pptx"])
def test_what_only_looks_like_the_slide_fails(name):
    assert has_shape(log(saved(name)), 1, CARD).holds is False


@pytest.mark.parametrize(("name", "turn"), [("turned", (33_000, False)), ("upside-down", (18_000, True))])
def test_both_formats_agree_on_a_turned_or_flipped_shape(name, turn):
    one, other = saved(f"{name}.odp"), saved(f"{name}.pptx")
    assert {difference.path[-1] for difference in differences(one, other)} == {"inks"}
    assert (one.slides[0].shapes[0].rotation, one.slides[0].shapes[0].mirrored) == turn


@pytest.mark.parametrize(
    ("changes", "holds"),
    [
        *(
            (one, True)
            for one in ({"x": 3100}, {"width": 7899}, {"kind": TEXT_BOX}, {"outline": ""}, {"mirrored": True})
        ),
        *((one, True) for one in ({"text": " Goals\n"}, {"inks": ("#ffffff",)}, {"rotation": 35_950}, {"name": "A"})),
        *(
            (one, False)
            for one in ({"x": 3110}, {"height": 4890}, {"kind": ELLIPSE}, {"fill": "#f7b268"}, {"fill": ""})
        ),
        *((one, False) for one in ({"text": "goals"}, {"text": "Goals 2"}, {"hidden": True}, {"opacity": 99})),
        *((one, False) for one in ({"sizes": (200, 1800)}, {"inks": ("#f7b266",)}, {"inks": ("transparent",)})),
        *((one, False) for one in ({"outline_width": 300}, {"rotation": 18_000}, {"slant": 500})),
        ({"effects": ("animation",)}, False),
    ],
    ids=str,
)
def test_the_edges_of_a_right_shape(changes, holds):
    assert has_shape(log(Deck((Slide((replace(CARD, **changes), TAG)),))), 1, CARD).holds is holds


@pytest.mark.parametrize(("highlight", "ink"), [("101010", "transparent"), ("ffff00", "#000000")])
def test_text_does_not_show_on_a_highlight_of_its_own_colour(highlight, ink):
    letters = f'<style:text-properties fo:color="#000000" fo:background-color="#{highlight}"/>'
    odf = flat(
        '<draw:rect><text:p><text:span text:style-name="a">A</text:span></text:p></draw:rect>',
        f'<style:style style:family="text" style:name="a">{letters}</style:style>',
    )
    look = f"<solidFill><srgbClr val='000000'/></solidFill><highlight><srgbClr val='{highlight}'/></highlight>"
    other = pptx(f"<sp><txBody><p><r><rPr>{look}</rPr><t>A</t></r></p></txBody></sp>")
    assert [shapes_in(data)[0].inks for data in (odf, other)] == [(ink,), (ink,)]


@pytest.mark.parametrize(("radius", "kind"), [("2cm", "rounded rectangle"), ("0cm", TEXT_BOX)])
def test_a_text_box_with_round_corners_is_a_rounded_rectangle(radius, kind):
    (box,) = shapes_in(flat(f'<draw:frame {BOX}><draw:text-box draw:corner-radius="{radius}"/></draw:frame>'))
    assert box.kind == kind


def test_shadows_and_animations_are_read_as_the_real_impress_saves_them(tmp_path):
    looks = {
        "shadow": 'draw:shadow="visible" draw:shadow-offset-x="3cm"',
        "glow": 'loext:glow-radius="1cm" loext:glow-color="#ff0000"',
        "soft": 'loext:softedge-radius="1cm"',
        "off": 'draw:shadow="hidden" loext:glow-radius="0cm" text:animation="none"',
        "scrolls": 'text:animation="scroll"',
        "blinks": '/><style:text-properties style:text-blinking="true"',
    }
    styles = "".join(
        f'<style:style style:family="graphic" style:name="{name}"><style:graphic-properties {look}/></style:style>'
        for name, look in looks.items()
    )
    geometry = '<draw:enhanced-geometry svg:viewBox="0 0 21600 21600" draw:type="rectangle"/>'
    rect = f"<draw:custom-shape {BOX} {{}}><text:p {{}}>A</text:p>{geometry}</draw:custom-shape>".format
    exits = "".join(
        '<anim:par smil:begin="0s" presentation:node-type="with-previous" presentation:preset-class="exit" '
        f'presentation:preset-id="ooo-exit-disappear"><anim:set smil:dur="0.001s" smil:targetElement="{target}" '
        'smil:attributeName="visibility" smil:to="hidden"/></anim:par>'
        for target in ("shape", "words", "group")
    )
    page = (
        "".join(rect(f'draw:style-name="{name}"', "") for name in looks)
        + rect('xml:id="shape"', "")
        + rect("", 'xml:id="words"')
        + f'<draw:g xml:id="group">{rect("", "")}</draw:g>'
        + '<anim:par presentation:node-type="timing-root"><anim:seq presentation:node-type="main-sequence">'
        + f"<anim:par><anim:par>{exits}</anim:par></anim:par></anim:seq></anim:par>"
    )
    head = (
        'xmlns:anim="urn:oasis:names:tc:opendocument:xmlns:animation:1.0" '
        'xmlns:smil="urn:oasis:names:tc:opendocument:xmlns:smil-compatible:1.0" '
        'xmlns:loext="urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0" '
        'office:version="1.3" office:mimetype="application/vnd.oasis.opendocument.presentation" '
    )
    data = flat(page, styles).replace(b"<office:document ", f'<?xml version="1.0"?><office:document {head}'.encode())
    (tmp_path / "a.fodp").write_bytes(data.replace(b"office:styles", b"office:automatic-styles"))
    command = [installation("impress").find(), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    for kind in ("odp", "pptx"):
        subprocess.run([*command, "--convert-to", kind, "a.fodp"], cwd=tmp_path, check=True, timeout=300)
        effects = [one.effects for one in impress.read_path(tmp_path / f"a.{kind}").slides[0].shapes]
        of_text = ("animation",) if kind == "odp" else ()  # A .pptx cannot hold those.
        assert effects == [("shadow",), ("glow",), ("soft edges",), (), of_text, of_text, *[("animation",)] * 3], kind


def test_an_object_that_does_not_show_still_counts():
    deck = Deck((Slide((CARD, TAG, replace(TAG, x=-90_000, hidden=True))),))
    assert [no_more_shapes(log(one), 1, 2).holds for one in (SLIDE, deck)] == [True, False]


@pytest.mark.parametrize(
    ("slide", "paths"),
    [
        (Slide((TAG, CARD)), [("shapes", "1", "order")]),
        (Slide((TAG,)), [("shapes", "1", "1")]),
        (Slide((CARD, CARD, TAG)), [("shapes", "1", "3")]),
        (
            Slide((replace(CARD, text="Aims"), replace(TAG, y=0))),
            [("shapes", "1", "1", "text"), ("shapes", "1", "2", "y")],
        ),
        (Slide((CARD, TAG), "picture", master=(CARD,)), [("slides", "1", "background"), ("masters", "1", "1")]),
    ],
)
def test_a_change_is_named_by_its_place(slide, paths):
    assert [one.path for one in differences(SLIDE, Deck((slide,)))] == paths


def test_what_is_written_reads_back():
    odd = replace(CARD, kind=TEXT_BOX, text=" <a>  & “b” \n\n\tc", fill="", sizes=(1050,), inks=("#102030",), name='"')
    deck = Deck((Slide((odd, replace(TAG, hidden=True, opacity=40)), "#eeeeee", True, "Say\nthis"), Slide()), 20_000)
    assert impress.read(odp(deck), "a") == deck


def test_odf_s_other_spellings():
    styles = (
        '<style:style style:family="graphic" style:name="a"><style:graphic-properties draw:fill-color="#AABBCC"/>'
        '<style:text-properties fo:font-size="20pt"/></style:style><style:style style:family="graphic" style:name="b" '
        'style:parent-style-name="a"><style:text-properties fo:font-size="50%"/></style:style>'
    )
    moved = 'svg:width="2cm" svg:height="1in" draw:transform="scale (2, 1) translate (1cm 2cm)"'
    plain, scaled, circle = shapes_in(
        flat(
            '<draw:circle draw:z-index="5" svg:cx="3cm" svg:cy="3cm" svg:r="1cm"/>'
            f'<draw:rect draw:style-name="b" {BOX}><text:p>\n a <text:span> b</text:span></text:p></draw:rect>'
            f'<draw:g draw:display="none"><draw:a><draw:rect {moved}/></draw:a></draw:g>'
            f'<draw:frame presentation:placeholder="true" {BOX}><draw:text-box/></draw:frame>',
            styles,
        )
    )
    assert (plain.box, plain.fill, plain.text, plain.sizes) == ((1000, 2000, 4000, 2540), "#aabbcc", "a b", (1000,))
    assert (scaled.box, scaled.hidden, scaled.groups) == (plain.box, True, (1,))
    assert (circle.kind, circle.box) == (ELLIPSE, (2000, 2000, 2000, 2000))


def test_pptx_s_themes_placeholders_and_stretched_groups():
    frame = "<xfrm><off x='360000' y='720000'/><ext cx='720000' cy='360000'/>{}</xfrm>".format
    title = "<sp><nvSpPr><nvPr><ph type='title'/></nvPr></nvSpPr>{}</sp>".format
    lighter = "<schemeClr val='accent1'><lumMod val='60000'/><lumOff val='40000'/></schemeClr>"
    large = "<lstStyle><lvl1pPr><defRPr sz='4000'/></lvl1pPr></lstStyle>"
    inner = frame("<chOff x='360000' y='0'/><chExt cx='360000' cy='360000'/>")
    heading, member = shapes_in(
        pptx(
            title("<txBody><p><r><t>A</t></r><br/><r><t>B</t></r></p></txBody>")
            + title("")
            + f"<grpSp><grpSpPr>{inner}</grpSpPr><sp><spPr>{frame('')}</spPr>"
            + f"<style><fillRef idx='1'>{lighter}</fillRef></style></sp></grpSp>",
            title(f"<spPr>{frame('')}</spPr><txBody>{large}</txBody>"),
        )
    )
    assert (heading.kind, heading.box, heading.text, heading.sizes) == (
        TEXT_BOX,
        (1000, 2000, 2000, 1000),
        "A\nB",
        (4000,),
    )
    assert (member.box, member.fill) == ((1000, 4000, 4000, 1000), "#8faadc")


LOOP = '<style:style style:family="graphic" style:name="a" style:parent-style-name="a"/>'
REFUSED = {
    "is empty": b"",
    "not a presentation: its content": b"words",
    "document is not a presentation": flat("").replace(b"office:presentation", b"office:text"),
    "archive is not a presentation": archive({"a": "b"}),
    "truncated or damaged": odp(SLIDE)[:900],
    "old binary": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "encrypted": archive({"encrypted-package": ""}),
    "DOCTYPE": b"<!DOCTYPE a>" + flat(""),
    "has no slide": flat("", slides=0),
    "not a length": flat('<draw:rect svg:x="3"/>'),
    "where a number": flat('<draw:rect svg:x="nancm"/>'),
    "not a transform": flat('<draw:rect draw:transform="twist (1)"/>'),
    "10 km": flat(f'<draw:rect {BOX} draw:transform="scale (1e11)"/>'),
    "32 levels of groups": flat("<draw:g>" * 33 + "</draw:g>" * 33),
    "32 levels of styles": flat('<draw:rect draw:style-name="a"/>', LOOP),
    "5,000 slides": flat("", slides=5001),
    "200,000 shapes": flat("", slides=2001, master="<draw:rect/>" * 100),
    "characters of text": flat('<draw:rect><text:p><text:s text:c="99999999999"/></text:p></draw:rect>'),
    "has no colour": pptx("<sp><spPr><solidFill><schemeClr val='nonesuch'/></solidFill></spPr></sp>"),
}


@pytest.mark.parametrize("words", REFUSED)
def test_the_rest_is_refused_by_name(words):
    with pytest.raises(Unreadable, match=words):
        impress.read(REFUSED[words], "a")


@given(st.sampled_from([("turned.odp", "content.xml"), ("turned.pptx", "ppt/slides/slide1.xml")]), st.data())
def test_any_value_of_an_attribute_is_read_or_refused(file, data):
    parts = parts_of(file[0])
    pieces = parts[file[1]].split(b'"')
    for at in data.draw(st.lists(st.sampled_from(range(len(pieces) - 2, 0, -2)[:90]), min_size=1, max_size=3)):
        pieces[at] = data.draw(st.sampled_from([b"", b"-1", b"0", b"1e400", b"9e11cm", b"%", b"true", b"\xc3\xa9"]))
    try:
        assert impress.read(archive(parts | {file[1]: b'"'.join(pieces)}), "a").slides
    except Unreadable as refusal:
        assert refusal.fix  # noqa: PT017


def test_inspect_goes_by_the_content_and_words_a_refusal_by_the_name(tmp_path, capsys):
    (misnamed := tmp_path / "slides.ods").write_bytes((DATA / "impress/group-stretched.pptx").read_bytes())
    assert main(["inspect", str(misnamed)]) == 0
    assert "2: ellipse “Risks” at 6, 6, 5 × 3 cm, filled #7ad3e0, in group 1\n" in capsys.readouterr().out
    (locked := tmp_path / "slides.odp").write_bytes(REFUSED["encrypted"])
    with pytest.raises(Unreadable, match="the presentation is encrypted"):
        deskproof.inspect(locked)
