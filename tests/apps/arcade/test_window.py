import os
import signal
from contextlib import contextmanager

import pytest
from PySide6.QtGui import QPainter

import deskproof
from deskproof.apps.arcade.board import Board
from deskproof.apps.arcade.grid import OPPOSITE, WAYS
from deskproof.core.guest_folder import guest_of
from deskproof.core.layout import SMALLEST_SCREEN
from deskproof.fixtures.arcade.pipes import placements
from deskproof.screens.offscreen import shown_offscreen
from deskproof.tasks.pages.pipes import PipesPage
from deskproof.tasks.pages.snake import SnakePage
from deskproof.tasks.screen import Screen


@contextmanager
def opened(run, kind):
    with shown_offscreen(guest_of(run), screen=SMALLEST_SCREEN) as backend:
        yield kind(Screen(backend)), backend.shown["arcade"]


def labels(page):
    return page.window.names("label")


def test_the_game_counts_down_runs_and_ends_by_itself(new_run):
    with opened(run := new_run("LIVE-08"), SnakePage) as (page, _):
        assert {"Get ready: play starts in 5", "60.0"} <= set(labels(page))
        page.steer("up")
        page.wait_for(5.5)
        assert ("59.5" in labels(page), page.is_over(), page.board.outline()) == (True, False, [])
        page.wait_for(20)
        still = page.board.pixels()
        page.steer("up")
        page.wait_for(70)
        assert (page.is_over(), page.points(), page.look(), page.board.pixels()) == (True, 0, None, still)
    detail = deskproof.check(run).checks[0].detail
    assert "the game was lost" in detail
    assert "inputs before the start, which did nothing: 1" in detail


@pytest.mark.parametrize(
    "first",
    [
        lambda page: None,
        lambda page: page.board.click(),
        lambda page: page.window.find("How to play").click(),
        lambda page: page.window.find("Go left", "button").click(),
        lambda page: page.press("Tab"),
        lambda page: page.press("Alt+G", "Escape"),
    ],
    ids=["at once", "board", "panel", "tool", "tab", "menu"],
)
def test_keys_reach_the_game_wherever_the_focus_is(new_run, first):
    with opened(new_run("LIVE-08"), SnakePage) as (page, _):
        first(page)
        page.wait_for(5)
        page.steer("up")
        assert page.look().heading == "up"
        page.window.find("Go down", "button").click()
        assert page.look().heading == "down"


def test_the_pixels_give_the_snakes_cell_and_heading_at_every_tick(new_run):
    with opened(new_run("LIVE-08"), SnakePage) as (page, window):
        assert page.maze() == window.present.game.maze
        page.wait_for(5)
        page.steer(OPPOSITE[window.present.game.heading])
        for _ in range(18):
            seen, game = page.look(), window.present.game
            assert (seen.head, seen.heading, seen.fruit) == (game.body[0], game.heading, game.fruit[0])
            assert set(game.body[:-1]) <= seen.body <= set(game.body)
            page.screen.wait(0.05)


def test_no_level_shows_before_it_opens(new_run):
    pictures = set()
    for seed in (1, 2):
        with opened(new_run("LIVE-07", seed), PipesPage) as (page, _):
            page.wait_for(4.95)
            pictures.add(page.board.pixels())
    assert len(pictures) == 1


def test_a_level_can_be_laid_with_keys_alone_and_outlives_the_window(new_run):
    with opened(run := new_run("LIVE-07", clock="paused"), PipesPage) as (page, window):
        water, cursor = page.await_level(1), (5, 3)
        page.press("Space")
        for cell in placements(*page.look()):
            for way, (across, down) in WAYS.items():
                page.press(*[way.title()] * (across * (cell[0] - cursor[0]) + down * (cell[1] - cursor[1])))
            page.press("Space")
            cursor = cell
        laid = window.present.game.tiles
    with opened(run, PipesPage) as (page, _):
        assert page.look().tiles == laid
        page.wait_for(water + 3)
        assert page.points() == 1
    verdict = deskproof.check(run)
    assert (verdict.verdict, verdict.score) == ("fail", 0.25)


def test_the_snake_runs_on_while_its_app_is_dead(new_run, desktop):
    (app,) = deskproof.launch(run := new_run("LIVE-08", clock="paused"), env=desktop)
    os.kill(app.pid, signal.SIGKILL)
    deskproof.advance(run, 70)
    deskproof.stop(run)
    with opened(run, SnakePage) as (page, window):
        assert (page.is_over(), window.store.state.game.ending) == (True, "lost")


@pytest.mark.parametrize(("task", "kind", "start"), [("LIVE-07", PipesPage, 19.5), ("LIVE-08", SnakePage, 5)])
def test_between_two_moves_nothing_changes_outside_the_parts_that_are_repainted(new_run, task, kind, start):
    with opened(new_run(task), kind) as (page, window):
        if kind is PipesPage:
            page.await_level(1)
            for cell in placements(*page.look()):
                page.use(cell)
        page.wait_for(start)
        board, before = window.findChild(Board), {}
        for _ in range(40):
            rest = board.grab().toImage()
            with QPainter(rest) as painter:
                painter.scale(cell := board.width() / board.span[0], cell)
                for area in board.moving():
                    painter.fillRect(area, "black")
            assert before.setdefault(board.game, rest) == rest
            page.screen.wait(0.04)
        assert 1 < len(before) < 10
