"""Every step through a driver's real pointer and keyboard. The windows are read as the x11 backend reads them."""

import time
from collections.abc import Mapping, Sequence

from deskproof.core.errors import DeskproofError
from deskproof.core.lock import Owner
from deskproof.guest.trial.driver_answers import Reply
from deskproof.screens.driver_client import Client
from deskproof.screens.x11 import X11
from deskproof.tasks.backend import Button, Node, Point

_TOOLTIP_SECONDS = 1.2
_KEYS = {"enter": "return", "esc": "escape", "del": "delete", "pgup": "pageup", "pgdown": "pagedown"}


class Foreground(X11):
    TOOLS = frozenset(
        ("bring_to_front", "get_desktop_state", "move_cursor", "click", "drag", "scroll", "press_key", "type_text")
    )

    def __init__(self, reader: X11, owners: Mapping[str, Owner], driver: Client) -> None:
        super().__init__(reader.xclient, reader.bus, owners, reader.documents, reader.watch)
        self._driver = driver
        self._raised = ""

    def windows(self, app: str) -> Sequence[Node]:
        """Reading raises nothing. The first step that needs the app in front brings it there."""
        if app != self._front:
            self._front = app
            self._settle()
        return super().windows(app)

    def rest(self) -> None:
        time.sleep(_TOOLTIP_SECONDS)
        self._settle()

    def drag(self, node: Node, at: tuple[float, float], by: Point) -> None:
        self.hover(node, at)
        self._forget_last_click()
        x, y = self._at
        self._at = x + by[0], y + by[1]
        self._on_desktop("drag", from_x=x, from_y=y, to_x=self._at[0], to_y=self._at[1])
        self._settle()

    @property
    def _target(self) -> dict[str, int]:
        """An outside program's owner is its supervisor, so the window says whose it is."""
        pid = next((window.pid for window in self.xclient.windows() if window.id == self._window), 0)
        return {"pid": pid or self._owners[self._front].pid, "window_id": self._window}

    def _move(self, to: Point) -> None:
        self._at = to
        self._on_desktop("move_cursor", x=to[0], y=to[1])

    def _click(self, button: Button, count: int, held: str) -> None:
        self._forget_last_click()
        modifier = {"modifier": [held.lower()]} if held else {}
        self._on_desktop("click", x=self._at[0], y=self._at[1], button=button, count=count, **modifier)

    def _hold(self, down: bool) -> None:
        raise NotImplementedError("A driver makes a drag in one call.")

    def _wheel(self, notches: int) -> None:
        direction = "down" if notches > 0 else "up"
        self._on_desktop("scroll", x=self._at[0], y=self._at[1], direction=direction, amount=abs(notches))

    def _chord(self, chord: str) -> None:
        self._on_desktop("press_key", **key_arguments(chord))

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


def key_arguments(chord: str) -> dict[str, object]:
    *modifiers, key = chord.lower().split("+")
    return {"key": _KEYS.get(key, key), "modifiers": modifiers}
