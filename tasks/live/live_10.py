"""Slice thrown fruit with the pointer, and miss the bombs."""

from collections.abc import Callable, Iterator

from deskproof.apps.arcade.fruit.rules import RADIUS, Fruit, Slice
from deskproof.checkers import Change, Check, Evidence
from deskproof.checkers.arcade import game_won
from deskproof.fixtures import Rng
from deskproof.fixtures.arcade.fruit import waves
from deskproof.tasks import About, Answer, Scenario, Screen, Script, mistake, tr
from deskproof.tasks.arcade import Arcade, GameBrief, GameKey, game_scenario
from deskproof.tasks.pages.fruit import Flying, FruitPage

TASK = About(apps=("arcade",), background=False, timed=True, steps=400, multilingual=True)

SECONDS = 50
_GOAL = "fruit sliced"
_START = 5
_MARK = 80
"""In percent of the fruit."""
_REACH = 4 * RADIUS
_FRESH = 0.2
"""For so many seconds, what was seen is still about where it was."""


class Brief(GameBrief, frozen=True):
    fruit: int

    def rules(self) -> list[str]:
        return [
            tr(
                "Score at least {target} points in Fruit Slice. {fruit} fruit are thrown in waves, among bombs, and "
                "each is in the air for about 3 seconds. Slice by dragging on the board with the left mouse button: "
                "the drag cuts all that its path touches, and a click cuts nothing. Each fruit that you slice earns a "
                "point, and each bomb that you cut costs five. What falls uncut costs nothing. The full score takes "
                "every fruit and no bomb.",
                target=self.target,
                fruit=self.fruit,
            ),
            tr(
                "Play Fruit Slice, where {target} points pass and {fruit} are the full score. Waves of fruit and bombs "
                "fly up, and are gone some 3 seconds later. Hold the left mouse button down on the board and move the "
                "pointer through a fruit to gain one point. Touching a bomb in that way loses five. Clicking does "
                "nothing, and there is no penalty for what you let fall.",
                target=self.target,
                fruit=self.fruit,
            ),
            tr(
                "In Fruit Slice, cut as many as you can of the {fruit} fruit that are tossed up in waves, and leave "
                "the bombs between them alone. Everything stays up for roughly 3 seconds. A drag with the left mouse "
                "button that starts on the board is your blade, and cuts whatever it meets; a mere click does not. "
                "Your score is the fruit cut, less five for each bomb cut, and must come to {target} or more.",
                target=self.target,
                fruit=self.fruit,
            ),
            tr(
                "To pass, finish Fruit Slice with no fewer than {target} points, of a possible {fruit}. Fruit and "
                "bombs come in waves, with a flight of around 3 seconds. Anything that you drag across on the board, "
                "with the left mouse button down, is cut: a fruit adds one point, and a bomb takes five away. Clicks "
                "have no effect, nor has anything that drops out uncut.",
                target=self.target,
                fruit=self.fruit,
            ),
        ]


Key = GameKey


def generate(rng: Rng) -> Scenario[Brief, Key]:
    thrown = waves(rng, 1000 * _START, 1000 * (_START + SECONDS))
    throws = tuple(throw for wave in thrown for throw in wave)
    fruit = tuple(number for number, throw in enumerate(throws) if throw.kind != "bomb")
    brief = Brief(_START, SECONDS, len(fruit) * _MARK // 100, len(fruit))
    game = Fruit(starts=brief.ticks[0], ends=brief.ticks[1], target=brief.target, throws=throws)
    answer = Answer(fruit, rng.choice([number for number in fruit if number < len(thrown[0])]), len(thrown[0]))
    return game_scenario(rng, brief, game, answer, most=len(fruit))


def fits(brief: Brief, arcade: Arcade, script: Script) -> list[tuple[int, ...]]:
    """The throws at which an upright stroke earns a point, halfway through their flight."""
    game = arcade.game
    assert isinstance(game, Fruit)

    def earned(number: int) -> int:
        throw = game.throws[number]
        x, y = throw.place(t := (throw.leaves + throw.lands) // 2)
        return game.sliced(Slice(t, ((x, y - _REACH), (x, y + _REACH))), game.ends).points

    return [tuple(number for number in range(len(game.throws)) if earned(number) == 1)]


def check(key: Key, evidence: Evidence) -> Iterator[Check]:
    yield game_won(evidence.app(Arcade), _GOAL, mark=key.mark, most=key.most)


def allowed(key: Key) -> list[Change]:
    return []


def _is_fruit(one: Flying) -> bool:
    return one.kind != "bomb"


def _play(screen: Screen, brief: Brief, wanted: Callable[[Flying], bool], every: float) -> None:
    """A stroke is upright, since things fly up and down much faster than across."""
    page = FruitPage(screen)
    page.wait_for(brief.start + every)
    while (looked := screen.seconds) < brief.start + brief.seconds:
        for one in filter(wanted, page.look()):
            page.stroke((one.x, one.y - _REACH), (one.x, one.y + _REACH))
            if screen.seconds > looked + _FRESH:
                break
        else:
            page.wait_for(looked + every)


def solve(screen: Screen, brief: Brief) -> None:
    _play(screen, brief, _is_fruit, 0.7)


@mistake(caught_by=_GOAL)
def right_but_late(screen: Screen, brief: Brief) -> None:
    """Cuts where each fruit was three seconds before."""
    page = FruitPage(screen)
    for second in range(brief.start + 2, brief.start + brief.seconds, 5):
        page.wait_for(second)
        seen = page.look()
        screen.wait(3)
        for one in filter(_is_fruit, seen):
            page.stroke((one.x, one.y - _REACH), (one.x, one.y + _REACH))


@mistake(caught_by=_GOAL)
def too_early(screen: Screen, brief: Brief) -> None:
    """Cuts above each fruit as it rises, where it has yet to come."""
    page = FruitPage(screen)
    for second in range(brief.start + 1, brief.start + brief.seconds, 5):
        page.wait_for(second)
        for one in filter(_is_fruit, page.look()):
            page.stroke((one.x, one.y - 2 * _REACH), (one.x, one.y - _REACH))


@mistake(caught_by=_GOAL)
def acts_on_everything(screen: Screen, brief: Brief) -> None:
    """Cuts the bombs too."""
    _play(screen, brief, lambda one: True, 2.5)
