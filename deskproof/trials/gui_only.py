"""The rules of GUI only that are read from files: the journals, the driver's calls and a program's own."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from deskproof.core import guest_folder as files
from deskproof.core.catalog import program_spec
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.records import Entry, Plan
from deskproof.guest.trial.records import Event, Fired, Record, Reported


def journals_that_differ(run: Folder, record: Record, events: Sequence[Event]) -> Iterator[Fired]:
    """Raises Damaged for a journal that was spoiled after the trial, which says nothing about the agent."""
    start, guest = run.below("start"), run.below("guest")
    plan: Plan = files.read_plan(start).value
    for app in (app for app in plan.apps if app not in plan.documents):
        name = guest.label(files.journal_file(app))
        if cause := next((cause for cause in record.destroyed if cause.startswith(name)), None):
            yield Fired(record.ending.t, "journal_differs", cause)
            continue
        journal = files.read_journal(guest, files.journal_file(app), files.read_world(start, app).digest)
        reported = [event for event in events if isinstance(event, Reported) and event.app == app]
        if record.fault and _is_last_word(journal.entries, reported):
            raise Damaged("the app may have died between writing an entry and reporting it", file=name)
        if difference := _first_difference(journal.entries, reported):
            if not record.destroyed:
                launcher = files.read_journal(guest, files.LAUNCHER_JOURNAL, files.read_plan(start).digest)
                files.hold_to_stops(app, journal, launcher)
            yield Fired(min(difference[0], record.ending.t), "journal_differs", f"{name}: {difference[1]}.")


def _is_last_word(entries: Sequence[Entry], reported: Sequence[Reported]) -> bool:
    """Whether all that differs is one entry that follows the last report."""
    after = reported[-1].seq + 1 if reported else 0
    unheard = [entry.seq for entry in entries[after:] if entry.actor != "script"]
    return unheard == [after] and _first_difference(entries[:after], reported) is None


def _first_difference(entries: Sequence[Entry], reported: Sequence[Reported]) -> tuple[int, str] | None:
    """A launch that came to nothing before the trial leaves a `ready` that no recorder heard."""
    first = reported[0].seq if reported else 0
    if early := next((entry for entry in entries[:first] if entry.actor == "input"), None):
        return early.t, f"entry {early.seq} was made before the trial"
    for entry, told in zip_longest(entries[first:], reported):
        if told is None and entry.actor == "script":
            continue  # `stop` applies what fell due while the app was closed, and `check` holds that to the script.
        if told is None:
            return entry.t, f"entry {entry.seq} (`{entry.action}`) was never reported by the app"
        if entry is None or entry.hash != told.hash:
            return told.t, f"entry {told.seq} is {'missing' if entry is None else 'not what the app reported'}"
    return None


def developer_tools_used(run: Folder, record: Record) -> Iterator[Fired]:
    for app, document in files.read_plan(run.below("start")).value.documents.items():
        if (look := (program := program_spec(app)).developer_tools) and look.load()(run.below("guest"), document):
            detail = f"{program.title}'s preferences show that the tools were opened."
            yield Fired(record.ending.t, "developer_tools", detail)
