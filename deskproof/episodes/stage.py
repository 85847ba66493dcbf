"""Where an episode's windows are shown, and how an action becomes pointer moves and keys there."""

from abc import abstractmethod
from typing import NamedTuple, Protocol

from deskproof.core.folder import Folder
from deskproof.episodes.actions import HEIGHT, WIDTH, Action, Click, Drag, Move, Press, Scroll, Switch, Type, Wait
from deskproof.screens.pointer import PointerBackend

PICTURE_BYTES = 3 * WIDTH * HEIGHT
STEP_SECONDS = 0.6
"""How long the windows get after an action. That is past a double click and the scrolling that Qt puts off until one is
ruled out, and short of a tooltip.
"""
TOOLTIP_SECONDS = 0.75
_DRAG_STEPS = 4


class Observation(NamedTuple):
    pixels: bytearray
    """RGB, row by row. Nobody else holds it."""
    tree: str


class Stage(Protocol):
    """Shows one run after another."""

    def open(self, guest: Folder) -> None: ...
    def act(self, action: Action) -> None: ...
    def see(self) -> Observation: ...
    def deaths(self) -> list[str]:
        """The apps that have ended without being closed, in words."""

    def stop(self) -> None:
        """Ends the apps and seals the journals, if a run is open."""

    def close(self) -> None: ...


class Performer(PointerBackend):
    @abstractmethod
    def _switch(self, app: str) -> None: ...
    @abstractmethod
    def _pass(self, seconds: float) -> None: ...

    def perform(self, action: Action) -> None:
        if isinstance(action, Move | Click | Drag | Scroll):
            self._move((action.x, action.y))
            self._settle()
        match action:
            case Click():
                self._click(action.button, action.count, action.held)
            case Drag(x, y, to_x, to_y):
                self._hold(True)
                for step in range(1, _DRAG_STEPS + 1):
                    self._settle()
                    self._move((x + (to_x - x) * step // _DRAG_STEPS, y + (to_y - y) * step // _DRAG_STEPS))
                self._settle()
                self._hold(False)
            case Scroll():
                self._wheel(action.notches)
            case Press():
                self._chord(action.keys)
            case Type():
                for index, part in enumerate(action.text.split("\t")):
                    if index:
                        self._chord("Tab")
                    self._text(part)
            case Switch():
                self._switch(action.app)
            case Wait():
                self._pass(action.seconds)
        self._settle()
