"""The bar below the stage, which shows what is being said and keeps none of it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label, picture
from deskproof.apps.kit.layout import column, frame, looks, row
from deskproof.core.language import tr


class CaptionBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        looks(self, "card").setAccessibleName(tr("Live captions"))
        self._speaker, self._words = label("", "muted"), label(wrap=True)
        self._words.setFont(theme.font(16))
        self._words.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._words.setFixedHeight(3 * self._words.fontMetrics().lineSpacing() + 4)  # So that the stage never jumps.
        words = frame(column(self._words), name=tr("meeting::Caption"))
        self.setLayout(column(row(picture("captions"), (self._speaker, 1)), words, gap=4, margins=(16, 10, 16, 4)))

    def show_words(self, speaker: str, words: str) -> None:
        self._speaker.setText(speaker or tr("Live captions"))
        self._words.setText(words)
