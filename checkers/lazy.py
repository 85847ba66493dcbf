"""Evidence is read when a check first asks for it, and at most once."""

from collections.abc import Callable
from typing import TypeVar

from deskproof.core.errors import Damaged

T = TypeVar("T")


def once(load: Callable[[], T]) -> Callable[[], T]:
    """Damage is remembered too, and raised to each caller."""
    kept: list[T | Damaged] = []

    def loaded() -> T:
        if not kept:
            try:
                kept.append(load())
            except Damaged as damage:
                kept.append(damage)
        if isinstance(found := kept[0], Damaged):
            raise found
        return found

    return loaded
