"""A connection to an X display: XTEST for input, and round trips that prove the input was dealt with."""

import select
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from Xlib import XK, X, Xatom, error
from Xlib.ext import xtest
from Xlib.protocol.event import ClientMessage

from deskproof.core.layout import Box, Size
from deskproof.core.platform import time_limit
from deskproof.guest.x11.authority import connect

_SECONDS = time_limit(30)
_ALL_FOUR_BY_THE_USER = 0x2F00
_KEYS = {
    "Ctrl": "Control_L",
    "Shift": "Shift_L",
    "Alt": "Alt_L",
    "Super": "Super_L",
    "Enter": "Return",
    "Backspace": "BackSpace",
    "Space": "space",
    "PageUp": "Prior",
    "PageDown": "Next",
}


class NoAnswer(Exception):
    """A window has closed, or its program or the window manager does not answer."""


class Window(NamedTuple):
    id: int
    pid: int
    title: str


class XClient:
    def __init__(self, env: Mapping[str, str]) -> None:
        self.display = connect(env)
        self.display.set_error_handler(lambda *_: None)  # A window may close between two requests.
        self.root = self.display.screen().root
        # Qt answers a ping with the first mask, and other toolkits with the second.
        self.root.change_attributes(event_mask=X.StructureNotifyMask | X.SubstructureNotifyMask)
        self._probe = self.root.create_window(0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask)
        self._pings = 0

    def close(self) -> None:
        with suppress(error.ConnectionClosedError):
            self.display.close()

    def move(self, to: tuple[int, int]) -> None:
        xtest.fake_input(self.display, X.MotionNotify, x=to[0], y=to[1])

    def button(self, number: int, down: bool) -> None:
        xtest.fake_input(self.display, X.ButtonPress if down else X.ButtonRelease, number)

    def key(self, name: str, down: bool) -> None:
        keysym = ord(name.lower()) if len(name) == 1 else XK.string_to_keysym(_KEYS.get(name, name))
        if not (code := self.display.keysym_to_keycode(keysym)):
            raise ValueError(f"there is no key {name!r}")
        xtest.fake_input(self.display, X.KeyPress if down else X.KeyRelease, code)

    def letter(self, letter: str, settle: Callable[[], None]) -> None:
        keysym = XK.XK_Return if letter == "\n" else ord(letter) if ord(letter) < 0x100 else 0x1000000 + ord(letter)
        for code, level in self.display.keysym_to_keycodes(keysym):
            if level < 2:
                self._strike(code, shifted=level == 1)
                return
        # The keyboard lacks it, so a spare key stands in until the app has read it.
        info = self.display.display.info
        code = next(
            c for c in range(info.max_keycode, info.min_keycode, -1) if not self.display.keycode_to_keysym(c, 0)
        )
        self.display.change_keyboard_mapping(code, [(keysym, keysym)])
        settle()
        self._strike(code, shifted=False)
        settle()
        self.display.change_keyboard_mapping(code, [(0, 0)])

    def press(self, chord: str) -> None:
        """Such as `Ctrl+Shift+S`."""
        keys = chord.split("+")
        for key in keys:
            self.key(key, True)
        for key in reversed(keys):
            self.key(key, False)

    def windows(self) -> list[Window]:
        """Those that the window manager holds, oldest first, but no taskbar. The pid is 0 where one gives none."""
        found = []
        for number in self._property("_NET_CLIENT_LIST") or ():
            with suppress(error.BadWindow):
                if self._atom("_NET_WM_WINDOW_TYPE_DOCK") in (self._property("_NET_WM_WINDOW_TYPE", number) or ()):
                    continue
                pid, title = (self._property(name, number) for name in ("_NET_WM_PID", "_NET_WM_NAME"))
                found.append(Window(number, pid[0] if pid else 0, (title or b"").decode(errors="replace")))
        return found

    def active(self) -> int:
        """The window that has the keyboard, or 0."""
        return int((self._property("_NET_ACTIVE_WINDOW") or (0,))[0])

    def geometry(self, window: int) -> tuple[int, int, int, int]:
        """Left, top, width and height on the screen."""
        target = self.display.create_resource_object("window", window)
        corner, size = self.root.translate_coords(target, 0, 0), target.get_geometry()
        return corner.x, corner.y, size.width, size.height

    def screen(self) -> Size:
        size = self.root.get_geometry()
        return Size(size.width, size.height)

    def place(self, window: int, box: Box) -> None:
        """`box` takes in the frame that the window manager gives it."""
        maximised = (self._atom(f"_NET_WM_STATE_MAXIMIZED_{way}") for way in ("HORZ", "VERT"))
        self._tell_manager(window, "_NET_WM_STATE", 0, *maximised, 2)  # 0 removes them.
        self.await_manager()
        left, right, top, bottom = self._property("_NET_FRAME_EXTENTS", window) or (0, 0, 0, 0)
        inside = box.x + left, box.y + top, box.width - left - right, box.height - top - bottom
        self._tell_manager(window, "_NET_MOVERESIZE_WINDOW", X.StaticGravity | _ALL_FOUR_BY_THE_USER, *inside)
        self.await_manager()

    @contextmanager
    def on_another_workspace(self) -> Iterator[None]:
        """Where there is but one, a second is added meanwhile."""
        names = "_NET_CURRENT_DESKTOP", "_NET_NUMBER_OF_DESKTOPS"
        current, count = (int((self._property(name) or (0,))[0]) for name in names)

        def ask(name: str, value: int) -> None:
            self._tell_manager(self.root.id, name, value)
            self.await_manager()

        if count == 1:
            ask(names[1], 2)
        ask(names[0], 0 if current else 1)
        try:
            yield
        finally:
            ask(names[0], current)
            if count == 1:
                ask(names[1], 1)

    def has_manager(self) -> bool:
        return self._property("_NET_SUPPORTING_WM_CHECK") is not None

    def show_manager_the_time(self) -> None:
        """xfwm4 stamps a change of focus with the time of the last event that it saw, and the X server ignores a change
        that is older than the last. As it starts, xfwm4 sets the focus after that event, so it needs a newer one.
        """
        self.root.change_property(self._atom("_DESKPROOF_TIME"), Xatom.STRING, 8, b"")

    def activate(self, window: int) -> None:
        if self.has_manager():
            self._tell_manager(window, "_NET_ACTIVE_WINDOW", 2, X.CurrentTime)  # 2: on behalf of the user.
        else:
            target = self.display.create_resource_object("window", window)
            shown = [one for one in self.root.query_tree().children if one.get_attributes().map_state == X.IsViewable]
            # With no manager, nobody else keeps a dialog above its window.
            for one in (target, *(one for one in shown if one.get_wm_transient_for() == target)):
                one.configure(stack_mode=X.Above)
                one.set_input_focus(X.RevertToParent, X.CurrentTime)

    def await_manager(self) -> None:
        """The window manager sees a click before the app does, and places and focuses new windows."""
        if self._atom("_NET_REQUEST_FRAME_EXTENTS") in (self._property("_NET_SUPPORTED") or ()):
            self._tell_manager(self._probe.id, "_NET_REQUEST_FRAME_EXTENTS", others=False)
            self._await("the window manager", lambda event: event.type == X.PropertyNotify)

    def await_app(self, window: int, seconds: float = _SECONDS) -> None:
        """An app answers a ping in turn, after the input that came before it."""
        self._pings += 1
        data = [self._atom("_NET_WM_PING"), self._pings, window, 0, 0]
        target = self.display.create_resource_object("window", window)

        def require_open() -> None:
            try:
                target.get_geometry()
            except error.BadDrawable:
                raise NoAnswer("the app's window has closed") from None

        require_open()
        target.send_event(ClientMessage(window=target, client_type=self._atom("WM_PROTOCOLS"), data=(32, data)))
        # The input before the ping may be what closes the window, and then no answer comes.
        self._await(
            "the app", lambda one: one.type == X.ClientMessage and list(one.data[1]) == data, require_open, seconds
        )

    def _strike(self, code: int, shifted: bool) -> None:
        if shifted:
            self.key("Shift", True)
        xtest.fake_input(self.display, X.KeyPress, code)
        xtest.fake_input(self.display, X.KeyRelease, code)
        if shifted:
            self.key("Shift", False)

    def _atom(self, name: str) -> int:
        return int(self.display.get_atom(name))

    def _property(self, name: str, window: int = 0) -> Any:
        owner = self.display.create_resource_object("window", window) if window else self.root
        found = owner.get_full_property(self._atom(name), X.AnyPropertyType)
        return found.value if found else None

    def _tell_manager(self, window: int, message: str, *data: int, others: bool = True) -> None:
        """`others` are all who watch the root window. Waking them would keep a program from coming to rest."""
        event = ClientMessage(window=window, client_type=self._atom(message), data=(32, [*data, 0, 0, 0, 0, 0][:5]))
        self.root.send_event(event, event_mask=X.SubstructureRedirectMask | (X.SubstructureNotifyMask if others else 0))

    def _await(
        self,
        whom: str,
        wanted: Callable[[Any], bool],
        look: Callable[[], None] = lambda: None,
        seconds: float = _SECONDS,
    ) -> None:
        deadline = time.monotonic() + seconds
        self.display.flush()
        while (left := deadline - time.monotonic()) > 0:
            while self.display.pending_events():
                if wanted(self.display.next_event()):
                    return
            if not select.select([self.display], [], [], min(left, 0.1))[0]:
                look()
        raise NoAnswer(f"{whom} did not answer within {seconds} s")
