"""Reads the names of a zip."""

import os
import stat
import zipfile
from contextlib import suppress
from functools import partial
from io import BufferedIOBase
from typing import Any

from deskproof.core.folder import MIB
from deskproof.runs.archives.tree import File, Metered, Node, Tree

ZIP = b"PK"
_LONGEST_DIRECTORY = 32 * MIB
_ENCRYPTED, _UTF8 = 0x1, 0x800
_UNIX, _MACOS = 3, 19
_END, _END_BYTES, _SEE_ZIP64 = b"PK\5\6", 22, 0xFFFF


def index(file: BufferedIOBase, tree: Tree) -> None:
    metered: Any = Metered(file, tree, _LONGEST_DIRECTORY)
    with tree.reading():
        archive = zipfile.ZipFile(metered)  # There is nothing to close: the caller holds the file.
        metered.metering = False
        # zipfile ignores the count, so one wrong length in its directory makes the names after it vanish.
        if _declared_count(file) not in (len(archive.infolist()) & 0xFFFF, _SEE_ZIP64):
            raise tree.damaged("its index does not hold as many names as it says")
    for member in archive.infolist():
        name = _name(member)
        if member.flag_bits & _ENCRYPTED:
            raise tree.bad(f"{name!r} is encrypted")
        # zipfile would unpack the other methods without a limit.
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise tree.bad(f"{name!r} is compressed by another method than Deflate")
        tree.add(name, {} if name.endswith("/") else _node(archive, member, tree))
        with tree.reading():
            archive.open(member).close()  # It compares the two copies of the name, which no checksum covers.


def _declared_count(file: BufferedIOBase) -> int:
    """From the end record, which only a comment of at most 64 KiB follows. Some writers let the count wrap."""
    file.seek(max(file.seek(0, os.SEEK_END) - _END_BYTES - 0xFFFF, 0))
    tail = file.read()
    at = tail.rindex(_END, 0, len(tail) - _END_BYTES + len(_END))
    return int.from_bytes(tail[at + 10 : at + 12], "little")


def _name(member: zipfile.ZipInfo) -> str:
    name = member.filename
    if not member.flag_bits & _UTF8:
        with suppress(UnicodeError):  # macOS and some builds of `zip` write UTF-8 without saying so.
            name = name.encode("cp437").decode()
    # Windows PowerShell parts folders by backslashes.
    return name if member.create_system in (_UNIX, _MACOS) else name.replace("\\", "/")


def _node(archive: zipfile.ZipFile, member: zipfile.ZipInfo, tree: Tree) -> Node:
    kind = stat.S_IFMT(member.external_attr >> 16) if member.create_system in (_UNIX, _MACOS) else 0
    if kind in (0, stat.S_IFREG, stat.S_IFDIR):  # To unzip, only a slash makes a folder. No checksum covers the mode.
        return File(member.file_size, partial(_content, archive, member, tree))
    return "link" if kind == stat.S_IFLNK else "special"


def _content(archive: zipfile.ZipFile, member: zipfile.ZipInfo, tree: Tree) -> bytes:
    with tree.reading(), archive.open(member) as file:
        # Asked for all, zipfile unpacks whatever there is before it cuts that to the size that was declared.
        data = file.read(member.file_size + 1)
    if len(data) != member.file_size:
        raise tree.damaged(f"{member.filename!r} is shorter than it says")
    return data
