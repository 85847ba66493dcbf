"""The one path from an action to the screen: apply the rule, append the entry, and only then tell the window."""

import os
import socket
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from typing import Any, Generic, TypeVar

import msgspec

from deskproof.core import guest_folder as files, schedule as timing
from deskproof.core.catalog import app_spec
from deskproof.core.catalogues import ENGLISH
from deskproof.core.chain import LINE_LIMIT, RECOPY
from deskproof.core.clock import Clock
from deskproof.core.errors import GUEST_COMMAND, Damaged, DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.language import set_language, tr
from deskproof.core.lock import Lock, app_lock
from deskproof.core.looks import read_look
from deskproof.core.office import OfficeState
from deskproof.core.patch import diff
from deskproof.core.records import Actor, Entry, Operation
from deskproof.core.rules import Action, Refused, Rules, Scripted
from deskproof.core.script import Script
from deskproof.core.state import AppState
from deskproof.core.stepping import Stepper
from deskproof.core.writer import Unwritable, Writer

_LOOPBACK = "127.0.0.1"
TEXT_LIMIT = 100_000
"""Characters in one argument of an action. It keeps every entry far below the limit on a line."""

_KEPT_FREE = 16 * LINE_LIMIT
"""Bytes of a journal that input may not take, so that the script's events still fit."""
_ENVELOPE = 1024
"""More than an entry takes beside its arguments and its patch."""

REPORT_TO = "DESKPROOF_REPORT_TO"
"""During a trial, this variable names the socket of its recorder."""

S = TypeVar("S", bound=AppState)
Dispatch = Callable[[Action], object]
"""`Store.dispatch`, for a widget that needs no more of the store."""


class Reporter:
    """Tells the recorder of a trial of each entry that an app writes."""

    def __init__(self, address: str, app: str) -> None:
        """`address` is the path of a Unix socket, or `127.0.0.1:PORT` for Windows, where Python has none."""
        host, _, port = address.rpartition(":")
        by_port = host == _LOOPBACK and port.isdecimal()
        self._app, self._socket = app, socket.socket(socket.AF_INET if by_port else socket.AF_UNIX)
        with suppress(OSError):  # An app works on without a recorder, and its entries then count as not reported.
            self._socket.connect((host, int(port)) if by_port else address)

    def tell(self, entry: Entry) -> None:
        with suppress(OSError):
            self._socket.sendall(f"{self._app} {entry.t} {entry.seq} {entry.hash}\n".encode())

    def close(self) -> None:
        self._socket.close()


