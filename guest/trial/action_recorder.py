"""Records the actions of a trial and its screenshots. They stay in memory until the agent has ended.

No grade rests on them, so whatever goes wrong here only ends them, and leaves a note.
"""

import select
import threading
import time
from bisect import bisect_right
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from deskproof.core.actions import Wait
from deskproof.core.folder import MIB
from deskproof.core.platform import start_thread, time_limit
from deskproof.core.records import Plan
from deskproof.guest.trial.advances import Advances
from deskproof.guest.trial.camera import Camera
from deskproof.guest.trial.event_log import EventLog
from deskproof.guest.trial.frames import Frame
from deskproof.guest.trial.gestures import Clocking, gestures
from deskproof.guest.trial.input_listener import InputListener
from deskproof.guest.trial.inputs import Input, Moved
from deskproof.guest.trial.records import ACTIONS, SCREENS, Acted, Screenshot
from deskproof.guest.x11.authority import hang_up

MOST_EVENTS, MOST_SCREENSHOTS, MOST_BYTES = 200_000, 5000, 256 * MIB
_MOST_BETWEEN = 400
"""Of the screenshots that belong to no action."""
_AT_LEAST_EVERY, _TIME_TO_DRAW = 3000, 400
_GLANCE, _BREATH = 0.05, 0.01
_MOVING = 100
"""Milliseconds between the frames that are kept while the pointer travels."""
_MOST_UNPACKED = 16
_START_SECONDS, _END_SECONDS = time_limit(5), time_limit(30)


class Footage(NamedTuple):
    screenshots: tuple[Screenshot, ...]
    files: dict[str, bytes]
    """By their names within the guest folder."""
    notes: tuple[str, ...]


def clocking_of(plan: Plan) -> Clocking:
    if plan.timing:
        return "paused" if plan.timing.clock == "paused" else "realtime"
    return "programs" if plan.documents else "untimed"


