"""Reads the presentations of LibreOffice Impress and PowerPoint: .odp, .fodp and .pptx, told apart by their content."""

import os

from deskproof.checkers.formats import Unreadable, read_file, reading, xml
from deskproof.checkers.formats.archive import COMPOUND, ZIP_RECORDS, Archive
from deskproof.checkers.formats.impress import odf, pptx
from deskproof.checkers.formats.impress.display import as_json, as_lines
from deskproof.checkers.formats.impress.limits import MOST_BYTES, PRESENTATION, too_much
from deskproof.checkers.formats.impress.values import Deck, Shape, Slide
from deskproof.core.folder import MIB, StrPath
from deskproof.core.garbage import no_collection

__all__ = ["MOST_BYTES", "Deck", "Shape", "Slide", "as_json", "as_lines"]

_HEAD = 1 << 16


def may_be(path: str, head: bytes) -> bool:
    """Also true of a damaged or encrypted presentation, so that `read` can say what is wrong with it."""
    return head.startswith((*ZIP_RECORDS, COMPOUND)) or _is_flat(head)


def read(data: bytes, name: str) -> Deck:
    """`name` is what messages call the file."""
    with reading(name), no_collection():
        if not data:
            raise Unreadable("the file is empty", "Save or copy it again.")
        if len(data) > MOST_BYTES:
            raise too_much(f"{MOST_BYTES // MIB} MiB")
        if data.startswith(ZIP_RECORDS):
            parts = Archive(data, PRESENTATION)
            return odf.packed_deck(parts, name) if parts.is_odf else pptx.deck(parts, name)
        if data.startswith(COMPOUND):
            if "EncryptedPackage".encode("utf-16-le") in data:
                raise PRESENTATION.encrypted()
            raise Unreadable("this is an old binary Office file, such as .ppt", "Save it as .pptx or .odp.")
        if _is_flat(data):
            return odf.deck(root := xml.parse(data, name), root)
        raise Unreadable(
            "not a presentation: its content is not that of an .odp, .fodp or .pptx file", "Save it as one."
        )


def read_path(path: StrPath) -> Deck:
    """Reads an .odp, .fodp or .pptx file."""
    return read(read_file(path, MOST_BYTES), os.fspath(path))


def _is_flat(data: bytes) -> bool:
    head = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return head.startswith(b"<") and b"opendocument:xmlns:office:1.0" in head and b"<svg" not in head[:1024]
