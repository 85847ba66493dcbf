"""LEARN-02's lesson: a slide is laid out, too large for the window. Lengths are in millimetres."""

from collections.abc import Sequence
from typing import NamedTuple

from deskproof.fixtures import Rng
from deskproof.fixtures.lessons import Place, ProgramFrame, Recorder, box, ellipse, words

ALIGNMENTS = "Align Left", "Align Centre", "Align Right"
TO_FRONT, TO_BACK, DELETE = "Bring to Front", "Send to Back", "Delete"
FRAME = ProgramFrame("Slide 1 - Presentation", ("Rectangle", "Ellipse", *ALIGNMENTS, TO_FRONT, TO_BACK, DELETE), 320)
_LABELS = "Object", "X, cm", "Y, cm", "Width, cm", "Height, cm", "Fill", "Text", "Command", "With"
FIELDS = NAME, *VALUES, COMMAND, OTHER = tuple(FRAME.field(row) for row in (*range(7), 8, 9))

_SLIDE, _NEW_FILL, _OUTLINE = (0, 0, 280, 157), "#729fcf", "#3465a4"
_WHITE, _EDGE, _THUMB, _HANDLE = "#ffffff", "#b4bbc5", "#545c68", "#1a66d6"
_LEFT_END, _RIGHT_END, _TOP = 12, -156, 76
"""Where the slide's corner is on the canvas, when the window is scrolled to either end."""

# fmt: off
_OPENINGS = (
    "Let's lay out a slide. Keep an eye on the panel at the right.", "I'll build this slide from a few plain shapes.",
    "Here is how I make our standard slide. The numbers are in the panel.", "We start from a blank slide.",
    "This slide takes only a few shapes. Watch what I type for each.", "Follow along as I put this slide together.",
    "Today's slide is simple, but the measurements matter.", "I draw each shape roughly, then type its values.",
)
_DRAWINGS = (
    "I draw a shape, and type its values.", "Here comes a shape.", "Now this one.", "A shape goes here.",
    "Roughly first, then the exact numbers.", "Drag it out, and fill in the panel.", "This one goes about here.",
    "Let's put one in this spot.", "Watch the panel for this shape.", "I'll add one over here.",
    "Place, size, colour and text for this one.", "And a shape just there.", "Time for a shape.",
    "This needs its own numbers.", "Draw it, then make it exact.", "One belongs here.", "Here is where I want one.",
    "I'll sketch one in.", "Let me add this.", "Now I set this one up.",
)
_SLIPS = (
    "Wait, I mistyped a value earlier. Let me put it right.", "One of these has a wrong value. Here is the right one.",
    "Sorry, I slipped on this one.", "That isn't what I meant for this shape. I'll correct it.",
    "Hang on, this one needs a correction.", "I got one value wrong here. Use the new one.",
    "Let me go back and mend a mistake.", "Oops. This shape should have had another value.",
)
_ALIGNINGS = (
    "Now I line the small shape up with the large one.", "These two should be aligned. The large one stays put.",
    "With both selected, one click aligns the small one.", "The small shape must line up with its neighbour.",
    "No need to type this: I align it with the large shape.", "I select the pair, and align them.",
    "The small one is a little off, so I align it.", "Next, the alignment of these two.",
)
_ARRANGINGS = (
    "These overlap the wrong way round.", "I'll change which one lies on top.", "Now for the stacking order.",
    "The overlap should be the other way.", "Let me swap the order of these two.", "The wrong one is in front here.",
    "One click mends the overlap.", "I want the other one on top.",
)
_SCROLLINGS = (
    "Over to the right half of the slide.", "Let me scroll to the other side.", "The rest goes on the right.",
    "That side is done. I'll scroll across.", "Now the right-hand part.", "I need to scroll for the rest.",
    "On to the other half.", "The left is finished, so I move along.",
)
_DELETIONS = (
    "That's too crowded. This one goes.", "On second thoughts, we don't need this one.", "I'm throwing this one away.",
    "This shape was a bad idea. Leave it out.", "One too many. I'll delete it.", "No, it's better without this.",
    "Forget this one.", "This one doesn't belong after all.",
)
_CLOSINGS = (
    "That's the slide. Now make yours.", "And the slide is finished.", "Done. Over to you.", "That is all.",
    "Now it's your turn.", "There we are. Remember to save.", "That completes the layout.", "Now try it yourself.",
)
# fmt: on


