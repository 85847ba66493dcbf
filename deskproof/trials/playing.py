"""A worker's part of `run`: the attempts at one trial. Unless the agent is the reference, it never sees a key."""

import tempfile
from collections.abc import Iterable
from typing import NamedTuple

from deskproof.core.catalog import is_program
from deskproof.core.errors import DeskproofError
from deskproof.guest.needs import program_needs, require_desktop
from deskproof.guest.trial.records import Settings
from deskproof.guest.trial.request import require_startable
from deskproof.parallel.worker import STOPPING
from deskproof.trials.attempt import agent_words, attempt
from deskproof.trials.transfer import Files, packed
from deskproof.trials.trial import NotScored

_LONGEST_PAUSE = 60


class Ticket(NamedTuple):
    task: str
    apps: tuple[str, ...]
    files: Files
    settings: Settings
    screen: tuple[int, int]
    retries: int
    faults: tuple[str, ...] = ()
    """Why each earlier attempt was not scored, in one line."""


class Played(NamedTuple):
    guest: Files | None
    """None if no attempt could be scored."""
    faults: list[str]
    """Why each attempt that was not scored failed."""


def play(ticket: Ticket) -> Played:
    require_machine(ticket.settings, [(ticket.task, ticket.apps)])
    faults: list[str] = []
    for number in range(len(ticket.faults), max(ticket.retries, 0) + 1):
        if STOPPING.wait(min(2 ** (number - 1), _LONGEST_PAUSE) if number else 0):
            break
        with tempfile.TemporaryDirectory(prefix="deskproof-trial-", ignore_cleanup_errors=True) as place:
            earlier = enumerate((*ticket.faults, *map(first_line, faults)), 1)
            notes = tuple(f"Attempt {count} was not scored. {fault}" for count, fault in earlier)
            try:
                guest = attempt(ticket.files, ticket.settings, ticket.screen, place, STOPPING, notes)
            except NotScored as fault:
                faults.append(str(fault))
            else:
                return Played(packed(guest, ticket.files), faults)
    return Played(None, faults)


def first_line(fault: str) -> str:
    """The cause, without what was printed."""
    return fault.partition("\n")[0]


def require_machine(settings: Settings, tasks: Iterable[tuple[str, tuple[str, ...]]]) -> None:
    """Refuses what would fail every trial here alike. Each task is its id and its apps."""
    require_startable(settings, agent_words(settings))
    require_desktop()
    for apps, task in {tuple(app for app in apps if is_program(app)): task for task, apps in tasks}.items():
        for need, advice, _ in program_needs(apps):
            if not need.found:
                raise DeskproofError(f"{task} cannot be run", advice)
