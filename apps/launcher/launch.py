"""Starts each app in a process of its own, and returns when every window takes input."""

import os
import subprocess
import sys
import threading
from collections.abc import Mapping

import msgspec

from deskproof.apps.errors import DeskproofError
from deskproof.apps.journal.folder import Folder
from deskproof.apps.launcher.lock import Busy
from deskproof.apps.launcher.logbook import Logbook, running

READY_SECONDS = 120


class Launched(msgspec.Struct, frozen=True):
    app: str
    pid: int
    window: int
    """The system's id of the window: on X11, what xdotool takes."""


def launch(guest: Folder, env: Mapping[str, str] | None = None) -> list[Launched]:
    """Starts the apps that are not running. `env` replaces this process's environment, to choose a desktop."""
    env = os.environ if env is None else env
    with Logbook(guest) as logbook:
        busy = running(guest, logbook.apps)
        apps = [app for app in logbook.apps if app not in busy]
        if not apps:
            raise Busy(f"{', '.join(busy)} is already running on this run. Use its window, or `deskproof stop` it.")
        require_display(env)
        logbook.prepare()
        children: dict[str, subprocess.Popen[bytes]] = {}
        deadline = threading.Timer(READY_SECONDS, _kill, [children])
        try:
            for app in apps:
                children[app] = _start(guest, app, env)
            deadline.start()
            launched = [_await_window(guest, app, child) for app, child in children.items()]
            logbook.arm(apps)
        except BaseException:
            _kill(children)
            for child in children.values():
                assert child.stdout
                child.stdout.close()
            raise
        finally:
            deadline.cancel()
    for child in children.values():
        # Reaped here, so that a long-lived caller collects no zombies.
        threading.Thread(target=child.wait, daemon=True).start()
    return launched


def require_display(env: Mapping[str, str]) -> None:
    if sys.platform == "linux" and not any(map(env.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise DeskproofError(
            "There is no display: DISPLAY is not set. Run this on a desktop or under Xvfb, "
            "or use `deskproof solve --via x11`, which starts its own."
        )


def _log(app: str) -> str:
    return f"{app}/app.log"


def _start(guest: Folder, app: str, env: Mapping[str, str]) -> "subprocess.Popen[bytes]":
    # -P keeps a checkout in the working folder from shadowing the installed package.
    command = [sys.executable, "-P", "-m", "deskproof.apps.kit.main", os.path.abspath(guest.root), app]
    try:
        with open(guest.open(_log(app), os.O_WRONLY | os.O_CREAT | os.O_TRUNC), "wb") as log:
            return subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, env=env, start_new_session=True
            )
    except OSError as error:
        raise DeskproofError(f"{app} cannot be started: {error}.") from None


def _await_window(guest: Folder, app: str, child: "subprocess.Popen[bytes]") -> Launched:
    assert child.stdout
    with child.stdout as output:
        for line in output:
            if line.startswith(b"ready "):
                return Launched(app, child.pid, int(line.split()[1]))
    child.wait()
    said = guest.read(_log(app), 1 << 24).decode(errors="replace").strip()[-2000:]
    raise DeskproofError(
        f"{app} did not open its window. "
        f"{said or f'It was ended, or took more than {READY_SECONDS} s.'}\n`deskproof doctor` checks this machine."
    )


def _kill(children: "dict[str, subprocess.Popen[bytes]]") -> None:
    for child in children.values():
        child.kill()
        child.wait()