class Store(Generic[S]):
    """Holds the app's lock from creation to `close`, and resumes from whatever the journal already has."""

    def __init__(self, guest: Folder, app: str, *, launched: bool = True) -> None:
        """One that is not `launched` has no window, and writes no `ready`."""
        self.rules: Rules = app_spec(app).rules.load()
        self.refusal: str | None = None
        """Why the latest action was refused."""
        self.fault: str | None = None
        """Why the journal cannot be written. Once it is set, no action is taken."""
        self._listeners: list[Callable[[], None]] = []
        self._telling = False
        self.clock = Clock(guest)
        self._script: Script | None = None
        self._stepper: Stepper | None = None
        with ExitStack() as held:
            self.lock = Lock(guest, app_lock(app), f"{app} is already running. `{GUEST_COMMAND} stop` it first.")
            held.callback(self.lock.close)
            world = files.read_world(guest, app)
            chain = files.read_journal_so_far(guest, files.journal_file(app), world.digest)
            self.options = world.value.options
            self.look = read_look(self.options)
            set_language(self.options.get("language", ENGLISH))
            self.opened_at: str = world.value.state.get("now", "")
            """The world's moment at which the run's clock read 0."""
            try:
                self.state: S = msgspec.convert(files.replay(world.value.state, chain), app_spec(app).state.load())
                if world.value.script:
                    self._script = Script(timing.follow(world.value.script, chain), self.rules)
                    self._stepper = Stepper(guest)
            except (ValueError, msgspec.ValidationError) as error:
                raise Damaged(str(error), RECOPY, file=guest.label(files.world_file(app))) from None
            self._writer = Writer(guest, files.journal_file(app), chain)
            held.callback(self._writer.close)
            self._report: Callable[[Entry], None] = lambda entry: None
            if recorder := os.environ.get(REPORT_TO):
                self._report = (reporter := Reporter(recorder, app)).tell
                held.callback(reporter.close)
            self._reached = chain.entries[-1].hash if chain.entries else chain.anchor
            if launched:
                if chain.entries:
                    self.play(self.clock.now())
                if self.fault is not None:
                    raise Unwritable(self.fault)
                self._note(self._writer.append(self._now_for_app(), "app", "ready", {}))
            self._held = held.pop_all()

    @property
    def timed(self) -> bool:
        return self._script is not None

    @property
    def failure(self) -> str | None:
        """What to say of the latest action that the rules took, if it failed."""
        return tr(self.state.failure) if isinstance(self.state, OfficeState) and self.state.failure else None

    def listen(self, listener: Callable[[], None]) -> None:
        """Calls the listener after every action, a refused one too, so that a control can fall back to the state."""
        self._listeners.append(listener)

    def dispatch(self, action: Action) -> bool:
        """Says whether the action was taken.

        What widgets hand in while they are being updated is an echo of that update and not input, so it is ignored.
        """
        if self._telling:
            return False
        if self._writer.room < _KEPT_FREE:  # A fault would turn the agent's failure into an error.
            self.refusal = tr("The journal is full, so the app takes no more actions.")
            self.announce()
            return False
        self.play(now := self._now_for_input())
        fields = msgspec.to_builtins(action)
        args, refusal = _storable(fields), None
        if args != fields:
            refusal = tr(
                "The text is longer than {limit} characters, or holds a broken character.", limit=f"{TEXT_LIMIT:,}"
            )
        elif isinstance(action, Scripted):
            refusal = tr("That is not possible here.")
        refusal = self._take(now, "input", self.rules, action, args, refusal)
        if self.fault is None:
            self.refusal = refusal
        if self.timed:
            self.play(self.clock.now())
        self.announce()
        return refusal is None and self.fault is None and self.failure is None

    def next_event(self) -> int | None:
        upcoming = self._script.schedule.next if self._script else None
        return upcoming[0] if upcoming else None

    def catch_up(self) -> None:
        """Applies the events that are due, and tells the window if that changed anything."""
        if not self._telling:
            before = self.state, self.fault
            self.play(self.clock.now())
            if self.state is not before[0] or self.fault != before[1]:
                self.announce()

    def play(self, now: int) -> None:
        """Applies the events up to `now`, each at its own time, and tells nobody."""
        if self._script is not None:
            for t, action, args in self._script.due(now):
                if self.fault is not None:
                    break
                self._take(t, "script", self._script.rules, action, args)

    def announce(self) -> None:
        self._telling = True
        try:
            for listener in self._listeners:
                listener()
        finally:
            self._telling = False

    def report_bug(self, error: BaseException) -> None:
        """Leaves word for `check`, so that the app's own failure is not scored as the agent's."""
        args = _storable({"error": tr("control::{name}: {value}", name=type(error).__name__, value=error)[:500]})
        self._append(self._now_for_app(), "app", "crashed", args)

    def mute(self) -> None:
        """Takes no more actions. What widgets hand in as they are torn down is not input."""
        self.fault = self.fault or "The app is closed."
        self._listeners.clear()

    def close(self) -> None:
        self.mute()
        self._held.close()

    def _now_for_input(self) -> int:
        if self._stepper and self.fault is None and self.clock.step:
            try:
                return self._stepper.step()
            except DeskproofError as error:
                self._fail(error)
        return self.clock.now()

    def _now_for_app(self) -> int:
        """Not past an event that is still to be applied, which must keep its own time."""
        now, due = self.clock.now(), self.next_event()
        return now if due is None else min(now, due)

    def _take(
        self, t: int, actor: Actor, rules: Rules, action: Action, args: dict[str, Any], refusal: str | None = None
    ) -> str | None:
        after = self.state
        try:
            after = after if refusal else rules.apply(after.at(max(t, self._writer.latest)), action)
        except Refused as refused:
            refusal = str(refused)
        patch = tuple(diff(self.state, after))
        if actor == "input" and len(msgspec.json.encode((args, patch))) > LINE_LIMIT - _ENVELOPE:
            after, patch, refusal = self.state, (), tr("That changes too much text at once.")
        if self._append(t, actor, action.journal_name(), args, refusal, patch):
            self.state = after
        return refusal

    def _append(
        self,
        t: int,
        actor: Actor,
        name: str,
        args: dict[str, Any],
        refusal: str | None = None,
        patch: tuple[Operation, ...] = (),
    ) -> bool:
        if self.fault is None:
            try:
                self._note(self._writer.append(t, actor, name, args, refusal, patch))
            except Unwritable as error:
                self._fail(error)
        return self.fault is None

    def _note(self, entry: Entry) -> None:
        self._reached = entry.hash
        self._report(entry)
        if self._script:
            self._script.schedule.note(entry)

    def _fail(self, error: DeskproofError) -> None:
        self.fault = str(error)
        self.lock.note_fault(self.fault, self._reached)


def play_out(guest: Folder, app: str, now: int) -> None:
    """For an app that is closed."""
    with closing(Store[Any](guest, app, launched=False)) as store:
        store.play(now)


def _storable(value: Any) -> Any:
    """Cuts long text and replaces lone surrogates, which UTF-8 cannot hold."""
    if isinstance(value, str):
        return value[:TEXT_LIMIT].encode(errors="replace").decode()
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_storable, value))
    return value
