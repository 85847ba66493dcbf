"""The accessibility tree of other processes, read over D-Bus."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from jeepney import DBusAddress, HeaderFields, Message, MessageType, new_method_call

from deskproof.core.layout import Box
from deskproof.desktop.accessibility import REGISTRY, ROOT, SECONDS, open_accessibility_bus
from deskproof.tasks.backend import LEAVES, VIEWS
from deskproof.tasks.screen import Gone

_AT_ONCE = 96  # A bus limits the replies that one connection may wait for.
_PROPERTIES = "org.freedesktop.DBus.Properties"
# Numbers of AtspiRole and AtspiStateType.
_ROLES = {
    43: "button",
    62: "button",
    129: "button",
    7: "check",
    44: "radio",
    11: "combo",
    61: "field",
    79: "field",
    29: "label",
    27: "label",
    31: "list",
    55: "table",
    65: "tree",
    32: "item",
    91: "cell",
    56: "cell",
    10: "header",
    57: "header",
    35: "menu item",
    37: "tab",
}
_CHECKED, _ENABLED, _FOCUSED, _PRESSED, _SELECTED, _VISIBLE = 4, 8, 12, 20, 23, 30


class Bus:
    """The accessibility bus of the desktop whose session bus is at `address`. Qt gives it boxes in points."""

    def __init__(self, address: str, scale: int = 100) -> None:
        self.scale = scale
        self._connection = open_accessibility_bus(address)

    def close(self) -> None:
        self._connection.close()

    def ask_all(self, calls: Sequence[Message]) -> list[Any]:
        """The first value of each reply, or a `Gone`. Calls go out together, which saves most of the waiting."""
        answers: list[Any] = [None] * len(calls)
        for start in range(0, len(calls), _AT_ONCE):
            waiting = {}
            for index, call in enumerate(calls[start : start + _AT_ONCE], start):
                serial = next(self._connection.outgoing_serial)
                self._connection.send(call, serial=serial)
                waiting[serial] = index
            while waiting:
                reply = self._connection.receive(timeout=SECONDS)
                if (index := waiting.pop(reply.header.fields.get(HeaderFields.reply_serial), -1)) >= 0:
                    value = reply.body[0] if reply.body else None
                    answers[index] = Gone(str(value)) if reply.header.message_type is MessageType.error else value
        return answers

    def ask(self, call: Message) -> Any:
        if isinstance(answer := self.ask_all([call])[0], Gone):
            raise answer
        return answer

    def applications(self) -> "dict[int, BusNode]":
        """By process id."""
        apps = self.ask(_call(REGISTRY, ROOT, "Accessible", "GetChildren"))
        daemon = DBusAddress("/org/freedesktop/DBus", "org.freedesktop.DBus", "org.freedesktop.DBus")
        pids = self.ask_all([new_method_call(daemon, "GetConnectionUnixProcessID", "s", (name,)) for name, _ in apps])
        return {pid: BusNode(self, *app) for pid, app in zip(pids, apps, strict=True) if isinstance(pid, int)}


class BusNode:
    def __init__(self, bus: Bus, owner: str, path: str, parent: "BusNode | None" = None) -> None:
        self.bus, self.owner, self.path, self.parent = bus, owner, path, parent
        self.name, self.role, self._states = "", "other", 0
        self._children: list[BusNode] | None = None

    def call(self, interface: str, method: str, signature: str | None = None, *arguments: object) -> Message:
        return _call(self.owner, self.path, interface, method, signature, arguments)

    @property
    def text(self) -> str:
        return str(self.bus.ask(self.call("Text", "GetText", "ii", 0, -1))) if self.role == "field" else self.name

    @cached_property
    def description(self) -> str:
        return str(self.bus.ask(self._property("Description"))[1])

    @property
    def checked(self) -> bool:
        return bool(self._states >> _CHECKED & 1)

    @property
    def enabled(self) -> bool:
        return bool(self._states >> _ENABLED & 1)

    @property
    def selected(self) -> bool:
        return bool(self._states >> _SELECTED & 1)

    @property
    def marks(self) -> tuple[bool, bool, bool, bool]:
        return self.checked, self.selected, bool(self._states >> _FOCUSED & 1), not self.enabled

    @property
    def actions(self) -> list[str]:
        return [name for name, _, _ in self.bus.ask(self.call("Action", "GetActions"))]

    def is_held(self) -> bool:
        """Asks anew whether this button is down."""
        return bool(self.bus.ask(self.call("Accessible", "GetState"))[0] >> _PRESSED & 1)

    @property
    def box(self) -> Box:
        return Box(*self.bus.ask(self.call("Component", "GetExtents", "u", 0))).scaled(self.bus.scale)

    @property
    def children(self) -> "list[BusNode]":
        if self._children is None:
            self.read([self])
        return self._children or []

    def child(self, name: str) -> "BusNode | None":
        """Reads nothing below the other children."""
        listed = self.bus.ask(self.call("Accessible", "GetChildren"))
        described = self._described([BusNode(self.bus, owner, path, self) for owner, path in listed])
        return next((node for node in described if node.name == name), None)

    def read(self, level: "list[BusNode]", *, hidden_too: bool = False) -> None:
        """Reads all below these nodes, a level at a time. Rows of views wait until they are asked for."""
        while level:
            listed = self.bus.ask_all([node.call("Accessible", "GetChildren") for node in level])
            found = [
                BusNode(self.bus, owner, path, node)
                for node, children in zip(level, listed, strict=True)
                if not isinstance(children, Gone)
                for owner, path in children
            ]
            for node in level:
                node._children = []
            level = []
            for node in self._described(found):
                assert node.parent
                assert node.parent._children is not None
                if hidden_too or node.parent.role in VIEWS or node._states >> _VISIBLE & 1:
                    node.parent._children.append(node)
                    if node.role in LEAVES and not hidden_too:
                        node._children = []
                    elif hidden_too or node.role not in VIEWS:
                        level.append(node)

    def _described(self, nodes: "list[BusNode]") -> "Iterable[BusNode]":
        calls = [
            call
            for node in nodes
            for call in (
                node._property("Name"),
                node.call("Accessible", "GetRole"),
                node.call("Accessible", "GetState"),
            )
        ]
        answers = self.bus.ask_all(calls)
        for index, node in enumerate(nodes):
            name, role, states = facts = answers[3 * index : 3 * index + 3]
            if not any(isinstance(fact, Gone) for fact in facts):
                node.name, node.role, node._states = name[1], _ROLES.get(role, "other"), states[0]
                yield node

    def _property(self, name: str) -> Message:
        address = DBusAddress(self.path, self.owner, _PROPERTIES)
        return new_method_call(address, "Get", "ss", ("org.a11y.atspi.Accessible", name))


def _call(
    owner: str, path: str, interface: str, method: str, signature: str | None = None, arguments: tuple[object, ...] = ()
) -> Message:
    return new_method_call(DBusAddress(path, owner, f"org.a11y.atspi.{interface}"), method, signature, arguments)
