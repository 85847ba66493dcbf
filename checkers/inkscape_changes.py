"""How a drawing has changed: all that shows, and nothing of how the file spells it."""

from collections.abc import Callable, Hashable, Iterator

from msgspec.structs import replace

from deskproof.checkers.documents import Difference
from deskproof.checkers.formats.inkscape import Drawing, Shape
from deskproof.checkers.formats.inkscape.views import remarks
from deskproof.checkers.words import shown

_LENGTHS = ("x", "y", "width", "height", "stroke_width", "font_size")
_OTHERS = ("kind", "fill", "opacity", "stroke", "hidden", "effects", "text", "outline")
_ROUNDING = 0.05
"""In pixels. Inkscape keeps eight digits, and works them out again when it groups and ungroups."""


def differences(start: Drawing, end: Drawing) -> Iterator[Difference]:
    """An object that was deleted and drawn again counts as the same object. Groups and layers do not count."""
    if max(abs(start.width - end.width), abs(start.height - end.height)) > _ROUNDING:
        sizes = (f"{one.width:g} × {one.height:g}" for one in (start, end))
        yield Difference(("page",), "the page changed from {} to {} px".format(*sizes))
    pairs = successors(start, end)
    for at, old in enumerate(start.shapes):
        path = "shapes", old.id or str(at)
        if at not in pairs:
            yield Difference(path, f"{named(old)} was deleted")
            continue
        for name in (*_LENGTHS, *_OTHERS):
            before, after = getattr(old, name), getattr(end.shapes[pairs[at]], name)
            if abs(before - after) > _ROUNDING if name in _LENGTHS else before != after:
                change = f"{name.replace('_', ' ')} changed from {_told(before)} to {_told(after)}"
                yield Difference((*path, name), f"{named(old)}: {change}")
    if (order := [pairs[at] for at in sorted(pairs)]) != sorted(order):
        yield Difference(("order",), "the objects were stacked in another order")
    for at in sorted(set(range(len(end.shapes))) - set(order)):
        yield Difference(("shapes", end.shapes[at].id or str(at)), f"{named(end.shapes[at])} was added", added=True)


def successors(start: Drawing, end: Drawing) -> dict[int, int]:
    """For each object of `start` that is still there, its place in `end`."""

    def look(shape: Shape) -> Shape:
        return replace(shape, id="", layers=(), groups=())

    likenesses: list[Callable[[Shape], Hashable]] = [lambda one: (one.id, look(one)), look, lambda one: one.id or None]
    pairs: dict[int, int] = {}
    for likeness in likenesses:
        free: dict[Hashable, list[int]] = {}
        for at in sorted(set(range(len(end.shapes))) - set(pairs.values()), reverse=True):
            free.setdefault(likeness(end.shapes[at]), []).append(at)
        free.pop(None, None)
        for at, shape in enumerate(start.shapes):
            if at not in pairs and (alike := free.get(likeness(shape))):
                pairs[at] = alike.pop()
    return pairs


def named(shape: Shape) -> str:
    at = f"at ({shape.x:g}, {shape.y:g})"
    if shape.kind == "text":
        return f"the text {shown(shape.text)} {at}"
    fill = [f"filled {shape.fill}" if shape.fill else "with no fill"] * (shape.kind != "image")
    words = f"{'an' if shape.kind[0] in 'ei' else 'a'} {shape.kind} of {shape.width:g} × {shape.height:g} {at}"
    return " ".join((words, *fill, *(f"({one})" for one in remarks(shape))))


def _told(value: object) -> str:
    return f"{value:g}" if isinstance(value, float) else shown(value)
