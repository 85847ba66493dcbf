"""One trial on the current desktop: launch, seat the user, watch, run the agent, stop, and write what happened."""

import math
import os
import sys
import time
from contextlib import ExitStack, closing, suppress

from msgspec.structs import replace

from deskproof.apps.kit.store import REPORT_TO
from deskproof.core import guest_folder as files
from deskproof.core.clock import Clock, real_time
from deskproof.core.errors import GUEST_COMMAND, Damaged, DeskproofError
from deskproof.core.folder import MIB, Folder
from deskproof.core.platform import wait_for
from deskproof.core.records import FORMAT
from deskproof.guest.descendants import end_descendants, subreaper
from deskproof.guest.launcher.deaths import await_causes, deaths, note_closed
from deskproof.guest.launcher.journal import running
from deskproof.guest.launcher.launch import launch
from deskproof.guest.launcher.stop import stop
from deskproof.guest.scratch import socket_folder
from deskproof.guest.trial import saving, user
from deskproof.guest.trial.action_recorder import clocking_of
from deskproof.guest.trial.agent import Agent
from deskproof.guest.trial.call_log import CallLog
from deskproof.guest.trial.desktops.choice import this_desktop
from deskproof.guest.trial.desktops.desktop import Recording, TrialDesktop, Watch
from deskproof.guest.trial.driver import PassThrough
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.evidence import Evidence
from deskproof.guest.trial.false_starts import false_start, last_line
from deskproof.guest.trial.journal_listener import JournalListener
from deskproof.guest.trial.records import EVENTS, MODEL_DOWN, OUTPUT, RECORD, REPORT, Ending, How, Record, this_machine
from deskproof.guest.trial.request import REFERENCE, TrialRequest, filled, split
from deskproof.guest.trial.selftest import selftest
from deskproof.guest.trial.waiting import Stopwatch, wait_command
from deskproof.guest.win32 import wine_version

_GLANCE = 0.05


def record(request: TrialRequest) -> Record:
    """It needs a process of its own, since it ends every process below it. What it raises is no fault of the agent."""
    guest = Folder(os.path.abspath(request.guest), "guest/")
    _require_fresh(guest)
    with_user = request.settings.condition == "background"
    with socket_folder() as scratch, subreaper(), this_desktop(with_user=with_user) as desktop:
        return _Trial(request, guest, Folder(scratch), desktop).record()


