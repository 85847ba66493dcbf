"""What a `Screen` needs from whatever shows the windows."""

from collections.abc import Sequence
from typing import Any, Literal, Protocol, runtime_checkable

from deskproof.core.layout import Box, Point
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.picture import Picture

Button = Literal["left", "right"]

VIEWS = frozenset(("list", "table", "tree"))
ITEMS = frozenset(("item", "cell"))
LEAVES = ITEMS | {"label", "header", "check", "radio", "button"}


class Node(Protocol):
    """One object of the accessibility tree, good until the next input."""

    @property
    def name(self) -> str: ...
    @property
    def role(self) -> str:
        """button, check, radio, combo, field, label, list, table, tree, item, cell, header, menu item, tab or other."""

    @property
    def text(self) -> str:
        """What a field holds; for anything else, its name."""

    @property
    def description(self) -> str: ...
    @property
    def checked(self) -> bool: ...
    @property
    def enabled(self) -> bool: ...
    @property
    def marks(self) -> tuple[bool, bool, bool, bool]:
        """Whether it is checked, selected, focused and disabled."""

    @property
    def box(self) -> Box: ...
    @property
    def parent(self) -> "Node | None": ...
    @property
    def children(self) -> "Sequence[Node]":
        """Those that are showing, and all rows of a view."""


class Backend(Protocol):
    """Each input returns once the app has dealt with it. `at` is a place within a node, as shares of its size."""

    quiet: bool = False
    """True if it has neither pointer nor keyboard, but only accessibility actions."""
    scale: int = 100
    """In per cent: how many of the pixels in a node's box the apps draw for each point."""

    def windows(self, app: str) -> Sequence[Node]:
        """Brings the app to the front, where the input that follows goes, and gives its window and dialogs."""

    def document(self, app: str) -> OpenDocument[Any]: ...
    def await_change(self, waited: int) -> bool:
        """Gives the app time, after `waited` earlier calls for the same thing. False means that no more will come."""

    def now(self) -> int:
        """The run's clock, in milliseconds."""

    def let_pass(self, most: int) -> None:
        """Lets time pass, and returns early where something may have happened."""

    def count_seen(self, nodes: Sequence[Node]) -> int:
        """How many of these, from the first on, have been in view, now or at an earlier call."""

    def turn_page(self, node: Node) -> None:
        """Scrolls by at most a page, towards a part of the node that has not been in view."""

    def pixels(self, box: Box) -> Picture:
        """What the screen shows there, of the app in front."""

    def click(self, node: Node, at: tuple[float, float], button: Button, count: int, held: str) -> None: ...
    def hover(self, node: Node, at: tuple[float, float]) -> None: ...
    def rest(self) -> None:
        """Leaves the pointer still for as long as a tooltip takes."""

    def drag(self, node: Node, at: tuple[float, float], by: Point) -> None: ...
    def reveal(self, node: Node) -> None: ...
    def press(self, chord: str) -> None: ...
    def type(self, text: str) -> None: ...


@runtime_checkable
class SetsText(Protocol):
    """A backend that can give a field its text with neither pointer nor keyboard."""

    def set_text(self, node: Node, text: str) -> bool:
        """False means that this field must be typed into."""
