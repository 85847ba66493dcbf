"""Walks an SVG tree, and gives its objects as they lie on the page. It follows no reference out of the file.

svgelements' own walk is not used: it expands clones without limit, drops hidden objects, and gets opacity and the
order of style rules wrong.
"""

import math
import re
from typing import Any, NamedTuple

from svgelements import Matrix

from deskproof.checkers.formats.inkscape import measures
from deskproof.checkers.formats.inkscape.limits import LARGEST, MOST_DEPTH, Allowance, invalid, too_much, unsupported
from deskproof.checkers.formats.inkscape.measures import Viewport
from deskproof.checkers.formats.inkscape.outlines import Outline, placed
from deskproof.checkers.formats.inkscape.styles import INITIAL, Style, Styles, colour
from deskproof.checkers.formats.inkscape.values import Drawing, Shape, rounded
from deskproof.checkers.formats.xml import Element
from deskproof.checkers.words import shown

SVG, INKSCAPE = "{http://www.w3.org/2000/svg}", "{http://www.inkscape.org/namespaces/inkscape}"
_XLINK = "{http://www.w3.org/1999/xlink}"
_FIGURES = {"rect", "circle", "ellipse", "line", "polyline", "polygon", "path", "image"}
_GRADIENTS = {"linearGradient", "radialGradient"}
_UNSEEN = {
    *("defs", "metadata", "title", "desc", "style", "symbol", "clipPath", "mask", "marker", "pattern", "filter"),
    *("view", "font", "color-profile", "meshgradient", "hatch", "solidColor", *_GRADIENTS),
}
_EFFECTS = {"mix-blend-mode": "blend", "clip-path": "clip", "filter": "filter", "mask": "mask"}
_URL = re.compile(r"""url\(\s*+["']?([^"')]*+)["']?\s*+\)(.*)""", re.DOTALL)
_NAMED_SIZES = {"xx-small": 6, "x-small": 8, "small": 10, "medium": 12, "large": 14, "x-large": 18, "xx-large": 24}
_NAMED_STEPS = {"smaller": "83%", "larger": "120%"}
_NO_SIZE = Viewport(100, 100)
"""What Inkscape makes of a page with neither a size nor a viewBox."""

Paint = tuple[str | None, float]
"""With its opacity."""


class _Within(NamedTuple):
    """What an element hands down to those in it."""

    matrix: Matrix
    viewport: Viewport
    style: Style = INITIAL
    font_size: float = _NAMED_SIZES["medium"]
    opacity: float = 1
    hidden: bool = False
    effects: frozenset[str] = frozenset()
    layers: tuple[str, ...] = ()
    groups: tuple[str, ...] = ()
    clone: str = ""
    depth: int = 0

    def across(self, text: str) -> float:
        return measures.length(text, self.viewport.width, self.font_size)

    def down(self, text: str) -> float:
        return measures.length(text, self.viewport.height, self.font_size)

    def any_way(self, text: str) -> float:
        return measures.length(text, self.viewport.diagonal, self.font_size)

    def scaled(self, length: float) -> float:
        if not abs(length := length * math.sqrt(abs(self.matrix.determinant))) < LARGEST:
            raise too_much(f"{LARGEST:,.0f} pixels")
        return rounded(length)


def drawing(root: Element) -> Drawing:
    return _Walk(root).drawing()


