"""Counts and records the calls in the messages that pass. They stay in memory, out of the agent's reach."""

import threading
from collections import defaultdict, deque
from collections.abc import Callable, Mapping
from typing import Any

from msgspec import json
from msgspec.structs import replace

from deskproof.guest.trial.driver_answers import read_reply
from deskproof.guest.trial.driver_records import Call

_MOST_OF_ARGUMENTS = 16_000
_MOST_BRACKETS = 400
"""Deeper nesting than this might be written and then not read back."""
_MOST_OF_TEXT = 500
_MOST_OF_A_NAME = 200
_KILL = "kill_app"
_OPENINGS = ("initialize", "server/discover", "tools/list")


class CallLog:
    def __init__(self, now: Callable[[], int], limit: int | None) -> None:
        self.over_limit = False
        self.server: str | None = None
        """The name and version that the driver gave, if the agent greeted it."""
        self._now, self._limit = now, limit
        self._lock = threading.Lock()
        self._calls: list[Call] = []
        self._read_only: set[str] = set()
        self._open: defaultdict[tuple[object, bytes], deque[int]] = defaultdict(deque)
        self._openings: dict[tuple[object, bytes], str] = {}
        """The methods of those that have had no answer."""
        self._refusal: str | None = None
        self.has_served = False
        """Whether the driver has ever listed a tool, or given a call a result."""

    def admit(self, connection: object, message: Mapping[str, Any]) -> bool:
        """Takes a message from the agent. False means that it is a call past the limit, and must not go on."""
        if (method := message.get("method")) != "tools/call":
            if method in _OPENINGS and "id" in message:
                with self._lock:
                    self._openings[connection, json.encode(message["id"])] = str(method)
            return True
        asked = params if isinstance(params := message.get("params"), dict) else {}
        tool, arguments = str(asked.get("name", ""))[:_MOST_OF_A_NAME], _kept(asked.get("arguments"))
        with self._lock:
            if self._limit is not None and len(self._calls) >= self._limit:
                self.over_limit = True
                return False
            if "id" in message:
                self._open[connection, json.encode(message["id"])].append(len(self._calls))
            self._calls.append(Call(t=self._now(), tool=tool, arguments=arguments, code="no_answer"))
        return True

    def hear(self, connection: object, message: Mapping[str, Any]) -> None:
        """Takes a message from the driver. Its own requests have ids too, which may equal the agent's."""
        if "method" in message:
            return
        key = connection, json.encode(message.get("id"))
        with self._lock:
            self._learn(message.get("result"))
            if not (waiting := self._open.get(key)):
                if method := self._openings.pop(key, None):
                    self._opened(method, message)
                return
            self.has_served |= "result" in message
            index, (answer, code, text, _) = waiting.popleft(), read_reply(message)
            if not waiting:
                del self._open[key]
            code = code and code[:_MOST_OF_A_NAME]
            call = self._calls[index]
            self._calls[index] = replace(call, end=self._now(), answer=answer, code=code, text=text[:_MOST_OF_TEXT])

    def calls(self) -> list[Call]:
        with self._lock:
            return [replace(call, read_only=call.tool in self._read_only) for call in self._calls]

    def was_told_to_kill(self) -> bool:
        """By a call of that name, or by one step of a batch."""
        return any(_KILL in f"{call.tool} {call.arguments}" for call in self.calls() if call.answer != "refused")

    def hindrance(self) -> str | None:
        """What the driver last refused or left unanswered, of that which opens a session."""
        with self._lock:
            return self._refusal or next((f"did not answer `{method}`" for method in self._openings.values()), None)

    def _opened(self, method: str, message: Mapping[str, Any]) -> None:
        """A client may try one version of the protocol, and then the other."""
        if message.get("error") is not None:
            self._refusal = f"refused `{method}` ({read_reply(message).text[:_MOST_OF_TEXT]})"
        else:
            self._refusal = "listed no tool" if method == "tools/list" else None
            self._openings.clear()

    def _learn(self, result: object) -> None:
        match result:
            case {"serverInfo": server} | {"_meta": {"io.modelcontextprotocol/serverInfo": server}}:
                match server:
                    case {"name": str(name), "version": str(version)}:
                        self.server = f"{name} {version}".strip()[:_MOST_OF_A_NAME]
        match result:
            case {"tools": list(tools)}:
                for tool in tools:
                    match tool:
                        case {"name": str(name), "annotations": {"readOnlyHint": True}}:
                            self.has_served = True
                            self._read_only.add(name)
                        case {"name": str()}:
                            self.has_served = True


def _kept(arguments: object) -> dict[str, Any]:
    if arguments is None:
        return {}
    text = json.encode(arguments).decode()
    small = len(text) <= _MOST_OF_ARGUMENTS and text.count("[") + text.count("{") <= _MOST_BRACKETS
    return arguments if small and isinstance(arguments, dict) else {"as_text": text[:_MOST_OF_ARGUMENTS]}
