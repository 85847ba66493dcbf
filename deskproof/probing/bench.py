"""The bench on a desktop: it shows each probe, says where its widgets are, and reads its journal.

The probes are the script of a world whose clock is paused. So nothing on the screen leads from one to the next.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from typing import TypeVar

import msgspec
from Xlib import X
from Xlib.ext import xtest

from deskproof.apps.probes import SPEC
from deskproof.apps.probes.actions import Show, Use
from deskproof.apps.probes.state import Bench as BenchState
from deskproof.core.canonical import pretty
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import PLAN, journal_file, world_file
from deskproof.core.layout import Box
from deskproof.core.patch import plain
from deskproof.core.platform import time_limit, wait_for
from deskproof.core.records import FORMAT, Entry, Event, Plan, Timing, World
from deskproof.core.stepping import Stepper
from deskproof.core.whole import write_whole
from deskproof.guest.launcher.launch import launch
from deskproof.guest.launcher.stop import stop
from deskproof.guest.x11.client import XClient
from deskproof.screens.atspi import Bus, BusNode
from deskproof.tasks.screen import Gone

T = TypeVar("T")
_APART = 100_000
"""Milliseconds between two events of the script. Each input moves the clock by one."""
SECONDS = time_limit(30)


def until(look: Callable[[], T | None], what: str, pause: float = 0.01) -> T:
    """`what` completes "The bench did not …"."""
    found: list[T | None] = [None]

    def holds() -> object:
        found[0] = look()
        return found[0]

    if not wait_for(holds, SECONDS, pause) or found[0] is None:
        raise DeskproofError(f"The bench did not {what} within {SECONDS} s.")
    return found[0]


class Bench(ABC):
    pid: int
    window: int

    def __init__(self, guest: Folder, shows: Sequence[Show], env: Mapping[str, str], held: ExitStack) -> None:
        self._guest, self._shows, self._shown = guest, shows, -1
        self._entries, self._unread = list[Entry](), b""
        script = tuple(Event(n * _APART, Show.journal_name(), plain(one)) for n, one in enumerate(shows, 1))
        plan = Plan(FORMAT, (SPEC.name,), timing=Timing("paused", 1, len(shows) * _APART))
        write_whole(guest, PLAN, pretty(plan))
        write_whole(
            guest, world_file(SPEC.name), pretty(World(FORMAT, SPEC.name, {}, plain(BenchState("", {})), script))
        )
        self.xclient = held.enter_context(closing(XClient(env)))
        self._bus = held.enter_context(closing(Bus(env["DBUS_SESSION_BUS_ADDRESS"])))
        self._open(env, held)
        self._journal = held.enter_context(open(guest.path(journal_file(SPEC.name)), "rb"))  # noqa: SIM115
        self._root = until(lambda: self._bus.applications().get(self.pid), "join the accessibility bus", 0.05)

    @abstractmethod
    def _open(self, env: Mapping[str, str], held: ExitStack) -> None: ...
    @abstractmethod
    def _play(self, now: int) -> None: ...
    @abstractmethod
    def _round_trip(self) -> None:
        """Returns when the input that the windows have read is in the journal."""

    def _extra_windows(self, show: Show) -> set[str]:
        return {widget.window for widget in show.widgets.values() if widget.window != "main"}

    def reset_input(self) -> None:
        """So that no cell pays for the one before. It lets go of whatever is held, and then clicks beside the widgets.

        That closes a menu, and mends what a toolkit believes of the buttons and of the last click's place.
        """
        xclient = self.xclient
        for byte, bits in enumerate(xclient.display.query_keymap()):
            for code in (8 * byte + bit for bit in range(8) if bits >> bit & 1):
                xtest.fake_input(xclient.display, X.KeyRelease, code)
        xclient.activate(self.window)
        xclient.await_manager()
        xclient.move(Box(*xclient.geometry(self.window)).point(0.05, 0.9))
        held = xclient.root.query_pointer().mask
        for button in (button for button in (1, 2, 3) if held & X.Button1Mask << button - 1):
            xclient.button(button, False)
        for down in (True, False):
            xclient.button(1, down)
            xclient.await_manager()
        self.settle()

    def show_next(self) -> dict[str, int]:
        """Gives the X window of `main`, `twin` and `dialog`."""
        self._shown += 1
        show, before = self._shows[self._shown], {one.id for one in self.xclient.windows()} - {self.window}
        self._play((self._shown + 1) * _APART)
        until(lambda: sum(entry.actor == "script" for entry in self._read()) > self._shown, "show its probe")
        extra = self._extra_windows(show)

        def opened() -> list[int] | None:
            others = [one for one in self.windows() if one != self.window]
            return [self.window, *others] if len(others) == len(extra) and before.isdisjoint(others) else None

        self._round_trip()
        _, *others = until(opened, "have just the probe's windows")
        self.settle()
        return dict.fromkeys(("main", "twin", "dialog"), self.window) | dict(zip(extra, others, strict=True))

    def windows(self) -> list[int]:
        """The main one last."""
        others = (one.id for one in self.xclient.windows() if one.pid == self.pid and one.id != self.window)
        return [*others, self.window]

    def settle(self) -> None:
        """Returns when all input so far is in the journal."""
        for _ in range(2):  # The manager sees a click first, and the window that it raises hears of that.
            self.xclient.await_manager()
            self.xclient.await_app(self.window)
            self._round_trip()

    def uses(self) -> list[Use]:
        """All that were taken, from the start. A fault of the app's own must not pass for the driver's."""
        for entry in self._read():
            if entry.action == "crashed":
                raise DeskproofError(f"The bench had an error: {entry.args.get('error')}")
        return [msgspec.convert(entry.args, Use) for entry in self._entries if entry.taken]

    def locate(self, label: str, window: int, unlike: Box | None = None) -> Box:
        """Waits until the accessibility tree has it within that window, so that the driver can find it too."""

        def look() -> Box | None:
            frame = Box(*self.xclient.geometry(window))
            try:
                boxes = (node.box for node in _below(BusNode(self._bus, self._root.owner, self._root.path), label))
                return next((box for box in boxes if box.width and frame.holds(box.point()) and box != unlike), None)
            except Gone:
                return None

        return until(look, f"put “{label}” into its accessibility tree", 0.03)

    def _read(self) -> list[Entry]:
        whole, _, self._unread = (self._unread + self._journal.read()).rpartition(b"\n")
        self._entries += msgspec.json.Decoder(Entry).decode_lines(whole)
        return self._entries


class AppBench(Bench):
    def _open(self, env: Mapping[str, str], held: ExitStack) -> None:
        (launched,) = launch(self._guest, env)
        held.callback(stop, self._guest)
        self.pid, self.window = launched.pid, launched.window

    def _play(self, now: int) -> None:
        Stepper(self._guest).advance(now - Clock(self._guest).now())

    def _round_trip(self) -> None:
        # Qt answers a ping as it reads its input, before acting on any. It answers the bus only afterwards.
        self._bus.ask(self._root.call("Accessible", "GetRole"))


def _below(node: BusNode, name: str) -> Iterator[BusNode]:
    for child in node.children:
        if child.name == name:
            yield child
        else:
            yield from _below(child, name)
