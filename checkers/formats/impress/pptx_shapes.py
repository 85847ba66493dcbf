"""The shapes of one part of a .pptx file."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from deskproof.checkers.formats.impress.geometry import Corners, Move, turning
from deskproof.checkers.formats.impress.kinds import kind_named
from deskproof.checkers.formats.impress.limits import Allowance, number, require_nesting
from deskproof.checkers.formats.impress.pptx_colours import FILL_TAGS, Paint, Theme, tag
from deskproof.checkers.formats.impress.values import (
    ANIMATION,
    CLEAR,
    GLOW,
    PICTURE,
    RECTANGLE,
    SHADOW,
    SOFT_EDGES,
    TEXT_BOX,
    Shape,
    vanishes,
)
from deskproof.checkers.formats.xml import Element

EMU = 360
"""In a hundredth of a millimetre."""
PLACEHOLDER = "*/{*}nvPr/{*}ph"
TRUE = ("1", "true")
_SHAPES = ("sp", "pic", "cxnSp", "graphicFrame", "contentPart")
_EFFECTS = {"glow": GLOW, "softEdge": SOFT_EDGES, **dict.fromkeys(("innerShdw", "outerShdw", "prstShdw"), SHADOW)}

Inherited = Callable[[Element | None], tuple[list[Element], list[Element]]]
"""From a shape's `ph`, if it has one, to the shapes and the styles of lists that it inherits from, nearest first."""


class _Within(NamedTuple):
    """What the groups round a shape do to it."""

    groups: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    """From the innermost."""
    hidden: bool = False
    paint: Paint = Paint("")
    effects: frozenset[str] = frozenset()


def first(elements: Iterable[Element], path: str) -> Element | None:
    return next((found for one in elements if (found := one.find(path)) is not None), None)


def text_of(shape: Element) -> str:
    lines = [
        "".join("\n" if tag(run) == "br" else run.findtext("{*}t") or "" for run in paragraph)
        for paragraph in _paragraphs(shape)
    ]
    return "\n".join(lines) if any(lines) else ""


class ShapeTree:
    def __init__(self, theme: Theme, inherited: Inherited, allowance: Allowance, *, placeholders: bool) -> None:
        self._theme, self._inherited, self._allowance, self._placeholders = theme, inherited, allowance, placeholders
        self._numbers = count(1)
        self._animated = set[str | None]()

    def shapes(self, part: Element) -> tuple[Shape, ...]:
        self._animated = {one.get("spid") for one in part.iterfind(".//{*}timing//{*}spTgt")}
        return tuple(self._among(part.iterfind("{*}cSld/{*}spTree/*"), _Within()))

    def _among(self, elements: Iterable[Element], within: _Within) -> Iterator[Shape]:
        require_nesting(len(within.groups), "groups")
        for one in elements:
            if tag(one) == "AlternateContent":
                yield from self._among(one[-1] if len(one) else (), within)
            elif tag(one) == "grpSp":
                yield from self._among(one, self._entering(one, within))
            elif tag(one) in _SHAPES:
                self._allowance.letters(len(text := text_of(one)))
                if one.find(PLACEHOLDER) is None or (self._placeholders and (text or tag(one) != "sp")):
                    self._allowance.shapes()
                    yield self._shape(one, text, within)

    def _entering(self, group: Element, within: _Within) -> _Within:
        moves = within.moves
        if (frame := group.find("{*}grpSpPr/{*}xfrm")) is not None:
            moves = (_of_children(frame), *moves)
        paint = self._paint(group.findall("{*}grpSpPr"), within.paint) or Paint("")
        hidden, effects = within.hidden or _is_hidden(group), self._effects(group, group.findall("{*}grpSpPr"), within)
        return _Within((*within.groups, next(self._numbers)), moves, hidden, paint, effects)

    def _effects(self, element: Element, looks: Sequence[Element], within: _Within) -> frozenset[str]:
        listed = first(looks, "{*}effectLst")
        own = {_EFFECTS[tag(one)] for one in (() if listed is None else listed) if tag(one) in _EFFECTS}
        is_animated = any(one.get("id") in self._animated for one in element.iterfind("*/{*}cNvPr"))
        return within.effects.union(own, [ANIMATION] * is_animated)

    def _shape(self, element: Element, text: str, within: _Within) -> Shape:
        ancestors, lists = self._inherited(element.find(PLACEHOLDER))
        line = [element, *ancestors]
        looks = [found for one in line if (found := one.find("{*}spPr")) is not None]
        corners = Corners.of(0, 0, 0, 0)
        if (frame := first([element, *looks], "{*}xfrm")) is not None:
            corners = Corners.of(*_pair(frame, "off", "x", "y"), *_pair(frame, "ext", "cx", "cy"))
            corners = corners.moved(_turning(frame, corners.centre))
        for move in within.moves:
            corners = corners.moved(move)
        kind, reference = _kind(element, looks), first(line, "{*}style/{*}fillRef")
        paint = self._paint(looks, within.paint) or (
            Paint("") if reference is None else self._theme.referred(reference)
        )
        if kind in ("line", "connector"):  # Flipping is how a line is made to rise.
            corners, paint = _box_round(corners), Paint("")
        outline, width = self._outline(looks, first(line, "{*}style/{*}lnRef"))
        sizes, inks = self._letters(line, lists)
        return replace(
            corners.shape(kind),
            fill=paint.fill,
            opacity=paint.opacity,
            outline=outline,
            outline_width=width,
            text=text,
            sizes=tuple(sorted(sizes)),
            inks=tuple(sorted(inks)),
            hidden=within.hidden or _is_hidden(element),
            name=next((one.get("name", "") for one in element.iterfind("*/{*}cNvPr")), ""),
            groups=within.groups,
            effects=tuple(sorted(self._effects(element, looks, within))),
        )

    def _paint(self, holders: Iterable[Element], of_group: Paint | None = None) -> Paint | None:
        for holder in holders:
            for fill in holder.iterchildren(*FILL_TAGS):
                return of_group if tag(fill) == "grpFill" else self._theme.paint(fill)
        return None

    def _outline(self, looks: Sequence[Element], reference: Element | None) -> tuple[str, int]:
        lines = [line for one in looks for line in one.iterfind("{*}ln")]
        paint, widths = self._paint(lines), [width for one in lines if (width := one.get("w"))]
        if reference is not None and reference.get("idx") != "0":
            paint, widths = paint or self._theme.paint(reference), [*widths, self._theme.line_width(reference)]
        return (paint.fill, round(number([*widths, "0"][0]) / EMU)) if paint and paint.fill else ("", 0)

    def _letters(self, line: Sequence[Element], lists: Sequence[Element]) -> tuple[set[int], set[str]]:
        sizes, inks = set[int](), set[str]()
        own = [found for one in line if (found := one.find("{*}txBody/{*}lstStyle")) is not None]
        font = first(line, "{*}style/{*}fontRef")
        for paragraph in _paragraphs(line[0]):
            level = next((int(number(one.get("lvl", "0"))) for one in paragraph.iterfind("{*}pPr")), 0)
            path = f"{{*}}lvl{min(max(level, 0), 8) + 1}pPr/{{*}}defRPr"
            near, far = ([found for one in styles if (found := one.find(path)) is not None] for styles in (own, lists))
            for run in paragraph:
                if (run.findtext("{*}t") or "").strip():
                    given = [*run.findall("{*}rPr"), *near]
                    sizes.add(round(number(next(filter(None, (one.get("sz") for one in given + far)), "1800"))))
                    of_style = self._theme.paint(font) if font is not None and len(font) else None
                    ink = self._paint(given) or of_style or self._paint(far)
                    highlight = first(given, "{*}highlight")
                    if ink and highlight is not None and vanishes(ink.fill, self._theme.paint(highlight).fill):
                        ink = Paint("")
                    inks.add("" if ink is None else ink.fill if ink.fill and ink.opacity >= 50 else CLEAR)
        return sizes, inks


