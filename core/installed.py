"""What the installed packages offer."""

import sys
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


def entry_points(group: str) -> "list[EntryPoint]":
    return _entry_points(group, tuple(sys.path))


@cache
def _entry_points(group: str, search_path: tuple[str, ...]) -> "list[EntryPoint]":
    from importlib.metadata import distributions  # It is a fifth of a `check`, which seldom needs it.

    found: dict[tuple[str, str], EntryPoint] = {}
    for package in distributions(path=list(search_path)):
        with suppress(TypeError, ValueError, OSError):  # One package's damaged list must not hide every other's.
            for one in package.entry_points.select(group=group):
                found.setdefault((one.name, one.value), one)
    return list(found.values())
