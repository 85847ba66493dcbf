"""Writes a journal, with one unbuffered write an entry."""

import os
from contextlib import suppress
from typing import Any

from msgspec import json

from deskproof.core.chain import JOURNAL_LIMIT, LINE_LIMIT, Chain, link
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import MIB, Folder
from deskproof.core.records import Actor, Entry, Operation


class Unwritable(DeskproofError):
    """A file cannot take what is written to it."""


class Writer:
    """Continues `chain`, which must have been read from this file under the lock of its owner."""

    def __init__(self, folder: Folder, name: str, chain: Chain) -> None:
        self._path, self._label = folder.path(name), folder.label(name)
        self._seq = chain.entries[-1].seq + 1 if chain.entries else 0
        self._hash, self._t = (chain.entries[-1].hash, chain.entries[-1].t) if chain.entries else (chain.anchor, 0)
        self._size = chain.whole_bytes
        try:
            self._file = folder.open(name, os.O_RDWR | os.O_CREAT | os.O_APPEND)
        except OSError as error:
            raise self._unwritable(error.strerror) from None
        if chain.torn_line is not None:
            os.ftruncate(self._file, self._size)
        os.lseek(self._file, max(self._size - 1, 0), os.SEEK_SET)
        self._lead = b"" if os.read(self._file, 1) in (b"", b"\n") else b"\n"

    def append(
        self,
        t: int,
        actor: Actor,
        action: str,
        args: dict[str, Any],
        refused: str | None = None,
        patch: tuple[Operation, ...] = (),
    ) -> Entry:
        t = max(t, self._t)
        fields = {"seq": self._seq, "t": t, "actor": actor, "action": action, "args": args}
        own_hash = link(self._hash, fields | {"refused": refused, "patch": patch})
        entry = Entry(self._seq, t, actor, action, args, refused, patch, own_hash)
        self._write(self._lead + json.encode(entry) + b"\n")
        self._seq, self._hash, self._t, self._lead = self._seq + 1, own_hash, t, b""
        return entry

    @property
    def latest(self) -> int:
        """No entry gets an earlier time."""
        return self._t

    @property
    def size(self) -> int:
        return self._size

    @property
    def room(self) -> int:
        """Bytes that the journal may still grow by."""
        return JOURNAL_LIMIT - self._size

    def close(self) -> None:
        os.close(self._file)

    def _write(self, line: bytes) -> None:
        if len(line) > LINE_LIMIT or self._size + len(line) > JOURNAL_LIMIT:
            raise self._unwritable(f"a line may hold {LINE_LIMIT // MIB} MiB and the file {JOURNAL_LIMIT // MIB} MiB")
        try:
            # A write to a deleted or replaced file succeeds, and nobody would ever read it.
            held = os.fstat(self._file)
            if held.st_size != self._size or not os.path.samestat(held, os.stat(self._path)):
                raise self._unwritable("another program has changed it")
            written = 0
            while written < len(line):
                written += os.write(self._file, line[written:])
        except OSError as error:
            with suppress(OSError):
                os.ftruncate(self._file, self._size)
            raise self._unwritable(error.strerror) from None
        self._size += len(line)

    def _unwritable(self, cause: str | None) -> Unwritable:
        return Unwritable(f"{self._label} cannot be written: {cause}.")
