"""The one episode of a deployed env. Its key is in memory only, until the apps have stopped."""

import tempfile
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, cast

from deskproof.core.actions import KINDS, Action
from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.folder import Folder
from deskproof.core.layout import USUAL_SCREEN, Size, read_scale
from deskproof.episodes.demonstration import demonstrate
from deskproof.episodes.episode import Episode
from deskproof.episodes.observation import Observation
from deskproof.episodes.x11_desktop import DesktopEnded, X11Desktop
from deskproof.guest.x11.client import NoAnswer
from deskproof.harnesses.mcp_tools import action_of
from deskproof.harnesses.unpacking import files_in
from deskproof.runs.reward import Reward
from deskproof.runs.seeding import Instance
from deskproof.runs.task_file import TASK_FILE, Opened, open_run
from deskproof.tasks.catalog import add_tasks
from deskproof.tasks.screen import ScreenError
from deskproof.trials.transfer import unpack

OFFERED = [kind for kind in KINDS if kind != "done"]
"""In AgentEnv an agent ends its turn by replying."""


class TaskSession:
    """For one thread."""

    def __init__(self) -> None:
        self._run: tuple[Opened, Episode] | None = None
        self._ended = "The task is over."

    def launch(self, archive: bytes, screen: Size = USUAL_SCREEN) -> None:
        if self._run is not None:
            raise DeskproofError("This env has had its task. Deploy another for the next.")
        files = {name: data for name, data in files_in(archive, "The artifact").items() if isinstance(data, bytes)}
        if carried := {name: data for name, data in files.items() if name.startswith("tasks/")}:
            unpack(carried, Folder(folder := tempfile.mkdtemp()))  # It goes with the sandbox.
            add_tasks(f"{folder}/tasks")
        if TASK_FILE not in files:
            raise DeskproofError(f"The artifact is not a run: it has no {TASK_FILE}", "Export the task again.")
        with tempfile.TemporaryDirectory() as folder:
            unpack({TASK_FILE: files[TASK_FILE]}, Folder(folder))
            opened = open_run(folder)
        start = {name.removeprefix("start/"): data for name, data in files.items() if name.startswith("start/")}
        run = {f"{side}/{name}": data for side in ("start", "guest") for name, data in start.items()}
        # An episode has no use for the scenario, which only the salt could bring back.
        made = Instance(cast(Any, None), opened.file, run | {TASK_FILE: files[TASK_FILE]}, opened.task.about.steps)
        self._run = opened, Episode(made, screen.scaled(read_scale(opened.file.options)), keep=None)

    def call(self, tool: str, arguments: Mapping[str, object]) -> Observation:
        return self.take(action_of(tool, arguments, OFFERED, self._running()[1].screen))

    def take(self, action: Action | None) -> Observation:
        """With no action, it only looks. An action that is refused ends nothing, or an agent could void its run."""
        desktop = self._running()[1].desktop
        try:
            if action is not None:
                desktop.perform(action)
            return desktop.see().after(action)
        except Exception as failure:
            if isinstance(failure, DeskproofError | NoAnswer | ScreenError) and not isinstance(failure, DesktopEnded):
                raise DeskproofError(str(failure)) from None
            self._ended = f"The desktop failed, so the run has no reward: {failure!r}."
            self.close()
            raise DeskproofError(self._ended) from failure

    def solve(self) -> None:
        """Through the actions that an agent has."""
        run, episode = self._running()
        desktop = cast(X11Desktop, episode.desktop)
        try:
            demonstrate(run.task, run.typed("facts", "Brief"), run.file.options, desktop, desktop.perform)
        except TaskError as error:
            raise DeskproofError(f"The solution did not play: {error}") from None

    def check(self, kind: str) -> Reward:
        with suppress(DeskproofError):  # A look finds out a desktop that has died, which is not the agent's failure.
            self.take(None)
        return self._running()[1].finish(kind)

    def close(self) -> None:
        if self._run is not None:
            self._run[1].close()

    def _running(self) -> tuple[Opened, Episode]:
        if self._run is None:
            raise DeskproofError("No task has been launched yet.")
        if self._run[1].over:
            raise DeskproofError(self._ended)
        return self._run
