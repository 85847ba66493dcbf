"""OpenDocument presentations: .odp, and the flat .fodp."""

import re
from cmath import rect
from collections.abc import Iterator
from functools import cache
from itertools import chain, count
from math import tan

from msgspec.structs import replace

from deskproof.checkers.formats import Unreadable, xml
from deskproof.checkers.formats.archive import Archive
from deskproof.checkers.formats.impress.geometry import Corners, Move, turning
from deskproof.checkers.formats.impress.kinds import kind_named
from deskproof.checkers.formats.impress.limits import PRESENTATION, Allowance, damaged, number, require_nesting
from deskproof.checkers.formats.impress.odf_styles import (
    DR3D,
    DRAW,
    FO,
    OFFICE,
    SHOW,
    STYLE,
    SVG,
    TABLE,
    TEXT,
    Properties,
    Styles,
    colour,
    effects_of,
    fill_of,
    length,
    percent,
)
from deskproof.checkers.formats.impress.odf_text import Text
from deskproof.checkers.formats.impress.values import (
    ANIMATION,
    ELLIPSE,
    PICTURE,
    RECTANGLE,
    TEXT_BOX,
    WHITE,
    Deck,
    Shape,
    Slide,
)
from deskproof.checkers.formats.xml import Element

MANIFEST = "META-INF/manifest.xml"
_STEP = re.compile(r"[\s,]*([A-Za-z]+)\s*\(([^()]*)\)[\s,]*")
_LINES = ("line", "connector", "measure")
_NO_SHAPES = (f"{DRAW}layer-set", f"{DRAW}glue-point")
_IDS = ("{http://www.w3.org/XML/1998/namespace}id", f"{DRAW}id", f"{TEXT}id")
_TARGETS = ("{urn:oasis:names:tc:opendocument:xmlns:smil-compatible:1.0}targetElement", f"{DRAW}shape-id")
_FRAMED = {
    f"{DRAW}text-box": TEXT_BOX,
    f"{DRAW}image": PICTURE,
    f"{TABLE}table": "table",
    f"{DRAW}plugin": "media",
    **{f"{DRAW}{name}": "object" for name in ("object", "object-ole", "applet", "floating-frame")},
}


def packed_deck(archive: Archive, name: str) -> Deck:
    if "encrypted-package" in archive or (MANIFEST in archive and b"encryption-data" in archive.read(MANIFEST)):
        raise PRESENTATION.encrypted()
    content = xml.parse(archive.read("content.xml"), f"{name}: content.xml")
    has_styles = "styles.xml" in archive
    return deck(content, xml.parse(archive.read("styles.xml"), f"{name}: styles.xml") if has_styles else content)


def deck(content: Element, shared: Element) -> Deck:
    """`shared` has the named styles and the master slides. In a flat file the two are one."""
    if (body := content.find(f"{OFFICE}body/{OFFICE}presentation")) is None:
        raise Unreadable("this document is not a presentation", "Give an .odp, .fodp or .pptx file.")
    allowance, named = Allowance(), shared.findall(f"{OFFICE}styles")
    layers = shared.iterfind(f"{OFFICE}master-styles/{DRAW}layer-set/{DRAW}layer")
    unseen = {one.get(f"{DRAW}name") for one in layers if _is_unseen(one)}
    slides, behind = (
        _Pages(Styles([*named, *root.findall(f"{OFFICE}automatic-styles")]), unseen, allowance)
        for root in (content, shared)
    )
    masters = {one.get(f"{STYLE}name"): one for one in shared.iterfind(f"{OFFICE}master-styles/{STYLE}master-page")}

    @cache
    def master(name: str | None) -> Slide:
        """Impress gives a slide the first master if it has none by that name."""
        if name in masters:
            return behind.master(masters[name])
        return master(next(iter(masters))) if masters else Slide()

    if not (pages := body.findall(f"{DRAW}page")):
        raise damaged("it has no slide")
    found = Deck(tuple(slides.slide(page, master(page.get(f"{DRAW}master-page-name"))) for page in pages))
    if masters:
        first = masters.get(pages[0].get(f"{DRAW}master-page-name"), next(iter(masters.values())))
        for layout in shared.iterfind(f"{OFFICE}automatic-styles/{STYLE}page-layout"):
            size = layout.find(f"{STYLE}page-layout-properties")
            if size is not None and layout.get(f"{STYLE}name") == first.get(f"{STYLE}page-layout-name"):
                width, height = (round(length(size.get(f"{FO}page-{side}", "0"))) for side in ("width", "height"))
                return replace(found, width=width or found.width, height=height or found.height)
    return found


