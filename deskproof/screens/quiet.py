"""Apps on an X display, worked through AT-SPI alone, as by a screen reader. Pointer, keyboard and focus stay put."""

import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NoReturn

from jeepney import Message

from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import journal_file, read_plan
from deskproof.core.layout import USUAL_SCREEN, Point, Size
from deskproof.core.platform import wait_for
from deskproof.screens.atspi import BusNode
from deskproof.screens.x11 import X11, shown_on_x11
from deskproof.tasks.backend import Button, Node
from deskproof.tasks.screen import Gone, ScreenError

_CENTRE = (0.5, 0.5)
_PRESS_SECONDS = 0.1
"""Qt shows a button as held for so long, and only then clicks it."""
_RELEASE_SECONDS = 30
_LONGEST_WAIT_MS = 5000
_GLANCE_SECONDS = 0.05


@contextmanager
def shown_quietly(guest: Folder, screen: Size = USUAL_SCREEN) -> Iterator["Quiet"]:
    """Uses the launched apps and leaves them running, or else starts them on a desktop of their own."""
    if outside := [app for app in read_plan(guest).value.apps if is_program(app)]:
        raise DeskproofError(f"The steps in {', '.join(outside)} need the keyboard", "Use `--via x11`.")
    with shown_on_x11(guest, screen) as reader:
        yield Quiet(guest, reader.xclient, reader.bus)


class Quiet(X11):
    """A step that no accessibility action stands for is an error, so a solution that ends has taken none."""

    quiet = True
    _journals: Sequence[int] = ()
    """Their sizes when time last passed."""

    def windows(self, app: str) -> Sequence[Node]:
        if app != self._front:
            self._front, self._tree = app, None
        return super().windows(app)

    def count_seen(self, nodes: Sequence[Node]) -> int:
        """A screen reader reads a list without scrolling it."""
        return len(nodes)

    def reveal(self, node: Node) -> None:
        pass

    def let_pass(self, most: int) -> None:
        """An app journals an event before it shows it, so the whole tree need not be read again and again."""
        if self._clock_mode == "paused":
            super().let_pass(most)
            return
        until = time.monotonic() + min(self._clock.real_ms(most), _LONGEST_WAIT_MS) / 1000
        while (sizes := self._journal_sizes()) == self._journals and (left := until - time.monotonic()) > 0:
            time.sleep(min(left, _GLANCE_SECONDS))
        self._journals, self._tree = sizes, None

    def click(self, node: Node, at: tuple[float, float], button: Button, count: int, held: str) -> None:
        assert isinstance(node, BusNode)
        if (at, button, count) != (_CENTRE, "left", 1) or held not in ("", "Ctrl" if node.role == "item" else ""):
            _refuse(f"such a click on {node.name[:80]!r}")
        self.before_step()
        while node.role == "other" and len(node.children) == 1:  # A frame that carries the name of its one control.
            node = node.children[0]
        if node.role == "item" and not held:
            self._select_alone(node)
        else:
            self._act(node)
        self._settle()

    def set_text(self, node: Node, text: str) -> bool:
        assert isinstance(node, BusNode)
        if node.role != "field" or text.endswith(("\n", "\t")):  # Typed, these would press Enter and Tab.
            _refuse(f"typing {text[:80]!r} into {node.name[:80]!r}")
        self.before_step()
        self._require(node, node.call("EditableText", "SetTextContents", "s", text))
        self._settle()
        return True

    def hover(self, node: Node, at: tuple[float, float]) -> None:
        _refuse(f"hovering over {node.name[:80]!r}")

    def drag(self, node: Node, at: tuple[float, float], by: Point) -> None:
        _refuse(f"dragging {node.name[:80]!r}")

    def press(self, chord: str) -> None:
        _refuse(f"pressing {chord}")

    def type(self, text: str) -> None:
        _refuse(f"typing {text[:80]!r}")

    def _select_alone(self, row: BusNode) -> None:
        """A row's one action adds it to the selection, or takes it out."""
        assert row.parent
        if any(other.selected for other in row.parent.children if other is not row):
            self._require(row.parent, row.parent.call("Selection", "ClearSelection"))
        elif row.selected:
            return
        self._act(row)

    def _act(self, node: BusNode) -> None:
        actions = node.actions
        wanted = ("Set Focus",) if node.role == "field" else ("Press", "Toggle")
        if (action := next((name for name in wanted if name in actions), None)) is None:
            _refuse(f"a click on {node.name[:80]!r}")
        self._require(node, node.call("Action", "DoAction", "i", actions.index(action)))
        if action == "Press":
            time.sleep(_PRESS_SECONDS)
            with suppress(Gone):  # Many a button goes with its click.
                if not wait_for(lambda: not node.is_held(), _RELEASE_SECONDS):
                    raise ScreenError(f"{node.name[:80]!r} stays pressed")

    def _require(self, node: BusNode, call: Message) -> None:
        if not self.bus.ask(call):
            raise ScreenError(f"{node.name[:80]!r} refused an accessibility action")

    def _journal_sizes(self) -> list[int]:
        return [os.path.getsize(self._guest.path(journal_file(app))) for app in self.owners]


def _refuse(step: str) -> NoReturn:
    raise ScreenError(f"no accessibility action stands for {step}, which needs the pointer or the keyboard")
