"""Reads a journal and verifies its hash chain."""

import re
from collections.abc import Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace

from deskproof.core.canonical import BOM, UTF16_BOMS, BadJson, canonical, is_far_from_limits, parse, refuse_float
from deskproof.core.errors import Damaged
from deskproof.core.folder import MIB
from deskproof.core.records import Entry

JOURNAL_LIMIT = 512 * MIB
LINE_LIMIT = 4 * MIB
RECOPY = "The file was edited or damaged after it was written; copy it from the guest again."

_LINE = re.compile(rb"\s*([^\n]*)")
"""Blank lines are passed over in one match, so that a file of nothing but line ends is still read quickly."""
_decode, _encode = msgspec.json.Decoder(Entry, float_hook=refuse_float).decode, msgspec.json.Encoder().encode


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


def _entry(line: bytes) -> tuple[Entry, object]:
    """With what its hash covers. A line that is just as the writer gives it has no unknown or repeated key."""
    try:
        if is_far_from_limits(line) and _encode(entry := _decode(line)) == line:
            return entry, replace(entry, hash=msgspec.UNSET)
    except (msgspec.DecodeError, ValueError):
        pass  # `parse` has the words for it.
    fields = parse(line)
    entry = msgspec.convert(fields, Entry)
    del fields["hash"]
    return entry, fields


def read_chain(data: bytes, anchor: str, name: str, known: Chain | None = None) -> Chain:
    """`known` was read from the same file when that was shorter. Its part is not read again."""
    entries: list[Entry] = list(known.entries) if known else []
    lines: list[int] = list(known.lines) if known else []
    previous, latest = (entries[-1].hash, entries[-1].t) if entries else (anchor, 0)
    number, counted = 1, 0
    for line in _LINE.finditer(data, max(known.whole_bytes if known else 0, len(BOM) if data.startswith(BOM) else 0)):
        start, end = line.span(1)
        if start == end:
            break
        number, counted = number + data.count(b"\n", counted, start), start
        if end - start > LINE_LIMIT:  # Nor is it a torn line, since no such write is begun.
            raise Damaged(f"the line is past the limit of {LINE_LIMIT // MIB} MiB", RECOPY, file=name, line=number)
        try:
            entry, unhashed = _entry(line[1])
        except BadJson as error:
            # Entry 0 in another encoding, or entries parted by CR alone, are not a write that was cut short.
            if end == len(data) and data.find(b"}\r{", start) < 0 and not data.startswith(UTF16_BOMS):
                return Chain(name, anchor, entries, lines, start, torn_line=number)
            raise Damaged(str(error), RECOPY, file=name, line=number) from None
        except msgspec.ValidationError as error:
            raise Damaged(f"not a journal entry ({error})", RECOPY, file=name, line=number) from None
        cause = None
        if entry.hash != link(previous, unhashed):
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
    return Chain(name, anchor, entries, lines, len(data))
