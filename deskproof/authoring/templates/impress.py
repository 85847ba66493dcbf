"""Give one box of a slide another colour."""

from collections.abc import Iterator

from msgspec.structs import replace

from deskproof.checkers import Change, Check, Evidence, field, goal
from deskproof.checkers.impress import has_shape
from deskproof.fixtures import Document, Rng
from deskproof.tasks import NOTHING_ELSE, About, Answer, Scenario, Screen, Struct, mistake
from deskproof.tasks.impress import RECTANGLE, Deck, ImpressPage, Shape, Slide, presentation, shape

TASK = About(apps=("impress",), background=False)

STAGES = ("Research", "Design", "Build", "Test", "Launch", "Review", "Train", "Support", "Audit", "Renew")
COLOURS = ("#81d41a", "#ffbf00", "#ff8000", "#e16173")


class Brief(Struct, frozen=True):
    """What the agent is told. The text must state every field."""

    stage: str
    colour: str

    def text(self) -> str:
        return f"On the slide that is open in Impress, fill the box “{self.stage}” with {self.colour}, and save."


class Key(Struct, frozen=True):
    """What the checker expects. The agent never gets it."""

    number: int
    box: Shape


def generate(rng: Rng) -> Scenario[Brief, Key]:
    """Draws everything from `rng`, so that a seed always gives the same instance."""
    stages, top = rng.sample(STAGES, 4), rng.between(3, 9)
    boxes = [shape(RECTANGLE, (2 + 6.25 * place, top, 5.25, 3), text=stage) for place, stage in enumerate(stages)]
    place, colour = rng.below(len(boxes)), rng.choice(COLOURS)
    return Scenario(
        Brief(stages[place], colour),
        Key(place + 1, replace(boxes[place], fill=colour)),
        [presentation("stages.odp", Slide(tuple(boxes)))],
        Answer(place + 1, place, len(boxes)),
    )


def fits(brief: Brief, document: Document[Deck]) -> list[int]:
    """Every answer that the brief could mean, found without the key. The audit wants just one."""
    return [number for number, box in enumerate(document.value.slides[0].shapes, 1) if box.text == brief.stage]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield goal("box filled", has_shape(evidence.document(Deck), 1, key.box))


def allowed(key: Key) -> Iterator[Change]:
    """Any other change breaks the guard `nothing else changed`."""
    yield field(Deck, "shapes", "1", str(key.number), "fill")


def solve(screen: Screen, brief: Brief) -> None:
    """Works from the brief and the screen alone, as an agent must."""
    page = ImpressPage(screen)
    page.fill(page.number_of(brief.stage), brief.colour)
    page.save()


@mistake(caught_by="box filled")
def does_not_save(screen: Screen, brief: Brief) -> None:
    page = ImpressPage(screen)
    page.fill(page.number_of(brief.stage), brief.colour)


@mistake(caught_by=NOTHING_ELSE)
def fills_every_box(screen: Screen, brief: Brief) -> None:
    page = ImpressPage(screen)
    for number in range(1, len(page.shapes) + 1):
        page.fill(number, brief.colour)
    page.save()
