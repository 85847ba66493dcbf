"""The supervisor of one outside program. It reads `APP GUEST_DIR` from standard input, and prints `ready WINDOW PID`.

It holds the app's lock for as long as the program lives. SIGTERM asks it to close the program.
"""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from importlib import import_module

from Xlib.error import DisplayError

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.guest import read_plan
from deskproof.apps.launcher.deaths import ended_by, note_exit
from deskproof.apps.launcher.lock import Lock, app_lock
from deskproof.apps.launcher.platform import patient
from deskproof.apps.programs.descendants import adopt_orphans, end_descendants
from deskproof.apps.programs.hand import Hand, NoAnswer
from deskproof.apps.programs.installed import INSTALLATIONS
from deskproof.apps.programs.program import Outside
from deskproof.apps.programs.scratch import socket_folder

_CLOSE_SECONDS = patient(25)
_ENDING = (signal.SIGTERM, signal.SIGHUP, signal.SIGINT)
_FOLDERS = {"CONFIG": ".config", "DATA": ".local/share", "CACHE": ".cache", "STATE": ".local/state"}


class _Stop(BaseException):
    pass


def _ignore_signals() -> None:
    for number in _ENDING:
        signal.signal(number, signal.SIG_IGN)


def _stop(*_: object) -> None:
    _ignore_signals()
    raise _Stop


def _private(home: str) -> dict[str, str]:
    env = {name: value for name, value in os.environ.items() if not name.startswith(("LC_", "LANGUAGE", "WAYLAND_"))}
    if os.path.exists(cookies := os.path.expanduser("~/.Xauthority")):
        env.setdefault("XAUTHORITY", cookies)
    env |= {f"XDG_{kind}_HOME": os.path.join(home, folder) for kind, folder in _FOLDERS.items()}
    return env | {"HOME": home, "TMPDIR": home, "LANG": "C.UTF-8", "TZ": "UTC", "GDK_BACKEND": "x11"}


def _supervise(guest: Folder, app: str, held: ExitStack) -> None:
    if (executable := INSTALLATIONS[app].find()) is None:
        raise DeskproofError(INSTALLATIONS[app].missing())
    os.makedirs(guest.below(app).root, exist_ok=True)
    lock = held.enter_context(closing(Lock(guest, app_lock(app), f"{app} is already running on this run.")))
    log = guest.open(f"{app}/app.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    hand = Hand(os.environ)
    if not hand.has_manager():
        raise DeskproofError("It needs a window manager, and the display has none. Start one, such as xfwm4.")
    home = held.enter_context(socket_folder())
    document = read_plan(guest).value.documents[app]
    program: Outside = import_module(f"{__package__}.{app}").Program(executable, guest, document, home, hand)
    program.tidy()
    held.callback(program.tidy)
    held.callback(end_descendants)
    command = program.prepare()
    env = _private(home) | program.env
    program.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=env, cwd=home)
    held.callback(_close, program)
    window = program.await_input()
    lock.note_window(window, os.environ)
    pid = next((one.pid for one in hand.windows() if one.id == window), 0) or program.process.pid
    os.write(1, b"\nready %d %d\n" % (window, pid))
    for stream in (1, 2):
        os.dup2(log, stream)
    status = program.process.wait()
    if 128 < status < 128 + signal.NSIG:  # What started the real program has passed its signal on, as a shell does.
        status = 128 - status
    note_exit(lock, os.environ) if status in program.CLOSED_WITH else lock.note(death=ended_by(status))


def _close(program: Outside) -> None:
    if program.process.poll() is None:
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
