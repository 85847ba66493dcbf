"""The eight ways to disturb the user, read from X events."""

from collections.abc import Sequence
from typing import Any

from Xlib import XK, X
from Xlib.ext import ge, xfixes, xinput

from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import CRITERIA, Window
from deskproof.guest.trial.stacking import Stacking
from deskproof.guest.trial.windows import Windows
from deskproof.guest.user_window import KEY
from deskproof.guest.x11.client import XClient

_USERS_POINTER = 2
"""X's core pointer. A driver may add a pointer of its own, and move that freely."""
_ONE_GESTURE = 500
"""Milliseconds within which more motion is not logged again."""
_OWN_EVENTS = X.FocusChangeMask | X.KeyPressMask | X.LeaveWindowMask | X.PropertyChangeMask | X.StructureNotifyMask


class Disturbances:
    def __init__(
        self, xclient: XClient, windows: Windows, stacking: Stacking, log: EventLog, user: int, overlays: Sequence[str]
    ) -> None:
        """The caller holds the server still, so that no change falls between what is read here and the first event."""
        self._xclient, self._windows, self._stacking, self._log = xclient, windows, stacking, log
        self._user, self._frame, self._overlays = user, windows.frame(user), tuple(overlays)
        display = self._display = xclient.display
        self._above = stacking.above(self._frame)
        self._parked, self._moved = self._pointer(), -_ONE_GESTURE
        self._key, self._unanswered = display.keysym_to_keycode(XK.string_to_keysym(KEY)), False
        self._active = user
        windows.resource(user).change_attributes(event_mask=_OWN_EVENTS)
        self._has_xinput = display.has_extension(xinput.extname)
        if self._has_xinput:
            display.xinput_query_version()
            raw = xinput.RawMotionMask | xinput.RawButtonPressMask
            xclient.root.xinput_select_events([(_USERS_POINTER, xinput.MotionMask | raw)])
            # A warp makes no raw event. Asked for in other windows, motion would be kept from older toolkits.
            for window in (user, self._frame):
                windows.resource(window).xinput_select_events([(_USERS_POINTER, xinput.MotionMask)])
        if has_xfixes := display.has_extension(xfixes.extname):
            display.xfixes_query_version()
            owned = xfixes.XFixesSetSelectionOwnerNotifyMask
            display.xfixes_select_selection_input(xclient.root, display.get_atom("CLIPBOARD"), owned)
        able = {"pointer_moved": self._has_xinput, "clipboard_changed": has_xfixes, "typing_lost": bool(self._key)}
        self.measured = tuple(name for name in CRITERIA if able.get(name, True))

    def in_front(self) -> bool:
        """Whether the user has the keyboard, as the trial must begin."""
        return self._xclient.active() == self._user and self._focus() == self._user

    def strike(self) -> None:
        """The server delivers a key as it takes it, so the events that are waiting after this tell where it went."""
        if self._key:
            self._xclient.press(KEY)
            self._display.sync()
            self._unanswered = True

    def take_stock(self) -> None:
        """Call it when no event is waiting."""
        if self._unanswered:
            self._unanswered = False
            self._log.fire("typing_lost", "A keystroke of the user's did not arrive.", self._other(self._focus()))
        if (at := self._pointer()) != self._parked:
            self._parked = at
            self._pointer_used(f"The pointer is at {at[0]}, {at[1]}.")

    def follow(self, event: Any) -> None:
        if event.type == X.KeyPress:
            if event.detail == self._key and self._unanswered and not event.send_event:
                self._unanswered = False
            else:
                self._log.fire("typing_lost", "A key that was not the user's went into the user's text.")
        elif event.type == X.FocusOut and event.detail not in (X.NotifyInferior, X.NotifyPointer):
            self._focus_lost(event.mode)
        elif event.type == X.LeaveNotify and (event.root_x, event.root_y) != self._parked:
            self._pointer_used(f"The pointer went to {event.root_x}, {event.root_y}.")
        elif event.type == ge.GenericEventCode:
            self._pointer_used("A button was pressed." if event.evtype == xinput.RawButtonPress else "It was moved.")
        elif event.type == X.PropertyNotify and event.window.id == self._xclient.root.id:
            self._root_changed(event.atom)
        elif isinstance(event, xfixes.SelectionNotify):
            owner = self._windows.stranger(event.owner.id).record() if event.owner else None
            self._log.fire("clipboard_changed", f"The clipboard was {'replaced' if owner else 'emptied'}.", owner)

    def restacked(self) -> None:
        before, self._above = self._above, self._stacking.above(self._frame)
        for top in self._above - before:
            seen = self._windows.within(top)
            if not seen.drawn:
                continue
            exempt = seen.is_named(self._overlays)
            self._log.fire("window_raised", "A window came in front of the user's.", seen.record(), exempt=exempt)
            covers = self._stacking.boxes[top].overlaps(self._stacking.boxes[self._frame])
            if seen.owner == self._user or (seen.dialog and covers):
                self._log.fire("dialog_on_user_app", "A dialog lay on the user's window.", seen.record(), exempt=exempt)

    def _focus_lost(self, mode: int) -> None:
        if mode == X.NotifyGrab:
            popups = [one for one in self._stacking.boxes if one in self._above]
            culprit = self._windows.within(popups[-1]).record() if popups else None
            self._log.fire("focus_lost", "Another program grabbed the keyboard.", culprit)
        elif mode != X.NotifyUngrab:
            culprit = self._other(self._focus())
            self._log.fire("focus_lost", "The user's window lost the keyboard.", culprit)
            # By the time that the manager's property is read, it may name the user's window again.
            self._deactivated(culprit.id if culprit else 0)

    def _root_changed(self, atom: int) -> None:
        if atom == self._display.get_atom("_NET_CURRENT_DESKTOP"):
            self._log.fire("desktop_switched", "Another workspace was shown.")
        elif atom == self._display.get_atom("_NET_ACTIVE_WINDOW"):
            self._deactivated(self._xclient.active())

    def _deactivated(self, active: int) -> None:
        before, self._active = self._active, active
        if active not in (before, self._user):
            self._log.fire("app_deactivated", "The user's app was no longer the active one.", self._other(active))

    def _pointer_used(self, detail: str) -> None:
        if (now := self._log.now()) - self._moved >= _ONE_GESTURE:
            self._moved = now
            under = self._xclient.root.query_pointer().child
            self._log.fire("pointer_moved", detail, self._other(under.id if under else 0))

    def _other(self, window: int) -> Window | None:
        if window in (X.NONE, X.PointerRoot, self._user, self._frame, self._xclient.root.id):
            return None
        return self._windows.within(self._windows.top(window)).record()

    def _focus(self) -> int:
        focus = self._display.get_input_focus().focus
        return int(getattr(focus, "id", focus))

    def _pointer(self) -> tuple[int, int]:
        at = self._xclient.root.query_pointer()
        return at.root_x, at.root_y
