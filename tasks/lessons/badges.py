"""Seeded badges, and the lesson in which one is drawn."""

from collections.abc import Mapping, Sequence
from colorsys import hls_to_rgb
from typing import Literal, NamedTuple

from msgspec.structs import replace

from deskproof.checkers.inkscape import Figure
from deskproof.fixtures import Rng
from deskproof.fixtures.lessons import Field, Place, ProgramFrame, Recorder, box, ellipse, words

from . import badge_captions as say

PAGE = 400
CENTRE_OF, THE_PAGE = "centre of ", "page"

_TOOLS = ("Select", "Rectangle", "Ellipse", "Centre across", "Centre down", "Lower", "Delete")
_FRAME = ProgramFrame("Inkscape", _TOOLS, panel=300)
_LABELS = ("Object", "X", "Y", "W", "H", "Fill")
FIELDS = tuple(_FRAME.field(row, label=60)._replace(size=20) for row in range(len(_LABELS)))
"""Of the selected object: its name with its kind, then its values."""
LIST = tuple(Field((670, 368 + 28 * row, 280, 27), size=18) for row in range(6))
"""The objects' names, the topmost first."""
_LEFT, _TOP = 130, 104
_UNPAINTED, _SELECTED = "#b3b3b3", "#1a66d6"
_KINDS: tuple[Literal["rectangle", "ellipse"], ...] = ("rectangle", "ellipse")


class Part(NamedTuple):
    """One shape of a badge. With `across` or `down`, it is centred that way on the page or on another part."""

    name: str
    figure: Figure
    across: str = ""
    down: str = ""
    lowered: int = 0
    """By how many steps, once it is drawn."""

    def texts(self) -> tuple[str, ...]:
        """What FIELDS show of it."""
        one = self.figure
        x, y = (CENTRE_OF + on if on else str(value) for on, value in ((self.across, one.x), (self.down, one.y)))
        return f"{self.name} ({one.kind})", x, y, str(one.width), str(one.height), one.fill


class Badge(NamedTuple):
    parts: Sequence[Part]
    """In the order in which they are drawn. The last two are ornaments, and one of those is the scrap."""
    slip: Part
    """One of them as it is first drawn."""
    scrap: str
    """The one that is deleted again."""

    def kept(self) -> dict[str, Figure]:
        """From the bottom up."""
        stack: list[Part] = []
        for part in self.parts:
            stack.insert(len(stack) - part.lowered, part)
        return {part.name: part.figure for part in stack if part.name != self.scrap}


