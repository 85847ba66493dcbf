"""An outside program as a tree of windows by their titles, since its own accessibility tree is too large or absent."""

from collections.abc import Sequence

from deskproof.apps.programs.hand import Hand, Window
from deskproof.tasks.backend import Box


class WindowNode:
    role, description, checked, enabled, parent = "other", "", False, True, None

    def __init__(self, hand: Hand, window: Window, children: "Sequence[WindowNode]" = ()) -> None:
        self._hand, self._id, self.children = hand, window.id, children
        self.name = self.text = window.title

    @property
    def box(self) -> Box:
        return Box(*self._hand.geometry(self._id))


def program_windows(hand: Hand, main: int) -> list[WindowNode]:
    """The main window, with the program's other windows as its children."""
    windows = hand.windows()
    return [
        WindowNode(hand, top, [WindowNode(hand, other) for other in windows if other.pid == top.pid and other != top])
        for top in windows
        if top.id == main
    ]
