"""All that the framework knows of an app or an outside program. `catalog.py` finds each one's record."""

from collections.abc import Callable, Iterable
from functools import cache
from pkgutil import resolve_name
from types import ModuleType
from typing import Any, Generic, TypeVar

from msgspec import Struct

from deskproof.core.chain import Chain
from deskproof.core.folder import Folder
from deskproof.core.records import Digests, Stopped
from deskproof.core.rules import Rules

T = TypeVar("T")
_resolved = cache(resolve_name)


class Lazy(Struct, Generic[T], frozen=True):
    """A part that is imported when it is first used, so that grading loads no Qt and an app loads no checker."""

    path: str
    """`package.module:name`, or a module alone."""

    def load(self) -> T:
        part: T = _resolved(self.path if ":" in self.path else f"{self.path}:")  # Or an ImportError would be hidden.
        return part


class AppSpec(Struct, frozen=True, kw_only=True):
    """An app that journals every action."""

    name: str
    """That of its folder or its entry point, and the `app` of its state."""
    title: str
    icon: str = "app-window"
    """Its name in the Lucide set."""
    state: Lazy[Any]
    """An `AppState` class, or a union of them. The JSON Schema of its worlds follows from it."""
    rules: Lazy[Rules]
    window: Lazy[Callable[[Any], Any]]
    """An `AppWindow` class, or a function that makes one. It is given the store."""
    variations: Lazy[ModuleType]
    """A module with the audit's `browsing`, `detours` and `strays`."""
    example: Lazy[ModuleType] | None
    """The task that `deskproof new` copies, so it has no relative import. None for an app that is only read."""
    live: bool = False
    """Whether its state is a `LiveState`. A timed task in it is live, and its `variations` have `blind`."""


class ProgramSpec(Struct, frozen=True, kw_only=True):
    """An outside program. It keeps no journal, so its document is the evidence."""

    name: str
    """That of its folder or its entry point, and the `app` of its document's value."""
    title: str
    icon: str = "app-window"
    endings: tuple[str, ...] = ()
    """Of its documents' names, such as `.ods`. Such files go with a folder of tasks when that is exported."""
    launcher: Lazy[Any]
    """A subclass of `Program`."""
    reader: Lazy[Callable[[Folder, str], Any]]
    """From a folder and the document's name in it to the document's value."""
    comparison: Lazy[Callable[[Any, Any], Iterable[Any]]]
    """Each `Difference` between two values."""
    writer: Lazy[Callable[[Any], dict[str, bytes]]]
    """From a `Document` to its starting files, by their names within the guest folder."""
    saver: Lazy[Callable[[Any, Folder], dict[str, bytes]]]
    """The same for what a stand-in saves over the files of a guest folder."""
    viewer: Lazy[ModuleType]
    """A module with `inspect`'s `may_be(path, head)`, `read_path`, `as_json` and `as_lines`."""
    variations: Lazy[ModuleType]
    example: Lazy[ModuleType]
    user_saves: bool = True
    """False if it writes its files by itself. Then no edit is left unsaved, and there is no save to pick up."""
    digests: Lazy[Callable[[Folder, str, Digests | None], Digests]] | None = None
    """For a document of many files. It also gets the digests that these will be compared with, if any."""
    as_left: Lazy[Callable[[Any, Folder, Chain, Stopped | None], Any]] | None = None
    """Adds to the last value what only the launcher's journal tells."""
    developer_tools: Lazy[Callable[[Folder, str], bool]] | None = None
    """Whether its files show that the agent opened tools that go round the GUI."""
    worlds: dict[str, Lazy[Any]] = {}
    """The type of the state in each `NAME/world.json` that its writer makes."""
