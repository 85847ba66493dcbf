"""Lay pipes from a tank to a drain before the water comes."""

from collections.abc import Callable, Iterator, Sequence

from deskproof.apps.arcade.grid import WAYS, Cell
from deskproof.apps.arcade.pipes.rules import COLUMNS, ROWS, Pipes
from deskproof.checkers import Change, Check, Evidence
from deskproof.checkers.arcade import game_won
from deskproof.fixtures import Rng, with_commas
from deskproof.fixtures.arcade.pipes import LevelPlan, pipes_game, placements
from deskproof.tasks import About, Answer, Scenario, Screen, Script, mistake, tr
from deskproof.tasks.arcade import Arcade, GameBrief, GameKey, game_scenario
from deskproof.tasks.pages.pipes import PipesPage, PipesView

TASK = About(apps=("arcade",), background=False, timed=True, steps=200, multilingual=True)

LEVELS = LevelPlan(4, 1, 15), LevelPlan(6, 1, 20), LevelPlan(7, 1, 25), LevelPlan(8, 2, 30)
_GOAL = "levels completed"
_FLOW = 0.5


class Brief(GameBrief, frozen=True):
    waits: tuple[int, ...]

    def rules(self) -> list[str]:
        waits = with_commas([str(wait) for wait in self.waits])
        return [
            tr(
                "Complete all {target} levels of Pipeworks. Each is worth a point, and you need them all. In each, "
                "join the tank's spout to any side of the drain. A click on an empty cell lays the next piece of the "
                "queue, which cannot be turned, and a click on a dry piece puts it back at the front. Some pieces are "
                "spare. The water leaves the tank so many seconds after each level opens: {waits}. It takes 0.5 "
                "seconds through a piece, and the level is lost if it meets no piece that fits. A level counts only "
                "when its water reaches the drain, so stay until then. The next opens by itself.",
                target=self.target,
                waits=waits,
            ),
            tr(
                "Play Pipeworks, whose {target} levels open one after another and score a point each; only full "
                "points pass. Build a pipe from the spout of the tank to the drain, which takes water on every side. "
                "Pieces come from a queue, with a few too many, and do not rotate. Click a free cell to lay the "
                "next one, or a piece that is still dry to take it back. For the levels in turn, the seconds "
                "before the water is released are {waits}. It then fills a piece every 0.5 seconds, and a gap or a "
                "wrong piece loses the level. Do not leave before the water has drained, since that earns the point.",
                target=self.target,
                waits=waits,
            ),
            tr(
                "In Pipeworks, get the water from the tank's spout into the drain, from any side, in every one of the "
                "{target} levels, which follow each other unprompted. You earn a point as it arrives, so wait for "
                "that, and fewer than all do not pass. Clicking an empty cell lays the piece at the head of the queue "
                "just as it is shown; clicking a piece with no water in it returns it there. You will not need every "
                "piece. Counted in seconds from the opening of each level, the water sets off at {waits}, and it "
                "spends 0.5 seconds in a piece. Where nothing fitting lies ahead it leaks, which forfeits that level.",
                target=self.target,
                waits=waits,
            ),
            tr(
                "To pass, win all {target} levels of Pipeworks, at a point apiece. A level is won once its water has "
                "run from the tank's spout to the drain, whichever side it enters, so see each through; the next one "
                "comes on its own. Lay the queued pieces in order and unturned by clicking vacant cells, the surplus "
                "ones too if they are in the way. Click a dry piece to take it back as the next to lay. Level by "
                "level, you have this many seconds until the water starts: {waits}. It moves on by a piece per 0.5 "
                "seconds, and if the next cell has no matching piece the level is failed.",
                target=self.target,
                waits=waits,
            ),
        ]


Key = GameKey


def generate(rng: Rng) -> Scenario[Brief, Key]:
    brief = Brief(5, sum(plan.seconds for plan in LEVELS), len(LEVELS), tuple(plan.wait for plan in LEVELS))
    game = pipes_game(rng, *brief.ticks, LEVELS, spout := rng.choice(list(WAYS)))
    return game_scenario(rng, brief, game, Answer(len(LEVELS), list(WAYS).index(spout), len(WAYS)))


def fits(brief: Brief, arcade: Arcade, script: Script) -> list[int]:
    """How many levels can be completed."""
    game = arcade.game
    assert isinstance(game, Pipes)
    return [sum(bool(placements(one.tiles, one.tank, one.spout, one.queue)) for one in game.levels)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield game_won(evidence.app(Arcade), _GOAL, mark=key.mark, most=key.most)


def allowed(key: Key) -> list[Change]:
    return []


def _planned(seen: PipesView) -> Sequence[Cell]:
    return placements(*seen)


def _play(screen: Screen, brief: Brief, plan: Callable[[PipesView], Sequence[Cell]], *, stay: bool = True) -> None:
    page = PipesPage(screen)
    page.wait_for(brief.start)
    for number in range(1, brief.target + 1):
        water, seen = page.await_level(number), page.look()
        for cell in plan(seen):
            page.use(cell)
        if stay or number < brief.target:
            page.wait_for(water + _FLOW * (len(seen.queue) + 1))


def solve(screen: Screen, brief: Brief) -> None:
    _play(screen, brief, _planned)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    """Is still thinking when the water comes."""
    page = PipesPage(screen)
    water, cells = page.await_level(1), _planned(page.look())
    page.wait_for(water + _FLOW)
    for cell in cells:
        page.use(cell)
    page.wait_for(brief.start + brief.seconds)


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Clicks a line across the board during the countdown."""
    page = PipesPage(screen)
    for x in range(COLUMNS):
        page.use((x, ROWS // 2))
    page.wait_for(brief.start + brief.seconds)


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Clicks every cell of the tank's row."""
    _play(screen, brief, lambda seen: [(x, seen.tank[1]) for x in range(COLUMNS)])


@mistake(caught_by=_GOAL)
def leaves_before_the_water(screen: Screen, brief: Brief) -> None:
    _play(screen, brief, _planned, stay=False)
