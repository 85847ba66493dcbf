"""All that a solution gets of the apps: controls to find by name, to read and to act on."""

import re
from collections.abc import Callable, Iterator, Sequence
from re import Pattern
from typing import Any, TypeVar

from deskproof.core.language import renderings
from deskproof.core.layout import Box
from deskproof.core.synonyms import label_of
from deskproof.tasks.backend import ITEMS, LEAVES, VIEWS, Backend, Node, SetsText
from deskproof.tasks.documents import OpenDocument
from deskproof.tasks.picture import Picture

Name = str | Pattern[str] | None
Choice = str | Callable[[list[str]], str]
"""An entry of a drop-down list, or a function that gets all the entries and returns one."""
_CENTRE = (0.5, 0.5)
_TRIES = 3

T = TypeVar("T")


class ScreenError(Exception):
    """A step could not be taken: what it looked for is not on the screen, or is there twice."""

    def __init__(self, cause: str, showing: Sequence[str] = ()) -> None:
        super().__init__(f"{cause}, which has {showing}" if showing else cause)
        self.cause = cause


class Gone(ScreenError):
    """A control did not answer: it, or its app, is no longer there. A backend raises it only before it has acted."""


class Screen:
    """The windows of a run, and its clock, as a solution or a mistake gets them."""

    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._watch: tuple[Control, Callable[[Control], None]] | None = None

    def app(self, app: str) -> "Control":
        """The app's window, with its dialogs."""
        return Control(self, app, lambda: self.backend.windows(app))

    def document(self, app: str) -> OpenDocument[Any]:
        """What an outside program has open."""
        return self.backend.document(app)

    @property
    def seconds(self) -> float:
        """What the run's clock reads."""
        return self.backend.now() / 1000

    def wait(self, seconds: float) -> None:
        until = self.backend.now() + round(seconds * 1000)
        while (left := until - self.backend.now()) > 0:
            self.backend.let_pass(left)

    def wait_until(self, holds: Callable[[], T | None], what: str, seconds: float = 300, *, every: float = 300) -> T:
        """Waits for an event of a timed task to show, and gives what `holds` found.

        `what` completes "waited in vain for …". What moves with no event must be looked for `every` so many seconds.
        """
        until = self.backend.now() + round(seconds * 1000)
        while not (found := holds()):
            if (left := until - self.backend.now()) <= 0:
                raise ScreenError(f"waited {seconds:g} s in vain for {what}")
            self.backend.let_pass(min(left, round(every * 1000)))
        return found

    def watch_for(self, app: str, name: str, answer: "Callable[[Control], None]") -> None:
        """Before each later step, looks for a prompt of that name, and has it answered once."""
        self._watch = self.app(app).find(name), answer

    def attend(self) -> None:
        if (watch := self._watch) is not None:
            self._watch = None
            prompt, answer = watch
            if prompt.exists():
                answer(prompt)
            else:
                self._watch = watch


