"""The window of Harbour Arcade: a game's board, beside its score."""

from typing import Any

from PySide6.QtCore import Qt

from deskproof.apps.arcade import SPEC
from deskproof.apps.arcade.blocks.board import BlocksBoard
from deskproof.apps.arcade.blocks.rules import Blocks
from deskproof.apps.arcade.board import Board, Stage
from deskproof.apps.arcade.fruit.board import FruitBoard
from deskproof.apps.arcade.fruit.rules import Fruit
from deskproof.apps.arcade.game import Game
from deskproof.apps.arcade.pipes.board import PipesBoard
from deskproof.apps.arcade.pipes.rules import Pipes
from deskproof.apps.arcade.score_panel import ScorePanel
from deskproof.apps.arcade.snake.board import SnakeBoard
from deskproof.apps.arcade.snake.rules import Snake
from deskproof.apps.arcade.state import Arcade
from deskproof.apps.kit.controls import label
from deskproof.apps.kit.layout import column, frame, with_sidebar
from deskproof.apps.kit.menu import Command
from deskproof.apps.kit.office.live_window import LiveWindow
from deskproof.apps.kit.store import Store
from deskproof.core.language import mark, tr

_BOARDS: dict[type[Game], type[Board[Any]]] = {
    Blocks: BlocksBoard,
    Fruit: FruitBoard,
    Pipes: PipesBoard,
    Snake: SnakeBoard,
}


class Window(LiveWindow[Arcade]):
    def __init__(self, store: Store[Arcade]) -> None:
        super().__init__(store, SPEC.title, SPEC.icon)
        self._board = board = _BOARDS[type(store.state.game)](store.state.game, store.dispatch)
        self._panel = ScorePanel(board)
        self._headline = label("", "title")
        self._headline.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._headline.setFixedSize(620, 34)
        table = column(self._headline, (Stage(board, board.span), 1), gap=6, margins=(12, 8, 12, 12))
        table.setAlignment(self._headline, Qt.AlignmentFlag.AlignHCenter)
        commands = board.commands()
        leave = Command(tr("Close window"), self.close, "x")
        self.furnish(
            {mark("menu::Game"): [*commands, *([None] if commands else []), leave]},
            [*map(self.tool, commands), None, label(store.state.people[store.state.me].name, "muted")],
            with_sidebar(self._panel, (frame(table, "surface"), 1)),
        )
        self.status.setText(tr("One try. The game cannot be paused or restarted."))
        board.setFocus()

    def show_state(self, state: Arcade) -> None:
        """All of a game follows the clock, so `show_moment` shows it."""

    def show_moment(self, state: Arcade, now: int) -> None:
        board = self._board
        board.show_moment(state.game, now)
        self._panel.follow()
        if board.countdown:
            self._headline.setText(tr("Get ready: play starts in {seconds}", seconds=board.countdown))
        else:
            self._headline.setText(board.outcome() if state.game.ending else board.headline())
