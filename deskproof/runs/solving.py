"""`solve`: plays a task's solution, or one of its mistakes, through the windows."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager
from itertools import count
from typing import Any

from msgspec import Struct

from deskproof.core import guest_folder as files
from deskproof.core.errors import DeskproofError, TaskError
from deskproof.core.folder import Folder, StrPath
from deskproof.core.layout import USUAL_SCREEN, Size, read_screen
from deskproof.core.whole import write_output
from deskproof.guest.needs import require_qt
from deskproof.runs.task_file import Opened, open_run
from deskproof.screens.documents import StandIn
from deskproof.screens.driver import shown_to_driver
from deskproof.screens.pointer import PointerBackend
from deskproof.screens.quiet import shown_quietly
from deskproof.screens.x11 import shown_on_x11
from deskproof.tasks.documents import Edit
from deskproof.tasks.protocol import Mistake
from deskproof.tasks.screen import Screen, ScreenError

BACKENDS = ("offscreen", "x11", "atspi", "driver")
_Show = Callable[[Folder], AbstractContextManager[PointerBackend]]


class Solved(Struct, frozen=True):
    stand_ins: tuple[str, ...]
    """The outside programs that were not started, because their files were edited instead."""


def solve(
    run: StrPath,
    *,
    mistake: str | None = None,
    via: str = "offscreen",
    screen: tuple[int, int] | str = USUAL_SCREEN,
    screenshots: StrPath | None = None,
    driver: str | None = None,
    mcp_config: StrPath | None = None,
    delivery: str = "foreground",
) -> Solved:
    """Plays the task's solution, or one of its mistakes.

    Returns when the steps have run, a mistake's too. `screenshots` is a folder for a picture of each step.
    `screen` is the size of the desktop, unless the apps are open already.
    `via="atspi"` uses accessibility actions alone.
    `via="driver"` starts the MCP server that `driver` or `mcp_config` names, or else cua-driver.
    """
    opened = open_run(run)
    if via != "driver" and (driver, mcp_config, delivery) != (None, None, "foreground"):
        raise DeskproofError(f"A driver and a delivery have no use via {via}", "Add `--via driver`.")
    chosen = _named(opened, mistake)
    if via not in BACKENDS:
        raise DeskproofError(f"There is no screen {via!r} in this release", f"Use one of {', '.join(BACKENDS)}.")
    size = read_screen(screen, opened.file.options)
    screens: dict[str, _Show] = {
        "offscreen": lambda guest: _shown_offscreen(guest, size),
        "x11": lambda guest: shown_on_x11(guest, size),
        "atspi": lambda guest: shown_quietly(guest, size),
        "driver": lambda guest: shown_to_driver(guest, driver, mcp_config, delivery, size),
    }
    return Solved(tuple(play_steps(opened, chosen, screens[via], screenshots)))


def _shown_offscreen(guest: Folder, screen: Size | None = None) -> AbstractContextManager[PointerBackend]:
    try:
        from deskproof.screens.offscreen import shown_offscreen
    except ImportError:
        require_qt()
        raise
    return shown_offscreen(guest, screen=screen)


def play_steps(
    run: Opened, mistake: Mistake | None, show: _Show = _shown_offscreen, screenshots: StrPath | None = None
) -> dict[str, tuple[Edit[Any], ...]]:
    """Gives the edits that each stand-in saved."""
    brief, guest = run.typed("facts", "Brief"), run.folder.below("guest")
    shown, used = show(guest), files.has_input(guest)
    with shown as backend:
        if screenshots is not None:
            backend.before_step = _photographer(backend, screenshots)
        try:
            run.task.play(Screen(backend), brief, run.file.options, mistake)
        except TaskError as error:
            if (version := run.file.version) != run.task.about.version:
                cause = f"This run is of version {version} of {run.task.id}, whose data today's solution cannot follow"
                raise DeskproofError(cause, "Set up a new one.") from None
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


def _photographer(backend: PointerBackend, folder: StrPath) -> Callable[[], None]:
    numbers = count()

    def photograph() -> None:
        if (picture := backend.picture()) is not None:
            from PySide6.QtCore import QBuffer

            picture.save(png := QBuffer(), "PNG")  # type: ignore[call-overload]
            write_output(os.path.join(folder, f"{next(numbers):03}.png"), bytes(png.data().data()))

    return photograph
