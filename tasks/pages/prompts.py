"""What looks the same in every app: a search, a save that fails, and the interruptions, which take their prompt."""

import re
from collections.abc import Callable

from deskproof.core.office import FAILURE
from deskproof.tasks.screen import Control, any_of

PERMISSION = "Permission request"
BANNER = "Update banner"
COOKIES = "Cookie consent"


def retried(window: Control, step: Callable[[], object]) -> None:
    """Takes the step, and takes it again if the window then says that nothing was saved."""
    step()
    if window.find(FAILURE, "label").exists():
        step()


def place(name: str) -> re.Pattern[str]:
    """A row of a sidebar, with its badge or without."""
    return re.compile(rf"^{any_of(name)}(, \d+\D+)?$")


def search_for(window: Control, field: str, words: str) -> None:
    window.find(field, "field").fill(words)
    if window.quiet:
        window.find("Search", "button").click()
    else:
        window.press("Enter")


def deny(sheet: Control) -> None:
    sheet.find("Don't allow").click()


def allow(sheet: Control) -> None:
    sheet.find("Allow").click()


def postpone(banner: Control) -> None:
    banner.find("Later").click()


def restart(banner: Control) -> None:
    banner.find("Restart now").click()


def refuse_cookies(overlay: Control, overlooking: int = 0) -> None:
    """Unticks the optional cookies, but for the first `overlooking` of them, and saves."""
    overlay.find("Manage preferences").click()
    ticked = [switch for switch in overlay.all(role="check") if switch.checked]
    for switch in ticked[overlooking:]:
        switch.click()
    overlay.find("Save choices").click()


def accept_cookies(overlay: Control) -> None:
    overlay.find("Accept all").click()
