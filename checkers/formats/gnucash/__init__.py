"""Reads GnuCash books: gzip XML, plain XML and SQLite, from version 2.6 on."""

import gc
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from gzip import BadGzipFile, GzipFile
from io import BytesIO

from deskproof.checkers.formats import SQLITE_MAGIC, Unreadable
from deskproof.checkers.formats.gnucash import from_sqlite, from_xml
from deskproof.checkers.formats.gnucash.book import Account, Book, Split, Transaction
from deskproof.checkers.formats.gnucash.stored import PastLimit, Stored, assemble
from deskproof.checkers.formats.gnucash.views import as_json, as_lines
from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB, Folder, StrPath

__all__ = ["Account", "Book", "Split", "Transaction", "as_json", "as_lines", "read", "read_path", "recognises"]

MOST_BYTES = 256 * MIB
"""Of the file, and of what it unpacks to."""
_GZIP = b"\x1f\x8b"
_HEAD = 4096
_BEFORE_XML = b"\xef\xbb\xbf\xff\xfe\0 \t\r\n"


def recognises(data: bytes) -> bool:
    """Whether it starts like a book, though it may be damaged further on."""
    if data.startswith(SQLITE_MAGIC):
        return b"root_template_guid" in data
    if data.startswith(_GZIP):
        try:
            data = zlib.decompressobj(wbits=31).decompress(data[: 16 * _HEAD], _HEAD)
        except zlib.error:
            return False
    return b"<gnc-v2" in data[:_HEAD]


def may_be(path: str, head: bytes) -> bool:
    """A book that is cut short may not be recognised, and only its reader can say what is wrong with it."""
    return recognises(head) or head.startswith((_GZIP, SQLITE_MAGIC.rstrip(b"\0")))


def read(data: bytes, name: str) -> Book:
    """`name` is what messages call the file. Raises Unreadable."""
    try:
        with _no_collection():
            return assemble(_records(data, name))
    except PastLimit as limit:
        raise Unreadable(f"the book is past the limit of {limit}", "Give a smaller book.", file=name) from None
    except (ValueError, OverflowError) as error:
        raise Unreadable(
            f"the book is damaged ({error})", "Restore it, or save it again in GnuCash.", file=name
        ) from None


def read_path(path: StrPath) -> Book:
    """Takes no lock, so the book may be open in GnuCash. Raises Unreadable."""
    real = os.path.realpath(path)
    folder, name = os.path.split(real)
    try:
        data = Folder(folder, os.path.join(os.path.dirname(path), "")).read(name, MOST_BYTES)
    except Damaged as damage:
        raise Unreadable.like(damage) from None
    if data.startswith(SQLITE_MAGIC) and os.path.isfile(log := f"{real}-wal") and os.path.getsize(log):
        raise Unreadable(
            f"its last changes are still in {name}-wal", "Close the program that has it.", file=os.fspath(path)
        )
    return read(data, os.fspath(path))


@contextmanager
def _no_collection() -> Iterator[None]:
    """Reading makes no cycles, and looking for them among a large book's records takes a quarter of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _records(data: bytes, name: str) -> Stored:
    if data.startswith(_GZIP):
        data = _unpacked(data, name)
    if len(data) > MOST_BYTES:
        raise PastLimit(f"{MOST_BYTES // MIB} MiB, unpacked")
    if data.startswith(SQLITE_MAGIC):
        return from_sqlite.records(data, name)
    if data and not data[:_HEAD].lstrip(_BEFORE_XML).startswith(b"<"):
        raise Unreadable(
            "not a GnuCash book: it is neither XML nor SQLite, and may be encrypted",
            "Give the file that GnuCash saved.",
            file=name,
        )
    return from_xml.records(data, name)


def _unpacked(data: bytes, name: str) -> bytes:
    try:
        with GzipFile(fileobj=BytesIO(data)) as file:
            return file.read(MOST_BYTES + 1)
    except (BadGzipFile, EOFError, zlib.error) as error:
        raise Unreadable(
            f"the gzip data is truncated or damaged ({error})", "Copy or save it again.", file=name
        ) from None
