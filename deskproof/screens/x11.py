"""Apps in their own processes on an X display: AT-SPI to read, XTEST to act."""

import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from typing import TYPE_CHECKING

from Xlib import error

from deskproof.core.actions import MouseButton
from deskproof.core.clock import Clock
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_plan
from deskproof.core.layout import USUAL_SCREEN, Box, Point, Size
from deskproof.core.lock import app_lock, last_owner
from deskproof.desktop.isolated import isolated_desktop
from deskproof.guest.launcher.advance import advance, await_events
from deskproof.guest.launcher.journal import running
from deskproof.guest.launcher.launch import launch
from deskproof.guest.launcher.stop import stop
from deskproof.guest.x11.client import XClient
from deskproof.guest.x11.screenshot import as_rgb, grab
from deskproof.screens.atspi import Bus, BusNode
from deskproof.screens.documents import BesideProgram
from deskproof.screens.pointer import TOOLTIP_SECONDS, PointerBackend
from deskproof.screens.window_tree import program_windows
from deskproof.tasks.backend import Node
from deskproof.tasks.picture import Picture
from deskproof.tasks.screen import ScreenError

if TYPE_CHECKING:
    from PySide6.QtGui import QImage

_PAUSE = 0.05
_MOST_PAUSES = 400
_JOIN_SECONDS = 30
_GLANCE_MS = 100
_DOUBLE_CLICK_REACH = 12
_BUTTONS = {"left": 1, "middle": 2, "right": 3, "back": 8, "forward": 9}


@contextmanager
def shown_on_x11(guest: Folder, screen: Size = USUAL_SCREEN) -> Iterator["X11"]:
    """Uses the launched apps and leaves them running, or else starts them on a desktop of their own."""
    apps = read_plan(guest).value.apps
    with ExitStack() as held:
        if not (up := running(guest, apps)):
            env = held.enter_context(isolated_desktop(*screen))
            held.callback(stop, guest)
            launch(guest, env)
        elif len(up) < len(apps):
            raise DeskproofError(f"Only {', '.join(up)} is running", "`deskproof launch` the rest, or `stop` the run.")
        first = last_owner(guest, app_lock(apps[0]))
        advice = "`deskproof stop` the run, and `solve --via x11` will start a desktop of its own."
        if not first.display or not first.bus:
            lacking = "session bus" if first.display else "X display"
            raise DeskproofError(f"The apps were launched with no {lacking}", advice)
        try:
            xclient = held.enter_context(closing(XClient(first.desktop())))
            bus = held.enter_context(closing(Bus(first.bus, read_plan(guest).value.scale)))
        except (OSError, RuntimeError, ValueError, error.DisplayError) as problem:
            raise DeskproofError(f"The desktop of the launched apps cannot be used: {problem}", advice) from None
        yield X11(guest, xclient, bus)


class X11(PointerBackend):
    _tooltip_seconds = TOOLTIP_SECONDS

    def __init__(self, guest: Folder, xclient: XClient, bus: Bus) -> None:
        plan = read_plan(guest).value
        super().__init__({app: BesideProgram(guest, app, name) for app, name in plan.documents.items()})
        self.xclient, self.bus, self._guest, self._clock = xclient, bus, guest, Clock(guest)
        self.owners = {app: last_owner(guest, app_lock(app)) for app in plan.apps}
        self.scale = plan.scale
        self._clock_mode = plan.timing.clock if plan.timing else None
        self._front = ""
        self._roots: dict[int, BusNode] = {}
        self._tree: list[BusNode] | None = None
        self._at: Point = (0, 0)
        self._clicked: Point | None = None

    def windows(self, app: str) -> Sequence[Node]:
        if app != self._front:
            self._front = app
            self.xclient.activate(self._window)
            self._settle()
        if app in self.documents:
            return program_windows(self.xclient, self.bus, self._window)
        if self._tree is None:
            self._tree = self.root(app).children
            for window in self._tree:
                window.parent = None
        return self._tree

    def root(self, app: str) -> BusNode:
        """The app's own object, with nothing read below it yet."""
        pid, deadline = self.owners[app].pid, time.monotonic() + _JOIN_SECONDS
        while pid not in self._roots:  # An app joins the bus a moment after its window is up.
            if time.monotonic() > deadline:
                raise ScreenError(f"{app} did not join the accessibility bus")
            self._roots = self.bus.applications()
            time.sleep(0 if pid in self._roots else _PAUSE)
        return BusNode(self.bus, self._roots[pid].owner, self._roots[pid].path)

    def await_change(self, waited: int) -> bool:
        time.sleep(_PAUSE)
        self._tree = None
        return waited < _MOST_PAUSES

    def now(self) -> int:
        return self._clock.now()

    def let_pass(self, most: int) -> None:
        if self._clock_mode == "paused":
            due = await_events(self._guest)
            advance(self._guest, (most if due is None else min(most, due - self.now())) / 1000)
        else:
            time.sleep(min(self._clock.real_ms(most), _GLANCE_MS) / 1000)
        self._tree = None

    def rest(self) -> None:
        time.sleep(self._tooltip_seconds)
        self._settle()

    def picture(self) -> "QImage":
        from PySide6.QtGui import QImage

        size = self.xclient.root.get_geometry()
        pixels, formats = grab(self.xclient.root, size.width, size.height), QImage.Format
        return QImage(pixels, size.width, size.height, formats.Format_RGB32).convertToFormat(formats.Format_RGB888)

    def pixels(self, box: Box) -> Picture:
        x, y, width, height = box
        return Picture(width, height, bytes(as_rgb(grab(self.xclient.root, width, height, y, x))))

    @property
    def _window(self) -> int:
        return self.owners[self._front].window or 0

    def _move(self, to: Point) -> None:
        self._at = to
        self.xclient.move(to)

    def _click(self, button: MouseButton, count: int, held: str) -> None:
        self._forget_last_click()
        if held:
            self.xclient.key(held, True)
        for _ in range(count):
            self.xclient.button(_BUTTONS[button], True)
            self.xclient.await_manager()
            self.xclient.button(_BUTTONS[button], False)
        if held:
            self.xclient.key(held, False)

    def _button(self, button: MouseButton, down: bool) -> None:
        if down:
            self._forget_last_click()
        self.xclient.button(_BUTTONS[button], down)

    def _forget_last_click(self) -> None:
        """Qt stops waiting for a double click once the pointer has strayed, which is quicker than its interval."""
        at = self._at
        if self._clicked == at:
            self._move((at[0] + _DOUBLE_CLICK_REACH, at[1]))
            self._settle()
            self._move(at)
            self._settle()
        self._clicked = at

    def _wheel(self, notches: int, across: int = 0) -> None:
        for button in [5 if notches > 0 else 4] * abs(notches) + [7 if across > 0 else 6] * abs(across):
            for down in (True, False):
                self.xclient.button(button, down)

    def _chord(self, chord: str) -> None:
        self.xclient.press(chord)

    def _text(self, text: str) -> None:
        for letter in text:
            self.xclient.letter(letter, self._settle)

    def _settle(self) -> None:
        self._tree = None
        for _ in range(3):  # The app may open a window, which the manager places, which the app hears of.
            self.xclient.await_manager()
            self.xclient.await_app(self._window)
            if self._front not in self.documents:
                # Qt answers a ping as it reads its input, before acting on any. It answers the bus only afterwards.
                self.bus.ask_all([self.root(self._front).call("Accessible", "GetRole")])
        # An action in one app moves a paused clock for all. What is read next must not depend on who noticed.
        if self._clock_mode == "paused":
            await_events(self._guest)
