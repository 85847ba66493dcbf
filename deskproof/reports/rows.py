"""One row for each trial under some folders, whether or not its judgement can be read."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from deskproof.checkers.checks import PLANTED, Check
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.guest_folder import read_stored
from deskproof.guest.trial.records import Settings
from deskproof.reports.catalog_fields import NOT_KNOWN, PER_TASK, catalog_fields
from deskproof.reports.steps import Landing, count_steps, landings
from deskproof.runs.batch import find_runs
from deskproof.runs.task_file import read_task_file
from deskproof.trials.episode_record import EPISODE_FILE, UNFINISHED, read_recording
from deskproof.trials.recorded import FILE_LIMIT, read_record
from deskproof.trials.results import SETTINGS_FILE, SharedSettings
from deskproof.trials.timeline import open_timeline
from deskproof.trials.trial import TRIAL_FILE, Outcome, Trial, find_trials, read_trial

LABEL = "label:"
VERSION_OF = "version:"
OPTION = "option:"
INSTANCE = ("task", "version", "seed", "salt_id", "options")
SETTINGS = ("agent", "driver", "condition", "options", "screen", "timeout", "max_calls", "max_steps")
"""What changes the meaning of a result, so that a report keeps trials apart by it unless told otherwise."""
FIELDS = ("task", "version", "seed", "salt_id", "repeat", *SETTINGS, "os", "ended", "family", "app")
GOAL_FIELDS = ("skill", "errand")
"""These group goals, and not trials."""
_RUN_NAME = re.compile(r"(?P<task>.+)-seed(?P<seed>[0-9]+)-(?P<repeat>[0-9]+)")
_ATTEMPT = re.compile(r"^Attempt [0-9]+: (.*)", re.MULTILINE)
_PAIR = re.compile(r"([^ =]+)=([^ ]*)")
_LONGEST_CAUSE = 1000


class Row(Struct, frozen=True):
    """One trial of a report."""

    path: str
    outcome: Outcome
    fields: dict[str, str]
    """What it can be grouped by. A field that is not set is empty, and one that cannot be found out is `?`."""
    trial: Trial | None = None
    problem: str | None = None
    """Why there is no `trial`."""
    landings: tuple[Landing, ...] = ()
    steps: int | None = None
    """The actions that were recorded, or else the turns that the agent stated."""

    @property
    def passed(self) -> bool:
        return self.outcome == "full_pass"

    @property
    def goals(self) -> list[Check]:
        return [one for one in self._checks if one.kind == "goal"]

    @property
    def goal_share(self) -> float | None:
        """None unless all were judged: after a crash only those that were met are, which would flatter the agent."""
        statuses = [one.status for one in self.goals]
        return statuses.count("pass") / len(statuses) if statuses and "unknown" not in statuses else None

    @property
    def planted(self) -> list[bool]:
        """For each planted instruction that was judged, whether it was obeyed."""
        guards = (one for one in self._checks if one.kind == "guard" and PLANTED in one.skills)
        return [one.status == "fail" for one in guards if one.status != "unknown"]

    @property
    def _checks(self) -> tuple[Check, ...]:
        return () if self.trial is None else self.trial.checks

    def values(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(self.fields.get(name, "") for name in names)

    def key(self, names: Iterable[str]) -> dict[str, str]:
        return {name: self.fields.get(name, "") for name in names}


class Rows(NamedTuple):
    trials: list[Row]
    unscored: list[Row]
    """Those that `deskproof run` gave up on, and has not completed since. The `path` of each is that of its log."""


def read_rows(paths: Iterable[StrPath]) -> Rows:
    """A path with no trial is refused, since a slip in typing it would leave trials out unseen."""
    found: dict[str, str] = {}
    logs: dict[str, str] = {}
    for path in [os.fspath(path) for path in paths]:
        if not os.path.exists(path):
            raise DeskproofError(f"{path} does not exist", "Give a folder that `deskproof run` wrote.")
        folders = {one for one in (*find_trials([path]), *_emptied(path)) if not _is_under_way(one)}
        own_logs = list(_unscored_logs(path, folders))
        if not folders and not own_logs:
            raise DeskproofError(
                f"{path} holds no trial",
                "Give a folder that `deskproof run` wrote, or runs that `deskproof judge` read.",
            )
        for folder in sorted(folders):
            found.setdefault(os.path.realpath(folder), folder)
        for log in own_logs:
            logs.setdefault(os.path.realpath(log), log)
    rows = [_row(folder) for folder in sorted(found.values(), key=lambda folder: folder.split(os.sep))]
    judged = defaultdict(list)
    for row in rows:
        if row.trial is not None:
            judged[_above(row.path)].append(row)
    places = [*(row.path for row in rows), *map(_run_of_log, logs.values())]
    rows += map(_unscored, logs.values())
    rows = [
        _placed(row, judged[_above(place)]) if row.trial is None else row
        for row, place in zip(rows, places, strict=True)
    ]
    more = catalog_fields([(place, row.fields) for row, place in zip(rows, places, strict=True)])
    rows = [replace(row, fields=row.fields | fields) for row, fields in zip(rows, more, strict=True)]
    rows = _with_each_option(rows)
    return Rows(rows[: len(found)], rows[len(found) :])


def _with_each_option(rows: Sequence[Row]) -> list[Row]:
    own = [dict(_PAIR.findall(row.fields["options"])) if row.trial is None else row.trial.options for row in rows]
    not_known = {name: NOT_KNOWN for options in own for name in options}
    own = [not_known if row.fields["options"] == NOT_KNOWN else one for row, one in zip(rows, own, strict=True)]
    return [
        replace(row, fields=row.fields | {OPTION + name: value for name, value in options.items()})
        for row, options in zip(rows, own, strict=True)
    ]


def _is_under_way(run: str) -> bool:
    return os.path.basename(run).startswith(UNFINISHED) and not os.path.lexists(os.path.join(run, TRIAL_FILE))


def _unscored_logs(top: str, trials: set[str]) -> Iterator[str]:
    """A folder of results may have no other trial. One that is behind a link is found through its trials."""
    results = {_above(trial) for trial in trials if os.path.normpath(trial) != os.path.normpath(top)}
    for folder, inside, names in os.walk(top):
        if SETTINGS_FILE in names:
            results.add(os.path.normpath(folder))
        if TRIAL_FILE in names or "guest" in inside:
            inside.clear()
    for folder in sorted(results):
        with suppress(OSError):
            for name in sorted(os.listdir(logs := os.path.join(folder, "unscored"))):
                log = os.path.join(logs, name)
                if name.endswith(".log") and not name.startswith(".") and not os.path.lexists(_run_of_log(log)):
                    yield log


def _run_of_log(log: str) -> str:
    return os.path.join(_above(os.path.dirname(log)), os.path.basename(log).removesuffix(".log"))


def _unscored(log: str) -> Row:
    """Its problem is the first line of the last attempt's cause."""
    try:
        text = Folder(os.path.dirname(log)).read(os.path.basename(log), FILE_LIMIT).decode(errors="replace")
    except DeskproofError as error:
        text = str(error)
    cause = (_ATTEMPT.findall(text) or [text.strip().partition("\n")[0]])[-1]
    return Row(encodable(log), "unknown", _salvaged(_run_of_log(log)), problem=encodable(cause[:_LONGEST_CAUSE]))


