"""One name for a kind of shape, whichever format or gallery it comes from."""

from deskproof.checkers.formats.impress.values import ELLIPSE, RECTANGLE

_SAME = {
    RECTANGLE: "rect quadrat flowchart-process flowChartProcess mso-spt1 mso-spt202",
    ELLIPSE: "circle flowchart-connector flowChartConnector",
    "rounded rectangle": "round-rectangle round-quadrat roundRect",
    "triangle": "isosceles-triangle",
    "right triangle": "right-triangle rtTriangle",
    "diamond": "flowchart-decision flowChartDecision",
    "freeform": "non-primitive",
}
_KINDS = {name: kind for kind, names in _SAME.items() for name in names.split()}


def kind_named(preset: str) -> str:
    """Any other keeps the name that its file gives it."""
    name = preset.removeprefix("ooxml-")[:80]
    return _KINDS.get(name, name)
