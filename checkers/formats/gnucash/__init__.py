"""Reads GnuCash books: gzip XML, plain XML and SQLite, from version 2.6 on."""

import os
import zlib
from gzip import BadGzipFile, GzipFile
from io import BytesIO

from deskproof.checkers.formats import SQLITE_MAGIC, Unreadable, read_file, reading
from deskproof.checkers.formats.gnucash import from_sqlite, from_xml
from deskproof.checkers.formats.gnucash.book import Account, Book, Split, Transaction
from deskproof.checkers.formats.gnucash.stored import Stored, assemble, not_a_book, past_limit
from deskproof.checkers.formats.gnucash.views import as_json, as_lines
from deskproof.core.folder import MIB, StrPath
from deskproof.core.garbage import no_collection

__all__ = ["Account", "Book", "Split", "Transaction", "as_json", "as_lines"]

MOST_BYTES = 256 * MIB
"""Of the file, and of what it unpacks to."""
_GZIP = b"\x1f\x8b"
_HEAD = 4096
_BEFORE_XML = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def may_be(path: str, head: bytes) -> bool:
    """True of any gzip or SQLite file, since only the reader can say what is wrong with a book that is cut short."""
    return b"<gnc-v2" in head[:_HEAD] or head.startswith((_GZIP, SQLITE_MAGIC.rstrip(b"\0")))


def read(data: bytes, name: str) -> Book:
    """`name` is what messages call the file. Raises Unreadable."""
    with reading(name), no_collection():  # Looking for cycles among the records would take a quarter of the time.
        try:
            return assemble(_records(data, name))
        except (ValueError, OverflowError) as error:
            raise Unreadable(f"the book is damaged ({error})", "Restore it, or save it again in GnuCash.") from None


def read_path(path: StrPath) -> Book:
    """Takes no lock, so the book may be open in GnuCash. Raises Unreadable."""
    data, log = read_file(path, MOST_BYTES), f"{os.path.realpath(path)}-wal"
    if data.startswith(SQLITE_MAGIC) and os.path.isfile(log) and os.path.getsize(log):
        cause = f"its last changes are still in {os.path.basename(log)}"
        raise Unreadable(cause, "Close the program that has it.", file=os.fspath(path))
    return read(data, os.fspath(path))


def _records(data: bytes, name: str) -> Stored:
    if data.startswith(_GZIP):
        data = _unpacked(data)
    if len(data) > MOST_BYTES:
        raise past_limit(f"{MOST_BYTES // MIB} MiB, unpacked")
    if data.startswith(SQLITE_MAGIC):
        return from_sqlite.records(data, name)
    if data and not data[:_HEAD].lstrip(_BEFORE_XML).startswith(b"<"):
        raise not_a_book("it is neither XML nor SQLite, and may be encrypted", "GnuCash")
    return from_xml.records(data, name)


def _unpacked(data: bytes) -> bytes:
    try:
        with GzipFile(fileobj=BytesIO(data)) as file:
            return file.read(MOST_BYTES + 1)
    except (BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable(f"the gzip data is truncated or damaged ({error})", "Copy or save it again.") from None