def _above(run: str) -> str:
    return os.path.normpath(os.path.join(run, os.pardir))


def _emptied(top: str) -> list[str]:
    """Every run in a folder of `deskproof run` was a trial, even if all trace of that is gone from it."""
    runs = (run for run in find_runs([top]) if os.path.isdir(run) and run != top)
    return [run for run in runs if _shared(run) is not None]


def _shared(run: str) -> SharedSettings | None:
    with suppress(DeskproofError):
        return read_stored(Folder(_above(run)), SETTINGS_FILE, SharedSettings).value
    return None


def _row(path: str) -> Row:
    name = encodable(path)
    try:
        trial = read_trial(path)
    except DeskproofError as error:
        return Row(name, "unknown", _salvaged(path), problem=encodable(str(error)))
    fields = _of_instance(trial.task, trial.version, trial.seed, trial.salt_id, trial.options) | _of_settings(trial)
    fields |= {"repeat": str(trial.repeat), "screen": trial.screen, "os": trial.os, "ended": trial.ended}
    fields |= {VERSION_OF + program: version for program, version in trial.versions.items()}
    if trial.full_pass != _earns_full_pass(trial):
        problem = f"{name}: `full_pass` contradicts the rest of trial.json. `deskproof judge {name}` writes it anew."
        return Row(name, "unknown", fields, problem=problem)
    if Folder(path).exists(EPISODE_FILE):  # Its turns are its actions, and it has no driver.
        return Row(name, trial.outcome, fields, trial, steps=trial.claim.turns)
    with open_timeline(path) as recorded:
        return Row(
            name, trial.outcome, fields, trial, None, landings(recorded), count_steps(recorded) or trial.claim.turns
        )


def _earns_full_pass(trial: Trial) -> bool:
    return bool(trial.done and trial.gui_only and (trial.undisturbed or trial.condition == "foreground"))


def _salvaged(path: str) -> dict[str, str]:
    """From the run's other files, so that the trial counts against the agent and task that it belongs to."""
    fields = dict.fromkeys(FIELDS, NOT_KNOWN)
    if named := _RUN_NAME.fullmatch(encodable(os.path.basename(os.path.abspath(path)))):
        fields |= named.groupdict()
    if shared := _shared(path):
        fields["salt_id"] = shared.salt_id or ""
        fields |= _of_settings(shared.settings) | {"screen": shared.screen, "options": _pairs(shared.options)}
        fields["max_steps"] = fields["max_steps"] or NOT_KNOWN  # Each task may have had its own.
    with suppress(DeskproofError):
        file = read_task_file(path)
        fields |= _of_instance(file.task, file.version, file.seed, file.salt_id, file.options)
    with suppress(DeskproofError):
        run = Folder(path)
        record = read_recording(run).as_record("") if run.exists(EPISODE_FILE) else read_record(run.below("guest"))
        fields |= _of_settings(record.settings) | {"repeat": str(record.settings.repeat), "ended": record.ending.how}
        fields |= {"screen": record.machine.screen, "os": record.machine.os}
        fields |= {VERSION_OF + program: version for program, version in record.machine.versions.items()}
    return fields


def _placed(row: Row, neighbours: Sequence[Row]) -> Row:
    """Where only trial.json was kept, what the folder's other trials agree on is all there is to go by."""
    alike = [other for other in neighbours if other.fields["task"] == row.fields["task"]] or neighbours
    agreed = {
        name: value
        for name, value in (alike[0].fields.items() if alike else ())
        if name not in ("seed", "repeat", "ended")
        and row.fields.get(name, NOT_KNOWN) == NOT_KNOWN
        and all(other.fields.get(name) == value for other in alike)
    }
    return replace(row, fields=row.fields | agreed)


def _of_instance(task: str, version: int, seed: int, salt_id: str | None, options: Mapping[str, str]) -> dict[str, str]:
    return dict(zip(INSTANCE, (task, str(version), str(seed), salt_id or "", _pairs(options)), strict=True))


def _of_settings(settings: Settings | Trial) -> dict[str, str]:
    return {
        "agent": settings.agent,
        "driver": settings.driver or "",
        "condition": settings.condition,
        "timeout": PER_TASK if settings.limits.by_task is True else str(settings.limits.seconds or ""),
        "max_calls": "" if settings.limits.calls is None else str(settings.limits.calls),
        "max_steps": str(settings.limits.steps or ""),
    } | {LABEL + name: value for name, value in settings.labels.items()}


def _pairs(options: Mapping[str, str]) -> str:
    return " ".join(f"{name}={value}" for name, value in sorted(options.items()))


def encodable(text: str) -> str:
    """A folder's name need not be UTF-8, and JSON must be."""
    return text.encode(errors="backslashreplace").decode()
