"""The spaces that Gymnasium lacks: text in any script, and actions that are JSON objects."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import cache
from typing import Any

import numpy as np
from gymnasium.spaces import Box, Space
from gymnasium.vector.utils import create_shared_memory, read_from_shared_memory, write_to_shared_memory

from deskproof.core import actions as do
from deskproof.core.catalog import app_names
from deskproof.core.errors import DeskproofError
from deskproof.core.keys import KEYS, MODIFIERS
from deskproof.core.layout import Size

_LETTERS = [*map(chr, range(32, 127)), *"é€ß–\n\t"]
_LENGTH_BYTES = 4


class Screenshot(Box):
    """A Box, which a vector environment writes into its shared memory with one copy and not two."""


def pixels(screen: Size) -> Box:
    """A Box holds four arrays of its own shape, 15 MB here, which all environments can share."""
    return copy(_pixels(screen))


@cache
def _pixels(screen: Size) -> Box:
    return Screenshot(0, 255, (screen.height, screen.width, 3), np.uint8)


class AnyText(Space[str]):
    """Gymnasium's `Text` must list its characters, and through shared memory it gives only its first value."""

    def __init__(self, max_length: int) -> None:
        super().__init__(dtype=None)
        self.max_length = max_length

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return "".join(self.np_random.choice(_LETTERS, self.np_random.integers(min(self.max_length, 20) + 1)))

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def __eq__(self, other: object) -> bool:
        return isinstance(other, AnyText) and other.max_length == self.max_length

    def __repr__(self) -> str:
        return f"AnyText({self.max_length})"


class Actions(Space[dict[str, Any]]):
    """The same for every task, so that one vector environment can hold several."""

    def __init__(self, screen: Size) -> None:
        super().__init__()
        self.screen = screen

    @property
    def is_np_flattenable(self) -> bool:
        return False

    def sample(self, mask: Any = None, probability: Any = None) -> dict[str, Any]:
        if mask is not None or probability is not None:
            raise DeskproofError("Actions cannot be sampled by a mask or a probability. Filter the samples instead.")
        rng = self.np_random

        def pick(choices: Sequence[Any]) -> Any:
            return choices[int(rng.integers(len(choices)))]

        x, y, to_x, to_y = map(int, rng.integers(self.screen * 2))
        held = pick([""] * 12 + [*MODIFIERS])
        button, count = pick(["left"] * 14 + ["right", "middle"]), pick([1] * 14 + [2, 3])
        # In parts of a hundred. A random agent should get somewhere before it says that it is done.
        shares = (
            (42, do.Click(x, y, button, count, held)),
            (20, do.Press(pick([""] * 4 + ["Ctrl+", "Ctrl+", "Alt+", "Shift+"]) + pick(KEYS))),
            (1, do.Hold(pick(KEYS), pick((0.5, 1.0)))),
            (1, do.Zoom(min(x, to_x), min(y, to_y), abs(x - to_x) + 1, abs(y - to_y) + 1)),
            (8, do.Type("".join(pick(_LETTERS) for _ in range(rng.integers(1, 12))))),
            (7, do.Move(x, y)),
            (7, do.Drag(x, y, to_x, to_y)),
            (7, do.Scroll(x, y, int(rng.integers(-5, 6)))),
            (3, do.Switch(pick(app_names()))),
            (3, do.Wait(pick((0.5, 1.0, 2.0)))),
            (1, do.Done()),
        )
        return do.as_json(pick([action for share, action in shares for _ in range(share)]))

    def contains(self, x: Any) -> bool:
        try:
            return not isinstance(do.read_action(x, self.screen), do.Invalid)
        except DeskproofError:
            return False

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Actions) and other.screen == self.screen

    def __repr__(self) -> str:
        return f"Actions({self.screen})"


class _SharedTexts(Sequence[str]):
    """An asynchronous vector environment reads its shared memory once, and copies what it got at every step."""

    def __init__(self, buffers: Sequence[Any]) -> None:
        self._buffers = buffers

    def __len__(self) -> int:
        return len(self._buffers)

    def __getitem__(self, index: Any) -> Any:
        return tuple(self)[index]

    def __iter__(self) -> Iterator[str]:
        for buffer in (memoryview(one) for one in self._buffers):
            length = int.from_bytes(buffer[:_LENGTH_BYTES])
            yield bytes(buffer[_LENGTH_BYTES : _LENGTH_BYTES + length]).decode()

    def __deepcopy__(self, memo: object) -> tuple[str, ...]:
        return tuple(self)


@write_to_shared_memory.register(Screenshot)
def _write_screenshot(space: Screenshot, index: int, value: Any, shared_memory: Any) -> None:
    np.frombuffer(shared_memory.get_obj(), np.uint8).reshape(-1, *space.shape)[index] = value


@create_shared_memory.register(AnyText)
def _create(space: AnyText, n: int, ctx: Any) -> Any:
    return [ctx.RawArray("B", _LENGTH_BYTES + 4 * space.max_length) for _ in range(n)]


@read_from_shared_memory.register(AnyText)
def _read(space: AnyText, shared_memory: Any, n: int = 1) -> Any:
    return _SharedTexts(shared_memory)


@write_to_shared_memory.register(AnyText)
def _write(space: AnyText, index: int, value: str, shared_memory: Any) -> None:
    data = value.encode()
    memoryview(shared_memory[index]).cast("B")[: _LENGTH_BYTES + len(data)] = len(data).to_bytes(_LENGTH_BYTES) + data