class _Walk:
    def __init__(self, root: Element) -> None:
        self._root, self._allowance = root, Allowance()
        self._styles = Styles((one.text or "" for one in root.iter(f"{SVG}style")), self._allowance)
        self._by_id = {f"#{one.get('id')}": one for one in reversed(list(root.iter())) if one.get("id")}
        self._servers: dict[Element, Paint] = {}
        self._shapes: list[Shape] = []

    def drawing(self) -> Drawing:
        root, box = self._root, measures.view_box(self._root.get("viewBox"))
        within = self._entered(root, _Within(Matrix(), Viewport(*box[2:]) if box else _NO_SIZE))
        page = Viewport(within.across(root.get("width", "100%")), within.down(root.get("height", "100%")))
        if not all(0 < side < LARGEST for side in page):
            raise invalid("the size of a page", f"{page.width:g} by {page.height:g}")
        matrix, viewport = measures.fitted(box, page, root.get("preserveAspectRatio"))
        self._children(root, within._replace(matrix=matrix, viewport=viewport))
        layers = tuple(_name(one) for one in root if _is_layer(one))
        return Drawing(rounded(page.width), rounded(page.height), tuple(self._shapes), layers)

    def _children(self, parent: Element, within: _Within) -> None:
        for child in parent:
            self._allowance.element()
            if _tag(child) and _tag(child) not in _UNSEEN:
                self._element(child, within)

    def _element(self, element: Element, around: _Within) -> None:
        tag, within = _tag(element), self._entered(element, around)
        if tag in ("g", "a", "symbol", "svg"):
            self._group(element, within)
        elif tag == "use":
            self._clone(element, within)
        elif tag in _FIGURES:
            self._figure(element, within)
        elif tag in ("text", "flowRoot"):
            self._text(element, within)
        else:
            raise unsupported(f"the element {shown(tag)}")

    def _entered(self, element: Element, around: _Within) -> _Within:
        if around.depth >= MOST_DEPTH:
            raise too_much(f"{MOST_DEPTH} levels of groups and clones")
        style = self._styles.of(element, around.style | {"font-size": "100%"})
        size = _NAMED_STEPS.get(style["font-size"]) or str(_NAMED_SIZES.get(style["font-size"], style["font-size"]))
        return around._replace(
            matrix=measures.transform(self._text_of(element, "transform", "")) * around.matrix,
            style=style,
            font_size=measures.length(size, around.font_size, around.font_size),
            opacity=around.opacity * _share(style["opacity"]),
            hidden=around.hidden or style["display"] == "none",
            effects=around.effects | {effect for name, effect in _EFFECTS.items() if style[name] != INITIAL[name]},
            depth=around.depth + 1,
        )

    def _group(self, element: Element, within: _Within) -> None:
        if _tag(element) == "svg" or (_tag(element) == "symbol" and element.get("viewBox")):
            raise unsupported(f"a viewport within the page ({shown(_tag(element))})")
        name = _name(element)
        if _is_layer(element):
            self._children(element, within._replace(layers=(*within.layers, name)))
        else:
            self._children(element, within._replace(groups=(*within.groups, name)))

    def _clone(self, element: Element, within: _Within) -> None:
        if not (link := _link(element)).startswith("#"):
            raise unsupported(f"a clone of something in another file ({shown(link)})")
        original = self._by_id.get(link)
        if original is not None and _tag(original) and _tag(original) not in _UNSEEN - {"symbol"}:
            self._allowance.element()
            x, y = within.across(self._text_of(element, "x")), within.down(self._text_of(element, "y"))
            matrix, clone = Matrix.translate(x, y) * within.matrix, within.clone or element.get("id", "")
            self._element(original, within._replace(matrix=matrix, clone=clone))

    def _figure(self, element: Element, within: _Within) -> None:
        """One with no extent is left out: nothing of it is painted, unless it has a cap or a marker."""
        is_capped = within.style["stroke"] != "none" and within.style["stroke-linecap"] != "butt"
        outline = Outline(self._path_data(element, within), within.matrix, dots=is_capped or _is_marked(within.style))
        if outline.parts:
            box, common = outline.box(), self._common(element, within)
            kind = "image" if _tag(element) == "image" else outline.kind(box)
            if kind == "image":
                common |= {"fill": None, "stroke": None, "stroke_width": 0, "opacity": round(within.opacity, 3)}
            x, y, width, height = map(rounded, box)
            data = outline.data() if kind == "path" else ""
            self._shapes.append(Shape(kind, x, y, width, height, outline=data, **common))

    def _path_data(self, element: Element, within: _Within) -> str:
        def across(name: str) -> float:
            return within.across(self._text_of(element, name))

        def down(name: str) -> float:
            return within.down(self._text_of(element, name))

        def radii() -> tuple[float, float]:
            """One stands for both."""
            has_x, has_y = (element.get(name, "auto") != "auto" for name in ("rx", "ry"))
            rx, ry = across("rx") if has_x else 0, down("ry") if has_y else 0
            return rx if has_x else ry, ry if has_y else rx

        tag = _tag(element)
        if tag == "path":
            return self._text_of(element, "d", "")
        if tag == "line":
            return f"M {across('x1')} {down('y1')} {across('x2')} {down('y2')}"
        if tag in ("polyline", "polygon"):
            points = self._text_of(element, "points", "")
            return f"M {points} {'z' * (tag == 'polygon')}" if measures.numbers(points) else ""
        if tag in ("rect", "image"):
            size = across("width"), down("height")
            if tag == "image" and min(size) <= 0:  # It has the picture's own size, and the picture is never opened.
                raise unsupported("an image of no stated size")
            return _box_data(across("x"), down("y"), *size, *radii())
        rx, ry = radii() if tag == "ellipse" else (within.any_way(self._text_of(element, "r")),) * 2
        return _box_data(across("cx") - rx, down("cy") - ry, 2 * rx, 2 * ry, rx, ry)

    def _text(self, element: Element, within: _Within) -> None:
        """It has the style of its first line, where Inkscape keeps what was set on the whole."""
        lines = [one for one in element if _tag(one) in ("tspan", "flowPara", "textPath")]
        for _ in element.iter():
            self._allowance.element()
        parts = [element.text or ""]
        for one in element:
            starts_line = _tag(one) == "flowPara" or one.get("x") or one.get("y")
            parts += ["\n" if starts_line else "", *(map(str, one.itertext()) if _tag(one) not in _UNSEEN else ())]
            parts.append(one.tail or "")
        if text := self._allowance.letters("".join(parts)).strip():
            first = lines[0] if lines and not parts[0].strip() else element
            x, y = (self._text_of(first if first.get(name) else element, name).replace(",", " ") for name in "xy")
            anchor = complex(within.across([*x.split(), "0"][0]), within.down([*y.split(), "0"][0]))
            at, within = placed(anchor, within.matrix), within if first is element else self._entered(first, within)
            size, common = within.scaled(within.font_size), self._common(element, within)
            self._shapes.append(
                Shape("text", rounded(at.real), rounded(at.imag), 0, 0, text=text, font_size=size, **common)
            )

    def _common(self, element: Element, within: _Within) -> dict[str, Any]:
        style = within.style
        (fill, opacity), (stroke, stroke_opacity) = self._paint(style, "fill"), self._paint(style, "stroke")
        width = within.scaled(within.any_way(style["stroke-width"])) if stroke and stroke_opacity else 0
        return {
            "fill": fill,
            "opacity": round(within.opacity * opacity, 3),
            "stroke": stroke if width > 0 else None,
            "stroke_width": max(width, 0),
            "hidden": within.hidden or style["visibility"] != "visible",
            "effects": tuple(sorted(within.effects | ({"marker"} if _is_marked(style) else set()))),
            "id": within.clone or element.get("id", ""),
            "layers": within.layers,
            "groups": within.groups,
        }

    def _paint(self, style: Style, name: str) -> Paint:
        text, share = style[name], _share(style[f"{name}-opacity"])
        if link := _URL.match(text):
            if (server := self._by_id.get(link[1].strip())) is not None:
                if server not in self._servers:
                    self._servers[server] = self._served(server)
                return self._servers[server][0], self._servers[server][1] * share
            text = link[2].strip() or "none"
        if text in ("none", "context-fill", "context-stroke"):
            return None, share
        paint, opacity = colour(text, style["color"])
        return paint, opacity * share

    def _served(self, server: Element) -> Paint:
        """A gradient of one colour is that colour, which is how Inkscape stores a swatch."""
        if _tag(server) not in _GRADIENTS:
            return "gradient" if _tag(server) == "meshgradient" else "pattern", 1
        for _ in range(MOST_DEPTH):
            stops, style = set(), self._styles.of(server, INITIAL)
            for stop in server:
                self._allowance.element()
                if _tag(stop) == "stop":
                    own = self._styles.of(stop, style)
                    paint, opacity = colour(own["stop-color"], own["color"])
                    stops.add((paint, opacity * _share(own["stop-opacity"])))
            if stops:
                return stops.pop() if len(stops) == 1 else ("gradient", 1)
            if (linked := self._by_id.get(_link(server))) is None:
                break
            self._allowance.element()
            server = linked
        return None, 1

    def _text_of(self, element: Element, name: str, default: str = "0") -> str:
        return self._allowance.letters(element.get(name) or default)