class ActionRecorder:
    def __init__(
        self, display: Any, camera: Camera, listener: InputListener | None, advances: Advances, log: EventLog
    ) -> None:
        """The camera and the listener work through `display`, which this recorder takes over, with the camera."""
        self._display, self._camera, self._listener = display, camera, listener
        self._advances, self._log = advances, log
        self._notes: dict[str, None] = {}
        self._heard: list[tuple[Input, Frame | None]] = []
        """By the X server's time, each with the last frame that was whole before it."""
        self._advanced: list[tuple[Input, Frame | None]] = []
        self._behind = 1 << 62
        """What makes the server's time the log's: the least by which an event was ever heard late."""
        self._frame: Frame | None = None
        self._kept: Frame | None = None
        self._between: list[Frame] = []
        self._due = 0
        self._for_calls: list[Frame] = []
        self._packer, self._packing, self._bytes = ThreadPoolExecutor(1), deque[Future[int]](), 0
        self._ended, self._ready = threading.Event(), threading.Event()
        self._thread = start_thread(self._work)
        self._ready.wait(_START_SECONDS)

    def keep_screen(self) -> None:
        """For another thread, which knows of an action that may send no input."""
        self._for_calls += [self._frame] if self._frame else []

    def close(self) -> None:
        self._ended.set()
        self._thread.join(_END_SECONDS)
        hang_up(self._display)
        self._camera.close()
        self._packer.shutdown()

    def footage(self, clocking: Clocking, end: int) -> Footage:
        """Call it once this is closed. `end` is when the agent ended."""
        try:
            return self._footage(clocking, end)
        except Exception as error:  # noqa: BLE001
            return Footage((), {}, (*self._notes, f"The actions and screenshots were lost: {error!r}."))

    def _footage(self, clocking: Clocking, end: int) -> Footage:
        timed = [(replace(event, t=event.t + self._behind), frame) for event, frame in self._heard] + self._advanced
        timed = [(replace(event, t=min(max(event.t, 0), end)), frame) for event, frame in timed]
        timed.sort(key=lambda one: one[0].t)
        found = gestures([event for event, _ in timed], clocking, end)
        kept = sorted({*self._between, *filter(None, (frame for _, frame in timed))}, key=_time)
        before: list[Frame | None] = []
        for one in found:
            # A pause has no event. What it began with is shown by the first frame that had time to be drawn.
            paused = isinstance(one.action, Wait) and clocking != "paused"
            taken = bisect_right(kept, min(one.t + 2 * _TIME_TO_DRAW, one.end), key=_time)
            before.append((kept[taken - 1] if taken else None) if paused else timed[one.first][1])
        pictures, room = dict[Frame, bytes](), MOST_BYTES
        for frame in filter(None, dict.fromkeys((*self._between[-1:], *self._between[:1], *before, *self._between))):
            if len(pictures) == MOST_SCREENSHOTS or (room := room - len(png := frame.png())) < 0:
                self._note_limit()
                break
            pictures[frame] = png
        names = {frame: f"{SCREENS}/{number:04}.png" for number, frame in enumerate(sorted(pictures, key=_time))}
        files = {name: pictures[frame] for frame, name in names.items()}
        if self._listener:
            pairs = zip(found, before, strict=True)
            acted = [Acted(one.t, one.end, one.action, frame and names.get(frame)) for one, frame in pairs]
            files[ACTIONS] = json.Encoder().encode_lines(acted)
        screenshots = tuple(Screenshot(frame.t, name) for frame, name in names.items())
        return Footage(screenshots, files, tuple(self._notes))

    def _work(self) -> None:
        try:
            while True:
                ending, began = self._ended.is_set(), time.thread_time()
                self._round(ending)
                if self._frame:
                    self._ready.set()
                if ending:
                    break
                # A stream of drawing or of motion must not take a whole core from the agent.
                time.sleep(max(time.thread_time() - began, _BREATH))
                if not self._display.pending_events():
                    heard = [self._listener.context] if self._listener and len(self._heard) < MOST_EVENTS else []
                    select.select([self._display, *heard], [], [], _GLANCE)
        except Exception as error:  # noqa: BLE001
            self._notes[f"The actions and screenshots stop at {self._log.now() / 1000:.1f} s: {error}."] = None
        finally:
            self._ready.set()

    def _round(self, ending: bool) -> None:
        """Input is read after the pixels, so no event is given a frame that shows what it did."""
        strips, t = self._camera.look(), self._log.now()
        if self._listener and len(self._heard) < MOST_EVENTS:
            for event in islice(self._listener.read(), MOST_EVENTS - len(self._heard)):
                self._hear(event)
            if len(self._heard) == MOST_EVENTS:
                self._notes[f"The actions stop after {MOST_EVENTS:,} events of input."] = None
                self._listener.close()
        self._advanced += [(event, self._keep(self._frame)) for event in self._advances.read()]
        while self._for_calls:
            self._keep_between(self._for_calls.pop(0))
        if strips:
            self._frame = Frame(t, self._camera.width, self._camera.height, strips)
        if self._log.news.is_set():
            self._log.news.clear()
            self._due = min(self._due, t + _TIME_TO_DRAW)
        if self._frame and (ending or (t >= self._due and len(self._between) < _MOST_BETWEEN)):
            self._due = t + _AT_LEAST_EVERY
            self._between += [self._frame] if ending else []
            self._keep_between(self._frame)

    def _hear(self, event: Input) -> None:
        last, frame = self._heard[-1] if self._heard else (None, None)
        if last:  # The server's time starts again after 49 days.
            event = replace(event, t=last.t + max((event.t - last.t + (1 << 31)) % (1 << 32) - (1 << 31), 0))
        now = self._log.now()
        self._behind, self._due = min(self._behind, now - event.t), min(self._due, now + _TIME_TO_DRAW)
        travels = isinstance(event, Moved) and isinstance(last, Moved) and event.t - last.t < _MOVING
        recent = frame and self._frame and self._frame.t - frame.t < _MOVING
        self._heard.append((event, frame if travels and recent else self._keep(self._frame)))

    def _keep_between(self, frame: Frame) -> None:
        if self._between[-1:] != [frame] and self._keep(frame):
            self._between.append(frame)

    def _keep(self, frame: Frame | None) -> Frame | None:
        """None once there is no room for it."""
        if frame is not None and frame is not self._kept:
            while self._packing and (self._packing[0].done() or len(self._packing) > _MOST_UNPACKED):
                self._bytes += self._packing.popleft().result()
            if self._bytes > MOST_BYTES:
                self._note_limit()
                return None
            self._kept = frame
            self._packing.append(self._packer.submit(frame.pack))
        return frame

    def _note_limit(self) -> None:
        self._notes[f"Screenshots past {MOST_SCREENSHOTS:,} or {MOST_BYTES // MIB} MiB are left out."] = None


def _time(frame: Frame) -> int:
    return frame.t
