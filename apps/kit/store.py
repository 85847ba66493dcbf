"""The one path from an action to the screen: apply the rule, append the entry, and only then tell the window."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, Generic, TypeVar

import msgspec

from deskproof.apps.catalog import part_of
from deskproof.apps.errors import Damaged
from deskproof.apps.journal import guest as files
from deskproof.apps.journal.chain import RECOPY
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.patch import diff
from deskproof.apps.journal.records import Actor, Entry, Operation
from deskproof.apps.journal.writer import Unwritable, Writer
from deskproof.apps.kit.rules import Action, Refused, Rules
from deskproof.apps.kit.state import AppState
from deskproof.apps.launcher.clock import Clock
from deskproof.apps.launcher.lock import Lock, app_lock

TEXT_LIMIT = 100_000
"""Characters in one argument of an action. It keeps every entry far below the limit on a line."""

REPORT_TO = "DESKPROOF_REPORT_TO"
"""During a trial, this variable names the socket of its recorder."""

S = TypeVar("S", bound=AppState)


class Store(Generic[S]):
    """Holds the app's lock from creation to `close`, and resumes from whatever the journal already has."""

    def __init__(self, guest: Folder, app: str) -> None:
        self.rules: Rules = part_of(app, "actions").RULES
        self.refusal: str | None = None
        """Why the latest action was refused."""
        self.fault: str | None = None
        """Why the journal cannot be written. Once it is set, no action is taken."""
        self._listeners: list[Callable[[], None]] = []
        self._telling = False
        self._clock = Clock(guest)
        with ExitStack() as held:
            self.lock = Lock(guest, app_lock(app), f"{app} is already running on this run. `deskproof stop` it first.")
            held.callback(self.lock.close)
            world = files.read_world(guest, app)
            chain = files.read_journal_so_far(guest, files.journal_file(app), world.digest)
            self.options = world.value.options
            try:
                self.state: S = msgspec.convert(files.replay(world.value.state, chain), part_of(app, "state").State)
            except msgspec.ValidationError as error:
                raise Damaged(f"{guest.label(files.world_file(app))}: {error}. {RECOPY}") from None
            self._writer = Writer(guest, files.journal_file(app), chain)
            held.callback(self._writer.close)
            self._report: Callable[[Entry], None] = lambda entry: None
            if recorder := os.environ.get(REPORT_TO):
                from deskproof.apps.kit.reporting import Reporter

                self._report = (reporter := Reporter(recorder, app)).tell
                held.callback(reporter.close)
            self._last = self._writer.append(self._clock.now(), "app", "ready", {})
            self._report(self._last)
            self._held = held.pop_all()

    def listen(self, listener: Callable[[], None]) -> None:
        """Calls the listener after every action, a refused one too, so that a control can fall back to the state."""
        self._listeners.append(listener)

    def dispatch(self, action: Action) -> bool:
        """Says whether the action was taken.

        What widgets hand in while they are being updated is an echo of that update and not input, so it is ignored.
        """
        if self._telling:
            return False
        after, refusal = self.state, None
        fields = msgspec.to_builtins(action)
        args = _storable(fields)
        try:
            if args != fields:
                raise Refused(f"The text is longer than {TEXT_LIMIT:,} characters, or holds a broken character.")
            after = self.rules.apply(self.state, action)
        except Refused as refused:
            refusal = str(refused)
        if self._append("input", action.journal_name(), args, refusal, tuple(diff(self.state, after))):
            self.state, self.refusal = after, refusal
        self.announce()
        return refusal is None and self.fault is None

    def announce(self) -> None:
        self._telling = True
        try:
            for listener in self._listeners:
                listener()
        finally:
            self._telling = False

    def report_bug(self, error: BaseException) -> None:
        """Leaves word for `check`, so that the app's own failure is not scored as the agent's."""
        self._append("app", "crashed", _storable({"error": f"{type(error).__name__}: {error}"[:500]}))

    def mute(self) -> None:
        """Takes no more actions. What widgets hand in as they are torn down is not input."""
        self.fault = self.fault or "The app is closed."
        self._listeners.clear()

    def close(self) -> None:
        self.mute()
        self._held.close()

    def _append(
        self,
        actor: Actor,
        name: str,
        args: dict[str, Any],
        refusal: str | None = None,
        patch: tuple[Operation, ...] = (),
    ) -> bool:
        if self.fault is None:
            try:
                self._last = self._writer.append(self._clock.now(), actor, name, args, refusal, patch)
                self._report(self._last)
            except Unwritable as error:
                self.fault = str(error)
                self.lock.note_fault(self.fault, self._last.hash)
        return self.fault is None


def _storable(value: Any) -> Any:
    """Cuts long text and replaces lone surrogates, which UTF-8 cannot hold."""
    if isinstance(value, str):
        return value[:TEXT_LIMIT].encode(errors="replace").decode()
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(map(_storable, value))
    return value