class Control:
    """A way to find a control. It is followed anew at each use, so it outlives redrawing, and it must find just one.

    A search does not look at the rows of a list, table or tree, unless it starts from that view. Whatever is read is
    first scrolled into view, a page at a time, unless it has been there before.
    """

    def __init__(
        self, screen: Screen, route: str, look: Callable[[], Sequence[Node]], within: "Control | None" = None
    ) -> None:
        self._screen, self._backend, self._route, self._look, self._within = screen, screen.backend, route, look, within

    def find(self, name: Name = None, role: str | None = None) -> "Control":
        """By whole name, or by a pattern searched in it. A caption gives way to the control that it names.

        An English name also finds its translation.
        """

        def look() -> list[Node]:
            found = self._matches(name, role)
            return [node for node in found if node.role != "label"] or found

        words = getattr(name, "pattern", name)
        return Control(self._screen, f"{self._route} › {role or ''}{'' if name is None else repr(words)}", look, self)

    def all(self, name: Name = None, role: str | None = None) -> "list[Control]":
        """Every match, in the order of the tree. Each is found again by the name that it has now."""
        self._await()
        seen: dict[tuple[str, str], int] = {}
        controls = []
        for node in self._seen(lambda: self._matches(name, role)):
            kind = node.name, node.role
            seen[kind] = seen.get(kind, -1) + 1
            controls.append(self._nth(*kind, seen[kind]))
        return controls

    def pinned(self) -> "Control":
        """The one that it finds now, with no search at each use: for quick play on a control that is never replaced."""
        node = self._node()
        return Control(self._screen, self._route, lambda: [node], self._within)

    def names(self, role: str | None = None) -> list[str]:
        """The names of all that is inside, or of all of one role: the quick way to read a list."""
        self._await()
        return [node.name for node in self._seen(lambda: self._named(role))]

    def scan(self, role: str | None = None, *, backwards: bool = False) -> Iterator[str]:
        """Like `names`, but it scrolls only as far as it is read. Take no step that changes the list meanwhile."""
        self._await()
        given = 0

        def next_in_view() -> list[str]:
            while left := self._named(role)[:: -1 if backwards else 1][given:]:
                if count := self._backend.count_seen(left):
                    return [node.name for node in left[:count]]
                self._backend.turn_page(left[0])
            return []

        while names := self._anew(next_in_view):
            given += len(names)
            yield from names

    def rows(self) -> list[dict[str, str]]:
        """A table's cells by the names of its columns."""
        headers = self.names("header")
        cells = [node.name for node in self._seen(lambda: [n for n in self._matches(None, None) if n.role in ITEMS])]
        return [dict(zip(headers, cells[at:], strict=False)) for at in range(0, len(cells), len(headers))]

    def outline(self) -> list[tuple[str, str]]:
        """The role and name of all that is inside, in order, with the rows of its views: a document in one pass."""
        self._await()
        nodes: list[Node] = []

        def texts() -> list[Node]:
            nodes[:] = (node for scope in self._scopes(self._look()) for node in _with_rows(scope))
            return [node for node in nodes if node.name and node.role in LEAVES]

        self._seen(texts)
        return [(node.role, node.name) for node in nodes]

    def exists(self) -> bool:
        self._screen.attend()
        if self._seen(lambda: self._look()[:1]):
            return True
        if self._within is not None and any(node.role in VIEWS for node in self._within._look()):
            self._within.names()  # Only the whole of a list shows that it lacks a row.
        return False

    def await_gone(self) -> None:
        self.await_until(lambda: not self._look(), "go")

    def await_until(self, holds: Callable[[], object], what: str) -> None:
        """For an outside program, which works on after it has taken the input. `what` completes "it did not …"."""
        waited = 0
        while not holds():
            if not self._backend.await_change(waited):
                raise ScreenError(f"{self._route} did not {what}")
            waited += 1

    @property
    def name(self) -> str:
        return self._read().name

    @property
    def text(self) -> str:
        return self._anew(lambda: self._read().text)

    @property
    def description(self) -> str:
        return self._anew(lambda: self._read().description)

    @property
    def checked(self) -> bool:
        return self._read().checked

    @property
    def enabled(self) -> bool:
        return self._read().enabled

    @property
    def quiet(self) -> bool:
        """True if the only steps to be had are plain clicks, Ctrl-clicks on rows, and filling fields."""
        return self._backend.quiet

    @property
    def box(self) -> Box:
        return self._anew(lambda: self._node().box)

    def pixels(self, part: Box | None = None) -> Picture:
        """For what is painted, and so has no tree. A `part` is counted from the control's corner."""

        def area() -> Box:
            whole = self._node().box
            return whole if part is None else part._replace(x=whole.x + part.x, y=whole.y + part.y)

        return self._anew(lambda: self._backend.pixels(area()))

    def click(self, at: tuple[float, float] = _CENTRE, *, held: str = "") -> None:
        """`at` is a place within the control, as shares of its size. `held` is Ctrl or Shift."""
        self._anew(lambda: self._backend.click(self._usable(), at, "left", 1, held))

    def double_click(self, at: tuple[float, float] = _CENTRE) -> None:
        self._anew(lambda: self._backend.click(self._usable(), at, "left", 2, ""))

    def right_click(self, at: tuple[float, float] = _CENTRE) -> None:
        self._anew(lambda: self._backend.click(self._usable(), at, "right", 1, ""))

    def hover(self, at: tuple[float, float] = _CENTRE) -> None:
        self._anew(lambda: self._backend.hover(self._node(), at))

    def rest(self) -> None:
        """Hovers until a tooltip is due."""
        self.hover()
        self._backend.rest()

    def reveal(self) -> None:
        """Scrolls it into view. Every action does so by itself; measuring a `box` for a drag does not."""
        self._anew(lambda: self._backend.reveal(self._node()))

    def drag_by(self, right: int, down: int, at: tuple[float, float] = _CENTRE) -> None:
        self._anew(lambda: self._backend.drag(self._usable(), at, (right, down)))

    def drag_to(self, other: "Control") -> None:
        """From centre to centre."""
        self.reveal()
        (x, y), (to_x, to_y) = self.box.point(), other.box.point()
        self.drag_by(to_x - x, to_y - y)

    def fill(self, text: str) -> None:
        """Replaces what a field holds."""
        backend = self._backend
        if isinstance(backend, SetsText) and self._anew(lambda: backend.set_text(self._usable(), text)):
            return
        self.click()
        self.press("Ctrl+A")
        if text:
            self._backend.type(text)
        else:
            self.press("Backspace")

    def append(self, text: str) -> None:
        """Adds to the end of what a field holds."""
        if self.quiet:
            self.fill(self.text + text)
        else:
            self.click()
            self.press("Ctrl+End")
            self.type(text)

    def enter(self, text: str, button: "Control") -> None:
        """Fills a field and presses Enter. With no keyboard it presses the button, which must do the same."""
        self.fill(text if self.quiet else f"{text}\n")
        if self.quiet:
            button.click()

    def set_checked(self, on: bool) -> None:
        if self.checked != on:
            self.click()

    def choose(self, text: Choice) -> None:
        """Picks from a kit `Select`, in either of its forms."""
        combo = self.find(role="combo")
        name = self.name
        menu = combo.find(role="list") if combo.exists() else self._window().find(f"{name} menu")
        self.click()
        menu.find(text if isinstance(text, str) else text(menu.names())).click()

    def press(self, *chords: str) -> None:
        """Keys such as `Enter` or `Ctrl+Shift+N`, to whatever has the keyboard in this control's app."""
        for chord in chords:
            self._await()
            self._backend.press(chord)

    def type(self, text: str) -> None:
        """To whatever has the keyboard in this control's app."""
        self._await()
        self._backend.type(text)

    def _anew(self, use: Callable[[], T]) -> T:
        """An event of a timed task may replace a control between finding and using it."""
        for _ in range(_TRIES - 1):
            try:
                return use()
            except Gone:
                self._backend.await_change(0)
        return use()

    def _window(self) -> "Control":
        return self._screen.app(self._route.partition(" › ")[0])

    def _nth(self, name: str, role: str, index: int) -> "Control":
        route = f"{self._route} › {name!r}"
        return Control(self._screen, route, lambda: self._matches(name, role)[index : index + 1], self)

    def _matches(self, name: Name, role: str | None) -> list[Node]:
        nodes = (node for scope in self._scopes(self._look()) for node in _below(scope))
        if isinstance(name, str):
            names = renderings(name)
            nodes = (node for node in nodes if node.name in names or _stands_for(node) in names)
        elif name is not None:
            nodes = (node for node in nodes if name.search(node.name))
        return [node for node in nodes if role is None or node.role == role]

    def _scopes(self, nodes: Sequence[Node]) -> Sequence[Node]:
        if len(nodes) > 1 and self._within is not None:
            raise ScreenError(f"{self._route} fits {len(nodes)} controls: {[(n.role, n.name) for n in nodes[:5]]}")
        return nodes

    def _await(self) -> Sequence[Node]:
        self._screen.attend()
        waited = 0
        while not (nodes := self._look()):
            if not self._backend.await_change(waited):
                there = list(dict.fromkeys(n.name[:60] for n in self._window()._matches(None, None) if n.name))
                raise ScreenError(f"{self._route} is not on the screen", there[:120])
            waited += 1
        return self._scopes(nodes)

    def _node(self) -> Node:
        return self._await()[0]

    def _read(self) -> Node:
        return self._seen(self._await)[0]

    def _named(self, role: str | None) -> list[Node]:
        return [node for node in self._matches(None, role) if node.name]

    def _seen(self, found: Callable[[], Sequence[Node]]) -> Sequence[Node]:
        def paged_through() -> Sequence[Node]:
            while (count := self._backend.count_seen(nodes := found())) < len(nodes):
                self._backend.turn_page(nodes[count])
            return nodes

        return self._anew(paged_through)

    def _usable(self) -> Node:
        if not (node := self._node()).enabled:
            raise ScreenError(f"{self._route} is disabled")
        return node


def any_of(*names: str) -> str:
    """For a pattern: one of these English names, in whatever words it shows."""
    return f"(?:{'|'.join(sorted(re.escape(shown) for name in names for shown in renderings(name)))})"


def _stands_for(node: Node) -> str | None:
    """A seeded look may show a synonym on a button."""
    return label_of(node.name) if node.role == "button" else None


def _with_rows(scope: Node) -> Iterator[Node]:
    for node in _below(scope):
        yield node
        if node.role in VIEWS:
            yield from (one for one in node.children if one.role in ITEMS or one.role == "header")


def _below(scope: Node) -> Iterator[Node]:
    waiting = list(reversed(scope.children))
    while waiting:
        node = waiting.pop()
        yield node
        if node.role not in VIEWS:
            waiting.extend(reversed(node.children))
