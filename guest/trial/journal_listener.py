"""Hears from each app of every entry that it writes, so that a journal that was edited afterwards can be told."""

import selectors
import socket
import threading
from contextlib import suppress

from deskproof.core.platform import time_limit
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import Reported, Watched, Watching

_END_SECONDS = time_limit(30)


class JournalListener:
    def __init__(self, path: str, log: EventLog, *, on_arrival: bool = False) -> None:
        """`on_arrival` times an entry by the log's clock, for a run whose own is paused."""
        self._log, self._on_arrival = log, on_arrival
        self._door = socket.socket(socket.AF_UNIX)
        self._door.bind(path)
        self._door.listen(64)
        self._apps = selectors.DefaultSelector()
        self._heard_all = threading.Event()

    def begin(self) -> None:
        """Takes the apps that were launched, and then shuts the door, so that the agent cannot speak for one."""
        with self._door, suppress(BlockingIOError):
            self._door.setblocking(False)
            while True:
                self._apps.register(self._door.accept()[0], selectors.EVENT_READ, bytearray())
        self._log.add(Watching(self._log.now(), ("journal_differs",)))
        threading.Thread(target=self._listen, daemon=True).start()

    def finish(self) -> None:
        """Call it once the apps have ended."""
        if self._heard_all.wait(_END_SECONDS):
            self._log.add(Watched(self._log.now(), ("journal_differs",)))

    def close(self) -> None:
        self._door.close()

    def _listen(self) -> None:
        with self._apps:
            while self._apps.get_map():
                for key, _ in self._apps.select():
                    assert isinstance(key.fileobj, socket.socket)
                    self._hear(key.fileobj, key.data)
        self._heard_all.set()

    def _hear(self, app: socket.socket, unread: bytearray) -> None:
        if not (data := app.recv(1 << 16)):
            self._apps.unregister(app)
            app.close()
        *lines, unread[:] = (unread + data).split(b"\n")
        for line in lines:
            name, t, seq, entry_hash = line.decode().split()
            self._log.add(Reported(self._log.now() if self._on_arrival else int(t), name, int(seq), entry_hash))
