"""The ZIP archive that an .ods or an .xlsx is."""

import struct
import zipfile
import zlib
from io import BytesIO

from deskproof.checkers.formats import Unreadable
from deskproof.checkers.formats.calc.limits import MOST_BYTES, MOST_PARTS, damaged, too_much
from deskproof.core.folder import MIB

_BROKEN = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, ValueError, OverflowError, NotImplementedError)
_ENTRY = b"PK\1\2"


def encrypted() -> Unreadable:
    return Unreadable("the workbook is encrypted with a password", "Save a copy without one.")


class Archive:
    """Names are matched in any letter case and with either slash, as Excel matches them."""

    def __init__(self, data: bytes) -> None:
        if data.count(_ENTRY) > MOST_PARTS:
            raise too_much(f"{MOST_PARTS:,} parts")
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
            raise damaged(f"its part {name[:80]!r} is missing")
        if part.flag_bits & 1:
            raise encrypted()
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(f"its part {name[:80]!r} is packed in a way that no spreadsheet uses")
        self._left -= part.file_size
        if self._left < 0:
            raise too_much(f"{MOST_BYTES // MIB} MiB unpacked")
        try:
            with self._zip.open(part) as file:
                # Asked for everything, zipfile inflates up to a gigabyte before it looks at the stated size.
                return file.read(part.file_size + 1)
        except _BROKEN:
            raise damaged(f"its part {name[:80]!r} is truncated or fails its checksum") from None


def _key(name: str) -> str:
    return name.replace("\\", "/").lstrip("/").lower()
