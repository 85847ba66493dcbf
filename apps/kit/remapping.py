"""What a key meant at the moment that it was struck, on an X display.

To type a letter that the keyboard lacks, xdotool gives it to a spare key, strikes that key and takes the letter back
within milliseconds. X tells an app only that the keyboard has changed, and by the time that Qt asks how, the letter is
gone or is the next one. The RECORD extension gives each change in full, in order with the keys.
"""

import ctypes
import os
import select
import struct
import time
from collections import deque
from collections.abc import Callable

_QUERY_EXTENSION, _CHANGE_KEYBOARD_MAPPING = 98, 100
_CREATE_CONTEXT, _REGISTER_CLIENTS, _ENABLE_CONTEXT = 1, 2, 5
_FROM_SERVER, _FROM_CLIENT = 0, 1
_ALL_CLIENTS, _KEY_PRESS, _REPLY = 3, 2, 1
_HEAD = 32
"""Bytes of an event, an error, or a reply before its data."""
_PATIENCE = 5


class Remapping:
    """Raises OSError where the display has no RECORD."""

    def __init__(self, window: int | None, round_trip: Callable[[], object]) -> None:
        """With a window, only the keys that were sent to its client are asked for. Those must be core events."""
        self._round_trip = round_trip
        xcb = ctypes.CDLL("libxcb.so.1")  # It finds the display and its cookie.
        self._to_letter = ctypes.CDLL("libxkbcommon.so.0").xkb_keysym_to_utf32
        xcb.xcb_connect.restype = ctypes.c_void_p
        connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
        self._socket: int = xcb.xcb_get_file_descriptor(connection)
        self._unread = bytearray()
        self._lent: dict[int, int] = {}
        self._struck: deque[tuple[int, int, int]] = deque()
        os.write(self._socket, struct.pack("=BxHH2x6s2x", _QUERY_EXTENSION, 4, 6, b"RECORD"))
        present, record = self._receive()[8:10]
        if not present:
            raise OSError("the display has no RECORD extension")
        context, changes = xcb.xcb_generate_id(connection), bytes([_CHANGE_KEYBOARD_MAPPING] * 2)
        presses = bytes([_KEY_PRESS] * 2)
        requests = [(_CREATE_CONTEXT, _ALL_CLIENTS, b"", b"" if window else presses)]
        requests += [(_REGISTER_CLIENTS, window, presses, b"")] if window else []
        for request, client, delivered, struck in requests:
            wanted = struct.pack("=2s14x2s2s4x", changes, delivered, struck)
            os.write(self._socket, struct.pack("=BBHI4xIII", record, request, 12, context, 1, 1, client) + wanted)
        os.write(self._socket, struct.pack("=BBHI", record, _ENABLE_CONTEXT, 2, context))
        self._receive()

    def letter(self, code: int, stamp: int) -> str:
        """Call it for presses in their order. It is empty unless the key had been lent to one letter.

        `stamp` is 0 if it is not known: while anybody listens on AT-SPI, Qt hands over copies of its keys with no time.
        """
        deadline = time.monotonic() + _PATIENCE
        while True:
            while not self._struck:
                if time.monotonic() > deadline:
                    raise OSError("the display did not record a key")
                self._note(self._receive())
            its_code, its_stamp, keysym = self._struck.popleft()
            if its_code == code and stamp in (its_stamp, 0):  # Any before it were not asked about.
                return chr(point) if (point := self._to_letter(keysym)) else ""

    def _note(self, reply: bytes) -> None:
        data, order = reply[_HEAD:], "<>"[reply[9] ^ (struct.pack("=H", 1)[0] == 0)]
        while data and reply[1] == _FROM_SERVER:
            code, stamp = struct.unpack_from("=xB2xI", data)
            self._struck.append((code, stamp, self._lent.get(code, 0)))
            data = data[_HEAD:]
        while data and reply[1] == _FROM_CLIENT:
            count, words, first, width = struct.unpack_from(f"{order}xBHBB", data)
            for index in range(count if words == 2 + count * width else 0):  # The display refuses any other.
                meanings = set(struct.unpack_from(f"{order}{width}I", data, 8 + 4 * width * index)) - {0}
                self._lent[first + index] = meanings.pop() if len(meanings) == 1 else 0
            data = data[4 * words :] if words else b""

    def _receive(self) -> bytes:
        deadline = time.monotonic() + _PATIENCE
        while True:
            if len(unread := self._unread) >= _HEAD:
                size = _HEAD + (4 * struct.unpack_from("=I", unread, 4)[0] if unread[0] == _REPLY else 0)
                if len(unread) >= size:
                    message, unread[:size] = bytes(unread[:size]), b""
                    if message[0] == 0:
                        raise OSError(f"the display refused to record, with the error {message[1]}")
                    if message[0] == _REPLY:
                        return message
                    continue  # Every client is told that the keyboard has changed.
            if select.select([self._socket], [], [], 0.002)[0]:
                if not (data := os.read(self._socket, 1 << 16)):
                    raise OSError("the display has closed")
                unread += data
            elif time.monotonic() > deadline:
                raise OSError("the display did not answer")
            else:
                self._round_trip()  # The display sends what it has recorded only when it has something else to send.
