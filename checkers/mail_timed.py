"""Findings about what was done in Harbour Mail in time."""

from deskproof.apps.mail.actions import Send
from deskproof.checkers.checks import Finding, Missed, all_of, finding
from deskproof.checkers.evidence import Window
from deskproof.checkers.mail import Log, Test, sent
from deskproof.checkers.timed import in_time
from deskproof.core.records import Entry


@finding
def sent_in_time(log: Log, window: Window, what: str, first: Test, *others: Test) -> Finding:
    """A mail that passes the tests left within the window. For a task that allows one, so a wrong one is final."""
    mails = {entry.seq: message for entry, message in sent(log)}

    def judge(entry: Entry, action: Send) -> Finding:
        if entry.seq not in mails:
            raise log.damage("a `send` that adds no message", entry.seq)
        return all_of(first(log, mails[entry.seq]), *(test(log, mails[entry.seq]) for test in others))

    found = in_time(log, Send, window, what, judge)
    return Missed.of(found, found.detail) if mails and found.holds is False else found
