"""The day on which a transaction was posted, as its author saw it. The reader's own time zone plays no part."""

import re
from datetime import date, datetime, time, timedelta

_STAMP = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)[ T]?(\d\d):?(\d\d):?(\d\d)(?:\.\d*)? ?(?:Z|([-+])(\d\d):?(\d\d)?)?")
_EPOCH = "1970-01-01"
# Since 2.6.14 GnuCash posts at 10:59 UTC, and moves that by whole hours in the zones nearest the date line.
_NEUTRAL = frozenset(time(hour, 59) for hour in range(7, 14))
_WESTMOST, _EASTMOST, _NEW_ZEALAND_SUMMER = (timedelta(hours=hours) for hours in (-12, 14, 13))


def moment(stamp: str) -> tuple[datetime, timedelta]:
    """In UTC, and the offset that it was written in. Raises ValueError."""
    if not (found := _STAMP.fullmatch(stamp.strip())):
        raise ValueError(f"{stamp[:40]!r} is not a date and time")
    year, month, day, hour, minute, second = map(int, found.groups()[:6])
    offset = timedelta(hours=int(found[8] or 0), minutes=int(found[9] or 0)) * (-1 if found[7] == "-" else 1)
    return datetime(year, month, day, hour, minute, second) - offset, offset


def posted_day(stamp: str, slot: str) -> str:
    """`slot` is the day in the `date-posted` slot, or empty."""
    if not stamp.strip():
        return date.fromisoformat(slot).isoformat() if slot else _EPOCH
    utc, offset = moment(stamp)
    if utc.time() in _NEUTRAL:
        return utc.date().isoformat()
    # Some importers and older versions move the stamp and leave the slot. The register then shows the stamp.
    if slot and (utc + _WESTMOST).date() <= (day := date.fromisoformat(slot)) <= (utc + _EASTMOST).date():
        return day.isoformat()
    if not offset and utc.minute % 15 == utc.second == 0:  # Midnight, in a zone that the file does not name.
        offset = _NEW_ZEALAND_SUMMER
    return (utc + offset).date().isoformat()
