"""Clear lines of falling blocks."""

from collections.abc import Callable, Iterator, Sequence
from typing import get_args

from deskproof.apps.arcade.blocks.pieces import LETTERS
from deskproof.apps.arcade.blocks.rules import Blocks, Move
from deskproof.checkers import Change, Check, Evidence
from deskproof.checkers.arcade import game_won
from deskproof.fixtures import Rng
from deskproof.fixtures.arcade.blocks import blocks_game, moves_for, played_well
from deskproof.tasks import About, Answer, Scenario, Screen, Script, mistake, tr
from deskproof.tasks.arcade import Arcade, GameBrief, GameKey, game_scenario
from deskproof.tasks.pages.blocks import BlocksPage

TASK = About(apps=("arcade",), background=False, timed=True, steps=500, multilingual=True)

SECONDS = 90
_GOAL = "lines cleared"


class Brief(GameBrief, frozen=True):
    def rules(self) -> list[str]:
        return [
            tr(
                "Clear {target} lines in Falling Blocks. Each is worth a point, and you need them all. A line is "
                "cleared when its whole row is filled. The Left and Right keys move the falling piece, Up turns it "
                "clockwise, Down lowers it by a row, and Space drops and sets it at once. By itself it falls a row "
                "every 0.5 seconds, and sets when it is due to fall and cannot. The next three pieces are shown. The "
                "game ends if a new piece has no room.",
                target=self.target,
            ),
            tr(
                "Play Falling Blocks, where each completely filled row vanishes for one point, and {target} points "
                "pass. The piece goes down a row each 0.5 seconds, and is fixed in place when such a step is blocked. "
                "Shift it with the Left and Right keys, rotate it clockwise with Up, take it a row down with Down, or "
                "land and fix it straight away with Space. A preview has the three pieces that follow. You lose when "
                "the stack leaves no space for a new one.",
                target=self.target,
            ),
            tr(
                "Stack the pieces of Falling Blocks so as to complete {target} rows. A complete row is removed and "
                "earns a point, and fewer points than that do not pass. The keys are Left and Right to go sideways, Up "
                "for a quarter turn clockwise, Down to descend a row, and Space to fall all the way and lock. Every "
                "0.5 seconds the piece descends a row unasked, or locks if it cannot. You can see three pieces ahead. "
                "The game is over once a new piece does not fit in.",
                target=self.target,
            ),
            tr(
                "To pass, score {target} points in Falling Blocks: one for every row that you fill from wall to wall, "
                "which then disappears. A piece sinks by a row per 0.5 seconds, and stays for good the first time that "
                "it cannot. Steer it with the Left and Right keys; Up spins it clockwise, Down hurries it by one row, "
                "and Space sends it down to stay. The coming three are on display. If there is no place for a piece to "
                "enter, that is the end.",
                target=self.target,
            ),
        ]


Key = GameKey


def generate(rng: Rng) -> Scenario[Brief, Key]:
    brief, first = Brief(5, SECONDS, rng.between(8, 10)), rng.below(len(LETTERS))
    game = blocks_game(rng, *brief.ticks, brief.target, LETTERS[first])
    return game_scenario(rng, brief, game, Answer(brief.target, first, len(LETTERS)))


def fits(brief: Brief, arcade: Arcade, script: Script) -> list[int]:
    """The lines that good play clears, of those that count."""
    assert isinstance(arcade.game, Blocks)
    return [min(played_well(arcade.game).points, brief.target)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield game_won(evidence.app(Arcade), _GOAL, mark=key.mark, most=key.most)


def allowed(key: Key) -> list[Change]:
    return []


def _play(screen: Screen, brief: Brief, steer: Callable[[Sequence[Move]], Sequence[Move]], *, lag: float = 0) -> None:
    """Looks once at each piece. `steer` gets the right moves for it, and gives those to make."""
    page, before = BlocksPage(screen), None
    page.wait_for(brief.start)
    while seen := page.look():
        if seen == before:  # The last drop is not on the screen yet.
            screen.wait(0.05)
            continue
        screen.wait(lag)
        page.make(*steer(moves_for(*seen)))
        before = seen


def solve(screen: Screen, brief: Brief) -> None:
    _play(screen, brief, lambda moves: moves)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    """Thinks about each piece until it has set, so that the keys go to the next."""
    _play(screen, brief, lambda moves: moves, lag=10)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Drops each piece when it has only begun to steer it."""
    _play(screen, brief, lambda moves: [*moves[:-1][:1], "drop"])


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Presses each key in turn."""
    _play(screen, brief, lambda moves: get_args(Move))
