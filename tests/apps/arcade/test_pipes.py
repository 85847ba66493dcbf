import pytest
from msgspec.structs import replace

from deskproof.apps.arcade.actions import RULES
from deskproof.apps.arcade.pipes.rules import Level, Pipes, UseCell
from deskproof.apps.arcade.snake.rules import Steer
from deskproof.apps.arcade.state import Arcade
from deskproof.core.rules import Refused
from deskproof.fixtures.arcade.pipes import placements
from deskproof.fixtures.rng import Rng
from deskproof.tasks.live import live_07

TILES = ("T..#......", "..D.......", *[".........."] * 4)
FIRST = Level(TILES, (0, 0), "right", "─│┐", 100, 200)
LEVELS = FIRST, replace(FIRST, queue="┐└", opens=300, flows=400)
START = Arcade(
    now="2027-03-03T09:30",
    me="p1",
    people={},
    game=Pipes(starts=100, ends=500, target=2, levels=LEVELS, tiles=TILES, queue=FIRST.queue),
)
ROUTE = (5000, (1, 0)), (5000, (9, 5)), (5000, (2, 0))


def played(*inputs, until, state=START):
    for t, cell in inputs:
        state = RULES.apply(state.at(t), UseCell(cell))
    return state.at(until).game


def test_a_level_counts_when_its_water_reaches_the_drain():
    assert [played(*ROUTE, until=t).points for t in (10_999, 11_000)] == [0, 1]


@pytest.mark.parametrize(("t", "result"), [(10_499, "drained"), (10_500, "leaked")])
def test_a_piece_may_be_laid_until_the_water_gets_there(t, result):
    assert played(*ROUTE[:2], (t, (2, 0)), until=12_000).results == (result,)


def test_a_piece_that_is_closed_on_the_waters_side_leaks():
    assert played((5000, (9, 5)), (5000, (1, 0)), until=10_000).results == ("leaked",)


def test_a_dry_piece_goes_back_to_the_front_and_a_wet_one_stays():
    assert played(*ROUTE[:2], (9999, (1, 0)), until=9999).queue == "─┐"
    assert played(*ROUTE, (10_000, (1, 0)), until=12_000).points == 1


@pytest.mark.parametrize("click", [(4999, (1, 0)), (5000, (0, 0)), (5000, (3, 0)), (5000, (2, 1)), (14_999, (1, 0))])
def test_nothing_is_laid_before_the_start_on_a_full_cell_or_between_levels(click):
    game = played(click, until=click[0])
    assert (game.tiles, game.queue) == (TILES, FIRST.queue)


@pytest.mark.parametrize("action", [UseCell((-1, 0)), UseCell((10, 0)), UseCell((0, 6)), Steer("up")])
def test_a_cell_beyond_the_board_and_another_games_input_are_refused(action):
    with pytest.raises(Refused):
        RULES.apply(START.at(5000), action)


def test_the_next_level_opens_after_a_leak_too_and_the_last_ends_the_game():
    game = played((15_000, (1, 0)), (15_000, (1, 1)), until=3_600_000)
    assert (game.results, game.points, game.ending, game.ended) == (("leaked", "drained"), 1, "finished", 420)


def test_moving_tick_by_tick_gives_the_same_as_moving_at_once():
    state = laid = replace(START.at(5000), game=played(*ROUTE, until=5000))
    for t in range(5000, 26_000, 50):
        assert (state := state.at(t)) == laid.at(t)


def test_every_level_can_be_completed_but_not_with_a_click_left_out():
    for seed in range(200):
        (world,) = live_07.generate(rng := Rng(seed)).worlds
        clicks = [
            (50 * level.opens, cell)
            for level in world.game.levels
            for cell in placements(level.tiles, level.tank, level.spout, level.queue)
        ]
        game = played(*clicks, until=200_000, state=world)
        assert (game.points, game.ending) == (4, "finished")
        del clicks[rng.below(len(clicks))]
        assert played(*clicks, until=200_000, state=world).points == 3
        assert played(until=200_000, state=world).points == 0
