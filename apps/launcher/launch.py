"""Starts each app in a process of its own, and returns when every window takes input and one has the keyboard."""

import os
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial

import msgspec

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.launcher.deaths import note_status
from deskproof.apps.launcher.lock import Busy, app_lock, last_owner
from deskproof.apps.launcher.logbook import Logbook, running
from deskproof.apps.launcher.platform import patient
from deskproof.apps.launcher.standby import Standby, Supervisor, Timekeeper

READY_SECONDS = patient(120)


class Launched(msgspec.Struct, frozen=True):
    app: str
    pid: int
    window: int
    """The system's id of the window: on X11, what xdotool takes."""


def launch(guest: Folder, env: Mapping[str, str] | None = None, first: Standby | None = None) -> list[Launched]:
    """Starts the apps that are not running. `env` replaces this process's environment, to choose a desktop.

    `first` is a process with that environment for the first of them. If this fails, every process is ended.
    """
    children = [first or Standby(env)]
    deadline = threading.Timer(READY_SECONDS, _kill, [children])
    try:
        with Logbook(guest) as logbook, ExitStack() as held:
            busy = running(guest, logbook.apps)
            apps = [app for app in logbook.apps if app not in busy]
            if not apps:
                raise Busy(f"{', '.join(busy)} is already running on this run. Use its window, or `deskproof stop` it.")
            require_display(os.environ if env is None else env)
            own = [app for app in apps if app not in logbook.documents]
            if not own:
                children.pop().end()
            children.extend(Standby(env) for _ in own[1:])
            logbook.prepare()
            for app, child in zip(own, children, strict=True):
                child.become(guest.root, app)
            deadline.start()
            focus = _prepare_focus(os.environ if env is None else env, held)
            launched = {app: _await_window(app, child) for app, child in zip(own, children, strict=True)}
            deadline.cancel()  # A supervisor keeps its own.
            # One at a time: each proves that it takes input, and a new window would take the keyboard from it.
            for app in (app for app in apps if app not in own):
                children.append(Supervisor(env))
                children[-1].become(guest.root, app)
                launched[app] = _await_window(app, children[-1])
            front = launched[next((app for app in reversed(apps) if app not in own), apps[0])]
            if focus and last_owner(guest, app_lock(front.app)).display:
                focus(front.window, front.pid, {launched[app].window: launched[app].pid for app in own})
            if logbook.timing and logbook.timing.clock == "realtime" and not logbook.keeps_time():
                children.append(Timekeeper(env))
                children[-1].become(guest.root, "timekeeper")
                _await_window("The timekeeper", children[-1])
            logbook.arm(apps)
    except BaseException:
        for child in children:
            child.end()
        raise
    finally:
        deadline.cancel()
    for child in children:
        # Reaped here, so that a long-lived caller collects no zombies.
        threading.Thread(target=_reap, args=(child, guest, apps), daemon=True).start()
    return [launched[app] for app in apps]


def require_display(env: Mapping[str, str]) -> None:
    if sys.platform == "linux" and not any(map(env.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise DeskproofError(
            "There is no display: DISPLAY is not set. Run this on a desktop or under Xvfb, "
            "or use `deskproof solve --via x11`, which starts its own."
        )


def _prepare_focus(env: Mapping[str, str], held: ExitStack) -> Callable[[int, int, dict[int, int]], None] | None:
    """Loads python-xlib and connects while the apps start, which hides the time that it takes."""
    if sys.platform != "linux" or not env.get("DISPLAY"):
        return None
    from Xlib.error import ConnectionClosedError, DisplayError

    from deskproof.apps.launcher.focus import give_focus
    from deskproof.apps.programs.hand import Hand

    try:
        return partial(give_focus, held.enter_context(closing(Hand(env))))
    except (DisplayError, ConnectionClosedError, OSError):
        return None  # The apps will say what is wrong with the display, unless they use none.


def _reap(child: Standby, guest: Folder, apps: list[str]) -> None:
    status = child.wait()
    for app in apps:
        note_status(guest, app, child.pid, status)


def _kill(children: list[Standby]) -> None:
    for child in children:
        child.kill()


def _await_window(app: str, child: Standby) -> Launched:
    said = b""
    with child.output as output:
        for line in output:
            if line.startswith(b"ready "):
                window, *pid = map(int, line.split()[1:])
                return Launched(app, pid[0] if pid else child.pid, window)
            said += line
    cause = said.decode(errors="replace").strip()[-2000:] or f"It was ended, or took more than {READY_SECONDS} s."
    raise DeskproofError(f"{app} did not open its window. {cause}\n`deskproof doctor` checks this machine.")