def _tag(element: Element) -> str:
    """Empty for what is not SVG's, and so is not painted."""
    return tag.removeprefix(SVG) if (tag := str(element.tag)).startswith(SVG) else ""


def _name(element: Element) -> str:
    return element.get(f"{INKSCAPE}label") or element.get("id", "")


def _is_layer(element: Element) -> bool:
    return element.get(f"{INKSCAPE}groupmode") == "layer"


def _is_marked(style: Style) -> bool:
    return any(value != "none" for name, value in style.items() if name.startswith("marker"))


def _link(element: Element) -> str:
    return (element.get("href") or element.get(f"{_XLINK}href") or "#").strip()


def _share(text: str) -> float:
    return min(max(measures.length(text, 1, 0), 0), 1)


def _box_data(x: float, y: float, width: float, height: float, rx: float, ry: float) -> str:
    if min(width, height) <= 0:
        return ""
    rx, ry, right, bottom = min(rx, width / 2), min(ry, height / 2), x + width, y + height
    if min(rx, ry) <= 0:
        return f"M {x} {y} H {right} V {bottom} H {x} z"
    arc = f"A {rx} {ry} 0 0 1"
    return (
        f"M {x + rx} {y} H {right - rx} {arc} {right} {y + ry} V {bottom - ry} {arc} {right - rx} {bottom} "
        f"H {x + rx} {arc} {x} {bottom - ry} V {y + ry} {arc} {x + rx} {y} z"
    )