class _Pages:
    def __init__(self, styles: Styles, unseen_layers: set[str | None], allowance: Allowance) -> None:
        self._styles, self._unseen, self._allowance = styles, unseen_layers, allowance
        self._animated = set[Element]()

    def master(self, page: Element) -> Slide:
        own = [one for one in page if one.get(f"{SHOW}class") is None]
        return Slide(self._all(page, own), fill_of(self._style_of(page), "none") or WHITE)

    def slide(self, page: Element, master: Slide) -> Slide:
        style = self._style_of(page)
        behind = () if style.get("master") == "false" else master.shapes
        self._allowance.slide(behind)
        notes = page.iterfind(f"{SHOW}notes/{DRAW}frame[@{SHOW}class='notes']")
        said = "\n".join(Text(one, {}, self._styles, self._allowance).text for one in notes)
        background = fill_of(style, "none") or master.background
        return Slide(self._all(page, list(page)), background, style.get("visibility") == "hidden", said, behind)

    def _style_of(self, page: Element) -> Properties:
        return self._styles.named("drawing-page", page.get(f"{DRAW}style-name"))

    def _all(self, page: Element, elements: list[Element]) -> tuple[Shape, ...]:
        self._animated = _animated(page)
        return tuple(self._shapes(elements, (), count(1), False))

    def _shapes(
        self, elements: list[Element], groups: tuple[int, ...], numbers: Iterator[int], hidden: bool
    ) -> Iterator[Shape]:
        require_nesting(len(groups), "groups")
        for one in _from_the_back(elements):
            unseen = hidden or _is_unseen(one) or one.get(f"{DRAW}layer", "") in self._unseen
            if one.tag == f"{DRAW}g":
                yield from self._shapes(list(one), (*groups, next(numbers)), numbers, unseen)
            elif one.tag == f"{DRAW}a":
                yield from self._shapes([part for part in one if part.tag != one.tag], groups, numbers, unseen)
            elif one.get(f"{SHOW}placeholder") != "true":
                self._allowance.shapes()
                yield replace(self._shape(one), groups=groups, hidden=unseen, name=one.get(f"{DRAW}name", ""))

    def _shape(self, element: Element) -> Shape:
        of_layout = element.get(f"{SHOW}style-name")
        family, name = ("presentation", of_layout) if of_layout else ("graphic", element.get(f"{DRAW}style-name"))
        style, kind = self._styles.named(family, name), _kind(element)
        words = Text(element, style, self._styles, self._allowance)
        unset = "none" if element.tag == f"{DRAW}frame" else "solid"
        fill = "" if kind in (*_LINES, "polyline") else fill_of(style, unset)
        opacity = 0 if style.get("opacity-name") else round(percent(style.get("opacity", "100%")))
        outlined = style.get("stroke", unset) != "none"
        is_animated = bool(self._animated) and not self._animated.isdisjoint(
            chain(element.iter(), element.iterancestors())
        )
        return replace(
            _corners(element).shape(kind),
            fill=fill,
            opacity=opacity if fill else 100,
            outline=colour(style.get("stroke-color", "#3465a4")) if outlined else "",
            outline_width=round(length(style.get("stroke-width", "0"))) if outlined else 0,
            text=words.text,
            sizes=tuple(sorted(words.sizes)),
            inks=tuple(sorted(words.inks)),
            effects=tuple(sorted(effects_of(style) | ({ANIMATION} if is_animated else set()))),
        )


def _animated(page: Element) -> set[Element]:
    """The groups, shapes and paragraphs that an effect names. One that names the page is its transition."""
    effects = page.iterchildren("{*}par", "{*}seq", "{*}iterate", f"{SHOW}animations")
    targets = {one.get(name) for effect in effects for one in effect.iter() for name in _TARGETS} - {None}
    return {one for one in (page.iterdescendants() if targets else ()) if not targets.isdisjoint(map(one.get, _IDS))}


