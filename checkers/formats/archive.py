"""The ZIP archive that a file of OpenDocument or Office Open XML is."""

import struct
import zipfile
import zlib
from io import BytesIO

from deskproof.checkers.formats import FileKind, Unreadable
from deskproof.core.folder import MIB

MOST_BYTES = 256 * MIB
"""Of all that is unpacked."""
MOST_PARTS = 10_000
ZIP_RECORDS = (b"PK\3\4", b"PK\5\6")
"""What an archive starts with."""
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
"""What Office's old files start with, and its encrypted ones."""
_BROKEN = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, NotImplementedError)
_ENTRY = b"PK\1\2"


class Archive:
    """Names are matched in any letter case and with either slash, as Office matches them."""

    def __init__(self, data: bytes, kind: FileKind) -> None:
        self._kind = kind
        if data.count(_ENTRY) > MOST_PARTS:
            raise self._kind.too_much(f"{MOST_PARTS:,} parts")
        try:
            self._zip = zipfile.ZipFile(BytesIO(data))
        except _BROKEN:
            raise Unreadable(
                "the ZIP archive is truncated or damaged", "Copy it again, once it is fully saved."
            ) from None
        self._parts = {_key(part.filename): part for part in self._zip.infolist()}
        self._left = MOST_BYTES

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._parts

    @property
    def is_odf(self) -> bool:
        return "content.xml" in self or "mimetype" in self or "encrypted-package" in self

    def read(self, name: str) -> bytes:
        if (part := self._parts.get(_key(name))) is None:
            raise self._kind.damaged(f"its part {name[:80]!r} is missing")
        if part.flag_bits & 1:
            raise self._kind.encrypted()
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._kind.damaged(f"its part {name[:80]!r} is packed in a way that no office program uses")
        self._left -= part.file_size
        if self._left < 0:
            raise self._kind.too_much(f"{MOST_BYTES // MIB} MiB unpacked")
        try:
            with self._zip.open(part) as file:
                # Asked for everything, zipfile inflates up to a gigabyte before it looks at the stated size.
                return file.read(part.file_size + 1)
        except _BROKEN:
            raise self._kind.damaged(f"its part {name[:80]!r} is truncated or fails its checksum") from None


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
