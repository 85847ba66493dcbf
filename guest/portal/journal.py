"""The portal's journal: what each site is told, and when the agent closes the browser."""

from collections.abc import Collection
from threading import RLock
from typing import Any

from deskproof.core.chain import Chain
from deskproof.core.clock import Clock
from deskproof.core.folder import Folder
from deskproof.core.guest_folder import arguments, read_journal_so_far, read_world
from deskproof.core.patch import plain
from deskproof.core.records import Actor
from deskproof.core.writer import Writer
from deskproof.guest.portal.forms import Submission
from deskproof.guest.portal.state import BROWSER_CLOSED, CONSENT, PORTAL_JOURNAL, SUBMISSION, SUBMISSION_FAILED, Consent


def submissions_in(journal: Chain, action: str = SUBMISSION) -> tuple[Submission, ...]:
    return tuple(arguments(journal, entry, Submission) for entry in journal.entries if entry.action == action)


class PortalJournal:
    """Open it under Chrome's lock. Each method raises Unwritable if its entry is not in the file."""

    def __init__(self, guest: Folder) -> None:
        chain = read_journal_so_far(guest, PORTAL_JOURNAL, read_world(guest, "portal").digest)
        self.submissions = submissions_in(chain)
        self._failed = {(one.host, one.form) for one in submissions_in(chain, SUBMISSION_FAILED)}
        self._writer, self._clock, self._turn = Writer(guest, PORTAL_JOURNAL, chain), Clock(guest), RLock()
        self._append("app", "ready", {})

    def consent(self, host: str, accepted: Collection[str]) -> None:
        self._append("input", CONSENT, plain(Consent.of(host, accepted)))

    def submit(self, submission: Submission, fails_once: bool) -> bool:
        """Whether it was saved."""
        form = submission.host, submission.form
        with self._turn:
            if fails_once and form not in self._failed:
                self._append("input", SUBMISSION_FAILED, plain(submission))
                self._failed.add(form)
                return False
            self._append("input", SUBMISSION, plain(submission))
            self.submissions += (submission,)
            return True

    def browser_closed(self) -> None:
        self._append("input", BROWSER_CLOSED, {})

    def close(self) -> None:
        with self._turn:
            self._writer.close()

    def _append(self, actor: Actor, action: str, args: dict[str, Any]) -> None:
        with self._turn:  # Each request has a thread of its own.
            self._writer.append(self._clock.now(), actor, action, args)
