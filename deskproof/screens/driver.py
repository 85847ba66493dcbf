"""Apps on an X display, acted on through a computer-use driver. The windows are read as the x11 backend reads them."""

import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from typing import Any

import msgspec

from deskproof.core.actions import MouseButton
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.layout import USUAL_SCREEN, Box, Point, Size, in_points
from deskproof.guest.trial.driver_answers import Reply
from deskproof.guest.trial.request import split
from deskproof.screens.driver_client import Client, Server, UnusableDriver, configured
from deskproof.screens.x11 import X11, shown_on_x11
from deskproof.tasks.backend import Button, Node

DEFAULT_DRIVER = "cua-driver mcp --direct"
_OF_ANOTHER_DESKTOP = ("WAYLAND_DISPLAY", "AT_SPI_BUS_ADDRESS", "XDG_CURRENT_DESKTOP")
_KEYS = {"enter": "return", "esc": "escape", "del": "delete", "pgup": "pageup", "pgdown": "pagedown"}
_MOST_ELEMENTS = 5000
_WALK_MILLISECONDS = 60_000
_PRESS_SECONDS = 0.11
"""Qt shows a button as held for 100 ms before an accessibility press counts, and nothing tells when that is over."""
_CENTRE = (0.5, 0.5)


@contextmanager
def shown_to_driver(
    guest: Folder, command: str | None, mcp_config: StrPath | None, delivery: str, screen: Size = USUAL_SCREEN
) -> Iterator["Foreground"]:
    """Uses the launched apps and leaves them running, or else starts them on a desktop of their own."""
    deliveries = {"foreground": Foreground, "background": Background}
    if (backend := deliveries.get(delivery)) is None:
        raise DeskproofError(f"There is no delivery {delivery!r}", f"Use one of {', '.join(deliveries)}.")
    server = _server(command, mcp_config)
    with shown_on_x11(guest, screen) as reader:
        env = driver_environment(next(iter(reader.owners.values())).desktop())
        with closing(Client(server, env)) as client:
            if lacking := backend.TOOLS - client.tools:
                raise UnusableDriver(
                    f"The driver has no {', '.join(sorted(lacking))}. "
                    "Solutions need a driver with the tools of cua-driver; `--via x11` needs none."
                )
            yield backend(guest, reader, client)


def driver_environment(desktop: Mapping[str, str]) -> dict[str, str]:
    """This process's own, but for what names its desktop."""
    own = {name: value for name, value in os.environ.items() if name not in _OF_ANOTHER_DESKTOP}
    return {**own, **desktop, "XDG_SESSION_TYPE": "x11"}


def _server(command: str | None, mcp_config: StrPath | None) -> Server:
    if mcp_config is None:
        program, *arguments = split(DEFAULT_DRIVER if command is None else command, "driver")
        return Server(program, arguments)
    if command is not None:
        raise DeskproofError("Give the driver's command or an MCP config, not both.")
    return configured(mcp_config)


class Foreground(X11):
    """Takes every step through the driver's real pointer and keyboard."""

    TOOLS = frozenset(
        ("bring_to_front", "get_desktop_state", "move_cursor", "click", "drag", "scroll", "press_key", "type_text")
    )
    _tooltip_seconds = 1.2

    def __init__(self, guest: Folder, reader: X11, driver: Client) -> None:
        super().__init__(guest, reader.xclient, reader.bus)
        self._driver = driver
        self._raised = ""

    def windows(self, app: str) -> Sequence[Node]:
        """Reading raises nothing. The first step that needs the app in front brings it there."""
        if app != self._front:
            self._front = app
            self._settle()
        return super().windows(app)

    @property
    def _target(self) -> dict[str, int]:
        """An outside program's owner is its supervisor, so the window says whose it is."""
        pid = next((window.pid for window in self.xclient.windows() if window.id == self._window), 0)
        return {"pid": pid or self.owners[self._front].pid, "window_id": self._window}

    def _move(self, to: Point) -> None:
        self._at = to
        self._on_desktop("move_cursor", x=to[0], y=to[1])

    def _click(self, button: MouseButton, count: int, held: str) -> None:
        self._forget_last_click()
        modifier = {"modifier": [held.lower()]} if held else {}
        self._on_desktop("click", x=self._at[0], y=self._at[1], button=button, count=count, **modifier)

    def _drag(self, x: int, y: int, across: int, down: int) -> None:
        self._forget_last_click()
        self._at = x + across, y + down
        self._on_desktop("drag", from_x=x, from_y=y, to_x=self._at[0], to_y=self._at[1])

    def _wheel(self, notches: int, across: int = 0) -> None:
        direction = "down" if notches > 0 else "up"
        self._on_desktop("scroll", x=self._at[0], y=self._at[1], direction=direction, amount=abs(notches))

    def _chord(self, chord: str) -> None:
        *modifiers, key = chord.lower().split("+")
        self._on_desktop("press_key", key=_KEYS.get(key, key), modifiers=modifiers)

    def _text(self, text: str) -> None:
        self._on_desktop("type_text", text=text)

    def _on_desktop(self, tool: str, **arguments: object) -> None:
        if not self._raised:
            # The driver measures points in its last picture of the desktop, so that must be of full size.
            self._require("get_desktop_state", max_image_dimension=0)
        if self._raised != self._front:
            self._raised = self._front
            self._require("bring_to_front", **self._target)
            self._settle()
        mode = {} if tool == "move_cursor" else {"delivery_mode": "foreground"}
        self._require(tool, scope="desktop", **mode, **arguments)

    def _require(self, tool: str, **arguments: object) -> Reply:
        if (reply := self._driver.call(tool, **arguments)).answer == "refused":
            code = f" ({reply.code})" if reply.code else ""
            raise DeskproofError(f"The driver refused `{tool}`{code}: {reply.text[:500]}")
        return reply


