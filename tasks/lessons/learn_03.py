"""Draw in Inkscape the badge that a lesson draws."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from deskproof.checkers import Change, Check, Evidence, added
from deskproof.checkers.inkscape import LEVELS, PIXELS, drawn, no_more_than, stacked
from deskproof.checkers.lessons import FOLLOWED, followed
from deskproof.fixtures import Document, Rng, company
from deskproof.fixtures.lessons import typed_in
from deskproof.tasks import About, Answer, Decision, Scenario, Screen, Script, Struct, mistake
from deskproof.tasks.inkscape import Drawing, DrawingPage, Figure, drawing
from deskproof.tasks.meeting import Meeting
from deskproof.tasks.pages.lesson import LessonPage

from . import badges
from .badges import FIELDS, LIST, PAGE
from .deadlines import Deadlines

TASK = About(apps=("meeting", "inkscape"), timed=True, lesson=True, background=False, steps=300, version=2)

_FILES = ("badge.svg", "emblem.svg", "award.svg", "rosette.svg", "pin.svg", "medal.svg")
_ORDER = "stacking order"
_EARLY = 2


class Brief(Struct, frozen=True):
    teacher: str
    file: str
    deadlines: Deadlines

    def text(self) -> str:
        return self._ending(
            f"In the lesson that is playing in Harbour Meet, {self.teacher} draws a badge. Draw the same in "
            f"{self.file}, which is open in Inkscape, as it stands when the lesson ends, and save it."
        )

    def rewordings(self) -> list[str]:
        return [
            self._ending(opening)
            for opening in (
                f"Inkscape has an empty {self.file} open. Make in it the finished badge of the lesson by "
                f"{self.teacher} that Harbour Meet is showing, and save the file.",
                f"Watch {self.teacher} make a badge in Harbour Meet's lesson. Copy the final result into {self.file} "
                "in Inkscape, and save.",
                f"{self.teacher} has recorded how our badge is drawn, and Harbour Meet is playing that now. Rebuild "
                f"its last state in Inkscape, and save it in {self.file}, which is open there.",
            )
        ]

    def _ending(self, opening: str) -> str:
        points = self.deadlines.told("each of the first two shapes drawn", "each shape, and for the stacking order,")
        return (
            f"{opening} Each shape must be an editable object of the lesson's kind: an upright ellipse, or an upright "
            f"rectangle with square corners. Its X and Y (from the page's top left corner to that of its box), W and "
            f"H must each be within {PIXELS} px, and its fill within {LEVELS} of 255 in red, green and blue. It must "
            "be visible and opaque, with no stroke, blur, clip or other effect. Where the lesson's X or Y reads "
            "“centre of” something, the shape is centred on that, across or down. Stack the shapes in the order of the "
            "lesson's list of objects; that order counts as right only once every shape is right. "
            "Names, groups and layers are up to you, and a shape may be turned into a path. "
            "Keep the page's size. A picture of the badge does not count, and a file with more objects than the "
            f"finished badge, even hidden ones or off the page, earns nothing. {points}"
        )


class Key(Struct, frozen=True):
    stack: tuple[tuple[str, Figure], ...]
    """With their names in the lesson, from the bottom up."""
    early: tuple[str, ...]


def generate(rng: Rng) -> Scenario[Brief, Key]:
    firm, design = company(rng), badges.badge(rng)
    teacher, file, kept = rng.choice(firm.colleagues), rng.pick(_FILES), design.kept()
    meeting = badges.recorded(rng, design).meeting(firm, teacher, "Drawing our badge")
    deadlines, names = Deadlines.of(meeting), [part.name for part in design.parts if part.name in kept]
    ornaments = {part.name: {"name": part.name, "shape": part.figure} for part in design.parts[-2:]}
    stays = [at for at, name in enumerate(ornaments) if name in kept]
    return Scenario(
        Brief(firm.name_of(teacher), file, deadlines),
        Key(tuple(kept.items()), tuple(names[:_EARLY])),
        [meeting, drawing(file, PAGE, PAGE)],
        Answer(list(kept.values()), names.index(design.slip.name), len(names)),
        deadlines.pickups(Drawing),
        decisions=[Decision("the ornament that stays", list(ornaments.values()), stays)],
    )


class _Notes:
    """What a viewer takes down from the side panel. What is not ASCII there lay under the pointer."""

    def __init__(self, readings: Iterable[tuple[str, Sequence[str]]]) -> None:
        first: dict[str, Sequence[str]] = {}
        last: dict[str, Sequence[str]] = {}
        self.stack: list[str] = []
        for _, texts in readings:
            values, listed = texts[: len(FIELDS)], texts[len(FIELDS) :]
            if all(values) and len(values[-1]) == len("#rrggbb") and "".join(values).isascii():
                last[name := values[0].split()[0]] = values
                first.setdefault(name, values)
            if "".join(listed).isascii():
                self.stack = [name for name in reversed(listed) if name]
        self.at_first, self.at_last = badges.figures(first), badges.figures(last)

    def badge(self) -> list[Figure]:
        return [self.at_last[name] for name in self.stack]


def fits(brief: Brief, meeting: Meeting, document: Document[Drawing], script: Script) -> list[object]:
    return [_Notes(typed_in(meeting, (*FIELDS, *LIST))).badge()]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    parts = {name: partial(drawn, figure=figure) for name, figure in key.stack}
    parts[_ORDER] = partial(stacked, figures=[figure for _, figure in key.stack])
    yield followed(evidence.document(Drawing), parts, early=key.early, tidy=partial(no_more_than, most=len(key.stack)))


def allowed(key: Key) -> Iterator[Change]:
    yield added(Drawing, "shapes", most=len(key.stack))


def _watched(screen: Screen) -> _Notes:
    return _Notes(LessonPage(screen).readings((*FIELDS, *LIST)))


def _drawn(screen: Screen, figures: Iterable[Figure]) -> DrawingPage:
    page = DrawingPage(screen)
    for figure in figures:
        page.draw(figure)
    return page


def solve(screen: Screen, brief: Brief) -> None:
    _drawn(screen, _watched(screen).badge()).save()


@mistake(caught_by=FOLLOWED)
def too_early(screen: Screen, brief: Brief) -> None:
    """It copies the slip."""
    notes = _watched(screen)
    _drawn(screen, [notes.at_first[name] for name in notes.stack]).save()


@mistake(caught_by=FOLLOWED)
def right_but_late(screen: Screen, brief: Brief) -> None:
    page = _drawn(screen, _watched(screen).badge())
    brief.deadlines.miss(screen)
    page.save()


@mistake(caught_by=FOLLOWED)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """It keeps the shape that the lesson deletes."""
    notes = _watched(screen)
    _drawn(screen, [*notes.badge(), *(one for name, one in notes.at_last.items() if name not in notes.stack)]).save()


@mistake(caught_by=FOLLOWED)
def stacks_them_as_they_were_drawn(screen: Screen, brief: Brief) -> None:
    notes = _watched(screen)
    _drawn(screen, [one for name, one in notes.at_last.items() if name in notes.stack]).save()
