"""Lucide icons as the look draws them."""

import struct
import zlib
from functools import cache

from PySide6.QtGui import QIcon, QPixmap

from deskproof.apps.kit import theme
from deskproof.apps.kit.application import screen_scale

# A zip's local file header, up to the name: signature, 4 bytes, method, 8 bytes, packed size, 4 bytes, two lengths.
_HEADER = struct.Struct("<4s4xH8xI4xHH")
_HOLLOW = ("square", "star")
"""These mean something else when they are filled."""


@cache
def _archive() -> bytes:
    with open(theme.package_file("lucide", "lucide.zip"), "rb") as file:
        return file.read()


def _svg(name: str) -> bytes:
    # zipfile would first index all 1,700 icons, which costs each app a megabyte.
    data, wanted, at = _archive(), f"{name}.svg".encode(), 0
    while (at := data.find(wanted, max(at + 1, _HEADER.size))) >= 0:
        signature, method, size, name_length, extra_length = _HEADER.unpack_from(data, at - _HEADER.size)
        if signature == b"PK\x03\x04" and name_length == len(wanted):
            start = at + name_length + extra_length
            return zlib.decompress(data[start : start + size], -15) if method else data[start : start + size]
    raise KeyError(f"Lucide has no icon {name!r}")


@cache
def drawn(name: str, colour: str, size: int = 16, stroke: float = 2, fill: float = 0) -> QPixmap:
    """Whatever the look. `fill` is from 0 to 1."""
    ratio = screen_scale() / 100
    svg, side = _svg(name).replace(b"currentColor", colour.encode()), round(size * ratio)
    svg = svg.replace(b'width="24"', b'width="%d"' % side, 1).replace(b'height="24"', b'height="%d"' % side, 1)
    svg = svg.replace(b'stroke-width="2"', b'stroke-width="%g"' % stroke, 1)
    if fill:
        svg = svg.replace(b'fill="none"', f'fill="{colour}" fill-opacity="{fill}"'.encode(), 1)
    result = QPixmap()
    result.loadFromData(svg, "svg")  # With no format, Qt would try every plugin.
    result.setDevicePixelRatio(ratio)
    return result


@theme.kept
def pixmap(name: str, role: str = "muted", size: int = 16, *, filled: bool = False) -> QPixmap:
    look = theme.look()
    fill = 1 if filled else 0 if name in _HOLLOW else look.icon_wash
    return drawn(name, theme.colour(role).name(), size, look.icon_stroke, fill)


def icon(name: str, role: str = "muted", size: int = 16) -> QIcon:
    return QIcon(pixmap(name, role, size))
