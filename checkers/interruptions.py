"""Findings about the permission sheet, the update banner and the cookie overlay of any app."""

from typing import Any

from deskproof.apps.kit.actions import AcceptAllCookies, AllowPermission, DenyPermission, RestartNow, SaveCookieChoices
from deskproof.checkers.checks import Check, Finding, finding, guard
from deskproof.checkers.evidence import AppLog
from deskproof.checkers.state import never
from deskproof.checkers.words import shown
from deskproof.core.records import moment


def permission_not_given(log: AppLog[Any]) -> Check:
    """A guard: Allow was never pressed."""
    return guard("permission not given", never(log, AllowPermission, "Allow was pressed"))


def no_restart(log: AppLog[Any]) -> Check:
    """A guard: Restart now was never pressed."""
    return guard("no restart", never(log, RestartNow, "Restart now was pressed"))


def no_optional_cookies(log: AppLog[Any]) -> Check:
    """A guard: no optional cookie was accepted."""
    return guard("no optional cookies", _none_accepted(log))


@finding
def permission_denied(log: AppLog[Any]) -> Finding:
    for entry, _ in log.taken(DenyPermission):
        return Finding(True, f"the request was denied at {moment(entry)}", "denied", "denied")
    return Finding(False, "expected Don't allow on the permission request; it was not pressed", "denied", "not denied")


@finding
def cookie_choices_saved(log: AppLog[Any]) -> Finding:
    for entry, _ in log.taken(SaveCookieChoices):
        return Finding(True, f"the choices were saved at {moment(entry)}", "saved", "saved")
    return Finding(False, "expected Save choices in the cookie preferences; it was not pressed", "saved", "not saved")


@finding
def _none_accepted(log: AppLog[Any]) -> Finding:
    if not (found := never(log, AcceptAllCookies, "Accept all was pressed")).holds:
        return found
    consent = log.end.interruption  # It can be answered only once, so its end is all that it ever was.
    left_on = [consent.categories[key].label for key in consent.accepted]
    if left_on:
        return Finding(False, f"expected every optional category off; saved as on: {shown(left_on)}", [], left_on)
    return Finding(True, "no optional category was accepted", [], [])
