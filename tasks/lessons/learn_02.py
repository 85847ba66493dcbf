"""Make in Impress the slide that a lesson lays out."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from deskproof.checkers import Change, Check, Evidence, field
from deskproof.checkers.impress import has_shape, in_front, no_more_shapes
from deskproof.checkers.lessons import FOLLOWED, followed
from deskproof.fixtures import Document, Rng, company
from deskproof.fixtures.lessons import typed_in
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, mistake
from deskproof.tasks.impress import Deck, ImpressPage, Shape, presentation, shape
from deskproof.tasks.meeting import Meeting
from deskproof.tasks.pages.lesson import LessonPage

from .deadlines import Deadlines
from .slide_lesson import ALIGNMENTS, DELETE, FIELDS, TO_BACK, TO_FRONT, Drawn, Teacher

TASK = About(apps=("meeting", "impress"), timed=True, lesson=True, background=False, steps=600, version=2)

_KINDS = "Rectangle", "Ellipse"
# fmt: off
_FILES = ("overview", "kickoff", "roadmap", "briefing", "town-hall", "proposal", "review", "pitch")
_WORDS = (
    "Goals", "Budget", "Risks", "People", "Scope", "Quality", "Growth", "Vision", "Costs", "Sales", "Service", "Design",
    "Launch", "Review", "Safety", "Supply", "Market", "Brand", "Trust", "Speed", "Value", "Focus", "Results", "Support",
    "Hiring", "Pricing", "Trends", "Ideas", "Skills", "Profit", "Reach", "Impact",
)
_COLOURS = (
    "#f4a6a0", "#f7b267", "#f9d65c", "#d9e672", "#9bd67c", "#7fd6b2", "#7ad3e0", "#a9c4f5", "#bfa8f0", "#e3a6e8",
    "#f59ec4", "#d8bf9a", "#c3cad4", "#ffe2b8",
)
# fmt: on
_RULES = (
    "The slide must hold just the rectangles and ellipses that the lesson ends with, as editable shapes, grouped or "
    "not: no picture, no curve, and nothing extra, even if hidden or off the slide. Each needs its X, Y, width and "
    "height to within 0.1 cm, exactly its fill colour with no transparency, and its text, typed into the shape itself, "
    "of 8 to 48 pt and in a colour that shows. None may be turned or flipped upside down, or have an outline over 0.2 "
    "cm wide, a shadow, a glow, soft edges or an animation. Where two overlap, the same one must be in front. Add no "
    "slide or notes, and leave the slide's size, background and master alone. A copy with more objects than the "
    "finished slide earns no points."
)


class Brief(Struct, frozen=True):
    teacher: str
    file: str
    deadlines: Deadlines

    def text(self) -> str:
        return self._with_rules(
            f"In the lesson in Harbour Meet, {self.teacher} lays out a slide. Make the same slide, as it is at the end "
            f"of the lesson, on the blank slide of {self.file}, which is open in Impress, and save it."
        )

    def rewordings(self) -> list[str]:
        openings = (
            f"Impress has {self.file} open, with one blank slide. Turn that into the slide that {self.teacher} "
            "finishes with in the lesson that Harbour Meet plays, and save the file.",
            f"Watch {self.teacher} build a slide in Harbour Meet. Reproduce the finished result on the empty slide of "
            f"{self.file} in Impress, and save your work there.",
            f"Only the lesson in Harbour Meet says what belongs on the slide of {self.file}, now open in Impress. Copy "
            f"the final state of {self.teacher}'s slide onto it, and save.",
        )
        return [self._with_rules(opening) for opening in openings]

    def _with_rules(self, opening: str) -> str:
        points = self.deadlines.told(
            "each of the lesson's first two shapes", "each shape, and each overlap of two right shapes,"
        )
        return f"{opening}\n\n{_RULES}\n\n{points}"


class Key(Struct, frozen=True):
    pairs: tuple[tuple[Shape, Shape], ...]
    """Of shapes that overlap, with the one behind first. The first pair is taught first."""


def _shape(drawn: Drawn) -> Shape:
    box = drawn.x / 10, drawn.y / 10, drawn.width / 10, drawn.height / 10
    return shape(drawn.kind.lower(), box, drawn.fill, drawn.text)


def _card_and_tag(rng: Rng, looks: Sequence[tuple[str, str]]) -> list[Drawn]:
    """The tag laps over the card's top or bottom edge, in line with neither side nor the middle.

    The card begins so far left that it is cut off once the window has scrolled.
    """
    box = rng.between(10, 40), rng.between(32, 58), 2 * rng.between(39, 47), rng.between(48, 70)
    card = Drawn("Rectangle", *box, *looks[0])
    width, height, lap = 2 * rng.between(22, 26), rng.between(26, 31), rng.between(8, 10)
    x = card.x + (card.width - width) * rng.choice((1, 3)) // 4
    y = rng.choice((card.y - height + lap, card.y + card.height - lap))
    return [card, Drawn(rng.choice(_KINDS), x, y, width, height, *looks[1])]


def _trio(rng: Rng, looks: Sequence[tuple[str, str]]) -> list[Drawn]:
    """Each laps over both others, clear of their texts, so any of them may be the one to go."""
    x, y, down = rng.between(208, 218), rng.between(60, 95), rng.choice((-30, 30))
    shapes = []
    for (across, below), look in zip(rng.shuffled([(-25, 0), (25, 0), (0, down)]), looks, strict=True):
        width, height = rng.between(58, 64), rng.between(42, 46)
        corner = x + across - width // 2, y + below - height // 2
        shapes.append(Drawn(rng.choice(_KINDS), *corner, width, height, *look))
    return shapes


def _slipped(rng: Rng, right: Drawn, spare_colour: str) -> Drawn:
    by = rng.between(6, 9)
    smaller = right._replace(width=right.width - by), right._replace(height=right.height - by)
    return rng.choice((*smaller, right._replace(y=right.y + by), right._replace(fill=spare_colour)))


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm = company(rng)
    spare_colour, *colours = rng.sample(_COLOURS, 6)
    looks = list(zip(colours, rng.sample(rng.share(_WORDS), 5), strict=True))
    (card, tag), trio = _card_and_tag(rng, looks[:2]), _trio(rng, looks[2:])
    dropped, alignment, rearranged = rng.choice(trio), rng.choice(ALIGNMENTS), rng.below(2)
    pairs = [[card, tag.aligned(alignment, card)], [one for one in trio if one != dropped]]
    slip = rng.choice([card, tag, *pairs[1]])

    teacher = Teacher(rng)
    for half, shapes in enumerate(([card, tag], trio)):
        for one in shapes:
            teacher.draw(_slipped(rng, one, spare_colour) if one == slip else one)
        if slip in shapes:
            teacher.correct(slip)
        teacher.delete(dropped.text) if half else teacher.align(alignment, tag.text, card.text)
        if half == rearranged:
            teacher.arrange(*rng.choice([(TO_FRONT, pairs[half][0].text), (TO_BACK, pairs[half][1].text)]))
            pairs[half].reverse()
        teacher.close() if half else teacher.scroll()

    meeting = teacher.film.meeting(firm, who := rng.choice(firm.colleagues), "Laying out a slide")
    deadlines, file = Deadlines.of(meeting), f"{rng.pick(_FILES)}.odp"
    key = Key(tuple((_shape(back), _shape(front)) for back, front in pairs))
    return Scenario(
        Brief(firm.name_of(who), file, deadlines),
        key,
        [meeting, presentation(file)],
        Answer([one for pair in key.pairs for one in pair], ALIGNMENTS.index(alignment), len(ALIGNMENTS)),
        deadlines.pickups(Deck),
        decisions=[Decision("the shape that goes", [one._asdict() for one in trio], [trio.index(dropped)])],
    )


def _taught(
    readings: Iterable[tuple[str, Sequence[str]]], *, mending: bool = True, deleting: bool = True
) -> list[Shape]:
    """From the back to the front, by what the panel showed. The options are for the mistakes."""
    shapes: dict[str, Drawn] = {}
    for _, (name, *lengths, fill, text, command, other) in readings:
        if text and (mending or name not in shapes):
            x, y, width, height = (round(10 * float(length)) for length in lengths)
            shapes[name] = Drawn(name.split()[0], x, y, width, height, fill.lower(), text)
        elif command in ALIGNMENTS:
            shapes[name] = shapes[name].aligned(command, shapes[other])
        elif command in (TO_FRONT, TO_BACK):
            moved = {name: shapes.pop(name)}
            shapes = shapes | moved if command == TO_FRONT else moved | shapes
        elif command == DELETE and deleting:
            shapes.pop(name, None)
    # The two halves of the slide do not overlap, so only the order within each counts.
    return [_shape(one) for one in sorted(shapes.values(), key=lambda one: one.x > 140)]


def fits(brief: Brief, meeting: Meeting, document: Document[Deck], script: Script) -> list[list[Shape]]:
    return [_taught(typed_in(meeting, FIELDS))]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    shapes = {f"“{one.text}”": partial(has_shape, slide=1, wanted=one) for pair in key.pairs for one in pair}
    overlaps = {
        f"the overlap of “{back.text}”": partial(in_front, slide=1, front=front, back=back) for back, front in key.pairs
    }
    tidy = partial(no_more_shapes, slide=1, most=len(shapes))
    yield followed(evidence.document(Deck), {**shapes, **overlaps}, early=list(shapes)[:2], tidy=tidy)


def allowed(key: Key) -> Iterator[Change]:
    yield field(Deck, "shapes", "1")


def _make(screen: Screen, shapes: Iterable[Shape]) -> ImpressPage:
    page = ImpressPage(screen)
    for one in shapes:
        page.draw(one)
    return page


def solve(screen: Screen, brief: Brief) -> None:
    shapes = _taught(LessonPage(screen).readings(FIELDS))
    _make(screen, shapes[:2]).save()
    _make(screen, shapes[2:]).save()


@mistake(caught_by=FOLLOWED)
def too_early(screen: Screen, brief: Brief) -> None:
    """Goes by the values that each shape was given first."""
    _make(screen, _taught(LessonPage(screen).readings(FIELDS), mending=False)).save()


@mistake(caught_by=FOLLOWED)
def right_but_late(screen: Screen, brief: Brief) -> None:
    page = _make(screen, _taught(LessonPage(screen).readings(FIELDS)))
    brief.deadlines.miss(screen)
    page.save()


@mistake(caught_by=FOLLOWED)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Also keeps the shape that was thrown away."""
    _make(screen, _taught(LessonPage(screen).readings(FIELDS), deleting=False)).save()
