"""Where the people's tiles show, and whatever is shared with them."""

from collections.abc import Callable, Mapping
from itertools import cycle
from math import ceil

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from deskproof.apps.kit.layout import Slot
from deskproof.apps.kit.office.painting import TINTS
from deskproof.apps.meeting.tile import SpeakerTile
from deskproof.core.language import tr

_GAP, _LOW = 8, 42
_STRIP = 2 * _LOW + _GAP
"""It has two rows, since in one the tiles would be too narrow for their names."""


class Stage(QWidget):
    """The tiles fill it, until something is shared. They then make a strip above that. It knows no state."""

    def __init__(self, names: Mapping[str, str]) -> None:
        """`names` are by the people's ids, in the order of their tiles."""
        super().__init__()
        self.setAccessibleName(tr("meeting::Stage"))
        self.setMinimumSize(360, 240)
        tinted = zip(names.items(), cycle(TINTS))
        self._tiles = {key: SpeakerTile(self, name, tint) for (key, name), tint in tinted}
        self._shared = Slot()
        self._shared.setParent(self)
        self._shared.hide()

    def share(self, key: object, build: Callable[[], QWidget | None]) -> None:
        """As `Slot.keep`. The widget gets all the room below the strip, and None gives that back to the tiles."""
        self._shared.keep(key, build)
        self._arrange()

    def show_speaker(self, speaker: str | None, now: int) -> None:
        for key, tile in self._tiles.items():
            tile.show_voice(now if key == speaker else None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        sharing, count = self._shared.content is not None, max(len(self._tiles), 1)
        self._shared.setGeometry(0, _STRIP + _GAP, self.width(), self.height() - _STRIP - _GAP)
        self._shared.setVisible(sharing)

        def size(columns: int) -> tuple[int, int]:
            across = (self.width() + _GAP) // columns - _GAP
            return across, _LOW if sharing else (self.height() + _GAP) // ceil(count / columns) - _GAP

        # The grid in which a tile has room for the largest picture of 4:3.
        best = max(range(1, count + 1), key=lambda n: min(3 * size(n)[0], 4 * size(n)[1]))
        width, height = size(columns := ceil(count / 2) if sharing else best)
        for place, tile in enumerate(self._tiles.values()):
            down, across = divmod(place, columns)
            tile.setGeometry(across * (width + _GAP), down * (height + _GAP), width, height)
