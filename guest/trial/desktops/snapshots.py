"""Screenshots through Qt, where there is no X11. No grade rests on them."""

import threading
from base64 import b64decode

from deskproof.core.errors import DeskproofError
from deskproof.core.platform import start_thread
from deskproof.guest.trial.action_recorder import MOST_BYTES, MOST_SCREENSHOTS, Footage
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.gestures import Clocking
from deskproof.guest.trial.qt_process import QtProcess
from deskproof.guest.trial.records import SCREENS, Screenshot

_AT_LEAST_EVERY, _TIME_TO_DRAW = 3, 0.4


class Snapshots:
    def __init__(self, camera: QtProcess, log: EventLog) -> None:
        self._camera, self._log = camera, log
        self._taken: list[tuple[int, bytes]] = []
        self._notes = {"The agent's input is recorded only on X11.": None}
        self._ending = threading.Event()
        self.keep_screen()
        self._thread = start_thread(self._work)

    def keep_screen(self) -> None:
        if len(self._taken) >= MOST_SCREENSHOTS or sum(len(png) for _, png in self._taken) > MOST_BYTES:
            self._notes["The later screenshots are left out, for their size."] = None
            return
        try:
            t = self._log.now()
            if png := self._camera.ask("screenshot"):
                self._taken.append((t, b64decode(png)))
        except DeskproofError:
            self._notes["The process that takes the screenshots was ended."] = None

    def close(self) -> None:
        self._ending.set()
        self._log.news.set()
        self._thread.join()

    def footage(self, clocking: Clocking, end: int) -> Footage:
        named = {f"{SCREENS}/{number:04}.png": one for number, one in enumerate(sorted(self._taken))}
        screenshots = tuple(Screenshot(t, name) for name, (t, _) in named.items())
        return Footage(screenshots, {name: png for name, (_, png) in named.items()}, tuple(self._notes))

    def _work(self) -> None:
        ending = False
        while not ending:
            self._log.news.wait(_AT_LEAST_EVERY)
            self._log.news.clear()
            ending = self._ending.wait(_TIME_TO_DRAW)
            self.keep_screen()
