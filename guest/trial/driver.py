"""The pass-through between an agent and its driver's MCP server. Each connection gets a server of its own."""

import os
import signal
import socket
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import IO, Any

import msgspec

from deskproof.core.folder import MIB, Folder
from deskproof.core.platform import APART, child_command, ended_by, start_thread
from deskproof.core.whole import write_whole
from deskproof.guest.local_socket import LocalServer
from deskproof.guest.trial.call_log import CallLog
from deskproof.guest.trial.driver_records import CALLS, DRIVER_OUTPUT, call_lines
from deskproof.guest.trial.false_starts import last_line, why_unstartable

QUIET = {"CUA_DRIVER_RS_TELEMETRY_ENABLED": "false", "CUA_DRIVER_RS_UPDATE_CHECK": "false", "DO_NOT_TRACK": "1"}
"""Every driver that Deskproof starts gets these."""
_BRIDGE = "deskproof.guest.trial.driver_bridge"
_CONFIG = "mcp.json"
_LONGEST_REQUEST = 64 * MIB
_GRACE_SECONDS = 3
_PARSE_ERROR, _SERVER_ERROR = -32700, -32000
_LINE = msgspec.json.Decoder(dict[str, Any] | list[dict[str, Any]])


class PassThrough:
    def __init__(self, words: Sequence[str], env: Mapping[str, str], cwd: str, scratch: Folder, log: CallLog) -> None:
        """The agent learns the path of `scratch`, so keep that away from the run. Closing this ends the driver."""
        self.config = scratch.path(_CONFIG)
        """For `{mcp_config}`."""
        self._words, self._env, self._cwd, self.log = words, {**env, **QUIET}, cwd, log
        self._printed = bytearray()
        self._connections: list[_Connection] = []
        self._unstartable: str | None = None
        self._server = LocalServer(path := scratch.path("driver"))
        command, *arguments = *child_command(_BRIDGE), path
        servers = {"mcpServers": {"driver": {"command": command, "args": arguments}}}
        write_whole(scratch, _CONFIG, msgspec.json.encode(servers))
        self._acceptor = start_thread(self._accept)

    def close(self) -> None:
        self._server.close()
        self._acceptor.join()
        for one in self._connections:
            one.close()

    def fault(self) -> str | None:
        """Why a driver that the agent asked for never came to serve it. Call it once this is closed."""
        if self.log.has_served:
            return None
        how = self.log.hindrance()
        for one in self._connections:
            if one.hung_up or (how and one.status > 0):
                how = f"stopped as it started: {ended_by(one.status)}"
        return (how := self._unstartable or how) and self._told(how)

    def notes(self) -> tuple[str, ...]:
        """Once it has served, the driver is part of what is tested, and the agent may start it again."""
        crashes = (one.status for one in self._connections if one.hung_up and self.log.has_served)
        return tuple(self._told(f"stopped under the agent: {ended_by(status)}") for status in dict.fromkeys(crashes))

    def files(self) -> dict[str, bytes]:
        """What to save, by name within the guest folder, once it is closed."""
        return {CALLS: call_lines(self.log.calls()), DRIVER_OUTPUT: bytes(self._printed)}

    def _told(self, how: str) -> str:
        said = f" Its last words: {last_line(bytes(self._printed))}" if self._printed.strip() else ""
        return f"The driver {how}.{said}"

    def _accept(self) -> None:
        pipe = subprocess.PIPE
        with suppress(OSError):
            while True:
                agent = self._server.accept()
                try:
                    driver = subprocess.Popen(
                        self._words, stdin=pipe, stdout=pipe, stderr=pipe, env=self._env, cwd=self._cwd, **APART
                    )
                except OSError as error:
                    cause = why_unstartable(self._words[0], str(error.strerror))
                    self._unstartable = f"{self._words[0]} cannot be started: {cause}"
                    agent.close()
                else:
                    self._connections.append(_Connection(agent, driver, self.log, self._printed))


class _Connection:
    def __init__(self, agent: socket.socket, driver: subprocess.Popen[bytes], log: CallLog, printed: bytearray) -> None:
        self._agent, self._driver, self.log, self._printed = agent, driver, log, printed
        self.status = 0
        """The driver's, once this is closed."""
        self.hung_up = False
        """Whether the driver did so before the agent."""
        self._left = False
        self._sending = threading.Lock()
        self._threads = [start_thread(job) for job in (self._carry_requests, self._carry_replies, self._keep_errors)]

    def close(self) -> None:
        with self._agent:
            self._left = True
            with suppress(OSError):
                self._agent.shutdown(socket.SHUT_RDWR)
            end_driver(self._driver)
            for thread in self._threads:
                thread.join(_GRACE_SECONDS)
        self.status = self._driver.returncode

    def _carry_requests(self) -> None:
        assert self._driver.stdin
        with suppress(OSError), self._driver.stdin as driver, self._agent.makefile("rb") as agent:
            while line := agent.readline(_LONGEST_REQUEST):
                if line.strip():
                    self._forward(line, driver)
            self._left = True

    def _forward(self, line: bytes, driver: IO[bytes]) -> None:
        """The driver gets what was read here, written anew, so that it never runs a call that was not recorded."""
        if not (messages := _messages(line)):
            self._refuse(None, _PARSE_ERROR, "Send one JSON-RPC message a line, in UTF-8.")
        for message in messages:
            if self.log.admit(self, message):
                driver.write(msgspec.json.encode(message) + b"\n")
                driver.flush()
            else:
                self._refuse(message.get("id"), _SERVER_ERROR, "This trial's limit on calls has been reached.")

    def _carry_replies(self) -> None:
        assert self._driver.stdout
        with self._driver.stdout as driver:
            for line in driver:
                for message in _messages(line):
                    self.log.hear(self, message)
                self._send(line)
        self.hung_up = not self._left
        with suppress(OSError):
            self._agent.shutdown(socket.SHUT_RDWR)

    def _keep_errors(self) -> None:
        assert self._driver.stderr
        with self._driver.stderr as errors:
            while data := os.read(errors.fileno(), 1 << 16):
                self._printed += data
                del self._printed[:-MIB]

    def _refuse(self, request: object, code: int, text: str) -> None:
        reply = {"jsonrpc": "2.0", "id": request, "error": {"code": code, "message": text}}
        self._send(msgspec.json.encode(reply) + b"\n")

    def _send(self, line: bytes) -> None:
        with self._sending, suppress(OSError):  # An answer is recorded even if the agent has left.
            self._agent.sendall(line)


def end_driver(driver: "subprocess.Popen[bytes]") -> None:
    """It leads a process group, and its input has been closed, which asks an MCP server to end."""
    if driver.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            driver.wait(_GRACE_SECONDS)
        if sys.platform == "win32":
            driver.kill()
        else:
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGKILL)
        driver.wait()


def _messages(line: bytes) -> list[dict[str, Any]]:
    """A line may hold a batch."""
    try:
        found: dict[str, Any] | list[dict[str, Any]] = _LINE.decode(line)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        return []
    return found if isinstance(found, list) else [found]
