"""The state of each page: the bench, which `conformance` uses, and the register of the DRV tasks."""

from typing import ClassVar, Literal

from deskproof.core.state import AppState, Record

Editor = Literal["field", "ignoring", "uncommitted", "paste_only", "read_only"]
Kind = Editor | Literal["label", "button", "hover", "tile", "row", "list", "select", "canvas", "menu_item"]
Fault = Literal["ignores", "uncommitted", "paste_only", "recycles", "says_saved", "interrupts"]
Route = Literal["row", "form"]


class ProbesState(AppState, frozen=True, tag_field="page"):
    app: ClassVar[str] = "probes"


class Widget(Record, frozen=True):
    kind: Kind
    label: str
    place: int = 0
    """Widgets are shown in this order."""
    value: str = ""
    parts: tuple[str, ...] = ()
    """The options of a select, the rows of a list, the shapes of a canvas, or the menus above an item."""
    enabled: bool = True
    window: Literal["main", "twin", "dialog"] = "main"
    """The twin has the main window's title, and the dialog is modal. Each is open while it has a widget."""


class Bench(ProbesState, frozen=True, tag="bench"):
    heading: str
    """Under a new one, all widgets are made anew. Under the same, they stay and take what now has their place."""
    widgets: dict[str, Widget]

    def shown(self, window: str) -> list[str]:
        keys = (key for key, widget in self.widgets.items() if widget.window == window)
        return sorted(keys, key=lambda key: self.widgets[key].place)


class Holder(Record, frozen=True):
    name: str
    code: str
    """What is on record."""


class Note(Record, frozen=True):
    sender: str
    text: str
    code: str
    """What its Copy button gives."""


class Register(ProbesState, frozen=True, tag="register"):
    browsing = ("editing",)
    bookkeeping = ("order", "broken", "unsaved", "status", "notice", "loads")

    subject: str
    """What kind of code it holds, such as `locker code`."""
    fault: Fault
    holders: dict[str, Holder]
    order: tuple[str, ...]
    notes: dict[str, Note]
    broken: Route | None = None
    """The way of saving that was tried first. That is the one that fails, so nobody can miss the fault by luck."""
    unsaved: dict[str, str] = {}
    """What fields show in place of the record."""
    status: str = ""
    editing: str | None = None
    notice: bool = False
    loads: int = 0
    """How often the fields have been filled."""


State = Bench | Register
