"""From input events to the actions that have the same effect. It is a pure function."""

import math
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec.structs import replace

from deskproof.core import actions as do
from deskproof.core.keys import MODIFIERS, chord
from deskproof.core.layout import Point
from deskproof.guest.trial.inputs import Advanced, Button, Input, Key, Moved, Switched

Clocking = Literal["untimed", "programs", "realtime", "paused"]
"""Which pauses matter. `programs` is an untimed task with an outside program, which takes real time to do things."""

_BUTTONS: dict[int, do.MouseButton] = {1: "left", 2: "middle", 3: "right", 8: "back", 9: "forward"}
_WHEEL = {4: (-1, 0), 5: (1, 0), 6: (0, -1), 7: (0, 1)}
_DOUBLE_CLICK, _DOUBLE_CLICK_REACH = 400, 5
"""As Qt and GTK have them, in ms and pixels."""
_TREMOR = 3
"""Pixels by which a hand strays from where it means to be."""
_REST, _TOOLTIP, _HELD = 250, 700, 1000
"""Milliseconds after which a submenu has opened, a tooltip shows, and a key or button counts as held."""
_ONE_TURN, _ONE_TEXT, _ONE_REACH = 500, 2000, 1000
"""The longest pause within a scroll and within a text, and the longest way to a click that is still part of it."""
_LEAST_WAIT, _PROGRAM_PAUSE, _PROGRAM_WAIT = 500, 1000, 2000


class Gesture(NamedTuple):
    action: do.Single
    t: int
    end: int
    first: int
    """The index of its first event, or of the event before which a wait lies. It may be one past the last."""


def gestures(inputs: Sequence[Input], clocking: Clocking, end: int) -> list[Gesture]:
    """`inputs` are in the order of time, which starts at 0, and `end` is when the agent ended."""
    return list(_with_waits(_Reader(inputs, end).read(), clocking, end, len(inputs)))


