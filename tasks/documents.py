"""What a page object gets of an outside program's document, beside the keys that it can press."""

from collections.abc import Callable
from typing import Protocol, TypeVar

V = TypeVar("V")
Edit = Callable[[V], V]
"""What some keys would do to a document, as a pure function. The audit replays these, so give each a telling repr."""


class OpenDocument(Protocol[V]):
    @property
    def real(self) -> bool:
        """True when the program is on the screen. If not, `edit` and `save` stand in for it."""

    @property
    def value(self) -> V:
        """The document as it started, which is what the window showed, with each `edit` so far."""

    def start_file(self, name: str) -> bytes:
        """Another file that setup wrote for this program, by its name within the guest folder."""

    def edit(self, edit: Edit[V]) -> None:
        """Call it under either backend, so that `value` follows the window."""

    def save(self) -> None:
        """The stand-in writes `value`. Beside a real program it does nothing."""

    def await_saved(self, holds: Callable[[V], object], what: str) -> V:
        """Reads the program's own file until `holds` is true of it, or raises ScreenError with `what`."""
