"""The frame of an app whose world moves between the entries of its journal."""

from typing import TypeVar

from deskproof.apps.kit.office.window import OfficeWindow
from deskproof.apps.kit.store import Store
from deskproof.core.ticks import TICK, LiveState

S = TypeVar("S", bound=LiveState)


class LiveWindow(OfficeWindow[S]):
    """A subclass implements `show_moment` beside `show_state`."""

    frame_ms = TICK // 2

    def __init__(self, store: Store[S], product: str, icon: str) -> None:
        super().__init__(store, product, icon)
        self.present = self._journaled = store.state
        """The store's state, brought to the clock's tick."""
        self._shown_at: int | None = None

    def show_moment(self, state: S, now: int) -> None:
        """Shows what moves, after `show_state` and whenever the clock has moved. `now` may lie between two ticks."""
        raise NotImplementedError

    def follow(self, state: S) -> None:
        self._move(now := self.store.clock.now())
        super().follow(self.present)
        self.show_moment(self.present, now)

    def keep_time(self) -> None:
        super().keep_time()
        if self.store.fault is None and (now := self.store.clock.now()) != self._shown_at:
            self._move(now)
            self.show_moment(self.present, now)
            self._redraw_covers()

    def _move(self, now: int) -> None:
        if self.store.state is not self._journaled:
            self.present = self._journaled = self.store.state
        self.present, self._shown_at = self.present.at(now), now
