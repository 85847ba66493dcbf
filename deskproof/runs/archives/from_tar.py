"""Reads the names of a tar, plain or gzipped."""

import tarfile
from functools import partial
from gzip import GzipFile
from io import BufferedIOBase
from typing import Any

from deskproof.core.folder import MIB
from deskproof.runs.archives.tree import File, Metered, Node, Tree

GZIP = b"\x1f\x8b"
_KEPT_BYTES = 64 * MIB
"""Going back in a gzip unpacks it from its start. So files are kept as they pass, until there is this much."""
_LONGEST_HEADER = 64 << 10
_MOST_SHARED_FIELDS = 16


def index(file: BufferedIOBase, tree: Tree, zipped: bool) -> None:
    stream = GzipFile(fileobj=file, mode="rb") if zipped else file
    metered: Any = Metered(stream, tree, _LONGEST_HEADER)
    room = _KEPT_BYTES if zipped else 0
    with tree.reading():
        # Names are UTF-8 whatever this machine's locale. There is nothing to close: the caller holds the file.
        archive = tarfile.TarFile(fileobj=metered, encoding="utf-8")
        while member := archive.next():
            if len(archive.pax_headers) > _MOST_SHARED_FIELDS:  # tarfile copies them to every member.
                raise tree.index_too_large()
            member.pax_headers = {}  # They have been applied, and tarfile keeps every member.
            node = _node(archive, member, tree)
            if member.isreg() and 0 <= member.size <= min(room, _KEPT_BYTES // 8):
                metered.metering, room = False, room - member.size
                node = File(member.size, partial(bytes, _content(archive, member, tree)))
                metered.metering = True
            tree.add(member.name, node)
        # tarfile takes a cut or a damaged header for the end, and the files after it would only seem to be missing.
        if metered.last != bytes(tarfile.BLOCKSIZE):
            raise tree.damaged("it has no end mark")
        _read_to_end(stream, tree, zipped)
    metered.metering = False


def _node(archive: tarfile.TarFile, member: tarfile.TarInfo, tree: Tree) -> Node:
    if member.isreg():
        return File(member.size, partial(_content, archive, member, tree))
    if member.islnk():  # How tar stores the second name of one file, as after `cp -l` or a search for duplicates.
        if (first := tree.find(member.linkname)) is None or isinstance(first, dict):
            raise tree.bad(f"{member.name!r} is a hard link to {member.linkname!r}, which is no file before it")
        return first
    return {} if member.isdir() else "link" if member.issym() else "special"


def _content(archive: tarfile.TarFile, member: tarfile.TarInfo, tree: Tree) -> bytes:
    with tree.reading():
        content = archive.extractfile(member)
        assert content
        return content.read()


def _read_to_end(stream: BufferedIOBase, tree: Tree, zipped: bool) -> None:
    """A gzip's checksum comes last. A plain tar may be a disk, of which the rest is not ours."""
    if not zipped:
        if stream.read(tarfile.BLOCKSIZE).strip(b"\0"):
            raise tree.damaged("a header is blank")
        return
    while block := stream.read(MIB):
        if block.strip(b"\0"):
            raise tree.damaged("there is more after its end mark")
        if stream.tell() > tree.most_bytes:
            raise tree.too_large()
