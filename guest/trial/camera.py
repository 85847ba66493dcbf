"""Screenshots for the replay: at the start and the end, soon after each event, and now and then between."""

import threading
from contextlib import suppress
from typing import Any

from Xlib import error

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.platform import start_thread, time_limit
from deskproof.core.whole import write_whole
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import FOLDER, Screenshot
from deskproof.guest.x11.screenshot import as_rgb, grab, png

_AT_LEAST_EVERY = 3.0
_TIME_TO_DRAW = 0.4
_MOST = 400
_END_SECONDS = time_limit(30)


class Camera:
    def __init__(self, display: Any, guest: Folder, log: EventLog) -> None:
        self.screenshots: list[Screenshot] = []
        self._root, self._guest, self._log = display.screen().root, guest, log
        self._last = b""
        self._ended = threading.Event()
        self._thread = start_thread(self._work)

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
        pixels = grab(self._root, size.width, size.height)
        if pixels == self._last or len(pixels) != 4 * size.width * size.height:
            return
        self._last, name = pixels, f"{FOLDER}/screens/{len(self.screenshots):04}.png"
        write_whole(self._guest, name, png(as_rgb(pixels), size.width, size.height))
        self.screenshots.append(Screenshot(t, name))
