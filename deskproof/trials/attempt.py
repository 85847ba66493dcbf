"""A worker's part of `run`: the attempts at one trial. Unless the agent is the reference, it never sees a key.

An attempt is a fresh desktop, a copy of the guest folder, and the recorder.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

import msgspec

from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.platform import child_command
from deskproof.core.release import RELEASE
from deskproof.core.whole import write_whole
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.needs import program_needs, require_desktop
from deskproof.guest.trial.records import FOLDER, Settings
from deskproof.guest.trial.request import REFERENCE, TrialRequest, require_startable, split
from deskproof.parallel.worker import STOPPING
from deskproof.trials.recorded import read_output, read_record
from deskproof.trials.transfer import Files, read_folder, unpack
from deskproof.trials.trial import NotScored

_OF_THE_DESKTOP = ("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "QT_QPA_PLATFORM")
_OF_ANOTHER_DESKTOP = ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "SESSION_MANAGER", "XDG_CURRENT_DESKTOP")
_GLANCE = 0.05
_LONGEST_PAUSE = 60
_LOG = f"{FOLDER}/recorder.log"


class TrialJob(NamedTuple):
    task: str
    apps: tuple[str, ...]
    files: Files
    settings: Settings
    screen: tuple[int, int]
    retries: int
    faults: tuple[str, ...] = ()
    """Why each earlier attempt was not scored, in one line."""


class JobResult(NamedTuple):
    guest: Files | None
    """None if no attempt could be scored."""
    faults: list[str]
    """Why each attempt that was not scored failed."""


def play(job: TrialJob) -> JobResult:
    require_machine(job.settings, [(job.task, job.apps)])
    faults: list[str] = []
    for number in range(len(job.faults), max(job.retries, 0) + 1):
        if STOPPING.wait(min(2 ** (number - 1), _LONGEST_PAUSE) if number else 0):
            break
        with tempfile.TemporaryDirectory(prefix="deskproof-trial-", ignore_cleanup_errors=True) as place:
            earlier = enumerate((*job.faults, *map(first_line, faults)), 1)
            notes = tuple(f"Attempt {count} was not scored. {fault}" for count, fault in earlier)
            try:
                guest = _attempt(job, place, notes)
            except NotScored as fault:
                faults.append(str(fault))
            else:
                return JobResult(read_folder(guest, job.files), faults)
    return JobResult(None, faults)


def first_line(fault: str) -> str:
    """The cause, without what was printed."""
    return fault.partition("\n")[0]


def require_machine(settings: Settings, tasks: Iterable[tuple[str, tuple[str, ...]]]) -> None:
    """Refuses what would fail every trial here alike."""
    require_startable(settings, _agent_words(settings))
    require_desktops(tasks)


def require_desktops(tasks: Iterable[tuple[str, tuple[str, ...]]]) -> None:
    """The isolated desktop, and the outside programs. Each task is its id and its apps."""
    require_desktop()
    for apps, task in {tuple(app for app in apps if is_program(app)): task for task, apps in tasks}.items():
        for need, advice, _ in program_needs(apps):
            if not need.found:
                raise DeskproofError(f"{task} cannot be run", advice)


def _agent_words(settings: Settings, place: str = "") -> tuple[str, ...]:
    if settings.agent != REFERENCE:
        return tuple(split(settings.agent, "agent"))
    driver = ("{mcp_config}",) if settings.driver else ()
    arguments = place, "{report_file}", settings.condition, *driver
    return (sys.executable, "-P", "-m", "deskproof.trials.reference", *arguments)


def files_for_agent(files: Files, settings: Settings) -> Files:
    """Only the reference gets the rest of the run: it needs the brief's facts, and the documents as they started."""
    return {name: data for name, data in files.items() if settings.agent == REFERENCE or name.startswith("guest/")}


def _attempt(job: TrialJob, place: str, notes: tuple[str, ...]) -> str:
    """Records into the empty folder `place`, and gives the guest folder there."""
    unpack(job.files, Folder(place, os.path.join(place, "")))
    guest, settings = Folder(os.path.join(place, "guest")), job.settings
    try:
        # The recorder first, so that it loads while the desktop starts.
        with _recorder() as recorder, isolated_desktop(*job.screen) as desktop:
            env = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_DESKTOP}
            env |= {name: desktop[name] for name in _OF_THE_DESKTOP} | {"XDG_SESSION_TYPE": "x11"}
            request = TrialRequest(
                guest.root, settings, _agent_words(settings, place), env, os.getcwd(), RELEASE, notes
            )
            said = _record(recorder, request, desktop)
        record = read_record(guest)
    except DeskproofError as error:
        raise NotScored.like(error) from None
    if record.ending.how == "model_down":
        raise NotScored(f"The agent said that its model was down (exit status 75).\n{read_output(guest)}")
    if said:  # Such as why the monitor stopped, which leaves its criteria unmeasured.
        with suppress(DeskproofError):
            write_whole(guest, _LOG, f"{said}\n".encode())
    return guest.root


def _recorder() -> "subprocess.Popen[bytes]":
    command, pipe = child_command("deskproof.guest.trial.main"), subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True)


def _record(recorder: "subprocess.Popen[bytes]", request: TrialRequest, desktop: dict[str, str]) -> str:
    assert recorder.stdin
    with suppress(BrokenPipeError):
        # Python's own JSON, since a variable of the environment need not be UTF-8.
        os.write(recorder.stdin.fileno(), json.dumps([desktop, msgspec.to_builtins(request)]).encode() + b"\n")
    asked = False
    while True:
        try:
            said = recorder.communicate(timeout=_GLANCE)[0].decode(errors="replace").strip()
            break
        except subprocess.TimeoutExpired:
            if STOPPING.is_set() and not asked:
                recorder.terminate()
                asked = True
    if recorder.returncode:
        crash = "" if recorder.returncode == 2 else f"The recorder ended with status {recorder.returncode}.\n"
        raise DeskproofError(crash + said)
    return said
