"""Fields that treat typing, pasting and a write through accessibility differently, as those of real programs do."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit

from deskproof.apps.kit.layout import looks

_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
_EDITING = ("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+X", "Ctrl+Z")


class Editor(QLineEdit):
    """`kind` is one of the state's `Editor`. `commit` gets each text that counts, and `on_chord` each unusual chord."""

    def __init__(
        self,
        kind: str,
        name: str,
        commit: Callable[[str], object] = lambda text: None,
        on_chord: Callable[[str], object] = lambda chord: None,
    ) -> None:
        super().__init__()
        self._kind, self._commit, self._on_chord = kind, commit, on_chord
        self._kept, self._by_hand = "", False
        looks(self, "field").setAccessibleName(name)
        self.setReadOnly(kind == "read_only")
        self.textEdited.connect(self._edited)
        self.textChanged.connect(self._changed)

    def show_text(self, text: str) -> None:
        self._kept = text
        self.setText(text)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.modifiers() & _HELD:
            if self._kind != "paste_only" or not (event.text() and event.text().isprintable()):
                super().keyPressEvent(event)
            return
        chord = QKeySequence(event.keyCombination()).toString()
        if Qt.Key.Key_A <= event.key() <= Qt.Key.Key_Z and chord not in _EDITING:
            self._on_chord(chord.lower())
        elif self._kind != "paste_only" or chord in _EDITING:
            super().keyPressEvent(event)

    def _edited(self) -> None:
        self._by_hand = True  # Qt tells of it before it tells of the change, and not at all for accessibility.

    def _changed(self, text: str) -> None:
        by_hand, self._by_hand = self._by_hand, False
        if text == self._kept:
            return
        if by_hand or self._kind == "field":
            self._kept = text
            self._commit(text)
        elif self._kind != "uncommitted":
            self.setText(self._kept)
