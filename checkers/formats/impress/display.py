"""A presentation in words and as JSON."""

from collections.abc import Iterator
from typing import Any

from msgspec import to_builtins

from deskproof.checkers.formats.impress.values import CM, DEGREE, WHITE, Deck, Shape


def in_cm(length: int) -> str:
    return f"{round(length / CM, 2) + 0:g}"


def described(shape: Shape) -> str:
    x, y, width, height = map(in_cm, shape.box)
    text = " ".join(shape.text.split())
    facts = (
        f"{shape.kind}{f' “{text}”' if text else ''} at {x}, {y}",
        f"{width} × {height} cm",
        shape.fill and f"filled {shape.fill}",
        shape.opacity != 100 and f"{shape.opacity}% opaque",
        shape.rotation and f"turned {shape.rotation / DEGREE:g}°",
        shape.slant and f"slanted {shape.slant / DEGREE:g}°",
        shape.hidden and "hidden",
        shape.effects and f"with {' and '.join(shape.effects)}",
        shape.groups and f"in group {'.'.join(map(str, shape.groups))}",
    )
    return ", ".join(str(fact) for fact in facts if fact)


def as_json(deck: Deck) -> Any:
    return to_builtins(deck)


def as_lines(deck: Deck) -> Iterator[str]:
    yield f"Slides of {in_cm(deck.width)} × {in_cm(deck.height)} cm, with their shapes from the back to the front"
    for number, slide in enumerate(deck.slides, 1):
        ground = "" if slide.background == WHITE else f", on {slide.background}"
        yield f"Slide {number}{ground}{', hidden' if slide.hidden else ''}"
        yield from (f"  master: {described(shape)}" for shape in slide.master)
        yield from (f"  {place}: {described(shape)}" for place, shape in enumerate(slide.shapes, 1))
        if slide.notes:
            yield f"  notes: {slide.notes}"
