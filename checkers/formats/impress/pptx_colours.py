"""Colours and fills of Office Open XML, which may come from a theme and be made lighter or darker."""

import re
from colorsys import hls_to_rgb, rgb_to_hls
from typing import NamedTuple

from deskproof.checkers.formats.impress.limits import damaged, number
from deskproof.checkers.formats.xml import Element

_FILLS = {"noFill": "", "gradFill": "gradient", "pattFill": "pattern", "blipFill": "picture"}
FILL_TAGS = tuple(f"{{*}}{name}" for name in (*_FILLS, "solidFill", "grpFill"))
_USUAL_ROLES = {"bg1": "lt1", "tx1": "dk1", "bg2": "lt2", "tx2": "dk2"}
_HEX = re.compile(r"[0-9a-fA-F]{6}")
_GAMMA = 2.3

Rgb = tuple[float, ...]


class Paint(NamedTuple):
    fill: str
    opacity: int = 100


def tag(element: Element) -> str:
    """Without its namespace, which differs between the strict and the usual form."""
    return element.tag.rpartition("}")[2]


class Theme:
    def __init__(self, theme: Element | None) -> None:
        def listed(path: str) -> list[Element]:
            return [] if theme is None else theme.findall(f"{{*}}themeElements/{path}/*")

        self._colours = {
            tag(one): _plain(one[0]) for one in listed("{*}clrScheme") if len(one) and tag(one) != "extLst"
        }
        fills, grounds = listed("{*}fmtScheme/{*}fillStyleLst"), listed("{*}fmtScheme/{*}bgFillStyleLst")
        self._fills = dict(enumerate(fills, 1)) | dict(enumerate(grounds, 1001))
        self._lines = dict(enumerate(listed("{*}fmtScheme/{*}lnStyleLst"), 1))
        self.roles: Element | None = None
        """The map from a colour's role to its name in the theme, for the slide that is being read."""

    def paint(self, fill: Element) -> Paint:
        """Of an element with one of the `FILL_TAGS`, or of any that holds a colour."""
        if tag(fill) in _FILLS:
            return Paint(_FILLS[tag(fill)])
        if not len(fill):
            return Paint("")
        rgb, opacity = self._named(fill[0]), 1.0
        for change in fill[0]:
            if tag(change) == "alpha":
                opacity = _share(change.get("val", "100%"))
            elif tag(change) in ("lumMod", "lumOff", "satMod", "tint", "shade"):
                rgb = _changed(rgb, tag(change), _share(change.get("val", "100%")))
        return Paint("#" + bytes(round(255 * one) for one in rgb).hex(), round(100 * opacity))

    def referred(self, reference: Element) -> Paint:
        """Of a `fillRef` or a `bgRef`: the theme says how to fill, and the reference with what colour."""
        if not (index := int(number(reference.get("idx", "0")))) % 1000:
            return Paint("")
        how = self._fills.get(index)
        return Paint(_FILLS[tag(how)]) if how is not None and tag(how) in _FILLS else self.paint(reference)

    def line_width(self, reference: Element) -> str:
        line = self._lines.get(int(number(reference.get("idx", "0"))))
        return "0" if line is None else line.get("w", "0")

    def _named(self, colour: Element) -> Rgb:
        if tag(colour) != "schemeClr":
            return _plain(colour)
        role = colour.get("val", "")
        name = _USUAL_ROLES.get(role, role)
        if self.roles is not None and role.isascii() and role.isalnum() and role[0].isalpha():
            name = self.roles.get(role, name)
        if name not in self._colours:
            raise damaged(f"its theme has no colour {role[:40]!r}")
        return self._colours[name]


def _plain(colour: Element) -> Rgb:
    if tag(colour) == "scrgbClr":
        return tuple(_within(_share(colour.get(part, "0"))) ** (1 / _GAMMA) for part in "rgb")
    if tag(colour) == "hslClr":
        hue = number(colour.get("hue", "0")) / 21_600_000 % 1
        return hls_to_rgb(hue, *(_within(_share(colour.get(part, "0"))) for part in ("lum", "sat")))
    value = colour.get("val", "")
    if tag(colour) == "sysClr":
        value = colour.get("lastClr", "ffffff" if value == "window" else "000000")
    elif tag(colour) == "prstClr":
        from PIL.ImageColor import colormap, getrgb

        name = re.sub(
            "^(dk|lt|med)(?=[A-Z])", lambda short: {"dk": "dark", "lt": "light"}.get(short[0], "medium"), value
        )
        value = bytes(getrgb(name)).hex() if name.lower() in colormap else value
    if not _HEX.fullmatch(value):
        raise damaged(f"{value[:40]!r} is not a colour")
    return tuple(part / 255 for part in bytes.fromhex(value))


def _share(text: str) -> float:
    return number(text[:-1]) / 100 if text.endswith("%") else number(text) / 100_000


def _within(share: float) -> float:
    return min(max(share, 0), 1)


def _changed(rgb: Rgb, how: str, by: float) -> Rgb:
    if how in ("tint", "shade"):
        light = (one**_GAMMA for one in rgb)
        return tuple(_within(one * by if how == "shade" else 1 - (1 - one) * by) ** (1 / _GAMMA) for one in light)
    hue, lightness, saturation = rgb_to_hls(*rgb)
    lightness = {"lumMod": lightness * by, "lumOff": lightness + by}.get(how, lightness)
    return tuple(
        map(_within, hls_to_rgb(hue, _within(lightness), _within(saturation * (by if how == "satMod" else 1))))
    )
