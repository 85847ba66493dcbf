"""What counts as a change to a presentation. Grouping does not, nor what Impress rounds or names as it saves."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator, Sequence

from deskproof.checkers.documents import Difference
from deskproof.checkers.formats.impress import Deck, Shape, Slide
from deskproof.checkers.formats.impress.display import described, in_cm
from deskproof.checkers.words import shown

_ROUNDING = 3
_LENGTHS = ("x", "y", "width", "height", "outline_width")
_OTHERS = ("kind", "fill", "text", "opacity", "outline", "rotation", "slant", "mirrored", "hidden", "effects")
_IDENTITIES: tuple[Callable[[Shape], Hashable], ...] = (
    lambda shape: (shape.kind, shape.box, shape.text, shape.fill),
    lambda shape: shape.name or None,
    lambda shape: shape.text or None,
    lambda shape: (shape.kind, *(round(length, -1) for length in shape.box)),
    lambda shape: (shape.kind, shape.fill),
)
"""A shape has no id that lasts. Each of these in turn pairs those that are still single."""


def differences(start: Deck, end: Deck) -> Iterator[Difference]:
    """Slides and shapes go by their numbers at the start, from 1: `("shapes", "1", "3", "fill")`."""
    if max(abs(start.width - end.width), abs(start.height - end.height)) > _ROUNDING:
        yield Difference(("size",), f"the slides' size changed to {in_cm(end.width)} × {in_cm(end.height)} cm")
    for number, (old, new) in enumerate(zip(start.slides, end.slides, strict=False), 1):
        yield from _of_slide(str(number), old, new)
    for number in range(len(end.slides) + 1, len(start.slides) + 1):
        yield Difference(("slides", str(number)), f"slide {number} was removed")
    for number in range(len(start.slides) + 1, len(end.slides) + 1):
        yield Difference(("slides", str(number)), f"slide {number} was added", added=True)


def _of_slide(number: str, old: Slide, new: Slide) -> Iterator[Difference]:
    for name in ("background", "hidden", "notes"):
        if (before := getattr(old, name)) != (after := getattr(new, name)):
            words = f"slide {number}'s {name} changed from {shown(before)} to {shown(after)}"
            yield Difference(("slides", number, name), words)
    yield from _of_shapes(("masters", number), f"the master of slide {number}", old.master, new.master)
    yield from _of_shapes(("shapes", number), f"slide {number}", old.shapes, new.shapes)


def _of_shapes(path: tuple[str, ...], where: str, old: Sequence[Shape], new: Sequence[Shape]) -> Iterator[Difference]:
    pairs = _paired(old, new)
    for place, shape in enumerate(old):
        own = (*path, str(place + 1))
        if place not in pairs:
            yield Difference(own, f"{where} lost the {described(shape)}")
            continue
        for name in _changed(shape, now := new[pairs[place]]):
            values = getattr(shape, name), getattr(now, name)
            before, after = (f"{in_cm(one)} cm" if name in _LENGTHS else shown(one) for one in values)
            yield Difference((*own, name), f"on {where}, shape {place + 1}'s {name} changed from {before} to {after}")
    if (order := [pairs[place] for place in sorted(pairs)]) != sorted(order):
        yield Difference((*path, "order"), f"on {where}, the shapes' order changed")
    for count, place in enumerate(sorted(set(range(len(new))).difference(order)), len(old) + 1):
        yield Difference((*path, str(count)), f"{where} gained the {described(new[place])}", added=True)


def _paired(old: Sequence[Shape], new: Sequence[Shape]) -> dict[int, int]:
    pairs: dict[int, int] = {}
    for identity in _IDENTITIES:
        single, taken = defaultdict[Hashable, deque[int]](deque), set(pairs.values())
        for place, shape in enumerate(new):
            if place not in taken and (key := identity(shape)) is not None:
                single[key].append(place)
        for place, shape in enumerate(old):
            if place not in pairs and (alike := single.get(identity(shape))):
                pairs[place] = alike.popleft()
    return pairs


def _changed(old: Shape, new: Shape) -> Iterator[str]:
    yield from (name for name in _LENGTHS if abs(getattr(old, name) - getattr(new, name)) > _ROUNDING)
    of_text = ("sizes", "inks") if old.text and new.text else ()
    yield from (name for name in (*_OTHERS, *of_text) if getattr(old, name) != getattr(new, name))
