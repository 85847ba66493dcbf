"""Draw one shape."""

from collections.abc import Iterator

from deskproof.checkers import Change, Check, Evidence, added, goal
from deskproof.checkers.inkscape import LEVELS, PIXELS, Figure, drawn
from deskproof.fixtures import Document, Rng
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.inkscape import Drawing, DrawingPage, drawing

TASK = About(apps=("inkscape",))

_FILLS = ("#c62828", "#1565c0", "#2e7d32", "#f9a825")


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    x: int
    y: int
    size: int
    fill: str

    def text(self) -> str:
        return (
            f"In Inkscape, draw a circle {self.size} px across, with X at {self.x} and Y at {self.y}, each to within "
            f"{PIXELS} px. Fill it with {self.fill}, to within {LEVELS} of 255 in red, green and blue. It must be "
            "opaque and have no stroke. Change nothing else, and save the drawing."
        )


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    circle: Figure


def _circle(brief: Brief) -> Figure:
    return Figure("ellipse", brief.x, brief.y, brief.size, brief.size, brief.fill)


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    brief = Brief(rng.between(40, 260), rng.between(70, 160), rng.between(40, 100), rng.choice(_FILLS))
    bars = [Figure("rectangle", 20, y, 360, rng.between(10, 30), "#455a64") for y in (20, 265)]
    return Scenario(brief, Key(_circle(brief)), [drawing("sign.svg", 400, 300, bars)], Answer.of(brief.fill, _FILLS))


def fits(brief: Brief, document: Document[Drawing]) -> list[str]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [fill for fill in _FILLS if fill in brief.text()]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("circle drawn", drawn(evidence.document(Drawing), key.circle))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield added(Drawing, "shapes")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = DrawingPage(screen)
    page.draw(_circle(brief))
    page.save()


@mistake(caught_by="circle drawn")
def draws_a_square(screen: Screen, brief: Brief) -> None:
    page = DrawingPage(screen)
    page.draw(Figure("rectangle", brief.x, brief.y, brief.size, brief.size, brief.fill))
    page.save()


@mistake(caught_by=NOTHING_ELSE)
def draws_it_twice(screen: Screen, brief: Brief) -> None:
    solve(screen, brief)
    solve(screen, brief)
