"""What is known of each top-level X window. It is read as early as can be, since a window may last a millisecond."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from Xlib import X, Xatom, error
from Xlib.ext import res

from deskproof.guest.trial.records import Window

_TEXT_LIMIT = 200


@dataclass
class Seen:
    id: int
    title: str = ""
    classes: tuple[str, ...] = ()
    pid: int | None = None
    process: str = ""
    owner: int = 0
    """The window whose dialog it is."""
    dialog: bool = False
    drawn: bool = True
    """False for a window that only takes input."""

    def is_named(self, starts: tuple[str, ...]) -> bool:
        """By its title or class, or its process if it has neither."""
        names = [name for name in (self.title, *self.classes) if name] or [self.process]
        return any(name.startswith(starts) for name in names)

    def record(self) -> Window:
        return Window(self.id, self.title, self.classes[-1] if self.classes else self.process, self.pid)


class Windows:
    def __init__(self, display: Any) -> None:
        self._display, self._root = display, display.screen().root.id
        self._seen: dict[int, Seen] = {}
        self._clients: dict[int, int] = {}
        self.naming = {Xatom.WM_NAME, Xatom.WM_CLASS, Xatom.WM_TRANSIENT_FOR}
        """The properties whose change calls for a new look."""
        self.naming |= {display.get_atom(name) for name in ("_NET_WM_NAME", "_NET_WM_WINDOW_TYPE")}

    def meet(self, number: int) -> Seen:
        """Starts to follow a window. X gives out the id of a closed one again."""
        self.resource(number).change_attributes(event_mask=X.PropertyChangeMask | X.StructureNotifyMask)
        self._clients.pop(number, None)
        return self.stranger(number)

    def stranger(self, number: int) -> Seen:
        """One look at a window, with no regard to what was known under its id."""
        seen = self._seen[number] = Seen(number, pid=self._pid(number))
        with suppress(OSError), open(f"/proc/{seen.pid}/comm", errors="replace") as name:
            seen.process = name.read().strip()
        return self.look(number)

    def look(self, number: int) -> Seen:
        """Keeps what it knew of a window that has closed."""
        seen, window = self._seen.setdefault(number, Seen(number)), self.resource(number)
        with suppress(error.XError):
            seen.classes = tuple(filter(None, self._text(window, Xatom.WM_CLASS).split("\0")))
            seen.title = self._text(window, self._display.get_atom("_NET_WM_NAME")) or self._text(window, Xatom.WM_NAME)
            seen.owner = next(iter(self.numbers(number, "WM_TRANSIENT_FOR")), 0)
            kinds = self.numbers(number, "_NET_WM_WINDOW_TYPE")
            attributes = window.get_attributes()
            seen.dialog = self._display.get_atom("_NET_WM_WINDOW_TYPE_DIALOG") in kinds or (
                bool(seen.owner) and not attributes.override_redirect
            )
            seen.drawn = attributes.win_class != X.InputOnly
        return seen

    def within(self, top: int) -> Seen:
        """The program's window in a window manager's frame, or else that window itself."""
        return self.look(self._clients.get(top, top))

    def frame(self, client: int) -> int:
        """The child of the root that holds a window, which from now on stands for it."""
        self.framed(client, top := self.top(client))
        return top

    def top(self, window: int) -> int:
        with suppress(error.XError):
            while (parent := self.resource(window).query_tree().parent) and parent.id != self._root:
                window = parent.id
        return window

    def framed(self, client: int, parent: int) -> None:
        if parent not in (client, self._root):
            self._clients[parent] = client

    def numbers(self, number: int, name: str) -> list[int]:
        found = self.resource(number).get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 4096)
        return list(found.value) if found and found.format == 32 else []

    def resource(self, number: int) -> Any:
        return self._display.create_resource_object("window", number)

    def _pid(self, number: int) -> int | None:
        """From the server, which knows it for as long as the program is connected."""
        with suppress(error.XError):
            if not self._display.has_extension(res.extname):
                return next(iter(self.numbers(number, "_NET_WM_PID")), None)
            found = self._display.res_query_client_ids([{"client": number, "mask": res.LocalClientPIDMask}]).ids
            return next((int(one.value[0]) for one in found if one.value), None)
        return None

    @staticmethod
    def _text(window: Any, atom: int) -> str:
        found = window.get_property(atom, X.AnyPropertyType, 0, _TEXT_LIMIT)
        return str(found.value.decode(errors="replace")[:_TEXT_LIMIT]) if found and found.format == 8 else ""
