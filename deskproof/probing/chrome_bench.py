"""The bench as a page in Chrome. It has the app's state and rules, and a server on loopback keeps its journal.

This Chrome is neither confined nor behind the relay that outside programs get, which would change the input's timing.
"""

import os
import signal
import subprocess
import threading
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from secrets import token_hex
from typing import Any

import msgspec

from deskproof.apps.kit.store import Store
from deskproof.apps.probes import SPEC
from deskproof.apps.probes.actions import Show, Use
from deskproof.core.errors import DeskproofError
from deskproof.core.layout import Box
from deskproof.core.platform import start_thread
from deskproof.guest.portal.server import LOOPBACK
from deskproof.guest.programs.chrome.launcher import FLAGS, Chrome
from deskproof.guest.scratch import socket_folder
from deskproof.probing.bench import SECONDS, Bench, until

_MAIN, _TWIN = Box(360, 140, 720, 560), Box(20, 140, 330, 260)
_OWN_FLAGS = (
    "--disable-popup-blocking",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
)


class _Sync(msgspec.Struct):
    """What the page sends. With `done`, it has drawn that round and sent all that came before, and waits for more."""

    uses: list[Use] = []
    done: int | None = None
    error: str | None = None


class _Server(ThreadingHTTPServer):
    def __init__(self, store: Store[Any]) -> None:
        super().__init__((LOOPBACK, 0), _Handler)
        self.store, self.path, self.changed = store, f"/{token_hex(8)}", threading.Condition()
        self.asked, self.done, self.closed = 0, -1, False

    def take(self, sync: _Sync) -> bytes:
        with self.changed:
            for use in sync.uses:
                self.store.dispatch(use)
            if sync.error is not None:
                self.store.report_bug(RuntimeError(sync.error))
            if (done := sync.done) is None:
                return b"{}"
            self.done = done
            self.changed.notify_all()
            self.changed.wait_for(lambda: self.asked > done or self.closed)
            return msgspec.json.encode({"round": self.asked, "state": self.store.state})

    def round_trip(self) -> None:
        with self.changed:
            self.asked += 1
            self.changed.notify_all()
            if not self.changed.wait_for(lambda: self.done >= self.asked, SECONDS):
                raise DeskproofError(f"The page in Chrome did not answer within {SECONDS} s.")

    def close(self) -> None:
        with self.changed:
            self.closed = True
            self.changed.notify_all()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        if self.path != self.server.path:
            return self.send_error(404)
        return self._send("text/html; charset=utf-8", files("deskproof.probing").joinpath("bench.html").read_bytes())

    def do_POST(self) -> None:
        if self.path != self.server.path:
            return self.send_error(404)
        sync = msgspec.json.decode(self.rfile.read(int(self.headers["Content-Length"])), type=_Sync)
        return self._send("application/json", self.server.take(sync))

    def log_message(self, format: str, *args: Any) -> None:
        """Standard error is the user's."""

    def _send(self, kind: str, body: bytes) -> None:
        with suppress(ConnectionError):  # Chrome has been closed.
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)


class ChromeBench(Bench):
    def _open(self, env: Mapping[str, str], held: ExitStack) -> None:
        self._server = _Server(held.enter_context(closing(Store[Any](self._guest, SPEC.name))))
        start_thread(self._server.serve_forever, 0.05)
        held.callback(self._server.close)
        profile = held.enter_context(socket_folder())
        words = [
            str(Chrome.INSTALLATION.find()),
            f"--user-data-dir={profile}",
            f"--host-resolver-rules=MAP probes.test:80 {LOOPBACK}:{self._server.server_port}, MAP * ~NOTFOUND",
            *(flag for flag in FLAGS if flag != "--restore-last-session"),
            *_OWN_FLAGS,
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--app=http://probes.test{self._server.path}",
        ]
        with open(self._guest.path("chrome.log"), "wb") as log:
            own = {**env, "ACCESSIBILITY_ENABLED": "1", "TMPDIR": profile}
            chrome = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=log, stderr=log, env=own, process_group=0)
        held.callback(_end, chrome)
        self._server.round_trip()
        self.window, self.pid, _ = until(lambda: next(iter(self._titled()), None), "open Chrome's window")
        self.xclient.place(self.window, _MAIN)

    def show_next(self) -> dict[str, int]:
        windows = super().show_next()
        if windows["twin"] != self.window:
            until(lambda: len(self._titled()) == 2, "give both windows one title")
            self.xclient.place(windows["twin"], _TWIN)
            self.settle()
        return windows

    def _titled(self) -> list[tuple[int, int, str]]:
        return [window for window in self.xclient.windows() if window.title == SPEC.title]

    def _extra_windows(self, show: Show) -> set[str]:
        return super()._extra_windows(show) - {"dialog"}

    def _play(self, now: int) -> None:
        with self._server.changed:
            self._server.store.play(now)

    def _round_trip(self) -> None:
        self._server.round_trip()


def _end(chrome: "subprocess.Popen[bytes]") -> None:
    """Its profile is thrown away, so it has nothing to save."""
    with suppress(ProcessLookupError):
        os.killpg(chrome.pid, signal.SIGKILL)
    chrome.wait()
