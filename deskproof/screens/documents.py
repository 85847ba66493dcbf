"""An outside program's document as a page object gets it: beside the real program, or standing in for it."""

import os
import time
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Any

from deskproof.apps.errors import Damaged
from deskproof.apps.journal.documents import DOCUMENT_LIMIT
from deskproof.apps.journal.folder import Folder
from deskproof.apps.journal.whole import write_whole
from deskproof.fixtures.document import Document
from deskproof.tasks.documents import Edit
from deskproof.tasks.screen import ScreenError

_SAVE_SECONDS = 60


class BesideProgram:
    real = True

    def __init__(self, guest: Folder, app: str, name: str) -> None:
        self._guest, self._app, self._name = guest, app, name
        # A running program's own files are no guide to what its window shows.
        self._start = Folder(os.path.dirname(guest.root)).below("start")
        self._edits: list[Edit[Any]] = []

    @cached_property
    def value(self) -> Any:
        return self._read(self._start if self.real else self._guest)

    def start_file(self, name: str) -> bytes:
        return self._start.read(name, DOCUMENT_LIMIT)

    def edit(self, edit: Edit[Any]) -> None:
        self.value = edit(self.value)
        self._edits.append(edit)

    def save(self) -> None:
        pass

    def await_saved(self, holds: Callable[[Any], object], what: str) -> Any:
        deadline = time.monotonic() + (_SAVE_SECONDS if self.real else 0)
        while True:
            try:
                if holds(value := self._read(self._guest)):
                    return value
                problem = ""
            except Damaged as damage:  # The program may be in the middle of writing it.
                problem = f" ({damage})"
            if time.monotonic() >= deadline:
                raise ScreenError(f"{self._name} does not show {what}{problem}")
            time.sleep(0.05)

    def _read(self, folder: Folder) -> Any:
        return import_module(f"deskproof.checkers.{self._app}").read(folder, self._name)


class StandIn(BesideProgram):
    real = False
    saved: tuple[Edit[Any], ...] = ()
    """The edits that are in the file."""

    def save(self) -> None:
        for name, data in Document(self._app, self._name, self.value).saved_over(self._guest).items():
            write_whole(self._guest, name, data)
        self.saved = tuple(self._edits)
