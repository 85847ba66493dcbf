"""The supervisor of one outside program. It reads `APP GUEST_DIR` from standard input, and prints `ready WINDOW PID`.

It holds the app's lock for as long as the program lives. SIGTERM asks it to close the program.
"""

import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress
from importlib import import_module

from Xlib.error import DisplayError

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.guest import read_plan
from deskproof.apps.launcher.clock import Clock
from deskproof.apps.launcher.deaths import ended_by, note_exit
from deskproof.apps.launcher.lock import Lock, app_lock
from deskproof.apps.launcher.platform import patient
from deskproof.apps.programs.accessibility import grant_accessibility
from deskproof.apps.programs.confinement.access import PATH
from deskproof.apps.programs.confinement.choice import choose, require_hidden, start
from deskproof.apps.programs.descendants import adopt_orphans, end_descendants
from deskproof.apps.programs.hand import Hand, NoAnswer
from deskproof.apps.programs.installed import INSTALLATIONS
from deskproof.apps.programs.program import Outside
from deskproof.apps.programs.relay.display import relay_display
from deskproof.apps.programs.relay.input_queue import InputQueue
from deskproof.apps.programs.scratch import socket_folder
from deskproof.apps.programs.world_time import clock_at, unix_seconds

_CLOSE_SECONDS = patient(25)
_ENDING = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
_FOLDERS = {"CONFIG": ".config", "DATA": ".local/share", "CACHE": ".cache", "STATE": ".local/state"}
_ALWAYS = {
    "LANG": "C.UTF-8",
    "TZ": "UTC",
    "GDK_BACKEND": "x11",
    "GSETTINGS_BACKEND": "keyfile",
    "GIO_USE_VFS": "local",
    "GTK_IM_MODULE": "gtk-im-context-simple",
    "GTK_USE_PORTAL": "0",
}


class _Stop(BaseException):
    pass


def _ignore_signals() -> None:
    for number in _ENDING:
        signal.signal(number, signal.SIG_IGN)


def _stop(*_: object) -> None:
    _ignore_signals()
    raise _Stop


def _environment(program: Outside, scratch: str) -> dict[str, str]:
    """Nothing is inherited, since the caller's may name the salt, or hold a key to a model."""
    env = {f"XDG_{kind}_HOME": os.path.join(program.home, folder) for kind, folder in _FOLDERS.items()}
    env |= {"HOME": program.home, "TMPDIR": program.temporary, "XDG_RUNTIME_DIR": program.temporary, "PATH": PATH}
    env["DISPLAY"] = relay_display(program.access, scratch, InputQueue(hears_releases=program.HEARS_RELEASES))
    return env | _ALWAYS | grant_accessibility(program.access)


def _supervise(guest: Folder, app: str, held: ExitStack) -> None:
    if (executable := INSTALLATIONS[app].find()) is None:
        raise DeskproofError(INSTALLATIONS[app].missing())
    os.makedirs(guest.below(app).root, exist_ok=True)
    lock = held.enter_context(closing(Lock(guest, app_lock(app), f"{app} is already running on this run.")))
    log = guest.open(f"{app}/app.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    hand = Hand(os.environ)
    if not hand.has_manager():
        raise DeskproofError("It needs a window manager, and the display has none. Start one, such as xfwm4.")
    confinement = choose()
    plan = read_plan(guest).value
    now = unix_seconds(plan.now) + Clock(guest).now() / 1000 if plan.now else time.time()
    clock = clock_at(now) if plan.now else {}
    scratch = held.enter_context(socket_folder())
    kind = import_module(f"{__package__}.{app}").Program
    program: Outside = kind(os.path.realpath(executable), guest, plan.documents[app], scratch, hand, now)
    program.access.readable += INSTALLATIONS[app].files(executable)
    if confinement != "none":
        require_hidden(program.access, guest.root)
    program.tidy()
    held.callback(program.tidy)
    held.callback(end_descendants)
    command = program.prepare()
    env = _environment(program, scratch) | clock | program.env
    program.process = start(confinement, program.access, command, env, log)
    held.callback(_close, program)
    window = program.await_input()
    program.pid = pid = next((one.pid for one in program.windows() if one.id == window), 0) or program.process.pid
    program.take_keyboard(window)
    lock.note(confinement=confinement)
    lock.note_window(window, os.environ)
    os.write(1, b"\nready %d %d\n" % (window, pid))
    for stream in (1, 2):
        os.dup2(log, stream)
    status = program.process.wait()
    if 128 < status < 128 + signal.NSIG:  # What started the real program has passed its signal on, as a shell does.
        status = 128 - status
    note_exit(lock, os.environ) if status in program.CLOSED_WITH else lock.note(death=ended_by(status))


def _close(program: Outside) -> None:
    if program.process.poll() is None:
        program.finish_input()
        program.close()
        with suppress(subprocess.TimeoutExpired):
            program.process.wait(_CLOSE_SECONDS)


def main() -> int:
    app, _, guest = os.fsdecode(sys.stdin.buffer.read()).partition(" ")
    if not app:
        return 0
    adopt_orphans()
    with suppress(_Stop), ExitStack() as held:
        for number in _ENDING:
            signal.signal(number, _stop)
        try:
            _supervise(Folder(guest), app, held)
        except (DeskproofError, OSError, DisplayError, NoAnswer) as error:
            with suppress(BrokenPipeError):
                print(error, file=sys.stderr, flush=True)
            return 2
        finally:
            _ignore_signals()
    return 0


if __name__ == "__main__":
    sys.exit(main())
