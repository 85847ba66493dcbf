"""Lucide icons in the colours of the theme."""

import struct
import zlib
from functools import cache

from PySide6.QtGui import QIcon, QPixmap

from deskproof.apps.kit import theme

# A zip's local file header, up to the name: signature, 4 bytes, method, 8 bytes, packed size, 4 bytes, two lengths.
_HEADER = struct.Struct("<4s4xH8xI4xHH")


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
def _pixmap(name: str, colour: str, size: int, filled: bool) -> QPixmap:
    svg = _svg(name).replace(b"currentColor", colour.encode())
    svg = svg.replace(b'width="24"', b'width="%d"' % size, 1).replace(b'height="24"', b'height="%d"' % size, 1)
    if filled:
        svg = svg.replace(b'fill="none"', f'fill="{colour}"'.encode(), 1)
    result = QPixmap()
    result.loadFromData(svg, "svg")  # With no format, Qt would try every plugin.
    return result


def pixmap(name: str, role: str = "muted", size: int = 16, *, filled: bool = False) -> QPixmap:
    return _pixmap(name, theme.colour(role).name(), size, filled)


def icon(name: str, role: str = "muted", size: int = 16) -> QIcon:
    return QIcon(pixmap(name, role, size))
