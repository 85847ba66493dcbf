"""The variations of a drawing."""

from collections.abc import Iterator

from deskproof.auditing.apps import Touched
from deskproof.checkers.formats.inkscape import Drawing, Shape
from deskproof.checkers.inkscape import Figure
from deskproof.fixtures.rng import Rng
from deskproof.tasks.documents import Edit
from deskproof.tasks.pages import inkscape_edits as do

Route = list[Edit[Drawing]]

_SLIP = do.Draw(Figure("rectangle", 7, 9, 23, 17, "#7f1f5f"))


def browsing(drawing: Drawing, rng: Rng) -> Route:
    """The zoom and the selection are no part of a drawing's value."""
    return []


def detours(drawing: Drawing, rng: Rng) -> Iterator[Route]:
    yield [_SLIP, do.Delete(_SLIP.id_in(drawing))]
    if named := _named(drawing):
        one = rng.choice(named)
        yield [do.Amend(one.id, {"x": one.x + 30}), do.Amend(one.id, {"x": one.x})]
        yield [do.Amend(one.id, {"groups": (*one.groups, "A group")})]


def strays(drawing: Drawing, touched: Touched, rng: Rng) -> Iterator[Route]:
    yield [_SLIP]
    for unseen in ({"hidden": True}, {"opacity": 0}, {"x": -500}):
        yield [_SLIP, do.Amend(_SLIP.id_in(drawing), dict(unseen))]
    yield [do.ResizePage(drawing.width + 50, drawing.height)]
    changed = {path[1] for path in touched if path[0] == "shapes"}
    done, others = ([one for one in _named(drawing) if (one.id in changed) == wanted] for wanted in (True, False))
    for one in (rng.choice(shapes) for shapes in (done, others) if shapes):
        yield [do.Delete(one.id)]
        yield [do.Amend(one.id, {"y": one.y + 12})]
        yield [do.Amend(one.id, {"fill": "#123456" if one.fill == _SLIP.figure.fill else _SLIP.figure.fill})]
        yield [do.Amend(one.id, {"hidden": not one.hidden})]
        yield [do.Amend(one.id, {"opacity": 0.5 if one.opacity == 1 else 1})]
        yield [do.Amend(one.id, {"stroke": "#000000", "stroke_width": one.stroke_width + 4})]
    if len(others) > 1:
        yield [do.LowerToBottom(others[-1].id)]


def _named(drawing: Drawing) -> list[Shape]:
    """In an author's own drawing, an object need have no id."""
    return [one for one in drawing.shapes if one.id]
