"""Lucide icons in the colours of the theme."""

from functools import cache
from io import BytesIO
from zipfile import ZipFile

from PySide6.QtGui import QIcon, QPixmap

from deskproof.apps.kit import theme


@cache
def _archive() -> ZipFile:
    """In memory, since forked workers would share a file's position."""
    with open(theme.package_file("lucide", "lucide.zip"), "rb") as file:
        return ZipFile(BytesIO(file.read()))


@cache
def _pixmap(name: str, colour: str, size: int, filled: bool) -> QPixmap:
    svg = _archive().read(f"{name}.svg").replace(b"currentColor", colour.encode())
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
