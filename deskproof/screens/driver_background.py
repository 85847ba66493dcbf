"""Steps through a driver's actions on elements, which leave the user alone, for as long as the driver has them."""

import time
from typing import Any

import msgspec

from deskproof.core.errors import DeskproofError
from deskproof.screens.driver_foreground import Foreground
from deskproof.tasks.backend import Box, Button, Node, Point

_MOST_ELEMENTS = 5000
_WALK_MILLISECONDS = 60_000
_PRESS_SECONDS = 0.11
"""Qt shows a button as held for 100 ms before an accessibility press counts, and nothing tells when that is over."""
_CENTRE = (0.5, 0.5)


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
    """Once a step has had to bring an app forward, the user is disturbed, and the rest goes in the foreground."""

    TOOLS = Foreground.TOOLS | {"get_window_state", "set_value"}

    _unfocused: Node | None = None
    """A field that was given its text without the keyboard, which a key that follows is meant for."""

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
        there = [element for element in _elements(reply.facts.get("elements")) if element.frame == _Frame(*box)]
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
