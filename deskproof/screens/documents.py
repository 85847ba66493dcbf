"""An outside program's document as a page object gets it: beside the real program, or standing in for it."""

import os
import time
from collections.abc import Callable
from functools import cached_property
from typing import Any

from deskproof.core.catalog import program_spec
from deskproof.core.documents import DOCUMENT_LIMIT
from deskproof.core.errors import Damaged
from deskproof.core.folder import Folder
from deskproof.core.whole import write_whole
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
        return program_spec(self._app).reader.load()(folder, self._name)


class StandIn(BesideProgram):
    real = False
    saved: tuple[Edit[Any], ...] = ()
    """The edits that are in the file."""

    def save(self) -> None:
        document = Document(self._app, self._name, self.value)
        for name, data in program_spec(self._app).saver.load()(document, self._guest).items():
            write_whole(self._guest, name, data)
        self.saved = tuple(self._edits)
