"""Screenshots for the replay: at the start and the end, soon after each event, and now and then between."""

import struct
import threading
import zlib
from contextlib import suppress
from typing import Any

from Xlib import X, error

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.platform import time_limit
from deskproof.core.whole import write_whole
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import FOLDER, Screenshot

_AT_LEAST_EVERY = 3.0
_TIME_TO_DRAW = 0.4
_MOST = 400
_END_SECONDS = time_limit(30)
_STRIP_BYTES = 1 << 17
"""python-xlib copies all that it has of a reply for each part that arrives, so one large reply is slow."""


class Camera:
    def __init__(self, display: Any, guest: Folder, log: EventLog) -> None:
        self.screenshots: list[Screenshot] = []
        self._root, self._guest, self._log = display.screen().root, guest, log
        self._last = b""
        self._ended = threading.Event()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._ended.set()
        self._log.news.set()
        self._thread.join(_END_SECONDS)

    def _work(self) -> None:
        # No grade rests on a picture, so a display or a folder that has gone only ends them.
        with suppress(error.ConnectionClosedError, error.XError, OSError, DeskproofError):
            while not self._ended.is_set():
                self._log.news.clear()
                if len(self.screenshots) < _MOST - 1:
                    self._take()
                if not self._ended.is_set():
                    self._log.news.wait(_AT_LEAST_EVERY)
                self._ended.wait(_TIME_TO_DRAW)
            self._take()

    def _take(self) -> None:
        t, size = self._log.now(), self._root.get_geometry()
        step = max(_STRIP_BYTES // (4 * size.width), 1)
        pixels = b"".join(
            self._root.get_image(0, top, size.width, min(step, size.height - top), X.ZPixmap, 0xFFFFFFFF).data
            for top in range(0, size.height, step)
        )
        if pixels == self._last or len(pixels) != 4 * size.width * size.height:
            return
        self._last, name = pixels, f"{FOLDER}/screens/{len(self.screenshots):04}.png"
        write_whole(self._guest, name, png(pixels, size.width, size.height))
        self.screenshots.append(Screenshot(t, name))


def png(bgrx: bytes, width: int, height: int) -> bytes:
    rgb = bytearray(3 * width * height)
    for channel in range(3):
        rgb[channel::3] = bgrx[2 - channel :: 4]
    rows = b"\0" + b"\0".join(rgb[at : at + 3 * width] for at in range(0, len(rgb), 3 * width))
    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows, 3), b"IEND")
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )
