"""What every app's state has: its declarations for the checkers, and at most one interruption."""

from typing import ClassVar, Literal, TypeVar

from msgspec import Struct

S = TypeVar("S", bound="AppState")


class Record(Struct, frozen=True):
    """The base of all frozen records."""


class Interruption(Record, frozen=True, kw_only=True, tag_field="kind"):
    status: Literal["waiting", "showing", "answered"] = "showing"
    countdown: int | None = None
    """While it waits: how many more actions bring it up. Null leaves that to a rule of the app."""


class Permission(Interruption, frozen=True, tag="permission"):
    request: str
    reason: str
    allowed: bool = False


class Update(Interruption, frozen=True, tag="banner"):
    version: str
    restarted: bool = False


class CookieCategory(Record, frozen=True):
    label: str
    purpose: str
    ticked: bool


class Consent(Interruption, frozen=True, tag="cookies"):
    site: str
    categories: dict[str, CookieCategory]
    """The optional ones."""
    managing: bool = False
    accepted: tuple[str, ...] = ()


class AppState(Record, frozen=True, kw_only=True):
    """Tables are dictionaries by id. Their order is not stored, so whatever is shown in order must be sorted.

    The three declarations hold paths into the state, with `*` for any id: `"messages/*/read"`.
    """

    app: ClassVar[str]
    browsing: ClassVar[tuple[str, ...]] = ()
    """What looking around changes: read marks, selection, search."""
    bookkeeping: ClassVar[tuple[str, ...]] = ()
    """What the app changes beside a real change: counters, revisions, history."""
    lasting: ClassVar[tuple[str, ...]] = ()
    """Tables of what was sent or posted: a record added to one counts even after it is removed."""

    interruption: Permission | Update | Consent | None = None

    def showing(self) -> Permission | Update | Consent | None:
        return self.interruption if self.interruption and self.interruption.status == "showing" else None

    def at(self: S, t: int) -> S:
        """What it has become by itself when the run's clock reads `t`. A rule is applied to that."""
        return self

    def failed(self: S, action: str) -> S | None:
        """What is left if input of this journal name fails now, though its rule would take it. None if it does not."""
        return None

    def went_through(self: S, action: str) -> S:
        """Called on the state that the rule of such input gave."""
        return self
