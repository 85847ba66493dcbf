"""What both servers share: the terms that `serve` was given, and one client's episodes under them."""

import asyncio
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import NamedTuple, TypeVar

from deskproof.core.errors import DeskproofError
from deskproof.core.layout import Size
from deskproof.episodes.episode import Episode, episode_options, natural_via
from deskproof.episodes.offscreen_desktop import OffscreenDesktop
from deskproof.guest.trial.records import Limits, Settings
from deskproof.harnesses.mcp_tools import Observe
from deskproof.runs.seeding import Instance, Salt, instance
from deskproof.tasks.task import Options, Task
from deskproof.trials.attempt import require_desktops

T = TypeVar("T")
_LEFT = "The client left without `done`, so the task was graded as it stood."


class Terms(NamedTuple):
    options: Options
    salt: Salt
    screen: Size
    observe: Observe
    max_steps: int | None
    labels: Mapping[str, str]
    reward: str
    out: str | None

    def require(self, tasks: Sequence[Task]) -> None:
        """Refuses now what would otherwise fail once an agent has begun. It writes nothing."""
        for task in tasks:
            episode_options(task, self.options, natural_via(task, self.options))
        if on_x11 := [(task.id, task.about.apps) for task in tasks if natural_via(task, self.options) == "x11"]:
            require_desktops(on_x11)
        if self.out is not None:
            there = os.path.abspath(self.out)
            while not os.path.lexists(there):
                there = os.path.dirname(there)
            if not (self.out and os.path.isdir(there) and os.access(there, os.W_OK | os.X_OK)):
                raise DeskproofError(f"Trials cannot be kept in {self.out!r}", "Give a folder that you may write to.")

    def instance(self, task: Task, seed: int) -> Instance:
        return instance(task, seed, self.salt, episode_options(task, self.options, natural_via(task, self.options)))

    def steps(self, made: Instance) -> int:
        return self.max_steps or made.steps


class Session:
    """One episode at a time. They belong to its `thread`, which takes calls in the order that they came."""

    def __init__(self, terms: Terms) -> None:
        self.terms, self.thread = terms, ThreadPoolExecutor(1)
        self._offscreen = OffscreenDesktop(terms.screen)
        self._episode: Episode | None = None

    async def call(self, work: Callable[..., T], *arguments: object) -> T:
        """Work that has begun goes on if the caller is cancelled, since half a step would lose the trial."""
        return await asyncio.wrap_future(self.thread.submit(work, *arguments))

    def begin(self, task: Task, made: Instance, agent: str) -> Episode:
        terms = self.terms
        limits, labels = Limits(seconds=None, steps=terms.steps(made)), {"observe": terms.observe, **terms.labels}
        screen = self._offscreen if natural_via(task, terms.options) == "offscreen" else terms.screen
        self._episode = Episode(
            made, screen, terms.out, Settings(agent=agent, limits=limits, overlays=(), labels=labels)
        )
        return self._episode

    def grade_unfinished(self) -> None:
        """Keeps the trial of a client that gives up, which must not void a fail. Raises Ungraded as `finish` does."""
        if self._episode is not None and not self._episode.over:
            self._episode.finish(self.terms.reward, self._episode.ending() or "finished", notes=(_LEFT,))

    def abandon(self) -> None:
        if self._episode is not None:
            self._episode.close()

    def close(self) -> None:
        """From another thread. It waits for the calls that were made."""
        with self.thread, closing(self._offscreen):
            self.thread.submit(self.abandon).result()
