"""A drawing as JSON and as a table."""

from typing import Any

from msgspec import to_builtins

from deskproof.checkers.formats.inkscape.values import Drawing, Shape
from deskproof.checkers.words import printable, shown


def as_json(drawing: Drawing) -> dict[str, Any]:
    return {"format": "svg", **to_builtins(drawing)}


def as_lines(drawing: Drawing) -> list[str]:
    lines = [f"Page: {drawing.width:g} × {drawing.height:g} px. Objects, from the bottom up:"]
    lines.append(f"{'Kind':9}  {'X':>8}  {'Y':>8}  {'W':>8}  {'H':>8}  {'Fill':8}")
    for one in drawing.shapes:
        box = "  ".join(f"{number:8g}" for number in (one.x, one.y, one.width, one.height))
        inside = " › ".join(name or "a group" for name in (*one.layers, *one.groups))
        notes = [shown(one.text)] * bool(one.text) + remarks(one) + [f"in {inside}"] * bool(inside)
        lines.append(f"{one.kind:9}  {box}  {one.fill or 'none':8}  {', '.join(notes)}")
    return [printable(line).rstrip() for line in lines]


def remarks(shape: Shape) -> list[str]:
    """Each way in which it is more, or less, than a flat colour."""
    return [
        *["hidden"] * shape.hidden,
        *[f"{100 * shape.opacity:g}% opaque"] * (shape.opacity < 1),
        *[f"with a stroke of {shape.stroke_width:g} px in {shape.stroke}"] * bool(shape.stroke),
        *(f"with a {effect}" for effect in shape.effects),
    ]
