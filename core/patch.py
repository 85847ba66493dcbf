"""RFC 6902 `add`, `replace` and `remove`: made from two states, and applied to plain JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec import UNSET, Struct, json

from deskproof.core.canonical import MAX_DEPTH, canonical
from deskproof.core.records import Operation

_decode, _encode = json.Decoder().decode, json.Encoder().encode


class BadPatch(ValueError):
    pass


def plain(value: object) -> Any:
    """A private copy of the value, as a reader of the stored JSON would get it."""
    return _decode(_encode(value))


def split(pointer: str) -> list[str]:
    parts = pointer.split("/")[1:]
    return [part.replace("~1", "/").replace("~0", "~") for part in parts] if "~" in pointer else parts


def diff(old: object, new: object, path: str = "") -> Iterator[Operation]:
    """Rules share what they leave alone, so identity prunes nearly all of the walk. Sequences change as a whole."""
    if old is new:
        return
    if old is UNSET or new is UNSET:  # Such a field is not stored.
        yield Operation("remove", path) if new is UNSET else Operation("add", path, plain(new))
    elif isinstance(old, Struct) and type(old) is type(new) and old.__struct_config__.omit_defaults:
        yield from diff(plain(old), plain(new), path)
    elif isinstance(old, Struct) and type(old) is type(new):
        for name, stored in zip(old.__struct_fields__, old.__struct_encode_fields__, strict=True):
            yield from diff(getattr(old, name), getattr(new, name), f"{path}/{stored}")
    elif isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            if key not in new:
                yield Operation("remove", _join(path, key))
        for key, value in new.items():
            if key not in old:
                yield Operation("add", _join(path, key), plain(value))
            elif old[key] is not value:
                yield from diff(old[key], value, _join(path, key))
    elif old != new or canonical(old) != canonical(new):  # To Python, 1 equals True.
        yield Operation("replace", path, plain(new))


def apply(state: dict[str, Any], patch: Iterable[Operation]) -> None:
    """Changes `state` in place. Values are copied in, so that later steps cannot alter the entries."""
    for step in patch:
        value = plain(step.value) if isinstance(step.value, (dict, list)) else step.value
        if value is UNSET and step.op != "remove":
            raise BadPatch(f"{step.op} at {step.path!r} has no value")
        # Or a series of shallow patches could build a state of any depth.
        if len(step.path) > MAX_DEPTH and step.path.count("/") > MAX_DEPTH:
            raise BadPatch(f"a patch is nested past the limit of {MAX_DEPTH} levels")
        if step.path == "" and step.op != "remove" and isinstance(value, dict):
            state.clear()
            state.update(value)
            continue
        try:
            _apply(state, step, value)
        except LookupError:
            raise BadPatch(f"the state has no place {step.path!r} to {step.op}") from None


def _apply(parent: Any, step: Operation, value: object) -> None:
    if not step.path.startswith("/"):
        raise LookupError
    route = split(step.path)
    last = route.pop()
    for part in route:
        parent = parent[part if type(parent) is dict else _key(parent, part)]
    key = last if type(parent) is dict else _key(parent, last)
    if step.op == "remove":
        del parent[key]
    elif step.op == "replace":
        parent[key]  # Unlike `add`, it needs the place to exist.
        parent[key] = value
    elif isinstance(key, str):
        parent[key] = value
    elif key <= len(parent):
        parent.insert(key, value)
    else:
        raise LookupError


def _key(parent: object, part: str) -> str | int:
    if isinstance(parent, dict):
        return part
    if isinstance(parent, list):
        if part == "-":
            return len(parent)
        if part.isascii() and part.isdigit() and len(part) < 16 and str(int(part)) == part:
            return int(part)
    raise LookupError


def _join(path: str, key: str) -> str:
    return f"{path}/{key.replace('~', '~0').replace('/', '~1')}"
