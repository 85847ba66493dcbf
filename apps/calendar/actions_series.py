"""Changes to one occurrence of a series, and to the series as a whole.

An exception is kept only while it differs from the schedule, so an occurrence that is moved back leaves no trace.
"""

from msgspec.structs import replace

from deskproof.apps.calendar.state import Details, Event

_ASPECTS = (("start", "end", "all_day"), ("title",), ("attendees",), ("room",), ("notes",), ("reply",))


def with_occurrence(event: Event, number: int, details: Details | None) -> Event | None:
    """None deletes the occurrence."""
    if event.repeat == "never":
        return Event(details) if details else None
    exceptions = {**event.exceptions, str(number): details}
    if details == event.scheduled(number):
        del exceptions[str(number)]
    return replace(event, exceptions=exceptions)


def with_schedule(event: Event, schedule: Event) -> Event:
    """An exception follows the new schedule in all that it had in common with the old one."""
    exceptions: dict[str, Details | None] = {}
    for key, exception in event.exceptions.items() if schedule.repeat != "never" else ():
        old, new = event.scheduled(int(key)), schedule.scheduled(int(key))
        for aspect in _ASPECTS:
            if exception and _part(exception, aspect) == _part(old, aspect):
                exception = replace(exception, **_part(new, aspect))
        if int(key) < schedule.times and exception != new:
            exceptions[key] = exception
    return replace(schedule, exceptions=exceptions)


def _part(details: Details, aspect: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(details, name) for name in aspect}
