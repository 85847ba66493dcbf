"""What the app holds. Records are frozen, and a table is a dictionary by id."""

from deskproof.core.state import AppState, Record


class Item(Record, frozen=True):
    label: str
    done: bool = False


class State(AppState, frozen=True, kw_only=True):
    app = "checklist"
    items: dict[str, Item]
