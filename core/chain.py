"""Reads a journal and verifies its hash chain."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import count

import msgspec

from deskproof.core.canonical import (
    BOM,
    UTF16_BOMS,
    BadJson,
    canonical,
    may_be_deep,
    may_hold_large_integer,
    parse,
    refuse_float,
    too_deep,
)
from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB
from deskproof.core.records import Entry

JOURNAL_LIMIT = 512 * MIB
LINE_LIMIT = 4 * MIB
RECOPY = "The file was edited or damaged after it was written; copy it from the guest again."

_BLOCK = 1 << 16
_canonical_lines = msgspec.json.Encoder(order="sorted").encode_lines
_decode_lines = msgspec.json.Decoder(Entry, float_hook=refuse_float).decode_lines
_encode_lines = msgspec.json.Encoder().encode_lines


class Chain(msgspec.Struct, frozen=True):
    name: str
    anchor: str
    """The hash that stands before entry 0."""
    entries: list[Entry]
    lines: Sequence[int]
    """The line of each entry, from 1."""
    whole_bytes: int
    """The length of the file without its torn line."""
    torn_line: int | None = None

    def damage(self, seq: int, cause: str) -> Damaged:
        return Damaged(cause, RECOPY, file=self.name, line=self.lines[seq])


def link(previous: str, unhashed: object) -> str:
    return sha256(previous.encode() + canonical(unhashed)).hexdigest()


def read_chain(data: bytes, anchor: str, name: str) -> Chain:
    if entries := _as_written(data, anchor):
        return Chain(name, anchor, entries, range(1, len(entries) + 1), len(data))
    return _line_by_line(data, anchor, name)


def _as_written(data: bytes, anchor: str) -> list[Entry] | None:
    """The entries of a sound journal that is byte for byte what the writer gives for them. None for any other.

    Writing them again shows at one stroke that there is no repeated key, unknown field, blank or torn line.
    """
    entries: list[Entry] = []
    previous, latest, start = anchor, 0, 0
    while start < len(data):
        end = data.find(b"\n", start + _BLOCK) + 1 or len(data)
        if end - start > LINE_LIMIT:
            return None
        block, start = data[start:end], end
        try:
            found = _decode_lines(block)
            if _encode_lines(found) != block or may_hold_large_integer(block):
                return None
            texts = _canonical_lines(found).split(b"\n")
        except (msgspec.DecodeError, ValueError, RecursionError):
            return None
        deep = may_be_deep(block)
        for seq, entry, whole in zip(count(len(entries)), found, texts, strict=False):
            own = entry.hash
            # Were this to cut the hash out of `args` instead, the text would have to hold its own digest.
            text = whole.replace(f'"hash":"{own}",'.encode(), b"", 1)
            if sha256(previous.encode() + text).hexdigest() != own or entry.seq != seq or entry.t < latest:
                return None
            if (entry.refused is not None and entry.patch) or (deep and too_deep(text)):
                return None
            previous, latest = own, entry.t
        entries += found
    return entries if entries and (entries[0].actor, entries[0].action) == ("app", "ready") else None


def _line_by_line(data: bytes, anchor: str, name: str) -> Chain:
    entries: list[Entry] = []
    lines: list[int] = []
    previous, latest = anchor, 0
    start = len(BOM) if data.startswith(BOM) else 0
    number, counted = 1, 0
    while (start := _skip_blanks(data, start)) < len(data):
        number, counted = number + data.count(b"\n", counted, start), start
        end = data.find(b"\n", start)
        stop = end if end >= 0 else len(data)
        if stop - start > LINE_LIMIT:  # Nor is it a torn line, since no such write is begun.
            raise Damaged(f"the line is past the limit of {LINE_LIMIT // MIB} MiB", RECOPY, file=name, line=number)
        try:
            fields = parse(data[start:stop])
        except BadJson as error:
            # Entry 0 in another encoding, or entries parted by CR alone, are not a write that was cut short.
            if end < 0 and data.find(b"}\r{", start) < 0 and not data.startswith(UTF16_BOMS):
                return Chain(name, anchor, entries, lines, start, torn_line=number)
            raise Damaged(str(error), RECOPY, file=name, line=number) from None
        try:
            entry = msgspec.convert(fields, Entry)
        except msgspec.ValidationError as error:
            raise Damaged(f"not a journal entry ({error})", RECOPY, file=name, line=number) from None
        del fields["hash"]
        cause = None
        if entry.hash != link(previous, fields):
            cause = f"the hash does not follow from {f'line {lines[-1]}' if lines else 'the starting file'}"
        elif entry.seq != len(entries):
            cause = f"seq is {entry.seq} where {len(entries)} is due"
        elif entry.t < latest:
            cause = f"the clock goes back from {latest} to {entry.t}"
        elif entry.refused is not None and entry.patch:
            cause = "a refused action has a patch"
        elif not entries and (entry.actor, entry.action) != ("app", "ready"):
            cause = "the first entry is not `ready`"
        if cause:
            raise Damaged(cause, RECOPY, file=name, line=number)
        entries.append(entry)
        lines.append(number)
        previous, latest = entry.hash, entry.t
        start = end + 1 if end >= 0 else len(data)
    return Chain(name, anchor, entries, lines, len(data))


def _skip_blanks(data: bytes, start: int) -> int:
    """In blocks, so that a file of nothing but line ends is still read quickly."""
    while data[start : start + 1].isspace():
        block = data[start : start + 4096]
        start += len(block) - len(block.lstrip())
    return start
