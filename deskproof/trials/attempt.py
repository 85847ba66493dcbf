"""One attempt at a trial: a fresh desktop, a copy of the guest folder far from any key, and the recorder."""

import json
import os
import subprocess
import sys
import threading
from contextlib import suppress

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.platform import child_command
from deskproof.core.release import RELEASE
from deskproof.core.whole import write_whole
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.trial.records import FOLDER, Settings
from deskproof.guest.trial.request import REFERENCE, TrialRequest, split
from deskproof.trials.recorded import read_output, read_record
from deskproof.trials.transfer import Files, unpack
from deskproof.trials.trial import NotScored

_OF_THE_DESKTOP = ("DISPLAY", "XAUTHORITY", "DBUS_SESSION_BUS_ADDRESS", "XDG_RUNTIME_DIR", "QT_QPA_PLATFORM")
_OF_ANOTHER_DESKTOP = ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "SESSION_MANAGER", "XDG_CURRENT_DESKTOP")
_GLANCE = 0.05
_LOG = f"{FOLDER}/recorder.log"


def agent_words(settings: Settings, place: str = "") -> tuple[str, ...]:
    if settings.agent != REFERENCE:
        return tuple(split(settings.agent, "agent"))
    driver = ("{mcp_config}", settings.condition) if settings.driver else ()
    return (sys.executable, "-P", "-m", "deskproof.trials.reference", place, "{report_file}", *driver)


def files_for_agent(files: Files, settings: Settings) -> Files:
    """Only the reference gets the rest of the run: it needs the brief's facts, and the documents as they started."""
    return {name: data for name, data in files.items() if settings.agent == REFERENCE or name.startswith("guest/")}


def attempt(
    files: Files,
    settings: Settings,
    screen: tuple[int, int],
    place: str,
    cancelled: threading.Event,
    notes: tuple[str, ...],
) -> str:
    """Records into the empty folder `place`, and gives the guest folder there."""
    unpack(files, Folder(place, os.path.join(place, "")))
    guest = Folder(os.path.join(place, "guest"))
    try:
        # The recorder first, so that it loads while the desktop starts.
        with _recorder() as recorder, isolated_desktop(*screen) as desktop:
            env = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_DESKTOP}
            env |= {name: desktop[name] for name in _OF_THE_DESKTOP} | {"XDG_SESSION_TYPE": "x11"}
            request = TrialRequest(guest.root, settings, agent_words(settings, place), env, os.getcwd(), RELEASE, notes)
            said = _record(recorder, request, desktop, cancelled)
        record = read_record(guest)
    except DeskproofError as error:
        raise NotScored(str(error)) from None
    if record.ending.how == "model_down":
        raise NotScored(f"The agent said that its model was down (exit status 75).\n{read_output(guest)}")
    if said:  # Such as why the monitor stopped, which leaves its criteria unmeasured.
        with suppress(DeskproofError):
            write_whole(guest, _LOG, f"{said}\n".encode())
    return guest.root


def _recorder() -> "subprocess.Popen[bytes]":
    command, pipe = child_command("deskproof.guest.trial.main"), subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, start_new_session=True)


def _record(
    recorder: "subprocess.Popen[bytes]", request: TrialRequest, desktop: dict[str, str], cancelled: threading.Event
) -> str:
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
            if cancelled.is_set() and not asked:
                recorder.terminate()
                asked = True
    if recorder.returncode:
        crash = "" if recorder.returncode == 2 else f"The recorder ended with status {recorder.returncode}.\n"
        raise DeskproofError(crash + said)
    return said
