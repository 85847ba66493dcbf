"""What runs in the worker that shows one environment's windows offscreen.

Qt has one pointer, keyboard focus, clipboard, style sheet and stack of pop-ups in a process. So each environment has
a process of its own, and nothing of one can reach another.
"""

import mmap
import os
from contextlib import ExitStack, suppress

from deskproof.apps.kit.application import ignore_desktop_settings
from deskproof.core.folder import Folder
from deskproof.episodes.actions import Action
from deskproof.episodes.demonstration import demonstrate
from deskproof.episodes.offscreen_desk import shown_on_desk
from deskproof.runs.task_file import open_run


class _Host:
    def __init__(self) -> None:
        self._held = ExitStack()

    def begin(self, picture_file: str) -> None:
        ignore_desktop_settings()
        with open(picture_file, "r+b") as file:
            self._picture = mmap.mmap(file.fileno(), 0)
        with suppress(OSError):  # Where the system lets it go now, it is not left behind if the caller is killed.
            os.remove(picture_file)

    def open(self, guest: str) -> None:
        self._desk = self._held.enter_context(shown_on_desk(Folder(guest)))
        self._held.callback(delattr, self, "_desk")

    def act(self, action: Action) -> None:
        self._desk.perform(action)

    def see(self) -> str:
        return self._desk.see(self._picture)

    def stop(self) -> None:
        self._held.close()

    def demonstrate(self, path: str) -> tuple[Action, ...]:
        run = open_run(path)
        self.open(run.folder.below("guest").root)
        with self._held:
            return demonstrate(run.task, run.typed("facts", "Brief"), run.file.options, self._desk, self.act)


HOST = _Host()
