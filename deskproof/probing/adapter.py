"""An adapter: which calls of a driver's tools make each operation, on each rung."""

import os
import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from importlib.resources import files
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from deskproof.core.errors import DeskproofError
from deskproof.core.folder import StrPath
from deskproof.probing.matrix import RUNGS, Rung

SHIPPED = ("cua-driver", "xdotool")
_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_WINDOW = ("pid", "window", "delivery")
_TARGET = (*_WINDOW, "element", "label", "x", "y", "screen_x", "screen_y")
OPERATIONS = {
    "look": _WINDOW,
    "before": _WINDOW,
    "click": _TARGET,
    "double_click": _TARGET,
    "right_click": _TARGET,
    "hover": _TARGET,
    "type": (*_TARGET, "text"),
    "set_value": (*_TARGET, "text"),
    "paste": (*_TARGET, "text"),
    "select": (*_TARGET, "text"),
    "chord": (*_TARGET, "keys", "chord"),
    "scroll": (*_TARGET, "direction"),
    "drag": (*_TARGET, "to_element", "to_x", "to_y", "to_screen_x", "to_screen_y"),
    "menu": (*_WINDOW, "path"),
    "verify": (*_WINDOW, "label", "text"),
    "read_clipboard": (),
    "write_clipboard": ("text",),
}
"""With the placeholders that each may use."""
_GIVING = ("verify", "read_clipboard")


class Step(Struct, frozen=True, forbid_unknown_fields=True):
    tool: str
    arguments: dict[str, Any] = {}
    gives: str | None = None
    """Where the operation's value is in the structured result, with dots between the keys."""

    def filled(self, values: Mapping[str, object]) -> dict[str, Any]:
        return {name: _filled(value, values) for name, value in self.arguments.items()}

    def placeholders(self) -> set[str]:
        return set(_PLACEHOLDER.findall(msgspec.json.encode(self.arguments).decode()))


Steps = Annotated[tuple[Step, ...], Meta(min_length=1)]


class ElementKeys(Struct, frozen=True, forbid_unknown_fields=True):
    label: str = "label"
    id: str = "id"


class Adapter(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    element: ElementKeys = ElementKeys()
    accessibility: dict[str, Steps] = {}
    pixels: dict[str, Steps] = {}
    foreground: dict[str, Steps] = {}
    foreground_like_pixels: bool = False
    """Whether the foreground has every operation of `pixels` too, unless it has its own."""

    def on(self, rung: Rung) -> dict[str, tuple[Step, ...]]:
        inherited = self.pixels if rung == "foreground" and self.foreground_like_pixels else {}
        return {**inherited, **getattr(self, rung)}

    def tools(self) -> set[str]:
        return {step.tool for rung in RUNGS for steps in self.on(rung).values() for step in steps}


def read_adapter(given: StrPath) -> Adapter:
    """One that is shipped, by its name, or a file."""
    path = os.fspath(given)
    try:
        if path in SHIPPED:
            data = files("deskproof.probing.adapters").joinpath(f"{path}.toml").read_bytes()
        else:
            with open(path, "rb") as file:
                data = file.read()
        adapter = msgspec.convert(tomllib.loads(data.decode("utf-8-sig")), Adapter)
    except OSError as error:
        fix = f"Give an adapter's file, or one of {', '.join(SHIPPED)}."
        raise DeskproofError(f"it cannot be read: {error.strerror}", fix, file=path) from None
    except (ValueError, msgspec.ValidationError) as error:
        raise DeskproofError(f"not an adapter ({error})", file=path) from None
    for fault in _faults(adapter):
        raise DeskproofError(fault, file=path)
    return adapter


def fitting(tools: Collection[str]) -> Adapter:
    """The shipped one that names the most of these tools."""
    return max(map(read_adapter, SHIPPED), key=lambda adapter: len(adapter.tools().intersection(tools)))


def found_at(value: object, path: str) -> object:
    """None if there is nothing."""
    for key in path.split("."):
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _faults(adapter: Adapter) -> Iterator[str]:
    for rung in RUNGS:
        operations = adapter.on(rung)
        lists = any(step.gives for step in operations.get("look", ()))
        for name, steps in operations.items():
            if name not in OPERATIONS:
                yield f"{rung}.{name} is no operation. They are {', '.join(OPERATIONS)}"
                continue
            used = {one for step in steps for one in step.placeholders()}
            if unknown := used.difference(OPERATIONS[name]):
                yield f"{rung}.{name} has no {{{min(unknown)}}}. It has {', '.join(OPERATIONS[name]) or 'none'}"
            if used & {"element", "to_element"} and not lists:
                yield f"{rung}.{name} names an element, so {rung}.look needs a step whose `gives` is the list of them"
            if name in _GIVING and not any(step.gives for step in steps):
                yield f"{rung}.{name} needs a step with `gives`, which says where its answer is"


def _filled(value: object, values: Mapping[str, object]) -> object:
    if isinstance(value, dict):
        return {name: _filled(inner, values) for name, inner in value.items()}
    if isinstance(value, list):
        return [_filled(inner, values) for inner in value]
    if not isinstance(value, str):
        return value
    if whole := _PLACEHOLDER.fullmatch(value):
        return values[whole[1]]
    return _PLACEHOLDER.sub(lambda found: str(values[found[1]]), value)
