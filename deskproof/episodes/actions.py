"""What an agent can do in one step. The same JSON objects go into `step` and come out in trajectories."""

import string
from collections.abc import Mapping
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from deskproof.core.errors import DeskproofError

WIDTH, HEIGHT = 1440, 900
MOST_LETTERS = 10_000
MOST_NOTCHES = 100
MOST_SECONDS = 60

MODIFIERS = ("Ctrl", "Alt", "Shift")
KEYS = (
    *("Enter", "Escape", "Tab", "Space", "Backspace", "Delete", "Insert"),
    *("Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown"),
    *(f"F{number}" for number in range(1, 13)),
    *string.ascii_uppercase,
    *string.digits,
    *"`-=[]\\;',./",
)
"""Those of a US keyboard. What needs Shift there is not a key."""
_SPELLED = {name.lower(): name for name in (*MODIFIERS, *KEYS)}
_SPELLED |= {"control": "Ctrl", "return": "Enter", "esc": "Escape", "del": "Delete"}

X = Annotated[int, Meta(ge=0, lt=WIDTH)]
Y = Annotated[int, Meta(ge=0, lt=HEIGHT)]


class _Action(Struct, frozen=True, tag_field="kind", tag=str.lower, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Move(_Action, frozen=True):
    x: X
    y: Y


class Click(_Action, frozen=True):
    x: X
    y: Y
    button: Literal["left", "right"] = "left"
    count: Literal[1, 2] = 1
    held: Literal["", "Ctrl", "Shift"] = ""


class Drag(_Action, frozen=True):
    x: X
    y: Y
    to_x: X
    to_y: Y


class Scroll(_Action, frozen=True):
    x: X
    y: Y
    notches: Annotated[int, Meta(ge=-MOST_NOTCHES, le=MOST_NOTCHES)]
    """Positive is down."""


class Press(_Action, frozen=True):
    keys: Annotated[str, Meta(max_length=100)]


class Type(_Action, frozen=True):
    text: Annotated[str, Meta(max_length=MOST_LETTERS)]

    def __post_init__(self) -> None:
        for letter in self.text:
            if (letter < " " and letter not in "\n\t") or "\x7f" <= letter <= "\x9f" or "\ud800" <= letter <= "\udfff":
                raise ValueError(f"{letter!r} cannot be typed")


class Switch(_Action, frozen=True):
    app: Annotated[str, Meta(max_length=100)]

    def __post_init__(self) -> None:
        if not self.app.isprintable():
            raise ValueError(f"{self.app!r} is no name")


class Wait(_Action, frozen=True):
    seconds: Annotated[float, Meta(ge=0, le=MOST_SECONDS)]


class Done(_Action, frozen=True):
    pass


Action = Move | Click | Drag | Scroll | Press | Type | Switch | Wait | Done
KINDS = tuple(kind.__name__.lower() for kind in get_args(Action))


def read_action(given: object) -> Action:
    """Also takes NumPy's numbers, as a policy gives them."""
    if isinstance(given, Mapping):
        given = {name: _plain(value) for name, value in given.items()}
    try:
        action: Action = msgspec.convert(given, Action)
    except (msgspec.ValidationError, UnicodeEncodeError) as error:
        raise DeskproofError(
            f"That is not an action: {str(error)[:300]}",
            f"""Give such as {{"kind": "click", "x": 40, "y": 80}}; the kinds are {", ".join(KINDS)}.""",
        ) from None
    return Press(_chord(action.keys)) if isinstance(action, Press) else action


def as_json(action: Action) -> dict[str, Any]:
    fields: dict[str, Any] = msgspec.to_builtins(action)
    return fields


def _plain(value: Any) -> object:
    return value.item() if getattr(value, "shape", None) == () else value


def _chord(keys: str) -> str:
    """In one spelling, so that equal actions are equal text."""
    *held, key = (_SPELLED.get(name.strip().lower()) for name in keys.split("+"))
    if key not in KEYS or not set(held) <= set(MODIFIERS):
        raise DeskproofError(
            f"There are no keys {keys!r}",
            "Give one key, such as Enter, PageDown, F2 or A, after any of Ctrl+, Alt+ and Shift+. Text goes in a "
            "`type` action.",
        )
    return "+".join((*(name for name in MODIFIERS if name in held), key))
