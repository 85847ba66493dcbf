"""What the recorder is told to do, and the words of the commands in it."""

import os
import re
import shlex
import shutil
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct, ValidationError, json

from deskproof.core.errors import DeskproofError
from deskproof.guest.trial.driver_records import FORBIDDEN_TOOLS
from deskproof.guest.trial.records import Settings

REFERENCE = "reference"


class TrialRequest(Struct, frozen=True):
    guest: str
    settings: Settings
    words: tuple[str, ...]
    """The agent's command."""
    env: dict[str, str]
    """The agent's and the driver's. The apps get this process's own."""
    cwd: str
    release: str
    notes: tuple[str, ...] = ()
    """For the record."""


def split(command: str, whose: str) -> list[str]:
    try:
        # On Windows a backslash is part of a path.
        words = shlex.split(command) if os.name != "nt" else _without_escapes(command)
    except ValueError as error:
        raise DeskproofError(f"The {whose}'s command cannot be split into words: {str(error).lower()}.") from None
    if not words:
        raise DeskproofError(f"The {whose}'s command is empty", "Give a program and its arguments.")
    return words


def _without_escapes(command: str) -> list[str]:
    words = shlex.shlex(command, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ""
    return list(words)


def filled(words: Sequence[str], values: Mapping[str, str]) -> list[str]:
    """In one pass, so that a brief may hold braces. Any other braces stay, as those of JSON must."""
    return [re.sub(r"\{(\w+)\}", lambda found: values.get(found[1], found[0]), word) for word in words]


def forbidden_tools(driver: str | None, chosen: Iterable[str] | None) -> tuple[str, ...]:
    return () if driver is None else tuple(sorted(FORBIDDEN_TOOLS if chosen is None else chosen))


def require_startable(settings: Settings, words: tuple[str, ...]) -> None:
    """A slip in a command would fail every trial alike, so it is refused before the first."""
    try:
        json.decode(json.encode(settings), type=Settings)
    except (ValidationError, UnicodeEncodeError, TypeError) as error:
        raise DeskproofError(f"These settings cannot be recorded: {error}.") from None
    if not settings.driver and any("{mcp_config}" in word for word in words):
        raise DeskproofError("The agent's command has {mcp_config}, which needs a driver", "Add --driver CMD.")
    if not settings.driver and settings.limits.calls is not None:
        raise DeskproofError("A limit on calls needs a driver", "Add --driver CMD.")
    programs = {"agent": words[0]} | ({"driver": split(settings.driver, "driver")[0]} if settings.driver else {})
    for whose, program in programs.items():
        if (whose, program) != ("agent", "{wait}") and shutil.which(program) is None:
            if os.path.isfile(program) and not os.access(program, os.X_OK):
                raise DeskproofError(f"The {whose} {program} is not executable", "Give it `chmod +x`.")
            raise DeskproofError(f"The {whose} {program} is not a program here", "Give its path, or put it on PATH.")
