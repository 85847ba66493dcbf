"""Steer a snake to its fruit through linked portals."""

from collections.abc import Callable, Iterator, Sequence

from deskproof.apps.arcade.grid import WAYS, Cell, Way
from deskproof.apps.arcade.snake.rules import Maze, Snake
from deskproof.checkers import Change, Check, Evidence
from deskproof.checkers.arcade import game_won
from deskproof.fixtures import Rng
from deskproof.fixtures.arcade.snake import played_well, route, snake_game
from deskproof.tasks import About, Answer, Scenario, Screen, Script, mistake, tr
from deskproof.tasks.arcade import Arcade, GameBrief, GameKey, game_scenario
from deskproof.tasks.pages.snake import SnakePage, SnakeView

TASK = About(apps=("arcade",), background=False, timed=True, steps=400, multilingual=True)

SECONDS = 60
_GOAL = "fruit eaten"
_MOVE = 0.4
_SHOWN = 0.06
"""By then a move is on the screen."""


class Brief(GameBrief, frozen=True):
    def rules(self) -> list[str]:
        return [
            tr(
                "Eat {target} fruit in Portal Snake. Each is worth a point, and you need them all. Steer with the "
                "arrow keys. The snake moves one cell every 0.4 seconds, the way that you last chose, and cannot "
                "reverse. One fruit shows at a time, and each makes the snake a cell longer. A move into a portal puts "
                "the head on the other portal with that letter, heading the same way. Hitting a wall or the snake "
                "itself ends the game.",
                target=self.target,
            ),
            tr(
                "Play Portal Snake, where a fruit scores one point and {target} points pass. The arrow keys set the "
                "direction of the next move, though never straight back, and there is a move of one cell each 0.4 "
                "seconds. Eating a fruit adds a cell to the snake and brings up the next. Portals with the same letter "
                "are linked: the head enters one, lands on the other and keeps its direction. You lose by running into "
                "a wall or your own body.",
                target=self.target,
            ),
            tr(
                "Guide the snake in Portal Snake to {target} fruit, which appear one after another. You get a point "
                "and grow by a cell for each, and fewer than all do not pass. Every 0.4 seconds the snake advances a "
                "cell in the direction of your latest arrow key; a key that would reverse it is ignored. Going into a "
                "portal takes the head to its twin of the same letter, with its direction unchanged. The game is over "
                "if it strikes a wall or itself.",
                target=self.target,
            ),
            tr(
                "To pass, collect all {target} fruit of Portal Snake, at a point apiece. Only the next one is shown, "
                "and each lengthens the snake by one cell. It crawls on by a cell per 0.4 seconds. Turn it with the "
                "arrow keys, of which the last before a move counts, unless it points backwards. A head that enters a "
                "portal comes out on the one with the matching letter, still facing that way. A crash into a wall or "
                "into the snake is the end.",
                target=self.target,
            ),
        ]


Key = GameKey


def generate(rng: Rng) -> Scenario[Brief, Key]:
    brief, room = Brief(5, SECONDS, rng.between(6, 8)), rng.below(3)
    game = snake_game(rng, *brief.ticks, brief.target, room)
    return game_scenario(rng, brief, game, Answer(game.fruit, room, 3))


def fits(brief: Brief, arcade: Arcade, script: Script) -> list[tuple[Cell, ...]]:
    """The fruit that good play eats."""
    game = arcade.game
    assert isinstance(game, Snake)
    return [game.fruit[: played_well(game).points]]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield game_won(evidence.app(Arcade), _GOAL, mark=key.mark, most=key.most)


def allowed(key: Key) -> list[Change]:
    return []


_Plan = Callable[[Maze, SnakeView], Sequence[Way]]


def _by_portals(maze: Maze, seen: SnakeView) -> Sequence[Way]:
    return route(maze, *seen)


def _play(screen: Screen, brief: Brief, plan: _Plan, *, lag: float = 0) -> None:
    """Looks at each fruit, and again after any key that may have come too late. The clock times the keys between."""
    page = SnakePage(screen)
    maze = page.maze()

    def moves() -> int:
        return max(int((screen.seconds - brief.start + 0.001) / _MOVE), 0)

    def wait_for(move: int, longer: float = 0) -> None:
        page.wait_for(brief.start + move * _MOVE + _SHOWN + longer)

    while True:
        if (made := moves()) > 0:
            wait_for(made)
        if not (seen := page.look()):
            return
        if moves() > made:  # The picture may be from before that move or after it.
            continue
        heading, ways = seen.heading, plan(maze, seen) or [seen.heading]
        for move, way in enumerate(ways, made):
            if way != heading:
                wait_for(move, lag)
                page.steer(heading := way)
                if moves() > move and not lag:
                    break
        else:
            wait_for(made + len(ways))


def solve(screen: Screen, brief: Brief) -> None:
    _play(screen, brief, _by_portals)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    """Makes each turn two cells further on."""
    _play(screen, brief, _by_portals, lag=2 * _MOVE)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Gives all its turns during the countdown."""
    page = SnakePage(screen)
    for way in _by_portals(page.maze(), seen) if (seen := page.look()) else ():
        page.steer(way)
    page.wait_for(brief.start + brief.seconds)


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Presses each arrow key in turn."""
    page = SnakePage(screen)
    page.wait_for(brief.start)
    for way in [*WAYS] * 4:
        page.steer(way)
        screen.wait(0.25)
    page.wait_for(brief.start + brief.seconds)


@mistake(caught_by=_GOAL)
def ignores_the_walls(screen: Screen, brief: Brief) -> None:
    """Heads straight for the fruit."""
    _play(screen, brief, lambda maze, seen: route(tuple("." * len(row) for row in maze), *seen))
