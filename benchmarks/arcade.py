"""How late a launched game shows its ticks, beside a bare Qt timer, and what it costs to check a long game."""

import json
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path
from unittest import mock

from Xlib.ext import damage

import deskproof
from benchmarks.grading import checking
from benchmarks.lateness import BARE_TIMER, beside_timer
from benchmarks.measure import Ratio, compared, in_turns, on_the_processor
from deskproof.apps.arcade.snake.rules import FLOOR, MOVE, WALL
from deskproof.core.guest_folder import guest_of
from deskproof.core.layout import Box, Point
from deskproof.core.ticks import TICK
from deskproof.desktop.isolated import isolated_desktop
from deskproof.fixtures.arcade.snake import route
from deskproof.guest.x11.client import XClient
from deskproof.screens.offscreen import shown_offscreen
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.live import live_08
from deskproof.tasks.pages.snake import SnakePage
from deskproof.tasks.screen import Screen

TIMES = range(10_000, 60_000, 100)
"""Every second tick. At those the time left changes, which tells their frames from the others."""
BETWEEN = 65
LONG_GAME = 360


def endless_snake(run: Path) -> None:
    """Moves a pair of portals to the ends of the snake's lane, so that it runs on with no input."""
    deskproof.setup("LIVE-08", 7, run)
    world = json.loads((path := run / "guest/arcade/world.json").read_bytes())
    game = world["state"]["game"]
    maze, (x, y) = [row.replace("A", FLOOR) for row in game["maze"]], game["body"][0]
    left, right = maze[y].rindex(WALL, 0, x) + 1, maze[y].index(WALL, x)
    maze[y] = f"{maze[y][:left]}A{FLOOR * (right - left - 2)}A{maze[y][right:]}"
    game["maze"] = maze
    path.write_text(json.dumps(world))


def place_of_time_left(run: Path) -> Point:
    with shown_on_x11(guest_of(run)) as backend:
        return Screen(backend).app("arcade").find("Time left").all(role="label")[-1].box.point()


def watch(xclient: XClient, window: int, place: Point, bare: socket.socket) -> Iterator[tuple[int, float]]:
    """When each report came: the bare timer's with its time, and with 0 the display's, that it has drawn that place."""
    display, (left, top, *_) = xclient.display, xclient.geometry(window)
    display.damage_query_version()
    display.create_resource_object("window", window).damage_create(damage.DamageReportRawRectangles)
    display.flush()
    while ready := select.select([display, bare], [], [], 15)[0]:
        now = time.monotonic_ns() / 1e6
        if bare in ready:
            if not (data := bare.recv(1 << 16)):
                return
            yield from ((int(line.split()[1]), now) for line in data.splitlines())
        while display.pending_events():
            if (event := display.next_event()).type == display.extension_event.DamageNotify:
                area = event.area
                if Box(left + area.x, top + area.y, area.width, area.height).holds(place):
                    display.sync()  # The board is in the same batch of requests, which the display first finishes.
                    yield 0, time.monotonic_ns() / 1e6


def lateness() -> tuple[list[float], list[float]]:
    with (
        isolated_desktop() as env,
        tempfile.TemporaryDirectory() as folder,
        socket.socket(socket.AF_UNIX) as door,
        closing(XClient(env)) as xclient,
    ):
        endless_snake(run := Path(folder, "run"))
        door.bind(address := os.path.join(folder, "door"))
        door.listen()
        command = [sys.executable, "-P", BARE_TIMER, address]
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, text=True) as child, door.accept()[0] as bare:
            assert child.stdin
            (app,) = deskproof.launch(run, env=env)
            try:
                zero, place = json.loads((run / "guest/clock.lock").read_bytes())["since"], place_of_time_left(run)
                with child.stdin:
                    child.stdin.write(" ".join(str(zero + t + BETWEEN) for t in (*TIMES, TIMES.stop + 1000)))
                heard = list(watch(xclient, app.window, place, bare))
            finally:
                deskproof.stop(run)
    shown = [now - zero for t, now in heard if not t]
    return [shown[bisect_left(shown, t)] - t for t in TIMES], [now - t for t, now in heard if t][: len(TIMES)]


def long_game(run: str) -> str:
    """The snake goes to and fro between the places of its first two fruit, with a key before each move."""
    with mock.patch.object(live_08, "SECONDS", LONG_GAME):
        deskproof.setup("LIVE-08", 7, run)
    with shown_offscreen(guest_of(run)) as backend:
        page, window = SnakePage(Screen(backend)), backend.shown["arcade"]
        page.wait_for((game := window.present.game).starts * TICK / 1000)
        for place in cycle(game.fruit[:2]):
            for way in route(game.maze, game.body[0], game.heading, game.body, place):
                page.steer(way)
                page.screen.wait((MOVE - 1) * TICK / 1000)
            if (game := window.present.game).ending:
                break
    assert game.ending == "time", game.ending
    return run


def ratios() -> Iterator[Ratio]:
    yield beside_timer("a tick", *lateness())
    with tempfile.TemporaryDirectory() as folder:
        game, mail = long_game(f"{folder}/game"), deskproof.setup("MAIL-01", 7, f"{folder}/mail").path
        deskproof.solve(mail)
        ((ours, theirs),) = in_turns(*(partial(on_the_processor, deskproof.check, run) for run in (game, mail)), 31)
        print(f"within one process, six-minute game / MAIL-01: {ours:.1f} / {theirs:.1f} ms = {ours / theirs:.1f}")
        # It leaves fruit, so its verdict is `fail`.
        yield compared("check a six-minute game / MAIL-01", checking(game, status=1), checking(mail), 31, most=3)
