"""Reads a journal and verifies its hash chain."""

from hashlib import sha256

import msgspec

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.canonical import BOM, UTF16_BOMS, BadJson, canonical, parse
from deskproof.apps.journal.folder import MIB
from deskproof.apps.journal.records import Entry

JOURNAL_LIMIT = 512 * MIB
LINE_LIMIT = 4 * MIB
RECOPY = "The file was edited or damaged after it was written; copy it from the guest again."


class Chain(msgspec.Struct, frozen=True):
    name: str
    anchor: str
    """The hash that stands before entry 0."""
    entries: list[Entry]
    lines: list[int]
    """The line of each entry, from 1."""
    whole_bytes: int
    """The length of the file without its torn line."""
    torn_line: int | None = None

    def damage(self, seq: int, cause: str) -> Damaged:
        return Damaged(f"{self.name}, line {self.lines[seq]}: {cause}. {RECOPY}")


def link(previous: str, unhashed: object) -> str:
    return sha256(previous.encode() + canonical(unhashed)).hexdigest()


def read_chain(data: bytes, anchor: str, name: str) -> Chain:
    entries: list[Entry] = []
    lines: list[int] = []
    previous, latest = anchor, 0
    start = len(BOM) if data.startswith(BOM) else 0
    number, counted = 1, 0
    while (start := _skip_blanks(data, start)) < len(data):
        number, counted = number + data.count(b"\n", counted, start), start
        end = data.find(b"\n", start)
        try:
            fields = _parse_line(data[start:end] if end >= 0 else data[start:])
        except BadJson as error:
            # Entry 0 in another encoding, or entries parted by CR alone, are not a write that was cut short.
            if end < 0 and data.find(b"}\r{", start) < 0 and not data.startswith(UTF16_BOMS):
                return Chain(name, anchor, entries, lines, start, torn_line=number)
            raise Damaged(f"{name}, line {number}: {error}. {RECOPY}") from None
        try:
            entry = msgspec.convert(fields, Entry)
        except msgspec.ValidationError as error:
            raise Damaged(f"{name}, line {number}: not a journal entry ({error}). {RECOPY}") from None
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
            raise Damaged(f"{name}, line {number}: {cause}. {RECOPY}")
        entries.append(entry)
        lines.append(number)
        previous, latest = entry.hash, entry.t
        start = end + 1 if end >= 0 else len(data)
    return Chain(name, anchor, entries, lines, len(data))


def _parse_line(line: bytes) -> dict[str, object]:
    if len(line) > LINE_LIMIT:
        raise BadJson(f"the line is past the limit of {LINE_LIMIT // MIB} MiB")
    fields: dict[str, object] = parse(line)
    return fields


def _skip_blanks(data: bytes, start: int) -> int:
    """In blocks, so that a file of nothing but line ends is still read quickly."""
    while data[start : start + 1].isspace():
        block = data[start : start + 4096]
        start += len(block) - len(block.lstrip())
    return start
