"""What lies beside the board: the score, the time left, and how to play."""

from typing import Any

from PySide6.QtWidgets import QFrame, QLabel

from deskproof.apps.arcade.board import Board, tenths
from deskproof.apps.kit import theme
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, looks, row, scrolling
from deskproof.apps.kit.office.labels import paragraph
from deskproof.core.language import tr
from deskproof.core.ticks import TICK


class ScorePanel(QFrame):
    def __init__(self, board: Board[Any]) -> None:
        super().__init__()
        looks(self, "side").setFixedWidth(290)
        self._board, self._score, self._time = board, _figure(), _figure()
        cards = [
            _card(tr(board.points_name), self._score, tr("Score")),
            _card(tr("Seconds left"), self._time, tr("Time left")),
        ]
        lines = frame(column(*map(paragraph, board.how_to_play()), None, gap=9))
        parts = label(tr(board.title), "title"), row(*cards), 4, label(tr("How to play"), "heading")
        self.setLayout(column(*parts, (scrolling(lines), 1), gap=10, margins=(16, 14, 16, 8)))

    def follow(self) -> None:
        game = self._board.game
        self._score.setText(f"{game.points} / {game.target}")
        self._time.setText(tenths(game.ends * TICK - max(self._board.now, game.starts * TICK)))


def _figure() -> QLabel:
    """Of a fixed size, so that a new text lays nothing out anew."""
    result = label()
    result.setFont(theme.font(24, 600))
    result.setFixedSize(108, 36)
    return result


def _card(caption: str, figure: QLabel, name: str) -> QFrame:
    return frame(column(label(caption, "small"), figure, gap=0, margins=(10, 8, 6, 6)), "card", name)
