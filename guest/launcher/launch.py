"""Starts each app in a process of its own, and returns when every window takes input and one has the keyboard."""

import os
import sys
from collections.abc import Mapping
from contextlib import ExitStack, closing

import msgspec

from deskproof.core.errors import GUEST_COMMAND, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import TASKBAR_LOCK, Busy, app_lock, is_held, last_owner
from deskproof.core.platform import start_thread, time_limit, wait_for
from deskproof.guest.launcher.children import APP_PROCESS, SUPERVISOR, Child
from deskproof.guest.launcher.deaths import note_status
from deskproof.guest.launcher.focus import stack_windows
from deskproof.guest.launcher.journal import LauncherJournal, running
from deskproof.guest.x11.authority import NO_DISPLAY
from deskproof.guest.x11.client import XClient

_TASKBAR = "deskproof.guest.launcher.taskbar"


class Launched(msgspec.Struct, frozen=True):
    """An app whose window takes input."""

    app: str
    pid: int
    window: int
    """The system's id of the window: on X11, what xdotool takes."""


def launch(guest: Folder, env: Mapping[str, str] | None = None, first: Child | None = None) -> list[Launched]:
    """Starts the apps that are not running. `env` replaces this process's environment, to choose a desktop.

    `first` is a process for the first of them, if one was started already. If this fails, every process is ended.
    """
    env, children = os.environ if env is None else env, list[Child]()

    def begin(module: str) -> Child:
        fresh = first is not None and module == APP_PROCESS and first not in children
        children.append(child := first if first and fresh else Child(module, env))
        return child

    def start(module: str, name: str) -> Child:
        (child := begin(module)).assign(name, guest.root)
        return child

    try:
        with LauncherJournal(guest) as launcher, ExitStack() as held:
            busy = running(guest, launcher.apps)
            apps = [app for app in launcher.apps if app not in busy]
            if not apps:
                fix = f"Use its window, or `{GUEST_COMMAND} stop` it."
                raise Busy(f"{', '.join(busy)} is already running on this run", fix)
            require_display(env)
            launcher.prepare()
            own = {app: begin(APP_PROCESS) for app in apps if app in launcher.journaled}
            on_x11, launched = _uses_x11(env), dict[str, Launched]()
            for app, child in own.items() if on_x11 else reversed(own.items()):
                child.assign(app, guest.root)
                if not on_x11:  # There the newest window is in front, and nobody else can stack them.
                    launched[app] = Launched(app, *child.await_window())
            xclient = _connected(env, held) if on_x11 else None
            taskbar = start(_TASKBAR, "The taskbar") if xclient and not is_held(guest, TASKBAR_LOCK) else None
            launched |= {app: Launched(app, *child.await_window()) for app, child in own.items() if on_x11}
            ours = {one.window: one.pid for one in launched.values()}
            if taskbar:
                pid, window = taskbar.await_window()
                ours[window] = pid
            # One at a time: each proves that it takes input, and a new window would take the keyboard from it.
            for app in (app for app in apps if app in launcher.documents):
                if sys.platform != "linux":
                    raise DeskproofError("Outside programs are launched only on Linux with X11", "Use a Linux guest.")
                launched[app] = Launched(app, *start(SUPERVISOR, app).await_window())
            if xclient and last_owner(guest, app_lock(apps[0])).display:
                stack_windows(xclient, [(launched[app].window, launched[app].pid) for app in apps], ours)
            elif sys.platform == "win32":
                _bring_forward([launched[app].window for app in apps])
            if launcher.timing and launcher.timing.clock == "realtime" and not launcher.keeps_time():
                start("deskproof.guest.launcher.timekeeper", "The timekeeper").await_window()
            launcher.arm(apps)
    except BaseException:
        for child in children:
            child.end()
        raise
    for child in children:
        start_thread(_reap, child, guest, apps)  # So that a long-lived caller collects no zombies.
    return [launched[app] for app in apps]


def require_display(env: Mapping[str, str]) -> None:
    if sys.platform == "linux" and not any(map(env.get, ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"))):
        raise DeskproofError(
            "There is no display: DISPLAY is not set, nor is WAYLAND_DISPLAY",
            "Run this on a desktop or under Xvfb, or use `deskproof solve --via x11`, which starts its own.",
        )


def _uses_x11(env: Mapping[str, str]) -> bool:
    """As Qt chooses."""
    by_default = "wayland" if env.get("WAYLAND_DISPLAY") or not env.get("DISPLAY") else "xcb"
    return sys.platform == "linux" and (env.get("QT_QPA_PLATFORM") or by_default).startswith("xcb")


def _bring_forward(windows: list[int]) -> None:
    """Windows keeps the keyboard from a new window unless its process was started from the one in front."""
    from deskproof.guest.win32 import user32

    user32.activate(windows[0])
    wait_for(lambda: user32.pid(user32.foreground()) == user32.pid(windows[0]), time_limit(3))


def _connected(env: Mapping[str, str], held: ExitStack) -> XClient | None:
    try:
        return held.enter_context(closing(XClient(env)))
    except NO_DISPLAY:
        return None  # The apps will say what is wrong with the display.


def _reap(child: Child, guest: Folder, apps: list[str]) -> None:
    status = child.wait()
    for app in apps:
        note_status(guest, app, child.pid, status)