def badge(rng: Rng) -> Badge:
    """The tail's upper end is always behind the face, so the finished picture does not tell its size."""
    hue = rng.below(360)
    hues = (hue, hue + 30, hue + 150, hue + 190, hue + 90, hue + 270)
    fills = [_colour(rng, *pair) for pair in zip(hues, (30, 82, 42, 52, 40, 46), strict=True)]
    width, height, rim = 2 * rng.between(112, 140), 2 * rng.between(112, 132), rng.between(14, 30)
    plate = Figure(rng.choice(_KINDS), (PAGE - width) // 2, rng.between(16, 48), width, height, fills[0])
    inner = "ellipse" if plate.kind == "ellipse" else rng.choice(_KINDS)
    face = Figure(inner, plate.x + rim, plate.y + rim, width - 2 * rim, height - 2 * rim, fills[1])
    middle = plate.y + height // 2
    width, top = 2 * rng.between(24, 42), middle + rng.between(0, 45)
    tail = Figure("rectangle", (PAGE - width) // 2, top, width, rng.between(345, 388) - top, fills[2])
    width = 2 * rng.between(156, 188)
    band = Figure("rectangle", (PAGE - width) // 2, middle + rng.between(8, 30), width, rng.between(34, 58), fills[3])
    parts = [
        Part(rng.pick(("Plate", "Base", "Rim", "Back")), plate, THE_PAGE),
        Part(rng.pick(("Face", "Inlay", "Field", "Panel")), face),
        Part(rng.pick(("Tail", "Tab", "Strap", "Stem")), tail, rng.choice(("", THE_PAGE)), lowered=rng.between(1, 2)),
        Part(rng.pick(("Band", "Bar", "Sash", "Belt")), band, rng.choice(("", THE_PAGE)), lowered=rng.between(0, 3)),
    ]
    parts[1] = parts[1]._replace(across=rng.choice((THE_PAGE, parts[0].name)), down=parts[0].name)
    names = rng.sample(rng.share(("Gem", "Dot", "Pip", "Stud", "Spot", "Mark", "Bead", "Seal")), 2)
    for name, left, fill in zip(names, rng.shuffled((142, 204)), fills[4:], strict=True):
        x, y, sides = left + rng.below(10), middle - rng.between(48, 56), (rng.between(26, 44), rng.between(26, 44))
        parts.append(Part(name, Figure(rng.choice(_KINDS), x, y, *sides, fill)))
    scrap = rng.choice(names)
    at = rng.choice([at for at, part in enumerate(parts) if part.name != scrap])
    right = parts[at].figure
    slips = [replace(right, fill=_colour(rng, hues[at] + rng.between(50, 110), 55))]
    if at > 1:  # The face is centred on the plate, and would have to follow it.
        slips += (
            replace(right, y=right.y - rng.between(10, 20)),
            replace(right, height=right.height - rng.between(9, 15)),
        )
    return Badge(parts, parts[at]._replace(figure=rng.choice(slips)), scrap)


def _colour(rng: Rng, hue: int, lightness: int) -> str:
    shares = hls_to_rgb((hue + rng.below(20)) % 360 / 360, (lightness + rng.below(8)) / 100, rng.between(50, 75) / 100)
    return "#" + bytes(round(255 * share) for share in shares).hex()


def recorded(rng: Rng, design: Badge) -> Recorder:
    """The slip is put right once the next part is drawn."""
    teacher = _Teacher(rng)
    slipped = next(at for at, part in enumerate(design.parts) if part.name == design.slip.name)
    for at, part in enumerate(design.parts):
        teacher.draw(design.slip if at == slipped else part)
        if at == min(slipped + 1, len(design.parts) - 1):
            teacher.correct(design.parts[slipped])
    teacher.delete(design.scrap)
    return teacher.finish()


def on_canvas(figure: Figure) -> Place:
    return _LEFT + figure.x, _TOP + figure.y, figure.width, figure.height


class _Teacher:
    def __init__(self, rng: Rng) -> None:
        self._rng, self._film = rng, Recorder()
        self._parts: dict[str, Part] = {}
        self._things: dict[str, int] = {}
        self._stack: list[str] = []
        self._marks: list[int] = []
        """What shows that an object is selected."""
        film = self._film
        _FRAME.draw(film, "Selected object, in px")
        film.show(box((_LEFT + 3, _TOP + 3, PAGE, PAGE), "#b4bbc5"), layer=-1)
        film.show(box((_LEFT, _TOP, PAGE, PAGE), "#ffffff", "#7b838f"), layer=-1)
        film.show(words((_LEFT, _TOP - 26, PAGE, 22), f"Page: {PAGE} × {PAGE} px", 14, "#545c68"), layer=-1)
        for field, label in zip(FIELDS, _LABELS, strict=True):
            _FRAME.label(film, field, label)
        film.show(words((670, 340, 280, 26), "Objects, topmost first", bold=True), layer=2)
        film.show(box((668, 366, 284, 171), "#ffffff", "#b4bbc5"), layer=2)
        film.say(say.OPENING.write(rng), 5000)

    def draw(self, part: Part) -> None:
        film, figure, rng = self._film, part.figure, self._rng
        film.say(say.DRAWING.write(rng, name=part.name))
        self._select(None)
        _FRAME.press(film, figure.kind.title(), 200)
        rough = replace(figure, x=figure.x + rng.between(-9, 9), y=figure.y + rng.between(-9, 9))
        x, y, width, height = place = on_canvas(replace(rough, width=rough.width - 8, height=rough.height - 6))
        film.point((x, y))
        thing = film.show((box if figure.kind == "rectangle" else ellipse)((x, y, 1, 1), _UNPAINTED))
        film.drag((x, y), (x + width, y + height), {thing: place}, 600)
        self._parts[part.name], self._things[part.name] = part, thing
        self._restack([*self._stack, part.name])
        film.put(FIELDS[0], part.texts()[0])
        self._mark(part.name)
        for at, side, centred in ((3, 2, ""), (4, 3, ""), (1, 0, part.across), (2, 1, part.down)):
            if centred:
                film.say(say.ALIGNING.write(rng))
                _FRAME.press(film, ("Centre across", "Centre down")[side], 500)
                film.put(FIELDS[at], part.texts()[at])
            else:
                film.type(FIELDS[at], part.texts()[at])
            x, y, width, height = (on_canvas(figure)[n] if n == side else old for n, old in enumerate(place))
            film.change(thing, place=(place := (x, y, width, height)))
            self._mark(part.name)
        film.type(FIELDS[5], figure.fill)
        film.change(thing, fill=figure.fill)
        film.hold()
        if part.lowered:
            film.say(say.LOWERING.write(rng, name=part.name))
            for _ in range(part.lowered):
                _FRAME.press(film, "Lower", 200)
                stack = self._stack[:]
                stack.insert(stack.index(part.name) - 1, stack.pop(stack.index(part.name)))
                self._restack(stack)
                self._mark(part.name)
                film.wait(500)
            film.wait(1500)

    def correct(self, part: Part) -> None:
        film, before = self._film, self._parts[part.name]
        film.say(say.CORRECTING.write(self._rng, name=part.name))
        self._select(part.name)
        film.wait(800)
        for field, old, new in zip(FIELDS, before.texts(), part.texts(), strict=True):
            if old != new:
                film.type(field, new)
        self._parts[part.name] = part
        film.change(self._things[part.name], place=on_canvas(part.figure), fill=part.figure.fill)
        self._mark(part.name)
        film.hold()

    def delete(self, name: str) -> None:
        self._film.say(say.DELETING.write(self._rng, name=name))
        self._select(name)
        self._film.hold()
        _FRAME.press(self._film, "Delete", 200)
        self._film.hide(self._things.pop(name))
        self._restack([one for one in self._stack if one != name])
        self._select(None)

    def finish(self) -> Recorder:
        self._film.point((590, 300))
        self._film.say(say.CLOSING.write(self._rng), 5000)
        return self._film

    def _select(self, name: str | None) -> None:
        if name:
            self._film.click(LIST[self._stack[::-1].index(name)])
        for field, text in zip(FIELDS, self._parts[name].texts() if name else [""] * len(FIELDS), strict=True):
            self._film.put(field, text)
        self._mark(name)

    def _mark(self, name: str | None) -> None:
        film = self._film
        film.hide(*self._marks)
        self._marks = []
        if name:
            x, y, width, height = place = film.place_of(self._things[name])
            handles = [(left - 3, top - 3, 7, 7) for left in (x, x + width) for top in (y, y + height)]
            self._marks = [film.show(box(one, outline=_SELECTED), layer=1 + len(LIST)) for one in (place, *handles)]
            self._marks.append(film.show(box(LIST[self._stack[::-1].index(name)].place, "#d3e3fb"), layer=3))

    def _restack(self, stack: list[str]) -> None:
        self._stack = stack
        for level, name in enumerate(stack):
            self._film.change(self._things[name], layer=level)
        for field, name in zip(LIST, [*stack[::-1], *[""] * len(LIST)], strict=False):
            self._film.put(field, name)


def figures(shown: Mapping[str, Sequence[str]]) -> dict[str, Figure]:
    """From what FIELDS showed of each object, in the order of drawing."""
    known = {THE_PAGE: Figure("rectangle", 0, 0, PAGE, PAGE, "")}
    for name, (title, x, y, *size, fill) in shown.items():
        width, height = map(int, size)
        across, down = (known.get(one.removeprefix(CENTRE_OF)) for one in (x, y))
        left = across.x + (across.width - width) // 2 if across else int(x)
        top = down.y + (down.height - height) // 2 if down else int(y)
        known[name] = Figure(next(one for one in _KINDS if one in title), left, top, width, height, fill)
    return {name: known[name] for name in shown}
