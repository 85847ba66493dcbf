"""X events as bytes. The layouts are those of the core protocol and of XInput 2, in this machine's byte order."""

import struct
from typing import NamedTuple, Self

from Xlib import X

HEAD = 32
"""Bytes of an event, an error, or a reply before its data."""
_REPLY, _GENERIC, _SENT = 1, 35, 0x80
_INPUT = range(X.KeyPress, X.FocusOut + 1)
"""Keys, buttons, motion, crossings and focus. XInput 2 numbers them alike."""


def size(head: bytearray) -> int:
    return HEAD + (4 * int(struct.unpack_from("=I", head, 4)[0]) if head[0] in (_REPLY, _GENERIC) else 0)


class Event(NamedTuple):
    data: bytes
    kind: int
    """As the core protocol calls it."""

    @classmethod
    def of_input(cls, data: bytes, xinput: int) -> Self | None:
        """Messages count too, so that a ping is answered after the keys before it. `xinput` is the extension's code."""
        if (kind := data[0] & ~_SENT) == _GENERIC:
            (kind,) = struct.unpack_from("=H", data, 8)
            return cls(data, kind) if data[1] == xinput and kind in _INPUT else None
        return cls(data, kind) if kind in _INPUT or kind == X.ClientMessage else None

    @property
    def sent(self) -> bool:
        """By another client, straight to the window."""
        return bool(self.data[0] & _SENT)

    @property
    def detail(self) -> int:
        """The key or the button."""
        return self._field("=I", 16) if self._extended else self.data[1]

    @property
    def time(self) -> int:
        return self._field("=I", 12 if self._extended else 4)

    @property
    def modifiers(self) -> int:
        return self._field("=I", 72) if self._extended else self._field("=H", 28) & 0xFF

    def as_key(self, kind: int, code: int, modifiers: int) -> Self:
        """Another key's event, in the first layout of the keyboard, at the same time and for the same window."""
        data = bytearray(self.data)
        if self._extended:
            struct.pack_into("=H", data, 8, kind)
            struct.pack_into("=I", data, 16, code)
            struct.pack_into("=4I4x", data, 60, modifiers, 0, 0, modifiers)
        else:
            data[:2] = kind | data[0] & _SENT, code
            struct.pack_into("=H", data, 28, modifiers)
        return self._replace(data=bytes(data), kind=kind)

    @property
    def _extended(self) -> bool:
        return self.data[0] == _GENERIC

    def _field(self, layout: str, at: int) -> int:
        return int(struct.unpack_from(layout, self.data, at)[0])
