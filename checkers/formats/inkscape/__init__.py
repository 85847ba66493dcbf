"""Reads drawings: Inkscape SVG and plain SVG."""

import os

from deskproof.checkers.formats import Unreadable, read_file, reading, xml
from deskproof.checkers.formats.inkscape.limits import MOST_BYTES, too_much
from deskproof.checkers.formats.inkscape.objects import SVG, drawing
from deskproof.checkers.formats.inkscape.values import Drawing, Shape
from deskproof.checkers.formats.inkscape.views import as_json, as_lines
from deskproof.checkers.words import shown
from deskproof.core.folder import MIB, StrPath
from deskproof.core.garbage import no_collection

__all__ = ["MOST_BYTES", "Drawing", "Shape", "as_json", "as_lines"]

_HEAD = 4096
_OTHERS = {
    b"\x1f\x8b": "compressed SVG",
    b"PK": "a zip archive",
    b"%PDF": "a PDF",
    b"%!PS": "PostScript",
    b"\x89PNG": "a PNG picture",
    b"\xff\xd8": "a JPEG picture",
}
_SAVE_AS = "Save it from Inkscape as Inkscape SVG or as plain SVG."


def may_be(path: str, head: bytes) -> bool:
    return path.lower().endswith((".svg", ".svgz")) or b"<svg" in head[:_HEAD]


def read(data: bytes, name: str) -> Drawing:
    """`name` is what messages call the file. Raises Unreadable."""
    with reading(name), no_collection():
        if len(data) > MOST_BYTES:
            raise too_much(f"{MOST_BYTES // MIB} MiB")
        if other := next((what for magic, what in _OTHERS.items() if data.startswith(magic)), None):
            raise Unreadable(f"it is {other}, which is not read", _SAVE_AS)
        if (tag := xml.root_tag(data, name)) != f"{SVG}svg":
            raise Unreadable(f"it is not SVG: its root is {shown(tag)}, and not `svg` in SVG's namespace", _SAVE_AS)
        try:
            return drawing(xml.parse(data, name))
        except RecursionError:
            raise too_much("nesting within a style") from None
        except (ValueError, ArithmeticError) as error:
            raise Unreadable(f"the drawing is damaged: a number is out of range ({error})", _SAVE_AS) from None


def read_path(path: StrPath) -> Drawing:
    """Raises Unreadable."""
    return read(read_file(path, MOST_BYTES), os.fspath(path))