def _is_unseen(element: Element) -> bool:
    return element.get(f"{DRAW}display") in ("none", "printer")


def _from_the_back(elements: list[Element]) -> list[Element]:
    shapes = [one for one in elements if one.tag.startswith((DRAW, DR3D)) and one.tag not in _NO_SHAPES]
    levels = [number(one.get(f"{DRAW}z-index", str(place))) for place, one in enumerate(shapes)]
    return [shapes[place] for place in sorted(range(len(shapes)), key=levels.__getitem__)]


def _kind(element: Element) -> str:
    tag = element.tag.partition("}")[2]
    if any(length(one.get(f"{DRAW}corner-radius", "0")) for one in (element, *element.iterfind(f"{DRAW}text-box"))):
        return "rounded rectangle"
    if tag == "frame":
        return next((_FRAMED[one.tag] for one in element if one.tag in _FRAMED), "object")
    if tag == "custom-shape":
        if (geometry := element.find(f"{DRAW}enhanced-geometry")) is None:
            return "freeform"
        if geometry.get(f"{DRAW}extrusion") == "true":
            return "3D shape"
        return kind_named(geometry.get(f"{DRAW}type", "non-primitive"))
    if tag in ("circle", "ellipse"):
        return ELLIPSE if element.get(f"{DRAW}kind", "full") == "full" else "arc"
    return {"rect": RECTANGLE, "path": "freeform", "polygon": "freeform", "scene": "3D shape"}.get(tag, tag[:80])


def _corners(element: Element) -> Corners:
    def lengths(names: str) -> list[float]:
        return [length(element.get(f"{SVG}{name}", "0")) for name in names.split()]

    if element.get(f"{SVG}x2") is not None:
        x, y, end_x, end_y = lengths("x1 y1 x2 y2")
        corners = Corners.of(min(x, end_x), min(y, end_y), abs(end_x - x), abs(end_y - y))
    elif element.get(f"{SVG}cx") is not None:
        x, y, radius, across, down = lengths("cx cy r rx ry")
        corners = Corners.of(x - (across := across or radius), y - (down := down or radius), 2 * across, 2 * down)
    else:
        corners = Corners.of(*lengths("x y width height"))
    if (geometry := element.find(f"{DRAW}enhanced-geometry")) is not None:
        flips = [geometry.get(f"{DRAW}mirror-{way}") == "true" for way in ("horizontal", "vertical")]
        corners = corners.moved(turning(corners.centre, 0, flip_across=flips[0], flip_down=flips[1]))
    steps, at = element.get(f"{DRAW}transform", "").strip(), 0
    while at < len(steps):
        if (step := _STEP.match(steps, at)) is None:
            raise damaged(f"{steps[:80]!r} is not a transform")
        corners, at = corners.moved(_move(step[1], step[2].replace(",", " ").split())), step.end()
    return corners


def _move(name: str, given: list[str]) -> Move:
    """Unlike SVG's, these apply from left to right, and angles are in radians against the clock."""
    a, b, c, d, shift = 1.0, 0.0, 0.0, 1.0, 0j
    match name, given:
        case "translate", [x] | [x, _]:
            shift = complex(length(x), length(given[1]) if given[1:] else 0)
        case "scale", [x] | [x, _]:
            a, d = number(x), number(given[-1])
        case "rotate", [angle]:
            turn = rect(1, -number(angle))
            a, b, c, d = turn.real, turn.imag, -turn.imag, turn.real
        case "skewX", [angle]:
            c = -tan(number(angle))
        case "skewY", [angle]:
            b = -tan(number(angle))
        case "matrix", [_, _, _, _, x, y]:
            (a, b, c, d), shift = map(number, given[:4]), complex(length(x), length(y))
        case _:
            raise damaged(f"{name[:40]!r} with {len(given)} numbers is not a transform")
    return lambda point: complex(a * point.real + c * point.imag, b * point.real + d * point.imag) + shift