class _Frame(msgspec.Struct, frozen=True):
    x: float
    y: float
    w: float
    h: float


class _Element(msgspec.Struct, frozen=True):
    element_token: str
    label: str | None = None
    frame: _Frame | None = None


class Background(Foreground):
    """Takes steps through the driver's actions on elements, which leave the user alone, for as long as it has them.

    Once a step has had to bring an app forward, the user is disturbed, and the rest goes in the foreground.
    """

    TOOLS = Foreground.TOOLS | {"get_window_state", "set_value"}

    _unfocused: Node | None = None
    """A field that was given its text without the keyboard, which a key that follows is meant for."""

    def count_seen(self, nodes: Sequence[Node]) -> int:
        """A driver lists the elements of a window without scrolling it."""
        return len(nodes)

    def click(self, node: Node, at: tuple[float, float], button: Button, count: int, held: str) -> None:
        self._unfocused = None
        # An element's action has no place, so it cannot stand for a click that aims at a part.
        plain = (at, button, count, held) == (_CENTRE, "left", 1, "")
        if self._raised or not plain or not self._on_element("click", node):
            super().click(node, at, button, count, held)

    def drag(self, node: Node, at: tuple[float, float], by: Point) -> None:
        self._unfocused = None
        super().drag(node, at, by)

    def set_text(self, node: Node, text: str) -> bool:
        value = text.rstrip("\n\t")  # Typed, these would press Enter and Tab.
        if done := self._on_element("set_value", node, value=value):
            self._unfocused = node
            if keys := text[len(value) :]:
                self.type(keys)
        return done

    def press(self, chord: str) -> None:
        self._focus()
        super().press(chord)

    def type(self, text: str) -> None:
        self._focus()
        super().type(text)

    def _focus(self) -> None:
        if (field := self._unfocused) is not None:
            self._unfocused = None
            super().click(field, _CENTRE, "left", 1, "")
            super().press("Ctrl+End")

    def _on_element(self, tool: str, node: Node, **arguments: object) -> bool:
        """False if the driver does not list the control, or refuses."""
        self.before_step()
        if self._front in self.documents or (token := self._token(node)) is None:
            return False
        pid = self._target["pid"]
        reply = self._driver.call(tool, pid=pid, element_token=token, delivery_mode="background", **arguments)
        time.sleep(_PRESS_SECONDS)
        self._settle()
        return reply.answer != "refused"

    def _token(self, node: Node) -> str | None:
        top = node
        while top.parent is not None:
            top = top.parent
        target = self._target
        for window in self.xclient.windows():
            if window.pid == target["pid"] and Box(*self.xclient.geometry(window.id)) == top.box:
                target["window_id"] = window.id
        reply = self._require(
            "get_window_state",
            **target,
            tree_format="elements",
            include_screenshot=False,
            max_elements=_MOST_ELEMENTS,
            timeout_ms=_WALK_MILLISECONDS,
        )
        box = node.box
        frames = _Frame(*box), _Frame(*(in_points(one, self.scale) for one in box))  # AT-SPI gives a driver points.
        there = [element for element in _elements(reply.facts.get("elements")) if element.frame in frames]
        named = [element for element in there if element.label == node.name]
        # A frame may carry the name of the one control that fills it, and a driver lists only the control.
        if not named and node.role == "other" and any(child.box == box for child in node.children):
            named = there
        return named[0].element_token if named else None


def _elements(listed: Any) -> list[_Element]:
    try:
        return msgspec.convert(listed, list[_Element])
    except msgspec.ValidationError as error:
        raise DeskproofError(f"The driver's `get_window_state` gave no usable `elements`: {error}.") from None
