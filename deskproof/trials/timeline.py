"""All that a replay of one trial shows."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from msgspec import Struct
from msgspec.structs import replace

from deskproof.core import guest_folder as files
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.records import Entry
from deskproof.guest.trial.driver_records import Call
from deskproof.guest.trial.records import Fired, Record, Reported
from deskproof.runs.archives.opening import evidence_at
from deskproof.trials.recorded import read_events, read_output, read_record, read_sealed_calls


class Timeline(Struct, frozen=True):
    guest: Folder
    """For `read_screenshot`."""
    record: Record | None
    """It has the brief, the start, the ending and the screenshots."""
    journals: dict[str, list[Entry]]
    calls: list[Call]
    fired: list[Fired]
    """Every time that a monitor saw, the exempt ones too. `Trial.fired` adds what only the judge finds."""
    output: str
    problems: list[str]
    """Why a part is missing."""


@contextmanager
def open_timeline(path: StrPath) -> Iterator[Timeline]:
    """For a run whose guest may be an archive, which stays open meanwhile."""
    with ExitStack() as held:
        try:
            found = timeline(held.enter_context(evidence_at(path)))
        except DeskproofError as error:
            found = replace(timeline(path), problems=[str(error)])
        yield found


def timeline(path: StrPath | Folder) -> Timeline:
    """Never raises for what is in a run: it gives the parts that can be read."""
    run = path if isinstance(path, Folder) else Folder(path)
    guest, record, output = Folder(run.path("guest"), "guest/"), None, ""
    journals: dict[str, list[Entry]] = {}
    calls: list[Call] = []
    fired: list[Fired] = []
    heard: dict[tuple[str, int], int] = {}
    problems: list[str] = []

    @contextmanager
    def noting() -> Iterator[None]:
        try:
            yield
        except DeskproofError as error:
            problems.append(str(error))

    with noting():
        record = read_record(guest := run.below("guest"))
        with noting():
            events = read_events(guest, record)
            fired = [event for event in events if isinstance(event, Fired)]
            heard = {(event.app, event.seq): event.t for event in events if isinstance(event, Reported)}
        with noting():
            output = read_output(guest)
        plan = files.read_plan(guest).value
        for app in (app for app in plan.apps if app not in plan.documents):
            with noting():
                anchor = files.read_world(guest, app).digest
                journals[app] = files.read_journal(guest, files.journal_file(app), anchor).entries
                if plan.timing and plan.timing.clock == "paused":  # A replay goes by the time that really passed.
                    journals[app] = [
                        replace(one, t=heard.get((app, one.seq), record.ending.t)) for one in journals[app]
                    ]
    if record is not None and record.settings.driver is not None:
        with noting():
            calls = read_sealed_calls(guest, record)
    return Timeline(guest, record, journals, calls, fired, output, problems)
