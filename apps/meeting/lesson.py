"""A recorded lesson: things on a fixed canvas, each with its time on show, and captions. Times are in milliseconds."""

from itertools import accumulate
from typing import Literal
from unicodedata import east_asian_width

from msgspec.structs import replace

from deskproof.core.state import Record
from deskproof.core.ticks import TICK

WIDTH, HEIGHT = 960, 540
"""Of the canvas. The smallest screen shows it at about nine tenths of that."""
TYPED_FONT, TYPED_WEIGHT = "Inconsolata", 700
TYPED_MARGIN = 8
"""Between the side of a box and the text that is typed into it."""
LETTER_MS = 100
"""What typing or deleting a letter takes."""

Place = tuple[int, int, int, int]
"""Left, top, width and height on the canvas."""
Align = Literal["left", "centre", "right"]


class Move(Record, frozen=True):
    starts: int
    ends: int
    to: Place


class Thing(Record, frozen=True, omit_defaults=True):
    """`words` are wrapped and cut to their place. `typed` text is one line, with a cell of fixed width for each letter.

    Colours are such as `#1a73e8`, or `#401a73e8` with an opacity first. An empty one is not drawn.
    """

    kind: Literal["box", "ellipse", "polygon", "line", "words", "typed"]
    place: Place
    fill: str = ""
    """Or the colour of a text."""
    outline: str = ""
    stroke: int = 1
    radius: int = 0
    points: tuple[tuple[int, int], ...] = ()
    """Of a polygon or a line, in thousandths of its place, so that they move and stretch with it."""
    text: str = ""
    size: int = 0
    bold: bool = False
    align: Align = "left"
    letters: int | None = None
    """How many of the text show at `since`. The others follow one by one, with a caret. None shows all."""
    since: int = 0
    until: int | None = None
    moves: tuple[Move, ...] = ()


class Subtitle(Record, frozen=True):
    """A caption of a lesson. It shows until the next."""

    since: int
    text: str


class Lesson(Record, frozen=True):
    teacher: str
    """The id of a person."""
    length: int
    things: tuple[Thing, ...]
    """From the back to the front."""
    captions: tuple[Subtitle, ...]

    def picture(self, t: int) -> list[Thing]:
        """What shows then, each thing where it is and with the letters that it has so far."""
        showing = (one for one in self.things if one.since <= t and (one.until is None or t < one.until))
        return [_at(one, t) if one.moves or one.letters is not None else one for one in showing]

    def caption(self, t: int) -> str:
        return next((one.text for one in reversed(self.captions) if one.since <= t), "")


class Playhead(Record, frozen=True):
    """The lesson stood `at` that time at that tick of the run."""

    at: int = 0
    tick: int = 0
    playing: bool = True

    def position(self, now: int, length: int) -> int:
        return min(self.at + (max(now - self.tick * TICK, 0) if self.playing else 0), length)


def pitch(size: int) -> int:
    """The width of a cell of typed text."""
    return (size * 11 + 10) // 20


def baseline(place: Place, size: int) -> float:
    """Of typed text."""
    return place[1] + place[3] / 2 + size * 0.3


def cell_edges(text: str) -> list[int]:
    """In cells: where each letter begins, and where the last ends. A wide letter takes two."""
    return list(accumulate((1 + (east_asian_width(letter) in "WF") for letter in text), initial=0))


def _at(thing: Thing, t: int) -> Thing:
    place = thing.place
    for move in thing.moves:
        if move.ends <= t:
            place = move.to
        elif move.starts < t:
            share = 1000 * (t - move.starts) // (move.ends - move.starts)
            eased = share * share * (3000 - 2 * share)
            x, y, width, height = (old + (new - old) * eased // 10**9 for old, new in zip(place, move.to, strict=True))
            place = x, y, width, height
    typed = None if thing.letters is None else thing.letters + (t - thing.since) // LETTER_MS
    if typed is None or typed > len(thing.text) + 1:
        return replace(thing, place=place, moves=(), letters=None)
    return replace(thing, place=place, moves=(), text=thing.text[:typed], letters=typed)
