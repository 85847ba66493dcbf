from itertools import pairwise

import pytest
from msgspec.structs import replace

from deskproof.apps.arcade.actions import RULES
from deskproof.apps.arcade.grid import WAYS
from deskproof.apps.arcade.snake.rules import FLOOR, Snake, Steer
from deskproof.apps.arcade.state import Arcade
from deskproof.fixtures.arcade.snake import played_well, route, snake_game
from deskproof.fixtures.rng import Rng

MAZE = (
    "###########",
    "#....#....#",
    "#...A#.A..#",
    "#....#....#",
    "###########",
)


def arcade(**changes):
    body, fruit = ((3, 2), (2, 2), (1, 2)), ((8, 2), (9, 1))
    game = Snake(starts=100, ends=300, target=2, maze=MAZE, fruit=fruit, body=body, came="right", heading="right")
    return Arcade(now="2027-03-03T09:30", me="p1", people={}, game=replace(game, **changes))


def played(state, *inputs, until):
    for t, way in inputs:
        state = RULES.apply(state.at(t), Steer(way))
    return state.at(until).game


def test_the_first_move_comes_one_period_after_the_start_and_ends_on_the_twin_portal():
    assert [arcade().at(t).game.body[0] for t in (5399, 5400)] == [(3, 2), (7, 2)]


@pytest.mark.parametrize(("t", "head"), [(4999, (7, 2)), (5000, (3, 1)), (5399, (3, 1)), (5400, (7, 2))])
def test_a_key_counts_from_the_start_until_the_move(t, head):
    assert played(arcade(), (t, "up"), until=5400).body[0] == head


def test_the_last_key_counts_but_two_quick_ones_do_not_reverse_the_snake():
    assert played(arcade(), (5000, "down"), (5100, "up"), (5200, "left"), until=5400).body[0] == (3, 1)


def test_each_fruit_adds_a_cell_and_the_last_ends_the_game():
    game = played(arcade(), (6200, "up"), until=60_000)
    assert (game.points, len(game.body), game.ending, game.ended) == (2, 5, "finished", 132)


def test_a_wall_ends_the_game_and_the_points_stay():
    game = played(arcade(), (6600, "up"), until=60_000)
    assert (game.points, game.ending, game.ended, game.body[0]) == (1, "lost", 132, (9, 2))


@pytest.mark.parametrize(("tail", "ending"), [((), None), (((4, 1),), "lost")])
def test_the_head_may_follow_the_tail_but_not_hit_the_body(tail, ending):
    state = arcade(body=((3, 2), (2, 2), (2, 1), (3, 1), *tail))
    assert played(state, (5000, "up"), until=5400).ending == ending


@pytest.mark.parametrize(("ends", "points"), [(115, 0), (116, 1)])
def test_the_move_of_the_last_tick_counts_and_no_later_one(ends, points):
    game = arcade(ends=ends).at(3_600_000).game
    assert (game.points, game.ending, game.ended) == (points, "time", ends)


def test_moving_tick_by_tick_gives_the_same_as_moving_at_once():
    for seed in range(20):
        rng = Rng(seed)
        slow = fast = replace(arcade(), game=snake_game(rng, 100, 1300, 2, 0))
        for before, t in pairwise([0, *sorted(rng.between(4000, 12_000) for _ in range(12))]):
            for moment in range(before, t, 50):
                slow = slow.at(moment)
            key = Steer(rng.choice(list(WAYS)))
            slow, fast = RULES.apply(slow.at(t), key), RULES.apply(fast.at(t), key)
            assert slow == fast


def test_every_game_can_be_won_in_good_time_but_only_by_steering_through_portals():
    for seed in range(200):
        game = snake_game(Rng(seed), 100, 1300, 8, seed % 3)
        end = played_well(game)
        assert (end.points, end.ended <= 940) == (8, True)
        left_alone = game.moved(100, 1300)
        assert (left_alone.points, left_alone.ending, left_alone.ended >= 140) == (0, "lost", True)
        shut = tuple(row.translate(str.maketrans("ABCD", FLOOR * 4)) for row in game.maze)
        for place, fruit in pairwise([game.body[0], *game.fruit][:3]):
            assert not route(shut, place, game.heading, (), fruit)
