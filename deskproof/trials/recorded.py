"""Reads what a trial recorded in a guest folder. Each reader raises Damaged, which names the file and the cause."""

from contextlib import suppress

import msgspec

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.canonical import BOM
from deskproof.apps.journal.chain import RECOPY
from deskproof.apps.journal.documents import file_digest
from deskproof.apps.journal.folder import MIB, Folder, Missing
from deskproof.apps.journal.guest import read_stored
from deskproof.apps.trial.records import EVENTS, OUTPUT, RECORD, REPORT, Event, Record, Screenshot
from deskproof.trials.trial import Claim

FILE_LIMIT = 512 * MIB
SCREENSHOT_LIMIT = 32 * MIB


def read_record(guest: Folder) -> Record:
    try:
        return read_stored(guest, RECORD, Record).value
    except Missing as missing:
        raise Missing(
            f"{missing} Record a trial with `deskproof-apps trial`, and copy the whole guest folder back."
        ) from None


def read_sealed(guest: Folder, record: Record, name: str) -> bytes:
    """Lost lines could turn a disturbed trial into a full pass."""
    data = guest.read(name, FILE_LIMIT)
    if name in record.sealed and record.sealed[name] != file_digest(data):
        raise Damaged(f"{guest.label(name)}: not as the trial left it. {RECOPY}")
    return data


def read_events(guest: Folder, record: Record) -> list[Event]:
    decoder, events = msgspec.json.Decoder(Event), []
    for number, line in enumerate(read_sealed(guest, record, EVENTS).removeprefix(BOM).split(b"\n"), 1):
        try:
            if line.strip():
                events.append(decoder.decode(line))
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Damaged(f"{guest.label(EVENTS)}, line {number}: not an event ({error}). {RECOPY}") from None
    return events


def read_screenshot(guest: Folder, screenshot: Screenshot) -> bytes:
    data = guest.read(screenshot.file, SCREENSHOT_LIMIT)
    if not data.startswith(b"\x89PNG\r\n\x1a\n"):
        raise Damaged(f"{guest.label(screenshot.file)}: not a PNG. {RECOPY}")
    return data


def read_output(guest: Folder) -> str:
    return guest.read(OUTPUT, FILE_LIMIT).decode(errors="replace")


def read_claim(guest: Folder) -> Claim:
    """An agent need not report, and may write the bare word."""
    with suppress(Missing):
        text = guest.read(REPORT, MIB).removeprefix(BOM).strip()
        try:
            if text.lower() in (b"done", b"blocked"):
                return msgspec.convert({"status": text.lower().decode()}, Claim)
            return msgspec.json.decode(text or b"{}", type=Claim)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise Damaged(
                f"{guest.label(REPORT)}: the agent's report is left out ({error}). It should be `done`, `blocked`, "
                'or such as {"status": "done", "turns": 9, "tokens": 41000, "cost": 0.12}.'
            ) from None
    return Claim()
