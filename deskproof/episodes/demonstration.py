"""A task's solution as the actions that an agent would give. It reads the windows as it always does."""

import math
import time
from collections.abc import Callable, Sequence
from typing import Any, cast

from deskproof.core import actions as do
from deskproof.core.clock import real_time
from deskproof.core.layout import Box, Point, taskbar_button
from deskproof.episodes.backend import ActionBackend
from deskproof.screens.pointer import TOOLTIP_SECONDS, PointerBackend
from deskproof.tasks.backend import Node
from deskproof.tasks.pacing import read_pace
from deskproof.tasks.picture import Picture
from deskproof.tasks.screen import Screen, ScreenError
from deskproof.tasks.task import Options, Task

_IDLE_SECONDS = 0.2
_GLANCE = 2000
"""In milliseconds. Waiting for just as long as the next event takes would show a foresight that no agent has."""


def demonstrate(
    task: Task,
    brief: object,
    options: Options,
    backend: ActionBackend,
    take: Callable[[do.Action], object],
    mistake: str | None = None,
) -> tuple[do.Action, ...]:
    """`take` must carry an action out on `backend`, whose run is at its start."""
    recorder = _ActionRecorder(backend, task.about.apps[0], take, read_pace(options))
    task.play(Screen(recorder), brief, options, task.mistakes(options)[mistake] if mistake else None)
    recorder.account_for_idling()
    return tuple(recorder.taken)


class _ActionRecorder(PointerBackend):
    def __init__(self, backend: ActionBackend, front: str, take: Callable[[do.Action], object], pace: int) -> None:
        super().__init__(backend.documents)
        self.taken: list[do.Action] = []
        self._backend, self._front, self._take, self._pace = backend, front, take, pace
        self.scale = backend.scale
        self._at: Point = (0, 0)
        self._since = time.monotonic()

    def windows(self, app: str) -> Sequence[Node]:
        if app != self._front:
            if app in (apps := self._backend.apps):  # Through the taskbar, as an agent with only pixels must.
                self._do(
                    do.Click(*taskbar_button(self._backend.screen, apps.index(app), len(apps), self.scale).point())
                )
            self._front = app
        return self._backend.windows(app)

    def await_change(self, waited: int) -> bool:
        return self._backend.await_change(waited)

    def now(self) -> int:
        return self._backend.now()

    def let_pass(self, most: int) -> None:
        before = self.now()
        self._note(do.Wait(min(real_time(most, self._pace), _GLANCE) / 1000))
        if self.now() == before:
            raise ScreenError("only a timed task can wait")

    def rest(self) -> None:
        self._do(do.Wait(math.ceil(TOOLTIP_SECONDS)))

    def picture(self) -> None:
        return None

    def pixels(self, box: Box) -> Picture:
        return self._backend.pixels(box)

    def hover(self, node: Node, at: tuple[float, float]) -> None:
        super().hover(node, at)
        self._do(do.Move(*self._at))

    def account_for_idling(self) -> None:
        """A solution waits for an outside program by watching it. An agent, or a replay, must say so."""
        if self._front in self.documents and (idle := time.monotonic() - self._since) > _IDLE_SECONDS:
            self._note(do.Wait(min(math.ceil(idle), do.MOST_SECONDS)))

    def _do(self, action: do.Action) -> None:
        self.account_for_idling()
        self._note(action)

    def _note(self, action: do.Action) -> None:
        self._take(action := do.read_action(action, self._backend.screen))
        self.taken.append(action)
        self._since = time.monotonic()

    def _move(self, to: Point) -> None:
        """A click, a drag or a scroll says where it is, so this is no action of its own."""
        self._at = to

    def _click(self, button: do.MouseButton, count: int, held: str) -> None:
        self._do(do.Click(*self._at, button, cast(Any, count), held))

    def _drag(self, x: int, y: int, across: int, down: int) -> None:
        width, height = self._backend.screen
        self._do(do.Drag(x, y, min(max(x + across, 0), width - 1), min(max(y + down, 0), height - 1)))

    def _wheel(self, notches: int, across: int = 0) -> None:
        self._do(do.Scroll(*self._at, notches, across))

    def _chord(self, chord: str) -> None:
        self._do(do.Press(chord))

    def _text(self, text: str) -> None:
        for start in range(0, len(text), do.MOST_LETTERS):
            self._do(do.Type(text[start : start + do.MOST_LETTERS]))

    def _settle(self) -> None:
        pass
