"""The apps by name. A run folder can only name what is listed here, so it never chooses the code that is loaded."""

from importlib import import_module
from types import ModuleType

from deskproof.apps.errors import DeskproofError

# fmt: off
APPS = (
    "irtestapp",
    "calendar",
    "casetracker",
    "chat",
    "mail",
)
# fmt: on
PROGRAMS = ("calc", "gnucash", "chrome")
"""Outside programs. They keep no journal: their documents are the evidence."""


def require_known(app: str) -> None:
    if app not in APPS:
        raise DeskproofError(f"There is no app {app!r} in this release ({', '.join(APPS)}). Upgrade Deskproof.")


def part_of(app: str, part: str) -> ModuleType:
    """One of the modules that every app has: `state` (State), `actions` (RULES) or `window` (Window)."""
    require_known(app)
    return import_module(f"deskproof.apps.{app}.{part}")