class Drawn(NamedTuple):
    kind: str
    """The name of its tool."""
    x: int
    y: int
    width: int
    height: int
    fill: str
    text: str

    @property
    def typed(self) -> tuple[str, ...]:
        """For each of the fields `VALUES`."""
        return *(f"{length / 10:.1f}" for length in self[1:5]), self.fill.upper(), self.text

    def aligned(self, how: str, other: "Drawn") -> "Drawn":
        return self._replace(x=other.x + (other.width - self.width) * ALIGNMENTS.index(how) // 2)


class Teacher:
    """Records the steps. A shape goes by its text."""

    def __init__(self, rng: Rng) -> None:
        self.film, self._rng, self._left = Recorder(), rng, _LEFT_END
        self._shapes: dict[str, Drawn] = {}
        self._names: dict[str, str] = {}
        self._things: dict[str, tuple[int, int]] = {}
        """The ids of each shape's body and text."""
        self._handles: list[int] = []
        self._captions = iter(rng.shuffled(rng.share(_DRAWINGS)))
        FRAME.draw(self.film)
        for field, label in zip(FIELDS, _LABELS, strict=True):
            FRAME.label(self.film, field, label)
        self._slide = self.film.show(box(self._place(_SLIDE), _WHITE, _EDGE))
        self.film.show(box((0, 526, 640, 14), "#eceef1"), layer=3)
        self._thumb = self.film.show(box((4, 529, 500, 8), _THUMB, radius=4), layer=3)
        self.film.say(rng.pick(_OPENINGS), 5000)

    def draw(self, shape: Drawn) -> None:
        film, text = self.film, shape.text
        film.say(next(self._captions))
        self._select()
        FRAME.press(film, shape.kind, 300)
        x, y, width, height = self._place((shape.x + 6, shape.y + 4, shape.width - 14, shape.height - 9))
        film.point((x, y))
        body = film.show((ellipse if shape.kind == "Ellipse" else box)((x, y, 2, 2), _NEW_FILL, _OUTLINE))
        film.drag((x, y), (x + width, y + height), {body: (x, y, width, height)}, 600)
        self._shapes[text], self._names[text] = shape, f"{shape.kind} {len(self._names) + 1}"
        self._things[text] = body, film.show(words((x, y, width, height), "", 18, align="centre"))
        film.put(NAME, self._names[text])
        for field, value in zip(VALUES, shape.typed, strict=True):
            film.type(field, value)
            if field == VALUES[3]:
                film.move(body, self._place(shape[1:5]), 300)
            elif field == VALUES[4]:
                film.change(body, fill=shape.fill)
        self._restack()
        self._select(text, keep=True)
        film.hold()
        film.wait(800)

    def correct(self, shape: Drawn) -> None:
        self.film.say(self._rng.pick(_SLIPS))
        self._click(text := shape.text)
        old, self._shapes[text] = self._shapes[text].typed, shape
        for field, value in zip(VALUES, old, strict=True):
            self.film.put(field, value)
        self.film.wait(800)
        for field, before, value in zip(VALUES, old, shape.typed, strict=True):
            if value != before:
                self.film.type(field, value)
        self._restack()
        self._select(text, keep=True)
        self.film.hold()
        self.film.wait(800)

    def align(self, how: str, text: str, other: str) -> None:
        self.film.say(self._rng.pick(_ALIGNINGS))
        self._click(text)
        self._click(other, text)
        self._shapes[text] = self._shapes[text].aligned(how, self._shapes[other])
        self._command(how, text, other)

    def arrange(self, how: str, text: str) -> None:
        self.film.say(self._rng.pick(_ARRANGINGS))
        self._click(text)
        moved = {text: self._shapes.pop(text)}
        self._shapes = self._shapes | moved if how == TO_FRONT else moved | self._shapes
        self._command(how, text)

    def delete(self, text: str) -> None:
        self.film.say(self._rng.pick(_DELETIONS))
        self._click(text)
        del self._shapes[text]
        self._command(DELETE, text)

    def scroll(self) -> None:
        self.film.say(self._rng.pick(_SCROLLINGS))
        self._select()
        self._left = _RIGHT_END
        moving = {self._slide: self._place(_SLIDE), self._thumb: (136, 529, 500, 8)}
        moving |= {key: self._place(self._shapes[text][1:5]) for text, keys in self._things.items() for key in keys}
        self.film.drag((300, 532), (432, 532), moving, 1200)
        self.film.wait(600)

    def close(self) -> None:
        self._select()
        self.film.say(self._rng.pick(_CLOSINGS), 3000)

    def _place(self, lengths: Sequence[int]) -> Place:
        x, y, width, height = (length * 28 // 10 for length in lengths)
        return self._left + x, _TOP + y, width, height

    def _click(self, text: str, *selected: str) -> None:
        x, y, width, height = self._place(self._shapes[text][1:5])
        self.film.click((x + width // 2, y + height // 2 + 12))
        self._select(*selected, text)

    def _select(self, *texts: str, keep: bool = False) -> None:
        """The panel shows their names, and no values unless it is to `keep` them."""
        self.film.hide(*self._handles)
        self._handles = []
        for x, y, width, height in (self._place(self._shapes[text][1:5]) for text in texts):
            corners = [(x + across - 3, y + down - 3, 7, 7) for across in (0, width) for down in (0, height)]
            self._handles += (self.film.show(box(corner, _WHITE, _HANDLE), layer=1) for corner in corners)
        if not keep:
            self.film.clear(*FIELDS)
            for field, text in zip((NAME, OTHER), texts, strict=False):
                self.film.put(field, self._names[text])

    def _command(self, name: str, *texts: str) -> None:
        FRAME.press(self.film, name, 300)
        self._restack()
        self._select(*(text for text in texts if text in self._shapes), keep=True)
        self.film.put(COMMAND, name)
        self.film.hold()
        self.film.wait(800)
        self.film.clear(COMMAND)

    def _restack(self) -> None:
        """Shows the shapes as they now are, in their order."""
        self.film.hide(*(key for keys in self._things.values() for key in keys))
        self._things = {}
        for text, shape in self._shapes.items():
            place, body = self._place(shape[1:5]), ellipse if shape.kind == "Ellipse" else box
            self._things[text] = (
                self.film.show(body(place, shape.fill, _OUTLINE)),
                self.film.show(words(place, text, 18, align="centre")),
            )