def _paragraphs(shape: Element) -> list[Element]:
    return shape.findall(".//{*}txBody/{*}p" if tag(shape) == "graphicFrame" else "{*}txBody/{*}p")


def _is_hidden(element: Element) -> bool:
    return any(one.get("hidden") in TRUE for one in element.iterfind("*/{*}cNvPr"))


def _kind(element: Element, looks: Sequence[Element]) -> str:
    if tag(element) == "graphicFrame":
        return "object" if element.find("{*}graphic/*/{*}tbl") is None else "table"
    if tag(element) in ("pic", "contentPart"):
        return PICTURE if tag(element) == "pic" else "object"
    for one in looks:
        if one.find("{*}custGeom") is not None:
            return "freeform"
        if (preset := one.find("{*}prstGeom")) is not None and (name := preset.get("prst", "rect")) != "rect":
            return "connector" if name[:-1].endswith("Connector") else kind_named(name)
    is_box = any(one.get("txBox") in TRUE for one in element.iterfind("*/{*}cNvSpPr"))
    return TEXT_BOX if is_box or element.find(PLACEHOLDER) is not None else RECTANGLE


def _pair(frame: Element, name: str, across: str, down: str) -> tuple[float, float]:
    if (found := frame.find(f"{{*}}{name}")) is None:
        return 0, 0
    return number(found.get(across, "0")) / EMU, number(found.get(down, "0")) / EMU


def _turning(frame: Element, centre: complex) -> Move:
    across, down = frame.get("flipH") in TRUE, frame.get("flipV") in TRUE
    return turning(centre, number(frame.get("rot", "0")) / 60_000, flip_across=across, flip_down=down)


def _of_children(frame: Element) -> Move:
    """A group has coordinates of its own, which are stretched to fill its box."""
    outer, inner = complex(*_pair(frame, "off", "x", "y")), complex(*_pair(frame, "chOff", "x", "y"))
    size, own = _pair(frame, "ext", "cx", "cy"), _pair(frame, "chExt", "cx", "cy")
    across, down = (outside / inside if inside else 1 for outside, inside in zip(size, own, strict=True))
    turn = _turning(frame, outer + complex(*size) / 2)
    return lambda point: turn(outer + complex((point - inner).real * across, (point - inner).imag * down))


def _box_round(corners: Corners) -> Corners:
    start, end = corners.origin, 2 * corners.centre - corners.origin
    return Corners.of(
        min(start.real, end.real), min(start.imag, end.imag), abs((end - start).real), abs((end - start).imag)
    )
