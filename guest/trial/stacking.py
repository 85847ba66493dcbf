"""The order of the windows on the screen, followed through events. Asking the server would miss what has gone again."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from Xlib import X, error


@dataclass
class Box:
    x: int
    y: int
    width: int
    height: int
    mapped: bool = False

    def overlaps(self, other: "Box") -> bool:
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height


class Stacking:
    def __init__(self, root: Any) -> None:
        """The caller has selected the root's substructure events, and holds the server still."""
        self._root, self._screen = root.id, _box(root.get_geometry())
        self.boxes: dict[int, Box] = {}
        """Of the root's children, from the bottom."""
        for child in root.query_tree().children:
            self.boxes[child.id] = _box(child.get_geometry(), child.get_attributes().map_state != X.IsUnmapped)

    def above(self, window: int) -> set[int]:
        """Those that can be seen. Toolkits keep windows of one pixel, or off the screen, for their own ends."""
        order = list(self.boxes)
        higher = {one: self.boxes[one] for one in order[order.index(window) + 1 :]} if window in self.boxes else {}
        return {
            one
            for one, box in higher.items()
            if box.mapped and box.width * box.height > 1 and box.overlaps(self._screen)
        }

    def follow(self, event: Any) -> None:
        """Takes any event of a window's structure."""
        if (event.parent if event.type == X.CreateNotify else event.event).id != self._root:
            return
        window = event.window.id
        if event.type == X.CreateNotify:
            self.boxes[window] = _box(event)
        elif event.type == X.ReparentNotify and event.parent.id == self._root:
            self.boxes.pop(window, None)
            self.boxes[window] = Box(event.x, event.y, 2, 2)
            with suppress(error.XError):
                self.boxes[window] = _box(event.window.get_geometry())
        elif event.type in (X.ReparentNotify, X.DestroyNotify):
            self.boxes.pop(window, None)
        elif window not in self.boxes:
            return
        elif event.type in (X.MapNotify, X.UnmapNotify):
            self.boxes[window].mapped = event.type == X.MapNotify
        elif event.type == X.ConfigureNotify:
            self.boxes[window] = _box(event, self.boxes[window].mapped)
            self._restack(window, event.above_sibling.id if event.above_sibling else None)
        elif event.type == X.CirculateNotify:
            self._restack(window, list(self.boxes)[-1] if event.place == X.PlaceOnTop else None)

    def _restack(self, window: int, below: int | None) -> None:
        order = [one for one in self.boxes if one != window]
        order.insert(0 if below is None else order.index(below) + 1 if below in order else len(order), window)
        self.boxes = {one: self.boxes[one] for one in order}


def _box(shape: Any, mapped: bool = False) -> Box:
    return Box(shape.x, shape.y, shape.width, shape.height, mapped)
