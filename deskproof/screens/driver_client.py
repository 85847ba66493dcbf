"""A driver's MCP server, through the SDK's client. The SDK takes a second to load, so that waits until it is used."""

import logging
import os
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Annotated

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.core.release import RELEASE
from deskproof.guest.trial.driver import QUIET
from deskproof.guest.trial.driver_answers import Reply, read_reply
from deskproof.guest.trial.false_starts import why_unstartable

_MOST_PAGES = 1000


class UnusableDriver(DeskproofError):
    """It did not start, or cannot serve a solution."""


class DriverLost(DeskproofError):
    """It ended, or did not answer in time."""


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


def require_sdk() -> None:
    try:
        import pydantic.errors  # noqa: F401  PySide inspects each import, which breaks pydantic unless this is first.

        # isort: split
        from mcp import Client  # noqa: F401  AgentEnv and OpenEnv bring an older release, which lacks it.
    except ImportError as error:
        raise UnusableDriver(f"MCP cannot be loaded: {error}", "Install Deskproof with its `drivers` extra.") from None
    logging.getLogger("mcp").addHandler(logging.NullHandler())  # Some servers log to their output, which is no fault.


class Client:
    """Starts the server, and lists its tools. `seconds` is how long one answer may take."""

    def __init__(self, server: Server, env: Mapping[str, str], seconds: float = 120) -> None:
        require_sdk()
        self._command, self._seconds = server.command, seconds
        self._held = ExitStack()
        try:
            self._errors = self._held.enter_context(tempfile.TemporaryFile("w+", errors="replace"))  # noqa: SIM115
            self._connect(server, env, self._held)
            self.tools = self._list_tools()
        except BaseException as error:
            self.close()  # An error that passed through the SDK's blocks would come out wrapped in groups.
            if isinstance(error, DriverLost):
                raise UnusableDriver.like(error) from None
            raise

    @property
    def name(self) -> str:
        """With its version, as the server gives them."""
        about = self._sdk.server_info
        return f"{about.name} {about.version}".strip() if about else ""

    def call(self, tool: str, /, **arguments: object) -> Reply:
        """A server that asks for input has not acted, and gets none."""
        from mcp.shared.exceptions import MCPError
        from pydantic import ValidationError

        try:
            with self._awaiting(f"`{tool}`"):
                result = self._portal.call(self._sdk.call_tool, tool, arguments)
        except MCPError as error:
            return read_reply({"error": {"code": error.code, "message": error.message}})
        except ValidationError as error:
            return Reply("unverifiable", "no_result", f"The answer is no result of MCP: {error}", {})
        except RuntimeError as error:  # It asked to be called again, without end.
            return Reply("refused", "input_required", str(error), {})
        return read_reply({"result": result.model_dump(mode="json", by_alias=True, exclude_none=True)})

    def close(self) -> None:
        self._held.close()

    def _connect(self, server: Server, env: Mapping[str, str], held: ExitStack) -> None:
        import mcp
        from anyio.from_thread import start_blocking_portal

        started = mcp.StdioServerParameters(
            command=server.command, args=server.args, env={**env, **server.env, **QUIET}
        )
        client = mcp.Client(
            mcp.stdio_client(started, self._errors),
            read_timeout_seconds=self._seconds,
            client_info=mcp.types.Implementation(name="deskproof", version=RELEASE),
            validate_tool_results=False,
        )
        self._portal = held.enter_context(start_blocking_portal())
        try:
            with self._opening("`initialize`"):
                self._sdk = held.enter_context(self._portal.wrap_async_context_manager(client))
        except OSError as error:
            cause = why_unstartable(self._command, str(error.strerror))
            fix = "Give its path, or put it on PATH."
            raise UnusableDriver(f"The driver {self._command} cannot be started: {cause}", fix) from None

    def _list_tools(self) -> frozenset[str]:
        names, cursor = set[str](), None
        for _ in range(_MOST_PAGES):
            with self._opening("`tools/list`"):
                page = self._portal.call(partial(self._sdk.list_tools, cursor=cursor))
            names.update(tool.name for tool in page.tools)
            if (cursor := page.next_cursor) is None:
                return frozenset(names)
        raise self._lost(f"listed more than {_MOST_PAGES:,} pages of tools")

    @contextmanager
    def _opening(self, what: str) -> Iterator[None]:
        from mcp.shared.exceptions import MCPError

        try:
            with self._awaiting(what):
                yield
        except MCPError as error:
            raise self._lost(f"refused {what} ({error.message[:500]})") from None
        except (ValueError, RuntimeError) as error:
            raise self._lost(f"gave no usable answer to {what} ({' '.join(str(error).split())[:500]})") from None

    @contextmanager
    def _awaiting(self, what: str) -> Iterator[None]:
        from mcp.shared.exceptions import ConnectionClosedError, RequestTimeoutError

        try:
            try:
                yield
            except ExceptionGroup as group:
                raise _first(group) from None
        except RequestTimeoutError:
            raise self._lost(f"did not answer {what} within {self._seconds:g} s") from None
        except ConnectionClosedError:
            raise self._lost(f"ended before it answered {what}") from None

    def _lost(self, how: str) -> DriverLost:
        self._errors.seek(0)
        said = self._errors.read()[-1000:].strip()
        advice = "Its command must start an MCP server on standard input and output."
        return DriverLost(f"The driver {self._command} {how}", advice + (f" It said:\n{said}" if said else ""))


def _first(error: Exception) -> Exception:
    return _first(error.exceptions[0]) if isinstance(error, ExceptionGroup) else error
