"""The committed state of a SQLite database that is in use, worked out in memory from the files beside it.

The layouts are those of SQLite's "Database File Format", sections 3 and 4.
"""

import struct
from collections.abc import Iterator

from deskproof.checkers.formats import Unreadable
from deskproof.core.folder import MIB

DATABASE_LIMIT = 512 * MIB
_JOURNAL_MAGIC = bytes.fromhex("d9d505f920a163d7")
_JOURNAL_HEADER = struct.Struct(">8s5I")
_LOG_HEADER = struct.Struct(">4I8s2I")
_FRAME_HEADER = struct.Struct(">2I8s2I")
_LOG_BYTE_ORDER = {0x377F0682: "<", 0x377F0683: ">"}
_PAGE_SIZES = frozenset(1 << power for power in range(9, 17))
_SECTOR_SIZES = frozenset(1 << power for power in range(5, 17))
_WORD = 0xFFFFFFFF


def rolled_back(data: bytes, journal: bytes, name: str) -> bytes:
    """Undoes an unfinished transaction. A journal has its magic only once the database may have been written to."""
    if len(journal) < _JOURNAL_HEADER.size or not journal.startswith(_JOURNAL_MAGIC):
        return data
    _, _, _, count, sector, size = _JOURNAL_HEADER.unpack_from(journal)
    if size not in _PAGE_SIZES or sector not in _SECTOR_SIZES:
        return data
    return _with_pages(data, dict(_old_pages(journal, sector, size)), count, size, name)


def with_log(data: bytes, log: bytes, name: str) -> bytes:
    """Adds the transactions that a write-ahead log holds whole."""
    if len(log) < _LOG_HEADER.size:
        return data
    magic, _, size, _, salt, *stated = _LOG_HEADER.unpack_from(log)
    order = _LOG_BYTE_ORDER.get(magic)
    if order is None or size not in _PAGE_SIZES or (sums := _summed(log[:24], order, [0, 0])) != stated:
        return data
    committed: dict[int, bytes] = {}
    pending: dict[int, bytes] = {}
    count, frame = 0, _FRAME_HEADER.size + size
    for at in range(_LOG_HEADER.size, len(log) - frame + 1, frame):
        number, pages_after, frame_salt, *stated = _FRAME_HEADER.unpack_from(log, at)
        page = log[at + _FRAME_HEADER.size : at + frame]
        if frame_salt != salt or (sums := _summed(log[at : at + 8] + page, order, sums)) != stated:
            break
        pending[number] = page
        if pages_after:
            committed.update(pending)
            pending, count = {}, pages_after
    return _with_pages(data, committed, count, size, name) if count else data


def _old_pages(journal: bytes, sector: int, size: int) -> Iterator[tuple[int, bytes]]:
    at = 0
    while journal.startswith(_JOURNAL_MAGIC, at) and at + sector <= len(journal):
        _, records, nonce, *_ = _JOURNAL_HEADER.unpack_from(journal, at)
        at += sector
        for _ in range(records):  # All ones means "to the end of the file", which is where this stops anyway.
            end = at + 4 + size + 4
            page = journal[at + 4 : end - 4]
            if end > len(journal) or (nonce + sum(page[size - 200 : 0 : -200])) & _WORD != _word(journal, end - 4):
                return
            yield _word(journal, at), page
            at = end
        at += -at % sector


def _word(data: bytes, at: int) -> int:
    return int.from_bytes(data[at : at + 4])


def _summed(data: bytes, order: str, sums: list[int]) -> list[int]:
    first, second = sums
    for even, odd in struct.iter_unpack(f"{order}2I", data):
        first = (first + even + second) & _WORD
        second = (second + odd + first) & _WORD
    return [first, second]


def _with_pages(data: bytes, pages: dict[int, bytes], count: int, size: int, name: str) -> bytes:
    if count * size > DATABASE_LIMIT:
        raise Unreadable(f"it makes the database larger than the limit of {DATABASE_LIMIT // MIB} MiB", file=name)
    whole = bytearray(data[: count * size].ljust(count * size, b"\0"))
    for number, page in pages.items():
        if 1 <= number <= count:
            whole[(number - 1) * size : number * size] = page
    return bytes(whole)
