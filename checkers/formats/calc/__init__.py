"""Reads the workbooks of LibreOffice Calc and Excel: .ods, .fods, .xlsx and .csv, told apart by their content."""

import os

from deskproof.checkers.formats import Unreadable, read_file, reading
from deskproof.checkers.formats.archive import COMPOUND, ZIP_RECORDS, Archive
from deskproof.checkers.formats.calc import delimited, odf, xlsx
from deskproof.checkers.formats.calc.display import as_json, as_lines
from deskproof.checkers.formats.calc.limits import MOST_BYTES, WORKBOOK, Allowance, damaged, encrypted, too_much
from deskproof.checkers.formats.calc.values import Cell, Contents, Sheet, Workbook
from deskproof.core.folder import MIB, StrPath
from deskproof.core.garbage import no_collection

__all__ = ["MOST_BYTES", "Cell", "Sheet", "Workbook", "as_json", "as_lines"]

_ODF = "urn:oasis:names:tc:opendocument:xmlns:office:1.0"
_HEAD = 1 << 16


def may_be(path: str, head: bytes) -> bool:
    """Also true of a damaged or encrypted workbook, so that `read` can say what is wrong with it."""
    packed = head.startswith((*ZIP_RECORDS, COMPOUND))
    return packed or is_flat(head) or (bool(head) and delimited.is_table(head, path))


def is_xlsx(data: bytes) -> bool:
    """Of a file that `read` accepts."""
    return data.startswith(ZIP_RECORDS) and not Archive(data, WORKBOOK).is_odf


def read(data: bytes, name: str) -> Workbook:
    """`name` is what messages call the file."""
    sheets: dict[str, Sheet] = {}
    with reading(name), no_collection():
        found, names = _contents(data, name, Allowance())
        for title, sheet in found:
            if sheets.setdefault(title, sheet) is not sheet:
                raise damaged(f"two sheets are named {title[:80]!r}")
        if not sheets:
            raise damaged("it has no sheet")
    return Workbook(sheets, names=names)


def read_path(path: StrPath) -> Workbook:
    """Reads an .ods, .fods, .xlsx or .csv file."""
    return read(read_file(path, MOST_BYTES), os.fspath(path))


def _contents(data: bytes, name: str, allowance: Allowance) -> Contents:
    if not data:
        raise Unreadable("the file is empty", "Save or copy it again.")
    if len(data) > MOST_BYTES:
        raise too_much(f"{MOST_BYTES // MIB} MiB")
    if data.startswith(ZIP_RECORDS):
        parts = Archive(data, WORKBOOK)
        return odf.packed_book(parts, name, allowance) if parts.is_odf else xlsx.book(parts, name, allowance)
    if data.startswith(COMPOUND):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise encrypted()
        raise Unreadable(
            "this is an old binary Office file, such as .xls, or an encrypted one", "Save it as .xlsx or .ods."
        )
    if is_flat(data):
        return odf.book(data, name, allowance)
    if delimited.is_table(data, name):
        return [(delimited.SHEET, delimited.sheet(data, allowance))], {}
    raise Unreadable("not a workbook: its content is not that of an .ods, .fods, .xlsx or .csv file", "Save it as one.")


def is_flat(data: bytes) -> bool:
    head = data[:_HEAD].replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")
    return head.startswith(b"<") and (_ODF.encode() in head or b"office:document" in head)
