"""Changes to one occurrence of a series, and to the series as a whole.

An exception is kept only while it differs from the schedule, so an occurrence that is moved back leaves no trace.
"""

from msgspec.structs import replace

from deskproof.apps.calendar.state import Details, Event

TIME = ("start", "end", "all_day")
_ASPECTS = (TIME, ("title",), ("attendees",), ("room",), ("notes",), ("reply",))


def with_occurrence(event: Event, number: int, details: Details | None) -> Event | None:
    """None deletes the occurrence, and with the last one the event."""
    if event.repeat == "never":
        return details and Event(details)
    exceptions = {**event.exceptions, str(number): details}
    if details == event.scheduled(number):
        del exceptions[str(number)]
    after = replace(event, exceptions=exceptions)
    return after if any(after.occurrences()) else None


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


def realigned(event: Event, number: int, aspect: tuple[str, ...]) -> Event:
    """The occurrence gives up its own values of these fields: a change to the series was made through it."""
    if not (exception := event.exceptions.get(str(number))):
        return event
    return with_occurrence(event, number, replace(exception, **_part(event.scheduled(number), aspect))) or event


def _part(details: Details, aspect: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(details, name) for name in aspect}
