"""The portal's journal: what each site is told, and when the agent closes the browser."""

from collections.abc import Collection
from threading import Lock
from typing import Any

from deskproof.core.clock import Clock
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import read_journal_so_far, read_world
from deskproof.core.patch import plain
from deskproof.core.records import Actor
from deskproof.core.writer import Writer
from deskproof.guest.portal.state import BROWSER_CLOSED, CONSENT, PORTAL_JOURNAL, Consent


class PortalJournal:
    """Open it under Chrome's lock. Each method raises Unwritable if its entry is not in the file."""

    def __init__(self, guest: Folder) -> None:
        chain = read_journal_so_far(guest, PORTAL_JOURNAL, read_world(guest, "portal").digest)
        self._writer, self._clock, self._turn = Writer(guest, PORTAL_JOURNAL, chain), Clock(guest), Lock()
        self._append("app", "ready", {})

    def consent(self, host: str, accepted: Collection[str]) -> None:
        self._append("input", CONSENT, plain(Consent.of(host, accepted)))

    def browser_closed(self) -> None:
        self._append("input", BROWSER_CLOSED, {})

    def close(self) -> None:
        with self._turn:
            self._writer.close()

    def _append(self, actor: Actor, action: str, args: dict[str, Any]) -> None:
        with self._turn:  # Each request has a thread of its own.
            self._writer.append(self._clock.now(), actor, action, args)
