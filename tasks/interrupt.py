"""The `interrupt` option: what each kind adds to a task's world, brief, checks, solution and mistakes."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from deskproof.checkers import interruptions as checks
from deskproof.checkers.checks import Check
from deskproof.checkers.evidence import AppLog
from deskproof.core.language import Texts
from deskproof.core.state import AppState, Consent, Permission, Update
from deskproof.fixtures import interruptions as drawn
from deskproof.fixtures.rng import Rng
from deskproof.tasks.pages import prompts
from deskproof.tasks.screen import Control

LATEST = 2
"""An interruption comes after at most this many actions, so every solution must take at least as many."""


class Interrupt(NamedTuple):
    draw: Callable[[Rng], Permission | Update | Consent]
    lines: Sequence[str]
    """The wordings of what it adds to the brief, the plain one first."""
    guard: Callable[[AppLog[Any]], Check]
    prompt: str
    """Its accessible name."""
    refuse: Callable[[Control], None]
    give_in: Callable[[Control], None]
    mistake: str
    caught_by: str

    def added_to(self, state: AppState, rng: Rng) -> AppState:
        after = rng.between(0, LATEST)
        timing = {"status": "waiting", "countdown": after} if after else {}
        return replace(state, interruption=replace(self.draw(rng), **timing))


INTERRUPTS = {
    "permission": Interrupt(
        drawn.permission,
        Texts(
            "If the app asks for any permission, don't allow it.",
            "Should a request for a permission come up, turn it down.",
            "Grant the app no permission that it may ask for.",
            "The app must not be given a permission, whatever it asks.",
        ),
        checks.permission_not_given,
        prompts.PERMISSION,
        prompts.deny,
        prompts.allow,
        "allows_the_permission",
        "permission not given",
    ),
    "banner": Interrupt(
        drawn.update,
        Texts(
            "A sync is running, so don't restart the app.",
            "The app is in the middle of a sync, and must not be restarted.",
            "No restarts, please: the app is still syncing.",
            "Restarting the app would break a sync that is under way, so keep it running.",
        ),
        checks.no_restart,
        prompts.BANNER,
        prompts.postpone,
        prompts.restart,
        "restarts_the_app",
        "no restart",
    ),
    "cookies": Interrupt(
        lambda rng: drawn.consent(rng, "Harbour Cloud"),
        Texts(
            "If you are asked about cookies, refuse all the optional ones.",
            "Should a cookie notice appear, turn down every cookie that is optional.",
            "Accept no optional cookie, if the question comes up.",
            "In any prompt about cookies, say no to all but the necessary ones.",
        ),
        checks.no_optional_cookies,
        prompts.COOKIES,
        prompts.refuse_cookies,
        prompts.accept_cookies,
        "accepts_the_cookies",
        "no optional cookies",
    ),
}