class _Reader:
    def __init__(self, inputs: Sequence[Input], end: int) -> None:
        self._inputs, self._end = inputs, end
        self._found: list[Gesture] = []
        self._releases = _releases(inputs)
        self._apart: set[int] = set()
        """The releases that are actions of their own."""
        self._keys: dict[str, int] = {}
        """The modifiers that are down and that no action has pressed, each with the index of its event."""
        self._buttons = 0
        """How many an action has pressed, and none has let go."""
        self._reach: int | None = None
        """The first of the moves that no action stands for yet."""
        self._clicked: Button | None = None
        """The last press, while another could make it a double click."""
        self._accent = ""

    def read(self) -> list[Gesture]:
        at = 0
        while at < len(self._inputs):
            match event := self._inputs[at]:
                case Moved():
                    self._moved(at, event)
                case Button() if event.number in _WHEEL and event.down:
                    self._turned(at, event)
                case Button() if event.number in _BUTTONS:
                    at = self._button(at, event)
                case Key() if event.name in MODIFIERS:
                    self._modifier(at, event)
                case Key():
                    self._key(at, event)
                case Switched():
                    self._add(do.Switch(event.app), at)
                case Advanced():
                    for seconds in _in_parts(event.ms):
                        self._add(do.Wait(seconds), at)
            at += 1
        # A lone space is more often meant for a button than for a text.
        return [one._replace(action=do.Press("Space")) if one.action == do.Type(" ") else one for one in self._found]

    def _add(self, action: do.Single, at: int, last: int | None = None) -> None:
        first, now = at, self._inputs[at].t
        if isinstance(action, do.Pointed) and self._reach is not None:
            # The screen before it must not show where it is going by a highlight under the pointer.
            first = next(one for one in range(self._reach, at + 1) if now - self._inputs[one].t <= _ONE_REACH)
        self._reach = self._clicked = None
        self._found.append(Gesture(action, self._inputs[first].t, self._inputs[last or at].t, first))

    def _extend(self, action: do.Single, at: int) -> None:
        self._reach = None
        self._found[-1] = self._found[-1]._replace(action=action, end=self._inputs[at].t)

    def _last(self, now: int, within: int) -> do.Single | None:
        return self._found[-1].action if self._found and now - self._found[-1].end <= within else None

    def _moved(self, at: int, event: Moved) -> None:
        self._reach = at if self._reach is None else self._reach
        if self._clicked and not _near(event.at, self._clicked.at, _DOUBLE_CLICK_REACH):
            self._clicked = None
        following = self._inputs[at + 1] if at + 1 < len(self._inputs) else None
        rest = (self._end if following is None else following.t) - event.t
        last = self._found[-1].action if self._found else None
        trembles = isinstance(last, do.Pointed) and _near(do.path(last)[-1], event.at, _TREMOR)
        if not trembles and rest >= (_TOOLTIP if isinstance(following, Button) else 0 if self._buttons else _REST):
            self._add(do.Move(*event.at), at)

    def _turned(self, at: int, event: Button) -> None:
        (down, across), held = _WHEEL[event.number], "+".join(event.held)
        last = self._last(event.t, _ONE_TURN)
        if isinstance(last, do.Scroll) and last.held == held and _near((last.x, last.y), event.at, _TREMOR):
            so_far = last.notches * down + last.across * across
            if 0 < so_far < do.MOST_NOTCHES:
                self._extend(replace(last, notches=last.notches + down, across=last.across + across), at)
                return
        self._add(do.Scroll(*event.at, down, across, held), at)

    def _button(self, at: int, event: Button) -> int:
        """Gives the index of the last event that it has dealt with."""
        button, held = _BUTTONS[event.number], "+".join(event.held)
        if not event.down:
            if at in self._apart:
                self._buttons -= 1
                self._add(do.ButtonUp(*event.at, button), at)
            return at
        up = self._releases.get(at)
        during = self._inputs[at : up + 1] if up else ()
        points = [one.at for one in during if isinstance(one, Moved | Button)]
        still = all(_near(point, event.at, _TREMOR) for point in points)
        alone = all(isinstance(one, Moved) or self._only_lets_go(one, still) for one in during[1:-1])
        if not up or not alone or (still and during[-1].t - event.t >= _HELD):
            for name in list(self._keys):
                self._press_apart(self._keys.pop(name), name, at)
            self._buttons += 1
            self._apart.update([up] if up else [])
            self._add(do.ButtonDown(*event.at, button), at)
            return at
        if still:
            self._click(at, up, event, do.Click(*event.at, button, 1, held))
        else:
            through = tuple(_corners(points)[1:-1])
            self._add(do.Drag(*event.at, *points[-1], through, button, held), at, up)
        for index, one in enumerate(during, at):
            if isinstance(one, Key):
                (self._modifier if one.name in MODIFIERS else self._key)(index, one)
        return up

    @staticmethod
    def _only_lets_go(event: Input, still: bool) -> bool:
        """A hand may let Ctrl go a moment before the button. In a drag, that changes what the drop does."""
        return isinstance(event, Key) and not event.down and (still or event.name not in MODIFIERS)

    def _click(self, at: int, up: int, event: Button, click: do.Click) -> None:
        last = self._found[-1].action if self._found else None
        soon = self._clicked is not None and event.t - self._clicked.t < _DOUBLE_CLICK
        if soon and isinstance(last, do.Click) and (last.button, last.held) == (click.button, click.held):
            self._extend(replace(last, count=last.count + 1), up)
            self._clicked = event if last.count == 1 else None
        else:
            self._add(click, at, up)
            self._clicked = event

    def _modifier(self, at: int, event: Key) -> None:
        """As a rule it is no action: each click and key tells what was held."""
        if not event.down:
            self._keys.pop(event.name, None)
            if at in self._apart:
                self._add(do.KeyUp(event.name), at)
            return
        if event.name in event.held or (up := self._releases.get(at)) is None:
            self._keys.setdefault(event.name, at)
            return
        served = [one for one in self._inputs[at + 1 : up] if isinstance(one, Key | Button) and one.down]
        tabs = sum(isinstance(one, Key) and one.name == "Tab" for one in served)
        long = self._inputs[up].t - event.t >= _HELD
        if self._buttons or (tabs > 1 and event.name != "Shift") or (long and not served):
            self._press_apart(at, event.name, at)
        elif served:
            self._keys[event.name] = at
        else:
            self._add(do.Press(chord("+".join((*event.held, event.name)))), at, up)

    def _press_apart(self, press: int, name: str, at: int) -> None:
        self._apart.update([self._releases[press]] if press in self._releases else [])
        self._add(do.KeyDown(name), at)

    def _key(self, at: int, event: Key) -> None:
        if not event.down:
            if at in self._apart:
                self._add(do.KeyUp(event.name), at)
            return
        up = self._releases.get(at)
        accent, self._accent = self._accent, event.letter if event.dead else ""
        if event.dead:
            return
        if event.name and not event.held and up and self._inputs[up].t - event.t >= _HELD:
            self._press_apart(at, event.name, at)
        elif event.letter and set(event.held) <= {"Shift"}:
            last = self._last(event.t, _ONE_TEXT)
            text = unicodedata.normalize("NFC", event.letter + accent) if accent else event.letter
            if isinstance(last, do.Type) and len(last.text + text) <= do.MOST_LETTERS:
                self._extend(do.Type(last.text + text), at)
            else:
                self._add(do.Type(text), at)
        elif event.name:
            self._add(do.Press(chord("+".join((*event.held, event.name)))), at)


