"""OpenDocument's styles, with what each inherits, and its lengths and colours."""

import re
from collections.abc import Iterable, Mapping

from deskproof.checkers.formats.impress.limits import damaged, number, require_nesting
from deskproof.checkers.formats.impress.values import ANIMATION, GLOW, SHADOW, SOFT_EDGES
from deskproof.checkers.formats.xml import Element

SPACES = {
    **{
        name: f"urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"
        for name in ("office", "style", "text", "table", "presentation", "dr3d")
    },
    "draw": "urn:oasis:names:tc:opendocument:xmlns:drawing:1.0",
    "svg": "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0",
    "fo": "urn:oasis:names:tc:opendocument:xmlns:xsl-fo-compatible:1.0",
}
OFFICE, STYLE, TEXT, TABLE, SHOW, DR3D, DRAW, SVG, FO = (f"{{{space}}}" for space in SPACES.values())
_LOEXT = "{urn:org:documentfoundation:names:experimental:office:xmlns:loext:1.0}"

Properties = Mapping[str, str]
_UNITS = {"cm": 1000, "mm": 100, "in": 2540, "pt": 2540 / 72, "pc": 2540 / 6, "px": 2540 / 96}
_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_FILLS = {"none": "", "gradient": "gradient", "hatch": "pattern", "bitmap": "picture"}
_OF_A_SHAPE = {
    **{f"{DRAW}{name}": name for name in ("fill", "fill-color", "opacity", "opacity-name", "stroke", "shadow")},
    **{f"{_LOEXT}{name}": name for name in ("glow-radius", "softedge-radius")},
    f"{TEXT}animation": "animation",
    **{f"{SVG}{name}": name for name in ("stroke-color", "stroke-width")},
    f"{SHOW}visibility": "visibility",
    f"{SHOW}background-objects-visible": "master",
}
_READ = {
    f"{STYLE}graphic-properties": _OF_A_SHAPE,
    f"{STYLE}drawing-page-properties": _OF_A_SHAPE,
    f"{STYLE}text-properties": {
        f"{FO}font-size": "size",
        f"{FO}color": "ink",
        f"{STYLE}text-blinking": "blinking",
        f"{FO}background-color": "highlight",
        f"{STYLE}use-window-font-color": "automatic",
        f"{_LOEXT}opacity": "ink-opacity",
    },
}
"""Only these are kept, so inheriting costs the same however much a style holds."""


def length(text: str) -> float:
    if (unit := text.strip()[-2:]) in _UNITS:
        return number(text.strip()[:-2]) * _UNITS[unit]
    if text.strip() != "0":
        raise damaged(f"{text[:40]!r} is not a length with a unit")
    return 0


def percent(text: str) -> float:
    return number(text.strip().removesuffix("%"))


def colour(text: str) -> str:
    if not _COLOUR.fullmatch(text):
        raise damaged(f"{text[:40]!r} is not a colour")
    return text.lower()


def fill_of(style: Properties, unset: str) -> str:
    kind = style.get("fill", unset)
    return _FILLS[kind] if kind in _FILLS else colour(style.get("fill-color", "#729fcf"))


def effects_of(style: Properties) -> set[str]:
    has = {
        ANIMATION: style.get("animation", "none") != "none" or style.get("blinking") == "true",
        GLOW: length(style.get("glow-radius", "0")),
        SHADOW: style.get("shadow") == "visible",
        SOFT_EDGES: length(style.get("softedge-radius", "0")),
    }
    return {name for name, is_on in has.items() if is_on}


def inheriting(parent: Properties, own: Properties) -> Properties:
    if not own:
        return parent
    merged = {**parent, **own}
    if "ink" in own:  # An automatic colour comes with an opacity of 0%, which a real one must not inherit.
        merged |= {"automatic": own.get("automatic", "false"), "ink-opacity": own.get("ink-opacity", "100%")}
    if own.get("size", "").endswith("%"):
        inherited = parent.get("size", "18pt")
        share = percent(own["size"]) / 100
        merged["size"] = (
            f"{percent(inherited) * share}%" if "%" in inherited else f"{length(inherited) * share / 100}mm"
        )
    return merged


class Styles:
    """Each of a file's parts has automatic styles of its own, whose names may be the same."""

    def __init__(self, holders: Iterable[Element]) -> None:
        self._elements = {
            (one.get(f"{STYLE}family", ""), one.get(f"{STYLE}name", "")): one
            for holder in holders
            for one in holder.iterchildren(f"{STYLE}style", f"{STYLE}default-style")
        }
        self._known: dict[tuple[str, str], tuple[Properties, int]] = {}

    def named(self, family: str, name: str | None) -> Properties:
        """With no name, the family's default. A style of text has none: it inherits from its shape."""
        return self._resolved(family, name or "", 0)[0] if name or family == "graphic" else {}

    def _resolved(self, family: str, name: str, depth: int) -> tuple[Properties, int]:
        """With the number of its ancestors."""
        require_nesting(depth, "styles that inherit")
        if (family, name) not in self._known:
            element = self._elements.get((family, name))
            parent = None if element is None else element.get(f"{STYLE}parent-style-name")
            inherited: Properties = {}
            above = 0
            if parent:
                inherited, above = self._resolved(family, parent, depth + 1)
            elif name and family == "graphic":
                inherited, above = self._resolved(family, "", depth)
            require_nesting(above, "styles that inherit")
            self._known[family, name] = inheriting(inherited, {} if element is None else _own(element)), above + 1
        return self._known[family, name]


def _own(style: Element) -> Properties:
    own = {
        short: value
        for part in style.iterchildren(*_READ)
        for name, short in _READ[part.tag].items()
        if (value := part.get(name)) is not None
    }
    if any(len(value) > 200 for value in own.values()):
        raise damaged("a style has a value of over 200 characters")
    return own
