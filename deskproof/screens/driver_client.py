"""A client of a driver's MCP server, over its standard input and output."""

import os
import select
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Annotated, Any

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.release import RELEASE
from deskproof.guest.trial.driver import QUIET, end_driver
from deskproof.guest.trial.driver_answers import Reply, read_reply
from deskproof.guest.trial.false_starts import why_unstartable

_WITH_HANDSHAKE, _STATELESS = "2025-06-18", "2026-07-28"
_NO_SUCH_METHOD = -32601
_MOST_PAGES = 1000
_MOST_ROUNDS = 10


class UnusableDriver(DeskproofError):
    """It did not start, or cannot serve a solution."""


class Server(msgspec.Struct, frozen=True):
    command: str
    args: Sequence[str] = ()
    env: dict[str, str] = {}


class _Config(msgspec.Struct, rename="camel"):
    mcp_servers: Annotated[dict[str, Server], msgspec.Meta(min_length=1, max_length=1)]


def configured(path: StrPath) -> Server:
    try:
        with open(path, "rb") as file:
            (server,) = msgspec.json.decode(file.read(), type=_Config).mcp_servers.values()
    except OSError as error:
        raise DeskproofError(f"The MCP config {os.fspath(path)} cannot be read: {error.strerror}.") from None
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        form = '{"mcpServers": {"driver": {"command": "…", "args": ["…"]}}}'
        raise DeskproofError(f"{os.fspath(path)} must name one server, as {form} does: {error}.") from None
    return server


class Client:
    """`seconds` is how long one answer may take."""

    def __init__(self, server: Server, env: Mapping[str, str], seconds: float = 120) -> None:
        self._name, self._seconds, self._asked, self._unread = server.command, seconds, 0, b""
        self._in_each: dict[str, object] = {}
        """What every request carries, where there is no handshake."""
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        pipe, words, env = subprocess.PIPE, [server.command, *server.args], {**env, **server.env, **QUIET}
        try:
            self._process = subprocess.Popen(
                words, stdin=pipe, stdout=pipe, stderr=self._errors, env=env, process_group=0
            )
        except OSError as error:
            self._errors.close()
            cause = why_unstartable(self._name, str(error.strerror))
            raise UnusableDriver(
                f"The driver {self._name} cannot be started: {cause}. Give its path, or put it on PATH."
            ) from None

    def greet(self) -> set[str]:
        """Gives the names of its tools."""
        try:
            self._open_session()
            return self._tools()
        except DeskproofError as error:
            raise UnusableDriver.like(error) from None

    def call(self, tool: str, **arguments: object) -> Reply:
        """A server may ask to be called again with its state. One that asks for input has not acted, and gets none."""
        params: dict[str, object] = {"name": tool, "arguments": arguments}
        for _ in range(_MOST_ROUNDS):
            match answer := self._ask("tools/call", params):
                case {"result": {"resultType": "input_required", **asked}}:
                    if asked.get("inputRequests") or "requestState" not in asked:
                        break
                    params["requestState"] = asked["requestState"]
                case _:
                    return read_reply(answer)
        return Reply("refused", "input_required", "It asks for input, which a solution cannot give.", {})

    def close(self) -> None:
        assert self._process.stdin
        assert self._process.stdout
        with self._errors, self._process.stdout:
            with suppress(BrokenPipeError):
                self._process.stdin.close()
            end_driver(self._process)

    def _open_session(self) -> None:
        client = {"name": "deskproof", "version": RELEASE}
        answer = self._ask("initialize", {"protocolVersion": _WITH_HANDSHAKE, "capabilities": {}, "clientInfo": client})
        if answer.get("error") is None:
            self._send({"method": "notifications/initialized"})
            return
        meta = {"protocolVersion": _STATELESS, "clientCapabilities": {}, "clientInfo": client}
        self._in_each = {"_meta": {f"io.modelcontextprotocol/{name}": value for name, value in meta.items()}}
        with suppress(DeskproofError):  # The first refusal says more.
            match self._ask("server/discover", {}):
                case {"result": {"supportedVersions": list(versions)}} if _STATELESS in versions:
                    return
        raise self._failure(f"refused `initialize` ({read_reply(answer).text[:500]})")

    def _tools(self) -> set[str]:
        names: set[str] = set()
        params: dict[str, object] = {}
        for _ in range(_MOST_PAGES):
            match answer := self._ask("tools/list", params):
                case {"result": {"tools": list(tools), **rest}}:
                    names.update(str(tool.get("name")) for tool in tools if isinstance(tool, dict))
                    if rest.get("nextCursor") is None:
                        return names
                    params = {"cursor": rest["nextCursor"]}
                case _:
                    raise self._failure(f"did not list its tools ({read_reply(answer).text[:500] or 'no list came'})")
        raise self._failure(f"listed more than {_MOST_PAGES:,} pages of tools")

    def _ask(self, method: str, params: Mapping[str, object]) -> dict[str, Any]:
        self._asked += 1
        self._send({"id": self._asked, "method": method, "params": {**params, **self._in_each}})
        deadline, what = time.monotonic() + self._seconds, str(params.get("name", method))
        while True:
            with suppress(msgspec.DecodeError, UnicodeDecodeError):  # Some servers log to their output.
                message = msgspec.json.decode(self._line(deadline, what), type=dict[str, Any])
                if "method" not in message and message.get("id") == self._asked:
                    return message
                if message.get("method") == "ping":
                    self._send({"id": message.get("id"), "result": {}})
                elif "method" in message and "id" in message:
                    self._send({"id": message["id"], "error": {"code": _NO_SUCH_METHOD, "message": "Not offered."}})

    def _send(self, message: Mapping[str, object]) -> None:
        assert self._process.stdin
        with suppress(BrokenPipeError):  # The next read says that it has ended.
            self._process.stdin.write(msgspec.json.encode({"jsonrpc": "2.0", **message}) + b"\n")
            self._process.stdin.flush()

    def _line(self, deadline: float, what: str) -> bytes:
        assert self._process.stdout
        while b"\n" not in self._unread:
            left = deadline - time.monotonic()
            if left <= 0 or not select.select([self._process.stdout], [], [], left)[0]:
                raise self._failure(f"did not answer `{what}` within {self._seconds:g} s")
            if not (data := os.read(self._process.stdout.fileno(), 1 << 20)):
                raise self._failure(f"ended before it answered `{what}`")
            self._unread += data
        line, _, self._unread = self._unread.partition(b"\n")
        return line

    def _failure(self, how: str) -> DeskproofError:
        self._errors.seek(0)
        said = self._errors.read()[-1000:].decode(errors="replace").strip()
        advice = "Its command must start an MCP server on standard input and output."
        return DeskproofError(f"The driver {self._name} {how}. {advice}" + (f" It said:\n{said}" if said else ""))
