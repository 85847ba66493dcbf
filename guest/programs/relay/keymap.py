"""What a key means, and the keys that a program understands in place of one that it would drop."""

import sys
from typing import Any

from Xlib import XK, X

from deskproof.apps.kit.remapping import Remapping
from deskproof.guest.programs.relay.events import Event

_FUNCTIONS = range(0xFF00, 0x10000)
_MODIFIERS = range(XK.XK_Shift_L, XK.XK_Hyper_R + 1)
_CHORD = X.ControlMask | X.Mod1Mask | X.Mod4Mask
_BY_NUMBER = X.ControlMask | X.ShiftMask


class Keymap:
    def __init__(self, display: Any, *, hears_releases: bool) -> None:
        self._display, self._hears_releases = display, hears_releases
        self._remapping: Remapping | None = None
        try:
            self._remapping = Remapping(None, display.sync)
        except OSError as error:
            self._give_up(error)

    def is_command(self, press: Event) -> bool:
        keysym = self._keysym(press)
        return keysym not in _MODIFIERS and (keysym in _FUNCTIONS or bool(press.modifiers & _CHORD))

    def mend(self, press: Event) -> list[Event]:
        keysym = self._keysym(press)
        letter = "" if keysym else self._lent_letter(press)
        if keysym == XK.XK_Linefeed or letter == "\n":  # What `xdotool type` sends for a line break.
            return self._stroke(press, XK.XK_Return, press.modifiers)
        if letter < " " or press.modifiers & _CHORD:
            return [press]
        if press.modifiers & X.ShiftMask and len(letter.upper()) == 1:
            letter = letter.upper()
        return self._by_number(letter, press)

    def _by_number(self, letter: str, like: Event) -> list[Event]:
        """GTK's own way to enter any letter, which has two forms: Ctrl+Shift+U, and the letter's number."""
        start, number = self._stroke(like, XK.XK_u, _BY_NUMBER), f"{ord(letter):x}"
        if not self._hears_releases:
            return [*start, *(event for key in f"{number} " for event in self._stroke(like, ord(key), _BY_NUMBER))]
        # Outside a text field, these digits are no shortcuts.
        _, let_go = self._stroke(like, XK.XK_Control_L, X.ControlMask)
        return [*start, let_go, *(event for key in number for event in self._stroke(like, ord(key), 0)), let_go]

    def _keysym(self, press: Event) -> int:
        """As the keyboard was at the start."""
        return int(self._display.keycode_to_keysym(press.detail, 0))

    def _stroke(self, like: Event, keysym: int, modifiers: int) -> list[Event]:
        code, level = next(iter(self._display.keysym_to_keycodes(keysym)), (like.detail, 0))
        modifiers |= X.ShiftMask if level % 2 else 0
        return [like.as_key(kind, code, modifiers) for kind in (X.KeyPress, X.KeyRelease)]

    def _lent_letter(self, press: Event) -> str:
        if self._remapping is not None and not press.sent:
            try:
                return self._remapping.letter(press.detail, press.time)
            except OSError as error:
                self._give_up(error)
        return ""

    def _give_up(self, error: OSError) -> None:
        self._remapping = None
        print(f"Letters that the keyboard lacks may be lost if they are typed quickly: {error}.", file=sys.stderr)
