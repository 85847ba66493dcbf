"""`solve`: plays a task's solution, or one of its mistakes, through the windows."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from typing import Any

from msgspec import Struct

from deskproof.core import guest_folder as files
from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.whole import write_output
from deskproof.guest.needs import require_qt
from deskproof.runs.task_file import Opened, open_run
from deskproof.screens.documents import StandIn
from deskproof.screens.driver import shown_to_driver
from deskproof.screens.pointer import PointerBackend
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.documents import Edit
from deskproof.tasks.protocol import Mistake
from deskproof.tasks.screen import Screen, ScreenError

BACKENDS = ("offscreen", "x11", "driver")


class Solved(Struct, frozen=True):
    stand_ins: tuple[str, ...]
    """The outside programs that were not started, because their files were edited instead."""


class _Driver(Struct, frozen=True):
    command: str | None = None
    mcp_config: StrPath | None = None
    delivery: str = "foreground"


_NO_DRIVER = _Driver()


def solve(
    run: StrPath,
    *,
    mistake: str | None = None,
    via: str = "offscreen",
    screenshots: StrPath | None = None,
    driver: str | None = None,
    mcp_config: StrPath | None = None,
    delivery: str = "foreground",
) -> Solved:
    """Returns when the steps have run, a mistake's too. `screenshots` is a folder for a picture of each step.

    `via="driver"` starts the MCP server that `driver` or `mcp_config` names, or else cua-driver.
    """
    opened, through = open_run(run), _Driver(driver, mcp_config, delivery)
    if via != "driver" and through != _NO_DRIVER:
        raise DeskproofError(f"A driver and a delivery have no use via {via}", "Add `--via driver`.")
    return Solved(tuple(play_steps(opened, _named(opened, mistake), via, screenshots, through)))


def play_steps(
    run: Opened,
    mistake: Mistake | None,
    via: str = "offscreen",
    screenshots: StrPath | None = None,
    driver: _Driver = _NO_DRIVER,
) -> dict[str, tuple[Edit[Any], ...]]:
    """Gives the edits that each stand-in saved."""
    brief, guest = run.typed("facts", "Brief"), run.folder.below("guest")
    shown = _shown(guest, via, driver)
    used = any(_has_input(guest, app) for app in run.task.about.apps if not is_program(app))
    with shown as backend:
        if screenshots is not None:
            backend.before_step = _photographer(backend, screenshots)
        try:
            run.task.play(Screen(backend), brief, run.file.options, mistake)
        except TaskError as error:
            if not (used and isinstance(step := error.__cause__, ScreenError)):
                raise
            raise DeskproofError(f"This run is no longer at its start, and {step.cause}", "Set up a new one.") from None
        finally:
            backend.before_step()
    return {app: document.saved for app, document in backend.documents.items() if isinstance(document, StandIn)}


def _named(run: Opened, name: str | None) -> Mistake | None:
    mistakes = run.task.mistakes(run.file.options)
    if name is None:
        return None
    if (found := mistakes.get(name.lower().replace("-", "_"))) is None:
        raise DeskproofError(f"{run.task.id} has no mistake {name!r}. It has {', '.join(mistakes)}.")
    return found


def _shown(guest: Folder, via: str, driver: _Driver) -> AbstractContextManager[PointerBackend]:
    if via == "offscreen":
        try:
            from deskproof.screens.offscreen import shown_offscreen
        except ImportError:
            require_qt()
            raise
        return shown_offscreen(guest)
    if via == "x11":
        return shown_on_x11(guest)
    if via == "driver":
        return shown_to_driver(guest, driver.command, driver.mcp_config, driver.delivery)
    raise DeskproofError(f"There is no screen {via!r} in this release", f"Use one of {', '.join(BACKENDS)}.")


def _has_input(guest: Folder, app: str) -> bool:
    journal = files.read_journal_so_far(guest, files.journal_file(app), files.read_world(guest, app).digest)
    return any(entry.actor == "input" for entry in journal.entries)


def _photographer(backend: PointerBackend, folder: StrPath) -> Callable[[], None]:
    numbers = count()

    def photograph() -> None:
        if (picture := backend.picture()) is not None:
            from PySide6.QtCore import QBuffer

            picture.save(png := QBuffer(), "PNG")  # type: ignore[call-overload]
            write_output(os.path.join(folder, f"{next(numbers):03}.png"), bytes(png.data().data()))

    return photograph
