"""Hears from each app of every entry that it writes, so that a journal that was edited afterwards can be told."""

import socket
from contextlib import suppress

from deskproof.core.platform import start_thread, time_limit, wait_for
from deskproof.guest.local_socket import listen
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.records import Reported, Watched, Watching

_END_SECONDS = time_limit(30)


class JournalListener:
    def __init__(self, path: str, log: EventLog, *, on_arrival: bool = False) -> None:
        """`on_arrival` times an entry by the log's clock, for a run whose own is paused or slowed."""
        self._log, self._on_arrival = log, on_arrival
        self._server, self.address = listen(path)
        self._unfinished: set[socket.socket] = set()

    def begin(self) -> None:
        """Takes the apps that were launched, and then no more connections, so that the agent cannot speak for one."""
        self._log.add(Watching(self._log.now(), ("journal_differs",)))
        with self._server, suppress(BlockingIOError):
            self._server.setblocking(False)
            while True:
                self._unfinished.add(app := self._server.accept()[0])
                app.setblocking(True)  # Only on Linux does it not take after the server.
                start_thread(self._listen, app)

    def finish(self) -> None:
        """Call it once the apps have ended."""
        if wait_for(lambda: not self._unfinished, _END_SECONDS):
            self._log.add(Watched(self._log.now(), ("journal_differs",)))

    def close(self) -> None:
        self._server.close()

    def _listen(self, app: socket.socket) -> None:
        # Windows resets the connection of a process that ends.
        with app, app.makefile("rb") as lines, suppress(ConnectionResetError):
            for line in (line for line in lines if line.endswith(b"\n")):
                name, t, seq, entry_hash = line.decode().split()
                self._log.add(Reported(self._log.now() if self._on_arrival else int(t), name, int(seq), entry_hash))
        self._unfinished.remove(app)
