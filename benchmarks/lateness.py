"""How late a script's events fire in a launched app, beside a bare Qt timer that fires between them."""

import json
import os
import selectors
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from statistics import median, quantiles

import deskproof
from benchmarks.measure import Ratio
from deskproof.apps.kit.store import REPORT_TO
from deskproof.desktop.isolated import isolated_desktop

BARE_TIMER = os.path.join(os.path.dirname(__file__), "bare_timer.py")
MOST_EXTRA = 10
EVENTS = 400
TIMES = list(accumulate((120 + 37 * number % 61 for number in range(EVENTS - 1)), initial=2000))
"""Uneven, so that events meet every phase of the clock in the status line."""
BETWEEN = 90


def busy_chat(run: Path) -> None:
    """Replaces the script by messages to the channel that is open, each of which is drawn."""
    deskproof.setup("RT-04", 7, run)
    world = json.loads((path := run / "guest/chat/world.json").read_bytes())
    state = world["state"]
    author = next(person for person in state["channels"][state["current"]]["members"] if person != state["me"])
    args = {"conversation": state["current"], "author": author}
    world["script"] = [{"at": t, "action": "arrive", "args": args | {"text": f"Reading {t} is in."}} for t in TIMES]
    path.write_text(json.dumps(world))


def arrivals(app: socket.socket, bare: socket.socket) -> Iterator[tuple[str, int, float]]:
    """Who reported, the time that it gave, and when the report came. Both reports take the same way."""
    with selectors.DefaultSelector() as both:
        for one in (app, bare):
            both.register(one, selectors.EVENT_READ, one)
        while ready := both.select(10):
            now = time.monotonic_ns() / 1e6
            for key, _ in ready:
                if not (data := key.data.recv(1 << 16)):
                    return
                for line in data.decode().splitlines():
                    yield line.split()[0], int(line.split()[1]), now


def lateness() -> tuple[list[float], list[float]]:
    with isolated_desktop() as env, tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX) as door:
        busy_chat(run := Path(folder, "run"))
        door.bind(address := os.path.join(folder, "door"))
        door.listen()
        command = [sys.executable, "-P", BARE_TIMER, address]
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, text=True) as child, door.accept()[0] as bare:
            assert child.stdin
            deskproof.launch(run, env=env | {REPORT_TO: address})
            try:
                zero = json.loads((run / "guest/clock.lock").read_bytes())["since"]
                with child.stdin:
                    child.stdin.write(" ".join(str(zero + t + BETWEEN) for t in TIMES))
                with door.accept()[0] as app:
                    heard = list(arrivals(app, bare))
            finally:
                deskproof.stop(run)
    ours = [now - zero - t for who, t, now in heard if who == "chat" and t]
    theirs = [now - t for who, t, now in heard if who == "bare"]
    assert len(ours) == len(theirs) == EVENTS, (len(ours), len(theirs))
    return ours, theirs


def beside_timer(what: str, ours: list[float], theirs: list[float]) -> Ratio:
    (late, bare) = (quantiles(side, n=100)[98] for side in (ours, theirs))
    print(f"lateness in ms, {what} / bare timer: median {median(ours):.1f} / {median(theirs):.1f}, ", end="")
    print(f"99th percentile {late:.1f} / {bare:.1f}, most {max(ours):.1f} / {max(theirs):.1f}")
    return Ratio(f"{what}, 99th percentile / timer's + {MOST_EXTRA} ms", late, bare + MOST_EXTRA, "ms", 1)


def ratios() -> Iterator[Ratio]:
    yield beside_timer("an event", *lateness())
