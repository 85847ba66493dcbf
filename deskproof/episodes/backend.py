"""How an agent's action becomes pointer moves and keys, on either kind of desktop."""

from abc import abstractmethod
from typing import NamedTuple

from deskproof.episodes.actions import HEIGHT, WIDTH, Action, Click, Drag, Move, Press, Scroll, Switch, Type, Wait
from deskproof.screens.pointer import PointerBackend

PICTURE_BYTES = 3 * WIDTH * HEIGHT


class Observation(NamedTuple):
    pixels: bytearray
    """RGB, row by row. Nobody else holds it."""
    tree: str


class ActionBackend(PointerBackend):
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
                self._drag(x, y, to_x - x, to_y - y)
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