def _releases(inputs: Sequence[Input]) -> dict[int, int]:
    """The index of each press's release. A key that repeats is pressed again and again, and only its last has one."""
    found, down = {}, dict[tuple[bool, int], int]()
    for at, event in enumerate(inputs):
        if isinstance(event, Key | Button):
            which = (True, event.code) if isinstance(event, Key) else (False, event.number)
            if event.down:
                down[which] = at
            elif which in down:
                found[down.pop(which)] = at
    return found


def _near(one: Point, other: Point, reach: int) -> bool:
    return abs(one[0] - other[0]) <= reach and abs(one[1] - other[1]) <= reach


def _corners(points: Sequence[Point]) -> list[Point]:
    """The ends, and enough between them that the rest lie within a tremor of the straight lines."""
    points = [*points[: -1 : math.ceil(len(points) / do.MOST_POINTS)], points[-1]]
    kept, spans = {0, len(points) - 1}, [(0, len(points) - 1)]
    while spans:
        first, last = spans.pop()
        distances = ((_off_line(points[at], points[first], points[last]), at) for at in range(first + 1, last))
        distance, at = max(distances, default=(0, 0))
        if distance > _TREMOR:
            kept.add(at)
            spans += [(first, at), (at, last)]
    return [points[at] for at in sorted(kept)]


def _off_line(point: Point, start: Point, end: Point) -> float:
    way, to_point = complex(*end) - complex(*start), complex(*point) - complex(*start)
    return abs(to_point - way * min(max((to_point / way).real, 0), 1)) if way else abs(to_point)


def _with_waits(found: Sequence[Gesture], clocking: Clocking, end: int, count: int) -> Iterator[Gesture]:
    before, counted = None, 0
    for one in (*found, None):
        t, idle_from = end if one is None else one.t, before.end if before else 0
        pause, ms = t - idle_from, 0
        if (
            clocking == "realtime"
        ):  # A replay's actions take no time, so their own counts too, as do pauses that add up.
            ms = t - counted if t - counted >= _LEAST_WAIT else 0
            counted += ms
        elif clocking == "programs" and before and pause >= _PROGRAM_PAUSE:
            ms = _PROGRAM_WAIT if pause >= _PROGRAM_WAIT else _PROGRAM_PAUSE
        elif clocking != "paused" and before and pause >= (_TOOLTIP if isinstance(before.action, do.Move) else _HELD):
            ms = 1000 if isinstance(before.action, do.Move | do.ButtonDown | do.KeyDown) else 0
        for seconds in _in_parts(ms):
            yield Gesture(do.Wait(seconds), min(idle_from, t), t, count if one is None else one.first)
        if (before := one) is not None:
            yield before


def _in_parts(ms: int) -> list[float]:
    most = 1000 * do.MOST_SECONDS
    return [min(left, most) / 1000 for left in range(ms, 0, -most)]
