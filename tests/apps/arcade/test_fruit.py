import re
from contextlib import closing
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from deskproof.apps.arcade.actions import RULES
from deskproof.apps.arcade.fruit.rules import HEIGHT, PENALTY, RADIUS, WIDTH, Fruit, Slice, Throw
from deskproof.apps.arcade.state import Arcade
from deskproof.core import actions as do
from deskproof.core.layout import Box
from deskproof.fixtures.arcade.fruit import waves
from deskproof.fixtures.rng import Rng
from deskproof.gym import DeskproofEnv
from deskproof.tasks.pages.fruit import flying_in
from deskproof.tasks.picture import Picture

ACROSS = (0, 365), (WIDTH, 365)


def points(*strokes, late=0):
    """At 7500 an apple is at (400, 365), and a bomb at (800, 365)."""
    throws = Throw("apple", 6000, 9000, 300, 500, 800), Throw("bomb", 6000, 9000, 800, 800, 800)
    game = Fruit(starts=100, ends=200, target=1, throws=throws)
    state = Arcade(now="2027-03-03T09:30", me="p1", people={}, game=game)
    for t, path in strokes:
        state = RULES.apply(state.at(t + late), Slice(t, path))
    return state.game.points


@pytest.mark.parametrize(
    ("path", "earned"),
    [
        (((465, 0), (465, 900)), 1),
        (((466, 0), (466, 900)), 0),
        (((400, 0), (400, 300)), 1),
        (((400, 0), (400, 299)), 0),
        (((400, 365), (420, 365)), 1),
        (((400, 365), (419, 365), (400, 365), (419, 365)), 0),
        (((400, 365),), 0),
        ((), 0),
        (ACROSS, 1 - PENALTY),
        (((0, 365), (600, 365), (800, 100), (1000, 365)), 1),
    ],
)
def test_a_stroke_cuts_what_it_touches(path, earned):
    assert points((7500, path)) == earned


def test_nothing_is_cut_twice():
    assert points((7500, ACROSS), (7550, ACROSS)) == 1 - PENALTY


def test_the_part_of_a_stroke_below_the_board_cuts_nothing():
    below, upright = ((700, HEIGHT + 60), (900, HEIGHT + 60)), ((800, 0), (800, 2 * HEIGHT))
    assert [points(one) for one in ((6020, below), (6000, upright), (6020, upright), (9000, upright))] == [0, 0, -5, 0]


@pytest.mark.parametrize(("late", "earned"), [(-1, 0), (0, -4), (2499, -4), (2500, 0)])
def test_a_stroke_counts_at_its_own_time_if_that_has_come_and_the_game_is_not_over(late, earned):
    assert points((7500, ACROSS), late=late) == earned


def test_each_wave_costs_points_as_a_whole_and_leaves_room_around_each_throw():
    for seed in range(100):
        thrown = waves(Rng(seed), 5000, 55_000)
        spans = [(min(one.leaves for one in wave), max(one.lands for one in wave)) for wave in thrown]
        assert all(before[1] < after[0] for before, after in pairwise([(0, 4999), *spans, (55_000, 0)]))
        for wave in thrown:
            assert sum(-PENALTY if one.kind == "bomb" else 1 for one in wave) < 0
            for one, other in combinations(wave, 2):
                times = range(max(one.leaves, other.leaves), min(one.lands, other.lands), 500)
                assert all(other.place(t)[0] - one.place(t)[0] > 3 * RADIUS for t in times)


class Player:
    """An agent with screenshots and a paused clock, in the middle of the first wave."""

    def __init__(self, env):
        self._env = env
        env.reset(seed=7)
        seen = env.step(do.Wait(7.2))[0]
        box = re.search(r'"Game board" \[(.*)\]', seen["tree"])[1]
        x, y, width, height = self._box = Box(*map(int, box.split(",")))
        picture = Picture(width, height, seen["screenshot"][y : y + height, x : x + width].tobytes())
        self.fruit = [one for one in flying_in(picture) if one.kind != "bomb"]

    def at(self, x, y):
        return self._box.point(x / WIDTH, y / HEIGHT)

    def does(self, *actions):
        """Gives the points, and the inputs that were journaled, each of which takes a tick."""
        self.verdict = self._env.step(do.Batch((*actions, do.Done())))[-1]["verdict"]
        journal = Path(self.verdict.run, "guest/arcade/journal.jsonl").read_text()
        return self.verdict.checks[0].found, journal.count('"actor":"input"')


@pytest.fixture(scope="module")
def env(tmp_path_factory):
    with closing(DeskproofEnv("LIVE-10", record=tmp_path_factory.mktemp("trials"))) as made:
        yield made


@pytest.fixture
def player(env):
    return Player(env)


def test_a_drag_that_cuts_nothing_is_one_input(player):
    assert player.does(do.Drag(*player.at(0, 5), *player.at(WIDTH, 5))) == (0, 1)


def test_a_drag_through_many_points_and_fruit_is_one_input(player):
    first, *through, last = (player.at(one.x, y) for one in player.fruit for y in (5, one.y, 5))
    assert len(player.fruit) > 1
    assert player.does(do.Drag(*first, *last, tuple(through))) == (len(player.fruit), 1)


def test_clicks_other_buttons_hovering_and_a_resting_blade_cut_nothing(player):
    (x, y), top = player.at(*player.fruit[0][1:]), player.at(player.fruit[0].x, 5)
    idle = do.Click(x, y), do.Click(x, y, count=2), do.Move(*top), do.Drag(*top, x, y, button="right")
    shaking = do.ButtonDown(x, y), do.Move(x + 2, y), do.Wait(0.2), do.Move(x, y + 2), do.Wait(1), do.ButtonUp(x, y)
    assert player.does(*idle, *shaking) == (0, 0)


def test_a_held_blade_cuts_where_the_fruit_was_as_it_passed(player):
    (x, y), top = player.at(*player.fruit[0][1:]), player.at(player.fruit[0].x, 5)
    assert player.does(do.ButtonDown(*top), do.Move(x, y), do.Wait(2.5), do.ButtonUp(x, y)) == (1, 1)


def test_a_stream_of_moves_is_journaled_only_where_it_cuts(player):
    x = player.fruit[0].x
    moves = [step for y in range(5, 1000, 50) for step in (do.Move(*player.at(x, y)), do.Wait(0.005))]
    assert player.does(do.ButtonDown(*player.at(x, 5)), *moves, do.ButtonUp(*player.at(x, 955))) == (1, 1)


def test_scribbling_over_the_whole_board_scores_nothing(player):
    first, *through, last = (player.at(WIDTH * (row % 2), 100 * row) for row in range(12))
    earned, inputs = player.does(do.Drag(*first, *last, tuple(through)))
    assert (earned < 0, inputs, player.verdict.score) == (True, 1, 0)
