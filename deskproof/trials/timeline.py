"""All that a replay of one trial shows."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from msgspec import Struct
from msgspec.structs import replace

from deskproof.core import guest_folder as files
from deskproof.core.errors import Damaged, DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.records import Entry, Plan
from deskproof.guest.trial.driver_records import Call
from deskproof.guest.trial.records import Fired, Record, Reported
from deskproof.runs.archives.opening import evidence_at
from deskproof.runs.task_file import read_task_file
from deskproof.trials.agent_steps import AgentStep, agent_steps
from deskproof.trials.episode_record import EPISODE_FILE, FOLDER, Via, read_recording
from deskproof.trials.recorded import read_actions, read_claim, read_events, read_output, read_record, read_sealed_calls
from deskproof.trials.trial import Claim


class Timeline(Struct, frozen=True):
    pictures: Folder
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
    steps: list[AgentStep] = []
    steps_lost: str | None = None
    """The one of the `problems` for which steps are missing."""
    via: Via = "x11"
    last_tree: str | None = None
    """What an episode showed after its last action."""


@contextmanager
def open_timeline(path: StrPath) -> Iterator[Timeline]:
    """For a run whose guest may be an archive, which stays open meanwhile."""
    with ExitStack() as held:
        try:
            found = timeline(held.enter_context(evidence_at(path)))
        except DeskproofError as error:
            found = replace(timeline(path), problems=[str(error)], steps_lost=str(error))
        yield found


def timeline(path: StrPath | Folder) -> Timeline:
    """Never raises for what is in a run: it gives the parts that can be read."""
    run = path if isinstance(path, Folder) else Folder(path)
    problems: list[str] = []
    try:
        return (_of_episode if run.exists(EPISODE_FILE) else _of_command)(run, problems)
    except DeskproofError as error:
        return Timeline(run, None, {}, [], [], "", [*problems, str(error)], steps_lost=str(error))


@contextmanager
def _noting(problems: list[str]) -> Iterator[None]:
    try:
        yield
    except DeskproofError as error:
        problems.append(str(error))


def _journals(run: Folder, problems: list[str]) -> tuple[Plan | None, dict[str, list[Entry]]]:
    plan, journals = None, {}
    with _noting(problems):
        plan = files.read_plan(guest := run.below("guest")).value
        for app in plan.journaled:
            with _noting(problems):
                anchor = files.read_world(guest, app).digest
                journals[app] = files.read_journal(guest, files.journal_file(app), anchor).entries
    return plan, journals


def _of_command(run: Folder, problems: list[str]) -> Timeline:
    """Or of a person."""
    record = read_record(guest := run.below("guest"))
    events, acted, calls, output, claim, steps = [], [], [], "", Claim(), []
    with _noting(problems):
        events = read_events(guest, record)
    with _noting(problems):
        output = read_output(guest)
    with suppress(Damaged):  # The judgement has a note on it.
        claim = read_claim(guest)
    plan, journals = _journals(run, problems)
    if plan and not plan.keeps_real_time:  # A replay goes by real time.
        heard = {(event.app, event.seq): event.t for event in events if isinstance(event, Reported)}
        for app, entries in journals.items():
            journals[app] = [replace(one, t=heard.get((app, one.seq), record.ending.t)) for one in entries]
    lost: list[str] = []
    with _noting(lost):
        calls = [] if record.settings.driver is None else read_sealed_calls(guest, record)
    with _noting(lost):
        acted = read_actions(guest, record)
    with _noting(lost):
        steps = agent_steps(record, acted, calls, claim, output)
    fired = [event for event in events if isinstance(event, Fired)]
    return Timeline(guest, record, journals, calls, fired, output, problems + lost, steps, next(iter(lost), None))


def _of_episode(run: Folder, problems: list[str]) -> Timeline:
    """An action is put just before the screen that followed it, and what the apps journaled between the two."""
    recording, (_, journals) = read_recording(run), _journals(run, problems)
    record = recording.as_record(read_task_file(run).brief)
    ends = recording.times()[1:]
    steps = [
        AgentStep(max(end - 1, shown.t), action, shown, seen.tree, recording.replies.get(number))
        for number, (end, action, shown, seen) in enumerate(
            zip(ends, recording.actions, record.screenshots, recording.seen, strict=False)
        )
    ]
    if steps and len(clocks := [one.clock for one in recording.seen[:-1] if one.clock is not None]) == len(steps):

        def real_time(entry: Entry) -> int:
            # What falls due at the very end of a step belongs to it. What the agent does then belongs to the next.
            number = (bisect_right if entry.actor == "input" else bisect_left)(clocks, entry.t) - 1
            return steps[number].t if number >= 0 else 0

        journals = {app: [replace(one, t=real_time(one)) for one in entries] for app, entries in journals.items()}
    made = Timeline(run.below(FOLDER), record, journals, [], [], "", problems, steps)
    return replace(made, via=recording.via, last_tree=recording.seen[-1].tree)