class _Trial:
    def __init__(self, request: TrialRequest, guest: Folder, scratch: Folder, desktop: TrialDesktop) -> None:
        self._request, self._guest, self._scratch, self._desktop = request, guest, scratch, desktop
        plan = files.read_plan(guest).value
        self._settings = replace(request.settings, limits=request.settings.limits.for_task(plan.timing))
        self._apps, self._clocking, self._own_time = plan.apps, clocking_of(plan), not plan.keeps_real_time
        self._paused, limit = self._clocking == "paused", self._settings.limits.seconds
        # A slow clock stretches the limit too, or the agent would be ended before its deadlines.
        self._most_seconds = real_time(limit, plan.pace) if limit else math.inf
        self._watch = Stopwatch()
        self._log = EventLog(self._watch.now if self._own_time else Clock(guest).now)
        self._driver: PassThrough | None = None
        self._calls = CallLog(self._time_of_call, self._settings.limits.calls)
        self._actions: Recording | None = None
        self._brief = guest.read("brief.md", MIB).decode("utf-8-sig", "replace").replace("\r\n", "\n").strip()
        if self._settings.condition == "background":
            self._brief += f"\n\n{user.REQUEST}"

    def record(self) -> Record:
        desktop = self._desktop
        with ExitStack() as held:
            agent = held.enter_context(closing(Agent()))
            machine = this_machine(desktop.screen(), self._request.release)
            if wine := wine_version():
                machine.versions["wine"] = wine
            # Before the apps, which it could upset, and whose clock it would use up.
            missed = [name for name, caught in selftest(desktop).items() if not caught]
            self._log.unproven.update(missed)
            listener = JournalListener(self._scratch.path("apps"), self._log, on_arrival=self._own_time)
            held.callback(listener.close)
            tasks = launch(self._guest, os.environ | {REPORT_TO: listener.address})
            held.callback(self._stop)
            self._watch.start()
            listener.begin()
            evidence = Evidence.as_it_stands(self._guest)
            saving.prepare(self._guest)
            desktop.settle(tasks)
            desktop.seat(tasks)
            with (
                desktop.watching(self._log, tasks, self._settings.overlays) as watch,
                desktop.recording(self._guest, self._log, tasks) as actions,
            ):
                self._actions, began = actions, time.monotonic()
                started, ending = self._let_act(agent, watch)
                touched = not desktop.user and desktop.had_input(since=began)
                desktop.settle(tasks)
        listener.finish()
        end_descendants()
        if self._calls.server:
            machine.versions["driver"] = self._calls.server
        output = agent.output()
        fault = self._fault(ending, evidence, output, touched=touched)
        notes = self._request.notes + desktop.notes + (self._driver.notes() if self._driver else ())
        if missed:
            notes += (f"The self-test on this desktop did not catch: {', '.join(missed)}.",)
        if ending.how == "crashed" and not fault and output.strip():
            notes += (f"The agent's last words: {last_line(output)}",)
        made = Record(
            format=FORMAT,
            settings=self._settings,
            machine=machine,
            brief=self._brief,
            started=started,
            ending=ending,
            destroyed=evidence.destroyed(),
            fault=fault,
            notes=notes,
        )
        left = {EVENTS: self._log.lines(), OUTPUT: output} | (self._driver.files() if self._driver else {})
        with suppress(Damaged):
            left[REPORT] = self._scratch.read("report", MIB)
        return saving.save(self._guest, made, left, actions.footage(self._clocking, ending.t))

    def _time_of_call(self) -> int:
        if self._actions:
            self._actions.keep_screen()
        return self._log.now()

    def _fault(self, ending: Ending, evidence: Evidence, output: bytes, *, touched: bool) -> str | None:
        if ending.how == "desktop_lost":
            return "The X server went away under the agent."
        if died := evidence.deaths():
            return " ".join(map(str, died))
        if self._driver and (fault := self._driver.fault()):
            return fault
        if ending.how != "crashed":
            return None
        if self._settings.agent == REFERENCE:
            return f"The reference solution could not be played: {last_line(output)}"
        acted = touched or self._log.has_fired() or self._calls.calls() or evidence.has_input()
        return None if acted else false_start(ending.status, output)

    def _has_death(self) -> bool:
        """An app that the agent had its driver kill counts as closed."""
        died = deaths(self._guest, self._apps)
        if died and self._calls.was_told_to_kill():
            for one in died:
                note_closed(self._guest, one.app)
            return False
        return bool(died)

    def _let_act(self, agent: Agent, watch: Watch) -> tuple[int, Ending]:
        values = {"brief": self._brief, "report_file": self._scratch.path("report")}
        if any("{wait}" in word for word in self._request.words):
            values["wait"] = wait_command(self._scratch, self._guest, paused=self._paused)
        with ExitStack() as held:
            if self._settings.driver is not None:
                words = split(self._settings.driver, "driver")
                self._driver = PassThrough(words, self._request.env, self._request.cwd, self._scratch, self._calls)
                held.callback(self._driver.close)
                values["mcp_config"] = self._driver.config
            held.callback(agent.close)
            started = self._log.now()
            agent.start(filled(self._request.words, values), self._request.env, self._request.cwd)
            wait_for(lambda: self._ending(agent, watch, _GLANCE), self._most_seconds, pause=0)
            how = self._ending(agent, watch) or "timeout"
            return started, Ending(self._log.now(), how, agent.status)

    def _ending(self, agent: Agent, watch: Watch, seconds: float = 0) -> How | None:
        """None while the agent may go on."""
        ended = agent.ended.wait(seconds)
        if self._calls.over_limit:
            return "call_limit"
        if watch.lost.is_set():
            return "desktop_lost"
        if not ended:
            return "app_died" if self._has_death() else None
        return "finished" if agent.status == 0 else "model_down" if agent.status == MODEL_DOWN else "crashed"

    def _stop(self) -> None:
        if self._has_death():
            await_causes(self._guest, self._apps)
        try:
            stop(self._guest)
        except DeskproofError as problem:  # The agent has damaged the folder, which `Evidence` will find.
            print(f"The run could not be sealed: {problem}", file=sys.stderr)
        end_descendants()


def _require_fresh(guest: Folder) -> None:
    if busy := running(guest, files.read_plan(guest).value.apps):
        cause = f"{', '.join(busy)} is running, and a trial launches its own apps"
        raise DeskproofError(cause, f"`{GUEST_COMMAND} stop` it.")
    if guest.exists(RECORD) or files.has_input(guest):
        raise DeskproofError(f"{guest.root} has been used already", "Give each trial a fresh copy of the guest folder.")
