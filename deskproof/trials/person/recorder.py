"""A person's trial. It runs in the caller's process, so it starts no process and ends none."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, closing, suppress

from Xlib import error

from deskproof.apps.kit.store import REPORT_TO
from deskproof.core import guest_folder as files
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.lock import TASKBAR_LOCK, app_lock, last_owner
from deskproof.core.records import FORMAT
from deskproof.core.release import RELEASE
from deskproof.guest.launcher.deaths import await_causes
from deskproof.guest.launcher.launch import Launched
from deskproof.guest.scratch import socket_folder
from deskproof.guest.trial import saving
from deskproof.guest.trial.action_recorder import ActionRecorder, clocking_of
from deskproof.guest.trial.advances import Advances
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.evidence import Evidence
from deskproof.guest.trial.journal_listener import JournalListener
from deskproof.guest.trial.records import (
    EVENTS,
    OUTPUT,
    Ending,
    Limits,
    Record,
    Rule,
    Settings,
    Watched,
    Watching,
    this_machine,
)
from deskproof.guest.trial.waiting import Stopwatch
from deskproof.guest.x11.authority import NO_DISPLAY
from deskproof.guest.x11.client import XClient
from deskproof.trials.person.camera import TaskCamera
from deskproof.trials.person.clients import TASKBAR, TaskClients
from deskproof.trials.person.listener import TaskInputListener

PERSON = Settings(agent="person", limits=Limits(seconds=None), overlays=())
_WAIVED: tuple[Rule, ...] = ("terminal", "developer_tools")
_NOTE = "A person's other windows are not watched, so a terminal does not count against them."


class PersonRecorder:
    def __init__(self, guest: Folder, held: ExitStack) -> None:
        """`held` is to be closed once the apps have ended."""
        self._guest, self._plan, self._held = guest, files.read_plan(guest).value, held
        self._watch, own_time = Stopwatch(), not self._plan.keeps_real_time
        self._log = EventLog(self._watch.now if own_time else Clock(guest).now)
        self._journals: JournalListener | None = None
        self._actions: ActionRecorder | None = None
        self.env = dict(os.environ)
        """For the apps."""
        with suppress(OSError, DeskproofError):
            path = os.path.join(held.enter_context(socket_folder()), "apps")
            self._journals = held.enter_context(closing(JournalListener(path, self._log, on_arrival=own_time)))
            self.env[REPORT_TO] = path

    def start(self, launched: Sequence[Launched]) -> None:
        """Where the display cannot be recorded, nothing is."""
        self._watch.start()
        if self._journals:
            self._journals.begin()
            with suppress(*NO_DISPLAY, error.XError, DeskproofError):
                self._start(launched)

    def end(self) -> None:
        """Call it before the apps are stopped."""
        if self._actions:
            self._actions.close()
            self._ended = self._log.now()
            self._log.add(Watched(self._ended, _WAIVED))
            await_causes(self._guest, self._plan.apps)

    def save(self, brief: str) -> bool:
        """Call it once the apps are stopped. Gives whether there is a trial."""
        if not (self._actions and self._journals):
            return False
        self._journals.finish()
        fault = " ".join(map(str, self._evidence.deaths())) or None
        record = Record(
            format=FORMAT,
            settings=PERSON,
            machine=self._machine,
            brief=brief,
            started=self._started,
            ending=Ending(self._ended, "app_died" if fault else "finished"),
            destroyed=self._evidence.destroyed(),
            fault=fault,
            notes=(_NOTE,),
        )
        footage = self._actions.footage(clocking_of(self._plan), self._ended)
        saving.save(self._guest, record, {EVENTS: self._log.lines(), OUTPUT: b""}, footage)
        return True

    def _start(self, launched: Sequence[Launched]) -> None:
        xclient = self._held.enter_context(closing(XClient(os.environ)))
        display, windows = xclient.display, {one.app: one.window for one in launched}
        # An outside program reaches the display through its supervisor, which owns its lock.
        pids = {last_owner(self._guest, app_lock(app)).pid: app for app in windows}
        pids |= {one.pid: one.app for one in launched} | {last_owner(self._guest, TASKBAR_LOCK).pid: TASKBAR}
        clients = TaskClients(display, {pid: app for pid, app in pids.items() if pid > 0})
        found = clients.now()
        if display.has_extension("XWAYLAND") or any(found.get(clients.client(windows[app])) != app for app in windows):
            return  # Under Wayland, and through ssh or a container, X cannot vouch for the windows.
        self._evidence, self._machine = Evidence.as_it_stands(self._guest), this_machine(xclient.screen(), RELEASE)
        listener = self._held.enter_context(closing(TaskInputListener(display, windows, clients)))
        camera, advances = TaskCamera(display, listener.follow, clients), Advances(self._guest, self._log.now)
        self._log.add(Watching(self._log.now(), _WAIVED))
        self._actions = self._held.enter_context(
            closing(ActionRecorder(display, camera, listener, advances, self._log))
        )
        self._started = self._log.now()
