import pytest
from msgspec.structs import replace

from deskproof.apps.arcade.actions import RULES
from deskproof.apps.arcade.blocks.pieces import LETTERS
from deskproof.apps.arcade.blocks.rules import EMPTY_WELL, Blocks, MovePiece, Piece
from deskproof.apps.arcade.state import Arcade
from deskproof.core.guest_folder import guest_of
from deskproof.fixtures.arcade.blocks import blocks_game, moves_for, played_well
from deskproof.fixtures.rng import Rng
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.blocks import BlocksPage
from deskproof.tasks.screen import Screen


def well(*rows):
    return (*EMPTY_WELL[len(rows) :], *rows)


def arcade(first="O", **changes):
    game = Blocks(starts=100, ends=1900, target=3, letters=first + "O" * 30, piece=Piece.new(first), falls=110)
    return Arcade(now="2027-03-03T09:30", me="p1", people={}, game=replace(game, **changes))


def played(state, moves, at=5000):
    for move in moves.split():
        state = RULES.apply(state.at(at), MovePiece(move))
    return state


def test_a_piece_falls_every_half_second_and_sets_when_it_is_due_to_and_cannot():
    games = [arcade().at(t).game for t in (5499, 5500, 14_499, 14_500)]
    assert [(game.piece.y, game.placed) for game in games] == [(0, 0), (1, 0), (18, 0), (0, 1)]


@pytest.mark.parametrize(("t", "floor"), [(4999, "....OO...."), (14_499, "...OO....."), (14_500, "....OO....")])
def test_a_piece_can_be_moved_from_the_start_until_it_sets(t, floor):
    assert played(arcade(), "left", t).at(14_500).game.well[-1] == floor


def test_lowering_starts_the_half_second_anew_but_neither_sets_nor_holds_up_a_landed_piece():
    assert [played(arcade(), "lower", 5400).at(t).game.piece.y for t in (5899, 5900)] == [1, 2]
    landed = played(played(arcade(), "lower " * 25), "lower", 5400)
    assert [landed.at(t).game.placed for t in (5499, 5500)] == [0, 1]


def test_a_piece_stops_at_a_wall_and_gives_way_from_it_to_turn():
    upright = played(arcade("I"), "turn " + "left " * 9)
    assert {x for x, _ in upright.game.piece.cells} == {0}
    assert sorted(x for x, _ in played(upright, "turn").game.piece.cells) == [0, 1, 2, 3]


def test_a_piece_in_a_shaft_does_not_turn():
    state = arcade("I", well=well(*["TTTTT.TTTT"] * 4), piece=Piece("I", 3, 16, 1))
    assert played(state, "turn left right").game.piece == state.game.piece


def test_full_rows_go_and_what_lies_above_moves_down():
    game = played(arcade("I", well=well("TTTTT.TTTT", "JJJJJ.JJJ.", "LLLLL.LLLL")), "turn drop").game
    assert (game.points, game.well, game.ending) == (2, well(".....I....", "JJJJJIJJJ."), None)


def test_the_game_ends_at_the_target_or_when_a_piece_has_no_room():
    assert played(arcade(points=1, well=well(*["TTTT..TTTT"] * 2)), "drop").game.ending == "finished"
    assert [played(arcade(), "drop " * count).game.ending for count in (9, 10)] == [None, "lost"]


def test_moving_in_one_step_equals_moving_in_many():
    state = first = played(arcade("T"), "turn left")
    for t in range(5000, 100_000, 130):
        state = state.at(t)
    assert (state.game, state.game.ending) == (first.at(3_600_000).game, "lost")


def test_every_deal_can_be_won_and_has_each_piece_once_in_every_seven():
    for seed in range(60):
        game = blocks_game(Rng(seed), 100, 1900, 8 + seed % 3, LETTERS[seed % 7])
        assert {"".join(sorted(game.letters[at : at + 7])) for at in range(0, len(game.letters), 7)} == {LETTERS}
        assert played_well(game).ending == "finished"


def test_the_pixels_give_the_stack_and_the_piece_and_outlive_the_window(new_run):
    run = new_run("LIVE-09", clock="paused")
    for _ in range(2):
        with shown_offscreen(guest_of(run)) as backend:
            page, window = BlocksPage(Screen(backend)), backend.shown["arcade"]
            page.wait_for(5)
            page.window.find("Lower", "button").click()
            for _ in range(6):
                seen = page.look()
                assert seen == (window.present.game.well, window.present.game.piece.letter)
                page.make(*moves_for(*seen))
            game, points = window.present.game, page.points()
    assert (game.placed, points) == (12, game.points)
    assert points > 0
