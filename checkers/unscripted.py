"""Parts what input did from what the script did."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import GONE, Path
from deskproof.core import patch
from deskproof.core.errors import Damaged


class Untouched(NamedTuple):
    state: Any
    """As the script alone would have left it."""
    overtaken: list[tuple[Path, object, object]]
    """Places that input had changed when the script wrote over them, each as it was without input and with it.

    A list is patched as a whole, so the script's new one may carry input's change along, and must not excuse it.
    """


def untouched(log: AppLog[Any]) -> Untouched:
    alone, actual = patch.plain(log.start), patch.plain(log.start)
    overtaken: list[tuple[Path, object, object]] = []
    for entry in log.entries:
        for step in entry.patch:
            if entry.actor == "script":
                path = tuple(patch.split(step.path))
                # What is done to a record that input added is part of that addition.
                if (before := _at(alone, path)) is not GONE:
                    overtaken += _differences(before, _at(actual, path), path)
                with suppress(patch.BadPatch):
                    patch.apply(alone, [step])
            patch.apply(actual, [step])
    try:
        return Untouched(msgspec.convert(alone, type(log.start)), overtaken)
    except msgspec.ValidationError as error:
        raise Damaged(f"guest/{log.app}/journal.jsonl: the script's patches give no state: {error}.") from None


def _at(value: object, path: Path) -> object:
    for part in path:
        value = value.get(part, GONE) if isinstance(value, dict) else GONE
    return value


def _differences(old: object, new: object, path: Path) -> Iterator[tuple[Path, object, object]]:
    if isinstance(old, dict) and isinstance(new, dict):
        for name in sorted(old.keys() | new.keys()):
            yield from _differences(old.get(name, GONE), new.get(name, GONE), (*path, name))
    elif old != new:
        yield path, tuple(old) if isinstance(old, list) else old, tuple(new) if isinstance(new, list) else new
